//! Makes machine code callable, and calls it. No other module has unsafe code.

use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};

use super::x86::{Assembled, assemble};
use super::{Cell, Code, Memory, Simd, Stop, Tape, Width};

#[repr(C)]
struct Stopped {
    at: usize,
    next_face: *const u8,
}

type Entry = unsafe extern "sysv64" fn(*mut u8, *const u8, *const u8, *mut [u64; 4]) -> Stopped;

pub struct Native {
    /// Each block, as a function in the buffer.
    entries: Vec<Entry>,
    _buffer: ExecutableBuffer,
    width: Width,
    rows: usize,
    sums: usize,
}

impl Native {
    /// None if the CPU or the emitter cannot do it, or if the system refuses executable memory.
    pub fn of(code: &Code) -> Option<Native> {
        Simd::Avx2.level()?;
        let Assembled { bytes, starts } = assemble(code)?;

        let mut buffer = MutableBuffer::new(bytes.len()).ok()?;
        buffer.set_len(bytes.len());
        buffer.copy_from_slice(&bytes);
        let buffer = buffer.make_exec().ok()?;

        // SAFETY: the buffer is executable and is kept as long as these, and each block starts a function of this type.
        let entry =
            |start: usize| unsafe { std::mem::transmute::<*const u8, Entry>(buffer[start..].as_ptr()) };
        let entries = starts.into_iter().map(entry).collect();

        Some(Native { entries, _buffer: buffer, width: code.width, rows: code.rows, sums: code.sums })
    }

    #[inline(always)]
    pub fn run<C: Cell>(&self, block: usize, memory: &mut Memory<C>, tape: &mut Tape) -> Stop {
        assert!(
            size_of::<C>() == self.width.bytes()
                && memory.rows.len() >= self.rows
                && memory.sums.len() >= self.sums
        );
        let faces = tape.faces[tape.at..tape.end].as_ptr_range();
        let entry = self.entries[block];

        // SAFETY: the CPU has AVX2. The emitter holds every row and sum that the code touches to the counts that were
        // checked above, and any bits are a valid cell. The code compares with the end of the tape before it reads.
        let stopped = unsafe {
            entry(memory.rows.as_mut_ptr().cast(), faces.start, faces.end, memory.sums.as_mut_ptr())
        };

        tape.at += stopped.next_face.addr() - faces.start.addr();
        if stopped.at % 2 == 0 { Stop::Exit(stopped.at / 2) } else { Stop::NeedsDice(stopped.at / 2) }
    }
}
