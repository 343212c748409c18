//! Seeded property tests: the kernel against the twin, the exact solver and itself.

use fracas::internal::engine::{Block, Tally, What, fits, is_same_fight, narrowest};
use fracas::internal::lanes::{Backend, Width};
use fracas::internal::rules::{Case, Combatant, Effect, EventDie, Hits, HouseRule, Method, Side};
use itertools::Itertools;

use crate::formulas::{with_counters, with_qualities};
use crate::generators::*;
use crate::support::*;
use crate::twin::{self, Written};

/// Fewer fights for a case whose fights may be long.
fn fights(case: &Case, usually: u64) -> u64 {
    let strength = case.everyone().flat_map(|who| who.current).max().unwrap() as u64;
    (usually * 40 / case.rules.max_rounds.max(40) as u64 * 12 / strength.max(12)).max(200)
}

fn twin_tally(case: &Case, fights: u64) -> Tally {
    twin::tally(case, case.sides.each_ref().map(|side| Written(&side[0].strategy.name)), fights, 7)
}

#[test]
fn the_kernel_agrees_with_the_twin() {
    for_random_cases(Size::Any, 120, 1, |case| {
        assert_samples_agree(
            &tally(case, 1, 2 * fights(case, 8000)),
            &twin_tally(case, fights(case, 8000)),
            case,
        )
    });
}

#[test]
fn the_kernel_agrees_with_the_twin_at_the_extremes() {
    let extremes = [
        ("111 skill=10", "ZZZ", ""),
        (
            "ZZZ skill=10, broadsword",
            "ZZZ skill=10, battle dress",
            "rules.max-rounds=1000 a.fatigue=300 b.fatigue=900",
        ),
        (
            "ZZ1 skill=3, cloth",
            "1ZZ skill=3, cloth",
            "rules.max-rounds=1000 rules.pool-refresh=round rules.fatigue-per-swing=20 rules.fatigue-step=20",
        ),
    ];

    for (method, (a, b, changes)) in
        Method::WORDS.iter().flat_map(|method| extremes.map(|extreme| (method, extreme)))
    {
        let case = case_of(&duel(method, a, b, changes));
        assert_samples_agree(&tally(&case, 1, 600), &twin_tally(&case, 600), &case);
    }
}

/// An audit panics at a value outside its span. Its lanes are the widest, so it checks the narrow ones too.
fn assert_bounded(case: &Case) {
    for block in shared_and_own(block(case, 6, 128)) {
        assert_eq!(block.audit(), block.tally(), "{case:#?}");
    }
}

#[test]
fn no_number_passes_its_span() {
    for_random_cases(Size::Any, 150, 6, assert_bounded);
    for_each_method(rolled, 15, 6, assert_bounded);
    for_each_method(teams, 15, 6, assert_bounded);
    for_each_method(commanded, 8, 6, assert_bounded);
    for_each_method(motley_adventures, 4, 6, assert_bounded);
    for_each_method(|method| adventures(teams(method)), 6, 6, assert_bounded);
    for_each_method(animals, 12, 6, assert_bounded);
}

fn duels_with_qualities(method: Method) -> impl proptest::strategy::Strategy<Value = Case> {
    with_qualities(cases(method, Size::Any), &Effect::ALL)
}

fn rolled_with_qualities(method: Method) -> impl proptest::strategy::Strategy<Value = Case> {
    with_qualities(rolled(method), &Effect::ALL)
}

#[test]
fn no_number_of_a_formula_passes_its_span() {
    for_each_method(duels_with_qualities, 80, 6, assert_bounded);
    for_each_method(rolled_with_qualities, 20, 6, assert_bounded);
}

#[test]
fn random_formulas_agree_with_the_twin() {
    for_each_method(duels_with_qualities, 80, 11, |case| assert_teams_agree(case, fights(case, 2500)));
    for_each_method(
        |method| with_qualities(teams(method), &Effect::ALL),
        25,
        12,
        |case| assert_teams_agree(case, fights(case, 1500)),
    );
    for_each_method(rolled_with_qualities, 12, 13, |case| {
        let fights = fights(case, 1000);
        assert_tallies_agree(case, tally(case, 1, fights), twin::rolled::fight(case, fights, 7).tally);
    });
}

