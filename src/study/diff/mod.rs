//! What did a change do?

mod analyse;
mod pairs;
mod plan;
mod present;

use std::sync::Arc;

use super::ask::Planner;
use super::inquiry::AnyInquiry;
use super::{Behaviour, Inquiry, Names, Study};
use crate::Results;
use crate::error::Result;
use crate::report::Report;
pub use analyse::{Differences, Movement};

/// Sets two runs side by side: what differs in their input, and which figures moved beyond noise. The answer is
/// [`Differences`].
#[derive(Clone)]
#[must_use]
pub struct Diff {
    /// The old and the new. One that is missing is the next of the scenarios, which is fought.
    runs: [Option<Arc<dyn AnyInquiry>>; 2],
}

impl Diff {
    /// Fights the scenario that is asked, and sets it against `old`.
    pub fn since<A>(old: &Results<A>) -> Diff {
        Diff::between([Some(old.inquiry.clone()), None])
    }

    pub(crate) fn between(runs: [Option<Arc<dyn AnyInquiry>>; 2]) -> Diff {
        Diff { runs }
    }
}

impl std::fmt::Debug for Diff {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Diff").finish_non_exhaustive()
    }
}

impl Study for Diff {
    const NAME: &str = "diff";
    const FILES: &[&str] = &["diff.csv", "unpaired.csv"];
    type Label = plan::Version;
    type Memo = plan::Matching;
    type Answer = Differences;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Diff>> {
        plan::plan(self, planner)
    }

    fn analyse(inquiry: &Inquiry<Diff>) -> Differences {
        Differences::of(inquiry)
    }

    fn present(differences: &Differences, names: &Names, report: &mut Report) {
        present::present(differences, names, report);
    }

    fn behaviour(_: &Inquiry<Diff>) -> Behaviour {
        Behaviour::UNTALLIED
    }

    fn is_sound(inquiry: &Inquiry<Diff>) -> bool {
        let entries = inquiry.record.entries.len();
        entries > 0 && inquiry.memo.pairs.iter().all(|pair| pair.old < entries && pair.new < entries)
    }
}
