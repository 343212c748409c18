//! `fracas replay`

use std::path::Path;

use super::args::{Common, Single};
use super::job::Job;
use super::session::Session;
use super::terminal::Passed;
use crate::engine::dice::STREAM_VERSION;
use crate::error::{Error, Place, Result};
use crate::run::Record;
use crate::store::disk;
use crate::store::run_file::RUN_FILE;
use crate::study::inquiry::AnyInquiry;
use crate::study::offer::Chosen;
use crate::study::replay::options;

fn is_stored_run(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "json")
        || path.join(RUN_FILE).exists() && !path.with_added_extension("toml").exists()
}

fn open_run(common: &Common, path: &Path) -> Result<Box<dyn AnyInquiry>> {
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
    if run.record().partial || !run.behaviour().tallied {
        let help = "name the folder of the run itself, and finish it with --resume if it is partial";
        return Err(Error::input("only a finished run can be replayed", help));
    }
    Ok(run)
}

pub fn run(Single { scenario, common }: &Single, chosen: &Chosen) -> Result<Passed> {
    if common.resume {
        return Err(Error::input("a replay has nothing to resume", "leave out --resume"));
    }

    let session = Session::start(&common.machine)?;
    let mut question = options::replay(chosen)?;

    // Its folder lies beside the run's own, so that the run's files stay.
    let job = match scenario.as_deref() {
        Some(path) if is_stored_run(path) => {
            let run = open_run(common, path)?;
            let command =
                format!("{}\nfracas replay FOLDER {}", run.record().command, chosen.words().flags.join(" "));
            question.stored = Some(run.into());

            let file = std::path::absolute(disk::run_file_at(path)).unwrap_or_default();
            let name = format!("{}-replay", file.parent().unwrap_or(&file).display());
            Job { command, ..common.job(Vec::new(), Vec::new(), name) }
        }
        scenario => {
            let request = common.changes.request(scenario)?;
            let start = chosen.words().with_scenarios([&request.reference]);
            let name = format!("{}-replay", request.name);
            common.job(vec![request], start, name)
        }
    };

    session.answer(&question, job)
}
