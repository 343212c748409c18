//! A single lane: one fight, worked out at once.

use super::number::{Division, arithmetic};
use super::{Carried, LANES, Lanes, Mask, Op, Question, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct One(pub i32);

impl From<i32> for One {
    fn from(number: i32) -> One {
        One(number)
    }
}

arithmetic!(One);

impl Mask<One> {
    pub fn holds(self) -> bool {
        self.0 != One(0)
    }
}

impl Lanes for One {
    #[inline]
    fn apply(op: Op, [x, y, z]: [One; 3]) -> One {
        One(op.of_numbers([x.0, y.0, z.0]))
    }

    fn span(self) -> Span {
        Span::of(self.0)
    }

    fn known(self) -> Option<i32> {
        Some(self.0)
    }

    fn is_uniform(self) -> bool {
        true
    }

    fn as_uniform(self) -> One {
        self
    }

    fn divide(self, divisor: impl Into<One>) -> Division<One> {
        let One(divisor) = divisor.into();
        Division { quotient: One(self.0 / divisor), remainder: One(self.0 % divisor) }
    }

    fn when<S: Carried<One>>(lanes: Mask<One>, state: &mut S, body: impl FnOnce(&mut S)) {
        if lanes.holds() {
            body(state);
        }
    }

    fn repeat<S: Carried<One>>(state: &mut S, mut body: impl FnMut(&mut S) -> Mask<One>) {
        while body(state).holds() {}
    }

    fn ask(lanes: Mask<One>, question: Question, values: &[One]) -> Mask<One> {
        let rows = || values.iter().map(|value| [value.0; LANES]).collect::<Vec<_>>();
        (lanes.holds() && (question.answer)(&rows(), 1) & 1 == 1).into()
    }
}
