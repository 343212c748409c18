//! The Classic Traveller attack, which `ct-book` makes as Book 1 prints it and `ct-round` adds to.

pub mod attack;
pub(super) mod bounds;
mod location;
mod settings;
mod story;
pub(super) mod words;

use crate::rules::numbers::*;
use crate::rules::{Case, Combatant, Method};
pub use settings::Settings;

pub const AGAINST_EXHAUSTION: &str = "give the weapons a milder weakened-dm";

/// What any attack reads of its maker.
pub(super) const ATTACKER: Role = Role {
    reads: Set::of(&[
        SEAT,
        AT_START,
        SKILL,
        TARGET,
        MELEE,
        KIND,
        DAMAGE_DICE,
        DAMAGE_DM,
        ARMOR_DM,
        REACHES,
        RANGE_DM,
    ])
    .and(&[REQUIRED, REQUIRED_DM, ADVANTAGE, ADVANTAGE_DM, WEAKENED_DM, THROWS, MAGAZINE]),
    changes: Set::of(&[FATIGUE, PULLS_SPENT]),
};

pub(super) const DEFENDER: Role = Role {
    reads: Set::of(&[SEAT, FULL_TOTAL, SKILL, MELEE, COLUMN, ARMOR_VALUE]),
    changes: Set::of(&[BODY]),
};

/// A melee weapon's blows are counted, and the pulls of a gun that can run out.
pub(super) fn changing(case: &Case, who: &Combatant) -> Set {
    Set::of(&[BODY])
        | Set::of(&[FATIGUE]).when(who.weapons().any(|weapon| weapon.is_melee()))
        | Set::of(&[PULLS_SPENT]).when(who.with_each_weapon().any(|who| magazine(case, &who).is_some()))
}

/// The article's additions apply: wounds tell at once, a hit has a location, and the striker's own DMs count
/// on melee damage.
#[inline(always)]
fn by_article(case: &Case) -> bool {
    case.method == Method::CtRound
}

/// How many pulls `who` gets from a magazine, if it can run out.
pub fn magazine(case: &Case, who: &Combatant) -> Option<i32> {
    who.weapon.pulls.filter(|_| case.rules.ct.ammo && !who.weapon.is_melee())
}
