//! One attack: the opposed throw, its measure against STR, and the blow or counter-blow that follows.

use super::pools::Block;
use super::{Event, Fighter, GreaterSuccess, Kb3, Measure, Ties};
use crate::lanes::{Lanes, Mask, swapped_unless};
use crate::rules::fight::{self, Blow, Fallen, Hit, Protection, Rulebook};
use crate::rules::quality::{Attempt, Facts, Shared};
use crate::rules::table::Tabletop;

/// How well a hit has succeeded.
#[derive(Clone, Copy)]
struct Success<L> {
    greater: Mask<L>,
    marginal: Mask<L>,
}

/// KB3, "measuring": a hit within the attacker's STR is a Greater Success, and one more than STR beyond the defence is
/// only a Marginal one.
fn measure<L: Lanes>(attack: L, defence: L, strength: L) -> Success<L> {
    let greater = attack.at_most(strength);
    let marginal = !greater & attack.above(defence + strength);
    Success { greater, marginal }
}

/// What an opposed throw leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clash<L> {
    pub hit: Mask<L>,
    /// The defender strikes back.
    pub counters: Mask<L>,
    /// Of the hit, or of the counter-blow.
    pub dice: L,
    /// The defender must check against a hazard.
    pub hazard: Mask<L>,
    /// What the defender is to pay for a block.
    pub paid: L,

    /// The striker's own dice, and how far he won by.
    pub strikers: Attempt<L>,
    /// The attacker's, whether he won or not.
    pub attackers: Attempt<L>,
}

