//! What an observer hears of an exchange.

use crate::rules::table::{self, Item, Work};

/// How an opposed throw is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Greater,
    Plain,
    Marginal,
    Miss,
    Counter,
}

/// `tires` says whether it marks his fatigue too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Attack {
        who: i32,
        foe: i32,
        total: i32,
        fatigue: i32,
        weakened: bool,
        tires: bool,
    },
    Defence {
        who: i32,
        total: i32,
    },
    /// His second throw to attack.
    Retried {
        who: i32,
        total: i32,
    },
    Block {
        who: i32,
        cost: i32,
        paid: bool,
        tires: bool,
    },
    Measured {
        who: i32,
        foe: i32,
        measure: Measure,
        dice: i32,
    },
    /// The damage die just thrown may be re-rolled.
    Reroll {
        who: i32,
        taken: bool,
        tires: bool,
    },
    Hazard {
        who: i32,
        dex: i32,
        fell: bool,
    },
    /// It comes just before his sheet.
    Pools {
        who: i32,
        defence_left: i32,
        offence_left: i32,
        fatigue: i32,
    },
}

impl table::Event for Event {
    fn count(&self, work: &mut Work) {
        let mut choice = |item, spends: bool, tires: bool| {
            work.add(Item::Decisions, true);
            work.add(item, spends);
            work.add(Item::Marks, u8::from(spends) + u8::from(spends && tires));
        };

        match *self {
            Event::Block { paid, tires, .. } => choice(Item::Blocks, paid, tires),
            Event::Reroll { taken, tires, .. } => choice(Item::Rerolls, taken, tires),
            Event::Attack { weakened, tires, .. } => {
                work.add(Item::Actions, true);
                work.add(Item::WeakenedBlows, weakened);
                work.add(Item::Marks, tires);
            }
            Event::Measured { measure, .. } => work.add(Item::CounterBlows, measure == Measure::Counter),
            _ => {}
        }
    }
}
