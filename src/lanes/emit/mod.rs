//! Writes code out for one kind of CPU, or for WebAssembly. What all of them share is here.
//!
//! 1. A register holds one *part* of a row, so the work of a block is done once for each part.
//! 2. Between blocks every value is in memory, at a fixed offset from one of four pointers.
//! 3. Each block can be called as a C function. It takes those pointers, the rows of dice and the vectors that are
//!    left, and its own place among its station's blocks. It returns what is then left of both, above a [`Stop`].

#[cfg(target_arch = "aarch64")]
mod arm;
mod registers;
#[cfg(target_arch = "wasm32")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::Range;

use super::code::{Block, Place, Station, Work, ZERO};
use super::{Code, End, LANES, Slot, Stop, VECTORS, Width};
#[cfg(target_arch = "aarch64")]
pub use arm::assemble;
use registers::{Allocator, Instruction};
#[cfg(target_arch = "wasm32")]
pub use wasm::module;
#[cfg(target_arch = "x86_64")]
pub use x86::assemble;

/// A block with no more instructions is written out for each part. A longer one is a loop, which the CPU decodes once.
const MOST_UNROLLED: usize = 40;

/// Where they are in what a function returns.
pub const VECTORS_SHIFT: u32 = 32;
pub const DICE_SHIFT: u32 = 40;

/// The pointers, in the order of the arguments.
#[derive(Clone, Copy, PartialEq)]
enum Base {
    Rows,
    Inputs,
    Outputs,
    Dice,
}

const BASES: [Base; 4] = [Base::Rows, Base::Inputs, Base::Outputs, Base::Dice];

#[derive(Clone, Copy)]
struct Address {
    base: Base,
    offset: i32,
}

/// Whether more lanes hold a truth than a number says.
struct Test {
    /// Of each part of the truth, from the rows.
    parts: Vec<i32>,
    /// Of a byte that is the number, unless that is 0.
    number: Option<i32>,
}

trait Emitter {
    /// The bytes in a register.
    fn vector(&self) -> usize;
    /// How many are free for rows.
    fn registers(&self) -> usize;

    fn begin_station(&mut self, _blocks: Range<usize>) {}
    fn end_station(&mut self);
    fn begin_block(&mut self, block: usize);

    /// Takes so many `rows` off those that are left, or else stops.
    fn take_dice(&mut self, rows: usize, otherwise: Stop);
    fn work(&mut self, instructions: &[Instruction], part: &Part);
    fn advance(&mut self, base: Base, bytes: i32);
    fn begin_loop(&mut self, times: usize);
    fn end_loop(&mut self);

    fn go(&mut self, block: usize);
    /// Goes there if the `test` comes out as `wanted`.
    fn go_if(&mut self, test: &Test, wanted: bool, block: usize);
    /// Takes one vector off those that are left, and goes there if it was not the last.
    fn go_if_more(&mut self, block: usize);
    fn stop(&mut self, stop: Stop);
}

impl Stop {
    pub(super) fn to_bits(self) -> u32 {
        match self {
            Stop::Done => 0,
            Stop::NeedsDice(block) => (block as u32) << 2 | 1,
            Stop::Exit(block) => (block as u32) << 2 | 2,
        }
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: u32) -> Stop {
        match bits & 3 {
            0 => Stop::Done,
            1 => Stop::NeedsDice(bits as usize >> 2),
            _ => Stop::Exit(bits as usize >> 2),
        }
    }
}

/// One part of the rows that a block works on.
#[derive(Clone, Copy)]
struct Part<'a> {
    code: &'a Code,
    station: &'a Station,
    block: &'a Block,
    nth: usize,
    of: usize,
}

