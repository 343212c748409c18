//! All the arithmetic that a back end must know.

use super::Span;

/// Each takes `x` and `y`. A result beyond what the lanes hold stops at their end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Sub,
    /// The difference, or 0 if `y` is more.
    SubToZero,
    Mul,
    Min,
    Max,
    Above,
    Equal,
    /// `y` where the truth `x` holds, and else 0.
    And,
    /// `y` where it does not.
    AndNot,
    /// Of two truths.
    Or,
    /// The lowest bit of `x`, given a `y` of 1.
    Parity,
    /// Half of an `x` that is not below 0, rounded up, given a `y` of 0.
    HalfUp,
    /// `y` where the truth `x` holds, and else a third operand.
    Select,
}

impl Op {
    #[inline]
    pub fn of_numbers(self, [x, y, z]: [i32; 3]) -> i32 {
        match self {
            Op::Add => x.saturating_add(y),
            Op::Sub => x.saturating_sub(y),
            Op::SubToZero => x.saturating_sub(y).max(0),
            Op::Mul => x.saturating_mul(y),
            Op::Min => x.min(y),
            Op::Max => x.max(y),
            Op::Above => -i32::from(x > y),
            Op::Equal => -i32::from(x == y),
            Op::And | Op::Parity => x & y,
            Op::HalfUp => x - (x >> 1),
            Op::AndNot => !x & y,
            Op::Or => x | y,
            Op::Select => x & y | !x & z,
        }
    }

    pub fn of_spans(self, [x, y, z]: [Span; 3]) -> Span {
        let of = |x, y| self.of_numbers([x, y, 0]);
        let either = |yes: Span, no: Span| match x.only() {
            Some(0) => no,
            Some(_) => yes,
            None => yes.or(no),
        };

        match self {
            Op::Add | Op::Min | Op::Max | Op::HalfUp => Span::new(of(x.low, y.low), of(x.high, y.high)),
            Op::Sub | Op::SubToZero => Span::new(of(x.low, y.high), of(x.high, y.low)),
            Op::Mul => {
                let by = |end| Span::of(of(end, y.low)).or(Span::of(of(end, y.high)));
                by(x.low).or(by(x.high))
            }
            Op::Above => Span::truth(x.high > y.low, x.low > y.high),
            Op::Equal => Span::truth(x.low <= y.high && y.low <= x.high, x.only().is_some() && x == y),
            Op::And => either(y, Span::of(0)),
            Op::AndNot => either(Span::of(0), y),
            Op::Or => either(Span::of(-1), y),
            Op::Parity => Span::new(0, 1),
            Op::Select => either(y, z),
        }
    }

    /// A test of bits, which the compiler does not make a table of.
    #[inline(always)]
    pub(super) fn is_in<const N: usize>(self, ops: [Op; N]) -> bool {
        ops.iter().fold(0_u32, |bits, &op| bits | 1 << op as u32) >> self as u32 & 1 == 1
    }

    /// Whether a back end may swap `x` and `y`.
    pub(super) fn commutes(self) -> bool {
        matches!(self, Op::Add | Op::Mul | Op::Min | Op::Max | Op::Equal | Op::And | Op::Or | Op::Parity)
    }
}
