//! Exact figures for a single attack throw.

use std::collections::hash_map::Entry;
use std::sync::{Arc, LazyLock, Mutex};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::bodies::State;
use super::combinations::{Combination, count, duels, with_ratings};
use super::duel_rules::{DuelRules, Hit, Solvable, ways};
use super::odds::{Budget, Odds};
use crate::engine::edges::What;
use crate::engine::kernel::Tracing;
use crate::lanes::{Carried, Mask, One, Reading, Span, Traced};
use crate::rules::case::with_rulebook;
use crate::rules::character::rolled::Rating;
use crate::rules::character::strategy::{NEVER, NamedStrategy};
use crate::rules::fight::{Body, Scene};
use crate::rules::table::Tabletop;
use crate::rules::{Case, Combatant, Side, quality};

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

/// The duel of the two first members, less all that tells only on other throws.
fn opening(case: &Case) -> Case {
    use quality::Effect::{InitiativeDm, Loses, Stuns, Wear};
    static PASSIVE: LazyLock<Arc<NamedStrategy>> = LazyLock::new(|| NamedStrategy::sound(NEVER).into());

    let mut duel = case.with_sides(case.sides.each_ref().map(|side| vec![side[0].with_only(0)]));
    duel.sides[Side::B][0].strategy = PASSIVE.clone();
    duel.rules.kb3.counter_blows = false;

    if duel.has_qualities() {
        duel.without_effects(|quality, effect| {
            quality.price.is_some() || [InitiativeDm, Wear, Stuns, Loses].contains(&effect)
        })
    } else {
        duel
    }
}

