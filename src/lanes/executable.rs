//! Code that is ready to run, and the memory that it runs in.

use std::ops::Range;

use fearless_simd::Level;

use super::code::{HIGHEST, LOWEST};
use super::native::Native;
use super::{Cell, Code, Column, Fixed, LANES, Row, Simd, Slot, Span, interpret};

/// What runs the code. Each gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend {
    pub simd: Simd,
    /// It makes no machine code, even where it could.
    pub interprets: bool,
}

impl Backend {
    pub fn best() -> Backend {
        Backend { simd: Simd::best(), interprets: false }
    }

    /// Each different one that this CPU has, fastest first.
    pub fn available() -> Vec<Backend> {
        let all = itertools::iproduct!([false, true], Simd::available())
            .map(|(interprets, simd)| Backend { simd, interprets });
        all.filter(|backend| backend.interprets || backend.compiles()).collect()
    }

    pub fn level(self) -> Level {
        self.simd.level().expect("the CPU has this SIMD level")
    }

    /// Whether it tries to make machine code.
    pub fn compiles(self) -> bool {
        let has_emitter = match self.simd {
            Simd::Avx512 | Simd::Avx2 => cfg!(target_arch = "x86_64"),
            // dynasmrt clears the instruction cache by a register that Windows may not let a program read.
            Simd::Neon => !cfg!(windows),
            Simd::Simd128 => true,
            Simd::Sse42 | Simd::Scalar => false,
        };
        has_emitter && !self.interprets
    }
}

/// Faces from 1 to 6, of which those from `at` to `end` are yet to be used.
pub struct Tape {
    pub faces: Vec<u8>,
    pub at: usize,
    pub end: usize,
}

/// Why code has stopped, and at which block.
#[derive(Clone, Copy)]
pub enum Stop {
    /// It has not begun, since the tape is too short.
    NeedsDice(usize),
    /// Its work is done, and its end is the driver's.
    Exit(usize),
    /// No vector is left.
    Done,
}

/// Some of the fights that wait at a station.
pub struct Fights<'a, C> {
    pub inputs: &'a [Column<C>],
    /// The vectors of the input and the output columns that are not yet done. The first is under way.
    pub vectors: Range<usize>,
}

pub struct Memory<C> {
    pub(super) rows: Vec<Row<C>>,
    pub outputs: Vec<Column<C>>,
    /// How much work the interpreter has done in it.
    pub steps: u64,
}

impl<C: Cell> Memory<C> {
    fn new(code: &Code, given: &[i32]) -> Self {
        assert_eq!(code.width, C::WIDTH);
        let mut memory = Memory {
            rows: vec![Row([C::default(); LANES]); code.rows],
            outputs: vec![Column::default(); code.outputs],
            steps: 0,
        };

        for &(slot, fixed) in &code.fixed {
            match fixed {
                Fixed::Number(number) => memory[slot].0.fill(C::nearest(number)),
                Fixed::Given(place) => memory[slot].0.fill(C::nearest(given[place])),
                Fixed::Signal(_) | Fixed::Count(_) => {}
            }
        }
        memory
    }

    /// Whether any number so far has been too large for the lanes.
    #[inline(always)]
    pub fn has_overflowed(&self) -> bool {
        let highest = self[HIGHEST].0.into_iter().fold(C::default(), C::max);
        let lowest = self[LOWEST].0.into_iter().fold(C::default(), C::min);
        !Span::new(lowest.into(), highest.into()).is_within(C::WIDTH.room())
    }
}

impl<C> std::ops::Index<Slot> for Memory<C> {
    type Output = Row<C>;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Row<C> {
        &self.rows[slot as usize]
    }
}

impl<C> std::ops::IndexMut<Slot> for Memory<C> {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Row<C> {
        &mut self.rows[slot as usize]
    }
}

pub struct Executable {
    pub code: Code,
    pub level: Level,
    native: Option<Native>,
}

impl Executable {
    /// Where the system refuses executable memory, or the emitter cannot do the code, the interpreter runs it.
    pub fn new(code: Code, backend: Backend) -> Executable {
        let native = backend.compiles().then(|| Native::of(&code, backend.simd)).flatten();
        Executable { code, level: backend.level(), native }
    }

    pub fn is_machine_code(&self) -> bool {
        self.native.is_some()
    }

    /// Memory for this thread to run it in, with these `given` numbers.
    pub fn memory<C: Cell>(&self, given: &[i32]) -> Memory<C> {
        self.native.iter().for_each(Native::prepare_thread);
        Memory::new(&self.code, given)
    }

    /// Runs from the start of `block` until the driver is needed.
    #[inline(always)]
    pub fn run<C: Cell>(
        &self,
        block: usize,
        fights: &mut Fights<C>,
        memory: &mut Memory<C>,
        tape: &mut Tape,
    ) -> Stop {
        match &self.native {
            Some(native) => native.run(block, fights, memory, tape),
            None => interpret::run(self.level, &self.code, block, fights, memory, tape),
        }
    }
}
