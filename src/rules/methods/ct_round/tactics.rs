//! What a fighter does with an action. The article leaves that to his player, so all of this is assumed.

use super::movement::{Allowed, Manoeuvre, RUN, WALK};
use super::{CtRound, Fighter};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::tactic::Choice;
use crate::rules::methods::ct::{Moment, Step};
use crate::rules::table::Tabletop;

/// The attack that he makes in each lane. With an empty magazine it is a reload, whoever it is meant for.
#[derive(Clone, Copy)]
pub struct Intent<L> {
    pub attacks: Mask<L>,
    /// The foe's place on his side.
    pub foe: L,
}

/// Chooses actions, among those that are [`Allowed`].
pub trait Tactics<L: Lanes> {
    fn manoeuvre(
        &self,
        book: &CtRound,
        fighter: &mut Fighter<L>,
        foes: &[Fighter<L>],
        moment: Moment<L>,
        acts: Mask<L>,
    ) -> Manoeuvre<L>;

    /// He takes up his weapon, and settles how he is to fire. Where he `fights` but does not attack, he lets the action pass.
    fn attack(
        &self,
        table: &mut impl Tabletop<L>,
        book: &CtRound,
        fighter: &mut Fighter<L>,
        foes: &[Fighter<L>],
        moment: Moment<L>,
        fights: Mask<L>,
    ) -> Intent<L>;
}

/// Everyone follows his own tactic and keys.
pub struct Habitual;

impl<L: Lanes> Tactics<L> for Habitual {
    /// Flight comes first, then cover, and then a move.
    fn manoeuvre(
        &self,
        book: &CtRound,
        fighter: &mut Fighter<L>,
        foes: &[Fighter<L>],
        moment: Moment<L>,
        acts: Mask<L>,
    ) -> Manoeuvre<L> {
        let lineup = &book.ct.lineup;
        let allowed = Allowed::to(fighter);
        let is_first = moment.action.is(1);

        let turn = book.ct.turn(fighter, foes, moment);
        let flees = acts & (fighter.is_fleeing() | is_first & lineup.starts_to_flee(&turn));
        let hides =
            acts & !flees & allowed.anything_else & lineup.chooses(&turn, Choice::Cover, Mask::nowhere());

        let may_move = acts & !flees & !hides & (allowed.walk | allowed.run);
        lineup.change_habit(fighter, foes, may_move & lineup.is_useless(fighter, foes));

        let wish = lineup.wish(&book.ct.turn(fighter, foes, moment));
        let moves = may_move & wish.is_to_move();
        let runs = moves & (!allowed.walk | is_first & wish.advance.above(RUN));

        let advance = wish.within(runs.select(RUN, WALK)).only_where(moves) - flees.select(RUN, 0);
        Manoeuvre {
            step: Step { walks: moves & !runs, runs: runs | flees, flees, advance },
            hides,
            fights: acts & allowed.anything_else & !(flees | hides | moves),
        }
    }

    fn attack(
        &self,
        table: &mut impl Tabletop<L>,
        book: &CtRound,
        fighter: &mut Fighter<L>,
        foes: &[Fighter<L>],
        moment: Moment<L>,
        fights: Mask<L>,
    ) -> Intent<L> {
        let lineup = &book.ct.lineup;
        let turn = book.ct.turn(fighter, foes, moment);
        let (pick, takes) = lineup.pick(table, &turn, fights, |foe| foe.state.own.is_in_cover);
        let attacks = pick.found | fights & turn.is_empty;

        lineup.take_up(table, fighter, takes, moment.action);
        fighter.state.own.fire = book.firing(&book.ct.turn(fighter, foes, moment));
        Intent { attacks, foe: pick.place }
    }
}
