//! Throws, counters and pools of a designer's own: what she sees of them.

use fracas::{Options, Scenario, Situations, Strategy};

use crate::support::*;

fn own(name: &str) -> String {
    format!("'{}'", project(&format!("tests/all/reference/own-{name}.toml")).display())
}

#[test]
fn compare_sets_the_game_with_her_pool_against_the_game_without() {
    let desk = Desk::new();
    let command = format!("compare {} -n 20k", own("luck"));
    assert_has(&desk.says(&command), &["The rules that are paid from luck"]);

    let variants = desk.table(&command);
    let [without, with] = [&variants[0], &variants[3]];
    assert_eq!([&without["variant"], &with["variant"]], ["no house rules", "all house rules"]);

    assert_eq!(figure(without, "decisions_per_fight"), 0.0);
    assert!(figure(with, "decisions_per_fight") > 2.0);
    for work in ["dice_per_round", "marks_per_fight"] {
        assert!(figure(with, work) > figure(without, work), "{work}");
    }
}

#[test]
fn a_tournament_sets_paying_against_not_paying_in_any_method() {
    for method in ["kb3-quick", "ct-book", "ct-round"] {
        let games = Desk::new().table(&format!("tournament {} --method {method} -n 4k", own("luck")));
        let against_always = || games.iter().filter(|game| game["b_strategy"] == "always");

        let entrants: Vec<_> = against_always().map(|game| &game["a_strategy"]).collect();
        assert_eq!(entrants, ["always", "miser", "never pay", "only lucky-escape", "only second-chance"]);

        let scores: Vec<_> = against_always().map(|game| figure(game, "a_score")).collect();
        assert!(scores[0] > scores[2] + 0.02, "{method}: {scores:?}");
    }
}

#[test]
fn the_search_spends_luck_as_well_as_the_miser_and_as_always_paying() {
    let desk = Desk::new();
    let found = desk.ok(&format!("optimize {} --budget 2M -n 9k --out here", own("luck")));
    assert_has(&found.out, &["Player's card", "pay for lucky-escape", "pay for second-chance"]);

    let scenario = std::fs::read_to_string(own("luck").trim_matches('\'')).unwrap();
    desk.write("both.toml", scenario + &desk.read("here/strategy.toml"));
    let runs = desk.table("run both.toml --seed 9 -n 200k --vary a.strategy=optimized,miser,always");

    let wins: Vec<_> = runs.iter().map(|row| figure(row, "a_win")).collect();
    assert!(wins[0] > wins[1].max(wins[2]) - 0.006, "{wins:?}");
}

#[test]
fn every_new_key_goes_by_its_path() {
    let a_win =
        |flags: &str| figure(&Desk::new().table(&format!("run {} -n 20k {flags}", own("luck")))[0], "a_win");
    let as_given = a_win("");

    assert!(a_win("--set a.counters.luck=30") > as_given + 0.1);
    assert!(a_win("--set b.1.counters.luck=30") < as_given - 0.1);
    assert!(
        a_win("--set strategies.miser.lucky-escape=false --set strategies.miser.second-chance=false")
            < as_given - 0.05
    );
    assert!(
        a_win("--set house-rules.curse.after-attack.foe_luck=-9 --set a.counters.luck=30")
            < a_win("--set a.counters.luck=30")
    );
}

#[test]
fn tune_turns_a_start_and_a_cost() {
    let scenario = std::fs::read_to_string(own("luck").trim_matches('\'')).unwrap();
    let desk = Desk::new();
    desk.write("long.toml", scenario + "\n[[expect]]\nthat = 'length'\nbetween = [9, 12]\n");

    let knobs = "--knob counters.luck.start=0..40 --knob house-rules.second-chance.cost=1..3";
    desk.ok(&format!("tune long.toml {knobs} -n 50k --out here"));
    desk.ok("check here/tuned.toml -n 200k");
    assert!(!desk.read("here/tuned.toml").contains("int / 2"));
}

