//! Strategies by name, in writing and in Rust, and the commands that rank and search them.

use fracas::{Options, Scenario, Situations, Strategy, Value};

use crate::support::*;

/// With the length, since other fights can by chance have just as many wins.
fn wins(scenario: Scenario) -> [f64; 2] {
    let results = scenario.run(&Options::new().fights(5000)).unwrap();
    [results.cases()[0].a_win().value, results.cases()[0].length()]
}

fn blocking(condition: &str) -> Scenario {
    reference("kb3-pools-brawl")
        .set("strategies.it.block", condition)
        .set("strategies.it.reroll", "die <= 2")
        .set("a.strategy", "it")
}

#[test]
fn conditions_have_pythons_precedence() {
    let thrifty = wins(reference("kb3-pools-brawl").set("a.strategy", "thrifty"));
    let same = [
        "cost <= 2",
        "not cost > 2",
        " not not (cost < 3)",
        "1 + cost * 2 <= 5",
        "10 - cost - 5 >= 3",
        "10 - (cost - (1 - (0 - 1) * 2)) >= 11",
        "-cost * -1 <= 2",
        "cost <= 2 or true and false",
        "not false and cost <= 2",
        "min(cost, 3) != max(3, 0 - cost)",
        "(cost <= 2) == true",
        "COST * 1000 * 100 <= 200000",
    ];

    for condition in same {
        assert_eq!(wins(blocking(condition)), thrifty, "{condition}");
    }

    assert_ne!(wins(blocking("cost <= 3")), thrifty);
}

#[test]
fn broken_conditions_are_refused_with_the_reason() {
    let broken = [
        ("1 < cost < 3", "do not chain"),
        ("wounded + 1 > 0", "do not mix"),
        ("cost and counters", "do not mix"),
        ("not cost", "true or false"),
        ("cost", "gives a number"),
        ("die < 3", "only in `reroll`"),
        ("fatige < 3", "did you mean `fatigue`"),
        ("(cost < 3", "ends too soon"),
        ("cost = 3", "cannot read"),
        ("cost / round < 1", "whole number above 0"),
        ("cost < 99999999999", "too large"),
        ("cost * 1000000 * 1000000 > 1", "limit"),
        (&format!("{}true{}", "(".repeat(40), ")".repeat(40)), "nested too deep"),
        (&"not ".repeat(300), "too long"),
    ];

    for (condition, reason) in broken {
        assert_has(&blocking(condition).run(&Options::new().fights(1)).unwrap_err().to_string(), &[reason]);
    }

    assert!(blocking(&format!("{}1 < 2", "-".repeat(990))).run(&Options::new().fights(1)).is_ok());
}

struct Fresh;

impl Strategy for Fresh {
    fn block(&self, fights: &Situations, pay: &mut [bool]) {
        let [fatigue, cost, end] = [Value::Fatigue, Value::Cost, Value::End].map(|value| fights.get(value));
        (0..pay.len()).for_each(|fight| pay[fight] = fatigue[fight] + cost[fight] < end[fight]);
    }

    fn reroll(&self, fights: &Situations, again: &mut [bool]) {
        let [fatigue, die, end] = [Value::Fatigue, Value::Die, Value::End].map(|value| fights.get(value));
        (0..again.len()).for_each(|fight| again[fight] = die[fight] <= 2 && fatigue[fight] + 1 < end[fight]);
    }
}

#[test]
fn a_strategy_in_rust_fights_as_its_written_twin_does_on_every_engine() {
    let small = duel("kb3-pools", "334 skill=1", "333 skill=1", "rules.max-rounds=3");
    let sampled = Options::new().fights(5000);

    for (scenario, options) in [
        (reference("kb3-pools-brawl"), &sampled),
        (reference("team-kb3-pools"), &sampled),
        (small, &Options::new().exact()),
    ] {
        let [coded, written, other] = ["coded", "fresh", "always"].map(|name| {
            scenario.clone().strategy("coded", Fresh).set("a.strategy", name).run(options).unwrap().cases()[0]
                .clone()
        });

        assert!(
            (coded.a_win().value - written.a_win().value).abs() < 1e-12
                && (coded.mean_rounds().unwrap() - written.mean_rounds().unwrap()).abs() < 1e-12
        );

        assert_ne!(coded.mean_rounds(), other.mean_rounds());
    }
}

#[test]
fn a_tournament_has_every_pair_and_names_what_is_dominated() {
    let desk = Desk::new();
    let ran = desk.ok("tournament bar-brawl -n 50k --out here --verbose");
    let games = rows(&desk.read("here/tournament.csv"));
    assert_eq!(games.len(), 49);
    assert!(games.iter().all(|game| {
        (figure(game, "a_score") - figure(game, "a_win") - figure(game, "stalemate") / 2.0).abs() < 1e-12
    }));

    assert_has(
        &ran.out,
        &[
            "Best replies for Gvoudzon",
            "Dominated for",
            "levels of skill",
            "does best to play",
            "no such choices",
        ],
    );

    let shares: f64 = rows(&desk.read("here/equilibrium.csv")).iter().map(|row| figure(row, "share")).sum();
    assert!((shares - 2.0).abs() < 1e-6);
    let ways = desk.table("tournament -a '777 Rifle-1' -b '777 Sword-1' --method ct-round -n 100");
    assert_eq!(ways.len(), 12 * 6);
    desk.refuses(
        "tournament blades --method kb3-quick",
        &["no choices", "kb3-quick", "kb3-pools", "ct-round"],
    );
    desk.refuses("optimize melee-example", &["no choices", "kb3-pools"]);
}

#[test]
fn the_search_is_seeded_and_its_strategy_can_be_pasted() {
    let desk = Desk::new();
    for threads in [1, 3] {
        desk.ok(&format!("optimize blades --budget 6M -n 200k --threads {threads} --out {threads}"));
    }

    assert_eq!(desk.files("1"), desk.files("3"));
    let scores = rows(&desk.read("1/optimize.csv"));
    assert_eq!(scores[0]["strategy"], "optimized");
    assert!(
        scores.iter().all(|other| figure(&scores[0], "a_score_hi") > figure(other, "a_score_lo")),
        "{scores:?}"
    );

    desk.write(
        "pasted.toml",
        std::fs::read_to_string(project("scenarios/blades.toml")).unwrap() + &desk.read("1/strategy.toml"),
    );

    assert_eq!(
        desk.table("run pasted.toml --set a.strategy=optimized -n 200k")[0]["a_win"],
        scores[0]["a_win"]
    );

    assert_has(&desk.read("1/report.html"), &["card for Marine"]);
}

#[test]
fn the_search_comes_within_a_point_of_perfect_play() {
    let scores = Desk::new().table(
        "optimize -a '444 skill=1' -b '444 skill=1' --set rules.max-rounds=4 --side b --exact --budget 30M",
    );

    assert!(scores.iter().all(|row| figure(row, "below_perfect") >= 0.0));
    assert!(figure(&scores[0], "below_perfect") < 0.01, "{:?}", scores[0]);
    assert_eq!(scores.last().unwrap()["strategy"], "perfect");
}

#[test]
fn both_sides_can_search() {
    let desk = Desk::new();
    assert_has(
        &desk.says("optimize bar-brawl --both --budget 4M -n 10k"),
        &["card for Gvoudzon", "card for Vilani", "The best replies"],
    );

    assert_eq!(
        desk.table("compare bar-brawl --optimized --budget 2M -n 1k").last().unwrap()["variant"],
        "kb3-pools optimized"
    );
}
