//! Code for AArch64, with NEON. It uses no stack, and no register that its caller counts on.
//!
//! The pointers are in `x0` to `x3`, and the dice and the vectors that are left in `x4` and `x5`.

#![allow(clippy::useless_conversion, reason = "dynasm converts every register that it is given")]

use dynasmrt::aarch64::Aarch64Relocation;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

use super::registers::{Apply, Register, Source};
use super::{Address, Assembled, Base, DICE_SHIFT, Emitter, Instruction, Part, Test, VECTORS_SHIFT};
use crate::lanes::code::Place;
use crate::lanes::{Code, Op, Simd, Stop, Width};

macro_rules! arm {
    ($emitter:ident; $($text:tt)+) => { dynasmrt::dynasm!($emitter.out; .arch aarch64; $($text)+) };
}

const SPARE: Register = 31;
/// The caller keeps values in `v8` to `v15`.
const CALLERS: std::ops::Range<Register> = 8..16;
/// For numbers and addresses on their way.
const SCRATCH: u8 = 9;
/// An instruction holds this many bits of a number.
const BITS: u32 = 12;

/// A way out that is seldom taken, and so stands after its station.
struct ShortOfDice {
    label: DynamicLabel,
    stop: Stop,
}

struct Arm {
    out: VecAssembler<Aarch64Relocation>,
    lane_bytes: u32,
    /// By block.
    labels: Vec<DynamicLabel>,
    starts: Vec<usize>,
    short_of_dice: Vec<ShortOfDice>,
    /// What `SCRATCH` points to, within a stretch of work.
    near: Option<Address>,
}

/// None if a station is too long for its branches to reach across.
pub fn assemble(code: &Code, _: Simd) -> Option<Assembled> {
    let mut out = VecAssembler::new(0);
    let labels = code.blocks.iter().map(|_| out.new_dynamic_label()).collect();
    let lane_bytes = code.width.bytes() as u32;

    let mut arm = Arm { out, lane_bytes, labels, starts: Vec::new(), short_of_dice: Vec::new(), near: None };
    super::emit(code, &mut arm);
    Some(Assembled { bytes: arm.out.finalize().ok()?, starts: arm.starts })
}

fn vector(register: Register) -> Register {
    if register < CALLERS.start { register } else { register + CALLERS.len() as Register }
}

impl Arm {
    fn set_scratch(&mut self, number: u32) {
        self.near = None;
        arm!(self; movz X(SCRATCH), number & 0xFFFF);
        if number > 0xFFFF {
            arm!(self; movk X(SCRATCH), number >> 16, LSL 16);
        }
    }

    /// A register and an offset from it that an instruction has room for, if it moves so many `bytes`.
    fn reach(&mut self, Address { base, offset }: Address, bytes: i32) -> (u8, u32) {
        let rest = offset % (bytes << BITS);
        let near = Address { base, offset: offset - rest };
        if near.offset == 0 {
            return (base as u8, rest as u32);
        }

        if self.near.is_none_or(|it| it.base != base || it.offset != near.offset) {
            self.set_scratch(near.offset as u32);
            arm!(self; add X(SCRATCH), X(SCRATCH), X(base as u8));
            self.near = Some(near);
        }
        (SCRATCH, rest as u32)
    }

    fn load_row(&mut self, to: Register, from: Address) {
        let (base, offset) = self.reach(from, 16);
        arm!(self; ldr Q(to), [XSP(base), offset]);
    }

    fn load(&mut self, to: Register, from: Place, part: &Part) {
        if part.widens(from) {
            let (base, offset) = self.reach(part.address(from), 8);
            arm!(self; ldr D(to), [XSP(base), offset]; uxtl V(to).H8, V(to).B8);
        } else {
            self.load_row(to, part.address(from));
        }
    }

