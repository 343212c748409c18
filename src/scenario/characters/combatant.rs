//! From a table to a combatant.

use std::sync::Arc;

use itertools::Itertools;

use super::skills::{LEADER, Skills, TACTICS};
use super::weapons::Weapons;
use super::{animals, rolls, weapons};
use crate::error::{Notes, Place, Problem, Step, help, shortened};
use crate::prose::listed;
use crate::rules::character::rolled::{Rating, Rolls, Throw};
use crate::rules::character::{Armament, Aside, upp_text};
use crate::rules::quality::Held;
use crate::rules::{Armor, Combatant, Habits, Method, Weapon};
use crate::scenario::gear::catalogue::Charts;
use crate::scenario::keys;
use crate::scenario::keys::{Key, limits};
use crate::scenario::qualities::counters;
use crate::scenario::read::node::Node;
use crate::scenario::read::text;

const USUAL_INT: i32 = 7;

fn digits(table: &Node, key: Key) -> Result<Option<Vec<i32>>, Problem> {
    let Some(node) = key.find(table) else { return Ok(None) };
    text::upp(&node.text(key.name)?, 3).map(Some).map_err(|(what, help)| node.place.problem(what, help))
}

fn place(table: &Node, key: Key) -> &Place {
    &key.find(table).unwrap_or(table).place
}

fn plain(number: i32) -> Vec<Throw> {
    vec![Throw { dice: 0, dm: number }]
}

/// STR, DEX, END and INT.
fn scores(table: &Node) -> Result<[Vec<Throw>; 4], Problem> {
    let is_rolled = keys::UPP
        .find(table)
        .and_then(|node| node.text("").ok())
        .is_some_and(|upp| upp.eq_ignore_ascii_case(rolls::ROLLED));
    let upp = match is_rolled {
        true => vec![vec![rolls::TWO_DICE]; 4],
        false => {
            let of_animal = keys::HITS.find(table).map(|_| animals::USUAL_UPP.to_vec());
            digits(table, keys::UPP)?.or(of_animal).unwrap_or_default().into_iter().map(plain).collect()
        }
    };

    let given = |key: Key, digit: usize| {
        Ok(Some(rolls::throws(table, key)?).filter(|throws| !throws.is_empty()).or(upp.get(digit).cloned()))
    };
    let needed = |key: Key, digit: usize| {
        let what = || format!("this combatant has no {}", key.name.to_uppercase());
        given(key, digit)?.ok_or_else(|| {
            table.place.problem(
                what(),
                help!("give him a UPP, such as ", Step::Line(keys::UPP.name, "\"777777\""), " or \"rolled\""),
            )
        })
    };

    Ok([
        needed(keys::STR, 0)?,
        needed(keys::DEX, 1)?,
        needed(keys::END, 2)?,
        given(keys::INT, 3)?.unwrap_or_else(|| plain(USUAL_INT)),
    ])
}

fn current(table: &Node, who: &Combatant) -> Result<[i32; 3], Problem> {
    let upp = who.upp;
    let Some(digits) = digits(table, keys::CURRENT)? else { return Ok(upp) };
    if who.hits.is_some() {
        let help = "an animal's scores never fall: lower his `hits` instead";
        return Err(place(table, keys::CURRENT).problem("`current` is given for an animal", help));
    }
    if who.is_rolled() {
        let help =
            "a rolled fighter starts unhurt: leave out `current`, or give him fixed scores, skill and gear";
        return Err(
            place(table, keys::CURRENT).problem("`current` is given for a fighter who is rolled up", help)
        );
    }

    let fits = |current: &[i32; 3]| current.iter().zip(upp).all(|(&now, full)| now <= full);

    digits[..].try_into().ok().filter(fits).ok_or_else(|| {
        let what = format!("`current` is {}, which does not fit his {}", upp_text(&digits), upp_text(&upp));
        place(table, keys::CURRENT)
            .problem(what, "give three digits for STR, DEX and END, none above his UPP's")
    })
}

fn own_qualities(table: &Node, charts: &Charts) -> Result<Vec<Held>, Problem> {
    let mut list =
        keys::HELD.find(table).map(|node| charts.qualities.list(node)).transpose()?.unwrap_or_default();
    charts.qualities.apply_named(&mut list, table, keys::combatant())?;
    Ok(list)
}

/// What a report says beside one who has these `weapons`.
fn aside(table: &Node, weapons: &Weapons, other_skills: &[String]) -> Result<Aside, Problem> {
    let notes = keys::NOTES.find(table).map_or(&[][..], Node::members);
    let notes: Vec<String> = notes.iter().map(|note| note.text(keys::NOTES.name)).try_collect()?;
    let passed_over = itertools::chain!(&weapons.unused, other_skills, &notes).join(", ");

    Ok(Aside {
        passed_over: shortened(&passed_over, limits::STAT_BLOCK_LENGTH),
        chosen_from: weapons.chosen_from.clone(),
        is_disarmed: weapons.is_disarmed,
    })
}

