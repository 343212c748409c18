//! Sentences that have been untrue, each with what is true.

use crate::support::*;

const DAGGERS: &str = "-a '777 Dagger-1, mesh' -b '777 Dagger-1, mesh' --method ct-round";

/// What a command opens with.
fn opening(desk: &Desk, line: &str) -> String {
    desk.run(&format!("{line} --no-files")).out.split("\n\n").nth(1).unwrap().replace('\n', " ")
}

#[test]
fn an_opening_leads_with_the_commonest_outcome() {
    let known = [
        (DAGGERS, "Nearly every fight ends in a stalemate"),
        (
            "-a '777 Shotgun-3' -b '777 Shotgun-4' --method ct-book --set range=medium",
            "Nearly every fight ends with nobody standing",
        ),
        ("bar-brawl --method kb3-quick", "Vilani is the favourite, and wins 7"),
        (
            "bar-brawl",
            "Vilani is the favourite under both methods, and wins most often under the pool method.",
        ),
    ];

    for (flags, start) in known {
        let said = opening(&Desk::new(), &format!("run {flags} -n 20k"));
        assert!(said.starts_with(start), "{said}");
    }
}

#[test]
fn a_run_gives_deaths_and_serious_wounds() {
    let desk = Desk::new();
    let row = &desk.table("run rifles --method ct-book -n 300k")[0];
    let cells = ["dead", "serious"].map(|harm| {
        ["a", "b"].map(|side| format!("{:.1}%", 100.0 * figure(row, &format!("{side}_{harm}")))).join(" / ")
    });

    assert_has(
        &desk.says("run rifles --method ct-book -n 300k"),
        &["dead seriously wounded", &cells.join(" ")],
    );
}

#[test]
fn a_mirror_match_has_no_favourite_whatever_the_dice() {
    let desk = Desk::new();
    let mirror = "-a 'Ana 888 Sword-1' -b 'Bo 888 Sword-1' --method kb3-quick -n 200";
    let is_lopsided = |row: &Row| (figure(row, "a_win") - figure(row, "b_win")).abs() > 0.15;

    let mut runs = (1..200).map(|seed| format!("{mirror} --seed {seed}"));
    let lopsided = runs.find(|flags| is_lopsided(&desk.table(&format!("run {flags}"))[0])).unwrap();

    assert_has(&opening(&desk, &format!("run {lopsided}")), &["The two sides are the same"]);
    assert!(!desk.says(&format!("compare {lopsided}")).contains("underdog)"));
}

#[test]
fn the_hardest_encounter_is_not_said_to_stop_most_parties() {
    let said = opening(&Desk::new(), "run smugglers-den -n 20k");
    assert!(said.contains("stops more parties than any other") && !said.contains("Most parties"), "{said}");
}

#[test]
fn a_value_that_nobody_wins_with_is_not_near_to_even() {
    let said = opening(&Desk::new(), "worth bar-brawl --method kb3-quick --even a.skill -n 50k");
    assert!(said.contains("skill to 2") && !said.contains("about as close"), "{said}");
}

#[test]
fn stalemates_are_stuck_only_if_a_sample_that_fights_on_stays_so() {
    let desk = Desk::new();
    let slow = "run -a '777 Club-1, mesh' -b '777 Club-1, mesh' --method ct-round -n 9k";
    let far = "run -a '777 Dagger-1' -b '777 Dagger-1' --method ct-book --set distance=40 -n 9k";

    for line in [slow, far] {
        let warning = desk.ok(&format!("{line} --set rules.max-rounds=2 --no-files")).err;
        let later = figure(&desk.table(&format!("{line} --set rules.max-rounds=400"))[0], "stalemate");
        assert!(
            later < 0.05 && warning.contains("stalemates") && !warning.contains("are stuck"),
            "{warning}"
        );
    }
}

