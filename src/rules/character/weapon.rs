//! A row of the weapon chart, and the range bands.

use serde::{Deserialize, Serialize};

pub use crate::rules::language::MAX_DICE;
use crate::rules::quality::Held;

words! { Kind { Melee = "melee", Gun = "gun", Laser = "laser" } }
words! { Range { Close = "close", Short = "short", Medium = "medium", Long = "long", VeryLong = "very-long" } }

/// The name of the weapon that everyone has.
pub const HANDS: &str = "hands";

/// Any DM or Armor Value in a chart, either way.
pub const MAX_DM: i32 = 100;

impl Range {
    /// The band of a distance in squares. Nothing reaches beyond the last.
    pub fn at(squares: i32) -> Option<Range> {
        Range::ALL.into_iter().find(|range| squares <= range.far_edge())
    }

    /// Book 1's ranges, in the article's squares of 1.5 m.
    pub fn far_edge(self) -> i32 {
        [0, 3, 33, 166, 333][self]
    }

    pub fn near_edge(self) -> i32 {
        (self as usize).checked_sub(1).map_or(0, |nearer| Range::ALL[nearer].far_edge() + 1)
    }

    /// How far apart the sides start when only the band is given.
    pub fn squares(self) -> i32 {
        [0, 2, 20, 100, 250][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Weapon {
    pub name: String,
    pub aliases: Vec<String>,
    pub kind: Kind,
    pub skills: Vec<String>,
    pub damage_dice: i32,
    pub damage_dm: i32,
    /// By armor column.
    pub armor_dms: [i32; 7],
    /// By range band; none where it cannot attack.
    pub range_dms: [Option<i32>; 5],
    pub required: i32,
    pub required_dm: i32,
    pub advantage: i32,
    pub advantage_dm: i32,
    pub weakened_dm: i32,
    pub block: i32,
    pub throws: i32,
    /// Pulls in a magazine; none if it never runs out.
    pub pulls: Option<i32>,
    pub price: Option<i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub qualities: Vec<Held>,
}

impl Weapon {
    pub fn is_melee(&self) -> bool {
        self.kind == Kind::Melee
    }

    pub fn is_hands(&self) -> bool {
        self.name == HANDS
    }

    pub fn range_dm(&self, range: Option<Range>) -> Option<i32> {
        self.range_dms[range? as usize]
    }

    /// The band with the highest range DM, and the farther of equals.
    pub fn best_range(&self) -> Range {
        *Range::ALL.iter().max_by_key(|&&range| self.range_dms[range]).unwrap_or(&Range::Close)
    }

    /// The most squares at which it can attack.
    pub fn reach(&self) -> i32 {
        Range::ALL
            .iter()
            .rfind(|&&range| self.range_dm(Some(range)).is_some())
            .map_or(0, |range| range.far_edge())
    }
}

/// Dice and a DM as the articles write them: `3D`, `3D-1`.
pub fn notation(dice: i32, dm: i32) -> String {
    if dm == 0 { format!("{dice}D") } else { format!("{dice}D{dm:+}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::fixtures;

    #[test]
    fn each_band_ends_where_the_book_says() {
        let known = [
            (0, Some(Range::Close)),
            (1, Some(Range::Short)),
            (3, Some(Range::Short)),
            (4, Some(Range::Medium)),
            (33, Some(Range::Medium)),
            (34, Some(Range::Long)),
            (166, Some(Range::Long)),
            (167, Some(Range::VeryLong)),
            (333, Some(Range::VeryLong)),
            (334, None),
            (100_000, None),
        ];

        for (squares, band) in known {
            assert_eq!(Range::at(squares), band, "{squares} squares");
        }
    }

    #[test]
    fn the_farther_of_two_equal_bands_is_the_best() {
        let weapon = Weapon { range_dms: [Some(1), Some(2), Some(2), Some(-1), None], ..fixtures::pistol() };
        assert_eq!((weapon.best_range(), weapon.reach()), (Range::Medium, 166));
    }
}
