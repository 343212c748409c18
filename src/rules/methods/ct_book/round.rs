//! Book 1's order of play: all pick their targets, and then each makes one attack, even if he has just been struck down.

use super::{CtBook, Fighter, State};
use crate::lanes::{Lanes, Mask};
use crate::rules::fight::{Approach, Battlefield, Round, Rulebook, Scene, Side, Team, each_member, target};
use crate::rules::table::Tabletop;

impl<L: Lanes> Fighter<L> {
    /// Notes him as he is, for formulas to see all through the round.
    pub fn begin_round(&mut self) {
        self.state.as_round_began = self.body;
        self.state.wounds_as_round_began = self.wounds();
    }
}

impl CtBook {
    fn pick_target<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        fighter: &mut Fighter<L>,
        foes: &Team<L, State<L>>,
        has_turn: Mask<L>,
    ) {
        let seeks = fighter.keeps_turn(table, has_turn & fighter.stands());
        let squares = L::from(self.scene.distance);
        let pick = target(table, fighter, foes, seeks, |_| Approach {
            can_attack: fighter.weapon.reaches(squares),
            squares,
        });

        fighter.state.has_target = pick.found;
        fighter.state.target = pick.place;
    }

    /// An attack on one who is already down is not made, but an empty magazine is still filled.
    fn attack_the_picked<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        round: L,
        attacker: &mut Fighter<L>,
        foes: &mut Team<L, State<L>>,
    ) {
        let State { has_target, target, .. } = attacker.state;

        foes.with(target, |defender| {
            let reloads = self.ct.must_reload(&attacker.weapon, attacker.state.spent);
            self.attack(table, round, attacker, defender, has_target & (defender.stands() | reloads));
        });
    }
}

impl Rulebook for CtBook {
    type State<L: Lanes> = State<L>;

    fn scene(&self) -> &Scene {
        &self.scene
    }

    fn enter<L: Lanes>(&self, _: Side, fighter: &mut Fighter<L>) {
        fighter.state.at_start = fighter.body;
    }

    fn refresh<L: Lanes>(state: &mut State<L>) {
        state.spent = Default::default();
    }

    fn play<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        field: &mut Battlefield<L, State<L>>,
        round: Round<L>,
        _: Mask<L>,
        has_turn: [Mask<L>; 2],
    ) -> Mask<L> {
        for fighter in field.iter_mut().flat_map(|team| &mut team.members) {
            fighter.begin_round();
            fighter.state.has_target = Mask::nowhere();
            fighter.state.target = 0.into();
        }

        for side in Side::ALL {
            each_member(table, field, side, |table, field, place| {
                let (ours, foes) = side.and_other(field);
                ours.with(place, |fighter| self.pick_target(table, fighter, foes, has_turn[side]));
            });
        }

        for side in Side::ALL {
            each_member(table, field, side, |table, field, place| {
                let (ours, foes) = side.and_other(field);
                ours.with(place, |attacker| self.attack_the_picked(table, round.number, attacker, foes));
            });
        }
        Mask::nowhere()
    }

    fn marks<L: Lanes>(&self, table: &mut impl Tabletop<L>, fighter: &Fighter<L>, lanes: Mask<L>) -> [L; 3] {
        self.ct.marks(table, fighter, fighter.state.spent, lanes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::table::Script;
    use crate::rules::{Case, Method, fixtures};

    const FELLING_BLOW: &[i32] = &[6, 6, 6, 6, 1];

    fn down_after(case: &Case, throws: &[&[i32]]) -> [bool; 2] {
        let (book, mut field) = case.stage::<One, CtBook>().opened();
        book.play_round(&mut Script::new(throws), &mut field, fixtures::FIRST_ROUND).beaten.map(Mask::holds)
    }

    #[test]
    fn both_can_fall_together() {
        assert_eq!(down_after(&fixtures::duel(Method::CtBook, ""), &[FELLING_BLOW; 2]), [true, true]);
    }

    #[test]
    fn the_surprised_and_those_out_of_reach_make_no_attack() {
        assert_eq!(down_after(&fixtures::duel(Method::CtBook, "surprise=b"), &[FELLING_BLOW]), [true, false]);
        assert_eq!(
            down_after(&Case { distance: 4, ..fixtures::duel(Method::CtBook, "") }, &[]),
            [false, false]
        );
    }
}
