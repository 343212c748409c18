//! The article's extra actions: how many a fighter gets, and how he shoots on each.

use super::{CheckStat, CtRound, Event, Fighter, Fire, Firing, Habits, Own};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::tactic::Choice;
use crate::rules::methods::ct::Turn;
use crate::rules::table::Tabletop;

impl Habits {
    /// How he shoots on an extra action, which cannot be aimed.
    pub fn extra_fire(&self) -> Fire {
        self.extra_fire.unwrap_or(if self.fire == Fire::Panic { Fire::Panic } else { Fire::Snap })
    }
}

impl CtRound {
    /// How he shoots with the weapon that he holds: as his tactic says, or else by his keys. Aim is asked first.
    pub fn firing<L: Lanes>(&self, turn: &Turn<L, Own<L>>) -> Firing<L> {
        let lineup = &self.ct.lineup;
        let keys = &turn.fighter.state.own.keys;
        let is_first = turn.moment.action.is(1);
        let shoots = !lineup.armed(turn.fighter).weapon.is_melee();

        let aim = shoots & is_first & lineup.chooses(turn, Choice::Aim, keys.fire.aim);
        let by_keys = Mask(is_first.select(keys.fire.panic.0, keys.extra_fire.panic.0));
        Firing { aim, panic: shoots & !aim & lineup.chooses(turn, Choice::Panic, by_keys) }
    }

    /// Where he tries for another action after so many. They are optional, and the lower of two caps counts.
    pub fn wants_more<L: Lanes>(&self, fighter: &Fighter<L>, actions: L) -> Mask<L> {
        let own = fighter.state.own.keys.max_actions;
        let by_rule = self.settings.max_actions.map_or(true.into(), |most| actions.below(most));

        by_rule & (!own.is_set | actions.below(own.value))
    }

    /// Where he may take action `number` of the round: it needs END or less on one die fewer than its number. A check
    /// that cannot fail throws nothing.
    pub fn may_act<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        fighter: &Fighter<L>,
        number: L,
        tries: Mask<L>,
    ) -> Mask<L> {
        let score = match self.settings.extra_action_stat {
            CheckStat::End => fighter.body.end,
            CheckStat::Dex => fighter.body.dex,
        };

        let dice = (number - 1).only_where(tries);
        let can_fail = (dice * 6).above(score);
        let passed = tries & table.total(dice.only_where(can_fail), can_fail).at_most(score);

        table.tell(dice.above(0), [fighter.seat, number, score, passed.0], |[who, number, score, passed]| {
            Event::Check { who, number, score, passed: passed != 0 }
        });
        passed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::table::Script;
    use crate::rules::{Method, fixtures};

    #[test]
    fn an_action_needs_end_or_less_and_a_check_that_cannot_fail_throws_nothing() {
        let known: [(_, _, &[i32], _); 6] = [
            ("", 1, &[], true),
            ("", 2, &[], true),
            ("", 3, &[3, 4], true),
            ("", 3, &[4, 4], false),
            ("", 4, &[1, 2, 4], true),
            ("extra-action-stat=dex", 2, &[3], false),
        ];

        for (changes, number, faces, passes) in known {
            let (book, [mut fighter, _]) =
                fixtures::opened::<CtRound>(&fixtures::duel(Method::CtRound, changes));
            fighter.body.dex = One(2);
            assert_eq!(
                book.may_act(&mut Script::new(&[faces]), &fighter, One(number), true.into()).holds(),
                passes
            );
        }
    }

    #[test]
    fn the_lower_cap_counts() {
        let known = [
            ("", None),
            ("max-actions=3 a.max-actions=2", Some(2)),
            ("max-actions=1 a.max-actions=2", Some(1)),
        ];

        for (changes, wanted) in known {
            let (book, [fighter, _]) = fixtures::opened::<CtRound>(&fixtures::duel(Method::CtRound, changes));
            assert_eq!((1..=100).find(|&actions| !book.wants_more(&fighter, One(actions)).holds()), wanted);
        }
    }

    #[test]
    fn extra_fire_is_panic_if_fire_is_and_else_a_snapshot() {
        let known = [
            ("a.fire=panic", Fire::Panic),
            ("a.fire=aim", Fire::Snap),
            ("a.fire=panic a.extra-fire=snap", Fire::Snap),
            ("a.extra-fire=panic", Fire::Panic),
        ];

        for (changes, fire) in known {
            assert_eq!(
                fixtures::gunfight(Method::CtRound, changes).sides[0][0].habits.ct_round.extra_fire(),
                fire
            );
        }
    }
}
