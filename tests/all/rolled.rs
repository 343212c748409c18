//! Fighters who are thrown afresh for every fight.

use fracas::internal::engine::{Effects, first_throw};
use fracas::{Options, Scenario};

use crate::support::*;

fn exact_a_win(scenario: &Scenario) -> f64 {
    solved(&case_of(scenario)).a_win().value
}

#[test]
fn edges_agree_with_an_independent_simulator() {
    let desk = Desk::new();
    let ran = desk.ok(&format!(
        "run '{}' -n 4M --out here",
        project("tests/all/reference/rolled-kb3-quick.toml").display()
    ));
    let ours = rows(&desk.read("here/edges.csv"));

    let common =
        rows(include_str!("reference/edges.csv")).into_iter().filter(|row| figure(row, "fights") > 500.0);
    let mut compared = 0;
    for theirs in common {
        let ours =
            ours.iter().find(|row| ["what", "edge"].iter().all(|&key| row[key] == theirs[key])).unwrap();
        let [n, m] = [ours, &theirs].map(|row| figure(row, "fights"));
        let [p, q] = [ours, &theirs].map(|row| figure(row, "a_win"));

        assert!((n - m).abs() < 4.5 * (n + m).sqrt(), "{ours:?}");
        assert!((p - q).abs() < 4.5 * (q * (1.0 - q) * (1.0 / n + 1.0 / m)).sqrt(), "{ours:?}");
        compared += 1;
    }
    assert!(compared > 40);

    let said = ran.out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(&said, &["More is worse", "with an edge of +2 in skill", "Marginal Success"]);
    assert!(desk.path("here/edges-skill.png").exists() && desk.path("here/edges-physique.svg").exists());
}

#[test]
fn a_rolled_duel_is_the_weighted_sum_of_its_exact_duels() {
    for method in ["kb3-quick", "kb3-pools", "ct-round", "ct-book"] {
        let base = duel(method, "333", "343 jack", "rules.max-rounds=4 b.withhold=0");
        let with = |str: &str, skill: &str, weapon: &str| {
            base.clone().set("a.str", str).set("b.skill", skill).set("a.weapon", weapon)
        };
        let rolled = with("1D-3", "0 or 2 or 2", "hands or dagger");

        let mut sum = 0.0;
        for (str, of_str) in [("1", 4.0 / 6.0), ("2", 1.0 / 6.0), ("3", 1.0 / 6.0)] {
            for (skill, of_skill) in [("0", 1.0 / 3.0), ("2", 2.0 / 3.0)] {
                for weapon in ["hands", "dagger"] {
                    sum += of_str * of_skill * exact_a_win(&with(str, skill, weapon)) / 2.0;
                }
            }
        }

        assert!((exact_a_win(&rolled) - sum).abs() < 1e-12, "{method}");
        assert_agrees(&tally(&case_of(&rolled), 1, 200_000), &solve(&case_of(&rolled)), None, &method);
    }
}

#[test]
fn exact_edges_are_those_of_the_fixed_duels() {
    let desk = Desk::new();
    desk.ok("run -a 555 -b '555 skill=1' --set 'a.skill=0 or 2' --set a.int=1D --exact --out here");
    let edges = rows(&desk.read("here/edges.csv"));
    let at =
        |what: &str, edge: &str| edges.iter().find(|row| row["what"] == what && row["edge"] == edge).unwrap();

    let fixed = exact_a_win(&duel("kb3-quick", "555 skill=2", "555 skill=1", ""));
    assert!(
        (figure(at("skill", "1"), "a_win") - fixed).abs() < 1e-12 && at("skill", "1")["fights"].is_empty()
    );
    assert!((figure(at("int", "-6"), "share") - 1.0 / 6.0).abs() < 1e-12);
}

