//! The article's combat round for Classic Traveller.
//!
//! Everyone throws for `initiative`, and then takes `actions` in turn until he fails a check against
//! END. An action is an `attack` or a `movement`, as his `tactics` choose.

mod actions;
mod attack;
mod event;
pub mod initiative;
mod location;
pub mod movement;
mod queue;
pub mod round;
mod settings;
mod state;
pub mod tactics;
mod ways;
mod words;

use super::ct::{self, Ct};
use crate::rules::character::armor::ArmorModel;
use crate::rules::fight::{OrderOfPlay, Profile, Scene};
use crate::rules::setting::{Method, Origin};
pub use attack::Firing;
pub use event::Event;
pub use settings::{CheckStat, Fire, Habits, Settings};
pub use state::{Fighter, Own, State};
pub use words::Words;

#[derive(Clone, PartialEq)]
pub struct CtRound {
    pub scene: Scene,
    pub ct: Ct,
    pub settings: Settings,
}

pub const PROFILE: Profile = Profile {
    called: "the combat round",
    about: "Kenneth Bearden's combat round for Classic Traveller. Fighters act in order of initiative, may earn extra actions, and hit on 8 or more on two dice.",

    order: OrderOfPlay::Segments,

    armor: ArmorModel::Penetration,
    armor_origin: Origin::Article,

    allows_guns: true,
    has_range: true,
    has_stat_dms: true,
    has_pools: false,
    has_initiative: true,
    has_hit_location: true,
    has_movement: true,
    ways: Some(ways::WAYS),

    assumptions: &[
        ct::ASSUMED_OF_CHOICES,
        "Every DM uses current characteristics, and equal initiatives go to the higher DEX, then to chance.",
        "Every melee weapon has a block of 1, and a defender's skill counts only if he holds one.",
        "Panic fire stops at an empty magazine, and a hit on a part that armor leaves bare meets none.",
    ],
    against_exhaustion: ct::AGAINST_EXHAUSTION,
    compared_as: [Method::CtBook, Method::CtRound],
    example: "melee-example",
};
