//! The command line as the host of a question: its folder and its checkpoints.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::args::Output;
use super::gauge::Bar;
use super::hooks;
use super::publish::publish;
use super::session::Session;
use super::signals;
use super::terminal::{Passed, mention};
use crate::engine::Simd;
use crate::engine::dice::STREAM_VERSION;
use crate::error::{Error, Problem, Result};
use crate::prose::{counted, grouped};
use crate::run::Record;
use crate::run::blocks::{self, Progress, Shard};
use crate::run::sample::Sampling;
use crate::scenario::read::files::Files;
use crate::store::checkpoint::{Checkpoint, SAVE_EVERY};
use crate::store::folder::Folder;
use crate::store::results::previous;
use crate::store::tally_file::TallyFile;
use crate::store::{disk, earlier};
use crate::study::ask::Host;
use crate::study::inquiry::AnyInquiry;

/// Takes the folder at `path` for a run, or for one shard of it.
pub fn claim(path: &Path, shard: Option<Shard>, bar: &Bar) -> Result<Folder> {
    let folder = Folder::claim_for(path, shard)?;
    folder.unlocked.iter().for_each(|why| bar.aside(|| mention(format!("warning: {why}"))));
    Ok(folder)
}

/// Removes the checkpoint of a run whose results have been written.
pub fn discard_checkpoint(folder: &Folder, finished: &dyn AnyInquiry) {
    let checkpoint = Checkpoint::find(folder, finished, None);
    checkpoint.saved.inspect(|_| folder.discard(&checkpoint.name));
}

/// What a job reads and writes.
pub struct Papers {
    /// Each knows the files that have been read through it.
    pub sources: Vec<Files>,
    pub stored_runs: Vec<PathBuf>,
    /// The tables and scenarios that it may write.
    pub outputs: Vec<&'static str>,
}

impl Papers {
    fn inputs(&self) -> Vec<PathBuf> {
        self.sources
            .iter()
            .flat_map(|files| files.fetched().clone())
            .chain(self.stored_runs.clone())
            .collect()
    }
}

/// Looks after one job's work.
pub struct Keeper<'a> {
    session: &'a Session,
    papers: Papers,
    /// Where the files go, unless there are to be none.
    pub path: Option<PathBuf>,
    /// The same, once the work has begun.
    folder: Option<Folder>,
    /// The name of its checkpoint, once it has fought.
    checkpoint: Option<String>,
    shard: Option<Shard>,
    resume: bool,
    has_nothing_to_do: bool,
    other_stream: Option<u32>,
}

impl Host for Keeper<'_> {
    fn warn(&mut self, warning: Problem) {
        self.session.mention(warning.as_warning());
    }

    fn begin_work(&mut self) -> Result<()> {
        signals::work_begins();
        if let (Some(path), None) = (&self.path, &self.folder) {
            let folder = claim(path, self.shard, &self.session.bar)?;
            if self.shard.is_none() {
                folder.check_room(self.papers.outputs.iter().copied(), &self.papers.inputs())?;
            }
            self.folder = Some(folder);
        }
        Ok(())
    }

    fn finished(&mut self, plan: &dyn AnyInquiry) -> Option<Record> {
        let folder = self.folder.as_ref().filter(|_| self.resume && self.shard.is_none())?;
        let stored =
            disk::open_run(folder.path()).ok().filter(|run| !run.record().partial && run.same_plan(plan))?;
        if earlier::why_apart(plan, [stored.record().stream, STREAM_VERSION]).is_some() {
            return None;
        }

        self.session.mention("This run is finished, so there is nothing to resume.");
        Some(Record::clone(stored.record()))
    }

    fn earlier_plan(&mut self, plan: &dyn AnyInquiry) -> Option<Box<dyn AnyInquiry>> {
        let saved = TallyFile::open(&self.folder.as_ref()?.path().join(TallyFile::name(self.shard))).ok()?;
        earlier::plan_of(saved, plan)
    }

    fn sample(&mut self, plan: &dyn AnyInquiry, sampling: Sampling) -> Result<Vec<Progress>> {
        // Only now is it known whether these are wanted, and a user's own chart may well have one of their names.
        if let Some(folder) = self.folder.as_ref().filter(|_| self.shard.is_none()) {
            folder.check_room(crate::study::files_for(plan.record()), &self.papers.inputs())?;
        }

        let checkpoint = self.folder.as_ref().map(|folder| Checkpoint::find(folder, plan, self.shard));
        let saved = checkpoint.as_ref().and_then(|checkpoint| checkpoint.saved.as_ref());
        self.has_nothing_to_do = self.shard.is_some() && saved.is_some_and(TallyFile::is_finished);
        self.other_stream = checkpoint.as_ref().and_then(Checkpoint::other_stream);
        checkpoint.as_ref().map(|checkpoint| self.announce(checkpoint)).transpose()?;

        let mut progress = saved.map_or_else(|| sampling.no_progress(), |saved| saved.progress.clone());
        let before = blocks::fights(&progress);
        let began = Instant::now();

        let every = hooks::save_every().unwrap_or(SAVE_EVERY);
        let warn = |error| self.session.mention(format!("{error}\nThe run goes on without a checkpoint."));
        match &checkpoint {
            Some(checkpoint) => checkpoint.advance(sampling, &mut progress, every, warn)?,
            None => sampling.advance(Shard::WHOLE, &mut progress, |_| {}),
        }
        self.checkpoint = checkpoint.map(|checkpoint| checkpoint.name);

        let fought = blocks::fights(&progress) - before;
        if fought > 0 {
            self.session.mention(timing(fought, began.elapsed().as_secs_f64(), self.session.backend.simd));
        }
        Ok(progress)
    }

    fn other_stream(&self) -> Option<u32> {
        self.other_stream
    }

    fn solved(&mut self) {
        self.session.mention(format!("Solved in {:.3} s.", self.session.began.elapsed().as_secs_f64()));
    }
}