impl Kb3 {
    /// One attack, and all that follows from it.
    pub fn exchange<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        round: L,
        attacker: &mut Fighter<L>,
        defender: &mut Fighter<L>,
        active: Mask<L>,
    ) {
        self.pools.iter().for_each(|pools| pools.swing(attacker, active));
        let facts = self.facts(round, attacker, defender);
        let clash = self.clash(table, round, attacker, defender, active);
        self.pools.iter().for_each(|pools| pools.pay_for_block(defender, clash.paid));

        swapped_unless(clash.hit, attacker, defender, |striker, victim| {
            let blow = self.begin_blow(table, round, striker, victim, &clash);

            match &self.pools {
                None => self.scene.strike(table, striker, victim, &blow),
                Some(pools) => {
                    self.scene.strike_with(table, striker, victim, &blow, |table, striker, victim, thrown| {
                        pools.damage_die(table, round, striker, victim, thrown)
                    })
                }
            }
        });

        hazard(table, defender, clash.hazard);

        let facts = facts.of_attempt(clash.attackers).with(Shared::Hit, clash.hit.0);
        self.scene.after_attack(table, &facts, [attacker, defender], active);
    }

    /// The article's opposed throw, with any block, and its measure. The attacker has already paid for his swing.
    pub fn clash<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        round: L,
        attacker: &mut Fighter<L>,
        defender: &mut Fighter<L>,
        active: Mask<L>,
    ) -> Clash<L> {
        let attackers = self.skill(attacker, attacker.state.withholds_on_attack);
        let defenders = self.skill(defender, defender.state.withholds_on_defence);
        let weakened_dm =
            self.pools.as_ref().map_or(0.into(), |pools| pools.weakened_dm(table, attacker, active));

        let facts = &self.facts(round, attacker, defender);
        let in_defence = &facts.reversed().with(Shared::Attacking, Mask::nowhere().0);
        let by_qualities = self.scene.attack_dm(table, facts, [attacker, defender], active);

        let attacking = self.scene.thrower(table, facts, attacker, active);
        let throw_to_attack = |table: &mut _, attacker: &mut _, throws| {
            let throw = self.task_throw(table, &attacking, attacker, attackers.dice, throws);
            let total =
                throw.total + Tabletop::dms(table, throws, [("skill option", -defenders.off_opponent)]);
            Attempt { throw: throw.total, doubles: throw.doubles, margin: total }
        };
        let first = throw_to_attack(table, attacker, active);
        self.tell_attack(table, active, [attacker, defender], first.margin);

        // KB3 puts every DM on the defence, so what helps the attacker comes off.
        let defending = self.scene.thrower(table, in_defence, defender, active);
        let defence_throw = self.task_throw(table, &defending, defender, defenders.dice, active);
        let armor = Protection::of(self.scene.armor, &attacker.weapon, &defender.armor, Mask::everywhere());
        let dms = [
            ("weakened blow", weakened_dm),
            ("armor DM", -armor.attack_dm),
            ("skill option", -attackers.off_opponent),
        ];
        let defence = defence_throw.total + table.dms(active, dms) - by_qualities;
        table.tell(active, [defender.seat, defence], |[who, total]| Event::Defence { who, total });

        let against_defence = |attempt: Attempt<L>| Attempt { margin: attempt.margin - defence, ..attempt };
        let hits_from = i32::from(self.settings.ties == Ties::Defender);
        let fallen = Fallen { attempt: against_defence(first), hits_from, attacks: active };
        let settled =
            self.scene.settle(table, facts, [attacker, defender], fallen, |table, attacker, retries| {
                let again = throw_to_attack(table, attacker, retries);
                table.tell(retries, [attacker.seat, again.margin], |[who, total]| Event::Retried {
                    who,
                    total,
                });
                against_defence(again)
            });

        let attack = settled.attempt.throw - defenders.off_opponent;
        let defence = defence - settled.pushed + settled.dodged;

        let success = measure(attack, defence, attacker.body.str + attackers.on_str);
        let threat = self.damage_dice(attacker.weapon.damage_dice, success);
        let earns_counter_blow =
            |defence: L| defence.at_most(defender.body.str + defenders.on_str) & self.settings.counter_blows;

        let to_miss = attack + i32::from(self.settings.ties == Ties::Attacker);
        let would_hit = active & defence.below(to_miss);
        let block =
            Block { cost: to_miss.saturating_sub(defence), threat, counters: earns_counter_blow(to_miss) };
        let blocks = self
            .pools
            .as_ref()
            .map_or(false.into(), |pools| pools.block(table, round, defender, attacker, block, would_hit));

        let paid = block.cost.only_where(blocks);
        let defence = defence + paid;
        let hit = would_hit & !blocks;
        let counters = active & !hit & earns_counter_blow(defence);
        tell_measure(table, active, [attacker, defender], success, [hit, counters], threat);

        let attackers = Attempt { margin: attack - defence, ..settled.attempt };
        let defenders =
            Attempt { throw: defence_throw.total, doubles: defence_throw.doubles, margin: defence - attack };
        Clash {
            hit,
            counters,
            dice: hit.select(threat, defender.weapon.damage_dice.only_where(counters)),
            hazard: hit & success.greater & (self.settings.greater_success == GreaterSuccess::Hazard),
            paid,
            strikers: attackers.or_else(hit, defenders),
            attackers,
        }
    }

    /// The article: a Greater Success does one die more than the weapon's `plain` dice, unless it is a hazard instead.
    /// A Marginal one does one die fewer.
    fn damage_dice<L: Lanes>(&self, plain: L, success: Success<L>) -> L {
        let more = success.greater & (self.settings.greater_success == GreaterSuccess::ExtraDie);
        let fewer = success.marginal & plain.above(self.settings.min_damage_dice);

        plain.count(more) - fewer.number()
    }

    /// The blow of a hit or of a counter-blow. The defender has paid for any block.
    pub fn begin_blow<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        round: L,
        striker: &mut Fighter<L>,
        victim: &mut Fighter<L>,
        clash: &Clash<L>,
    ) -> Blow<L> {
        let facts = self.facts(round, striker, victim).of_attempt(clash.strikers);
        let hit = Hit {
            lands: clash.hit | clash.counters,
            dice: clash.dice,
            meets_armor: Mask::everywhere(),
            facts,
        };

        self.scene.begin_blow(table, [striker, victim], hit)
    }

    fn facts<L: Lanes>(&self, round: L, striker: &Fighter<L>, victim: &Fighter<L>) -> Facts<L> {
        fight::facts(round, [striker, victim], |fighter| self.seen(fighter))
    }

    fn tell_attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        active: Mask<L>,
        [attacker, defender]: [&Fighter<L>; 2],
        total: L,
    ) {
        let tires = self.pools.as_ref().is_some_and(|pools| pools.settings.fatigue_per_swing > 0);
        let values = [attacker.seat, defender.seat, total, attacker.state.fatigue, attacker.is_tired().0];

        table.tell(active, values, move |[who, foe, total, fatigue, tired]| Event::Attack {
            who,
            foe,
            total,
            fatigue,
            weakened: tired != 0,
            tires,
        });
    }
}

