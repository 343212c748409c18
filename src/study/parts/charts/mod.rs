//! The charts that several studies draw.

pub mod plots;
pub mod rounds;
pub mod sweep;
