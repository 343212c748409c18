//! Book 1's range bands, and what a weapon can do in each.

use super::Weapon;
use crate::lanes::Lanes;
use crate::rules::character::weapon::Range;

/// The band of so many `squares`: 0 for close, and 5 beyond them all.
pub fn band<L: Lanes>(squares: L) -> L {
    Range::ALL.iter().fold(L::from(0), |band, range| band.count(squares.above(range.far_edge())))
}

/// The item of `row` for the band of so many `squares`, or else what is `beyond` them all.
pub fn by_band<L: Lanes>(squares: L, row: [L; Range::COUNT], beyond: L) -> L {
    let mut farther = beyond;
    let mut found = beyond;

    for range in Range::ALL.into_iter().rev() {
        if row[range] != std::mem::replace(&mut farther, row[range]) {
            found = squares.above(range.far_edge()).select(found, row[range]);
        }
    }
    found
}

impl<L: Lanes> Weapon<L> {
    /// It means nothing where it does not reach.
    pub fn range_dm(&self, squares: L) -> L {
        by_band(squares, self.range_dms, self.range_dms[Range::VeryLong])
    }
}
