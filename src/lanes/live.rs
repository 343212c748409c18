//! Which steps of a program matter, and how exactly.

use rustc_hash::FxHashSet;

use super::program::{Node, Program, Role, Step};
use super::{Op, Span, Traced, Width};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    None,
    /// It is only ever compared, so it may stop at the top of its lanes unless what it is compared with does too.
    Capped,
    Exact,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub station: usize,
    pub step: usize,
}

pub struct Needs<'a> {
    program: &'a Program,
    /// The numbers that the lanes hold, and can tell from one that has overflowed.
    room: Span,
    /// By station and step.
    pub of: Vec<Vec<Need>>,
    /// The dice that no result depends on.
    pub spare_dice: FxHashSet<Place>,
    /// The places of the given numbers that are read.
    pub given: FxHashSet<u32>,
    /// Whether the lanes have room for every plain number, and can do every step.
    pub fits: bool,
    /// For each station, the steps that send to it.
    senders: Vec<Vec<Place>>,
    unvisited: Vec<Place>,
}

impl<'a> Needs<'a> {
    pub fn of(program: &'a Program, width: Width) -> Self {
        let mut needs = Needs {
            program,
            room: width.room(),
            of: program.stations.iter().map(|nodes| vec![Need::None; nodes.len()]).collect(),
            spare_dice: FxHashSet::default(),
            given: FxHashSet::default(),
            fits: true,
            senders: vec![Vec::new(); program.stations.len()],
            unvisited: Vec::new(),
        };
        let mut results = Vec::new();
        let mut extras = Vec::new();

        for (station, nodes) in program.stations.iter().enumerate() {
            for (step, node) in nodes.iter().enumerate() {
                let place = Place { station, step };
                match node.step {
                    Step::Send { station, .. } => {
                        needs.senders[station].push(place);
                        results.push(place);
                    }
                    Step::Sum { role, .. } | Step::Report { role, .. } => {
                        if role == Role::Result { &mut results } else { &mut extras }.push(place)
                    }
                    Step::Tell { .. } => extras.push(place),
                    _ => {}
                }
            }
        }

        needs.follow(results);
        needs.spare_dice = needs.follow(extras);
        needs
    }

    /// Marks all that `roots` depend on, and returns the dice among it that were not needed before.
    fn follow(&mut self, roots: Vec<Place>) -> FxHashSet<Place> {
        let mut dice = FxHashSet::default();
        roots.into_iter().for_each(|root| self.raise(root, Need::Exact));

        while let Some(place) = self.unvisited.pop() {
            let node = &self.program.stations[place.station][place.step];
            if matches!(node.step, Step::Die) {
                dice.insert(place);
            }
            self.visit(place, node);
        }
        dice
    }

    fn raise(&mut self, place: Place, need: Need) {
        // Whatever fits is exact anyway, and so is needed in only one way.
        let span = self.program.stations[place.station][place.step].span;
        let need = if span.high <= self.room.high { Need::Exact } else { need };

        let known = &mut self.of[place.station][place.step];
        if *known < need {
            *known = need;
            self.unvisited.push(place);
        }
    }

    fn mark(&mut self, station: usize, value: Traced, need: Need) {
        match value {
            Traced::Step(step) => self.raise(Place { station, step: step as usize }, need),
            Traced::Given { place, .. } => drop(self.given.insert(place)),
            Traced::Number(number) => {
                self.fits &= self.room.has(number) || number > 0 && need == Need::Capped
            }
        }
    }

    fn visit(&mut self, Place { station, step }: Place, node: &'a Node) {
        let need = self.of[station][step];
        let mut mark = |value, need| self.mark(station, value, need);
        if let Some(within) = node.within {
            mark(Traced::Step(within), Need::Exact);
        }

        match node.step {
            Step::Input(place) => self.mark_senders(station, place, need),
            Step::Apply(op, operands) => self.mark_operands(station, op, operands, need),
            Step::Merge { branch, after, before } => {
                mark(Traced::Step(branch), Need::Exact);
                mark(after, need);
                mark(before, need);
            }
            Step::Carry { first, next } => {
                mark(first, need);
                mark(next, need);
            }
            Step::Loop { end } => mark(Traced::Step(end), Need::Exact),
            Step::EndLoop { again, more_than } => {
                [again, more_than].into_iter().for_each(|it| mark(it, Need::Exact))
            }
            Step::If(value) | Step::Sum { value, .. } | Step::Send { lanes: value, .. } => {
                mark(value, Need::Exact)
            }
            Step::Ask { lanes, ref values, .. }
            | Step::Tell { lanes, ref values, .. }
            | Step::Report { lanes, ref values, .. } => {
                values.iter().chain([&lanes]).for_each(|&value| mark(value, Need::Exact))
            }
            Step::Signal(_) | Step::Die | Step::EndIf { .. } | Step::Nothing => {}
        }
    }

    fn mark_senders(&mut self, station: usize, place: usize, need: Need) {
        for nth in 0..self.senders[station].len() {
            let sender = self.senders[station][nth];
            if let Step::Send { values, .. } = &self.program.stations[sender.station][sender.step].step {
                self.mark(sender.station, values[place], need);
            }
        }
    }

    fn mark_operands(&mut self, station: usize, op: Op, operands: [Traced; 3], need: Need) {
        use Need::{Capped, Exact};

        let [x, y, _] = operands.map(|operand| operand.span_in(&self.program.stations[station]));
        let is_beyond = |span: Span| span.low > self.room.high;
        let needs = match op {
            Op::Add => [if y.low >= 0 { need } else { Exact }, if x.low >= 0 { need } else { Exact }],
            Op::Sub => [if y.high <= 0 { need } else { Exact }, Exact],
            Op::SubToZero => [Exact, Capped],
            Op::Min | Op::Above | Op::Equal if is_beyond(x) => [Capped, Exact],
            Op::Min | Op::Above | Op::Equal if is_beyond(y) => [Exact, Capped],
            Op::Min | Op::Above | Op::Equal => [Capped; 2],
            Op::Max => [need; 2],
            Op::And | Op::AndNot | Op::Select => [Exact, need],
            Op::Or | Op::Parity | Op::HalfUp | Op::Mul => [Exact; 2],
        };

        self.fits &= op != Op::Mul || self.room == Span::ANY;
        for (operand, need) in operands.into_iter().zip([needs[0], needs[1], need]) {
            self.mark(station, operand, need);
        }
    }
}

impl Program {
    /// The places of the given numbers that it reads.
    pub fn given_that_matter(&self) -> FxHashSet<u32> {
        Needs::of(self, Width::Ints).given
    }
}
