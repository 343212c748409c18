//! The flags of the commands that design toward a target: `tune`, `build` and `diff`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::Passed;
use super::args::{Common, Long, Single, assignment};
use super::session::{Job, Session};
use crate::command::{Words, values};
use crate::error::{Error, Result};
use crate::scenario::shown_path;
use crate::store::results::previous;
use crate::store::{disk, run_file};
use crate::study;

#[derive(Args)]
pub struct Tune {
    /// A key and the values that it may be given, such as b.skill=0..3, beside the scenario's [knobs]
    #[arg(long, value_name = "KEY=VALUES")]
    knob: Vec<String>,
    #[command(flatten)]
    fight: Single,
}

impl Tune {
    pub fn run(&self) -> Result<Passed> {
        let knobs = self.knob.iter().map(|knob| assignment("--knob", knob)).collect::<Result<_, _>>()?;
        let words = self.knob.iter().fold(Words::new("tune"), |words, knob| words.flag("--knob", [knob]));
        self.fight.ask(&study::tune::Tune { knobs }, words, &Long::default())
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Against {
    B,
    Builds,
}

#[derive(Args)]
pub struct Build {
    /// The points to split over STR, DEX and END [default: side a's own total]
    #[arg(long, value_name = "N")]
    points: Option<u32>,
    /// The lowest and the highest that a score may be [default: 2..15]
    #[arg(long, value_name = "LOW..HIGH", value_parser = values::scores)]
    scores: Option<RangeInclusive<u32>>,
    /// Also buy a weapon and an armor, for at most so many credits
    #[arg(long, value_name = "N", value_parser = values::credits, allow_hyphen_values = true)]
    credits: Option<u64>,
    /// Whom the builds fight: side b, or each other [default: b]
    #[arg(long, value_enum, ignore_case = true)]
    against: Option<Against>,
    #[command(flatten)]
    fight: Single,
}

impl Build {
    pub fn run(&self) -> Result<Passed> {
        let against_builds = self.against == Some(Against::Builds);
        let mut question = study::build::Build::new();
        if let Some(points) = self.points {
            question = question.points(points);
        }
        if let Some(scores) = &self.scores {
            question = question.scores(scores.clone());
        }
        if let Some(credits) = self.credits {
            question = question.credits(credits);
        }
        if against_builds {
            question = question.against_builds();
        }

        let words = Words::new("build")
            .flag("--points", self.points)
            .flag(
                "--scores",
                self.scores.iter().map(|scores| format!("{}..{}", scores.start(), scores.end())),
            )
            .flag("--credits", self.credits)
            .flag("--against", against_builds.then_some("builds"));
        self.fight.ask(&question, words, &Long::default())
    }
}

#[derive(Args)]
#[command(mut_arg("out", |arg| arg.help("The folder for the files [default: reports/NAME-diff]")))]
pub struct Diff {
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

impl Diff {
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
