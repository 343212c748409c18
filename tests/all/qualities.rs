//! Qualities and house rules, as users write them and ask about them.

use fracas::internal::engine::{Detail, Item, first_throw, narrowest, perfect_score};
use fracas::internal::lanes::Width;
use fracas::internal::rules::{Case, Method, Side};
use fracas::{Options, Scenario};

use crate::support::*;

const SIDES: &str =
    "[a]\nupp = '777'\nweapon = 'sword'\nskill = 1\n[b]\nupp = '777'\nweapon = 'club'\narmor = 'mesh'\n";

fn held(case: &Case) -> String {
    case.held().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

fn with_rule(method: &str, a: &str, b: &str, effect: &str, formula: &str) -> Scenario {
    duel(method, a, b, "").set(&format!("house-rules.it.{effect}"), formula)
}

#[test]
fn a_list_is_read_however_it_is_typed() {
    let known = [
        ("piercing-3, stun", "piercing-3; stun"),
        ("Piercing 3; Stun.", "piercing-3; stun"),
        ("PIERCING3", "piercing-3"),
        ("piercing (3), In Cover", "piercing-3; in-cover"),
        ("piercing: 3; accurate +2; shield – 2", "piercing-3; accurate-2; shield-2"),
        ("accurate (-1), accurate--2, accurate=-3", "accurate (-1); accurate (-2); accurate (-3)"),
        ("parry, parry", "parry; parry"),
        ("[stun, parry-0]", "stun; parry-0"),
        ("none", ""),
        ("-", ""),
    ];

    for (typed, wanted) in known {
        for key in ["a.qualities", "weapons.sword.qualities", "armors.mesh.qualities"] {
            assert_eq!(
                held(&case_of(&Scenario::from_toml(SIDES).unwrap().set(key, typed))),
                wanted,
                "{key} = {typed}"
            );
        }
    }
}

#[test]
fn a_column_may_be_named_after_a_quality() {
    let charts = [
        ("name,qualities\nsword,Piercing 3; Stun", "piercing-3; stun"),
        ("Name,Piercing,Stun\nsword,3,yes", "piercing-3; stun"),
        ("name;piercing;stun;parry;reach\nsword;3,0;X;no;0", "piercing-3; stun"),
        ("name,piercing,qualities\nsword,3,\"stun, piercing\"", "stun; piercing-3"),
        ("| name | Saw Edge |\n|---|---|\n| sword | ✓ |", "saw-edge"),
        ("name,like,stun\nbaton,club,x\nsword,baton,", "stun"),
    ];

    for (chart, wanted) in charts {
        let scenario = Scenario::from_toml(&format!("{SIDES}[qualities.saw-edge]\ndamage-dm = 1")).unwrap();
        assert_eq!(held(&case_of(&scenario.set("weapons-file", "it").file("it", chart))), wanted, "{chart}");
    }
}

#[test]
fn a_listed_chart_reads_back_with_its_qualities() {
    let desk = Desk::new();
    desk.write("own.toml", "[weapons.baton]\nlike = 'club'\nqualities = 'stun, accurate (-1)'\npiercing = 2");
    let listed = desk.ok("list weapons own.toml --format csv").out;

    assert_has(&listed, &["stun; accurate (-1); piercing-2"]);
    assert_eq!(
        desk.write("all.csv", &listed).ok("list weapons --weapons-file all.csv --format csv").out,
        listed
    );
}

#[test]
fn stat_blocks_and_rosters_have_qualities() {
    let known = [
        ("777 sword, shield", "shield"),
        ("777 Rifle-1, in cover, Accurate 2", "in-cover; accurate-2"),
        ("777 sword qualities=parry-2", "parry-2"),
        ("777 sword stun=yes", "stun"),
        ("777\nQualities: stun, piercing 3\nWeapon: sword", "stun; piercing-3"),
        ("777 sword Equipment: shield", ""),
    ];
    for (block, wanted) in known {
        assert_eq!(held(&case_of(&duel("ct-round", block, "777", ""))), wanted, "{block}");
    }

    let desk = Desk::new();
    desk.write("crew.csv", "name,upp,qualities,shield\nAna,777,parry,2");
    assert_has(&desk.says("run --roster crew.csv -a 'Ana, stun' -b 777 -n 10"), &["parry, stun, shield-2"]);
}

#[test]
fn a_change_to_a_quality_reaches_the_gear_that_has_it() {
    let scenario = Scenario::from_toml(&format!("{SIDES}[qualities.keen]\ndamage-dm = 1")).unwrap();
    let scenario = scenario.set("weapons-file", "it").file("it", "name,keen\nsword,x");
    let cases =
        fracas::internal::cases(&scenario.vary("qualities.keen.damage-dm", "2,min(margin, 3)")).unwrap();

    let formulas: Vec<_> =
        cases.iter().map(|case| case.sides[0][0].weapon.qualities[0].quality.formulas()).collect();
    assert_eq!(formulas, ["damage-dm = 2", "damage-dm = min(margin, 3)"]);
}

#[test]
fn mistakes_are_refused_with_their_place_and_the_nearest_name() {
    let known: [(&str, &[&str]); 17] = [
        (
            "qualities = 'peircing-3'",
            &["unknown quality `peircing`", "did you mean `piercing`", "own.toml:9"],
        ),
        ("qualities = 'accurate -1'", &["two numbers", "accurate (-1)"]),
        ("stun = 'often'", &["`stun` is a quality", "whole number"]),
        ("sheild = 1", &["did you mean `shield`"]),
        ("[qualities.x]\natack-dm = 1", &["unknown effect", "did you mean `attack-dm`", "own.toml:10"]),
        ("[qualities.x]\nn = 2\nsoak = 'n'", &["no `n` of its own", "x-2"]),
        ("[house-rules.x]\nn = 2", &["has no effects"]),
        ("[house-rules.x]\nsoak = 'margn'", &["unknown value `margn`", "did you mean `margin`"]),
        ("[house-rules.x]\nattack-dm = 'margin'", &["`margin` is not known when attack-dm", "damage-dice"]),
        ("[house-rules.x]\ninitiative-dm = 'foe_dex'", &["`foe_dex` is not known"]),
        ("[house-rules.x]\nsoak = 'wounded'", &["not a number"]),
        ("[house-rules.x]\nstuns = '2D'", &["not true or false"]),
        ("[house-rules.x]\nsoak = '1 if wounds'", &["`if` needs something true or false"]),
        ("[house-rules.x]\nsoak = '2d1'", &["2 to 100 sides"]),
        ("[house-rules.x]\nsoak = 'margin % 2'", &["from `% 2` on"]),
        ("[house-rules.x]\nn = 100000\nsoak = 'n * n'", &["`x` could pass the limit", "own.toml:9"]),
        ("[strategies.x]\nblock = '1D > 3'\nreroll = false", &["throws no dice"]),
    ];

    let desk = Desk::new();
    for (lines, words) in known {
        desk.write("own.toml", format!("{SIDES}{lines}")).refuses("run own.toml", words);
    }
    desk.refuses("run gritty --set house-rules.critcals.on=false", &["did you mean `criticals`"]);
}

#[test]
fn what_cannot_matter_earns_a_warning() {
    let known = [
        ("kb3-quick", "[house-rules.x]\ninitiative-dm = 1", "only ct-round has initiative"),
        ("ct-book", "qualities = 'ablative'", "`wear` of `ablative` has no effect"),
        ("kb3-quick", "qualities = 'in-cover'", "never comes to anything"),
        ("ct-round", "[house-rules.x]\nattack-dm = '-1 if fatigue > 3'", "only kb3-pools has fatigue"),
        ("ct-round", "qualities = 'stun-3'", "the number of `stun` has no effect"),
        ("ct-round", "[qualities.x]\nsoak = 1", "nobody has the quality `x`"),
    ];

    for (method, lines, words) in known {
        let scenario = Scenario::from_toml(&format!("{SIDES}{lines}")).unwrap().set("method", method);
        assert_has(&scenario.run(&Options::new().fights(1)).unwrap().warnings().join("\n"), &[words]);
    }

    let in_one_of_two = Scenario::from_toml(&format!("{SIDES}qualities = 'ablative'"))
        .unwrap()
        .set("method", "ct-book,kb3-quick");
    let references =
        ["ct-book", "ct-round", "kb3-pools", "kb3-quick"].map(|method| reference(&format!("house-{method}")));
    for scenario in references.into_iter().chain([in_one_of_two]) {
        assert_eq!(scenario.run(&Options::new().fights(2000)).unwrap().warnings(), [""; 0]);
    }
}

#[test]
fn rules_that_are_off_or_throw_nothing_leave_the_dice_alone() {
    for method in Method::WORDS {
        let fight = || duel(method, "2x 877 Sword-1", "777 Club-2, jack", "");
        let plain = tally(&case_of(&fight()), 1, 3000);

        let off = fight().set("house-rules.x.soak", "1D").set("house-rules.x.on", false);
        let cancelled = fight().set("house-rules.x.attack-dm", 2).set("house-rules.x.defence-dm", 2);
        for scenario in [off, cancelled] {
            assert_eq!(tally(&case_of(&scenario), 1, 3000), plain, "{method}");
        }
    }
}

#[test]
fn large_numbers_get_wider_lanes_and_the_same_odds() {
    let with = |n: i32| {
        case_of(&with_rule(
            "kb3-quick",
            "777",
            "777",
            "attack-dm",
            &format!("min(wounds * {n} - {n}, 0) if wounded else 1"),
        ))
    };
    let cases = [1, 1000, 100_000].map(with);

    assert_eq!(cases.each_ref().map(narrowest), Width::ALL);
    assert!(cases.iter().all(|case| tally(case, 1, 3000) == tally(&cases[0], 1, 3000)));
}

#[test]
fn fights_that_overflow_their_lanes_are_fought_again_in_wider_ones() {
    let with = |formula| case_of(&with_rule("kb3-quick", "999", "999", "damage-dm", formula));
    let plain = tally(&with("1 if throw > margin * 2"), 1, 3000);

    // No plain number here is too large for a byte, but the products are, and the second are for a short too.
    for formula in ["1 if throw * 50 - margin * 100 > 0", "1 if throw * 100 * 50 - margin * 100 * 100 > 0"] {
        let case = with(formula);
        assert_eq!(narrowest(&case), Width::Bytes);
        assert_eq!(tally(&case, 1, 3000), plain, "{formula}");
    }
}

#[test]
fn a_first_throw_includes_qualities() {
    // By the book, a club at skill 0 and STR 7 needs 6 or more at short range, and does 2D.
    let hits = 26.0 / 36.0;
    let known = [
        ("attack-dm", "-4", [6.0 / 36.0, 7.0 * 6.0 / 36.0]),
        ("damage-dice", "n if doubles", [hits, 7.0 * hits + 3.5 * 4.0 / 36.0]),
        ("damage-dm", "1D", [hits, 10.5 * hits]),
        ("explodes", "die == 6", [hits, 8.4 * hits]),
        ("explodes", "true", [hits, 70.0 * hits]),
    ];

    for (effect, formula, wanted) in known {
        let throw = first_throw(
            &case_of(&with_rule("ct-book", "777 club", "777", effect, formula)),
            &Default::default(),
        );
        let found = [throw.hit_chance, throw.mean_damage];
        assert!(
            found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-9),
            "{formula}: {throw:?}"
        );
    }

    // No 2D fell one whose scores are 13 or more, and his END is 13 one time in six.
    let case = with_rule("ct-book", "777 club", "DDD end=1D+12", "knocks-out", "foe_end == 13");
    assert!((first_throw(&case_of(&case), &Default::default()).down_chance - hits / 6.0).abs() < 1e-12);
}

