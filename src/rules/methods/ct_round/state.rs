//! What the combat round keeps for each fighter.

use super::{Fire, Firing, Habits};
use crate::lanes::{Lanes, Mask, carried};
use crate::rules::methods::ct;

pub type Fighter<L> = ct::Fighter<L, Own<L>>;
pub type State<L> = ct::State<L, Own<L>>;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Own<L> {
    pub keys: Keys<L>,
    pub morale: L,
    pub is_in_cover: Mask<L>,
    pub this_round: ThisRound<L>,
    /// How he shoots on this action.
    pub fire: Firing<L>,
}
carried!(Own: keys, morale, is_in_cover, this_round, fire);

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

/// See [`Habits`].
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Keys<L> {
    pub morale: Optional<L>,
    pub terms: L,
    pub holds: Mask<L>,
    pub max_actions: Optional<L>,
    pub fire: Firing<L>,
    pub extra_fire: Firing<L>,
    pub location_dm: L,
}
carried!(Keys: morale, terms, holds, max_actions, fire, extra_fire, location_dm);

impl<L: Lanes> Own<L> {
    pub fn new(habits: &Habits) -> Self {
        let firing = |fire| Firing { panic: (fire == Fire::Panic).into(), aim: (fire == Fire::Aim).into() };
        let keys = Keys {
            morale: Optional::of(habits.morale),
            terms: habits.terms.into(),
            holds: habits.hold.into(),
            max_actions: Optional::of(habits.max_actions),
            fire: firing(habits.fire),
            extra_fire: firing(habits.extra_fire()),
            location_dm: habits.location_dm.into(),
        };

        Own { keys, ..Own::default() }
    }
}
