//! A duel of rolled fighters, or with thrown surprise, is the weighted sum of the fixed duels that it can come to.

use itertools::{Itertools, iproduct};

use super::odds::Odds;
use super::solution::{Solution, Unsolved};
use crate::engine::edges::{Edges, What};
use crate::engine::sameness::is_same_fight;
use crate::lanes::{Mask, One};
use crate::rules::case::with_rulebook;
use crate::rules::character::rolled::{Rating, Rolled};
use crate::rules::fight::{Surprise, surprised};
use crate::rules::{Case, Combatant, Outcome, Side};

/// The most fixed duels that are solved for one case.
pub const MOST_COMBINATIONS: u64 = 2000;

/// One way in which something can come out.
pub struct Combination<T> {
    pub outcome: T,
    pub chance: f64,
}

/// The first place of each distinct item, with its share of them all.
fn distinct<T: PartialEq>(items: &[T]) -> Vec<Combination<usize>> {
    let firsts = items.iter().map(|item| items.iter().position(|other| other == item).unwrap_or(0));
    let counted = firsts.sorted().dedup_with_count();

    let shares =
        counted.map(|(count, outcome)| Combination { outcome, chance: count as f64 / items.len() as f64 });
    shares.pad_using(1, |_| Combination { outcome: 0, chance: 1.0 }).collect()
}

/// Those of `ratings` that he throws for.
fn thrown<'a>(who: &'a Combatant, ratings: &'a [Rating]) -> impl Iterator<Item = Rating> {
    ratings.iter().copied().filter(|&rating| !who.rolls().ratings[rating].is_empty())
}

/// Every way in which his `ratings` can come out, starting `from` one in which his gear is settled.
pub fn with_ratings(
    who: &Combatant,
    ratings: &[Rating],
    from: Combination<Rolled<i32>>,
) -> Vec<Combination<Rolled<i32>>> {
    thrown(who, ratings).fold(vec![from], |so_far, rating| {
        let with = |(before, (value, chance)): (&Combination<Rolled<i32>>, (i32, f64))| {
            let mut outcome = before.outcome;
            outcome.ratings[rating] = value;
            Combination { outcome, chance: before.chance * chance }
        };
        iproduct!(&so_far, who.odds_of(rating).into_iter().collect_vec()).map(with).collect()
    })
}

/// Every way in which his gear and his `ratings` can come out.
fn ways(who: &Combatant, ratings: &[Rating]) -> Vec<Combination<Combatant>> {
    let weapons = distinct(&who.rolls().weapons);
    let armors = distinct(&who.rolls().armors);

    let geared = iproduct!(&weapons, &armors).map(|(weapon, armor)| Combination {
        outcome: Rolled { armor: armor.outcome as i32, ..who.with_weapon_at(weapon.outcome) },
        chance: weapon.chance * armor.chance,
    });
    let rated = geared.flat_map(|gear| with_ratings(who, ratings, gear));
    rated.map(|way| Combination { outcome: who.turned_out(way.outcome), chance: way.chance }).collect()
}

/// Every duel of the two first members, in which the `ratings` of each side and all gear are told apart.
pub fn duels(case: &Case, ratings: [&[Rating]; 2]) -> impl Iterator<Item = Combination<Case>> {
    let [a, b] = Side::ALL.map(|side| ways(&case.sides[side][0], ratings[side]));

    iproduct!(0..a.len(), 0..b.len()).map(move |(of_a, of_b)| {
        let sides = [&a[of_a], &b[of_b]].map(|way| vec![way.outcome.clone()]);
        Combination { outcome: case.with_sides(sides), chance: a[of_a].chance * b[of_b].chance }
    })
}

/// The ratings that can change the odds. INT is thrown for with the rest of a UPP, but few fights have a use for it.
fn that_matter(case: &Case) -> Vec<Rating> {
    let mut without_int = case.clone();
    for who in without_int.sides.iter_mut().flatten().filter(|who| who.is_rolled()) {
        who.change_rolls(|rolls| rolls.ratings[Rating::Int].clear());
    }

    let has_use_for_int = !is_same_fight(case, &without_int);
    Rating::ALL.into_iter().filter(|&rating| rating != Rating::Int || has_use_for_int).collect()
}

