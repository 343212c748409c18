//! A KB3 round, exactly: the opposed throw, then how the striker would re-roll, then the blow.

use rustc_hash::FxHashMap;

use super::duel::{Key, attacker_first};
use super::duel_rules::{Attack, DuelRules, Hit, Moment, Solvable};
use super::grid::Grid;
use super::hits::Hits;
use super::kb3_turns::{Duel, Turn};
use super::odds::{EveryThrow, Odds};
use super::reach;
use super::reading::reading;
use super::rounds::{Playable, Rounds, Stack, Start};
use super::solution::Solution;
use super::split::{Share, Split};
use crate::engine::Halt;
use crate::lanes::{Lanes, One, swapped_unless};
use crate::order::Order;
use crate::rules::Side;
use crate::rules::fight::Rulebook;
use crate::rules::methods::kb3::exchange::Clash;
use crate::rules::methods::kb3::pools::Pools;
use crate::rules::methods::kb3::{Fighter, Kb3};
use crate::rules::quality::{Attempt, Fact, Shared};
use crate::rules::table::Tabletop;

impl Solvable for Kb3 {
    fn numbers<L: Lanes>(Fighter { state, .. }: &mut Fighter<L>) -> impl Iterator<Item = &mut L> {
        [&mut state.defence_spent, &mut state.offence_spent, &mut state.fatigue].into_iter()
    }

    /// He has already paid for his swing.
    fn attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        [mut attacker, mut defender]: [Fighter<L>; 2],
        moment: Moment<L>,
    ) -> Attack<L> {
        let clash = self.clash(table, moment.round, &mut attacker, &mut defender, true.into());
        follow(self, table, [attacker, defender], moment.round, clash)
    }

    fn first_attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        [mut attacker, mut defender]: [Fighter<L>; 2],
    ) -> Attack<L> {
        self.pools.iter().for_each(|pools| pools.swing(&mut attacker, true.into()));
        let clash = self.clash(table, 1.into(), &mut attacker, &mut defender, true.into());

        let mut blow = self.begin_blow(table, 1.into(), &mut attacker, &mut defender, &clash);
        blow.lands = clash.hit;
        Attack { blow, hazard: clash.hazard, ..Attack::default() }
    }

    fn asks_more(&self) -> bool {
        self.pools.is_some()
    }
}

impl Playable for Kb3 {
    fn starts(duel: &Duel) -> Vec<Start> {
        let start = |opener, chance| Start { opener, key: duel.fresh_key(), chance };

        match duel.rules.book.opener() {
            Some(opener) => vec![start(opener, 1.0)],
            None => vec![start(Side::A, 0.5), start(Side::B, 0.5)],
        }
    }

    fn most_keys(duel: &Duel, free: Option<Side>, limit: f64) -> f64 {
        duel.pools().map_or(1.0, |pools| reach::most_keys(duel, pools, free, limit))
    }

    fn rounds<'a>(duel: &'a Duel<'a>, halt: &'a Halt) -> impl Rounds {
        let clashes = duel.attacks.each_ref().map(|reading| Split::new(duel, reading.clone()));
        Exchanges { duel, halt, clashes, rerolling: Rerolling::default(), hits: Hits::default() }
    }
}

/// What follows an opposed throw, up to the dice of its blow.
fn follow<L: Lanes>(
    book: &Kb3,
    table: &mut impl Tabletop<L>,
    [mut attacker, mut defender]: [Fighter<L>; 2],
    round: L,
    clash: Clash<L>,
) -> Attack<L> {
    book.pools.iter().for_each(|pools| pools.pay_for_block(&mut defender, clash.paid));
    let blow = swapped_unless(clash.hit, &mut attacker, &mut defender, |striker, victim| {
        book.begin_blow(table, round, striker, victim, &clash)
    });

    Attack { blow, is_counter: clash.counters, hazard: clash.hazard, paid: clash.paid }
}

/// What an opposed throw leads to, before any thought of re-rolls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clashed {
    /// For a block.
    paid: One,
    /// A hit, even of no dice, or a counter-blow.
    hit: Option<Hit>,
}

impl Clashed {
    pub fn of(rules: &DuelRules<Kb3>, attacker: Side, attack: Attack<One>) -> Clashed {
        Clashed { paid: attack.paid, hit: rules.hit(attacker, attack) }
    }
}

impl Duel<'_> {
    /// The counters after `clash`, and the blow that it leads to, unless that can do nothing.
    pub fn after_clash(&self, key: Key, attacker: Side, clash: &Clashed) -> (Key, Option<Hit>) {
        let key =
            self.with_pools(key, attacker.other(), |pools, fighter| pools.pay_for_block(fighter, clash.paid));
        (key, clash.hit.clone().filter(|hit| hit.dice > 0 || hit.hazard))
    }
}

