//! A strategy's written condition.

use serde::{Deserialize, Serialize};

use super::strategy::{VALUES, Value};
use crate::lanes::{Lanes, Mask, Span};
use crate::rules::language::{Expression, Fault, Kind, Meaning, Vocabulary, fault};
use crate::rules::quality::{Counters, Whose};

words! { Question { Block = "block", Reroll = "reroll" } }

/// What a condition can ask about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Known {
    Value(Value),
    Counter(Whose),
}

struct Words<'a> {
    /// A stored condition does not say which it answers, and may use the values of either.
    question: Option<Question>,
    counters: Counters<'a>,
}

impl Question {
    pub fn knows(self, value: Value) -> bool {
        match value {
            Value::Cost | Value::Threat | Value::Counters => self == Question::Block,
            Value::Die => self == Question::Reroll,
            _ => true,
        }
    }

    /// Every word that its condition may have for a value.
    pub fn values(self, counters: Counters) -> Vec<String> {
        let own = VALUES.iter().filter(|(value, _)| self.knows(*value)).map(|(_, word)| word.to_string());
        own.chain(counters.all().iter().map(Whose::to_string)).collect()
    }
}

impl Vocabulary for Words<'_> {
    type Value = Known;

    fn noun(&self) -> &'static str {
        "condition"
    }

    fn has_dice(&self) -> bool {
        false
    }

    fn look_up(&self, name: &str) -> Result<Meaning<Known>, Fault> {
        match VALUES.iter().find(|(_, word)| *word == name) {
            Some(&(value, _)) if self.question.is_none_or(|question| question.knows(value)) => Ok(Meaning {
                it: Known::Value(value),
                kind: if value.is_truth() { Kind::Truth } else { Kind::Number },
            }),
            Some((Value::Die, _)) => {
                fault("`die` is known only in `reroll`: no damage is thrown before a block")
            }
            Some(_) => fault(format!("`{name}` is known only in `block`")),
            None if let Some(counter) = self.counters.find(name) => {
                Ok(Meaning { it: Known::Counter(counter), kind: Kind::Number })
            }
            None => {
                let known = self.question.map(|question| question.values(self.counters));
                Err(Fault::Unknown { name: name.to_string(), known: known.unwrap_or_default() })
            }
        }
    }

    fn accept(&self, kind: Kind) -> Result<(), Fault> {
        match kind {
            Kind::Truth => Ok(()),
            Kind::Number => fault(
                "the condition gives a number, not true or false: compare it with another, as in `cost <= 2`",
            ),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Condition(Expression<Known>);

impl Condition {
    pub fn new(text: &str, question: Question, counters: Counters) -> Result<Condition, Fault> {
        Expression::new(text, &Words { question: Some(question), counters }).map(Condition)
    }

    pub fn text(&self) -> &str {
        self.0.text()
    }

    pub fn reads(&self, value: Value) -> bool {
        self.0.values().contains(&Known::Value(value))
    }

    pub fn counters(&self) -> impl Iterator<Item = Whose> {
        self.0
            .values()
            .iter()
            .filter_map(|known| if let Known::Counter(it) = *known { Some(it) } else { None })
    }

    /// Whether it is plainly `false`.
    pub fn never(&self) -> bool {
        self.0.values().is_empty() && self.span(|_| Span::ANY) == Some(Span::of(0))
    }

    /// The lanes, of those `asked`, in which it holds.
    pub fn holds<L: Lanes>(&self, asked: Mask<L>, value: impl Fn(Known) -> L) -> Mask<L> {
        asked & Mask(self.0.work_out(asked, value, |_, _| unreachable!("a condition has no dice")))
    }

    /// See [`Expression::span`].
    pub fn span(&self, span_of: impl Fn(Known) -> Span) -> Option<Span> {
        self.0.span(span_of)
    }
}

impl From<Condition> for String {
    fn from(condition: Condition) -> String {
        condition.text().to_string()
    }
}

impl TryFrom<String> for Condition {
    type Error = Fault;
    fn try_from(text: String) -> Result<Condition, Fault> {
        Expression::new(&text, &Words { question: None, counters: Counters::Any }).map(Condition)
    }
}
