//! The bodies that a fighter can come to have.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::duel_rules::{DuelRules, Solvable};
use super::grid::DOWN;
use super::odds::Odds;
use crate::engine::numbered::Numbered;
use crate::lanes::One;
use crate::rules::character::MAX_SCORE;
use crate::rules::fight::{self, Body, Scene, Wound};
use crate::rules::quality::Effect;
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

    fn stands(self) -> bool {
        self.body.has_no_zero().holds()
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
        *self = Largest { dice: self.dice.max(dice), bonus: self.bonus.max(dm).min(3 * MAX_SCORE) };
    }
}

/// First comes one for each [`Harm`], then those with which he stands, and last any with which he is falling.
pub struct Bodies {
    pub list: Vec<State>,
    standing: FxHashMap<State, usize>,
    /// He is down, but more blows of the same burst may land on him.
    falling: FxHashMap<State, usize>,
    /// The rules read no characteristic after so many, so the order of the rest does not matter.
    pub scores_read: usize,
}

impl Bodies {
    /// Every body that blows up to the `largest` can leave `side` with, and perhaps a few more.
    pub fn of<B: Solvable>(
        rules: &DuelRules<B>,
        side: Side,
        largest: Largest,
        scores_read: usize,
        is_hit_late: bool,
    ) -> Bodies {
        let fresh = rules.fresh[side];
        let list = [[0, 1, 1], [0, 0, 1], [0, 0, 0]].map(|scores| State::of_man(Body::new(scores))).to_vec();
        let scores_read = if fresh.is_animal().holds() { 3 } else { scores_read };
        let mut bodies =
            Bodies { list, standing: FxHashMap::default(), falling: FxHashMap::default(), scores_read };

        let mut found = Numbered::default();
        found.number(&bodies.sorted(State::of(&fresh)));

        let mut next = 0;
        while let Some(&state) = found.list.get(next) {
            for after in after_a_group(rules.book.scene(), fresh, state, largest) {
                if is_hit_late || after.stands() {
                    found.number(&bodies.sorted(after));
                }
            }
            next += 1;
        }

        for &state in found.list.iter().filter(|state| state.stands()) {
            bodies.standing.insert(state, bodies.list.len());
            bodies.list.push(state);
        }

        let may_be_knocked_out = rules.qualities().has(Effect::KnocksOut);
        for &state in found.list.iter().filter(|state| is_hit_late && (may_be_knocked_out || !state.stands()))
        {
            bodies.falling.insert(state, bodies.list.len());
            bodies.list.push(state);
        }
        bodies
    }

    fn sorted(&self, state: State) -> State {
        let mut scores = state.body.scores();
        scores[self.scores_read..].sort_by_key(|score| score.0);
        State { body: Body::new(scores), ..state }
    }

    /// The places of those with which he is falling.
    pub fn falling(&self) -> Range<usize> {
        DOWN + self.standing.len()..self.list.len()
    }

    pub fn place(&self, Landing { state, down }: Landing) -> usize {
        match Harm::of(state.body, down) {
            None => self.standing[&self.sorted(state)],
            Some(harm) if self.falling.is_empty() => harm as usize,
            Some(_) => self.falling[&self.sorted(state)],
        }
    }
}

/// What one more group of points may make of a `victim` in this `state`.
fn after_a_group<S>(
    scene: &Scene,
    mut victim: fight::Fighter<One, S>,
    state: State,
    largest: Largest,
) -> Vec<State> {
    if victim.is_animal().holds() {
        victim.taken = state.taken;
        victim.take_as_animal(One(1));
        return vec![State::of(&victim)];
    }

    victim.body = state.body;
    let Largest { dice, bonus } = largest;
    let largest_group = if victim.is_wounded().holds() { bonus.max(6) } else { 6 * dice + bonus };

    let after = |points| {
        Odds::of(|table| Wound::on(scene, &victim, One(0), true.into()).land(table, scene, One(points))).0
    };
    (1..=largest_group.min(3 * MAX_SCORE)).flat_map(after).map(|(body, _)| State::of_man(body)).collect()
}
