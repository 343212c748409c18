//! Estimates, their intervals, and games of noisy scores. It knows nothing of fights.

mod estimate;
mod game;
mod monotone;
mod student;

pub use estimate::{Difference, Estimate, Z95, z_among, z_among_pairs};
pub use game::{Equilibrium, Game};
pub use monotone::{Knot, Monotone};
