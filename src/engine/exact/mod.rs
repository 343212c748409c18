//! The exact solver: carries probability over both fighters' sheets, round by round.
//!
//! A state is a pair of bodies and a pair of counters. All the states with the same counters make one
//! `Grid`, with a's bodies as rows and b's as columns. A rule is traced to learn which bodies it cannot tell
//! apart. It is then asked once for each such class, at a table that runs through every throw, and its answer
//! moves whole rows at a time. [`audit`] holds those classes to the rules.

mod bodies;
mod combinations;
mod ct;
mod first_throw;
mod grid;
mod kb3;
mod odds;
mod perfect;
mod reach;
mod referee;
mod split;

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Counts, Halt};
use crate::lanes::{Carried, Lanes, Mask, One, Reading};
use crate::rules::case::with_rulebook;
use crate::rules::fight::Duellists;
use crate::rules::language::MAX_DICE;
use crate::rules::quality::Effect;
use crate::rules::{Case, Combatant, Harm, Outcome, Side};
use bodies::{Bodies, DOWN, Largest, State};
pub use combinations::MOST_COMBINATIONS;
pub use first_throw::{Effects, FirstThrow, first_throw, glance, has_first_throw, mean_damage};
use grid::Grid;
pub use odds::Budget;
pub use perfect::perfect_score;
pub use referee::Obstacle;
use referee::{Fighter, Referee, Solvable};

/// States that together are less likely than this are dropped, and reported.
const NEGLIGIBLE: f64 = 1e-18;

/// Grids in use beside the states themselves.
const SCRATCH_GRIDS: f64 = 6.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    #[serde(flatten)]
    pub counts: Counts<f64>,
    /// Probability that was left out. No share is off by more.
    pub dropped: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Unsolved {
    /// A team fight, or a duel with movement.
    NotADuel,
    /// Its states need at least this many bytes.
    TooLarge(f64),
    /// Its rolled fighters can come out in this many ways.
    TooMany(u128),
    Quality(Obstacle),
    Adventure,
    /// Perfect play, where there is an animal.
    Animal,
    Halted,
}

/// What the solver may use, and whom it tells of its progress.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    pub memory: u64,
    pub halt: &'a Halt,
    /// Hears each further share of the work that is done.
    pub advance: &'a (dyn Fn(f64) + Sync),
}

/// One fighter's counters. They sort, so that sums always come in the same order.
type Counters = [i32; 3];

/// Both fighters' counters, which all the states of a grid share.
type Key = [Counters; 2];

/// Grids by their key.
pub struct Stack<K>(BTreeMap<K, Grid>);

impl<K: Ord> Stack<K> {
    fn new() -> Self {
        Stack(BTreeMap::new())
    }

    fn add(&mut self, key: K, grid: Grid) {
        match self.0.get_mut(&key) {
            Some(sum) => sum.add(&grid),
            None => drop(self.0.insert(key, grid)),
        }
    }

    /// Moves the decided fights, and any negligible rest, into `solution`.
    fn settle(&mut self, round: i32, solution: &mut Solution) {
        self.0.retain(|_, grid| {
            let mut outcomes = [0.0; Outcome::COUNT];
            grid.drain_down(|bodies, chance| {
                let harms = bodies.map(|body| Harm::ALL.get(body).copied());
                outcomes[Outcome::of(harms.map(|harm| harm.is_some())).expect("someone is down")] += chance;

                for side in Side::ALL {
                    if let Some(harm) = harms[side] {
                        solution.counts.harm[side][harm] += chance;
                    }
                }
            });
            solution.counts.decide(round, outcomes);

            let left = grid.total();
            solution.dropped += if left < NEGLIGIBLE { left } else { 0.0 };
            left >= NEGLIGIBLE
        });
    }
}

/// What chance settles once a fight.
#[derive(Clone, Copy)]
pub struct Start {
    opener: Side,
    key: Key,
    chance: f64,
}

/// Plays rounds, and remembers what it works out on the way.
pub trait Rounds {
    /// The states that are undecided after `round`. The others go into `solution`.
    fn play(&mut self, stack: Stack<Key>, round: i32, opener: Side, solution: &mut Solution) -> Stack<Key>;
}

/// A case that the solver has sized up.
pub struct Duel<'a, B: Solvable> {
    case: &'a Case,
    who: [&'a Combatant; 2],
    referee: Referee<'a, B>,
    /// What an attack by each side reads.
    attacks: [Arc<Reading>; 2],
    /// The largest blow on each side.
    largest: [Largest; 2],
    bodies: [Bodies; 2],
    bytes: f64,
    /// Every shortcut is checked against the rules as it is taken.
    audited: bool,
}

/// The two as attacker and defender, where `side` attacks.
fn attacker_first<T: Copy>(side: Side, both: [T; 2]) -> [T; 2] {
    [both[side], both[side.other()]]
}

