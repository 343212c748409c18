//! Counters: numbers of a designer's own that everyone has, the moments that change them, and what is paid from them.

use serde::{Deserialize, Serialize};

use super::{Fact, Formula, Occasion, Party, Purpose};
use crate::rules::language::{Fault, fault, plain_word};

pub const MAX_COUNTERS: usize = 16;
/// The highest that a counter can be.
pub const MAX_COUNT: i32 = 100;
/// In bytes.
const MAX_NAME: usize = 30;

pub const FOE: &str = "foe_";

/// A counter's name, as a formula says it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Name {
    letters: [u8; MAX_NAME],
    length: u8,
}

impl Name {
    pub fn new(written: &str) -> Result<Name, Fault> {
        let word = plain_word(written.trim()).replace([' ', '-'], "_");
        let mut letters = [0; MAX_NAME];

        match letters.get_mut(..word.len()) {
            Some(start) => start.copy_from_slice(word.as_bytes()),
            None => {
                return fault(format!(
                    "`{written}` is too long for a counter's name: the limit is {MAX_NAME} letters"
                ));
            }
        }
        Ok(Name { letters, length: word.len() as u8 })
    }

    pub fn word(&self) -> &str {
        std::str::from_utf8(&self.letters[..self.length.into()]).expect("it was text")
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.word())
    }
}

impl std::fmt::Debug for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.word())
    }
}

impl From<Name> for String {
    fn from(name: Name) -> String {
        name.to_string()
    }
}

impl TryFrom<String> for Name {
    type Error = Fault;
    fn try_from(word: String) -> Result<Name, Fault> {
        Name::new(&word)
    }
}

/// The counters that a text may name.
#[derive(Clone, Copy)]
pub enum Counters<'a> {
    Declared(&'a [Name]),
    /// A stored text was checked when it was written.
    Any,
}

/// A counter of his own, or of the other party's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Whose {
    pub name: Name,
    pub is_foes: bool,
}

impl Counters<'_> {
    pub fn find(self, word: &str) -> Option<Whose> {
        let word = plain_word(word).replace([' ', '-'], "_");
        let name = Name::new(word.strip_prefix(FOE).unwrap_or(&word)).ok()?;

        let is_known = !matches!(self, Counters::Declared(names) if !names.contains(&name));
        is_known.then_some(Whose { name, is_foes: word.starts_with(FOE) })
    }

    /// Those that are declared, each as his own and as his foe's.
    pub fn all(self) -> Vec<Whose> {
        let Counters::Declared(names) = self else { return Vec::new() };
        itertools::iproduct!([false, true], names).map(|(is_foes, &name)| Whose { name, is_foes }).collect()
    }
}

impl std::fmt::Display for Whose {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{}", if self.is_foes { FOE } else { "" }, self.name)
    }
}

words! {
    /// When a counter is set to its start.
    Refresh { Fight = "fight", Round = "round", Never = "never" }
}

/// What a counter is set to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Start(pub Formula);

impl Start {
    pub fn new(text: &str) -> Result<Start, Fault> {
        Purpose::Start.read(text, Counters::Declared(&[])).map(Start)
    }

    pub fn of(number: i32) -> Start {
        Start::new(&number.to_string()).expect("it is a number")
    }

    /// None if it would be too long a formula.
    pub fn raised(&self, by: i32) -> Option<Start> {
        match self.0.text().parse::<i32>() {
            Ok(number) => Some(Start::of((number + by).clamp(0, MAX_COUNT))),
            Err(_) => Start::new(&format!("max(0, {}) {by:+}", self.0.text())).ok(),
        }
    }
}

impl From<Start> for String {
    fn from(start: Start) -> String {
        start.0.text().to_string()
    }
}

impl TryFrom<String> for Start {
    type Error = Fault;
    fn try_from(text: String) -> Result<Start, Fault> {
        Start::new(&text)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counter {
    pub name: Name,
    pub start: Start,
    pub refresh: Refresh,
}

words! {
    /// When a quality changes counters.
    Moment {
        AfterAttack = "after-attack", AfterBlow = "after-blow", WhenStruck = "when-struck", AfterRound = "after-round",
    }
}

impl Moment {
    pub const fn meaning(self) -> &'static str {
        match self {
            Moment::AfterAttack => {
                "Changes counters after each of his attack throws, with all that follows from it"
            }
            Moment::AfterBlow => "Changes counters after each blow of his that has dice",
            Moment::WhenStruck => "Changes counters after each blow on him that has dice",
            Moment::AfterRound => "Changes his counters as each round ends, after `loses`, if he then stands",
        }
    }

    pub fn holder(self) -> Party {
        if self == Moment::WhenStruck { Party::Victim } else { Party::Striker }
    }

    pub fn occasion(self) -> Occasion {
        match self {
            Moment::AfterAttack => Occasion::AfterAttack,
            Moment::AfterBlow | Moment::WhenStruck => Occasion::Aftermath,
            Moment::AfterRound => Occasion::RoundEnd,
        }
    }
}

/// What a quality adds to one counter at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub moment: Moment,
    pub counter: Whose,
    pub formula: Formula,
}

impl Change {
    pub fn new(moment: Moment, counter: Whose, text: &str, counters: Counters) -> Result<Change, Fault> {
        if !Fact::Counter(counter).is_known_in(moment.occasion()) {
            return fault(format!("there is no foe as a round ends, so it cannot change `{counter}`"));
        }
        Ok(Change { moment, counter, formula: Purpose::Moment(moment).read(text, counters)? })
    }

    pub fn key(&self) -> String {
        format!("{}.{}", self.moment, self.counter)
    }
}

words! {
    /// One of those of `kb3-pools`.
    Pool { Offence = "offence", Defence = "defence" }
}

/// What a rule is paid from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fund {
    Counter(Name),
    Pool(Pool),
}

impl Fund {
    pub fn called(word: &str, counters: Counters) -> Option<Fund> {
        let counter = || counters.find(word).filter(|it| !it.is_foes).map(|it| Fund::Counter(it.name));
        plain_word(word).parse().ok().map(Fund::Pool).or_else(counter)
    }
}

impl std::fmt::Display for Fund {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Fund::Counter(name) => name.fmt(f),
            Fund::Pool(pool) => pool.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Price {
    pub fund: Fund,
    /// With none it is the size of what the rule does.
    pub cost: Option<Formula>,
}
