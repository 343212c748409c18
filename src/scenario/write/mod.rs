//! From a scenario or a case back to a user's own terms: for forms, for tuned scenarios and for differences.

mod adventure;
pub mod change;
mod comments;
pub mod named_files;
mod names;
pub mod outline;
pub mod rewrite;
pub mod spelling;
pub mod writer;
