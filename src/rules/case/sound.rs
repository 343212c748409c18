//! The limits that the rules count on.

use super::{Case, Combatant, Habits, MAX_DISTANCE, Rules};
use crate::lanes::Span;
use crate::rules::adventure::{Encounter, MAX_ENCOUNTERS};
use crate::rules::character::condition::Known;
use crate::rules::character::rolled::{MAX_CHOICES, Rating, Rolls};
use crate::rules::character::strategy::Value;
use crate::rules::character::weapon::{MAX_DICE, MAX_DM, Range, Weapon};
use crate::rules::character::{MAX_CARRIED, MAX_SCORE, MAX_SKILL};
use crate::rules::fight::{MAX_TEAM, Side};
use crate::rules::quality::{
    Fact, Formula, Held, MAX_COUNT, MAX_COUNTERS, MAX_HELD, MAX_N, Personal, Placing, Shared, Source,
};
use crate::rules::setting::Setting;

pub enum TooLarge<'a> {
    Strategy,
    Tactic(&'a str),
    Quality(&'a Held),
    /// It divides by its `n`, which is not above 0.
    Divisor(&'a Held),
}

impl Case {
    /// Whether a case that no reader has checked is within the limits that the rules count on.
    pub fn is_sound(&self) -> bool {
        let allowed =
            |setting: &Setting| self.rules.get(setting.key).is_some_and(|value| setting.allows(&value));

        let is_a_team = |side: Side| (1..=MAX_TEAM).contains(&self.sides[side].len());

        is_a_team(Side::A)
            && if self.is_adventure() { self.has_sound_encounters() } else { is_a_team(Side::B) }
            && (0..=MAX_DISTANCE).contains(&self.distance)
            && self.everyone().all(is_sound)
            && Rules::table().iter().all(allowed)
            && self.counters.len() <= MAX_COUNTERS
            && self.has_sound_qualities()
    }

    fn has_sound_encounters(&self) -> bool {
        let is_sound = |encounter: &Encounter| {
            (1..=MAX_TEAM).contains(&encounter.foes)
                && (0..=MAX_DISTANCE).contains(&encounter.distance.unwrap_or(0))
        };

        self.encounters.len() <= MAX_ENCOUNTERS
            && self.encounters.iter().all(is_sound)
            && self.encounters.iter().map(|encounter| encounter.foes).sum::<usize>()
                == self.sides[Side::B].len()
    }

    fn has_sound_qualities(&self) -> bool {
        let lists =
            self.everyone().flat_map(|who| Source::ALL.into_iter().flat_map(|source| who.lists(source)));
        let mut held = self.held().chain(self.house_rules.iter().map(|rule| &rule.held));

        lists.map(<[Held]>::len).chain([self.house_rules.len()]).all(|length| length <= MAX_HELD)
            && held.all(|held| (-MAX_N..=MAX_N).contains(&held.n))
    }

    /// The text whose numbers would pass the widest lanes, were each of its values as high as the highest score. So
    /// that they seldom do unnoticed, the round and fatigue count as more.
    pub fn too_large(&self) -> Option<TooLarge<'_>> {
        let up_to =
            |most: &dyn Fn(&Combatant) -> i32| Span::new(0, self.everyone().map(most).fold(0, i32::max));
        let score = up_to(&|who| who.upp.into_iter().fold(0, i32::max));
        let round = Span::new(1, self.rules.max_rounds);
        let fatigue = up_to(&|who| who.habits.fatigue + self.rules.max_rounds);

        let of_value = |known: Known| match known {
            Known::Value(Value::Round) => round,
            Known::Value(Value::Fatigue | Value::FoeFatigue) => fatigue,
            Known::Value(value) if value.is_truth() => Span::TRUTH,
            Known::Value(_) => score,
            Known::Counter(_) => Span::new(0, MAX_COUNT),
        };
        let mut conditions =
            self.strategies_asked().flat_map(|strategy| strategy.conditions.iter().flatten());
        if conditions.any(|condition| condition.span(of_value).is_none()) {
            return Some(TooLarge::Strategy);
        }

        let is_too_large = |formula: &Formula, n: i32| {
            let of_fact = |fact: Fact| match fact {
                Fact::N => Span::of(n),
                Fact::Placing(Placing::Distance) => {
                    Span::new(0, self.distance.max(Range::VeryLong.far_edge()))
                }
                Fact::Shared(Shared::Round) => round,
                Fact::Own(Personal::Fatigue) | Fact::Foe(Personal::Fatigue) => fatigue,
                _ => fact.span().unwrap_or(score),
            };
            formula.span(of_fact).is_none()
        };

        let mut conditions = self.everyone().flat_map(|who| who.strategy.spending.0.values());
        if conditions.any(|condition| is_too_large(condition, 0)) {
            return Some(TooLarge::Strategy);
        }
        let divides_by_nothing =
            |held: &&Held| held.n < 1 && held.quality.each_formula().any(Formula::divides_by_a_value);
        if let Some(held) = self.held().find(divides_by_nothing) {
            return Some(TooLarge::Divisor(held));
        }

        let mut tactics = self.everyone().filter_map(|who| who.tactic.as_ref());
        let tactic = tactics.find(|tactic| tactic.lines().iter().any(|line| is_too_large(&line.formula, 0)));
        let held =
            self.held().find(|held| held.quality.each_formula().any(|formula| is_too_large(formula, held.n)));
        tactic.map(|tactic| TooLarge::Tactic(&tactic.name)).or(held.map(TooLarge::Quality))
    }
}

fn are_dms<'a>(mut dms: impl Iterator<Item = &'a i32>) -> bool {
    dms.all(|dm| (-MAX_DM..=MAX_DM).contains(dm))
}

