//! A blow: its dice and its DM, what qualities make of them, and what it does to its victim.

use super::{Event, Fighter, Pooled, Protection, Scene, Wound};
use crate::lanes::{Lanes, Mask, carried};
use crate::rules::character::armor::ArmorModel;
use crate::rules::language::MAX_DICE;
use crate::rules::quality::{self, Effect, Fact, Facts, Moment, Payer, Shared};
use crate::rules::table::Tabletop;

/// The most that `deals` or `takes` can make of a blow.
pub const MOST_POINTS: i32 = 1000;

/// With no dice it is nothing, whatever its DM.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Damage<L> {
    pub dice: L,
    pub dm: L,
}
carried!(Damage: dice, dm);

/// What an attack throw has led to.
pub struct Hit<L> {
    pub lands: Mask<L>,
    /// Those of its weapon and its success.
    pub dice: L,
    /// Where armor covers the place that it lands on.
    pub meets_armor: Mask<L>,
    pub facts: Facts<L>,
}

#[derive(Clone, Copy, Default)]
pub struct Blow<L> {
    /// Where there is one, even if it has no dice.
    pub lands: Mask<L>,
    pub damage: Damage<L>,
    /// What its formulas see.
    pub facts: Facts<L>,
}
carried!(Blow: lands, damage, facts);

/// The dice of a blow so far.
struct Falling<L> {
    wound: Wound<L>,
    /// The faces that the wound has yet to take, the latest first. It is just the last, unless its DM may yet change.
    waiting: Vec<L>,
    /// With the DM.
    points: L,
    /// How many it has in all, and how many of those that exploded are still to be thrown.
    dice: L,
    earned: L,
}
carried!(Falling: wound, waiting, points, dice, earned);

impl<L: Lanes> Falling<L> {
    /// Makes room for a die that is about to be `thrown`.
    fn move_up(&mut self, table: &mut impl Tabletop<L>, scene: &Scene, thrown: Mask<L>) {
        if !scene.changes_points() {
            return self.wound.add(table, scene, std::mem::take(&mut self.waiting[0]));
        }

        self.waiting
            .iter_mut()
            .fold(L::from(0), |later, face| std::mem::replace(face, thrown.select(later, *face)));
    }
}

impl Scene {
    /// What gear and qualities make of a `hit`.
    pub fn begin_blow<L: Lanes, S: Pooled<L>>(
        &self,
        table: &mut impl Tabletop<L>,
        [striker, victim]: [&mut Fighter<L, S>; 2],
        hit: Hit<L>,
    ) -> Blow<L> {
        let Hit { lands, ref facts, .. } = hit;
        let qualities = &self.qualities;
        let armor = Protection::of(self.armor, &striker.weapon, &victim.armor, hit.meets_armor);

        let more_dice = qualities.work_out(table, Effect::DamageDice, facts, striker, lands);
        let dice =
            more_dice.is(0).select(hit.dice, (hit.dice + more_dice).max(0).min(MAX_DICE)).only_where(lands);
        let has_dice = dice.above(0);
        let mut ask = |effect, payer: &mut dyn Payer<L>, useful| {
            qualities.work_out(table, effect, facts, payer, qualities.asked(effect, lands, useful))
        };
        let by_qualities = ask(Effect::DamageDm, striker, has_dice);

        // Wear and piercing take off no less than nothing, and no more than all.
        let meets_value = has_dice & armor.value.above(0);
        let pierced = ask(Effect::Pierce, striker, meets_value);
        let soaked = ask(Effect::Soak, victim, has_dice);
        let lost = (victim.wear + pierced).max(0).min(armor.value.max(0)).only_where(meets_value);
        table.tell(meets_value, [lost], |[lost]| quality::Event::ArmorLost(lost));

        let by_gear = table.dms(
            has_dice,
            [
                ("weapon", striker.weapon.damage_dm),
                ("Armor Value", -armor.value),
                ("armor DM", armor.penetration_dm),
            ],
        );

        Blow {
            lands,
            damage: Damage { dice, dm: L::sum([by_gear, by_qualities, lost, -soaked]) },
            facts: hit.facts,
        }
    }

    /// Throws the dice of a `blow`, which stand as they fall, and marks it on the victim.
    pub fn strike<L: Lanes, S: Pooled<L>>(
        &self,
        table: &mut impl Tabletop<L>,
        striker: &mut Fighter<L, S>,
        victim: &mut Fighter<L, S>,
        blow: &Blow<L>,
    ) {
        self.strike_with(table, striker, victim, blow, |table, _, _, thrown| table.die(thrown));
    }

