//! What a trace comes to: steps in order, each of which gives at most one value.

use super::{Op, Question, Span, Traced};

/// A program has stations. The fights that wait at one go through its steps 64 at a time, and are sent on.
pub struct Program {
    /// One that nobody is sent to has no steps.
    pub(super) stations: Vec<Vec<Node>>,
}

/// Whether something that a program gives out has a say in which dice it throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Result,
    /// A die that only this needs is a spare one, so that the results are the same with it and without.
    Extra,
}

pub(super) struct Node {
    pub step: Step,
    pub span: Span,
    /// The `If` or the `Loop` that it stands in.
    pub within: Option<u32>,
    /// It stands in an `If` that is over, and so may have been skipped.
    pub is_hidden: bool,
    pub is_uniform: bool,
}

pub(super) enum Step {
    /// The number at this place of what was sent to the station.
    Input(usize),
    /// One of the values that the driver sets.
    Signal(usize),
    Die,
    Apply(Op, [Traced; 3]),
    Ask {
        question: Box<Question>,
        lanes: Traced,
        values: Box<[Traced]>,
    },

    /// The steps up to its `EndIf` are skipped if this holds in no lane.
    If(Traced),
    EndIf {
        branch: u32,
    },
    /// It follows an `EndIf`, and is `before` if the branch was skipped.
    Merge {
        branch: u32,
        after: Traced,
        before: Traced,
    },

    Loop {
        end: u32,
    },
    /// It follows a `Loop`, and is `first` the first time through.
    Carry {
        first: Traced,
        next: Traced,
    },
    /// The loop goes on while `again` holds in `more_than` so many lanes, which is the same number in all of them.
    EndLoop {
        again: Traced,
        more_than: Traced,
    },
    /// What is left of a loop that never goes on.
    Nothing,

    /// Shows the driver some values at once. No result depends on it.
    Tell {
        story: usize,
        lanes: Traced,
        values: Box<[Traced]>,
    },

    // The driver sees these three only once the station is done. None stands in a branch or a loop.
    /// Adds the lanes of a value to one of the driver's sums. A truth counts as 1.
    Sum {
        sum: usize,
        value: Traced,
        role: Role,
    },
    Report {
        report: usize,
        lanes: Traced,
        values: Box<[Traced]>,
        role: Role,
    },
    Send {
        station: usize,
        lanes: Traced,
        values: Box<[Traced]>,
    },
}

impl Traced {
    /// Its span, if it is a value of these steps.
    pub(super) fn span_in(self, nodes: &[Node]) -> Span {
        match self {
            Traced::Number(number) => Span::of(number),
            Traced::Given { low, high, .. } => Span::new(low.into(), high.into()),
            Traced::Step(place) => nodes[place as usize].span,
        }
    }
}

/// The values that follow the `Loop` or the `EndIf` at `place`, each with its own place.
pub(super) fn values_after(nodes: &[Node], place: usize) -> impl Iterator<Item = (usize, &Step)> {
    let steps = nodes.iter().map(|node| &node.step).enumerate().skip(place + 1);
    steps.take_while(|(_, step)| matches!(step, Step::Carry { .. } | Step::Merge { .. }))
}
