//! x
pub mod engine;
pub mod rules;
mod error;
pub mod scenario;
