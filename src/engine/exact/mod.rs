//! The exact solver: carries probability over both fighters' sheets, round by round.
//!
//! A state is a pair of bodies and a pair of counters. All the states with the same counters make one
//! `Grid`, with a's bodies as rows and b's as columns. A rule is asked once for each class of
//! bodies that it cannot tell apart, at a table that runs through every throw, and its answer then moves
//! whole rows at a time. [`audit`] holds those classes to the rules.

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

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Counts, Halt};
use crate::rules::methods::{OrderOfPlay, Round};
use crate::rules::{Case, Combatant, Fighter, Harm, One, Outcome, Sheet, Side};
use bodies::{Bodies, DOWN, Hit, State};
pub use combinations::MOST_COMBINATIONS;
pub use first_throw::{Effects, FirstThrow, first_throw, glance, has_first_throw, mean_damage};
use grid::Grid;
pub use odds::Budget;
use odds::EveryThrow;
pub use perfect::perfect_score;
pub use referee::Obstacle;
use referee::Referee;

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
type Counters = crate::rules::Counters<One>;

/// Both fighters' counters, which all the states of a grid share.
type Key = [Counters; 2];

/// Grids by their key.
struct Stack<K>(BTreeMap<K, Grid>);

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
struct Start {
    opener: Side,
    key: Key,
    chance: f64,
}

/// Plays rounds, and remembers what it works out on the way.
trait Rounds {
    /// The states that are undecided after `round`. The others go into `solution`.
    fn play(&mut self, stack: Stack<Key>, round: Round, solution: &mut Solution) -> Stack<Key>;
}

/// How one order of play is solved.
struct Solver {
    starts: fn(&Duel) -> Vec<Start>,
    /// The most keys at any moment. It is told of a side that may spend in any way, and of a count past
    /// which it need not go on.
    most_keys: fn(&Duel, Option<Side>, f64) -> f64,
    rounds: for<'a> fn(&'a Duel<'a>, &'a Halt) -> Box<dyn Rounds + 'a>,
    /// The blow that a's first attack throw leads to, if it hits.
    first_hit: for<'a> fn(&'a Referee<'a>) -> Attack<'a>,
}

/// An attack throw, as a rule that gives the blow that it leads to.
type Attack<'a> = Box<dyn Fn(&mut EveryThrow) -> Option<Hit> + 'a>;

fn solver_for(case: &Case) -> &'static Solver {
    match case.method.profile().order {
        OrderOfPlay::Exchanges => &kb3::EXCHANGES,
        OrderOfPlay::Segments => &ct::SEGMENTS,
        OrderOfPlay::AllAtOnce => &ct::ALL_AT_ONCE,
    }
}

