//! Weapons that are carried, moves, and tactics: what users see of them.

use crate::support::*;

const CARBINEER: &str = "-b '777 Carbine-0, jack' --method ct-book --set range=medium -n 20k";

fn kit(name: &str) -> String {
    format!("'{}'", project(&format!("tests/all/reference/kit-{name}.toml")).display())
}

#[test]
fn the_order_of_his_weapons_makes_no_difference() {
    let a_win =
        |gear: &str| figure(&Desk::new().table(&format!("run -a '777 {gear}' {CARBINEER}"))[0], "a_win");

    for gear in ["dagger, rifle", "rifle, dagger"] {
        assert!((a_win(gear) - a_win("rifle")).abs() < 0.02, "{gear}");
    }
    assert!(a_win("dagger") < a_win("rifle") - 0.2);
}

#[test]
fn by_the_book_boarders_cross_the_corridor() {
    let a_win = |flags: &str| {
        figure(&Desk::new().table(&format!("run boarding-action --method ct-book -n 9k {flags}"))[0], "a_win")
    };

    assert!(a_win("") > 0.95);
    assert_eq!(a_win("--set a.tactic=stand --set b.tactic=stand"), 0.0);
}

#[test]
fn by_the_book_a_hit_lands_on_one_who_has_gone_down_in_that_round() {
    let burst =
        "run -a '777777 Auto Rifle-0' -b 777777 --method ct-book --set range=medium --set rules.max-rounds=1";
    let b_dead = |flags: &str| figure(&Desk::new().table(&format!("{burst} {flags}"))[0], "b_dead");

    assert!((b_dead("--exact") - 0.546425).abs() < 1e-6);
    assert!((b_dead("-n 100k") - 0.546425).abs() < 0.007);
}

#[test]
fn a_report_shows_weapons_tactics_and_the_range() {
    let desk = Desk::new();
    let said = desk.says(&format!("run {} -n 20k", kit("tactics-round")));
    assert_has(
        &said,
        &[
            "Weapons carried and used",
            "marksman",
            "He flees when he has 2 or more",
            "He aims when the range is long",
        ],
    );

    desk.ok(&format!("run {} -n 20k --out here", kit("ct-round")));
    let uses = rows(&desk.read("here/weapons.csv"));
    let of_a = || uses.iter().filter(|row| row["side"] == "a");

    assert_eq!(of_a().map(|row| &row["weapon"]).collect::<Vec<_>>(), ["shotgun", "dagger"]);
    assert!(of_a().all(|row| figure(row, "attacks_per_fight") > 0.05));
    assert!((of_a().map(|row| figure(row, "share")).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(desk.files("here").contains_key("ranges.png"));
}

#[test]
fn a_replay_tells_each_move_draw_and_evasion() {
    let desk = Desk::new();
    let duck = "--set tactics.duck.evade=round==1 --set b.tactic=duck";
    assert_has(
        &desk.says(&format!("replay {} {duck} -n 99", kit("ct-book"))),
        &["A walks 17 squares", "B evades", "-4 evading"],
    );

    let draws =
        "--set 'tactics.x.use.dagger=round==2' --set a.tactic=x --set rules.hit-on=40 --set b.tactic=stand";
    let said =
        desk.says(&format!("replay -a '777 club, dagger' -b 777 --method ct-book {draws} -n 1 --fight 1"));
    assert_has(&said, &["begins with the club", "draws the dagger", "-3 draw"]);
}

#[test]
fn a_costly_habit_is_named_unless_she_chose_it_or_sweeps() {
    const FINDING: &str = "rest on a habit that fracas chose";
    let says = |flags: &str| Desk::new().says(&format!("run boarding-party -n 20k {flags}"));

    assert_has(&says(""), &[FINDING, "a.tactic = \"charge\""]);
    for flags in ["--set a.tactic=stand --set b.tactic=stand", "--vary distance=50..60"] {
        assert!(!says(flags).contains(FINDING), "{flags}");
    }
}

#[test]
fn a_tournament_has_every_pair_of_tactics() {
    let desk = Desk::new();
    let games = desk.table("tournament boarding-party --tactics stand,charge -n 9k");
    let score = |a: &str, b: &str| {
        figure(games.iter().find(|row| row["a_tactic"] == a && row["b_tactic"] == b).unwrap(), "a_score")
    };

    assert_eq!(games.len(), 4);
    assert!(score("charge", "charge") > score("stand", "charge") + 0.1);
    assert_eq!(
        desk.table("tournament boarding-party -n 99"),
        desk.table("tournament boarding-party --tactics all -n 99")
    );
}

#[test]
fn the_search_does_as_well_as_the_best_built_in_tactic_and_its_file_runs() {
    for (name, lead) in [("skirmish", -0.02), ("tactics-round", 0.1)] {
        let desk = Desk::new();
        let found = desk.ok(&format!("optimize {} --tactic --budget 60k -n 5k --out here", kit(name)));
        assert_has(&found.out, &["Player's card"]);

        let scenario = std::fs::read_to_string(kit(name).trim_matches('\'')).unwrap();
        desk.write("both.toml", scenario + &desk.read("here/tactic.toml"));
        let runs =
            desk.table("run both.toml --seed 9 -n 20k --vary a.tactic=optimized,stand,charge,skirmish,cover");

        let best = runs[1..].iter().map(|row| figure(row, "a_win")).fold(0.0, f64::max);
        assert!(figure(&runs[0], "a_win") > best + lead, "{name}: {runs:?}");
    }
}

#[test]
fn a_bad_tactic_is_refused_with_its_place() {
    let refusals = [
        ("close = 1", &["unknown choice `close`", "close-to"][..]),
        ("use = { rifle = true }", &["rifle", "nobody carries"]),
        ("flee = '2D > 7'", &["throws no dice"]),
        ("flee = 'margin > 7'", &["does not know `margin`"]),
        ("flee = 'wounds'", &["not true or false"]),
        ("close-to = 'short'", &["1 short"]),
    ];

    for (line, words) in refusals {
        let desk = Desk::new();
        desk.write(
            "x.toml",
            format!("method = 'ct-round'\na = '777 tactic=x'\nb = '777'\n[tactics.x]\n{line}\n"),
        );
        desk.refuses("run x.toml", &[words, &["x.toml:5"]].concat());
    }
}

#[test]
fn limits_and_idle_choices_are_told() {
    let desk = Desk::new();
    let arsenal =
        "hands, claws, teeth, horns, hooves, stinger, club, dagger, blade, foil, cutlass, sword, pike";
    desk.refuses(&format!("run -a '777 {arsenal}' -b 777 --method ct-book"), &["13 weapons", "limit is 12"]);
    desk.refuses("run -a '777 Rifle-1, Dagger-1' -b 777 --method ct-book --exact", &["A carries several"]);

    let warned = desk.ok("run boarding-action --set a.tactic=x --set tactics.x.evade=true -n 9").err;
    assert_has(&warned, &["`tactics.x.evade` has no effect", "only to ct-book"]);
}
