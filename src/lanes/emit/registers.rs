//! Keeps the rows of one block in vector registers. When these run out, the row that is needed last makes way.

use crate::lanes::code::{Place, Work};
use crate::lanes::{Op, Slot};

pub type Register = u8;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Register(Register),
    Memory(Place),
}

/// Work on as many lanes as a register holds.
#[derive(Clone, Copy)]
pub enum Instruction {
    Load { to: Register, from: Place },
    Store { to: Place, from: Register },
    Apply(Apply),
}

#[derive(Clone, Copy)]
pub struct Apply {
    pub op: Op,
    /// See [`Work::Apply`].
    pub fits: bool,
    pub to: Register,
    pub x: Register,
    pub y: Source,
    /// It is `x` unless the operation is a `Select`.
    pub z: Register,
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
    /// Memory does not have it yet.
    is_new: bool,
    is_kept: bool,
}

/// Where the value of a row is. Between blocks it is in the row itself.
#[derive(Clone, Copy, Default)]
struct Whereabouts {
    register: Option<Register>,
    /// A die or an input is read from where it is.
    origin: Option<Place>,
}

pub struct Allocator {
    /// By register.
    held: Vec<Option<Held>>,
    next_uses: Vec<Use>,
    /// By slot.
    whereabouts: Vec<Whereabouts>,
    /// It is all `NEVER` between blocks.
    later_uses: Vec<Use>,
    instructions: Vec<Instruction>,
}

fn operands(work: &Work) -> &[Slot] {
    match work {
        Work::Apply { op: Op::Select, from, .. } => from,
        Work::Apply { from, .. } => &from[..2],
        Work::Store { from, .. } | Work::Audit { from, .. } => std::slice::from_ref(from),
        Work::Load { .. } => &[],
    }
}

fn result(work: &Work) -> Option<Slot> {
    match *work {
        Work::Apply { to, .. } | Work::Load { to, .. } | Work::Store { to: Place::Row(to), .. } => Some(to),
        _ => None,
    }
}

impl Allocator {
    pub fn new(registers: usize, rows: usize) -> Self {
        Allocator {
            held: vec![None; registers],
            next_uses: vec![NEVER; registers],
            whereabouts: vec![Whereabouts::default(); rows],
            later_uses: vec![NEVER; rows],
            instructions: Vec::new(),
        }
    }

    /// The instructions of a block, which finds and leaves all that it keeps in memory.
    pub fn block(&mut self, block: &[Work]) -> &[Instruction] {
        self.instructions.clear();

        for (work, uses) in block.iter().zip(self.uses(block)) {
            match *work {
                Work::Apply { op, to, from, fits, is_kept } => {
                    let apply = self.gather(op, fits, from, uses);
                    let to = self.for_result(to, uses.result, is_kept, apply.z);
                    self.instructions.push(Instruction::Apply(Apply { to, ..apply }));
                }
                Work::Load { to, from, is_kept: true } => {
                    let to = self.for_result(to, uses.result, true, 0);
                    self.instructions.push(Instruction::Load { to, from });
                }
                Work::Load { to, from, is_kept: false } => {
                    self.forget(to);
                    self.whereabouts[to as usize].origin = Some(from);
                }
                Work::Store { to, from } => {
                    let register = self.load(from);
                    self.next_uses[usize::from(register)] = uses.operands[0];
                    self.instructions.push(Instruction::Store { to, from: register });
                    result(work).into_iter().for_each(|slot| self.forget(slot));
                }
                Work::Audit { .. } => {}
            }
        }

        (0..self.held.len()).for_each(|register| self.clear(register));
        block.iter().filter_map(result).for_each(|slot| self.whereabouts[slot as usize].origin = None);
        &self.instructions
    }

