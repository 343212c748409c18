//! The order of play: the side that opens attacks in the order listed, and then the other.

use super::{exchange, has_pools, pools};
use crate::rules::field::{Actor, Meeting};
use crate::rules::methods::Round;
use crate::rules::quality::hooks::keeps_turn;
use crate::rules::{Field, Lanes, Mask, Side, Table, Where};

#[inline(always)]
pub fn play_round<T: Table>(table: &mut T, field: &mut Field<T::L>, round: Round, active: Where<T>) {
    apart!(table.number(0), {
        let case = field.case;
        let Round { number, opener } = round;

        if has_pools(case) && number > 1 {
            for team in &mut field.teams {
                for member in team.members_mut() {
                    pools::catch_breath(&case.rules, member);
                }
            }
        }

        let mut side = opener;
        for _ in Side::ALL {
            let active = field.unsurprised(side, active);
            for index in 0..field.teams[side].size {
                take_turn(table, field, number, Actor { side, index }, active);
            }
            side = side.other();
        }
    })
}

/// One who still stands attacks a foe who does.
#[inline(always)]
fn take_turn<T: Table>(table: &mut T, field: &mut Field<T::L>, round: i32, actor: Actor, active: Where<T>) {
    let stands = active & field.fighter(actor).stands();
    let pick = field.target(table, actor, stands);

    let attacks = if field.stuns { keeps_turn(table, field.fighter(actor), pick.found) } else { pick.found };
    if !attacks.any() {
        return;
    }

    let bout = field.engage(actor, pick.place);
    let Meeting { scene, attacker, defender } = field.meeting(&bout, round);
    exchange::exchange(table, scene, attacker, defender, attacks);
    field.disengage(bout, attacks);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::methods::play_round;
    use crate::rules::script::Script;
    use crate::rules::{Event, Method, One, fixtures};

    /// The seats that attack in a round, and where each side is then down.
    fn played(changes: &str, round: Round, throws: &[&[i32]]) -> (Vec<usize>, [bool; 2]) {
        let case = fixtures::duel(Method::Kb3Quick, changes);
        let mut table = Script::new(throws);
        let mut field = Field::new(One(0), &case);
        play_round(&mut table, &mut field, round, true);
        let down = field.beaten();

        (table.all(|event| if let Event::OpposedAttack { who, .. } = event { Some(who) } else { None }), down)
    }

    const MISS: &[i32] = &[1, 1, 6, 6];

    #[test]
    fn the_opener_attacks_first_and_the_surprised_lose_round_1_only() {
        let known: [(_, _, _, &[usize]); 4] = [
            ("", 1, Side::A, &[0, 1]),
            ("", 1, Side::B, &[1, 0]),
            ("surprise=b", 1, Side::A, &[1]),
            ("surprise=b", 2, Side::A, &[0, 1]),
        ];

        for (changes, number, opener, attackers) in known {
            let throws = vec![MISS; attackers.len()];
            assert_eq!(played(changes, Round { number, opener }, &throws).0, attackers);
        }
    }

    #[test]
    fn one_who_is_struck_down_does_not_answer() {
        let felling_blow: [&[i32]; 3] = [&[5, 5, 4, 4], &[6, 6], &[1]];
        assert_eq!(played("", Round { number: 1, opener: Side::B }, &felling_blow), (vec![1], [true, false]));
    }
}
