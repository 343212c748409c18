//! Shares blocks among workers that have no memory in common, for a study that cannot wait for them.
//!
//! A study is one call, and a worker hears from others only between calls. So when a stretch of fights is worth
//! sharing, the study is halted and the rest of the stretch becomes jobs. Then it is asked again from its start,
//! and every stretch so far is handed to it ready-made. Its dice are seeded, so it wants the same ones.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use crate::engine::{BLOCK, Backend, Block, Halt, Tally};
use crate::rules::Case;
use crate::run::blocks::{self, Progress};
use crate::run::{Crew, Gauge};

/// In milliseconds: what it takes to start the workers on a stretch, and to send them one case.
const COST_OF_SHARING: f64 = 25.0;
const COST_OF_A_CASE: f64 = 0.3;
/// A browser's clock is coarse, so a rate is not judged from less time than this.
const LEAST_TIMED: f64 = 4.0;

/// What the library cannot do for itself there.
#[derive(Clone, Copy)]
pub struct Browser {
    /// In milliseconds.
    pub now: fn() -> f64,
    /// Hears what is being done, and which share of it has been.
    pub show_progress: fn(&str, f64),
}

pub struct Meter {
    browser: Browser,
    doing: Mutex<String>,
    done: AtomicU64,
    total: AtomicU64,
}

impl Meter {
    pub fn new(browser: Browser) -> Meter {
        Meter { browser, doing: Mutex::default(), done: 0.into(), total: 0.into() }
    }
}

impl Gauge for Meter {
    fn expect(&self, doing: &str, done: u64, total: u64) {
        *self.doing.lock().expect("there is one thread") = doing.to_string();
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    fn advance(&self, more: u64) {
        let done = self.done.fetch_add(more, Relaxed) + more;
        let share = done as f64 / self.total.load(Relaxed).max(done).max(1) as f64;
        (self.browser.show_progress)(&self.doing.lock().expect("there is one thread"), share);
    }
}

/// Some blocks of one case.
#[derive(Clone, Serialize, Deserialize)]
pub struct Order {
    /// Of the case, in its stretch.
    place: usize,
    blocks: Range<u64>,
    case: Case,
    seed: u64,
    case_number: u64,
    total: u64,
    members: bool,
}

impl Order {
    fn fights(&self) -> u64 {
        self.total.min(self.blocks.end * BLOCK) - self.blocks.start * BLOCK
    }
}

#[derive(Serialize, Deserialize)]
pub struct Fought {
    place: usize,
    blocks: Range<u64>,
    tally: Tally,
}

/// Fights a job, in any worker.
pub fn fight(job: &[Order]) -> Vec<Fought> {
    let halt = &Halt::new();
    let fight = |order: &Order| {
        let &Order { place, ref case, seed, case_number, total, members, .. } = order;
        let mut tally = Tally::default();

        for number in order.blocks.clone() {
            let block =
                Block { case, seed, case_number, number, total, members, backend: Backend::best(), halt };
            tally.merge(&block.tally().expect("nothing halts it"));
        }
        Fought { place, blocks: order.blocks.clone(), tally }
    };

    job.iter().map(fight).collect()
}

/// What lasts from one asking to the next.
#[derive(Default)]
pub struct Logbook {
    /// The progress at the end of each stretch. The last one lacks what is in the backlog.
    stretches: Vec<Vec<Progress>>,
    backlog: VecDeque<Order>,
}

impl Logbook {
    pub fn has_backlog(&self) -> bool {
        !self.backlog.is_empty()
    }

    /// About so many `fights` of the backlog, and at least a block.
    pub fn job(&mut self, fights: u64) -> Vec<Order> {
        let mut job = Vec::new();
        let mut room = fights.max(1);

        while room > 0
            && let Some(mut order) = self.backlog.pop_front()
        {
            let end = order.blocks.start + room.div_ceil(BLOCK);
            if end < order.blocks.end {
                self.backlog.push_front(Order { blocks: end..order.blocks.end, ..order.clone() });
                order.blocks.end = end;
            }

            room = room.saturating_sub(order.fights());
            job.push(order);
        }
        job
    }

