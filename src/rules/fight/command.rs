//! What a side's leaders and training decide for all of it: surprise, and rout. Both are Book 1's.

use super::{Battlefield, Event, Fighter, Scene, Side, Surprise, Team};
use crate::lanes::{Lanes, Mask};
use crate::rules::table::Tabletop;

/// A side has surprise if its throw leads by this much.
const LEAD_FOR_SURPRISE: i32 = 3;

impl<L: Lanes, S> Team<L, S> {
    /// Where `test` holds for anyone who began the fight.
    fn has(&self, test: impl Fn(&Fighter<L, S>) -> Mask<L>) -> Mask<L> {
        Mask::any(self.members.iter().map(|member| member.takes_part & test(member)))
    }

    /// For how many of those it holds.
    fn count(&self, test: impl Fn(&Fighter<L, S>) -> Mask<L>) -> L {
        self.members.iter().fold(L::from(0), |count, member| count.count(member.takes_part & test(member)))
    }
}

/// Book 1, surprise: 1D, with +1 each for a leader, for tactics and for military service.
fn throw_for_surprise<L: Lanes, S>(
    table: &mut impl Tabletop<L>,
    side: Side,
    team: &Team<L, S>,
    active: Mask<L>,
) -> L {
    let dms = [
        ("leader", team.has(|member| member.conduct.is_leader).number()),
        ("tactics", team.has(|member| member.conduct.tactics.above(0)).number()),
        ("military service", team.has(|member| member.conduct.is_military).number()),
    ];

    let total = table.die(active) + table.dms(active, dms);
    table.tell(active, [total], move |[total]| Event::SurpriseThrow { side, total });
    total
}

/// The lanes in which each side takes no turn in the first round.
pub fn surprised<L: Lanes, S>(
    table: &mut impl Tabletop<L>,
    surprise: Surprise,
    field: &Battlefield<L, S>,
    active: Mask<L>,
) -> [Mask<L>; 2] {
    let is_surprised = if surprise == Surprise::Thrown {
        let [a, b] = Side::ALL.map(|side| throw_for_surprise(table, side, &field[side], active));
        [(b - a).at_least(LEAD_FOR_SURPRISE), (a - b).at_least(LEAD_FOR_SURPRISE)]
    } else {
        Side::ALL.map(|side| surprise.catches(side).into())
    };

    for side in Side::ALL {
        table.tell(active & is_surprised[side], [], move |[]| Event::Surprised { side });
    }
    is_surprised
}

/// Book 1, morale: a side throws once a quarter of those who began the fight are down. Returns where it breaks.
fn breaks<L: Lanes, S>(
    table: &mut impl Tabletop<L>,
    scene: &Scene,
    side: Side,
    team: &Team<L, S>,
    undecided: Mask<L>,
) -> Mask<L> {
    let began = team.count(|_| Mask::everywhere());
    let down = team.count(Fighter::is_down);
    let throws = undecided & (down * 4).at_least(began);

    let leads = |member: &Fighter<L, S>| member.conduct.is_leader & member.stands();
    let has_lost_leader = team.has(|member| member.conduct.is_leader) & !team.has(leads);
    let dms = [
        ("military service", (!team.has(|member| !member.conduct.is_military)).number()),
        ("leader", team.has(leads).number()),
        ("tactics", team.has(|member| leads(member) & member.conduct.tactics.above(0)).number()),
        ("losses", (down * 2).above(began).select(-2, 0)),
        ("leader lost", has_lost_leader.select(-2, 0)),
    ];

    let total = table.total(2, throws) + table.dms(throws, dms);
    let breaks = throws & total.below(scene.rout_on);

    table.tell(throws, [total, breaks.0], move |[total, breaks]| Event::RoutThrow {
        side,
        total,
        breaks: breaks != 0,
    });
    for member in &team.members {
        table.tell(breaks & member.stands(), [member.seat], |[who]| Event::Fled { who });
    }
    breaks
}

/// The lanes in which each side breaks, as a round ends that leaves the fight `undecided`. Both throw at once.
pub fn routed<L: Lanes, S>(
    table: &mut impl Tabletop<L>,
    scene: &Scene,
    field: &Battlefield<L, S>,
    undecided: Mask<L>,
) -> [Mask<L>; 2] {
    Side::ALL.map(|side| match scene.rout.can_break(side, field[side].members.len()) {
        true => breaks(table, scene, side, &field[side], undecided),
        false => Mask::nowhere(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::methods::ct_book::CtBook;
    use crate::rules::table::Script;
    use crate::rules::{Method, fixtures};

    #[test]
    fn a_lead_of_three_has_surprise() {
        let known = [
            ("", [4, 1], [0, 1]),
            ("", [3, 1], [0, 0]),
            ("b.leader=true", [1, 3], [1, 0]),
            ("a.leader=true a.tactics=3 a.military=true", [2, 2], [0, 1]),
        ];

        for (changes, faces, wanted) in known {
            let case = fixtures::duel(Method::CtBook, &format!("surprise=thrown {changes}"));
            assert_eq!(
                surprised(
                    &mut Script::new(&[&faces]),
                    case.rules.surprise,
                    &case.stage::<One, CtBook>().field,
                    true.into()
                )
                .map(|lanes| lanes.number().0),
                wanted,
                "{changes}"
            );
        }
    }

    #[test]
    fn a_side_of_eight_throws_once_two_are_down() {
        // Its first member's keys, the members who are down, and the lowest throw that holds.
        let known = [
            ("", 1..2, None),
            ("", 1..3, Some(7)),
            ("", 1..5, Some(7)),
            ("", 1..6, Some(9)),
            ("b.military=true b.tactics=1", 1..3, Some(7)),
            ("b.leader=true", 1..3, Some(6)),
            ("b.leader=true b.tactics=1", 1..3, Some(5)),
            ("b.leader=true b.tactics=1", 0..2, Some(9)),
        ];

        for (changes, down, lowest) in known {
            let mut case = fixtures::duel(Method::CtBook, &format!("rout=both {changes}"));
            case.sides[Side::B].resize(8, fixtures::average());
            let mut field = case.stage::<One, CtBook>().field;
            field[Side::B].members[down].iter_mut().for_each(|member| member.body.str = One(0));

            let with = |faces: &[i32]| {
                routed(&mut Script::new(&[faces]), &case.scene(), &field, true.into())
                    .map(|lanes| lanes.number().0)
            };
            match lowest {
                Some(lowest) => assert_eq!(
                    [with(&[3, lowest - 3]), with(&[3, lowest - 4])],
                    [[0, 0], [0, 1]],
                    "{changes}"
                ),
                None => assert_eq!(with(&[]), [0, 0]),
            }
        }
    }
}
