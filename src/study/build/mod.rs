//! What is the strongest character for so many points, and so many credits?

mod analyse;
mod builds;
mod options;
mod plan;
mod present;
mod search;
mod sentences;

use std::ops::RangeInclusive;

use super::ask::Planner;
use super::odds::Odds;
use super::offer::Offer;
use super::{Behaviour, Inquiry, Names, Study};
use crate::error::Result;
use crate::report::Report;
pub use analyse::{Ranked, Rankings};

/// Ranks every way for side a's one fighter to split his points over STR, DEX and END. A side that the scenario
/// leaves empty gets an average fighter. The answer is [`Rankings`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Build {
    points: Option<u32>,
    scores: RangeInclusive<u32>,
    credits: Option<u64>,
    against_builds: bool,
}

impl Default for Build {
    fn default() -> Build {
        Build::new()
    }
}

impl Build {
    /// With his own total of points, scores from 2 to 15 and his own gear, against side b.
    pub fn new() -> Build {
        Build { points: None, scores: 2..=15, credits: None, against_builds: false }
    }

    /// Splits so many points.
    pub fn points(self, points: u32) -> Build {
        Build { points: Some(points), ..self }
    }

    /// Keeps each score within these.
    pub fn scores(self, scores: RangeInclusive<u32>) -> Build {
        Build { scores, ..self }
    }

    /// Also buys a weapon and an armor from the charts, for at most so much.
    pub fn credits(self, credits: u64) -> Build {
        Build { credits: Some(credits), ..self }
    }

    /// Has the best builds fight each other in place of side b, and finds the mix of them that none can beat.
    pub fn against_builds(self) -> Build {
        Build { against_builds: true, ..self }
    }
}

impl Study for Build {
    const NAME: &str = "build";
    const FILES: &[&str] = &["build.csv"];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    type Label = plan::Bout;
    type Memo = plan::Terms;
    type Answer = Rankings;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Build>> {
        plan::plan(self, planner)
    }

    fn analyse(inquiry: &Inquiry<Build>) -> Rankings {
        Rankings::of(inquiry)
    }

    fn present(rankings: &Rankings, names: &Names, report: &mut Report) {
        present::present(rankings, names, report);
    }

    fn behaviour(_: &Inquiry<Build>) -> Behaviour {
        Behaviour { label_leads: false, ..Behaviour::SEARCH }
    }

    /// The leader's first bout. Poor builds often cannot finish a fight, and are not what was asked about.
    fn telling(inquiry: &Inquiry<Build>) -> Vec<Odds> {
        inquiry.groups().into_iter().map(|bouts| bouts[0].odds.clone()).collect()
    }
}
