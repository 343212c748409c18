//! Puts a run's files in its folder. Unfinished work never replaces finished or more advanced work, and
//! nobody else's file is harmed.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use rayon::prelude::*;
use serde::Deserialize;

use super::checksum::Summed;
use super::folder::{Folder, cannot_write};
use super::run_file::RUN_FILE;
use super::swap::{Change, Content, Failure, Staged, Staging};
use crate::error::{Error, Result};
use crate::report::Draft;
use crate::run::Record;

/// Lists what fracas wrote, as a checksum and a name on each line.
const MANIFEST: &str = ".fracas-files";

/// Where a finished file is kept once it has been replaced.
pub fn previous(name: &str) -> String {
    format!("previous.{name}")
}

/// How far the run in a run.json came, in whatever format.
#[derive(Deserialize)]
struct Standing {
    partial: bool,
    #[serde(default)]
    cases: Vec<Counted>,
}

#[derive(Deserialize)]
struct Counted {
    tally: Option<Fights>,
}

#[derive(Deserialize)]
struct Fights {
    fights: u64,
}

impl Standing {
    fn of(path: &Path) -> Option<Standing> {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(fs::File::open(path).ok()?);
        serde_json::from_reader(BufReader::new(text)).ok()
    }

    fn fights(&self) -> u128 {
        self.cases.iter().filter_map(|case| case.tally.as_ref()).map(|tally| u128::from(tally.fights)).sum()
    }
}

/// What became of a folder's files.
#[derive(Default)]
pub struct Replaced {
    /// They were all there already.
    pub is_unchanged: bool,
    /// One for each file that had to be set aside.
    pub warnings: Vec<String>,
}

fn line(name: &str, checksum: u32) -> String {
    format!("{checksum:08x} {name}")
}

fn checksum_of(path: &Path) -> Option<u32> {
    let mut summed = Summed::new(io::sink());
    io::copy(&mut fs::File::open(path).ok()?, &mut summed).ok()?;
    Some(summed.hasher.finalize())
}

fn have_same_bytes(one: &Path, other: &Path) -> bool {
    let bytes = |path| fs::File::open(path).map(|file| BufReader::new(file).bytes().map_while(Result::ok));
    bytes(one).is_ok_and(|one| bytes(other).is_ok_and(|other| one.eq(other)))
}

fn listing(lines: &BTreeSet<String>) -> Vec<u8> {
    lines.iter().flat_map(|line| line.bytes().chain(*b"\n")).collect()
}

impl Folder {
    /// What the folder holds that `record` must not replace, if anything.
    pub fn better_than(&self, record: &Record) -> Option<&'static str> {
        let path = self.path().join(RUN_FILE);
        if !record.partial || !path.exists() {
            return None;
        }

        match Standing::of(&path) {
            Some(standing) if standing.partial => {
                (standing.fights() > record.fights().into()).then_some("a run that came further")
            }
            _ => Some("a finished run"),
        }
    }

    fn free_backup_name(&self, name: &str) -> String {
        (1..)
            .map(|n| format!("{name}.{n}.bak"))
            .find(|aside| !self.path().join(aside).exists())
            .unwrap_or_default()
    }

    fn failed(&self, Failure { name, error, is_mixed }: Failure) -> Error {
        let path = self.path().join(name);
        if !is_mixed {
            return cannot_write(&path, &error);
        }

        let help = "the folder now holds files of two runs: close any program that has them open, and run the command again";
        Error::io(format!("cannot write to {}: {error}", path.display()), help)
    }

    /// Puts `drafts` in place of the last run's files.
    pub fn replace(&self, drafts: &[Draft]) -> Result<Replaced> {
        let staging = Staging::new(self.path());
        let staged: Vec<_> = drafts
            .par_iter()
            .enumerate()
            .with_max_len(1)
            .map(|(number, draft)| staging.write(number, draft))
            .collect();
        let files: Vec<Staged> =
            staged.into_iter().collect::<Result<_, _>>().map_err(|failure| self.failed(failure))?;

        let manifest = fs::read(self.path().join(MANIFEST)).unwrap_or_default();
        let old: BTreeSet<String> = String::from_utf8_lossy(&manifest).lines().map(String::from).collect();
        let new: BTreeSet<String> = files.iter().map(|file| line(&file.name, file.checksum)).collect();

        // If the run is killed midway, the manifest names both runs' files.
        let [both, only_new] = [&(&old | &new), &new].map(listing);
        let mut changes = vec![Change { name: MANIFEST.into(), content: Content::Bytes(&both) }];
        let mut warnings = Vec::new();

        for file in &files {
            let name = &file.name;
            let path = self.path().join(name);

            match checksum_of(&path) {
                Some(there) if there == file.checksum && have_same_bytes(&path, &file.path) => continue,
                Some(_)
                    if name == RUN_FILE && Standing::of(&path).is_some_and(|standing| !standing.partial) =>
                {
                    changes.push(Change { name: previous(name), content: Content::Formerly(name) });
                }
                Some(there) if old.contains(&line(name, there)) => {}
                None if !path.is_file() => {}
                _ => {
                    let aside = self.free_backup_name(name);
                    warnings.push(format!("{name} was not as fracas had left it, so it is kept as {aside}"));
                    changes.push(Change { name: aside, content: Content::Formerly(name) });
                }
            }
            changes.push(Change { name: name.clone(), content: Content::Staged(file) });
        }

        for listed in &old {
            let name = listed.split_once(' ').unwrap_or_default().1;
            let is_plain = Path::new(name).file_name().is_some_and(|file| file == name);
            let is_stale = is_plain && files.iter().all(|kept| kept.name != name);

            if is_stale
                && checksum_of(&self.path().join(name)).is_some_and(|there| line(name, there) == *listed)
            {
                changes.push(Change { name: name.into(), content: Content::Removed });
            }
        }

        if changes.len() == 1 && old == new {
            return Ok(Replaced { is_unchanged: true, warnings });
        }
        changes.push(Change { name: MANIFEST.into(), content: Content::Bytes(&only_new) });
        staging.apply(&changes).map_err(|failure| self.failed(failure))?;
        Ok(Replaced { is_unchanged: false, warnings })
    }
}
