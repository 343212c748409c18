//! Book 1's order of play: all move, all pick their targets and weapons, and then all attack. Wounds fall as the round
//! ends, so every attack is made and every blow lands.

use super::{Before, CtBook, Fighter, Own, State};
use crate::lanes::{Lanes, Mask};
use crate::rules::fight::{Battlefield, Round, Rulebook, Scene, Side, Team, each_member, everyone};
use crate::rules::methods::ct::{self, Moment};
use crate::rules::quality::Seen;
use crate::rules::table::Tabletop;

impl<L: Lanes> Fighter<L> {
    /// Notes him as he is, for formulas to see all through the round.
    pub fn begin_round(&mut self) {
        let Fighter { body, taken, wear, counters, .. } = *self;
        self.state.own.before_attacks = Before { body, taken, wear, counters };
    }

    /// He himself, as he was then.
    pub(super) fn as_noted(&self) -> Self {
        let Before { body, taken, wear, counters } = self.state.own.before_attacks;
        Fighter { body, taken, wear, counters, ..*self }
    }
}

/// The sides in the order that they go, each with the lanes in which that is its turn.
fn by_coin<L: Lanes>(a_is_first: Mask<L>) -> impl Iterator<Item = (Side, Mask<L>)> {
    let turns = [(Side::A, a_is_first), (Side::B, Mask::everywhere()), (Side::A, !a_is_first)];
    turns.into_iter().filter(|(_, its_turn)| its_turn.may_hold())
}

/// Takes a step for each member of `side` in the order listed. It is given him, his foes and the moment.
fn in_turn<L: Lanes, T: Tabletop<L>>(
    table: &mut T,
    field: &mut Battlefield<L, State<L>>,
    side: Side,
    round: L,
    step: impl Fn(&mut T, &mut Fighter<L>, &mut Team<L, State<L>>, Moment<L>),
) {
    each_member(table, field, side, |table, field, place| {
        let (ours, foes) = side.and_other(field);
        let moment = Moment { round, action: 1.into(), allies: ours.standing() - 1 };
        ours.with(place, |fighter| step(table, fighter, foes, moment));
    });
}

impl CtBook {
    /// All that comes before the attacks. Whoever then still `acts` is to attack or to reload. Returns where
    /// side a goes first.
    pub fn prepare<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        field: &mut Battlefield<L, State<L>>,
        round: L,
        has_turn: [Mask<L>; 2],
    ) -> Mask<L> {
        for side in Side::ALL {
            for fighter in &mut field[side].members {
                let acts = fighter.keeps_turn(table, has_turn[side] & fighter.stands());
                let at_start = fighter.state.own.at_start;
                fighter.state.own = Own { at_start, acts, takes: fighter.state.holds, ..Own::default() };
                fighter.begin_round();
            }
        }

        for side in Side::ALL {
            in_turn(table, field, side, round, |table, fighter, foes, moment| {
                self.flee_or_evade(table, fighter, &foes.members, moment)
            });
        }

        // It is assumed that a coin says which side moves first. In the book all move at once.
        let a_is_first = table.unseen_die(Mask::any(has_turn)).is_odd();
        for (side, its_turn) in by_coin(a_is_first) {
            in_turn(table, field, side, round, |table, fighter, foes, moment| {
                self.take_move(table, fighter, &foes.members, moment, its_turn)
            });
        }

        for side in Side::ALL {
            in_turn(table, field, side, round, |table, fighter, foes, moment| {
                self.pick(table, fighter, &foes.members, moment)
            });
        }

        // Nobody's choice sees what another has just taken up. One who must reload counts as evading.
        for fighter in everyone(field) {
            self.ct.lineup.take_up(table, fighter, fighter.state.own.takes, 1.into());
            let reloads = fighter.state.own.acts & self.ct.must_reload(fighter);
            fighter.state.own.evades = fighter.state.own.evades | reloads;
        }
        a_is_first
    }

    /// Step 3. With no target he goes on only to reload.
    fn pick<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        fighter: &mut Fighter<L>,
        foes: &[Fighter<L>],
        moment: Moment<L>,
    ) {
        let Own { acts, evades, .. } = fighter.state.own;
        let turn = self.ct.turn(fighter, foes, moment);
        let (pick, takes) = self.ct.lineup.pick(table, &turn, acts & !evades, |_| Mask::nowhere());

        let has_foes = Mask::any(foes.iter().map(Fighter::stands));
        let acts = pick.found | acts & turn.is_empty & (evades | has_foes);
        fighter.state.own = Own { acts, target: pick.place, takes, ..fighter.state.own };
    }
}

impl Rulebook for CtBook {
    type State<L: Lanes> = State<L>;

    fn scene(&self) -> &Scene {
        &self.scene
    }

    fn seen<L: Lanes>(&self, fighter: &Fighter<L>) -> Seen<L> {
        self.ct.lineup.armed(fighter).seen()
    }

    fn enter<L: Lanes>(&self, field: &mut Battlefield<L, State<L>>) {
        everyone(field).for_each(|fighter| fighter.state.own.at_start = fighter.body);
        self.ct.lineup.enter(field, self.scene.distance);
    }

    fn attacks_made<L: Lanes>(state: &mut State<L>) -> &mut [L] {
        &mut state.attacks_made
    }

    fn refresh<L: Lanes>(state: &mut State<L>) {
        state.spent = Default::default();
    }

    fn play<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        field: &mut Battlefield<L, State<L>>,
        round: Round<L>,
        active: Mask<L>,
        has_turn: [Mask<L>; 2],
    ) -> Mask<L> {
        ct::tell_round(table, field, round, active);
        let a_is_first = self.prepare(table, field, round.number, has_turn);
        self.scene.count_heads(field);

        // Only through counters can one attack change another. Without them it does not matter which side's come first.
        for (side, its_turn) in by_coin(a_is_first | self.scene.qualities.names().is_empty()) {
            in_turn(table, field, side, round.number, |table, attacker, foes, _| {
                foes.with(attacker.state.own.target, |defender| {
                    self.attack(table, round.number, attacker, defender, its_turn)
                })
            });
        }
        Mask::nowhere()
    }

    fn marks<L: Lanes>(&self, table: &mut impl Tabletop<L>, fighter: &Fighter<L>, lanes: Mask<L>) -> [L; 3] {
        self.ct.marks(table, fighter, lanes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::table::Script;
    use crate::rules::{Case, Method, fixtures};

    const COIN: &[i32] = &[1];
    const FELLING_BLOW: &[i32] = &[6, 6, 6, 6, 1];

    fn down_after(case: &Case, throws: &[&[i32]]) -> [bool; 2] {
        let (book, mut field) = case.stage::<One, CtBook>().opened();
        let mut table = Script::new(&[&[COIN], throws].concat());
        book.play_round(&mut table, &mut field, fixtures::FIRST_ROUND).beaten.map(Mask::holds)
    }

    #[test]
    fn both_can_fall_together() {
        assert_eq!(down_after(&fixtures::duel(Method::CtBook, ""), &[FELLING_BLOW; 2]), [true, true]);
    }

    #[test]
    fn the_surprised_and_those_out_of_reach_make_no_attack() {
        assert_eq!(down_after(&fixtures::duel(Method::CtBook, "surprise=b"), &[FELLING_BLOW]), [true, false]);
        assert_eq!(
            down_after(&Case { distance: 100, ..fixtures::duel(Method::CtBook, "") }, &[]),
            [false, false]
        );
    }
}
