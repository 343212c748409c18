//! The weapons that a combatant's keys give him under one method.

use std::sync::Arc;

use itertools::Itertools;

use super::rolls;
use super::skills::Skills;
use crate::error::{Notes, Problem};
use crate::rules::character::MAX_CARRIED;
use crate::rules::{Method, Weapon};
use crate::scenario::gear::catalogue::Charts;
use crate::scenario::keys;
use crate::scenario::read::node::Node;

#[derive(Default)]
pub struct Weapons {
    /// What he may roll, or else all that he fights with. There is at least one.
    pub list: Vec<Arc<Weapon>>,
    pub are_rolled: bool,
    /// What he falls back on.
    pub hands: Option<Arc<Weapon>>,

    /// The names of those that he was given, where the method has picked one of several.
    pub chosen_from: Vec<String>,
    /// The names of those that he lists, and has no use for.
    pub unused: Vec<String>,
    /// He would fight with a gun, if the method allowed that.
    pub is_disarmed: bool,
}

/// Those under the key `weapons`.
fn listed(table: &Node, charts: &Charts) -> Result<Option<Vec<Arc<Weapon>>>, Problem> {
    let find = |member: &Node| match charts.weapons.find(member) {
        // The name of one weapon may have a comma in it.
        Ok(weapon) => Ok(vec![weapon]),
        Err(_) => member.items(keys::CARRIED.name)?.iter().map(|item| charts.weapons.find(item)).collect(),
    };

    keys::CARRIED.find(table).map(|node| node.members().iter().map(find).flatten_ok().collect()).transpose()
}

/// All that one with no `weapon` carries.
fn carried(listed: Option<&[Arc<Weapon>]>, skills: &Skills, charts: &Charts) -> Vec<Arc<Weapon>> {
    let of_skills = skills.named_weapons(charts);
    let of_classes = skills.weapons_of_classes(&[listed.unwrap_or_default(), &of_skills].concat(), charts);
    let mut all = [listed.unwrap_or(&of_skills), &of_classes].concat();

    let hands = charts.weapons.row(0);
    if all.is_empty() || listed.is_none() && skills.with(hands).is_some() {
        all.push(hands.clone());
    }
    all.into_iter().unique_by(|weapon| weapon.name.clone()).collect()
}

fn names(weapons: &[Arc<Weapon>]) -> Vec<String> {
    weapons.iter().map(|weapon| weapon.name.clone()).collect()
}

/// The first of those that he is best with.
fn best_skilled<'a>(
    weapons: impl Iterator<Item = &'a Arc<Weapon>>,
    skills: &Skills,
) -> Option<&'a Arc<Weapon>> {
    weapons.min_by_key(|weapon| std::cmp::Reverse(skills.with(weapon)))
}

pub fn read(
    table: &Node,
    skills: &Skills,
    method: Method,
    charts: &Charts,
    notes: &mut Notes,
) -> Result<Weapons, Problem> {
    let listed = listed(table, charts)?;
    let left_out = |list: &[Arc<Weapon>]| {
        let own = names(list);
        names(listed.as_deref().unwrap_or_default()).into_iter().filter(|name| !own.contains(name)).collect()
    };

    if let Some(node) = keys::WEAPON.find(table) {
        let list = rolls::gear(node, &charts.weapons)?;
        return Ok(Weapons {
            are_rolled: list.len() > 1,
            unused: left_out(&list),
            list,
            ..Weapons::default()
        });
    }

    let carried = carried(listed.as_deref(), skills, charts);
    let hands = charts.weapons.row(0);
    let place = &keys::CARRIED.find(table).or(keys::SKILLS.find(table)).unwrap_or(table).place;
    let profile = method.profile();

    if profile.has_movement {
        if carried.len() > MAX_CARRIED {
            let help =
                format!("the limit is {MAX_CARRIED}: list those that he takes to the fight in `weapons`");
            return Err(place.problem(format!("this combatant would carry {} weapons", carried.len()), help));
        }

        let falls_back = keys::HITS.find(table).is_none() && !carried.contains(hands);
        return Ok(Weapons { hands: falls_back.then(|| hands.clone()), list: carried, ..Weapons::default() });
    }

    let weapon = best_skilled(carried.iter().filter(|weapon| profile.allows(weapon)), skills);
    if listed.is_some() && weapon.is_none() {
        let what =
            format!("{method} allows none of the weapons that he carries, so he fights with {}", hands.name);
        notes.warn(place.problem(what, "the KB3 methods allow melee weapons only"));
    }

    let is_chosen = weapon.is_some() && listed.as_ref().is_some_and(|listed| listed.len() > 1);
    let list = vec![weapon.unwrap_or(hands).clone()];
    Ok(Weapons {
        chosen_from: if is_chosen { names(&carried) } else { Vec::new() },
        unused: if is_chosen { Vec::new() } else { left_out(&list) },
        is_disarmed: best_skilled(carried.iter(), skills).is_some_and(|weapon| !profile.allows(weapon)),
        list,
        ..Weapons::default()
    })
}
