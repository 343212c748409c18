//! The bodies that a fighter can come to have, and how a blow takes him from one to another.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::grid::Grid;
use super::odds::{EveryThrow, Odds};
use super::referee::{Fighter, Referee, Solvable};
use super::{Counters, Duel};
use crate::lanes::{Carried, Lanes, Mask, One};
use crate::rules::character::MAX_SCORE;
use crate::rules::fight::{self, Body, Scene, Wound};
use crate::rules::language::MAX_DICE;
use crate::rules::methods::kb3::exchange;
use crate::rules::quality::{Effect, Facts};
use crate::rules::table::Table;
use crate::rules::{Harm, Side};

/// The first bodies stand for each [`Harm`]. The one after them is the starting one.
pub const DOWN: usize = Harm::COUNT;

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
    pub fn of<B: Solvable>(referee: &Referee<B>, side: Side, largest: Largest, scores_read: usize) -> Bodies {
        let scene = referee.book.scene();
        let mut victim = referee.fresh[side];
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

    fn place(&self, Landing { state, down }: Landing) -> usize {
        Harm::of(state.body, down).map_or_else(|| self.places[&self.sorted(state)], |harm| harm as usize)
    }
}

/// A blow that is about to be thrown.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hit {
    pub victim: Side,
    pub dice: i32,
    pub dm: i32,
    pub hazard: bool,
    /// After 0, 1, 2... re-rolls, the faces that the striker re-rolls, as bits. None beyond its end.
    pub rerolls: Vec<u8>,
    /// What its formulas saw as it began, if some are worked out only as its dice fall.
    pub facts: Option<Box<[i32]>>,
}

/// A blow after some of its dice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Thrown {
    pub rerolls_made: usize,
    pub wound: Wound<One>,
    pub count: Count,
}

/// How far the dice of a blow have got.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Count {
    pub left: i32,
    /// Those that it has earned so far. It is 0 once all are thrown, so that equal blows merge.
    dice: i32,
    /// With the DM, where they matter.
    pub points: Option<i32>,
}

/// The victim, once a blow has landed and he has faced any hazard.
pub struct Landing {
    pub state: State,
    pub down: bool,
}

impl Hit {
    /// The victim with this one of his bodies. A blow does not look at his counters.
    pub fn victim<B: Solvable>(&self, duel: &Duel<B>, body: usize) -> Fighter<One, B> {
        duel.fighter(self.victim, Counters::default(), body)
    }

    fn facts(&self) -> Facts<One> {
        let mut facts = Facts::default();
        self.facts.iter().for_each(|numbers| facts.zip(numbers, |fact, &number| *fact = One(number)));
        facts
    }

    /// The most dice that it can come to.
    pub fn most_dice(&self, scene: &Scene) -> i32 {
        if scene.qualities.has(Effect::Explodes) { self.dice.max(MAX_DICE) } else { self.dice }
    }

    pub fn begin<S>(&self, scene: &Scene, victim: &fight::Fighter<One, S>) -> Wound<One> {
        Wound::on(scene, victim, One(self.dm), Mask::from(self.dice > 0))
    }

    /// Before any die is thrown.
    pub fn count(&self, with_points: bool) -> Count {
        Count { left: self.dice, dice: self.dice, points: with_points.then_some(self.dm) }
    }

    /// After one more die, whose `face` stands.
    pub fn counted(&self, table: &mut EveryThrow, scene: &Scene, count: Count, face: One) -> Count {
        let more = self.facts.is_some()
            && scene.explodes(table, &self.facts(), face, One(count.dice), true.into()).holds();
        let left = count.left - 1 + i32::from(more);

        Count {
            left,
            dice: if left > 0 { count.dice + i32::from(more) } else { 0 },
            points: count.points.map(|points| points + face.0),
        }
    }

    /// The odds after all of its dice. Equal blows merge after each die, or there would be 6 to the power of the dice.
    pub fn thrown<S>(&self, scene: &Scene, victim: &fight::Fighter<One, S>) -> Odds<Thrown> {
        let is_animal = victim.is_animal();
        let count = self.count(is_animal.holds() || scene.qualities.has(Effect::KnocksOut));
        let start = Thrown { rerolls_made: 0, wound: self.begin(scene, victim), count };

        // With qualities, dice can go on long after nothing is left to lose.
        let may_add_dice =
            [Effect::DamageDice, Effect::Explodes].into_iter().any(|effect| scene.qualities.has(effect));
        Odds::certain(start).until(
            |thrown| thrown.count.left == 0 || may_add_dice && thrown.wound.is_fatal().holds(),
            |table, Thrown { rerolls_made, mut wound, count }| {
                let first = table.die(true.into());
                let again = self.rerolls.get(rerolls_made).is_some_and(|faces| faces >> first.0 & 1 == 1);
                let face = if again { table.die(true.into()) } else { first };

                wound.add(table, scene, face.only_where(!is_animal));
                Thrown {
                    rerolls_made: rerolls_made + usize::from(again),
                    wound,
                    count: self.counted(table, scene, count, face),
                }
            },
        )
    }

