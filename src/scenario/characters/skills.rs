//! Skills as books print them, and the weapon and level that follow.

use std::sync::Arc;

use super::phrases::{Mark, Part};
use super::vocabulary::{FAMILIES, USUAL_OF_CLASS, has};
use super::{phrases, vocabulary};
use crate::error::{Notes, Place, Problem, nearest};
use crate::rules::character::MAX_SKILL;
use crate::rules::character::weapon::Kind;
use crate::rules::{Weapon, plain_name};
use crate::scenario::gear::catalogue::Charts;
use crate::scenario::read::node::Node;
use crate::scenario::read::text;

/// A skill that bears on a fight.
#[derive(Clone, Debug, PartialEq)]
pub enum Skill {
    /// A weapon's own, or one that the chart lists for it, in plain form.
    Named(String),
    /// For any of these weapons.
    Family(&'static [&'static str]),
}

pub const TACTICS: &str = "tactics";
pub const LEADER: &str = "leader";

impl Skill {
    fn called(name: &str, charts: &Charts) -> Option<Skill> {
        let tactics = || (vocabulary::squashed(name) == TACTICS).then(|| TACTICS.to_string());
        let leader = || has("leader, leadership", name).then(|| LEADER.to_string());
        let family = || FAMILIES.iter().find(|(names, _)| has(names, name));

        let named = charts.weapons.skill(name).or_else(tactics).or_else(leader);
        named.map(Skill::Named).or_else(|| Some(Skill::Family(family()?.1)))
    }

    /// Whether it stands in for the weapon's own.
    fn serves(&self, weapon: &Weapon) -> bool {
        match self {
            Skill::Named(name) => weapon.skills.iter().any(|shared| plain_name(shared) == *name),
            Skill::Family(weapons) => weapons.contains(&weapon.name.as_str()),
        }
    }

    /// The name of the weapon that comes with it, if it is for a whole class of them.
    fn usual_of_class(&self) -> Option<&'static str> {
        let Skill::Named(name) = self else { return None };
        USUAL_OF_CLASS.iter().find(|(class, _)| has(class, name)).map(|&(_, usual)| usual)
    }

    fn special(name: &str, speciality: &str, charts: &Charts) -> Option<Skill> {
        let called = |name: &str| Skill::called(name, charts);
        let outer = called(name);

        // A speciality that is not known must not make him good with every gun.
        if vocabulary::is_cascade(name) {
            return called(speciality).or(outer.filter(|_| has("any, all, general", speciality)));
        }
        if vocabulary::is_other_skill(&format!("{speciality} {name}")) {
            return None;
        }
        called(&format!("{speciality} {name}")).or(outer.map(|outer| called(speciality).unwrap_or(outer)))
    }

    /// The skill that a name stands for, with or without brackets around its speciality.
    pub fn of(part: &Part, charts: &Charts) -> Option<Skill> {
        let name = part.name();
        if let Some(speciality) = &part.speciality {
            let whole = Skill::called(&format!("{name} ({speciality})"), charts);
            return whole.or_else(|| Skill::special(&name, speciality, charts));
        }

        let mut cuts = name.match_indices([' ', '/']).take(3).map(|(at, _)| (&name[..at], &name[at + 1..]));
        let special =
            |(outer, speciality)| Skill::called(speciality, charts).filter(|_| vocabulary::is_cascade(outer));
        Skill::called(&name, charts).or_else(|| cuts.find_map(special))
    }
}

/// The warning for a skill that is passed over, if it may have been meant for the fight.
fn doubt(part: &Part, place: &Place, charts: &Charts) -> Option<Problem> {
    let name = part.name();
    let in_full = format!("{} {name}", part.speciality.as_deref().unwrap_or_default());
    if vocabulary::is_other_skill(&name) || vocabulary::is_other_skill(&in_full) {
        return None;
    }

    let plain = plain_name(part.speciality.as_ref().unwrap_or(&name));
    let is_close = |near: &&str| {
        let near = plain_name(near);
        strsim::damerau_levenshtein(&near, &plain) <= near.len().div_ceil(4)
            || plain.contains(&near)
            || near.contains(&plain)
    };
    let shared = charts.weapons.rows().flat_map(|weapon| &weapon.skills).map(String::as_str);
    let known: Vec<&str> = charts.weapons.names().chain(shared).chain([TACTICS]).collect();

    let help = match nearest(&plain, &known).filter(is_close) {
        Some(near) => format!("did you mean `{near}`?"),
        None if vocabulary::sounds_like_a_fight(&in_full, charts) => {
            "if he fights with it, name a weapon of the chart instead, as in Rifle-1".to_string()
        }
        None => return None,
    };
    let written = Part { level: None, ..part.clone() };
    Some(place.problem(format!("the skill `{written}` serves for no weapon, and is passed over"), help))
}

