//! This process, set up to answer a question.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::args::{Common, MachineFlags, Output};
use super::gauge::Bar;
use super::keeper::{Keeper, Papers};
use super::signals::{self, HALT};
use super::{Passed, mention};
use crate::engine::{Backend, Simd};
use crate::error::{Error, Result};
use crate::run::blocks::Shard;
use crate::run::{Effort, Machine};
use crate::scenario::Request;
use crate::study::ask::{Asking, ask};
use crate::study::{Purpose, Study};

/// This process, set up to fight.
pub struct Session {
    pub backend: Backend,
    memory: u64,
    pub bar: Bar,
    pub began: Instant,
}

/// What a command asks with its question.
pub struct Job<'a> {
    pub requests: Vec<Request>,
    /// The run.json files that it has read.
    pub stored_runs: Vec<PathBuf>,
    pub effort: Option<Effort>,
    /// The command that gets its results again.
    pub command: String,
    /// The folder of its files under reports/.
    pub name: PathBuf,
    pub output: &'a Output,
    pub shard: Option<Shard>,
    pub resume: bool,
}

impl Common {
    /// A job for these flags. `start` is the command with its scenarios and its own flags.
    pub fn job(&self, requests: Vec<Request>, start: Vec<String>, name: impl AsRef<Path>) -> Job<'_> {
        Job {
            requests,
            stored_runs: Vec::new(),
            effort: self.how_many.effort(),
            command: self.command(start),
            name: name.as_ref().into(),
            output: &self.output,
            shard: None,
            resume: self.resume,
        }
    }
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

    /// Answers `question`, and publishes the results.
    pub fn answer<S: Study>(&self, question: &S, job: Job) -> Result<Passed> {
        let Job { requests, stored_runs, effort, command, name, output, shard, resume } = job;
        let papers = Papers {
            sources: requests.iter().map(|request| request.sources.files.clone()).collect(),
            stored_runs,
            outputs: [S::FILES, &crate::study::FILES].concat(),
        };

        let mut keeper = Keeper::new(self, papers, output.path(name), shard, resume);
        let purpose = match (shard, &keeper.path) {
            (Some(_), _) => Purpose::Tallies,
            (None, Some(_)) => Purpose::Page,
            (None, None) => Purpose::Figures,
        };

        let asking = Asking { requests, effort, seed: None, command, purpose, machine: self.machine() };
        let inquiry = ask(question, asking, &mut keeper)?;
        keeper.conclude(&inquiry, output)
    }
}
