//! `diff` tells real changes from the dice.

use fracas::study::diff::Diff;
use fracas::{Options, Scenario};

use crate::support::*;

fn changed(rows: &[Row]) -> Vec<&str> {
    rows.iter().filter(|row| row["changed"] == "true").map(|row| &*row["figure"]).collect()
}

#[test]
fn one_folder_sets_its_last_run_against_the_one_before() {
    let desk = Desk::new();
    desk.ok("run bar-brawl -n 50k");
    desk.refuses("diff reports/bar-brawl", &["no earlier run"]);
    let after =
        rows(&desk.ok("run bar-brawl -n 50k --set b.armor=jack --set rules.fatigue-step=2 --format csv").out);
    let before = desk.files("reports/bar-brawl");

    assert_has(&desk.says("diff reports/bar-brawl"), &["b.armor none jack", "rules.fatigue-step 1 2"]);
    desk.ok("diff reports/bar-brawl");
    let moved = rows(&desk.read("reports/bar-brawl-diff/diff.csv"));
    let wins = moved.iter().find(|row| row["figure"] == "a_win" && row["method"] == "kb3-quick").unwrap();

    assert_eq!([&wins["new"], &wins["changed"]], [&after[0]["a_win"], "true"]);
    assert!(moved.is_sorted_by_key(|row| row["changed"] == "false"));
    assert_eq!(desk.files("reports/bar-brawl"), before);
    desk.refuses("diff reports/bar-brawl -n 5", &["-n", "stored runs"]);
}

#[test]
fn the_input_is_told_in_the_users_own_keys() {
    let desk = Desk::new();
    let old = "method = 'ct-book'\n[a]\nupp = '777'\nskills = 'Sword-1'\n[[b]]\nname = 'Thug'\nupp = '666'\ncount = 2\n[house-rules.crits]\ndamage-dice = 'n if doubles'\n";
    let new = old.replace("777", "798").replace("count = 2", "count = 3")
        + "n = 2\n[weapons.sword]\ndamage = '3D'\n";
    let said = desk.write("old.toml", old).write("new.toml", new).says("diff old.toml new.toml -n 2k");

    assert_has(
        &said,
        &["a.upp 777 798", "b.count 2 3", "house-rules.crits.n 1 2", "weapons.sword.damage 2D 3D"],
    );
    assert!(!said.contains("a.dex"));
}

#[test]
fn cases_on_one_side_are_listed() {
    let desk = Desk::new();
    desk.ok("run rifles -n 999 --vary a.skill=0..2 --out old");
    desk.ok("run rifles -n 999 --vary a.skill=1..3 --out new");
    desk.ok("diff old new --out both");

    let alone: Vec<_> = rows(&desk.read("both/unpaired.csv"))
        .iter()
        .map(|row| row["a.skill"].clone() + &row["only_in"])
        .collect();
    assert_eq!(alone, ["0old", "3new"]);
    assert!(rows(&desk.read("both/diff.csv")).iter().all(|row| ["1", "2"].contains(&&*row["a.skill"])));
}

#[test]
fn dice_alone_seldom_pass_for_a_change() {
    let mirror = duel("kb3-quick", "777 skill=1", "777 skill=1", "rules.first=a").vary("b.int", "1..4");
    let finds_a_change = |old: Options, new: Options, scenario: &Scenario| {
        let results = scenario.ask(&Diff::since(&mirror.run(&old).unwrap()), &new).unwrap();
        results.answer().all().iter().any(|movement| movement.is_changed())
    };
    let options = |seed: u64, fights: u64| Options::new().seed(seed).fights(fights);

    let with_other_dice =
        (0..100).filter(|&seed| finds_a_change(options(seed, 2000), options(seed + 999, 2000), &mirror));
    let with_the_same =
        (0..100).filter(|&seed| finds_a_change(options(seed, 2000), options(seed, 2500), &mirror));
    assert!(with_other_dice.count() <= 9);
    assert!(with_the_same.count() <= 2);
    assert!(finds_a_change(options(1, 2000), options(1, 2000), &mirror.clone().set("a.skill", 2)));
}

#[test]
fn the_very_same_fights_differ_by_just_nothing() {
    let rows = Desk::new().table("diff blades blades -n 999");
    assert!(rows.iter().all(|row| ["diff", "diff_lo", "diff_hi"].iter().all(|column| row[*column] == "0")));
}

#[test]
fn it_reads_the_runs_of_the_first_release() {
    let desk = Desk::new();

    for study in ["duel", "compare", "matrix", "worth", "even", "check", "tournament", "rulings"] {
        let stored =
            std::fs::read_to_string(project(&format!("tests/all/stored/format-1/{study}.run.json"))).unwrap();
        let run: serde_json::Value = serde_json::from_str(&stored).unwrap();
        desk.write("old.json", &stored);
        desk.run(&format!("{} --out new", run["command"].as_str().unwrap().strip_prefix("fracas ").unwrap()));

        let moved = desk.table("diff old.json new");
        let said = desk.says("diff old.json new");
        assert_has(&said, &["throw different dice"]);

        // Only exact odds are fine enough to show that ct-book has changed since.
        assert!(!moved.is_empty());
        assert_eq!(changed(&moved).is_empty(), study != "worth", "{study}: {:?}", changed(&moved));
        assert!(study != "worth" || said.contains("in whose ct-book nobody moved or evaded"), "{said}");
    }
}
