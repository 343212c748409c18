//! Qualities and house rules: named sets of [`Effect`]s, each with a [`Formula`].
//!
//! A case's are gathered into what is [`InForce`], which the rules ask at a few places. A formula sees the [`Facts`]
//! that were noted as its attack or its blow began.

mod changes;
mod counter;
mod effect;
mod facts;
mod formula;
mod in_force;
mod paying;

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::rules::language::{Fault, MAX_NUMBER, fault};
pub use changes::Sheet;
pub use counter::{
    Change, Counter, Counters, FOE, Fund, MAX_COUNT, MAX_COUNTERS, Moment, Name, Pool, Price, Refresh, Start,
    Whose,
};
pub use effect::{Effect, Occasion, Party, Telling};
pub use facts::{Attempt, Facts, Seen, count_of};
pub use formula::{Fact, Formula, Personal, Placing, Purpose, Shared};
pub use in_force::{Event, InForce};
pub use paying::{Payer, Penniless, Purse, Spending};

/// The most in one list, and the most house rules.
pub const MAX_HELD: usize = 64;
/// The largest `n`, either way.
pub const MAX_N: i32 = MAX_NUMBER;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Quality {
    pub name: String,
    pub effects: BTreeMap<Effect, Formula>,
    pub changes: Vec<Change>,
    /// If it is a paid rule, which has one effect.
    pub price: Option<Price>,
}

pub const PAID_FROM: &str = "paid-from";
pub const COST: &str = "cost";

/// A quality as it is stored: each text by its key.
#[derive(Serialize, Deserialize)]
struct Written {
    name: String,
    effects: BTreeMap<String, String>,
}

impl From<Quality> for Written {
    fn from(quality: Quality) -> Written {
        Written { effects: quality.lines().into_iter().collect(), name: quality.name }
    }
}

impl TryFrom<Written> for Quality {
    type Error = Fault;

    fn try_from(Written { name, mut effects }: Written) -> Result<Quality, Fault> {
        let [fund, cost] = [PAID_FROM, COST].map(|key| effects.remove(key));
        let mut quality = Quality { name, ..Quality::default() };

        for (key, text) in &effects {
            let change = key
                .split_once('.')
                .and_then(|(moment, counter)| moment.parse().ok().zip(Counters::Any.find(counter)));
            match (key.parse(), change) {
                (Ok(effect), _) => {
                    _ = quality.effects.insert(effect, Purpose::Effect(effect).read(text, Counters::Any)?)
                }
                (_, Some((moment, counter))) => {
                    quality.put(Change::new(moment, counter, text, Counters::Any)?)
                }
                _ => return fault(format!("`{key}` is no effect")),
            }
        }

        if let Some((fund, effect)) =
            fund.and_then(|it| Fund::called(&it, Counters::Any)).zip(quality.first_effect())
        {
            let cost = cost.map(|text| Purpose::Cost(effect).read(&text, Counters::Any)).transpose()?;
            quality.price = Some(Price { fund, cost });
        }
        Ok(quality)
    }
}

impl Quality {
    /// Takes `change` in place of any to the same counter at the same moment.
    pub fn put(&mut self, change: Change) {
        let place = |it: &Change| (it.moment, it.counter);

        match self.changes.binary_search_by_key(&place(&change), place) {
            Ok(old) => self.changes[old] = change,
            Err(new) => self.changes.insert(new, change),
        }
    }

    pub fn first_effect(&self) -> Option<Effect> {
        self.effects.keys().next().copied()
    }

    /// Each key of its table, with its text.
    pub fn lines(&self) -> Vec<(String, String)> {
        let effects = self.effects.iter().map(|(effect, formula)| (effect.to_string(), formula));
        let changes = self.changes.iter().map(|change| (change.key(), &change.formula));
        let mut lines =
            effects.chain(changes).map(|(key, formula)| (key, formula.text().to_string())).collect_vec();

        if let Some(Price { fund, cost }) = &self.price {
            lines.push((PAID_FROM.into(), fund.to_string()));
            lines.extend(cost.iter().map(|cost| (COST.into(), cost.text().to_string())));
        }
        lines
    }

    /// All of them on one line.
    pub fn formulas(&self) -> String {
        self.lines().iter().map(|(key, text)| format!("{key} = {text}")).join("; ")
    }

    pub fn each_formula(&self) -> impl Iterator<Item = &Formula> {
        let cost = self.price.iter().flat_map(|price| &price.cost);
        itertools::chain!(self.effects.values(), self.changes.iter().map(|change| &change.formula), cost)
    }

    pub fn reads_n(&self) -> bool {
        self.each_formula().flat_map(Formula::values).any(|&fact| fact == Fact::N)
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