/// A case that the solver has sized up.
struct Duel<'a> {
    case: &'a Case,
    who: [&'a Combatant; 2],
    referee: Referee<'a>,
    /// As the fight begins.
    fresh: [Fighter<'a, One>; 2],
    bodies: [Bodies; 2],
    bytes: f64,
    /// Every shortcut is checked against the rules as it is taken.
    audited: bool,
}

impl<'a> Duel<'a> {
    /// The method reads so many scores of a wounded body.
    fn with_bodies(case: &'a Case, scores_read: usize, free: Option<Side>) -> Result<Self, Unsolved> {
        let who = case.duel().ok_or(Unsolved::NotADuel)?;
        let referee = Referee::of(case, |_| true);
        if free.is_some() && case.has_animals() {
            return Err(Unsolved::Animal);
        }
        referee.check(free.is_some()).map_err(Unsolved::Quality)?;

        let scores_read = if referee.reads_scores() { 3 } else { scores_read };
        let fresh = Fighter::first_of_each_side(case);
        let bodies = Side::ALL.map(|side| Bodies::of(&referee, fresh[side], who[side.other()], scores_read));

        Ok(Duel { case, who, referee, fresh, bodies, bytes: 0.0, audited: false })
    }

    /// `free` is a side that may spend its pools in any way, whatever its strategy.
    fn new(case: &'a Case, free: Option<Side>, memory: u64) -> Result<Self, Unsolved> {
        let mut duel = Duel::with_bodies(case, (case.method.profile().scores_read)(&case.rules), free)?;
        let memory = memory as f64;
        let grid_bytes =
            (duel.bodies[Side::A].list.len() * duel.bodies[Side::B].list.len() * size_of::<f64>()) as f64;

        // The states before and after a step are in memory together.
        let keys_that_fit = (memory / grid_bytes - SCRATCH_GRIDS) / 2.0;
        let keys = (solver_for(case).most_keys)(&duel, free, keys_that_fit);
        duel.bytes = (2.0 * keys + SCRATCH_GRIDS) * grid_bytes;

        if duel.bytes > memory { Err(Unsolved::TooLarge(duel.bytes)) } else { Ok(duel) }
    }

    fn fighter(&self, side: Side, counters: Counters, body: usize) -> Fighter<'a, One> {
        let mut fighter = self.fresh[side];
        let State { body, taken } = self.bodies[side].list[body];
        let scores = fighter.body();

        fighter.set_sheet(Sheet { body, counters });
        if taken != One(0) {
            fighter.set_taken(scores, taken, true);
        }
        fighter.begin_round();
        fighter
    }

    /// What `rule` makes of the `counters` of `side`.
    fn counters_after(
        &self,
        side: Side,
        counters: Counters,
        rule: impl FnOnce(&mut Fighter<One>),
    ) -> Counters {
        let mut fighter = self.fighter(side, counters, DOWN);
        rule(&mut fighter);
        fighter.sheet().counters
    }

    fn fighters(&self, key: Key, bodies: [usize; 2]) -> [Fighter<'a, One>; 2] {
        Side::ALL.map(|side| self.fighter(side, key[side], bodies[side]))
    }

    fn empty_grid(&self) -> Grid {
        Grid::new(self.bodies[Side::A].list.len(), self.bodies[Side::B].list.len())
    }

    fn fresh_key(&self) -> Key {
        self.fresh.each_ref().map(|fighter| fighter.sheet().counters)
    }

    fn starts(&self) -> Vec<Start> {
        (solver_for(self.case).starts)(self)
    }

    fn solve_from(&self, start: Start, allowance: Allowance) -> Result<Solution, Unsolved> {
        let mut grid = self.empty_grid();
        grid.row_mut(DOWN)[DOWN] = start.chance;
        let mut stack = Stack::new();
        stack.add(start.key, grid);

        let mut solution = Solution::default();
        let mut rounds = (solver_for(self.case).rounds)(self, allowance.halt);
        let last = self.case.rules.max_rounds;
        for number in 1..=last {
            stack = rounds.play(stack, Round { number, opener: start.opener }, &mut solution);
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
    combinations::duels(case, [&[]; 2]).try_for_each(|duel| Duel::new(&duel.outcome, free, memory).map(drop))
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
        largest = largest.max(Duel::new(case, None, allowance.memory).map_err(|why| (place, why))?.bytes);
    }

    let advance = |share| (allowance.advance)(share / cases.len() as f64);
    let allowance = Allowance { advance: &advance, ..allowance };
    let solutions = within_memory(cases, largest, allowance.memory, |case| {
        // Other cases may be in memory beside this one.
        let memory = allowance.memory / rayon::current_num_threads().min(cases.len()) as u64;
        Duel::new(case, None, allowance.memory)?.solve(Allowance { memory, ..allowance })
    });

    solutions.into_iter().enumerate().map(|(place, solution)| solution.map_err(|why| (place, why))).collect()
}

/// Solves a small case the slow way: no two bodies are taken for one, and each body is held to the odds of
/// its class. It panics if a rule reads more of a fighter than its class lists.
pub fn audit(case: &Case, allowance: Allowance) -> Result<Solution, Unsolved> {
    if !combinations::has_several(case) {
        return Duel { audited: true, ..Duel::with_bodies(case, 3, None)? }.solve(allowance);
    }

    let duels = combinations::all(case)?;
    let solutions: Vec<_> =
        duels.iter().map(|duel| audit(&duel.outcome, allowance)).collect::<Result<_, _>>()?;
    Ok(combinations::sum(case, &duels, &solutions))
}
