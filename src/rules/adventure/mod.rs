//! An adventure: side a meets one group of foes after another, and may rest between them.

mod rest;

use serde::{Deserialize, Serialize};

use crate::rules::fight::Surprise;
use crate::rules::table;
pub use rest::{Rest, arrive};

pub const MAX_ENCOUNTERS: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Encounter {
    pub name: String,
    /// How many of side b's members it has.
    pub foes: usize,
    /// It comes before the encounter, unless that is the first.
    pub rest: Rest,
    /// In place of the case's.
    pub distance: Option<i32>,
    pub surprise: Option<Surprise>,
}

/// The encounter at this place begins. Seats and rounds are its own from here on. Unless it is the first, the party's
/// sheets follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Begins(pub usize);

impl table::Event for Begins {}
