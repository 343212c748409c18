//! Tries a column of gear at other values, to see whether the rules take any notice.

use std::cell::OnceCell;

use itertools::{Itertools, iproduct};

use super::Gear;
use crate::engine::sameness::{self, Essence, Read};
use crate::error::Place;
use crate::rules::{Case, Range};
use crate::scenario::keys::{Key, Takes, limits};
use crate::scenario::qualities::Qualities;
use crate::scenario::read::node::{Entry, Node};

/// Values that are far apart. There are none for a column that is no number of the rules', such as a price.
fn values(key: &Key) -> Vec<String> {
    match key.takes {
        Takes::Number(low, high) | Takes::Score(low, high) => [low, high].map(|it| it.to_string()).into(),
        Takes::NumberOr(low, high, none) => vec![low.to_string(), high.to_string(), none.to_string()],
        Takes::Damage => vec![format!("1D-{}", limits::DM), format!("5D+{}", limits::DM)],
        Takes::Word(words) | Takes::Words(_, words) => words.iter().map(|word| word.to_string()).collect(),
        _ => Vec::new(),
    }
}

/// `case` with each of those values, in all the gear that `is_meant`.
fn forms<G: Gear>(case: &Case, key: &Key, is_meant: impl Fn(&G) -> bool) -> Vec<Case> {
    let with_value = |value: String| {
        let entry = Entry::new(key.name, Node::new(value, &Place::Nowhere));
        let set = |gear: &mut G| {
            if is_meant(gear) {
                gear.set(&entry, &Qualities::default()).expect("its column takes the value");
            }
        };

        let mut case = case.clone();
        case.sides.iter_mut().flatten().for_each(|who| G::change_all_of(who, set));
        case
    };

    values(key).into_iter().map(with_value).collect()
}

/// Whether that column of the gear with this `name` makes a difference to any of `cases`. In doubt, it does.
pub fn is_felt<G: Gear>(key: &Key, name: &str, cases: &[&Case]) -> bool {
    let is_felt_in = |case: &&Case| {
        let forms = forms(case, key, |gear: &G| gear.name() == name);
        forms.is_empty() || !forms.iter().map(Essence::of).all_equal()
    };

    !sameness::are_few(cases.iter().copied()) || cases.iter().any(is_felt_in)
}

/// A duel under each set of rules that is run, at each range.
pub struct Rulesets(Option<Vec<Ruleset>>);

struct Ruleset {
    duel: Case,
    read: OnceCell<Read>,
}

impl Rulesets {
    /// With more than this, every column is taken to be read.
    const MOST: usize = 64;

    pub fn of<'a>(cases: impl Iterator<Item = &'a Case>) -> Rulesets {
        let mut different: Vec<&Case> = Vec::new();
        for case in cases {
            if !different.iter().any(|it| it.method == case.method && it.rules == case.rules) {
                different.push(case);
            }
            if different.len() > Rulesets::MOST {
                return Rulesets(None);
            }
        }

        let ruleset = |(range, case): (Range, &&Case)| {
            let sides = case
                .sides
                .each_ref()
                .map(|side| vec![side[0].turned_out(side[0].as_he_stands()).with_only(0)]);
            Ruleset {
                duel: Case { distance: range.squares(), ..case.with_sides(sides) },
                read: OnceCell::new(),
            }
        };
        Rulesets(Some(iproduct!(Range::ALL, &different).map(ruleset).collect()))
    }

    /// Whether any of them reads that column, whoever is fighting.
    pub fn read<G: Gear>(&self, key: &Key) -> bool {
        let reads = |Ruleset { duel, read }: &Ruleset| {
            let forms = forms(duel, key, |_: &G| true);
            let differ = |(one, other)| read.get_or_init(|| Read::of(duel)).tells_apart(one, other);
            forms.is_empty() || forms.iter().tuple_windows().any(differ)
        };

        self.0.as_ref().is_none_or(|all| all.iter().any(reads))
    }
}