#[test]
fn exact_odds_take_a_quality_in_or_refuse_it_by_name() {
    for row in rows(include_str!("reference/expected.csv"))
        .iter()
        .filter(|row| row["scenario"] == "house-kb3-quick.toml")
    {
        let exact = solved(&case_of(&reference(&row["scenario"]))).a_win().value;
        assert!((exact - figure(row, "a_win")).abs() < 0.0015, "{exact}");
    }

    let desk = Desk::new();
    let fight = "-a 333 -b '333 mesh' --exact";
    desk.refuses(&format!("run {fight} --set a.qualities=stun"), &["`stun`", "--precision"]);
    desk.refuses(&format!("run {fight} --set b.qualities=ablative"), &["`ablative`"]);
    desk.refuses(
        &format!("run {fight} --set house-rules.wild.soak=5D-5D+5D"),
        &["`wild`", "too many throws"],
    );
    desk.refuses(
        &format!("optimize {fight} --method kb3-pools --set a.qualities=exploding"),
        &["`exploding`", "perfect play"],
    );
}

#[test]
fn exploding_dice_are_solved_with_rerolls_bursts_and_knock_outs() {
    let fights =
        [("kb3-quick", "club"), ("kb3-pools", "club"), ("ct-round", "club"), ("ct-book", "autorifle")];

    for (method, weapon) in fights {
        let scenario = duel(
            method,
            &format!("433 {weapon}"),
            "343 mesh",
            "rules.max-rounds=2 weapons.club.damage=1D weapons.autorifle.damage=1D-2",
        )
        .set("house-rules.it.explodes", "die == 6 or die == foe_end and 1D > 3")
        .set("house-rules.it.knocks-out", "points > foe_str + wounds");

        let case = case_of(&scenario);
        assert_agrees(&tally(&case, 1, 100_000), &solve(&case), None, &method);
    }
}

