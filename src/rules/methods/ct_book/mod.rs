//! Book 1's combat round, as printed: everyone attacks once, and all at the same time.

mod round;
mod words;

use super::{OrderOfPlay, Profile, ct};
use crate::rules::armor::ArmorModel;
use crate::rules::numbers::{AS_ROUND_BEGAN, Set, Uses};
use crate::rules::setting::Origin;
use crate::rules::{Method, Side};
pub use round::play_round;

pub const PROFILE: Profile = Profile {
    called: "the Book 1 rules",
    about: "Combat as Classic Traveller's Book 1 prints it. Everyone attacks once a round, all at the same time, and hits on 8 or more on two dice.",

    order: OrderOfPlay::AllAtOnce,
    opener: |_| Some(Side::A),

    armor: ArmorModel::ToHit,
    armor_origin: Origin::Book,

    allows_guns: true,
    has_range: true,
    has_stat_dms: true,
    has_weapon_block: false,
    has_pools: false,
    has_initiative: false,
    has_hit_location: false,
    has_movement: false,
    ways: None,

    uses: Uses {
        attacker: ct::ATTACKER,
        target: ct::DEFENDER,
        otherwise: Set::NONE,
        changing: ct::changing,
        when_paused: |_| Set::NONE,
    },
    scores_read: |_| 0,
    scores_seen: AS_ROUND_BEGAN,
    most_damage_dm: |_, _| 0,
    largest_number: ct::bounds::attack,
    largest_throw: ct::bounds::margin,
    most_fatigue: |_, _| 0,

    narrator: || Box::new(words::Book),
    assumptions: &[],
    why_skill_can_hurt: |_| None,
    against_exhaustion: super::ct::AGAINST_EXHAUSTION,
    compared_as: [Method::CtBook, Method::CtRound],
    example: "rifles",
};
