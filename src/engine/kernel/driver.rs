//! Takes the fights of a block through their program, in batches and round by round, and keeps their tally.

use super::Kernel;
use super::counting::{Counter, Report};
use super::packing::Packed;
use super::runner::{Overflowed, Reported, Runner};
use super::stations::{Phase, START, Station};
use crate::engine::{BLOCK, Block, Observer, Tally};
use crate::lanes::{LANES, Width, each_lane};
use crate::rules::fight::Event;
use crate::rules::{Case, Fate, Side};

/// The most fighters in a batch. Large teams have fewer fights in one, so that its queues stay in the cache.
const MOST_FIGHTERS: usize = 2 * BLOCK as usize;
/// Progress is told after about so many rounds of one fighter.
const WORK_A_REPORT: usize = 1 << 17;

pub struct Fought {
    pub tally: Tally,
    pub dice_drawn: u64,
}

pub enum Unfinished {
    Overflowed,
    /// It was halted, or its observer has seen the one fight that it wanted.
    Stopped,
}

impl From<Overflowed> for Unfinished {
    fn from(_: Overflowed) -> Unfinished {
        Unfinished::Overflowed
    }
}

/// `reached` hears how many fights are done, now and then.
pub fn fight(
    kernel: &Kernel,
    block: &Block,
    given: &[i32],
    observer: Option<&mut dyn Observer>,
    reached: &dyn Fn(u64),
) -> Result<Fought, Unfinished> {
    let observer = observer.map(|observer| observer as &mut dyn Observer);
    let ledger = Ledger { kernel, tally: block.empty_tally(), observer, round: 0, has_seen_all: false };

    match kernel.executable.code.width {
        Width::Bytes => Driver::<i8>::new(block, given, ledger, reached).fight(),
        Width::Shorts => Driver::<i16>::new(block, given, ledger, reached).fight(),
        Width::Ints => Driver::<i32>::new(block, given, ledger, reached).fight(),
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
    has_seen_all: bool,
}

impl Ledger<'_> {
    fn hear<C: Packed>(&mut self, reported: Reported<C>) {
        match Report::numbered(reported.report) {
            Report::Story(story) => self.tell(story, reported),
            // Values that have overflowed may be anything.
            _ if reported.lanes == 0 || reported.memory.has_overflowed() => {}
            report => report.add(reported, self.round, &mut self.tally),
        }
    }

    fn tell<C: Packed>(&mut self, story: usize, reported: Reported<C>) {
        let Some(observer) = &mut self.observer else { return };
        let only = observer.only();
        let mut values = [0; 16];

        for lane in each_lane(reported.lanes) {
            let fight = reported.value(0, lane) as usize;
            if only.is_some_and(|only| only != fight) {
                continue;
            }

            (1..reported.values.len()).for_each(|nth| values[nth - 1] = reported.value(nth, lane));
            self.kernel.stories[story](&values, &mut |event| {
                observer.hear(fight, event);
                self.has_seen_all |= only.is_some() && matches!(event.get(), Some(Event::End { .. }));
            });
        }
    }
}

struct Driver<'a, C> {
    block: &'a Block<'a>,
    runner: Runner<'a, C>,
    ledger: Ledger<'a>,
    batch: usize,
    reached: &'a dyn Fn(u64),
    /// What has been done since `reached` last heard.
    work: usize,
}

impl<'a, C: Packed> Driver<'a, C> {
    fn new(block: &'a Block<'a>, given: &[i32], ledger: Ledger<'a>, reached: &'a dyn Fn(u64)) -> Self {
        let batch = (MOST_FIGHTERS / fighters(block.case)).next_multiple_of(LANES).min(block.fights());
        let runner = Runner::new(&ledger.kernel.executable, given, batch, block.dice(), block.spare_dice());

        Driver { block, runner, ledger, batch, reached, work: 0 }
    }

    fn fight(mut self) -> Result<Fought, Unfinished> {
        let fights = self.block.fights();

        for first in (0..fights).step_by(self.batch) {
            let end = (first + self.batch).min(fights);
            self.runner.set_out(first..end);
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
        Ok(Fought { tally: self.ledger.tally, dice_drawn: self.runner.dice.drawn() })
    }

    fn run(&mut self, station: usize) -> Result<(), Unfinished> {
        self.runner.run(station, &mut |reported| self.ledger.hear(reported))?;
        if self.block.halt.asked() || self.ledger.has_seen_all { Err(Unfinished::Stopped) } else { Ok(()) }
    }

    /// For all who wait for its first round. The batch ends with fight `end` of the block.
    fn fight_encounter(&mut self, station: Station, end: usize) -> Result<(), Unfinished> {
        let last = self.block.case.rules.max_rounds;
        let paused = station.of(Phase::Paused);

        for round in 1..=last {
            let from = station.of(if round == 1 { Phase::FirstRound } else { Phase::LaterRound });
            let undecided = self.runner.waiting(from);
            if undecided == 0 {
                break;
            }

            self.ledger.round = round;
            self.runner.set_round(round, round == last)?;
            self.run(from)?;
            while self.runner.waiting(paused) > 0 {
                self.run(paused)?;
            }
            self.take_sums(|counter| matches!(counter, Counter::Outcome(_)));

            self.work += undecided.max(LANES) * fighters(self.block.case);
            if self.work >= WORK_A_REPORT {
                self.work = 0;
                let others = self.runner.all_waiting() - self.runner.waiting(station.of(Phase::LaterRound));
                (self.reached)(
                    end.saturating_sub(others + undecided * (last - round) as usize / last as usize) as u64,
                );
            }
        }
        Ok(())
    }

    fn take_sums(&mut self, wanted: impl Fn(&Counter) -> bool) {
        let Ledger { kernel, tally, round, .. } = &mut self.ledger;

        for (place, counter) in kernel.counters.iter().enumerate().filter(|(_, counter)| wanted(counter)) {
            let memory = &mut self.runner.memory;
            match if counter.is_of_points() { memory.take_sum(place) } else { memory.take_count(place) } {
                0 => {}
                sum => counter.add(sum, *round, tally),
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
