//! How a study is offered: its name, its options, and how they make it.
//!
//! Its flags, its fields in the workbench, the command that a report prints and the manual's table all come from this.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::ask::AnyStudy;
use crate::command::Words;
use crate::error::{Notes, Place, Problem, Step};
use crate::scenario::Gear;
use crate::scenario::gear::chart::Chart;
use crate::scenario::read::node::Node;
use crate::scenario::read::text;

pub struct Offer {
    /// What a set-up calls it.
    pub id: &'static str,
    /// If this is not its `id`, it is a later offer of that command, and is meant where its first option is given.
    pub command: &'static str,
    /// What its command does.
    pub summary: &'static str,
    /// Its tab on the page, and the question that it answers.
    pub title: &'static str,
    pub question: &'static str,

    pub options: &'static [StudyOption],
    pub scenarios: Scenarios,
    /// Whether the page offers exact odds, and the command `--shard`.
    pub has_exact: bool,
    pub has_shards: bool,
    /// A few fights give a rough answer sooner. Not so where most of the work is a search, or where the answer is a verdict.
    pub sharpens: fn(&Chosen) -> bool,
    pub study: fn(&Chosen) -> Result<Box<dyn AnyStudy>, Problem>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scenarios {
    One,
    Several,
    OneOrStoredRun,
}

impl Offer {
    /// What holds in a terminal where `option` is left out. Without its first, a later offer is not meant at all.
    pub fn default_of(&self, option: &StudyOption) -> Option<&'static str> {
        option.usual.filter(|_| self.id == self.command || self.options[0].name != option.name)
    }

    pub const USUAL: Offer = Offer {
        id: "",
        command: "",
        summary: "",
        title: "",
        question: "",
        options: &[],
        scenarios: Scenarios::One,
        has_exact: true,
        has_shards: false,
        sharpens: |_| true,
        study: |_| unreachable!("every offer makes its study"),
    };
}

/// What an option takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Nothing,
    Word(&'static [&'static str]),
    /// Several, which may have to be among these.
    Names(&'static [&'static str]),
    Key,
    /// Any number of them. A page has the scenario's own form for that.
    KeyAndValues,
    Whole,
    Fights,
    Share,
    Credits,
    Scores,
}

#[derive(Clone, Copy)]
pub struct StudyOption {
    pub name: &'static str,
    pub value: Value,
    pub meaning: &'static str,
    /// What holds where it is left out, in words.
    pub usual: Option<&'static str>,
    /// That is its value then, and is printed with the command.
    pub is_implied: bool,
    /// It counts only with this other option.
    pub needs: Option<&'static str>,
    /// It does not count with this one.
    pub rival: Option<&'static str>,
}

impl StudyOption {
    pub const fn new(name: &'static str, value: Value, meaning: &'static str) -> StudyOption {
        StudyOption { name, value, meaning, usual: None, is_implied: false, needs: None, rival: None }
    }

    pub const fn usually(self, usual: &'static str) -> StudyOption {
        StudyOption { usual: Some(usual), ..self }
    }

    pub const fn implying(self, value: &'static str) -> StudyOption {
        StudyOption { is_implied: true, ..self.usually(value) }
    }

    pub const fn needing(self, other: &StudyOption) -> StudyOption {
        StudyOption { needs: Some(other.name), ..self }
    }

    pub const fn unless(self, other: &StudyOption) -> StudyOption {
        StudyOption { rival: Some(other.name), ..self }
    }

    pub fn place(&self, value: &str) -> Place {
        Place::option(self.name, value)
    }

    /// The rows of `chart` that have these `names`, or with none all of them.
    pub fn rows<G: Gear>(&self, chart: &Chart<G>, names: &[String], notes: &mut Notes) -> Vec<Arc<G>> {
        if names.is_empty() {
            return chart.rows().cloned().collect();
        }

        let found = names.iter().filter_map(|name| notes.ok(chart.find(&Node::new(name, &self.place(name)))));
        found.unique_by(|gear| gear.name().to_string()).collect()
    }

    pub fn step(&self) -> Step {
        Step::Option(self.name)
    }

    pub fn example(&self, value: &'static str) -> Step {
        Step::OptionAs(self.name, value)
    }
}

fn scores(range: &str) -> Option<RangeInclusive<u32>> {
    let end = |end: &str| u32::try_from(text::score(end.trim_start_matches('=').trim())?).ok();
    range.split_once("..").and_then(|(low, high)| Some(end(low)?..=end(high)?))
}

