//! A KB3 round, exactly: the opposed throw, then how the striker would re-roll, then the blow.

use super::bodies::{Hit, Hits};
use super::grid::Grid;
use super::odds::{EveryThrow, Odds};
use super::referee::{Referee, Seen};
use super::split::{Share, Split};
use super::{Attack, Duel, Key, Rounds, Solution, Solver, Stack, Start, reach};
use crate::engine::Halt;
use crate::rules::condition::Question;
use crate::rules::methods::Round;
use crate::rules::methods::kb3::exchange::{self, Clash};
use crate::rules::methods::kb3::pools;
use crate::rules::strategy::{NEVER, NamedStrategy, PERSONAL, VALUES, Value, personal_value};
use crate::rules::{Combatant, Fighter, One, Side};

pub const EXCHANGES: Solver = Solver {
    starts,
    most_keys: |duel, free, limit| if duel.has_pools() { reach::most_keys(duel, free, limit) } else { 1.0 },
    rounds: |duel, halt| {
        Box::new(Exchanges {
            duel,
            halt,
            clashes: Split::default(),
            rerolling: Rerolling::default(),
            hits: Hits::default(),
        })
    },
    first_hit,
};

fn starts(duel: &Duel) -> Vec<Start> {
    let start = |opener, chance| Start { opener, key: duel.fresh_key(), chance };

    match duel.case.opener() {
        Some(opener) => vec![start(opener, 1.0)],
        None => vec![start(Side::A, 0.5), start(Side::B, 0.5)],
    }
}

fn first_hit<'a>(referee: &'a Referee<'a>) -> Attack<'a> {
    let case = referee.case;
    let [mut attacker, victim] = Fighter::first_of_each_side(case);
    let passive = Combatant { strategy: NamedStrategy::sound(NEVER).into(), ..victim.among[0].clone() };
    pools::swing(&case.rules, &mut attacker, case.method.profile().has_pools);

    Box::new(move |table| {
        let turn = Turn { attacker: Side::A, round: 1, rested: false };
        let outcome = clash(table, referee, turn, [&attacker, &victim.playing_as(&passive)]);
        outcome.hit.filter(|hit| hit.victim == Side::B)
    })
}

/// What an opposed throw leads to, before any thought of re-rolls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clashed {
    /// For a block.
    paid: One,
    /// A hit, even of no dice, or a counter-blow.
    hit: Option<Hit>,
}

pub fn clash(table: &mut EveryThrow, referee: &Referee, turn: Turn, fighters: [&Fighter<One>; 2]) -> Clashed {
    let clash = opposed_throw(table, referee, turn, fighters);
    follow(table, referee, turn, fighters, clash)
}

/// The same, but the many throws that come to one clash are followed only once.
fn odds_of_clash(referee: &Referee, turn: Turn, fighters: [&Fighter<One>; 2]) -> Odds<Clashed> {
    Odds::of(|table| opposed_throw(table, referee, turn, fighters))
        .then(|table, clash| follow(table, referee, turn, fighters, clash))
}

fn opposed_throw(
    table: &mut EveryThrow,
    referee: &Referee,
    turn: Turn,
    fighters: [&Fighter<One>; 2],
) -> Clash<One> {
    let scene = referee.scene(turn.round);
    let mut clash =
        exchange::clash(table, scene, fighters[turn.attacker], fighters[turn.attacker.other()], true);

    // Only formulas ask how it came about.
    if scene.qualities.is_none() {
        (clash.opening.throw, clash.opening.margin) = (One(0), One(0));
    }
    clash
}

fn follow(
    table: &mut EveryThrow,
    referee: &Referee,
    turn: Turn,
    fighters: [&Fighter<One>; 2],
    clash: Clash<One>,
) -> Clashed {
    let scene = referee.scene(turn.round);
    let attacker = fighters[turn.attacker];
    let defender = fighters[turn.attacker.other()];

    // Only formulas see what he has just paid.
    let damage = if clash.paid != One(0) && scene.qualities.is_some() {
        let mut defender = *defender;
        pools::pay_for_block(&scene.case.rules, &mut defender, clash.paid);
        exchange::begin_blow(table, scene, attacker, &defender, &clash)
    } else {
        exchange::begin_blow(table, scene, attacker, defender, &clash)
    };

    let victim = if clash.hit { turn.attacker.other() } else { turn.attacker };
    let lands = clash.hit || damage.dice != One(0);
    Clashed {
        paid: clash.paid,
        hit: lands.then(|| Hit { hazard: clash.hazard, ..referee.hit(table, victim, damage) }),
    }
}

