//! What the combat round keeps for each fighter.

use super::{Fire, Firing, Habits, Movement, Tactic};
use crate::lanes::{Lanes, Mask, carried};
use crate::rules::fight;
use crate::rules::methods::ct::Spent;

pub type Fighter<L> = fight::Fighter<L, State<L>>;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct State<L> {
    pub keys: Keys<L>,

    pub spent: Spent<L>,
    pub morale: L,
    /// Where he stands. Each side counts squares toward its own rear, from where side a starts. Nobody passes a foe,
    /// so the squares between two foes are the sum of their depths.
    pub depth: L,
    pub is_in_cover: Mask<L>,
    pub runs_in_flight: L,

    pub this_round: ThisRound<L>,
}
carried!(State: keys, spent, morale, depth, is_in_cover, runs_in_flight, this_round);

#[derive(Clone, Copy, Default, PartialEq)]
pub struct ThisRound<L> {
    pub initiative: L,
    /// His place in the order of each segment, from 1. It is 0 if he does not act.
    pub turn: L,
    pub actions: L,
    pub moves: L,
    pub has_run: Mask<L>,
}
carried!(ThisRound: initiative, turn, actions, moves, has_run);

/// A key that may be unset.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Optional<L> {
    pub is_set: Mask<L>,
    pub value: L,
}
carried!(Optional: is_set, value);

impl<L: Lanes> Optional<L> {
    fn of(value: Option<i32>) -> Self {
        Optional { is_set: value.is_some().into(), value: value.unwrap_or(0).into() }
    }
}

/// See [`Habits`] and [`Movement`].
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Keys<L> {
    pub morale: Optional<L>,
    pub terms: L,
    pub holds: Mask<L>,
    pub max_actions: Optional<L>,
    pub fire: Firing<L>,
    pub extra_fire: Firing<L>,
    pub location_dm: L,

    pub has_tactic: Mask<L>,
    pub charges: Mask<L>,
    pub takes_cover: Mask<L>,
    pub flee_at: Optional<L>,
}
carried!(Keys: morale, terms, holds, max_actions, fire, extra_fire, location_dm, has_tactic, charges, takes_cover, flee_at);

impl<L: Lanes> State<L> {
    /// For one who has struck so many `blows` already.
    pub fn new(habits: &Habits, movement: &Movement, blows: i32) -> Self {
        let firing = |fire| Firing { panic: (fire == Fire::Panic).into(), aim: (fire == Fire::Aim).into() };
        let keys = Keys {
            morale: Optional::of(habits.morale),
            terms: habits.terms.into(),
            holds: habits.hold.into(),
            max_actions: Optional::of(habits.max_actions),
            fire: firing(habits.fire),
            extra_fire: firing(habits.extra_fire()),
            location_dm: habits.location_dm.into(),

            has_tactic: movement.tactic.is_some().into(),
            charges: (movement.tactic == Some(Tactic::Charge)).into(),
            takes_cover: (movement.tactic == Some(Tactic::Cover)).into(),
            flee_at: Optional::of(movement.flee_at),
        };

        State { keys, spent: Spent { blows: blows.into(), pulls: 0.into() }, ..State::default() }
    }
}
