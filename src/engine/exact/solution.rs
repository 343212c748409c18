//! What the solver is allowed, and what it gives back.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::duel_rules::Obstacle;
use crate::engine::{Counts, Halt};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    #[serde(flatten)]
    pub counts: Counts<f64>,
    /// Probability that was left out. No share is off by more.
    pub dropped: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Unsolved {
    /// A team fight.
    NotADuel,
    /// The one with this name carries several.
    Weapons(String),
    /// Its states need at least this many bytes.
    TooLarge(f64),
    /// Its rolled fighters can come out in this many ways.
    TooMany(u128),
    Quality(Obstacle),
    /// The one with this name is read.
    Counter(String),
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

/// Does `work` for each task: side by side if that many fit in memory, and else one after another.
pub fn within_memory<T: Sync, R: Send>(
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
