//! A round of either CT method, exactly.

use super::duel::{Counters, Duel, Key, attacker_first};
use super::duel_rules::{Attack, DuelRules, Fighter, Hit, Moment, Solvable};
use super::grid::{DOWN, Grid};
use super::hits::Hits;
use super::odds::Odds;
use super::reading::{reading, reads_wounds};
use super::rounds::{Playable, Rounds, Stack, Start};
use super::solution::Solution;
use super::split::{Share, Split};
use crate::engine::Halt;
use crate::engine::numbered::Numbered;
use crate::lanes::{Carried, Lanes, Mask, One};
use crate::rules::Side;
use crate::rules::character::Characteristic::End;
use crate::rules::fight::Duellists;
use crate::rules::methods::ct::Volley;
use crate::rules::methods::ct_book::{self, CtBook};
use crate::rules::methods::ct_round::{self, CtRound, initiative};
use crate::rules::table::Tabletop;

/// Where the two kinds of round differ. The first counter of both is the blows struck.
trait Turns: Solvable {
    /// Initiative orders the actions, and the fight can end after any of them.
    const BY_INITIATIVE: bool;

    /// Spends the blow or the pulls of an `action`.
    fn begin<L: Lanes>(&self, attacker: &mut Fighter<L, Self>, action: L) -> Volley<L>;

    fn a_acts_first<L: Lanes>(
        &self,
        _table: &mut impl Tabletop<L>,
        _fighters: Duellists<L, Self>,
        _round: L,
    ) -> Mask<L> {
        Mask::everywhere()
    }

    /// Whether he passes the check for an `action`.
    fn passes<L: Lanes>(
        &self,
        _table: &mut impl Tabletop<L>,
        _fighter: &Fighter<L, Self>,
        _action: L,
    ) -> Mask<L> {
        Mask::everywhere()
    }

    /// Whether he tries for another after that `action`.
    fn goes_on(&self, _fighter: &Fighter<One, Self>, _action: One) -> bool {
        false
    }
}

impl Turns for CtBook {
    const BY_INITIATIVE: bool = false;

    fn begin<L: Lanes>(&self, attacker: &mut ct_book::Fighter<L>, _: L) -> Volley<L> {
        self.spend(attacker, true.into())
    }
}

impl Solvable for CtBook {
    fn counters<L: Lanes>(state: &mut ct_book::State<L>) -> impl Iterator<Item = &mut L> {
        [&mut state.spent.blows, &mut state.spent.pulls].into_iter()
    }

    fn attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        mut fighters: Duellists<L, Self>,
        moment: Moment<L>,
    ) -> Attack<L> {
        fighters.iter_mut().for_each(ct_book::Fighter::begin_round);
        let volley = self.begin(&mut fighters[0], moment.action);
        Attack {
            blow: self.throw(table, moment.round, fighters.each_ref(), &volley, true.into()),
            ..Attack::default()
        }
    }

    fn asks_more(&self) -> bool {
        false
    }
}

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

impl Turns for CtRound {
    const BY_INITIATIVE: bool = true;

    fn begin<L: Lanes>(&self, attacker: &mut ct_round::Fighter<L>, action: L) -> Volley<L> {
        self.spend(attacker, action, attacker.habitual_fire(action), true.into())
    }

    fn a_acts_first<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        fighters: Duellists<L, Self>,
        round: L,
    ) -> Mask<L> {
        let [a, b] = fighters.each_ref().map(|fighter| self.initiative(table, round, fighter, true.into()));
        initiative::place_among(table, a.is_ahead_of(b).number(), a.ties_with(b).number(), true.into()).is(1)
    }

    fn passes<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        fighter: &ct_round::Fighter<L>,
        action: L,
    ) -> Mask<L> {
        self.may_act(table, fighter, action, true.into())
    }

    fn goes_on(&self, fighter: &ct_round::Fighter<One>, action: One) -> bool {
        (self.wants_more(fighter, action) & !fighter.habitual_fire(action).aim).holds()
    }
}

impl Solvable for CtRound {
    fn counters<L: Lanes>(state: &mut ct_round::State<L>) -> impl Iterator<Item = &mut L> {
        [&mut state.spent.blows, &mut state.spent.pulls, &mut state.morale].into_iter()
    }

    fn attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        mut fighters: Duellists<L, Self>,
        moment: Moment<L>,
    ) -> Attack<L> {
        let volley = self.begin(&mut fighters[0], moment.action);
        Attack {
            blow: self.throw(table, moment.round, fighters.each_ref(), &volley, true.into()),
            ..Attack::default()
        }
    }

    fn asks_more(&self) -> bool {
        true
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
        let [a, b] = duel.who.map(|who| match who.weapon.is_melee() {
            _ if !duel.case.in_reach(who) => 1,
            true => who.current[End] + 1,
            false => who.weapon.pulls.filter(|_| duel.rules.book.ct.ammo).map_or(1, |pulls| pulls + 1),
        });

        // Within a round, states also differ in who acts first and who may still act.
        f64::from(a * b) * 3.0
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

struct Actions<'a, B: Turns> {
    duel: &'a Duel<'a, B>,
    halt: &'a Halt,
    initiatives: Split<bool>,
    /// By side.
    checks: [Split<bool>; 2],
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
        let mut after = Stack::new();
        let must_foresee = Side::ALL.map(|side| self.must_foresee(side));

        if must_foresee == [false; 2] {
            self.play_out(stack, round, &mut after, solution);
        } else {
            for (key, grid) in stack.0 {
                for share in self.foresee(key, round, must_foresee) {
                    let grid = share.of(&grid);
                    if !grid.is_empty() && !self.halt.asked() {
                        self.known = share.outcome;
                        self.play_out(Stack([(key, grid)].into()), round, &mut after, solution);
                    }
                }
            }
        }

        after.settle(round, solution);
        after
    }
}

