//! How hard to work, with which dice, and on what.

use crate::engine::{Backend, Halt, Simd};
use crate::error::Error;
use crate::run::{DEFAULT_MEMORY, Effort, Machine};
use crate::scenario::read::text;

/// Nobody asks the library to stop.
static NEVER: Halt = Halt::new();

/// How a scenario is run. By default it gets its own number of fights and its own seed.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    effort: Option<Effort>,
    pub(super) seed: Option<u64>,
    simd: Option<Simd>,
    interprets: bool,
    memory: Option<u64>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Options {
        Options::default()
    }

    /// Fights each case this many times.
    pub fn fights(self, fights: u64) -> Options {
        Options { effort: Some(Effort::Fights(fights)), ..self }
    }

    /// Fights each case until half the 95% interval of side a's wins is this many percentage points.
    pub fn precision(self, points: f64) -> Options {
        Options { effort: Some(Effort::Precision(points)), ..self }
    }

    /// Works out exact odds. A team fight, or a duel whose states do not fit in memory, is an error.
    pub fn exact(self) -> Options {
        Options { effort: Some(Effort::Exact), ..self }
    }

    /// The most bytes for the states of exact odds. The default is 2 GB.
    pub fn max_memory(self, bytes: u64) -> Options {
        Options { memory: Some(bytes), ..self }
    }

    /// Picks the dice.
    pub fn seed(self, seed: u64) -> Options {
        Options { seed: Some(seed), ..self }
    }

    /// Uses this level rather than the CPU's best.
    pub fn simd(self, simd: Simd) -> Options {
        Options { simd: Some(simd), ..self }
    }

    /// Makes no machine code, and runs every case in the interpreter. The results are the same.
    pub fn interpret(self) -> Options {
        Options { interprets: true, ..self }
    }

    pub(super) fn effort(&self) -> Result<Option<Effort>, Error> {
        let fault = match self.effort {
            Some(Effort::Fights(fights)) => text::fights(&fights.to_string()).err(),
            Some(Effort::Precision(points)) => Effort::checked_precision(points).err(),
            _ => None,
        };

        fault.map_or(Ok(self.effort), |fault| Err(Error::input(fault, "")))
    }

    pub(super) fn machine(&self) -> Result<Machine<'static>, Error> {
        let simd = self.simd.unwrap_or_else(Simd::best);
        simd.check()?;

        Ok(Machine {
            backend: Backend { simd, interprets: self.interprets },
            memory: self.memory.unwrap_or(DEFAULT_MEMORY),
            halt: &NEVER,
            gauge: &(),
            crew: None,
        })
    }
}