#[test]
fn random_counters_and_paid_rules_agree_with_the_twin() {
    let check = |case: &Case| assert_teams_agree(case, fights(case, 2000));

    for_each_method(|method| with_counters(cases(method, Size::Any)), 40, 16, check);
    for_each_method(|method| with_counters(teams(method)), 12, 17, check);
    for_each_method(|method| with_counters(adventures(cases(method, Size::Any))), 8, 18, check);
    for_each_method(|method| with_counters(rolled(method)), 8, 19, assert_bounded);
}

/// Small duels with the effects that the solver takes. Many dice, in formulas or in KB3's throws, and dice
/// that explode at random, would take too long.
fn for_solvable_qualities(count: u32, seed: u64, check: impl Fn(&Case)) {
    const OF_THROWS: [Effect; 3] = [Effect::Boon, Effect::Throw, Effect::Retry];
    let mut effects = Effect::ALL.to_vec();
    effects.retain(|effect| ![Effect::Wear, Effect::Stuns, Effect::Explodes, Effect::Loses].contains(effect));

    let solved = std::cell::Cell::new(0);
    for_each_method(
        |method| with_qualities(cases(method, Size::Small), &effects),
        count,
        seed,
        |case| {
            let dice: usize =
                case.held().map(|held| held.quality.each_formula().flat_map(|it| it.throws()).count()).sum();
            let dice = dice
                + usize::from(
                    case.held().any(|held| held.quality.effects.keys().any(|it| OF_THROWS.contains(it))),
                );
            let is_open = case.rules.kb3.event_die == EventDie::Open;
            let most_skill = if is_open || dice > 0 { 1 } else { 2 };

            let mut case = case.clone();
            for who in case.sides.iter_mut().flatten().filter(|_| !case.method.profile().has_range) {
                who.skill = who.skill.min(most_skill);
                who.habits.kb3.withhold = who.habits.kb3.withhold.min(who.skill);
                who.upp = who.upp.map(|score| score.min(if dice > 0 { 2 } else { 4 }));
                who.current = [0, 1, 2].map(|at| who.current[at].min(who.upp[at]));
            }

            let case = &case;
            if dice <= if is_open { 0 } else { 2 } && fits(case, None, ALLOWANCE.memory).is_ok() {
                check(case);
                solved.set(solved.get() + 1);
            }
        },
    );
    assert!(solved.get() > 2 * count);
}

#[test]
fn random_formulas_agree_with_the_exact_solver() {
    for_solvable_qualities(20, 14, |case| {
        let mut case = case.clone();
        case.rules.max_rounds = case.rules.max_rounds.min(2);
        assert_agrees(&tally(&case, 1, 50_000), &solve(&case), None, &case);
    });
}

#[test]
fn the_solvers_classes_hold_all_that_formulas_read() {
    for_solvable_qualities(14, 15, |case| {
        let mut case = case.clone();
        case.rules.max_rounds =
            case.rules.max_rounds.min(if case.method == Method::Kb3Pools { 1 } else { 2 });

        let audited = fracas::internal::engine::audit(&case, ALLOWANCE).unwrap().counts;
        let [audited, usual] = [audited, solve(&case)].map(|counts| shares(&counts, 1.0));
        assert!(audited.iter().zip(&usual).all(|(one, other)| (one - other).abs() < 1e-12), "{case:#?}");
    });
}

