//! How a test catches a run at a known point, however fast the machine is.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::terminal::mention;
use crate::engine::Halt;

fn number(variable: &str) -> Option<u64> {
    std::env::var(variable).ok()?.parse().ok()
}

/// The time between checkpoints, in place of the usual one.
pub fn save_every() -> Option<Duration> {
    number("FRACAS_TEST_SAVE_EVERY_MS").map(Duration::from_millis)
}

/// Counts `more` fights or other steps of work, and after so many waits for a signal.
pub fn count_work(more: u64, halt: &Halt) {
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| number("FRACAS_TEST_PAUSE_AFTER"));
    static DONE: AtomicU64 = AtomicU64::new(0);

    if LIMIT.is_some_and(|limit| DONE.fetch_add(more, Relaxed) >= limit) && !halt.asked() {
        mention("Paused.");
        while !halt.asked() {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