    fn apply(&mut self, Apply { op, fits, to, x, y, z }: Apply, part: &Part) {
        let [to, x, z] = [to, x, z].map(vector);
        let y = match y {
            Source::Register(y) => vector(y),
            Source::Memory(place) => {
                self.load(SPARE, place, part);
                SPARE
            }
        };

        macro_rules! emit {
            ($name:ident) => {
                match part.code.width {
                    Width::Bytes => arm!(self; $name V(to).B16, V(x).B16, V(y).B16),
                    _ => arm!(self; $name V(to).H8, V(x).H8, V(y).H8),
                }
            };
            ($name:ident $first:ident $second:ident) => { arm!(self; $name V(to).B16, V($first).B16, V($second).B16) };
        }

        match op {
            Op::Add if fits => emit!(add),
            Op::Sub if fits => emit!(sub),
            Op::Add => emit!(sqadd),
            Op::Sub => emit!(sqsub),
            Op::SubToZero => emit!(uqsub),
            Op::Min => emit!(smin),
            Op::Max => emit!(smax),
            Op::Above => emit!(cmgt),
            Op::Equal => emit!(cmeq),
            Op::HalfUp => emit!(urhadd),
            Op::And | Op::Parity => emit!(and x y),
            Op::AndNot => emit!(bic y x),
            Op::Or => emit!(orr x y),

            // Each of these overwrites one of its three operands.
            Op::Select if to == z => emit!(bit y x),
            Op::Select if to == y => emit!(bif z x),
            Op::Select if to == x => emit!(bsl y z),
            Op::Select => {
                emit!(orr x x);
                emit!(bsl y z);
            }
            Op::Mul => unreachable!("only the widest lanes multiply"),
        }
    }
}

impl Emitter for Arm {
    fn vector(&self) -> usize {
        16
    }

    fn registers(&self) -> usize {
        usize::from(SPARE) - CALLERS.len()
    }

    fn end_station(&mut self) {
        for ShortOfDice { label, stop } in std::mem::take(&mut self.short_of_dice) {
            arm!(self; =>label; add x4, x4, X(SCRATCH));
            self.stop(stop);
        }
    }

    fn begin_block(&mut self, block: usize) {
        self.starts.push(self.out.offset().0);
        arm!(self; =>self.labels[block]);
    }

    fn take_dice(&mut self, rows: usize, otherwise: Stop) {
        let label = self.out.new_dynamic_label();
        self.set_scratch(rows as u32);
        arm!(self; subs x4, x4, X(SCRATCH); b.lo =>label);
        self.short_of_dice.push(ShortOfDice { label, stop: otherwise });
    }

    fn work(&mut self, instructions: &[Instruction], part: &Part) {
        self.near = None;

        for &instruction in instructions {
            match instruction {
                Instruction::Load { to, from } => self.load(vector(to), from, part),
                Instruction::Store { to, from } => {
                    let (base, offset) = self.reach(part.address(to), 16);
                    arm!(self; str Q(vector(from)), [XSP(base), offset]);
                }
                Instruction::Apply(apply) => self.apply(apply, part),
            }
        }
    }

    fn advance(&mut self, base: Base, bytes: i32) {
        let (base, size) = (base as u8, bytes.unsigned_abs());
        if size >> BITS > 0 {
            assert!(bytes > 0, "a pointer goes back by at most a row");
            self.set_scratch(size);
            arm!(self; add X(base), X(base), X(SCRATCH));
        } else if bytes > 0 {
            arm!(self; add XSP(base), XSP(base), size);
        } else {
            arm!(self; sub XSP(base), XSP(base), size);
        }
    }

    fn begin_loop(&mut self, times: usize) {
        arm!(self; movz x10, times as u32; again:);
    }

    fn end_loop(&mut self) {
        arm!(self; subs x10, x10, 1; b.ne <again);
    }

    fn go(&mut self, block: usize) {
        arm!(self; b =>self.labels[block]);
    }

    fn go_if(&mut self, test: &Test, wanted: bool, block: usize) {
        let row = |offset| Address { base: Base::Rows, offset };
        self.near = None;

        // A truth has at most 128 bytes of -1, so their sum fits in one.
        self.load_row(0, row(test.parts[0]));
        for &part in &test.parts[1..] {
            self.load_row(1, row(part));
            arm!(self; add v0.b16, v0.b16, v1.b16);
        }
        arm!(self; addv b0, v0.b16; smov w10, v0.b[0]);

        if let Some(number) = test.number {
            let (base, offset) = self.reach(row(number), 1);
            arm!(self; ldrb w11, [XSP(base), offset]; adds w10, w10, w11, LSL self.lane_bytes.ilog2());
        } else {
            arm!(self; cmp w10, 0);
        }

        let label = self.labels[block];
        if wanted { arm!(self; b.lt =>label) } else { arm!(self; b.ge =>label) }
    }

    fn go_if_more(&mut self, block: usize) {
        arm!(self; subs x5, x5, 1; b.ne =>self.labels[block]);
    }

    fn stop(&mut self, stop: Stop) {
        self.set_scratch(stop.to_bits());
        arm!(self; orr x0, X(SCRATCH), x4, LSL DICE_SHIFT; orr x0, x0, x5, LSL VECTORS_SHIFT; ret);
    }
}
