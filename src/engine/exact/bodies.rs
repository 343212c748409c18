//! The bodies that a fighter can come to have.

use rustc_hash::FxHashMap;

use super::duel_rules::{DuelRules, Solvable};
use super::grid::DOWN;
use super::odds::Odds;
use crate::lanes::One;
use crate::rules::character::MAX_SCORE;
use crate::rules::fight::{self, Body, Wound};
use crate::rules::{Harm, Side};

/// All that blows have done to a fighter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    pub body: Body<One>,
    /// By an animal.
    pub taken: One,
}

impl State {
    pub fn of<S>(fighter: &fight::Fighter<One, S>) -> State {
        State { body: fighter.body, taken: fighter.taken }
    }

    fn of_man(body: Body<One>) -> State {
        State { body, taken: One(0) }
    }
}

/// The victim, once a blow has landed and he has faced any hazard.
pub struct Landing {
    pub state: State,
    pub down: bool,
}

/// The most dice and the highest DM that a blow can have.
#[derive(Clone, Copy, Default)]
pub struct Largest {
    pub dice: i32,
    bonus: i32,
}

impl Largest {
    pub fn allow(&mut self, dice: i32, dm: i32) {
        *self = Largest { dice: self.dice.max(dice), bonus: self.bonus.max(dm).min(MAX_SCORE) };
    }
}

pub struct Bodies {
    pub list: Vec<State>,
    places: FxHashMap<State, usize>,
    /// The rules read no characteristic after so many, so the order of the rest does not matter.
    pub scores_read: usize,
}

impl Bodies {
    /// Every body that blows up to the `largest` can leave `side` with, and perhaps a few more.
    pub fn of<B: Solvable>(rules: &DuelRules<B>, side: Side, largest: Largest, scores_read: usize) -> Bodies {
        let scene = rules.book.scene();
        let mut victim = rules.fresh[side];
        let is_animal = victim.is_animal().holds();

        let list = [[0, 1, 1], [0, 0, 1], [0, 0, 0]].map(|scores| State::of_man(Body::new(scores))).to_vec();
        let scores_read = if is_animal { 3 } else { scores_read };
        let mut bodies = Bodies { list, places: FxHashMap::default(), scores_read };
        bodies.learn(State::of(&victim));
        if is_animal {
            (1..victim.unconscious_at.0)
                .for_each(|taken| bodies.learn(State { body: victim.body, taken: One(taken) }));
            return bodies;
        }

        let mut next = DOWN;
        while let Some(&State { body, .. }) = bodies.list.get(next) {
            victim.body = body;
            let Largest { dice, bonus } = largest;
            let largest_group = if victim.is_wounded().holds() { bonus.max(6) } else { 6 * dice + bonus };

            for points in 1..=largest_group.min(MAX_SCORE) {
                let after = Odds::of(|table| {
                    Wound::on(scene, &victim, One(0), true.into()).land(table, scene, One(points))
                });
                after.0.into_iter().for_each(|(body, _)| bodies.learn(State::of_man(body)));
            }
            next += 1;
        }

        bodies
    }

    fn sorted(&self, state: State) -> State {
        let mut scores = state.body.scores();
        scores[self.scores_read..].sort_by_key(|score| score.0);
        State { body: Body::new(scores), ..state }
    }

    fn learn(&mut self, state: State) {
        let state = self.sorted(state);
        if state.body.has_no_zero().holds() && !self.places.contains_key(&state) {
            self.places.insert(state, self.list.len());
            self.list.push(state);
        }
    }

    pub fn place(&self, Landing { state, down }: Landing) -> usize {
        Harm::of(state.body, down).map_or_else(|| self.places[&self.sorted(state)], |harm| harm as usize)
    }
}
