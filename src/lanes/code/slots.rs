//! Gives each value a row of memory. Values that branches and loops copy to each other share one where they can.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::lives::{Life, Live};
use super::{Fixed, SPARE, Slot, ZERO};
use crate::lanes::Traced;
use crate::lanes::program::Step;

/// Values that share a row, since no two of them are needed together.
struct Families<'a> {
    lives: &'a [Life],
    /// For each value, another of its family, or itself if it is the head.
    elder: Vec<usize>,
    /// The lives of each family of several, by its head.
    joint: FxHashMap<usize, Vec<Range<usize>>>,
}

impl Families<'_> {
    fn head(&self, mut value: usize) -> usize {
        while self.elder[value] != value {
            value = self.elder[value];
        }
        value
    }

    fn lives(&self, head: usize) -> &[Range<usize>] {
        self.joint.get(&head).map_or(std::slice::from_ref(&self.lives[head].steps), Vec::as_slice)
    }

    fn try_to_join(&mut self, value: usize, other: Traced) {
        let Traced::Step(other) = other else { return };
        let [one, other] = [value, other as usize].map(|value| self.head(value));

        let are_apart = |(x, y): (&Range<usize>, &Range<usize>)| x.end <= y.start || y.end <= x.start;
        let has_row = !self.lives[other].steps.is_empty();
        if has_row && iproduct!(self.lives(one), self.lives(other)).all(are_apart) {
            let both = [self.lives(one), self.lives(other)].concat();
            self.joint.insert(one.min(other), both);
            self.elder[one.max(other)] = one.min(other);
        }
    }

    /// From the start of the first of its lives to the end of the last.
    fn whole_life(&self, head: usize) -> Range<usize> {
        let whole = |x: Range<usize>, y: Range<usize>| x.start.min(y.start)..x.end.max(y.end);
        self.lives(head).iter().cloned().reduce(whole).unwrap_or_default()
    }
}

/// The rows of a whole program.
pub struct Rows {
    pub count: Slot,
    pub fixed: Vec<(Slot, Fixed)>,
    slots_of_fixed: FxHashMap<Fixed, Slot>,
    /// Those that each station uses in its own way.
    working: Vec<Slot>,
}

impl Rows {
    pub fn new() -> Rows {
        let slots_of_fixed = [(Fixed::Number(0), ZERO)].into_iter().collect();
        Rows { count: SPARE + 1, fixed: Vec::new(), slots_of_fixed, working: Vec::new() }
    }

    pub fn of_fixed(&mut self, fixed: Fixed) -> Slot {
        *self.slots_of_fixed.entry(fixed).or_insert_with(|| {
            self.fixed.push((self.count, fixed));
            self.count += 1;
            self.count - 1
        })
    }

    fn one_more(&mut self) -> Slot {
        self.working.push(self.count);
        self.count += 1;
        self.count - 1
    }

    /// The row of each value of a station, by step.
    pub fn assign(&mut self, live: &Live, lives: &[Life]) -> Vec<Slot> {
        let mut families = Families { lives, elder: (0..lives.len()).collect(), joint: FxHashMap::default() };
        for (value, node) in live.steps() {
            if let Step::Merge { before: one, after: other, .. } | Step::Carry { next: one, first: other } =
                node.step
            {
                families.try_to_join(value, one);
                families.try_to_join(value, other);
            }
        }

        let heads = (0..lives.len())
            .filter(|&value| families.elder[value] == value && !lives[value].steps.is_empty());
        let heads = heads.map(|head| (head, families.whole_life(head))).sorted_by_key(|(_, life)| life.start);

        let mut slots = vec![ZERO; lives.len()];
        let mut free = self.working.iter().rev().copied().collect_vec();
        let mut in_use = BinaryHeap::new();

        for (head, life) in heads {
            while let Some(&Reverse((end, slot))) = in_use.peek()
                && end <= life.start
            {
                in_use.pop();
                free.push(slot);
            }

            slots[head] = free.pop().unwrap_or_else(|| self.one_more());
            in_use.push(Reverse((life.end, slots[head])));
        }

        (0..lives.len()).map(|value| slots[families.head(value)]).collect()
    }
}
