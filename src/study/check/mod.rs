//! Does a scenario still meet its expectations?

mod analyse;
mod options;
mod plan;
mod present;

use itertools::Itertools;

use super::ask::Planner;
use super::offer::Offer;
use super::{Behaviour, Inquiry, Names, Study};
use crate::error::Result;
use crate::report::Report;
use crate::run::Figures;
pub use crate::run::Verdict;
pub use analyse::{Checked, Verdicts};

/// Holds a scenario to its `[[expect]]` lines. The answer is [`Verdicts`].
///
/// Each case is fought until its lines are decided, or its fights are spent.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Check;

impl Check {
    /// It has no options.
    pub fn new() -> Check {
        Check
    }
}

impl Study for Check {
    const NAME: &str = "check";
    const FILES: &[&str] = &["check.csv"];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    type Label = plan::Source;
    type Memo = plan::Lines;
    type Answer = Verdicts;

    const SETTLED: Option<fn(&Inquiry<Check>, usize, &Figures) -> bool> = Some(analyse::is_settled);

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Check>> {
        plan::plan(planner)
    }

    fn analyse(inquiry: &Inquiry<Check>) -> Verdicts {
        Verdicts::of(inquiry)
    }

    fn present(verdicts: &Verdicts, names: &Names, report: &mut Report) {
        present::present(verdicts, names, report);
    }

    fn behaviour(inquiry: &Inquiry<Check>) -> Behaviour {
        let together =
            "Intervals allow for every look at every expectation, and hold together 95 times in 100.";

        Behaviour {
            shows_fighters: inquiry.labels().iter().map(|source| &source.scenario).all_equal(),
            intervals: if inquiry.record.partial { Behaviour::USUAL.intervals } else { together },
            ..Behaviour::USUAL
        }
    }

    fn is_sound(inquiry: &Inquiry<Check>) -> bool {
        inquiry.memo.lines.iter().all(|line| line.place < inquiry.record.entries.len())
    }
}
