//! What an observer hears of a round by the book, beside its moves and attacks.

use crate::rules::table::{self, Item, Work};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Evades { who: i32 },
}

impl table::Event for Event {
    fn count(&self, work: &mut Work) {
        work.add(Item::Decisions, true);
    }
}
