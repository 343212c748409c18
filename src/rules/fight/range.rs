//! Book 1's range bands, and what a weapon can do in each.

use super::Weapon;
use crate::lanes::{Lanes, Mask};
use crate::rules::character::weapon::Range;

/// The band of so many `squares`, from 0 for close. Whatever is beyond them all counts as the last.
pub fn band<L: Lanes>(squares: L) -> L {
    let nearer = &Range::ALL[..Range::COUNT - 1];
    nearer.iter().fold(L::from(0), |band, range| band.count(squares.above(range.far_edge())))
}

/// The item of `row` for the band of so many `squares`, or 0 beyond them all.
fn by_band<L: Lanes>(squares: L, row: [L; Range::COUNT]) -> L {
    let nearest_last = Range::ALL.into_iter().rev();
    nearest_last
        .fold(L::from(0), |farther, range| squares.above(range.far_edge()).select(farther, row[range]))
}

impl<L: Lanes> Weapon<L> {
    pub fn reaches(&self, squares: L) -> Mask<L> {
        Mask(by_band(squares, self.reaches.map(|reaches| reaches.0)))
    }

    pub fn range_dm(&self, squares: L) -> L {
        by_band(squares, self.range_dms)
    }

    /// How many of these `squares` lie beyond the far edge of its best range.
    pub fn beyond_best_range(&self, squares: L) -> L {
        self.best_range.look_up(&Range::ALL.map(|range| squares.max(0).saturating_sub(range.far_edge())))
    }
}
