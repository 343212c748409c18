//! Takes the fights that wait at a station through its code, and does for the code what it cannot.

use fearless_simd::{Simd, dispatch};

use super::packing::Packed;
use super::queue::Queue;
use super::stations::{START, Signal};
use crate::engine::dice::Dice;
use crate::lanes::{Cell, End, Executable, Exit, Fixed, LANES, Memory, Row, Slot, Stop, each_lane};

/// See [`Signal::Few`].
const FEW: i32 = 28;

/// A number has passed what the lanes hold, so they are no use for this block.
pub struct Overflowed;

/// What a program reports.
#[derive(Clone, Copy)]
pub struct Reported<'a, C> {
    pub report: usize,
    pub lanes: u64,
    pub values: &'a [Slot],
    pub memory: &'a Memory<C>,
}

impl<C: Cell> Reported<'_, C> {
    /// Shows the values of each of its lanes.
    #[inline]
    pub fn each<const N: usize>(&self, mut hear: impl FnMut([i32; N])) {
        let rows: [&Row<C>; N] = std::array::from_fn(|nth| &self.memory[self.values[nth]]);
        each_lane(self.lanes)
            .for_each(|lane| hear(std::array::from_fn(|nth| rows[nth].0[lane % LANES].into())));
    }

    #[inline]
    pub fn value(&self, nth: usize, lane: usize) -> i32 {
        self.memory[self.values[nth]].0[lane].into()
    }
}

pub struct Runner<'a, C> {
    executable: &'a Executable,
    pub memory: Memory<C>,
    /// The row of each that the code reads.
    signals: [Option<Slot>; Signal::COUNT],
    pub dice: Dice,
    spare_dice: Dice,

    /// By station.
    queues: Vec<Queue<C>>,
    /// The cells of queues that have been emptied.
    spare_cells: Vec<Vec<C>>,
    height: usize,
    /// The number of the first of the fights that last set out.
    first_fight: usize,
}

impl<'a, C: Packed> Runner<'a, C> {
    /// For batches of at most so many `fights`.
    pub fn new(
        executable: &'a Executable,
        given: &[i32],
        fights: usize,
        dice: Dice,
        spare_dice: Dice,
    ) -> Self {
        let code = &executable.code;
        let row_of = |signal| {
            code.fixed.iter().find(|(_, fixed)| *fixed == Fixed::Signal(signal)).map(|&(slot, _)| slot)
        };

        Runner {
            executable,
            memory: Memory::new(code, given),
            signals: std::array::from_fn(row_of),
            dice,
            spare_dice,
            queues: vec![Queue::default(); code.stations.len()],
            spare_cells: Vec::new(),
            height: fights.next_multiple_of(LANES) + LANES,
            first_fight: 0,
        }
    }

    pub fn waiting(&self, station: usize) -> usize {
        self.queues[station].fights
    }

    pub fn all_waiting(&self) -> usize {
        self.queues.iter().map(|queue| queue.fights).sum()
    }

    /// Has these `fights` of the block wait at the start.
    pub fn set_out(&mut self, fights: std::ops::Range<usize>) {
        self.queues[START].fights = fights.len();
        self.first_fight = fights.start;
    }

    /// Gives a `signal` its number in each lane, if the code reads it.
    #[inline(always)]
    fn set(&mut self, signal: Signal, number: impl Fn(usize) -> i32) {
        if let Some(slot) = self.signals[signal as usize] {
            self.memory[slot] = Row(std::array::from_fn(|lane| C::nearest(number(lane))));
        }
    }

    pub fn set_round(&mut self, round: i32, is_last: bool) -> Result<(), Overflowed> {
        if self.signals[Signal::Round as usize].is_some() && !C::WIDTH.room().has(round) {
            return Err(Overflowed);
        }

        self.set(Signal::Round, |_| round);
        self.set(Signal::IsLastRound, |_| -i32::from(is_last));
        Ok(())
    }

