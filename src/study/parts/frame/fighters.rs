//! The fighters and the rules, as they were understood.

use itertools::Itertools;

use super::tactics;
use crate::prose::{any_listed, listed};
use crate::report::table::TextTable;
use crate::rules::character::rolled::{Rating, Rolls};
use crate::rules::character::upp_text;
use crate::rules::character::weapon::notation;
use crate::rules::methods::{ASSUMED_BY_ALL, ASSUMED_OF_TEAMS};
use crate::rules::quality::Held;
use crate::rules::setting::{ORIGINS, Setting};
use crate::rules::{Case, Combatant, Habits, Method, Rules, Side};
use crate::run::Record;
use crate::study::parts::Names;

/// The cases as the user gave them, where a study keeps those apart from its own changes.
pub fn described<'a>(names: &Names<'a>) -> Vec<&'a Case> {
    let entries = names.record.entries.iter().enumerate();
    entries
        .filter(|&(place, _)| names.inquiry.label(place).is_described())
        .map(|(_, entry)| &entry.case)
        .collect()
}

/// The one value of something, or its few, or else their span.
pub(in crate::study::parts) fn summed_up(values: impl IntoIterator<Item = String>) -> String {
    let values = values.into_iter().filter(|value| !value.is_empty()).unique().collect_vec();
    let numbers: Option<Vec<i32>> = values.iter().map(|value| value.parse().ok()).collect();

    match numbers.and_then(|numbers| numbers.into_iter().minmax().into_option()) {
        Some((lowest, highest)) if values.len() > 2 => format!("{lowest} to {highest}"),
        _ if values.len() > 3 => "varies".to_string(),
        _ => values.join(" / "),
    }
}

pub(in crate::study::parts) fn range(case: &Case) -> String {
    match case.range() {
        Some(range) if range.squares() == case.distance => format!("{range} range"),
        _ => format!("{} squares", case.distance),
    }
}

/// Its range band, whatever the squares.
pub(in crate::study::parts) fn band(case: &Case) -> String {
    case.range().map_or(format!("{} squares", case.distance), |range| format!("{range} range"))
}

pub fn methods<'a>(cases: impl Iterator<Item = &'a Case>) -> String {
    listed(cases.map(|case| case.method).unique(), Method::COUNT)
}

/// The methods, and the range where it matters. An adventure's are among its encounters.
pub fn setting(cases: &[&Case]) -> Option<String> {
    let at_one_range = cases.iter().filter(|case| case.method.profile().has_range && !case.is_adventure());
    let ranges = at_one_range.map(|case| range(case)).unique().collect_vec();

    let methods = methods(cases.iter().copied());
    let at = if ranges.is_empty() { String::new() } else { format!(", at {}", listed(ranges, 5)) };
    (!cases.is_empty()).then(|| format!("Fought by {methods}{at}."))
}

/// His keys that are not as usual, and have no column of their own.
fn other_keys(case: &Case, who: &Combatant) -> String {
    let current = (who.current != who.upp).then(|| format!("current {}", upp_text(&who.current)));
    let settings = Habits::table().iter().filter(|setting| case.has_use_for(setting));
    let changed = settings.filter_map(|setting| {
        let value = who.habits.get(setting.key).filter(|value| value != setting.default)?;
        Some(format!("{} {value}", setting.key))
    });

    let choice = any_listed(&who.aside.chosen_from, 8).map(|owned| format!("his best-skilled of {owned}"));

    itertools::chain!(current, changed, choice).join(", ")
}

const OR: &str = " or ";

fn upp(who: &Combatant) -> String {
    let scores = &Rating::ALL[..Rating::Skill as usize];
    let throws = |rating: Rating| who.rolls().ratings[rating].iter().join(OR);
    let score = |&rating: &Rating| match throws(rating) {
        throws if throws.is_empty() => format!("{} {}", rating.word().to_uppercase(), who.rating(rating)),
        throws => format!("{} {throws}", rating.word().to_uppercase()),
    };

    match scores.iter().map(|&rating| throws(rating)).all_equal_value().as_deref() {
        Ok("") => upp_text(&[&who.upp[..], &[who.int]].concat()),
        Ok("2D") => "rolled".to_string(),
        _ => scores.iter().map(score).join(", "),
    }
}

fn weapons(who: &Combatant) -> String {
    who.weapons()
        .map(|weapon| format!("{} ({})", weapon.name, notation(weapon.damage_dice, weapon.damage_dm)))
        .join(who.between_weapons())
}

fn skill(who: &Combatant) -> String {
    let Rolls { ratings, weapons, .. } = who.rolls();
    let by_weapon = || weapons.iter().map(|armament| armament.skill);

    match &ratings[Rating::Skill][..] {
        [] if by_weapon().all_equal() => who.carried().map(|it| it.skill).join(", "),
        [] => format!("{}, by weapon", by_weapon().join(OR)),
        throws => throws.iter().join(OR),
    }
}

