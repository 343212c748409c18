//! Traces the stations of a program, until what each expects covers all that is sent to it.

use super::guess::Guess;
use super::{Traced, record, steps_of};
use crate::lanes::program::{Node, Program, Step};
use crate::lanes::{Carried, Mask};

/// Makes `state` what has been sent to the station that is being traced.
pub fn arrive(state: &mut impl Carried<Traced>) {
    state.zip(record(|trace| std::mem::take(&mut trace.inputs)), |value, input| *value = input);
}

/// Sends the fights in `lanes` to wait at `station`, with their `state`.
pub fn send(station: usize, lanes: Mask<Traced>, state: &mut impl Carried<Traced>) {
    if lanes.may_hold() {
        let values = state.numbers().into();
        record(|trace| trace.push_output(Step::Send { station, lanes: lanes.0, values }));
    }
}

#[derive(Clone, Default)]
struct Station {
    /// None until something is sent.
    inputs: Option<Vec<Guess>>,
    is_stale: bool,
}

impl Station {
    /// Allows for `values`, which are of the steps in `nodes`.
    fn expect(&mut self, values: &[Traced], nodes: &[Node]) {
        let first_guess = |&value: &Traced| match value {
            Traced::Step(_) => Guess::Within { span: value.span_in(nodes), has_grown: false },
            same => Guess::Always(same),
        };

        let Some(guesses) = &mut self.inputs else {
            return *self =
                Station { inputs: Some(values.iter().map(first_guess).collect()), is_stale: true };
        };
        for (guess, &value) in guesses.iter_mut().zip(values) {
            self.is_stale |= guess.allow(value, |value| value.span_in(nodes));
        }
    }

    fn begin(&self) {
        let input = |(place, guess): (usize, &Guess)| match *guess {
            Guess::Always(value) => value,
            Guess::Within { span, .. } => Traced::input(place, span),
        };

        let inputs = self.inputs.iter().flatten().enumerate().map(input).collect();
        record(|trace| trace.inputs = inputs);
    }
}

impl Program {
    /// Traces the `rule` of each of so many stations that fights can reach. They all start at the first.
    pub fn trace(count: usize, mut rule: impl FnMut(usize)) -> Program {
        let mut program = Program { stations: (0..count).map(|_| Vec::new()).collect() };
        let mut stations = vec![Station::default(); count];
        stations[0].is_stale = true;

        while let Some(place) = stations.iter().position(|station| station.is_stale) {
            stations[place].is_stale = false;
            let nodes = steps_of(|| {
                stations[place].begin();
                rule(place);
            });

            for node in &nodes {
                if let Step::Send { station, values, .. } = &node.step {
                    stations[*station].expect(values, &nodes);
                }
            }
            program.stations[place] = nodes;
        }
        program
    }
}
