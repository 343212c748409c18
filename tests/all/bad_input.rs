//! Bad input is refused before any fight, with its place and its remedy.

use crate::support::*;

const SIDES: &str = "[b]\nupp = \"777\"\n[a]\nupp = \"777\"\n";

#[test]
fn a_scenarios_mistakes_are_named_with_their_line() {
    let mistakes: [(&str, &[&str]); _] = [
        ("wepon = \"club\"", &["it.toml:5", "unknown key `wepon`", "`weapon`"]),
        ("weapon = \"cutlas\"", &["it.toml:5", "`cutlass`"]),
        ("armor = \"mash\"", &["it.toml:5", "`mesh`"]),
        ("strategy = \"thirfty\"", &["it.toml:5", "`thrifty`"]),
        ("skill = 99", &["it.toml:5", "0 to 20"]),
        ("skill = 1\nwithhold = 2", &["it.toml:6", "at most"]),
        ("current = \"877\"", &["it.toml:5", "none above"]),
        ("count = 0", &["it.toml:5", "1 to 32"]),
        ("skills = \"Brawling\"", &["it.toml:5", "Cutlass-1"]),
        ("seed = 4", &["it.toml:5", "at the top of the file"]),
        ("skill = 1\nSkill = 2", &["it.toml:6", "twice"]),
        ("weapon = club", &["it.toml:5", "quotes"]),
        ("[rules]\nmax-rounds = 0", &["it.toml:6", "1 to 10000"]),
        ("[rules]\nwounds = \"higest\"", &["it.toml:6", "`highest`"]),
        ("[armors.cloth]\ncovers = [\"torso\", \"tail\"]", &["it.toml:6", "body part", "left-arm"]),
        ("[weapons.x]\nlike = \"y\"\n[weapons.y]\nlike = \"x\"", &["it.toml:5", "circle"]),
        ("[weapons.swrod]\nprice = 5", &["it.toml:5", "`like`"]),
        ("[variants.x]\n\"a.skil\" = 1", &["it.toml:6", "`skill`"]),
        ("[vary]\n\"a.skill\" = \"4..0\"", &["it.toml:6", "lowest first"]),
    ];

    for (mistake, words) in mistakes {
        Desk::new().write("it.toml", format!("{SIDES}{mistake}")).refuses("run it.toml", words);
    }

    let desk = Desk::new();
    desk.write("it.toml", format!("{SIDES}weapon = \"rifle\""))
        .refuses("run it.toml --method kb3-quick", &["it.toml:5", "gun", "kb3-quick", "ct-round"]);

    desk.write("it.toml", "range = \"long\"\ndistance = 3\na = []\n[b]\nupp = \"7O7\"\narmor = \"x\"")
        .refuses("run it.toml", &["both `range` and `distance`", "side a is empty", "`O`", "unknown armor"]);

    desk.write("it.toml", format!("format = 2\n{SIDES}")).refuses("run it.toml", &["newer fracas"]);
    assert!(!desk.path("reports").exists());
}

#[test]
fn a_flags_mistakes_are_named_with_the_flag() {
    let mistakes: [(&str, &[&str]); _] = [
        ("run", &["nobody on side a", "-a"]),
        ("run bar-brwal", &["`bar-brawl`"]),
        ("run bar-brawl --set a.skil=2", &["--set a.skil=2", "`skill`"]),
        ("run bar-brawl --set max-rounds=2", &["rules.max-rounds"]),
        ("run bar-brawl --set a.skill", &["KEY=VALUE"]),
        ("run bar-brawl --vary a.str=0..4", &["--vary a.str=0..4", "1 to 33"]),
        ("run bar-brawl --vary a.skill=1,2 --set a.skill=3", &["twice"]),
        ("run bar-brawl --method kb3-pool", &["--method", "`kb3-pools`"]),
        ("run bar-brawl -n 0", &["1 or more"]),
        ("run bar-brawl -n 5 --precision 1", &["cannot be used with"]),
        ("run bar-brawl --precision 0", &["0.0001"]),
        ("run bar-brawl --seed -1", &["--seed"]),
        ("run bar-brawl --simd mmx", &["scalar"]),
        ("run -a '78I766' -b 777", &["-a", "I and O"]),
        ("run -a '777 jakc' -b 777", &["`jack`"]),
        ("run -a 777 -b '20x 777' -b '13x 777'", &["too many members", "32"]),
        (
            "run -a 'Ana 777' -a 'Ana 888' -b 777 --set a.Ana.skill=1",
            &["two members called `Ana`", "a.2.skill"],
        ),
        ("run bar-room --set 'a.Bosun 2.armor=jack'", &["unknown member", "`Bosun`"]),
        ("run bar-room --set 'b.Thug 2.armor=jack'", &["`Thug 2` cannot be changed alone", "b.Thug.armor"]),
        ("matrix --weapons swrod", &["--weapons", "`sword`"]),
        ("run bar-brawl --shard 1/2", &["--fights"]),
    ];

    for (line, words) in mistakes {
        Desk::new().refuses(line, words);
    }
}

