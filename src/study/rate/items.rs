//! What is rated, and the stock that it is measured by.

use std::sync::Arc;

use crate::rules::{Armor, Weapon};
use crate::scenario::gear::catalogue::BUILT_IN;

/// Nobody buys these, or chooses them.
const NATURAL: [&str; 7] = ["hands", "claws", "teeth", "horns", "hooves", "stinger", "thrasher"];

pub fn is_natural(weapon: &str) -> bool {
    NATURAL.contains(&weapon)
}

words! { Class { Melee = "melee", Gun = "gun", Armor = "armor" } }
words! { Source { Stock = "stock", Amended = "amended", New = "new" } }

impl Class {
    pub fn noun(self) -> &'static str {
        ["melee weapon", "gun", "armor"][self]
    }
}

#[derive(Clone, PartialEq)]
pub enum Gear {
    Weapon(Arc<Weapon>),
    Armor(Arc<Armor>),
}

impl Gear {
    /// The built-in charts as they are before any amendment, less the natural weapons.
    pub fn stock(class: Class) -> impl Iterator<Item = Gear> {
        let weapons = BUILT_IN.weapons.rows().filter(|weapon| !is_natural(&weapon.name));
        let all = weapons.cloned().map(Gear::Weapon).chain(BUILT_IN.armors.rows().cloned().map(Gear::Armor));

        all.filter(move |gear| gear.class() == class)
    }

    pub fn name(&self) -> &str {
        match self {
            Gear::Weapon(weapon) => &weapon.name,
            Gear::Armor(armor) => &armor.name,
        }
    }

    pub fn class(&self) -> Class {
        match self {
            Gear::Weapon(weapon) if weapon.is_melee() => Class::Melee,
            Gear::Weapon(_) => Class::Gun,
            Gear::Armor(_) => Class::Armor,
        }
    }

    pub fn source(&self) -> Source {
        let original = match self {
            Gear::Weapon(it) => BUILT_IN.weapons.get(&it.name).cloned().map(Gear::Weapon),
            Gear::Armor(it) => BUILT_IN.armors.get(&it.name).cloned().map(Gear::Armor),
        };

        match original.filter(|original| original.name() == self.name()) {
            Some(original) if original == *self => Source::Stock,
            Some(_) => Source::Amended,
            None => Source::New,
        }
    }

    pub fn into_weapon(self) -> Option<Arc<Weapon>> {
        if let Gear::Weapon(weapon) = self { Some(weapon) } else { None }
    }

    pub fn into_armor(self) -> Option<Arc<Armor>> {
        if let Gear::Armor(armor) = self { Some(armor) } else { None }
    }
}