#[test]
fn a_first_throw_is_the_mean_of_the_fixed_ones() {
    for method in ["kb3-pools", "ct-round"] {
        let throw = |str: &str, end: &str| {
            let case = case_of(&duel(method, "777 club", "777", "").set("a.str", str).set("b.end", end));
            let found = first_throw(&case, &Effects::default());
            [found.hit_chance, found.mean_damage, found.down_chance]
        };

        let fixed = [("4", "3"), ("4", "9"), ("9", "3"), ("9", "9")].map(|(str, end)| throw(str, end));
        for (at, figure) in throw("4 or 9", "3 or 9").into_iter().enumerate() {
            assert!((figure - fixed.iter().map(|one| one[at]).sum::<f64>() / 4.0).abs() < 1e-12, "{method}");
        }
    }
}

#[test]
fn every_copy_is_thrown_apart_and_skill_follows_the_weapon() {
    let told =
        Desk::new().ok("replay -a '12x rolled Sword-3, Club-1, sword or club' -b 777 -n 1 --no-files").out;
    let rolled: Vec<&str> =
        told.lines().filter(|line| line.contains(": STR ") && line.contains("at skill")).collect();
    let with = |gear: &str| rolled.iter().filter(|line| line.contains(gear)).count();

    assert_eq!((rolled.len(), with("sword at skill 3") + with("club at skill 1")), (12, 12), "{told}");
    assert!((1..12).contains(&with("sword at")) && with("STR 7,") < 12);
}

#[test]
fn worth_adds_to_what_he_rolled() {
    let scenario = duel("kb3-quick", "555", "555", "a.skill=1D-5");
    let gains = scenario.ask(&fracas::study::worth::Worth::new(), &Options::new().exact()).unwrap();
    let gain = gains.answer().all().find(|gain| gain.change() == "skill +1").unwrap();

    let raised = scenario.set("a.skill", "1 or 1 or 1 or 1 or 1 or 2");
    assert!((gain.odds().a_win().value - exact_a_win(&raised)).abs() < 1e-12);
}

#[test]
fn every_study_takes_rolled_fighters_and_can_be_drawn_again() {
    let desk = Desk::new();
    for line in [
        "compare strangers",
        "worth strangers --method kb3-quick",
        "worth strangers --method kb3-quick --even b.count",
        "rulings strangers",
        "tournament strangers --strategies always,never",
        "optimize strangers --budget 200k",
        "matrix -a 'rolled Brawling-1' -b 'rolled, hands or club' --weapons dagger,rifle --armors none,cloth",
        "matrix -a rolled -b 'rolled, none or mesh' --weapons duel,dagger,club",
        "replay strangers",
    ] {
        desk.ok(&format!("{line} -n 2k --out here"));
        assert!(desk.path("here/edges.csv").exists() || line.starts_with("replay"), "{line}");

        let page = desk.read("here/report.html");
        desk.ok("report here --out again");
        assert!(page.contains("rolled") && page == desk.read("again/report.html"), "{line}");
    }
}

#[test]
fn bad_rolls_are_refused_with_their_place_and_the_remedy() {
    let mistakes: [(&str, &[&str]); _] = [
        ("str = \"2D8\"", &["it.toml:5", "six-sided", "1D+6"]),
        ("dex = \"0D\"", &["it.toml:5", "1 to 20 dice"]),
        ("end = \"7 or 40\"", &["it.toml:5", "1 to 33"]),
        ("skill = \"1 or\"", &["it.toml:5", "lacks a choice"]),
        ("weapon = \"club or cutlas\"", &["it.toml:5", "`cutlass`"]),
        ("weapon = \"club or rifle\"", &["it.toml:5", "rifle is a gun", "ct-round"]),
        ("armor = \"none or mash\"", &["it.toml:5", "`mesh`"]),
        ("current = \"222\"", &["it.toml:5", "starts unhurt"]),
    ];

    for (mistake, words) in mistakes {
        Desk::new()
            .write("it.toml", format!("[b]\nupp = \"777\"\n[a]\nupp = \"rolled\"\n{mistake}"))
            .refuses("run it.toml --method kb3-quick", words);
    }

    let desk = Desk::new();
    desk.refuses("run strangers --exact", &["28,344,976 combinations", "2,000"]);
    desk.refuses("run -a 'rolled, club or teapot' -b 777", &["`teapot`"]);
}
