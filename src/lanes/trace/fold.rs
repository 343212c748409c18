//! Records an operation, unless spans or algebra give its result, or it has been worked out before.

use super::Trace;
use super::Traced::{self, Number};
use crate::lanes::program::Step;
use crate::lanes::{Op, Span};

const FALSE: Traced = Number(0);
const TRUE: Traced = Number(-1);

impl Trace {
    pub(super) fn apply(&mut self, op: Op, operands: [Traced; 3]) -> Traced {
        let spans = operands.map(|operand| self.span(operand));
        let span = op.of_spans(spans);
        if let Some(number) = span.only() {
            return Number(number);
        }

        let [x, y, z] = operands;
        let simpler = match op {
            Op::Add | Op::Sub | Op::SubToZero => self.simpler_sum(op, [x, y], spans),
            Op::Min | Op::Max | Op::Above | Op::Equal => self.simpler_comparison(op, [x, y], spans),
            Op::And | Op::AndNot | Op::Or => self.simpler_logic(op, [x, y], spans),
            Op::Select => self.simpler_choice(x, y, z),
            Op::Mul | Op::Parity | Op::HalfUp => None,
        };
        simpler.unwrap_or_else(|| self.shared(op, operands, span))
    }

    fn two(&mut self, op: Op, x: Traced, y: Traced) -> Traced {
        self.apply(op, [x, y, Number(0)])
    }

    fn shared(&mut self, op: Op, operands: [Traced; 3], span: Span) -> Traced {
        let new = self.next_place();
        let [x, y, z] = operands.map(|operand| match operand {
            Number(number) => (number as u32 ^ 1 << 30) << 1,
            Traced::Given { place, .. } => place << 1 | 1,
            Traced::Step(place) => place << 1,
        });
        let place = self.results.entry([op as u32, x, y, z]).or_insert(new);

        // A loop that is traced again takes its steps back, and others come in their places.
        let is_there = self.nodes.get(*place as usize).is_some_and(|node| {
            !node.is_hidden && matches!(node.step, Step::Apply(its, of) if its == op && of == operands)
        });
        if is_there {
            return Traced::Step(*place);
        }

        *place = new;
        self.push(Step::Apply(op, operands), span)
    }

    /// The operands of `value`, if it is the result of `op`.
    fn parts(&self, value: Traced, op: Op) -> Option<[Traced; 3]> {
        let Traced::Step(place) = value else { return None };
        match self.nodes[place as usize].step {
            Step::Apply(its, operands) if its == op => Some(operands),
            _ => None,
        }
    }

    /// The truth of which `value` is the opposite.
    fn opposite(&self, value: Traced) -> Option<Traced> {
        self.parts(value, Op::AndNot).filter(|parts| parts[1] == TRUE).map(|parts| parts[0])
    }

    /// The number of which `value` is the negative.
    fn negative(&self, value: Traced) -> Option<Traced> {
        self.parts(value, Op::Sub).filter(|parts| parts[0] == Number(0)).map(|parts| parts[1])
    }

    /// The negatives of both, if they take no steps and spare one.
    fn both_negative(&self, x: Traced, y: Traced) -> Option<[Traced; 2]> {
        let negative = |value| match value {
            Number(number) => number.checked_neg().map(Number),
            _ => self.negative(value),
        };
        Some([negative(x)?, negative(y)?])
    }

    fn simpler_sum(&mut self, op: Op, [x, y]: [Traced; 2], [xs, ys, _]: [Span; 3]) -> Option<Traced> {
        Some(match (op, x, y) {
            (Op::Add, _, Number(0)) => x,
            (Op::Add, Number(_), _) => self.two(Op::Add, y, x),
            (Op::Add, _, Number(more))
                if let Some([start, Number(some), _]) = self.parts(x, Op::Add)
                    && let Some(both) = some.checked_add(more) =>
            {
                self.two(Op::Add, start, Number(both))
            }
            (Op::Add, ..) if let Some(y) = self.negative(y) => self.two(Op::Sub, x, y),
            (Op::Add, ..) if let Some(x) = self.negative(x) => self.two(Op::Sub, y, x),

            (Op::Sub | Op::SubToZero, ..) if x == y => Number(0),
            (Op::Sub, _, Number(less)) if let Some(more) = less.checked_neg() => {
                self.two(Op::Add, x, Number(more))
            }
            (Op::Sub, ..) if let Some(y) = self.negative(y) => self.two(Op::Add, x, y),
            (Op::Sub, Number(start), _)
                if let Some(truth) = self.opposite(y)
                    && let Some(more) = start.checked_add(1) =>
            {
                self.two(Op::Add, truth, Number(more))
            }

            // Counts are sums of truths, turned round at the end. What uses one can often do that for nothing.
            (Op::Sub, ..) if let Some(x) = self.negative(x) => {
                let sum = self.two(Op::Add, x, y);
                self.two(Op::Sub, Number(0), sum)
            }

            (Op::SubToZero, ..) if xs.low >= ys.high => self.two(Op::Sub, x, y),
            // CPUs have it only for numbers with no sign.
            (Op::SubToZero, ..) if xs.low < 0 || ys.low < 0 => {
                let difference = self.two(Op::Sub, x, y);
                self.two(Op::Max, difference, Number(0))
            }
            _ => return None,
        })
    }

