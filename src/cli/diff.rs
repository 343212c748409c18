//! `fracas diff`

use std::path::{Path, PathBuf};

use super::args::Common;
use super::job::Job;
use super::session::Session;
use super::terminal::Passed;
use crate::command::Words;
use crate::error::{Error, Result};
use crate::scenario::shown_path;
use crate::store::results::previous;
use crate::store::{disk, run_file};
use crate::study;

#[derive(clap::Args)]
#[command(mut_arg("out", |arg| arg.help("The folder for the files [default: reports/NAME-diff]")))]
pub struct Args {
    /// The folder of a run, its run.json, or a scenario. A folder alone sets its last run against the one before
    old: PathBuf,
    /// The same, after the change
    new: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

/// A folder counts only if it holds a run: there may well be one with the name of a scenario.
fn is_stored(path: &Path) -> bool {
    let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
    is_json || path.is_dir() && (disk::run_file_at(path).exists() || disk::open_scenario(path).is_err())
}

impl Args {
    fn paths(&self) -> Result<[PathBuf; 2]> {
        if let Some(new) = &self.new {
            return Ok([self.old.clone(), new.clone()]);
        }

        let last = disk::run_file_at(&self.old);
        let before = last.with_file_name(previous(run_file::RUN_FILE));
        if !is_stored(&self.old) || !before.exists() || before == last {
            let help = "give two runs or scenarios, the old one first. A folder has a previous.run.json once a second run has replaced its first";
            return Err(Error::input(
                format!("there is no earlier run to set `{}` against", self.old.display()),
                help,
            ));
        }
        Ok([before, last])
    }

    pub fn run(&self) -> Result<Passed> {
        let session = Session::start(&self.common.machine)?;
        let paths = self.paths()?;

        let mut runs = [None, None];
        let mut requests = Vec::new();
        for (run, path) in runs.iter_mut().zip(&paths) {
            match is_stored(path) {
                true => *run = Some(disk::open_run(path)?.into()),
                false => requests.push(self.common.changes.request(Some(path))?),
            }
        }

        let idle_flags = [self.common.changes.words(), self.common.how_many.words()].concat();
        if let Some(flag) = idle_flags.first().filter(|_| requests.is_empty()) {
            let help =
                "stored runs are compared as they are. Leave it out, or give a scenario in place of a run";
            return Err(Error::input(format!("{flag} has nothing to change"), help));
        }

        let given =
            itertools::chain!([&self.old], &self.new).map(|path| shown_path(path)).collect::<Vec<_>>();
        let start = Words::new("diff").with_scenarios(&given);
        let name = requests.last().map_or_else(|| folder_name(&paths[1]), |request| request.name.clone());
        let stored_runs =
            paths.iter().filter(|path| is_stored(path)).map(|path| disk::run_file_at(path)).collect();
        let job = Job { stored_runs, ..self.common.job(requests, start, format!("{name}-diff")) };
        session.answer(&study::diff::Diff::between(runs), job)
    }
}

/// The name of the folder that holds a stored run.
fn folder_name(run: &Path) -> String {
    let file = disk::run_file_at(run);
    file.parent().and_then(Path::file_name).map_or("run".into(), |name| name.to_string_lossy().into_owned())
}
