//! Code for x86-64, by the System V convention on every system. It uses no stack.
//!
//! The pointers are in `rdi`, `rsi`, `rdx` and `rcx`, and the dice and the vectors that are left in `r8` and `r9`.

#![allow(clippy::useless_conversion, reason = "dynasm converts every register that it is given")]

macro_rules! x86 {
    ($out:expr; $($text:tt)+) => { dynasmrt::dynasm!($out; .arch x64; $($text)+) };
}

mod avx2;
mod avx512;

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

use super::{Assembled, Base, DICE_SHIFT, Emitter, Instruction, Part, Test, VECTORS_SHIFT};
use crate::lanes::{Code, Simd, Stop};

type Assembler = VecAssembler<X64Relocation>;

/// The vector instructions of one level. Its last register is its own.
trait Vectors {
    const BYTES: usize;
    const REGISTERS: usize;

    fn work(&mut self, out: &mut Assembler, instructions: &[Instruction], part: &Part);

    /// Puts a bit in `r10` for each byte of a truth, of which it may join several `parts`.
    fn bits(&mut self, out: &mut Assembler, parts: &[i32]);
}

impl Base {
    /// Its number in an instruction.
    fn register(self) -> u8 {
        [7, 6, 2, 1][self as usize]
    }
}

/// A way out that is seldom taken, and so stands after its station.
struct ShortOfDice {
    label: DynamicLabel,
    rows: i32,
    stop: Stop,
}

struct X86<V> {
    vectors: V,
    out: Assembler,
    lane_bytes: i32,
    /// By block.
    labels: Vec<DynamicLabel>,
    starts: Vec<usize>,
    short_of_dice: Vec<ShortOfDice>,
}

pub fn assemble(code: &Code, simd: Simd) -> Option<Assembled> {
    match simd {
        Simd::Avx2 => with(avx2::Avx2, code),
        Simd::Avx512 => with(avx512::Avx512::new(), code),
        _ => None,
    }
}

fn with(vectors: impl Vectors, code: &Code) -> Option<Assembled> {
    let mut out = Assembler::new(0);
    let labels = code.blocks.iter().map(|_| out.new_dynamic_label()).collect();
    let lane_bytes = code.width.bytes() as i32;

    let mut x86 = X86 { vectors, out, lane_bytes, labels, starts: Vec::new(), short_of_dice: Vec::new() };
    super::emit(code, &mut x86);
    Some(Assembled { bytes: x86.out.finalize().ok()?, starts: x86.starts })
}

impl<V: Vectors> Emitter for X86<V> {
    fn vector(&self) -> usize {
        V::BYTES
    }

    fn registers(&self) -> usize {
        V::REGISTERS - 1
    }

    fn end_station(&mut self) {
        for ShortOfDice { label, rows, stop } in std::mem::take(&mut self.short_of_dice) {
            x86!(self.out; =>label; add r8, rows);
            self.stop(stop);
        }
    }

    fn begin_block(&mut self, block: usize) {
        self.starts.push(self.out.offset().0);
        x86!(self.out; =>self.labels[block]);
    }

    fn take_dice(&mut self, rows: usize, otherwise: Stop) {
        let short = ShortOfDice { label: self.out.new_dynamic_label(), rows: rows as i32, stop: otherwise };
        x86!(self.out; sub r8, short.rows; jb =>short.label);
        self.short_of_dice.push(short);
    }

    fn work(&mut self, instructions: &[Instruction], part: &Part) {
        self.vectors.work(&mut self.out, instructions, part);
    }

    fn advance(&mut self, base: Base, bytes: i32) {
        x86!(self.out; add Rq(base.register()), bytes);
    }

    fn begin_loop(&mut self, times: usize) {
        x86!(self.out; mov eax, times as i32; again:);
    }

    fn end_loop(&mut self) {
        x86!(self.out; dec eax; jnz <again);
    }

    fn go(&mut self, block: usize) {
        x86!(self.out; jmp =>self.labels[block]);
    }

    fn go_if(&mut self, test: &Test, wanted: bool, block: usize) {
        match test.number {
            None => {
                self.vectors.bits(&mut self.out, &test.parts);
                x86!(self.out; test r10, r10);
            }
            Some(number) => {
                x86!(self.out; xor eax, eax);
                for &part in &test.parts {
                    self.vectors.bits(&mut self.out, &[part]);
                    x86!(self.out; popcnt r10, r10; add eax, r10d);
                }
                x86!(self.out; movzx r10d, BYTE [rdi + number]; imul r10d, r10d, self.lane_bytes; cmp eax, r10d);
            }
        }

        let label = self.labels[block];
        if wanted { x86!(self.out; ja =>label) } else { x86!(self.out; jbe =>label) }
    }

    fn go_if_more(&mut self, block: usize) {
        x86!(self.out; dec r9; jnz =>self.labels[block]);
    }

    fn stop(&mut self, stop: Stop) {
        x86!(self.out; shl r8, DICE_SHIFT as i8; shl r9, VECTORS_SHIFT as i8);
        x86!(self.out; lea rax, [r8 + r9 + stop.to_bits() as i32]; vzeroupper; ret);
    }
}
