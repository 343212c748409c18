//! What an observer hears of the combat round, beside its moves and attacks.

use crate::rules::character::armor::BodyPart;
use crate::rules::table::{self, Item, Work};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Morale {
        who: i32,
        total: i32,
    },
    Initiative {
        who: i32,
        total: i32,
    },
    /// A die has settled a tie for initiative.
    TieBroken,
    /// The check for action `number` of the round. No dice come before one that cannot fail.
    Check {
        who: i32,
        number: i32,
        score: i32,
        passed: bool,
    },
    /// He has chosen the attack that follows.
    Chosen,
    TakesCover {
        who: i32,
        number: i32,
    },
    /// He lets the action pass.
    Passes {
        who: i32,
        number: i32,
    },
    Location(BodyPart),
}

impl table::Event for Event {
    fn count(&self, work: &mut Work) {
        match *self {
            Event::TieBroken => work.add(Item::Dice, true),
            Event::Chosen | Event::Passes { .. } => work.add(Item::Decisions, true),
            Event::TakesCover { .. } => {
                work.add(Item::Actions, true);
                work.add(Item::Decisions, true);
            }
            _ => {}
        }
    }
}
