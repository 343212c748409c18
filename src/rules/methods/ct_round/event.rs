//! What an observer hears of the combat round, beside its attacks.

use crate::rules::character::armor::BodyPart;
use crate::rules::table::{self, Item, Work};

/// What a fighter does with an action that is not for his weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Walk,
    Run,
    TakeCover,
    Pass,
}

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
    /// The nearest foe is then so many squares away.
    Moved {
        who: i32,
        number: i32,
        deed: Move,
        squares: i32,
        nearest: i32,
        fleeing: bool,
    },
    Location(BodyPart),
}

impl table::Event for Event {
    fn count(&self, work: &mut Work) {
        match *self {
            Event::TieBroken => work.add(Item::Dice, true),
            Event::Chosen => work.add(Item::Decisions, true),
            Event::Moved { deed, .. } => {
                work.add(Item::Actions, deed != Move::Pass);
                work.add(Item::Decisions, true);
            }
            _ => {}
        }
    }
}
