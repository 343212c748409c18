//! Code as AVX2 instructions. A block is written out once for each 32 bytes of a row.
//!
//! Each block can be called by the System V convention, with the rows in `rdi`, the next and the last of the tape in
//! `rsi` and `rdx`, and the sums in `rcx`. It uses no stack. It returns where it stopped in `rax`, which is twice the
//! block and one more if that needs dice, and the next of the tape in `rdx`.

#![allow(clippy::useless_conversion, reason = "dynasm converts every register that it is given")]

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler, dynasm};

use super::code::{Block, ZERO};
use super::registers::{Allocator, Instruction, Register, Source};
use super::{Code, End, LANES, Op, Slot, Width};

const VECTOR: i32 = 32;
/// The last of the sixteen is for sums and branches.
const REGISTERS: usize = 15;
/// `vpmovmskb r8d, ymm15`, which dynasm has only for 128 bits.
const BITS_OF_YMM15: [u8; 5] = [0xC4, 0x41, 0x7D, 0xD7, 0xC7];

pub struct Assembled {
    pub bytes: Vec<u8>,
    /// Where each block starts.
    pub starts: Vec<usize>,
}

struct Emitter<'a> {
    code: &'a Code,
    out: VecAssembler<X64Relocation>,
    labels: Vec<DynamicLabel>,
    /// Which 32 bytes of each row are being worked on.
    part: i32,
}

macro_rules! x86 {
    ($emitter:ident; $($text:tt)+) => { dynasm!($emitter.out; .arch x64; $($text)+) };
}

/// None for the widest lanes, whose sums AVX2 cannot hold at their ends.
pub fn assemble(code: &Code) -> Option<Assembled> {
    if code.width == Width::Ints {
        return None;
    }

    let mut out = VecAssembler::new(0);
    let labels = code.blocks.iter().map(|_| out.new_dynamic_label()).collect();
    let mut emitter = Emitter { code, out, labels, part: 0 };
    let mut allocator = Allocator::<REGISTERS>::new(code.rows);
    let mut starts = Vec::new();
    let mut short_of_dice = Vec::new();

    for (place, block) in code.blocks.iter().enumerate() {
        starts.push(emitter.out.offset().0);
        short_of_dice.extend(emitter.begin(place, block).map(|label| (place, label)));

        let instructions = allocator.block(&block.work);
        for part in 0..emitter.parts() {
            emitter.part = part;
            instructions.iter().for_each(|&instruction| emitter.instruction(block, instruction));
        }
        emitter.end(place, &block.end);
    }

    for (place, label) in short_of_dice {
        x86!(emitter; =>label);
        emitter.stop(2 * place + 1);
    }
    Some(Assembled { bytes: emitter.out.finalize().ok()?, starts })
}

