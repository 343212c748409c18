//! Spreads the blocks of many cases over rayon's threads.

use std::collections::BTreeSet;
use std::sync::Mutex;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Machine;
use crate::engine::{BLOCK, Block, Tally};

/// In blocks.
const STRETCH: u64 = 256;
/// Enough for threads to compile side by side.
const CASES_AT_A_TIME: usize = 24;

/// One of several shares of a run's blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub number: u64,
    pub of: u64,
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, of: 1 };

    /// The first block of a case that is this shard's. Cases start on different shards, so that many cases
    /// of one block each still spread out.
    fn first_block(self, case_number: u64) -> u64 {
        (self.number - 1 + self.of - case_number % self.of) % self.of
    }

    /// How many of a case's blocks are this shard's.
    pub fn blocks(self, case_number: u64, fights: u64) -> u64 {
        fights.div_ceil(BLOCK).saturating_sub(self.first_block(case_number)).div_ceil(self.of)
    }

    /// How many of a case's fights are this shard's.
    pub fn fights(self, case_number: u64, fights: u64) -> u64 {
        let blocks = self.blocks(case_number, fights);
        let Some(last) = blocks.checked_sub(1) else { return 0 };
        last * BLOCK + (fights - (self.first_block(case_number) + last * self.of) * BLOCK).min(BLOCK)
    }
}

/// Which of a shard's blocks of one case are done, counting them from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Done {
    /// All below this.
    pub below: u64,
    /// And these, which threads finished out of turn.
    pub also: BTreeSet<u64>,
}

impl Done {
    fn has(&self, block: u64) -> bool {
        block < self.below || self.also.contains(&block)
    }

    /// How many blocks have been begun, as far as can be told.
    pub fn begun(&self) -> u64 {
        self.also.last().map_or(self.below, |last| last + 1)
    }

    pub fn add(&mut self, block: u64) {
        // A set that has never held a block takes no memory.
        if block == self.below {
            self.below += 1;
        } else {
            self.also.insert(block);
        }

        while self.also.remove(&self.below) {
            self.below += 1;
        }
    }
}

/// The blocks of a case that are done, and their tally.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub done: Done,
    pub tally: Tally,
}

/// The fights of all the cases together.
pub fn fights(progress: &[Progress]) -> u64 {
    progress.iter().map(|progress| progress.tally.fights).sum()
}

/// Fights whatever `progress` lacks of each case. A case is given as any one of its blocks. `report` is
/// called after each finished block, while no thread can change the progress.
pub fn advance(
    cases: &[Block],
    shard: Shard,
    progress: &mut [Progress],
    machine: Machine,
    report: impl FnMut(&[Progress]) + Send,
) {
    if let Some(crew) = machine.crew {
        return crew.advance(cases, progress);
    }

    let before: Vec<Done> = progress.iter().map(|progress| progress.done.clone()).collect();
    let goals: Vec<u64> = cases.iter().map(|case| shard.blocks(case.case_number, case.total)).collect();
    let open: Vec<usize> = (0..cases.len()).filter(|&case| before[case].below < goals[case]).collect();
    let first = open.iter().map(|&case| before[case].below).min().unwrap_or(0);
    let last = open.iter().map(|&case| goals[case]).max().unwrap_or(0);
    let shared = Mutex::new((progress, report));

    // Every case gets a block before any gets another, so that a run cut short has something for each. Then a few
    // cases at a time get a stretch, since code is kept only while it is in use.
    let later = (first + 1..last).step_by(STRETCH as usize).map(|start| start..last.min(start + STRETCH));
    itertools::iproduct!(std::iter::once(first..first + 1).chain(later), open.chunks(CASES_AT_A_TIME))
        .flat_map(|(stretch, few)| itertools::iproduct!(stretch, few).map(|(nth, &case)| (case, nth)))
        .take_while(|&(case, _)| !cases[case].halt.asked())
        .filter(|&(case, nth)| nth < goals[case] && !before[case].has(nth))
        .par_bridge()
        .for_each(|(case, nth)| {
            let number = shard.first_block(cases[case].case_number) + nth * shard.of;
            if let Some(tally) =
                (Block { number, ..cases[case] }).tally_counting(&|fights| machine.gauge.advance(fights))
            {
                let (progress, report) = &mut *shared.lock().expect("no thread panics with the lock");
                progress[case].tally.merge(&tally);
                progress[case].done.add(nth);
                report(progress);
            }
        });
}
