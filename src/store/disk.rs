//! Reads the files that users name.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::run_file::{self, RUN_FILE};
use crate::error::{Place, Result};
use crate::scenario::Request;
use crate::scenario::keys::limits;
use crate::scenario::read::files::{Files, NamedFile};
use crate::scenario::read::shipped;
use crate::study::inquiry::AnyInquiry;

fn fetch(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let mut bytes = Vec::new();

    // A pipe tells its length only by being read.
    let too_large =
        file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most;
    if too_large { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

pub fn files() -> Files {
    Files::fetched_by(fetch)
}

/// A scenario file, with or without its `.toml`, or else the built-in scenario of that name.
pub fn open_scenario(path: &Path) -> Result<Request> {
    let with_ending = path.with_added_extension("toml");
    let path = if !path.is_file() && with_ending.is_file() { &with_ending } else { path };

    let is_built_in = !path.is_file() && shipped::find(&path.to_string_lossy()).is_some();
    if is_built_in || !path.exists() {
        Request::built_in(path, files())
    } else {
        Request::from_file(path, files())
    }
}

pub(super) fn read_stored(path: &Path) -> Result<Vec<u8>> {
    Ok(files().read(&NamedFile { path: path.into(), place: Place::Nowhere }, limits::STORED_BYTES)?)
}

/// The run.json that is `path`, or that is in it.
pub fn run_file_at(path: &Path) -> PathBuf {
    if path.is_dir() { path.join(RUN_FILE) } else { path.into() }
}

pub fn open_run(path: &Path) -> Result<Box<dyn AnyInquiry>> {
    let path = run_file_at(path);
    run_file::from_bytes(&read_stored(&path)?, &path)
}
