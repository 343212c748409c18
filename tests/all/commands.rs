//! Each command, as a user runs it.

use crate::support::*;

#[test]
fn the_main_job_writes_its_files_and_report_draws_them_again() {
    let desk = Desk::new();
    let ran = desk.ok("run bar-brawl -n 200k --verbose");
    assert_has(&ran.out, &["Gvoudzon", "hands (1D)", "always", "kb3-quick", "kb3-pools", "±"]);
    assert!(!ran.err.contains("warning") && !ran.out.contains("a second"));
    let files = desk.files("reports/bar-brawl");
    assert!(
        ["summary.csv", "rounds.csv", "run.json", "report.html", "outcomes.png", "outcomes.svg", "pools.png"]
            .iter()
            .all(|name| files.contains_key(*name))
    );

    let summary = desk.read("reports/bar-brawl/summary.csv");
    assert!(summary.starts_with("method,fights,a_win,a_win_lo,a_win_hi,b_win,b_win_lo,b_win_hi,both_down,stalemate,a_dead,b_dead,a_serious,b_serious,mean_rounds,"));
    assert_eq!(desk.ok("run bar-brawl -n 200k --no-files --format csv").out, summary);
    let json: serde_json::Value =
        serde_json::from_str(&desk.ok("run bar-brawl -n 200k --no-files --format json").out).unwrap();
    assert_eq!(json[1]["a_win"].as_f64().unwrap(), figure(&rows(&summary)[1], "a_win"));
    let by_round: f64 = rows(&desk.read("reports/bar-brawl/rounds.csv"))
        .iter()
        .filter(|row| row["method"] == "kb3-quick")
        .map(|row| figure(row, "a_win"))
        .sum();

    assert!((by_round - figure(&rows(&summary)[0], "a_win")).abs() < 1e-12);

    for drawn in files.keys().filter(|name| *name != "run.json") {
        std::fs::remove_file(desk.path("reports/bar-brawl").join(drawn)).unwrap();
    }

    let again = desk.ok("report reports/bar-brawl --verbose");
    assert!(again.out == ran.out && !again.err.contains("Fought"));
    assert_eq!(desk.files("reports/bar-brawl"), files);
}

#[test]
fn every_study_is_drawn_again_from_run_json_and_reproduced_by_its_command() {
    let studies = [
        "run -a 'Gvoudzon 788766 Infighting-1' -b '2x 865777 Brawling-2, jack' --vary a.str=4..5 --vary b.armor=none,mesh -n 500",
        "compare house-rules --vary a.skill=0..1 --precision 5",
        "matrix --weapons club,rifle --armors none,cloth --ranges short,long --method ct-round,ct-book -n 500",
        "matrix --weapons duel,club,dagger,foil -n 500",
        "worth melee-example --method ct-book --exact",
        "worth blades --even b.skill --target 0.75 -n 500",
        "rulings rifles -n 500 --seed 5",
        "check rifles blades",
        "tournament --strategies always,never -n 500",
        "optimize --budget 100k -n 500",
        "replay firefight --pick longest -n 500",
    ];

    for study in studies {
        let desk = Desk::new();
        desk.ok(&format!("{study} --threads 2 --out first"));
        assert!(desk.files("first").keys().any(|name| name.ends_with(".png")), "{study}");
        desk.ok("report first --out second");
        assert_eq!(desk.files("first"), desk.files("second"), "{study}");
        let run: serde_json::Value = serde_json::from_str(&desk.read("first/run.json")).unwrap();
        desk.ok(&format!(
            "{} --out third",
            run["command"].as_str().unwrap().strip_prefix("fracas ").unwrap()
        ));

        assert_eq!(desk.files("first"), desk.files("third"), "{study}");
    }
}