#[test]
fn limits_are_refused_by_name() {
    let desk = Desk::new();
    desk.refuses(
        "run bar-brawl --vary a.fatigue=1..1000 --vary b.fatigue=1..1000 --vary rules.max-rounds=1..1000",
        &["limit is 100000 cases"],
    );

    desk.refuses("run bar-brawl --vary seed=1..1000000000", &["limit is 100000 cases"]);
    desk.refuses("matrix --vary a.fatigue=1..1000", &["limit is 100000 cases"]);
    desk.refuses("run bar-brawl -n 1e13", &["limit"]);
    desk.refuses("run bar-brawl --set weapons.hands.damage=21D", &["limit"]);
    desk.write("huge.toml", "#".repeat(5 << 20)).refuses("run huge.toml", &["too large", "4 MB"]);
    desk.write("deep.toml", format!("a = {}", "[".repeat(100_000))).refuses("run deep.toml", &["deep.toml"]);
    desk.refuses(&format!("run bar-brawl --set {}x=1", "rules.".repeat(20_000)), &["not a key"]);
}

#[test]
fn what_has_no_effect_earns_a_warning() {
    let warnings: [(&str, &[&str]); _] = [
        ("run bar-brawl --set rules.hit-on=9", &["`rules.hit-on` has no effect", "ct-round"]),
        ("run bar-brawl --set a.tactic=charge", &["`a.tactic` has no effect"]),
        ("run melee-example --set a.fire=aim", &["`fire` has no effect", "melee"]),
        ("run bar-brawl --set a.weapon=sword", &["Gvoudzon will fight at skill 0"]),
        ("run -a '777 Cutlas-1' -b 777", &["`Cutlas`", "`cutlass`"]),
        (
            "run -a '777 tactic=stand' -b '777 tactic=stand' --method ct-book --set range=long",
            &["Neither side can attack at long range"],
        ),
        (
            "run -a '777 tactic=stand' -b '2x 777 tactic=stand' --method ct-round --set distance=400",
            &["never reach each other"],
        ),
        (
            "run -a '777 tactic=stand' -a '777 flee-at=0' -b '777 tactic=stand' --method ct-round --set distance=9",
            &["never reach each other"],
        ),
        (
            "run -a '2x 777' -b 777 --method ct-round --set distance=1284",
            &["1284 squares apart", "in 40 rounds"],
        ),
        ("run -a '2x 777' -b 777 --method ct-round --set distance=1283", &["slow rather than stuck"]),
    ];

    for (line, words) in warnings {
        assert_has(&Desk::new().ok(&format!("{line} -n 100 --no-files")).err, words);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_found_before_the_run() {
    let ran = Desk::new().write("file", "").run("run bar-brawl -n 1e12 --out file/inside");
    assert_eq!(ran.code, 1);
    assert_has(&ran.err, &["cannot write to file/inside", "--out"]);
}

#[test]
fn one_slip_is_one_error_and_other_bases_are_numbers() {
    let desk = Desk::new();
    let ran = desk
        .write("it.toml", format!("title = \"The “real” fight\"\nfights = 5k\n{SIDES}"))
        .run("run it.toml");
    assert!(ran.err.contains("it.toml:2") && ran.err.matches("error:").count() == 1, "{}", ran.err);

    desk.write("it.toml", format!("seed = 0x1F\n{SIDES}"));
    assert_has(&desk.says("run it.toml -n 10"), &["seed 31"]);
}

#[test]
fn control_characters_reach_no_terminal_and_no_file() {
    let desk = Desk::new();
    desk.write("crew.csv", "name,upp,notes\nEve\u{1b}[31m,777,x\u{7}y\n").write(
        "it.toml",
        format!("{SIDES}[vary]\n'a.name' = [\"x\\u001b[2J\", \"y\\u0008\"]\n'a.skill' = [0, 1]"),
    );

    for line in
        ["run it.toml", "run -a 'Eve\u{1b}[31m 777 x\u{8}z' -b 777", "run --roster crew.csv -a Eve -b 777"]
    {
        let ran = desk.run(&format!("{line} -n 10 --out here"));
        let files = if ran.code == 0 { desk.files("here") } else { Default::default() };
        let texts = files
            .keys()
            .filter(|name| !name.ends_with(".png"))
            .map(|name| desk.read(&format!("here/{name}")));

        for text in texts.chain([ran.out, ran.err]) {
            assert!(!text.contains(|c: char| c.is_control() && !c.is_whitespace()), "{line}: {text}");
        }
    }
}

#[test]
fn a_name_that_the_font_lacks_earns_a_warning() {
    let desk = Desk::new();
    assert_has(&desk.ok("run -a '武蔵 777' -b 777 -n 10").err, &["武", "PNG"]);
    let ran = desk.ok("run -a 'Жанна Ἕκτωρ Nguyễn Łucja שרה ليلى Արամ ნინო ♠⚔① 777' -b 777 -n 10");
    assert!(!ran.err.contains("warning"), "{}", ran.err);
}

#[test]
fn a_built_in_scenario_does_not_pass_for_a_missing_file() {
    let desk = Desk::new();
    assert_has(&desk.ok("run rifles.toml -n 10 --no-files").err, &["rifles.toml", "built-in"]);
    assert!(!desk.ok("run rifles -n 10 --no-files").err.contains("warning"));

    desk.write("rifles.toml", format!("# my <own>\n{SIDES}")).ok("run rifles.toml -n 10 --out here");
    assert_has(&desk.read("here/report.html"), &["# my &#60;own&#62;\n[b]"]);
}
