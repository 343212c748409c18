//! The twin's rolled-up fighters: each fight is thrown for, and then fought as a case of its own.

use std::collections::BTreeMap;

use fracas::internal::engine::Tally;
use fracas::internal::rules::{Case, Combatant};
use rand::seq::IndexedRandom;

use super::{Dice, members_tally};

fn roll(who: &Combatant, dice: &mut Dice) -> Combatant {
    let mut rolled = Combatant { rolled: None, ..who.clone() };
    let Some(rolls) = &who.rolled else { return rolled };

    if let Some(armament) = rolls.weapons.choose(&mut dice.0) {
        rolled.weapon = armament.weapon.clone();
        rolled.skill = armament.skill;
    }
    if let Some(armor) = rolls.armors.choose(&mut dice.0) {
        rolled.armor = armor.clone();
    }

    for (place, throws) in rolls.ratings.iter().enumerate() {
        let Some(throw) = throws.choose(&mut dice.0) else { continue };
        let total = dice.sum(throw.dice) + throw.dm;
        let within = |low, high| (total.clamp(low, high) + rolls.raised[place]).clamp(low, high);
        match place {
            4 => rolled.skill = within(0, 20),
            3 => rolled.int = within(1, 33),
            score => rolled.upp[score] = within(1, 33),
        }
    }

    // Where one skill serves for all his weapons, it is the one that he rolls.
    for spare in rolled.others.iter_mut().chain(&mut rolled.hands).filter(|it| it.skill == who.skill) {
        spare.skill = rolled.skill;
    }

    rolled.current = rolled.upp;
    rolled.habits.kb3.withhold = rolled.habits.kb3.withhold.min(rolled.skill);
    rolled
}

pub struct Fought {
    pub tally: Tally,
    /// The fights, and side a's wins, by his edge in skill.
    pub by_skill: BTreeMap<i32, [u64; 2]>,
}

pub fn fight(case: &Case, fights: u64, seed: u64) -> Fought {
    let mut dice = Dice::new(seed);
    let mut fought = Fought { tally: Tally::default(), by_skill: BTreeMap::new() };

    for number in 0..fights {
        let sides =
            case.sides.each_ref().map(|side| side.iter().map(|who| roll(who, &mut dice)).collect::<Vec<_>>());
        let [a, b] = sides.each_ref().map(|side| side.iter().map(|who| who.skill).sum::<i32>());
        let one = members_tally(&Case { sides, ..case.clone() }, 1, seed << 32 | number);

        let [at_edge, wins] = fought.by_skill.entry(a - b).or_default();
        *at_edge += 1;
        *wins += one.counts.rounds.iter().map(|round| round[0]).sum::<u64>();
        fought.tally.merge(&one);
    }

    fought
}
