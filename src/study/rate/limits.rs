//! What a weapon cannot get through, and what it alone can. It goes by exact first attacks.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::field::{STRANGERS, common_armors};
use super::items::{Class, Gear};
use crate::engine::exact::{Effects, first_throw, has_first_throw};
use crate::rules::character::rolled::Rolled;
use crate::rules::{Armor, Case, Side, Weapon};
use crate::run::Machine;

/// The highest that a score is rolled. No weapon fails for want of a better owner.
const BEST_SCORE: i32 = 12;
/// A weapon that wounds this often gets through an armor, and one that wounds no more than `HARDLY` does not.
const OFTEN: f64 = 0.2;
const HARDLY: f64 = 0.05;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    /// These of the common armors.
    NeverWounds(Vec<String>),
    /// With its chance to wound, and the best chance of any other weapon of its class.
    AloneGetsThrough { armor: String, chance: f64, others: f64 },
    /// Of an armor: no stock weapon of this class can wound its wearer.
    Proof(Class),
}

/// At its best range, in the hands of the best fighter who can be rolled.
fn wound_chance(weapon: &Arc<Weapon>, armor: &Arc<Armor>, rules: &Case, effects: &Effects) -> Option<f64> {
    let mut sides = STRANGERS.each_ref().map(|who| {
        let [.., skill] = who.as_he_stands().ratings;
        who.turned_out(Rolled {
            ratings: [BEST_SCORE, BEST_SCORE, BEST_SCORE, BEST_SCORE, skill],
            weapon: 0,
            armor: 0,
        })
    });
    sides[Side::A].arm(weapon.clone());
    sides[Side::B].wear(armor.clone());

    let case =
        Case { distance: weapon.best_range().squares(), ..rules.with_sides(sides.map(|who| vec![who])) };
    has_first_throw(&case).then(|| first_throw(&case, effects).wound_chance)
}

/// The weapons of one class against every armor.
pub struct Trial {
    class: Class,
    weapons: Vec<Arc<Weapon>>,
    armors: Vec<Arc<Armor>>,
    /// By weapon and armor. There is none where formulas make it too long to work out.
    chances: Vec<Vec<Option<f64>>>,
}

impl Trial {
    /// Of the stock and of `own` gear.
    pub fn of(class: Class, own: &[Gear], rules: &Case, machine: Machine) -> Trial {
        let with_stock = |class: Class| {
            let stock = Gear::stock(class).collect_vec();
            let own = own
                .iter()
                .filter(|gear| gear.class() == class && !stock.contains(gear))
                .cloned()
                .collect_vec();
            stock.into_iter().chain(own)
        };
        let weapons = with_stock(class).filter_map(Gear::into_weapon).collect_vec();
        let armors = with_stock(Class::Armor).filter_map(Gear::into_armor).collect_vec();

        let effects = Effects::default();
        let of_weapon = |weapon| {
            let chance =
                |armor| (!machine.halt.asked()).then(|| wound_chance(weapon, armor, rules, &effects))?;
            armors.iter().map(chance).collect()
        };
        Trial { chances: weapons.par_iter().map(of_weapon).collect(), class, weapons, armors }
    }

    pub fn limits_of(&self, gear: &Gear) -> Vec<Limit> {
        match gear {
            Gear::Weapon(weapon) => {
                self.weapons.iter().positions(|it| it == weapon).flat_map(|row| self.of_weapon(row)).collect()
            }
            Gear::Armor(armor) => {
                let stock = &self.chances[..Gear::stock(self.class).count()];
                let is_proof = |&column: &usize| stock.iter().all(|row| row[column] == Some(0.0));
                self.armors
                    .iter()
                    .positions(|it| it == armor)
                    .filter(is_proof)
                    .map(|_| Limit::Proof(self.class))
                    .collect()
            }
        }
    }

    fn of_weapon(&self, row: usize) -> Vec<Limit> {
        let against = || self.armors.iter().zip(&self.chances[row]);

        let is_common = |armor| common_armors().contains(armor);
        let never = against().filter(|&(armor, &chance)| chance == Some(0.0) && is_common(armor));
        let never = never.map(|(armor, _)| armor.name.clone()).collect_vec();

        let alone = against().enumerate().filter_map(|(column, (armor, &chance))| {
            let others = self.chances.iter().enumerate().filter(|&(other, _)| other != row);
            let others = others.map(|(_, chances)| chances[column]).fold_options(0.0, f64::max)?;
            let chance = chance.filter(|&chance| chance >= OFTEN && others <= HARDLY)?;

            Some(Limit::AloneGetsThrough { armor: armor.name.clone(), chance, others })
        });

        (!never.is_empty()).then_some(Limit::NeverWounds(never)).into_iter().chain(alone).collect()
    }
}
