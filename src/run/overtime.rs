//! Fights a sample of a case on past its limit on rounds, to see whether its stalemates are slow or stuck.

use serde::{Deserialize, Serialize};

use super::{Entry, Machine};
use crate::rules::Case;
use crate::stats::Estimate;

/// The limit is so many times as high, within these ends.
const TIMES: i32 = 10;
const ROUNDS: [i32; 2] = [400, 10_000];
/// The sample is within these ends, and has about so many rounds of one fighter.
const FIGHTS: [u64; 2] = [64, 2048];
const WORK: u64 = 2_000_000;
/// Their dice are no record's, racer's or tactic's.
const CASE_NUMBER: u64 = 1 << 51;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overtime {
    pub rounds: i32,
    fights: u64,
    /// With the case's own limit, and with that one.
    stalemates: [u64; 2],
}

impl Overtime {
    /// There is none where the limit can go no higher.
    pub fn of(entry: &Entry, seed: u64, machine: Machine) -> Option<Overtime> {
        let case = &entry.case;
        let rounds = case.rules.max_rounds.saturating_mul(TIMES).clamp(ROUNDS[0], ROUNDS[1]);
        let longer = Some(with_limit(case, rounds))
            .filter(|it| rounds > case.rules.max_rounds && it.too_large().is_none())?;

        let fights = (WORK / rounds as u64 / case.everyone().count() as u64).clamp(FIGHTS[0], FIGHTS[1]);
        let stalemates =
            |case| Some(machine.block(case, seed, CASE_NUMBER, fights).tally()?.counts.stalemates);
        Some(Overtime { rounds, fights, stalemates: [stalemates(case)?, stalemates(&longer)?] })
    }

    /// The share of all fights that are stalemates even so.
    pub fn left(self) -> Estimate {
        let fights = self.fights.max(1) as f64;
        Estimate::share(self.stalemates[1] as f64 / fights, Some(fights))
    }

    /// The same as a part of those that were, if the sample had any.
    pub fn part_left(self) -> Option<f64> {
        let [before, after] = self.stalemates;
        (before > 0).then(|| after as f64 / before as f64)
    }
}

pub fn with_limit(case: &Case, rounds: i32) -> Case {
    let mut case = case.clone();
    case.rules.max_rounds = rounds;
    case
}
