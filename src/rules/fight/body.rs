//! The three characteristics that take wounds.

use crate::lanes::{Lanes, Mask, carried};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Body<L> {
    pub str: L,
    pub dex: L,
    pub end: L,
}
carried!(Body: str, dex, end);

impl<L: Lanes> Body<L> {
    pub fn new(scores: [impl Into<L>; 3]) -> Self {
        let [str, dex, end] = scores.map(Into::into);
        Body { str, dex, end }
    }

    /// This in `lanes`, and `other` in the rest.
    pub fn or_else(self, lanes: Mask<L>, other: Self) -> Self {
        self.combined(other, |one, other| lanes.select(one, other))
    }

    pub fn combined(self, other: Self, combine: impl Fn(L, L) -> L) -> Self {
        Body {
            str: combine(self.str, other.str),
            dex: combine(self.dex, other.dex),
            end: combine(self.end, other.end),
        }
    }

    pub fn scores(self) -> [L; 3] {
        [self.str, self.dex, self.end]
    }

    pub fn total(self) -> L {
        L::sum(self.scores())
    }

    pub fn has_no_zero(self) -> Mask<L> {
        self.str.min(self.dex).min(self.end).above(0)
    }

    /// How many of the three are at zero.
    pub fn zeros(self) -> L {
        L::from(0).count(self.str.is(0)).count(self.dex.is(0)).count(self.end.is(0))
    }

    /// How many of the three are lower than in `other`.
    pub fn below(self, other: Self) -> L {
        L::from(0)
            .count(self.str.below(other.str))
            .count(self.dex.below(other.dex))
            .count(self.end.below(other.end))
    }
}
