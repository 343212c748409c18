//! The article's combat round for Classic Traveller.
//!
//! Everyone throws for [`initiative`], and then takes [`actions`] in turn until he fails a check against
//! END. An action is an attack ([`super::ct`]) or a [`movement`], as his [`tactics`] choose.

pub mod actions;
mod bounds;
pub mod initiative;
pub mod movement;
mod queue;
mod round;
mod settings;
mod story;
pub mod tactics;
mod uses;
mod ways;
mod words;

use super::{OrderOfPlay, Profile, ct};
use crate::rules::armor::ArmorModel;
use crate::rules::numbers::BODY;
use crate::rules::setting::Origin;
use crate::rules::{Method, Side};
pub use round::{play_by, play_round};
pub use settings::{CheckStat, Fire, Habits, Movement, Settings, Tactic};

pub const PROFILE: Profile = Profile {
    called: "the combat round",
    about: "Kenneth Bearden's combat round for Classic Traveller. Fighters act in order of initiative, may earn extra actions, and hit on 8 or more on two dice.",

    order: OrderOfPlay::Segments,
    opener: |_| Some(Side::A),

    armor: ArmorModel::Penetration,
    armor_origin: Origin::Article,

    allows_guns: true,
    has_range: true,
    has_stat_dms: true,
    has_weapon_block: true,
    has_pools: false,
    has_initiative: true,
    has_hit_location: true,
    has_movement: true,
    ways: Some(ways::WAYS),

    uses: uses::USES,
    scores_read: |_| 3,
    scores_seen: BODY,
    most_damage_dm: bounds::most_damage_dm,
    largest_number: bounds::largest_number,
    largest_throw: ct::bounds::margin,
    most_fatigue: |_, _| 0,

    narrator: || Box::new(words::Segments::default()),
    assumptions: &[
        "Every DM uses current characteristics, and equal initiatives go to the higher DEX, then to chance.",
        "Every melee weapon has a block of 1, and a defender's skill counts only if he holds one.",
        "Panic fire stops at an empty magazine, and a hit on a part that armor leaves bare meets none.",
    ],
    why_skill_can_hurt: |_| None,
    against_exhaustion: super::ct::AGAINST_EXHAUSTION,
    compared_as: [Method::CtBook, Method::CtRound],
    example: "melee-example",
};
