//! Tries the built-in tactics for a side that has none, to see whether the odds rest on what fracas chose for it.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Entry, Figures, Machine};
use crate::engine::BLOCK;
use crate::rules::character::tactic::Tactic;
use crate::rules::{Case, Side};
use crate::scenario::tactics::BUILT_IN;
use crate::stats::Estimate;

/// A gain of this much in a side's wins is worth telling.
pub const LARGE_GAIN: f64 = 0.1;
/// Each tactic gets so many fights, and the best then gets a block of fresh ones if it shows half of that gain.
const GLANCE: u64 = 2048;
/// With fewer fights than this, no gain would be clear.
const FEWEST: u64 = 50;
/// Their dice are neither a record's nor a racer's.
const FIRST_CASE_NUMBER: u64 = 1 << 50;

/// How a side does with the built-in tactic that suits it best.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub side: Side,
    pub tactic: String,
    fights: u64,
    wins: u64,
}

impl Trial {
    pub fn wins(&self) -> Estimate {
        let fights = self.fights.max(1) as f64;
        Estimate::share((self.wins as f64 / fights).min(1.0), Some(fights))
    }
}

/// For each side of `entry` in which nobody has a tactic. None gets more fights than the case itself has had.
pub fn trials(entry: &Entry, seed: u64, machine: Machine) -> Vec<Trial> {
    let case = &entry.case;
    let Some(figures) = entry.figures().filter(|_| case.method.profile().has_movement) else {
        return Vec::new();
    };
    let most = figures.fights.unwrap_or(BLOCK).min(BLOCK);

    let fight = |side: Side, tactic: &std::sync::Arc<Tactic>, number: usize, fights: u64| {
        let case: Case = case.with_each(side, |who| who.tactic = Some(tactic.clone()));
        let number = FIRST_CASE_NUMBER + (Side::COUNT * number + side as usize) as u64;

        let tally = machine.block(&case, seed, number, fights).tally()?;
        let wins = (Figures::sampled(&tally, &case)?.win(side).value * fights as f64).round() as u64;
        Some(Trial { side, tactic: tactic.name.clone(), fights, wins })
    };

    let best_for = |side: Side| {
        let tactics = BUILT_IN.under(case.method);

        // All get the same dice, so that of those which come to the same thing the first is named.
        let glance = |tactic| Some((fight(side, tactic, 1, most.min(GLANCE))?, tactic));
        let glances: Vec<_> = tactics.par_iter().map(glance).collect::<Option<_>>()?;

        let (best, tactic) = glances.into_iter().rev().max_by_key(|(trial, _)| trial.wins)?;
        let is_promising = best.wins().value - figures.win(side).value >= LARGE_GAIN / 2.0;
        is_promising.then(|| fight(side, tactic, 0, most))?
    };

    let has_none = |&side: &Side| most >= FEWEST && case.sides[side].iter().all(|who| who.tactic.is_none());
    Side::ALL.into_iter().filter(has_none).filter_map(best_for).collect()
}
