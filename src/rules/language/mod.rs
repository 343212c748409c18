//! The one language of strategies and of qualities' formulas.
//!
//! A text is read into a tree ([`parse`]), and checked against a [`Vocabulary`] ([`check`]). That gives a [`term`],
//! which is worked out on lanes like any rule.

mod check;
mod parse;
mod term;

pub use check::{Dice, Kind, MAX_DICE, MAX_NUMBER, MAX_SIDES, Meaning, Vocabulary, plain_word};
pub use parse::{Syntax, syntax};
pub use term::{Expression, Toss};

/// What is wrong with a text.
#[derive(Debug)]
pub enum Fault {
    Problem(String),
    /// A name that is none of those that are `known`.
    Unknown {
        name: String,
        known: Vec<String>,
    },
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Fault::Problem(problem) => f.write_str(problem),
            Fault::Unknown { name, .. } => write!(f, "unknown value `{name}`"),
        }
    }
}

pub fn fault<T>(problem: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::Problem(problem.into()))
}
