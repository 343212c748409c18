//! Exact figures for a single attack throw.

use std::collections::hash_map::Entry;
use std::sync::Mutex;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::bodies::{Count, Hit, State};
use super::combinations::{Combination, count, duels, with_ratings};
use super::odds::{Budget, Odds};
use super::referee::Referee;
use super::solver_for;
use crate::engine::edges::What;
use crate::rules::quality::{self, Party, Personal};
use crate::rules::rolled::Rating;
use crate::rules::{Body, Case, Combatant, Fighter, One, Side, Table};

/// The most fixed duels, times the ways of their formulas' dice, that the figures of a case with qualities may take.
const MOST_WORK: f64 = 4000.0;
/// The most paths that the attack and its points may take, in such a case.
const MOST_PATHS: usize = 2_000_000;
/// Setting up a duel is about as much work as so many paths.
const PATHS_A_DUEL: usize = 20;
/// So many letters of formulas make a path twice the work.
const LETTERS_A_PATH: usize = 100;

/// The first attack throw by a's first member on b's, both fresh, with no pools spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FirstThrow {
    /// The chance that it hits.
    pub hit_chance: f64,
    /// The chance that it takes any points off the target.
    pub wound_chance: f64,
    /// Points after armor, counting a miss as none.
    pub mean_damage: f64,
    /// The chance that it leaves the target down.
    pub down_chance: f64,
}

/// What a hit does to the target, as chances.
#[derive(Clone, Copy, Default)]
struct Effect {
    wounded: f64,
    down: f64,
}

/// Remembers what each hit does. It serves all cases that have the same rules, and the same scores for the target.
#[derive(Default)]
pub struct Effects(Mutex<FxHashMap<Hit, Effect>>);

impl Effects {
    fn of(&self, hit: &Hit, work_out: impl FnOnce() -> Effect) -> Effect {
        let known = || self.0.lock().expect("no thread panics with the lock");
        let found = known().get(hit).copied();

        found.unwrap_or_else(|| {
            let effect = work_out();
            known().insert(hit.clone(), effect);
            effect
        })
    }
}

/// Wear and stuns tell only on later throws.
fn referee(case: &Case) -> Referee<'_> {
    use quality::Effect::{InitiativeDm, Stuns, Wear};
    Referee::of(case, |effect| ![InitiativeDm, Wear, Stuns].contains(&effect))
}

/// What `hit` does to `target`, over all the ways in which he can be rolled up.
fn effect(referee: &Referee, target: &Combatant, hit: &Hit) -> Effect {
    let as_he_stands = Combination { outcome: target.as_he_stands(), chance: 1.0 };
    let [_, mut victim] = Fighter::first_of_each_side(referee.case);
    let mut effect = Effect::default();

    for Combination { outcome, chance } in with_ratings(target, What::Physique.ratings(), as_he_stands) {
        if target.is_rolled() {
            let [str, dex, end, ..] = outcome.ratings.map(One);
            victim.set_unhurt(Body::new([str, dex, end]));
        }

        let results = hit.thrown(referee, &victim).then(|table, thrown| {
            let landing = hit.land(table, referee, victim, thrown.blow, thrown.count.points);
            [landing.state != State::of(&victim), landing.down]
        });
        for ([wounded, down], then) in results.0 {
            effect.wounded += chance * then * f64::from(wounded);
            effect.down += chance * then * f64::from(down);
        }
    }

    effect
}

/// It gives up if it may not `step`.
fn mean_points(referee: &Referee, hit: &Hit, step: impl Fn() -> Option<()>) -> Option<f64> {
    let totals = Odds::certain(hit.count(true)).try_until(
        |count| count.left == 0,
        |table, count| {
            let face = table.die(true);
            step().map(|()| hit.counted(table, referee, count, face))
        },
    )?;

    let points = |count: Count| count.points.filter(|_| hit.dice > 0).unwrap_or(0).max(0);
    Some(totals.0.into_iter().map(|(count, chance)| chance * f64::from(points(count))).sum())
}

