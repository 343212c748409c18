//! Numbers in many fights at once. It knows nothing of the game.
//!
//! 1. A rule is a function over [`Lanes`]. On [`One`] lane it simply runs.
//! 2. On [`Traced`] lanes it is recorded, and folded by the [`Span`] of each value, into a [`Program`].
//! 3. The steps that matter are laid out as [`Code`] for lanes of one [`Width`].
//! 4. That runs as AVX2, AVX-512, NEON or WebAssembly, and else in the interpreter.
//!
//! Every back end works on the same 64 lanes in the same order, and so gives the same bytes.

mod carried;
mod cell;
mod code;
mod emit;
mod executable;
mod interpret;
mod live;
#[allow(unsafe_code, reason = "it calls generated code")]
mod native;
mod number;
mod one;
mod op;
mod program;
mod reading;
mod simd;
mod span;
#[cfg(test)]
mod tests;
mod trace;

pub(crate) use carried::carried;
pub use carried::{Carried, pick, stand_in, swapped_unless};
pub use cell::{Cell, Column, Row, VECTORS, Width};
pub use code::{Code, Count, End, Exit, Fixed, Output, Slot};
pub use executable::{Backend, Executable, Fights, Memory, Stop, Tape};
pub use native::{Installed, set_host};
pub use number::{Lanes, Mask, Question};
pub use one::One;
pub use op::Op;
pub use program::{Program, Role};
pub use reading::Reading;
pub use simd::Simd;
pub use span::Span;
pub use trace::{Traced, arrive, send};

/// The fights that are resolved together.
pub const LANES: usize = 64;

/// The lanes that are set in `bits`, lowest first.
pub fn each_lane(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
