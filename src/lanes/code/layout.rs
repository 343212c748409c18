//! Lays the steps that matter out in blocks.

use super::lives::{Life, Live, lives};
use super::outputs::{Outputs, is_counted};
use super::slots::Rows;
use super::{Block, Code, Count, End, Exit, Fixed, HIGHEST, LOWEST, Place, SPARE, Slot, Station, Work, ZERO};
use crate::lanes::live::{Need, Needs};
use crate::lanes::program::{Node, Program, Step};
use crate::lanes::{Op, Span, Traced, Width};

impl Code {
    /// None if lanes of this `width` are sure to be too narrow.
    pub fn of(program: &Program, width: Width) -> Option<Code> {
        Code::new(program, width, false)
    }

    /// Code that holds every value to its span as it runs.
    pub fn audited(program: &Program) -> Code {
        Code::new(program, Width::Ints, true).expect("the widest lanes hold anything")
    }

    fn new(program: &Program, width: Width, is_audited: bool) -> Option<Code> {
        let needs = Some(Needs::of(program, width)).filter(|needs| needs.fits)?;
        let inputs: Vec<Vec<usize>> = program.stations.iter().zip(&needs.of).map(inputs_read).collect();

        let mut code =
            Code { width, blocks: Vec::new(), stations: Vec::new(), fixed: Vec::new(), rows: 0, outputs: 0 };
        let mut rows = Rows::new();

        for (station, nodes) in program.stations.iter().enumerate() {
            let live = Live { station, nodes, needs: &needs, inputs: &inputs };
            let outputs = Outputs::of(&live);
            let lives = lives(&live, &outputs);
            let slots = rows.assign(&live, &lives);

            let layout = Layout {
                code: &mut code,
                rows: &mut rows,
                live: &live,
                lives,
                slots,
                inputs: 0,
                counts: Vec::new(),
                work: Vec::new(),
                dice: 0,
                open: Vec::new(),
                is_audited,
            };
            layout.station(outputs);
        }

        Some(Code { fixed: rows.fixed, rows: rows.count as usize, ..code })
    }
}

fn inputs_read((nodes, needs): (&Vec<Node>, &Vec<Need>)) -> Vec<usize> {
    let read = nodes.iter().zip(needs).filter(|(_, need)| **need != Need::None);
    read.filter_map(|(node, _)| if let Step::Input(place) = node.step { Some(place) } else { None }).collect()
}

#[derive(Clone, Copy)]
struct Move {
    to: Slot,
    from: Slot,
}

struct Layout<'a> {
    code: &'a mut Code,
    rows: &'a mut Rows,
    live: &'a Live<'a>,
    lives: Vec<Life>,
    slots: Vec<Slot>,
    /// So far.
    inputs: usize,
    counts: Vec<Count>,
    /// Of the block that is under way.
    work: Vec<Work>,
    dice: usize,
    /// The block that each open branch leaves from, and that each open loop goes back to.
    open: Vec<usize>,
    is_audited: bool,
}

