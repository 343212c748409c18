//! The parts of Book 1's attack that `ct-book` and `ct-round` both make theirs from.

mod attack;
mod event;
mod settings;
pub(super) mod words;

pub use attack::{Spent, Volley, burst, parry_dm, score_for, stat_dm};
pub use event::{Deed, Event};
pub use settings::Settings;

pub const AGAINST_EXHAUSTION: &str = "give the weapons a milder weakened-dm";
