//! Code as a WebAssembly module that works in the memory of this one. It has a function for each station.
//!
//! WebAssembly jumps only out of a block, or back to the top of a loop. So a function is one loop round a nest of
//! blocks, and the code of each stands after its end. A table at the top picks where to start, or to go back to.

use std::ops::Range;

use wasm_encoder::{
    BlockType, CodeSection, ExportKind, ExportSection, Function, FunctionSection, ImportSection,
    InstructionSink, MemArg, MemArgTarget, MemoryType, Module, TypeSection, ValType,
};

use super::registers::{Apply, Register, Source};
use super::{Address, Base, DICE_SHIFT, Emitter, Instruction, Part, Test, VECTORS_SHIFT};
use crate::lanes::code::Place;
use crate::lanes::{Code, Op, Stop, Width};

/// The locals, after the four pointers.
const DICE_LEFT: u32 = 4;
const VECTORS_LEFT: u32 = 5;
const BLOCK: u32 = 6;
const TIMES_LEFT: u32 = 7;
const FIRST_VECTOR: u32 = 8;

/// The browser gives out the real ones, and on x86 has little more than this.
const REGISTERS: usize = 13;

struct Wasm {
    functions: CodeSection,
    function: Function,
    lane_bytes: i32,
    /// Those of the station, and the one that is being written.
    blocks: Range<usize>,
    block: usize,
}

/// It imports `fracas.memory`, and exports each station's function under its number.
pub fn module(code: &Code) -> Vec<u8> {
    let lane_bytes = code.width.bytes() as i32;
    let mut wasm =
        Wasm { functions: CodeSection::new(), function: function(), lane_bytes, blocks: 0..0, block: 0 };
    super::emit(code, &mut wasm);

    let mut types = TypeSection::new();
    types.ty().function([ValType::I32; TIMES_LEFT as usize], [ValType::I64]);

    let mut imports = ImportSection::new();
    let memory =
        MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    imports.import("fracas", "memory", memory);

    let mut functions = FunctionSection::new();
    let mut exports = ExportSection::new();
    for station in 0..code.stations.len() as u32 {
        functions.function(0);
        exports.export(&station.to_string(), ExportKind::Func, station);
    }

    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&exports).section(&wasm.functions);
    module.finish()
}

fn function() -> Function {
    Function::new([(1, ValType::I32), (REGISTERS as u32, ValType::V128)])
}

fn local(register: Register) -> u32 {
    FIRST_VECTOR + u32::from(register)
}

fn at(offset: i32) -> MemArg {
    MemArg {
        offset: offset.cast_unsigned().into(),
        align: 0,
        target: MemArgTarget::Memory(0),
        ordering: None,
    }
}

impl Wasm {
    fn out(&mut self) -> InstructionSink<'_> {
        self.function.instructions()
    }

    /// How many blocks a jump to `block` leaves. For one that goes back, it sets where to.
    fn depth(&mut self, block: usize) -> u32 {
        if block > self.block {
            return (block - self.block - 1) as u32;
        }

        let place = block - self.blocks.start;
        self.out().i32_const(place as i32).local_set(BLOCK);
        (self.blocks.end - self.block - 1) as u32
    }

    /// Leaves what is left on the stack.
    fn count_down(&mut self, local: u32) -> InstructionSink<'_> {
        let mut out = self.out();
        out.local_get(local).i32_const(1).i32_sub().local_tee(local);
        out
    }

    fn push(&mut self, source: Source, part: &Part) {
        match source {
            Source::Register(register) => _ = self.out().local_get(local(register)),
            Source::Memory(place) => self.load(place, part),
        }
    }

    fn load(&mut self, place: Place, part: &Part) {
        let Address { base, offset } = part.address(place);
        let mut out = self.out();

        out.local_get(base as u32);
        if part.widens(place) {
            out.v128_load8x8_u(at(offset))
        } else {
            out.v128_load(at(offset))
        };
    }

    fn apply(&mut self, Apply { op, fits, to, x, y, z }: Apply, part: &Part) {
        let [x, z] = [x, z].map(Source::Register);
        let operands = match op {
            Op::AndNot => &[y, x][..],
            Op::Select => &[y, z, x],
            _ => &[x, y],
        };
        operands.iter().for_each(|&operand| self.push(operand, part));

        let mut out = self.out();
        macro_rules! emit {
            ($bytes:ident / $shorts:ident) => {
                if part.code.width == Width::Bytes { out.$bytes() } else { out.$shorts() }
            };
        }

        match op {
            Op::Add if fits => emit!(i8x16_add / i16x8_add),
            Op::Sub if fits => emit!(i8x16_sub / i16x8_sub),
            Op::Add => emit!(i8x16_add_sat_s / i16x8_add_sat_s),
            Op::Sub => emit!(i8x16_sub_sat_s / i16x8_sub_sat_s),
            Op::SubToZero => emit!(i8x16_sub_sat_u / i16x8_sub_sat_u),
            Op::Min => emit!(i8x16_min_s / i16x8_min_s),
            Op::Max => emit!(i8x16_max_s / i16x8_max_s),
            Op::Above => emit!(i8x16_gt_s / i16x8_gt_s),
            Op::Equal => emit!(i8x16_eq / i16x8_eq),
            Op::HalfUp => emit!(i8x16_avgr_u / i16x8_avgr_u),
            Op::And | Op::Parity => out.v128_and(),
            Op::AndNot => out.v128_andnot(),
            Op::Or => out.v128_or(),
            Op::Select => out.v128_bitselect(),
            Op::Mul => unreachable!("only the widest lanes multiply"),
        }
        .local_set(local(to));
    }
}