#[test]
fn worth_and_rulings_know_counters_and_costs() {
    let desk = Desk::new();
    let gains = desk.table(&format!("worth {} -n 100k", own("luck")));
    let gain = |change: &str| figure(gains.iter().find(|row| row["change"] == change).unwrap(), "a_win_diff");
    assert!(gain("counter luck +1") > 0.005 && gain("counter luck -1") < -0.005);

    let turned: Vec<_> = desk
        .table(&format!("rulings {} -n 99", own("luck")))
        .into_iter()
        .map(|row| row["setting"].clone())
        .collect();
    for key in ["counters.luck.start", "counters.luck.refresh", "house-rules.second-chance.cost"] {
        assert!(turned.contains(&key.to_string()), "{key} in {turned:?}");
    }
}

#[test]
fn a_report_charts_each_counter_by_round() {
    let desk = Desk::new();
    desk.ok(&format!("run {} -n 9k --out here", own("bleeding")));
    let counts = rows(&desk.read("here/counters.csv"));

    let mean = |side: &str, counter: &str, round: &str| {
        let is_it = |row: &&Row| [&row["side"], &row["counter"], &row["round"]] == [side, counter, round];
        figure(counts.iter().find(is_it).unwrap(), "mean")
    };
    assert!(
        (0.1..8.9).contains(&mean("b", "screen", "1")) && mean("b", "screen", "3") < mean("b", "screen", "1")
    );
    assert!(mean("b", "bleeding", "2") > 0.1);
    assert_eq!([mean("a", "screen", "1"), mean("a", "bleeding", "2")], [0.0; 2]);
    assert!(desk.files("here").contains_key("counters.png"));
}

#[test]
fn a_replay_shows_each_purchase_and_each_change() {
    let told = |name: &str| {
        let fight = |fight| Desk::new().says(&format!("replay {} -n 99 --fight {fight}", own(name)));
        (1..=20).map(fight).collect::<String>()
    };

    assert_has(&told("luck"), &["A has luck 6.", "luck for lucky-escape", "could pay", "throws again"]);
    assert_has(
        &told("bleeding"),
        &["bleeding goes from 0 to 2, by barbed", "screen for screened", "By blood-loss: B loses"],
    );
}

#[test]
fn a_strategy_in_rust_pays_for_every_paid_rule() {
    struct Idle;

    impl Strategy for Idle {
        fn block(&self, _: &Situations, _: &mut [bool]) {}

        fn reroll(&self, _: &Situations, _: &mut [bool]) {}
    }

    let a_win =
        |scenario: Scenario| scenario.run(&Options::new().fights(20_000)).unwrap().cases()[0].a_win().value;
    let luck = || reference("own-luck").set("method", "kb3-pools");
    let in_rust = a_win(luck().strategy("idle", Idle).set("a.strategy", "idle"));

    assert!((in_rust - a_win(luck().set("a.strategy", "never"))).abs() < 0.015);
    let hoarder = ["block", "reroll", "lucky-escape", "second-chance"].iter();
    assert!(
        in_rust
            > a_win(hoarder.fold(luck(), |it, key| it.set(&format!("strategies.miser.{key}"), false))) + 0.03
    );
}

#[test]
fn exact_odds_take_in_unpaid_throws_and_name_what_they_refuse() {
    for name in ["own-event-die", "own-throws-book"] {
        let case = case_of(
            &reference(name)
                .set("rules.max-rounds", 2)
                .set("a.upp", "434")
                .set("b.upp", "343")
                .set("b.skill", 0),
        );
        assert_agrees(&tally(&case, 1, 200_000), &solve(&case), None, &name);
    }

    let desk = Desk::new();
    desk.refuses(&format!("run {} --exact", own("luck")), &["second-chance", "paid for"]);
    desk.refuses(&format!("run {} --exact", own("bleeding")), &["screened"]);
    desk.refuses(
        "run rifles --exact --set counters.aim_bonus.start=1 --set house-rules.x.attack-dm=aim_bonus",
        &["counters", "aim_bonus"],
    );
}

