//! What a race remembers of one case. It is small, since a field may have 100,000.

use super::Figures;
use crate::engine::{Counts, Tally};
use crate::rules::Case;

#[derive(Clone, Default)]
pub struct Score {
    fights: u64,
    max_rounds: i32,
    counts: Kept,
}

#[derive(Clone, Default)]
enum Kept {
    #[default]
    Nothing,
    /// Nearly all of a field drop out after so few fights that these hold them.
    Few(Box<Counts<u16>>),
    Many(Box<Counts<u64>>),
    Exact(Box<Counts<f64>>),
}

impl Score {
    pub fn exact(case: &Case, counts: Counts<f64>) -> Score {
        let counts = Counts { edges: Vec::new(), ..counts };
        Score { fights: 0, max_rounds: case.rules.max_rounds, counts: Kept::Exact(counts.into()) }
    }

    pub fn fights(&self) -> u64 {
        self.fights
    }

    fn sampled(&self) -> Option<Counts<u64>> {
        match &self.counts {
            Kept::Few(counts) => Some(counts.map(u64::from)),
            Kept::Many(counts) => Some(Counts::clone(counts)),
            Kept::Nothing | Kept::Exact(_) => None,
        }
    }

    /// No race asks about edges or members.
    pub fn add(&mut self, case: &Case, more: Tally) {
        let mut counts = self.sampled().unwrap_or_default();
        counts.merge(&Counts { edges: Vec::new(), ..more.counts });

        self.fights += more.fights;
        self.max_rounds = case.rules.max_rounds;
        self.counts = match u16::try_from(self.fights) {
            Ok(0) => Kept::Nothing,
            Ok(_) => Kept::Few(counts.map(|count| count as u16).into()),
            Err(_) => Kept::Many(counts.into()),
        };
    }

    pub fn figures(&self) -> Option<Figures> {
        Some(match &self.counts {
            Kept::Exact(counts) => Figures::new(None, Counts::clone(counts), self.max_rounds),
            _ => Figures::new(Some(self.fights), self.sampled()?.map(|count| count as f64), self.max_rounds),
        })
    }
}
