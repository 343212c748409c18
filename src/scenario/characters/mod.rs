//! From tables, stat blocks and rosters to combatants.

pub mod animals;
pub mod combatant;
pub mod phrases;
pub mod rolls;
pub mod roster;
pub mod side;
pub mod skills;
pub mod stat_block;
pub mod strategies;
pub mod vocabulary;
mod weapons;
