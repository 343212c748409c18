//! Takes the fights of a block through their program, in batches and round by round, and keeps their tally.

use std::time::Duration;

use super::Kernel;
use super::counting::{Counter, Report};
use super::packing::Packed;
use super::profile::{Clock, Part, Stopwatch};
use super::queue::{Leaving, Queues};
use super::runner::{Listener, Overflowed, Runner};
use super::stations::{Phase, START, Station};
use super::table::Story;
use crate::engine::{BLOCK, Block, Interest, Observer, Tally};
use crate::lanes::{LANES, Memory, Slot, Width, each_lane};
use crate::rules::{Case, Fate, Side};

/// The most fighters in a batch. Large teams have fewer fights in one, so that its queues stay in the cache.
const MOST_FIGHTERS: usize = 8 * BLOCK as usize;
/// Progress is told after about so many rounds of one fighter.
const WORK_A_REPORT: usize = 1 << 17;

pub struct Fought {
    pub tally: Tally,
    pub dice_drawn: u64,
    /// Those of whole vectors, if they were interpreted.
    pub steps: u64,
    /// By `Part`, if there was a clock.
    pub times: [Duration; 3],
}

/// Who follows the fights.
#[derive(Default)]
pub struct Audience<'a> {
    pub observer: Option<&'a mut dyn Observer>,
    /// It hears how many are done, now and then.
    pub reached: Option<&'a dyn Fn(u64)>,
    pub clock: Option<Clock<'a>>,
}

pub enum Unfinished {
    Overflowed,
    /// It was halted, or its observer has heard enough.
    Stopped,
}

impl From<Overflowed> for Unfinished {
    fn from(_: Overflowed) -> Unfinished {
        Unfinished::Overflowed
    }
}

pub fn fight<'a>(
    kernel: &'a Kernel,
    block: &'a Block,
    given: &[i32],
    audience: Audience<'a>,
) -> Result<Fought, Unfinished> {
    match kernel.executable.code.width {
        Width::Bytes => Driver::<i8>::new(kernel, block, given, audience).fight(),
        Width::Shorts => Driver::<i16>::new(kernel, block, given, audience).fight(),
        Width::Ints => Driver::<i32>::new(kernel, block, given, audience).fight(),
    }
}

/// The most fighters in any encounter.
fn fighters(case: &Case) -> usize {
    let foes = case.encounters.iter().map(|encounter| encounter.foes).max();
    case.sides[Side::A].len() + foes.unwrap_or(case.sides[Side::B].len())
}

/// Hears what a program reports.
struct Ledger<'a> {
    kernel: &'a Kernel,
    tally: Tally,
    observer: Option<&'a mut dyn Observer>,
    round: i32,
}

impl<C: Packed> Listener<C> for Ledger<'_> {
    fn reported(&mut self, report: usize, fights: Leaving<C>) {
        Report::ALL[report].add(fights, self.round, &mut self.tally);
    }

    fn told(&mut self, story: usize, lanes: u64, rows: &[Slot], memory: &Memory<C>) {
        let Some(observer) = self.observer.as_deref_mut() else { return };
        let value = |row: Slot, lane: usize| memory[row].0[lane % LANES].into();
        let fight = |lane| value(rows[0], lane) as usize;

        let Story::Event(tell) = &self.kernel.stories[story] else {
            return each_lane(lanes).for_each(|lane| observer.hear_of_die(fight(lane)));
        };

        let interest = observer.interest();
        let mut values = [0; 16];
        for lane in each_lane(lanes) {
            if !matches!(interest, Interest::OneFight(only) if only != fight(lane)) {
                values.iter_mut().zip(&rows[1..]).for_each(|(to, &row)| *to = value(row, lane));
                tell(&values, fight(lane), observer);
            }
        }
    }
}

struct Driver<'a, C> {
    block: &'a Block<'a>,
    runner: Runner<'a, C>,
    queues: Queues<C>,
    ledger: Ledger<'a>,
    batch: usize,
    reached: &'a dyn Fn(u64),
    /// What has been done since `reached` last heard.
    work: usize,
}