#[test]
fn a_fight_that_nobody_can_win_goes_through_every_command() {
    for command in [
        "run",
        "compare",
        "worth",
        "rulings",
        "tournament",
        "optimize --budget 1k",
        "replay",
        "matrix --weapons hands --armors combat",
        "worth --even a.skill",
    ] {
        let desk = Desk::new();
        let ran = desk.ok(&format!("{command} -a '777 battle dress' -b '777 combat' --method kb3-pools --set weapons.hands.damage=1D-9 -n 1 --out here"));
        assert!(ran.err.contains("stalemates") || command == "replay", "{command}: {}", ran.err);

        for name in desk.files("here").keys().filter(|name| !name.ends_with(".png")) {
            assert!(
                !["NaN", ",inf", "inf%"].iter().any(|junk| desk.read(&format!("here/{name}")).contains(junk)),
                "{name} of {command}"
            );
        }
    }

    let row = &Desk::new()
        .table("run -a '777 combat' -b '777 battle dress' --set weapons.hands.damage=1D-9 -n 10")[0];

    assert_eq!((&*row["stalemate"], &*row["mean_rounds"]), ("1", ""));
}

#[test]
fn names_stay_text_in_pages_and_spreadsheets() {
    let desk = Desk::new();
    desk.write("odd.toml", "title = '<script>x</script>'\n[a]\nname = '=1+<b>'\nupp = '777'\ncount = 2\n[b]\nupp = '777'\n[variants.'@x']\n[variants.'-y']\n'a.skill' = 0\n'b.skill' = 3");
    desk.ok("compare odd.toml -n 2000 --vary rules.pool-bonus=-1 --out here");

    for name in desk.files("here").keys().filter(|name| name.ends_with(".html") || name.ends_with(".svg")) {
        let text = desk.read(&format!("here/{name}"));
        assert!(!text.contains("<script") && !text.contains("<b>"), "{name}");
    }

    let table = rows(&desk.read("here/compare.csv"));
    assert_eq!(
        [&table[0]["variant"], &table[1]["variant"], &table[0]["rules.pool-bonus"]],
        ["'@x", "'-y", "-1"]
    );

    assert!(figure(&table[1], "a_win_diff") < 0.0);
    assert_eq!(rows(&desk.read("here/members.csv"))[0]["member"], "'=1+<b> 1");
}

#[test]
fn compare_sets_each_variant_against_the_first() {
    let desk = Desk::new();
    let table = desk.table("compare bar-brawl -n 100k");
    assert_eq!(
        table.iter().map(|row| &*row["variant"]).collect::<Vec<_>>(),
        ["kb3-quick", "kb3-pools always", "kb3-pools thrifty", "kb3-pools fresh"]
    );

    let quick = &table[0];
    let pools = &table[1];
    assert_eq!(
        ["a_win_diff", "a_win_diff_lo", "decisions_per_fight", "blocks_per_fight"]
            .map(|column| figure(quick, column)),
        [0.0; 4]
    );

    assert!(
        figure(pools, "a_win_diff_lo") < 0.0611 - 0.2658 && 0.0611 - 0.2658 < figure(pools, "a_win_diff_hi")
    );

    assert!(pools["underdog"] == "a" && figure(pools, "marks_per_round_diff_lo") > 0.0);
    assert_eq!(desk.table("compare bar-brawl --set a.strategy=never -n 10").len(), 2);
    assert_has(
        &desk.says("compare bar-brawl --vary a.skill=0..4 -n 10k"),
        &["as Gvoudzon's skill goes from 0 to 4", "for each step"],
    );
}

#[test]
fn table_costs_can_be_counted_by_hand() {
    // One round of two exchanges, 2D against 3D, in which nobody can do harm or counter.
    let fight = "compare bar-brawl --set rules.max-rounds=1 --set rules.counter-blows=false --set rules.armor=to-hit --set weapons.hands.vs-nothing=-40 -n 500";
    let table = Desk::new().table(fight);
    let costs = |row| {
        ["dice_per_fight", "marks_per_fight", "decisions_per_round", "actions_per_round"]
            .map(|column| figure(row, column))
    };

    assert_eq!((costs(&table[0]), costs(&table[1])), ([10.0, 0.0, 0.0, 2.0], [10.0, 2.0, 0.0, 2.0]));
}

