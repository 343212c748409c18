//! From a scenario or a case back to a user's own terms: for forms, for tuned scenarios and for differences.

pub mod change;
pub mod named_files;
pub mod outline;
pub mod rewrite;
pub mod spelling;
pub mod writer;
