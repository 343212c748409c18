//! How does one fight go?

pub(crate) mod options;
mod plan;
mod present;

use std::sync::Arc;

use super::ask::Planner;
use super::inquiry::AnyInquiry;
use super::odds::{EntryRef, Odds};
use super::offer::Offer;
use super::{Behaviour, Inquiry, Names, Study};
use crate::error::Result;
use crate::report::Report;
pub use crate::run::story::Pick;
use crate::run::story::Story;

/// Tells one fight blow by blow: the very one that a run with the same options counts. The answer is a [`Fight`].
#[derive(Clone)]
#[must_use]
pub struct Replay {
    which: plan::Which,
    case: usize,
    /// A finished run, in place of the scenario.
    pub(crate) stored: Option<Arc<dyn AnyInquiry>>,
}

impl Default for Replay {
    fn default() -> Replay {
        Replay::new()
    }
}

impl Replay {
    /// A typical fight of the first case.
    pub fn new() -> Replay {
        Replay { which: plan::Which::Pick(Pick::Typical), case: 1, stored: None }
    }

    /// A fight of this kind instead.
    pub fn pick(self, pick: Pick) -> Replay {
        Replay { which: plan::Which::Pick(pick), ..self }
    }

    /// This fight of the run instead, counted from 1.
    pub fn fight(self, number: u64) -> Replay {
        Replay { which: plan::Which::Number(number), ..self }
    }

    /// Of this case, counted from 1 as in summary.csv.
    pub fn case(self, number: usize) -> Replay {
        Replay { case: number, ..self }
    }
}

/// The answer to [`Replay`].
pub struct Fight {
    story: Story,
    entry: EntryRef,
    /// Of its whole case, if that was fought.
    odds: Option<Odds>,
}

impl Fight {
    /// Which of its case's fights it is, from 1.
    pub fn number(&self) -> u64 {
        self.story.fight
    }

    /// Every throw, in the articles' manner.
    pub fn transcript(&self) -> &str {
        &self.story.text
    }

    /// Who wins, and what becomes of everyone.
    pub fn ending(&self) -> &str {
        &self.story.ending
    }
}

impl Study for Replay {
    const NAME: &str = "replay";
    const FILES: &[&str] = &["replay.csv", "replay.txt"];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    type Label = ();
    type Memo = ();
    type Answer = Fight;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Replay>> {
        plan::plan(self, planner)
    }

    fn analyse(inquiry: &Inquiry<Replay>) -> Fight {
        let story = inquiry.record.story.clone().expect("a sound replay has its story");
        Fight { story, entry: inquiry.entry(0), odds: Odds::of(inquiry.entry(0)) }
    }

    fn present(fight: &Fight, _: &Names, report: &mut Report) {
        present::present(fight, report);
    }

    fn behaviour(_: &Inquiry<Replay>) -> Behaviour {
        Behaviour::UNTALLIED
    }

    fn is_sound(inquiry: &Inquiry<Replay>) -> bool {
        inquiry.record.entries.len() == 1 && inquiry.record.story.is_some()
    }
}
