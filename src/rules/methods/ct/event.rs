//! What an observer hears of an attack, a move and a change of weapon.

use crate::rules::table::{self, Item, Work};

/// What a fighter does with an action that is for his weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Strike,
    Snapshot,
    PanicFire,
    AimedFire,
    Reload,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Walk,
    Run,
    Flee,
}

/// A `number` says which of his actions in the round it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The squares between the nearest two foes, as a round begins.
    Apart(i32),
    /// The place of the weapon that he begins the fight with.
    Holds {
        who: i32,
        place: i32,
    },
    /// He holds another from now on.
    Takes {
        who: i32,
        number: i32,
        place: i32,
    },
    /// He goes so many squares toward the foe, and the nearest is then so many away.
    Moved {
        who: i32,
        number: i32,
        how: Move,
        advance: i32,
        nearest: i32,
    },
    /// An attack or a reload begins, with `foe` so many squares away.
    Action {
        who: i32,
        foe: i32,
        number: i32,
        deed: Deed,
        squares: i32,
        weakened: bool,
        /// It counts a blow or a pull.
        marks: bool,
    },
    AttackThrow {
        who: i32,
        total: i32,
        hit: bool,
    },
    /// It comes just before his sheet, if the gun that he holds can run out.
    Magazine {
        who: i32,
        left: i32,
    },
}

impl table::Event for Event {
    fn count(&self, work: &mut Work) {
        match *self {
            Event::Action { weakened, marks, .. } => {
                work.add(Item::Actions, true);
                work.add(Item::WeakenedBlows, weakened);
                work.add(Item::Marks, marks);
            }
            Event::Moved { .. } => {
                work.add(Item::Actions, true);
                work.add(Item::Decisions, true);
            }
            Event::Takes { .. } => work.add(Item::Decisions, true),
            _ => {}
        }
    }
}
