//! How good is each weapon and armor, and what should it cost?

mod analyse;
mod aside;
mod field;
mod items;
mod limits;
mod market;
mod options;
mod plan;
mod present;
mod sentences;

use super::ask::Planner;
use super::odds::Odds;
use super::offer::Offer;
use super::{Behaviour, Inquiry, Names, Study};
use crate::error::Result;
use crate::report::Report;
pub use analyse::{Rated, Ratings};
pub(super) use aside::{Appraisal, appraise};
use field::Terrain;
pub(super) use items::{Class, Gear, is_natural};
pub(super) use market::Verdict;
pub(super) use sentences::{fair_price, price};

/// Rates weapons and armors over the fights that really happen, and prices them by the stock chart. The scenario
/// gives the gear, the method and the rules, but not the fighters. The answer is [`Ratings`].
///
/// Its number of fights is for each item.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Rate {
    weapons: Vec<String>,
    armors: Vec<String>,
    terrain: Option<Terrain>,
}

impl Rate {
    /// With all that the scenario adds or amends.
    pub fn new() -> Rate {
        Rate::default()
    }

    /// Rates these weapons, and no gear that is not named.
    pub fn weapons(self, names: impl IntoIterator<Item = impl Into<String>>) -> Rate {
        Rate { weapons: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Rates these armors, and no gear that is not named.
    pub fn armors(self, names: impl IntoIterator<Item = impl Into<String>>) -> Rate {
        Rate { armors: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Has every fight in the open, with melee weapons too.
    pub fn in_the_open(self) -> Rate {
        Rate { terrain: Some(Terrain::Open), ..self }
    }

    /// Has every fight indoors, with guns too.
    pub fn indoors(self) -> Rate {
        Rate { terrain: Some(Terrain::Indoors), ..self }
    }
}

impl Study for Rate {
    const NAME: &str = "rate";
    const FILES: &[&str] = &["ratings.csv"];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    type Label = plan::Bout;
    type Memo = plan::Brief;
    type Answer = Ratings;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Rate>> {
        plan::plan(self, planner)
    }

    fn analyse(inquiry: &Inquiry<Rate>) -> Ratings {
        Ratings::of(inquiry)
    }

    fn present(ratings: &Ratings, names: &Names, report: &mut Report) {
        present::present(ratings, names, report);
    }

    fn behaviour(_: &Inquiry<Rate>) -> Behaviour {
        Behaviour { label_leads: false, has_case_files: false, ..Behaviour::USUAL }
    }

    /// Its fighters are not the user's, and some of its fights are bound to be hopeless.
    fn telling(_: &Inquiry<Rate>) -> Vec<Odds> {
        Vec::new()
    }
}