/// One table's combatant, if there is nothing wrong with him. He has no name unless the table gives one.
pub fn read(table: &Node, method: Method, charts: &Charts, notes: &mut Notes) -> Option<Combatant> {
    notes.ok(table.entries("a"))?;
    charts.qualities.allow_beside(table, "a combatant", keys::combatant(), notes);

    // Every key is read before any fault ends it, so that all of them are noted.
    let name = keys::NAME.find(table).and_then(|node| notes.ok(node.name(keys::NAME.name)));
    let skills =
        keys::SKILLS.find(table).map_or(Ok(Skills::default()), |node| Skills::read(node, charts, notes));
    let skills = notes.ok(skills);

    let mut habits = Habits::default();
    habits.ct_round.tactics = skills.as_ref().and_then(|skills| skills.level(TACTICS)).unwrap_or(0);
    habits.leader = skills.as_ref().and_then(|skills| skills.level(LEADER)) > Some(0);
    table.each_setting(Habits::table(), notes, |key, value| habits.set(key, value));

    let weapons = weapons::read(table, skills.as_ref().unwrap_or(&Skills::default()), method, charts, notes);
    let weapons = notes.ok(weapons);
    let unarmored = || Ok(vec![charts.armors.row(0).clone()]);
    let armors =
        notes.ok(keys::ARMOR.find(table).map_or_else(unarmored, |node| rolls::gear(node, &charts.armors)));
    let tactic = notes.ok(keys::TACTIC.find(table).map_or(Ok(None), |node| charts.tactics.find(node)));
    let strategy = notes.ok(keys::STRATEGY
        .find(table)
        .map_or(Ok(charts.strategies[0].clone()), |node| charts.strategy(node)));
    let hits = notes.ok(animals::hits(table));
    let qualities = notes.ok(own_qualities(table, charts));
    let counters = notes.ok(counters::own_starts(table, &charts.qualities.counters));
    let level = notes.ok(rolls::throws(table, keys::SKILL));

    let [str, dex, end, int] = notes.ok(scores(table))?;
    let weapons = weapons?;
    let skills = skills?;
    let level = level?;
    let aside = notes.ok(aside(table, &weapons, &skills.passed_over))?;

    // One who carries several may well have one that he is not trained for.
    let is_unskilled = |weapon: &&Arc<Weapon>| level.is_empty() && skills.with(weapon).is_none();
    let mut unskilled = weapons.list.iter().filter(is_unskilled).cloned().collect_vec();
    if !weapons.are_rolled && unskilled.len() < weapons.list.len() {
        unskilled.clear();
    }

    let armament = |weapon: &Arc<Weapon>| {
        let skill = match level[..] {
            [] => skills.with(weapon),
            [Throw { dice: 0, dm }] => Some(dm),
            _ => None,
        };
        Armament { weapon: weapon.clone(), skill: skill.unwrap_or(0) }
    };
    let mut armaments = weapons.list.iter().map(armament).collect_vec();
    let others = if weapons.are_rolled { Vec::new() } else { armaments.split_off(1) };

    let armors = armors?;
    let upp = [&str, &dex, &end].map(|throws| throws[0].dm);
    let mut who = Combatant {
        name: name.unwrap_or_default(),
        upp,
        int: int[0].dm,
        current: upp,
        hits: hits?,
        skill: armaments[0].skill,
        weapon: armaments[0].weapon.clone(),
        others,
        hands: weapons.hands.as_ref().map(armament),
        armor: armors[0].clone(),
        strategy: strategy?,
        tactic: tactic?,
        qualities: qualities?,
        counters: counters?,
        habits,
        rolled: None,
        aside,
    };
    who.change_rolls(|rolls| *rolls = left_to_chance([str, dex, end, int, level], armaments, armors));
    notes.ok(animals::give_damage(&mut who, table))?;
    who.current = notes.ok(current(table, &who))?;

    check_as_a_whole(&who, &unskilled, table, method, notes);
    Some(who)
}

/// Those that are more than one plain item.
fn left_to_chance(ratings: [Vec<Throw>; 5], weapons: Vec<Armament>, armors: Vec<Arc<Armor>>) -> Rolls {
    Rolls {
        ratings: ratings
            .map(|throws| if let [Throw { dice: 0, .. }] = throws[..] { Vec::new() } else { throws }),
        weapons: if weapons.len() > 1 { weapons } else { Vec::new() },
        armors: if armors.len() > 1 { armors } else { Vec::new() },
        ..Rolls::default()
    }
}

/// Notes the keys of a combatant that do not go together. He has no skill with the `unskilled` weapons.
fn check_as_a_whole(
    who: &Combatant,
    unskilled: &[Arc<Weapon>],
    table: &Node,
    method: Method,
    notes: &mut Notes,
) {
    let name = if who.name.is_empty() { "this combatant" } else { &who.name };

    if let Some(weapon) = who.weapons().find(|weapon| !method.profile().allows(weapon)) {
        let what = format!("{} is a {}, and {method} is for melee weapons only", weapon.name, weapon.kind);
        let others =
            listed(Method::all_that(|other| other.allows(weapon)), Method::COUNT).replace(" and ", " or ");
        notes.error(
            place(table, keys::WEAPON)
                .problem(what, format!("give him a melee weapon, or use the method {others}")),
        );
    }

    if keys::SKILLS.find(table).is_some() && !unskilled.is_empty() {
        let weapons = unskilled.iter().map(|weapon| &weapon.name).unique().join(" or ");
        let what = format!("{name} will fight at skill 0: none of the skills given serves for {weapons}");
        let help = "choose a weapon that one of them serves for, or set `skill`. The KB3 methods allow melee weapons only";
        notes.warn(place(table, keys::SKILLS).problem(what, help));
    }

    for key in ["fire", "extra-fire"] {
        if let Some(node) = table.get(key).filter(|_| who.weapons().all(|weapon| weapon.is_melee())) {
            let what = format!("`{key}` has no effect on {name}, who has a melee weapon");
            notes.warn(node.place.problem(what, "it is for guns and lasers"));
        }
    }

    // One whose skill is rolled withholds all of it, if it is less.
    let is_fixed = who.span_of(Rating::Skill)[0] == who.skill;
    if let Some(node) = table.get("withhold").filter(|_| is_fixed && who.habits.kb3.withhold > who.skill) {
        let what = format!("`withhold` is {}, but {name} has skill {}", who.habits.kb3.withhold, who.skill);
        notes.error(node.place.problem(what, "he can withhold at most as many dice as his skill"));
    }
}
