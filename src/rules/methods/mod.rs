//! The combat methods. Each folder owns its settings, its state, its order of play, its events and its words.

pub mod ct;
pub mod ct_book;
pub mod ct_round;
pub mod kb3;

use crate::rules::fight::Profile;
use crate::rules::setting::Method;

impl Method {
    /// The method of a scenario that names none.
    pub const DEFAULT: Method = Method::Kb3Quick;
    /// In place of that, where someone has a gun.
    pub const FOR_GUNS: Method = Method::CtRound;

    pub fn profile(self) -> &'static Profile {
        [&kb3::QUICK, &kb3::POOLS, &ct_round::PROFILE, &ct_book::PROFILE][self]
    }

    /// The methods whose profile passes `test`.
    pub fn all_that(test: impl Fn(&Profile) -> bool) -> impl Iterator<Item = Method> {
        Method::ALL.into_iter().filter(move |method| test(method.profile()))
    }
}

/// What every method assumes.
pub const ASSUMED_BY_ALL: &str = "A positive damage DM is one more group of points, after the dice.";
/// What team fights assume.
pub const ASSUMED_OF_TEAMS: &str = "Fighters pick their targets by their keys.";
