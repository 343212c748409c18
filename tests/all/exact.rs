//! Exact odds, and perfect play.

use fracas::internal::engine::{Budget, first_throw, glance, perfect_score};
use fracas::internal::rules::{Case, Side};

use crate::support::*;

#[test]
fn exact_odds_match_icepool() {
    for row in rows(include_str!("reference/exact.csv")) {
        let figures = solved(&case_of(&reference(&row["scenario"])));
        for column in ["a_win", "b_win", "both_down", "stalemate", "mean_rounds"] {
            assert!(
                (figures.get(column.parse().unwrap()).unwrap().value - figure(&row, column)).abs() < 1e-9,
                "{column} of {}",
                row["scenario"]
            );
        }
    }
}

#[test]
fn exact_files_have_no_fights_and_no_width() {
    let desk = Desk::new();
    for command in [
        "run",
        "compare",
        "matrix --weapons club --armors jack",
        "worth",
        "rulings",
        "tournament --strategies never,always",
    ] {
        let row = &desk.table(&format!(
            "{command} -a '333 skill=1' -b 323 --method kb3-pools --set rules.max-rounds=3 --exact"
        ))[0];
        assert!(
            row["fights"].is_empty() && row["a_win_lo"] == row["a_win"] && row["a_win_hi"] == row["a_win"],
            "{command}"
        );
    }
}

#[test]
fn what_cannot_be_solved_is_refused_and_never_sampled() {
    let desk = Desk::new();
    desk.refuses("run bar-brawl --exact", &["kb3-pools", "too many states", "--max-memory", "--precision"]);
    desk.refuses("run bar-brawl --method kb3-quick --exact --max-memory 10KB", &["too many states"]);
    desk.refuses("run firefight --exact", &["team", "--precision"]);
    desk.refuses("optimize bar-brawl --exact", &["too many states"]);
}

#[test]
fn a_first_throw_can_be_worked_out_by_hand() {
    // Rifle-1 with DEX 7 at medium range against cloth, by the book: 2D + 1 - 3 needs 10 or more.
    let throw = first_throw(
        &case_of(&duel("ct-book", "777 Rifle-1", "777 cloth", "range=medium")),
        &Default::default(),
    );
    let wanted = [1.0, 1.0, 10.5, (161.0 + 35.0) / 216.0].map(|given_a_hit| given_a_hit * 6.0 / 36.0);
    let found = [throw.hit_chance, throw.wound_chance, throw.mean_damage, throw.down_chance];
    assert!(found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-12), "{throw:?}");
}

fn score(case: &Case, side: Side) -> f64 {
    solved(case).score(side).value
}

#[test]
fn no_strategy_scores_above_perfect_play() {
    let strategies = fracas::internal::rules::BUILT_IN.map(|[name, ..]| name);
    for (side, changes) in [
        (Side::A, "b.strategy=thrifty"),
        (Side::B, "rules.wounds=random a.weapon=club rules.surprise=a rules.greater-success=hazard"),
    ] {
        let scenario =
            duel("kb3-pools", "433 skill=1", "343 skill=1", &format!("rules.max-rounds=4 {changes}"));
        let perfect = perfect_score(&case_of(&scenario), side, ALLOWANCE).unwrap();
        let scores = strategies
            .map(|name| score(&case_of(&scenario.clone().set(&format!("{side}.strategy"), name)), side));

        assert!(scores.iter().all(|&score| score < perfect), "{scores:?} against {perfect}");
    }
}

/// Tries every way to decide each choice that can come up.
#[test]
fn perfect_play_matches_brute_force_on_a_tiny_duel() {
    // b attacks first in the only round. Every hit does one die, since a hazard adds none and DEX 12 cannot fail
    // it. So a's block can depend only on its cost,
    // and his re-roll only on the die.
    let rules = "max-rounds=1 first=b counter-blows=false min-damage-dice=1 greater-success=hazard max-block=3 fatigue-per-swing=0 fatigue-step=3";
    let rules = rules.split(' ').map(|rule| format!("rules.{rule} ")).collect::<String>();
    let gear = "weapons.claws.damage=1D-5 weapons.hands.damage=1D+2";
    let scenario = duel("kb3-pools", "1C1", "6C6 claws, strategy=never", &format!("{rules} {gear}"));
    let any_of = |name: &str, bits: u32, count: u32| {
        (1..=count)
            .filter(|n| bits >> (n - 1) & 1 == 1)
            .fold("false".to_string(), |text, n| format!("{text} or {name} == {n}"))
    };

    let mut best = 0.0_f64;

    for (blocks, rerolls) in (0..8).flat_map(|blocks| (0..64).map(move |rerolls| (blocks, rerolls))) {
        let play = scenario
            .clone()
            .set("strategies.it.block", any_of("cost", blocks, 3))
            .set("strategies.it.reroll", any_of("die", rerolls, 6));

        best = best.max(score(&case_of(&play.set("a.strategy", "it")), Side::A));
    }

    let perfect = perfect_score(&case_of(&scenario), Side::A, ALLOWANCE).unwrap();
    assert!((perfect - best).abs() < 1e-12, "perfect play scores {perfect}, and brute force {best}");
    let fixed =
        ["always", "never"].map(|name| score(&case_of(&scenario.clone().set("a.strategy", name)), Side::A));
    assert!(
        fixed.iter().all(|&score| score < perfect - 1e-4),
        "the duel is too plain to test anything: {fixed:?} against {perfect}"
    );
}

#[test]
fn a_glance_at_a_first_throw_stops_when_its_budget_is_spent() {
    let plain = duel("kb3-quick", "999 Cutlass-2", "999 Cutlass-3, mesh", "");
    let intricate = plain
        .clone()
        .set("house-rules.a.damage-dice", "n if doubles")
        .set("house-rules.b.attack-dm", "-9 if 2D < 4");
    let hit_chance = |scenario, paths| Some(glance(&case_of(scenario), &Budget::of(paths))?.hit_chance);

    assert_eq!(hit_chance(&plain, 2000), Some(first_throw(&case_of(&plain), &Default::default()).hit_chance));
    assert_eq!(hit_chance(&intricate, 2000), None);
    assert!(hit_chance(&intricate, 2_000_000).is_some());
}
