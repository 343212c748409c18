//! What a report has to say after its answer, in order of importance.

use itertools::Itertools;

use crate::claim::Claim;
use crate::order::Ordered;

/// A reader is shown so many findings. The rest are there for one who asks.
const MOST_SHOWN: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Why the figures are not what a reader would expect.
    Cause,
    /// It would be in the answer, if that had room.
    Key,
    Major,
    Minor,
}

struct Finding {
    weight: Weight,
    /// Its place among those that came with it, so that every case has its say before any has a second.
    turn: usize,
    claim: Claim,
}

#[derive(Default)]
pub struct Findings(Vec<Finding>);

impl Findings {
    pub fn add(&mut self, weight: Weight, claims: impl IntoIterator<Item = impl Into<Claim>>) {
        self.0.extend(claims.into_iter().enumerate().map(|(turn, it)| Finding {
            weight,
            turn,
            claim: it.into(),
        }));
    }

    pub fn into_claims(self) -> impl Iterator<Item = Claim> {
        self.0.into_iter().map(|finding| finding.claim)
    }

    fn ranked(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .ordered_by_key(|finding| (finding.weight, finding.turn))
            .map(|finding| &*finding.claim)
            .unique()
    }

    pub fn leading(&self) -> Vec<&str> {
        self.ranked().take(MOST_SHOWN).collect()
    }

    pub fn others(&self) -> Vec<&str> {
        self.ranked().skip(MOST_SHOWN).collect()
    }
}