impl<'a, B: Solvable> Duel<'a, B> {
    /// Unless it is `audited`, bodies count as one if they differ only in the order of scores that no rule reads.
    fn with_bodies(case: &'a Case, free: Option<Side>, audited: bool) -> Result<Self, Unsolved> {
        let who = case.duel().ok_or(Unsolved::NotADuel)?;
        let referee = Referee::<B>::of(case);
        if free.is_some() && case.has_animals() {
            return Err(Unsolved::Animal);
        }
        referee.check(free.is_some()).map_err(Unsolved::Quality)?;

        let mut largest = [Largest::default(); 2];
        let mut reads_all = audited || referee.book.asks_more();
        let attacks = Side::ALL.map(|side| {
            Arc::new(split::reading(&referee, side, |table, fighters, moment| {
                let attack = referee.book.attack(table, attacker_first(side, fighters), moment);
                let dice = if referee.qualities().has(Effect::Explodes) {
                    MAX_DICE
                } else {
                    attack.blow.damage.dice.span().high
                };

                for victim in [side.other()].into_iter().chain(attack.is_counter.may_hold().then_some(side)) {
                    largest[victim].allow(dice, attack.blow.damage.dm.span().high);
                }
                reads_all |= attack.hazard.may_hold();
                referee.trimmed(attack).numbers()
            }))
        });

        let bodies = Side::ALL.map(|side| {
            let by_attacks =
                attacks.iter().map(|reading| split::scores_read(reading, side)).fold(0, usize::max);
            Bodies::of(&referee, side, largest[side], if reads_all { 3 } else { by_attacks })
        });
        Ok(Duel { case, who, referee, attacks, largest, bodies, bytes: 0.0, audited })
    }

    /// `free` is a side that may spend its pools in any way, whatever its strategy.
    fn new(case: &'a Case, free: Option<Side>, memory: u64) -> Result<Self, Unsolved> {
        let mut duel = Self::with_bodies(case, free, false)?;
        let memory = memory as f64;
        let grid_bytes =
            (duel.bodies[Side::A].list.len() * duel.bodies[Side::B].list.len() * size_of::<f64>()) as f64;

        // The states before and after a step are in memory together.
        let keys_that_fit = (memory / grid_bytes - SCRATCH_GRIDS) / 2.0;
        let keys = B::most_keys(&duel, free, keys_that_fit);
        duel.bytes = (2.0 * keys + SCRATCH_GRIDS) * grid_bytes;

        if duel.bytes > memory { Err(Unsolved::TooLarge(duel.bytes)) } else { Ok(duel) }
    }

    fn fighter(&self, side: Side, counters: Counters, body: usize) -> Fighter<One, B> {
        let mut fighter = self.referee.fresh[side];
        let State { body, taken } = self.bodies[side].list[body];

        fighter.body = body;
        fighter.set_taken(taken, Mask::from(taken != One(0)));
        B::counters(&mut fighter.state).zip(counters).for_each(|(counter, number)| *counter = One(number));
        fighter
    }

    fn counters_of(mut fighter: Fighter<One, B>) -> Counters {
        let mut counters = [0; 3];
        B::counters(&mut fighter.state).zip(&mut counters).for_each(|(counter, number)| *number = counter.0);
        counters
    }

    /// What `rule` makes of the `counters` of `side`.
    fn counters_after(
        &self,
        side: Side,
        counters: Counters,
        rule: impl FnOnce(&mut Fighter<One, B>),
    ) -> Counters {
        let mut fighter = self.fighter(side, counters, DOWN);
        rule(&mut fighter);
        Self::counters_of(fighter)
    }

    fn fighters(&self, key: Key, bodies: [usize; 2]) -> Duellists<One, B> {
        Side::ALL.map(|side| self.fighter(side, key[side], bodies[side]))
    }

    /// Whether `side` is sure to lose its turn in `round` to surprise.
    fn is_surprised(&self, side: Side, round: i32) -> bool {
        round == 1 && self.case.rules.surprise.catches(side)
    }

    fn empty_grid(&self) -> Grid {
        Grid::new(self.bodies[Side::A].list.len(), self.bodies[Side::B].list.len())
    }

    fn fresh_key(&self) -> Key {
        self.referee.fresh.map(Self::counters_of)
    }

    fn starts(&self) -> Vec<Start> {
        B::starts(self)
    }

    fn solve_from(&self, start: Start, allowance: Allowance) -> Result<Solution, Unsolved> {
        let mut grid = self.empty_grid();
        grid.row_mut(DOWN)[DOWN] = start.chance;
        let mut stack = Stack::new();
        stack.add(start.key, grid);

        let mut solution = Solution::default();
        let mut rounds = B::rounds(self, allowance.halt);
        let last = self.case.rules.max_rounds;
        for number in 1..=last {
            stack = rounds.play(stack, number, start.opener, &mut solution);
            if allowance.halt.asked() {
                return Err(Unsolved::Halted);
            }
            (allowance.advance)(start.chance / f64::from(last));
        }

        solution.counts.stalemates = stack.0.values().fold(0.0, |sum, grid| sum + grid.total());
        Ok(solution)
    }

