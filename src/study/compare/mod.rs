//! What changes between variants of a scenario, such as the quick method and the pools?

mod analyse;
mod answer;
mod doubts;
mod guesses;
mod holds;
mod house_rules;
mod options;
mod plan;
mod present;
mod tables;

use super::ask::Planner;
use super::offer::Offer;
use super::{Inquiry, Names, Purpose, Study};
use crate::error::Result;
use crate::report::Report;
use crate::run::watch::Wanted;
pub use analyse::{Comparison, Variant};

/// Sets each variant against the first. The answer is a [`Comparison`].
///
/// The variants are the scenario's own, or else its house rules, or else its methods, or else quick against pools.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Compare {
    optimized: bool,
    budget: Option<u64>,
    rulings: bool,
}

impl Compare {
    /// With just those variants.
    pub fn new() -> Compare {
        Compare::default()
    }

    /// Adds a variant in which both sides play the best replies that a search finds.
    pub fn optimized(self) -> Compare {
        Compare { optimized: true, ..self }
    }

    /// Gives that search so many fights.
    pub fn budget(self, fights: u64) -> Compare {
        Compare { budget: Some(fights), ..self }
    }

    /// Also turns each assumed rule, to see which findings hold.
    pub fn rulings(self) -> Compare {
        Compare { rulings: true, ..self }
    }
}

impl Study for Compare {
    const NAME: &str = "compare";
    const FILES: &[&str] = &["compare.csv", "rounds.csv", doubts::FILE];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    type Label = plan::Name;
    type Memo = ();
    type Answer = Comparison;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Compare>> {
        plan::plan(self, planner)
    }

    fn analyse(inquiry: &Inquiry<Compare>) -> Comparison {
        Comparison::of(inquiry)
    }

    fn present(comparison: &Comparison, names: &Names, report: &mut Report) {
        present::present(comparison, names, report);
    }

    fn watches(_: &Inquiry<Compare>, purpose: Purpose) -> Wanted {
        Wanted { detail: true, story: purpose == Purpose::Page, tactics: false }
    }
}