    fn uses(&mut self, block: &[Work]) -> Vec<Uses> {
        let mut all = vec![Uses { operands: [NEVER; 3], result: NEVER }; block.len()];

        for (place, (work, uses)) in block.iter().zip(&mut all).enumerate().rev() {
            if let Some(to) = result(work) {
                uses.result = std::mem::replace(&mut self.later_uses[to as usize], NEVER);
            }
            for (next, &slot) in uses.operands.iter_mut().zip(operands(work)) {
                *next = self.later_uses[slot as usize];
            }
            operands(work).iter().for_each(|&slot| self.later_uses[slot as usize] = place as Use);
        }

        block.iter().flat_map(operands).for_each(|&slot| self.later_uses[slot as usize] = NEVER);
        all
    }

    fn find(&self, slot: Slot) -> Option<Register> {
        self.whereabouts[slot as usize].register
    }

    fn in_memory(&self, slot: Slot) -> Place {
        self.whereabouts[slot as usize].origin.unwrap_or(Place::Row(slot))
    }

    /// The row is about to have another value.
    fn forget(&mut self, slot: Slot) {
        if let Some(register) = std::mem::take(&mut self.whereabouts[slot as usize]).register {
            self.held[usize::from(register)] = None;
            self.next_uses[usize::from(register)] = NEVER;
        }
    }

    fn clear(&mut self, register: usize) {
        let next = std::mem::replace(&mut self.next_uses[register], NEVER);
        let Some(Held { slot, is_new, is_kept }) = self.held[register].take() else { return };

        self.whereabouts[slot as usize].register = None;
        if is_new && (is_kept || next != NEVER) {
            self.instructions.push(Instruction::Store { to: Place::Row(slot), from: register as Register });
        }
    }

    /// Gives `held` the register that is needed last, which is the `favourite` if that is not needed at all.
    fn hold(&mut self, held: Held, next: Use, favourite: Register) -> Register {
        let last = self.next_uses.iter().copied().max();
        let register = match self.next_uses[usize::from(favourite)] {
            NEVER => usize::from(favourite),
            _ => self.next_uses.iter().position(|&next| Some(next) == last).expect("there is a register"),
        };

        self.clear(register);
        self.held[register] = Some(held);
        self.next_uses[register] = next;
        self.whereabouts[held.slot as usize].register = Some(register as Register);
        register as Register
    }

    /// The operands of this work are needed sooner than any other row, so none of them makes way for another.
    fn load(&mut self, slot: Slot) -> Register {
        self.find(slot).unwrap_or_else(|| {
            let to = self.hold(Held { slot, is_new: false, is_kept: false }, 0, 0);
            self.instructions.push(Instruction::Load { to, from: self.in_memory(slot) });
            to
        })
    }

    fn for_result(&mut self, slot: Slot, next: Use, is_kept: bool, favourite: Register) -> Register {
        self.forget(slot);
        self.hold(Held { slot, is_new: true, is_kept }, next, favourite)
    }

    /// An operation with its operands at hand, and as yet no register for its result.
    fn gather(&mut self, op: Op, fits: bool, from: [Slot; 3], uses: Uses) -> Apply {
        let swaps = op.commutes() && self.find(from[0]).is_none() && self.find(from[1]).is_some();
        let [first, second] = if swaps { [1, 0] } else { [0, 1] };

        let x = self.load(from[first]);
        let z = if op == Op::Select { self.load(from[2]) } else { x };

        // The second may come straight from memory, unless there is room to keep it for its next use.
        let has_room = || self.next_uses.iter().filter(|&&next| next == NEVER).count() > 2;
        let y = match self.find(from[second]) {
            None if uses.operands[second] == NEVER || !has_room() => {
                Source::Memory(self.in_memory(from[second]))
            }
            _ => Source::Register(self.load(from[second])),
        };

        for (&slot, next) in from.iter().zip(uses.operands).take(if op == Op::Select { 3 } else { 2 }) {
            self.find(slot).into_iter().for_each(|register| self.next_uses[usize::from(register)] = next);
        }
        Apply { op, fits, to: x, x, y, z }
    }
}
