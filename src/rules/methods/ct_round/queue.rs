//! Whose turn it is. In the article's segments everyone takes a first action in the order of initiative, then everyone
//! a second, and so on. So the next is the one with the fewest actions, and of those the one with the earliest turn.

use super::initiative::{self, Initiative};
use super::state::ThisRound;
use super::{CtRound, State};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::MAX_SCORE;
use crate::rules::fight::{Battlefield, Round, Side, Team, each_member, everyone};
use crate::rules::table::Tabletop;

/// The actions of one whose round is over. Nobody can take so many, since even all ones would fail his check.
pub const DONE: i32 = MAX_SCORE + 2;

impl CtRound {
    /// Everyone throws for initiative, and takes his place among those who have thrown before him.
    pub(super) fn line_up<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        field: &mut Battlefield<L, State<L>>,
        round: Round<L>,
        active: Mask<L>,
        has_turn: [Mask<L>; 2],
    ) {
        everyone(field).for_each(|fighter| fighter.state.own.this_round = ThisRound::default());
        self.scene.count_heads(field);

        for side in Side::ALL {
            each_member(table, field, side, |table, field, place| {
                let (acts, his) = field[side].with(place, |fighter| {
                    if round.is_first {
                        initiative::settle_morale(table, fighter, active & fighter.stands());
                    }

                    let acts = has_turn[side] & fighter.stands();
                    (acts, self.initiative(table, round.number, fighter, acts))
                });

                let turn = make_room(table, field, his, acts);
                let actions = acts.select(0, DONE);
                field[side].with(place, |fighter| {
                    fighter.state.own.this_round =
                        ThisRound { initiative: his.total, turn, actions, ..ThisRound::default() }
                });
            });
        }
    }
}

/// Moves back all who come after one with `his` initiative, where he `acts`. Returns his turn.
fn make_room<L: Lanes>(
    table: &mut impl Tabletop<L>,
    field: &mut Battlefield<L, State<L>>,
    his: Initiative<L>,
    acts: Mask<L>,
) -> L {
    let mut ahead = L::from(0);
    let mut equals = L::from(0);

    for other in everyone(field) {
        let ThisRound { initiative, turn, .. } = other.state.own.this_round;
        let theirs = Initiative { total: initiative, dex: other.body.dex };
        ahead = ahead.count(turn.above(0) & theirs.is_ahead_of(his));
        equals = equals.count(turn.above(0) & theirs.ties_with(his));
    }

    let before_him = initiative::place_among(table, ahead, equals, acts);
    for other in everyone(field) {
        let turn = &mut other.state.own.this_round.turn;
        *turn = turn.count(acts & turn.above(before_him));
    }
    (before_him + 1).only_where(acts)
}

/// Where someone waits, and his place in his team.
#[derive(Clone, Copy)]
pub struct Waiting<L> {
    pub actions: L,
    turn: L,
    pub place: L,
}

impl<L: Lanes> Waiting<L> {
    /// The member of a team who is next.
    pub fn first_of(team: &Team<L, State<L>>) -> Self {
        let waiting = (0..).zip(&team.members).map(|(place, member)| {
            let ThisRound { actions, turn, .. } = member.state.own.this_round;
            Waiting { actions, turn, place: L::from(place) }
        });

        let sooner = |first: Self, other: Self| {
            let is_sooner = other.is_before(first);
            Waiting {
                actions: first.actions.min(other.actions),
                turn: is_sooner.select(other.turn, first.turn),
                place: is_sooner.select(other.place, first.place),
            }
        };
        waiting.reduce(sooner).expect("a team has a member")
    }

    pub fn is_before(self, other: Self) -> Mask<L> {
        self.actions.below(other.actions.count(self.turn.below(other.turn)))
    }

    pub fn is_done(self) -> Mask<L> {
        self.actions.is(DONE)
    }
}
