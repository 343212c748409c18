//! Says why a fighter does so badly.

use itertools::Itertools;
use rayon::prelude::*;

use super::handicaps::{Handicap, Hindrance, Remedy, Shortfall, Trouble};
use super::{fighters, handicaps};
use crate::order::Ordered;
use crate::prose::{any_listed, capitalized};
use crate::report::{Report, Weight};
use crate::rules::character::weapon::notation;
use crate::rules::{Case, Combatant, Side};
use crate::stats::Estimate;
use crate::study::odds::Odds;
use crate::study::parts::Names;
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::labels::possessive;
use crate::study::parts::words::wording::whole;

/// So many cases are looked into, spread evenly over a sweep.
const MOST_CASES: usize = 24;
/// More would crowd out the other findings.
const MOST_CAUSES: usize = 2;

/// "Ana's STR of 7 is under the 8 that the broadsword requires"
pub fn shortfall(name: &str, who: &Combatant, Shortfall { score, has, required, .. }: Shortfall) -> String {
    format!(
        "{} {score} of {has} is under the {required} that the {} requires",
        possessive(name),
        who.weapon.name
    )
}

/// A fighter with no name of his own has a letter.
pub fn name(who: &Combatant) -> String {
    if who.name.len() == 1 { format!("side {}", who.name.to_lowercase()) } else { who.name.clone() }
}

fn hindrance(duel: &Case, hindrance: &Hindrance) -> String {
    let [who, foe] = duel.sides.each_ref().map(|side| &side[0]);
    let weapon = &who.weapon;

    match *hindrance {
        Hindrance::Range(dm) => format!("the {} has a DM of {dm} at that range", weapon.name),
        Hindrance::Requirement(short) => {
            format!("{} (a DM of {})", shortfall(&name(who), who, short), short.dm)
        }
        Hindrance::ArmorOnAttack(dm) => format!("the foe's {} gives a DM of {dm}", foe.armor.name),
        Hindrance::ArmorOnDamage(dm) => {
            let damage = notation(weapon.damage_dice, weapon.damage_dm);
            format!("the damage is {damage}, and the foe's {} takes {} points off it", foe.armor.name, -dm)
        }
        Hindrance::FoesSkill => format!("the foe has skill {} against {}", foe.skill, who.skill),
    }
}

fn remedy(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Range(range) => format!("fighting at {range} range"),
        Remedy::Score(Shortfall { score, required, .. }) => format!("{score} {required}"),
        Remedy::Skill(level) => format!("skill {level}"),
    }
}

fn sentence(handicap: &Handicap) -> String {
    let Handicap { duel, moved, trouble, hindrances, remedies } = handicap;
    let [who, foe] = duel.sides.each_ref().map(|side| &side[0]);

    let verb = match *trouble {
        Trouble::OutOfReach => "cannot reach",
        Trouble::Misses(0.0) => "cannot hit",
        Trouble::Misses(_) => "seldom hits",
        Trouble::CannotWound => "cannot wound",
    };
    let place = match duel.method.profile().has_range && *trouble != Trouble::CannotWound {
        true if moved.is_lt() => format!(" once the fight has closed to {}", fighters::band(duel)),
        true if moved.is_gt() => format!(" once the fight has opened to {}", fighters::band(duel)),
        true => format!(" at {}", fighters::band(duel)),
        false => String::new(),
    };
    // A quality may come into play later.
    let when = if duel.has_qualities() { " as the fight begins" } else { "" };
    let odds = match *trouble {
        Trouble::Misses(chance) if chance > 0.0 => {
            format!(" ({} of attacks)", whole(Estimate::share(chance, None)))
        }
        _ => String::new(),
    };
    let why = any_listed(hindrances.iter().map(|each| hindrance(duel, each)), 4)
        .map_or(String::new(), |why| format!(": {why}"));

    let other_weapon = if *trouble == Trouble::CannotWound { "a heavier weapon" } else { "another weapon" };
    let help = remedies.iter().map(remedy).chain([other_weapon.to_string()]).join(", or ");
    let weapon = who.weapons().map(|weapon| &weapon.name).unique().join(" or ");

    format!(
        "{} {verb} {} with the {weapon}{place}{when}{odds}{why}. What would help is {help}.",
        capitalized(&name(who)),
        name(foe)
    )
}

/// In a sweep, some values are meant to be poor. There only what is hopeless is told.
fn handicaps_of(case: &Case, is_sweep: bool) -> Vec<String> {
    let handicaps = Handicap::all(case);
    let told = handicaps.iter().filter(|handicap| handicap.is_total() || !is_sweep);
    told.ordered_by_key(|handicap| !handicap.is_total()).map(sentence).unique().collect()
}

fn shortfalls_of(case: &Case) -> Vec<String> {
    let everyone = Side::ALL.into_iter().flat_map(|side| handicaps::kinds(case, side));
    let sentence = |who: &Combatant| {
        let short = Shortfall::of(case, who)?;
        Some(format!(
            "{}, so every attack has a DM of {}.",
            capitalized(&shortfall(&name(who), who, short)),
            short.dm
        ))
    };
    everyone.filter_map(sentence).collect()
}

/// Each sentence once. One that does not hold in all of `cases` names the first in which it does.
fn over_cases(
    names: &Names,
    cases: &[&Odds],
    sentences: impl Fn(&Case) -> Vec<String> + Sync,
) -> Vec<String> {
    let by_case: Vec<_> = cases.par_iter().map(|odds| sentences(&odds.entry.case)).collect();
    let all = cases
        .iter()
        .zip(&by_case)
        .flat_map(|(odds, sentences)| sentences.iter().map(move |sentence| (odds, sentence)));

    let placed = |(odds, sentence): (&&Odds, &String)| match by_case.iter().all(|own| own.contains(sentence))
    {
        true => sentence.clone(),
        false => names.after(&names.in_case(&odds.entry), sentence),
    };
    all.unique_by(|(_, sentence)| *sentence).map(placed).collect()
}

pub fn add(names: &Names, cases: &[Odds], report: &mut Report) {
    let sample = cases.iter().step_by(cases.len().div_ceil(MOST_CASES).max(1)).collect_vec();
    let is_sweep = !names.record.keys.is_empty();

    let mut causes = over_cases(names, &sample, |case| handicaps_of(case, is_sweep));
    let is_told = |sentence: &String| {
        causes.iter().any(|cause| {
            sentence
                .split(", so")
                .next()
                .is_some_and(|fact| cause.to_lowercase().contains(&fact.to_lowercase()))
        })
    };
    let shortfalls = over_cases(names, &sample, |case| {
        shortfalls_of(case).into_iter().filter(|it| !is_told(it)).collect()
    });
    causes.extend(shortfalls);

    let others = causes.split_off(causes.len().min(MOST_CAUSES));
    // What holds anyone back is the answer's cause where the question is who wins, and else an aside.
    report
        .findings
        .add(if report.main_name == tables::SUMMARY { Weight::Cause } else { Weight::Major }, causes);
    report.findings.add(Weight::Minor, others.into_iter().take(4 * MOST_CAUSES));
}
