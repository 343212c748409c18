//! The weapons that a character carries, and the hands that he falls back on.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Character;
use super::weapon::Weapon;

/// The most weapons that anyone carries.
pub const MAX_CARRIED: usize = 12;

/// A weapon, and his skill with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Armament {
    pub weapon: Arc<Weapon>,
    pub skill: i32,
}

impl<H: Clone> Character<H> {
    pub fn carries_several(&self) -> bool {
        !self.others.is_empty()
    }

    /// All that he may take up, by place: those that he carries, and then hands that he does not.
    pub fn armaments(&self) -> impl Iterator<Item = Armament> {
        let first = Armament { weapon: self.weapon.clone(), skill: self.skill };
        [first].into_iter().chain(self.spares().cloned())
    }

    /// The same, less the first.
    pub fn spares(&self) -> impl Iterator<Item = &Armament> + Clone {
        self.others.iter().chain(&self.hands)
    }

    pub(super) fn spares_mut(&mut self) -> impl Iterator<Item = &mut Armament> {
        self.others.iter_mut().chain(&mut self.hands)
    }

    /// Just those that he carries.
    pub fn carried(&self) -> impl Iterator<Item = Armament> {
        self.armaments().take(1 + self.others.len())
    }

    /// "revolver, cutlass" for those that he carries, and "club or dagger" for those that he rolls.
    pub fn weapon_names(&self) -> String {
        self.weapons().map(|weapon| &weapon.name).join(self.between_weapons())
    }

    /// What stands between two of those.
    pub fn between_weapons(&self) -> &'static str {
        if self.carries_several() { ", " } else { " or " }
    }

    /// He himself with nothing but the one at `place`.
    pub fn with_only(&self, place: usize) -> Self {
        let Armament { weapon, skill } = self.armaments().nth(place).expect("he has so many");
        Character { weapon, skill, others: Vec::new(), hands: None, ..self.clone() }
    }

    /// Changes the first that he is best with, or each that he may roll.
    pub fn change_best_skilled(&mut self, change: impl Fn(&mut Weapon)) {
        let name = self.with_only(self.best_skilled()).weapon.name.clone();
        let is_rolled = !self.rolls().weapons.is_empty();

        self.change_weapons(|weapon| {
            if is_rolled || weapon.name == name {
                change(weapon)
            }
        });
    }

    /// The place of the first that he is best with.
    pub fn best_skilled(&self) -> usize {
        (0..).zip(self.carried()).min_by_key(|(_, it)| -it.skill).map_or(0, |(place, _)| place)
    }
}
