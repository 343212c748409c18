//! An output folder, with one run in it at a time.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::tally_file::TallyFile;
use crate::error::{Error, Result};
use crate::run::blocks::Shard;

pub struct Folder {
    path: PathBuf,
    _lock: fs::File,
    /// It goes when the work is done.
    lock_file: Option<PathBuf>,
    /// Why other runs cannot be kept out, on a disk that has no locks.
    pub unlocked: Option<String>,
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let help = "earlier results there are untouched: make room, close any program that has it open, choose another folder with --out, or use --no-files";
    Error::io(format!("cannot write to {}: {error}", path.display()), help)
}

fn prove_writable(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    let mut file = AtomicWriteFile::open(path.join("probe"))?;
    file.write_all(b"fracas")?;
    file.discard()
}

impl Folder {
    /// Makes the folder, proves that it takes files, and keeps other runs out until it is dropped.
    pub fn claim(path: &Path) -> Result<Folder> {
        Folder::claim_for(path, None)
    }

    /// The same for a shard, which keeps out only another run of that shard.
    pub fn claim_for(path: &Path, shard: Option<Shard>) -> Result<Folder> {
        let lock_file = match shard {
            Some(_) => Some(path.join(format!(".{}.lock", TallyFile::name(shard)))),
            // Only Unix can lock a folder itself.
            None => (!cfg!(unix)).then(|| path.join(".fracas-lock")),
        };
        let open = || lock_file.as_ref().map_or_else(|| fs::File::open(path), fs::File::create);
        let lock = prove_writable(path).and_then(|()| open()).map_err(|error| cannot_write(path, &error))?;

        let unlocked = match lock.try_lock() {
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

        Ok(Folder { path: path.to_path_buf(), _lock: lock, lock_file, unlocked })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces one file atomically.
    pub fn save(&self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let save = || {
            let mut file = AtomicWriteFile::open(self.path.join(name))?;
            write(&mut file)?;
            file.commit()
        };

        save().map_err(|error| cannot_write(&self.path, &error))
    }

    /// Removes a file that `save` wrote.
    pub fn discard(&self, name: &str) {
        drop(fs::remove_file(self.path.join(name)));
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.lock_file.iter().for_each(|path| drop(fs::remove_file(path)));
    }
}
