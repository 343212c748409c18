//! `tune` against the exact odds of every candidate, and the scenario that it writes.

use fracas::study::tune::Tune;
use fracas::{Options, Scenario};
use itertools::{Itertools, iproduct};

use crate::support::*;

const DUEL: &str = r#"# My brawl.
method = "ct-book"
fights = "100k"
a = "Ana 555 Brawling-0"  # she varies
b = { upp = "555", skill = 0 }

[rules]
hit-on = 8  # as the book has it

[vary]
"a.skill" = [0, 2]
"#;

fn expect(that: &str, [low, high]: [f64; 2], skill: u32) -> String {
    format!("[[expect]]\nthat = '{that}'\nbetween = [{low}, {high}]\nwhere = {{ 'a.skill' = {skill} }}\n")
}

fn scenario(rounds: [f64; 2], wins: [f64; 2]) -> String {
    format!("{DUEL}{}{}", expect("length", rounds, 0), expect("a_win", wins, 2))
}

const DAMAGES: [&str; 4] = ["1D-1", "1D", "1D+1", "2D"];
const KNOBS: &str = "--knob rules.hit-on=5..11 --knob weapons.hands.damage=1D-1,1D,1D+1,2D";

/// The length of the even fight and the wins of the better fighter, by `hit-on` and the place of the damage.
fn exact_figures() -> Vec<([i32; 2], [f64; 2])> {
    let figures = |(hit_on, damage): (i32, i32)| {
        let scenario = Scenario::from_toml(DUEL).unwrap().set("rules.hit-on", hit_on);
        let results = scenario
            .set("weapons.hands.damage", DAMAGES[damage as usize])
            .run(&Options::new().exact())
            .unwrap();
        ([hit_on, damage], [results.cases()[0].length(), results.cases()[1].a_win().value])
    };
    iproduct!(5..=11, 0..4).map(figures).collect()
}

#[test]
fn verdicts_and_the_choice_agree_with_exact_odds() {
    let exact = exact_figures();
    let within =
        |figure: f64, [low, high]: [f64; 2], margin: f64| (low + margin..=high - margin).contains(&figure);

    for (rounds, wins) in [([1.5, 2.6], [0.6, 0.75]), ([4.5, 9.0], [0.85, 1.0]), ([1.0, 40.0], [0.0, 1.0])] {
        let desk = Desk::new();
        let listed =
            desk.write("duel.toml", scenario(rounds, wins)).table(&format!("tune duel.toml {KNOBS}"));
        let place_of = |row: &Row| {
            let damage = DAMAGES.iter().position(|damage| *damage == row["weapons.hands.damage"]).unwrap();
            [figure(row, "rules.hit-on") as i32, damage as i32]
        };
        let passes = |place: [i32; 2], sureness: f64| {
            let [length, won] = exact.iter().find(|(other, _)| *other == place).unwrap().1;

            // The interval of a length grows with it, and is 0.7% either way.
            within(length, rounds, 0.015 * length * sureness) && within(won, wins, 0.008 * sureness)
        };

        assert_eq!(listed.len(), exact.len());
        for row in &listed {
            let place = place_of(row);
            assert!(
                if row["passes"] == "true" { passes(place, 0.0) } else { !passes(place, 1.0) },
                "{row:?}"
            );
            assert_eq!(figure(row, "changes"), f64::from(u8::from(place[0] != 8) + u8::from(place[1] != 1)));
        }

        let distance = |[hit_on, damage]: [i32; 2]| {
            let steps = [hit_on.abs_diff(8), damage.abs_diff(1)];
            (steps.iter().filter(|&&steps| steps > 0).count(), steps.iter().sum::<u32>())
        };
        let nearest =
            exact.iter().filter(|(place, _)| passes(*place, 1.0)).map(|(place, _)| distance(*place)).min();
        assert_eq!(listed[0]["passes"], "true");
        assert!(distance(place_of(&listed[0])) <= nearest.unwrap());
    }
}

#[test]
fn it_finds_a_pass_beyond_a_dip() {
    // This weak fighter's wins rise up to skill 4 and then fall. From skill 6, the way to the target leads past it.
    let text = "a = { upp = '377', skill = 6 }\nb = { upp = '377', skill = 2 }\n[[expect]]\nthat = 'a_win'\nbetween = [0.47, 0.53]";
    let question = Tune::new().knob("a.skill", "0..6");
    let results = Scenario::from_toml(text).unwrap().ask(&question, &Options::new().fights(50_000)).unwrap();

    assert_eq!(results.answer().best().unwrap().value("a.skill"), Some("2"));
    assert!(results.answer().tried_everything());
}