/// The ratings of each side that the first throw can depend on, beyond what a blow does to the target's scores.
fn ratings(case: &Case) -> [Vec<Rating>; 2] {
    let who = &case.sides[Side::A][0];
    let may_be_tired = who.habits.fatigue + case.rules.pools.fatigue_per_swing >= who.span_of(Rating::End)[0];
    let by_rules = [
        who.weapons().any(|weapon| weapon.is_melee()),
        who.weapons().any(|weapon| !weapon.is_melee()),
        may_be_tired,
    ];

    let reads = referee(case).of_attack;
    let read_as =
        [[Personal::Str, Personal::OffenceLeft], [Personal::Dex, Personal::DefenceLeft], [Personal::End; 2]];
    Party::ALL.map(|party| {
        let is_needed = |&score: &usize| {
            party == Party::Striker && by_rules[score]
                || read_as[score].iter().any(|it| reads.of_party(party).contains(it))
        };
        (0..by_rules.len()).filter(is_needed).map(|score| Rating::ALL[score]).chain([Rating::Skill]).collect()
    })
}

/// Formulas may have many dice, or read many rolled scores.
fn is_worth_a_try(case: &Case) -> bool {
    let [a, b] = ratings(case);
    referee(case).ways().is_ok_and(|ways| ways * count(case, [&a, &b]) as f64 <= MOST_WORK)
}

/// Whether the figures of a first throw can be had soon enough.
pub fn has_first_throw(case: &Case) -> bool {
    !referee(case).of_attack.is_needed
        || is_worth_a_try(case) && figures(case, None, &Budget::of(MOST_PATHS)).is_some()
}

/// The figures of a first throw, but for its effects unless there is a memory for those.
fn figures(case: &Case, effects: Option<&Effects>, budget: &Budget) -> Option<FirstThrow> {
    let letters: usize = case.held().map(|held| held.quality.formulas().len()).sum();
    let step = || budget.spend(1 + letters / LETTERS_A_PATH);

    let [of_a, of_b] = ratings(case);
    let mut figures = FirstThrow::default();
    let mut known = FxHashMap::<_, (f64, Effect)>::default();

    for Combination { outcome: duel, chance } in duels(case, [&of_a, &of_b]) {
        budget.spend(PATHS_A_DUEL)?;
        let referee = referee(&duel);
        let [attacker, defender] = duel.sides.each_ref().map(|side| &side[0]);

        // The scores that no formula reads are still to be rolled.
        let mut target = Combatant { rolled: case.sides[Side::B][0].rolled.clone(), ..defender.clone() };
        if target.is_rolled() {
            target.change_rolls(|rolls| of_b.iter().for_each(|&rating| rolls.ratings[rating].clear()));
        }

        let attack = (solver_for(case).first_hit)(&referee);
        for (hit, then) in Odds::certain(()).try_then(|table, ()| step().map(|()| attack(table)))?.0 {
            let Some(hit) = hit else { continue };
            let work_out = || effect(&referee, &target, &hit);
            let is_like_any = hit.facts.is_none()
                && target.rolls().ratings[..3] == case.sides[Side::B][0].rolls().ratings[..3];

            let gear =
                hit.facts.is_some().then(|| (attacker.weapon.name.clone(), attacker.armor.name.clone()));
            let (points, effect) = match known.entry((hit.clone(), target.upp, gear)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let effect = effects
                        .map(|effects| if is_like_any { effects.of(&hit, work_out) } else { work_out() });
                    *new.insert((mean_points(&referee, &hit, step)?, effect.unwrap_or_default()))
                }
            };

            let chance = chance * then;
            figures.hit_chance += chance;
            figures.wound_chance += chance * effect.wounded;
            figures.down_chance += chance * effect.down;
            figures.mean_damage += chance * points;
        }
    }

    Some(figures)
}

/// Just that figure of [`first_throw`], which is far quicker where the target is rolled up.
pub fn mean_damage(case: &Case) -> f64 {
    figures(case, None, &Budget::endless()).unwrap_or_default().mean_damage
}

/// The chance to hit and the mean damage of a first throw, if the `budget` suffices for them.
pub fn glance(case: &Case, budget: &Budget) -> Option<FirstThrow> {
    const MOST_DUELS: u128 = 64;

    budget.spend(PATHS_A_DUEL)?;
    let [a, b] = ratings(case);
    (count(case, [&a, &b]) <= MOST_DUELS && is_worth_a_try(case)).then(|| figures(case, None, budget))?
}

pub fn first_throw(case: &Case, effects: &Effects) -> FirstThrow {
    figures(case, Some(effects), &Budget::endless()).unwrap_or_default()
}
