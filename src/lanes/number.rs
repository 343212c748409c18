//! A number in each of several fights, and a truth in each.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, Mul, Neg, Not, Sub};
use std::sync::Arc;

use super::{Carried, LANES, Op, Span};

/// A count that is sure to be no higher takes no loop.
const MOST_UNROLLED: i32 = 5;

/// A truth in each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mask<L>(pub L);

impl<L: Lanes> Mask<L> {
    pub fn everywhere() -> Self {
        true.into()
    }

    pub fn nowhere() -> Self {
        false.into()
    }

    /// `yes` in these lanes, and `no` in the others.
    pub fn select(self, yes: impl Into<L>, no: impl Into<L>) -> L {
        L::apply(Op::Select, [self.0, yes.into(), no.into()])
    }

    /// 1 in these lanes, and 0 in the others.
    pub fn number(self) -> L {
        L::from(1).only_where(self)
    }

    /// False if it is sure to hold in no lane.
    pub fn may_hold(self) -> bool {
        self.0.known() != Some(0)
    }

    pub fn any(masks: impl IntoIterator<Item = Self>) -> Self {
        masks.into_iter().fold(Self::nowhere(), BitOr::bitor)
    }
}

impl<L: Lanes> From<bool> for Mask<L> {
    fn from(holds: bool) -> Self {
        Mask(L::from(-i32::from(holds)))
    }
}

impl<L: Lanes, M: Into<Mask<L>>> BitAnd<M> for Mask<L> {
    type Output = Self;
    fn bitand(self, other: M) -> Self {
        Mask(self.0.with(Op::And, other.into().0))
    }
}

impl<L: Lanes, M: Into<Mask<L>>> BitOr<M> for Mask<L> {
    type Output = Self;
    fn bitor(self, other: M) -> Self {
        Mask(self.0.with(Op::Or, other.into().0))
    }
}

impl<L: Lanes> Not for Mask<L> {
    type Output = Self;
    fn not(self) -> Self {
        Mask(self.0.with(Op::AndNot, -1))
    }
}

pub struct Division<L> {
    pub quotient: L,
    pub remainder: L,
}

/// From each of its values in so many lanes, to the lanes that say yes as bits.
type Answer = dyn Fn(&[[i32; LANES]], usize) -> u64 + Send + Sync;

/// What only Rust code can answer. Two with the same name count as the same.
#[derive(Clone)]
pub struct Question {
    pub name: String,
    pub answer: Arc<Answer>,
}

impl PartialEq for Question {
    fn eq(&self, other: &Question) -> bool {
        self.name == other.name
    }
}

