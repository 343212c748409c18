//! Finds the fighters who can do little or nothing to their foes, what holds them back, and what would help.

use std::cmp::Ordering;

use itertools::{Itertools, iproduct};

use crate::engine::exact::{Budget, FirstThrow, glance};
use crate::rules::character::{Characteristic, MAX_SKILL};
use crate::rules::{Case, Combatant, Range, Side};

/// One who hits less often than this can hardly hit.
const SELDOM: f64 = 0.1;
/// So many kinds of fighter on a side are looked at.
const MOST_KINDS: usize = 6;
/// The work that one case gets. It keeps a report prompt: what would take more goes unsaid.
const MOST_PATHS: usize = 100_000;

pub struct Handicap {
    /// He is side a, and the foe whom he does best against is side b.
    pub duel: Case,
    /// Whether that is nearer than they began, or farther.
    pub moved: Ordering,
    pub trouble: Trouble,
    pub hindrances: Vec<Hindrance>,
    pub remedies: Vec<Remedy>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trouble {
    OutOfReach,
    /// With the chance that he does hit.
    Misses(f64),
    CannotWound,
}

pub enum Hindrance {
    Range(i32),
    Requirement(Shortfall),
    ArmorOnAttack(i32),
    ArmorOnDamage(i32),
    FoesSkill,
}

#[derive(Clone, Copy)]
pub enum Remedy {
    Range(Range),
    Score(Shortfall),
    Skill(i32),
}

/// A score that is below what his weapon requires.
#[derive(Clone, Copy, PartialEq)]
pub struct Shortfall {
    pub score: Characteristic,
    pub has: i32,
    pub required: i32,
    pub dm: i32,
}

impl Shortfall {
    pub fn of(case: &Case, who: &Combatant) -> Option<Shortfall> {
        let weapon = &who.weapon;
        let score = if weapon.is_melee() { Characteristic::Str } else { Characteristic::Dex };
        let shortfall =
            Shortfall { score, has: who.current[score], required: weapon.required, dm: weapon.required_dm };

        let counts = case.method.profile().has_stat_dms && !who.has_rolled_gear() && !who.carries_several();
        (counts && shortfall.has < shortfall.required && shortfall.dm < 0).then_some(shortfall)
    }
}

fn fighter(duel: &Case) -> &Combatant {
    &duel.sides[Side::A][0]
}

fn first_throw(duel: &Case, budget: &Budget) -> Option<FirstThrow> {
    if duel.in_reach(fighter(duel)) { glance(duel, budget) } else { Some(FirstThrow::default()) }
}

/// One of each kind on `side`.
pub fn kinds(case: &Case, side: Side) -> impl Iterator<Item = &Combatant> {
    let members = case.sides[side].iter();
    members.unique_by(|who| (who.upp, who.skill, &who.weapon.name, &who.armor.name)).take(MOST_KINDS)
}

/// Each kind on `side`, with each of his weapons against each kind of foe, where the fight comes to be fought.
fn duels(case: &Case, side: Side) -> Vec<Vec<Case>> {
    let case = if side == Side::A { case.clone() } else { case.swapped() };
    let settled = case.settled_distance();
    // One who backs away may be followed, so that the fight stays where it began.
    let distances = if settled > case.distance { vec![settled, case.distance] } else { vec![settled] };
    let foes = kinds(&case, Side::B).map(|foe| foe.with_only(foe.best_skilled())).collect_vec();

    let duels_of = |who: &Combatant| {
        let duel = |(&distance, place, foe): (&i32, usize, &Combatant)| Case {
            distance,
            ..case.with_sides([vec![who.with_only(place)], vec![foe.clone()]])
        };
        iproduct!(&distances, 0..who.carried().count(), &foes).map(duel).collect()
    };
    kinds(&case, Side::A).map(duels_of).collect()
}

impl Handicap {
    /// Those in a fight, or in the encounters of an adventure.
    pub fn all(case: &Case) -> Vec<Handicap> {
        let budget = Budget::of(MOST_PATHS);
        let fights = if case.is_adventure() { case.encounters_apart() } else { vec![case.clone()] };

        let of_side = |(fight, side)| {
            duels(fight, side)
                .into_iter()
                .filter_map(|duels| Handicap::of(duels, fight, &budget))
                .collect_vec()
        };
        iproduct!(&fights, Side::ALL).flat_map(of_side).collect()
    }

