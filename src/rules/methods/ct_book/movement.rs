//! Book 1's movement: a fighter flees, evades, walks, runs or stands.

use super::{CtBook, Event, Fighter};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::tactic::Choice;
use crate::rules::methods::ct::{Moment, Step};
use crate::rules::table::Tabletop;

impl CtBook {
    /// Step 1: he asks whether to flee, and else whether to evade.
    pub(super) fn flee_or_evade<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        fighter: &mut Fighter<L>,
        foes: &[Fighter<L>],
        moment: Moment<L>,
    ) {
        let lineup = &self.ct.lineup;
        let turn = self.ct.turn(fighter, foes, moment);

        let acts = fighter.state.own.acts;
        let flees = acts & (fighter.is_fleeing() | lineup.starts_to_flee(&turn));
        let evades = acts & !flees & lineup.chooses(&turn, Choice::Evade, Mask::nowhere());

        fighter.state.own.flees = flees;
        fighter.state.own.evades = evades;
        table.tell(evades, [fighter.seat], |[who]| Event::Evades { who });
    }

    /// Step 2, in the lanes where it is his side's `turn` to move.
    pub(super) fn take_move<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        fighter: &mut Fighter<L>,
        foes: &[Fighter<L>],
        moment: Moment<L>,
        its_turn: Mask<L>,
    ) {
        let lineup = &self.ct.lineup;
        let own = fighter.state.own;
        let flees = its_turn & own.flees;
        let may_move =
            its_turn & own.acts & !own.flees & !own.evades & Mask::any(foes.iter().map(Fighter::stands));

        lineup.change_habit(fighter, foes, may_move & lineup.is_useless(fighter, foes));
        let wish = lineup.wish(&self.ct.turn(fighter, foes, moment));

        // He runs only if a walk would leave him nothing to attack with.
        let walk = self.settings.walk_squares;
        let after_a_walk = fighter.squares_to_nearest(foes) - walk;
        let hurries = may_move & wish.advance.above(walk) & !lineup.reaches(fighter, after_a_walk);
        let walks = may_move & wish.is_to_move() & !hurries;
        let runs = hurries | flees;

        let advance =
            wish.within(hurries.select(2 * walk, walk)).only_where(may_move) - flees.select(2 * walk, 0);
        fighter.take_step(table, foes, Step { walks, runs, flees, advance }, 1.into());

        // A run counts as a blow struck, and leaves no time to attack or reload.
        fighter.state.spent.blows = fighter.state.spent.blows.count(runs);
        fighter.state.own.acts = own.acts & !runs;
    }
}