/// A whole number in each lane. Wherever it takes another, a plain number stands for itself in every lane.
pub trait Lanes:
    Copy
    + Debug
    + Default
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + From<i32>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Add<i32, Output = Self>
    + Sub<i32, Output = Self>
    + Mul<i32, Output = Self>
{
    fn apply(op: Op, operands: [Self; 3]) -> Self;

    fn span(self) -> Span;

    /// Its number, if that is the same in all lanes and is known already.
    fn known(self) -> Option<i32>;

    /// Whether it is known to be the same in all lanes, whatever that is.
    fn is_uniform(self) -> bool;

    /// Makes that known of it.
    fn as_uniform(self) -> Self;

    /// For `self` of 0 or more, and a `divisor` of 1 or more.
    fn divide(self, divisor: impl Into<Self>) -> Division<Self>;

    /// Skips `body` if no lane wants it. It changes only `state`, and must leave the other lanes as they are.
    fn when<S: Carried<Self>>(lanes: Mask<Self>, state: &mut S, body: impl FnOnce(&mut S));

    /// Runs `body`, and again while it returns any lanes. It changes only `state`.
    fn repeat<S: Carried<Self>>(state: &mut S, body: impl FnMut(&mut S) -> Mask<Self>);

    /// Those of `lanes` in which the answer is yes.
    fn ask(lanes: Mask<Self>, question: Question, values: &[Self]) -> Mask<Self>;

    /// Runs `body` in the lanes where the state `goes_on`, until there are none.
    fn repeat_while<S: Carried<Self>>(
        state: &mut S,
        goes_on: impl Fn(&S) -> Mask<Self>,
        mut body: impl FnMut(&mut S, Mask<Self>),
    ) {
        Self::when(goes_on(state), state, |state| {
            Self::repeat(state, |state| {
                body(state, goes_on(state));
                goes_on(state)
            })
        });
    }

    /// Runs `body` `self` times. It is told which time it is, from 0, and the lanes that have so many.
    fn times<S: Carried<Self>>(self, state: &mut S, mut body: impl FnMut(&mut S, Self, Mask<Self>)) {
        let most = self.span().high;
        if most <= MOST_UNROLLED {
            return (0..most).for_each(|nth| body(state, nth.into(), self.above(nth)));
        }

        Self::repeat_while(
            &mut (state, &mut Self::from(0)),
            |(_, nth)| self.above(**nth),
            |(state, nth), lanes| {
                body(state, nth.as_uniform(), lanes);
                **nth = **nth + 1;
            },
        );
    }

    fn with(self, op: Op, other: impl Into<Self>) -> Self {
        Self::apply(op, [self, other.into(), Self::from(0)])
    }

    fn above(self, other: impl Into<Self>) -> Mask<Self> {
        Mask(self.with(Op::Above, other))
    }

    fn below(self, other: impl Into<Self>) -> Mask<Self> {
        other.into().above(self)
    }

    fn at_most(self, other: impl Into<Self>) -> Mask<Self> {
        !self.above(other)
    }

    fn at_least(self, other: impl Into<Self>) -> Mask<Self> {
        !self.below(other)
    }

    fn is(self, other: impl Into<Self>) -> Mask<Self> {
        Mask(self.with(Op::Equal, other))
    }

    fn is_odd(self) -> Mask<Self> {
        self.with(Op::Parity, 1).is(1)
    }

    fn min(self, other: impl Into<Self>) -> Self {
        self.with(Op::Min, other)
    }

    fn max(self, other: impl Into<Self>) -> Self {
        self.with(Op::Max, other)
    }

    /// The difference, or 0 if `other` is more.
    fn saturating_sub(self, other: impl Into<Self>) -> Self {
        self.with(Op::SubToZero, other)
    }

    /// Zero in the other lanes.
    fn only_where(self, lanes: impl Into<Mask<Self>>) -> Self {
        lanes.into().0.with(Op::And, self)
    }

    /// One more in these lanes.
    fn count(self, lanes: Mask<Self>) -> Self {
        self - lanes.0
    }

    /// In each lane, the item of `row` at the place that this says. Beyond its end it is the first.
    fn look_up(self, row: &[Self]) -> Self {
        (0..).zip(row).skip(1).fold(row[0], |found, (place, &item)| self.is(place).select(item, found))
    }

    /// In each lane, the `value` of the item at the place that this says. Beyond either end it is that of the end.
    fn look_up_by<T>(self, items: &[T], mut value: impl FnMut(&T) -> Self) -> Self {
        let Span { low, high } = self.span();
        let [low, high] = [low, high].map(|end| end.clamp(0, items.len() as i32 - 1));

        let mut before = value(&items[low as usize]);
        let mut found = before;
        for place in low + 1..=high {
            let here = value(&items[place as usize]);
            if here != std::mem::replace(&mut before, here) {
                found = self.at_least(place).select(here, found);
            }
        }
        found
    }

    /// Those that are known are added last, so that they become one step.
    fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        let mut known = Self::from(0);
        let mut others = Self::from(0);

        for term in terms {
            let sum = if term.known().is_some() { &mut known } else { &mut others };
            *sum = *sum + term;
        }
        others + known
    }
}

/// Gives a kind of lanes its operators.
macro_rules! arithmetic {
    ($lanes:ident) => {
        arithmetic!($lanes: Add add, Sub sub, Mul mul);

        impl std::ops::Neg for $lanes {
            type Output = $lanes;
            fn neg(self) -> $lanes {
                $lanes::from(0) - self
            }
        }
    };
    ($lanes:ident: $($op:ident $method:ident),+) => {$(
        impl<N: Into<$lanes>> std::ops::$op<N> for $lanes {
            type Output = $lanes;
            fn $method(self, other: N) -> $lanes {
                self.with(Op::$op, other)
            }
        }
    )+};
}
pub(super) use arithmetic;
