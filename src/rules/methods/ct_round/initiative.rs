//! Who acts first: Morale, the throw for initiative, and its ties. All is from the thread that the article sums up.

use super::{CtRound, Event, Fighter};
use crate::lanes::{Lanes, Mask};
use crate::rules::fight::Rulebook;
use crate::rules::quality::{Effect, Facts};
use crate::rules::table::Tabletop;

/// Morale is his own, or else 1D + Tactics, and 1 + his terms if he has served. It is settled once a fight.
pub fn settle_morale<L: Lanes>(table: &mut impl Tabletop<L>, fighter: &mut Fighter<L>, active: Mask<L>) {
    let keys = &fighter.state.own.keys;
    let throws = active & !keys.morale.is_set;
    let service = (keys.terms + 1).only_where(fighter.conduct.is_military);

    let thrown = table.die(throws)
        + table.dms(throws, [("tactics", fighter.conduct.tactics), ("military service", service)]);
    fighter.state.own.morale = keys.morale.is_set.select(keys.morale.value, thrown);
    table.tell(active, [fighter.seat, fighter.state.own.morale], |[who, total]| Event::Morale { who, total });
}

/// A place in the order of a round.
#[derive(Clone, Copy)]
pub struct Initiative<L> {
    pub total: L,
    pub dex: L,
}

impl CtRound {
    /// 2D, with -1 if that is INT or less, and +1, +2 or +4 for wounded characteristics. A result above Morale takes
    /// the penalty, and holding comes last.
    pub fn initiative<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        round: L,
        fighter: &mut Fighter<L>,
        throws: Mask<L>,
    ) -> Initiative<L> {
        let dice = table.total(2, throws);
        let wounds = fighter.wounds();
        let dms = table.dms(
            throws,
            [("INT", dice.at_most(fighter.int).select(-1, 0)), ("wounds", wounds.count(wounds.is(3)))],
        );

        let seen = self.seen(fighter);
        let facts = Facts::new(round, seen, seen);
        let result =
            dice + dms + self.scene.qualities.work_out(table, Effect::InitiativeDm, &facts, fighter, throws);

        let shaken = result.above(fighter.state.own.morale).select(self.settings.morale_penalty, 0);
        let total = result
            + table
                .dms(throws, [("Morale", shaken), ("holding", fighter.state.own.keys.holds.select(20, 0))]);

        table.tell(throws, [fighter.seat, total], |[who, total]| Event::Initiative { who, total });
        Initiative { total, dex: fighter.body.dex }
    }
}

impl<L: Lanes> Initiative<L> {
    /// The lowest acts first. Of equals it is assumed to be the one with the higher DEX, and then chance decides.
    pub fn is_ahead_of(self, other: Self) -> Mask<L> {
        self.total.below(other.total) | self.total.is(other.total) & self.dex.above(other.dex)
    }

    pub fn ties_with(self, other: Self) -> Mask<L> {
        self.total.is(other.total) & self.dex.is(other.dex)
    }
}

/// How many of those who have thrown so far act before him: all who are `ahead`, and some of his `equals` by lot.
pub fn place_among<L: Lanes>(table: &mut impl Tabletop<L>, ahead: L, equals: L, active: Mask<L>) -> L {
    let is_tied = active & equals.above(0);
    table.tell(is_tied, [], |[]| Event::TieBroken);

    ahead + table.draw_lots(equals + 1, is_tied)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::fight::Body;
    use crate::rules::table::Script;
    use crate::rules::{Method, fixtures};

    #[test]
    fn morale_is_given_or_thrown() {
        let known: [(_, &[i32], _); 4] = [
            ("a.morale=9", &[], 9),
            ("a.tactics=2", &[3], 5),
            ("a.terms=4", &[3], 3),
            ("a.military=true a.terms=4", &[3], 8),
        ];

        for (changes, faces, morale) in known {
            let case = fixtures::duel(Method::CtRound, changes);
            let (_, [mut fighter, _]) = fixtures::opened::<CtRound>(&case);
            settle_morale(&mut Script::new(&[faces]), &mut fighter, true.into());
            assert_eq!(fighter.state.own.morale, One(morale), "{changes}");
        }
    }

    #[test]
    fn initiative_with_int_7_and_morale_9() {
        let known = [
            ("", [7, 7, 7], [3, 4], 6),
            ("", [7, 7, 7], [4, 5], 9),
            ("", [7, 7, 7], [5, 5], 20),
            ("", [6, 7, 7], [4, 4], 9),
            ("", [6, 6, 7], [4, 4], 20),
            ("", [6, 6, 6], [1, 1], 5),
            ("a.hold=true", [7, 7, 7], [4, 4], 28),
        ];

        for (changes, scores, faces, total) in known {
            let case = fixtures::duel(Method::CtRound, changes);
            let (book, [mut fighter, _]) = fixtures::opened::<CtRound>(&case);
            fighter.body = Body::new(scores);
            fighter.state.own.morale = One(9);
            assert_eq!(
                book.initiative(&mut Script::new(&[&faces]), One(1), &mut fighter, true.into()).total,
                One(total)
            );
        }
    }

    #[test]
    fn ties_go_to_dex() {
        let at = |total, dex| Initiative { total: One(total), dex: One(dex) };
        let others = [at(4, 1), at(5, 8), at(5, 7), at(5, 6), at(6, 9)];

        assert_eq!(
            others.map(|other| other.is_ahead_of(at(5, 7)).holds()),
            [true, true, false, false, false]
        );
    }
}
