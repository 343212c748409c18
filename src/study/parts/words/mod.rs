//! Names, keys, terms and figures in words.

pub mod glossary;
pub mod labels;
pub mod names;
pub mod wording;
