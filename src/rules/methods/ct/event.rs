//! What an observer hears of an attack.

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Action `number` of the round begins, with `foe` so many squares away.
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
    /// It comes just before his sheet, if his gun can run out.
    Magazine {
        who: i32,
        left: i32,
    },
}

impl table::Event for Event {
    fn count(&self, work: &mut Work) {
        if let Event::Action { weakened, marks, .. } = *self {
            work.add(Item::Actions, true);
            work.add(Item::WeakenedBlows, weakened);
            work.add(Item::Marks, marks);
        }
    }
}
