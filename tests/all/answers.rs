//! A report opens with its answer, says why, and keeps its warnings.

use itertools::Itertools;

use crate::support::*;

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).and_then(|(_, rest)| rest.split(end).next()).unwrap_or_default()
}

/// The page of a command, with its apostrophes as they are read.
fn page(desk: &Desk, line: &str) -> String {
    desk.ok(&format!("{line} --out page"));
    desk.read("page/report.html").replace("&#39;", "'").replace("&#x27;", "'")
}

#[test]
fn every_study_opens_with_a_short_answer_and_fits_a_screen() {
    let desk = Desk::new();
    for command in [
        "run bar-brawl",
        "run smugglers-den",
        "run armor-models",
        "compare strangers",
        "compare gritty",
        "matrix",
        "matrix --weapons duel,club,foil,pike",
        "worth melee-example",
        "worth blades --even b.skill",
        "rulings firefight",
        "check rifles --set b.skill=0",
        "tournament blades",
        "optimize blades --budget 20k",
        "build blades --scores 7..11",
        "diff bar-brawl house-rules",
    ] {
        let out = desk.run(&format!("{command} -n 2000 --out page")).out;
        let page = desk.read("page/report.html");
        let answer = out.split("\n\n").nth(1).unwrap().replace('\n', " ");

        assert!(out.lines().count() <= 36, "{command}:\n{out}");
        assert!(answer.ends_with('.') && answer.matches(". ").count() <= 1, "{command}: {answer}");
        assert_eq!(
            between(&page, "class=\"answer\">", " "),
            answer.split(' ').next().unwrap().replace('\'', "&#39;")
        );
        assert!(between(&page, "class=\"findings\"", "</section>").matches("<li>").count() <= 5, "{command}");
    }
}

#[test]
fn a_comparison_draws_its_conclusion_and_calls_a_small_change_small() {
    let desk = Desk::new();
    let said = desk.says("compare bar-brawl -n 300k");
    // His chance is 26.6%.
    let falls = |from| {
        format!(
            "Pools favour the better fighter: the underdog's chance falls from {from}% to between 6% and 14%."
        )
    };
    assert!(said.contains(&falls(26)) || said.contains(&falls(27)), "{said}");
    assert_has(&said, &["rounds longer, and take 4 to 5 times the bookkeeping."]);

    let criticals = "--method kb3-quick --set 'house-rules.crits.damage-dice=n if doubles'";
    assert_has(
        &desk.says(&format!("compare bar-brawl -n 1M {criticals}")),
        &["only a small difference to who wins"],
    );
}

#[test]
fn warnings_of_the_input_are_on_the_page_wherever_the_files_lie() {
    let desk = Desk::new();
    desk.write("gear.csv", "name,like,colour\nrod,club,<b>red\n");
    let flags = "run rifles -n 99 --set rules.ties=defender --weapons-file";
    let near = page(&desk, &format!("{flags} gear.csv"));

    assert_has(&near, &["Warning:", "colour", "gear.csv", "rules.ties"]);
    desk.ok("report page --out again");
    assert_eq!(desk.files("again")["report.html"], desk.files("page")["report.html"]);
    assert_eq!(page(&desk, &format!("{flags} {}", desk.path("gear.csv").display())), near);
}

#[test]
fn one_who_cannot_hit_or_wound_is_told_why_and_what_would_help() {
    let desk = Desk::new();
    let shotgun =
        "-a 'Ana 777 weapon=shotgun tactic=stand' -b 'Thug 777 Brawling-1, cloth' --method ct-round -n 999";

    let said = desk.says(&format!("run {shotgun} --set range=close"));
    assert_has(
        &said,
        &["Ana cannot hit Thug with the shotgun at close range", "DM of -8", "fighting at medium range"],
    );
    assert_has(
        &desk.says(&format!("run {shotgun} --set range=medium")),
        &["once the fight has closed to close range"],
    );

    let said =
        desk.says("run -a 'Ana 777 Dagger-1' -b 'Marine 777 Sword-1, battle dress' --method ct-round -n 999");
    assert_has(
        &said,
        &["Ana cannot wound Marine with the dagger", "battle dress takes 17 points", "heavier weapon"],
    );
    assert!(!desk.says("run blades -n 999").contains("cannot"));
}

