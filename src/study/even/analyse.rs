//! Which value comes closest, and which cannot be told from it.

use itertools::Itertools;

use super::Even;
use super::plan::{Aim, Value};
use crate::stats::{Estimate, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::Labelled;
use crate::study::odds::Odds;
use crate::study::parts::words::size::is_small;

/// The answer to [`Even`].
pub struct Balance {
    pub(super) aim: Aim,
    pub(super) cases: Vec<OfCase>,
}

/// One value of the key: a row of even.csv.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub(super) value: String,
    pub(super) odds: Odds,
    /// How far it is from the aim, with its sign.
    miss: Estimate,
}

/// The values in one case of the scenario.
pub(super) struct OfCase {
    pub candidates: Vec<Candidate>,
    /// The place of the closest.
    pub closest: usize,
    /// The places of those that are about as close, and about as well known.
    pub rivals: Vec<usize>,
    /// Every value clearly misses, and on the same side.
    pub out_of_reach: bool,
}

impl Candidate {
    /// The key's value, as it is written.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// The odds with that value. A value that is far off gets only a few fights.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    fn distance(&self) -> Estimate {
        Estimate::with_error(self.miss.value.abs(), self.miss.error())
    }
}

impl Balance {
    /// Every value that was tried, by the scenario's case.
    pub fn all(&self) -> impl Iterator<Item = &Candidate> {
        self.cases.iter().flat_map(|case| &case.candidates)
    }

    /// The closest value in each of the scenario's cases.
    pub fn closest(&self) -> impl Iterator<Item = &Candidate> {
        self.cases.iter().map(|case| &case.candidates[case.closest])
    }

    pub(super) fn of(inquiry: &Inquiry<Even>) -> Balance {
        let aim = inquiry.memo.clone();
        Balance { cases: inquiry.groups().into_iter().map(|group| OfCase::of(group, &aim)).collect(), aim }
    }
}

impl OfCase {
    fn of(group: Vec<Labelled<Value>>, aim: &Aim) -> OfCase {
        let candidate = |Labelled { label, odds }: Labelled<Value>| Candidate {
            value: label.0,
            miss: aim.miss(&odds.figures),
            odds,
        };
        let candidates = group.into_iter().map(candidate).collect_vec();

        let closest = candidates
            .iter()
            .position_min_by(|x, y| x.distance().value.total_cmp(&y.distance().value))
            .unwrap_or(0);
        let best = &candidates[closest];

        let z = z_among(candidates.len());
        let is_as_close = |other: &Candidate| {
            let farther = other.distance().minus(best.distance());
            !farther.clearly_more(z)
                && is_small(farther.value())
                && other.miss.error() <= 4.0 * best.miss.error()
        };
        let straddled = candidates.iter().any(|other| other.miss.value * best.miss.value <= 0.0);

        OfCase {
            rivals: candidates.iter().positions(is_as_close).filter(|&place| place != closest).collect(),
            out_of_reach: !straddled && best.distance().interval()[0] > 0.0,
            closest,
            candidates,
        }
    }
}
