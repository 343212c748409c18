//! Whether each figure lies inside or outside its range.

use super::Check;
use super::plan::{Line, Source};
use crate::engine::BLOCK;
use crate::run::Figures;
use crate::stats::{Estimate, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::AnyInquiry;
use crate::study::odds::Odds;

/// Exact figures carry this much rounding, which must not fail a range that ends on them.
const ROUNDING: f64 = 1e-12;

/// What became of an expectation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The figure's interval lies inside the range.
    Pass,
    /// It lies outside.
    Fail,
    /// It lies across an end of the range, or there is no such figure.
    Undecided,
}

/// The answer to [`Check`].
pub struct Verdicts {
    checked: Vec<Checked>,
    pub(super) expected: usize,
}

/// One expectation of one case: a row of check.csv.
#[derive(Clone, Debug)]
pub struct Checked {
    pub(super) source: Source,
    line: Line,
    pub(super) odds: Odds,
    pub(super) found: Option<Found>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub figure: Estimate,
    /// It allows for every look at every line.
    pub interval: [f64; 2],
}

fn find(inquiry: &Inquiry<Check>, line: &Line, figures: &Figures) -> Option<Found> {
    let cap = inquiry.record.entries[line.place].cap;
    let looks = cap.map_or(1, |cap| cap.div_ceil(BLOCK).next_power_of_two().ilog2() as usize + 1);

    let figure = figures.get(line.that)?;
    Some(Found { figure, interval: figure.interval_at(z_among(looks * inquiry.memo.lines.len())) })
}

impl Verdict {
    /// On a figure with this interval, which is to lie `between` two ends.
    pub(in crate::study) fn of([low, high]: [f64; 2], between: [f64; 2]) -> Verdict {
        let least = between[0] - ROUNDING;
        let most = between[1] + ROUNDING;

        if least <= low && high <= most {
            Verdict::Pass
        } else if high < least || most < low {
            Verdict::Fail
        } else {
            Verdict::Undecided
        }
    }
}

fn judge(line: &Line, found: Option<Found>) -> Verdict {
    found.map_or(Verdict::Undecided, |found| Verdict::of(found.interval, line.between))
}

/// Whether the case at `place` has had enough fights to decide all of its lines.
pub(super) fn is_settled(inquiry: &Inquiry<Check>, place: usize, figures: &Figures) -> bool {
    let lines = &inquiry.memo.lines;
    let mut own = lines[lines.partition_point(|line| line.place < place)..]
        .iter()
        .take_while(|line| line.place == place);

    own.all(|line| judge(line, find(inquiry, line, figures)) != Verdict::Undecided)
}

impl Checked {
    /// The column of summary.csv that is held to a range.
    pub fn that(&self) -> &str {
        self.line.that.word()
    }

    pub(super) fn figure(&self) -> crate::scenario::Figure {
        self.line.that
    }

    /// The ends of that range.
    pub fn between(&self) -> [f64; 2] {
        self.line.between
    }

    /// The odds of its case.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// Whether it holds.
    pub fn verdict(&self) -> Verdict {
        judge(&self.line, self.found)
    }
}

impl Verdicts {
    /// Each expectation, for each case that it applies to.
    pub fn all(&self) -> &[Checked] {
        &self.checked
    }

    /// Whether every one of them passes.
    pub fn passed(&self) -> bool {
        self.count(Verdict::Pass) == self.expected
    }

    pub(super) fn count(&self, verdict: Verdict) -> usize {
        self.checked.iter().filter(|checked| checked.verdict() == verdict).count()
    }

    pub(in crate::study) fn of(inquiry: &Inquiry<Check>) -> Verdicts {
        let check = |line: &Line| {
            let odds = Odds::of(inquiry.entry(line.place))?;
            let source = inquiry.labels()[line.place].clone();
            Some(Checked { source, line: line.clone(), found: find(inquiry, line, &odds.figures), odds })
        };

        Verdicts {
            checked: inquiry.memo.lines.iter().filter_map(check).collect(),
            expected: inquiry.memo.lines.len(),
        }
    }
}
