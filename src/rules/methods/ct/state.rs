//! What both methods keep for each fighter.

use crate::lanes::{Carried, Lanes, Mask, carried};
use crate::rules::character::MAX_CARRIED;
use crate::rules::fight::{self, Pooled};

/// Those that he carries, and hands.
pub const MOST_WEAPONS: usize = MAX_CARRIED + 1;

/// His `weapon` and `skill` are those of the first that he carries. [`super::Lineup::armed`] gives him the one that he holds.
pub type Fighter<L, M> = fight::Fighter<L, State<L, M>>;

/// `M` is what his own method adds.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct State<L, M> {
    pub spent: Spent<L>,
    pub places: Places<L>,

    /// The place of the weapon that he holds, and whether he has drawn it for this action.
    pub holds: L,
    pub draws: Mask<L>,
    /// With each weapon, since they were last counted.
    pub attacks_made: [L; MOST_WEAPONS],

    /// Where he stands. Each side counts squares toward its own rear, from where side a starts. Nobody passes a foe,
    /// so the squares between two foes are the sum of their depths.
    pub depth: L,
    pub best_range: L,
    /// He has no tactic, and has found himself badly placed. So he closes to his best range, and may open to it too.
    pub closes: Mask<L>,
    pub opens: Mask<L>,
    pub runs_in_flight: L,

    pub own: M,
}
carried!(State<M>: spent, places, holds, draws, attacks_made, depth, best_range, closes, opens, runs_in_flight, own);

impl<L: Lanes, M: Carried<L>> Pooled<L> for State<L, M> {}

impl<L: Lanes, M: Default> State<L, M> {
    /// For one who has struck so many `blows` already.
    pub fn new(blows: i32, own: M) -> Self {
        State { spent: Spent { blows: blows.into(), ..Spent::default() }, own, ..State::default() }
    }
}

/// What he has used up.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Spent<L> {
    /// Melee blows, misses too.
    pub blows: L,
    /// For each weapon, pulls of the trigger since he last reloaded it.
    pub pulls: [L; MOST_WEAPONS],
}
carried!(Spent: blows, pulls);

/// His places in the lists of the [`super::Lineup`].
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Places<L> {
    pub spares: L,
    pub orders: L,
    pub outlook: L,
    /// Among the armors of his side.
    pub armor: L,
}
carried!(Places: spares, orders, outlook, armor);
