//! The values of a key from the least to the most, for a search that is not told which to try.

use std::ops::RangeInclusive;

use itertools::iproduct;

use super::Takes;
use crate::rules::character::tactic::OUT_OF_RANGE;
use crate::rules::character::weapon::notation;
use crate::rules::setting::{Setting, Values};
use crate::scenario::cases::edit::Edit;
use crate::scenario::keys;

/// A key with more values than this has its lowest tried.
const MOST_VALUES: usize = 401;
/// An `n` can be far more, but seldom is.
const USUAL_N: RangeInclusive<i32> = 0..=40;
const USUAL_EFFECT: RangeInclusive<i32> = -20..=20;

fn numbers(range: RangeInclusive<i32>) -> Vec<String> {
    range.take(MOST_VALUES).map(|number| number.to_string()).collect()
}

/// Each has a higher mean than the one before: 1D+2, and then 2D-1.
fn damages() -> Vec<String> {
    let lowest = [-3, -2].map(|dm| (1, dm));
    lowest.into_iter().chain(iproduct!(1..=10, -1..=2)).map(|(dice, dm)| notation(dice, dm)).collect()
}

impl Edit {
    /// The values that the key is likely to have as the scenario stands.
    pub fn usual_values(&self) -> Vec<String> {
        let words = |words: &[&str]| words.iter().map(ToString::to_string).collect();

        match self.key().map(|key| key.takes) {
            Some(Takes::Flag | Takes::Setting(Setting { values: Values::Flag, .. })) => {
                words(&["true", "false"])
            }
            Some(
                Takes::Word(list)
                | Takes::Words(list, _)
                | Takes::Setting(&Setting { values: Values::Words(list), .. }),
            ) => words(list),
            Some(Takes::Damage) => iproduct!(1..=10, -6..=6).map(|(dice, dm)| notation(dice, dm)).collect(),
            _ => self.ladder().unwrap_or_default(),
        }
    }

    /// None for a key whose values have no order.
    pub fn ladder(&self) -> Option<Vec<String>> {
        let Some(key) = self.key() else {
            // It may be named after a quality. If it is not, the reader says so.
            let can_hold =
                self.side().is_some() || self.is_under(keys::WEAPONS) || self.is_under(keys::ARMORS);
            return can_hold.then(|| numbers(USUAL_N));
        };

        match key.takes {
            Takes::Damage => Some(damages()),
            _ if key.name == keys::CLOSE_TO.name => Some(numbers(0..=OUT_OF_RANGE)),
            _ if key.name == keys::OPEN_TO.name => Some(numbers(0..=OUT_OF_RANGE - 1)),
            _ if [keys::START.name, keys::COST.name].contains(&key.name) => Some(numbers(USUAL_N)),
            Takes::Formula => Some(numbers(USUAL_EFFECT)),
            _ if key.name == keys::N.name => Some(numbers(USUAL_N)),
            _ => key.whole_numbers().map(|[low, high]| numbers(low..=high)),
        }
    }
}