    pub fn land<S>(
        &self,
        table: &mut EveryThrow,
        scene: &Scene,
        mut victim: fight::Fighter<One, S>,
        wound: Wound<One>,
        points: Option<i32>,
    ) -> Landing {
        let points = One(points.filter(|_| self.dice > 0).unwrap_or(0)).max(0);
        victim.body = wound.land(table, scene, One(0));
        victim.take_as_animal(points);

        if self.facts.is_some() {
            scene.after_blow(table, &mut victim, &self.facts(), points, Mask::from(self.dice > 0));
        }
        exchange::hazard(table, &mut victim, self.hazard.into());
        Landing { state: State::of(&victim), down: victim.is_down().holds() }
    }

    /// The place that the victim's body comes to from place `from`, once `wound` has landed.
    pub fn place_after<B: Solvable>(
        &self,
        duel: &Duel<B>,
        table: &mut EveryThrow,
        from: usize,
        wound: Wound<One>,
        points: Option<i32>,
    ) -> usize {
        let landing = self.land(table, duel.referee.book.scene(), self.victim(duel, from), wound, points);
        duel.bodies[self.victim].place(landing)
    }

    /// The odds of each number of re-rolls and body after. One who is down already is not struck.
    fn odds<B: Solvable>(&self, duel: &Duel<B>, body: usize) -> Odds<(usize, usize)> {
        if body < DOWN {
            return Odds::certain((0, body));
        }

        self.thrown(duel.referee.book.scene(), &self.victim(duel, body)).then(
            |table, Thrown { rerolls_made, wound, count }| {
                (rerolls_made, self.place_after(duel, table, body, wound, count.points))
            },
        )
    }
}

/// For each number of re-rolls, the moves from body to body with their chances.
type Moves = Vec<Vec<(usize, usize, f64)>>;

/// Remembers what each kind of hit does.
#[derive(Default)]
pub struct Hits(FxHashMap<Hit, Rc<Moves>>);

impl Hits {
    fn moves<B: Solvable>(&mut self, duel: &Duel<B>, hit: &Hit) -> Rc<Moves> {
        if !self.0.contains_key(hit) {
            let mut moves = Moves::new();
            for from in 0..duel.bodies[hit.victim].list.len() {
                for ((rerolls, to), chance) in hit.odds(duel, from).0 {
                    moves.resize(moves.len().max(rerolls + 1), Vec::new());
                    moves[rerolls].push((from, to, chance));
                }
            }

            self.0.insert(hit.clone(), Rc::new(moves));
        }

        self.0[hit].clone()
    }

    /// The chances after `hit`, for each number of re-rolls.
    pub fn land<B: Solvable>(&mut self, duel: &Duel<B>, hit: &Hit, before: Grid) -> Vec<Grid> {
        // Often only a few of the striker's bodies can make this hit, and the rest need no work.
        let strikers = before.occupied(hit.victim.other());
        let before = before.gathered(hit.victim.other(), &strikers);
        let empty: Vec<bool> =
            (0..before.rows).map(|row| before.row(row).iter().all(|&cell| cell == 0.0)).collect();
        let after = |moves: &Vec<(usize, usize, f64)>| {
            let mut after = before.empty_like();
            let mut whole = duel.empty_grid();
            after.add_rows(&before, moves.iter().copied().filter(|&(from, ..)| !empty[from]));
            whole.scatter(hit.victim.other(), &strikers, &after);
            whole
        };

        self.moves(duel, hit).iter().map(after).collect()
    }

    /// What each state is worth before `hit`, given its worth after each number of re-rolls.
    pub fn worth<'a, B: Solvable>(
        &mut self,
        duel: &Duel<B>,
        hit: &Hit,
        after: impl Fn(usize) -> Option<&'a Grid>,
    ) -> Grid {
        let mut before = victim_in_rows(hit, duel.empty_grid());
        for (rerolls, moves) in self.moves(duel, hit).iter().enumerate() {
            if let Some(after) = after(rerolls) {
                let back = moves.iter().map(|&(from, to, chance)| (to, from, chance));
                before.add_rows(&victim_in_rows(hit, after.clone()), back);
            }
        }

        victim_in_rows(hit, before)
    }
}

/// Turns a grid so that the victim's bodies are its rows, or turns it back.
fn victim_in_rows(hit: &Hit, grid: Grid) -> Grid {
    if hit.victim == Side::A { grid } else { grid.transposed() }
}
