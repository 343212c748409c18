//! The expectations as targets: whether figures meet them, and by how much they miss.

use serde::{Deserialize, Serialize};

use crate::run::Figures;
use crate::scenario::Figure;
use crate::stats::Estimate;
use crate::study::check::Verdict;

/// The miss of a length where no fight is decided. It is more than any share can miss by.
const ENDLESS: f64 = 10.0;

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
    /// How far `value` lies above the range, or with a minus below it.
    pub fn excess(&self, value: f64) -> f64 {
        let [least, most] = self.between;
        let nearest = value.max(least).min(most);
        (value - nearest) / self.that.yardstick(nearest)
    }

    fn verdict(&self, cases: &[Figures], z: f64) -> Verdict {
        let figure = cases[self.case].get(self.that);
        figure.map_or(Verdict::Fail, |figure| Verdict::of(figure.interval_at(z), self.between))
    }

    fn miss(&self, cases: &[Figures]) -> Estimate {
        let Some(figure) = cases[self.case].get(self.that) else { return Estimate::with_error(ENDLESS, 0.0) };
        Estimate::with_error(
            self.excess(figure.value).abs(),
            figure.error() / self.that.yardstick(figure.value),
        )
    }
}

/// On all of `targets` together.
pub fn verdict(targets: &[Target], cases: &[Figures], z: f64) -> Verdict {
    let mut verdict = Verdict::Pass;

    for target in targets {
        match target.verdict(cases, z) {
            Verdict::Pass => {}
            Verdict::Fail => return Verdict::Fail,
            _ => verdict = Verdict::Undecided,
        }
    }
    verdict
}

/// The mean miss of `targets`.
pub fn miss(targets: &[Target], cases: &[Figures]) -> Estimate {
    Estimate::blend(targets.iter().map(|target| (target.miss(cases), 1.0)))
}
