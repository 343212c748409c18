//! The article's moves: how far they go, and which actions may follow which.

use super::state::ThisRound;
use super::{Event, Fighter, Move, Movement, State, Tactic};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::weapon::{Range, Weapon};
use crate::rules::fight::{self, Team};
use crate::rules::table::Tabletop;

/// In squares.
pub const WALK: i32 = 4;
pub const RUN: i32 = 8;
pub const MOST_MOVES: i32 = 2;
/// It is assumed that after this many runs in flight he has left the fight.
const RUNS_TO_ESCAPE: i32 = 2;

/// The actions that leave his weapon alone, in each lane.
#[derive(Clone, Copy, Default)]
pub struct Manoeuvre<L> {
    pub walks: Mask<L>,
    pub runs: Mask<L>,
    /// The runs that are flight.
    pub flees: Mask<L>,
    /// Squares toward the foe.
    pub advance: L,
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
        let ThisRound { actions, moves, has_run, .. } = fighter.state.this_round;
        let can_move = moves.below(MOST_MOVES);

        Allowed {
            aim: actions.is(0),
            run: can_move & (actions.is(0) | has_run),
            walk: can_move & !has_run,
            anything_else: !has_run,
        }
    }
}

impl<L: Lanes> Fighter<L> {
    pub fn squares_to(&self, foe: &Fighter<L>) -> L {
        self.state.depth + foe.state.depth
    }

    /// The squares to the nearest standing foe.
    pub fn squares_to_nearest(&self, foes: &Team<L, State<L>>) -> L {
        let depths = || foes.members.iter().map(|foe| (foe.stands(), foe.state.depth));
        let deepest = depths().map(|(_, depth)| depth).reduce(L::max).expect("a team has a member");

        self.state.depth
            + depths().fold(deepest, |nearest, (stands, depth)| nearest.min(stands.select(depth, deepest)))
    }

    /// Moves him, hides him or takes him out of the fight. Returns where he has moved and may go on.
    pub(super) fn manoeuvre(&mut self, deed: &Manoeuvre<L>) -> Mask<L> {
        let state = &mut self.state;
        state.depth = state.depth - deed.advance;
        state.is_in_cover = state.is_in_cover | deed.hides;
        state.runs_in_flight = state.runs_in_flight.count(deed.flees);

        let this_round = &mut state.this_round;
        this_round.moves = this_round.moves.count(deed.walks | deed.runs);
        this_round.has_run = this_round.has_run | deed.runs;

        self.has_fled = self.has_fled | deed.flees & state.runs_in_flight.is(RUNS_TO_ESCAPE);
        deed.walks | deed.runs & !self.has_fled & this_round.moves.below(MOST_MOVES)
    }

    /// Once it is `done`.
    pub(super) fn tell_manoeuvre(
        &self,
        table: &mut impl Tabletop<L>,
        foes: &Team<L, State<L>>,
        done: &Manoeuvre<L>,
    ) {
        for (lanes, deed) in [(done.runs, Move::Run), (done.walks, Move::Walk), (done.hides, Move::TakeCover)]
        {
            self.tell_move(table, foes, lanes, deed, done.advance);
        }
        table.tell(done.flees & self.has_fled, [self.seat], |[who]| fight::Event::Fled { who });
    }

    pub(super) fn tell_pass(&self, table: &mut impl Tabletop<L>, foes: &Team<L, State<L>>, passes: Mask<L>) {
        self.tell_move(table, foes, passes, Move::Pass, 0.into());
    }

    fn tell_move(
        &self,
        table: &mut impl Tabletop<L>,
        foes: &Team<L, State<L>>,
        lanes: Mask<L>,
        deed: Move,
        advance: L,
    ) {
        let State { this_round, runs_in_flight, .. } = self.state;
        let values = [self.seat, this_round.actions, advance, self.squares_to_nearest(foes), runs_in_flight];

        table.tell(lanes, values, move |[who, actions, advance, nearest, runs]| Event::Moved {
            who,
            number: actions + 1,
            deed,
            squares: advance.abs(),
            nearest,
            fleeing: runs > 0,
        });
    }
}

/// What can be told of his moves before the fight.
impl Movement {
    /// His tactic with `weapon`, when the sides start `distance` squares apart.
    pub fn tactic_with(&self, weapon: &Weapon, distance: i32) -> Tactic {
        let in_reach = weapon.range_dm(Range::at(distance)).is_some();
        self.tactic.unwrap_or(if in_reach { Tactic::Stand } else { Tactic::Charge })
    }

    /// Whether he then charges.
    pub fn closes_in(&self, weapon: &Weapon, distance: i32) -> bool {
        self.tactic_with(weapon, distance) == Tactic::Charge && distance > weapon.best_range().far_edge()
    }

    pub fn hides_or_flees(&self) -> bool {
        self.tactic == Some(Tactic::Cover) || self.flee_at.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::methods::ct_round::CtRound;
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
            fighter.state.this_round =
                ThisRound { actions, moves, has_run: runs.above(0), ..ThisRound::default() };

            let Allowed { aim, run, walk, anything_else } = Allowed::to(&fighter);
            assert_eq!([aim, run, walk, anything_else].map(Mask::holds), wanted, "{so_far:?}");
        }
    }
}