    /// Runs `station` for all who now wait there.
    pub fn run(&mut self, station: usize, hear: &mut dyn FnMut(Reported<C>)) -> Result<(), Overflowed> {
        let queue = std::mem::take(&mut self.queues[station]);
        dispatch!(self.executable.level, simd => self.run_queue(simd, station, &queue, hear));

        self.spare_cells.extend(Some(queue.cells).filter(|cells| !cells.is_empty()));
        if self.memory.has_overflowed() { Err(Overflowed) } else { Ok(()) }
    }

    #[inline(always)]
    fn run_queue<S: Simd>(
        &mut self,
        simd: S,
        station: usize,
        queue: &Queue<C>,
        hear: &mut dyn FnMut(Reported<C>),
    ) {
        let executable = self.executable;
        let entry = &executable.code.stations[station];
        self.set(Signal::Active, |_| -1);

        // Those who are alone have nobody to wait for.
        self.set(Signal::Few, |_| if queue.fights > LANES { FEW } else { 0 });

        for first in (0..queue.fights).step_by(LANES) {
            let fights = queue.fights - first;
            if fights < LANES {
                self.set(Signal::Active, |lane| -i32::from(lane < fights));
            }
            if station == START {
                let first = self.first_fight + first;
                self.set(Signal::Fight, |lane| (first + lane) as i32);
            }

            queue.load(first, self.height, &entry.inputs, &mut self.memory);
            self.run_vector(simd, entry.start, hear);
        }
    }

    /// From the start of `block` to the end of its station.
    #[inline(always)]
    fn run_vector<S: Simd>(&mut self, simd: S, mut block: usize, hear: &mut dyn FnMut(Reported<C>)) {
        let executable = self.executable;
        let blocks = &executable.code.blocks;

        loop {
            if !blocks[block].is_only_exit() {
                match executable.run(block, &mut self.memory, &mut self.dice.tape) {
                    Stop::Exit(at) => block = at,
                    Stop::NeedsDice(at) => {
                        self.dice.refill(blocks[at].dice);
                        block = at;
                        continue;
                    }
                }
            }

            match &blocks[block].end {
                End::Exit(Exit::Done) => return,
                End::Exit(exit) => self.serve(simd, exit, hear),
                _ => unreachable!("code stops only at an exit"),
            }
            block += 1;
        }
    }

    #[inline(always)]
    fn serve<S: Simd>(&mut self, simd: S, exit: &Exit, hear: &mut dyn FnMut(Reported<C>)) {
        match *exit {
            Exit::Send { station, lanes, ref values } => {
                let kept = C::bits(simd, &self.memory[lanes]);
                if kept == 0 {
                    return;
                }

                if self.queues[station].cells.len() < values.len() * self.height {
                    self.make_room(station, values.len());
                }
                self.queues[station].push(simd, kept, self.height, values, &self.memory);
            }
            Exit::Report { report, lanes, ref values } => {
                let lanes = C::bits(simd, &self.memory[lanes]);
                hear(Reported { report, lanes, values, memory: &self.memory });
            }
            Exit::Ask { ref question, lanes, ref values, to } => {
                let mut answers = 0;
                if C::bits(simd, &self.memory[lanes]) != 0 {
                    let values: Vec<_> =
                        values.iter().map(|&slot| self.memory[slot].0.map(C::into)).collect();
                    answers = (question.answer)(&values, LANES);
                }
                self.memory[to] = Row(std::array::from_fn(|lane| C::from(-((answers >> lane & 1) as i8))));
            }
            Exit::SpareDie { to } => self.memory[to] = Row::of_faces(self.spare_dice.take()),
            Exit::Done => {}
        }
    }

    #[cold]
    fn make_room(&mut self, station: usize, columns: usize) {
        let mut cells = self.spare_cells.pop().unwrap_or_default();
        cells.resize(cells.len().max(columns * self.height), C::default());
        self.queues[station].cells = cells;
    }
}
