//! The article's attack. It adds to Book 1's: wounds tell at once, a hit has a location, and a striker's own DMs count
//! on his damage.

use super::{CtRound, Fighter, location};
use crate::lanes::{Lanes, Mask, carried};
use crate::rules::character::weapon::Range;
use crate::rules::fight::{Hit, Protection};
use crate::rules::methods::ct::{self, Shot, Volley};
use crate::rules::table::Tabletop;

/// How he shoots. Where it is neither way, it is a snapshot or a strike.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Firing<L> {
    pub panic: Mask<L>,
    pub aim: Mask<L>,
}
carried!(Firing: panic, aim);

impl CtRound {
    /// Spends the blow or the pulls of action `number`, or reloads.
    pub fn spend<L: Lanes>(&self, attacker: &mut Fighter<L>, number: L, active: Mask<L>) -> Volley<L> {
        let fire = attacker.state.own.fire;
        let pulls = fire.panic.select(self.settings.panic_pulls, 1);
        let plain = self.ct.spend(attacker, pulls, attacker.body.end, active);

        Volley { number, panic: fire.panic, aim: fire.aim, ..plain }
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
        self.ct.lineup.in_arms(both, |both| self.throw_in_arms(table, round, both, volley, throws))
    }

    fn throw_in_arms<L: Lanes, T: Tabletop<L>>(
        &self,
        table: &mut T,
        round: L,
        [attacker, defender]: [&mut Fighter<L>; 2],
        volley: &Volley<L>,
        throws: Mask<L>,
    ) -> Shot<L> {
        let settings = &self.settings;
        let (weapon, skill) = (attacker.weapon, attacker.skill);
        let squares = attacker.squares_to(defender);
        let score = ct::score_for(&weapon, attacker.body);
        let armor = Protection::of(self.scene.armor, &weapon, &defender.armor, Mask::everywhere());
        let parry = ct::parry_dm(attacker, defender);
        let block = -defender.weapon.block.only_where(weapon.is_melee() & settings.weapon_block);

        // These three say how much he can put behind an attack.
        let stat = ("stat DM", ct::stat_dm(&weapon, score));
        let weakened = ("weakened blow", volley.weakened_dm);
        let extra_action = ("extra action", volley.number.above(1).select(settings.extra_action_dm, 0));

        let dms = |table: &mut T, dice: L, lanes| {
            let dms = [
                ("skill", skill),
                ("defender's skill", parry),
                stat,
                ("natural ability", (dice.at_most(score) & settings.natural_ability).number()),
                weakened,
                ("defender's block", block),
                ("range", weapon.range_dm(squares)),
                ("drawing", volley.draw_dm),
                extra_action,
                ("panic fire", volley.panic.select(settings.panic_dm, 0)),
                ("aim", (volley.aim & squares.above(Range::Close.far_edge())).select(settings.aim_dm, 0)),
                ("armor DM", armor.attack_dm),
            ];
            table.dms(lanes, dms)
        };
        let facts = ct::facts(round, [attacker, defender], volley);
        let thrown = self.ct.throw(table, &self.scene, &facts, [attacker, defender], throws, dms);

        let part = location::part(table, attacker, thrown.total, thrown.hit);
        let hit = Hit {
            lands: thrown.hit,
            dice: weapon.damage_dice,
            meets_armor: location::is_covered(part, defender),
            facts: location::noted(
                part,
                ct::facts(round, [attacker, defender], volley).of_attempt(thrown.attempt),
            ),
        };

        let mut blow = self.scene.begin_blow(table, [attacker, defender], hit);
        let effort = table.dms(blow.damage.dice.above(0) & weapon.is_melee(), [stat, weakened, extra_action]);
        blow.damage.dm = L::sum([blow.damage.dm, effort.only_where(weapon.is_melee())]);
        Shot { facts: thrown.facts, blow }
    }

