//! Gives a tree its meaning: names are looked up, comparisons do not chain, and truths and numbers do not mix.

use super::parse::Syntax;
use super::term::{Term, Toss};
use super::{Fault, fault};
use crate::lanes::Op;

/// The most dice in a throw or a blow, and the most throws for a pull.
pub const MAX_DICE: i32 = 20;
pub const MAX_SIDES: i32 = 100;
pub const MAX_NUMBER: i32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Truth,
}

/// What a name, or a part of a text, stands for.
pub struct Meaning<T> {
    pub it: T,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dice {
    Thrown,
    /// `2D` is two, as in "two more dice".
    Counted,
}

/// The names that a text may use, and what it must come to.
pub trait Vocabulary {
    type Value: Copy;

    /// What messages call such a text.
    fn noun(&self) -> &'static str;

    fn has_dice(&self) -> bool;

    /// `name` is in lower case, and in British spelling.
    fn look_up(&self, name: &str) -> Result<Meaning<Self::Value>, Fault>;

    /// What dice mean where they are the result. In a comparison they are always thrown.
    fn dice_as_result(&self) -> Dice {
        Dice::Thrown
    }

    /// What the whole comes to where it ends in `X if C`, and C fails. Otherwise that is 0.
    fn unchanged(&self) -> Option<Self::Value> {
        None
    }

    /// Whether a text may divide by this value, which is then one number all through a fight.
    fn is_divisor(&self, _value: Self::Value) -> bool {
        false
    }

    /// Refuses a text that comes to the wrong kind of thing.
    fn accept(&self, kind: Kind) -> Result<(), Fault>;
}

type Checked<V> = Result<Meaning<Term<V>>, Fault>;
pub type Words<'a, V> = &'a dyn Vocabulary<Value = V>;

impl Kind {
    pub fn described(self) -> &'static str {
        if self == Kind::Truth { "something true or false" } else { "a number" }
    }
}

/// `2D`, `2d10` or `d6`.
fn throw<V: Copy>(word: &str, count: &str, sides: &str, vocabulary: Words<V>, dice: Dice) -> Checked<V> {
    let number = |digits: &str, usual: i32| if digits.is_empty() { Ok(usual) } else { digits.parse() };
    if !vocabulary.has_dice() {
        return fault(format!("a {} throws no dice, so it cannot have `{word}`", vocabulary.noun()));
    }

    let term = match (number(count, 1), number(sides, 6), dice) {
        (Ok(count @ 1..=MAX_DICE), Ok(6), Dice::Counted) => Term::Number(count),
        (Ok(1..=MAX_DICE), _, Dice::Counted) => {
            return fault(format!(
                "`{word}`: damage dice have six sides. To add the throw of others, put it in damage-dm"
            ));
        }
        (Ok(count @ 1..=MAX_DICE), Ok(sides @ 2..=MAX_SIDES), _) => Term::Dice(Toss { count, sides }),
        (Ok(1..=MAX_DICE), ..) => return fault(format!("`{word}`: a die has 2 to {MAX_SIDES} sides")),
        _ => return fault(format!("`{word}`: a throw has 1 to {MAX_DICE} dice")),
    };
    Ok(Meaning { it: term, kind: Kind::Number })
}

/// In lower case, and in British spelling.
pub fn plain_word(word: &str) -> String {
    word.to_lowercase().replace("defense", "defence").replace("offense", "offence")
}

fn word<V: Copy>(word: &str, vocabulary: Words<V>, dice: Dice) -> Checked<V> {
    let plain = plain_word(word);
    let is_digits = |text: &str| text.bytes().all(|letter| letter.is_ascii_digit());

    if let Ok(truth) = plain.parse::<bool>() {
        return Ok(Meaning { it: Term::truth(truth), kind: Kind::Truth });
    }
    if is_digits(word) {
        return match word.parse() {
            Ok(n) if n <= MAX_NUMBER => Ok(Meaning { it: Term::Number(n), kind: Kind::Number }),
            _ => fault(format!("{word} is too large: numbers go up to {MAX_NUMBER}")),
        };
    }
    if let Some((count, sides)) = plain.split_once('d').filter(|_| plain != "d")
        && is_digits(count)
        && is_digits(sides)
    {
        return throw(word, count, sides, vocabulary, dice);
    }

    let Meaning { it, kind } = vocabulary.look_up(&plain)?;
    Ok(Meaning { it: Term::Value(it), kind })
}

/// The term of something that `keyword` needs to be true or false.
fn truth<V: Copy>(keyword: &str, syntax: &Syntax, vocabulary: Words<V>) -> Result<Term<V>, Fault> {
    match checked(syntax, vocabulary, Dice::Thrown)? {
        Meaning { it, kind: Kind::Truth } => Ok(it),
        _ => fault(format!(
            "`{keyword}` needs something true or false, not a number: compare the number with another"
        )),
    }
}

