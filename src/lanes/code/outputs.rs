//! What a station gives out, and the column that each value of it is written to.

use rustc_hash::FxHashMap;

use super::lives::Live;
use crate::lanes::program::Step;
use crate::lanes::{Span, Traced};

/// Each names output columns.
#[derive(PartialEq)]
pub enum Output {
    Send { station: usize, lanes: usize, values: Vec<usize> },
    Report { report: usize, lanes: usize, values: Vec<usize> },
    Sum { sum: usize, value: usize },
}

#[derive(Default)]
pub struct Outputs {
    pub list: Vec<Output>,
    /// By column.
    pub values: Vec<Traced>,
    columns: FxHashMap<Traced, usize>,
}

impl Outputs {
    pub fn of(live: &Live) -> Outputs {
        let mut outputs = Outputs::default();

        for (_, node) in live.steps() {
            let mut column = |value| outputs.column(value);
            let output = match node.step {
                Step::Send { station, lanes, ref values } => Output::Send {
                    station,
                    lanes: column(lanes),
                    values: live.sent(station, values).map(column).collect(),
                },
                Step::Report { report, lanes, ref values, .. } => Output::Report {
                    report,
                    lanes: column(lanes),
                    values: values.iter().copied().map(column).collect(),
                },
                Step::Sum { sum, value, .. } if !is_counted(live, value) => {
                    Output::Sum { sum, value: column(value) }
                }
                _ => continue,
            };
            outputs.list.push(output);
        }
        outputs
    }

    fn column(&mut self, value: Traced) -> usize {
        *self.columns.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }

    /// The column that the value of `step` is written to as soon as it is made, while a register has it.
    pub fn early(&self, live: &Live, step: usize) -> Option<usize> {
        let node = &live.nodes[step];
        let is_made_once = node.within.is_none() && matches!(node.step, Step::Apply(..) | Step::Input(_));
        is_made_once.then(|| self.columns.get(&Traced::Step(step as u32)).copied()).flatten()
    }

    /// The other columns, which are written last, each with its value.
    pub fn late(&self, live: &Live) -> impl Iterator<Item = (usize, Traced)> {
        let is_early =
            |value| matches!(value, Traced::Step(step) if self.early(live, step as usize).is_some());
        self.values.iter().copied().enumerate().filter(move |&(_, value)| !is_early(value))
    }
}

/// Whether a sum of `value` is a [`super::Count`], which takes no column.
pub fn is_counted(live: &Live, value: Traced) -> bool {
    value.span_in(live.nodes).is_within(Span::TRUTH)
}