fn is_sound_weapon(weapon: &Weapon) -> bool {
    let single_dms = [
        weapon.damage_dm,
        weapon.required,
        weapon.required_dm,
        weapon.advantage,
        weapon.advantage_dm,
        weapon.weakened_dm,
        weapon.block,
    ];

    are_dms(itertools::chain!(&single_dms, &weapon.armor_dms, weapon.range_dms.iter().flatten()))
        && [weapon.damage_dice, weapon.throws].iter().all(|count| (1..=MAX_DICE).contains(count))
        && weapon.pulls.is_none_or(|pulls| pulls >= 1)
}

fn are_sound_rolls(who: &Combatant) -> bool {
    let Rolls { ratings, weapons, armors, raised } = who.rolls();
    let mut lengths = ratings.iter().map(Vec::len).chain([weapons.len(), armors.len()]);
    let throws = || ratings.iter().flatten();

    lengths.all(|length| length <= MAX_CHOICES)
        && throws().all(|throw| (0..=MAX_DICE).contains(&throw.dice))
        && are_dms(throws().map(|throw| &throw.dm).chain(raised))
        && weapons.iter().all(|armament| (0..=MAX_SKILL).contains(&armament.skill))
        && Rating::ALL.into_iter().all(|rating| who.span_of(rating)[1] == who.rating(rating))
        && who.current == who.upp
}

fn is_sound(who: &Combatant) -> bool {
    let scores_fit =
        who.current.iter().zip(who.upp).all(|(now, full)| (1..=full).contains(now) && full <= MAX_SCORE);
    let habits_fit = Habits::table()
        .iter()
        .all(|setting| who.habits.get(setting.key).is_some_and(|value| setting.allows(&value)));
    let lowest_skill = if who.is_rolled() { 0 } else { who.habits.kb3.withhold };

    scores_fit
        && habits_fit
        && who.hits.is_none_or(|hits| hits.is_sound() && who.current == who.upp)
        && (lowest_skill..=MAX_SKILL).contains(&who.skill)
        && who.spares().all(|spare| (0..=MAX_SKILL).contains(&spare.skill))
        && who.others.len() < MAX_CARRIED
        && (who.spares().next().is_none() || who.rolls().weapons.is_empty())
        && who.weapons_and_hands().chain([&who.weapon]).all(|weapon| is_sound_weapon(weapon))
        && are_dms(who.armors().chain([&who.armor]).flat_map(|armor| &armor.av).chain([&who.int]))
        && (!who.is_rolled() || are_sound_rolls(who))
}
