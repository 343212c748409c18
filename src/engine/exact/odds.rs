//! Runs a rule through every way that its dice can fall.

use std::cell::Cell;
use std::hash::Hash;
use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use crate::lanes::{Lanes, Mask, One};
use crate::rules::language::MAX_SIDES;
use crate::rules::table::{Tabletop, Throw, boon};

/// More dice than any one throw has: a check against the highest score.
const MOST_DICE: usize = 36;

/// For each number of dice, the chance of each total from the lowest up.
static TOTALS: LazyLock<Vec<Vec<f64>>> = LazyLock::new(|| {
    let one_more = |fewer: &Vec<f64>| {
        let chance = |total: usize| {
            fewer[total.saturating_sub(5)..fewer.len().min(total + 1)].iter().sum::<f64>() / 6.0
        };

        Some((0..fewer.len() + 5).map(chance).collect())
    };

    std::iter::successors(Some(vec![1.0]), one_more).take(MOST_DICE + 1).collect()
});

/// For each number of sides, the chance of each face.
static FACES: LazyLock<Vec<Vec<f64>>> =
    LazyLock::new(|| (0..=MAX_SIDES).map(|sides| vec![1.0 / f64::from(sides); sides as usize]).collect());

/// The most dice that a throw with a boon may have, with those that are dropped.
pub const MOST_WITH_BOON: i32 = 7;

/// How much of a throw the rules tell apart. Each step makes many more paths.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sight {
    #[default]
    Total,
    FirstDie,
    Doubles,
}

/// What the dice that are kept of a throw can come to.
struct Kept {
    throws: Vec<Throw<One>>,
    chances: Vec<f64>,
}

impl Kept {
    /// It is worked out once, since it takes every way in which all the dice can fall.
    fn of(dice: One, boon: One, sight: Sight) -> &'static Kept {
        const BOONS: usize = 2 * boon::MOST as usize + 1;
        static KNOWN: [[[OnceLock<Kept>; 3]; BOONS]; MOST_DICE] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];

        KNOWN[dice.0 as usize][(boon.0 + boon::MOST) as usize][sight as usize].get_or_init(|| {
            let odds = Odds::of(|table| {
                let Throw { total, first, doubles } = boon::throw(table, dice, boon, true.into());
                Throw {
                    total,
                    first: first.only_where(sight != Sight::Total),
                    doubles: doubles & (sight == Sight::Doubles),
                }
            });

            let (throws, chances) = odds.0.into_iter().unzip();
            Kept { throws, chances }
        })
    }
}

/// A table that follows one path of throws, and then moves on to the next like an odometer.
#[derive(Default)]
pub struct EveryThrow {
    /// The chances of the results of each throw, and which of those this path takes.
    path: Vec<(&'static [f64], usize)>,
    depth: usize,
    pub sight: Sight,
}

impl EveryThrow {
    /// Lets the rule throw the same dice again.
    pub fn rewind(&mut self) {
        self.depth = 0;
    }

    /// The result that this path takes, of a throw with these `chances`.
    fn take(&mut self, chances: &'static [f64]) -> usize {
        if self.depth == self.path.len() {
            self.path.push((chances, 0));
        }

        self.depth += 1;
        self.path[self.depth - 1].1
    }

    fn next_path(&mut self) -> bool {
        self.rewind();
        while let Some((chances, result)) = self.path.pop() {
            if result + 1 < chances.len() {
                self.path.push((chances, result + 1));
                return true;
            }
        }

        false
    }
}

impl Tabletop<One> for EveryThrow {
    fn unseen_die(&mut self, thrown: Mask<One>) -> One {
        self.total(1, thrown)
    }

    fn total(&mut self, dice: impl Into<One>, thrown: Mask<One>) -> One {
        let One(dice) = dice.into();
        if !thrown.holds() || dice == 0 {
            return One(dice);
        }

        One(dice + self.take(&TOTALS[dice as usize]) as i32)
    }

