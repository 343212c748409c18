//! Carries the chance of each state from round to round.

use std::collections::BTreeMap;

use super::duel::{Duel, Key};
use super::duel_rules::Solvable;
use super::grid::{DOWN, Grid};
use super::solution::{Allowance, Solution, Unsolved, within_memory};
use crate::engine::Halt;
use crate::rules::{Case, Harm, Outcome, Side};

/// States that together are less likely than this are dropped, and reported.
const NEGLIGIBLE: f64 = 1e-18;

/// Grids in use beside the states themselves.
const SCRATCH_GRIDS: f64 = 6.0;

/// Grids by their key.
pub struct Stack<K>(pub BTreeMap<K, Grid>);

impl<K: Ord> Stack<K> {
    pub fn new() -> Self {
        Stack(BTreeMap::new())
    }

    pub fn add(&mut self, key: K, grid: Grid) {
        match self.0.get_mut(&key) {
            Some(sum) => sum.add(&grid),
            None => drop(self.0.insert(key, grid)),
        }
    }

    /// Moves the decided fights, and any negligible rest, into `solution`.
    pub fn settle(&mut self, round: i32, solution: &mut Solution) {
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
    pub opener: Side,
    pub key: Key,
    pub chance: f64,
}

/// Plays rounds, and remembers what it works out on the way.
pub trait Rounds {
    /// The states that are undecided after `round`. The others go into `solution`.
    fn play(&mut self, stack: Stack<Key>, round: i32, opener: Side, solution: &mut Solution) -> Stack<Key>;
}

/// A rulebook whose order of play the solver has a loop for.
pub trait Playable: Solvable {
    fn starts(duel: &Duel<Self>) -> Vec<Start>;

    /// The most keys at any moment. `free` is a side that may spend in any way. It need not count past `limit`.
    fn most_keys(duel: &Duel<Self>, free: Option<Side>, limit: f64) -> f64;

    fn rounds<'a>(duel: &'a Duel<'a, Self>, halt: &'a Halt) -> impl Rounds;
}

impl<'a, B: Playable> Duel<'a, B> {
    /// `free` is a side that may spend its pools in any way, whatever its strategy.
    pub fn new(case: &'a Case, free: Option<Side>, memory: u64) -> Result<Self, Unsolved> {
        let mut duel = Self::with_bodies(case, free, false)?;
        duel.memory = memory as f64;

        let keys_that_fit = (duel.memory / duel.grid_bytes() - SCRATCH_GRIDS) / 2.0;
        duel.bytes = duel.bytes_for(B::most_keys(&duel, free, keys_that_fit))?;
        Ok(duel)
    }

    fn grid_bytes(&self) -> f64 {
        (self.bodies[Side::A].list.len() * self.bodies[Side::B].list.len() * size_of::<f64>()) as f64
    }

    /// The states before and after a step are in memory together.
    fn bytes_for(&self, keys: f64) -> Result<f64, Unsolved> {
        let bytes = (2.0 * keys + SCRATCH_GRIDS) * self.grid_bytes();
        if bytes > self.memory { Err(Unsolved::TooLarge(bytes)) } else { Ok(bytes) }
    }

    pub fn starts(&self) -> Vec<Start> {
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

            // Where fighters move, the count of keys beforehand is only a guess.
            self.bytes_for(stack.0.len() as f64)?;
            (allowance.advance)(start.chance / f64::from(last));
        }

        solution.counts.stalemates = stack.0.values().fold(0.0, |sum, grid| sum + grid.total());
        Ok(solution)
    }

    pub fn solve(&self, allowance: Allowance) -> Result<Solution, Unsolved> {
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
