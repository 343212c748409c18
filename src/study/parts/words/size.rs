//! When a change is large enough to feel at the table. Every sentence that calls one small goes by this.

/// In a share of fights.
pub const FELT: f64 = 0.02;
/// As a part of a fight's length, and of its bookkeeping.
pub const FELT_LENGTH: f64 = 0.05;
pub const FELT_BOOKKEEPING: f64 = 0.2;

pub fn is_small(change: f64) -> bool {
    change.abs() < FELT
}

pub fn is_small_in_length(change: f64, length: f64) -> bool {
    change.abs() < FELT_LENGTH * length
}
