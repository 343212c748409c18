//! What a command prints, and how it ends.

use std::io::Write;

use crate::error::{Error, Result};
use crate::prose::printable;

/// Writes to stdout. A reader that has closed the pipe has all that it wanted.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::io(format!("cannot print the results: {error}"), ""))
        }
        _ => Ok(()),
    }
}

/// Writes a line to stderr, if that can be done.
pub fn mention(line: impl std::fmt::Display) {
    drop(writeln!(std::io::stderr(), "{}", printable(&line.to_string())));
}

/// The exit code of a run that was asked to stop.
pub const INTERRUPTED: u8 = 130;

/// Whether every expectation passed.
pub type Passed = bool;
