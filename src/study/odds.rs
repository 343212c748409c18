//! The odds of one case, which every study's answer is made of.

use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use crate::claim::{Subject, Sum};
use crate::engine::{Tally, sameness};
use crate::rules::{Harm, Outcome, Side};
use crate::run::{Entry, Figures, Record};
use crate::scenario::Figure;
use crate::scenario::read::text;
use crate::stats::{Difference, Estimate};

/// One entry of a finished record.
#[derive(Clone)]
pub struct EntryRef {
    record: Arc<Record>,
    pub place: usize,
}

impl EntryRef {
    pub fn new(record: Arc<Record>, place: usize) -> EntryRef {
        EntryRef { record, place }
    }
}

impl Deref for EntryRef {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        &self.record.entries[self.place]
    }
}

impl std::fmt::Debug for EntryRef {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {:?}", self.case.method, self.values)
    }
}

// A finished record never changes, and a user's strategy in it is never called again through this.
impl UnwindSafe for EntryRef {}
impl RefUnwindSafe for EntryRef {}

/// A share of the fights, from 0 to 1, with its 95% interval. An exact share's has no width.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// The share that was found.
    pub value: f64,
    /// The low end of its interval.
    pub low: f64,
    /// The high end of its interval.
    pub high: f64,
}

impl Share {
    pub(crate) fn of(estimate: Estimate) -> Share {
        let [low, high] = estimate.interval();
        Share { value: estimate.value, low, high }
    }
}

/// How much more a figure is in one case than in another, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The change that was found.
    pub value: f64,
    /// The low end of its interval.
    pub low: f64,
    /// The high end of its interval.
    pub high: f64,
}

impl Change {
    pub(crate) fn of(difference: Difference) -> Change {
        let [low, high] = difference.interval();
        Change { value: difference.value(), low, high }
    }
}

/// The odds of one case: a row of summary.csv.
#[derive(Clone, Debug)]
pub struct Odds {
    pub(crate) entry: EntryRef,
    pub(crate) figures: Arc<Figures>,
}

impl Odds {
    /// The odds of `entry`, if it has been fought.
    pub(crate) fn of(entry: EntryRef) -> Option<Odds> {
        Some(Odds { figures: Arc::new(entry.figures()?), entry })
    }

    /// The side that wins more often, if that is clear at `z`. Between two that are the same, only the dice could say so.
    pub(crate) fn favourite(&self, z: f64) -> Option<Side> {
        self.figures.favourite(z).filter(|_| !sameness::is_mirror(&self.entry.case))
    }

    /// A figure, for the test of a claim.
    pub(crate) fn sum(&self, figure: Figure) -> Sum {
        Sum::of(Subject::Fought(self.entry.place), figure)
    }

    pub(crate) fn wins(&self, side: Side) -> Sum {
        self.sum(Figure::win(side))
    }

    /// By how much a side's win rate is over a half.
    pub(crate) fn lead(&self, side: Side) -> Sum {
        (self.wins(side) - self.wins(side.other())).times(0.5)
    }

    pub(crate) fn deaths(&self) -> Sum {
        self.sum(Figure::ADead) + self.sum(Figure::BDead)
    }

    /// The method's name, such as `kb3-pools`.
    pub fn method(&self) -> &str {
        self.entry.case.method.word()
    }

    /// The value that a varied key has in this case.
    pub fn varied(&self, key: &str) -> Option<&str> {
        let place = self.entry.record.keys.iter().position(|varied| text::same_value(varied, key))?;
        Some(&self.entry.values[place])
    }

    /// How many fights were fought. There are none behind exact odds.
    pub fn fights(&self) -> Option<u64> {
        self.figures.fights
    }

    /// The fights that side a wins.
    pub fn a_win(&self) -> Share {
        Share::of(self.figures.win(Side::A))
    }

    /// The fights that side b wins.
    pub fn b_win(&self) -> Share {
        Share::of(self.figures.win(Side::B))
    }

    /// The fights in which both sides go down together.
    pub fn both_down(&self) -> Share {
        Share::of(self.figures.outcome(Outcome::BothDown))
    }

    /// The fights that are undecided after `max-rounds`.
    pub fn stalemate(&self) -> Share {
        Share::of(self.figures.stalemate())
    }

    /// The fights in which anyone on side a ends seriously wounded.
    pub fn a_serious(&self) -> Share {
        Share::of(self.figures.harm(Side::A, Harm::Serious))
    }

    /// The fights in which anyone on side b ends seriously wounded.
    pub fn b_serious(&self) -> Share {
        Share::of(self.figures.harm(Side::B, Harm::Serious))
    }

    /// The fights in which anyone on side a dies.
    pub fn a_dead(&self) -> Share {
        Share::of(self.figures.harm(Side::A, Harm::Dead))
    }

    /// The fights in which anyone on side b dies.
    pub fn b_dead(&self) -> Share {
        Share::of(self.figures.harm(Side::B, Harm::Dead))
    }

    /// The fights in which side a breaks and flees.
    pub fn a_routed(&self) -> Share {
        Share::of(self.figures.routed(Side::A))
    }

    /// The fights in which side b breaks and flees.
    pub fn b_routed(&self) -> Share {
        Share::of(self.figures.routed(Side::B))
    }

    /// For each encounter of an adventure, the adventures in which the party comes so far and wins it.
    pub fn encounters_won(&self) -> Vec<Share> {
        let share = |tally: &Tally, won: u64| {
            Share::of(Estimate::share(won as f64 / tally.fights as f64, Some(tally.fights as f64)))
        };
        self.entry
            .tally
            .iter()
            .flat_map(|tally| tally.encounters.iter().map(|it| share(tally, it.won)))
            .collect()
    }

    /// The mean rounds of all fights. A stalemate counts as `max-rounds`.
    pub fn length(&self) -> f64 {
        self.figures.length().value
    }

    /// The mean length of the fights that are decided, if any is.
    pub fn mean_rounds(&self) -> Option<f64> {
        self.figures.mean_rounds().map(|rounds| rounds.value)
    }
}
