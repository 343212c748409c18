//! Blows and magazines, the DMs that both methods have, and the throws of one action.

use super::{Ct, Deed, Event, Fighter, Moment, Turn};
use crate::lanes::{Carried, Lanes, Mask};
use crate::rules::fight::{self, Blow, Body, Fallen, Scene, Weapon, range};
use crate::rules::quality::{Attempt, Facts, Shared};
use crate::rules::table::Tabletop;

/// An action that is spent on an attack, or on reloading in its stead.
#[derive(Clone, Copy)]
pub struct Volley<L> {
    /// Which action of the round it is.
    pub number: L,
    /// How he shoots. Where it is neither way, it is a snapshot or a strike.
    pub panic: Mask<L>,
    pub aim: Mask<L>,
    /// Attack throws; none for a reload.
    pub throws: L,
    pub weakened_dm: L,
    pub draw_dm: L,
}

/// One attack throw.
pub struct Thrown<L> {
    /// What its formulas have seen, with how it has come out.
    pub facts: Facts<L>,
    pub attempt: Attempt<L>,
    /// With all its DMs.
    pub total: L,
    pub hit: Mask<L>,
}

/// The same, with the blow that it leads to.
pub struct Shot<L> {
    pub facts: Facts<L>,
    pub blow: Blow<L>,
}

/// What formulas see of an attack or a blow in this `round`, between two who have their weapons in hand.
pub fn facts<L: Lanes, M>(round: L, both: [&Fighter<L, M>; 2], volley: &Volley<L>) -> Facts<L> {
    let range = range::band(both[0].squares_to(both[1]));
    fight::facts(round, both, Fighter::seen).with(Shared::Range, range).with(Shared::Action, volley.number)
}

/// Book 1: STR counts for a melee weapon, and DEX for any other.
pub fn score_for<L: Lanes>(weapon: &Weapon<L>, body: Body<L>) -> L {
    weapon.is_melee().select(body.str, body.dex)
}

/// Book 1: one DM below the required score, and another from the advantageous score up.
pub fn stat_dm<L: Lanes>(weapon: &Weapon<L>, score: L) -> L {
    weapon.required_dm.only_where(score.below(weapon.required))
        + weapon.advantage_dm.only_where(score.at_least(weapon.advantage))
}

/// Book 1, parrying: the defender's skill comes off a melee attack. It is assumed that he must hold a melee weapon too.
pub fn parry_dm<L: Lanes, S>(attacker: &fight::Fighter<L, S>, defender: &fight::Fighter<L, S>) -> L {
    -defender.skill.only_where(attacker.weapon.is_melee() & defender.weapon.is_melee())
}

impl Ct {
    /// The pulls in a full magazine, or 0 if it never runs out.
    fn magazine<L: Lanes>(&self, weapon: &Weapon<L>) -> L {
        weapon.pulls.only_where(!weapon.is_melee() & self.settings.ammo)
    }

    /// The pulls since he last reloaded the weapon that he holds.
    fn pulls_spent<L: Lanes, M>(&self, fighter: &Fighter<L, M>) -> L {
        let state = &fighter.state;
        state.holds.look_up_by(self.lineup.places_of(fighter), |&place| state.spent.pulls[place])
    }

    /// Where the weapon that he holds is empty.
    pub fn must_reload<L: Lanes, M: Copy>(&self, fighter: &Fighter<L, M>) -> Mask<L> {
        let magazine = self.magazine(&self.lineup.armed(fighter).weapon);
        magazine.above(0) & self.pulls_spent(fighter).is(magazine)
    }