/// One exchange of a fight.
#[derive(Clone, Copy)]
pub struct Turn {
    pub attacker: Side,
    pub round: i32,
    /// A later round has just begun.
    pub rested: bool,
}

/// All that a stage of an exchange reads of one fighter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    by_rules: [i32; 3],
    by_strategy: [i32; PERSONAL],
    /// 0 unless the strategy reads it.
    round: i32,
    by_formulas: Seen,
}

/// A strategy's look at one of the two fighters.
struct Look<'a> {
    duel: &'a Duel<'a>,
    chooser: Side,
    question: Question,
    round: i32,
}

impl Look<'_> {
    fn class(&self, side: Side, fighter: &Fighter<One>, by_rules: [i32; 3]) -> Class {
        let reads = |value| self.duel.who[self.chooser].strategy.reads(self.question, value);
        let first = if side == self.chooser { 0 } else { PERSONAL };
        let value = |index: usize| match reads(VALUES[first + index].0) {
            true => personal_value(&self.duel.case.rules, fighter, index).0,
            false => 0,
        };

        Class {
            by_rules,
            by_strategy: std::array::from_fn(value),
            round: if reads(Value::Round) { self.round } else { 0 },
            by_formulas: None,
        }
    }
}

impl Duel<'_> {
    fn has_pools(&self) -> bool {
        self.case.method.profile().has_pools
    }

    /// The exchanges of a round.
    pub fn turns(&self, Round { number, opener }: Round) -> impl Iterator<Item = Turn> {
        let attackers = [opener, opener.other()]
            .into_iter()
            .filter(move |&side| !self.case.rules.surprised(side, number));
        attackers.enumerate().map(move |(nth, attacker)| Turn {
            attacker,
            round: number,
            rested: nth == 0 && number > 1,
        })
    }

    /// The exchanges of a whole fight.
    pub fn all_turns(&self, opener: Side) -> impl Iterator<Item = Turn> {
        (1..=self.case.rules.max_rounds).flat_map(move |number| self.turns(Round { number, opener }))
    }

    /// The counters once the attacker has swung.
    pub fn swung(&self, mut key: Key, turn: Turn) -> Key {
        for side in Side::ALL.into_iter().filter(|_| self.has_pools()) {
            key[side] = self.counters_after(side, key[side], |fighter| {
                if turn.rested {
                    pools::catch_breath(&self.case.rules, fighter);
                }
                pools::swing(&self.case.rules, fighter, side == turn.attacker);
            });
        }

        key
    }

    pub fn rerolled(&self, mut key: Key, striker: Side, rerolls: usize) -> Key {
        key[striker] = self.counters_after(striker, key[striker], |fighter| {
            (0..rerolls).for_each(|_| pools::pay_for_reroll(&self.case.rules, fighter, true));
        });
        key
    }

    pub fn clash_class(&self, turn: Turn, side: Side, fighter: &Fighter<One>) -> Class {
        let rules = &self.case.rules;
        let attacks = side == turn.attacker;
        let strength = fighter.body().str.0;
        let by_formulas = self.referee.seen(&self.referee.of_attack, fighter, turn.round);
        if !self.has_pools() {
            return Class {
                by_rules: [attacks.into(), strength, 0],
                by_strategy: [0; _],
                round: 0,
                by_formulas,
            };
        }

        let of_pools = if attacks {
            pools::weakened_dm(rules, fighter, true)
        } else {
            pools::defence_left(rules, &fighter.sheet())
        };
        let look =
            Look { duel: self, chooser: turn.attacker.other(), question: Question::Block, round: turn.round };
        Class { by_formulas, ..look.class(side, fighter, [attacks.into(), strength, of_pools.0]) }
    }

    /// The counters after `clash`, and the blow that it leads to, unless that can do nothing.
    pub fn after_clash(&self, mut key: Key, attacker: Side, clash: &Clashed) -> (Key, Option<Hit>) {
        let defender = attacker.other();
        key[defender] = self.counters_after(defender, key[defender], |fighter| {
            pools::pay_for_block(&self.case.rules, fighter, clash.paid)
        });

        (key, clash.hit.clone().filter(|hit| hit.dice > 0 || hit.hazard))
    }
}

