//! AVX-512: thirty-two registers of 64 bytes. dynasm does not have it, so iced encodes these instructions.
//!
//! A comparison gives a mask register. Most truths only choose between numbers, which a mask does as well. So one is
//! spread over the vector register that it is meant for only when something else reads it.

use iced_x86::Code::*;
use iced_x86::{Code, Encoder, IcedError, Instruction as Iced, MemoryOperand, Register as Named};

use super::{Assembler, Vectors};
use crate::lanes::code::{Place, ZERO};
use crate::lanes::emit::registers::{Apply, Register, Source};
use crate::lanes::emit::{Address, Base, Instruction, Part};
use crate::lanes::{Op, Width};

const SPARE: Register = 31;

/// `vpternlogd` works out the function of its three operands that these make.
const FIRST: u32 = 0xF0;
const SECOND: u32 = 0xCC;
const THIRD: u32 = 0xAA;

pub struct Avx512 {
    encoder: Encoder,
    is_of_bytes: bool,
    /// For each mask register from `k1`, the vector register whose truth it has.
    masks: [Option<Register>; 7],
    /// The mask register that the next comparison gets.
    next_mask: usize,
}

fn zmm(register: Register) -> Named {
    Named::ZMM0 + u32::from(register)
}

fn mask(nth: usize) -> Named {
    Named::K1 + nth as u32
}

fn memory(Address { base, offset }: Address) -> MemoryOperand {
    MemoryOperand::with_base_displ(Named::RAX + u32::from(base.register()), offset.into())
}

/// An instruction whose operands end with a register or with memory, and then perhaps a number.
macro_rules! with_source {
    ($with:ident($part:ident; $($first:expr),+; $source:expr $(, $last:expr)?)) => {
        match $source {
            Source::Register(register) => Iced::$with($($first),+, zmm(register) $(, $last)?),
            Source::Memory(place) => Iced::$with($($first),+, memory($part.address(place)) $(, $last)?),
        }
    };
}

/// Whether any of the `later` instructions reads what `register` has now.
fn is_read(register: Register, later: &[Instruction]) -> bool {
    let verdict = |instruction: &Instruction| match *instruction {
        Instruction::Store { from, .. } => (from == register).then_some(true),
        Instruction::Apply(Apply { x, y, z, .. })
            if [x, z].contains(&register) || y == Source::Register(register) =>
        {
            Some(true)
        }
        Instruction::Load { to, .. } | Instruction::Apply(Apply { to, .. }) => {
            (to == register).then_some(false)
        }
    };
    later.iter().find_map(verdict).unwrap_or(false)
}

impl Vectors for Avx512 {
    const BYTES: usize = 64;
    const REGISTERS: usize = 32;

    fn work(&mut self, out: &mut Assembler, instructions: &[Instruction], part: &Part) {
        self.is_of_bytes = part.code.width == Width::Bytes;
        self.masks = [None; _];

        for (place, &instruction) in instructions.iter().enumerate() {
            match instruction {
                Instruction::Load { to, from } => self.load(to, from, part),
                Instruction::Store { to, from } => {
                    self.spread(from);
                    self.encode(Iced::with2(
                        EVEX_Vmovdqu32_zmmm512_k1z_zmm,
                        memory(part.address(to)),
                        zmm(from),
                    ));
                }
                Instruction::Apply(apply) => self.apply(apply, &instructions[place + 1..], part),
            }
        }
        out.extend(self.encoder.take_buffer());
    }

    fn bits(&mut self, out: &mut Assembler, parts: &[i32]) {
        let row = |offset| memory(Address { base: Base::Rows, offset });

        self.encode(Iced::with2(EVEX_Vmovdqu32_zmm_k1z_zmmm512, zmm(SPARE), row(parts[0])));
        for &part in &parts[1..] {
            self.encode(Iced::with3(EVEX_Vpord_zmm_k1z_zmm_zmmm512b32, zmm(SPARE), zmm(SPARE), row(part)));
        }
        self.encode(Iced::with2(EVEX_Vpmovb2m_kr_zmm, Named::K1, zmm(SPARE)));
        self.encode(Iced::with2(VEX_Kmovq_r64_kr, Named::R10, Named::K1));
        out.extend(self.encoder.take_buffer());
    }
}

