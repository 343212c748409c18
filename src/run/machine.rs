//! What fights run on. Nothing here changes a result.

use super::blocks::Progress;
use crate::engine::{Backend, Block, Halt};
use crate::error::{Error, Result};
use crate::rules::Case;

/// Hears how far the work has come.
pub trait Gauge: Sync {
    /// A stretch of work begins, or its size has been judged anew.
    fn expect(&self, _doing: &str, _done: u64, _total: u64) {}
    fn advance(&self, _more: u64) {}
}

impl Gauge for () {}

/// Fights blocks in place of rayon's threads, which a browser lacks.
pub trait Crew: Sync {
    /// Fights all that `progress` lacks of each case, or asks for a halt. A case is given as any one of its blocks.
    fn advance(&self, cases: &[Block], progress: &mut [Progress]);
}

pub const DEFAULT_MEMORY: u64 = 2 << 30;

#[derive(Clone, Copy)]
pub struct Machine<'a> {
    pub backend: Backend,
    /// For the exact solver, in bytes.
    pub memory: u64,
    pub halt: &'a Halt,
    pub gauge: &'a dyn Gauge,
    /// It knows nothing of shards or checkpoints.
    pub crew: Option<&'a dyn Crew>,
}

impl<'a> Machine<'a> {
    /// The first block of `total` fights of `case`.
    pub fn block(&self, case: &'a Case, seed: u64, case_number: u64, total: u64) -> Block<'a> {
        Block {
            case,
            seed,
            case_number,
            number: 0,
            total,
            members: false,
            backend: self.backend,
            halt: self.halt,
        }
    }

    pub fn check_halt(&self) -> Result<()> {
        if self.halt.asked() { Err(Error::interrupted("nothing was written")) } else { Ok(()) }
    }
}