    fn of(duels: Vec<Case>, case: &Case, budget: &Budget) -> Option<Handicap> {
        let is_at_ease = |throw: &FirstThrow| throw.hit_chance >= SELDOM && throw.mean_damage > 0.0;
        let in_trouble = |duel| first_throw(duel, budget).filter(|throw| !is_at_ease(throw));
        let throws: Vec<_> = duels.iter().map(in_trouble).collect::<Option<_>>()?;

        let reach = |duel: &Case| (duel.in_reach(fighter(duel)), fighter(duel).weapon.reach());
        let (duel, throw) = duels.into_iter().zip(throws).max_by(|one, other| {
            one.1.mean_damage.total_cmp(&other.1.mean_damage).then(reach(&one.0).cmp(&reach(&other.0)))
        })?;
        let trouble = match throw {
            _ if !duel.in_reach(fighter(&duel)) => Trouble::OutOfReach,
            FirstThrow { hit_chance, mean_damage: 0.0, .. } if hit_chance > 0.0 => Trouble::CannotWound,
            FirstThrow { hit_chance, .. } => Trouble::Misses(hit_chance),
        };

        Some(Handicap {
            moved: match duel.range() == case.range() {
                true => Ordering::Equal,
                false => duel.distance.cmp(&case.distance),
            },
            hindrances: hindrances(&duel, trouble),
            remedies: remedies(&duel)
                .filter(|remedy| {
                    first_throw(&remedy.applied(&duel), budget).is_some_and(|it| is_at_ease(&it))
                })
                .collect(),
            trouble,
            duel,
        })
    }

    pub fn is_total(&self) -> bool {
        !matches!(self.trouble, Trouble::Misses(chance) if chance > 0.0)
    }
}

fn hindrances(duel: &Case, trouble: Trouble) -> Vec<Hindrance> {
    let [who, foe] = duel.sides.each_ref().map(|side| &side[0]);
    let protection = duel.protection(&who.weapon, &foe.armor);
    let against = |dm: i32| Some(dm).filter(|&dm| dm < 0);
    let requirement = Shortfall::of(duel, who).map(Hindrance::Requirement);

    let range_dm = who.weapon.range_dm(duel.range()).filter(|_| duel.method.profile().has_range);
    let is_outfought = who.weapon.is_melee() && foe.weapon.is_melee() && foe.skill > who.skill;
    match trouble {
        Trouble::OutOfReach => Vec::new(),
        Trouble::CannotWound => Vec::from_iter(against(protection.damage_dm()).map(Hindrance::ArmorOnDamage)),
        Trouble::Misses(_) => itertools::chain!(
            range_dm.and_then(against).map(Hindrance::Range),
            requirement,
            against(protection.attack_dm).map(Hindrance::ArmorOnAttack),
            is_outfought.then_some(Hindrance::FoesSkill),
        )
        .collect(),
    }
}

/// Those that are worth a try.
fn remedies(duel: &Case) -> impl Iterator<Item = Remedy> + use<> {
    let who = fighter(duel);
    let range = duel.method.profile().has_range.then(|| Remedy::Range(who.weapon.best_range()));
    let skill = (!who.is_rolled()).then(|| Remedy::Skill((who.skill + 2).min(MAX_SKILL)));

    itertools::chain!(range, Shortfall::of(duel, who).filter(|_| !who.is_rolled()).map(Remedy::Score), skill)
}

impl Remedy {
    fn applied(self, duel: &Case) -> Case {
        match self {
            Remedy::Range(range) => Case { distance: range.squares(), ..duel.clone() },
            Remedy::Skill(level) => duel.with_each(Side::A, |who| who.skill = level),
            Remedy::Score(Shortfall { score, required, .. }) => duel.with_each(Side::A, |who| {
                who.upp[score] = who.upp[score].max(required);
                who.current[score] = required;
            }),
        }
    }
}

/// Whether a long fight leaves everyone too tired to do more than a small part of the damage that he began with.
pub fn all_tire_out(case: &Case) -> bool {
    const LONG_FIGHT: i32 = 100;
    const SMALL_PART: f64 = 0.25;

    let budget = Budget::of(MOST_PATHS);
    let tires_out = |duel: &Case| {
        let tired = duel
            .with_each(Side::A, |who| who.habits.fatigue += LONG_FIGHT * duel.rules.pools.fatigue_per_swing);
        let both = first_throw(duel, &budget).zip(first_throw(&tired, &budget));
        both.is_some_and(|(fresh, tired)| tired.mean_damage <= SMALL_PART * fresh.mean_damage)
    };
    Side::ALL.into_iter().flat_map(|side| duels(case, side)).flatten().all(|duel| tires_out(&duel))
}