impl<'a> Keeper<'a> {
    pub fn new(
        session: &'a Session,
        papers: Papers,
        path: Option<PathBuf>,
        shard: Option<Shard>,
        resume: bool,
    ) -> Self {
        Keeper {
            session,
            papers,
            path,
            folder: None,
            checkpoint: None,
            shard,
            resume,
            has_nothing_to_do: false,
            other_stream: None,
        }
    }

    /// Says where the run starts from, and what becomes of other work in its folder.
    fn announce(&self, checkpoint: &Checkpoint) -> Result<()> {
        let usual = checkpoint.usual_path();

        self.session.mention(match (&checkpoint.saved, &checkpoint.foreign) {
            (Some(_), _) if self.has_nothing_to_do => return Ok(()),
            (Some(saved), _) => format!(
                "Going on from the {} in {}.{}",
                crate::prose::fights(blocks::fights(&saved.progress)),
                checkpoint.name,
                self.other_stream.map_or(String::new(), |stream| format!(
                    " They had dice stream {stream}, and the rest get this release's new dice, of stream {STREAM_VERSION}."
                ))
            ),
            (None, Some(error)) if self.resume => return Err(error.clone()),
            (None, Some(_)) if self.shard.is_some() => format!(
                "warning: {} is from another run. Once this shard is finished, that one is kept as {}",
                usual.display(),
                previous(&TallyFile::name(self.shard))
            ),
            (None, Some(_)) => {
                format!(
                    "warning: {} is from another run. It is kept, and that run's own command goes on from it",
                    usual.display()
                )
            }
            (None, None) if self.resume => {
                "There is no checkpoint to resume, so the run starts from the beginning.".to_string()
            }
            (None, None) => return Ok(()),
        });
        Ok(())
    }

    fn conclude_shard(&self, path: &Path, partial: bool) -> Result<Passed> {
        let file = path.join(TallyFile::name(self.shard));
        if partial {
            return Err(Error::interrupted("the same command with --resume finishes this shard"));
        }

        self.session.mention(match self.has_nothing_to_do {
            true => format!("{} is finished, so there is nothing to do.", file.display()),
            false => format!("Wrote {}.", file.display()),
        });
        Ok(true)
    }

    pub fn conclude(self, inquiry: &dyn AnyInquiry, output: &Output) -> Result<Passed> {
        let partial = inquiry.record().partial;
        if let Some(path) = self.path.as_ref().filter(|_| self.shard.is_some()) {
            return self.conclude_shard(path, partial);
        }

        let passed =
            publish(inquiry, output, self.folder.as_ref(), &self.papers.inputs(), &self.session.bar)?;
        match (&self.folder, &self.checkpoint) {
            (Some(_), _) if partial => {
                return Err(Error::interrupted(
                    "these results are partial: the same command with --resume finishes the run",
                ));
            }
            (None, _) if partial => return Err(Error::interrupted("these results are partial")),
            (Some(folder), Some(checkpoint)) => folder.discard(checkpoint),
            (Some(folder), None) if self.resume => discard_checkpoint(folder, inquiry),
            _ => {}
        }
        Ok(passed)
    }
}

fn timing(fought: u64, seconds: f64, simd: Simd) -> String {
    let rate = rate(fought as f64 / seconds);
    let threads = counted(rayon::current_num_threads(), "thread");

    format!("Fought {} in {seconds:.2} s: {rate} a second, on {threads} with {simd}.", grouped(fought))
}

/// Large teams are far slower than a million fights a second.
fn rate(a_second: f64) -> String {
    if a_second < 1e6 { grouped(a_second as u64) } else { format!("{:.1} million", a_second / 1e6) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_slow_rate_is_not_rounded_to_nothing() {
        assert_eq!([12_195.1, 2.84e6].map(super::rate), ["12,195", "2.8 million"]);
    }
}