impl Avx512 {
    pub fn new() -> Avx512 {
        Avx512 { encoder: Encoder::new(64), is_of_bytes: true, masks: [None; _], next_mask: 0 }
    }

    fn encode(&mut self, instruction: Result<Iced, IcedError>) {
        instruction.and_then(|it| self.encoder.encode(&it, 0)).expect("the operands suit the instruction");
    }

    fn by_width(&self, of_bytes: Code, of_shorts: Code) -> Code {
        if self.is_of_bytes { of_bytes } else { of_shorts }
    }

    fn mask_of(&self, register: Register) -> Option<usize> {
        self.masks.iter().position(|&it| it == Some(register))
    }

    /// Takes back the mask register that stands for `register`.
    fn release(&mut self, register: Register) -> Option<usize> {
        self.mask_of(register).inspect(|&nth| self.masks[nth] = None)
    }

    /// Makes sure that `register` itself has its value.
    fn spread(&mut self, register: Register) {
        if let Some(nth) = self.release(register) {
            let code = self.by_width(EVEX_Vpmovm2b_zmm_kr, EVEX_Vpmovm2w_zmm_kr);
            self.encode(Iced::with2(code, zmm(register), mask(nth)));
        }
    }

    fn load(&mut self, to: Register, from: Place, part: &Part) {
        let code =
            if part.widens(from) { EVEX_Vpmovzxbw_zmm_k1z_ymmm256 } else { EVEX_Vmovdqu32_zmm_k1z_zmmm512 };
        self.release(to);
        self.encode(Iced::with2(code, zmm(to), memory(part.address(from))));
    }

    fn in_register(&mut self, source: Source, part: &Part) -> Register {
        match source {
            Source::Register(register) => register,
            Source::Memory(place) => {
                self.load(SPARE, place, part);
                SPARE
            }
        }
    }

    fn apply(&mut self, mut apply: Apply, later: &[Instruction], part: &Part) {
        if matches!(apply.y, Source::Memory(place) if part.widens(place)) {
            apply.y = Source::Register(self.in_register(apply.y, part));
        }
        if let Apply { op: Op::And, x, y: Source::Register(y), .. } = apply
            && self.mask_of(y).is_some()
        {
            apply = Apply { x: y, y: Source::Register(x), z: y, ..apply };
        }

        if let Source::Register(y) = apply.y {
            self.spread(y);
        }
        if apply.op == Op::Select {
            self.spread(apply.z);
        }

        match (apply.op, self.mask_of(apply.x)) {
            (Op::And | Op::AndNot | Op::Select, Some(nth)) => self.choose(mask(nth), apply, part),
            (Op::Above | Op::Equal, _) => return self.compare(apply, later, part),
            (Op::Select, None) => self.select(apply, part),
            _ => self.plain(apply, part),
        }
        self.release(apply.to);
    }

    fn compare(&mut self, Apply { op, to, x, y, .. }: Apply, later: &[Instruction], part: &Part) {
        self.spread(x);
        self.release(to);

        let nth = self.next_mask;
        self.next_mask = (nth + 1) % self.masks.len();
        if let Some(other) = self.masks[nth].filter(|&other| is_read(other, later)) {
            self.spread(other);
        }

        let code = match op {
            Op::Above => self.by_width(EVEX_Vpcmpgtb_kr_k1_zmm_zmmm512, EVEX_Vpcmpgtw_kr_k1_zmm_zmmm512),
            _ => self.by_width(EVEX_Vpcmpeqb_kr_k1_zmm_zmmm512, EVEX_Vpcmpeqw_kr_k1_zmm_zmmm512),
        };
        self.encode(with_source!(with3(part; code, mask(nth), zmm(x); y)));
        self.masks[nth] = Some(to);
    }

