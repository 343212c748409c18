//! Where the files that a scenario names come from. This module only asks: whoever calls it has them.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use crate::error::{Place, Problem, Step};

/// Gives the bytes of a file, or an error of the kind `FileTooLarge` if it has more than so many.
pub type Fetch = fn(&Path, u64) -> io::Result<Vec<u8>>;

/// A file, and where the user named it.
#[derive(Clone, Debug)]
pub struct NamedFile {
    pub path: PathBuf,
    pub place: Place,
}

/// The files that were handed over, and a way to fetch any other.
#[derive(Clone, Debug, Default)]
pub struct Files {
    given: HashMap<PathBuf, Arc<[u8]>>,
    fetch: Option<Fetch>,
    /// Its clones share them.
    fetched: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl Files {
    pub fn fetched_by(fetch: Fetch) -> Files {
        Files { fetch: Some(fetch), ..Files::default() }
    }

    pub fn give(&mut self, path: PathBuf, bytes: Arc<[u8]>) {
        self.given.insert(path, bytes);
    }

    /// The files that have been asked of the disk so far.
    pub fn fetched(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.fetched.lock().expect("no thread panics with the lock")
    }

    /// The bytes of a file of at most `most`.
    pub fn read(&self, NamedFile { path, place }: &NamedFile, most: u64) -> Result<Vec<u8>, Problem> {
        let bytes = match (self.given.get(path), self.fetch) {
            (Some(bytes), _) if bytes.len() as u64 > most => Err(io::ErrorKind::FileTooLarge.into()),
            (Some(bytes), _) => Ok(bytes.to_vec()),
            (None, Some(fetch)) => fetch(path, most).inspect(|_| _ = self.fetched().insert(path.clone())),
            (None, None) => Err(io::Error::other("no such file was given")),
        };

        bytes.map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => place.problem(
                format!("{} is too large", path.display()),
                format!("the limit on file size is {} MB", most >> 20),
            ),
            _ => place.problem(format!("cannot read {}: {error}", path.display()), Step::FindFile),
        })
    }
}
