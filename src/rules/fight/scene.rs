//! The rules that a fight is under, whatever its method.

use std::collections::BTreeMap;

use super::Side;
use crate::rules::character::armor::ArmorModel;
use crate::rules::quality::{InForce, Name, Start};

words! { Wounds { Highest = "highest", Random = "random" } }
words! { Surprise { None = "none", A = "a", B = "b", Thrown = "thrown" } }
words! { Rout { None = "none", A = "a", B = "b", Both = "both" } }

#[derive(Clone, PartialEq)]
pub struct Scene {
    pub armor: ArmorModel,
    pub first_blood: bool,
    pub wounds: Wounds,
    pub surprise: Surprise,
    pub rout: Rout,
    pub rout_on: i32,
    /// Squares between the sides as the fight begins.
    pub distance: i32,
    pub qualities: InForce,
    /// By side and member, the counters that have starts of his own.
    pub own_starts: [Vec<BTreeMap<Name, Start>>; 2],
    /// Some formula asks who stands.
    pub counts_heads: bool,
}

impl Surprise {
    /// The same, when a and b change places.
    pub fn swapped(self) -> Surprise {
        match self {
            Surprise::A => Surprise::B,
            Surprise::B => Surprise::A,
            neither => neither,
        }
    }

    /// Whether `side` is sure to lose its turn in the first round.
    pub fn catches(self, side: Side) -> bool {
        self == [Surprise::B, Surprise::A][side]
    }
}

impl Rout {
    /// The same, when a and b change places.
    pub fn swapped(self) -> Rout {
        match self {
            Rout::A => Rout::B,
            Rout::B => Rout::A,
            same => same,
        }
    }

    /// Whether `side` can break with so many `members`. One who is alone is beaten first.
    pub fn can_break(self, side: Side, members: usize) -> bool {
        members > 1 && (self == Rout::Both || self == [Rout::A, Rout::B][side])
    }
}
