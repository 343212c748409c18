//! Puts a run's files in its folder. Unfinished work never replaces finished or more advanced work, and
//! nobody else's file is harmed.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use rayon::prelude::*;
use same_file::is_same_file;
use serde::Deserialize;

use super::checksum::Summed;
use super::folder::{Folder, cannot_write};
use super::run_file::{self, RUN_FILE};
use super::swap::{Change, Content, Failure, Staged, Staging};
use crate::error::{Error, Result};
use crate::report::{Draft, Report};
use crate::run::Record;
use crate::scenario::Rewritten;
use crate::scenario::keys::limits;
use crate::scenario::read::sheet;
use crate::study::inquiry::AnyInquiry;

/// Lists what fracas wrote, as a checksum and a name on each line.
const MANIFEST: &str = ".fracas-files";

/// Where a finished file is kept once it has been replaced.
pub fn previous(name: &str) -> String {
    format!("previous.{name}")
}

/// Whether fracas writes such a file for the user to use as input. From then on it is hers.
fn is_hers(name: &str) -> bool {
    name.ends_with(".toml") || name.starts_with(Rewritten::PREFIX)
}

/// The name on a line of the manifest.
fn name_in(line: &str) -> &str {
    line.split_once(' ').unwrap_or_default().1
}

fn is_among(path: &Path, inputs: &[PathBuf]) -> bool {
    path.is_file() && inputs.iter().any(|input| input.is_file() && is_same_file(input, path).unwrap_or(false))
}

fn is_chart_or_roster(path: &Path) -> bool {
    let is_small = path.metadata().is_ok_and(|about| about.is_file() && about.len() <= limits::FILE_BYTES);
    let name = path.to_string_lossy();

    name.ends_with(".csv")
        && is_small
        && fs::read(path).is_ok_and(|bytes| sheet::kinds(&name, &bytes).is_ok())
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

    /// A name beside `name` for its old contents. A scenario keeps its ending, so that it still runs.
    fn free_name(&self, name: &str) -> String {
        let numbered = |number| match name.strip_suffix(".toml") {
            Some(stem) => format!("{stem}.{number}.toml"),
            None => format!("{name}.{number}.bak"),
        };
        (1..).map(numbered).find(|aside| !self.path().join(aside).exists()).unwrap_or_default()
    }

    fn manifest(&self) -> BTreeSet<String> {
        let manifest = fs::read(self.path().join(MANIFEST)).unwrap_or_default();
        String::from_utf8_lossy(&manifest).lines().map(String::from).collect()
    }

    /// Refuses to write files with these `names` where one would take the place of an input, of this run or another.
    pub fn check_room<'a>(&self, names: impl IntoIterator<Item = &'a str>, inputs: &[PathBuf]) -> Result<()> {
        let manifest = self.manifest();
        // A run's folder may have been copied without its hidden files.
        let is_all_ours = manifest.is_empty() && self.path().join(RUN_FILE).exists();
        let is_ours = |name: &str| is_all_ours || manifest.iter().any(|line| name_in(line) == name);

        let previous = previous(RUN_FILE);
        let names: Vec<&str> = names.into_iter().collect();
        for name in names.into_iter().chain([RUN_FILE, &previous]) {
            let path = self.path().join(name);
            let what = match is_among(&path, inputs) {
                true => "an input of this run",
                false if !is_ours(name) && !is_hers(name) && is_chart_or_roster(&path) => {
                    "a chart or a roster"
                }
                false => continue,
            };

            let what = format!("{} is {what}, and the results would take its place", path.display());
            return Err(Error::input(
                what,
                "choose another folder with --out, or give that file another name",
            ));
        }
        Ok(())
    }

    fn failed(&self, Failure { name, error, is_mixed }: Failure) -> Error {
        let path = self.path().join(name);
        if !is_mixed {
            return cannot_write(&path, &error);
        }

        let help = "the folder now holds files of two runs: close any program that has them open, and run the command again";
        Error::io(format!("cannot write to {}: {error}", path.display()), help)
    }

    /// Puts the files of `inquiry` and its `report` in place of the last run's. No file among `inputs` is touched.
    pub fn publish(
        &self,
        inquiry: &dyn AnyInquiry,
        mut report: Report,
        inputs: &[PathBuf],
    ) -> Result<Replaced> {
        if let Some(tuned) = &mut report.tuned {
            let holds_other =
                |path: PathBuf, bytes: &[u8]| path.exists() && !fs::read(path).is_ok_and(|it| it == bytes);
            tuned.avoid(|name, bytes| holds_other(self.path().join(name), bytes));
        }

        let drafts = run_file::with_report(inquiry, report)?;
        let names = drafts.iter().map(|draft| &*draft.name);
        self.check_room(names.filter(|name| !name.starts_with(Rewritten::PREFIX)), inputs)?;
        self.replace(&drafts, inputs)
    }

    fn replace(&self, drafts: &[Draft], inputs: &[PathBuf]) -> Result<Replaced> {
        let staging = Staging::new(self.path());
        let staged: Vec<_> = drafts
            .par_iter()
            .enumerate()
            .with_max_len(1)
            .map(|(number, draft)| staging.write(number, draft))
            .collect();
        let files: Vec<Staged> =
            staged.into_iter().collect::<Result<_, _>>().map_err(|failure| self.failed(failure))?;

        let old = self.manifest();
        let ours = files.iter().filter(|file| !is_hers(&file.name));
        let new: BTreeSet<String> = ours.map(|file| line(&file.name, file.checksum)).collect();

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
                Some(there) if old.contains(&line(name, there)) && !is_hers(name) => {}
                None if !path.is_file() => {}
                _ => {
                    let aside = self.free_name(name);
                    warnings.push(match is_hers(name) {
                        true => format!("there was a {name} already, which is kept as {aside}"),
                        false => format!("{name} was not as fracas had left it, so it is kept as {aside}"),
                    });
                    changes.push(Change { name: aside, content: Content::Formerly(name) });
                }
            }
            changes.push(Change { name: name.clone(), content: Content::Staged(file) });
        }

        for listed in &old {
            let name = name_in(listed);
            let path = self.path().join(name);
            let is_plain = Path::new(name).file_name().is_some_and(|file| file == name);
            let is_stale = is_plain && !is_hers(name) && files.iter().all(|kept| kept.name != name);

            if is_stale
                && !is_among(&path, inputs)
                && checksum_of(&path).is_some_and(|there| line(name, there) == *listed)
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
