//! The CRC-32 of what is written.

use std::io::{self, Write};

pub struct Summed<W> {
    pub out: W,
    pub hasher: crc32fast::Hasher,
}

impl<W> Summed<W> {
    pub fn new(out: W) -> Self {
        Summed { out, hasher: crc32fast::Hasher::new() }
    }
}

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
