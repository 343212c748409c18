//! Qualities and house rules: named sets of [`Effect`]s, each with a [`Formula`].
//!
//! A case's are gathered into what is [`InForce`], which the rules ask at a few places. A formula sees the [`Facts`]
//! that were noted as its attack or its blow began.

mod effect;
mod facts;
mod formula;
mod in_force;

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::rules::language::{Fault, MAX_NUMBER};
pub use effect::{Effect, Occasion, Party, Telling};
pub use facts::{Facts, Seen};
pub use formula::{Fact, Formula, Personal, Placing, Shared};
pub use in_force::{Event, InForce};

/// The most in one list, and the most house rules.
pub const MAX_HELD: usize = 64;
/// The largest `n`, either way.
pub const MAX_N: i32 = MAX_NUMBER;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Quality {
    pub name: String,
    pub effects: BTreeMap<Effect, Formula>,
}

/// A quality as it is stored.
#[derive(Serialize, Deserialize)]
struct Written {
    name: String,
    effects: BTreeMap<Effect, String>,
}

impl From<Quality> for Written {
    fn from(Quality { name, effects }: Quality) -> Written {
        let texts = effects.into_iter().map(|(effect, formula)| (effect, formula.text().to_string()));
        Written { name, effects: texts.collect() }
    }
}

impl TryFrom<Written> for Quality {
    type Error = Fault;
    fn try_from(Written { name, effects }: Written) -> Result<Quality, Fault> {
        let formulas = effects.into_iter().map(|(effect, text)| Ok((effect, Formula::new(&text, &effect)?)));
        Ok(Quality { name, effects: formulas.collect::<Result<_, _>>()? })
    }
}

impl Quality {
    /// All of them on one line.
    pub fn formulas(&self) -> String {
        self.effects.iter().map(|(effect, formula)| format!("{effect} = {}", formula.text())).join("; ")
    }

    pub fn reads_n(&self) -> bool {
        self.effects.values().flat_map(Formula::values).any(|&fact| fact == Fact::N)
    }
}

/// A quality, as someone holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Held {
    #[serde(flatten)]
    pub quality: Arc<Quality>,
    pub n: i32,
}

impl Held {
    pub fn name(&self) -> &str {
        &self.quality.name
    }
}

/// As a list of qualities has it.
impl std::fmt::Display for Held {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.n {
            1 => f.write_str(self.name()),
            n @ 0.. => write!(f, "{}-{n}", self.name()),
            n => write!(f, "{} ({n})", self.name()),
        }
    }
}

/// A quality that everyone holds, while it is on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HouseRule {
    #[serde(flatten)]
    pub held: Held,
    pub on: bool,
}

words! {
    /// Whose list a quality is in.
    Source { Own = "own", Weapon = "weapon", Armor = "armor" }
}