impl<'a, B: Turns> Actions<'a, B> {
    fn new(duel: &'a Duel<'a, B>, halt: &'a Halt) -> Self {
        let rules = &duel.rules;
        let book = &rules.book;

        let initiatives = reading(rules, Side::A, |table, fighters, at| {
            vec![book.a_acts_first(table, fighters, at.round).0]
        });
        let check = |side| {
            reading(rules, side, |table, fighters, at| vec![book.passes(table, &fighters[side], at.action).0])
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
            checks: Side::ALL.map(|side| Split::new(duel, check(side))),
            throws: duel.attacks.each_ref().map(|reading| Split::new(duel, reading.clone())),
            foreseen: Split::new(duel, both_attacks),
            shots: Numbered::default(),
            known: [None; 2],
            hits: Hits::default(),
        }
    }

    /// Whether an attack by `side` reads a body that an earlier blow of the round may have changed. Side a's land first.
    fn must_foresee(&self, side: Side) -> bool {
        let reading = &self.duel.attacks[side];
        let is_struck_first = side == Side::B && reads_wounds(reading, side);
        let fires_bursts = self.duel.who[side].weapon.throws > 1 && reads_wounds(reading, side.other());

        !B::BY_INITIATIVE && (is_struck_first || fires_bursts)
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

    /// Adds to `after` what every action of `round` makes of the states in `stack`.
    fn play_out(&mut self, stack: Stack<Key>, round: i32, after: &mut Stack<Key>, solution: &mut Solution) {
        let duel = self.duel;
        let attacks =
            Side::ALL.map(|side| !duel.is_surprised(side, round) && duel.case.in_reach(duel.who[side]));

        for (mut stack, opener) in self.by_opener(stack, round, attacks).into_iter().zip(Side::ALL) {
            let mut moment = Moment { round: One(round), action: One(1) };

            while !stack.0.is_empty() {
                for side in [opener, opener.other()] {
                    stack = self.action(stack, side, moment);
                    if B::BY_INITIATIVE {
                        stack.settle(round, solution);
                    }
                }

                for (done, grid) in stack.0.extract_if(.., |state, _| state.trying == [false; 2]) {
                    after.add(done.key, grid);
                }
                moment.action = moment.action + 1;
            }
        }
    }

    /// The states in which each side acts first.
    fn by_opener(&mut self, stack: Stack<Key>, round: i32, trying: [bool; 2]) -> [Stack<Midround>; 2] {
        let book = &self.duel.rules.book;
        let moment = Moment { round: One(round), action: One(1) };
        let a_acts_first =
            |fighters| Odds::of(|table| book.a_acts_first(table, fighters, moment.round).holds());

        let mut by_opener = [Stack::new(), Stack::new()];
        for (key, grid) in stack.0 {
            if !B::BY_INITIATIVE {
                by_opener[Side::A].add(Midround { key, trying }, grid);
                continue;
            }

            for share in self.initiatives.shares(self.duel, key, moment, a_acts_first) {
                let opener = if share.outcome { Side::A } else { Side::B };
                by_opener[opener].add(Midround { key, trying }, share.of(&grid));
            }
        }

        by_opener
    }

    /// An action of `side`, if he passes its check.
    fn action(&mut self, stack: Stack<Midround>, side: Side, moment: Moment<One>) -> Stack<Midround> {
        let DuelRules { book, fresh, .. } = &self.duel.rules;
        let goes_on = book.goes_on(&fresh[side], moment.action);
        let passes = |fighters: Duellists<One, B>| {
            Odds::of(|table| book.passes(table, &fighters[side], moment.action).holds())
        };

        let mut after = Stack::new();
        for (before, grid) in stack.0.into_iter().take_while(|_| !self.halt.asked()) {
            if !before.trying[side] {
                after.add(before, grid);
                continue;
            }

            for share in self.checks[side].shares(self.duel, before.key, moment, passes) {
                let mut grid = share.of(&grid);
                if grid.is_empty() {
                    continue;
                }

                let mut state = before;
                state.trying[side] = share.outcome && goes_on;
                if share.outcome {
                    (state.key[side], grid) = self.attack(before.key, grid, side, moment);
                }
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

    /// The attacker's counters and the bodies, after an attack.
    fn attack(&mut self, key: Key, mut grid: Grid, side: Side, moment: Moment<One>) -> (Counters, Grid) {
        let duel = self.duel;
        let shares = self.shots(key, &grid, side, moment);

        // What an action spends, and so its number of throws, does not depend on wounds.
        let spending = |body| {
            let mut attacker = duel.fighter(side, key[side], body);
            let throws = duel.rules.book.begin(&mut attacker, moment.action).throws;
            (Duel::<B>::counters_of(attacker), throws)
        };
        let (mut counters, throws) = spending(DOWN);
        if duel.audited {
            assert!((0..duel.bodies[side].list.len()).all(|body| spending(body) == (counters, throws)));
        }

        // Once he has struck as many blows as he ever has END, the rest are all alike.
        counters[0] = counters[0].min(duel.who[side].current[End]);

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

        (counters, grid)
    }
}