fn is_comparison(syntax: &Syntax) -> bool {
    matches!(syntax, Syntax::Pair(op, ..) if op.contains(['<', '>', '=']))
}

fn pair<V: Copy>(word: &str, left: &Syntax, right: &Syntax, vocabulary: Words<V>, dice: Dice) -> Checked<V> {
    use Kind::{Number, Truth};

    let left = checked(left, vocabulary, dice)?;
    let right = checked(right, vocabulary, if word == "/" { Dice::Thrown } else { dice })?;
    let (takes, gives) = match word {
        "or" | "and" => (Truth, Truth),
        "==" | "!=" => (left.kind, Truth),
        "<" | "<=" | ">=" | ">" => (Number, Truth),
        _ => (Number, Number),
    };

    if [left.kind, right.kind] != [takes; 2] {
        let needs = takes.described();
        return fault(format!("`{word}` needs {needs} on both sides: truth values and numbers do not mix"));
    }
    let is_divisor = match right.it {
        Term::Number(number) => number > 0,
        Term::Value(value) => vocabulary.is_divisor(value),
        _ => false,
    };
    if word == "/" && !is_divisor {
        return fault(
            "`/` divides only by a whole number above 0, or by a quality's `n`: write it like `points / 2`",
        );
    }
    Ok(Meaning { it: term_of(word, left.it, right.it), kind: gives })
}

fn term_of<V: Copy>(word: &str, left: Term<V>, right: Term<V>) -> Term<V> {
    match word {
        // A player throws no dice once the answer is known.
        "and" => Term::choice(left, right, Term::truth(false)),
        "or" => Term::choice(left, Term::truth(true), right),

        "==" => Term::pair(Op::Equal, left, right),
        "!=" => Term::pair(Op::Equal, left, right).opposite(),
        ">" => Term::pair(Op::Above, left, right),
        "<=" => Term::pair(Op::Above, left, right).opposite(),
        "<" => Term::pair(Op::Above, right, left),
        ">=" => Term::pair(Op::Above, right, left).opposite(),

        "+" => Term::pair(Op::Add, left, right),
        "-" => Term::pair(Op::Sub, left, right),
        "*" => Term::pair(Op::Mul, left, right),
        "/" => Term::Quotient(Box::new([left, right])),
        "min" => Term::pair(Op::Min, left, right),
        _ => Term::pair(Op::Max, left, right),
    }
}

/// `no` is what follows `else`, or what stands for that.
fn choice<V: Copy>(
    yes: &Syntax,
    when: &Syntax,
    no: Option<Checked<V>>,
    vocabulary: Words<V>,
    dice: Dice,
) -> Checked<V> {
    let Meaning { it: yes, kind } = checked(yes, vocabulary, dice)?;
    let when = truth("if", when, vocabulary)?;

    let term = match no.transpose()? {
        None => Term::choice(when, yes, Term::Number(0)),
        Some(no) if no.kind == kind => Term::choice(when, yes, no.it),
        Some(_) => {
            let needs = kind.described();
            return fault(format!(
                "`else` needs {needs}, like what comes before `if`: truth values and numbers do not mix"
            ));
        }
    };
    Ok(Meaning { it: term, kind })
}

fn checked<V: Copy>(syntax: &Syntax, vocabulary: Words<V>, dice: Dice) -> Checked<V> {
    match syntax {
        Syntax::Word(text) => word(text, vocabulary, dice),
        Syntax::Brackets(inner) => checked(inner, vocabulary, dice),
        Syntax::Not(inner) => {
            Ok(Meaning { it: truth("not", inner, vocabulary)?.opposite(), kind: Kind::Truth })
        }
        Syntax::Pair(_, left, right)
            if is_comparison(syntax) && (is_comparison(left) || is_comparison(right)) =>
        {
            fault("comparisons do not chain: write `a < b and b < c`")
        }
        Syntax::Pair(word, left, right) => pair(word, left, right, vocabulary, dice),
        Syntax::Choice { yes, when, no } => {
            choice(yes, when, no.as_deref().map(|no| checked(no, vocabulary, dice)), vocabulary, dice)
        }
    }
}

/// The whole text, or what follows its last `else`.
pub fn whole<V: Copy>(syntax: &Syntax, vocabulary: Words<V>) -> Checked<V> {
    let dice = vocabulary.dice_as_result();
    let unchanged =
        || vocabulary.unchanged().map(|it| Ok(Meaning { it: Term::Value(it), kind: Kind::Number }));

    match syntax {
        Syntax::Brackets(inner) => whole(inner, vocabulary),
        Syntax::Choice { yes, when, no } => choice(
            yes,
            when,
            no.as_deref().map(|no| whole(no, vocabulary)).or_else(unchanged),
            vocabulary,
            dice,
        ),
        _ => checked(syntax, vocabulary, dice),
    }
}
