//! Limits on input, all well above real use. Those on single settings stand in their tables.

pub use crate::rules::case::MAX_DISTANCE as DISTANCE;
pub use crate::rules::character::weapon::{MAX_DICE as DAMAGE_DICE, MAX_DM as DM};

pub const FILE_BYTES: u64 = 4 << 20;
/// What a workbook holds once it is unzipped.
pub const UNPACKED_BYTES: u64 = 128 << 20;
/// In all the sheets of a workbook together.
pub const CELLS: usize = 4_000_000;
pub const STORED_BYTES: u64 = 2 << 30;
pub const STAT_BLOCK_LENGTH: usize = 2000;
pub const NAME_LENGTH: usize = 200;
/// Rows in a chart or roster, and entries in a scenario's table.
pub const ROWS: usize = 5000;
pub const COLUMNS: usize = 256;
pub const CASES: u64 = 100_000;
pub const KNOBS: usize = 32;
/// The items of her own that `rate` takes at a time.
pub const RATED: usize = 300;
pub const PULLS: i32 = 10_000;
/// For each case.
pub const FIGHTS: u64 = 1_000_000_000_000;
/// The version of the scenario format that this release writes and reads.
pub const FORMAT: i32 = 1;
