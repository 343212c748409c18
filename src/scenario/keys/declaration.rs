//! How a key is declared: once, for the reader, `--set` and `--vary`, the warnings and the schema.

use itertools::Itertools;

use crate::error::Problem;
use crate::rules::case::needs_of;
use crate::rules::character::condition::Question;
use crate::rules::character::tactic::Choice;
use crate::rules::fight::Profile;
use crate::rules::language::Kind;
use crate::rules::quality::{Counters, Effect, Moment, Name, Purpose};
use crate::rules::setting::{Setting, Values};
use crate::rules::{Case, Method};
use crate::scenario::read::node::Node;
use crate::scenario::read::text;

/// The keys of one kind of table.
pub type Keys = fn() -> &'static [Key];

/// What a key takes.
#[derive(Clone, Copy)]
pub enum Takes {
    Text,
    /// One text or several.
    Texts,
    /// Text that may be written as a bare number.
    Digits,
    /// A whole number between two ends.
    Number(i32, i32),
    /// The same, or one digit of a UPP.
    Score(i32, i32),
    /// A whole number between two ends, or this word for having none.
    NumberOr(i32, i32, &'static str),
    /// Dice and a DM.
    Damage,
    Seed,
    /// Two numbers, the lowest first.
    Interval,
    Word(&'static [&'static str]),
    /// One or several of the first list, or else one of the second.
    Words(&'static [&'static str], &'static [&'static str]),
    Flag,
    Condition,
    /// A number, or a formula that gives one.
    Formula,
    /// A list of them.
    Qualities,
    Setting(&'static Setting),
    Table(Keys),
    /// One table or several.
    Tables(Keys),
    /// The same, of combatants.
    Side,
    /// A table for each name.
    ByName(Keys),
    /// The same, of gear. A key may also be named after a quality.
    Gear(Keys),
    /// A table with a value for each of some things, which go by this noun.
    Each(&'static str, &'static Key),
    /// Paths of other keys, with values.
    Paths,
    PathsByName,
}

#[derive(Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    pub takes: Takes,
    pub meaning: &'static str,
    /// What a method must have for the key to matter.
    needs: fn(&Profile) -> bool,
    /// What a case must have as well.
    wants: Option<Want>,
    /// It belongs to the run as a whole, and so cannot be varied.
    pub fixed: bool,
    /// It also takes dice, or a choice.
    pub rollable: bool,
    /// Keys that would overrule or contradict it, and so go when it is set.
    pub rivals: &'static [&'static str],
    /// Keys that it sums up, and so overwrites whoever has set them.
    pub parts: &'static [&'static str],
}

impl std::fmt::Debug for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

#[derive(Clone, Copy, Debug)]
struct Want {
    has_it: fn(&Case) -> bool,
    what: &'static str,
}

impl Key {
    pub const fn new(name: &'static str, takes: Takes, meaning: &'static str) -> Key {
        Key {
            name,
            takes,
            meaning,
            needs: |_| true,
            wants: None,
            fixed: false,
            rollable: false,
            rivals: &[],
            parts: &[],
        }
    }

    pub const fn needing(self, needs: fn(&Profile) -> bool) -> Key {
        Key { needs, ..self }
    }

    pub const fn wanting(self, has_it: fn(&Case) -> bool, what: &'static str) -> Key {
        Key { wants: Some(Want { has_it, what }), ..self }
    }

    /// What it needs beside a method.
    pub fn what_it_needs(&self) -> String {
        self.wants.map_or_else(|| needs_of(self.name).to_string(), |want| want.what.to_string())
    }

    pub const fn fixed(self) -> Key {
        Key { fixed: true, ..self }
    }

    pub const fn rollable(self) -> Key {
        Key { rollable: true, ..self }
    }