/// How many [`duels`] there are.
pub fn count(case: &Case, ratings: [&[Rating]; 2]) -> u128 {
    let ways = |side: Side| -> u128 {
        let who = &case.sides[side][0];
        let gear = distinct(&who.rolls().weapons).len() * distinct(&who.rolls().armors).len();
        thrown(who, ratings[side]).map(|rating| who.odds_of(rating).len() as u128).product::<u128>()
            * gear as u128
    };

    Side::ALL.map(ways).iter().product()
}

/// Refuses what is no duel, or comes to too many.
pub fn check(case: &Case) -> Result<(), Unsolved> {
    if case.is_adventure() {
        return Err(Unsolved::Adventure);
    }
    let both = case.pair().ok_or(Unsolved::NotADuel)?;

    // The solver has room for one magazine each.
    if let Some(who) =
        both.iter().find(|who| who.carries_several() || who.spares().any(|it| !it.weapon.is_melee()))
    {
        return Err(Unsolved::Weapons(who.name.clone()));
    }

    match count(case, [&that_matter(case); 2]) {
        count if count > MOST_COMBINATIONS.into() => Err(Unsolved::TooMany(count)),
        _ => Ok(()),
    }
}

pub fn has_several(case: &Case) -> bool {
    case.is_rolled() || case.rules.surprise == Surprise::Thrown
}

/// The odds of who has surprise.
fn surprises(case: &Case) -> Odds<Surprise> {
    with_rulebook!(case.method, B => {
        let field = case.stage::<One, B>().field;

        Odds::of(|table| match surprised(table, case.rules.surprise, &field, true.into()).map(Mask::holds) {
            [false, false] => Surprise::None,
            [false, true] => Surprise::A,
            [true, _] => Surprise::B,
        })
    })
}

/// The fixed duels of a case.
pub fn all(case: &Case) -> Result<Vec<Combination<Case>>, Unsolved> {
    check(case)?;
    let ratings = that_matter(case);
    let surprises = surprises(case);

    let with = |(duel, &(surprise, chance)): (&Combination<Case>, &(Surprise, f64))| {
        let mut outcome = duel.outcome.clone();
        outcome.rules.surprise = surprise;
        Combination { outcome, chance: duel.chance * chance }
    };
    Ok(iproduct!(&duels(case, [&ratings; 2]).collect_vec(), &surprises.0).map(with).collect())
}

/// The chance of each edge in `what`, in a fixed `duel` of `case`. One that cannot matter is still to be thrown.
fn edges_of(case: &Case, duel: &Case, what: What, told_apart: &[Rating]) -> Vec<(i32, f64)> {
    if what == What::Int && !told_apart.contains(&Rating::Int) {
        let [a, b] = Side::ALL.map(|side| case.sides[side][0].odds_of(Rating::Int));
        return iproduct!(&a, &b).map(|((a, of_a), (b, of_b))| (a - b, of_a * of_b)).collect();
    }

    let total =
        |side: Side| -> i32 { what.ratings().iter().map(|&rating| duel.sides[side][0].rating(rating)).sum() };
    vec![(total(Side::A) - total(Side::B), 1.0)]
}

/// The solution of `case`, from those of its `duels`.
pub fn sum(case: &Case, duels: &[Combination<Case>], solutions: &[Solution]) -> Solution {
    let mut whole = Solution::default();
    let mut edges = Edges::of(case);
    let told_apart = that_matter(case);

    for (duel, Solution { counts, dropped }) in duels.iter().zip(solutions) {
        whole.counts.merge(&counts.map(|share| share * duel.chance));
        whole.dropped += dropped * duel.chance;

        let [a_wins, b_wins, both_down] =
            Outcome::ALL.map(|outcome| counts.rounds.iter().map(|round| round[outcome]).sum());
        let by_winner: [f64; 3] = [a_wins, b_wins, both_down + counts.stalemates];
        for what in What::ALL {
            for (edge, chance) in edges_of(case, &duel.outcome, what, &told_apart) {
                edges[what as usize].add(edge, by_winner.map(|share| share * chance * duel.chance));
            }
        }
    }

    whole.counts.edges = if case.is_rolled() { edges } else { Vec::new() };
    whole
}
