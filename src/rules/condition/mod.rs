//! A strategy's written condition, compiled to a few operations on lanes.

mod parse;

use serde::{Deserialize, Serialize};

use super::Lanes;
use super::lanes::Mask;
use super::strategy::{Moment, VALUES, Value};
pub use parse::{Fault, MAX_LENGTH, MAX_NESTING};

/// The values, then room for partial results. The deeper operand is worked out first, so a condition needs
/// as many of those as the logarithm of its length.
pub type Registers<L> = [L; 32];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Block,
    Reroll,
}

/// Truths are 1 and 0, so `and` is `Min` and `or` is `Max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Op {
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
}

impl Op {
    /// The operation that gives the same with its operands swapped.
    fn swapped(self) -> Op {
        match self {
            Op::Sub => Op::SubFrom,
            Op::Below => Op::Above,
            Op::AtMost => Op::AtLeast,
            Op::AtLeast => Op::AtMost,
            Op::Above => Op::Below,
            same => same,
        }
    }

    #[inline(always)]
    fn apply<L: Lanes>(self, x: L, y: L) -> L {
        let zero = x.of(0);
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
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operand {
    Number(i32),
    Register(usize),
}

enum Term {
    Leaf(Operand),
    Pair(Op, Box<Term>, Box<Term>),
}

impl Term {
    fn size(&self) -> usize {
        match self {
            Term::Leaf(_) => 1,
            Term::Pair(_, left, right) => left.size() + right.size(),
        }
    }

    /// Adds the steps that leave this term in the accumulator, using registers from `free` up.
    fn compile(&self, steps: &mut Vec<Step>, free: usize) {
        let (op, left, right) = match self {
            Term::Leaf(operand) => return steps.push(Step::Apply(Op::Load, *operand)),
            Term::Pair(op, left, right) if right.size() > left.size() => (op.swapped(), right, left),
            Term::Pair(op, left, right) => (*op, left, right),
        };
        left.compile(steps, free);
        if let Term::Leaf(operand) = **right {
            return steps.push(Step::Apply(op, operand));
        }
        steps.push(Step::Keep(free));
        right.compile(steps, free + 1);
        let op = if op == Op::SubFrom { Op::Sub } else { op.swapped() };
        steps.push(Step::Apply(op, Operand::Register(free)));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Apply(Op, Operand),
    Keep(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Condition {
    text: String,
    reads: Vec<Value>,
    steps: Vec<Step>,
}

impl Condition {
    pub fn new(text: &str, question: Question) -> Result<Condition, Fault> {
        Condition::compile(text, Some(question))
    }

    fn compile(text: &str, question: Option<Question>) -> Result<Condition, Fault> {
        let mut steps = Vec::new();
        parse::term(text, question)?.compile(&mut steps, VALUES.len());
        let read = |value: &Value| {
            steps
                .iter()
                .any(|step| matches!(step, Step::Apply(_, Operand::Register(r)) if *r == *value as usize))
        };
        let reads = VALUES.iter().map(|(value, _)| *value).filter(read).collect();
        Ok(Condition { text: text.trim().to_string(), reads, steps })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn reads(&self, value: Value) -> bool {
        self.reads.contains(&value)
    }

    /// Whether it is plainly `false`.
    pub fn never(&self) -> bool {
        self.steps == [Step::Apply(Op::Load, Operand::Number(0))]
    }

    /// The lanes, of those `asked`, in which it holds.
    #[inline(always)]
    pub fn holds<L: Lanes>(
        &self,
        registers: &mut Registers<L>,
        moment: &Moment<L>,
        asked: L::Mask,
    ) -> L::Mask {
        if let [Step::Apply(_, Operand::Number(truth))] = self.steps[..] {
            return asked.when(truth == 1);
        }
        for &value in &self.reads {
            registers[value as usize] = moment.value(value);
        }
        let mut result = registers[0];
        for step in &self.steps {
            match *step {
                Step::Apply(op, Operand::Number(n)) => result = op.apply(result, result.of(n)),
                Step::Apply(op, Operand::Register(r)) => result = op.apply(result, registers[r]),
                Step::Keep(r) => registers[r] = result,
            }
        }
        asked & result.above(0)
    }

    /// The largest size that any number in it can reach, given the largest of each value.
    pub fn largest_number(&self, largest: impl Fn(Value) -> i64) -> i64 {
        let mut registers: Registers<i64> = [0; _];
        self.reads.iter().for_each(|&value| registers[value as usize] = largest(value));
        let (mut result, mut most) = (0_i64, 0);
        for step in &self.steps {
            let (op, y) = match *step {
                Step::Apply(op, Operand::Number(n)) => (op, i64::from(n).abs()),
                Step::Apply(op, Operand::Register(r)) => (op, registers[r]),
                Step::Keep(r) => {
                    registers[r] = result;
                    continue;
                }
            };
            result = match op {
                Op::Load => y,
                Op::Add | Op::Sub | Op::SubFrom => result.saturating_add(y),
                Op::Mul => result.saturating_mul(y),
                Op::Min | Op::Max => result.max(y),
                _ => 1,
            };
            most = most.max(result).max(y);
        }
        most
    }
}

impl From<Condition> for String {
    fn from(condition: Condition) -> String {
        condition.text
    }
}

impl TryFrom<String> for Condition {
    type Error = String;
    fn try_from(text: String) -> Result<Condition, String> {
        Condition::compile(&text, None).map_err(|fault| fault.problem)
    }
}
