//! A round of either CT method, exactly.

use super::ct_turns::{Next, Stretch, Turns};
use super::duel::{Duel, Key, attacker_first, counters, fires_bursts};
use super::duel_rules::{DuelRules, Hit, Moment, Solvable};
use super::grid::{DOWN, Grid};
use super::hits::{Hits, fallen};
use super::odds::Odds;
use super::reading::{reading, reads_wounds};
use super::rounds::{Playable, Rounds, Stack, Start};
use super::solution::Solution;
use super::split::{Share, Split};
use crate::engine::Halt;
use crate::engine::numbered::Numbered;
use crate::lanes::{Carried, Lanes, One};
use crate::rules::character::Characteristic::End;
use crate::rules::fight::Duellists;
use crate::rules::methods::ct_book::CtBook;
use crate::rules::methods::ct_round::{CtRound, initiative, movement};
use crate::rules::table::Tabletop;
use crate::rules::{Outcome, Side};

impl Playable for CtBook {
    fn starts(duel: &Duel<Self>) -> Vec<Start> {
        vec![Start { opener: Side::A, key: duel.fresh_key(), chance: 1.0 }]
    }

    fn most_keys(_: &Duel<Self>, _: Option<Side>, _: f64) -> f64 {
        1.0
    }

    fn rounds<'a>(duel: &'a Duel<'a, Self>, halt: &'a Halt) -> impl Rounds {
        Actions::new(duel, halt)
    }
}

impl Playable for CtRound {
    /// Every pair of Morale scores that the fight can start with.
    fn starts(duel: &Duel<Self>) -> Vec<Start> {
        let matters = duel.rules.book.settings.morale_penalty > 0;
        let odds = Odds::of(|table| {
            duel.rules.fresh.map(|mut fighter| {
                initiative::settle_morale(table, &mut fighter, matters.into());
                Duel::<Self>::counters_of(fighter)
            })
        });

        odds.0.into_iter().map(|(key, chance)| Start { opener: Side::A, key, chance }).collect()
    }

    fn most_keys(duel: &Duel<Self>, _: Option<Side>, _: f64) -> f64 {
        let case = duel.case;
        let steps = (case.distance - case.settled_distance()).abs() / movement::WALK;
        let [a, b] = duel.who.map(|who| match who.weapon.is_melee() {
            _ if !case.in_reach(who) && steps == 0 => 1,
            true => who.current[End] + 1,
            false => who.weapon.pulls.filter(|_| case.rules.ct.ammo).map_or(1, |pulls| pulls + 1),
        });

        // Within a round, states also differ in who acts first and who may still act.
        (f64::from(a) * f64::from(b) + f64::from(steps) * f64::from(a.max(b))) * 3.0
    }

    fn rounds<'a>(duel: &'a Duel<'a, Self>, halt: &'a Halt) -> impl Rounds {
        Actions::new(duel, halt)
    }
}

/// What one attack throw by `side` leads to.
fn odds_of_shot<B: Solvable>(
    rules: &DuelRules<B>,
    side: Side,
    fighters: Duellists<One, B>,
    moment: Moment<One>,
) -> Odds<Option<Hit>> {
    let fighters = attacker_first(side, fighters);
    Odds::of(|table| rules.hit(side, rules.book.attack(rules.ready(table), fighters, moment)))
}

/// The odds of an attack throw, with each chance as its bits so that they can be compared.
type Shots = Vec<(Option<Hit>, u64)>;

/// What states differ in within a round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Midround {
    key: Key,
    /// Whether each side may still try for an action.
    trying: [bool; 2],
}

/// What a choice has come to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Chosen {
    key: Key,
    next: [Next<One>; 2],
}

/// The two as they choose. Both then stand, and saying so spares the rule a look at their scores.
fn choose<L: Lanes, B: Turns>(
    book: &B,
    table: &mut impl Tabletop<L>,
    mut both: Duellists<L, B>,
    side: Side,
    moment: Moment<L>,
) -> (Duellists<L, B>, [Next<L>; 2]) {
    both.iter_mut()
        .for_each(|fighter| fighter.body = fighter.body.combined(fighter.body, |score, _| score.max(1)));
    let next = book.choose(table, &mut both, side, moment);
    (both, next)
}

struct Actions<'a, B: Turns> {
    duel: &'a Duel<'a, B>,
    halt: &'a Halt,
    initiatives: Split<bool>,
    /// By side.
    choices: [Split<Chosen>; 2],
    throws: [Split<Option<Hit>>; 2],
    /// Where all act at once, formulas see the bodies that the round began with, which its blows then change.
    /// So the states are first shared out by the odds of each side's throws.
    foreseen: Split<[Option<usize>; 2]>,
    shots: Numbered<Shots>,
    /// Each side's place in `shots`, for the share that is being played.
    known: [Option<usize>; 2],
    hits: Hits,
}

