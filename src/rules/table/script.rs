//! A table whose dice are written out beforehand, for worked examples.

use std::collections::VecDeque;

use super::{Event, Tabletop};
use crate::lanes::{Mask, One};

/// Throws the dice that it is given, and panics unless it is asked for exactly those.
pub struct Script {
    /// Those that are still to be thrown.
    pub dice: VecDeque<i32>,
    /// All that it has been told.
    pub events: Vec<Box<dyn Event>>,
}

impl Script {
    pub fn new(throws: &[&[i32]]) -> Script {
        Script { dice: throws.concat().into(), events: Vec::new() }
    }

    /// What `pick` takes from the events of one kind.
    pub fn all<E: Event + Copy, T>(&self, pick: impl Fn(E) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(|event| pick(event.get()?)).collect()
    }

    pub fn has_heard<E: Event + Copy + PartialEq>(&self, event: E) -> bool {
        self.all(Some).contains(&event)
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        assert!(
            self.dice.is_empty() || std::thread::panicking(),
            "these dice were not thrown: {:?}",
            self.dice
        );
    }
}

impl Tabletop<One> for Script {
    fn unseen_die(&mut self, thrown: Mask<One>) -> One {
        One(if thrown.holds() { self.dice.pop_front().expect("the script has another die") } else { 1 })
    }

    fn tell<E: Event, const N: usize>(
        &mut self,
        lanes: Mask<One>,
        values: [One; N],
        event: impl Fn([i32; N]) -> E,
    ) {
        if lanes.holds() {
            self.events.push(Box::new(event(values.map(|value| value.0))));
        }
    }
}
