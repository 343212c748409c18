//! Who wins?

mod analyse;
mod options;
mod present;

use super::ask::Planner;
use super::inquiry::AnyInquiry;
use super::offer::Offer;
use super::parts::MOST_DETAILED;
use super::parts::outcomes::tables;
use super::{Inquiry, Names, Purpose, Study};
use crate::error::Result;
use crate::report::Report;
use crate::run::watch::Wanted;
use crate::scenario::Scenario;
pub use analyse::Outcomes;

/// A run with more cases than this has no counters.csv, since watching each would take longer than fighting it.
const MOST_COUNTED: usize = 100;

/// Fights every case of a scenario. The answer is [`Outcomes`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Run;

impl Run {
    /// It has no options.
    pub fn new() -> Run {
        Run
    }

    pub(super) fn plan_of(scenario: &Scenario, planner: &mut Planner) -> Result<Inquiry<Run>> {
        let mut inquiry = planner.inquiry((), scenario);

        planner.each_case(scenario, |group, planned, _| {
            inquiry.add(group, &planned, (), planned.case.clone());
            Ok(())
        })?;
        Ok(inquiry)
    }
}

impl Study for Run {
    const NAME: &str = "run";
    const FILES: &[&str] = &["rounds.csv"];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    type Label = ();
    type Memo = ();
    type Answer = Outcomes;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Run>> {
        Run::plan_of(&planner.scenario()?, planner)
    }

    fn analyse(inquiry: &Inquiry<Run>) -> Outcomes {
        Outcomes::of(inquiry)
    }

    fn present(outcomes: &Outcomes, names: &Names, report: &mut Report) {
        present::present(outcomes, names, report);
    }

    fn present_partial(inquiry: &Inquiry<Run>, names: &Names, report: &mut Report) {
        let cases = inquiry.odds();
        if !cases.is_empty() {
            report.table(tables::outcomes(names, &cases));
        }
    }

    fn watches(inquiry: &Inquiry<Run>, purpose: Purpose) -> Wanted {
        let for_page = purpose == Purpose::Page;
        let entries = &inquiry.record.entries;
        let has_counters =
            entries.len() <= MOST_COUNTED && entries.iter().any(|it| !it.case.counters.is_empty());

        Wanted {
            detail: for_page && (entries.len() <= MOST_DETAILED || has_counters),
            story: for_page,
            tactics: inquiry.record.keys.is_empty(),
        }
    }
}
