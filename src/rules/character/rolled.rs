//! What is thrown afresh for a combatant in every fight: his scores, his skill and his gear.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::armor::Armor;
use super::weapon::{Weapon, notation};
use super::{Armament, Character, MAX_SCORE, MAX_SKILL};
use crate::lanes::{Lanes, One};

words! {
    /// A number that can be rolled.
    Rating { Str = "str", Dex = "dex", End = "end", Int = "int", Skill = "skill" }
}

/// The most items in a choice.
pub const MAX_CHOICES: usize = 64;

impl Rating {
    /// What a throw for it is held to.
    pub fn limits(self) -> [i32; 2] {
        if self == Rating::Skill { [0, MAX_SKILL] } else { [1, MAX_SCORE] }
    }
}

/// Dice and a DM. With no dice it is a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throw {
    pub dice: i32,
    pub dm: i32,
}

impl Throw {
    /// The chance of each total.
    fn odds(self) -> BTreeMap<i32, f64> {
        (0..self.dice).fold(BTreeMap::from([(self.dm, 1.0)]), |odds, _| {
            summed(iproduct!(odds, 1..=6).map(|((total, chance), face)| (total + face, chance / 6.0)))
        })
    }
}

impl std::fmt::Display for Throw {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.dice == 0 { write!(f, "{}", self.dm) } else { f.write_str(&notation(self.dice, self.dm)) }
    }
}

fn summed(chances: impl Iterator<Item = (i32, f64)>) -> BTreeMap<i32, f64> {
    let mut odds = BTreeMap::new();
    chances.for_each(|(value, chance)| *odds.entry(value).or_default() += chance);
    odds
}

/// The items of each list are equally likely. A list is empty for what is not rolled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rolls {
    pub ratings: [Vec<Throw>; Rating::COUNT],
    /// Their skills count unless skill is rolled too.
    pub weapons: Vec<Armament>,
    pub armors: Vec<Arc<Armor>>,
    /// What a study adds to each number that is thrown for, once that has been held to its limits.
    #[serde(default, skip_serializing_if = "is_nothing")]
    pub raised: [i32; Rating::COUNT],
}

fn is_nothing(raised: &[i32; Rating::COUNT]) -> bool {
    *raised == [0; _]
}

impl Rolls {
    /// What he has, if the throw for `rating` comes to `total`.
    pub fn result<L: Lanes>(&self, rating: Rating, total: L) -> L {
        let [low, high] = rating.limits();
        (total.max(low).min(high) + self.raised[rating]).max(low).min(high)
    }
}

static NO_ROLLS: Rolls =
    Rolls { ratings: [const { Vec::new() }; _], weapons: Vec::new(), armors: Vec::new(), raised: [0; _] };

/// How he has come out in one fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rolled<N> {
    pub ratings: [N; Rating::COUNT],
    /// Their places in his choices, or 0.
    pub weapon: N,
    pub armor: N,
}

impl<H: Clone> Character<H> {
    pub fn is_rolled(&self) -> bool {
        self.rolled.is_some()
    }

    pub fn rolls(&self) -> &Rolls {
        self.rolled.as_deref().unwrap_or(&NO_ROLLS)
    }

    pub fn has_rolled_gear(&self) -> bool {
        !self.rolls().weapons.is_empty() || !self.rolls().armors.is_empty()
    }

    /// Changes what is rolled. His own fields then hold the highest of each number and the first of each gear.
    pub fn change_rolls(&mut self, change: impl FnOnce(&mut Rolls)) {
        let mut rolls = self.rolls().clone();
        change(&mut rolls);
        for rating in Rating::ALL.into_iter().filter(|&rating| rolls.ratings[rating].is_empty()) {
            rolls.raised[rating] = 0;
        }
        self.rolled = (rolls != NO_ROLLS).then(|| Arc::new(rolls));

        for rating in Rating::ALL {
            self.set_rating(rating, self.span_of(rating)[1]);
        }
        let weapon = self.weapons().next().cloned();
        let armor = self.armors().next().cloned();
        self.weapon = weapon.expect("he has a weapon");
        self.armor = armor.expect("he has an armor");
    }

    pub fn rating(&self, rating: Rating) -> i32 {
        match rating {
            Rating::Int => self.int,
            Rating::Skill => self.skill,
            score => self.upp[score as usize],
        }
    }

    /// His wounds stay as deep as they are, and his skill with each weapon as far from that with the first.
    fn set_rating(&mut self, rating: Rating, value: i32) {
        match rating {
            Rating::Int => self.int = value,
            Rating::Skill => {
                let step = value - std::mem::replace(&mut self.skill, value);
                self.spares_mut().for_each(|spare| spare.skill = (spare.skill + step).clamp(0, MAX_SKILL));
            }
            score => {
                self.current[score as usize] += value - self.upp[score as usize];
                self.upp[score as usize] = value;
            }
        }
    }

    /// The chance of each value that he may have.
    pub fn odds_of(&self, rating: Rating) -> BTreeMap<i32, f64> {
        let rolls @ Rolls { ratings, weapons, .. } = self.rolls();
        let throws = &ratings[rating];

        if !throws.is_empty() {
            let totals = throws.iter().flat_map(|throw| throw.odds());
            summed(
                totals.map(|(total, chance)| {
                    (rolls.result(rating, One(total)).0, chance / throws.len() as f64)
                }),
            )
        } else if rating == Rating::Skill && !weapons.is_empty() {
            summed(weapons.iter().map(|armament| (armament.skill, 1.0 / weapons.len() as f64)))
        } else {
            BTreeMap::from([(self.rating(rating), 1.0)])
        }
    }

