//! Book 1's combat round, as printed: everyone may move, and then all attack once and at the same time.

mod attack;
mod event;
mod movement;
mod round;
mod words;

use super::ct::{self, Ct};
use crate::lanes::{Mask, carried};
use crate::rules::character::armor::ArmorModel;
use crate::rules::fight::{Body, OrderOfPlay, Profile, Scene};
use crate::rules::quality::MAX_COUNTERS;
use crate::rules::setting::Values::Number;
use crate::rules::setting::{Method, Origin};
pub use event::Event;
pub use words::Words;

settings! {
    /// Under `[rules]`.
    Settings {
        walk_squares "walk-squares": i32 = "17", Number(1, 1000), &[Method::CtBook], Book,
            "The squares in a walk: a band of 25 m. A run is twice that. On deck plans the book gives 8";
    }
}

#[derive(Clone, PartialEq)]
pub struct CtBook {
    pub scene: Scene,
    pub ct: Ct,
    pub settings: Settings,
}

pub type Fighter<L> = ct::Fighter<L, Own<L>>;
pub type State<L> = ct::State<L, Own<L>>;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Own<L> {
    /// His scores as the fight began. Wounds do not tell until it is over.
    pub at_start: Body<L>,

    pub before_attacks: Before<L>,

    /// He has his turn in this round, and has not yet spent it.
    pub acts: Mask<L>,
    pub flees: Mask<L>,
    pub evades: Mask<L>,
    /// Whom he has picked, and the place of the weapon that he is to take.
    pub target: L,
    pub takes: L,
}
carried!(Own: at_start, before_attacks, acts, flees, evades, target, takes);

/// All of him that attacks change, as it was before the round's first. That is what their formulas see.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Before<L> {
    body: Body<L>,
    taken: L,
    wear: L,
    counters: [L; MAX_COUNTERS],
}
carried!(Before: body, taken, wear, counters);

pub const PROFILE: Profile = Profile {
    called: "the Book 1 rules",
    about: "Combat as Classic Traveller's Book 1 prints it. Everyone may move, and then all attack at the same time, once a round. An attack hits on 8 or more on two dice.",

    order: OrderOfPlay::AllAtOnce,

    armor: ArmorModel::ToHit,
    armor_origin: Origin::Book,

    allows_guns: true,
    has_range: true,
    has_stat_dms: true,
    has_pools: false,
    has_initiative: false,
    has_hit_location: false,
    has_movement: true,
    ways: None,

    assumptions: &[
        ct::ASSUMED_OF_CHOICES,
        "A coin says which side moves first in a round. In the book all move at once.",
    ],
    against_exhaustion: ct::AGAINST_EXHAUSTION,
    compared_as: [Method::CtBook, Method::CtRound],
    example: "rifles",
};
