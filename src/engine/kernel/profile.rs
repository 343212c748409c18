//! Where the time of a block goes.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::driver::{self, Audience, Unfinished};
use super::{Kernel, SHARED_BLOCKS, plan_of};
use crate::engine::{BLOCK, Block};
use crate::lanes::{Backend, LANES, Width};

/// Gives the time since any fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> Duration;

#[derive(Clone, Copy, Default)]
pub enum Part {
    Dice,
    Rules,
    /// With the counting, and all else that is done between one chunk of fights and the next.
    #[default]
    Packing,
}

/// By default it has no clock, and does nothing.
#[derive(Default)]
pub struct Stopwatch<'a> {
    clock: Option<Clock<'a>>,
    running: Part,
    since: Duration,
    /// By `Part`.
    pub times: [Duration; 3],
}

impl<'a> Stopwatch<'a> {
    pub fn start(clock: Clock<'a>) -> Self {
        Stopwatch { clock: Some(clock), since: clock(), ..Stopwatch::default() }
    }

    #[inline(always)]
    pub fn switch_to(&mut self, part: Part) {
        if let Some(clock) = self.clock {
            let now = clock();
            self.times[self.running as usize] += now.saturating_sub(self.since);
            (self.running, self.since) = (part, now);
        }
    }
}

/// Of a case's own code, on one thread.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Profile {
    pub is_machine_code: bool,
    /// To trace the case, lay it out and emit it.
    pub seconds_to_compile: f64,
    /// Of the time of its fights, by `Part`.
    pub shares: [f64; 3],
}

/// So many `fights` of the case of `block`, by its own code.
fn by_own_code<'a>(block: &Block<'a>, fights: u64) -> Block<'a> {
    Block { number: SHARED_BLOCKS, total: SHARED_BLOCKS * BLOCK + fights, ..*block }
}

impl Profile {
    /// From about so many `fights`. None if it is halted.
    pub fn of(block: &Block, fights: u64, clock: Clock) -> Option<Profile> {
        let block = by_own_code(block, fights);
        let (plan, given) = plan_of(&block, None);

        let in_width = |width| {
            let began = clock();
            let kernel = Kernel::of(&plan, width, block.backend).ok_or(Unfinished::Overflowed)?;
            let seconds_to_compile = clock().saturating_sub(began).as_secs_f64();

            let mut seconds = [0.0; 3];
            for number in block.number..block.total.div_ceil(BLOCK) {
                let audience = Audience { clock: Some(clock), ..Audience::default() };
                let times = driver::fight(&kernel, &Block { number, ..block }, &given, audience)?.times;
                seconds.iter_mut().zip(times).for_each(|(sum, time)| *sum += time.as_secs_f64());
            }

            let all = seconds.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            let is_machine_code = kernel.executable.is_machine_code();
            Ok(Profile { is_machine_code, seconds_to_compile, shares: seconds.map(|part| part / all) })
        };

        Width::ALL.into_iter().map(in_width).find(|it| !matches!(it, Err(Unfinished::Overflowed)))?.ok()
    }
}

/// The steps that the case of `block` takes for 64 fights, with those of idle lanes. The interpreter counts them.
pub fn steps(block: &Block) -> Option<f64> {
    let block = Block { backend: Backend { interprets: true, ..block.backend }, ..by_own_code(block, BLOCK) };
    super::fight(&block, &|_| {}).map(|fought| fought.steps as f64 * LANES as f64 / BLOCK as f64)
}