    /// Takes in a finished job, and gives the number of its fights.
    pub fn take(&mut self, job: &[Fought]) -> u64 {
        let stretch = self.stretches.last_mut().expect("a job is part of a stretch");

        for Fought { place, blocks, tally } in job {
            stretch[*place].tally.merge(tally);
            blocks.clone().for_each(|block| stretch[*place].done.add(block));
        }
        job.iter().map(|fought| fought.tally.fights).sum()
    }
}

/// How much of the work one asking does itself.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// What is not worth sharing.
    Sharing,
    /// None: it makes what it can of the stretches so far.
    Stopping,
}

/// The crew of one asking.
pub struct Scheduler<'a> {
    mode: Mode,
    meter: &'a Meter,
    halt: &'a Halt,
    shift: Mutex<Shift<'a>>,
}

struct Shift<'a> {
    logbook: &'a mut Logbook,
    stretches_begun: usize,
    /// When the asking would have begun, if no time had gone into fights.
    began: f64,
}

impl<'a> Scheduler<'a> {
    pub fn new(logbook: &'a mut Logbook, mode: Mode, meter: &'a Meter, halt: &'a Halt) -> Self {
        logbook.backlog.clear();
        let shift = Shift { logbook, stretches_begun: 0, began: (meter.browser.now)() };
        Scheduler { mode, meter, halt, shift: shift.into() }
    }

    /// Fights until the stretch is over, or is plainly worth sharing although asking again takes `cost_of_asking`.
    fn fight_alone(&self, cases: &[Block], progress: &mut [Progress], cost_of_asking: f64) {
        let now = self.meter.browser.now;
        let began = now();
        let lacking =
            cases.iter().map(|case| case.total).sum::<u64>().saturating_sub(blocks::fights(progress));
        let mut fought = 0;

        for (place, (case, progress)) in cases.iter().zip(progress).enumerate() {
            for number in progress.done.below..case.total.div_ceil(BLOCK) {
                let spent = now() - began;
                let time_left = spent * lacking.saturating_sub(fought) as f64 / fought.max(1) as f64;
                let cost = cost_of_asking + COST_OF_SHARING + COST_OF_A_CASE * (cases.len() - place) as f64;

                // Two workers save half of the time.
                if fought > 0 && spent > LEAST_TIMED && time_left > 2.0 * cost {
                    return self.halt.ask();
                }

                let block = Block { number, ..*case };
                let Some(tally) = block.tally_counting(&|fights| self.meter.advance(fights)) else { return };
                fought += tally.fights;
                progress.tally.merge(&tally);
                progress.done.add(number);
            }
        }
    }
}

fn backlog(cases: &[Block], progress: &[Progress]) -> VecDeque<Order> {
    let order = |(place, (first, progress)): (usize, (&Block, &Progress))| {
        let &Block { case, seed, case_number, total, members, .. } = first;
        let blocks = progress.done.below..total.div_ceil(BLOCK);
        (!blocks.is_empty()).then(|| Order {
            place,
            blocks,
            case: case.clone(),
            seed,
            case_number,
            total,
            members,
        })
    };

    cases.iter().zip(progress).enumerate().filter_map(order).collect()
}

impl Crew for Scheduler<'_> {
    fn advance(&self, cases: &[Block], progress: &mut [Progress]) {
        if self.halt.asked() {
            return;
        }

        let now = self.meter.browser.now;
        let shift = &mut *self.shift.lock().expect("there is one thread");
        let logged = shift.logbook.stretches.get(shift.stretches_begun);
        shift.stretches_begun += 1;

        if let Some(logged) = logged {
            self.meter.done.fetch_add(blocks::fights(logged) - blocks::fights(progress), Relaxed);
            progress.clone_from_slice(logged);
        }
        if self.mode == Mode::Stopping && shift.stretches_begun >= shift.logbook.stretches.len() {
            return self.halt.ask();
        }
        if logged.is_some() {
            return;
        }

        let fighting_began = now();
        self.fight_alone(cases, progress, fighting_began - shift.began);
        shift.began += now() - fighting_began;

        shift.logbook.backlog = backlog(cases, progress);
        shift.logbook.stretches.push(progress.to_vec());
    }
}
