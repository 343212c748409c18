//! A compiled text, and how it runs on lanes.

use super::check::checked;
use super::{Fault, Vocabulary, parse};
use crate::rules::{Lanes, Mask, Table, Where};

/// Truths are 1 and 0, so `and` is `Min` and `or` is `Max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Load,
    Add,
    Sub,
    SubFrom,
    Mul,
    Min,
    Max,
    Below,
    AtMost,
    Is,
    IsNot,
    AtLeast,
    Above,
    /// The first where the second holds, and else 0.
    If,
    /// The second where the first holds, and else 0.
    Then,
}

impl Op {
    /// The operation that gives the same with its operands swapped.
    pub(super) fn swapped(self) -> Op {
        match self {
            Op::Sub => Op::SubFrom,
            Op::SubFrom => Op::Sub,
            Op::Below => Op::Above,
            Op::AtMost => Op::AtLeast,
            Op::AtLeast => Op::AtMost,
            Op::Above => Op::Below,
            Op::If => Op::Then,
            Op::Then => Op::If,
            same => same,
        }
    }

    #[inline(always)]
    fn apply<L: Lanes>(self, x: L, y: L) -> L {
        let zero = x.splat(0);
        match self {
            Op::Load => y,
            Op::Add => x + y,
            Op::Sub => x - y,
            Op::SubFrom => y - x,
            Op::Mul => x * y,
            Op::Min => x.min(y),
            Op::Max => x.max(y),
            Op::Below => zero.count(x.below(y)),
            Op::AtMost => zero.count(x.at_most(y)),
            Op::Is => zero.count(x.is(y)),
            Op::IsNot => zero.count(!x.is(y)),
            Op::AtLeast => zero.count(x.at_least(y)),
            Op::Above => zero.count(x.above(y)),
            Op::If => x.only_where(y.above(0)),
            Op::Then => y.only_where(x.above(0)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand<V> {
    Number(i32),
    Value(V),
    /// A partial result that was put aside.
    Register(usize),
}

/// What is done to the running result, which stays in the CPU's registers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step<V> {
    Apply(Op, Operand<V>),
    PutAside(usize),
    /// Dice, which are thrown where the register `guard` holds.
    Throw {
        dice: i32,
        guard: Option<usize>,
    },
    /// One of two registers, by a third.
    Choose {
        when: usize,
        yes: usize,
        no: usize,
    },
}

/// What the names of a text stand for at one moment.
pub trait Values<T: Table, V> {
    /// Without dice, the code to throw them is left out.
    const HAS_DICE: bool;

    fn get(&self, table: &mut T, value: V) -> T::L;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Program<V> {
    text: String,
    pub(super) steps: Vec<Step<V>>,
}

impl<V: Copy> Program<V> {
    pub fn new<W: Vocabulary<Value = V>>(text: &str, vocabulary: &W) -> Result<Self, Fault> {
        let term = checked(&parse::syntax(text, W::NOUN)?, vocabulary, vocabulary.dice_as_result())?;
        vocabulary.accept(term.kind)?;

        Ok(Program { text: text.trim().to_string(), steps: term.it.steps()? })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it comes to, if it is just a number, `true` or `false`.
    pub fn plainly(&self) -> Option<i32> {
        if let [Step::Apply(Op::Load, Operand::Number(n))] = self.steps[..] { Some(n) } else { None }
    }

    /// Each value that it reads, as often as it does.
    pub fn values(&self) -> impl Iterator<Item = V> {
        self.steps.iter().filter_map(|step| match *step {
            Step::Apply(_, Operand::Value(value)) => Some(value),
            _ => None,
        })
    }

    /// The dice of each of its throws.
    pub fn throws(&self) -> impl Iterator<Item = i32> {
        self.steps
            .iter()
            .filter_map(|step| if let Step::Throw { dice, .. } = *step { Some(dice) } else { None })
    }

    /// What it comes to in the lanes that are `asked`. The others get some number that means nothing.
    #[inline(always)]
    pub fn run<T: Table, S: Values<T, V>>(&self, table: &mut T, values: &S, asked: Where<T>) -> T::L {
        let mut result = table.number(0);

        for &step in &self.steps {
            match step {
                Step::PutAside(register) => table.registers().partial[register] = result,
                Step::Apply(op, operand) => {
                    let operand = match operand {
                        Operand::Number(n) => result.splat(n),
                        Operand::Value(value) => values.get(table, value),
                        Operand::Register(register) => table.registers().partial[register],
                    };
                    result = op.apply(result, operand);
                }
                Step::Choose { when, yes, no } => {
                    let partial = &table.registers().partial;
                    result = T::L::select(partial[when].above(0), partial[yes], partial[no]);
                }
                Step::Throw { dice, guard } if S::HAS_DICE => {
                    let mut thrown = asked;
                    if let Some(guard) = guard {
                        thrown = thrown & table.registers().partial[guard].above(0);
                    }
                    result = if thrown.any() { table.throw(dice, thrown) } else { result.splat(dice) };
                }
                Step::Throw { .. } => unreachable!("its vocabulary has no dice"),
            }
        }

        result
    }
}
