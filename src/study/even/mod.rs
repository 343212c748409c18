//! Which value of a key makes the fight closest to even, or to a target?

mod analyse;
mod options;
mod plan;
mod present;

use super::ask::Planner;
use super::odds::Odds;
use super::offer::Offer;
use super::{Behaviour, Inquiry, Names, Study};
use crate::error::Result;
use crate::report::Report;
pub use analyse::{Balance, Candidate};

/// Tries every value of a whole-number key or of a damage, since more is not always better. The answer is a [`Balance`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Even(plan::Aim);

impl Even {
    /// For a key such as `b.skill`, `house-rules.criticals.n` or `weapons.club.damage`. Vary the same key to choose its values.
    pub fn new(key: &str) -> Even {
        Even(plan::Aim { key: key.to_string(), target: None })
    }

    /// Aims at this share of wins for side a instead.
    pub fn target(self, share: f64) -> Even {
        Even(plan::Aim { target: Some(share), ..self.0 })
    }
}

impl Study for Even {
    const NAME: &str = "even";
    const FILES: &[&str] = &["even.csv"];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    type Label = plan::Value;
    type Memo = plan::Aim;
    type Answer = Balance;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Even>> {
        plan::plan(&self.0, planner)
    }

    fn analyse(inquiry: &Inquiry<Even>) -> Balance {
        Balance::of(inquiry)
    }

    fn present(balance: &Balance, names: &Names, report: &mut Report) {
        present::present(balance, names, report);
    }

    fn behaviour(_: &Inquiry<Even>) -> Behaviour {
        Behaviour::SEARCH
    }

    /// The far ends of a key's range are often stalemates, and are not what was asked about.
    fn telling(inquiry: &Inquiry<Even>) -> Vec<Odds> {
        Balance::of(inquiry).closest().map(|closest| closest.odds().clone()).collect()
    }
}
