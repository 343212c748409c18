//! From where to where each value of a station must be kept.

use std::ops::Range;

use super::outputs::{Outputs, is_counted};
use crate::lanes::live::{Need, Needs, Place};
use crate::lanes::program::{Node, Step, values_after};
use crate::lanes::{Span, Traced};

/// The steps of one station that matter.
pub struct Live<'a> {
    pub station: usize,
    pub nodes: &'a [Node],
    pub needs: &'a Needs<'a>,
    /// For each station, the places of the numbers that it reads of what it is sent.
    pub inputs: &'a [Vec<usize>],
}

impl<'a> Live<'a> {
    pub fn need(&self, step: usize) -> Need {
        match self.nodes[step].step {
            Step::EndIf { branch } => self.need(branch as usize),
            _ => self.needs.of[self.station][step],
        }
    }

    /// Whether `value` may have stopped at the top of the lanes' `room` unnoticed.
    pub fn is_capped(&self, value: Traced, room: Span) -> bool {
        match value {
            Traced::Step(step) => self.need(step as usize) == Need::Capped,
            _ => value.span_in(self.nodes).high > room.high,
        }
    }

    pub fn steps(&self) -> impl Iterator<Item = (usize, &'a Node)> {
        self.nodes.iter().enumerate().filter(|&(step, _)| self.need(step) != Need::None)
    }

    /// Those that follow a `Loop` or an `EndIf`.
    pub fn values_after(&self, step: usize) -> impl Iterator<Item = (usize, &'a Step)> {
        values_after(self.nodes, step).filter(|&(step, _)| self.need(step) != Need::None)
    }

    pub fn is_spare(&self, die: usize) -> bool {
        self.needs.spare_dice.contains(&Place { station: self.station, step: die })
    }

    /// Those of `values` that `station` reads.
    pub fn sent(&self, station: usize, values: &[Traced]) -> impl Iterator<Item = Traced> {
        self.inputs[station].iter().map(|&place| values[place])
    }
}

#[derive(Clone, Default)]
pub struct Life {
    /// From the step that makes it to the last that reads it, which may put its own result in the same row.
    pub steps: Range<usize>,
    /// Something reads it after the work of its own block.
    pub is_kept: bool,
}

struct Lives {
    of: Vec<Life>,
    /// The loops that are open, outermost first.
    loops: Vec<Range<usize>>,
    /// Where the block that is under way began.
    block: usize,
}

impl Lives {
    fn begin(&mut self, value: usize, step: usize) {
        self.of[value].steps = step..step + 1;
    }

    fn read(&mut self, value: Traced, step: usize, by_work: bool) {
        let Traced::Step(value) = value else { return };

        // What comes from outside a loop is read again each time round.
        let until = self.loops.iter().find(|it| it.start > value as usize).map_or(step, |it| it.end);
        let life = &mut self.of[value as usize];
        if !life.steps.is_empty() {
            life.steps.end = life.steps.end.max(until);
            life.is_kept |= !by_work || (value as usize) < self.block;
        }
    }

    /// A step that reads `values` ends the block.
    fn end_block(&mut self, step: usize, values: impl IntoIterator<Item = Traced>) {
        values.into_iter().for_each(|value| self.read(value, step, false));
        self.block = step + 1;
    }
}

/// By step. One that has no row of its own has an empty life.
pub fn lives(live: &Live, outputs: &Outputs) -> Vec<Life> {
    let mut lives = Lives { of: vec![Life::default(); live.nodes.len()], loops: Vec::new(), block: 0 };

    for (step, node) in live.steps() {
        match node.step {
            Step::Input(_) => lives.begin(step, step),
            Step::Die => {
                lives.begin(step, step);
                if live.is_spare(step) {
                    lives.end_block(step, []);
                }
            }
            Step::Apply(_, operands) => {
                operands.into_iter().for_each(|operand| lives.read(operand, step, true));
                lives.begin(step, step);
            }
            Step::Sum { value, .. } if is_counted(live, value) => lives.read(value, step, true),

            Step::Ask { lanes, ref values, .. } => {
                lives.end_block(step, values.iter().copied().chain([lanes]));
                lives.begin(step, step);
            }
            Step::Tell { lanes, ref values, .. } => {
                lives.end_block(step, values.iter().copied().chain([lanes]))
            }

            Step::If(lanes) => lives.end_block(step, [lanes]),
            Step::EndIf { branch } => {
                for (value, merge) in live.values_after(step) {
                    let Step::Merge { after, before, .. } = *merge else { continue };
                    lives.read(before, branch as usize, false);
                    lives.read(after, step, false);
                    lives.begin(value, step);
                }
                lives.end_block(step, []);
            }

            Step::Loop { end } => {
                for (value, carry) in live.values_after(step) {
                    let Step::Carry { first, .. } = *carry else { continue };
                    lives.read(first, step, false);
                    lives.begin(value, step);
                }
                lives.end_block(step, []);
                lives.loops.push(step..end as usize);
            }
            Step::EndLoop { again, .. } => {
                let start = lives.loops.last().expect("a loop is open").start;
                let next = |(_, carry): (_, &Step)| {
                    if let Step::Carry { next, .. } = *carry { Some(next) } else { None }
                };
                lives.end_block(step, live.values_after(start).filter_map(next).chain([again]));
                lives.loops.pop();
            }

            Step::Sum { .. } | Step::Report { .. } | Step::Send { .. } => {}
            Step::Signal(_) | Step::Merge { .. } | Step::Carry { .. } | Step::Nothing => {}
        }
    }

    outputs.late(live).for_each(|(_, value)| lives.read(value, live.nodes.len(), true));
    lives.of
}
