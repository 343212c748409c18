//! The order of play: initiative, and then actions in turn until nobody has one left or a side is beaten.

use super::queue::{DONE, Waiting};
use super::tactics::{Habitual, Intent, Tactics};
use super::{CtRound, Event, Fighter, Own, State};
use crate::lanes::{Lanes, Mask};
use crate::rules::fight::{Battlefield, Round, Rulebook, Scene, Side, Team, everyone};
use crate::rules::methods::ct::{self, Moment};
use crate::rules::quality::Seen;
use crate::rules::table::Tabletop;

/// An action, up to its attack.
pub struct Decision<L> {
    pub intent: Intent<L>,
    /// He will try for another.
    pub goes_on: Mask<L>,
}

impl CtRound {
    /// A turn for each side, in the lanes where one of its own is next, with actions that `tactics` choose. So all the
    /// attackers of a step are of one team, and all their targets of the other. Returns where the round still goes on.
    pub fn take_turns<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        field: &mut Battlefield<L, State<L>>,
        tactics: &impl Tactics<L>,
        round: L,
        mut goes_on: Mask<L>,
    ) -> Mask<L> {
        for side in Side::ALL {
            let [ours, theirs] = [side, side.other()].map(|side| Waiting::first_of(&field[side]));
            let is_next = goes_on & !ours.is_done() & ours.is_before(theirs);

            table.when(is_next, field, |table, field| {
                self.scene.count_heads(field);
                let (team, foes) = side.and_other(field);
                let moment =
                    Moment { round, action: (ours.actions + 1).min(DONE), allies: team.standing() - 1 };
                team.with(ours.place, |fighter| {
                    self.take_turn(table, tactics, moment, fighter, foes, is_next)
                });
            });
            goes_on = goes_on & !field[Side::A].is_beaten() & !field[Side::B].is_beaten();
        }

        let [a, b] = field.each_ref().map(Waiting::first_of);
        goes_on & !(a.is_done() & b.is_done())
    }

    /// His next action, if he stands and passes its check. It stops short of his attack.
    pub fn decide<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        tactics: &impl Tactics<L>,
        moment: Moment<L>,
        fighter: &mut Fighter<L>,
        foes: &[Fighter<L>],
        is_next: Mask<L>,
    ) -> Decision<L> {
        let number = moment.action;
        let acts = self.may_act(table, fighter, number, is_next & fighter.stands());
        let acts = fighter.keeps_turn(table, acts);

        // Taking cover ends a round, so this is a later one.
        fighter.state.own.is_in_cover = fighter.state.own.is_in_cover & !is_next;

        let manoeuvre = tactics.manoeuvre(self, fighter, foes, moment, acts);
        let has_moved = self.manoeuvre(table, fighter, foes, manoeuvre, number);

        let intent = tactics.attack(table, self, fighter, foes, moment, manoeuvre.fights);
        table.tell(manoeuvre.fights & !intent.attacks, [fighter.seat, number], |[who, number]| {
            Event::Passes { who, number }
        });
        table.tell(intent.attacks, [], |[]| Event::Chosen);

        // An aimed shot takes the whole round, and so does reloading in its stead.
        let has_time = has_moved | manoeuvre.fights & !(intent.attacks & fighter.state.own.fire.aim);
        Decision { intent, goes_on: has_time & self.wants_more(fighter, number) }
    }

    fn take_turn<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        tactics: &impl Tactics<L>,
        moment: Moment<L>,
        fighter: &mut Fighter<L>,
        foes: &mut Team<L, State<L>>,
        is_next: Mask<L>,
    ) {
        let Decision { intent, goes_on } =
            self.decide(table, tactics, moment, fighter, &foes.members, is_next);

        table.when(intent.attacks, &mut (&mut *fighter, foes), |table, (fighter, foes)| {
            let volley = self.spend(fighter, moment.action, intent.attacks);
            foes.with(intent.foe, |foe| {
                self.attack(table, moment.round, [fighter, foe], &volley, intent.attacks)
            });
        });

        let actions = &mut fighter.state.own.this_round.actions;
        *actions = is_next.select(goes_on.select(moment.action, DONE), *actions);
    }
}

impl Rulebook for CtRound {
    type State<L: Lanes> = State<L>;

    fn scene(&self) -> &Scene {
        &self.scene
    }

    fn seen<L: Lanes>(&self, fighter: &Fighter<L>) -> Seen<L> {
        self.ct.lineup.armed(fighter).seen()
    }

    fn enter<L: Lanes>(&self, field: &mut Battlefield<L, State<L>>) {
        everyone(field)
            .for_each(|fighter| fighter.state.own = Own { keys: fighter.state.own.keys, ..Own::default() });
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
        self.line_up(table, field, round, active, has_turn);
        active
    }

    fn go_on<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        field: &mut Battlefield<L, State<L>>,
        round: L,
        goes_on: Mask<L>,
    ) -> Mask<L> {
        self.take_turns(table, field, &Habitual, round, goes_on)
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
    use crate::rules::{Method, fixtures};

    const MISS: &[i32] = &[1, 1];
    const B_IS_AHEAD: &[i32] = &[5, 5, 1, 1];

    /// The seat of each action in a first round.
    fn actors(changes: &str, throws: &[&[i32]]) -> Vec<i32> {
        let case = fixtures::gunfight(Method::CtRound, &format!("a.morale=20 b.morale=20 {changes}"));
        let (book, mut field) = case.stage::<One, CtRound>().opened();
        let mut table = Script::new(throws);
        book.play_round(&mut table, &mut field, fixtures::FIRST_ROUND);

        table.all(|event| if let ct::Event::Action { who, .. } = event { Some(who) } else { None })
    }

    #[test]
    fn actions_alternate_until_each_fails_his_check() {
        let throws = [B_IS_AHEAD, MISS, MISS, MISS, MISS, &[6, 6], &[1, 1], MISS, &[6, 6, 6]];
        assert_eq!(actors("", &throws), [1, 0, 1, 0, 0]);
    }

    #[test]
    fn a_die_settles_a_tie() {
        for (die, order) in [(1, [1, 0]), (2, [0, 1])] {
            assert_eq!(actors("max-actions=1", &[&[3, 3, 3, 3, die], MISS, MISS]), order);
        }
    }

    #[test]
    fn an_aimed_shot_is_his_only_action() {
        assert_eq!(actors("a.fire=aim b.max-actions=2", &[B_IS_AHEAD, MISS, MISS, MISS]), [1, 0, 1]);
    }

    #[test]
    fn the_round_ends_when_one_is_down() {
        assert_eq!(actors("", &[B_IS_AHEAD, &[5, 6], &[6, 6], &[1]]), [1]);
    }
}