impl Emitter for Wasm {
    fn vector(&self) -> usize {
        16
    }

    fn registers(&self) -> usize {
        REGISTERS
    }

    fn begin_station(&mut self, blocks: Range<usize>) {
        let count = blocks.len() as u32;
        self.blocks = blocks;

        let mut out = self.out();
        out.loop_(BlockType::Empty);
        for _ in 0..count {
            out.block(BlockType::Empty);
        }
        out.local_get(BLOCK).br_table(0..count, 0);
    }

    fn end_station(&mut self) {
        self.out().end().unreachable().end();
        self.functions.function(&std::mem::replace(&mut self.function, function()));
    }

    fn begin_block(&mut self, block: usize) {
        self.block = block;
        self.out().end();
    }

    fn take_dice(&mut self, rows: usize, otherwise: Stop) {
        self.out().local_get(DICE_LEFT).i32_const(rows as i32).i32_lt_u().if_(BlockType::Empty);
        self.stop(otherwise);
        self.out().end().local_get(DICE_LEFT).i32_const(rows as i32).i32_sub().local_set(DICE_LEFT);
    }

    fn work(&mut self, instructions: &[Instruction], part: &Part) {
        for &instruction in instructions {
            match instruction {
                Instruction::Load { to, from } => {
                    self.load(from, part);
                    self.out().local_set(local(to));
                }
                Instruction::Store { to, from } => {
                    let Address { base, offset } = part.address(to);
                    self.out().local_get(base as u32).local_get(local(from)).v128_store(at(offset));
                }
                Instruction::Apply(apply) => self.apply(apply, part),
            }
        }
    }

    fn advance(&mut self, base: Base, bytes: i32) {
        self.out().local_get(base as u32).i32_const(bytes).i32_add().local_set(base as u32);
    }

    fn begin_loop(&mut self, times: usize) {
        self.out().i32_const(times as i32).local_set(TIMES_LEFT).loop_(BlockType::Empty);
    }

    fn end_loop(&mut self) {
        self.count_down(TIMES_LEFT).br_if(0).end();
    }

    fn go(&mut self, block: usize) {
        let depth = self.depth(block);
        self.out().br(depth);
    }

    fn go_if(&mut self, test: &Test, wanted: bool, block: usize) {
        let (depth, lane_bytes) = (self.depth(block), self.lane_bytes);
        let mut out = self.out();

        for (nth, &part) in test.parts.iter().enumerate() {
            out.local_get(Base::Rows as u32).v128_load(at(part));
            if test.number.is_some() {
                out.i8x16_bitmask().i32_popcnt();
            }
            if nth > 0 {
                if test.number.is_some() {
                    out.i32_add()
                } else {
                    out.v128_or()
                };
            }
        }

        match test.number {
            None => out.v128_any_true(),
            Some(number) => out
                .local_get(Base::Rows as u32)
                .i32_load8_u(at(number))
                .i32_const(lane_bytes)
                .i32_mul()
                .i32_gt_u(),
        };
        if !wanted {
            out.i32_eqz();
        }
        out.br_if(depth);
    }

    fn go_if_more(&mut self, block: usize) {
        let depth = self.depth(block);
        self.count_down(VECTORS_LEFT).br_if(depth);
    }

    fn stop(&mut self, stop: Stop) {
        let mut out = self.out();
        out.local_get(DICE_LEFT).i64_extend_i32_u().i64_const(DICE_SHIFT.into()).i64_shl();
        out.local_get(VECTORS_LEFT).i64_extend_i32_u().i64_const(VECTORS_SHIFT.into()).i64_shl().i64_or();
        out.i64_const(stop.to_bits().into()).i64_or().return_();
    }
}