/// His own, and those of his gear, each with what it comes with.
fn qualities_of(who: &Combatant) -> String {
    let weapons = who.weapons().map(|it| (&it.name, &it.qualities));
    let gear = weapons.chain(who.armors().map(|it| (&it.name, &it.qualities))).unique_by(|&(name, _)| name);
    let of_gear = gear.flat_map(|(name, list)| list.iter().map(move |held| format!("{held} with {name}")));

    who.qualities.iter().map(Held::to_string).chain(of_gear).join(", ")
}

struct Column {
    heading: &'static str,
    cell: fn(&Case, &Combatant) -> String,
}

/// The columns after his side and his name.
const COLUMNS: [Column; 10] = [
    Column { heading: "UPP", cell: |_, who| upp(who) },
    Column { heading: "hits", cell: |_, who| who.hits.map_or(String::new(), |hits| hits.to_string()) },
    Column { heading: "weapon", cell: |_, who| weapons(who) },
    Column { heading: "skill", cell: |_, who| skill(who) },
    Column { heading: "armor", cell: |_, who| who.armors().map(|armor| &armor.name).join(OR) },
    Column { heading: "qualities", cell: |_, who| qualities_of(who) },
    Column {
        heading: "strategy",
        cell: |case, who| {
            if case.has_strategies() { who.strategy.name.clone() } else { String::new() }
        },
    },
    Column {
        heading: "tactic",
        cell: |case, who| {
            if case.method.profile().has_movement { tactics::name_of(who).into() } else { String::new() }
        },
    },
    Column { heading: "also", cell: other_keys },
    Column { heading: "passed over", cell: |_, who| who.aside.passed_over.clone() },
];

/// One member of a side, over all the cases.
struct Member {
    name: String,
    cells: [String; COLUMNS.len()],
}

impl Member {
    /// His name without the number that a `count` gave him.
    fn stem(&self) -> &str {
        self.name.trim_end_matches(|c: char| c.is_ascii_digit())
    }
}

fn members(cases: &[&Case], side: Side) -> Vec<Member> {
    // The largest team has the names that tell everyone apart.
    let largest = cases.iter().map(|case| case.sides[side].len()).max().unwrap_or(0);
    let full_teams = || cases.iter().map(|case| &case.sides[side]).filter(|team| team.len() == largest);

    let member = |place: usize| Member {
        name: summed_up(full_teams().map(|team| team[place].name.clone())),
        cells: COLUMNS.map(|column| {
            summed_up(cases.iter().filter_map(|case| Some((column.cell)(case, case.sides[side].get(place)?))))
        }),
    };
    (0..largest).map(member).collect()
}

/// A row for each member of `side`, or for several who are alike. `label` heads them.
fn rows(cases: &[&Case], side: Side, label: &str) -> Vec<Vec<String>> {
    let row = |alike: &[Member]| {
        let name = match alike {
            [first, .., last] => format!("{} to {}", first.name, &last.name[last.stem().len()..]),
            _ => alike[0].name.clone(),
        };
        [&[label.to_string(), name][..], &alike[0].cells].concat()
    };

    members(cases, side)
        .chunk_by(|one, next| one.cells == next.cells && one.stem() == next.stem())
        .map(row)
        .collect()
}

pub fn table(cases: &[&Case]) -> TextTable {
    let mut all = rows(cases, Side::A, Side::A.word());

    let fights = cases.iter().copied().filter(|case| !case.is_adventure()).collect_vec();
    all.extend(rows(&fights, Side::B, Side::B.word()));

    let adventures = cases.iter().map(|case| case.encounters_apart()).collect_vec();
    for place in 0..adventures.iter().map(Vec::len).max().unwrap_or(0) {
        let encounters = adventures.iter().filter_map(|encounters| encounters.get(place)).collect_vec();
        all.extend(rows(&encounters, Side::B, &format!("b in {}", place + 1)));
    }

    TextTable::new("", ["side", "name"].into_iter().chain(COLUMNS.map(|column| column.heading)), all)
        .compact()
}

pub fn rules(cases: &[&Case]) -> TextTable {
    let row = |setting: &Setting| {
        let cases = || cases.iter().filter(|case| case.has_use_for(setting));
        let value = summed_up(cases().map(|case| case.ruling(setting)));
        let origin = match cases().any(|case| case.ruling(setting) != setting.default_in(case.method)) {
            true => "changed".to_string(),
            false => summed_up(cases().map(|case| setting.origin_in(case.method).to_string())),
        };

        (!value.is_empty()).then(|| vec![setting.key.to_string(), value, origin, setting.meaning.to_string()])
    };

    TextTable::new("", ["setting", "value", "source", "meaning"], Rules::table().iter().filter_map(row))
        .noted(ORIGINS)
}

pub fn assumptions(record: &Record) -> Vec<String> {
    let used = Method::ALL
        .into_iter()
        .filter(|&method| record.entries.iter().any(|entry| entry.case.method == method));
    let of_methods = used.flat_map(|method| method.profile().assumptions.iter().copied());
    let of_teams = record.entries.iter().any(|entry| entry.case.pair().is_none()).then_some(ASSUMED_OF_TEAMS);

    itertools::chain!([ASSUMED_BY_ALL], of_methods, of_teams).unique().map(String::from).collect()
}