/// The many throws that come to one clash are followed only once.
fn odds_of_clash(rules: &DuelRules<Kb3>, turn: Turn, fighters: [Fighter<One>; 2]) -> Odds<Clashed> {
    let book = &rules.book;
    let round = One(turn.round);
    let fighters = attacker_first(turn.attacker, fighters);
    let [reads_throw, reads_margin] =
        [Shared::Throw, Shared::Margin].map(|it| rules.qualities().reads(Fact::Shared(it)));

    let [mut attacker, mut defender] = fighters;
    let clashes = Odds::of(|table| {
        let clash = book.clash(rules.ready(table), round, &mut attacker, &mut defender, true.into());
        let Attempt { throw, doubles, margin } = clash.strikers;

        let strikers = Attempt {
            throw: throw.only_where(reads_throw),
            doubles,
            margin: margin.only_where(reads_margin),
        };
        Clash { strikers, attackers: Attempt::default(), ..clash }
    });
    clashes
        .then(|table, clash| Clashed::of(rules, turn.attacker, follow(book, table, fighters, round, clash)))
}

/// For each of so many `dice`, whether the striker would re-roll each face after re-rolling all before it.
fn choices<L: Lanes>(
    pools: &Pools,
    table: &mut impl Tabletop<L>,
    [mut striker, victim]: [Fighter<L>; 2],
    round: L,
    dice: i32,
) -> Vec<L> {
    let mut choices = Vec::new();

    for _ in 0..dice {
        choices.extend(
            (1..=6).map(|face| pools.reroll(table, round, &striker, &victim, face.into(), true.into()).0),
        );
        pools.pay_for_reroll(&mut striker, true.into());
    }
    choices
}

/// Remembers how each side re-rolls, by the most dice of the blow.
#[derive(Default)]
pub struct Rerolling(FxHashMap<(Side, i32), Split<Vec<u8>>>);

impl Rerolling {
    /// The ways in which the striker would re-roll the dice of `hit`, each as [`Hit::rerolls`] has it.
    pub fn shares(
        &mut self,
        duel: &Duel,
        pools: &Pools,
        key: Key,
        round: i32,
        hit: &Hit,
    ) -> Vec<Share<Vec<u8>>> {
        let striker = hit.victim.other();
        let dice = hit.most_dice(duel.rules.book.scene());

        let split = self.0.entry((striker, dice)).or_insert_with(|| {
            let rule = |table: &mut _, fighters, moment: Moment<_>| {
                choices(pools, table, attacker_first(striker, fighters), moment.round, dice)
            };
            Split::new(duel, reading(&duel.rules, striker, rule))
        });

        split.shares(duel, key, Moment { round: One(round), action: One(1) }, |fighters| {
            let choices = choices(
                pools,
                &mut EveryThrow::default(),
                attacker_first(striker, fighters),
                One(round),
                dice,
            );
            let as_bits = |faces: &[One]| {
                (1..).zip(faces).map(|(face, choice)| u8::from(choice.0 != 0) << face).sum::<u8>()
            };

            Odds::certain(choices.chunks(6).map(as_bits).take_while(|&faces| faces != 0).collect())
        })
    }
}

struct Exchanges<'a> {
    duel: &'a Duel<'a>,
    halt: &'a Halt,
    /// By attacker.
    clashes: [Split<Clashed>; 2],
    rerolling: Rerolling,
    hits: Hits,
}

impl Rounds for Exchanges<'_> {
    fn play(
        &mut self,
        mut stack: Stack<Key>,
        round: i32,
        opener: Side,
        solution: &mut Solution,
    ) -> Stack<Key> {
        for turn in self.duel.turns(round, opener) {
            stack = self.exchange(stack, turn);
            stack.settle(round, solution);
        }

        stack
    }
}

impl Exchanges<'_> {
    fn exchange(&mut self, stack: Stack<Key>, turn: Turn) -> Stack<Key> {
        let duel = self.duel;
        let clash = |fighters| odds_of_clash(&duel.rules, turn, fighters);

        // A block changes only the defender's counters, so equal blows gather while the attacker's stay the same.
        let mut states: Vec<_> =
            stack.0.into_iter().map(|(key, grid)| (duel.swung(key, turn), grid)).collect();
        states.order_by_key(|(key, _)| key[turn.attacker]);
        let mut states = states.into_iter().take_while(|_| !self.halt.asked()).peekable();

        let mut after = Stack::new();
        let mut blows = Stack::new();
        while let Some((key, grid)) = states.next() {
            for share in self.clashes[turn.attacker].shares(duel, key, turn.moment(), clash) {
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
        let Some(pools) = duel.pools() else { return land(&hit, grid) };

        for share in self.rerolling.shares(duel, pools, key, round, &hit) {
            land(&Hit { rerolls: share.outcome.clone(), ..hit.clone() }, share.of(&grid));
        }
    }
}