#[derive(Default)]
pub struct Skills {
    levels: Vec<(Skill, i32)>,
    /// Those that have no bearing on a fight, as they were written.
    pub passed_over: Vec<String>,
}

/// Each skill of a list, with where it was written.
pub fn listed(node: &Node) -> Result<Vec<(Part, Place)>, Problem> {
    let mut listed = Vec::new();

    for member in node.members() {
        let tokens = phrases::balanced(&phrases::tokens(&member.text("skills")?));
        let parts = phrases::phrases(&tokens).into_iter().flat_map(phrases::parts);
        let parts = parts.map(|part| part.after(part.label().unwrap_or(0)));
        listed.extend(parts.map(|part| (part, member.place.clone())));
    }

    Ok(listed)
}

impl Skills {
    pub fn read(node: &Node, charts: &Charts, notes: &mut Notes) -> Result<Skills, Problem> {
        let mut skills = Skills::default();

        for (part, place) in listed(node)? {
            let level = part.level.as_ref().filter(|level| level.mark != Mark::Plus).ok_or_else(|| {
                place.problem(
                    format!("`{part}` is not a skill with a level"),
                    "write each like Cutlass-1 or Brawling 2",
                )
            })?;

            let Some(skill) = Skill::of(&part, charts) else {
                notes.warn_once(&part.to_string(), || doubt(&part, &place, charts));
                skills.passed_over.push(part.to_string());
                continue;
            };

            let name = part.name();
            let level =
                Node::new(&level.digits, &place).number_by(&name, 0, MAX_SKILL, text::whole_number)?;
            if skills.level_of(&skill).is_some_and(|other| other != level) {
                return Err(place.problem(format!("the skill `{name}` has two levels"), "keep one of them"));
            }
            skills.levels.push((skill, level));
        }

        Ok(skills)
    }

    fn level_of(&self, skill: &Skill) -> Option<i32> {
        self.levels.iter().find(|(own, _)| own == skill).map(|&(_, level)| level)
    }

    pub fn level(&self, name: &str) -> Option<i32> {
        self.level_of(&Skill::Named(plain_name(name)))
    }

    /// Whether any is with a weapon.
    pub fn arms_him(&self) -> bool {
        self.levels.iter().any(|(skill, _)| {
            ![TACTICS, LEADER].iter().any(|other| *skill == Skill::Named(other.to_string()))
        })
    }

    /// His level with `weapon`: by its own name, or else the highest of the skills that serve for it.
    pub fn with(&self, weapon: &Weapon) -> Option<i32> {
        let serving = || self.levels.iter().filter(|(skill, _)| skill.serves(weapon));
        self.level(&weapon.name).or_else(|| serving().map(|&(_, level)| level).max())
    }

    /// The weapons that his skills are named after, in their order. For a family of them it is the first, and for a
    /// skill that serves for none of those or for hands, the first of each kind that it does serve for.
    pub fn named_weapons(&self, charts: &Charts) -> Vec<Arc<Weapon>> {
        let chart = &charts.weapons;
        let by_name = |skill: &Skill| if let Skill::Named(name) = skill { chart.get(name) } else { None };
        let named: Vec<_> = self.levels.iter().filter_map(|(skill, _)| by_name(skill)).collect();

        let mut weapons: Vec<&Arc<Weapon>> = Vec::new();
        for (skill, _) in &self.levels {
            let is_served = || named.iter().chain([&chart.row(0)]).any(|weapon| skill.serves(weapon));

            match skill {
                _ if let Some(weapon) = by_name(skill) => weapons.push(weapon),
                _ if is_served() || skill.usual_of_class().is_some() => {}
                Skill::Family(names) => weapons.extend(names.iter().find_map(|name| chart.get(name))),
                Skill::Named(name) => {
                    let firsts = Kind::ALL.into_iter().filter_map(|kind| chart.served(name, kind).next());
                    weapons.extend(firsts.map(|place| chart.row(place)));
                }
            }
        }
        weapons.into_iter().cloned().collect()
    }

    /// A rifle for Gun Combat and a blade for Blade Combat, unless a weapon of that class is among those `named`.
    pub fn weapons_of_classes(&self, named: &[Arc<Weapon>], charts: &Charts) -> Vec<Arc<Weapon>> {
        let unarmed =
            self.levels.iter().filter(|(skill, _)| !named.iter().any(|weapon| skill.serves(weapon)));
        unarmed.filter_map(|(skill, _)| charts.weapons.get(skill.usual_of_class()?)).cloned().collect()
    }
}