/// Remembers how strikers re-roll.
#[derive(Default)]
pub struct Rerolling(Split<Class, Vec<u8>>);

impl Rerolling {
    /// The ways in which the striker would re-roll the dice of `hit`, each as [`Hit::rerolls`] has it.
    pub fn shares(&mut self, duel: &Duel, key: Key, round: i32, hit: &Hit) -> Vec<Share<Vec<u8>>> {
        let rules = &duel.case.rules;
        let striker = hit.victim.other();
        let most_dice = duel.referee.most_dice(hit);
        let look = Look { duel, chooser: striker, question: Question::Reroll, round };
        let class = |side: Side, fighter: &Fighter<One>| {
            let left = if side == striker {
                pools::offence_left(rules, &fighter.sheet()).0.min(most_dice)
            } else {
                -1
            };
            look.class(side, fighter, [left, most_dice, 0])
        };

        self.0.shares(duel, key, class, |mut fighters| {
            let (striker, victim) = striker.and_other(&mut fighters);
            let mut table = EveryThrow::default();

            let mut plan = Vec::new();
            for _ in 0..most_dice {
                let faces = (1..=6).filter(|&face| {
                    pools::reroll(&mut table, rules, round, [striker, victim], One(face), true).does
                });
                match faces.fold(0, |bits, face| bits | 1 << face) {
                    0 => break,
                    faces => plan.push(faces),
                }
                pools::pay_for_reroll(rules, striker, true);
            }

            Odds::certain(plan)
        })
    }
}

struct Exchanges<'a> {
    duel: &'a Duel<'a>,
    halt: &'a Halt,
    clashes: Split<Class, Clashed>,
    rerolling: Rerolling,
    hits: Hits,
}

impl Rounds for Exchanges<'_> {
    fn play(&mut self, mut stack: Stack<Key>, round: Round, solution: &mut Solution) -> Stack<Key> {
        for turn in self.duel.turns(round) {
            stack = self.exchange(stack, turn);
            stack.settle(round.number, solution);
        }

        stack
    }
}

impl<'a> Exchanges<'a> {
    fn exchange(&mut self, stack: Stack<Key>, turn: Turn) -> Stack<Key> {
        let duel = self.duel;
        let class = |side, fighter: &Fighter<One>| duel.clash_class(turn, side, fighter);
        let clash = |fighters: [Fighter<'a, One>; 2]| odds_of_clash(&duel.referee, turn, fighters.each_ref());

        // A block changes only the defender's counters, so equal blows gather while the attacker's stay the same.
        let mut states: Vec<_> =
            stack.0.into_iter().map(|(key, grid)| (duel.swung(key, turn), grid)).collect();
        states.sort_by_key(|(key, _)| key[turn.attacker]);
        let mut states = states.into_iter().take_while(|_| !self.halt.asked()).peekable();

        let mut after = Stack::new();
        let mut blows = Stack::new();
        while let Some((key, grid)) = states.next() {
            for share in self.clashes.shares(duel, key, class, clash) {
                let sum = match duel.after_clash(key, turn.attacker, &share.outcome) {
                    (key, None) => after.0.entry(key).or_insert_with(|| grid.empty_like()),
                    (key, Some(hit)) => blows.0.entry((key, hit)).or_insert_with(|| grid.empty_like()),
                };
                share.add_to(sum, &grid);
            }

            if states.peek().is_none_or(|(next, _)| next[turn.attacker] != key[turn.attacker]) {
                for ((key, hit), grid) in std::mem::take(&mut blows.0) {
                    self.strike(key, turn.round, hit, grid, &mut after);
                }
            }
        }

        after
    }

    /// Adds to `after` what becomes of the states in `grid` once `hit` has landed.
    fn strike(&mut self, key: Key, round: i32, hit: Hit, grid: Grid, after: &mut Stack<Key>) {
        let duel = self.duel;
        let mut land = |hit: &Hit, grid| {
            for (rerolls, grid) in self.hits.land(duel, hit, grid).into_iter().enumerate() {
                after.add(duel.rerolled(key, hit.victim.other(), rerolls), grid);
            }
        };
        if !duel.has_pools() {
            return land(&hit, grid);
        }

        for share in self.rerolling.shares(duel, key, round, &hit) {
            land(&Hit { rerolls: share.outcome.clone(), ..hit.clone() }, share.of(&grid));
        }
    }
}
