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
    buffer: ExecutableBuffer,
    starts: Vec<usize>,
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

        Some(Native {
            buffer: buffer.make_exec().ok()?,
            starts,
            width: code.width,
            rows: code.rows,
            sums: code.sums,
        })
    }

    #[inline]
    pub fn run<C: Cell>(&self, block: usize, memory: &mut Memory<C>, tape: &mut Tape) -> Stop {
        assert!(
            size_of::<C>() == self.width.bytes()
                && memory.rows.len() >= self.rows
                && memory.sums.len() >= self.sums
        );
        let faces = tape.faces[tape.at..tape.end].as_ptr_range();
        let start = self.buffer[self.starts[block]..].as_ptr();

        // SAFETY: the buffer is executable and lives as long as `self`, and each block starts a function of this type.
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(start) };

        // SAFETY: the CPU has AVX2. The emitter holds every row and sum that the code touches to the counts that were
        // checked above, and any bits are a valid cell. The code compares with the end of the tape before it reads.
        let stopped = unsafe {
            entry(memory.rows.as_mut_ptr().cast(), faces.start, faces.end, memory.sums.as_mut_ptr())
        };

        tape.at += stopped.next_face.addr() - faces.start.addr();
        if stopped.at % 2 == 0 { Stop::Exit(stopped.at / 2) } else { Stop::NeedsDice(stopped.at / 2) }
    }
}
