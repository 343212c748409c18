//! An attack or a defence throw: its dice, Skill Options and the event die.

use super::{EventDie, Fighter, Kb3};
use crate::lanes::{Lanes, Mask};
use crate::rules::fight::Thrower;
use crate::rules::table::{Tabletop, Throw};

/// What a fighter's skill comes to on one throw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill<L> {
    pub dice: L,
    pub off_opponent: L,
    pub on_str: L,
}

impl Kb3 {
    /// KB3 core rules, Skill Options: he throws one die more than his skill, less any that he `withholds`. Each of
    /// those earns points, which come off his opponent's total or go on his own STR.
    pub(super) fn skill<L: Lanes>(&self, fighter: &Fighter<L>, withholds: Mask<L>) -> Skill<L> {
        let withheld = fighter.state.withhold.min(fighter.skill).only_where(withholds);
        let points = withheld * self.settings.skill_option_rate;
        let for_str = fighter.state.withholds_for_str;

        Skill {
            dice: fighter.skill.saturating_sub(withheld) + 1,
            off_opponent: points.only_where(!for_str),
            on_str: points.only_where(for_str),
        }
    }

    /// An open event die, which is the first, adds 2D on a 6 and subtracts 2D on a 1. That is assumed.
    pub(super) fn task_throw<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        thrower: &Thrower<L>,
        fighter: &mut Fighter<L>,
        dice: L,
        thrown: Mask<L>,
    ) -> Throw<L> {
        let mut throw = thrower.keep(table, dice, thrown);

        if self.settings.event_die == EventDie::Open {
            let [up, down] = [throw.first.is(6), throw.first.is(1)];
            let swing = table.total(2, thrown & (up | down));
            throw.total = throw.total + swing.only_where(up) - swing.only_where(down);
        }
        thrower.count(table, throw, fighter, thrown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::table::Script;
    use crate::rules::{Method, fixtures};

    #[test]
    fn withheld_dice_earn_points() {
        // His dice, and the points off his opponent and on his STR.
        let known = [
            ("", [2, 0, 0]),
            ("a.withhold=1 skill-option-rate=3", [1, 3, 0]),
            ("a.withhold=1 a.withhold-for=stat", [1, 0, 1]),
            ("a.withhold=1 a.withhold-on=defence", [2, 0, 0]),
        ];

        for (changes, wanted) in known {
            let (book, [fighter, _]) = fixtures::opened::<Kb3>(&fixtures::duel(Method::Kb3Quick, changes));
            let Skill { dice, off_opponent, on_str } =
                book.skill(&fighter, fighter.state.withholds_on_attack);
            assert_eq!([dice, off_opponent, on_str], wanted.map(One), "{changes}");
        }
    }

    #[test]
    fn an_open_event_die_adds_or_subtracts_2d() {
        let (book, [mut fighter, _]) =
            fixtures::opened::<Kb3>(&fixtures::duel(Method::Kb3Quick, "event-die=open"));
        let facts = Default::default();
        let known: [(&[i32], _); 3] = [(&[3, 6], 9), (&[6, 2, 4, 5], 17), (&[1, 2, 4, 5], -6)];

        for (faces, total) in known {
            let table = &mut Script::new(&[faces]);
            let thrower = book.scene.thrower(table, &facts, &mut fighter, Mask::everywhere());
            assert_eq!(
                book.task_throw(table, &thrower, &mut fighter, One(2), Mask::everywhere()).total,
                One(total)
            );
        }
    }
}
