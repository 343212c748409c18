//! Watches some of a record's fights again, for what a tally does not hold.

use rayon::prelude::*;

use super::{Machine, Record, habits, story};
use crate::engine::BLOCK;
use crate::engine::detail::{Detail, Item};
use crate::stats::Estimate;

#[derive(Clone, Copy, Default)]
pub struct Wanted {
    /// The detail of each case's first block.
    pub detail: bool,
    /// A typical fight.
    pub story: bool,
    /// The built-in tactics, for each side that has none.
    pub tactics: bool,
}

/// Adds what is `wanted` to a record that has its tallies. After a halt, the record is marked as partial.
pub fn watch(record: &mut Record, wanted: Wanted, machine: Machine) {
    let wanted = if machine.halt.asked() { Wanted::default() } else { wanted };
    let watched = if wanted.detail { record.entries.len() } else { 0 };
    let first_blocks =
        record.entries[..watched].iter().filter_map(|entry| Some(entry.tally.as_ref()?.fights.min(BLOCK)));
    machine.gauge.expect("watching", 0, first_blocks.sum());

    let detail = |place: usize| {
        let entry = &record.entries[place];
        let fights = entry.tally.as_ref()?.fights;
        let block = record.block(machine, place, fights);
        let count = || Detail::counting(&block, &|fights| machine.gauge.advance(fights));
        entry.detail.clone().or_else(|| count().map(Box::new))
    };
    let (details, story): (Vec<_>, _) = rayon::join(
        || (0..watched).into_par_iter().with_max_len(1).map(detail).collect(),
        || (wanted.story && record.can_be_fought_again()).then(|| story::typical(record, machine)).flatten(),
    );

    for entry in record.entries.iter_mut().filter(|_| wanted.tactics) {
        entry.trials = habits::trials(entry, entry.seed.unwrap_or(record.seed), machine);
    }

    record.partial = machine.halt.asked();
    record.story = story;
    for (entry, detail) in record.entries.iter_mut().zip(details) {
        entry.detail = detail;
    }
}

impl Detail {
    /// How many fights were watched.
    pub fn fights(&self) -> Option<u64> {
        Some(self.items.get(&Item::Rounds)?.fights)
    }

    pub fn a_fight(&self, item: Item) -> Option<Estimate> {
        let sums = self.items.get(&item).filter(|sums| sums.fights > 0)?;
        let fights = sums.fights as f64;
        let mean = sums.sum as f64 / fights;

        Some(Estimate::mean(mean, sums.squares as f64 / fights - mean * mean, Some(fights)))
    }

    /// The total over all rounds fought. It is a ratio of two means, so its error is by the delta method.
    pub fn a_round(&self, item: Item) -> Option<Estimate> {
        let sums = self.items.get(&item)?;
        let rounds = self.items.get(&Item::Rounds).filter(|rounds| rounds.sum > 0)?;

        let ratio = sums.sum as f64 / rounds.sum as f64;
        let residuals =
            sums.squares as f64 - 2.0 * ratio * sums.by_rounds as f64 + ratio * ratio * rounds.squares as f64;
        Some(Estimate::sampled(
            ratio,
            (residuals.max(0.0) + 1.0).sqrt() / rounds.sum as f64,
            rounds.fights as f64,
        ))
    }
}
