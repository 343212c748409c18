//! The exchanges of a KB3 duel, and what each does to the counters.

use super::duel::Key;
use super::duel_rules::Moment;
use crate::lanes::{Mask, One};
use crate::rules::Side;
use crate::rules::methods::kb3::pools::Pools;
use crate::rules::methods::kb3::{Fighter, Kb3};

pub type Duel<'a> = super::duel::Duel<'a, Kb3>;

/// One exchange of a fight.
#[derive(Clone, Copy)]
pub struct Turn {
    pub attacker: Side,
    pub round: i32,
    /// A later round has just begun.
    pub rested: bool,
}

impl Turn {
    pub fn moment(self) -> Moment<One> {
        Moment { round: One(self.round), action: One(1) }
    }
}

impl Duel<'_> {
    pub fn pools(&self) -> Option<&Pools> {
        self.rules.book.pools.as_ref()
    }

    /// The exchanges of a round.
    pub fn turns(&self, round: i32, opener: Side) -> impl Iterator<Item = Turn> {
        let attackers =
            [opener, opener.other()].into_iter().filter(move |&side| !self.is_surprised(side, round));
        attackers.enumerate().map(move |(nth, attacker)| Turn {
            attacker,
            round,
            rested: nth == 0 && round > 1,
        })
    }

    /// The exchanges of a whole fight.
    pub fn all_turns(&self, opener: Side) -> impl Iterator<Item = Turn> {
        (1..=self.case.rules.max_rounds).flat_map(move |round| self.turns(round, opener))
    }

    /// The counters of `key` once `rule` has been applied to `side`, if there are pools.
    pub fn with_pools(&self, mut key: Key, side: Side, rule: impl FnOnce(&Pools, &mut Fighter<One>)) -> Key {
        if let Some(pools) = self.pools() {
            key[side] = self.counters_after(side, key[side], |fighter| rule(pools, fighter));
        }
        key
    }

    /// The counters once the attacker has swung.
    pub fn swung(&self, key: Key, turn: Turn) -> Key {
        Side::ALL.into_iter().fold(key, |key, side| {
            self.with_pools(key, side, |pools, fighter| {
                if turn.rested {
                    pools.catch_breath(fighter);
                }
                pools.swing(fighter, Mask::from(side == turn.attacker));
            })
        })
    }

    pub fn rerolled(&self, key: Key, striker: Side, rerolls: usize) -> Key {
        self.with_pools(key, striker, |pools, fighter| {
            (0..rerolls).for_each(|_| pools.pay_for_reroll(fighter, true.into()))
        })
    }
}
