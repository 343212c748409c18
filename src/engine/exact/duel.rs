//! A duel as the solver sees it: the bodies and counters that its fighters can have.

use std::sync::Arc;

use super::bodies::{Bodies, Largest, State};
use super::duel_rules::{DuelRules, Fighter, Solvable};
use super::grid::{DOWN, Grid};
use super::reading;
use super::solution::Unsolved;
use crate::lanes::{Carried, Lanes, Mask, One, Reading};
use crate::rules::fight::{Duellists, MOST_POINTS};
use crate::rules::language::MAX_DICE;
use crate::rules::quality::Effect;
use crate::rules::{Case, Combatant, Side};

/// One fighter's counters: some numbers, and then some truths. They sort, so that sums always come in the same order.
pub type Counters<N = i32> = [N; NUMBERS + TRUTHS];
pub const NUMBERS: usize = 7;
pub const TRUTHS: usize = 8;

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
    /// The most that it may take.
    pub memory: f64,
    /// Every shortcut is checked against the rules as it is taken.
    pub audited: bool,
}

/// The two as attacker and defender, where `side` attacks.
pub fn attacker_first<T: Copy>(side: Side, both: [T; 2]) -> [T; 2] {
    [both[side], both[side.other()]]
}

pub fn fires_bursts(who: &Combatant) -> bool {
    who.weapons().any(|weapon| !weapon.is_melee() && weapon.throws > 1)
}

pub fn set_counters<L: Lanes, B: Solvable>(fighter: &mut Fighter<L, B>, counters: Counters<L>) {
    B::numbers(fighter).zip(counters).for_each(|(number, value)| *number = value);
    B::truths(fighter).zip(&counters[NUMBERS..]).for_each(|(truth, &value)| *truth = Mask(value));
}

pub fn counters<L: Lanes, B: Solvable>(mut fighter: Fighter<L, B>) -> Counters<L> {
    let mut counters = Counters::default();
    B::numbers(&mut fighter).zip(&mut counters).for_each(|(number, value)| *value = *number);
    B::truths(&mut fighter).zip(&mut counters[NUMBERS..]).for_each(|(truth, value)| *value = truth.0);
    counters
}

impl<'a, B: Solvable> Duel<'a, B> {
    /// Unless it is `audited`, bodies count as one if they differ only in the order of scores that no rule reads.
    pub fn with_bodies(case: &'a Case, free: Option<Side>, audited: bool) -> Result<Self, Unsolved> {
        let who = case.pair().ok_or(Unsolved::NotADuel)?;
        let rules = DuelRules::<B>::of(case);
        if free.is_some() && case.has_animals() {
            return Err(Unsolved::Animal);
        }
        rules.check(free.is_some()).map_err(Unsolved::Quality)?;
        if let Some(&counter) = case.counters_read().first() {
            return Err(Unsolved::Counter(counter.to_string()));
        }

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

                let most_dm = if rules.book.scene().changes_points() {
                    MOST_POINTS
                } else {
                    attack.blow.damage.dm.span().high
                };

                for victim in [side.other()].into_iter().chain(attack.is_counter.may_hold().then_some(side)) {
                    largest[victim].allow(dice, most_dm);
                }
                reads_all |= attack.hazard.may_hold();
                rules.trimmed(attack).numbers()
            }))
        });

        let bodies = Side::ALL.map(|side| {
            let by_attacks =
                attacks.iter().map(|reading| reading::scores_read(reading, side)).fold(0, usize::max);
            let is_hit_late = B::HAS_LATE_HITS && fires_bursts(who[side.other()]);
            Bodies::of(&rules, side, largest[side], if reads_all { 3 } else { by_attacks }, is_hit_late)
        });
        Ok(Duel { case, who, rules, attacks, largest, bodies, bytes: 0.0, memory: f64::INFINITY, audited })
    }

    pub fn fighter(&self, side: Side, counters: Counters, body: usize) -> Fighter<One, B> {
        let mut fighter = self.rules.fresh[side];
        let State { body, taken } = self.bodies[side].list[body];

        fighter.body = body;
        fighter.set_taken(taken, Mask::from(taken != One(0)));
        set_counters::<_, B>(&mut fighter, counters.map(One));
        fighter
    }

    pub fn counters_of(fighter: Fighter<One, B>) -> Counters {
        counters::<_, B>(fighter).map(|counter| counter.0)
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
