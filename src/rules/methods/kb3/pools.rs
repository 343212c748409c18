//! The article's combat pools: DEX to block, STR to re-roll damage, and fatigue against END to pay for both.

use std::sync::Arc;

use super::{Event, Fighter, PoolRefresh, PoolSettings, State};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::condition::{Known, Question};
use crate::rules::character::strategy::{NamedStrategy, Value};
use crate::rules::fight::{Body, Pooled};
use crate::rules::quality::{Name, Personal, Pool, Seen, count_of};
use crate::rules::table::Tabletop;

#[derive(Clone, PartialEq)]
pub struct Pools {
    pub settings: PoolSettings,
    /// The different ones that are played.
    pub strategies: Vec<Arc<NamedStrategy>>,
    /// Those in force, which they may ask about.
    pub counters: Vec<Name>,
}

/// A hit that could be turned into a miss.
#[derive(Clone, Copy, Default)]
pub struct Block<L> {
    pub cost: L,
    pub threat: L,
    pub counters: Mask<L>,
}

/// What a strategy is asked about. A block has no `die`, and a re-roll no `block`.
struct Choice<L> {
    question: Question,
    round: L,
    block: Block<L>,
    die: L,
}

impl<L: Lanes> Fighter<L> {
    pub(super) fn is_tired(&self) -> Mask<L> {
        self.state.fatigue.above(self.body.end)
    }

    fn tire(&mut self, fatigue: L) {
        self.state.fatigue = self.state.fatigue + fatigue;
    }
}

impl<L: Lanes> Pooled<L> for State<L> {
    fn left(&self, pool: Pool, body: Body<L>) -> L {
        let [score, spent] = [[body.str, self.offence_spent], [body.dex, self.defence_spent]][pool];
        (score + self.pool_bonus).saturating_sub(spent).only_where(self.has_pools)
    }

    /// A paid rule tires him by all that it costs.
    fn spend(&mut self, pool: Pool, cost: L) {
        let cost = cost.only_where(self.has_pools);
        let spent = if pool == Pool::Offence { &mut self.offence_spent } else { &mut self.defence_spent };

        *spent = *spent + cost;
        self.fatigue = self.fatigue + cost;
    }
}

impl Pools {
    pub fn defence_left<L: Lanes>(&self, fighter: &Fighter<L>) -> L {
        fighter.state.left(Pool::Defence, fighter.body)
    }

    pub fn offence_left<L: Lanes>(&self, fighter: &Fighter<L>) -> L {
        fighter.state.left(Pool::Offence, fighter.body)
    }

    pub(super) fn seen<L: Lanes>(&self, fighter: &Fighter<L>) -> Seen<L> {
        let mut seen = fighter.seen();
        seen.values[Personal::Fatigue] = fighter.state.fatigue;
        seen.values[Personal::DefenceLeft] = self.defence_left(fighter);
        seen.values[Personal::OffenceLeft] = self.offence_left(fighter);
        seen
    }

    /// What happens as each round after the first starts.
    pub fn catch_breath<L: Lanes>(&self, fighter: &mut Fighter<L>) {
        let state = &mut fighter.state;
        state.fatigue = state.fatigue.saturating_sub(self.settings.fatigue_recovery);

        if self.settings.pool_refresh == PoolRefresh::Round {
            state.defence_spent = 0.into();
            state.offence_spent = 0.into();
        }
    }

    /// An attack tires first, so it counts toward its own weakening. That is assumed.
    pub fn swing<L: Lanes>(&self, fighter: &mut Fighter<L>, swings: Mask<L>) {
        fighter.tire(swings.select(self.settings.fatigue_per_swing, 0));
    }