#[test]
fn the_matrix_has_every_cell_and_marks_those_out_of_reach() {
    let desk = Desk::new();
    let table = desk.table("matrix --ranges short,medium -n 10");
    assert_eq!(table.len(), 2 * 29 * 9);
    let cell = |range: &str| {
        table
            .iter()
            .find(|row| [&row["range"], &row["weapon"], &row["armor"]] == [range, "thrasher", "cloth"])
            .unwrap()
    };

    assert_eq!(
        [
            &cell("short")["damage_dice"],
            &cell("short")["damage_dm"],
            &cell("medium")["a_win"],
            &cell("medium")["can_attack"]
        ],
        ["3", "-1", "", "false"]
    );

    assert_eq!(desk.table("matrix --method kb3-quick --armors none -n 10").len(), 19);
    let said =
        desk.says("matrix --weapons hands,hooves,foil,bayonet,blade --armors none,cloth,reflec,jack -n 200k");
    assert_has(&said, &["both are average", "can never wound: cloth (against hands", "matches or beats"]);
    assert!(!said.contains("Dominated"), "close range was not tried: {said}");
    assert_has(
        &desk.says("matrix --weapons foil,bayonet --armors none,jack --ranges close,short -n 100k"),
        &["Dominated", "foil (by bayonet)"],
    );

    assert_has(&desk.says("matrix --method ct-book --weapons club --armors none,bait --set armors.bait.column=cloth --set weapons.club.vs-cloth=5 -n 50k"), &["worse off than none: bait (against club)"]);
}

#[test]
fn members_add_up() {
    let desk = Desk::new();
    desk.ok("run bar-room -a '999 Brawling-2' --vary b.count=1..3 -n 5000 --out here");
    let members = rows(&desk.read("here/members.csv"));
    let summary = rows(&desk.read("here/summary.csv"));
    assert_eq!(members.len(), 2 + 3 + 4);

    for case in &summary {
        let of = |side: &str, column| {
            members
                .iter()
                .filter(|row| row["b.count"] == case["b.count"] && row["side"] == side)
                .map(|row| figure(row, column))
                .sum::<f64>()
        };

        let fates = ["unhurt", "wounded", "unconscious", "serious", "dead", "fled"].map(|fate| of("a", fate));
        assert!(
            (fates.iter().sum::<f64>() - 1.0).abs() < 1e-9
                && (fates[2..].iter().sum::<f64>() - figure(case, "b_win")).abs() < 1e-9
        );

        assert!(
            (of("a", "damage_dealt") - of("b", "damage_taken")).abs() < 1e-9 && of("a", "damage_dealt") > 1.0
        );

        assert_eq!(fates[4], figure(case, "a_dead"));
    }
}

#[test]
fn a_sweep_says_how_many_thugs_they_can_take() {
    let says = |values| Desk::new().says(&format!("run bar-room --vary b.count={values} -n 5000"));
    for values in ["1..6", "4,1,3"] {
        assert_has(
            &says(values),
            &["side a wins more often while the number on side b is 3 or less, and side b from 4 up."],
        );
    }

    assert!(!says("1..3").contains("or less"));
}

#[test]
fn the_page_shows_the_members_of_every_case() {
    let desk = Desk::new();
    desk.ok("run bar-room --vary b.count=1..12 -n 100 --out here");

    assert_eq!(desk.read("here/report.html").matches(">Bosun<").count(), 1 + 12);
}

#[test]
fn either_side_can_win_each_shipped_team_fight() {
    for name in ["firefight", "boarding-action", "bar-room", "animal-attack"] {
        let row = &Desk::new().table(&format!("run {name} -n 2000"))[0];
        assert!(figure(row, "a_win").min(figure(row, "b_win")) > 0.03, "{name}: {row:?}");
    }
}

