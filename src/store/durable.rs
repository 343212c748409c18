//! Writes that survive a crash, on any disk.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// How a disk says that it cannot sync, as most SMB shares do on macOS.
#[cfg(unix)]
const NOT_SUPPORTED: [i32; 5] = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOSYS, libc::ENOTTY, libc::EINVAL];
/// `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
#[cfg(not(unix))]
const NOT_SUPPORTED: [i32; 2] = [1, 50];

fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    match synced {
        Err(error) if error.raw_os_error().is_some_and(|code| NOT_SUPPORTED.contains(&code)) => Ok(()),
        synced => synced,
    }
}

/// Waits until `file` is on the disk, if the disk can tell. Any other failure may mean lost bytes.
pub fn sync(file: &File) -> io::Result<()> {
    unless_unsupported(file.sync_data())
}

pub fn write(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut buffered = BufWriter::with_capacity(1 << 16, File::create(path)?);
    write(&mut buffered)?;
    sync(&buffered.into_inner()?)
}

/// Whatever happens, `path` holds either all that it did or all that is written.
pub fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let draft = path.with_file_name(format!(".{name}.{}.draft", std::process::id()));

    write(&draft, contents)
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_sync_that_is_not_supported_is_no_failure() {
        let is_fine = |code| unless_unsupported(Err(io::Error::from_raw_os_error(code))).is_ok();
        assert_eq!([libc::ENOTSUP, libc::EIO, libc::ENOSPC].map(is_fine), [true, false, false]);

        let (_reader, pipe) = io::pipe().unwrap();
        let pipe = File::from(std::os::fd::OwnedFd::from(pipe));
        assert!(pipe.sync_data().is_err() && sync(&pipe).is_ok());
    }
}
