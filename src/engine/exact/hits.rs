//! How a blow takes a fighter from one body to another.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::bodies::{Landing, State};
use super::duel::{Counters, Duel};
use super::duel_rules::{Fighter, Hit, Solvable};
use super::grid::{DOWN, Grid};
use super::odds::{EveryThrow, Odds};
use crate::lanes::{Carried, Lanes, Mask, One};
use crate::rules::fight::{self, Pooled, Scene, Wound};
use crate::rules::language::MAX_DICE;
use crate::rules::methods::kb3::exchange;
use crate::rules::quality::{Effect, Facts, Penniless};
use crate::rules::table::Tabletop;
use crate::rules::{Harm, Side};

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
            && scene
                .explodes(table, &self.facts(), face, One(count.dice), &mut Penniless, true.into())
                .holds();
        let left = count.left - 1 + i32::from(more);

        Count {
            left,
            dice: if left > 0 { count.dice + i32::from(more) } else { 0 },
            points: count.points.map(|points| points + face.0),
        }
    }

    /// What `deals` and `takes` add to its DM, once its dice have come to that `count`.
    pub fn more_points(&self, table: &mut EveryThrow, scene: &Scene, count: Count) -> i32 {
        let (total, struck) =
            (One(count.points.unwrap_or(0)), Mask::from(self.dice > 0 && self.facts.is_some()));
        scene.more_points(table, &self.facts(), total, [&mut Penniless, &mut Penniless], struck).0
    }

    /// The odds after all of its dice.
    pub fn thrown<S>(&self, scene: &Scene, victim: &fight::Fighter<One, S>) -> Odds<Thrown> {
        let plain = self.thrown_with(scene, victim, 0);
        if !scene.changes_points() {
            return plain;
        }

        // Its DM is known only after its dice. So they are followed under each DM, and kept where they lead to that one.
        let counts = plain.then(|_, thrown| thrown.count);
        let under = |more: i32| {
            let kept = self.thrown_with(scene, victim, more).then(|table, mut thrown| {
                let is_kept = self.more_points(table, scene, thrown.count) == more;
                thrown.count.points = thrown.count.points.map(|points| points + more);
                is_kept.then_some(thrown)
            });
            kept.0.into_iter().filter_map(|(thrown, chance)| Some((thrown?, chance))).collect_vec()
        };
        Odds(
            counts
                .then(|table, count| self.more_points(table, scene, count))
                .0
                .into_iter()
                .flat_map(|(more, _)| under(more))
                .collect(),
        )
    }

    /// The same, if its wound has so much `more` on its DM. Equal blows merge after each die, or there would be 6 to the
    /// power of the dice.
    fn thrown_with<S>(&self, scene: &Scene, victim: &fight::Fighter<One, S>, more: i32) -> Odds<Thrown> {
        let is_animal = victim.is_animal();
        let count =
            self.count(is_animal.holds() || scene.qualities.has(Effect::KnocksOut) || scene.changes_points());
        let wound = Wound::on(scene, victim, One(self.dm + more), Mask::from(self.dice > 0));
        let start = Thrown { rerolls_made: 0, wound, count };

        // With qualities, dice can go on long after nothing is left to lose.
        let may_add_dice = !scene.changes_points()
            && [Effect::DamageDice, Effect::Explodes].into_iter().any(|effect| scene.qualities.has(effect));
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

    pub fn land<S: Pooled<One> + Copy>(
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
            // Nothing that the solver takes in changes the striker.
            scene.after_blow(
                table,
                [&mut victim.clone(), &mut victim],
                &self.facts(),
                points,
                Mask::from(self.dice > 0),
            );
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
        let landing = self.land(table, duel.rules.book.scene(), self.victim(duel, from), wound, points);
        let bodies = &duel.bodies[self.victim];
        bodies.place(Landing { down: landing.down || bodies.falling().contains(&from), ..landing })
    }

    /// The odds of each number of re-rolls and body after. One who is down, and not just falling, is not struck.
    fn odds<B: Solvable>(&self, duel: &Duel<B>, body: usize) -> Odds<(usize, usize)> {
        if body < DOWN {
            return Odds::certain((0, body));
        }

        self.thrown(duel.rules.book.scene(), &self.victim(duel, body)).then(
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
        let mut before = victim_in_rows(hit.victim, duel.empty_grid());
        for (rerolls, moves) in self.moves(duel, hit).iter().enumerate() {
            if let Some(after) = after(rerolls) {
                let back = moves.iter().map(|&(from, to, chance)| (to, from, chance));
                before.add_rows(&victim_in_rows(hit.victim, after.clone()), back);
            }
        }

        victim_in_rows(hit.victim, before)
    }
}

/// Turns a grid so that the victim's bodies are its rows, or turns it back.
fn victim_in_rows(victim: Side, grid: Grid) -> Grid {
    if victim == Side::A { grid } else { grid.transposed() }
}

/// Once a burst is over, all that counts of a `victim` who was falling is his harm.
pub fn fallen<B: Solvable>(duel: &Duel<B>, victim: Side, grid: Grid) -> Grid {
    let bodies = &duel.bodies[victim];
    if bodies.falling().is_empty() {
        return grid;
    }

    let rests_at = |from: usize| {
        let harm = Harm::of(bodies.list[from].body, true).filter(|_| bodies.falling().contains(&from));
        (from, harm.map_or(from, |harm| harm as usize), 1.0)
    };
    let before = victim_in_rows(victim, grid);
    let mut after = before.empty_like();

    after.add_rows(&before, (0..before.rows).map(rests_at));
    victim_in_rows(victim, after)
}
