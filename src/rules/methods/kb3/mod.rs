//! KB3 hand-to-hand, by the quick method and with combat pools.
//!
//! In a round everyone attacks once (`round`). An attack is two opposed `throws`, measured against STR
//! (`exchange`). With pools, the fighters may spend DEX to block and STR to re-roll damage, and tire
//! as they do (`pools`).

mod event;
pub mod exchange;
pub mod pools;
mod round;
mod settings;
mod throws;
mod words;

use std::sync::Arc;

use crate::lanes::{Lanes, Mask, carried};
use crate::rules::character::armor::ArmorModel;
use crate::rules::character::strategy::NamedStrategy;
use crate::rules::fight::{self, OrderOfPlay, Profile, Scene};
use crate::rules::setting::{Method, Origin};
pub use event::{Event, Measure};
pub use settings::{
    EventDie, First, GreaterSuccess, Habits, PoolRefresh, PoolSettings, Settings, Ties, WithholdFor,
    WithholdOn,
};
pub use words::Words;

#[derive(Clone, PartialEq)]
pub struct Kb3 {
    pub scene: Scene,
    pub settings: Settings,
    /// None in the quick method.
    pub pools: Option<pools::Pools>,
}

pub type Fighter<L> = fight::Fighter<L, State<L>>;

#[derive(Clone, Copy, PartialEq)]
pub struct State<L> {
    /// The dice that he would hold back for Skill Options, on which throws, and whether their points go on his STR.
    pub withhold: L,
    pub withholds_on_attack: Mask<L>,
    pub withholds_on_defence: Mask<L>,
    pub withholds_for_str: Mask<L>,

    /// The place of his strategy among those of the pools.
    pub strategy: L,
    pub has_pools: Mask<L>,
    pub pool_bonus: L,
    pub defence_spent: L,
    pub offence_spent: L,
    pub fatigue: L,
}
carried!(State: withhold, withholds_on_attack, withholds_on_defence, withholds_for_str, strategy, has_pools, pool_bonus, defence_spent,
    offence_spent, fatigue);

impl Kb3 {
    /// As he enters a fight.
    pub fn new_state<L: Lanes>(
        &self,
        habits: &Habits,
        strategy: &Arc<NamedStrategy>,
        fatigue: i32,
    ) -> State<L> {
        let place =
            self.pools.as_ref().and_then(|pools| pools.strategies.iter().position(|it| it == strategy));

        State {
            withhold: habits.withhold.into(),
            withholds_on_attack: (habits.withhold_on != WithholdOn::Defence).into(),
            withholds_on_defence: (habits.withhold_on != WithholdOn::Attack).into(),
            withholds_for_str: (habits.withhold_for == WithholdFor::Stat).into(),
            strategy: L::from(place.unwrap_or(0) as i32),
            has_pools: self.pools.is_some().into(),
            pool_bonus: self.pools.as_ref().map_or(0, |pools| pools.settings.pool_bonus).into(),
            defence_spent: 0.into(),
            offence_spent: 0.into(),
            fatigue: L::from(fatigue).only_where(self.pools.is_some()),
        }
    }
}

const NO_DMS: &str = "Range DMs and stat DMs do not apply in KB3.";

pub const QUICK: Profile = Profile {
    called: "the quick method",
    about: "The quick method of KB3, which is Kenneth Bearden's task system for Traveller. Attacker and defender each throw a die, and one more for each level of skill. The attack hits if it is at least as high.",

    order: OrderOfPlay::Exchanges,

    armor: ArmorModel::Value,
    armor_origin: Origin::Assumed,

    allows_guns: false,
    has_range: false,
    has_stat_dms: false,
    has_pools: false,
    has_initiative: false,
    has_hit_location: false,
    has_movement: false,
    ways: None,

    assumptions: &[NO_DMS],
    against_exhaustion: "",
    compared_as: [Method::Kb3Quick, Method::Kb3Pools],
    example: "bar-brawl",
};

pub const POOLS: Profile = Profile {
    called: "the pool method",
    about: "The pool method of KB3, which is Kenneth Bearden's task system for Traveller. Attacker and defender throw against each other, and each may spend DEX to block and STR to re-roll damage. Both tire as they fight.",
    against_exhaustion: "let the fighters recover, by raising rules.fatigue-recovery",
    has_pools: true,
    assumptions: &[
        NO_DMS,
        "A swing counts toward its own weakening, and a die is re-rolled once at the most.",
        "Fighters spend their pools by the strategies shown.",
    ],
    ..QUICK
};