#[test]
fn every_back_end_gives_the_same_tally() {
    let check = |case: &Case| {
        for block in shared_and_own(block(case, 3, fights(case, 300) / 2)) {
            let mut tallies =
                Backend::available().into_iter().map(|backend| Block { backend, ..block }.tally());
            assert!(tallies.all_equal(), "{case:#?}");
        }
    };

    for_random_cases(Size::Any, 40, 2, check);
    for_each_method(teams, 8, 2, check);
    for_each_method(rolled, 8, 2, check);
    for_each_method(duels_with_qualities, 25, 2, check);
    for_each_method(rolled_with_qualities, 6, 2, check);
    for_each_method(|method| adventures(commanded(method)), 3, 2, check);
    for_each_method(motley_adventures, 3, 2, check);

    // Few of those need shorts.
    let in_shorts = std::cell::Cell::new(0);
    for_random_cases(Size::Any, 15, 3, |case| {
        let case = Case { house_rules: needs_shorts(), ..case.clone() };
        in_shorts.set(in_shorts.get() + usize::from(narrowest(&case) == Width::Shorts));
        check(&case);
    });
    assert!(in_shorts.get() > 30);
}

fn needs_shorts() -> Vec<HouseRule> {
    case_of(&duel("ct-book", "777", "777", "house-rules.it.attack-dm=min(1,1D*200-300+1D)")).house_rules
}

/// Holds who wins, and what becomes of each member, to the twin.
fn assert_teams_agree(case: &Case, fights: u64) {
    assert_tallies_agree(case, tally(case, 1, fights), twin::members_tally(case, fights, 7));
}

fn assert_tallies_agree(case: &Case, ours: Tally, twins: Tally) {
    assert_samples_agree(&ours, &twins, case);
    // Each is a sum over fights of a number from 0 to `most`, whose variance is at most `most` times its mean.
    let hold = |what: &str, ours: &[u64], twins: &[u64], most: f64| {
        for (at, (&one, &other)) in ours.iter().zip(twins).enumerate() {
            let allowed = 5.0 * (most * (one + other) as f64).sqrt() + most;
            assert!(
                one.abs_diff(other) as f64 <= allowed,
                "{what} {at} is {one} against {other} in {case:#?}"
            );
        }
    };

    let points = case.sides.iter().map(|side| side.iter().map(most_points).sum::<i32>()).max().unwrap();
    for (ours, twins) in ours.encounters.iter().zip(&twins.encounters) {
        let counts = [ours, twins].map(|it| [it.reached, it.won, it.stalemates]);
        hold("headway", &counts[0], &counts[1], 1.0);
        hold("standing", &[ours.standing], &[twins.standing], case.sides[0].len() as f64);
        hold("points", &[ours.points], &[twins.points], points.into());
    }

    let [ours, twins] = [ours, twins].map(|tally| tally.members.unwrap());
    hold("fate", ours.fates.as_flattened(), twins.fates.as_flattened(), 1.0);
    hold("casualties", &ours.casualties.concat(), &twins.casualties.concat(), 1.0);
    hold("damage", ours.damage.as_flattened(), twins.damage.as_flattened(), points.into());
}

fn most_points(who: &Combatant) -> i32 {
    who.hits.map_or(who.upp.iter().sum(), Hits::dead)
}

#[test]
fn teams_agree_with_the_twin() {
    for_each_method(teams, 50, 5, |case| assert_teams_agree(case, fights(case, 3000)));
}

#[test]
fn rout_and_thrown_surprise_agree_with_the_twin() {
    for_each_method(commanded, 30, 16, |case| assert_teams_agree(case, fights(case, 2500)));
}

fn animals(method: Method) -> impl proptest::strategy::Strategy<Value = Case> {
    with_animals(teams(method), Size::Any)
}

#[test]
fn animals_agree_with_the_twin() {
    let duels = |method| with_animals(cases(method, Size::Any), Size::Any);
    for_each_method(duels, 30, 17, |case| assert_teams_agree(case, fights(case, 2000)));
    for_each_method(animals, 25, 18, |case| assert_teams_agree(case, fights(case, 2000)));
}

#[test]
fn animals_agree_with_the_exact_solver() {
    for_each_method(
        |method| with_animals(cases(method, Size::Small), Size::Small),
        15,
        19,
        |case| assert_agrees(&tally(case, 1, 50_000), &solve(case), None, case),
    );
}

/// With all that a case can have.
fn motley_adventures(method: Method) -> impl proptest::strategy::Strategy<Value = Case> {
    with_qualities(adventures(with_animals(rolled(method), Size::Any)), &Effect::ALL)
}

