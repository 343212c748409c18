//! Code that is ready to run, and the memory that it runs in.

use fearless_simd::Level;

use super::code::{HIGHEST, LOWEST};
#[cfg(target_arch = "x86_64")]
use super::native::Native;
use super::{Cell, Code, Fixed, LANES, Row, Simd, Slot, Span, interpret};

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
        cfg!(target_arch = "x86_64") && !self.interprets && matches!(self.simd, Simd::Avx2 | Simd::Avx512)
    }
}

/// Faces from 1 to 6, of which those from `at` to `end` are yet to be used.
pub struct Tape {
    pub faces: Vec<u8>,
    pub at: usize,
    pub end: usize,
}

/// Why code has stopped, at a block.
#[derive(Clone, Copy)]
pub enum Stop {
    /// It has not begun, since the tape is too short.
    NeedsDice(usize),
    /// Its work is done, and its end is the driver's.
    Exit(usize),
}

pub struct Memory<C> {
    pub(super) rows: Vec<Row<C>>,
    /// Each is in four parts, as a vector adds them.
    pub(super) sums: Vec<[u64; 4]>,
}

impl<C: Cell> Memory<C> {
    /// For `code`, with these `given` numbers.
    pub fn new(code: &Code, given: &[i32]) -> Self {
        assert_eq!(code.width, C::WIDTH);
        let mut memory =
            Memory { rows: vec![Row([C::default(); LANES]); code.rows], sums: vec![[0; 4]; code.sums] };

        for &(slot, fixed) in &code.fixed {
            match fixed {
                Fixed::Number(number) => memory[slot].0.fill(C::nearest(number)),
                Fixed::Given(place) => memory[slot].0.fill(C::nearest(given[place])),
                Fixed::Signal(_) => {}
            }
        }
        memory
    }

    /// What has been added to a sum since it was last taken.
    pub fn take_sum(&mut self, sum: usize) -> u64 {
        self.sums.get_mut(sum).map_or(0, |parts| std::mem::take(parts).iter().sum())
    }

    /// The same for a sum of truths: how many of them have held.
    pub fn take_count(&mut self, sum: usize) -> u64 {
        self.take_sum(sum) / (u64::MAX >> (u64::BITS - 8 * size_of::<C>() as u32))
    }

    /// Whether any number so far has been too large for the lanes.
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
    #[cfg(target_arch = "x86_64")]
    native: Option<Native>,
}

impl Executable {
    /// Where the system refuses executable memory, or the emitter cannot do the code, the interpreter runs it.
    pub fn new(code: Code, backend: Backend) -> Executable {
        Executable {
            #[cfg(target_arch = "x86_64")]
            native: backend.compiles().then(|| Native::of(&code)).flatten(),
            code,
            level: backend.level(),
        }
    }

    pub fn is_machine_code(&self) -> bool {
        cfg_select! {
            target_arch = "x86_64" => self.native.is_some(),
            _ => false,
        }
    }

    /// Runs from the start of `block` until the driver is needed.
    #[inline(always)]
    pub fn run<C: Cell>(&self, block: usize, memory: &mut Memory<C>, tape: &mut Tape) -> Stop {
        #[cfg(target_arch = "x86_64")]
        if let Some(native) = &self.native {
            return native.run(block, memory, tape);
        }

        interpret::run(self.level, &self.code, block, memory, tape)
    }
}
