//! Which values of the knobs give the game that the designer wants?

mod analyse;
mod charts;
mod knobs;
mod log;
mod options;
mod plan;
mod present;
mod search;
mod sentences;
mod space;
mod targets;

use super::ask::Planner;
use super::odds::Odds;
use super::offer::Offer;
use super::{Behaviour, Inquiry, Names, Study};
use crate::error::Result;
use crate::report::Report;
use crate::scenario::Edit;
pub use analyse::{Candidate, Tuning};

/// Turns a scenario's `[knobs]` until its `[[expect]]` lines pass, with the smallest change that does it. The
/// answer is a [`Tuning`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Tune {
    pub(crate) knobs: Vec<Edit>,
}

impl Tune {
    /// With the scenario's own knobs.
    pub fn new() -> Tune {
        Tune::default()
    }

    /// Adds a knob, as `--knob` does: a key, and values such as `0..4` or `1D,1D+1,2D`.
    pub fn knob(mut self, key: &str, values: &str) -> Tune {
        self.knobs.push(Edit::asked(key, values, &format!("knob({key:?}, {values:?})")));
        self
    }
}

impl Study for Tune {
    const NAME: &str = "tune";
    const FILES: &[&str] = &["tune.csv", "tuned.toml"];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    type Label = log::Turned;
    type Memo = log::Log;
    type Answer = Tuning;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Tune>> {
        plan::plan(&self.knobs, planner)
    }

    fn analyse(inquiry: &Inquiry<Tune>) -> Tuning {
        Tuning::of(inquiry)
    }

    fn present(tuning: &Tuning, names: &Names, report: &mut Report) {
        present::present(tuning, names, report);
    }

    fn behaviour(_: &Inquiry<Tune>) -> Behaviour {
        Behaviour::SEARCH
    }

    fn telling(inquiry: &Inquiry<Tune>) -> Vec<Odds> {
        Tuning::of(inquiry).all().first().map_or(Vec::new(), |best| best.cases().to_vec())
    }

    fn is_sound(inquiry: &Inquiry<Tune>) -> bool {
        inquiry.memo.is_sound(inquiry.record.entries.len())
    }
}
