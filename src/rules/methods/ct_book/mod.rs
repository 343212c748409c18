//! Book 1's combat round, as printed: everyone attacks once, and all at the same time.

mod attack;
mod round;
mod words;

use super::ct::{self, Spent};
use crate::lanes::{Lanes, Mask, carried};
use crate::rules::character::armor::ArmorModel;
use crate::rules::fight::{self, Body, OrderOfPlay, Profile, Scene};
use crate::rules::setting::{Method, Origin};
pub use words::Words;

#[derive(Clone, PartialEq)]
pub struct CtBook {
    pub scene: Scene,
    pub ct: ct::Settings,
}

pub type Fighter<L> = fight::Fighter<L, State<L>>;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct State<L> {
    pub spent: Spent<L>,
    /// His scores as the fight began. Wounds do not tell until it is over.
    pub at_start: Body<L>,

    /// His scores and how many of them were wounded as the round began, which is what formulas see.
    pub as_round_began: Body<L>,
    pub wounds_as_round_began: L,
    /// Whom he has picked in this round.
    pub has_target: Mask<L>,
    pub target: L,
}
carried!(State: spent, at_start, as_round_began, wounds_as_round_began, has_target, target);

impl<L: Lanes> State<L> {
    /// For one who has struck so many `blows` already.
    pub fn new(blows: i32) -> Self {
        State { spent: Spent { blows: blows.into(), pulls: 0.into() }, ..State::default() }
    }
}

pub const PROFILE: Profile = Profile {
    called: "the Book 1 rules",
    about: "Combat as Classic Traveller's Book 1 prints it. Everyone attacks once a round, all at the same time, and hits on 8 or more on two dice.",

    order: OrderOfPlay::AllAtOnce,

    armor: ArmorModel::ToHit,
    armor_origin: Origin::Book,

    allows_guns: true,
    has_range: true,
    has_stat_dms: true,
    has_pools: false,
    has_initiative: false,
    has_hit_location: false,
    has_movement: false,
    ways: None,

    assumptions: &[],
    against_exhaustion: ct::AGAINST_EXHAUSTION,
    compared_as: [Method::CtBook, Method::CtRound],
    example: "rifles",
};