impl Emitter<'_> {
    fn parts(&self) -> i32 {
        (LANES * self.code.width.bytes()) as i32 / VECTOR
    }

    /// Of this part of a row, from `rdi`.
    fn offset(&self, slot: Slot) -> i32 {
        assert!((slot as usize) < self.code.rows);
        let offset = (i64::from(slot) * i64::from(self.parts()) + i64::from(self.part)) * i64::from(VECTOR);
        offset.try_into().expect("the rows take less than 2 GB")
    }

    /// Takes its dice off the tape. Returns where it goes if they are not there.
    fn begin(&mut self, place: usize, block: &Block) -> Option<DynamicLabel> {
        let label = self.labels[place];
        x86!(self; =>label);

        let faces = Some((block.dice * LANES) as i32).filter(|&faces| faces > 0)?;
        let short = self.out.new_dynamic_label();
        x86!(self; lea rax, [rsi + faces]; cmp rax, rdx; ja =>short; mov rsi, rax);
        Some(short)
    }

    fn stop(&mut self, result: usize) {
        x86!(self; mov eax, result as i32; mov rdx, rsi; vzeroupper; ret);
    }

    fn go(&mut self, from: usize, to: usize) {
        let label = self.labels[to];
        if to != from + 1 {
            x86!(self; jmp =>label);
        }
    }

    fn end(&mut self, place: usize, end: &End) {
        match *end {
            End::Exit(_) => self.stop(2 * place),
            End::Go(to) => self.go(place, to),
            End::Branch { lanes, more_than, yes, no } => {
                self.compare(lanes, more_than);

                let [if_more, if_not] = [self.labels[yes], self.labels[no]];
                if yes == place + 1 {
                    x86!(self; jle =>if_not);
                } else {
                    x86!(self; jg =>if_more);
                    self.go(place, no);
                }
            }
        }
    }

    /// Sets the flags by how many `lanes` hold, against the number in the row `with`. Both are counted in bytes.
    fn compare(&mut self, lanes: Slot, with: Slot) {
        self.part = 0;
        let [first, number] = [lanes, with].map(|slot| self.offset(slot));
        let others = (1..self.parts()).map(|part| first + part * VECTOR);

        if with == ZERO {
            x86!(self; vmovdqu ymm15, [rdi + first]);
            others.for_each(|at| x86!(self; vpor ymm15, ymm15, [rdi + at]));
            return x86!(self; .bytes BITS_OF_YMM15; popcnt eax, r8d; test eax, eax);
        }

        x86!(self; xor eax, eax);
        for at in others.chain([first]) {
            x86!(self; vmovdqu ymm15, [rdi + at]; .bytes BITS_OF_YMM15; popcnt r8d, r8d; add eax, r8d);
        }
        x86!(self; movsx r8d, BYTE [rdi + number]; imul r8d, r8d, self.code.width.bytes() as i32; cmp eax, r8d);
    }

    fn instruction(&mut self, block: &Block, instruction: Instruction) {
        match instruction {
            Instruction::Load { to, from } => {
                let at = self.offset(from);
                x86!(self; vmovdqu Ry(to), [rdi + at]);
            }
            Instruction::Store { to, from } => {
                let at = self.offset(to);
                x86!(self; vmovdqu [rdi + at], Ry(from));
            }
            Instruction::Apply { op, to, x, y, z } => self.apply(op, to, x, y, z),
            Instruction::Die { to, nth } => self.die(to, nth, block.dice),
            Instruction::Sum { sum, from } => self.sum(sum, from),
        }
    }

    /// `rsi` is already past all the `dice` of the block.
    fn die(&mut self, to: Register, nth: u32, dice: usize) {
        assert!((nth as usize) < dice);
        let row = (nth as i32 - dice as i32) * LANES as i32;
        let at = row + self.part * LANES as i32 / self.parts();

        match self.code.width {
            Width::Bytes => x86!(self; vmovdqu Ry(to), [rsi + at]),
            _ => x86!(self; vpmovzxbw Ry(to), OWORD [rsi + at]),
        }
    }

    fn sum(&mut self, sum: u32, from: Register) {
        assert!((sum as usize) < self.code.sums);
        let at = sum as i32 * VECTOR;
        let zero = self.offset(ZERO);

        if self.code.width == Width::Bytes {
            x86!(self; vpsadbw ymm15, Ry(from), [rdi + zero]);
        } else {
            // The high bytes, and then the low.
            x86!(self; vpsrlw ymm15, Ry(from), 8; vpsadbw ymm15, ymm15, [rdi + zero]; vpsllq ymm15, ymm15, 8);
            x86!(self; vpaddq ymm15, ymm15, [rcx + at]; vmovdqu [rcx + at], ymm15);
            x86!(self; vpsllw ymm15, Ry(from), 8; vpsadbw ymm15, ymm15, [rdi + zero]);
        }
        x86!(self; vpaddq ymm15, ymm15, [rcx + at]; vmovdqu [rcx + at], ymm15);
    }

    fn apply(&mut self, op: Op, to: Register, x: Register, y: Source, z: Register) {
        macro_rules! emit {
            ($bytes:ident / $shorts:ident) => {
                if self.code.width == Width::Bytes { emit!($bytes x) } else { emit!($shorts x) }
            };
            ($name:ident $first:ident $($last:ident)?) => {
                match y {
                    Source::Register(y) => x86!(self; $name Ry(to), Ry($first), Ry(y) $(, Ry($last))?),
                    Source::Row(slot) => {
                        let at = self.offset(slot);
                        x86!(self; $name Ry(to), Ry($first), [rdi + at] $(, Ry($last))?)
                    }
                }
            };
        }

        match op {
            Op::Add => emit!(vpaddsb / vpaddsw),
            Op::Sub => emit!(vpsubsb / vpsubsw),
            Op::SubToZero => emit!(vpsubusb / vpsubusw),
            Op::Min => emit!(vpminsb / vpminsw),
            Op::Max => emit!(vpmaxsb / vpmaxsw),
            Op::Above => emit!(vpcmpgtb / vpcmpgtw),
            Op::Equal => emit!(vpcmpeqb / vpcmpeqw),
            Op::And | Op::Parity => emit!(vpand x),
            Op::HalfUp => emit!(vpavgb / vpavgw),
            Op::AndNot => emit!(vpandn x),
            Op::Or => emit!(vpor x),
            Op::Select => emit!(vpblendvb z x),
            Op::Mul => unreachable!("only the widest lanes multiply"),
        }
    }
}
