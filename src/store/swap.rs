//! Changes several files of a folder together: all of them, or none.

use std::fs;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::checksum::Summed;
use super::durable;
use crate::report::Draft;

/// New files are written here in full before any replaces an older one.
const STAGING: &str = ".fracas-staging";

/// Held while files change places. Whoever ends the process takes it first.
pub static SWAPPING: Mutex<()> = Mutex::new(());

pub enum Content<'a> {
    Bytes(&'a [u8]),
    Staged(&'a Staged),
    /// What the file of this name held before any change.
    Formerly(&'a str),
    Removed,
}

pub struct Change<'a> {
    pub name: String,
    pub content: Content<'a>,
}

#[derive(Debug)]
pub struct Failure {
    /// The file that could not be changed.
    pub name: String,
    pub error: io::Error,
    /// The changes before it could not be taken back.
    pub is_mixed: bool,
}

/// A link takes no room, but not every disk has them.
fn duplicate(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}

type Rename<'a> = &'a dyn Fn(&Path, &Path) -> io::Result<()>;

fn apply_by(folder: &Path, changes: &[Change], rename: Rename) -> Result<(), Failure> {
    let staging = folder.join(STAGING);
    let new = |step: usize| staging.join(format!("{step}.new"));
    let old = |step: usize| staging.join(format!("{step}.old"));
    let target = |step: usize| folder.join(&changes[step].name);
    let failed = |step: usize, error, is_mixed| Failure { name: changes[step].name.clone(), error, is_mixed };

    let stage = |step: usize| {
        fs::create_dir_all(&staging)?;
        if target(step).is_dir() {
            return Err(io::Error::other("it is a folder"));
        } else if target(step).exists() {
            duplicate(&target(step), &old(step))?;
        }

        match changes[step].content {
            Content::Bytes(bytes) => durable::write(&new(step), |out| out.write_all(bytes)),
            Content::Staged(staged) => fs::rename(&staged.path, new(step)),
            Content::Formerly(name) => duplicate(&folder.join(name), &new(step)),
            Content::Removed => Ok(()),
        }
    };
    (0..changes.len()).try_for_each(|step| stage(step).map_err(|error| failed(step, error, false)))?;

    // From here on nothing needs room.
    let make = |step: usize| match changes[step].content {
        Content::Removed => rename(&target(step), &new(step)),
        _ => rename(&new(step), &target(step)),
    };
    let take_back = |step: usize| match old(step).exists() {
        true => rename(&old(step), &target(step)).is_ok(),
        false => fs::remove_file(target(step)).is_ok() || !target(step).exists(),
    };

    let _swapping = SWAPPING.lock();
    (0..changes.len()).try_for_each(|step| {
        make(step).map_err(|error| {
            let left = (0..step).rev().filter(|&made| !take_back(made)).count();
            failed(step, error, left > 0)
        })
    })
}

/// A new file, written in full but not yet in its place.
pub struct Staged {
    pub name: String,
    pub path: PathBuf,
    pub checksum: u32,
}

/// The place for a folder's new files. Whatever is left in it goes when it is dropped.
pub struct Staging<'a> {
    folder: &'a Path,
}

impl<'a> Staging<'a> {
    pub fn new(folder: &'a Path) -> Self {
        // A run that was killed may have left its own.
        let staging = Staging { folder };
        staging.clear();
        staging
    }

    fn clear(&self) {
        drop(fs::remove_dir_all(self.folder.join(STAGING)));
    }

    /// Each draft needs a `number` of its own.
    pub fn write(&self, number: usize, draft: &Draft) -> Result<Staged, Failure> {
        let name = draft.name.clone();
        let path = self.folder.join(STAGING).join(format!("{number}.draft"));

        let write = || {
            fs::create_dir_all(self.folder.join(STAGING))?;
            let mut buffered = BufWriter::with_capacity(1 << 16, Summed::new(fs::File::create(&path)?));
            (draft.write)(&mut buffered)?;

            let summed = buffered.into_inner()?;
            durable::sync(&summed.out)?;
            Ok(summed.hasher.finalize())
        };

        match write() {
            Ok(checksum) => Ok(Staged { name, path, checksum }),
            Err(error) => Err(Failure { name, error, is_mixed: false }),
        }
    }

    /// Makes the changes in their order. If one fails, those before it are taken back.
    pub fn apply(self, changes: &[Change]) -> Result<(), Failure> {
        apply_by(self.folder, changes, &|from, to| fs::rename(from, to))
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        self.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    const NAMES: [&str; 4] = ["kept", "a", "added", "b"];

    /// What the folder holds, and how it went, if the renames with these numbers fail.
    fn after(fails: impl Fn(usize) -> bool) -> ([Option<String>; 4], Result<(), Failure>) {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("a"), "old a").unwrap();
        fs::write(path("b"), "old b").unwrap();

        let contents =
            [Content::Formerly("a"), Content::Bytes(b"new a"), Content::Bytes(b"new"), Content::Removed];
        let changes: Vec<_> = NAMES
            .into_iter()
            .zip(contents)
            .map(|(name, content)| Change { name: name.into(), content })
            .collect();
        let count = Cell::new(0);
        let rename = |from: &Path, to: &Path| match fails(count.replace(count.get() + 1)) {
            true => Err(io::ErrorKind::PermissionDenied.into()),
            false => fs::rename(from, to),
        };

        let done = apply_by(folder.path(), &changes, &rename);
        (NAMES.map(|name| fs::read_to_string(path(name)).ok()), done)
    }

    #[test]
    fn a_rename_that_fails_at_any_step_leaves_the_old_files() {
        let holding = |texts: [Option<&str>; 4]| texts.map(|text| text.map(String::from));
        assert_eq!(after(|_| false).0, holding([Some("old a"), Some("new a"), Some("new"), None]));

        for (step, name) in NAMES.into_iter().enumerate() {
            let (files, done) = after(|rename| rename == step);
            let failure = done.unwrap_err();

            assert_eq!(files, holding([None, Some("old a"), None, Some("old b")]));
            assert!(failure.name == name && !failure.is_mixed);
        }
    }

    #[test]
    fn it_says_so_if_they_cannot_be_put_back() {
        assert!(after(|rename| rename >= 2).1.unwrap_err().is_mixed);
    }
}