    /// The lowest and the highest value that he may have.
    pub fn span_of(&self, rating: Rating) -> [i32; 2] {
        let rolls @ Rolls { ratings, weapons, .. } = self.rolls();

        let thrown = ratings[rating]
            .iter()
            .flat_map(|throw| [1, 6].map(|face| rolls.result(rating, One(throw.dice * face + throw.dm)).0));
        let by_weapon = weapons.iter().filter(|_| rating == Rating::Skill).map(|armament| armament.skill);
        let ends = thrown.minmax().into_option().or_else(|| by_weapon.minmax().into_option());

        ends.map_or([self.rating(rating); 2], <[i32; 2]>::from)
    }

    /// Each weapon that he may roll, or else that he carries.
    pub fn weapons(&self) -> impl Iterator<Item = &Arc<Weapon>> + Clone {
        let choices = &self.rolls().weapons;
        let first = choices.is_empty().then_some(&self.weapon);
        first.into_iter().chain(choices.iter().chain(&self.others).map(|armament| &armament.weapon))
    }

    /// The same, and the hands that he may fall back on.
    pub fn weapons_and_hands(&self) -> impl Iterator<Item = &Arc<Weapon>> + Clone {
        self.weapons().chain(self.hands.iter().map(|hands| &hands.weapon))
    }

    /// Each armor that he may have.
    pub fn armors(&self) -> impl Iterator<Item = &Arc<Armor>> + Clone {
        let choices = &self.rolls().armors;
        choices.iter().chain(choices.is_empty().then_some(&self.armor))
    }

    /// What his own fields hold.
    pub fn as_he_stands(&self) -> Rolled<i32> {
        Rolled { ratings: Rating::ALL.map(|rating| self.rating(rating)), weapon: 0, armor: 0 }
    }

    /// The same with weapon `place` of his choices, and the skill that goes with it.
    pub fn with_weapon_at(&self, place: usize) -> Rolled<i32> {
        let mut rolled = Rolled { weapon: place as i32, ..self.as_he_stands() };
        if let Some(armament) =
            self.rolls().weapons.get(place).filter(|_| self.rolls().ratings[Rating::Skill].is_empty())
        {
            rolled.ratings[Rating::Skill] = armament.skill;
        }
        rolled
    }

    /// The fixed combatant that he has come out as.
    pub fn turned_out(&self, rolled: Rolled<i32>) -> Self {
        let weapon = self.weapons().nth(rolled.weapon as usize).expect("it is one of his choices").clone();
        let armor = self.armors().nth(rolled.armor as usize).expect("it is one of his choices").clone();
        let mut who = Character { weapon, armor, rolled: None, ..self.clone() };

        Rating::ALL.into_iter().for_each(|rating| who.set_rating(rating, rolled.ratings[rating]));
        who
    }

    /// Gives him this weapon alone in every fight. His skill stays his best, or what it might have been.
    pub fn arm(&mut self, weapon: Arc<Weapon>) {
        *self = self.with_only(self.best_skilled());
        self.weapon = weapon;
        self.aside.is_disarmed = false;
        self.change_rolls(|rolls| {
            let skills =
                std::mem::take(&mut rolls.weapons).into_iter().map(|armament| armament.skill).collect_vec();
            if rolls.ratings[Rating::Skill].is_empty() && !skills.iter().all_equal() {
                rolls.ratings[Rating::Skill] = skills.into_iter().map(|dm| Throw { dice: 0, dm }).collect();
            }
        });
    }

    /// Gives him this armor in every fight.
    pub fn wear(&mut self, armor: Arc<Armor>) {
        self.armor = armor;
        self.change_rolls(|rolls| rolls.armors.clear());
    }

    /// Adds to a number, or to what he rolls for it.
    pub fn raise(&mut self, rating: Rating, step: i32) {
        self.set_rating(rating, self.rating(rating) + step);
        self.change_rolls(|rolls| {
            rolls.raised[rating] += step;
            for armament in rolls.weapons.iter_mut().filter(|_| rating == Rating::Skill) {
                armament.skill = (armament.skill + step).clamp(0, MAX_SKILL);
            }
        });
    }

    /// Changes every weapon that he may have.
    pub fn change_weapons(&mut self, change: impl Fn(&mut Weapon)) {
        change(Arc::make_mut(&mut self.weapon));
        self.spares_mut().for_each(|spare| change(Arc::make_mut(&mut spare.weapon)));
        self.change_rolls(|rolls| {
            rolls.weapons.iter_mut().for_each(|armament| change(Arc::make_mut(&mut armament.weapon)))
        });
    }

    /// Changes every armor that he may have.
    pub fn change_armors(&mut self, change: impl Fn(&mut Armor)) {
        change(Arc::make_mut(&mut self.armor));
        self.change_rolls(|rolls| rolls.armors.iter_mut().for_each(|armor| change(Arc::make_mut(armor))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Combatant, fixtures};

    #[test]
    fn one_more_point_is_one_more_than_he_rolled() {
        let mut who = fixtures::average();
        who.change_rolls(|rolls| rolls.ratings[Rating::Skill] = vec![Throw { dice: 1, dm: -3 }]);
        let sixths = |who: &Combatant| {
            who.odds_of(Rating::Skill).values().map(|chance| (6.0 * chance).round()).collect_vec()
        };
        assert_eq!((sixths(&who), who.skill), (vec![3.0, 1.0, 1.0, 1.0], 3));

        who.raise(Rating::Skill, 1);
        assert_eq!((sixths(&who), who.span_of(Rating::Skill)), (vec![3.0, 1.0, 1.0, 1.0], [1, 4]));
    }
}
