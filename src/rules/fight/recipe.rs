//! Rolls a fighter up, in every lane. No player sees these dice.

use super::{Armor, Body, Event, Fighter, Weapon};
use crate::lanes::{Lanes, Mask, pick};
use crate::rules::character::Character;
use crate::rules::character::rolled::{Rating, Rolled, Rolls, Throw};
use crate::rules::quality::{InForce, Source};
use crate::rules::table::Tabletop;

/// How to roll up one fighter.
#[derive(Clone, PartialEq)]
pub struct Recipe<L> {
    rolls: Rolls,
    weapons: Vec<Weapon<L>>,
    armors: Vec<Armor<L>>,
}

impl<L: Lanes> Recipe<L> {
    /// None if he is not rolled.
    pub fn of<H: Clone>(who: &Character<H>, qualities: &InForce) -> Option<Self> {
        let rolls = Rolls::clone(who.rolled.as_ref()?);
        let weapons = rolls.weapons.iter().map(|armament| &armament.weapon);
        let weapons =
            weapons.map(|it| Weapon::of(it, qualities.kit(Source::Weapon, &it.qualities))).collect();
        let armors = rolls
            .armors
            .iter()
            .map(|it| Armor::of(it, qualities.kit(Source::Armor, &it.qualities)))
            .collect();

        Some(Recipe { rolls, weapons, armors })
    }

    pub fn roll<S>(&self, table: &mut impl Tabletop<L>, fighter: &mut Fighter<L, S>, active: Mask<L>) {
        let weapon = table.draw_lots(L::from(self.weapons.len() as i32), active);
        if !self.weapons.is_empty() {
            let skills: Vec<L> = self.rolls.weapons.iter().map(|armament| armament.skill.into()).collect();
            fighter.weapon = pick(weapon, &self.weapons);
            fighter.skill = weapon.look_up(&skills);
        }

        let armor = table.draw_lots(L::from(self.armors.len() as i32), active);
        if !self.armors.is_empty() {
            fighter.armor = pick(armor, &self.armors);
        }

        let mut ratings = fighter.ratings();
        for rating in Rating::ALL.into_iter().filter(|&rating| !self.rolls.ratings[rating].is_empty()) {
            ratings[rating] =
                self.rolls.result(rating, throw_for(table, &self.rolls.ratings[rating], active));
        }

        let [str, dex, end, int, skill] = ratings;
        fighter.set_unhurt(Body { str, dex, end });
        fighter.rolled_weapon = weapon;
        fighter.rolled_armor = armor;
        fighter.int = int;
        fighter.skill = skill;

        table.tell(
            active,
            [fighter.seat, weapon, armor, str, dex, end, int, skill],
            |[who, weapon, armor, ratings @ ..]| Event::Rolled {
                who,
                rolled: Rolled { ratings, weapon, armor },
            },
        );
    }
}

impl<L: Lanes, S> Fighter<L, S> {
    pub fn ratings(&self) -> [L; Rating::COUNT] {
        [self.upp.str, self.upp.dex, self.upp.end, self.int, self.skill]
    }
}

/// The total of one of the `throws`.
fn throw_for<L: Lanes>(table: &mut impl Tabletop<L>, throws: &[Throw], active: Mask<L>) -> L {
    let choice = table.draw_lots(L::from(throws.len() as i32), active);
    let total = |(place, throw): (i32, &Throw)| {
        L::sum((0..throw.dice).map(|_| table.unseen_die(active & choice.is(place)))) + throw.dm
    };

    choice.look_up(&(0..).zip(throws).map(total).collect::<Vec<L>>())
}
