//! What `ct-book` and `ct-round` share: Book 1's `attack`, the `line` that fighters stand on, and how they choose.
//!
//! What a fighter makes of his weapons (`worth`) stays the same through a fight. So the `lineup` works it out
//! beforehand, and in the fight his `weapons` and `tactics` only look it up.

mod attack;
mod event;
mod line;
mod lineup;
mod settings;
mod state;
mod tactics;
mod weapons;
pub(super) mod words;
mod worth;

pub use attack::{Shot, Volley, burst, facts, parry_dm, score_for, stat_dm};
pub use event::{Deed, Event, Move};
pub use line::{Step, tell_round};
pub use lineup::{Entrant, Lineup, Outset};
pub use settings::{Habits, Settings};
pub use state::{Fighter, Spent, State};
pub use tactics::{Moment, Turn, Wish};
pub use worth::Appraisal;

pub const AGAINST_EXHAUSTION: &str = "give the weapons a milder weakened-dm";
pub const ASSUMED_OF_CHOICES: &str = "Fighters stand on a line. Unless a tactic says otherwise, they move only when badly placed, and pick weapons by a rule of thumb.";

/// The part of a rulebook that both methods have.
#[derive(Clone, PartialEq)]
pub struct Ct {
    pub settings: Settings,
    pub lineup: Lineup,
}
