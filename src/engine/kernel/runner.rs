//! Takes the fights that wait at a station through its code, and does for the code what it cannot.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::packing::Packed;
use super::profile::{Part, Stopwatch};
use super::queue::{CHUNK, Leaving, Queues, fill_idle_lanes};
use super::stations::{START, Signal};
use crate::engine::dice::Dice;
use crate::lanes::{
    Column, Count, End, Executable, Exit, Fights, Fixed, LANES, Memory, Output, Row, Slot, Stop, VECTORS,
};

/// See [`Signal::Few`].
const FEW: i32 = 28;

/// A lane of a count has room for so many.
const CHUNKS_A_COUNT: usize = i8::MAX as usize / VECTORS;

/// A number has passed what the lanes hold, so they are no use for this block.
pub struct Overflowed;

/// Hears what a program has to say of single fights.
pub trait Listener<C> {
    /// Of one of its stories, in these `lanes` of some rows.
    fn told(&mut self, story: usize, lanes: u64, values: &[Slot], memory: &Memory<C>);

    fn reported(&mut self, report: usize, fights: Leaving<C>);
}

pub struct Runner<'a, C> {
    executable: &'a Executable,
    pub memory: Memory<C>,
    /// The row of each that the code reads.
    signals: [Option<Slot>; Signal::COUNT],
    pub dice: Dice,
    spare_dice: Dice,
    /// What has been added to each since it was last taken.
    pub sums: Vec<u64>,
    pub stopwatch: Stopwatch<'a>,

    /// The number of the first of the fights that last set out.
    pub first_fight: usize,
}

