//! The line that fighters stand on, which is assumed, and a step along it.

use super::{Event, Fighter, Move, State};
use crate::lanes::{Lanes, Mask};
use crate::rules::fight::{self, Battlefield, Round, Side};
use crate::rules::table::Tabletop;

/// It is assumed that after this many runs in flight he has left the fight.
const RUNS_TO_ESCAPE: i32 = 2;

/// A move, in each lane.
#[derive(Clone, Copy, Default)]
pub struct Step<L> {
    pub walks: Mask<L>,
    pub runs: Mask<L>,
    /// The runs that are flight.
    pub flees: Mask<L>,
    /// Squares toward the foe.
    pub advance: L,
}

/// The least depth of those who stand.
fn front<L: Lanes, M>(team: &[Fighter<L, M>]) -> L {
    let deepest = team.iter().map(|member| member.state.depth).reduce(L::max).expect("a team has a member");
    team.iter().fold(deepest, |front, member| front.min(member.stands().select(member.state.depth, deepest)))
}

/// Tells how far apart the nearest two foes are as a `round` begins, and in the first what everyone holds.
pub fn tell_round<L: Lanes, M>(
    table: &mut impl Tabletop<L>,
    field: &Battlefield<L, State<L, M>>,
    round: Round<L>,
    lanes: Mask<L>,
) {
    for fighter in field.iter().flat_map(|team| &team.members).filter(|_| round.is_first) {
        table.tell(lanes & fighter.stands(), [fighter.seat, fighter.state.holds], |[who, place]| {
            Event::Holds { who, place }
        });
    }

    let squares = front(&field[Side::A].members) + front(&field[Side::B].members);
    table.tell(lanes, [squares], |[squares]| Event::Apart(squares));
}

impl<L: Lanes, M> Fighter<L, M> {
    pub fn squares_to(&self, foe: &Fighter<L, M>) -> L {
        self.state.depth + foe.state.depth
    }

    /// The squares to the nearest standing foe.
    pub fn squares_to_nearest(&self, foes: &[Fighter<L, M>]) -> L {
        self.state.depth + front(foes)
    }

    /// The place of that foe. Of equals it is the first listed.
    pub(super) fn nearest(foes: &[Fighter<L, M>]) -> L {
        let front = front(foes);
        let earlier = |later: L, (place, foe): (usize, &Fighter<L, M>)| {
            (foe.stands() & foe.state.depth.is(front)).select(place as i32, later)
        };
        foes.iter().enumerate().rev().fold(L::from(foes.len() as i32 - 1), earlier)
    }

    pub fn is_fleeing(&self) -> Mask<L> {
        self.state.runs_in_flight.above(0)
    }

    /// Moves him, as action `number` of the round. It may take him out of the fight.
    pub fn take_step(
        &mut self,
        table: &mut impl Tabletop<L>,
        foes: &[Fighter<L, M>],
        step: Step<L>,
        number: L,
    ) {
        let state = &mut self.state;
        state.depth = state.depth - step.advance;
        state.runs_in_flight = state.runs_in_flight.count(step.flees);

        let escapes = step.flees & state.runs_in_flight.is(RUNS_TO_ESCAPE);
        self.has_fled = self.has_fled | escapes;

        let values = [self.seat, number, step.advance, self.squares_to_nearest(foes)];
        for (lanes, how) in
            [(step.walks, Move::Walk), (step.runs & !step.flees, Move::Run), (step.flees, Move::Flee)]
        {
            table.tell(lanes, values, move |[who, number, advance, nearest]| Event::Moved {
                who,
                number,
                how,
                advance,
                nearest,
            });
        }
        table.tell(escapes, [self.seat], |[who]| fight::Event::Fled { who });
    }
}
