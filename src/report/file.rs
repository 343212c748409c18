//! The files of a report: whole, or still to be written.

use std::io::{self, Write};

/// One file of a report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// Such as `summary.csv`. It has no folder.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

impl File {
    pub(crate) fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> File {
        File { name: name.into(), bytes: bytes.into() }
    }
}

type Writer = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync>;

/// A file that is made as it is written. Those of a large sweep would take more memory than the sweep does.
pub struct Draft {
    pub name: String,
    pub write: Writer,
}

impl Draft {
    pub fn new(
        name: &str,
        write: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Draft {
        Draft { name: name.to_string(), write: Box::new(write) }
    }

    pub fn into_file(self) -> File {
        File::new(self.name, in_memory(self.write))
    }
}

impl From<File> for Draft {
    fn from(File { name, bytes }: File) -> Draft {
        Draft::new(&name, move |out| out.write_all(&bytes))
    }
}

/// All that `write` writes.
pub fn in_memory(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes any write");
    bytes
}