#[test]
fn perfect_play_weighs_a_house_rule() {
    let scenario = with_rule("kb3-pools", "433 skill=1", "343 skill=1", "damage-dice", "n if doubles")
        .set("rules.max-rounds", 3);
    let [with, without] = [true, false].map(|on| case_of(&scenario.clone().set("house-rules.it.on", on)));
    let [perfect, plain] = [&with, &without].map(|case| perfect_score(case, Side::A, ALLOWANCE).unwrap());

    assert!(perfect > solved(&with).score(Side::A).value && (perfect - plain).abs() > 1e-4);
}

#[test]
fn a_formulas_dice_count_only_where_they_are_thrown() {
    let dice = |formula: &str| {
        let scenario = with_rule("ct-book", "ZZZ", "ZZZ", "attack-dm", formula).set("rules.max-rounds", 2);
        Detail::of(&block(&case_of(&scenario.set("rules.hit-on", 30)), 1, 10)).unwrap().items[&Item::Dice].sum
            / 10
    };

    // Each of four attacks throws 2D, and misses.
    let formulas =
        ["1", "1D", "2D if round == 1", "1 if round == 1 or 3D > 3", "1D if round == 1 else 2D if round > 2"];
    assert_eq!(formulas.map(dice), [8, 12, 12, 14, 10]);
}

