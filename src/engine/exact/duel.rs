//! A duel as the solver sees it: the bodies and counters that its fighters can have.

use std::sync::Arc;

use super::bodies::{Bodies, Largest, State};
use super::duel_rules::{DuelRules, Fighter, Solvable};
use super::grid::{DOWN, Grid};
use super::reading;
use super::solution::Unsolved;
use crate::lanes::{Carried, Lanes, Mask, One, Reading};
use crate::rules::fight::Duellists;
use crate::rules::language::MAX_DICE;
use crate::rules::quality::Effect;
use crate::rules::{Case, Combatant, Side};

/// One fighter's counters. They sort, so that sums always come in the same order.
pub type Counters = [i32; 3];

/// Both fighters' counters, which all the states of a grid share.
pub type Key = [Counters; 2];

/// A case that the solver has sized up.
pub struct Duel<'a, B: Solvable> {
    pub case: &'a Case,
    pub who: [&'a Combatant; 2],
    pub rules: DuelRules<'a, B>,
    /// What an attack by each side reads.
    pub attacks: [Arc<Reading>; 2],
    /// The largest blow on each side.
    pub largest: [Largest; 2],
    pub bodies: [Bodies; 2],
    pub bytes: f64,
    /// Every shortcut is checked against the rules as it is taken.
    pub audited: bool,
}

/// The two as attacker and defender, where `side` attacks.
pub fn attacker_first<T: Copy>(side: Side, both: [T; 2]) -> [T; 2] {
    [both[side], both[side.other()]]
}

impl<'a, B: Solvable> Duel<'a, B> {
    /// Unless it is `audited`, bodies count as one if they differ only in the order of scores that no rule reads.
    pub fn with_bodies(case: &'a Case, free: Option<Side>, audited: bool) -> Result<Self, Unsolved> {
        let who = case.duel().ok_or(Unsolved::NotADuel)?;
        let rules = DuelRules::<B>::of(case);
        if free.is_some() && case.has_animals() {
            return Err(Unsolved::Animal);
        }
        rules.check(free.is_some()).map_err(Unsolved::Quality)?;

        let mut largest = [Largest::default(); 2];
        let mut reads_all = audited || rules.book.asks_more();
        let attacks = Side::ALL.map(|side| {
            Arc::new(reading::reading(&rules, side, |table, fighters, moment| {
                let attack = rules.book.attack(table, attacker_first(side, fighters), moment);
                let dice = if rules.qualities().has(Effect::Explodes) {
                    MAX_DICE
                } else {
                    attack.blow.damage.dice.span().high
                };

                for victim in [side.other()].into_iter().chain(attack.is_counter.may_hold().then_some(side)) {
                    largest[victim].allow(dice, attack.blow.damage.dm.span().high);
                }
                reads_all |= attack.hazard.may_hold();
                rules.trimmed(attack).numbers()
            }))
        });

        let bodies = Side::ALL.map(|side| {
            let by_attacks =
                attacks.iter().map(|reading| reading::scores_read(reading, side)).fold(0, usize::max);
            Bodies::of(&rules, side, largest[side], if reads_all { 3 } else { by_attacks })
        });
        Ok(Duel { case, who, rules, attacks, largest, bodies, bytes: 0.0, audited })
    }

    pub fn fighter(&self, side: Side, counters: Counters, body: usize) -> Fighter<One, B> {
        let mut fighter = self.rules.fresh[side];
        let State { body, taken } = self.bodies[side].list[body];

        fighter.body = body;
        fighter.set_taken(taken, Mask::from(taken != One(0)));
        B::counters(&mut fighter.state).zip(counters).for_each(|(counter, number)| *counter = One(number));
        fighter
    }

    pub fn counters_of(mut fighter: Fighter<One, B>) -> Counters {
        let mut counters = [0; 3];
        B::counters(&mut fighter.state).zip(&mut counters).for_each(|(counter, number)| *number = counter.0);
        counters
    }

    /// What `rule` makes of the `counters` of `side`.
    pub fn counters_after(
        &self,
        side: Side,
        counters: Counters,
        rule: impl FnOnce(&mut Fighter<One, B>),
    ) -> Counters {
        let mut fighter = self.fighter(side, counters, DOWN);
        rule(&mut fighter);
        Self::counters_of(fighter)
    }

    pub fn fighters(&self, key: Key, bodies: [usize; 2]) -> Duellists<One, B> {
        Side::ALL.map(|side| self.fighter(side, key[side], bodies[side]))
    }

    /// Whether `side` is sure to lose its turn in `round` to surprise.
    pub fn is_surprised(&self, side: Side, round: i32) -> bool {
        round == 1 && self.case.rules.surprise.catches(side)
    }

    pub fn empty_grid(&self) -> Grid {
        Grid::new(self.bodies[Side::A].list.len(), self.bodies[Side::B].list.len())
    }

    pub fn fresh_key(&self) -> Key {
        self.rules.fresh.map(Self::counters_of)
    }
}
