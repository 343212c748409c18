//! Which counters a fighter with pools can come to have, and so how much memory a duel takes.

use std::collections::BTreeSet;

use itertools::iproduct;
use rustc_hash::FxHashMap;

use super::duel::Counters;
use super::grid::DOWN;
use super::kb3_turns::{Duel, Turn};
use super::odds::EveryThrow;
use crate::lanes::One;
use crate::rules::Side;
use crate::rules::character::condition::Question;
use crate::rules::character::strategy::{PERSONAL, VALUES, Value};
use crate::rules::methods::kb3::pools::{Block, Pools};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spending {
    Block { cost: i32 },
    Reroll,
}

/// Follows one side's counters through a fight.
pub struct Reachable<'a> {
    duel: &'a Duel<'a>,
    pools: &'a Pools,
    side: Side,
    /// He may spend in any way, whatever his strategy.
    free: bool,
    pub counters: BTreeSet<Counters>,
    /// Whether he might spend, by his counters and the round.
    known: FxHashMap<(Counters, Spending, i32), bool>,
}

impl<'a> Reachable<'a> {
    pub fn new(duel: &'a Duel<'a>, pools: &'a Pools, side: Side, free: Option<Side>) -> Self {
        let counters = [duel.fresh_key()[side]].into();
        Reachable { duel, pools, side, free: free == Some(side), counters, known: FxHashMap::default() }
    }

    /// Whether any body of his would spend so. He is taken to, if it depends on his foe.
    fn might(&mut self, counters: Counters, spending: Spending, round: i32) -> bool {
        let Reachable { duel, pools, side, .. } = *self;
        let strategy = &duel.who[side].strategy;
        let question = if spending == Spending::Reroll { Question::Reroll } else { Question::Block };

        let looks_at_foe =
            VALUES[PERSONAL..2 * PERSONAL].iter().any(|&(value, _)| strategy.reads(question, value));
        if self.free || looks_at_foe {
            return true;
        }
        if strategy.conditions.as_ref().is_some_and(|conditions| conditions[question].never()) {
            return false;
        }

        let mut table = EveryThrow::default();
        let foe = duel.fighter(side.other(), counters, DOWN);
        let would = |body| {
            let me = duel.fighter(side, counters, body);
            match spending {
                Spending::Reroll => (1..=6).any(|die| {
                    pools.reroll(&mut table, One(round), &me, &foe, One(die), true.into()).holds()
                }),
                Spending::Block { cost } => iproduct!(0..=foe.weapon.damage_dice.0 + 1, [false, true])
                    .map(|(threat, counters)| Block {
                        cost: One(cost),
                        threat: One(threat),
                        counters: counters.into(),
                    })
                    .any(|block| pools.block(&mut table, One(round), &me, &foe, block, true.into()).holds()),
            }
        };

        let round_if_read = if strategy.reads(question, Value::Round) { round } else { 0 };
        let known = self.known.entry((counters, spending, round_if_read));
        *known.or_insert_with(|| (0..duel.bodies[side].list.len()).any(would))
    }

    /// Moves on by one exchange.
    pub fn exchange(&mut self, turn: Turn) {
        let Reachable { duel, pools, side, .. } = *self;
        let attacks = side == turn.attacker;
        let unhurt_with = |counters| duel.fighter(side, counters, DOWN);

        let mut after: BTreeSet<Counters> =
            self.counters.iter().map(|&counters| duel.swung([counters; 2], turn)[side]).collect();

        for before in after.clone().into_iter().filter(|_| !attacks) {
            for cost in 1..=pools.defence_left(&unhurt_with(before)).0 {
                if self.might(before, Spending::Block { cost }, turn.round) {
                    after
                        .insert(duel.counters_after(side, before, |him| pools.pay_for_block(him, One(cost))));
                }
            }
        }

        for _ in 0..duel.largest[side.other()].dice {
            for before in after.clone() {
                let has_offence = pools.offence_left(&unhurt_with(before)).0 > 0;
                if has_offence && self.might(before, Spending::Reroll, turn.round) {
                    after.insert(duel.rerolled([before; 2], side, 1)[side]);
                }
            }
        }

        self.counters = after;
    }
}

/// The most pairs of counters at any moment of `duel`. The count stops early once it has passed `limit`.
pub fn most_keys(duel: &Duel, pools: &Pools, free: Option<Side>, limit: f64) -> f64 {
    let mut most = 1.0_f64;

    for start in duel.starts() {
        let [mut a, mut b] = Side::ALL.map(|side| Reachable::new(duel, pools, side, free));
        for turn in duel.all_turns(start.opener) {
            if most > limit {
                return most;
            }

            a.exchange(turn);
            b.exchange(turn);
            most = most.max(a.counters.len() as f64 * b.counters.len() as f64);
        }
    }

    most
}
