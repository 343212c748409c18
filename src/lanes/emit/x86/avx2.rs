//! AVX2: sixteen registers of 32 bytes.

use dynasmrt::DynasmApi;

use super::{Assembler, Vectors};
use crate::lanes::code::Place;
use crate::lanes::emit::registers::{Apply, Register, Source};
use crate::lanes::emit::{Address, Instruction, Part};
use crate::lanes::{Op, Width};

const SPARE: Register = 15;
/// `vpmovmskb r10d, ymm15`, which dynasm has only for 128 bits.
const BITS_OF_SPARE: [u8; 5] = [0xC4, 0x41, 0x7D, 0xD7, 0xD7];

pub struct Avx2;

impl Vectors for Avx2 {
    const BYTES: usize = 32;
    const REGISTERS: usize = 16;

    fn work(&mut self, out: &mut Assembler, instructions: &[Instruction], part: &Part) {
        for &instruction in instructions {
            match instruction {
                Instruction::Load { to, from } => load(out, to, from, part),
                Instruction::Store { to, from } => {
                    let Address { base, offset } = part.address(to);
                    x86!(out; vmovdqu [Rq(base.register()) + offset], Ry(from));
                }
                Instruction::Apply(it @ Apply { y: Source::Memory(place), .. }) if part.widens(place) => {
                    load(out, SPARE, place, part);
                    apply(out, Apply { y: Source::Register(SPARE), ..it }, part);
                }
                Instruction::Apply(it) => apply(out, it, part),
            }
        }
    }

    fn bits(&mut self, out: &mut Assembler, parts: &[i32]) {
        x86!(out; vmovdqu ymm15, [rdi + parts[0]]);
        parts[1..].iter().for_each(|&part| x86!(out; vpor ymm15, ymm15, [rdi + part]));
        x86!(out; .bytes BITS_OF_SPARE);
    }
}

/// An instruction whose last operand is in memory. dynasm makes longer ones of registers that it is not told by name.
macro_rules! from_memory {
    ($out:ident, $address:expr; $name:ident $($before:ident),+ $(; $after:ident)?) => {{
        use crate::lanes::emit::Base;
        let Address { base, offset } = $address;
        match base {
            Base::Rows => x86!($out; $name $(Ry($before),)+ [rdi + offset] $(, Ry($after))?),
            Base::Inputs => x86!($out; $name $(Ry($before),)+ [rsi + offset] $(, Ry($after))?),
            Base::Outputs => unreachable!("no output is read"),
            Base::Dice => x86!($out; $name $(Ry($before),)+ [rcx + offset] $(, Ry($after))?),
        }
    }};
}

fn load(out: &mut Assembler, to: Register, from: Place, part: &Part) {
    if part.widens(from) {
        x86!(out; vpmovzxbw Ry(to), OWORD [rcx + part.address(from).offset]);
    } else {
        from_memory!(out, part.address(from); vmovdqu to);
    }
}

fn apply(out: &mut Assembler, Apply { op, fits, to, x, y, z }: Apply, part: &Part) {
    macro_rules! emit {
        ($bytes:ident / $shorts:ident) => {
            if part.code.width == Width::Bytes { emit!($bytes x) } else { emit!($shorts x) }
        };
        ($name:ident $first:ident $($last:ident)?) => {
            match y {
                Source::Register(y) => x86!(out; $name Ry(to), Ry($first), Ry(y) $(, Ry($last))?),
                Source::Memory(place) => from_memory!(out, part.address(place); $name to, $first $(; $last)?),
            }
        };
    }

    match op {
        // Intel's CPUs do half as many again of these as of those that stop at the ends.
        Op::Add if fits => emit!(vpaddb / vpaddw),
        Op::Sub if fits => emit!(vpsubb / vpsubw),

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
