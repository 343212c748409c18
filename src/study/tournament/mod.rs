//! Which way to play is best against which?

mod analyse;
mod options;
mod plan;
mod present;

use super::ask::Planner;
use super::offer::Offer;
use super::parts::choices::Subject;
use super::{Behaviour, Inquiry, Names, Study};
use crate::error::Result;
use crate::report::Report;
pub use analyse::{Equilibrium, Game, Games};

/// Fights every way to play against every other: strategies with pools, in `ct-round` the ways to fire
/// and act, or else tactics. A side that the scenario leaves empty gets an average fighter. The answer is [`Games`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Tournament {
    subject: Subject,
    only: Vec<String>,
}

impl Tournament {
    /// With every way entered.
    pub fn new() -> Tournament {
        Tournament::default()
    }

    /// Enters only these.
    pub fn strategies(self, names: impl IntoIterator<Item = impl Into<String>>) -> Tournament {
        Tournament { subject: Subject::Strategy, only: names.into_iter().map(Into::into).collect() }
    }

    /// Enters tactics instead: these, or with no names all of them. `default` is to have none.
    pub fn tactics(self, names: impl IntoIterator<Item = impl Into<String>>) -> Tournament {
        Tournament { subject: Subject::Tactic, ..self.strategies(names) }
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
        plan::plan(self.subject, &self.only, planner)
    }

    fn analyse(inquiry: &Inquiry<Tournament>) -> Games {
        Games::of(inquiry)
    }

    fn present(games: &Games, names: &Names, report: &mut Report) {
        present::present(games, names, report);
    }

    /// Some entrants are meant to be hopeless.
    fn behaviour(_: &Inquiry<Tournament>) -> Behaviour {
        Behaviour { explains_fighters: false, ..Behaviour::USUAL }
    }
}
