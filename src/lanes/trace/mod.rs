//! Lanes that record what is done to them.

mod arithmetic;
mod control;
mod fold;
mod guess;
mod stations;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::number::{Division, arithmetic};
use super::program::{Node, Step};
use super::{Carried, Lanes, Mask, Op, Question, Role, Span};
pub use stations::{arrive, send};

/// A value of the program that this thread is tracing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Traced {
    Number(i32),
    /// A number that is the same in all lanes, and is given only when the program is run.
    Given {
        place: u32,
        low: i8,
        high: i8,
    },
    Step(u32),
}

/// The station that is being traced.
#[derive(Default)]
struct Trace {
    nodes: Vec<Node>,
    within: Option<u32>,
    /// Where each result was last worked out, by a digest of its operation and operands.
    results: FxHashMap<[u32; 4], u32>,
    /// What has been sent here.
    inputs: Vec<Traced>,
}

thread_local!(static TRACE: RefCell<Trace> = RefCell::default());

fn record<R>(write: impl FnOnce(&mut Trace) -> R) -> R {
    TRACE.with_borrow_mut(write)
}

/// The steps that `rule` takes.
pub(super) fn steps_of(rule: impl FnOnce()) -> Vec<Node> {
    record(|trace| {
        trace.nodes = Vec::with_capacity(512);
        trace.within = None;
        trace.results.clear();
    });

    rule();
    record(|trace| std::mem::take(&mut trace.nodes))
}

impl Trace {
    fn span(&self, value: Traced) -> Span {
        if let Traced::Step(place) = value {
            assert!(!self.nodes[place as usize].is_hidden, "a value has left its branch other than as state");
        }
        value.span_in(&self.nodes)
    }

    fn next_place(&self) -> u32 {
        self.nodes.len() as u32
    }

    fn push(&mut self, step: Step, span: Span) -> Traced {
        let place = self.next_place();
        self.nodes.push(Node { step, span, within: self.within, is_hidden: false, is_uniform: false });
        Traced::Step(place)
    }

    /// Adds a step that has no value.
    fn push_effect(&mut self, step: Step) {
        self.push(step, Span::of(0));
    }

    /// Adds a step that the driver sees once the station is done.
    fn push_output(&mut self, step: Step) {
        assert!(self.within.is_none(), "an output stands in a branch or a loop");
        self.push_effect(step);
    }
}

impl Traced {
    pub fn die() -> Traced {
        record(|trace| trace.push(Step::Die, Span::new(1, 6)))
    }

    /// What the driver has set its `signal` to.
    pub fn signal(signal: usize, span: Span) -> Traced {
        span.only().map_or_else(|| record(|trace| trace.push(Step::Signal(signal), span)), Traced::Number)
    }

    pub(super) fn input(place: usize, span: Span) -> Traced {
        record(|trace| trace.push(Step::Input(place), span))
    }

    /// Adds all its lanes to one of the driver's sums. A truth counts as 1, and no number may be below 0.
    pub fn add_to(self, sum: usize, role: Role) {
        if self != Traced::Number(0) {
            record(|trace| trace.push_output(Step::Sum { sum, value: self, role }));
        }
    }

    /// Shows the driver some `values` in `lanes` at once.
    pub fn tell(story: usize, lanes: Mask<Traced>, values: &[Traced]) {
        record(|trace| trace.push_effect(Step::Tell { story, lanes: lanes.0, values: values.into() }));
    }

    /// The same, once the station is done.
    pub fn report(report: usize, role: Role, lanes: Mask<Traced>, values: &[Traced]) {
        if lanes.may_hold() {
            record(|trace| {
                trace.push_output(Step::Report { report, lanes: lanes.0, values: values.into(), role })
            });
        }
    }
}

impl Default for Traced {
    fn default() -> Traced {
        Traced::Number(0)
    }
}

impl From<i32> for Traced {
    fn from(number: i32) -> Traced {
        Traced::Number(number)
    }
}

arithmetic!(Traced);

impl Lanes for Traced {
    fn apply(op: Op, operands: [Traced; 3]) -> Traced {
        match operands {
            [Traced::Number(x), Traced::Number(y), Traced::Number(z)] => op.of_numbers([x, y, z]).into(),
            [_, yes, no] if op == Op::Select && yes == no => yes,
            [x, y, _] if op == Op::Mul => arithmetic::product(x, y),
            _ => record(|trace| trace.apply(op, operands)),
        }
    }

    fn span(self) -> Span {
        record(|trace| trace.span(self))
    }

    fn known(self) -> Option<i32> {
        if let Traced::Number(number) = self { Some(number) } else { None }
    }

    fn is_uniform(self) -> bool {
        if let Traced::Step(place) = self {
            record(|trace| trace.nodes[place as usize].is_uniform)
        } else {
            true
        }
    }

    fn as_uniform(self) -> Traced {
        if let Traced::Step(place) = self {
            record(|trace| trace.nodes[place as usize].is_uniform = true);
        }
        self
    }

    fn divide(self, divisor: impl Into<Traced>) -> Division<Traced> {
        arithmetic::division(self, divisor.into())
    }

    fn when<S: Carried<Traced>>(lanes: Mask<Traced>, state: &mut S, body: impl FnOnce(&mut S)) {
        control::when(lanes, state, body);
    }

    fn repeat<S: Carried<Traced>>(state: &mut S, body: impl FnMut(&mut S) -> Mask<Traced>) {
        Traced::repeat_while_more_than(0.into(), state, body);
    }

    fn ask(lanes: Mask<Traced>, question: Question, values: &[Traced]) -> Mask<Traced> {
        let step = Step::Ask { question: question.into(), lanes: lanes.0, values: values.into() };
        lanes & Mask(record(|trace| trace.push(step, Span::TRUTH)))
    }
}
