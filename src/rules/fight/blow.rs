//! A blow: its dice and its DM, what qualities make of them, and what it does to its victim.

use super::{Event, Fighter, Protection, Scene, Wound};
use crate::lanes::{Carried, Lanes, Mask, carried};
use crate::rules::character::armor::ArmorModel;
use crate::rules::language::MAX_DICE;
use crate::rules::quality::{self, Effect, Facts, Shared};
use crate::rules::table::Tabletop;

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
    /// The face that stands for the last one, which the wound has yet to take.
    last: L,
    /// With the DM.
    points: L,
    /// How many it has in all, and how many of those that exploded are still to be thrown.
    dice: L,
    earned: L,
}
carried!(Falling: wound, last, points, dice, earned);

impl Scene {
    /// What gear and qualities make of a `hit`.
    pub fn begin_blow<L: Lanes, S>(
        &self,
        table: &mut impl Tabletop<L>,
        [striker, victim]: [&Fighter<L, S>; 2],
        hit: Hit<L>,
    ) -> Blow<L> {
        let Hit { lands, ref facts, .. } = hit;
        let qualities = &self.qualities;
        let armor = Protection::of(self.armor, &striker.weapon, &victim.armor, hit.meets_armor);

        let more_dice = qualities.work_out(table, Effect::DamageDice, facts, lands);
        let dice =
            more_dice.is(0).select(hit.dice, (hit.dice + more_dice).max(0).min(MAX_DICE)).only_where(lands);
        let has_dice = dice.above(0);
        let by_qualities = qualities.work_out(table, Effect::DamageDm, facts, has_dice);

        // Wear and piercing take off no less than nothing, and no more than all.
        let meets_value = has_dice & armor.value.above(0);
        let pierced = qualities.work_out(table, Effect::Pierce, facts, meets_value);
        let lost = (victim.wear + pierced).max(0).min(armor.value.max(0)).only_where(meets_value);
        table.tell(meets_value, [lost], |[lost]| quality::Event::ArmorLost(lost));

        let soaked = qualities.work_out(table, Effect::Soak, facts, has_dice);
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
    pub fn strike<L: Lanes, S: Carried<L>>(
        &self,
        table: &mut impl Tabletop<L>,
        striker: &mut Fighter<L, S>,
        victim: &mut Fighter<L, S>,
        blow: &Blow<L>,
    ) {
        self.strike_with(table, striker, victim, blow, |table, _, _, thrown| table.die(thrown));
    }

    /// The same, where the striker has a say in each `die`. That is given him and his victim, and returns the face.
    pub fn strike_with<L: Lanes, S: Carried<L>, T: Tabletop<L>>(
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
        let mut falling = Falling { wound, last: 0.into(), points: dm, dice, earned: 0.into() };

        let one_die =
            |table: &mut T, (striker, falling): &mut (&mut Fighter<L, S>, &mut Falling<L>), thrown| {
                falling.wound.add(table, self, falling.last);

                let face = die(table, striker, victim, thrown).only_where(thrown);
                table.tell(thrown, [face], |[face]| Event::DamageDie(face));
                falling.last = face.only_where(!victim.is_animal());
                falling.points = falling.points + face;

                let explodes = self.explodes(table, &blow.facts, face, falling.dice, thrown);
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

        let body_before = victim.body;
        let points_before = victim.points();
        victim.body = falling.wound.land(table, self, falling.last);
        let points = falling.points.max(0).only_where(struck);
        victim.take_as_animal(points);

        striker.dealt = striker.dealt + points_before.saturating_sub(victim.points());
        Event::tell_wounded(table, struck, [striker, victim], body_before, points, wound.is_first_blood);
        self.after_blow(table, victim, &blow.facts, points, struck);
    }

    /// Where the `face` that stands earns one more die, for a blow that has so many `dice` until now.
    pub fn explodes<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        facts: &Facts<L>,
        face: L,
        dice: L,
        thrown: Mask<L>,
    ) -> Mask<L> {
        self.qualities.holds(
            table,
            Effect::Explodes,
            &facts.with(Shared::Die, face),
            thrown & dice.below(MAX_DICE),
        )
    }

    /// What a blow of so many `points` does to its victim beyond his wounds.
    pub fn after_blow<L: Lanes, S>(
        &self,
        table: &mut impl Tabletop<L>,
        victim: &mut Fighter<L, S>,
        facts: &Facts<L>,
        points: L,
        struck: Mask<L>,
    ) {
        let qualities = &self.qualities;
        let facts = &facts.with(Shared::Points, points);

        let has_value = self.armor != ArmorModel::ToHit;
        victim.wear = victim.wear + qualities.work_out(table, Effect::Wear, facts, struck & has_value).max(0);

        let stands = struck & victim.body.has_no_zero();
        let knocked_out = qualities.holds(table, Effect::KnocksOut, facts, stands);
        victim.has_fallen = victim.has_fallen | knocked_out;
        victim.is_stunned =
            victim.is_stunned | qualities.holds(table, Effect::Stuns, facts, stands & !knocked_out);
    }
}

impl<L: Lanes, S> Fighter<L, S> {
    /// An animal adds the `points` of a blow to his total. Those beyond death do not count.
    pub fn take_as_animal(&mut self, points: L) {
        self.set_taken((self.taken + points).min(self.dead_at), Mask::everywhere());
    }
}
