//! What becomes of sides, members and parties, in tables and sentences.

pub mod adventure;
pub mod counters;
pub mod edges;
pub mod effects;
pub mod members;
pub mod rewards;
pub mod tables;
pub mod verdict;
pub mod weapons;
