//! The pieces that several studies' reports are built from.

pub mod charts;
pub mod choices;
pub mod frame;
pub mod outcomes;
pub mod words;

use super::odds::Odds;
use crate::prose::grouped;
use crate::report::Report;
use charts::{plots, rounds, sweep};
pub use words::names::{Conclusion, Names};

/// A study of many cases draws and discusses this many of them. Its CSV has them all.
pub const MOST_GROUPS: usize = 8;

/// A run with more cases than this is not drawn round by round.
pub const MOST_DETAILED: usize = 6;

/// The groups that get charts and findings.
pub fn first_groups<G>(groups: &[G]) -> &[G] {
    &groups[..groups.len().min(MOST_GROUPS)]
}

/// The same, and the report says so if there are more.
pub fn shown_groups<'a, G>(groups: &'a [G], report: &mut Report) -> &'a [G] {
    if groups.len() > MOST_GROUPS {
        report.subtitle += &format!(
            " The first {MOST_GROUPS} of {} cases are shown here, and all are in the CSV.",
            grouped(groups.len() as u64)
        );
    }

    first_groups(groups)
}

/// The charts of a plain run or a comparison.
pub fn add_charts(names: &Names, cases: &[Odds], report: &mut Report) {
    if names.record.keys.is_empty() {
        report.chart(plots::outcomes(names, cases));
    } else {
        sweep::add_charts(names, cases, report);
    }

    if cases.len() <= MOST_DETAILED {
        rounds::add_charts(names, cases, report);
    }
}
