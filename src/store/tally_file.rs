//! The tally file, which is both a checkpoint and a shard.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::checksum::Summed;
use super::disk;
use super::run_file::{CasesOf, FORMAT, StoredRun, checked_format, refused};
use crate::error::Result;
use crate::run::Effort;
use crate::run::blocks::{Progress, Shard};
use crate::study::inquiry::AnyInquiry;

const CHECKPOINT: &str = "checkpoint.tally.json";

#[derive(Deserialize)]
struct Envelope<'a> {
    /// The earliest that any of its fights were thrown by. That of `run` is the latest.
    stream: u32,
    shard: Shard,
    /// CRC-32 of the shard, and of the next two as they are written.
    checksum: u32,
    #[serde(borrow)]
    run: &'a RawValue,
    #[serde(borrow)]
    progress: &'a RawValue,
}

impl Envelope<'_> {
    fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for part in [&self.shard.to_string(), self.run.get(), self.progress.get()] {
            hasher.update(part.as_bytes());
        }
        hasher.finalize()
    }
}

/// Writes `part` as JSON, and adds it to the checksum.
fn write_part<W: Write>(summed: &mut Summed<W>, part: &impl Serialize) -> io::Result<()> {
    let mut buffered = BufWriter::new(summed);
    serde_json::to_writer(&mut buffered, part)?;
    buffered.flush()
}

/// The planned cases of a run, and the tallies of the blocks that are done.
pub struct TallyFile {
    pub plan: Box<dyn AnyInquiry>,
    pub shard: Shard,
    /// The earliest dice stream that any of its fights were thrown by.
    pub stream: u32,
    pub progress: Vec<Progress>,
}

impl TallyFile {
    pub fn name(shard: Option<Shard>) -> String {
        shard.map_or(CHECKPOINT.to_string(), |Shard { number, of }| {
            format!("shard-{number}-of-{of}.tally.json")
        })
    }

    pub fn is_shard(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("shard-") && name.ends_with(".tally.json")
    }

    /// Writes an [`Envelope`] piece by piece, since that of a large sweep is too big to hold.
    pub fn write(
        plan: &dyn AnyInquiry,
        shard: Shard,
        stream: u32,
        progress: &[Progress],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut summed = Summed::new(out);
        summed.hasher.update(shard.to_string().as_bytes());

        let shard = serde_json::to_string(&shard)?;
        write!(summed.out, r#"{{"format":{FORMAT},"stream":{stream},"shard":{shard},"run":"#)?;
        write_part(&mut summed, &StoredRun::of(plan, CasesOf(plan)))?;
        write!(summed.out, r#","progress":"#)?;
        write_part(&mut summed, &progress)?;
        write!(summed.out, r#","checksum":{}}}"#, summed.hasher.finalize())
    }

    pub fn open(path: &Path) -> Result<TallyFile> {
        let help = "fight it again, without --resume";
        let damaged =
            |why: &dyn std::fmt::Display| refused(path, format!("this tally file is damaged: {why}"), help);

        let bytes = disk::read_stored(path)?;
        let json = checked_format(&bytes, path, help)?;
        let envelope: Envelope = serde_json::from_str(&json).map_err(|error| damaged(&error))?;
        if envelope.checksum != envelope.checksum() {
            return Err(damaged(&"its checksum does not match"));
        }

        let run: StoredRun = serde_json::from_str(envelope.run.get()).map_err(|error| damaged(&error))?;
        let progress = serde_json::from_str(envelope.progress.get()).map_err(|error| damaged(&error))?;
        let file = run.restore().map(|plan| TallyFile {
            plan,
            shard: envelope.shard,
            stream: envelope.stream,
            progress,
        });

        file.filter(TallyFile::is_sound).ok_or_else(|| damaged(&"its cases or tallies do not add up"))
    }

    fn is_sound(&self) -> bool {
        let entries = &self.plan.record().entries;

        (1..=self.shard.of).contains(&self.shard.number)
            && (1..=self.plan.record().stream).contains(&self.stream)
            && self.progress.len() == entries.len()
            && entries.iter().zip(&self.progress).all(|(entry, progress)| progress.tally.fits(&entry.case))
            && entries.iter().all(|entry| entry.case.missing_code().is_none())
    }

    pub fn is_finished(&self) -> bool {
        let record = self.plan.record();
        let Effort::Fights(fights) = record.effort else { return false };

        itertools::izip!(0.., &record.entries, &self.progress).all(|(place, entry, progress)| {
            progress.tally.fights == self.shard.fights(place, entry.cap.unwrap_or(fights).min(fights))
        })
    }
}
