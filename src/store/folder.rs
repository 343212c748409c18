//! An output folder, with one run in it at a time.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::durable;
use super::tally_file::TallyFile;
use crate::error::{Error, Result};
use crate::run::blocks::Shard;

pub struct Folder {
    path: PathBuf,
    _lock: fs::File,
    /// It goes when the work is done.
    lock_file: PathBuf,
    /// Why other runs cannot be kept out, on a disk that has no locks.
    pub unlocked: Option<String>,
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let help = "earlier results there are untouched: make room, close any program that has it open, choose another folder with --out, or use --no-files";
    Error::io(format!("cannot write to {}: {error}", path.display()), help)
}

/// Makes the folder, and in it the file to lock. NFS locks files between machines, but not folders.
fn open_lock(path: &Path) -> io::Result<fs::File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::File::options().append(true).read(true).create(true).open(path)
}

/// Its last holder may have removed the file between its being opened and its being locked.
fn is_still_at(lock: &fs::File, path: &Path) -> bool {
    match (lock.try_clone().and_then(Handle::from_file), Handle::from_path(path)) {
        (Ok(held), Ok(named)) => held == named,
        _ => path.exists(),
    }
}

impl Folder {
    /// Makes the folder, proves that it takes files, and keeps other runs out until it is dropped.
    pub fn claim(path: &Path) -> Result<Folder> {
        Folder::claim_for(path, None)
    }

    /// The same for a shard, which keeps out only another run of that shard.
    pub fn claim_for(path: &Path, shard: Option<Shard>) -> Result<Folder> {
        let name = shard.map_or(".fracas-lock".to_string(), |_| format!(".{}.lock", TallyFile::name(shard)));
        let lock_file = path.join(name);
        let lock = open_lock(&lock_file).map_err(|error| cannot_write(path, &error))?;

        let unlocked = match lock.try_lock() {
            Ok(()) if !is_still_at(&lock, &lock_file) => return Folder::claim_for(path, shard),
            Ok(()) => None,
            Err(fs::TryLockError::Error(error)) => Some(format!(
                "cannot lock {}: {error}. Nothing keeps another run from writing there at the same time",
                path.display()
            )),
            Err(fs::TryLockError::WouldBlock) => {
                let what = shard.map_or(String::new(), |shard| format!(" shard {shard}"));
                let what = format!("another fracas run is writing{what} to {}", path.display());
                return Err(Error::io(what, "wait for it to end, or choose another folder with --out"));
            }
        };

        // A full disk takes an empty file, and so must be shown a few bytes.
        let probe = (&lock).write_all(b"fracas\n");
        let folder = Folder { path: path.to_path_buf(), _lock: lock, lock_file, unlocked };
        probe.map(|()| folder).map_err(|error| cannot_write(path, &error))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces one file atomically.
    pub fn save(&self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        durable::replace(&self.path.join(name), write).map_err(|error| cannot_write(&self.path, &error))
    }

    /// Removes a file that `save` wrote.
    pub fn discard(&self, name: &str) {
        drop(fs::remove_file(self.path.join(name)));
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        drop(fs::remove_file(&self.lock_file));
    }
}