    /// The article's weakened blow. His opponent adds nothing until fatigue passes END, then the size of the weapon's
    /// weakened-blow DM, and a step more for each further multiple of END.
    pub(super) fn weakened_dm<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        attacker: &Fighter<L>,
        swings: Mask<L>,
    ) -> L {
        let is_weakened = swings & attacker.is_tired();
        let of_weapon = attacker.weapon.weakened_dm.max(-attacker.weapon.weakened_dm);

        let mut dm = L::from(0);
        table.when(is_weakened, &mut dm, |_, dm| {
            let end = attacker.body.end.max(1);
            let beyond_end = attacker.state.fatigue.saturating_sub(end + 1).only_where(is_weakened);
            *dm = (beyond_end.divide(end).quotient * self.settings.fatigue_step + of_weapon)
                .only_where(is_weakened);
        });
        dm
    }

    /// The defender may block any of the `hits` whose whole cost is left in his pool, and is within the cap. Returns
    /// where he does.
    pub fn block<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        round: L,
        defender: &Fighter<L>,
        attacker: &Fighter<L>,
        block: Block<L>,
        hits: Mask<L>,
    ) -> Mask<L> {
        let left = self.defence_left(defender);
        let could = hits & block.cost.at_most(self.settings.max_block.map_or(left, |cap| left.min(cap)));
        let does = self.chooses(
            defender,
            attacker,
            Choice { question: Question::Block, round, block, die: 0.into() },
            could,
        );

        let tires = self.settings.fatigue_per_block_point > 0;
        table.tell(could, [defender.seat, block.cost, does.0], move |[who, cost, paid]| Event::Block {
            who,
            cost,
            paid: paid != 0,
            tires,
        });
        does
    }

    pub fn pay_for_block<L: Lanes>(&self, fighter: &mut Fighter<L>, cost: L) {
        fighter.state.defence_spent = fighter.state.defence_spent + cost;
        fighter.tire(cost * self.settings.fatigue_per_block_point);
    }

    /// The striker may re-roll a `die` while he has offence left. Returns where he does.
    pub fn reroll<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        round: L,
        striker: &Fighter<L>,
        victim: &Fighter<L>,
        die: L,
        thrown: Mask<L>,
    ) -> Mask<L> {
        let could = thrown & self.offence_left(striker).above(0);
        let does = self.chooses(
            striker,
            victim,
            Choice { question: Question::Reroll, round, block: Block::default(), die },
            could,
        );

        let tires = self.settings.fatigue_per_reroll > 0;
        table.tell(could, [striker.seat, does.0], move |[who, taken]| Event::Reroll {
            who,
            taken: taken != 0,
            tires,
        });
        does
    }

    pub fn pay_for_reroll<L: Lanes>(&self, fighter: &mut Fighter<L>, rerolls: Mask<L>) {
        fighter.state.offence_spent = fighter.state.offence_spent.count(rerolls);
        fighter.tire(rerolls.select(self.settings.fatigue_per_reroll, 0));
    }

    /// A die is re-rolled once at the most, and the new face stands. That is assumed.
    pub(super) fn damage_die<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        round: L,
        striker: &mut Fighter<L>,
        victim: &Fighter<L>,
        thrown: Mask<L>,
    ) -> L {
        let die = table.die(thrown);
        let again = self.reroll(table, round, striker, victim, die, thrown);
        self.pay_for_reroll(striker, again);

        again.select(table.die(again), die)
    }

    /// The lanes, among those where he `can` spend, in which his strategy does.
    fn chooses<L: Lanes>(
        &self,
        me: &Fighter<L>,
        foe: &Fighter<L>,
        choice: Choice<L>,
        can: Mask<L>,
    ) -> Mask<L> {
        let value = |value| match value {
            Value::Str => me.body.str,
            Value::Dex => me.body.dex,
            Value::End => me.body.end,
            Value::Fatigue => me.state.fatigue,
            Value::DefenceLeft => self.defence_left(me),
            Value::OffenceLeft => self.offence_left(me),
            Value::Wounded => me.is_wounded().0,

            Value::FoeStr => foe.body.str,
            Value::FoeDex => foe.body.dex,
            Value::FoeEnd => foe.body.end,
            Value::FoeFatigue => foe.state.fatigue,
            Value::FoeDefenceLeft => self.defence_left(foe),
            Value::FoeOffenceLeft => self.offence_left(foe),
            Value::FoeWounded => foe.is_wounded().0,

            Value::Round => choice.round,
            Value::Cost => choice.block.cost,
            Value::Threat => choice.block.threat,
            Value::Counters => choice.block.counters.0,
            Value::Die => choice.die,
        };

        let value = |known| match known {
            Known::Value(it) => value(it),
            Known::Counter(it) => {
                count_of(it.name, &self.counters, &if it.is_foes { foe } else { me }.counters)
            }
        };

        let players = (0..)
            .zip(&self.strategies)
            .map(|(place, strategy)| (strategy, can & me.state.strategy.is(place)));
        let asked = players.filter(|(_, lanes)| lanes.may_hold());
        Mask::any(asked.map(|(strategy, lanes)| strategy.chooses(choice.question, lanes, value)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::methods::kb3::Kb3;
    use crate::rules::table::Script;
    use crate::rules::{Method, fixtures};

    fn opened(changes: &str) -> (Pools, [Fighter<One>; 2]) {
        let (book, fighters) = fixtures::opened::<Kb3>(&fixtures::duel(Method::Kb3Pools, changes));
        (book.pools.unwrap(), fighters)
    }

    #[test]
    fn a_blow_weakens_past_end_and_again_at_each_multiple() {
        // END is 7, and the club's weakened-blow DM is -1.
        let known = [(7, 1, 0), (8, 1, 1), (14, 1, 1), (15, 1, 2), (22, 1, 3), (22, 5, 11)];

        for (fatigue, step, dm) in known {
            let (pools, [fighter, _]) = opened(&format!("a.fatigue={fatigue} fatigue-step={step}"));
            assert_eq!(
                pools.weakened_dm(&mut Script::new(&[]), &fighter, true.into()),
                One(dm),
                "fatigue {fatigue}"
            );
        }
    }

    #[test]
    fn a_block_must_fit_the_pool_and_the_cap() {
        let known = [("", 5, true), ("", 6, false), ("pool-bonus=1", 6, true), ("max-block=2", 3, false)];

        for (changes, cost, blocks) in known {
            let (pools, [attacker, mut defender]) = opened(changes);
            defender.state.defence_spent = One(2);

            let block = Block { cost: One(cost), threat: One(2), counters: false.into() };
            let does = pools.block(&mut Script::new(&[]), One(1), &defender, &attacker, block, true.into());
            assert_eq!(does.holds(), blocks, "{changes} at a cost of {cost}");
        }
    }

    #[test]
    fn a_reroll_stands_even_if_it_is_worse_and_needs_offence() {
        let (pools, [mut striker, victim]) = opened("pool-bonus=-6 fatigue-per-reroll=3");
        let mut table = Script::new(&[&[4], &[3, 1], &[2]]);

        let faces =
            [(); 3].map(|()| pools.damage_die(&mut table, One(1), &mut striker, &victim, true.into()).0);
        assert_eq!(faces, [4, 1, 2]);
        assert_eq!(striker.state.fatigue, One(3));
    }

    #[test]
    fn a_new_round_sheds_fatigue_and_may_refill_the_pools() {
        let known = [("", [2, 2, 2]), ("fatigue-recovery=3", [2, 2, 0]), ("pool-refresh=round", [0, 0, 2])];

        for (changes, wanted) in known {
            let (pools, [mut fighter, _]) = opened(changes);
            let state = &mut fighter.state;
            [state.defence_spent, state.offence_spent, state.fatigue] = [One(2); 3];

            pools.catch_breath(&mut fighter);
            let state = fighter.state;
            assert_eq!([state.defence_spent, state.offence_spent, state.fatigue], wanted.map(One));
        }
    }
}
