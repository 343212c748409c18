//! The article's moves: how far they go, and which actions may follow which.

use super::state::ThisRound;
use super::{CtRound, Event, Fighter};
use crate::lanes::{Lanes, Mask};
use crate::rules::methods::ct::Step;
use crate::rules::quality::Effect;
use crate::rules::table::Tabletop;

/// In squares.
pub const WALK: i32 = 4;
pub const RUN: i32 = 8;
pub const MOST_MOVES: i32 = 2;

/// The actions that leave his weapon alone, in each lane.
#[derive(Clone, Copy, Default)]
pub struct Manoeuvre<L> {
    pub step: Step<L>,
    pub hides: Mask<L>,
    /// He does none of these, and looks for a target. Where he does not do that either, his round ends.
    pub fights: Mask<L>,
}

/// Where each kind of action may be his next, after what he has done so far in the round.
pub struct Allowed<L> {
    pub aim: Mask<L>,
    pub run: Mask<L>,
    pub walk: Mask<L>,
    pub anything_else: Mask<L>,
}

impl<L: Lanes> Allowed<L> {
    /// Aiming must come first, and so must running, after which he can only run. He moves twice at the most.
    pub fn to(fighter: &Fighter<L>) -> Self {
        let ThisRound { actions, moves, has_run, .. } = fighter.state.own.this_round;
        let can_move = moves.below(MOST_MOVES);

        Allowed {
            aim: actions.is(0),
            run: can_move & (actions.is(0) | has_run),
            walk: can_move & !has_run,
            anything_else: !has_run,
        }
    }
}

impl CtRound {
    /// Moves him, hides him or takes him out of the fight, as action `number`. Returns where he has moved and goes on.
    pub(super) fn manoeuvre<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        fighter: &mut Fighter<L>,
        foes: &[Fighter<L>],
        Manoeuvre { step, hides, .. }: Manoeuvre<L>,
        number: L,
    ) -> Mask<L> {
        fighter.take_step(table, foes, step, number);
        table.tell(hides, [fighter.seat, number], |[who, number]| Event::TakesCover { who, number });

        let own = &mut fighter.state.own;
        own.is_in_cover = own.is_in_cover | hides;
        own.this_round.moves = own.this_round.moves.count(step.walks | step.runs);
        own.this_round.has_run = own.this_round.has_run | step.runs;

        // After two runs a further action can do nothing but use up a stun.
        let has_use_for_more =
            own.this_round.moves.below(MOST_MOVES) | self.scene.qualities.has(Effect::Stuns);
        step.walks | step.runs & !fighter.has_fled & has_use_for_more
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::{Method, fixtures};

    #[test]
    fn some_actions_rule_out_others() {
        // His actions, moves and runs so far. Then whether he may aim, run, walk and do anything else.
        let known = [
            ([0, 0, 0], [true, true, true, true]),
            ([1, 0, 0], [false, false, true, true]),
            ([1, 1, 1], [false, true, false, false]),
            ([2, 1, 0], [false, false, true, true]),
            ([2, 2, 0], [false, false, false, true]),
        ];

        for (so_far, wanted) in known {
            let case = fixtures::duel(Method::CtRound, "");
            let (_, [mut fighter, _]) = fixtures::opened::<CtRound>(&case);
            let [actions, moves, runs] = so_far.map(One);
            fighter.state.own.this_round =
                ThisRound { actions, moves, has_run: runs.above(0), ..ThisRound::default() };

            let Allowed { aim, run, walk, anything_else } = Allowed::to(&fighter);
            assert_eq!([aim, run, walk, anything_else].map(Mask::holds), wanted, "{so_far:?}");
        }
    }
}