#[test]
fn bad_counters_and_paid_rules_are_refused_with_their_place() {
    let seventeen: String = (0..17).map(|nth| format!("counters.c{nth}.start = 1\n")).collect();
    let refusals = [
        ("[counters.wounds]", &["cannot be called `wounds`", "my_wounds"][..]),
        ("[counters.d6]", &["cannot be called `d6`"]),
        ("[counters.foe_x]", &["the other party"]),
        ("counters.grit.start = 101", &["0 to 100"]),
        ("counters.grit.start = 'round'", &["start does not know `round`"]),
        (&seventeen, &["limit is 16"]),
        ("house-rules.x.attack-dm = 'lukc'", &["unknown value `lukc`", "`luck`"]),
        ("house-rules.x.after-blow = { lukc = 1 }", &["unknown counter `lukc`", "`luck`"]),
        ("house-rules.x.after-round = { foe_luck = 1 }", &["no foe as a round ends"]),
        ("house-rules.x = { push = 1, paid-from = 'lukc' }", &["unknown counter `lukc`"]),
        ("house-rules.x = { push = 1, dodge = 1, paid-from = 'luck' }", &["2 effects", "a rule of its own"]),
        ("house-rules.x = { push = 1, after-blow = { luck = 1 }, paid-from = 'luck' }", &["has a moment"]),
        ("house-rules.x = { push = 1, cost = 2 }", &["no `paid-from`"]),
        ("house-rules.x.attack-dm = 'str / dex'", &["whole number above 0"]),
        ("house-rules.x.attack-dm = 'str / 0'", &["whole number above 0"]),
        ("house-rules.x = { attack-dm = 'str / n', n = 0 }", &["divides by its `n`"]),
        ("house-rules.x.attack-dm = '1d101'", &["2 to 100 sides"]),
        ("strategies.s.escap = true", &["unknown paid rule `escap`", "`escape`"]),
        ("strategies.s.parry = true", &["`parry` is no paid rule"]),
        ("strategies.s.escape = '2D > 7'", &["throws no dice"]),
        ("strategies.s.escape = 'n > 1'", &["does not know a rule's `n`"]),
    ];

    for (line, words) in refusals {
        let desk = Desk::new();
        let escape = "house-rules.escape = { dodge = 'needed', paid-from = 'luck' }";
        desk.write("x.toml", format!("a = '777'\nb = '777'\ncounters.luck.start = 3\n{escape}\n{line}\n"));
        desk.refuses("run x.toml", &[words, &["x.toml:"]].concat());
    }
}

#[test]
fn a_counter_that_nothing_reads_and_a_rule_that_nobody_can_afford_earn_a_warning() {
    let warned = |flags: &str| Desk::new().ok(&format!("run {} -n 9 --no-files {flags}", own("luck"))).err;

    assert!(!warned("").contains("warning"));
    assert_has(&warned("--set counters.grit.start=2"), &["`grit` has no effect", "nothing reads it"]);
    for flags in ["house-rules.second-chance.cost=7", "house-rules.second-chance.paid-from=offence"] {
        assert_has(
            &warned(&format!("--set {flags}")),
            &["`second-chance` has no effect", "nobody can afford it"],
        );
    }
}

#[test]
fn the_list_of_values_has_every_word_and_where_it_is_known() {
    let words = rows(&Desk::new().ok(&format!("list values {} --format csv", own("luck"))).out);
    let places = |word: &str| &words.iter().find(|row| row["word"] == word).unwrap()["where"];

    assert_eq!(places("needed"), "retry, push, dodge");
    assert_eq!(places("best_range"), "tactics");
    assert_eq!(places("luck"), "block, reroll, tactics, every effect and moment");
}
