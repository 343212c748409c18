//! What an observer hears. Each part of the rules has events of its own.

use std::any::Any;
use std::fmt::Debug;

words! {
    /// Something that is counted in each fight. `WinnerLeft` is in hundredths of a percent of his side's
    /// starting STR, DEX and END, and only in fights that have a winner.
    Item {
        Rounds = "rounds", Dice = "dice", Marks = "marks", Decisions = "decisions", Actions = "actions",
        Blocks = "blocks", Rerolls = "rerolls", CounterBlows = "counter_blows", WeakenedBlows = "weakened_blows",
        WinnerLeft = "winner_left",
    }
}

/// What a fight has taken at the table so far. Marks are the numbers that a player changes on a sheet.
#[derive(Clone, Copy, Default)]
pub struct Work(pub [u64; Item::COUNT]);

impl Work {
    pub fn add(&mut self, item: Item, count: impl Into<u64>) {
        self.0[item] += count.into();
    }
}

/// One thing that happens in one fight. `who` and `foe` are seats: side a's members in order, and then side b's.
pub trait Event: Any + Debug {
    fn count(&self, _work: &mut Work) {}
}

impl dyn Event {
    /// The event, if it is of this kind.
    pub fn get<E: Event + Copy>(&self) -> Option<E> {
        (self as &dyn Any).downcast_ref().copied()
    }
}

/// Each of these belongs to the next event that has a total.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Throwing {
    Die(i32),
    Dm(&'static str, i32),
}

impl Event for Throwing {}
