//! A weapon and an armor as lanes, so that they can differ from fight to fight.

use crate::lanes::{Lanes, Mask, carried};
use crate::rules::character::armor::{self, BodyPart, Column};
use crate::rules::character::weapon::{self, Kind, Range};

/// See `weapon::Weapon`.
#[derive(Clone, Copy, PartialEq)]
pub struct Weapon<L> {
    pub kind: L,
    pub damage_dice: L,
    pub damage_dm: L,
    pub armor_dms: [L; Column::COUNT],
    pub range_dms: [L; Range::COUNT],
    pub required: L,
    pub required_dm: L,
    pub advantage: L,
    pub advantage_dm: L,
    pub weakened_dm: L,
    pub block: L,
    pub throws: L,
    /// 0 if it never runs out.
    pub pulls: L,
    /// Its list of qualities.
    pub kit: L,
}
carried!(Weapon: kind, damage_dice, damage_dm, armor_dms, range_dms, required, required_dm,
    advantage, advantage_dm, weakened_dm, block, throws, pulls, kit);

impl<L: Lanes> Weapon<L> {
    /// `kit` is the number of its list of qualities.
    pub fn of(weapon: &weapon::Weapon, kit: i32) -> Self {
        Weapon {
            kind: L::from(weapon.kind as i32),
            damage_dice: weapon.damage_dice.into(),
            damage_dm: weapon.damage_dm.into(),
            armor_dms: weapon.armor_dms.map(L::from),
            range_dms: weapon.range_dms.map(|dm| dm.unwrap_or(0).into()),
            required: weapon.required.into(),
            required_dm: weapon.required_dm.into(),
            advantage: weapon.advantage.into(),
            advantage_dm: weapon.advantage_dm.into(),
            weakened_dm: weapon.weakened_dm.into(),
            block: weapon.block.into(),
            throws: weapon.throws.into(),
            pulls: weapon.pulls.unwrap_or(0).into(),
            kit: kit.into(),
        }
    }

    pub fn is_melee(&self) -> Mask<L> {
        self.kind.is(Kind::Melee as i32)
    }
}

/// See `armor::Armor`.
#[derive(Clone, Copy, PartialEq)]
pub struct Armor<L> {
    pub column: L,
    pub values: [L; Kind::COUNT],
    pub covers: [Mask<L>; BodyPart::COUNT],
    /// Its list of qualities.
    pub kit: L,
}
carried!(Armor: column, values, covers, kit);

impl<L: Lanes> Armor<L> {
    /// `kit` is the number of its list of qualities.
    pub fn of(armor: &armor::Armor, kit: i32) -> Self {
        Armor {
            column: L::from(armor.column as i32),
            values: armor.av.map(L::from),
            covers: armor.covers.map(Mask::from),
            kit: kit.into(),
        }
    }
}