    fn other_die(&mut self, sides: i32, thrown: Mask<One>) -> One {
        One(if thrown.holds() { 1 + self.take(&FACES[sides as usize]) as i32 } else { 1 })
    }

    fn throw(&mut self, dice: impl Into<One>, thrown: Mask<One>) -> Throw<One> {
        let dice = dice.into();
        let apart = dice.min(self.sight as i32);

        let [first, second] = [0, 1].map(|nth| self.total(apart.above(nth).number(), thrown));
        let total = first + second + self.total(dice - apart, thrown);
        Throw { total, first, doubles: second.above(0) & first.is(second) }
    }

    fn throw_with_boon(&mut self, dice: One, boon: One, thrown: Mask<One>) -> Throw<One> {
        if boon == One(0) || !thrown.holds() {
            return self.throw(dice, thrown);
        }

        let kept = Kept::of(dice, boon, self.sight);
        kept.throws[self.take(&kept.chances)]
    }
}

/// How much more work may be done, in paths of a plain rule. Unlike a clock, it gives the same on every machine.
pub struct Budget(Cell<usize>);

impl Budget {
    pub fn of(paths: usize) -> Budget {
        Budget(Cell::new(paths))
    }

    pub fn endless() -> Budget {
        Budget::of(usize::MAX)
    }

    /// None once it is spent.
    pub fn spend(&self, paths: usize) -> Option<()> {
        let left = self.0.get().checked_sub(paths);
        self.0.set(left.unwrap_or(0));
        left.map(drop)
    }
}

/// Distinct outcomes with their chances, in the order that they first came up.
#[derive(Clone, Debug)]
pub struct Odds<T>(pub Vec<(T, f64)>);

impl<T: Clone + Eq + Hash> Odds<T> {
    pub fn certain(outcome: T) -> Self {
        Odds(vec![(outcome, 1.0)])
    }

    pub fn of(mut rule: impl FnMut(&mut EveryThrow) -> T) -> Self {
        Odds::certain(()).then(|table, ()| rule(table))
    }

    /// The odds after `rule` has been applied to each outcome again and again, until it `is_final`.
    pub fn until(self, is_final: impl Fn(&T) -> bool, mut rule: impl FnMut(&mut EveryThrow, T) -> T) -> Self {
        self.try_until(is_final, |table, outcome| Some(rule(table, outcome))).expect("no path is given up")
    }

    /// The same, unless `rule` gives up on some path.
    pub fn try_until(
        mut self,
        is_final: impl Fn(&T) -> bool,
        mut rule: impl FnMut(&mut EveryThrow, T) -> Option<T>,
    ) -> Option<Self> {
        while !self.0.iter().all(|(outcome, _)| is_final(outcome)) {
            self = self.try_then(
                |table, outcome| if is_final(&outcome) { Some(outcome) } else { rule(table, outcome) },
            )?;
        }
        Some(self)
    }

    /// The odds after `rule` has been applied to each outcome.
    pub fn then<U: Clone + Eq + Hash>(&self, mut rule: impl FnMut(&mut EveryThrow, T) -> U) -> Odds<U> {
        self.try_then(|table, outcome| Some(rule(table, outcome))).expect("no path is given up")
    }

    /// The same, unless `rule` gives up on some path.
    pub fn try_then<U: Clone + Eq + Hash>(
        &self,
        mut rule: impl FnMut(&mut EveryThrow, T) -> Option<U>,
    ) -> Option<Odds<U>> {
        let mut odds = Vec::<(U, f64)>::new();
        let mut places = FxHashMap::default();
        let mut table = EveryThrow::default();

        for (before, chance) in &self.0 {
            loop {
                let after = rule(&mut table, before.clone())?;
                let place = *places.entry(after.clone()).or_insert_with(|| {
                    odds.push((after, 0.0));
                    odds.len() - 1
                });

                odds[place].1 +=
                    table.path.iter().fold(*chance, |chance, &(chances, result)| chance * chances[result]);
                if !table.next_path() {
                    break;
                }
            }
        }

        Some(Odds(odds))
    }
}
