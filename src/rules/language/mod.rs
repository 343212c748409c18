//! The one language of strategies and of qualities' formulas.
//!
//! A text is read into a tree ([`parse`]), checked against a [`Vocabulary`] ([`check`]), and compiled to a few
//! steps on lanes ([`compile`]). The same steps run on [`Span`]s, which says how large its numbers can get.

mod check;
mod compile;
mod parse;
mod program;
mod span;

pub use check::{Dice, Kind, MAX_NUMBER, Meaning, Vocabulary};
pub use compile::REGISTERS;
pub use program::{Program, Values};
pub use span::{Extent, Span};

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
