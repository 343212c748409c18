//! KB3 hand-to-hand, by the quick method and with combat pools.
//!
//! In a round everyone attacks once ([`round`]). An attack is two opposed [`throws`], measured against STR
//! ([`exchange`]). With pools, the fighters may spend DEX to block and STR to re-roll damage, and tire
//! as they do ([`pools`]).

mod bounds;
pub mod exchange;
pub mod pools;
mod round;
mod settings;
mod story;
pub mod throws;
mod uses;
mod words;

use super::{OrderOfPlay, Profile};
use crate::rules::armor::ArmorModel;
use crate::rules::numbers::BODY;
use crate::rules::setting::Origin;
use crate::rules::{Case, Method};
pub use round::play_round;
pub use settings::{
    EventDie, First, GreaterSuccess, Habits, PoolRefresh, PoolSettings, Settings, Ties, WithholdFor,
    WithholdOn,
};

const NO_DMS: &str = "Range DMs and stat DMs do not apply in KB3.";

pub const QUICK: Profile = Profile {
    called: "the quick method",
    about: "The quick method of KB3, which is Kenneth Bearden's task system for Traveller. Attacker and defender each throw a die, and one more for each level of skill. The attack hits if it is at least as high.",

    order: OrderOfPlay::Exchanges,
    opener: |rules| rules.kb3.first.side(),

    armor: ArmorModel::Value,
    armor_origin: Origin::Assumed,

    allows_guns: false,
    has_range: false,
    has_stat_dms: false,
    has_weapon_block: false,
    has_pools: false,
    has_initiative: false,
    has_hit_location: false,
    has_movement: false,
    ways: None,

    uses: uses::QUICK,
    scores_read: |rules| if rules.kb3.greater_success == GreaterSuccess::Hazard { 3 } else { 1 },
    scores_seen: BODY,
    most_damage_dm: |_, _| 0,
    largest_number: bounds::quick,
    largest_throw: bounds::quick,
    most_fatigue: |_, _| 0,

    narrator: || Box::new(words::Kb3::default()),
    assumptions: &[NO_DMS],
    why_skill_can_hurt: words::why_skill_can_hurt,
    against_exhaustion: "",
    compared_as: [Method::Kb3Quick, Method::Kb3Pools],
    example: "bar-brawl",
};

pub const POOLS: Profile = Profile {
    called: "the pool method",
    about: "The pool method of KB3, which is Kenneth Bearden's task system for Traveller. Attacker and defender throw against each other, and each may spend DEX to block and STR to re-roll damage. Both tire as they fight.",
    against_exhaustion: "let the fighters recover, by raising rules.fatigue-recovery",
    has_pools: true,
    uses: uses::POOLS,
    scores_read: |_| 3,
    largest_number: bounds::with_pools,
    largest_throw: bounds::weakened_throw,
    most_fatigue: bounds::most_fatigue,
    assumptions: &[
        NO_DMS,
        "A swing counts toward its own weakening, and a die is re-rolled once at the most.",
        "Fighters spend their pools by the strategies shown.",
    ],
    ..QUICK
};

#[inline(always)]
fn has_pools(case: &Case) -> bool {
    case.method == Method::Kb3Pools
}
