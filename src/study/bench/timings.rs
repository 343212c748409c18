//! The timings, and what follows from them.

use serde::{Deserialize, Serialize};

use crate::engine::kernel::profile::Profile;

/// What run.json holds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stored {
    pub cpu: String,
    pub rows: Vec<Measured>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Measured {
    pub scenario: String,
    pub method: String,
    pub simd: String,
    pub threads: usize,
    pub fights: u64,
    /// Fights a second in each run, slowest first.
    pub rates: Vec<f64>,
    /// Exchanges or actions in a fight.
    pub actions: f64,
    /// Dice that the engine draws for a fight, used or not.
    pub dice: f64,
    /// How fast one thread makes dice alone at this level.
    pub dice_per_second: f64,
    /// For 64 fights. Formats 1 and 2 have neither of these.
    pub steps_per_round: Option<f64>,
    pub profile: Option<Profile>,
}

/// The answer to [`Bench`](super::Bench).
pub struct Timings {
    pub(super) cpu: String,
    rows: Vec<Timing>,
}

/// One case at one level on so many threads: a row of bench.csv.
#[derive(Clone, Debug)]
pub struct Timing(pub(super) Measured);

pub(super) fn median(sorted: &[f64]) -> f64 {
    match sorted.len() {
        0 => f64::NAN,
        count => (sorted[count / 2] + sorted[(count - 1) / 2]) / 2.0,
    }
}

impl Timings {
    /// By case, then by level, then by threads.
    pub fn all(&self) -> &[Timing] {
        &self.rows
    }

    pub(super) fn of(stored: &Stored) -> Timings {
        Timings { cpu: stored.cpu.clone(), rows: stored.rows.iter().cloned().map(Timing).collect() }
    }
}

impl Timing {
    /// The method's name, such as `kb3-pools`.
    pub fn method(&self) -> &str {
        &self.0.method
    }

    /// The SIMD level's name, such as `avx2`.
    pub fn simd(&self) -> &str {
        &self.0.simd
    }

    /// How many threads fought.
    pub fn threads(&self) -> usize {
        self.0.threads
    }

    /// The median of the runs.
    pub fn fights_per_second(&self) -> f64 {
        median(&self.0.rates)
    }

    /// The slowest run and the fastest.
    pub(super) fn spread(&self) -> [f64; 2] {
        [self.0.rates.first(), self.0.rates.last()].map(|rate| rate.copied().unwrap_or(f64::NAN))
    }

    /// Of one thread's time.
    pub(super) fn nanoseconds_an_action(&self) -> f64 {
        1e9 * self.threads() as f64 / self.fights_per_second() / self.0.actions
    }

    /// Of one thread's time: dice, rules and packing. With no profile, that of the dice follows from their rate.
    pub(super) fn shares(&self) -> [Option<f64>; 3] {
        let of_dice = self.0.dice / self.0.dice_per_second * self.fights_per_second() / self.threads() as f64;
        self.0.profile.map_or([Some(of_dice), None, None], |profile| profile.shares.map(Some))
    }
}
