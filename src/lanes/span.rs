//! The least and the greatest that a value can be.

/// Every number from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub low: i32,
    pub high: i32,
}

impl Span {
    pub const ANY: Span = Span::new(i32::MIN, i32::MAX);
    /// A truth is -1 where it holds, and else 0.
    pub const TRUTH: Span = Span::new(-1, 0);

    pub const fn new(low: i32, high: i32) -> Span {
        Span { low, high }
    }

    pub const fn of(number: i32) -> Span {
        Span::new(number, number)
    }

    /// Its one number, if it has no other.
    pub fn only(self) -> Option<i32> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn has(self, number: i32) -> bool {
        (self.low..=self.high).contains(&number)
    }

    pub fn is_within(self, other: Span) -> bool {
        other.has(self.low) && other.has(self.high)
    }

    /// The least span that holds both.
    pub fn or(self, other: Span) -> Span {
        Span::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Whether it reaches where numbers are held back.
    pub fn is_endless(self) -> bool {
        self.low == i32::MIN || self.high == i32::MAX
    }

    /// The span of a truth that `may` hold, and that `must`.
    pub(super) fn truth(may: bool, must: bool) -> Span {
        Span::new(-i32::from(may), -i32::from(must))
    }
}