#[test]
fn a_nearest_miss_is_nearer_than_the_scenario() {
    let desk = Desk::new();
    desk.write(
        "x.toml",
        "a = '777 skill=1'\nb = '777 skill=1'\nexpect = { that = 'a_win', between = [0.6, 0.7] }",
    );
    let said = |knob: &str| desk.run(&format!("tune x.toml --knob {knob} -n 20k --no-files -v")).out;

    let worse = said("a.end=2..4");
    assert!(worse.contains("No candidate comes nearer") && !worse.contains("nearest miss"), "{worse}");
    assert_has(&said("a.end=7..8"), &["nearest miss"]);
}

#[test]
fn a_key_that_counts_in_another_candidate_or_run_earns_no_warning() {
    let desk = Desk::new();
    let duel = "a = '777'\nb = '777'\nrules.max-block = 1\nexpect = { that = 'length', between = [1, 40] }\n";
    desk.write("quick.toml", duel).write("pools.toml", format!("method = 'kb3-pools'\n{duel}"));
    desk.write(
        "zero.toml",
        format!("method = 'kb3-pools'\n{duel}house-rules.x = {{ n = 0, attack-dm = 'n' }}"),
    );

    let lines = [
        "tune quick.toml --knob method=kb3-quick,kb3-pools",
        "tune zero.toml --knob house-rules.x.n=0..2",
        "diff pools.toml quick.toml",
    ];
    for line in lines {
        let warned = desk.ok(&format!("{line} -n 2k --no-files")).err;
        assert!(!warned.contains("no effect"), "{line}: {warned}");
    }
    assert_has(&desk.ok("run quick.toml -n 9 --no-files").err, &["`rules.max-block` has no effect"]);
}

#[test]
fn a_lopsided_build_is_never_said_to_have_no_dump_stat() {
    let desk = Desk::new();
    let line = "build -a '777 Sword-1' -b '777 Sword-4, cloth' --method kb3-quick -n 9k";
    let best = &desk.table(line)[0];

    assert!(["str", "dex", "end"].iter().any(|score| figure(best, score) <= 5.0), "{best:?}");
    assert!(!desk.says(line).contains("No score is a dump stat"));
}

#[test]
fn a_report_of_the_book_has_no_words_of_other_methods() {
    let desk = Desk::new();
    desk.ok("matrix --method ct-book --weapons dagger,rifle --armors none,cloth,combat -n 999 --out here");
    let page = desk.read("here/report.html");

    for words in ["AV&#39;s", "stopped by AV", "<dt>kb3", "<dt>pool", "<dt>counter-blow", "<dt>Greater"] {
        assert!(!page.contains(words), "{words}");
    }
}

#[test]
fn a_diff_leads_with_who_wins_and_compares_what_she_changed() {
    let desk = Desk::new();
    let diff = |study: &str, change: &str| {
        desk.ok(&format!("{study} bar-brawl -n 20k --out old"));
        desk.ok(&format!("{study} bar-brawl -n 20k --out new --set {change}"));
        opening(&desk, "diff old new")
    };

    let with_rule = diff("compare", "'house-rules.heavy.damage-dm=9 if skill == 1'");
    assert!(with_rule.starts_with("Gvoudzon's wins"), "{with_rule}");
    assert_has(&with_rule, &["changes the house rule heavy from not given to on."]);

    assert_has(
        &diff("tournament --strategies always,never", "a.skill=2"),
        &["changes Gvoudzon's skill from 1 to 2."],
    );
    assert!(diff("run", "rules.min-damage-dice=1").contains("wins"));
}

#[test]
fn ordinary_columns_earn_no_warning() {
    let desk = Desk::new();
    desk.write("gear.csv", "Name,Like,TL,Weight (kg),Notes,Colour\nrod,club,3,1.5,heavy,red\n");
    let warned = desk.ok("list weapons --weapons-file gear.csv").err;

    assert!(warned.contains("`colour`") && warned.matches("warning").count() == 1, "{warned}");
}