impl Layout<'_> {
    fn station(mut self, outputs: Outputs) {
        let live = self.live;
        let start = self.here();

        for (step, node) in live.steps() {
            self.step(step, node);

            if self.is_audited && !self.lives[step].steps.is_empty() {
                self.work.push(Work::Audit { from: self.slots[step], span: node.span });
            }
            if let Some(column) = outputs.early(live, step) {
                self.give_out(column, Traced::Step(step as u32));
            }
        }

        outputs.late(live).for_each(|(column, value)| self.give_out(column, value));
        self.end_block(End::NextVector(start));

        let blocks = start..self.here();
        self.code.outputs = self.code.outputs.max(outputs.values.len());
        self.code.stations.push(Station {
            blocks,
            inputs: self.inputs,
            outputs: outputs.list,
            counts: self.counts,
        });
    }

    fn give_out(&mut self, column: usize, value: Traced) {
        let from = self.slot(value);
        self.work.push(Work::Store { to: Place::Output(column as u32), from });
    }

    fn slot(&mut self, value: Traced) -> Slot {
        let fixed = match value {
            Traced::Number(0) => return ZERO,
            Traced::Number(number) => Fixed::Number(number),
            Traced::Given { place, .. } => Fixed::Given(place as usize),
            Traced::Step(step) => match self.live.nodes[step as usize].step {
                Step::Signal(signal) => Fixed::Signal(signal),
                _ => return self.slots[step as usize],
            },
        };
        self.rows.of_fixed(fixed)
    }

    fn slots(&mut self, values: impl IntoIterator<Item = Traced>) -> Vec<Slot> {
        values.into_iter().map(|value| self.slot(value)).collect()
    }

    /// The place of the block that is under way.
    fn here(&self) -> usize {
        self.code.blocks.len()
    }

    fn end_block(&mut self, end: End) {
        let block = Block { dice: std::mem::take(&mut self.dice), work: std::mem::take(&mut self.work), end };
        self.code.blocks.push(block);
    }

    fn step(&mut self, step: usize, node: &Node) {
        let to = self.slots[step];
        let is_kept = self.lives[step].is_kept;

        let exit = match node.step {
            Step::Apply(op, operands) => return self.apply(step, op, operands),
            Step::Input(_) => {
                self.work.push(Work::Load { to, from: Place::Input(self.inputs as u32), is_kept });
                return self.inputs += 1;
            }
            Step::Die if !self.live.is_spare(step) => {
                self.work.push(Work::Load { to, from: Place::Die(self.dice as u32), is_kept });
                return self.dice += 1;
            }
            Step::Sum { sum, value, .. } if is_counted(self.live, value) => return self.count(sum, value),

            Step::If(lanes) => return self.begin_branch(lanes),
            Step::EndIf { .. } => return self.end_branch(step),
            Step::Loop { .. } => return self.begin_loop(step),
            Step::EndLoop { again, more_than } => {
                return self.end_loop(node.within.expect("it ends a loop") as usize, again, more_than);
            }

            Step::Die => Exit::SpareDie { to },
            Step::Ask { ref question, lanes, ref values } => Exit::Ask {
                question: (**question).clone(),
                lanes: self.slot(lanes),
                values: self.slots(values.iter().copied()),
                to,
            },
            Step::Tell { story, lanes, ref values } => {
                Exit::Tell { story, lanes: self.slot(lanes), values: self.slots(values.iter().copied()) }
            }

            Step::Sum { .. } | Step::Report { .. } | Step::Send { .. } => return,
            Step::Signal(_) | Step::Merge { .. } | Step::Carry { .. } | Step::Nothing => return,
        };
        self.end_block(End::Exit(exit));
    }

    fn count(&mut self, sum: usize, truth: Traced) {
        let row = self.rows.of_fixed(Fixed::Count(self.counts.len()));
        self.counts.push(Count { sum, row });

        let from = [row, self.slot(truth), ZERO];
        self.work.push(Work::Apply { op: Op::Sub, to: row, from, fits: true, is_kept: true });
    }

    fn apply(&mut self, step: usize, op: Op, operands: [Traced; 3]) {
        let to = self.slots[step];
        let from = operands.map(|operand| self.slot(operand));
        let (span, room) = (self.live.nodes[step].span, self.code.width.room());

        if matches!(op, Op::Above | Op::Equal)
            && operands[..2].iter().all(|&it| self.live.is_capped(it, room))
        {
            self.work.push(Work::Apply { op: Op::Min, to: SPARE, from, fits: false, is_kept: false });
            self.note(Op::Max, HIGHEST, SPARE);
        }

        let is_held = |span: Span| span.is_within(room) && !span.is_endless();
        let fits = is_held(span) && operands.iter().all(|it| is_held(it.span_in(self.live.nodes)));
        self.work.push(Work::Apply { op, to, from, fits, is_kept: self.lives[step].is_kept });

        let is_new = matches!(op, Op::Add | Op::Sub);
        let was_capped = op == Op::Min && operands[..2].iter().all(|&it| self.live.is_capped(it, room));
        if (is_new || was_capped) && span.high > room.high && self.live.need(step) == Need::Exact {
            self.note(Op::Max, HIGHEST, to);
        }
        if is_new && span.low < room.low {
            self.note(Op::Min, LOWEST, to);
        }
    }

    /// Keeps the furthest that a `value` has gone in the row of its `extreme`.
    fn note(&mut self, op: Op, extreme: Slot, value: Slot) {
        self.work.push(Work::Apply {
            op,
            to: extreme,
            from: [extreme, value, ZERO],
            fits: false,
            is_kept: true,
        });
    }

    /// The moves that give each value after `step` its `source`.
    fn moves(&mut self, step: usize, source: fn(&Step) -> Option<Traced>) -> Vec<Move> {
        let live = self.live;
        let moves = live
            .values_after(step)
            .filter_map(|(value, step)| Some(Move { to: self.slots[value], from: self.slot(source(step)?) }));
        moves.filter(|it| it.to != it.from).collect()
    }

    /// Makes the moves as if all at once, and goes to `block`.
    fn go(&mut self, mut moves: Vec<Move>, block: usize) {
        while !moves.is_empty() {
            let is_free = |it: &Move| moves.iter().all(|other| other.from != it.to);
            let Move { to, from } = match moves.iter().position(is_free) {
                Some(place) => moves.swap_remove(place),
                // They go round in a circle.
                None => {
                    let from = moves[0].from;
                    moves.iter_mut().filter(|it| it.from == from).for_each(|it| it.from = SPARE);
                    Move { to: SPARE, from }
                }
            };
            self.work.push(Work::Store { to: Place::Row(to), from });
        }

        self.end_block(End::Go(block));
    }

    fn begin_branch(&mut self, lanes: Traced) {
        let lanes = self.slot(lanes);
        self.open.push(self.here());
        self.end_block(End::Branch { lanes, more_than: ZERO, yes: self.here() + 1, no: 0 });
    }

    fn end_branch(&mut self, step: usize) {
        let if_taken =
            self.moves(step, |it| if let Step::Merge { after, .. } = *it { Some(after) } else { None });
        let if_skipped =
            self.moves(step, |it| if let Step::Merge { before, .. } = *it { Some(before) } else { None });

        let skipped = self.here() + 1;
        let joined = skipped + usize::from(!if_skipped.is_empty());
        self.go(if_taken, joined);
        if !if_skipped.is_empty() {
            self.go(if_skipped, joined);
        }

        let start = self.open.pop().expect("a branch is open");
        if let End::Branch { no, .. } = &mut self.code.blocks[start].end {
            *no = skipped;
        }
    }

    fn begin_loop(&mut self, step: usize) {
        let moves =
            self.moves(step, |it| if let Step::Carry { first, .. } = *it { Some(first) } else { None });
        self.go(moves, self.here() + 1);
        self.open.push(self.here());
    }

    fn end_loop(&mut self, start: usize, again: Traced, more_than: Traced) {
        let moves =
            self.moves(start, |it| if let Step::Carry { next, .. } = *it { Some(next) } else { None });
        let [lanes, more_than] = [again, more_than].map(|value| self.slot(value));
        let top = self.open.pop().expect("a loop is open");
        let next = self.here() + 1;

        if moves.is_empty() {
            return self.end_block(End::Branch { lanes, more_than, yes: top, no: next });
        }
        self.end_block(End::Branch { lanes, more_than, yes: next, no: next + 1 });
        self.go(moves, top);
    }
}
