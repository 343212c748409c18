//! What an animal has in place of wounds.

use serde::{Deserialize, Serialize};

/// The most in either figure of his hits.
pub const MAX_HITS: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hits {
    /// The points that knock him out.
    pub unconscious: i32,
    /// The further points that kill him.
    pub further: i32,
}

impl Hits {
    pub fn dead(self) -> i32 {
        self.unconscious + self.further
    }

    pub fn is_sound(self) -> bool {
        (1..=MAX_HITS).contains(&self.unconscious) && (0..=MAX_HITS).contains(&self.further)
    }
}

impl std::fmt::Display for Hits {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}/{}", self.unconscious, self.further)
    }
}
