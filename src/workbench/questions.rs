//! The questions that the page offers. Their options are the command line's flags.

use std::collections::BTreeMap;

use crate::command::{Words, values};
use crate::error::{Place, Problem, Result};
use crate::rules::{Range, Side};
use crate::scenario::key::{Key, Takes};
use crate::scenario::text;
use crate::study::ask::{Asking, Host, ask};
use crate::study::inquiry::AnyInquiry;
use crate::study::replay::Pick;
use crate::study::{self, Study};

/// A study with its options, which is ready to be asked.
pub type Put = Box<dyn Fn(Asking, &mut dyn Host) -> Result<Box<dyn AnyInquiry>>>;

pub struct Question {
    /// What a set-up calls it.
    pub id: &'static str,
    command: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    pub options: &'static [Key],
    /// A few fights give a rough answer sooner. Not so where most of the work is a search, or where the answer is a verdict.
    pub sharpens: fn(&Flags) -> bool,
    pub put: fn(&Flags) -> Result<Put, Problem>,
}

/// The value of each flag that is given.
#[derive(Default, serde::Deserialize)]
pub struct Flags(BTreeMap<String, String>);

impl Flags {
    fn get(&self, flag: Key) -> Option<&str> {
        self.0.get(flag.name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    pub fn is_on(&self, flag: Key) -> bool {
        self.get(flag).and_then(text::flag) == Some(true)
    }

    fn list(&self, flag: Key) -> Vec<String> {
        self.get(flag).map(text::parts).unwrap_or_default()
    }

    /// `study` after `apply`, if the flag is given.
    fn with<S, T, E: ToString>(
        &self,
        flag: Key,
        read: impl Fn(&str) -> Result<T, E>,
        study: S,
        apply: impl Fn(S, T) -> S,
    ) -> Result<S, Problem> {
        let Some(value) = self.get(flag) else { return Ok(study) };
        let what = format!("invalid value '{value}' for '--{}'", flag.name);
        let place = Place::named(format!("--{} {value}", flag.name));

        Ok(apply(study, read(value).map_err(|why| place.problem(what, why.to_string()))?))
    }

    fn switch<S>(&self, flag: Key, study: S, apply: impl Fn(S) -> S) -> S {
        if self.is_on(flag) { apply(study) } else { study }
    }
}

fn put(study: impl Study) -> Put {
    Box::new(move |asking, host| Ok(Box::new(ask(&study, asking, host)?)))
}

fn whole<N: std::str::FromStr>(number: &str) -> Result<N, &'static str> {
    number.parse().map_err(|_| "give a whole number")
}

fn one_of<T: Copy>(flag: Key, meanings: &[T]) -> impl Fn(&str) -> Result<T, String> {
    let Takes::Word(words) = flag.takes else { unreachable!("{} takes no word", flag.name) };
    move |word| {
        let place = words.iter().position(|known| *known == word);
        place.map(|place| meanings[place]).ok_or(format!("use one of: {}", words.join(", ")))
    }
}

pub const EXACT: Key = Key::new(
    "exact",
    Takes::Flag,
    "Work out exact odds instead of sampling. It is for duels, and can take minutes",
);
const OPTIMIZED: Key = Key::new(
    "optimized",
    Takes::Flag,
    "Add a variant in which both sides play the best replies that a search finds",
);
const BUDGET: Key = Key::new("budget", Takes::Digits, "Fights for the search, such as 20M");
const WEAPONS: Key = Key::new("weapons", Takes::Texts, "The weapons for side a, with commas. Left out: all");
const ARMORS: Key = Key::new("armors", Takes::Texts, "The armors for side b, with commas. Left out: all");
const RANGES: Key = Key::new("ranges", Takes::Words(Range::WORDS, &[]), "Left out: the scenario's");
const DUEL: Key =
    Key::new("duel", Takes::Flag, "Fight each weapon against every other, and not against armors");
const QUALITIES: Key = Key::new("qualities", Takes::Flag, "Price each quality, instead of points and armors");
const EVEN: Key = Key::new("even", Takes::Text, "The key to turn, such as b.skill or b.count");
const TARGET: Key =
    Key::new("target", Takes::Digits, "The share of wins for side a to aim at. Left out: 0.5");
const STRATEGIES: Key = Key::new("strategies", Takes::Texts, "The entrants, with commas. Left out: all");
const SIDE: Key = Key::new("side", Takes::Word(Side::WORDS), "The side to find a strategy for. Left out: a");
const BOTH: Key = Key::new("both", Takes::Flag, "Let the sides take turns to reply to each other");
const POINTS: Key =
    Key::new("points", Takes::Digits, "To split over STR, DEX and END. Left out: side a's total");
const SCORES: Key = Key::new("scores", Takes::Text, "The lowest and the highest. Left out: 2..15");
const CREDITS: Key =
    Key::new("credits", Takes::Digits, "Also buy a weapon and an armor, for at most this much");
const AGAINST: Key =
    Key::new("against", Takes::Word(&["b", "builds"]), "Whom the builds fight. Left out: side b");
const FIGHT: Key = Key::new("fight", Takes::Digits, "Tell the fight with this number instead, from 1");
const PICK: Key = Key::new(
    "pick",
    Takes::Word(&["typical", "shortest", "longest", "upset"]),
    "The kind of fight to find. Left out: typical",
);
const CASE: Key = Key::new("case", Takes::Digits, "Which of the scenario's cases, from 1");

/// The key that is turned until she names another.
const USUAL_EVEN: &str = "a.skill";

pub const ALL: &[Question] = &[
    Question {
        id: "run",
        command: "run",
        name: "Who wins",
        about: "Who wins, how fast, and how bloodily?",
        options: &[EXACT],
        sharpens: |_| true,
        put: |_| Ok(put(study::run::Run::new())),
    },
    Question {
        id: "compare",
        command: "compare",
        name: "Compare",
        about: "What changes between methods, variants or house rules?",
        options: &[OPTIMIZED, EXACT],
        sharpens: |flags| !flags.is_on(OPTIMIZED),
        put: |flags| {
            use study::compare::Compare;
            Ok(put(flags.switch(OPTIMIZED, Compare::new(), Compare::optimized)))
        },
    },
    Question {
        id: "matrix",
        command: "matrix",
        name: "Gear matrix",
        about: "How does each weapon fare against each armor, and what is it worth?",
        options: &[WEAPONS, ARMORS, RANGES, DUEL, EXACT],
        sharpens: |_| true,
        put: |flags| {
            use study::matrix::Matrix;
            let matrix = Matrix::new().weapons(flags.list(WEAPONS)).armors(flags.list(ARMORS));
            Ok(put(flags.switch(DUEL, matrix.ranges(flags.list(RANGES)), Matrix::duel)))
        },
    },
    Question {
        id: "worth",
        command: "worth",
        name: "Worth",
        about: "What is one more point worth to side a?",
        options: &[QUALITIES, EXACT],
        sharpens: |_| true,
        put: |flags| {
            use study::worth::Worth;
            Ok(put(flags.switch(QUALITIES, Worth::new(), Worth::qualities)))
        },
    },
    Question {
        id: "even",
        command: "worth",
        name: "Make it even",
        about: "Which value of a key makes the fight even?",
        options: &[EVEN, TARGET, EXACT],
        sharpens: |_| true,
        put: |flags| {
            use study::even::Even;
            let even = Even::new(flags.get(EVEN).unwrap_or(USUAL_EVEN));
            flags.with(TARGET, values::share, even, Even::target).map(put)
        },
    },
    Question {
        id: "rulings",
        command: "rulings",
        name: "Rulings",
        about: "What rests on a rule that is assumed or optional?",
        options: &[EXACT],
        sharpens: |_| true,
        put: |_| Ok(put(study::rulings::Rulings::new())),
    },
    Question {
        id: "tournament",
        command: "tournament",
        name: "Strategies",
        about: "Which way to play is best against which?",
        options: &[STRATEGIES, EXACT],
        sharpens: |_| true,
        put: |flags| Ok(put(study::tournament::Tournament::new().strategies(flags.list(STRATEGIES)))),
    },
    Question {
        id: "optimize",
        command: "optimize",
        name: "Best play",
        about: "How should the pools be spent? This searches for a strategy.",
        options: &[SIDE, BUDGET, BOTH],
        sharpens: |_| false,
        put: |flags| {
            use study::optimize::Optimize;
            let for_side = |search: Optimize, side| if side == Side::B { search.for_b() } else { search };
            let search = flags.with(SIDE, one_of(SIDE, &Side::ALL), Optimize::new(), for_side)?;
            let search = flags.with(BUDGET, text::fights, search, Optimize::budget)?;
            Ok(put(flags.switch(BOTH, search, Optimize::both)))
        },
    },
    Question {
        id: "tune",
        command: "tune",
        name: "Tune",
        about: "Which values of the knobs meet the targets?",
        options: &[EXACT],
        sharpens: |_| false,
        put: |_| Ok(put(study::tune::Tune::new())),
    },
    Question {
        id: "check",
        command: "check",
        name: "Check",
        about: "Does the fight meet its targets as it stands?",
        options: &[EXACT],
        sharpens: |_| false,
        put: |_| Ok(put(study::check::Check::new())),
    },
    Question {
        id: "build",
        command: "build",
        name: "Build",
        about: "What is the strongest character for so many points and credits?",
        options: &[POINTS, SCORES, CREDITS, AGAINST, EXACT],
        sharpens: |_| true,
        put: |flags| {
            use study::build::Build;
            let against = |build: Build, is_builds| if is_builds { build.against_builds() } else { build };
            let build = flags.with(POINTS, whole, Build::new(), Build::points)?;
            let build = flags.with(SCORES, values::scores, build, Build::scores)?;
            let build = flags.with(CREDITS, values::credits, build, Build::credits)?;
            flags.with(AGAINST, one_of(AGAINST, &[false, true]), build, against).map(put)
        },
    },
    Question {
        id: "replay",
        command: "replay",
        name: "Watch a fight",
        about: "How does one fight go, blow by blow?",
        options: &[PICK, FIGHT, CASE],
        sharpens: |_| false,
        put: |flags| {
            use study::replay::Replay;
            let picks = &[Pick::Typical, Pick::Shortest, Pick::Longest, Pick::Upset];
            let replay = flags.with(PICK, one_of(PICK, picks), Replay::new(), Replay::pick)?;
            let replay = flags.with(FIGHT, whole, replay, Replay::fight)?;
            flags.with(CASE, whole, replay, Replay::case).map(put)
        },
    },
];

pub fn named(id: &str) -> Result<&'static Question, Problem> {
    let known = ALL.iter().map(|question| question.id);
    ALL.iter().find(|question| question.id == id).ok_or_else(|| Place::Nowhere.unknown("question", id, known))
}