impl<'a, C: Packed> Driver<'a, C> {
    fn new(kernel: &'a Kernel, block: &'a Block<'a>, given: &[i32], audience: Audience<'a>) -> Self {
        let Audience { observer, reached, clock } = audience;
        let stopwatch = clock.map(Stopwatch::start).unwrap_or_default();

        let ledger = Ledger { kernel, tally: block.empty_tally(), observer, round: 0 };
        let batch = (MOST_FIGHTERS / fighters(block.case)).next_multiple_of(LANES).min(block.fights());
        let mut runner =
            Runner::new(&kernel.executable, given, kernel.counters.len(), block.dice(), block.spare_dice());
        runner.stopwatch = stopwatch;
        let queues = Queues::new(&kernel.executable.code, batch);

        Driver { block, runner, queues, ledger, batch, reached: reached.unwrap_or(&|_| {}), work: 0 }
    }

    fn fight(mut self) -> Result<Fought, Unfinished> {
        let fights = self.block.fights();

        for first in (0..fights).step_by(self.batch) {
            let end = (first + self.batch).min(fights);
            self.queues.at[START].fights = end - first;
            self.runner.first_fight = first;
            self.run(START)?;

            for (encounter, opener) in
                itertools::iproduct!(0..self.block.case.encounters.len().max(1), Side::ALL)
            {
                self.fight_encounter(Station { encounter, opener, phase: Phase::FirstRound }, end)?;
            }
            (self.reached)(end as u64);
        }

        self.take_sums(|_| true);
        self.count_unmet();

        let Runner { dice, memory, mut stopwatch, .. } = self.runner;
        stopwatch.switch_to(Part::Packing);
        Ok(Fought {
            tally: self.ledger.tally,
            dice_drawn: dice.drawn(),
            steps: memory.steps,
            times: stopwatch.times,
        })
    }

    fn run(&mut self, station: usize) -> Result<(), Unfinished> {
        self.runner.run(station, &mut self.queues, &mut self.ledger)?;

        let has_heard_enough = self.ledger.observer.as_ref().is_some_and(|it| it.has_heard_enough());
        if self.block.halt.asked() || has_heard_enough { Err(Unfinished::Stopped) } else { Ok(()) }
    }

    /// For all who wait for its first round. The batch ends with fight `end` of the block.
    fn fight_encounter(&mut self, station: Station, end: usize) -> Result<(), Unfinished> {
        let last = self.block.case.rules.max_rounds;
        let paused = station.of(Phase::Paused);

        for round in 1..=last {
            let from = station.of(if round == 1 { Phase::FirstRound } else { Phase::LaterRound });
            let undecided = self.queues.at[from].fights;
            if undecided == 0 {
                break;
            }

            self.ledger.round = round;
            self.runner.set_round(round, round == last)?;
            self.run(from)?;
            while self.queues.at[paused].fights > 0 {
                self.run(paused)?;
            }
            self.take_sums(|counter| matches!(counter, Counter::Outcome(_)));

            self.work += undecided.max(LANES) * fighters(self.block.case);
            if self.work >= WORK_A_REPORT {
                self.work = 0;
                let others = self.queues.all_waiting() - self.queues.at[station.of(Phase::LaterRound)].fights;
                (self.reached)(
                    end.saturating_sub(others + undecided * (last - round) as usize / last as usize) as u64,
                );
            }
        }
        Ok(())
    }

    fn take_sums(&mut self, wanted: impl Fn(&Counter) -> bool) {
        let Ledger { kernel, tally, round, .. } = &mut self.ledger;

        for (counter, sum) in kernel.counters.iter().zip(&mut self.runner.sums) {
            if *sum > 0 && wanted(counter) {
                counter.add(std::mem::take(sum), *round, tally);
            }
        }
    }

    /// A foe whom the party never reaches stays as he was.
    fn count_unmet(&mut self) {
        let case = self.block.case;
        let Tally { fights, members: Some(members), encounters, .. } = &mut self.ledger.tally else { return };

        for (headway, foes) in encounters.iter().zip(case.foes_by_encounter()) {
            for seat in foes.map(|place| case.first_seat(Side::B) + place) {
                let who = case.seated(seat);
                let fate = if who.current == who.upp { Fate::Unhurt } else { Fate::Wounded };
                members.fates[seat][fate] += *fights - headway.reached;
            }
        }
    }
}
