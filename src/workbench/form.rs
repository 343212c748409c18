//! The fields of a form, made from the keys that the reader goes by.

use serde::Serialize;

use crate::prose::capitalized;
use crate::rules::Method;
use crate::rules::setting::{Origin, UNSET, Values};
use crate::run::{DEFAULT_FIGHTS, DEFAULT_SEED};
use crate::scenario::keys::{Key, Takes};
use crate::scenario::{Figure, keys};
use crate::study::labels;
use crate::study::offer::{Offer, StudyOption, Value};

/// In a terminal it is a flag of every command.
pub const EXACT: StudyOption = StudyOption::new(
    "exact",
    Value::Nothing,
    "Work out exact odds instead of sampling. It is for duels, and can take minutes",
);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Field {
    key: &'static str,
    label: String,
    meaning: String,
    /// The methods that it matters in.
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    methods: Vec<Method>,
    /// What holds where it is left out, if that is the same everywhere.
    usual: Option<String>,
    /// No source settles that.
    is_assumed: bool,
    /// It can be varied.
    varies: bool,
    #[serde(flatten)]
    control: Control,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "control", rename_all = "kebab-case")]
enum Control {
    Text,
    Formula { values: Vec<String> },
    Number { low: i32, high: i32 },
    Interval,
    Flag,
    Choice { choices: Vec<Choice> },
    Choices { choices: Vec<Choice> },
    Table { fields: Vec<Field> },
    Tables { fields: Vec<Field> },
    Side { fields: Vec<Field> },
    ByName { fields: Vec<Field> },
    Each { noun: &'static str, values: Option<Vec<String>> },
    Paths,
    PathsByName,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Choice {
    word: &'static str,
    label: String,
    about: &'static str,
}

fn choices(words: &[&'static str]) -> Vec<Choice> {
    let sides = ["side a", "side b"].map(String::from);
    let choice = |&word: &&'static str| {
        if let Ok(method) = word.parse::<Method>() {
            let profile = method.profile();
            return Choice { word, label: heading(profile.called), about: profile.about };
        }

        let figure = word.parse().ok().filter(|_| words == Figure::WORDS);
        let label = figure.map_or(word.replace('-', " "), |figure| labels::figure(figure, &sides));
        Choice { word, label, about: "" }
    };

    words.iter().map(choice).collect()
}

pub fn heading(phrase: &str) -> String {
    capitalized(phrase.trim_start_matches("the "))
}

fn control(key: &Key) -> Control {
    if let Some([low, high]) = key.whole_numbers() {
        return Control::Number { low, high };
    }

    match key.takes {
        Takes::Condition | Takes::Formula => Control::Formula { values: key.values() },
        Takes::Interval => Control::Interval,
        Takes::Flag => Control::Flag,
        Takes::Word(words) => Control::Choice { choices: choices(words) },
        Takes::Words(words, []) => Control::Choices { choices: choices(words) },
        Takes::Setting(setting) => match setting.values {
            Values::Words(words) => Control::Choice { choices: choices(words) },
            _ => Control::Flag,
        },
        Takes::Table(keys) => Control::Table { fields: fields(keys()) },
        Takes::Tables(keys) => Control::Tables { fields: fields(keys()) },
        Takes::Side => Control::Side { fields: fields(keys::combatant()) },
        Takes::ByName(keys) | Takes::Gear(keys) => Control::ByName { fields: fields(keys()) },
        Takes::Each(noun, each) => {
            Control::Each { noun, values: each.whole_numbers().is_none().then(|| key.values()) }
        }
        Takes::Paths => Control::Paths,
        Takes::PathsByName => Control::PathsByName,
        _ => Control::Text,
    }
}

fn usual(key: &Key) -> Option<String> {
    match key.takes {
        Takes::Setting(setting) if setting.default != UNSET => Some(setting.default.to_string()),
        Takes::Seed => Some(DEFAULT_SEED.to_string()),
        _ => (key.name == keys::FIGHTS.name).then(|| DEFAULT_FIGHTS.to_string()),
    }
}

pub fn fields(keys: &[Key]) -> Vec<Field> {
    let field = |key: &Key| {
        let setting = if let Takes::Setting(setting) = key.takes { Some(setting) } else { None };
        let label = if setting.is_some() { labels::setting(key.name) } else { labels::noun(key.name) };

        Field {
            key: key.name,
            label: heading(&label),
            meaning: key.meaning.to_string(),
            methods: Method::ALL.into_iter().filter(|&method| key.matters_in(method)).collect(),
            usual: usual(key),
            is_assumed: setting.is_some_and(|setting| setting.origin == Origin::Assumed),
            varies: !key.fixed,
            control: control(key),
        }
    };

    keys.iter().map(field).collect()
}

/// What the field of an option is called.
pub fn label(option: &str) -> String {
    heading(&labels::noun(option))
}

pub fn options(offer: &Offer) -> Vec<Field> {
    let field = |option: &StudyOption| {
        let control = match option.value {
            Value::KeyAndValues => return None,
            Value::Nothing => Control::Flag,
            Value::Word(words) => Control::Choice { choices: choices(words) },
            Value::Names(words @ [_, ..]) => Control::Choices { choices: choices(words) },
            _ => Control::Text,
        };

        Some(Field {
            key: option.name,
            label: label(option.name),
            meaning: option.meaning.to_string()
                + &option.usual.map_or(String::new(), |usual| format!(". Left out: {usual}")),
            methods: Method::ALL.into(),
            usual: None,
            is_assumed: false,
            varies: false,
            control,
        })
    };

    offer.options.iter().chain(offer.has_exact.then_some(&EXACT)).filter_map(field).collect()
}
