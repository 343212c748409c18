//! A program as a back end takes it: blocks of plain work on rows of memory, for lanes of one width.
//!
//! A station reads one vector of its input columns, and writes the same vector of its output columns.
//!
//! Spans prove that most sums fit the lanes. Each of the others is noted in [`HIGHEST`] or [`LOWEST`], so the
//! driver can tell afterwards whether it must use wider lanes.

mod layout;
mod lives;
mod outputs;
mod slots;

use std::ops::Range;

use super::{Op, Question, Span, Width};
pub use outputs::Output;

/// The place of a row in memory.
pub type Slot = u32;

pub const ZERO: Slot = 0;
pub const HIGHEST: Slot = 1;
pub const LOWEST: Slot = 2;
/// For a value on its way between two others.
const SPARE: Slot = 3;

#[derive(PartialEq)]
pub struct Code {
    pub width: Width,
    pub blocks: Vec<Block>,
    pub stations: Vec<Station>,
    /// The rows that the driver fills in.
    pub fixed: Vec<(Slot, Fixed)>,
    /// How many rows and output columns it uses.
    pub(super) rows: usize,
    pub(super) outputs: usize,
}

#[derive(PartialEq)]
pub struct Station {
    /// It starts with the first, and never leaves them.
    pub blocks: Range<usize>,
    /// How many columns it reads.
    pub inputs: usize,
    pub outputs: Vec<Output>,
    pub counts: Vec<Count>,
}

/// A row in which each lane counts how often a truth has held. The driver empties it into a sum before it is full.
#[derive(Clone, Copy, PartialEq)]
pub struct Count {
    pub sum: usize,
    pub row: Slot,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fixed {
    Number(i32),
    Given(usize),
    Signal(usize),
    /// Which of its station's counts.
    Count(usize),
}

#[derive(PartialEq)]
pub struct Block {
    /// The rows of dice that it takes from the tape.
    pub dice: usize,
    pub(super) work: Vec<Work>,
    pub end: End,
}

/// Where a value of all lanes can be.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Row(Slot),
    /// Which of its block's.
    Die(u32),
    Input(u32),
    Output(u32),
}

/// A result `is_kept` if anything reads it after the work of its block.
#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Apply {
        op: Op,
        to: Slot,
        from: [Slot; 3],
        /// It is sure not to reach the ends of the lanes, so it need not stop there.
        fits: bool,
        is_kept: bool,
    },
    /// From a die or an input.
    Load { to: Slot, from: Place, is_kept: bool },
    /// To a row or an output.
    Store { to: Place, from: Slot },
    /// Panics if a value is outside its span. Only audited code has it.
    Audit { from: Slot, span: Span },
}

#[derive(PartialEq)]
pub enum End {
    Go(usize),
    /// To block `yes` if `lanes` holds in more lanes than the first of `more_than` says.
    Branch {
        lanes: Slot,
        more_than: Slot,
        yes: usize,
        no: usize,
    },
    /// The driver does something, and goes on with the next block.
    Exit(Exit),
    /// The station is done with this vector, and starts the next at this block.
    NextVector(usize),
}

#[derive(PartialEq)]
pub enum Exit {
    Tell { story: usize, lanes: Slot, values: Vec<Slot> },
    Ask { question: Question, lanes: Slot, values: Vec<Slot>, to: Slot },
    SpareDie { to: Slot },
}
