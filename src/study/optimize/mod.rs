//! How should the pools be spent, or the fight be fought?

mod analyse;
mod options;
mod plan;
mod playbook;
mod pools;
mod present;
mod search;
mod tactics;

use super::ask::Planner;
use super::offer::Offer;
use super::parts::choices::Subject;
use super::{Behaviour, Inquiry, Names, Study};
use crate::error::Result;
use crate::report::Report;
use crate::rules::Side;
pub use analyse::{Found, Searches};
pub(super) use plan::both_at_their_best;

/// Searches for the best strategy that a player could follow. A side that the scenario leaves empty gets an
/// average fighter. The answer is [`Searches`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Optimize {
    subject: Subject,
    side: Side,
    both: bool,
    budget: Option<u64>,
}

impl Default for Optimize {
    fn default() -> Optimize {
        Optimize::new()
    }
}

impl Optimize {
    /// For side a, against the strategy that side b has.
    pub fn new() -> Optimize {
        Optimize { subject: Subject::Strategy, side: Side::A, both: false, budget: None }
    }

    /// For a tactic instead: how to move, hide, fire and draw in the CT methods.
    pub fn tactic(self) -> Optimize {
        Optimize { subject: Subject::Tactic, ..self }
    }

    /// For side b instead.
    pub fn for_b(self) -> Optimize {
        Optimize { side: Side::B, ..self }
    }

    /// Lets the sides take turns to reply to each other, until they settle or cycle.
    pub fn both(self) -> Optimize {
        Optimize { both: true, ..self }
    }

    /// Gives the search so many fights. The default is about ten seconds' worth on two cores.
    pub fn budget(self, fights: u64) -> Optimize {
        Optimize { budget: Some(fights), ..self }
    }
}

impl Study for Optimize {
    const NAME: &str = "optimize";
    const FILES: &[&str] = &["optimize.csv", "strategy.toml", "tactic.toml"];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    type Label = plan::Tried;
    type Memo = plan::Log;
    type Answer = Searches;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Optimize>> {
        plan::plan(*self, planner)
    }

    fn analyse(inquiry: &Inquiry<Optimize>) -> Searches {
        Searches::of(inquiry)
    }

    fn present(searches: &Searches, names: &Names, report: &mut Report) {
        present::present(searches, names, report);
    }

    fn behaviour(_: &Inquiry<Optimize>) -> Behaviour {
        Behaviour { explains_fighters: false, ..Behaviour::SEARCH }
    }
}
