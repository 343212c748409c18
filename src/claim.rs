//! What a report says, with the tests that make it true.
//!
//! A study's analysis finds something, and its sentence names what must be so of the figures for the words to hold. A
//! property test holds every claim to that, so a sentence that says more than was found is caught.

use std::ops::{Add, Deref, Sub};
use std::sync::Arc;

use crate::rules::Case;
use crate::scenario::Figure;

/// One or two sentences.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    /// The words.
    pub text: String,
    /// There are none where it only quotes figures, or tells of the set-up.
    pub tests: Vec<Test>,
}

/// A sum of figures lies in a range.
#[derive(Clone, Debug)]
pub struct Test {
    /// What is measured.
    pub sum: Sum,
    /// Its ends count.
    pub between: [f64; 2],
}

/// Figures of summary.csv, each with a weight.
#[derive(Clone, Debug, Default)]
pub struct Sum(pub Vec<Addend>);

/// One figure of one case.
#[derive(Clone, Debug)]
pub struct Addend {
    /// The case.
    pub of: Subject,
    /// The column.
    pub figure: Figure,
    /// What it is multiplied by.
    pub weight: f64,
}

/// A case that a claim is about.
#[derive(Clone, Debug)]
pub enum Subject {
    /// By its place in the run.
    Fought(usize),
    /// One that the reader would get by taking its advice.
    Foreseen(Arc<Case>),
}

impl Claim {
    pub(crate) fn new(text: impl Into<String>, tests: impl IntoIterator<Item = Test>) -> Claim {
        Claim { text: text.into(), tests: tests.into_iter().collect() }
    }

    /// The same claim in other words.
    pub(crate) fn worded(self, words: impl FnOnce(&str) -> String) -> Claim {
        Claim { text: words(&self.text), ..self }
    }

    /// One after the other.
    pub(crate) fn all(claims: impl IntoIterator<Item = Claim>) -> Claim {
        claims.into_iter().filter(|claim| !claim.is_empty()).fold(Claim::default(), |mut all, next| {
            all.text = format!("{all} {next}").trim_start().to_string();
            all.tests.extend(next.tests);
            all
        })
    }
}

impl From<String> for Claim {
    fn from(text: String) -> Claim {
        Claim::new(text, [])
    }
}

impl Deref for Claim {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl std::fmt::Display for Claim {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

impl Sum {
    pub(crate) fn of(of: Subject, figure: Figure) -> Sum {
        Sum(vec![Addend { of, figure, weight: 1.0 }])
    }

    pub(crate) fn times(mut self, factor: f64) -> Sum {
        self.0.iter_mut().for_each(|addend| addend.weight *= factor);
        self
    }

    /// Their mean, by these weights.
    pub(crate) fn blend(parts: impl IntoIterator<Item = (Sum, f64)>) -> Sum {
        let add = |(all, weights): (Sum, f64), (part, weight): (Sum, f64)| {
            (all + part.times(weight), weights + weight)
        };
        let (all, weights) = parts.into_iter().fold((Sum::default(), 0.0), add);
        all.times(1.0 / weights)
    }

    pub(crate) fn mean(parts: impl IntoIterator<Item = Sum>) -> Sum {
        Sum::blend(parts.into_iter().map(|part| (part, 1.0)))
    }

    pub(crate) fn between(self, low: f64, high: f64) -> Test {
        Test { sum: self, between: [low, high] }
    }

    pub(crate) fn at_least(self, least: f64) -> Test {
        self.between(least, f64::INFINITY)
    }

    pub(crate) fn within(self, most: f64) -> Test {
        self.between(-most, most)
    }

    /// It goes the way of `sign`, by so much at the least.
    pub(crate) fn goes(self, sign: f64, least: f64) -> Test {
        self.times(sign.signum()).at_least(least)
    }
}

impl Add for Sum {
    type Output = Sum;

    fn add(mut self, other: Sum) -> Sum {
        self.0.extend(other.0);
        self
    }
}

impl Sub for Sum {
    type Output = Sum;

    fn sub(self, other: Sum) -> Sum {
        self.add(other.times(-1.0))
    }
}
