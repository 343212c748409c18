//! The order of play, which is assumed: the side that opens attacks in the order listed, and then the other.

use super::{Event, Fighter, Kb3, State};
use crate::lanes::{Lanes, Mask};
use crate::rules::fight::{
    Approach, Battlefield, Round, Rulebook, Scene, Side, Team, each_member, everyone, target,
};
use crate::rules::quality::Seen;
use crate::rules::table::Tabletop;

impl Kb3 {
    /// One who still stands attacks a foe who does. Everyone is in reach, and equally near.
    fn take_turn<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        round: L,
        attacker: &mut Fighter<L>,
        foes: &mut Team<L, State<L>>,
        has_turn: Mask<L>,
    ) {
        let at_hand = |_: &_| Approach { can_attack: Mask::everywhere(), squares: 0.into() };
        let pick = target(table, attacker, &foes.members, has_turn & attacker.stands(), at_hand);
        let attacks = attacker.keeps_turn(table, pick.found);

        foes.with(pick.place, |defender| self.exchange(table, round, attacker, defender, attacks));
    }
}

impl Rulebook for Kb3 {
    type State<L: Lanes> = State<L>;

    fn scene(&self) -> &Scene {
        &self.scene
    }

    fn seen<L: Lanes>(&self, fighter: &Fighter<L>) -> Seen<L> {
        self.pools.as_ref().map_or_else(|| fighter.seen(), |pools| pools.seen(fighter))
    }

    fn opener(&self) -> Option<Side> {
        self.settings.first.side()
    }

    fn refresh<L: Lanes>(state: &mut State<L>) {
        *state = State { defence_spent: 0.into(), offence_spent: 0.into(), fatigue: 0.into(), ..*state };
    }

    fn play<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        field: &mut Battlefield<L, State<L>>,
        round: Round<L>,
        _: Mask<L>,
        has_turn: [Mask<L>; 2],
    ) -> Mask<L> {
        if let Some(pools) = self.pools.as_ref().filter(|_| !round.is_first) {
            everyone(field).for_each(|member| pools.catch_breath(member));
        }

        for side in [round.opener, round.opener.other()] {
            each_member(table, field, side, |table, field, place| {
                self.scene.count_heads(field);
                let (ours, foes) = side.and_other(field);
                ours.with(place, |attacker| {
                    self.take_turn(table, round.number, attacker, foes, has_turn[side])
                });
            });
        }
        Mask::nowhere()
    }

    fn marks<L: Lanes>(&self, table: &mut impl Tabletop<L>, fighter: &Fighter<L>, lanes: Mask<L>) -> [L; 3] {
        let State { offence_spent, defence_spent, fatigue, .. } = fighter.state;

        if let Some(pools) = &self.pools {
            let values = [fighter.seat, pools.defence_left(fighter), pools.offence_left(fighter), fatigue];
            table.tell(lanes, values, |[who, defence_left, offence_left, fatigue]| Event::Pools {
                who,
                defence_left,
                offence_left,
                fatigue,
            });
        }
        [offence_spent, defence_spent, fatigue]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::table::Script;
    use crate::rules::{Method, fixtures};

    /// The seats that attack in a round, and where each side is then down.
    fn played(changes: &str, number: i32, opener: Side, throws: &[&[i32]]) -> (Vec<i32>, [bool; 2]) {
        let (book, mut field) = fixtures::duel(Method::Kb3Quick, changes).stage::<One, Kb3>().opened();
        let mut table = Script::new(throws);
        let ending = book.play_round(
            &mut table,
            &mut field,
            Round { number: One(number), is_first: number == 1, opener },
        );

        let attackers =
            table.all(|event| if let Event::Attack { who, .. } = event { Some(who) } else { None });
        (attackers, ending.beaten.map(Mask::holds))
    }

    const MISS: &[i32] = &[1, 1, 6, 6];

    #[test]
    fn the_opener_attacks_first_and_the_surprised_lose_round_1_only() {
        let known: [(_, _, _, &[i32]); 4] = [
            ("", 1, Side::A, &[0, 1]),
            ("", 1, Side::B, &[1, 0]),
            ("surprise=b", 1, Side::A, &[1]),
            ("surprise=b", 2, Side::A, &[0, 1]),
        ];

        for (changes, number, opener, attackers) in known {
            let throws = vec![MISS; attackers.len()];
            assert_eq!(played(changes, number, opener, &throws).0, attackers);
        }
    }

    #[test]
    fn one_who_is_struck_down_does_not_answer() {
        let felling_blow: [&[i32]; 3] = [&[5, 5, 4, 4], &[6, 6], &[1]];
        assert_eq!(played("", 1, Side::B, &felling_blow), (vec![1], [true, false]));
    }
}
