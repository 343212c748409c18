//! What readers of scenarios and writers of reports know of a method. No rule asks it.

use crate::rules::character::armor::ArmorModel;
use crate::rules::character::weapon::Weapon;
use crate::rules::setting::{Method, Origin};

/// The shape of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderOfPlay {
    /// One side makes its opposed throws, and then the other.
    Exchanges,
    /// Everyone takes a first action by initiative, then everyone a second, and so on.
    Segments,
    /// Everyone who stood as the round began attacks once.
    AllAtOnce,
}

/// A way to fight that a tournament can enter.
pub struct Way {
    pub name: &'static str,
    /// One for each of the keys of its [`Ways`].
    pub values: &'static [&'static str],
}

/// The ways to fight that a method offers by a combatant's keys.
pub struct Ways {
    pub keys: &'static [&'static str],
    /// For a side that has only melee weapons, and for any other.
    pub of_strikers: &'static [Way],
    pub of_shooters: &'static [Way],
}

pub struct Profile {
    /// Its name in a sentence.
    pub called: &'static str,
    /// What it is, for a reader who has never met it.
    pub about: &'static str,

    pub order: OrderOfPlay,

    /// How armor works, unless the scenario says otherwise.
    pub armor: ArmorModel,
    pub armor_origin: Origin,

    pub allows_guns: bool,
    pub has_range: bool,
    pub has_stat_dms: bool,
    pub has_pools: bool,
    pub has_initiative: bool,
    pub has_hit_location: bool,
    /// Fighters move, follow tactics and choose among their weapons.
    pub has_movement: bool,
    pub ways: Option<Ways>,

    /// What no source settles, and no setting turns.
    pub assumptions: &'static [&'static str],
    /// What keeps fighters from wearing out, in a method where they can.
    pub against_exhaustion: &'static str,
    /// The methods that `compare` sets side by side when a scenario names only this one.
    pub compared_as: [Method; 2],
    /// The built-in scenario that stands for it in `bench`.
    pub example: &'static str,
}

impl Profile {
    pub fn allows(&self, weapon: &Weapon) -> bool {
        self.allows_guns || weapon.is_melee()
    }
}