impl Part<'_> {
    /// How far one part is from the next. A die is a byte however wide the lanes are.
    fn bytes(&self, base: Base) -> usize {
        LANES / self.of * if base == Base::Dice { 1 } else { self.code.width.bytes() }
    }

    /// Every address is made here, and held to the sizes that the caller checks.
    fn address(&self, place: Place) -> Address {
        let (base, nth, count, rows_apart) = match place {
            Place::Row(slot) => (Base::Rows, slot, self.code.rows, 1),
            Place::Input(column) => (Base::Inputs, column, self.station.inputs, VECTORS + 1),
            Place::Output(column) => (Base::Outputs, column, self.code.outputs, VECTORS + 1),
            Place::Die(nth) => (Base::Dice, nth, self.block.dice, 1),
        };
        assert!((nth as usize) < count && self.nth < self.of);

        let offset = (nth as usize * rows_apart * self.of + self.nth) * self.bytes(base);
        Address { base, offset: offset.try_into().expect("the rows take less than 2 GB") }
    }

    /// Whether the bytes at `place` must be widened on their way to a register.
    fn widens(&self, place: Place) -> bool {
        matches!(place, Place::Die(_)) && self.code.width != Width::Bytes
    }

    fn test(&self, lanes: Slot, more_than: Slot) -> Test {
        let offset = |nth, slot| Part { nth, ..*self }.address(Place::Row(slot)).offset;
        let number = (more_than != ZERO).then(|| offset(0, more_than));
        Test { parts: (0..self.of).map(|nth| offset(nth, lanes)).collect(), number }
    }
}

/// For lanes of one or two bytes.
fn emit(code: &Code, emitter: &mut impl Emitter) {
    let mut allocator = Allocator::new(emitter.registers(), code.rows);
    let parts = LANES * code.width.bytes() / emitter.vector();

    for station in &code.stations {
        emitter.begin_station(station.blocks.clone());

        for place in station.blocks.clone() {
            let block = &code.blocks[place];
            let part = Part { code, station, block, nth: 0, of: parts };

            emitter.begin_block(place);
            if block.dice > 0 {
                emitter.take_dice(block.dice, Stop::NeedsDice(place));
            }
            each_part(emitter, allocator.block(&block.work), part);
            end_block(emitter, place, &part);
        }
        emitter.end_station();
    }
}

fn each_part(emitter: &mut impl Emitter, instructions: &[Instruction], part: Part) {
    let is_loop = part.of > 1 && instructions.len() > MOST_UNROLLED;
    let has_moved = |base| is_loop && part.block.work.iter().any(|work| uses(work, base));
    let moving = BASES.map(has_moved);

    if is_loop {
        emitter.begin_loop(part.of);
        emitter.work(instructions, &part);
        for base in BASES.into_iter().filter(|&base| moving[base as usize]) {
            emitter.advance(base, part.bytes(base) as i32);
        }
        emitter.end_loop();
    } else {
        (0..part.of).for_each(|nth| emitter.work(instructions, &Part { nth, ..part }));
    }

    for base in BASES {
        let rows = match base {
            Base::Rows => 0,
            Base::Inputs | Base::Outputs => i32::from(matches!(part.block.end, End::NextVector(_))),
            Base::Dice => part.block.dice as i32,
        };

        let rows = rows - i32::from(moving[base as usize]);
        if rows != 0 {
            emitter.advance(base, rows * (part.of * part.bytes(base)) as i32);
        }
    }
}

fn uses(work: &Work, base: Base) -> bool {
    matches!(
        (work, base),
        (_, Base::Rows)
            | (Work::Load { from: Place::Input(_), .. }, Base::Inputs)
            | (Work::Store { to: Place::Output(_), .. }, Base::Outputs)
            | (Work::Load { from: Place::Die(_), .. }, Base::Dice)
    )
}

fn end_block(emitter: &mut impl Emitter, place: usize, part: &Part) {
    let next = place + 1;
    let within = |block: usize| {
        Some(block).filter(|it| part.station.blocks.contains(it)).expect("it stays in its station")
    };

    let then = match part.block.end {
        End::Exit(_) => return emitter.stop(Stop::Exit(place)),
        End::NextVector(start) => {
            emitter.go_if_more(within(start));
            return emitter.stop(Stop::Done);
        }
        End::Go(to) => to,
        End::Branch { lanes, more_than, yes, no } => {
            let [far, near] = if yes == next { [no, yes] } else { [yes, no] };
            emitter.go_if(&part.test(lanes, more_than), far == yes, within(far));
            near
        }
    };

    if within(then) != next {
        emitter.go(then);
    }
}

/// Machine code, and where each block starts.
#[cfg(not(target_arch = "wasm32"))]
pub struct Assembled {
    pub bytes: Vec<u8>,
    pub starts: Vec<usize>,
}