    pub const fn with_rivals(self, rivals: &'static [&'static str]) -> Key {
        Key { rivals, ..self }
    }

    pub const fn with_parts(self, parts: &'static [&'static str]) -> Key {
        Key { parts, ..self }
    }

    pub fn of_setting(setting: &'static Setting) -> Key {
        Key::new(setting.key, Takes::Setting(setting), setting.meaning)
    }

    pub fn of_effect(effect: Effect) -> Key {
        let takes = if effect.kind() == Kind::Truth { Takes::Condition } else { Takes::Formula };
        Key::new(effect.word(), takes, effect.meaning())
    }

    pub fn of_moment(moment: Moment) -> Key {
        const AMOUNT: Key = Key::new("", Takes::Formula, "");
        Key::new(moment.word(), Takes::Each("counter", &AMOUNT), moment.meaning())
    }

    /// The words that its formula may have for values, with a `*` where any counter's name may stand.
    pub fn values(&self) -> Vec<String> {
        let any = [Name::new("*").expect("it is short")];
        let counters = Counters::Declared(&any);

        let purposes = match self.name {
            name if let Ok(question) = name.parse::<Question>() => return question.values(counters),
            name if let Ok(effect) = name.parse() => vec![Purpose::Effect(effect)],
            name if let Ok(moment) = name.parse() => vec![Purpose::Moment(moment)],
            name if let Ok(choice) = name.parse::<Choice>() => vec![Purpose::Tactic(choice.kind())],
            name if name == super::COST.name => Effect::ALL.map(Purpose::Cost).into(),
            _ => vec![Purpose::Start],
        };
        purposes.into_iter().flat_map(|purpose| purpose.values(counters)).unique().collect()
    }

    pub fn matters_in(&self, method: Method) -> bool {
        match self.takes {
            Takes::Setting(setting) => setting.methods.contains(&method),
            _ => (self.needs)(method.profile()),
        }
    }

    pub fn matters_to(&self, case: &Case) -> bool {
        match self.takes {
            Takes::Setting(setting) => case.has_use_for(setting),
            _ => self.matters_in(case.method) && self.wants.is_none_or(|want| (want.has_it)(case)),
        }
    }

    /// Its lowest and highest value, if it takes whole numbers.
    pub fn whole_numbers(&self) -> Option<[i32; 2]> {
        match self.takes {
            Takes::Number(low, high) | Takes::Score(low, high) | Takes::NumberOr(low, high, _) => {
                Some([low, high])
            }
            Takes::Setting(&Setting { values: Values::Number(low, high), .. }) => Some([low, high]),
            _ => None,
        }
    }

    /// Its value in `table`, if that gives one.
    pub fn find<'a>(&self, table: &'a Node) -> Option<&'a Node> {
        table.get(self.name)
    }

    /// Reads `value` for a key that takes whole numbers. Messages call the key `written`.
    pub fn read_number(&self, written: &str, value: &Node) -> Result<i32, Problem> {
        let [low, high] = self.whole_numbers().expect("the key takes whole numbers");
        let read = if matches!(self.takes, Takes::Score(..)) { text::score } else { text::whole_number };
        value.number_by(written, low, high, read)
    }

    /// Its number in `table`, if that gives one.
    pub fn number(&self, table: &Node) -> Result<Option<i32>, Problem> {
        self.find(table).map(|value| self.read_number(self.name, value)).transpose()
    }
}

pub fn names(keys: &[Key]) -> Vec<&'static str> {
    keys.iter().map(|key| key.name).collect()
}

pub fn named(keys: &'static [Key], name: &str) -> Option<&'static Key> {
    keys.iter().find(|key| key.name == name)
}

/// Declares a constant for each key, and a function that lists them with any `more` after them.
macro_rules! keys {
    ($(#[$doc:meta])* $list:ident { $($constant:ident = $key:expr;)* } $(and $more:expr)?) => {
        $(pub const $constant: Key = $key;)*

        $(#[$doc])*
        pub fn $list() -> &'static [Key] {
            static KEYS: std::sync::LazyLock<Vec<Key>> = std::sync::LazyLock::new(|| {
                [$($constant),*].into_iter()$(.chain($more))?.collect()
            });
            &KEYS
        }
    };
}
pub(super) use keys;
