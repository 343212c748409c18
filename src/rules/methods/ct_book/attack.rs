//! Book 1's attack: one strike or one pull of the trigger.

use super::{CtBook, Fighter};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::weapon::Range;
use crate::rules::fight::{Hit, Protection, range};
use crate::rules::methods::ct::{self, Shot, Volley};
use crate::rules::table::Tabletop;

/// On an attack at one who evades, by range.
const EVADING_DMS: [i32; Range::COUNT] = [-1, -1, -2, -4, -4];

impl CtBook {
    /// Spends his blow or his pull, or reloads.
    pub fn spend<L: Lanes>(&self, attacker: &mut Fighter<L>, active: Mask<L>) -> Volley<L> {
        self.ct.spend(attacker, 1.into(), attacker.state.own.at_start.end, active)
    }

    /// One attack throw, and the blow that it leads to.
    pub fn throw<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        round: L,
        both: [&mut Fighter<L>; 2],
        volley: &Volley<L>,
        throws: Mask<L>,
    ) -> Shot<L> {
        self.ct.lineup.in_arms(both, |[attacker, defender]| {
            let facts = ct::facts(round, [&attacker.as_noted(), &defender.as_noted()], volley);
            let dms = self.dms([attacker, defender], volley);
            let thrown =
                self.ct.throw(table, &self.scene, &facts, [attacker, defender], throws, |table, _, lanes| {
                    table.dms(lanes, dms)
                });

            let dice = attacker.weapon.damage_dice;
            let hit = Hit { lands: thrown.hit, dice, meets_armor: Mask::everywhere(), facts: thrown.facts };
            Shot { facts: thrown.facts, blow: self.scene.begin_blow(table, [attacker, defender], hit) }
        })
    }

    fn dms<L: Lanes>(
        &self,
        [attacker, defender]: [&Fighter<L>; 2],
        volley: &Volley<L>,
    ) -> [(&'static str, L); 8] {
        let weapon = &attacker.weapon;
        let squares = attacker.squares_to(defender);
        let evades = defender.state.own.evades;
        let armor = Protection::of(self.scene.armor, weapon, &defender.armor, Mask::everywhere());
        let evading_dm =
            range::by_band(squares, EVADING_DMS.map(L::from), EVADING_DMS[Range::VeryLong].into());

        [
            ("skill", attacker.skill),
            ("defender's skill", ct::parry_dm(attacker, defender).only_where(!evades)),
            ("stat DM", ct::stat_dm(weapon, ct::score_for(weapon, attacker.state.own.at_start))),
            ("weakened blow", volley.weakened_dm),
            ("range", weapon.range_dm(squares)),
            ("drawing", volley.draw_dm),
            ("evading", evading_dm.only_where(evades)),
            ("armor DM", armor.attack_dm),
        ]
    }

    /// Step 4. Every throw is made, even at one who has gone down.
    pub(super) fn attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        round: L,
        attacker: &mut Fighter<L>,
        defender: &mut Fighter<L>,
        its_turn: Mask<L>,
    ) {
        let acts = attacker.state.own.acts & its_turn;
        let volley = self.spend(attacker, acts);
        self.ct.tell_action(table, acts, [attacker, defender], &volley);

        let whatever_befalls = |_: &Fighter<L>| Mask::everywhere();
        ct::burst(
            table,
            &self.scene,
            [attacker, defender],
            volley.throws,
            whatever_befalls,
            |table, both, throws| self.throw(table, round, both, &volley, throws),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::table::Script;
    use crate::rules::{Method, fixtures};

    #[test]
    fn the_stat_dm_is_below_the_required_score_and_from_the_advantage_up() {
        let (_, [with_a_club, _]) = fixtures::opened::<CtBook>(&fixtures::duel(Method::CtBook, ""));
        assert_eq!([4, 5, 7, 8].map(|score| ct::stat_dm(&with_a_club.weapon, One(score)).0), [-4, 0, 0, 2]);
    }

    #[test]
    fn the_dms_of_a_club_at_short_range_pass_over_wounds() {
        // The skills cancel, and the range gives +2. Then come the settings, his STR, and the total of a 4 and a 4.
        for (changes, strength, total) in [("", 7, 10), ("", 4, 10), ("a.fatigue=7", 7, 9)] {
            let (book, [mut attacker, mut defender]) =
                fixtures::opened::<CtBook>(&fixtures::duel(Method::CtBook, changes));
            attacker.body.str = One(strength);

            let volley = book.spend(&mut attacker, true.into());
            let mut table = Script::new(&[&[4, 4]]);
            let blow =
                book.throw(&mut table, One(1), [&mut attacker, &mut defender], &volley, true.into()).blow;

            assert!(
                table.has_heard(ct::Event::AttackThrow { who: 0, total, hit: true }),
                "{changes} STR {strength}"
            );
            assert_eq!(blow.damage.dm, One(0));
        }
    }
}