#[test]
fn conflicting_targets_are_named_and_nothing_is_tuned() {
    let desk = Desk::new();
    let text = scenario([1.0, 2.0], [0.9, 1.0]) + &expect("a_dead", [0.0, 0.9], 0);
    let ran = desk.write("duel.toml", text).run(&format!("tune duel.toml {KNOBS}"));
    let said = ran.out.split_whitespace().join(" ");

    assert_eq!(ran.code, 1);
    assert_has(
        &said,
        &["These targets conflict", "from 1 to 2 rounds", "from 90% to 100%.", "The nearest miss is"],
    );
    assert!(!said.split("conflict").nth(1).unwrap().split("100%.").next().unwrap().contains("deaths"));
    assert!(!desk.path("reports/duel/tuned.toml").exists());
    assert!(rows(&desk.read("reports/duel/tune.csv")).iter().all(|row| row["passes"] == "false"));
}

#[test]
fn the_tuned_scenario_keeps_comments_and_needs_no_flags_or_other_folder() {
    let desk = Desk::new();
    desk.write(
        "game/duel.toml",
        format!("armor-file = 'charts/armor.csv'\n{}", scenario([1.5, 2.6], [0.6, 0.8])),
    )
    .write("game/charts/armor.csv", "name,like\nrags,none\n")
    .write("fists.csv", "name,like\nknuckles,hands\n")
    .write("crew.csv", "name,upp\nBo,555\n");

    let flags = "--weapons-file fists.csv --roster crew.csv -b 'Bo, knuckles, rags' --set a.int=9 --seed 5";
    let knobs = "--knob rules.hit-on=5..7 --knob weapons.knuckles.damage=1D,1D+1 --knob a.end=3,4";
    desk.ok(&format!("tune game/duel.toml {flags} {knobs} --out far/away"));
    let best = rows(&desk.read("far/away/tune.csv")).remove(0);
    assert_has(
        &desk.read("far/away/tuned.toml"),
        &["# My brawl.", "  # she varies", "  # as the book has it"],
    );

    let sets =
        ["rules.hit-on", "weapons.knuckles.damage", "a.end"].map(|key| format!("--set {key}={}", best[key]));
    let by_flags = desk.table(&format!("run game/duel.toml {flags} {}", sets.join(" ")));
    std::fs::remove_dir_all(desk.path("game")).unwrap();

    assert_eq!(desk.table("run far/away/tuned.toml"), by_flags);
    desk.ok("check far/away/tuned.toml");
}

#[test]
fn only_the_changed_lines_of_a_scenario_differ() {
    let text = scenario([1.5, 2.6], [0.0, 1.0]);
    let question = Tune::new().knob("rules.hit-on", "2,8");
    let results = Scenario::from_toml(&text).unwrap().ask(&question, &Options::new()).unwrap();

    assert_eq!(results.answer().tuned_scenario().unwrap(), text.replace("hit-on = 8 ", "hit-on = 2 "));
}

#[test]
fn a_vast_space_is_searched_locally_and_says_so() {
    let desk = Desk::new();
    let knobs =
        ["a.str", "a.dex", "a.end", "b.str", "b.dex", "b.end"].map(|key| format!("--knob {key}=1..20"));
    let text = "method = 'ct-book'\na = '777'\nb = '777'\n[[expect]]\nthat = 'a_win'\nbetween = [0.93, 1]";
    let ran = desk.write("duel.toml", text).ok(&format!("tune duel.toml -n 20k {}", knobs.join(" ")));

    assert_has(&ran.out.split_whitespace().join(" "), &["did not try everything", "64,000,000"]);
    desk.ok("check reports/duel/tuned.toml");
}

#[test]
fn bad_knobs_are_refused_at_once() {
    let desk = Desk::new();
    desk.write("duel.toml", scenario([1.0, 9.0], [0.0, 1.0])).write("aimless.toml", DUEL);

    desk.refuses("tune duel.toml", &["no knob", "[knobs]"]);
    desk.refuses("tune aimless.toml --knob b.skill=0..1", &["no expectation"]);
    desk.refuses("tune duel.toml --knob a.skill=0..3", &["a.skill", "knob"]);
    desk.refuses("tune duel.toml --knob b.skil=0..3", &["skil", "skill"]);
    desk.refuses("tune duel.toml --knob b.skill=19..22", &["21", "out of range"]);
    desk.refuses("tune duel.toml --knob seed=1..9", &["seed"]);
    assert_has(&desk.ok("tune duel.toml --knob weapons.pike.damage=1D,2D").err, &["nobody has the pike"]);
}

#[test]
fn the_searches_give_the_same_bytes_on_any_threads_and_from_run_json() {
    let desk = Desk::new();
    desk.write("duel.toml", scenario([1.5, 2.6], [0.6, 0.75]));

    for command in [
        &format!("tune duel.toml {KNOBS}"),
        "build bar-brawl --scores 6..9 --credits 60 -n 20k",
        "build blades --scores 7..11 --against builds -n 20k",
        "diff bar-brawl blades -n 20k",
    ] {
        desk.ok(&format!("{command} --threads 1 --out one"));
        desk.ok(&format!("{command} --threads 3 --out three"));
        desk.ok("report one --out again");

        assert_eq!(desk.files("one"), desk.files("three"), "{command}");
        assert_eq!(desk.files("one"), desk.files("again"), "{command}");
    }
}