#[test]
fn a_side_of_one_is_spoken_of_as_a_man() {
    assert_has(&Desk::new().says("run bar-room --set b.count=1 -n 200k"), &["Thug ends down in 99"]);
}

#[test]
fn worth_finds_steps_and_the_even_value() {
    let desk = Desk::new();
    let table = desk.table("worth rifles --exact");
    let change = |name: &str, column| figure(table.iter().find(|row| row["change"] == name).unwrap(), column);
    assert_eq!([change("INT +1", "a_win_diff"), change("skill +1", "skill_levels")], [0.0, 1.0]);
    assert!(change("DEX -1", "skill_levels") < -0.8, "DEX 8 is the rifle's advantage score");
    assert_has(&desk.says("worth rifles --exact"), &["DEX -1 falls below the advantage score"]);
    // A Greater Success needs a low throw, and with STR 3 a high one is only Marginal, which does nothing.
    assert_has(&desk.says("worth -a '377 skill=2' -b 777 --exact"), &["More is worse here: skill +1"]);
    assert!(desk.table("worth -a 777 -b '777 battle dress' --set rules.greater-success=extra-die --set weapons.hands.damage=1D-9 -n 100")[0]["skill_levels"].is_empty());
    assert_has(
        &desk.says("worth -a '777 skill=3' -b 777 --even b.skill -n 20k"),
        &["an even fight is to set side b's skill to 3:"],
    );

    assert_has(
        &desk.says("worth bar-room -a '2x 877 skill=1' --even b.count --vary b.count=1..5 -n 5k"),
        &["set the number on side b to 2:"],
    );

    desk.refuses("worth bar-brawl --even b.armor", &["whole numbers"]);
}

#[test]
fn rulings_turn_each_setting_that_applies() {
    let desk = Desk::new();
    let table = desk.table("rulings bar-brawl --method kb3-quick -n 1000");
    let values = |setting: &str| {
        table
            .iter()
            .filter(|row| row["setting"] == setting)
            .map(|row| format!("{} {}", row["value"], row["standing"]))
            .collect::<std::collections::BTreeSet<_>>()
    };

    assert_eq!(values("max-rounds"), ["39 assumed".to_string(), "41 assumed".to_string()].into());
    assert_eq!(values("first-blood"), ["false CT".to_string()].into());
    assert!(values("pool-bonus").is_empty() && values("skill-option-rate").is_empty());
    assert_has(
        &desk.says("rulings bar-brawl --method kb3-quick -n 20k"),
        &["no ruling changes the favourite"],
    );

    assert_has(
        &desk.says("rulings melee-example --method ct-round -n 20k"),
        &["the favourite changes with", "surprise = b"],
    );
}

#[test]
fn the_shipped_scenarios_meet_their_expectations() {
    let desk = Desk::new();
    let mut names: Vec<_> =
        rows(&desk.ok("list scenarios --format csv").out).iter().map(|row| row["name"].clone()).collect();
    let ran = desk.ok(&format!("check {} --no-files", names.join(" ")));
    assert!(!ran.err.contains("no effect") && !ran.err.contains("skill"), "{}", ran.err);
    let mut files: Vec<_> = std::fs::read_dir(project("scenarios"))
        .unwrap()
        .flatten()
        .map(|file| file.path().file_stem().unwrap().to_string_lossy().into_owned())
        .collect();

    files.sort();
    names.sort();
    assert_eq!(files, names);
}

