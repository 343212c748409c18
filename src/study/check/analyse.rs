//! Whether each figure lies inside or outside its range.

use super::Check;
use super::plan::{Line, Source};
use crate::engine::BLOCK;
use crate::run::{Figures, Goal, Loophole, Verdict};
use crate::stats::{Estimate, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::AnyInquiry;
use crate::study::odds::Odds;

/// The answer to [`Check`].
pub struct Verdicts {
    checked: Vec<Checked>,
    pub(super) expected: usize,
}

/// One expectation of one case: a row of check.csv.
#[derive(Clone, Debug)]
pub struct Checked {
    pub(super) source: Source,
    goal: Goal,
    verdict: Verdict,
    pub(super) odds: Odds,
    pub(super) found: Option<Found>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub figure: Estimate,
    /// It allows for every look at every line.
    pub interval: [f64; 2],
}

/// The lines of the case at `place`.
fn lines_of(inquiry: &Inquiry<Check>, place: usize) -> impl Iterator<Item = &Line> {
    let lines = &inquiry.memo.lines;
    lines[lines.partition_point(|line| line.place < place)..]
        .iter()
        .take_while(move |line| line.place == place)
}

fn goal(inquiry: &Inquiry<Check>, line: &Line) -> Goal {
    let expected = lines_of(inquiry, line.place).map(|line| line.that);
    Goal::new(line.that, line.between, &inquiry.record.entries[line.place].case, expected)
}

/// It allows for every look at every line.
fn z(inquiry: &Inquiry<Check>, place: usize) -> f64 {
    let cap = inquiry.record.entries[place].cap;
    let looks = cap.map_or(1, |cap| cap.div_ceil(BLOCK).next_power_of_two().ilog2() as usize + 1);

    z_among(looks * inquiry.memo.lines.len())
}

/// Whether the case at `place` has had enough fights to decide all of its lines.
pub(super) fn is_settled(inquiry: &Inquiry<Check>, place: usize, figures: &Figures) -> bool {
    let z = z(inquiry, place);
    lines_of(inquiry, place).all(|line| goal(inquiry, line).verdict(figures, z) != Verdict::Undecided)
}

impl Checked {
    /// The column of summary.csv that is held to a range.
    pub fn that(&self) -> &str {
        self.goal.that.word()
    }

    pub(super) fn figure(&self) -> crate::scenario::Figure {
        self.goal.that
    }

    /// The ends of that range.
    pub fn between(&self) -> [f64; 2] {
        self.goal.between
    }

    /// The odds of its case.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// Whether it holds.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    pub(super) fn loophole(&self) -> Option<Loophole> {
        self.goal.loophole(&self.odds.figures)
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
            let goal = goal(inquiry, line);
            let z = z(inquiry, line.place);

            let both = odds.figures.get(line.that).zip(odds.figures.interval_of(line.that, z));
            let found = both.map(|(figure, interval)| Found { figure, interval });
            Some(Checked { source, goal, verdict: goal.verdict(&odds.figures, z), found, odds })
        };

        Verdicts {
            checked: inquiry.memo.lines.iter().filter_map(check).collect(),
            expected: inquiry.memo.lines.len(),
        }
    }
}