#[test]
fn compare_sets_each_house_rule_against_none() {
    let desk = Desk::new();
    let table = desk.table("compare gritty -n 20000 --set house-rules.pain.on=false");
    let names: Vec<_> = table.iter().map(|row| &*row["variant"]).collect();
    assert_eq!(names, ["no house rules", "criticals", "clean-hits", "knock-outs", "all house rules"]);
    assert!(figure(&table[4], "mean_rounds_diff_hi") < 0.0);

    let table = desk.table("compare bar-brawl -n 1000 --set 'house-rules.x.soak=1D - 3'");
    let unchanged: Vec<_> = table.iter().map(|row| figure(row, "dice_per_fight_diff") == 0.0).collect();
    assert_eq!(unchanged, [true, false, true, false], "each method has its own game without the rule");
}

#[test]
fn rulings_turn_each_house_rule_and_its_n() {
    let table = Desk::new().table("rulings gritty -n 100 --set house-rules.pain.on=false");
    let mut turned: Vec<_> = table
        .iter()
        .filter(|row| {
            row["standing"] == "house rule"
                && !row["setting"].contains("clean")
                && !row["setting"].contains("knock")
        })
        .map(|row| format!("{}={}", &row["setting"]["house-rules.".len()..], row["value"]))
        .collect();

    turned.sort();
    assert_eq!(turned, ["criticals.n=0", "criticals.n=2", "criticals.on=false", "pain.on=true"]);
}