#[test]
fn a_matrix_owns_up_to_its_tester_and_its_range() {
    let desk = Desk::new();
    let matrix = "matrix --weapons bayonet,rifle,broadsword,halberd -n 20k";
    let said = desk.says(matrix);

    assert_has(&said, &["STR of 7 is under the 8 that the broadsword requires", "rank 4 of 4"]);
    assert_has(&said, &["tried at short range", "halberd (by bayonet)"]);
    assert!(!said.contains("rifle (by") && !said.contains("broadsword (by"));
    assert!(!desk.says(&format!("{matrix} -a 877")).contains("requires"));
}

#[test]
fn a_count_of_many_cases_has_its_thousands_marked() {
    let unwoundable = "run -a '777, combat armor' -b '777, combat armor' --method ct-round -n 1";
    let sweep = "--set rules.max-rounds=1 --vary a.str=1..10 --vary a.dex=1..10 --vary a.end=1..10";

    let ran = Desk::new().ok(&format!("{unwoundable} {sweep} --no-files"));
    assert_has(&ran.err, &["the most of 1,000 cases"]);
}

#[test]
fn slow_fights_are_told_from_stuck_ones_and_the_advice_works() {
    let desk = Desk::new();
    let stalemates = |line: &str| figure(&desk.table(line)[0], "stalemate");
    let warning = |line: &str| desk.ok(&format!("{line} --no-files")).err;

    let tired = "run -a 777 -b 777 --method kb3-pools -n 20k";
    assert_has(&warning(tired), &["stuck", "exhausted", "fatigue-recovery"]);
    assert!(!warning(tired).contains("max-rounds"));
    assert!(stalemates(&format!("{tired} --set rules.max-rounds=400")) > 0.9 * stalemates(tired));
    assert!(stalemates(&format!("{tired} --set rules.fatigue-recovery=1")) < 0.01);

    let slow = "run -a '777 skill=3' -b '777 skill=3' -n 20k --set rules.max-rounds=";
    assert_has(&warning(&format!("{slow}12")), &["slow rather than stuck", "Raise rules.max-rounds"]);
    assert!(stalemates(&format!("{slow}120")) < 0.01);

    assert_has(
        &warning("run -a '777, combat armor' -b '777, combat armor' --method ct-round -n 99"),
        &["nobody can wound"],
    );
}

#[test]
fn a_big_sweep_shows_every_key_in_words_for_every_method() {
    let desk = Desk::new();
    let keys =
        ["a.str=6..8", "a.skill=0..2", "b.armor=none,mesh,jack", "rules.first-blood=true,false", "b.end=5,6"];
    let page = page(&desk, &format!("run bar-brawl -n 2000 --vary {}", keys.join(" --vary ")));

    assert!(between(&page, "class=\"answer\">", "<").starts_with("Gvoudzon's skill matters most"));
    assert!(!between(&page, "<main>", "To reproduce this").contains("a.str"));
    for key in keys {
        let name = key.split('=').next().unwrap().replace('.', "-");
        assert_has(&desk.read(&format!("page/sweep-by-{name}.svg")), &["kb3-quick", "kb3-pools"]);
    }

    let bars = desk.read("page/sweep-by-b-armor.svg");
    let places = ["none", "jack", "mesh"].map(|armor| bars.find(&format!("\n{armor}\n")).unwrap());
    assert!(places.is_sorted() && bars.contains("Whiskers"));
}

#[test]
fn the_page_explains_each_term_once_and_the_glossary_has_them_all() {
    let desk = Desk::new();
    let page = page(&desk, "compare bar-brawl -n 2000");
    let explained = page.split("<dt>").skip(1).map(|rest| rest.split('<').next().unwrap()).collect_vec();

    assert!(explained.iter().all_unique() && !explained.contains(&"knob"));
    assert!(["kb3-pools", "stalemate", "UPP", "bookkeeping"].iter().all(|term| explained.contains(term)));

    let glossary = std::fs::read_to_string(project("docs/glossary.md")).unwrap();
    let lines: String = rows(&desk.ok("list terms --format csv").out)
        .iter()
        .map(|row| format!("| **{}** | {} |\n", row["term"], row["meaning"]))
        .collect();
    assert!(glossary.contains(&lines), "the glossary should have:\n{lines}");
}