#[test]
fn check_passes_fails_or_stays_undecided() {
    let desk = Desk::new();
    let verdict = |between: &str, seed: u64| {
        desk.write("it.toml", format!("[a]\nupp = '777'\n[b]\nupp = '777'\n[vary]\n'a.skill' = '0..1'\n[[expect]]\nthat = 'a_win'\nbetween = {between}\nwhere = {{ 'a.skill' = 0 }}"));
        let ran = desk.run(&format!("check it.toml -n 100k --seed {seed} --no-files --format csv"));
        let table = rows(&ran.out);
        (ran.code, table.len(), table[0]["verdict"].clone(), table[0]["fights"].clone())
    };

    assert_eq!(verdict("[0.4, 0.6]", 1), (0, 1, "pass".into(), "16384".into()));
    assert_eq!(verdict("[0.6, 1]", 1), (1, 1, "fail".into(), "16384".into()));

    // On the very edge, up to one seed in twenty may give a verdict.
    let is_undecided = |&seed: &u64| verdict("[0.5, 1]", seed) == (1, 1, "undecided".into(), "100000".into());
    assert!((1..=20).filter(is_undecided).count() >= 17);
    desk.refuses("check it.toml --set a.skill=2", &["it.toml", "matches no case"]);
    desk.write("none.toml", "[a]\nupp = '777'\n[b]\nupp = '777'")
        .refuses("check none.toml", &["no expectation"]);
}

#[test]
fn new_writes_a_scenario_that_runs_and_never_overwrites_one() {
    let desk = Desk::new();
    desk.ok("new mine");
    desk.ok("check mine --set expect.that=a_win --set expect.between=[0,1] --no-files");
    let uncommented = desk
        .read("mine.toml")
        .lines()
        .skip(4)
        .map(|line| line.strip_prefix("# ").unwrap_or(line))
        .collect::<Vec<_>>()
        .join("\n");

    desk.write("mine.toml", &uncommented).refuses("new mine.toml", &["already exists"]);
    assert_eq!(desk.read("mine.toml"), uncommented);
    assert_eq!(desk.table("run mine -n 10").len(), 2 * 5 * 3);
}

#[test]
fn help_completions_and_the_man_page() {
    let desk = Desk::new();
    assert!(!desk.ok("run -h").out.contains("--simd") && desk.ok("run --help").out.contains("--simd"));
    assert_has(&desk.ok("completions bash").out, &["--precision"]);
    assert_has(&desk.ok("man").out, &[".TH fracas", "FRACAS MATRIX"]);
    assert_has(&desk.ok("list rules").out, &["max-rounds", "40", "assumed"]);
    assert_has(&desk.ok("list strategies blades").out, &["patient", "fatigue + cost < end"]);
    let schema: serde_json::Value = serde_json::from_str(&desk.ok("schema").out).unwrap();
    assert_eq!(schema["properties"]["rules"]["properties"]["max-rounds"]["default"], 40);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let desk = Desk::new();

    for line in ["run bar-brawl -n 100 --no-files", "list weapons", "completions zsh", "man"] {
        assert!(
            desk.command(line)
                .stdout(writer.try_clone().unwrap())
                .stderr(writer.try_clone().unwrap())
                .status()
                .unwrap()
                .success(),
            "{line}"
        );
    }
}

#[test]
fn what_cannot_matter_is_worth_exactly_nothing() {
    let changes = Desk::new().table("worth bar-brawl --method kb3-quick -n 2k");
    let is_nothing = |name: &str| {
        let row = changes.iter().find(|row| row["change"].contains(name)).unwrap();
        ["a_win_diff", "a_win_diff_lo", "a_win_diff_hi"].iter().all(|column| figure(row, column) == 0.0)
    };

    assert_eq!(["INT", "STR"].map(is_nothing), [true, false]);
}

#[test]
fn the_licences_come_with_their_texts_and_holders() {
    let printed = Desk::new().ok("licences").out;
    assert_has(&printed, &["encoding_rs", "WHATWG", "Permission is hereby granted", "Bitstream"]);
}

#[test]
fn the_flags_are_consistent() {
    fracas::internal::flags().debug_assert();
}
