//! `fracas replay`

use std::path::Path;

use clap::ValueEnum;

use super::Passed;
use super::args::Single;
use super::session::{Job, Session};
use crate::command::Words;
use crate::engine::dice::STREAM_VERSION;
use crate::error::{Error, Place, Result};
use crate::run::Record;
use crate::store::disk;
use crate::store::run_file::RUN_FILE;
use crate::study::inquiry::AnyInquiry;
use crate::study::replay::{Pick, Replay};

#[derive(Clone, Copy, Default, ValueEnum)]
enum Kind {
    /// The most common ending, at its median length
    #[default]
    Typical,
    /// The decided fight with the fewest rounds
    Shortest,
    /// The decided fight with the most rounds
    Longest,
    /// A win for the underdog, at its median length
    Upset,
}

impl Kind {
    fn pick(self) -> Pick {
        match self {
            Kind::Typical => Pick::Typical,
            Kind::Shortest => Pick::Shortest,
            Kind::Longest => Pick::Longest,
            Kind::Upset => Pick::Upset,
        }
    }
}

#[derive(clap::Args)]
#[command(mut_arg("scenario", |arg| arg.help("A scenario, or the folder of a finished run")))]
pub struct Args {
    /// Tell this fight of the run, counted from 1
    #[arg(long, value_name = "N", conflicts_with = "pick")]
    fight: Option<u64>,
    /// Find a fight of this kind [default: typical]
    #[arg(long, value_enum, ignore_case = true)]
    pick: Option<Kind>,
    /// Which of the run's cases, counted from 1 as in summary.csv
    #[arg(long, value_name = "N", default_value_t = 1)]
    case: usize,
    #[command(flatten)]
    run: Single,
}

fn is_stored_run(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "json")
        || path.join(RUN_FILE).exists() && !path.with_added_extension("toml").exists()
}

impl Args {
    fn open_run(&self, path: &Path) -> Result<Box<dyn AnyInquiry>> {
        let common = &self.run.common;
        if !common.changes.words().is_empty() || common.how_many.effort().is_some() {
            let help = "leave out the flags that change the fight, or replay its scenario instead";
            return Err(Error::input("a stored run cannot be changed", help));
        }

        let run = disk::open_run(path)?;
        let Record { stream, command, .. } = &**run.record();
        if !run.record().can_be_fought_again() {
            let what = format!(
                "this run used dice stream version {stream}, and this release has version {STREAM_VERSION}"
            );
            let help = format!("its results still open. To replay a fight, make a new run: {command}");
            return Err(Place::named(path.display().to_string()).problem(what, help).into());
        }
        if run.record().partial || !run.manner().tallied {
            let help = "name the folder of the run itself, and finish it with --resume if it is partial";
            return Err(Error::input("only a finished run can be replayed", help));
        }
        Ok(run)
    }

    fn words(&self) -> Words {
        let kind = self.pick.unwrap_or_default().to_possible_value().filter(|_| self.fight.is_none());

        Words::new("replay")
            .flag("--fight", self.fight)
            .flag("--pick", kind.as_ref().map(|kind| kind.get_name()))
            .flag("--case", Some(self.case).filter(|&case| case > 1))
    }

    pub fn run(&self) -> Result<Passed> {
        let common = &self.run.common;
        if common.resume {
            return Err(Error::input("a replay has nothing to resume", "leave out --resume"));
        }

        let session = Session::start(&common.machine)?;
        let mut question = match self.fight {
            Some(number) => Replay::new().fight(number).case(self.case),
            None => Replay::new().pick(self.pick.unwrap_or_default().pick()).case(self.case),
        };

        // Its folder lies beside the run's own, so that the run's files stay.
        let job = match self.run.scenario.as_deref() {
            Some(path) if is_stored_run(path) => {
                let run = self.open_run(path)?;
                let command = format!(
                    "{}\nfracas replay FOLDER {}",
                    run.record().command,
                    self.words().flags.join(" ")
                );
                question.stored = Some(run.into());

                let file = std::path::absolute(disk::run_file_at(path)).unwrap_or_default();
                let name = format!("{}-replay", file.parent().unwrap_or(&file).display());
                Job { command, ..common.job(Vec::new(), Vec::new(), name) }
            }
            scenario => {
                let request = common.changes.request(scenario)?;
                let start = self.words().with_scenarios([&request.reference]);
                let name = format!("{}-replay", request.name);
                common.job(vec![request], start, name)
            }
        };

        session.answer(&question, job)
    }
}
