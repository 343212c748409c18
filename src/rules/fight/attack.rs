//! What qualities make of an attack throw, in every method.

use super::{Fighter, Pooled, Scene};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::weapon::Kind;
use crate::rules::quality::{Attempt, Effect, Facts, Moment, Payer, Seen, Shared};
use crate::rules::table::{Tabletop, Throw, boon};

/// What formulas see of an attack or a blow in this `round`, where each party is `seen` as his method has it.
pub fn facts<L: Lanes, S>(
    round: L,
    [striker, victim]: [&Fighter<L, S>; 2],
    seen: impl Fn(&Fighter<L, S>) -> Seen<L>,
) -> Facts<L> {
    let kind = striker.weapon.kind;
    let mut facts = Facts::new(round, seen(striker), seen(victim));

    facts.shared[Shared::Action] = 1.into();
    facts.shared[Shared::Melee] = striker.weapon.is_melee().0;
    facts.shared[Shared::Laser] = kind.is(Kind::Laser as i32).0;
    facts.shared[Shared::Av] = kind.look_up(&victim.armor.values).saturating_sub(victim.wear);
    facts.shared[Shared::Attacking] = Mask::everywhere().0;
    facts
}

/// One who is about to throw to attack or to defend. A second try has the same boon.
pub struct Thrower<'a, L> {
    scene: &'a Scene,
    /// In these he is the striker.
    facts: &'a Facts<L>,
    boon: L,
}

impl<L: Lanes> Thrower<'_, L> {
    /// The dice that he keeps, where he would throw so many without a boon.
    pub fn keep(&self, table: &mut impl Tabletop<L>, dice: L, thrown: Mask<L>) -> Throw<L> {
        table.throw_with_boon(dice, self.boon, thrown)
    }

    /// The same `throw`, with the total that stands for it.
    pub fn count(
        &self,
        table: &mut impl Tabletop<L>,
        throw: Throw<L>,
        payer: &mut dyn Payer<L>,
        thrown: Mask<L>,
    ) -> Throw<L> {
        if !self.scene.qualities.has(Effect::Throw) {
            return throw;
        }

        let attempt = Attempt { throw: throw.total, doubles: throw.doubles, margin: 0.into() };
        let facts = &self.facts.of_attempt(attempt).with(Shared::Die, throw.first);
        Throw {
            total: throw.total + self.scene.qualities.work_out(table, Effect::Throw, facts, payer, thrown),
            ..throw
        }
    }
}

/// An attack throw, once nobody will do more about it.
pub struct Settled<L> {
    /// The throw that stands. Its margin has all that follows in it.
    pub attempt: Attempt<L>,
    pub pushed: L,
    pub dodged: L,
}

impl Scene {
    /// What helps an attack, less what hinders it.
    pub fn attack_dm<L: Lanes, S: Pooled<L>>(
        &self,
        table: &mut impl Tabletop<L>,
        facts: &Facts<L>,
        [attacker, defender]: [&mut Fighter<L, S>; 2],
        attacks: Mask<L>,
    ) -> L {
        self.qualities.work_out(table, Effect::AttackDm, facts, attacker, attacks)
            - self.qualities.work_out(table, Effect::DefenceDm, facts, defender, attacks)
    }

    /// Settles the boon of the striker in `facts`, who is the `payer`.
    pub fn thrower<'a, L: Lanes>(
        &'a self,
        table: &mut impl Tabletop<L>,
        facts: &'a Facts<L>,
        payer: &mut dyn Payer<L>,
        throws: Mask<L>,
    ) -> Thrower<'a, L> {
        let boon = self.qualities.work_out(table, Effect::Boon, facts, payer, throws);
        Thrower { scene: self, facts, boon: boon.max(-boon::MOST).min(boon::MOST) }
    }

    /// A miss may be thrown `again` and then pushed, and a hit dodged. It hits with a margin of `hits_from` or more.
    pub fn settle<L: Lanes, S: Pooled<L>, T: Tabletop<L>>(
        &self,
        table: &mut T,
        facts: &Facts<L>,
        [attacker, defender]: [&mut Fighter<L, S>; 2],
        Fallen { mut attempt, hits_from, attacks }: Fallen<L>,
        again: impl FnOnce(&mut T, &mut Fighter<L, S>, Mask<L>) -> Attempt<L>,
    ) -> Settled<L> {
        let ask = |table: &mut T, effect, attempt: Attempt<L>, payer: &mut dyn Payer<L>| {
            if !self.qualities.has(effect) {
                return 0.into();
            }

            let to_hit = L::from(hits_from) - attempt.margin;
            let needed = if effect == Effect::Dodge { L::from(1) - to_hit } else { to_hit };
            let facts = &facts.of_attempt(attempt).with(Shared::Needed, needed);
            self.qualities.work_out(table, effect, facts, payer, attacks & needed.above(0)).max(0)
        };

        let retries = ask(table, Effect::Retry, attempt, attacker).above(0);
        if retries.may_hold() {
            attempt = again(table, attacker, retries).or_else(retries, attempt);
        }

        let pushed = ask(table, Effect::Push, attempt, attacker);
        attempt.margin = attempt.margin + pushed;

        let dodged = ask(table, Effect::Dodge, attempt, defender);
        attempt.margin = attempt.margin - dodged;
        Settled { attempt, pushed, dodged }
    }

    /// What an attack throw does to counters, once all that follows from it is over.
    pub fn after_attack<L: Lanes, S>(
        &self,
        table: &mut impl Tabletop<L>,
        facts: &Facts<L>,
        both: [&mut Fighter<L, S>; 2],
        attacks: Mask<L>,
    ) {
        self.qualities.change_counters(
            table,
            &[Moment::AfterAttack],
            facts,
            &mut both.map(Fighter::sheet),
            attacks,
        );
    }
}

/// An attack throw as it has fallen, in the lanes where he `attacks`.
pub struct Fallen<L> {
    pub attempt: Attempt<L>,
    pub hits_from: i32,
    pub attacks: Mask<L>,
}