impl<'a, C: Packed> Runner<'a, C> {
    /// For code with so many `sums`.
    pub fn new(executable: &'a Executable, given: &[i32], sums: usize, dice: Dice, spare_dice: Dice) -> Self {
        let code = &executable.code;
        let row_of = |signal| {
            code.fixed.iter().find(|(_, fixed)| *fixed == Fixed::Signal(signal)).map(|&(slot, _)| slot)
        };

        Runner {
            executable,
            memory: executable.memory(given),
            signals: std::array::from_fn(row_of),
            dice,
            spare_dice,
            sums: vec![0; sums],
            stopwatch: Stopwatch::default(),
            first_fight: 0,
        }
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
    pub fn run(
        &mut self,
        station: usize,
        queues: &mut Queues<C>,
        listener: &mut dyn Listener<C>,
    ) -> Result<(), Overflowed> {
        dispatch!(self.executable.level, simd => self.run_queue(simd, station, queues, listener))
    }

    #[inline(always)]
    fn run_queue<S: Simd>(
        &mut self,
        simd: S,
        station: usize,
        queues: &mut Queues<C>,
        listener: &mut dyn Listener<C>,
    ) -> Result<(), Overflowed> {
        let mut queue = std::mem::take(&mut queues.at[station]);
        let fights = queue.fights;
        self.set(Signal::Active, |_| -1);

        // Those who are alone have nobody to wait for.
        let few = if fights > LANES { FEW } else { 0 };
        self.set(Signal::Few, |_| few);

        for (nth, first) in (1..).zip((0..fights).step_by(CHUNK)) {
            let count = CHUNK.min(fights - first);
            self.run_chunk(simd, station, queues.pop(&mut queue), first..first + count, listener);

            // Values that have overflowed may be anything.
            if self.memory.has_overflowed() {
                return Err(Overflowed);
            }
            self.hand_on(simd, station, count.div_ceil(LANES), queues, listener);

            if nth % CHUNKS_A_COUNT == 0 || first + count == fights {
                self.empty_counts(simd, station);
            }
        }

        // A queue whose chunks are just full has an empty one too.
        queues.pop(&mut queue);
        Ok(())
    }

    /// For these `places` of the queue.
    #[inline(always)]
    fn run_chunk<S: Simd>(
        &mut self,
        simd: S,
        station: usize,
        inputs: &mut [Column<C>],
        places: Range<usize>,
        listener: &mut dyn Listener<C>,
    ) {
        let entry = &self.executable.code.stations[station];
        self.stopwatch.switch_to(Part::Rules);

        // Vectors go together as far as their signals are the same.
        let is_numbered = station == START && self.signals[Signal::Fight as usize].is_some();
        let mut vector = 0;

        while let fights @ 1.. = places.len().saturating_sub(vector * LANES) {
            if fights < LANES {
                self.set(Signal::Active, |lane| -i32::from((lane as u8) < fights as u8));
                fill_idle_lanes(&mut inputs[..entry.inputs], places.len());
            }
            if is_numbered {
                let first = self.first_fight + places.start + vector * LANES;
                self.set(Signal::Fight, |lane| (first + lane) as i32);
            }

            let end = vector + if is_numbered { 1 } else { (fights / LANES).max(1) };
            self.run_vectors(simd, entry.blocks.start, Fights { inputs, vectors: vector..end }, listener);
            vector = end;
        }
        self.stopwatch.switch_to(Part::Packing);
    }

    /// Through the station that starts with `block`.
    #[inline(always)]
    fn run_vectors<S: Simd>(
        &mut self,
        simd: S,
        mut block: usize,
        mut fights: Fights<C>,
        listener: &mut dyn Listener<C>,
    ) {
        let executable = self.executable;

        loop {
            block = match executable.run(block, &mut fights, &mut self.memory, &mut self.dice.tape) {
                Stop::Done => return,
                Stop::Exit(at) => {
                    self.serve(simd, &executable.code.blocks[at].end, listener);
                    at + 1
                }
                Stop::NeedsDice(at) => {
                    self.stopwatch.switch_to(Part::Dice);
                    self.dice.refill(executable.code.blocks[at].dice);
                    self.stopwatch.switch_to(Part::Rules);
                    at
                }
            };
        }
    }

    #[inline(always)]
    fn serve<S: Simd>(&mut self, simd: S, end: &End, listener: &mut dyn Listener<C>) {
        match *end {
            End::Exit(Exit::Tell { story, lanes, ref values }) => {
                listener.told(story, C::bits(simd, &self.memory[lanes].0), values, &self.memory);
            }
            End::Exit(Exit::Ask { ref question, lanes, ref values, to }) => {
                let mut answers = 0;
                if C::bits(simd, &self.memory[lanes].0) != 0 {
                    let values: Vec<_> =
                        values.iter().map(|&slot| self.memory[slot].0.map(C::into)).collect();
                    answers = (question.answer)(&values, LANES);
                }
                self.memory[to] = Row(std::array::from_fn(|lane| C::from(-((answers >> lane & 1) as i8))));
            }
            End::Exit(Exit::SpareDie { to }) => self.memory[to] = Row::of_faces(self.spare_dice.take()),
            _ => unreachable!("code stops only at an exit"),
        }
    }

    /// Takes what `station` has given out in so many `vectors` to where it belongs.
    #[inline(always)]
    fn hand_on<S: Simd>(
        &mut self,
        simd: S,
        station: usize,
        vectors: usize,
        queues: &mut Queues<C>,
        listener: &mut dyn Listener<C>,
    ) {
        let outputs = &self.memory.outputs[..];
        let mut bits = [0; VECTORS];

        for output in &self.executable.code.stations[station].outputs {
            let (lanes, columns) = match *output {
                Output::Send { lanes, ref values, .. } | Output::Report { lanes, ref values, .. } => {
                    (lanes, values)
                }
                Output::Sum { sum, value } => {
                    self.sums[sum] += C::total(simd, &outputs[value].0[..vectors]);
                    continue;
                }
            };

            for (bits, truth) in bits[..vectors].iter_mut().zip(&outputs[lanes].0) {
                *bits = C::bits(simd, truth);
            }
            let leaving = Leaving { outputs, lanes: &bits[..vectors], columns };

            match *output {
                Output::Send { station, .. } => queues.push(simd, station, leaving),
                Output::Report { report, .. } => listener.reported(report, leaving),
                Output::Sum { .. } => {}
            }
        }
    }

    #[inline(always)]
    fn empty_counts<S: Simd>(&mut self, simd: S, station: usize) {
        for &Count { sum, row } in &self.executable.code.stations[station].counts {
            let counts = std::mem::replace(&mut self.memory[row].0, [C::default(); LANES]);
            self.sums[sum] += C::total(simd, &[counts]);
        }
    }
}
