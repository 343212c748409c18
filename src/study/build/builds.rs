//! Every build that the points and the credits allow.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::Build;
use super::options::{self, CREDITS, POINTS};
use crate::error::{Error, Result, Step, help};
use crate::rules::character::rolled::Rating;
use crate::rules::character::{MAX_SCORE, upp_text};
use crate::rules::{Armor, Combatant, Side, Weapon};
use crate::scenario::Planned;
use crate::scenario::keys::limits;

const SCORES: [Rating; 3] = [Rating::Str, Rating::Dex, Rating::End];

/// A weapon and an armor that he buys.
#[derive(Clone)]
struct Kit {
    weapon: Arc<Weapon>,
    armor: Arc<Armor>,
}

/// The builds of one case. Each has a number: kits change fastest.
pub struct Builds {
    fighter: Combatant,
    splits: Vec<[i32; 3]>,
    /// None if he keeps his own gear.
    kits: Vec<Kit>,
}

impl Builds {
    pub fn of(build: &Build, planned: &Planned) -> Result<Builds> {
        let fighter = lone_fighter(planned)?;
        let points = points(build, &fighter)?;
        let mut splits = splits(points, build)?;
        splits.retain(|&upp| after_wounds(&fighter, upp).iter().all(|&score| score > 0));
        if splits.is_empty() {
            let help = help![
                "his wounds stay as deep in every build: raise ",
                POINTS.step(),
                " or ",
                options::SCORES.step(),
                ", or leave out `current`"
            ];
            return Err(Error::input("side a starts so hurt that no build would be standing", help));
        }

        let builds = Builds {
            splits,
            kits: build.credits.map_or(Ok(Vec::new()), |credits| kits(credits, planned))?,
            fighter,
        };

        if builds.count() as u64 > limits::CASES {
            let help = help![
                format!("the limit is {} builds: narrow ", limits::CASES),
                options::SCORES.step(),
                ", or lower ",
                CREDITS.step()
            ];
            return Err(Error::input("that makes too many builds", help));
        }
        Ok(builds)
    }

    fn kinds_of_kit(&self) -> usize {
        self.kits.len().max(1)
    }

    pub fn count(&self) -> usize {
        self.splits.len() * self.kinds_of_kit()
    }

    pub fn kit_of(&self, number: usize) -> usize {
        number % self.kinds_of_kit()
    }

    /// Every split, with the gear of the build `number`.
    pub fn with_same_kit(&self, number: usize) -> impl Iterator<Item = usize> + use<> {
        (self.kit_of(number)..self.count()).step_by(self.kinds_of_kit())
    }

    /// He has the wounds and the skill that the scenario gives him, whatever his scores and his weapon.
    pub fn fighter(&self, number: usize) -> Combatant {
        let mut who = self.fighter.clone();
        if let Some(Kit { weapon, armor }) = self.kits.get(self.kit_of(number)).cloned() {
            who.arm(weapon);
            who.wear(armor);
        }

        who.change_rolls(|rolls| SCORES.into_iter().for_each(|score| rolls.ratings[score].clear()));
        who.upp = self.splits[number / self.kinds_of_kit()];
        who.current = after_wounds(&self.fighter, who.upp);
        who
    }
}

/// What is left of `upp` after wounds as deep as those that `fighter` starts with.
fn after_wounds(fighter: &Combatant, upp: [i32; 3]) -> [i32; 3] {
    std::array::from_fn(|score| upp[score] - (fighter.upp[score] - fighter.current[score]))
}

/// How files and reports name a build.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Character {
    pub upp: String,
    pub weapon: String,
    pub armor: String,
}

impl Character {
    pub fn of(who: &Combatant) -> Character {
        Character {
            upp: upp_text(&who.upp),
            weapon: who.weapon_names(),
            armor: who.armors().map(|armor| &armor.name).join(" or "),
        }
    }
}

fn lone_fighter(planned: &Planned) -> Result<Combatant> {
    match &planned.case.sides[Side::A][..] {
        [animal] if animal.hits.is_some() => Err(Error::input(
            "side a is an animal, who has hits in place of scores to split",
            "put a character on side a",
        )),
        [alone] => Ok(alone.clone()),
        team => Err(Error::input(
            format!("build makes one character, and side a has {}", team.len()),
            help!["give just the one, as in ", Step::SideA("777 Brawling-1"), ". Side b may be a team"],
        )),
    }
}

fn points(build: &Build, fighter: &Combatant) -> Result<i32> {
    let is_rolled = SCORES.into_iter().any(|score| !fighter.rolls().ratings[score].is_empty());

    match build.points {
        Some(points) => Ok(points.min(i32::MAX as u32) as i32),
        None if is_rolled => Err(Error::input(
            "side a is rolled up, so he has no total of his own to split",
            help!["give one, as in ", POINTS.example("21")],
        )),
        None => Ok(fighter.upp.iter().sum()),
    }
}

fn splits(points: i32, build: &Build) -> Result<Vec<[i32; 3]>> {
    let [least, most] = [build.scores.start(), build.scores.end()].map(|&end| end.min(1000) as i32);
    if least < 1 || most > MAX_SCORE || least > most {
        let help = help![
            format!("give two scores from 1 to {MAX_SCORE}, the lowest first, as in "),
            options::SCORES.example("2..15")
        ];
        return Err(Error::input(
            format!("the scores cannot go from {} to {}", build.scores.start(), build.scores.end()),
            help,
        ));
    }
    if !(3 * least..=3 * most).contains(&points) {
        let help = help![
            format!("those add up to between {} and {}: change ", 3 * least, 3 * most),
            POINTS.step(),
            " or ",
            options::SCORES.step()
        ];
        return Err(Error::input(
            format!("{points} points cannot be split into three scores from {least} to {most}"),
            help,
        ));
    }

    let all = iproduct!(least..=most, least..=most).map(|(str, dex)| [str, dex, points - str - dex]);
    Ok(all.filter(|[.., end]| (least..=most).contains(end)).collect())
}

/// What has no price is not for sale, or everyone would take a thrasher. Bare hands and no armor are always free.
fn kits(credits: u64, Planned { case, charts, .. }: &Planned) -> Result<Vec<Kit>> {
    let for_sale =
        |place: usize, price: Option<i32>| price.or((place == 0).then_some(0)).map(|price| price as u64);
    let allowed =
        charts.weapons.rows().enumerate().filter(|(_, weapon)| case.method.profile().allows(weapon));
    let weapons =
        allowed.filter_map(|(place, weapon)| Some((weapon, for_sale(place, weapon.price)?))).collect_vec();
    let armors = charts
        .armors
        .rows()
        .enumerate()
        .filter_map(|(place, armor)| Some((armor, for_sale(place, armor.price)?)));

    let affordable =
        iproduct!(weapons, armors.collect_vec()).filter(|((_, one), (_, other))| one + other <= credits);
    let kits =
        affordable.map(|((weapon, _), (armor, _))| Kit { weapon: weapon.clone(), armor: armor.clone() });
    let kits = kits.take(limits::CASES as usize + 1).collect_vec();

    kits.iter().try_for_each(|kit| charts.check_armor(&kit.armor, case))?;
    if kits.is_empty() {
        return Err(Error::input(
            format!("Cr{credits} buys no weapon and armor"),
            help!["raise ", CREDITS.step()],
        ));
    }
    Ok(kits)
}