impl<B: Turns> Rounds for Actions<'_, B> {
    fn play(&mut self, stack: Stack<Key>, round: i32, _: Side, solution: &mut Solution) -> Stack<Key> {
        let duel = self.duel;
        let mut after = Stack::new();
        let mut finish = |key, grid| after.add(tidied(duel, key, Stretch::Round), grid);

        if B::BY_INITIATIVE {
            self.play_in_turn(stack, round, &mut finish, solution);
        } else {
            for (key, grid) in stack.0 {
                self.play_at_once(key, &grid, round, &mut finish, solution);
            }
        }

        after.settle(round, solution);
        after
    }
}

fn tidied<B: Turns>(duel: &Duel<B>, key: Key, after: Stretch) -> Key {
    let mut both = duel.fighters(key, [DOWN; 2]);
    B::tidy(duel, &mut both, after);
    both.map(Duel::<B>::counters_of)
}

impl<'a, B: Turns> Actions<'a, B> {
    fn new(duel: &'a Duel<'a, B>, halt: &'a Halt) -> Self {
        let rules = &duel.rules;
        let book = &rules.book;

        let initiatives = reading(rules, Side::A, |table, fighters, at| {
            vec![book.a_acts_first(table, fighters, at.round).0]
        });
        let choice = |side| {
            reading(rules, side, |table, fighters, at| {
                let (both, next) = choose(book, table, fighters, side, at);
                let next = next.into_iter().flat_map(|next| [next.attacks.0, next.tries_again.0]);
                both.into_iter().flat_map(counters::<_, B>).chain(next).collect()
            })
        };
        let both_attacks = reading(rules, Side::A, |table, fighters, at| {
            Side::ALL
                .map(|side| rules.trimmed(book.attack(table, attacker_first(side, fighters), at)))
                .numbers()
        });

        Actions {
            duel,
            halt,
            initiatives: Split::new(duel, initiatives),
            choices: Side::ALL.map(|side| Split::new(duel, choice(side))),
            throws: duel.attacks.each_ref().map(|reading| Split::new(duel, reading.clone())),
            foreseen: Split::new(duel, both_attacks),
            shots: Numbered::default(),
            known: [None; 2],
            hits: Hits::default(),
        }
    }

    /// What the choice of `side` makes of the states in `grid`. Those in which anyone has fled go into `solution`.
    fn choose(
        &mut self,
        key: Key,
        grid: &Grid,
        side: Side,
        moment: Moment<One>,
        solution: &mut Solution,
    ) -> Vec<(Chosen, Grid)> {
        let duel = self.duel;
        let rule = |fighters| {
            Odds::of(|table| {
                let (mut both, next) = choose(&duel.rules.book, table, fighters, side, moment);
                B::tidy(duel, &mut both, Stretch::Choice);
                Chosen { key: both.map(Duel::<B>::counters_of), next }
            })
        };

        let mut going_on = Vec::new();
        for share in self.choices[side].shares(duel, key, moment, rule) {
            let grid = share.of(grid);
            let has_fled =
                duel.fighters(share.outcome.key, [DOWN; 2]).map(|fighter| fighter.has_fled.holds());

            match Outcome::of(has_fled) {
                _ if grid.is_empty() => {}
                Some(outcome) => solution.counts.in_round(moment.round.0)[outcome] += grid.total(),
                None => going_on.push((share.outcome, grid)),
            }
        }
        going_on
    }

    /// Whether an attack by `side` reads a body that an earlier blow of the round may have changed. Side a's land first.
    fn must_foresee(&self, side: Side) -> bool {
        let reading = &self.duel.attacks[side];
        let is_struck_first = side == Side::B && reads_wounds(reading, side);

        is_struck_first || fires_bursts(self.duel.who[side]) && reads_wounds(reading, side.other())
    }

    fn foresee(&mut self, key: Key, round: i32, sides: [bool; 2]) -> Vec<Share<[Option<usize>; 2]>> {
        let Actions { duel, shots, .. } = self;
        let moment = Moment { round: One(round), action: One(1) };

        self.foreseen.shares(duel, key, moment, |fighters| {
            Odds::certain(Side::ALL.map(|side| {
                let odds = sides[side].then(|| odds_of_shot(&duel.rules, side, fighters, moment))?;
                Some(shots.number(
                    &odds.0.into_iter().map(|(hit, chance)| (hit, chance.to_bits())).collect::<Shots>(),
                ))
            }))
        })
    }

