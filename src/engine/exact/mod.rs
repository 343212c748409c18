//! The exact solver: carries probability over both fighters' sheets, round by round.
//!
//! A state is a pair of bodies and a pair of counters. All the states with the same counters make one
//! `Grid`, with a's bodies as rows and b's as columns. A rule is traced to learn which bodies it cannot tell
//! apart. It is then asked once for each such class, at a table that runs through every throw, and its answer
//! moves whole rows at a time. [`audit`] holds those classes to the rules.

mod bodies;
mod combinations;
mod ct;
mod ct_turns;
mod duel;
mod duel_rules;
mod first_throw;
mod grid;
mod hits;
mod kb3;
mod kb3_turns;
mod odds;
mod perfect;
mod reach;
mod reading;
mod rounds;
mod solution;
mod split;

use crate::rules::case::with_rulebook;
use crate::rules::{Case, Side};
pub use combinations::MOST_COMBINATIONS;
use duel::Duel;
pub use duel_rules::Obstacle;
pub use first_throw::{Effects, FirstThrow, first_throw, glance, has_first_throw, mean_damage};
pub use odds::Budget;
pub use perfect::perfect_score;
use solution::within_memory;
pub use solution::{Allowance, Solution, Unsolved};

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
