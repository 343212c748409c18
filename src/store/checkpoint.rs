//! Saves a run's progress as it goes, and finds it again. It never saves over that of another run.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::earlier;
use super::folder::{Folder, cannot_write};
use super::results::previous;
use super::run_file::refused;
use super::tally_file::TallyFile;
use crate::engine::dice::STREAM_VERSION;
use crate::error::{Error, Result};
use crate::order::Order;
use crate::run::blocks::{self, Progress, Shard};
use crate::run::sample::Sampling;
use crate::study::inquiry::AnyInquiry;

/// How often a long run saves, unless saving would then take more than a tenth of the time.
pub const SAVE_EVERY: Duration = Duration::from_secs(2);

/// What stands before the usual name, with a number, when another run has that.
const OTHER: &str = "other-";

/// The tally file of one run, or of one shard of it.
pub struct Checkpoint<'a> {
    folder: &'a Folder,
    plan: &'a dyn AnyInquiry,
    shard: Option<Shard>,
    pub name: String,
    /// What has been saved of this very run.
    pub saved: Option<TallyFile>,
    /// Why the file with the usual name is not this run's, if there is one and it is not.
    pub foreign: Option<Error>,
}

/// The usual name, and then the others that are in the folder.
fn names(folder: &Folder, usual: &str) -> Vec<String> {
    let files = std::fs::read_dir(folder.path()).into_iter().flatten().flatten();
    let mut others: Vec<String> = files.filter_map(|file| file.file_name().into_string().ok()).collect();
    others.retain(|name| name.starts_with(OTHER) && name.ends_with(&format!(".{usual}")));
    others.order_by(Ord::cmp);

    folder.path().join(usual).exists().then(|| usual.to_string()).into_iter().chain(others).collect()
}

impl<'a> Checkpoint<'a> {
    /// The file of this run in `folder`, or else a name that is free.
    pub fn find(folder: &'a Folder, plan: &'a dyn AnyInquiry, shard: Option<Shard>) -> Checkpoint<'a> {
        let usual = TallyFile::name(shard);
        let taken = names(folder, &usual);
        let mut candidates =
            [usual.clone()].into_iter().chain((1..).map(|number| format!("{OTHER}{number}.{usual}")));

        let free = candidates.find(|name| !taken.contains(name)).unwrap_or_default();
        let mut found = Checkpoint { folder, plan, shard, name: free, saved: None, foreign: None };
        for name in taken {
            match found.open(&name) {
                Ok(saved) => return Checkpoint { name, saved: Some(saved), ..found },
                Err(error) if name == usual => found.foreign = Some(error),
                Err(_) => {}
            }
        }
        found
    }

    fn share(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    pub fn usual_path(&self) -> PathBuf {
        self.folder.path().join(TallyFile::name(self.shard))
    }

    fn open(&self, name: &str) -> Result<TallyFile> {
        let path = self.folder.path().join(name);
        let saved = TallyFile::open(&path)?;

        if let Some(why) = earlier::why_apart(self.plan, [saved.stream, STREAM_VERSION]) {
            return Err(refused(
                &path,
                format!("this checkpoint cannot go on: {why}"),
                "start afresh without --resume",
            ));
        }
        if !earlier::is_same_plan(&*saved.plan, self.plan) || saved.shard != self.share() {
            let help = "resume with the same command and scenario, or start afresh without --resume";
            return Err(refused(&path, "this checkpoint is of another run", help));
        }
        Ok(saved)
    }

    /// The dice stream of the fights that were saved, if it is not this release's.
    pub fn other_stream(&self) -> Option<u32> {
        self.saved.as_ref().map(|saved| saved.stream).filter(|&stream| stream != STREAM_VERSION)
    }

    fn save(&self, progress: &[Progress]) -> Result<()> {
        let stream = self.other_stream().unwrap_or(STREAM_VERSION).min(STREAM_VERSION);
        self.folder.save(&self.name, |out| TallyFile::write(self.plan, self.share(), stream, progress, out))
    }

    /// Gives a finished shard its usual name, and keeps the file that had it.
    fn finish_shard(&self, progress: &[Progress]) -> Result<()> {
        let usual = TallyFile::name(self.shard);
        let rename = |from: &str, to: &str| {
            let to = self.folder.path().join(to);
            std::fs::rename(self.folder.path().join(from), &to).map_err(|error| cannot_write(&to, &error))
        };

        self.save(progress)?;
        if self.foreign.is_some() {
            rename(&usual, &previous(&usual))?;
        }
        rename(&self.name, &usual)
    }

    /// Fights on from `progress`. It saves as it goes, and at the end if the work would hurt to lose. A
    /// shard's last save is its result, so it must succeed. Of other failures, `warn` hears the first.
    pub fn advance(
        &self,
        sampling: Sampling,
        progress: &mut [Progress],
        every: Duration,
        warn: impl FnOnce(Error) + Send,
    ) -> Result<()> {
        let began = Instant::now();
        let before = blocks::fights(progress);
        let mut warn = Some(warn);
        let mut try_to_save = |progress: &[Progress]| {
            if let Err(error) = self.save(progress)
                && let Some(warn) = warn.take()
            {
                warn(error);
            }
        };

        let mut due = began + every;
        sampling.advance(self.share(), progress, |progress| {
            let now = Instant::now();
            if now >= due {
                try_to_save(progress);
                due = Instant::now() + every.max(now.elapsed() * 10);
            }
        });

        let has_advanced = blocks::fights(progress) > before;
        let is_halted = sampling.machine.halt.asked();
        let is_in_place = self.saved.is_some() && self.name == TallyFile::name(self.shard);

        match self.shard {
            Some(_) if is_halted && has_advanced => self.save(progress)?,
            Some(_) if !is_halted && (has_advanced || !is_in_place) => self.finish_shard(progress)?,
            None if has_advanced && (is_halted || began.elapsed() > every) => try_to_save(progress),
            _ => {}
        }
        Ok(())
    }
}