    /// A round in which both choose, and then both attack.
    fn play_at_once(
        &mut self,
        key: Key,
        grid: &Grid,
        round: i32,
        finish: &mut impl FnMut(Key, Grid),
        solution: &mut Solution,
    ) {
        let moment = Moment { round: One(round), action: One(1) };
        let must_foresee = Side::ALL.map(|side| self.must_foresee(side));

        for (Chosen { key, next }, grid) in self.choose(key, grid, Side::A, moment, solution) {
            let mut attack = |this: &mut Self, grid: Grid| {
                let attackers = Side::ALL.into_iter().filter(|&side| next[side].attacks.holds());
                let (key, grid) =
                    attackers.fold((key, grid), |(key, grid), side| this.attack(key, grid, side, moment));
                finish(key, grid);
            };

            if must_foresee == [false; 2] {
                attack(self, grid);
                continue;
            }
            for share in self.foresee(key, round, must_foresee) {
                let grid = share.of(&grid);
                if !grid.is_empty() && !self.halt.asked() {
                    self.known = share.outcome;
                    attack(self, grid);
                }
            }
        }
    }

    /// A round of actions by initiative.
    fn play_in_turn(
        &mut self,
        stack: Stack<Key>,
        round: i32,
        finish: &mut impl FnMut(Key, Grid),
        solution: &mut Solution,
    ) {
        for (mut stack, opener) in self.by_opener(stack, round).into_iter().zip(Side::ALL) {
            let mut moment = Moment { round: One(round), action: One(1) };

            while !stack.0.is_empty() {
                for side in [opener, opener.other()] {
                    stack = self.action(stack, side, moment, solution);
                    stack.settle(round, solution);
                }

                for (done, grid) in stack.0.extract_if(.., |state, _| state.trying == [false; 2]) {
                    finish(done.key, grid);
                }
                moment.action = moment.action + 1;
            }
        }
    }

    /// The states in which each side acts first.
    fn by_opener(&mut self, stack: Stack<Key>, round: i32) -> [Stack<Midround>; 2] {
        let book = &self.duel.rules.book;
        let moment = Moment { round: One(round), action: One(1) };
        let trying = Side::ALL.map(|side| !self.duel.is_surprised(side, round));
        let a_acts_first =
            |fighters| Odds::of(|table| book.a_acts_first(table, fighters, moment.round).holds());

        let mut by_opener = [Stack::new(), Stack::new()];
        for (key, grid) in stack.0 {
            for share in self.initiatives.shares(self.duel, key, moment, a_acts_first) {
                let opener = if share.outcome { Side::A } else { Side::B };
                by_opener[opener].add(Midround { key, trying }, share.of(&grid));
            }
        }

        by_opener
    }

    /// An action of `side`, if he passes its check.
    fn action(
        &mut self,
        stack: Stack<Midround>,
        side: Side,
        moment: Moment<One>,
        solution: &mut Solution,
    ) -> Stack<Midround> {
        let halt = self.halt;
        let mut after = Stack::new();

        for (before, grid) in stack.0.into_iter().take_while(|_| !halt.asked()) {
            if !before.trying[side] {
                after.add(before, grid);
                continue;
            }

            for (Chosen { mut key, next }, mut grid) in self.choose(before.key, &grid, side, moment, solution)
            {
                if next[side].attacks.holds() {
                    (key, grid) = self.attack(key, grid, side, moment);
                }

                let mut state = Midround { key: tidied(self.duel, key, Stretch::Attack), ..before };
                state.trying[side] = next[side].tries_again.holds();
                after.add(state, grid);
            }
        }

        after
    }

    /// What one throw of an attack leads to, in each state of `grid`.
    fn shots(&mut self, key: Key, grid: &Grid, side: Side, moment: Moment<One>) -> Vec<Share<Option<Hit>>> {
        if let Some(known) = self.known[side] {
            let share = |(hit, bits): &(Option<Hit>, u64)| {
                Share::everywhere(hit.clone(), f64::from_bits(*bits), grid)
            };
            return self.shots.list[known].iter().map(share).collect();
        }

        let duel = self.duel;
        self.throws[side]
            .shares(duel, key, moment, |fighters| odds_of_shot(&duel.rules, side, fighters, moment))
    }

    /// The counters and the bodies, after an attack.
    fn attack(&mut self, mut key: Key, mut grid: Grid, side: Side, moment: Moment<One>) -> (Key, Grid) {
        let duel = self.duel;
        let shares = self.shots(key, &grid, side, moment);

        // What an action spends, and so its number of throws, does not depend on wounds.
        let spending = |body| {
            let mut attacker = duel.fighter(side, key[side], body);
            let throws = duel.rules.book.begin(&mut attacker, moment.action).throws;
            (Duel::<B>::counters_of(attacker), throws)
        };
        let (counters, throws) = spending(DOWN);
        if duel.audited {
            assert!((0..duel.bodies[side].list.len()).all(|body| spending(body) == (counters, throws)));
        }

        for _ in 0..throws.0 {
            let mut after = grid.empty_like();
            for share in &shares {
                match &share.outcome {
                    None => share.add_to(&mut after, &grid),
                    Some(hit) => after.add(&self.hits.land(duel, hit, share.of(&grid))[0]),
                }
            }
            grid = after;
        }

        key[side] = counters;
        (key, fallen(duel, side.other(), grid))
    }
}