/// What `hit` does to `target`, over all the ways in which he can be rolled up.
fn effect<B: Solvable>(rules: &DuelRules<B>, target: &Combatant, hit: &Hit) -> Effect {
    let as_he_stands = Combination { outcome: target.as_he_stands(), chance: 1.0 };
    let scene = rules.book.scene();
    let mut victim = rules.fresh[Side::B];
    let mut effect = Effect::default();

    for Combination { outcome, chance } in with_ratings(target, What::Physique.ratings(), as_he_stands) {
        if target.is_rolled() {
            let [str, dex, end, ..] = outcome.ratings.map(One);
            victim.set_unhurt(Body::new([str, dex, end]));
        }

        let results = hit.thrown(scene, &victim).then(|table, thrown| {
            let landing = hit.land(table, scene, victim, thrown.wound, thrown.count.points);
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
fn mean_points(scene: &Scene, hit: &Hit, step: impl Fn() -> Option<()>) -> Option<f64> {
    let totals = Odds::certain(hit.count(true)).try_until(
        |count| count.left == 0,
        |table, count| {
            let face = table.die(true.into());
            step().map(|()| hit.counted(table, scene, count, face))
        },
    )?;

    let points = totals.then(|table, count| {
        count
            .points
            .filter(|_| hit.dice > 0)
            .map_or(0, |points| points + hit.more_points(table, scene, count))
            .max(0)
    });
    Some(points.0.into_iter().map(|(points, chance)| chance * f64::from(points)).sum())
}

/// The ratings of each side that the first throw of an `opening` can depend on, beyond what a blow does to the target.
fn ratings<B: Solvable>(opening: &Case) -> [Vec<Rating>; 2] {
    if !opening.is_rolled() {
        return Default::default();
    }

    let scores = [Rating::Str, Rating::Dex, Rating::End];
    let spans = opening
        .sides
        .each_ref()
        .map(|side| scores.map(|score| side[0].span_of(score)).map(|[low, high]| Span::new(low, high)));

    let reading = Reading::of(spans, |inputs| {
        let table = &mut Tracing::default();
        let stage = opening.stage::<Traced, B>();
        let mut field = stage.begin(table, stage.field[Side::A].clone(), Mask::everywhere());

        for side in Side::ALL.into_iter().filter(|&side| opening.sides[side][0].is_rolled()) {
            field[side].members[0].set_unhurt(Body::new(inputs[side]));
        }
        stage.book.enter(&mut field);

        let fighters = field.map(|team| team.members[0]);
        DuelRules::<B>::of(opening).trimmed(stage.book.first_attack(table, fighters)).numbers()
    });

    Side::ALL.map(|side| {
        let read = scores.into_iter().filter(|&score| reading.reads(side as usize, score as usize));
        read.chain([Rating::Skill]).collect()
    })
}

/// A first throw, and the ratings that it tells apart.
struct Opening {
    case: Case,
    ratings: [Vec<Rating>; 2],
}

impl Opening {
    fn of(case: &Case) -> Opening {
        let case = opening(case);
        Opening { ratings: with_rulebook!(case.method, B => ratings::<B>(&case)), case }
    }

    fn duels(&self) -> u128 {
        count(&self.case, self.ratings.each_ref().map(Vec::as_slice))
    }

    /// Formulas may have many dice, or read counters or many rolled scores.
    fn is_worth_a_try(&self) -> bool {
        self.case.counters_read().is_empty()
            && ways(&self.case).is_ok_and(|ways| ways * self.duels() as f64 <= MOST_WORK)
    }

    fn figures(&self, effects: Option<&Effects>, budget: &Budget) -> Option<FirstThrow> {
        with_rulebook!(self.case.method, B => figures::<B>(self, effects, budget))
    }
}

/// Whether the figures of a first throw can be had soon enough.
pub fn has_first_throw(case: &Case) -> bool {
    let is_plain = opening(case).scene().qualities.all().next().is_none();

    is_plain || {
        let opening = Opening::of(case);
        opening.is_worth_a_try() && opening.figures(None, &Budget::of(MOST_PATHS)).is_some()
    }
}

/// The figures of a first throw, but for its effects unless there is a memory for those.
fn figures<B: Solvable>(opening: &Opening, effects: Option<&Effects>, budget: &Budget) -> Option<FirstThrow> {
    let Opening { case, ratings: [of_a, of_b] } = opening;
    let letters: usize = case.held().map(|held| held.quality.formulas().len()).sum();
    let step = || budget.spend(1 + letters / LETTERS_A_PATH);

    let mut figures = FirstThrow::default();
    let mut known = FxHashMap::<_, (f64, Effect)>::default();

    for Combination { outcome: duel, chance } in duels(case, [of_a, of_b]) {
        budget.spend(PATHS_A_DUEL)?;
        let rules = DuelRules::<B>::of(&duel);
        let [attacker, defender] = duel.sides.each_ref().map(|side| &side[0]);

        // The scores that no formula reads are still to be rolled.
        let mut target = Combatant { rolled: case.sides[Side::B][0].rolled.clone(), ..defender.clone() };
        if target.is_rolled() {
            target.change_rolls(|rolls| of_b.iter().for_each(|&rating| rolls.ratings[rating].clear()));
        }

        let attack =
            |table: &mut _| rules.hit(Side::A, rules.book.first_attack(rules.ready(table), rules.fresh));
        for (hit, then) in Odds::certain(()).try_then(|table, ()| step().map(|()| attack(table)))?.0 {
            let Some(hit) = hit else { continue };
            let work_out = || effect(&rules, &target, &hit);
            let is_like_any = hit.facts.is_none()
                && target.rolls().ratings[..3] == case.sides[Side::B][0].rolls().ratings[..3];

            let gear =
                hit.facts.is_some().then(|| (attacker.weapon.name.clone(), attacker.armor.name.clone()));
            let (points, effect) = match known.entry((hit.clone(), target.upp, gear)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let effect = effects
                        .map(|effects| if is_like_any { effects.of(&hit, work_out) } else { work_out() });
                    *new.insert((mean_points(rules.book.scene(), &hit, step)?, effect.unwrap_or_default()))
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
    Opening::of(case).figures(None, &Budget::endless()).unwrap_or_default().mean_damage
}

/// The chance to hit and the mean damage of a first throw, if the `budget` suffices for them and nothing
/// could be bought to change them.
pub fn glance(case: &Case, budget: &Budget) -> Option<FirstThrow> {
    const MOST_DUELS: u128 = 64;

    budget.spend(PATHS_A_DUEL)?;
    let opening = Opening::of(case);
    (case.paid_rules().is_empty() && opening.duels() <= MOST_DUELS && opening.is_worth_a_try())
        .then(|| opening.figures(None, budget))?
}

pub fn first_throw(case: &Case, effects: &Effects) -> FirstThrow {
    Opening::of(case).figures(Some(effects), &Budget::endless()).unwrap_or_default()
}
