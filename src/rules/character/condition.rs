//! A strategy's written condition.

use serde::{Deserialize, Serialize};

use super::strategy::{VALUES, Value};
use crate::lanes::{Lanes, Mask, Span};
use crate::rules::language::{Expression, Fault, Kind, Meaning, Vocabulary, fault};

words! { Question { Block = "block", Reroll = "reroll" } }

/// A stored condition does not say which question it answers, and may use the values of either.
impl Vocabulary for Option<Question> {
    type Value = Value;

    fn noun(&self) -> &'static str {
        "condition"
    }

    fn has_dice(&self) -> bool {
        false
    }

    fn look_up(&self, name: &str) -> Result<Meaning<Value>, Fault> {
        let is_known = |value: Value| match value {
            Value::Cost | Value::Threat | Value::Counters => *self != Some(Question::Reroll),
            Value::Die => *self != Some(Question::Block),
            _ => true,
        };

        match VALUES.iter().find(|(_, word)| *word == name) {
            Some(&(value, _)) if is_known(value) => {
                Ok(Meaning { it: value, kind: if value.is_truth() { Kind::Truth } else { Kind::Number } })
            }
            Some((Value::Die, _)) => {
                fault("`die` is known only in `reroll`: no damage is thrown before a block")
            }
            Some(_) => fault(format!("`{name}` is known only in `block`")),
            None => {
                let known =
                    VALUES.iter().filter(|(value, _)| is_known(*value)).map(|(_, word)| word.to_string());
                Err(Fault::Unknown { name: name.to_string(), known: known.collect() })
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
pub struct Condition(Expression<Value>);

impl Condition {
    pub fn new(text: &str, question: Question) -> Result<Condition, Fault> {
        Expression::new(text, &Some(question)).map(Condition)
    }

    pub fn text(&self) -> &str {
        self.0.text()
    }

    pub fn reads(&self, value: Value) -> bool {
        self.0.values().contains(&value)
    }

    /// Whether it is plainly `false`.
    pub fn never(&self) -> bool {
        self.0.values().is_empty() && self.span(|_| Span::ANY) == Some(Span::of(0))
    }

    /// The lanes, of those `asked`, in which it holds.
    pub fn holds<L: Lanes>(&self, asked: Mask<L>, value: impl Fn(Value) -> L) -> Mask<L> {
        asked & Mask(self.0.work_out(asked, value, |_, _| unreachable!("a condition has no dice")))
    }

    /// See [`Expression::span`].
    pub fn span(&self, span_of: impl Fn(Value) -> Span) -> Option<Span> {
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
        Expression::new(&text, &None::<Question>).map(Condition)
    }
}
