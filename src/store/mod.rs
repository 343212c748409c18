//! What a run leaves behind. The formats are bytes, and the feature `fs` adds folders, locks and checkpoints.

#[cfg(feature = "fs")]
pub mod checkpoint;
#[cfg(feature = "fs")]
mod checksum;
#[cfg(feature = "fs")]
pub mod disk;
#[cfg(feature = "fs")]
pub mod durable;
#[cfg(feature = "fs")]
pub mod earlier;
#[cfg(feature = "fs")]
pub mod folder;
#[cfg(feature = "fs")]
pub mod merge;
mod old_habits;
#[cfg(feature = "fs")]
pub mod results;
pub mod run_file;
#[cfg(feature = "fs")]
pub mod swap;
#[cfg(feature = "fs")]
pub mod tally_file;
