//! What a value is taken to be as a loop or a station begins. It is traced again until every guess has held.

use super::Traced;
use crate::lanes::Span;

#[derive(Clone, Copy, PartialEq)]
pub enum Guess {
    Always(Traced),
    Within { span: Span, has_grown: bool },
}

impl Guess {
    /// Allows for `value` too, and returns whether it had to. `span_of` knows both that and the guess.
    pub fn allow(&mut self, value: Traced, span_of: impl Fn(Traced) -> Span) -> bool {
        let (old, has_grown) = match *self {
            Guess::Always(same) if same == value => return false,
            Guess::Within { span, .. } if span_of(value).is_within(span) => return false,
            Guess::Always(same) => (span_of(same), false),
            Guess::Within { span, has_grown } => (span, has_grown),
        };

        // What falls is likely to reach 0. What grows twice is taken to have no end.
        let Span { low, high } = old.or(span_of(value));
        let low = match low {
            _ if low == old.low => low,
            0.. => 0,
            _ if has_grown && low < -1 => i32::MIN,
            _ => low,
        };
        let high = if high > old.high.max(0) && has_grown { i32::MAX } else { high };

        *self = Guess::Within { span: Span::new(low, high), has_grown: true };
        true
    }
}
