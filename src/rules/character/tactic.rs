//! How a fighter moves, hides, fires and picks his weapon: a formula for each choice that it does not leave as usual.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::order::Order;
use crate::rules::language::{Fault, Kind, fault};
use crate::rules::quality::{Counters, Formula, Purpose};

words! {
    /// Something that a tactic decides.
    Choice {
        CloseTo = "close-to", OpenTo = "open-to", Flee = "flee", Cover = "cover", Evade = "evade",
        Aim = "aim", Panic = "panic", Use = "use",
    }
}

/// The range beyond very long, where nothing reaches. To close to it is to stay.
pub const OUT_OF_RANGE: i32 = 5;

impl Choice {
    pub fn kind(self) -> Kind {
        if self <= Choice::OpenTo { Kind::Number } else { Kind::Truth }
    }
}

/// One line of a tactic.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub choice: Choice,
    /// The name of the one that he is to `use`. It is empty for any other choice.
    pub weapon: String,
    pub formula: Formula,
}

impl Line {
    /// `key` is a choice, or `use.` and the name of a weapon.
    pub fn new(key: &str, text: &str, counters: Counters) -> Result<Line, Fault> {
        let (choice, weapon) = key.split_once('.').unwrap_or((key, ""));
        let choice: Choice = choice.parse().or_else(|()| fault(format!("`{key}` is no choice")))?;

        Ok(Line {
            choice,
            weapon: weapon.to_string(),
            formula: Purpose::Tactic(choice.kind()).read(text, counters)?,
        })
    }

    pub fn key(&self) -> String {
        if self.weapon.is_empty() {
            self.choice.to_string()
        } else {
            format!("{}.{}", self.choice, self.weapon)
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Tactic {
    pub name: String,
    lines: Vec<Line>,
}

impl Tactic {
    pub fn named(name: &str) -> Tactic {
        Tactic { name: name.to_string(), lines: Vec::new() }
    }

    /// Takes `line` in place of any with its key.
    pub fn put(&mut self, line: Line) {
        self.lines.retain(|old| old.key() != line.key());
        self.lines.push(line);
        self.lines.order_by(|one, other| (one.choice, &one.weapon).cmp(&(other.choice, &other.weapon)));
    }

    /// In the order of their choices.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// `weapon` is empty unless the choice is `use`.
    pub fn formula(&self, choice: Choice, weapon: &str) -> Option<&Formula> {
        self.lines
            .iter()
            .find(|line| line.choice == choice && line.weapon == weapon)
            .map(|line| &line.formula)
    }
}

/// A tactic as it is stored. Up to format 2 that was just its name.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    Name(String),
    Whole { name: String, choices: BTreeMap<String, String> },
}

impl From<Tactic> for Written {
    fn from(Tactic { name, lines }: Tactic) -> Written {
        Written::Whole {
            name,
            choices: lines.iter().map(|line| (line.key(), line.formula.text().into())).collect(),
        }
    }
}

impl TryFrom<Written> for Tactic {
    type Error = Fault;

    fn try_from(written: Written) -> Result<Tactic, Fault> {
        let (name, choices) = match written {
            Written::Name(name) => (name, BTreeMap::new()),
            Written::Whole { name, choices } => (name, choices),
        };

        let mut tactic = Tactic::named(&name);
        choices
            .iter()
            .try_for_each(|(key, text)| Line::new(key, text, Counters::Any).map(|line| tactic.put(line)))?;
        Ok(tactic)
    }
}
