//! From a case to its odds: by blocks of sampled fights, or exactly.

mod block;
pub mod detail;
pub mod dice;
pub mod edges;
pub mod exact;
pub mod kernel;
mod numbered;
pub mod sameness;
mod tally;

pub use block::{BLOCK, Block, Ended, Halt, Interest, Observer};
pub use tally::{Counts, Headway, Members, Tally};

pub use crate::lanes::{Backend, Simd};
