//! Which way to play is best against which?

mod analyse;
mod options;
mod plan;
mod present;

use super::ask::Planner;
use super::offer::Offer;
use super::{Inquiry, Names, Study};
use crate::error::Result;
use crate::report::Report;
pub use analyse::{Equilibrium, Game, Games};

/// Fights every way to play against every other: strategies with pools, and in `ct-round` the ways to fire
/// and act. A side that the scenario leaves empty gets an average fighter. The answer is [`Games`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Tournament {
    only: Vec<String>,
}

impl Tournament {
    /// With every way entered.
    pub fn new() -> Tournament {
        Tournament::default()
    }

    /// Enters only these.
    pub fn strategies(self, names: impl IntoIterator<Item = impl Into<String>>) -> Tournament {
        Tournament { only: names.into_iter().map(Into::into).collect() }
    }
}

impl Study for Tournament {
    const NAME: &str = "tournament";
    const FILES: &[&str] = &["tournament.csv", "equilibrium.csv"];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    type Label = plan::Fixture;
    type Memo = ();
    type Answer = Games;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Tournament>> {
        plan::plan(&self.only, planner)
    }

    fn analyse(inquiry: &Inquiry<Tournament>) -> Games {
        Games::of(inquiry)
    }

    fn present(games: &Games, names: &Names, report: &mut Report) {
        present::present(games, names, report);
    }
}