    /// A whole action, once it has been spent: a strike, a burst or a reload. It is assumed that a burst stops once its
    /// target is down.
    pub fn attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        round: L,
        [attacker, defender]: [&mut Fighter<L>; 2],
        volley: &Volley<L>,
        active: Mask<L>,
    ) {
        self.ct.tell_action(table, active, [attacker, defender], volley);

        ct::burst(
            table,
            &self.scene,
            [attacker, defender],
            volley.throws,
            Fighter::stands,
            |table, both, throws| self.throw(table, round, both, volley, throws),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::table::Script;
    use crate::rules::{Case, Method, Side, fixtures};

    const SNAP: Firing<One> = Firing { panic: Mask(One(0)), aim: Mask(One(0)) };
    const PANIC: Firing<One> = Firing { panic: Mask(One(-1)), ..SNAP };
    const AIM: Firing<One> = Firing { aim: Mask(One(-1)), ..SNAP };

    /// The total of a's attack throw of 4 and 4, and the DM on its damage.
    fn eight(case: &Case, number: i32, fire: Firing<One>, strength: i32) -> [i32; 2] {
        let (book, [mut attacker, mut defender]) = fixtures::opened::<CtRound>(case);
        attacker.body.str = One(strength);

        attacker.state.own.fire = fire;
        let volley = book.spend(&mut attacker, One(number), true.into());
        let mut table = Script::new(&[&[4, 4], &[1]]);
        let blow = book.throw(&mut table, One(1), [&mut attacker, &mut defender], &volley, true.into()).blow;

        // A miss or an even total leaves the location die.
        table.dice.clear();
        let totals = table
            .all(|event| if let ct::Event::AttackThrow { total, .. } = event { Some(total) } else { None });
        [totals[0], blow.damage.dm.0]
    }

    #[test]
    fn the_dms_of_a_club_at_short_range() {
        // The skills cancel, and the range gives +2. Then come the settings, his STR and the action's number.
        let known = [
            ("", 7, 1, [9, 0]),
            ("weapon-block=false", 7, 1, [10, 0]),
            ("", 8, 1, [12, 2]),
            ("natural-ability=false", 8, 1, [11, 2]),
            ("", 4, 1, [5, -4]),
            ("a.fatigue=6", 7, 1, [9, 0]),
            ("a.fatigue=7", 7, 1, [8, -1]),
            ("", 7, 3, [7, -2]),
        ];

        for (changes, strength, number, wanted) in known {
            let found = eight(&fixtures::duel(Method::CtRound, changes), number, SNAP, strength);
            assert_eq!(found, wanted, "{changes} STR {strength}, action {number}");
        }
    }

    #[test]
    fn the_dms_of_a_pistol_never_touch_its_damage() {
        // The action's number, how he fires, the squares and the total.
        let known = [(1, SNAP, 2, 9), (2, SNAP, 2, 7), (1, PANIC, 2, 7), (1, AIM, 2, 11), (1, AIM, 0, 9)];

        for (number, fire, distance, total) in known {
            let case = Case { distance, ..fixtures::gunfight(Method::CtRound, "") };
            assert_eq!(eight(&case, number, fire, 7), [total, 0]);
        }
    }

    #[test]
    fn panic_fire_stops_at_an_empty_magazine_which_takes_an_action_to_fill() {
        for (changes, wanted) in [("", [3, 1, 0, 3]), ("ammo=false", [3; 4])] {
            let (book, [mut attacker, _]) =
                fixtures::opened::<CtRound>(&fixtures::gunfight(Method::CtRound, changes));
            attacker.state.own.fire = PANIC;
            assert_eq!([(); 4].map(|()| book.spend(&mut attacker, One(1), true.into()).throws.0), wanted);
        }
    }

    #[test]
    fn a_burst_stops_once_the_target_is_down_but_spends_its_pulls() {
        let case = fixtures::gunfight(Method::CtRound, "").with_each(Side::B, |who| who.current = [1; 3]);
        let (book, [mut attacker, mut defender]) = fixtures::opened::<CtRound>(&case);

        let mut table = Script::new(&[&[1, 1], &[5, 6], &[1]]);
        attacker.state.own.fire = PANIC;
        let volley = book.spend(&mut attacker, One(1), true.into());
        book.attack(&mut table, One(1), [&mut attacker, &mut defender], &volley, true.into());

        let hits =
            table.all(|event| if let ct::Event::AttackThrow { hit, .. } = event { Some(hit) } else { None });
        assert_eq!(hits, [false, true]);
        assert_eq!(attacker.state.spent.pulls[0], One(3));
    }
}
