//! What every method shares: fighters, armor, blows and wounds, targets, surprise and rout, and how a fight ends.
//!
//! A method adds its own order of play and its own state, as a [`Rulebook`].

mod armor;
mod attack;
mod blow;
mod body;
mod command;
mod counters;
mod event;
mod fate;
mod fighter;
mod gear;
mod profile;
pub mod range;
mod recipe;
mod round;
mod scene;
mod targets;
mod team;
mod wounds;

pub use armor::Protection;
pub use attack::{Fallen, Thrower, facts};
pub use blow::{Blow, Damage, Hit, MOST_POINTS};
pub use body::Body;
pub use command::surprised;
pub use counters::{Pooled, start_counters};
pub use event::{Event, Sheet};
pub use fate::{Ending, Fate, Harm, Outcome};
pub use fighter::{Conduct, Fighter};
pub use gear::{Armor, Weapon};
pub use profile::{OrderOfPlay, Profile, Way, Ways};
pub use recipe::Recipe;
pub use round::{Duellists, Round, Rulebook};
pub use scene::{Rout, Scene, Surprise, Wounds};
pub use targets::{Approach, Pick, target};
pub use team::{Battlefield, MAX_TEAM, Side, Team, each_member, everyone};
pub use wounds::Wound;
