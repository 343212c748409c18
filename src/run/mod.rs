//! From planned cases to a [`Record`] of their results: by blocks of fights, to a precision, or exactly.

pub mod blocks;
mod figures;
mod goal;
pub mod habits;
mod machine;
pub mod overtime;
mod race;
mod record;
pub mod sample;
mod score;
pub mod solve;
pub mod story;
pub mod watch;

pub use figures::Figures;
pub use goal::{Goal, Loophole, MANY_STALEMATES, Verdict};
pub use machine::{Crew, DEFAULT_MEMORY, Gauge, Machine};
pub use race::{GROWTH, Heats, Racer};
pub use record::{DEFAULT_FIGHTS, DEFAULT_SEED, Effort, Entry, FirstThrows, Record};