impl Value {
    /// What stands for it in a usage.
    pub fn placeholder(self) -> &'static str {
        match self {
            Value::Nothing => "",
            Value::Word(_) => "WORD",
            Value::Names(_) => "NAMES",
            Value::Key => "KEY",
            Value::KeyAndValues => "KEY=VALUES",
            Value::Whole | Value::Credits => "N",
            Value::Fights => "FIGHTS",
            Value::Share => "SHARE",
            Value::Scores => "LOW..HIGH",
        }
    }

    /// What was `typed` in its plain form, or else the remedy.
    fn read(self, typed: &str) -> Result<Vec<String>, String> {
        let one = |value: Option<String>, help: &str| value.map(|value| vec![value]).ok_or(help.to_string());

        match self {
            Value::Nothing => Ok(Vec::from_iter((text::flag(typed) == Some(true)).then(String::new))),
            Value::Word(words) => {
                let word = words.iter().find(|word| word.eq_ignore_ascii_case(typed));
                one(word.map(|word| word.to_string()), &format!("use one of: {}", words.join(", ")))
            }
            Value::Names(_) => Ok(text::parts(typed)),
            Value::Key | Value::KeyAndValues => Ok(vec![typed.to_string()]),
            Value::Whole => one(text::large_number(typed).map(|it| it.to_string()), "give a whole number"),
            Value::Fights => {
                text::fights(typed).map(|fights| vec![fights.to_string()]).map_err(|why| why.to_string())
            }
            Value::Share => one(
                text::share(typed).map(|it| it.to_string()),
                "give a share from 0 to 1, such as 0.75 or 75%",
            ),
            Value::Credits => {
                let credits = text::price(typed).filter(|&credits| credits >= 0);
                one(credits.map(|it| it.to_string()), "give a whole number of credits, such as 500")
            }
            Value::Scores => one(
                scores(typed).map(|it| format!("{}..{}", it.start(), it.end())),
                "write it like 2..15, the lowest first",
            ),
        }
    }
}

/// The options of one asking, checked and in plain form.
pub struct Chosen {
    offer: &'static Offer,
    values: BTreeMap<&'static str, Vec<String>>,
}

impl Chosen {
    /// From all that has been `typed` for each option.
    pub fn read(
        offer: &'static Offer,
        typed: impl Fn(&StudyOption) -> Vec<String>,
    ) -> Result<Chosen, Problem> {
        let mut values = BTreeMap::new();

        for option in offer.options {
            let read = |typed: &String| {
                let what = format!("`{typed}` is no value for {}", option.name);
                option.value.read(typed.trim()).map_err(|help| option.place(typed).problem(what, help))
            };

            let mut given: Vec<String> = typed(option).iter().map(read).flatten_ok().try_collect()?;
            given.extend(option.usual.filter(|_| option.is_implied && given.is_empty()).map(String::from));
            values.extend(Some((option.name, given)).filter(|(_, given)| !given.is_empty()));
        }

        for option in offer.options {
            let is_given = |name| values.contains_key(name);
            if !option.needs.is_none_or(is_given) || option.rival.is_some_and(is_given) {
                values.remove(option.name);
            }
        }
        Ok(Chosen { offer, values })
    }

    pub fn has(&self, option: &StudyOption) -> bool {
        self.values.contains_key(option.name)
    }

    pub fn all(&self, option: &StudyOption) -> &[String] {
        self.values.get(option.name).map_or(&[], Vec::as_slice)
    }

    pub fn text(&self, option: &StudyOption) -> Option<&str> {
        self.all(option).last().map(String::as_str)
    }

    /// A number, or a word that has a type.
    pub fn get<T: std::str::FromStr>(&self, option: &StudyOption) -> Result<Option<T>, Problem> {
        let too_large = |text| {
            option.place(text).problem(format!("{text} is too large for {}", option.name), "give less")
        };
        self.text(option).map(|text| text.parse().map_err(|_| too_large(text))).transpose()
    }

    pub fn scores(&self, option: &StudyOption) -> Option<RangeInclusive<u32>> {
        scores(self.text(option)?)
    }

    /// Its command, with the flags that ask the same in a terminal.
    pub fn words(&self) -> Words {
        self.offer.options.iter().fold(Words::new(self.offer.command), |words, option| {
            let flag = format!("--{}", option.name);
            match option.value {
                Value::Nothing => words.switch(&flag, self.has(option)),
                Value::KeyAndValues => {
                    self.all(option).iter().fold(words, |words, value| words.flag(&flag, [value]))
                }
                _ => words.flag(&flag, self.all(option)),
            }
        })
    }
}

/// Changes a study by each option that is given.
pub trait With: Sized {
    fn with<T>(self, value: Option<T>, change: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => change(self, value),
            None => self,
        }
    }

    fn when(self, is_given: bool, change: impl FnOnce(Self) -> Self) -> Self {
        if is_given { change(self) } else { self }
    }
}

impl<S: AnyStudy> With for S {}