#[test]
fn worth_prices_each_quality_in_skill_levels() {
    let table = Desk::new().table(
        "worth --qualities -a '777 Rifle-1, cloth, shield' -b '777 Rifle-1, cloth' --method ct-book -n 200k",
    );
    let levels =
        |change: &str| figure(table.iter().find(|row| row["change"] == change).unwrap(), "skill_levels");

    // With a gun, a level of skill is just a DM of 1 on the attack.
    assert!((levels("quality accurate") - 1.0).abs() < 0.15 && levels("without shield") < -0.3);
    assert_eq!(levels("quality piercing"), 0.0);
}

#[test]
fn even_takes_an_n_or_a_damage() {
    let closest = |flags: &str, key: &str| {
        let table =
            Desk::new().table(&format!("worth -a '777 sword' -b '777 foil' -n 20000 {flags} --even {key}"));
        table.iter().find(|row| row["closest"] == "true").unwrap()[key].clone()
    };
    let alike = "--set weapons.foil.like=sword";

    assert_eq!(closest("", "weapons.foil.damage"), "2D");
    assert_eq!(closest(&format!("{alike} --set a.accurate=3"), "weapons.foil.accurate"), "3");
    assert_eq!(
        closest(
            &format!(
                "{alike} --set b.accurate=2 --set a.skill=1 --set a.withhold=1 --set rules.skill-option-rate=0 --set 'house-rules.x.attack-dm=n * skill'"
            ),
            "house-rules.x.n"
        ),
        "2"
    );
}

#[test]
fn a_replay_names_every_quality_that_changes_something() {
    let rules = "--set house-rules.quick.initiative-dm=-1 --set house-rules.heavy.damage-dice=1 --set house-rules.tough.soak=1D-4 \
        --set 'house-rules.floored.knocks-out=round > 2'";
    let fight = "-a 'ZZZ Sword-2, accurate, piercing 2, exploding, stun' -b 'ZZ5 Club-1, mesh, parry, ablative' --method ct-round";
    let desk = Desk::new();
    let told: String =
        (1..=6).map(|seed| desk.says(&format!("replay {fight} {rules} --seed {seed} -n 10"))).collect();

    assert_has(
        &told,
        &[
            "-1 quick",
            "+1 accurate",
            "-1 parry",
            "By heavy: 1D more damage",
            "tough (throws",
            "By piercing: pierces 2 points",
        ],
    );
    assert_has(
        &told,
        &[
            "By exploding",
            "+1 wear on the armor of B",
            "B is stunned, and loses his turn",
            "armor pierced or worn",
        ],
    );

    let floored = "replay -a 'ZZZ club' -b 'ZZZ club' --set house-rules.floored.knocks-out=true -n 10";
    assert_has(&desk.says(floored), &["By floored:", "is knocked out", "is unconscious"]);
}

#[test]
fn a_report_lists_the_rules_in_force_and_is_drawn_again_from_run_json() {
    let desk = Desk::new();
    for (number, command) in ["run", "rulings", "worth --qualities"].into_iter().enumerate() {
        desk.ok(&format!("{command} gritty -n 200 --out {number}"));
        assert_has(
            &desk.read(&format!("{number}/report.html")),
            &["n if doubles", "min(margin, n)", "n if melee"],
        );

        desk.ok(&format!("report {number}/run.json --out again{number}"));
        assert_eq!(desk.files(&format!("again{number}")), desk.files(&number.to_string()), "{command}");
    }
}
