//! What a rule can tell of each of two parties.
//!
//! Some of its values depend on just one party, and on no die. Those of them that the rest of the rule reads are all
//! that it knows of him. So two states of his that give the same such values, his *class*, give the same odds.

use super::live::{Need, Needs};
use super::program::{Node, Program, Step, values_after};
use super::trace::steps_of;
use super::{Lanes, Mask, Role, Span, Traced, Width};

/// The parties that a value depends on, as bits. A die counts as both.
type Parties = u8;
const BOTH: Parties = 0b11;

pub struct Reading {
    nodes: Vec<Node>,
    /// For each party, the steps that matter and that depend on him at most.
    steps: [Vec<usize>; 2],
    is_in_class: Vec<bool>,
    /// How many inputs a party has.
    inputs: usize,
}

/// The values that decide that of the step at `place`.
fn sources(nodes: &[Node], place: usize) -> Vec<Traced> {
    let lanes_of = |control: u32| match nodes[control as usize].step {
        Step::If(lanes) => lanes,
        Step::Loop { end } if let Step::EndLoop { again, .. } = nodes[end as usize].step => again,
        _ => unreachable!("it is no branch or loop"),
    };

    match nodes[place].step {
        Step::Apply(_, operands) => operands.into(),
        Step::Merge { branch, after, before } => vec![lanes_of(branch), after, before],
        Step::Carry { first, next } => {
            vec![lanes_of(nodes[place].within.expect("it is in a loop")), first, next]
        }
        Step::Loop { .. } => vec![lanes_of(place as u32)],
        Step::EndLoop { again, .. } => vec![again],
        Step::Ask { lanes, ref values, .. } | Step::Report { lanes, ref values, .. } => {
            values.iter().copied().chain([lanes]).collect()
        }
        _ => Vec::new(),
    }
}

fn step_of(value: Traced) -> Option<usize> {
    if let Traced::Step(step) = value { Some(step as usize) } else { None }
}

impl Reading {
    /// Traces `rule`, from the `inputs` of each party to its results.
    pub fn of<const N: usize>(
        inputs: [[Span; N]; 2],
        rule: impl FnOnce([[Traced; N]; 2]) -> Vec<Traced>,
    ) -> Reading {
        let nodes = steps_of(|| {
            let inputs = [0, 1]
                .map(|party| std::array::from_fn(|nth| Traced::input(party * N + nth, inputs[party][nth])));
            Traced::report(0, Role::Result, Mask::everywhere(), &rule(inputs));
        });

        let mut program = Program { stations: vec![nodes] };
        let needs = Needs::of(&program, Width::Ints).of.remove(0);
        let nodes = program.stations.remove(0);
        let live: Vec<usize> = (0..nodes.len()).filter(|&step| needs[step] != Need::None).collect();
        let parties = parties(&nodes, &live, N);

        let mut is_in_class = vec![false; nodes.len()];
        for &step in &live {
            if parties[step] == BOTH || matches!(nodes[step].step, Step::EndLoop { .. }) {
                sources(&nodes, step)
                    .into_iter()
                    .filter_map(step_of)
                    .for_each(|source| is_in_class[source] = true);
            }
        }

        let has_value = |step: usize| !matches!(nodes[step].step, Step::If(_) | Step::Nothing);
        let steps = [0, 1].map(|party| {
            live.iter()
                .copied()
                .filter(|&step| parties[step] & !(1 << party) == 0 && has_value(step))
                .collect()
        });
        Reading { nodes, steps, is_in_class, inputs: N }
    }

    /// Whether the results depend on a party's input at `place`.
    pub fn reads(&self, party: usize, place: usize) -> bool {
        let is_it = |&step: &usize| matches!(self.nodes[step].step, Step::Input(it) if it == party * self.inputs + place);
        self.steps[party].iter().any(is_it)
    }

    /// Makes `class` that of a party with these `inputs`. `values` is room to work in.
    pub fn classify(&self, party: usize, inputs: &[i32], values: &mut Vec<i32>, class: &mut Vec<i32>) {
        values.resize(self.nodes.len(), 0);
        class.clear();

        let steps = &self.steps[party];
        let mut nth = 0;
        while let Some(&step) = steps.get(nth) {
            let node = &self.nodes[step];
            let value =
                |value: Traced| step_of(value).map_or(value.known().unwrap_or(0), |step| values[step]);
            nth += 1;

            match node.step {
                Step::Input(place) => values[step] = inputs[place % self.inputs],
                Step::Apply(op, operands) => values[step] = op.of_numbers(operands.map(value)),
                Step::Merge { branch, after, before }
                    if let Step::If(lanes) = self.nodes[branch as usize].step =>
                {
                    values[step] = value(if value(lanes) != 0 { after } else { before })
                }
                Step::Loop { .. } => self.carry(step, true, values),
                Step::EndLoop { again, .. } if value(again) != 0 => {
                    let start = node.within.expect("it ends a loop") as usize;
                    self.carry(start, false, values);
                    nth = steps.partition_point(|&step| step <= start);
                }
                _ => {}
            }

            if self.is_in_class[step] {
                class.push(values[step]);
            }
        }
    }

    /// Gives the values that the loop at `start` carries their first numbers, or their next.
    fn carry(&self, start: usize, is_first: bool, values: &mut [i32]) {
        let value = |value: Traced| step_of(value).map_or(value.known().unwrap_or(0), |step| values[step]);
        let carried: Vec<i32> = values_after(&self.nodes, start)
            .map(|(_, step)| match *step {
                Step::Carry { first, next } => value(if is_first { first } else { next }),
                _ => 0,
            })
            .collect();

        values[start + 1..][..carried.len()].copy_from_slice(&carried);
    }
}

/// By step, for parties with so many `inputs` each.
fn parties(nodes: &[Node], live: &[usize], inputs: usize) -> Vec<Parties> {
    let mut parties = vec![0; nodes.len()];

    // A loop brings later values back to earlier ones.
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &step in live {
            let own = match nodes[step].step {
                Step::Input(place) => 1 << (place / inputs),
                Step::Die | Step::Ask { .. } | Step::Report { .. } => BOTH,
                _ => 0,
            };
            let all =
                sources(nodes, step).into_iter().filter_map(step_of).fold(own, |all, it| all | parties[it]);
            has_changed |= std::mem::replace(&mut parties[step], all) != all;
        }
    }
    parties
}
