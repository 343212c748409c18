//! This process, set up to answer a question.

use std::time::Instant;

use super::args::MachineFlags;
use super::gauge::{Bar, HALT};
use super::signals;
use super::terminal::mention;
use crate::engine::{Backend, Simd};
use crate::error::{Error, Result};
use crate::run::Machine;

/// This process, set up to fight.
pub struct Session {
    pub backend: Backend,
    memory: u64,
    pub bar: Bar,
    pub began: Instant,
}

impl Session {
    pub fn start(flags: &MachineFlags) -> Result<Session> {
        if let Some(threads) = flags.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
            pool.map_err(|error| {
                Error::io(format!("cannot start {threads} threads: {error}"), "lower --threads")
            })?;
        }

        let bar = Bar::new();
        signals::listen(bar.clone());

        let backend = Backend { simd: flags.simd.unwrap_or_else(Simd::best), interprets: flags.interpret };
        Ok(Session { backend, memory: flags.memory(), bar, began: Instant::now() })
    }

    pub fn machine(&self) -> Machine<'_> {
        Machine { backend: self.backend, memory: self.memory, halt: &HALT, gauge: &self.bar, crew: None }
    }

    pub fn mention(&self, line: impl std::fmt::Display) {
        self.bar.aside(|| mention(line));
    }
}
