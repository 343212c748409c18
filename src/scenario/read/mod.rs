//! From bytes to trees that remember where each part was written.

pub mod files;
pub mod node;
pub mod parse;
pub mod sheet;
pub mod shipped;
pub mod text;
