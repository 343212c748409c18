//! A replay tells the very fight that the run counted.

use fracas::internal::engine::Observer;
use fracas::internal::rules::table::Event;

use crate::support::*;

#[test]
fn replaying_every_fight_of_a_run_gives_its_tally() {
    let desk = Desk::new();
    for (scenario, a) in [
        ("bar-brawl --method kb3-quick", "Gvoudzon"),
        ("blades", "Marine"),
        ("melee-example --method ct-round", "Terran"),
        ("rifles", "Rifleman"),
        ("firefight", "Side a"),
    ] {
        const FIGHTS: usize = 70;
        desk.ok(&format!("run {scenario} -n {FIGHTS} --out run"));
        let endings: Vec<_> = (1..=FIGHTS)
            .map(|fight| {
                desk.ok(&format!("replay run --fight {fight} --no-files"))
                    .out
                    .split("\n\n")
                    .nth(1)
                    .unwrap()
                    .replace('\n', " ")
            })
            .collect();

        let count =
            |ending: &dyn Fn(&String) -> bool| endings.iter().filter(|text| ending(text)).count() as f64;
        for row in rows(&desk.read("run/rounds.csv")) {
            let round = format!(" in round {}.", row["round"]);
            let a_wins = format!("{a} wins in");
            let counted = [
                figure(&row, "a_win"),
                figure(&row, "a_win") + figure(&row, "b_win") + figure(&row, "both_down"),
            ]
            .map(|share| (share * FIGHTS as f64).round());
            assert_eq!(
                [
                    count(&|text| text.contains(&round) && text.starts_with(&a_wins)),
                    count(&|text| text.contains(&round))
                ],
                counted,
                "{scenario}{round}"
            );
        }
    }
}

struct Idle;

impl Observer for Idle {
    fn hear(&mut self, _: usize, _: &dyn Event) {}
}

#[test]
fn watching_changes_no_fight() {
    for row in rows(include_str!("reference/expected.csv")) {
        let case = case_of(&reference(&row["scenario"]));
        for block in shared_and_own(block(&case, 5, 1000)) {
            assert_eq!(block.watch(&mut Idle), block.tally(), "{}", row["scenario"]);
        }
    }
}

#[test]
fn picks_find_what_they_name_in_any_block() {
    let desk = Desk::new();
    let fight = "bar-brawl --method kb3-quick --set rules.max-rounds=200 -n 100k";
    desk.ok(&format!("run {fight} --out run"));
    let last = rows(&desk.read("run/rounds.csv")).pop().unwrap()["round"].clone();
    assert_has(&desk.says(&format!("replay {fight} --pick longest")), &[&format!("wins in round {last}.")]);
    assert_has(&desk.says("replay run --pick shortest"), &["wins in round 1."]);
    assert_has(&desk.says("replay run --pick upset"), &["Gvoudzon wins"]);
    assert_has(&desk.says("replay run"), &["Vilani wins in round 5."]);
    let before = desk.files("run");
    desk.ok("replay run --fight 99999");
    assert_eq!(desk.files("run"), before);
    assert_eq!(desk.read("run-replay/replay.txt"), {
        desk.ok(&format!("replay {fight} --fight 99999 --out again"));
        desk.read("again/replay.txt")
    });

    desk.refuses("replay run --fight 100001", &["1 to 100000"]);
    desk.refuses("replay bar-brawl --case 3", &["2 is kb3-pools"]);
}

#[test]
fn transcripts_are_golden() {
    let cliff = "bar-brawl --method kb3-quick --set rules.greater-success=hazard --set rules.event-die=open --set b.withhold=1 --set a.armor=jack";
    let fights = [
        ("kb3-quick", cliff),
        ("kb3-pools", "bar-brawl --method kb3-pools"),
        ("ct-round", "melee-example --method ct-round"),
        ("ct-book", "rifles"),
        ("teams", "firefight --fight 19"),
    ];

    for (name, fight) in fights {
        insta::assert_snapshot!(
            name,
            Desk::new().ok(&format!("replay {fight} -n 1000 --no-files --verbose")).out
        );
    }
}

#[test]
fn a_very_long_fight_is_shortened() {
    let sides = "-a '16x 777 combat armor' -b '16x 777 combat armor'";
    let told = Desk::new()
        .ok(&format!("replay {sides} --method ct-book --set rules.max-rounds=2000 -n 1 --no-files"))
        .out;

    assert!(told.lines().count() < 21_000);
    assert_has(&told, &["Round 1\n", "leaves out", "2000"]);
}
