//! A program as a back end takes it: blocks of plain work on rows of memory, for lanes of one width.
//!
//! Spans prove that most sums fit the lanes. Each of the others is noted in [`HIGHEST`] or [`LOWEST`], so the
//! driver can tell afterwards whether it must use wider lanes.

mod layout;
mod lives;
mod slots;

use super::{Op, Question, Span, Width};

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
    /// How many rows and sums it uses.
    pub(super) rows: usize,
    pub(super) sums: usize,
}

#[derive(Clone, Default, PartialEq)]
pub struct Station {
    /// The block that it starts with.
    pub start: usize,
    /// Where it expects what has been sent to it.
    pub inputs: Vec<Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fixed {
    Number(i32),
    Given(usize),
    Signal(usize),
}

#[derive(PartialEq)]
pub struct Block {
    /// The rows of dice that it takes from the tape.
    pub dice: usize,
    pub(super) work: Vec<Work>,
    pub end: End,
}

/// A result `is_kept` if anything reads it after the work of its block.
#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Apply {
        op: Op,
        to: Slot,
        from: [Slot; 3],
        is_kept: bool,
    },
    Die {
        nth: u32,
        to: Slot,
        is_kept: bool,
    },
    Sum {
        sum: u32,
        from: Slot,
    },
    /// Panics if a value is outside its span. Only audited code has it.
    Audit {
        from: Slot,
        span: Span,
    },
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
}

#[derive(PartialEq)]
pub enum Exit {
    Send {
        station: usize,
        lanes: Slot,
        values: Vec<Slot>,
    },
    Report {
        report: usize,
        lanes: Slot,
        values: Vec<Slot>,
    },
    Ask {
        question: Question,
        lanes: Slot,
        values: Vec<Slot>,
        to: Slot,
    },
    SpareDie {
        to: Slot,
    },
    /// The station is done with these fights.
    Done,
}

impl Block {
    /// Whether the driver can go straight to its end.
    pub fn is_only_exit(&self) -> bool {
        self.work.is_empty() && matches!(self.end, End::Exit(_))
    }
}
