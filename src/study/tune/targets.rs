//! The expectations as targets: whether figures meet them, and by how much they miss.

use serde::{Deserialize, Serialize};

use crate::rules::Case;
use crate::run::{Figures, Goal, Verdict};
use crate::scenario::Figure;
use crate::stats::Estimate;

/// One expectation, of one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// Its place among the scenario's expectations.
    pub expect: usize,
    /// The place of its case among a candidate's.
    pub case: usize,
    pub that: Figure,
    pub between: [f64; 2],
}

impl Target {
    /// Among `all` the targets, where its case was `given` so.
    pub fn goal(&self, all: &[Target], given: &Case) -> Goal {
        let expected = all.iter().filter(|other| other.case == self.case).map(|other| other.that);
        Goal::new(self.that, self.between, given, expected)
    }
}

/// A target, with all that it takes to judge a candidate by it.
#[derive(Clone, Copy)]
pub struct Aim {
    pub expect: usize,
    pub case: usize,
    pub goal: Goal,
}

/// On all of `aims` together.
pub fn verdict(aims: &[Aim], cases: &[Figures], z: f64) -> Verdict {
    aims.iter().map(|aim| aim.goal.verdict(&cases[aim.case], z)).fold(Verdict::Pass, Verdict::and)
}

/// The mean miss of `aims`.
pub fn miss(aims: &[Aim], cases: &[Figures]) -> Estimate {
    Estimate::blend(aims.iter().map(|aim| (aim.goal.miss(&cases[aim.case]), 1.0)))
}
