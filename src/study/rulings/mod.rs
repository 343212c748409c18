//! Which conclusions rest on an assumed or optional ruling?

mod analyse;
mod options;
mod plan;
mod present;

use super::ask::Planner;
use super::offer::Offer;
use super::{Inquiry, Names, Study};
use crate::error::Result;
use crate::report::Report;
pub use analyse::{Effect, Effects};
pub(super) use plan::{Ruling, other_values};

/// Turns each setting that affects the fight to its other values, one at a time, and each house rule off and its
/// `n` up and down. The answer is [`Effects`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Rulings;

impl Rulings {
    /// It has no options.
    pub fn new() -> Rulings {
        Rulings
    }
}

impl Study for Rulings {
    const NAME: &str = "rulings";
    const FILES: &[&str] = &["rulings.csv"];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    /// None for the case as given.
    type Label = Option<plan::Ruling>;
    type Memo = ();
    type Answer = Effects;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Rulings>> {
        plan::plan(planner)
    }

    fn analyse(inquiry: &Inquiry<Rulings>) -> Effects {
        Effects::of(inquiry)
    }

    fn present(effects: &Effects, names: &Names, report: &mut Report) {
        present::present(effects, names, report);
    }
}
