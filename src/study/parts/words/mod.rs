//! Names, keys, terms and figures in words.

pub mod english;
pub mod glossary;
pub mod labels;
pub mod names;
pub mod size;
pub mod tactics;
pub mod wording;
