//! Shares out each state among the outcomes of a rule that changes no body.

use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use itertools::iproduct;
use rustc_hash::FxHashMap;

use super::duel::{Duel, Key};
use super::duel_rules::{Moment, Solvable};
use super::grid::Grid;
use super::odds::Odds;
use super::reading::{inputs, scores_read};
use crate::engine::numbered::Numbered;
use crate::lanes::{One, Reading};
use crate::rules::Side;
use crate::rules::fight::Duellists;

/// The chance of one outcome in each state.
pub struct Share<O> {
    pub outcome: O,
    class_of_row: Rc<[usize]>,
    /// A row of chances for each class of a's bodies; empty where they are all zero.
    rows: Vec<Vec<f64>>,
}

impl<O> Share<O> {
    /// An outcome that has the same chance in every state of `grid`.
    pub fn everywhere(outcome: O, chance: f64, grid: &Grid) -> Self {
        Share { outcome, class_of_row: vec![0; grid.rows].into(), rows: vec![vec![chance; grid.columns]] }
    }

    /// Adds this outcome's share of `grid` to `sum`.
    pub fn add_to(&self, sum: &mut Grid, grid: &Grid) {
        let rows =
            self.class_of_row.iter().map(|&class| Some(&self.rows[class][..]).filter(|row| !row.is_empty()));
        sum.add_weighted(grid, rows);
    }

    pub fn of(&self, grid: &Grid) -> Grid {
        let mut share = grid.empty_like();
        self.add_to(&mut share, grid);
        share
    }
}

/// Remembers a rule's odds for each pair of classes.
pub struct Split<O> {
    reading: Arc<Reading>,
    classes: Numbered<Vec<i32>>,
    outcomes: Numbered<O>,
    known: FxHashMap<[usize; 2], Vec<(usize, f64)>>,
}

/// Past this many pairs the memory starts afresh, so that a strategy which reads everything cannot fill it.
const MOST_KNOWN: usize = 1 << 18;

/// One side's bodies, sorted into classes.
struct Sorted {
    /// For each body, the place of its class in `examples`.
    places: Vec<usize>,
    examples: Vec<Example>,
}

/// A class, and one body of it.
#[derive(Clone, Copy)]
struct Example {
    class: usize,
    body: usize,
}

impl<O: Clone + Eq + Hash> Split<O> {
    /// For the rule whose `reading` this is.
    pub fn new<B: Solvable>(duel: &Duel<B>, reading: impl Into<Arc<Reading>>) -> Self {
        let reading = reading.into();
        for side in Side::ALL {
            assert!(
                scores_read(&reading, side) <= duel.bodies[side].scores_read,
                "a rule reads a score that is sorted"
            );
        }

        Split {
            reading,
            classes: Numbered::default(),
            outcomes: Numbered::default(),
            known: FxHashMap::default(),
        }
    }

    fn sort<B: Solvable>(&mut self, duel: &Duel<B>, side: Side, key: Key, moment: Moment<One>) -> Sorted {
        let mut here = Numbered::default();
        let mut sorted = Sorted { places: Vec::new(), examples: Vec::new() };
        let [mut values, mut class] = [Vec::new(), Vec::new()];

        for (body, state) in duel.bodies[side].list.iter().enumerate() {
            let inputs =
                inputs(state.body.scores(), state.taken, key[side].map(One), moment).map(|input| input.0);
            self.reading.classify(side as usize, &inputs, &mut values, &mut class);

            // Comparing empty lists is slow enough on some CPUs to take a third of the solver's time.
            class.push(0);
            let class = self.classes.number(&class[..]);
            let place = here.number(&class);
            if place == sorted.examples.len() {
                sorted.examples.push(Example { class, body });
            }
            sorted.places.push(place);
        }

        sorted
    }

    /// Each outcome of the `rule` among the states of `key`.
    pub fn shares<B: Solvable>(
        &mut self,
        duel: &Duel<B>,
        key: Key,
        moment: Moment<One>,
        mut rule: impl FnMut(Duellists<One, B>) -> Odds<O>,
    ) -> Vec<Share<O>> {
        if self.known.len() > MOST_KNOWN {
            self.known.clear();
        }

        let [rows, columns] = Side::ALL.map(|side| self.sort(duel, side, key, moment));

        // For each outcome that comes up here, its chance for each pair of classes.
        let pairs = rows.examples.len() * columns.examples.len();
        let mut here = Numbered::default();
        let mut chances: Vec<Vec<f64>> = Vec::new();
        for (pair, (a, b)) in iproduct!(&rows.examples, &columns.examples).enumerate() {
            let odds = self.known.entry([a.class, b.class]).or_insert_with(|| {
                let odds = rule(duel.fighters(key, [a.body, b.body])).0;
                odds.into_iter().map(|(outcome, chance)| (self.outcomes.number(&outcome), chance)).collect()
            });

            for &(outcome, chance) in &*odds {
                let place = here.number(&outcome);
                chances.resize_with(here.list.len(), || vec![0.0; pairs]);
                chances[place][pair] = chance;
            }
        }

        if duel.audited {
            self.audit(&rows, &columns, |bodies| rule(duel.fighters(key, bodies)));
        }

        let spread = |by_class: &[f64]| match by_class.iter().any(|&chance| chance > 0.0) {
            true => columns.places.iter().map(|&class| by_class[class]).collect(),
            false => Vec::new(),
        };
        let class_of_row: Rc<[usize]> = rows.places.into();
        let share = |(&outcome, chances): (&usize, Vec<f64>)| Share {
            outcome: self.outcomes.list[outcome].clone(),
            class_of_row: class_of_row.clone(),
            rows: chances.chunks(columns.examples.len()).map(spread).collect(),
        };

        here.list.iter().zip(chances).map(share).collect()
    }

    /// Asks the rule about every body of each side, and holds its answers to those of their classes.
    fn audit(&self, rows: &Sorted, columns: &Sorted, mut rule: impl FnMut([usize; 2]) -> Odds<O>) {
        for step in 0..rows.places.len().max(columns.places.len()) {
            let bodies = [step % rows.places.len(), step % columns.places.len()];
            let classes = [(rows, bodies[0]), (columns, bodies[1])]
                .map(|(side, body)| side.examples[side.places[body]].class);

            let odds = rule(bodies).0;
            let remembered =
                self.known[&classes].iter().map(|&(outcome, chance)| (&self.outcomes.list[outcome], chance));
            assert!(
                remembered.eq(odds.iter().map(|(outcome, chance)| (outcome, *chance))),
                "a rule reads more of a fighter than its class holds"
            );
        }
    }
}
