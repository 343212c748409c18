//! From what users write (scenarios, stat blocks, charts and flags) to checked, fully resolved cases.

mod case;
pub mod charts;
mod combatant;
mod edit;
pub mod expect;
pub mod file;
mod gear;
pub mod keys;
pub mod limits;
pub mod node;
mod request;
mod roster;
pub mod schema;
mod sheet;
pub mod shipped;
mod skills;
mod stat_block;
mod strategies;
pub mod text;
mod vary;

pub use case::{Given, Planned, Scenario};
pub use edit::Edit;
pub use request::{Request, shown_path};
pub use vary::too_many;
