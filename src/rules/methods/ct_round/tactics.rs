//! What a fighter does with an action. The article leaves that to his player, so all of this is assumed.

use super::movement::{Allowed, Manoeuvre, RUN, WALK};
use super::{CtRound, Fighter, Firing, State};
use crate::lanes::{Lanes, Mask};
use crate::rules::fight::{Approach, Team, target};
use crate::rules::table::Tabletop;

/// The attack that he makes in each lane. With an empty magazine it is a reload, whoever it is meant for.
#[derive(Clone, Copy)]
pub struct Intent<L> {
    pub attacks: Mask<L>,
    /// The foe's place on his side.
    pub foe: L,
    pub fire: Firing<L>,
}

/// Chooses actions, among those that are [`Allowed`].
pub trait Tactics<L: Lanes> {
    fn manoeuvre(
        &self,
        book: &CtRound,
        fighter: &Fighter<L>,
        foes: &Team<L, State<L>>,
        acts: Mask<L>,
    ) -> Manoeuvre<L>;

    /// Where he `fights` but does not attack, he lets the action pass.
    fn attack(
        &self,
        table: &mut impl Tabletop<L>,
        book: &CtRound,
        fighter: &Fighter<L>,
        foes: &Team<L, State<L>>,
        fights: Mask<L>,
    ) -> Intent<L>;
}

/// Everyone follows his own keys: `flee-at`, `tactic`, `target`, `fire` and `extra-fire`.
pub struct Habitual;

impl<L: Lanes> Tactics<L> for Habitual {
    /// Flight comes first, then cover, and then a charge.
    fn manoeuvre(
        &self,
        book: &CtRound,
        fighter: &Fighter<L>,
        foes: &Team<L, State<L>>,
        acts: Mask<L>,
    ) -> Manoeuvre<L> {
        let State { keys, runs_in_flight, this_round, .. } = fighter.state;
        let allowed = Allowed::to(fighter);
        let is_first = this_round.actions.is(0);

        let has_had_enough = keys.flee_at.is_set & fighter.wounds().at_least(keys.flee_at.value);
        let flees = acts & (runs_in_flight.above(0) | is_first & has_had_enough);
        let hides = acts & !flees & keys.takes_cover & this_round.actions.is(1);

        // With no tactic, he charges if his weapon cannot attack from where he starts.
        let is_charger =
            keys.charges | !keys.has_tactic & !fighter.weapon.reaches(book.scene.distance.into());
        let gap = fighter.weapon.beyond_best_range(fighter.squares_to_nearest(foes));
        let charges = acts & !flees & is_charger & gap.above(0);
        let runs = charges & allowed.run & (!is_first | gap.above(RUN));
        let walks = charges & allowed.walk & !runs;

        let advance = gap.min(runs.select(RUN, WALK)).only_where(runs | walks) - flees.select(RUN, 0);
        let fights = acts & allowed.anything_else & !(flees | hides | runs | walks);
        Manoeuvre { walks, runs: runs | flees, flees, advance, hides, fights }
    }

    /// He can attack a foe who is in reach and, for fire, is not in cover.
    fn attack(
        &self,
        table: &mut impl Tabletop<L>,
        book: &CtRound,
        fighter: &Fighter<L>,
        foes: &Team<L, State<L>>,
        fights: Mask<L>,
    ) -> Intent<L> {
        let weapon = &fighter.weapon;
        let pick = target(table, fighter, foes, fights, |foe| {
            let squares = fighter.squares_to(foe);
            Approach {
                can_attack: weapon.reaches(squares) & (weapon.is_melee() | !foe.state.is_in_cover),
                squares,
            }
        });

        Intent {
            attacks: pick.found | fights & book.ct.must_reload(weapon, fighter.state.spent),
            foe: pick.place,
            fire: fighter.habitual_fire(fighter.state.this_round.actions + 1),
        }
    }
}
