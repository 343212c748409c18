//! Keeps the rows of one block in vector registers. When these run out, the row that is needed last makes way.

use super::code::Work;
use super::{Op, Slot};

pub type Register = u8;

#[derive(Clone, Copy)]
pub enum Source {
    Register(Register),
    Row(Slot),
}

/// Work on as many lanes as a register holds.
#[derive(Clone, Copy)]
pub enum Instruction {
    Load { to: Register, from: Slot },
    Store { to: Slot, from: Register },
    Apply { op: Op, to: Register, x: Register, y: Source, z: Register },
    Die { to: Register, nth: u32 },
    Sum { sum: u32, from: Register },
}

/// The place of the next work that reads a row.
type Use = u32;
const NEVER: Use = Use::MAX;

/// When each row of one piece of work is next read.
#[derive(Clone, Copy)]
struct Uses {
    operands: [Use; 3],
    result: Use,
}

#[derive(Clone, Copy)]
struct Held {
    slot: Slot,
    next: Use,
    /// Memory does not have it yet.
    is_new: bool,
    is_kept: bool,
}

pub struct Allocator<const REGISTERS: usize> {
    held: [Option<Held>; REGISTERS],
    /// By slot. It is all `NEVER` between blocks.
    next_uses: Vec<Use>,
    instructions: Vec<Instruction>,
}

fn operands(work: &Work) -> &[Slot] {
    match work {
        Work::Apply { op: Op::Select, from, .. } => from,
        Work::Apply { from, .. } => &from[..2],
        Work::Sum { from, .. } | Work::Audit { from, .. } => std::slice::from_ref(from),
        Work::Die { .. } => &[],
    }
}

impl<const REGISTERS: usize> Allocator<REGISTERS> {
    pub fn new(rows: usize) -> Self {
        Allocator { held: [None; _], next_uses: vec![NEVER; rows], instructions: Vec::new() }
    }

    /// The instructions of a block, which finds and leaves all that it keeps in memory.
    pub fn block(&mut self, block: &[Work]) -> &[Instruction] {
        self.instructions.clear();

        for (work, uses) in block.iter().zip(self.uses(block)) {
            match *work {
                Work::Apply { op, to, from, is_kept } => self.apply(op, from, uses, to, is_kept),
                Work::Die { nth, to, is_kept } => {
                    let to = self.for_result(to, uses.result, is_kept);
                    self.instructions.push(Instruction::Die { to, nth });
                }
                Work::Sum { sum, from } => {
                    let register = self.load(from, &[]);
                    self.instructions.push(Instruction::Sum { sum, from: register });
                    self.note_use(from, uses.operands[0]);
                }
                Work::Audit { .. } => {}
            }
        }

        (0..REGISTERS).for_each(|register| self.clear(register));
        &self.instructions
    }

    fn uses(&mut self, block: &[Work]) -> Vec<Uses> {
        let mut all = vec![Uses { operands: [NEVER; 3], result: NEVER }; block.len()];

        for (place, (work, uses)) in block.iter().zip(&mut all).enumerate().rev() {
            if let Work::Apply { to, .. } | Work::Die { to, .. } = *work {
                uses.result = std::mem::replace(&mut self.next_uses[to as usize], NEVER);
            }
            for (next, &slot) in uses.operands.iter_mut().zip(operands(work)) {
                *next = self.next_uses[slot as usize];
            }
            operands(work).iter().for_each(|&slot| self.next_uses[slot as usize] = place as Use);
        }

        block.iter().flat_map(operands).for_each(|&slot| self.next_uses[slot as usize] = NEVER);
        all
    }

    fn find(&self, slot: Slot) -> Option<usize> {
        self.held.iter().position(|held| held.is_some_and(|held| held.slot == slot))
    }

    fn note_use(&mut self, slot: Slot, next: Use) {
        self.held.iter_mut().flatten().filter(|held| held.slot == slot).for_each(|held| held.next = next);
    }

    fn clear(&mut self, register: usize) {
        if let Some(Held { slot, next, is_new: true, is_kept }) = self.held[register].take()
            && (is_kept || next != NEVER)
        {
            self.instructions.push(Instruction::Store { to: slot, from: register as Register });
        }
    }

    fn next_use(&self, register: usize) -> Use {
        self.held[register].map_or(NEVER, |held| held.next)
    }

    /// Frees a register that holds none of the rows that are `in_use`.
    fn free(&mut self, in_use: &[Slot]) -> usize {
        let may_go = |&register: &usize| self.held[register].is_none_or(|held| !in_use.contains(&held.slot));
        let register = (0..REGISTERS).filter(may_go).max_by_key(|&register| self.next_use(register));
        let register = register.expect("there are more registers than operands");

        self.clear(register);
        register
    }

    fn load(&mut self, slot: Slot, in_use: &[Slot]) -> Register {
        self.find(slot).unwrap_or_else(|| {
            let register = self.free(in_use);
            self.held[register] = Some(Held { slot, next: 0, is_new: false, is_kept: false });
            self.instructions.push(Instruction::Load { to: register as Register, from: slot });
            register
        }) as Register
    }

    fn for_result(&mut self, slot: Slot, next: Use, is_kept: bool) -> Register {
        let register = self.find(slot).unwrap_or_else(|| self.free(&[]));
        self.held[register] = Some(Held { slot, next, is_new: true, is_kept });
        register as Register
    }

    fn apply(&mut self, op: Op, from: [Slot; 3], uses: Uses, to: Slot, is_kept: bool) {
        let in_use = &from[..if op == Op::Select { 3 } else { 2 }];
        let swaps = op.commutes() && self.find(from[0]).is_none() && self.find(from[1]).is_some();
        let [first, second] = if swaps { [1, 0] } else { [0, 1] };

        let x = self.load(from[first], in_use);
        let z = if op == Op::Select { self.load(from[2], in_use) } else { x };

        // The second may come straight from memory, unless there is room to keep it for its next use.
        let has_room = (0..REGISTERS).filter(|&register| self.next_use(register) == NEVER).count() > 2;
        let y = match self.find(from[second]) {
            None if uses.operands[second] == NEVER || !has_room => Source::Row(from[second]),
            _ => Source::Register(self.load(from[second], in_use)),
        };

        in_use.iter().zip(uses.operands).for_each(|(&slot, next)| self.note_use(slot, next));
        let to = self.for_result(to, uses.result, is_kept);
        self.instructions.push(Instruction::Apply { op, to, x, y, z });
    }
}
