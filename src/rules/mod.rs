//! The game. No I/O, threads or random numbers: dice come from whatever [`table::Tabletop`] a driver sets up.
//!
//! Every rule is a function over [`crate::lanes::Lanes`], a number in each of several fights. So the same text is
//! traced into a program, plays a worked example, and goes through every throw in the exact solver. Where only some
//! of the fights take a step, a [`crate::lanes::Mask`] says which.
//!
//! Each folder uses only those that stand above it here.

#[macro_use]
pub mod setting;

pub mod language;

pub mod table;

pub mod quality;

pub mod character;

pub mod fight;

pub mod adventure;

pub mod transcript;

pub mod methods;

pub mod case;

#[cfg(test)]
mod fixtures;

pub use case::{Case, Combatant, Habits, Rules};
pub use character::armor::{Armor, BodyPart};
pub use character::weapon::{Range, Weapon};
pub use fight::{Fate, Harm, Outcome, Side};
pub use setting::Method;

pub use crate::words::plain_name;