    fn solve(&self, allowance: Allowance) -> Result<Solution, Unsolved> {
        let parts = within_memory(&self.starts(), self.bytes, allowance.memory, |&start| {
            self.solve_from(start, allowance)
        });

        let mut whole = Solution::default();
        for part in parts {
            let part = part?;
            whole.counts.merge(&part.counts);
            whole.dropped += part.dropped;
        }

        Ok(whole)
    }
}

/// Does `work` for each task: side by side if that many fit in memory, and else one after another.
fn within_memory<T: Sync, R: Send>(
    tasks: &[T],
    bytes_each: f64,
    memory: u64,
    work: impl Fn(&T) -> R + Sync + Send,
) -> Vec<R> {
    if bytes_each * rayon::current_num_threads().min(tasks.len()) as f64 <= memory as f64 {
        tasks.par_iter().with_max_len(1).map(work).collect()
    } else {
        tasks.iter().map(work).collect()
    }
}

/// Whether `case` can be solved in `memory`. `free` is a side that is to play perfectly.
pub fn fits(case: &Case, free: Option<Side>, memory: u64) -> Result<(), Unsolved> {
    combinations::check(case)?;
    // With no rating told apart, each has its highest, which takes the most.
    combinations::duels(case, [&[]; 2]).try_for_each(|duel| bytes_for(&duel.outcome, free, memory).map(drop))
}

/// The memory that a duel of fixed fighters takes.
fn bytes_for(case: &Case, free: Option<Side>, memory: u64) -> Result<f64, Unsolved> {
    with_rulebook!(case.method, B => Duel::<B>::new(case, free, memory).map(|duel| duel.bytes))
}

/// Solves every case. If any is refused, that is known before the work starts, with the case's place.
pub fn solve(cases: &[&Case], allowance: Allowance) -> Result<Vec<Solution>, (usize, Unsolved)> {
    if !cases.iter().any(|case| combinations::has_several(case)) {
        return solve_fixed(cases, allowance);
    }
    for (place, case) in cases.iter().enumerate() {
        fits(case, None, allowance.memory).map_err(|why| (place, why))?;
    }

    let advance = |share| (allowance.advance)(share / cases.len() as f64);
    let solve_one = |case: &Case| {
        let duels = combinations::all(case)?;
        let fixed: Vec<&Case> = duels.iter().map(|duel| &duel.outcome).collect();
        let mut solutions =
            solve_fixed(&fixed, Allowance { advance: &advance, ..allowance }).map_err(|(_, why)| why)?;

        Ok(if combinations::has_several(case) {
            combinations::sum(case, &duels, &solutions)
        } else {
            solutions.remove(0)
        })
    };
    cases.iter().enumerate().map(|(place, case)| solve_one(case).map_err(|why| (place, why))).collect()
}

fn solve_fixed(cases: &[&Case], allowance: Allowance) -> Result<Vec<Solution>, (usize, Unsolved)> {
    let mut largest = 0.0_f64;
    for (place, case) in cases.iter().enumerate() {
        if allowance.halt.asked() {
            return Err((place, Unsolved::Halted));
        }
        largest = largest.max(bytes_for(case, None, allowance.memory).map_err(|why| (place, why))?);
    }

    let advance = |share| (allowance.advance)(share / cases.len() as f64);
    let allowance = Allowance { advance: &advance, ..allowance };
    let solutions = within_memory(cases, largest, allowance.memory, |case| {
        // Other cases may be in memory beside this one.
        let memory = allowance.memory / rayon::current_num_threads().min(cases.len()) as u64;
        with_rulebook!(case.method, B => Duel::<B>::new(case, None, allowance.memory)?.solve(Allowance { memory, ..allowance }))
    });

    solutions.into_iter().enumerate().map(|(place, solution)| solution.map_err(|why| (place, why))).collect()
}

/// Solves a small case the slow way: no two bodies are taken for one, and each body is held to the odds of
/// its class. It panics if a rule reads more of a fighter than its class holds.
pub fn audit(case: &Case, allowance: Allowance) -> Result<Solution, Unsolved> {
    if !combinations::has_several(case) {
        return with_rulebook!(case.method, B => Duel::<B>::with_bodies(case, None, true)?.solve(allowance));
    }

    let duels = combinations::all(case)?;
    let solutions: Vec<_> =
        duels.iter().map(|duel| audit(&duel.outcome, allowance)).collect::<Result<_, _>>()?;
    Ok(combinations::sum(case, &duels, &solutions))
}