fn tell_measure<L: Lanes>(
    table: &mut impl Tabletop<L>,
    active: Mask<L>,
    [attacker, defender]: [&Fighter<L>; 2],
    success: Success<L>,
    [hit, counters]: [Mask<L>; 2],
    threat: L,
) {
    let values = [
        attacker.seat,
        defender.seat,
        threat.only_where(hit),
        hit.0,
        counters.0,
        success.greater.0,
        success.marginal.0,
    ];

    table.tell(active, values, |[who, foe, dice, truths @ ..]| {
        let measure = match truths.map(|truth| truth != 0) {
            [true, _, true, _] => Measure::Greater,
            [true, _, _, true] => Measure::Marginal,
            [true, ..] => Measure::Plain,
            [_, true, ..] => Measure::Counter,
            _ => Measure::Miss,
        };
        Event::Measured { who, foe, measure, dice }
    });
}

/// The article's cliff: one who is `threatened` and still stands throws his DEX or less on 2D, or is down.
pub fn hazard<L: Lanes, S>(
    table: &mut impl Tabletop<L>,
    victim: &mut fight::Fighter<L, S>,
    threatened: Mask<L>,
) {
    let checks = threatened & victim.stands();
    let dex = victim.body.dex;
    let can_fail = checks & dex.below(12);

    let fell = can_fail & table.total(2, can_fail).above(dex);
    victim.has_fallen = victim.has_fallen | fell;
    table.tell(checks, [victim.seat, dex, fell.0], |[who, dex, fell]| Event::Hazard {
        who,
        dex,
        fell: fell != 0,
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::table::Script;
    use crate::rules::{Method, fixtures};

    #[test]
    fn an_opposed_throw_is_measured_against_str_7() {
        // The settings, the attack, the defence, and then the dice on the defender and on the attacker.
        let known = [
            ("", [3, 4], [3, 4], [3, 0]),
            ("", [4, 4], [4, 4], [2, 0]),
            ("", [4, 5], [1, 1], [2, 0]),
            ("", [5, 5], [1, 1], [1, 0]),
            ("", [3, 3], [3, 4], [0, 2]),
            ("", [3, 3], [4, 4], [0, 0]),
            ("ties=defender", [3, 4], [3, 4], [0, 2]),
            ("min-damage-dice=5", [5, 5], [1, 1], [2, 0]),
            ("counter-blows=false", [3, 3], [3, 4], [0, 0]),
            ("greater-success=hazard", [3, 4], [3, 4], [2, 0]),
        ];

        for (changes, attack, defence, wanted) in known {
            let (book, [mut attacker, mut defender]) =
                fixtures::opened::<Kb3>(&fixtures::duel(Method::Kb3Quick, changes));
            let clash = book.clash(
                &mut Script::new(&[&attack, &defence]),
                One(1),
                &mut attacker,
                &mut defender,
                true.into(),
            );

            let dice = [clash.hit, clash.counters].map(|lanes| clash.dice.only_where(lanes).0);
            assert_eq!(dice, wanted, "{changes} {attack:?} {defence:?}");
        }
    }

    #[test]
    fn a_hazard_needs_dex_or_less_and_dex_12_throws_nothing() {
        let known: [(_, &[i32], _); 4] =
            [(7, &[3, 4], false), (7, &[4, 4], true), (12, &[], false), (0, &[], false)];

        for (dex, faces, fell) in known {
            let (_, [mut victim, _]) = fixtures::opened::<Kb3>(&fixtures::duel(Method::Kb3Quick, ""));
            victim.body.dex = One(dex);
            hazard(&mut Script::new(&[faces]), &mut victim, true.into());
            assert_eq!(victim.has_fallen.holds(), fell);
        }
    }
}
