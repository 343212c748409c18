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
            Op::SubFrom => Op::Sub,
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

    /// Adds the steps that work this term out, in registers from `free` up, and returns where it then is.
    fn compile(&self, steps: &mut Vec<Step>, free: usize) -> Operand {
        let (op, left, right) = match self {
            Term::Leaf(operand) => return *operand,
            Term::Pair(op, left, right) if right.size() > left.size() => (op.swapped(), right, left),
            Term::Pair(op, left, right) => (*op, left, right),
        };
        let (x, y) = (left.compile(steps, free), right.compile(steps, free + 1));
        let mut step = |op, x, y| steps.push(Step { op, x, y, result: free });
        match (x, y) {
            (Operand::Register(x), y) => step(op, x, y),
            (x, Operand::Register(y)) => step(op.swapped(), y, x),
            (x, y) => [(Op::Load, x), (op, y)].into_iter().for_each(|(op, y)| step(op, free, y)),
        }
        Operand::Register(free)
    }

    fn reads(&self, value: Value) -> bool {
        match self {
            Term::Leaf(operand) => *operand == Operand::Register(value as usize),
            Term::Pair(_, left, right) => left.reads(value) || right.reads(value),
        }
    }
}

/// Register `result` gets register `x`, `op`, `y`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Step {
    op: Op,
    x: usize,
    y: Operand,
    result: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Condition {
    text: String,
    reads: Vec<Value>,
    steps: Vec<Step>,
    answer: Operand,
}

impl Condition {
    pub fn new(text: &str, question: Question) -> Result<Condition, Fault> {
        Condition::compile(text, Some(question))
    }

    fn compile(text: &str, question: Option<Question>) -> Result<Condition, Fault> {
        let (term, mut steps) = (parse::term(text, question)?, Vec::new());
        let answer = term.compile(&mut steps, VALUES.len());
        let reads = VALUES.iter().map(|(value, _)| *value).filter(|&value| term.reads(value)).collect();
        Ok(Condition { text: text.trim().to_string(), reads, steps, answer })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn reads(&self, value: Value) -> bool {
        self.reads.contains(&value)
    }

    /// Whether it is plainly `false`.
    pub fn never(&self) -> bool {
        self.answer == Operand::Number(0)
    }

    /// The lanes, of those `asked`, in which it holds.
    #[inline(always)]
    pub fn holds<L: Lanes>(
        &self,
        registers: &mut Registers<L>,
        moment: &Moment<L>,
        asked: L::Mask,
    ) -> L::Mask {
        let answer = match self.answer {
            Operand::Number(truth) => return asked.when(truth == 1),
            Operand::Register(answer) => answer,
        };
        for &value in &self.reads {
            registers[value as usize] = moment.value(value);
        }
        for step in &self.steps {
            let x = registers[step.x];
            let y = match step.y {
                Operand::Number(n) => x.of(n),
                Operand::Register(y) => registers[y],
            };
            registers[step.result] = step.op.apply(x, y);
        }
        asked & registers[answer].above(0)
    }

    /// The largest size that any number in it can reach, given the largest of each value.
    pub fn largest_number(&self, largest: impl Fn(Value) -> i64) -> i64 {
        let mut registers: Registers<i64> = [0; _];
        self.reads.iter().for_each(|&value| registers[value as usize] = largest(value));
        let mut most = 0;
        for step in &self.steps {
            let (x, y) = match step.y {
                Operand::Number(n) => (registers[step.x], i64::from(n).abs()),
                Operand::Register(y) => (registers[step.x], registers[y]),
            };
            registers[step.result] = match step.op {
                Op::Load => y,
                Op::Add | Op::Sub | Op::SubFrom => x.saturating_add(y),
                Op::Mul => x.saturating_mul(y),
                Op::Min | Op::Max => x.max(y),
                _ => 1,
            };
            most = most.max(registers[step.result]).max(x).max(y);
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