    fn simpler_comparison(&mut self, op: Op, [x, y]: [Traced; 2], [xs, ys, _]: [Span; 3]) -> Option<Traced> {
        Some(match (op, y) {
            (Op::Min, _) if x == y || xs.high <= ys.low => x,
            (Op::Max, _) if x == y || xs.low >= ys.high => x,
            (Op::Min, _) if ys.high <= xs.low => y,
            (Op::Max, _) if ys.low >= xs.high => y,

            (Op::Above, _) if x == y => FALSE,
            (Op::Equal, _) if x == y => TRUE,
            (Op::Above, _) if x == Number(0) && ys.is_within(Span::TRUTH) => y,
            (Op::Above | Op::Equal, _) if let Some([x, y]) = self.both_negative(x, y) => self.two(op, y, x),
            (Op::Above, Number(bar))
                if let Some([start, Number(more), _]) = self.parts(x, Op::Add)
                    && let Some(bar) = bar.checked_sub(more) =>
            {
                self.two(Op::Above, start, Number(bar))
            }
            (Op::Above, Number(bar @ 0..))
                if let Some([lanes, number, _]) = self.parts(x, Op::And)
                    && self.span(number).low > bar =>
            {
                lanes
            }
            _ => return None,
        })
    }

    fn simpler_logic(&mut self, op: Op, [x, y]: [Traced; 2], [_, ys, _]: [Span; 3]) -> Option<Traced> {
        let is_truth = ys.is_within(Span::TRUTH);
        let y_needs_x = x == y || self.parts(y, Op::And).is_some_and(|parts| parts[..2].contains(&x));

        Some(match (op, x, y) {
            (Op::And, TRUE, _) | (Op::AndNot | Op::Or, FALSE, _) => y,
            (Op::And, _, TRUE) | (Op::Or, _, FALSE) => x,
            (Op::And, _, Number(1)) => self.two(Op::Sub, Number(0), x),
            (Op::And, ..) if y_needs_x && (is_truth || self.parts(y, Op::And)?[0] == x) => y,
            (Op::AndNot, ..) if y_needs_x && is_truth => FALSE,
            (Op::Or, ..) if y_needs_x => x,

            (Op::And, ..) if let Some(x) = self.opposite(x) => self.two(Op::AndNot, x, y),
            (Op::And, ..) if let Some(y) = self.opposite(y) => self.two(Op::AndNot, y, x),
            (Op::AndNot, ..) if let Some(x) = self.opposite(x) => self.two(Op::And, x, y),

            // A comparison with a plain number can be turned round for nothing.
            (Op::AndNot, _, TRUE) => match self.parts(x, Op::Above)? {
                [value, Number(bar), _] => self.two(Op::Above, Number(bar.checked_add(1)?), value),
                [Number(bar), value, _] => self.two(Op::Above, value, Number(bar.checked_sub(1)?)),
                _ => return None,
            },
            _ => return None,
        })
    }

    fn simpler_choice(&mut self, lanes: Traced, yes: Traced, no: Traced) -> Option<Traced> {
        let by_same_lanes = |value| self.parts(value, Op::Select).filter(|parts| parts[0] == lanes);
        let (inner_yes, inner_no) = (by_same_lanes(yes), by_same_lanes(no));

        Some(match (lanes, yes, no) {
            _ if yes == no => yes,
            (FALSE, ..) => no,
            (Number(_), ..) => yes,
            _ if let Some(others) = self.opposite(lanes) => self.apply(Op::Select, [others, no, yes]),
            _ if let Some([_, yes, _]) = inner_yes => self.apply(Op::Select, [lanes, yes, no]),
            _ if let Some([_, _, no]) = inner_no => self.apply(Op::Select, [lanes, yes, no]),
            (_, _, Number(0)) => self.two(Op::And, lanes, yes),
            (_, Number(0), _) => self.two(Op::AndNot, lanes, no),
            _ => return None,
        })
    }
}
