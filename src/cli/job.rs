//! A question as a command asks it, from its flags to its files.

use std::path::{Path, PathBuf};

use super::args::{Common, Output};
use super::keeper::{Keeper, Papers};
use super::session::Session;
use super::terminal::Passed;
use crate::error::Result;
use crate::run::Effort;
use crate::run::blocks::Shard;
use crate::scenario::Request;
use crate::study::Purpose;
use crate::study::ask::{AnyStudy, Asking};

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
    /// Answers `question`, and publishes the results.
    pub fn answer(&self, question: &dyn AnyStudy, job: Job) -> Result<Passed> {
        let Job { requests, stored_runs, effort, command, name, output, shard, resume } = job;
        let papers = Papers {
            sources: requests.iter().map(|request| request.sources.files.clone()).collect(),
            stored_runs,
            outputs: [question.files(), &crate::study::FILES].concat(),
        };

        let mut keeper = Keeper::new(self, papers, output.path(name), shard, resume);
        let purpose = match (shard, &keeper.path) {
            (Some(_), _) => Purpose::Tallies,
            (None, Some(_)) => Purpose::Page,
            (None, None) => Purpose::Figures,
        };

        let asking = Asking { requests, effort, seed: None, command, purpose, machine: self.machine() };
        let inquiry = question.ask(asking, &mut keeper)?;
        keeper.conclude(&*inquiry, output)
    }
}