    /// By a mask register.
    fn choose(&mut self, lanes: Named, Apply { op, to, y, z, .. }: Apply, part: &Part) {
        let blend = self.by_width(EVEX_Vpblendmb_zmm_k1z_zmm_zmmm512, EVEX_Vpblendmw_zmm_k1z_zmm_zmmm512);
        let copy = self.by_width(EVEX_Vmovdqu8_zmm_k1z_zmmm512, EVEX_Vmovdqu16_zmm_k1z_zmmm512);

        let instruction = match op {
            Op::And => with_source!(with2(part; copy, zmm(to); y)),
            Op::AndNot => {
                let y = self.in_register(y, part);
                Iced::with3(blend, zmm(to), zmm(y), memory(part.address(Place::Row(ZERO))))
            }
            _ => with_source!(with3(part; blend, zmm(to), zmm(z); y)),
        };

        self.encode(instruction.map(|mut it| {
            it.set_op_mask(lanes);
            it.set_zeroing_masking(op == Op::And);
            it
        }));
    }

    /// By a truth in a vector register. The instruction overwrites its first operand.
    fn select(&mut self, Apply { to, x, y, z, .. }: Apply, part: &Part) {
        let [truth, second, third] = if to == x {
            [FIRST, THIRD, SECOND]
        } else if y == Source::Register(to) {
            [SECOND, FIRST, THIRD]
        } else {
            [SECOND, THIRD, FIRST]
        };
        let (middle, last) = match (truth, second) {
            (FIRST, _) => (z, y),
            (_, FIRST) => (x, Source::Register(z)),
            _ => (x, y),
        };

        if third == FIRST && to != z {
            self.encode(Iced::with2(EVEX_Vmovdqu32_zmm_k1z_zmmm512, zmm(to), zmm(z)));
        }
        let (code, function) = (EVEX_Vpternlogd_zmm_k1z_zmm_zmmm512b32_imm8, truth & second | !truth & third);
        self.encode(with_source!(with4(part; code, zmm(to), zmm(middle); last, function)));
    }

    fn plain(&mut self, Apply { op, fits, to, x, y, .. }: Apply, part: &Part) {
        let [of_bytes, of_shorts] = match op {
            Op::Add if fits => [EVEX_Vpaddb_zmm_k1z_zmm_zmmm512, EVEX_Vpaddw_zmm_k1z_zmm_zmmm512],
            Op::Sub if fits => [EVEX_Vpsubb_zmm_k1z_zmm_zmmm512, EVEX_Vpsubw_zmm_k1z_zmm_zmmm512],
            Op::Add => [EVEX_Vpaddsb_zmm_k1z_zmm_zmmm512, EVEX_Vpaddsw_zmm_k1z_zmm_zmmm512],
            Op::Sub => [EVEX_Vpsubsb_zmm_k1z_zmm_zmmm512, EVEX_Vpsubsw_zmm_k1z_zmm_zmmm512],
            Op::SubToZero => [EVEX_Vpsubusb_zmm_k1z_zmm_zmmm512, EVEX_Vpsubusw_zmm_k1z_zmm_zmmm512],
            Op::Min => [EVEX_Vpminsb_zmm_k1z_zmm_zmmm512, EVEX_Vpminsw_zmm_k1z_zmm_zmmm512],
            Op::Max => [EVEX_Vpmaxsb_zmm_k1z_zmm_zmmm512, EVEX_Vpmaxsw_zmm_k1z_zmm_zmmm512],
            Op::HalfUp => [EVEX_Vpavgb_zmm_k1z_zmm_zmmm512, EVEX_Vpavgw_zmm_k1z_zmm_zmmm512],
            Op::And | Op::Parity => [EVEX_Vpandd_zmm_k1z_zmm_zmmm512b32; 2],
            Op::AndNot => [EVEX_Vpandnd_zmm_k1z_zmm_zmmm512b32; 2],
            Op::Or => [EVEX_Vpord_zmm_k1z_zmm_zmmm512b32; 2],
            Op::Above | Op::Equal | Op::Select | Op::Mul => unreachable!("it has no plain instruction"),
        };

        self.spread(x);
        self.encode(with_source!(with3(part; self.by_width(of_bytes, of_shorts), zmm(to), zmm(x); y)));
    }
}
