//! Samples a record's cases: by a number of fights, to a precision, or until a question is settled.

use super::blocks::{self, Progress, Shard};
use super::{Effort, Figures, Machine, Record};
use crate::engine::{BLOCK, Block};
use crate::scenario::keys::limits;
use crate::stats::Z95;

/// Says whether the case at a place has had enough fights, given its figures so far.
pub type Settled<'a> = &'a (dyn Fn(usize, &Figures) -> bool + Sync);

/// The fights of a run, and when each case has had enough of them.
#[derive(Clone, Copy)]
pub struct Sampling<'a> {
    pub record: &'a Record,
    /// Stops cases early, in place of the record's effort.
    pub settled: Option<Settled<'a>>,
    pub machine: Machine<'a>,
}

/// How many fights a case is to have.
struct Quota {
    /// After the next stretch of work.
    next: u64,
    /// In the end, as far as can be told.
    likely: u64,
}

impl Quota {
    fn exactly(fights: u64) -> Quota {
        Quota { next: fights, likely: fights }
    }
}

impl Sampling<'_> {
    fn quota(&self, place: usize, progress: &Progress) -> Quota {
        let cap = self.record.entries[place].cap.unwrap_or(limits::FIGHTS);
        if let (Effort::Fights(fights), None) = (self.record.effort, self.settled) {
            return Quota::exactly(fights.min(cap));
        }

        // Intervals are looked at only at doubling block counts, so where a run stops does not depend on timing.
        let stage = (progress.done.begun().max(1).next_power_of_two() * BLOCK).min(cap);
        let figures = Figures::sampled(&progress.tally, &self.record.entries[place].case);
        let Some(figures) = figures.filter(|_| progress.tally.fights >= stage) else {
            return Quota::exactly(stage);
        };

        let wins = figures.a_win();
        let needed = match (self.settled, self.record.effort) {
            (Some(settled), _) if !settled(place, &figures) => 0,
            (None, Effort::Precision(points)) if 100.0 * wins.half_width() > points => {
                let fights = wins.value * (1.0 - wins.value) * (100.0 * Z95 / points).powi(2);
                (fights as u64).div_ceil(BLOCK).next_power_of_two() * BLOCK
            }
            _ => return Quota::exactly(stage),
        };

        Quota { next: (2 * stage).min(cap), likely: needed.max(2 * stage).min(cap) }
    }

    pub fn no_progress(&self) -> Vec<Progress> {
        vec![Progress::default(); self.record.entries.len()]
    }

    /// Fights the blocks of `shard` that `progress` lacks. `checkpoint` is shown the progress after each one.
    pub fn advance(
        &self,
        shard: Shard,
        progress: &mut [Progress],
        mut checkpoint: impl FnMut(&[Progress]) + Send,
    ) {
        let Sampling { record, machine, .. } = *self;
        let members = record.has_teams();

        while !machine.halt.asked() {
            let quotas: Vec<Quota> =
                progress.iter().enumerate().map(|(place, progress)| self.quota(place, progress)).collect();
            let in_all = |fights: fn(&Quota) -> u64| -> u64 {
                quotas.iter().zip(0..).map(|(quota, place)| shard.fights(place, fights(quota))).sum()
            };

            let done = blocks::fights(progress);
            if done >= in_all(|quota| quota.next) {
                return;
            }

            let first_block = |(place, quota): (usize, &Quota)| Block {
                members,
                ..record.block(machine, place, quota.next)
            };
            let first_blocks: Vec<Block> = quotas.iter().enumerate().map(first_block).collect();
            machine.gauge.expect("fighting", done, in_all(|quota| quota.likely));

            blocks::advance(&first_blocks, shard, progress, machine, &mut checkpoint);
        }
    }

    /// Fights it all, with no checkpoints.
    pub fn whole(&self) -> Vec<Progress> {
        let mut progress = self.no_progress();
        self.advance(Shard::WHOLE, &mut progress, |_| {});
        progress
    }
}
