//! A text that has been understood, and what it comes to.

use super::check::{Words, whole};
use super::{Fault, parse};
use crate::lanes::{Lanes, Mask, Op, Span};

/// Some dice that are alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Toss {
    pub count: i32,
    pub sides: i32,
}

/// Rounded down, below 0 too.
fn quotient<L: Lanes>(dividend: L, divisor: L) -> L {
    let divisor = divisor.max(1);
    let below_zero = dividend.below(0);

    // So -1 / 2 is -1 - 0 / 2.
    let size = below_zero.select(L::from(-1) - dividend, dividend).max(0).divide(divisor).quotient;
    below_zero.select(L::from(-1) - size, size)
}

/// A truth is held as in a [`Mask`].
#[derive(Clone, Debug, PartialEq)]
pub enum Term<V> {
    Number(i32),
    Value(V),
    Dice(Toss),
    Quotient(Box<[Term<V>; 2]>),
    Pair(Op, Box<[Term<V>; 2]>),
    /// The condition, the value where it holds, and the value elsewhere.
    Choice(Box<[Term<V>; 3]>),
}

impl<V: Copy> Term<V> {
    pub fn truth(holds: bool) -> Self {
        Term::Number(-i32::from(holds))
    }

    pub fn pair(op: Op, left: Self, right: Self) -> Self {
        Term::Pair(op, Box::new([left, right]))
    }

    pub fn choice(when: Self, yes: Self, no: Self) -> Self {
        Term::Choice(Box::new([when, yes, no]))
    }

    pub fn opposite(self) -> Self {
        Term::pair(Op::AndNot, self, Term::truth(true))
    }

    /// Itself and all within it.
    fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut unvisited = vec![self];

        std::iter::from_fn(move || {
            let term = unvisited.pop()?;
            match term {
                Term::Pair(_, parts) | Term::Quotient(parts) => unvisited.extend(&parts[..]),
                Term::Choice(parts) => unvisited.extend(&parts[..]),
                _ => {}
            }
            Some(term)
        })
    }

    fn work_out<L: Lanes>(
        &self,
        asked: Mask<L>,
        value: &impl Fn(V) -> L,
        throw: &mut impl FnMut(Toss, Mask<L>) -> L,
    ) -> L {
        match self {
            Term::Number(number) => L::from(*number),
            Term::Value(name) => value(*name),
            Term::Dice(dice) => throw(*dice, asked),
            Term::Quotient(parts) => {
                let [dividend, divisor] = parts.each_ref().map(|part| part.work_out(asked, value, throw));
                quotient(dividend, divisor)
            }
            Term::Pair(op, parts) => {
                let [left, right] = parts.each_ref().map(|part| part.work_out(asked, value, throw));
                left.with(*op, right)
            }

            // A player throws no dice for the branch that he does not take.
            Term::Choice(parts) => {
                let [when, yes, no] = &**parts;
                let holds = Mask(when.work_out(asked, value, throw));
                let yes = yes.work_out(asked & holds, value, throw);
                holds.select(yes, no.work_out(asked & !holds, value, throw))
            }
        }
    }

    fn span(&self, span_of: &impl Fn(V) -> Span, may_overflow: &mut bool) -> Span {
        let mut of = |part: &Term<V>| part.span(span_of, may_overflow);
        let span = match self {
            Term::Number(number) => Span::of(*number),
            Term::Value(name) => span_of(*name),
            Term::Dice(dice) => Span::new(dice.count, dice.count * dice.sides),
            Term::Quotient(parts) => {
                let [dividend, divisor] = parts.each_ref().map(of);
                let by = |end: i32| {
                    Span::new(dividend.low.div_euclid(end.max(1)), dividend.high.div_euclid(end.max(1)))
                };
                by(divisor.low).or(by(divisor.high))
            }
            Term::Pair(op, parts) => op.of_spans([of(&parts[0]), of(&parts[1]), Span::of(0)]),
            Term::Choice(parts) => Op::Select.of_spans(parts.each_ref().map(of)),
        };

        *may_overflow |= span.is_endless();
        span
    }
}

/// A text over values `V`.
#[derive(Clone, Debug)]
pub struct Expression<V> {
    text: String,
    term: Term<V>,
    /// Each value that it reads, as often as it does.
    values: Vec<V>,
    /// The dice of each of its throws.
    throws: Vec<Toss>,
}

impl<V> PartialEq for Expression<V> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl<V: Copy> Expression<V> {
    pub fn new(text: &str, vocabulary: Words<V>) -> Result<Self, Fault> {
        let meaning = whole(&parse::syntax(text, vocabulary.noun())?, vocabulary)?;
        vocabulary.accept(meaning.kind)?;

        let term = meaning.it;
        let values = term
            .parts()
            .filter_map(|part| if let Term::Value(it) = *part { Some(it) } else { None })
            .collect();
        let throws = term
            .parts()
            .filter_map(|part| if let Term::Dice(it) = *part { Some(it) } else { None })
            .collect();
        Ok(Expression { text: text.trim().to_string(), term, values, throws })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn values(&self) -> &[V] {
        &self.values
    }

    pub fn throws(&self) -> &[Toss] {
        &self.throws
    }

    /// Whether it divides by one of its values.
    pub fn divides_by_a_value(&self) -> bool {
        self.term
            .parts()
            .any(|part| matches!(part, Term::Quotient(parts) if matches!(parts[1], Term::Value(_))))
    }

    /// What it comes to in the lanes that are `asked`. The others get some number that means nothing.
    pub fn work_out<L: Lanes>(
        &self,
        asked: Mask<L>,
        value: impl Fn(V) -> L,
        mut throw: impl FnMut(Toss, Mask<L>) -> L,
    ) -> L {
        self.term.work_out(asked, &value, &mut throw)
    }

    /// What it can come to, or None if any number on the way could pass the widest lanes.
    pub fn span(&self, span_of: impl Fn(V) -> Span) -> Option<Span> {
        let mut may_overflow = false;
        let span = self.term.span(&span_of, &mut may_overflow);
        (!may_overflow).then_some(span)
    }
}