#[test]
fn adventures_agree_with_the_twin() {
    let check = |case: &Case| assert_teams_agree(case, fights(case, 1500));
    for_each_method(|method| adventures(teams(method)), 25, 20, check);
    for_each_method(|method| adventures(commanded(method)), 15, 21, check);
    for_each_method(|method| adventures(animals(method)), 15, 22, check);

    for_each_method(motley_adventures, 12, 23, |case| {
        let fights = fights(case, 600);
        assert_tallies_agree(case, tally(case, 1, fights), twin::rolled::fight(case, fights, 7).tally);
    });
}

#[test]
fn rolled_fighters_agree_with_the_twin() {
    for_each_method(rolled, 40, 10, |case| {
        let fights = fights(case, 3000);
        let ours = tally(case, 1, fights);
        let twins = twin::rolled::fight(case, fights, 7);

        for skill in ours.counts.edges.get(What::Skill as usize).into_iter() {
            for (edge, by_winner) in (skill.lowest..).zip(&skill.fights) {
                let theirs = twins.by_skill.get(&edge).copied().unwrap_or_default();
                for (one, other) in [by_winner.iter().sum(), by_winner[0]].into_iter().zip(theirs) {
                    assert!(
                        one.abs_diff(other) as f64 <= 5.0 * ((one + other) as f64).sqrt() + 1.0,
                        "edge {edge} in {case:#?}"
                    );
                }
            }
        }
        assert_tallies_agree(case, ours, twins.tally);
    });
}

#[test]
fn the_largest_teams_agree_with_the_twin() {
    for method in Method::WORDS {
        let scenario = duel(method, "32x 877777 Sword-1, jack", "32x 777777 Dagger-2", "a.target=weakest");
        assert_teams_agree(&case_of(&scenario), 500);
    }
}

#[test]
fn the_kernel_agrees_with_the_exact_solver() {
    for_random_cases(Size::Small, 40, 4, |case| {
        let exact = solve(case);
        let total = exact.rounds.iter().flatten().sum::<f64>() + exact.stalemates;
        assert!((total - 1.0).abs() < 1e-12, "{total} in {case:#?}");
        assert_agrees(
            &all_blocks(Block { members: false, ..block(case, 1, 100_000) }, |block| block.tally()),
            &exact,
            None,
            case,
        );
    });
}

#[test]
fn cases_that_count_as_the_same_fight_have_the_same_odds() {
    let changes: [fn(&mut Combatant); 5] = [
        |who| who.int += 1,
        |who| who.habits.fatigue += 1,
        |who| who.change_weapons(|weapon| weapon.weakened_dm -= 1),
        |who| who.change_weapons(|weapon| weapon.armor_dms[1] += 1),
        |who| who.change_armors(|armor| armor.av[1] += 1),
    ];

    let same = std::cell::Cell::new(0);
    for_random_cases(Size::Small, 15, 8, |case| {
        let mut case = case.clone();
        case.rules.max_rounds = case.rules.max_rounds.min(2);
        let odds = shares(&solve(&case), 1.0);

        for changed in
            changes.map(|change| case.with_each(Side::A, change)).iter().filter(|it| is_same_fight(&case, it))
        {
            let theirs = shares(&solve(changed), 1.0);
            assert!(odds.iter().zip(&theirs).all(|(one, other)| (one - other).abs() < 1e-12), "{changed:#?}");
            same.set(same.get() + 1);
        }
    });
    assert!((100..280).contains(&same.get()), "{same:?}");
}

#[test]
fn the_solvers_classes_hold_all_that_the_rules_read() {
    for_random_cases(Size::Small, 25, 7, |case| {
        let mut case = case.clone();
        case.rules.max_rounds = case.rules.max_rounds.min(2);

        let [audited, usual] =
            [fracas::internal::engine::audit(&case, ALLOWANCE).unwrap().counts, solve(&case)]
                .map(|counts| shares(&counts, 1.0));
        assert!(
            audited.iter().zip(&usual).all(|(one, other)| (one - other).abs() < 1e-12),
            "{audited:?} against {usual:?}"
        );
    });
}