    /// What his tactic sees at a `moment`.
    pub fn turn<'a, L: Lanes, M: Copy>(
        &self,
        fighter: &'a Fighter<L, M>,
        foes: &'a [Fighter<L, M>],
        moment: Moment<L>,
    ) -> Turn<'a, L, M> {
        Turn { fighter, foes, moment, is_empty: self.must_reload(fighter) }
    }

    /// Spends a blow, or takes as many of the `pulls` as the magazine has, or refills an empty one. Book 1, endurance:
    /// a blow is weakened once he has struck `end` of them. It gives a plain first action.
    pub fn spend<L: Lanes, M: Copy>(
        &self,
        fighter: &mut Fighter<L, M>,
        pulls: L,
        end: L,
        active: Mask<L>,
    ) -> Volley<L> {
        let weapon = self.lineup.armed(fighter).weapon;
        let strikes = active & weapon.is_melee();
        let weakened_dm = weapon.weakened_dm.only_where(strikes & fighter.state.spent.blows.at_least(end));

        let magazine = self.magazine(&weapon);
        let spent = self.pulls_spent(fighter);
        let wanted = pulls.only_where(active & !weapon.is_melee());
        let reloads = active & self.must_reload(fighter);
        let taken = wanted.min(magazine.saturating_sub(spent));
        let throws = strikes.select(1, magazine.above(0).select(taken, wanted) * weapon.throws);

        let places = self.lineup.places_of(fighter);
        let state = &mut fighter.state;
        state.spent.blows = state.spent.blows.count(strikes);
        for &place in places {
            let holds_it = state.holds.is(place as i32);
            state.spent.pulls[place] =
                holds_it.select((spent + taken).only_where(!reloads), state.spent.pulls[place]);
            state.attacks_made[place] = state.attacks_made[place].count(holds_it & throws.above(0));
        }

        let draw_dm = state.draws.select(self.settings.draw_dm, 0);
        Volley {
            number: 1.into(),
            panic: Mask::nowhere(),
            aim: Mask::nowhere(),
            throws,
            weakened_dm,
            draw_dm,
        }
    }

    /// Book 1: 2D and the DMs hit on `hit-on` or more. Those that are the method's own are its `dms`, for a total of
    /// the dice in some lanes.
    pub fn throw<L: Lanes, M: Carried<L>, T: Tabletop<L>>(
        &self,
        table: &mut T,
        scene: &Scene,
        facts: &Facts<L>,
        [attacker, defender]: [&mut Fighter<L, M>; 2],
        throws: Mask<L>,
        dms: impl Fn(&mut T, L, Mask<L>) -> L,
    ) -> Thrown<L> {
        let (seat, hit_on) = (attacker.seat, self.settings.hit_on);
        let tell = |table: &mut T, total: L, lanes| {
            table.tell(lanes, [seat, total], move |[who, total]| Event::AttackThrow {
                who,
                total,
                hit: total >= hit_on,
            });
        };

        let by_qualities = scene.attack_dm(table, facts, [attacker, defender], throws);
        let thrower = scene.thrower(table, facts, attacker, throws);
        let throw = |table: &mut T, attacker: &mut Fighter<L, M>, lanes| {
            let dice = thrower.keep(table, 2.into(), lanes);
            let dice = thrower.count(table, dice, attacker, lanes);
            let margin = L::sum([dice.total, dms(table, dice.total, lanes), by_qualities, (-hit_on).into()]);
            Attempt { throw: dice.total, doubles: dice.doubles, margin }
        };

        let first = throw(table, attacker, throws);
        let fallen = Fallen { attempt: first, hits_from: 0, attacks: throws };
        let settled = scene.settle(table, facts, [attacker, defender], fallen, |table, attacker, retries| {
            tell(table, first.margin + hit_on, retries);
            table.dms(retries, [("qualities", by_qualities)]);
            throw(table, attacker, retries)
        });

        let attempt = settled.attempt;
        let (total, hit) = (attempt.margin + hit_on, throws & attempt.margin.at_least(0));
        table.dms(throws, [("pushed", settled.pushed), ("dodged", -settled.dodged)]);
        tell(table, total, throws);

        Thrown { facts: facts.of_attempt(attempt).with(Shared::Hit, hit.0), attempt, total, hit }
    }

    pub fn tell_action<L: Lanes, M: Copy>(
        &self,
        table: &mut impl Tabletop<L>,
        active: Mask<L>,
        [attacker, defender]: [&Fighter<L, M>; 2],
        volley: &Volley<L>,
    ) {
        let Volley { number, panic, aim, throws, weakened_dm, .. } = *volley;
        let weapon = self.lineup.armed(attacker).weapon;
        let [melee, magazine, squares] =
            [weapon.is_melee().0, self.magazine(&weapon), attacker.squares_to(defender)];
        let values = [
            attacker.seat,
            defender.seat,
            number,
            squares,
            throws,
            weakened_dm,
            magazine,
            melee,
            panic.0,
            aim.0,
        ];

        table.tell(
            active,
            values,
            |[who, foe, number, squares, throws, weakened_dm, magazine, ways @ ..]| {
                let deed = match ways.map(|way| way != 0) {
                    _ if throws == 0 => Deed::Reload,
                    [true, ..] => Deed::Strike,
                    [_, true, _] => Deed::PanicFire,
                    [.., true] => Deed::AimedFire,
                    _ => Deed::Snapshot,
                };
                let marks = deed == Deed::Strike || magazine > 0;
                Event::Action { who, foe, number, deed, squares, weakened: weakened_dm != 0, marks }
            },
        );
    }

    /// Tells of his magazine, and returns the marks of his sheet.
    pub fn marks<L: Lanes, M: Copy>(
        &self,
        table: &mut impl Tabletop<L>,
        fighter: &Fighter<L, M>,
        lanes: Mask<L>,
    ) -> [L; 3] {
        let magazine = self.magazine(&self.lineup.armed(fighter).weapon);
        table.tell(
            lanes & magazine.above(0),
            [fighter.seat, magazine - self.pulls_spent(fighter)],
            |[who, left]| Event::Magazine { who, left },
        );

        [0.into(), 0.into(), fighter.state.spent.blows]
    }
}

/// Makes so many attack `throws`, each by `throw`, and strikes their blows. They go on while the defender `is_target`.
pub fn burst<L: Lanes, M: Carried<L>, T: Tabletop<L>>(
    table: &mut T,
    scene: &Scene,
    [attacker, defender]: [&mut Fighter<L, M>; 2],
    mut throws: L,
    is_target: fn(&Fighter<L, M>) -> Mask<L>,
    throw: impl Fn(&mut T, [&mut Fighter<L, M>; 2], Mask<L>) -> Shot<L>,
) {
    table.repeat_while(
        &mut (attacker, defender, &mut throws),
        |(.., left)| left.above(0),
        |table, (attacker, defender, left), throws| {
            let Shot { facts, blow } = throw(table, [attacker, defender], throws);
            table.when(
                blow.damage.dice.above(0),
                &mut (&mut **attacker, &mut **defender),
                |table, (attacker, defender)| scene.strike(table, attacker, defender, &blow),
            );

            scene.after_attack(table, &facts, [attacker, defender], throws);
            **left = left.saturating_sub(1).only_where(is_target(defender));
        },
    );
}
