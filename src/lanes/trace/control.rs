//! Branches and loops, with the values that they carry.

use super::guess::Guess;
use super::{Trace, Traced, record};
use crate::lanes::program::Step;
use crate::lanes::{Carried, Lanes, Mask};

impl Trace {
    /// The steps that follow stand within this one.
    fn open(&mut self, step: Step) -> u32 {
        let place = self.next_place();
        self.push_effect(step);
        self.within = Some(place);
        place
    }

    fn close(&mut self, opening: u32) {
        self.within = self.nodes[opening as usize].within;
    }
}

pub fn when<S: Carried<Traced>>(lanes: Mask<Traced>, state: &mut S, body: impl FnOnce(&mut S)) {
    match lanes.0.known() {
        Some(0) => return,
        Some(_) => return body(state),
        None => {}
    }

    let before = state.numbers();
    let branch = record(|trace| trace.open(Step::If(lanes.0)));
    body(state);

    record(|trace| {
        let end = trace.nodes.len();
        trace.close(branch);
        trace.push_effect(Step::EndIf { branch });

        state.zip(before, |value, before| {
            if *value != before {
                let span = trace.span(*value).or(trace.span(before));
                *value = trace.push(Step::Merge { branch, after: *value, before }, span);
            }
        });
        trace.nodes[branch as usize..end].iter_mut().for_each(|node| node.is_hidden = true);
    });
}

impl Traced {
    /// Runs `body`, and again while it returns more than so many `lanes`, a plain number or a signal. It changes only `state`.
    pub fn repeat_while_more_than<S: Carried<Traced>>(
        lanes: Traced,
        state: &mut S,
        mut body: impl FnMut(&mut S) -> Mask<Traced>,
    ) {
        let first = state.numbers();
        let mut guesses: Vec<Guess> = first.iter().copied().map(Guess::Always).collect();

        loop {
            let start = record(|trace| trace.begin_loop(state, &first, &guesses));
            let Mask(again) = body(state);
            let next = state.numbers();

            if record(|trace| trace.end_loop(start, &mut guesses, &next, again, lanes)) {
                return;
            }
        }
    }
}

impl Trace {
    fn begin_loop(&mut self, state: &mut impl Carried<Traced>, first: &[Traced], guesses: &[Guess]) -> u32 {
        let start = self.open(Step::Loop { end: 0 });

        state.zip(first.iter().zip(guesses), |value, (&first, guess)| {
            *value = match *guess {
                Guess::Always(_) => first,
                Guess::Within { span, .. } => self.push(Step::Carry { first, next: first }, span),
            }
        });
        start
    }

    /// Ends the loop if the guesses have held, and returns whether they have. If not, it takes its steps back.
    fn end_loop(
        &mut self,
        start: u32,
        guesses: &mut [Guess],
        next: &[Traced],
        again: Traced,
        more_than: Traced,
    ) -> bool {
        let carries_nothing = guesses.iter().all(|guess| matches!(guess, Guess::Always(_)));
        if again == Traced::Number(0) && carries_nothing {
            self.close(start);
            self.nodes[start as usize].step = Step::Nothing;
            return true;
        }

        let mut have_held = true;
        for (guess, &value) in guesses.iter_mut().zip(next) {
            have_held &= !guess.allow(value, |value| self.span(value));
        }
        if !have_held {
            self.close(start);
            self.nodes.truncate(start as usize);
            return false;
        }

        let carried = guesses.iter().zip(next).filter(|(guess, _)| matches!(guess, Guess::Within { .. }));
        for (node, (_, &value)) in self.nodes[start as usize + 1..].iter_mut().zip(carried) {
            if let Step::Carry { next, .. } = &mut node.step {
                *next = value;
            }
        }

        self.nodes[start as usize].step = Step::Loop { end: self.next_place() };
        self.push_effect(Step::EndLoop { again, more_than });
        self.close(start);
        true
    }
}