    /// The same, where the striker has a say in each `die`. That is given him and his victim, and returns the face.
    pub fn strike_with<L: Lanes, S: Pooled<L>, T: Tabletop<L>>(
        &self,
        table: &mut T,
        striker: &mut Fighter<L, S>,
        victim: &mut Fighter<L, S>,
        blow: &Blow<L>,
        die: impl Fn(&mut T, &mut Fighter<L, S>, &Fighter<L, S>, Mask<L>) -> L,
    ) {
        let Damage { dice, dm } = blow.damage;
        let struck = dice.above(0);
        let wound = Wound::on(self, victim, dm, struck);
        let most = if self.qualities.has(Effect::Explodes) { MAX_DICE } else { 1 }.max(dice.span().high);
        let waiting = vec![0.into(); if self.changes_points() { most as usize } else { 1 }];
        let mut falling = Falling { wound, waiting, points: dm, dice, earned: 0.into() };

        let one_die =
            |table: &mut T, (striker, falling): &mut (&mut Fighter<L, S>, &mut Falling<L>), thrown| {
                falling.move_up(table, self, thrown);

                let face = die(table, striker, victim, thrown).only_where(thrown);
                table.tell(thrown, [face], |[face]| Event::DamageDie(face));
                falling.waiting[0] = falling.waiting[0].max(face.only_where(!victim.is_animal()));
                falling.points = falling.points + face;

                let explodes = self.explodes(table, &blow.facts, face, falling.dice, &mut **striker, thrown);
                falling.dice = falling.dice.count(explodes);
                falling.earned = falling.earned.count(explodes);
            };

        let state = &mut (&mut *striker, &mut falling);
        table.times(dice, state, |table, state, _, thrown| one_die(table, state, thrown));
        table.repeat_while(
            state,
            |(_, falling)| falling.earned.above(0),
            |table, state, thrown| {
                state.1.earned = state.1.earned.saturating_sub(1);
                one_die(table, state, thrown);
            },
        );

        if self.changes_points() {
            let more = self.more_points(table, &blow.facts, falling.points, [striker, victim], struck);
            falling.points = falling.points + more;
            falling.wound = Wound::on(self, victim, dm + more, struck);

            for &face in falling.waiting[1..].iter().rev() {
                table.when(face.above(0), &mut falling.wound, |table, wound| wound.add(table, self, face));
            }
        }

        let body_before = victim.body;
        let points_before = victim.points();
        victim.body = falling.wound.land(table, self, falling.waiting[0]);
        let points = falling.points.max(0).only_where(struck);
        victim.take_as_animal(points);

        striker.dealt = striker.dealt + points_before.saturating_sub(victim.points());
        Event::tell_wounded(table, struck, [striker, victim], body_before, points, wound.is_first_blood);
        self.after_blow(table, [striker, victim], &blow.facts, points, struck);
    }

    /// Whether a blow's DM is known only once its dice are.
    pub fn changes_points(&self) -> bool {
        self.qualities.has(Effect::Deals) || self.qualities.has(Effect::Takes)
    }

    /// What `deals` and then `takes` add to the DM of a blow, whose dice and DM have come to this `total`.
    pub fn more_points<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        facts: &Facts<L>,
        total: L,
        payers: [&mut dyn Payer<L>; 2],
        struck: Mask<L>,
    ) -> L {
        let first = total.max(0);
        let (mut points, mut told) = (first, first);

        for (effect, payer) in [Effect::Deals, Effect::Takes].into_iter().zip(payers) {
            let more =
                self.qualities.work_out(table, effect, &facts.with(Shared::Points, points), payer, struck);
            points = (points + more).max(0).min(MOST_POINTS);
            told = told + more;
        }

        let changes = struck & !points.is(first);
        table.dms(changes, [("held to its limits", (points - told) + (first - total))]);
        (points - total).only_where(changes)
    }

    /// Where the `face` that stands earns one more die, for a blow that has so many `dice` until now.
    pub fn explodes<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        facts: &Facts<L>,
        face: L,
        dice: L,
        striker: &mut dyn Payer<L>,
        thrown: Mask<L>,
    ) -> Mask<L> {
        self.qualities.holds(
            table,
            Effect::Explodes,
            &facts.with(Shared::Die, face),
            striker,
            thrown & dice.below(MAX_DICE),
        )
    }

    /// What a blow of so many `points` does to its victim beyond his wounds.
    pub fn after_blow<L: Lanes, S: Pooled<L>>(
        &self,
        table: &mut impl Tabletop<L>,
        [striker, victim]: [&mut Fighter<L, S>; 2],
        facts: &Facts<L>,
        points: L,
        struck: Mask<L>,
    ) {
        let qualities = &self.qualities;
        let facts = &facts.with(Shared::Points, points);

        let mut ask = |effect, payer: &mut dyn Payer<L>, useful| {
            qualities.work_out(table, effect, facts, payer, qualities.asked(effect, struck, useful)).max(0)
        };

        let has_value = self.armor != ArmorModel::ToHit || qualities.reads(Fact::Shared(Shared::Av));
        victim.wear = ask(Effect::Wear, victim, has_value.into()) + victim.wear;

        let stands = victim.body.has_no_zero();
        victim.is_stunned = victim.is_stunned | ask(Effect::Stuns, striker, stands).above(0);
        victim.has_fallen = victim.has_fallen | ask(Effect::KnocksOut, striker, stands).above(0);

        let sheets = &mut [striker.sheet(), victim.sheet()];
        qualities.change_counters(table, &[Moment::AfterBlow, Moment::WhenStruck], facts, sheets, struck);
    }
}

impl<L: Lanes, S> Fighter<L, S> {
    /// An animal adds the `points` of a blow to his total. Those beyond death do not count.
    pub fn take_as_animal(&mut self, points: L) {
        self.set_taken((self.taken + points).min(self.dead_at), Mask::everywhere());
    }
}
