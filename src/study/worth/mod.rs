//! What is one more point worth to side a?

mod analyse;
mod options;
mod plan;
mod present;

use super::ask::Planner;
use super::offer::Offer;
use super::{Inquiry, Names, Study};
use crate::error::Result;
use crate::report::Report;
pub use analyse::{Gain, Gains};
pub(super) use plan::{Point, with_point};

/// Gives everyone on side a one point more and less of each score, of skill and of damage, and each other
/// armor. The answer is [`Gains`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
#[must_use]
pub struct Worth {
    qualities: bool,
}

impl Worth {
    /// With those changes.
    pub fn new() -> Worth {
        Worth::default()
    }

    /// Gives them each quality instead, and takes away each that they have. A level of skill is still the measure.
    pub fn qualities(self) -> Worth {
        Worth { qualities: true }
    }
}

impl Study for Worth {
    const NAME: &str = "worth";
    const FILES: &[&str] = &["worth.csv"];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    type Label = plan::Tweak;
    type Memo = ();
    type Answer = Gains;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Worth>> {
        plan::plan(self, planner)
    }

    fn analyse(inquiry: &Inquiry<Worth>) -> Gains {
        Gains::of(inquiry)
    }

    fn present(gains: &Gains, names: &Names, report: &mut Report) {
        present::present(gains, names, report);
    }
}