impl Question {
    /// Its command, with the flags that ask the same in a terminal.
    pub fn words(&self, flags: &Flags) -> Words {
        let add = |words: Words, &flag: &Key| {
            let name = format!("--{}", flag.name);
            let has_number = flags.get(FIGHT).is_some();

            match flag.takes {
                _ if flag.name == DUEL.name => words,
                _ if flag.name == WEAPONS.name => {
                    let duel = flags.is_on(DUEL).then(|| DUEL.name.to_string());
                    words.flag(&name, flags.list(flag).into_iter().chain(duel).collect::<Vec<_>>())
                }
                _ if flag.name == BUDGET.name => {
                    words.flag(&name, flags.get(flag).and_then(|budget| text::fights(budget).ok()))
                }
                _ if flag.name == EVEN.name => words.flag(&name, flags.get(EVEN).or(Some(USUAL_EVEN))),
                _ if flag.name == PICK.name => {
                    words.flag(&name, flags.get(PICK).or(Some("typical")).filter(|_| !has_number))
                }
                Takes::Flag => words.switch(&name, flags.is_on(flag)),
                Takes::Texts | Takes::Words(..) => words.flag(&name, flags.list(flag)),
                _ => words.flag(&name, flags.get(flag)),
            }
        };

        self.options.iter().fold(Words::new(self.command), add)
    }
}
