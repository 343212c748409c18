//! `build` against the exact odds of every build.

use fracas::study::build::Build;
use fracas::{Options, Scenario};
use itertools::iproduct;

use crate::support::*;

fn exact_score(a: &str, b: &str) -> f64 {
    let results = duel("ct-book", a, b, "").run(&Options::new().exact()).unwrap();
    let odds = &results.cases()[0];
    0.5 + (odds.a_win().value - odds.b_win().value) / 2.0
}

fn splits() -> Vec<String> {
    iproduct!(2..=7, 2..=7, 2..=7)
        .filter(|(x, y, z)| x + y + z == 13)
        .map(|(x, y, z)| format!("{x}{y}{z}"))
        .collect()
}

const DUEL: &str = "build -a '445 skill=1' -b '555 skill=1, dagger' --method ct-book --scores 2..7 -n 200k";

#[test]
fn every_split_is_ranked_as_exact_odds_have_it() {
    let listed = Desk::new().table(DUEL);
    let exact = |upp: &str| exact_score(&format!("{upp} skill=1"), "555 skill=1, dagger");
    let best = splits().iter().map(|upp| exact(upp)).fold(0.0, f64::max);

    assert_eq!(listed.len(), splits().len());
    assert!(listed.is_sorted_by(|one, next| figure(one, "a_score") >= figure(next, "a_score")));
    for row in &listed {
        let score = exact(&row["upp"]);
        assert!((figure(row, "a_score") - score).abs() < 0.01, "{row:?}");
        assert!(if row["tied"] == "true" { score > best - 0.01 } else { score < best - 1e-9 }, "{row:?}");
    }
}

#[test]
fn credits_buy_the_best_gear_that_they_can() {
    let listed = Desk::new().table(&format!("{DUEL} --credits 10"));
    let weapons = ["hands", "dagger", "bayonet", "spear", "cudgel"];
    let exact =
        |upp: &str, weapon: &str| exact_score(&format!("{upp} skill=1, {weapon}"), "555 skill=1, dagger");
    let best = iproduct!(splits(), weapons).map(|(upp, weapon)| exact(&upp, weapon)).fold(0.0, f64::max);

    assert!(listed.iter().all(|row| weapons.contains(&&*row["weapon"]) && row["armor"] == "none"));
    assert!(exact(&listed[0]["upp"], &listed[0]["weapon"]) > best - 0.005);
}

#[test]
fn no_build_beats_the_equilibrium() {
    let listed = Desk::new().table(&format!("{DUEL} --against builds"));
    let mix: Vec<_> = listed.iter().filter(|row| figure(row, "share") > 0.0).collect();
    assert!((mix.iter().map(|row| figure(row, "share")).sum::<f64>() - 1.0).abs() < 1e-5);

    for upp in splits() {
        let against = |row: &&Row| {
            figure(row, "share") * exact_score(&format!("{upp} skill=1"), &format!("{} skill=1", row["upp"]))
        };
        assert!(mix.iter().map(against).sum::<f64>() < 0.505, "{upp}");
    }
}

#[test]
fn a_build_that_beats_all_is_called_a_flaw_and_a_move_is_told() {
    let desk = Desk::new();
    let brawn = "--set 'house-rules.brawn.attack-dm=str' --set house-rules.brawn.damage-dm=str";

    let said =
        desk.says(&format!("build -a 444 --method ct-book --scores 3..6 --against builds -n 100k {brawn}"));
    assert_has(&said, &["one build beats all the others: STR 6, DEX 3 and END 3", "flaw in the rules"]);
    assert_has(
        &desk.says("build blades --method kb3-quick,ct-book -n 50k"),
        &["moves with the rules", "neglects DEX"],
    );
}

#[test]
fn the_library_builds_against_a_rolled_foe() {
    let question = Build::new().points(21).scores(6..=8);
    let results = Scenario::open("strangers")
        .unwrap()
        .set("method", "kb3-quick")
        .ask(&question, &Options::new().fights(9000))
        .unwrap();

    assert_eq!(results.answer().all().count(), 7);
    assert!(results.answer().all().all(|build| build.scores().iter().sum::<i32>() == 21));
}

#[test]
fn what_cannot_be_built_is_refused() {
    let desk = Desk::new();
    desk.refuses("build bar-brawl --points 5", &["5 points", "between 6 and 45"]);
    desk.refuses("build bar-brawl --scores 9..3", &["9 to 3"]);
    desk.refuses("build bar-brawl --vary a.str=3..4", &["a.str"]);
    desk.refuses("build strangers", &["rolled", "--points"]);
    desk.refuses("build firefight", &["one character"]);
    desk.refuses("build blades --against builds --set rules.surprise=a", &["equal terms"]);
}
