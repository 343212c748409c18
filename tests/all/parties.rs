//! Rout, leaders, animals and adventures, as a referee writes them.

use fracas::internal::rules::{Combatant, Hits, Rest, Surprise};
use fracas::{Options, Scenario};

use crate::support::*;

fn foes(line: &str) -> Vec<Combatant> {
    case_of(&duel("ct-book", "777", line, "")).sides[1].clone()
}

/// His count, hits, weapon, damage, armor, skill and qualities.
fn understood(line: &str) -> String {
    let foes = foes(line);
    let Combatant { hits, weapon, armor, skill, qualities, .. } = &foes[0];
    let qualities: Vec<_> =
        qualities.iter().map(|held| format!(" {} {}", held.quality.name, held.n)).collect();

    format!(
        "{} {} {} {}D{:+} {} {skill}{}",
        foes.len(),
        hits.unwrap(),
        weapon.name,
        weapon.damage_dice,
        weapon.damage_dm,
        armor.name,
        qualities.concat()
    )
}

#[test]
fn a_line_of_an_animal_table_is_read_as_printed() {
    let known = [
        ("3 Chasers 200kg 18/11 jack 11 teeth A5 F7 S2", "3 18/11 teeth 2D+4 jack 0"),
        ("Chaser 200 kg 18/11 none 4 teeth A5F7S2", "1 18/11 teeth 2D-3 none 0"),
        ("7 2 Eaters 100kg 18/7 mesh 9 as broadsword", "2 18/7 broadsword 4D-5 mesh 0"),
        ("1 Hunter 50kg 14/5 none teeth+1 3D A3 F8 S2", "1 14/5 teeth 3D+0 none 0 accurate 1"),
        ("Killer 21/9 cloth-1 claws 2D+1", "1 21/9 claws 2D+1 cloth 0 shield 1"),
    ];

    for (line, wanted) in known {
        assert_eq!(understood(line), wanted, "{line}");
    }
}

#[test]
fn what_cannot_be_read_of_an_animal_is_named() {
    let desk = Desk::new();
    let refused = [
        ("2D Grazers 25kg 10/5 none 5 horns", "the count `2D`"),
        ("Killer 21/9 14 claws and teeth", "both `claws` and `teeth`"),
        ("Killer 3D/2D teeth", "`3D/2D` is not an animal's hits"),
        ("Killer 0/5 teeth", "`0/5` is not an animal's hits"),
        ("Killer 1001/5 teeth", "up to 1000"),
    ];
    for (line, words) in refused {
        desk.refuses(&format!("run -a 777 -b '{line}'"), &[words]);
    }

    let ran = desk.ok("run -a 777 -b 'Eater 18/7 chitin+4 9 teeth A4 F5 S1' -n 10 --no-files");
    assert!(ran.err.matches("warning").count() == 1 && ran.err.contains("chitin+4"), "{}", ran.err);
}

#[test]
fn a_roster_holds_animals_and_leaders() {
    let roster =
        "name,upp,skills,weapon,armor,hits,damage\nAna,9A8777,Leader-1,,,,\nChaser,,,teeth,jack,18/11,11\n";
    let scenario = Scenario::new().file("all.csv", roster).roster("all.csv").a("Ana").b("3x Chaser");
    let [party, pack] = case_of(&scenario).sides;

    assert!(party[0].habits.leader && party[0].hits.is_none());
    assert_eq!((pack.len(), pack[0].hits), (3, Some(Hits { unconscious: 18, further: 11 })));
    assert_eq!(pack[0].weapon.damage_dm, 4);
}

#[test]
fn a_leader_counts_only_for_rout_and_thrown_surprise() {
    let wins = |skills: &str, changes: &str| {
        let scenario = duel("ct-book", &format!("4x 777 Club-1, {skills}"), "4x 777 Club-1", changes);
        scenario.run(&Options::new().fights(20_000)).unwrap().cases()[0].a_win().value
    };

    assert_eq!(wins("Leader-1", ""), wins("Pilot-1", ""));
    assert_eq!(wins("Leader-0", "rules.rout=both"), wins("Pilot-1", "rules.rout=both"));
    for changes in ["rules.rout=both", "rules.surprise=thrown"] {
        assert!(wins("Leader-1", changes) > wins("Pilot-1", changes) + 0.015, "{changes}");
    }
}

#[test]
fn the_routed_have_fled() {
    let desk = Desk::new();
    desk.ok("run -a 'ZZZ Sword-9' -b '4x 111' --method ct-book --set rules.rout=b --set rules.rout-on=30 -n 500 --out here");
    let summary = &rows(&desk.read("here/summary.csv"))[0];
    let fled: f64 = rows(&desk.read("here/members.csv")).iter().map(|row| figure(row, "fled")).sum();

    assert_eq!(["a_win", "a_routed", "b_routed"].map(|column| figure(summary, column)), [1.0, 0.0, 1.0]);
    assert!((fled - 3.0).abs() < 1e-9);
}

#[test]
fn an_encounter_is_changed_by_its_number_or_its_name() {
    let scenario = reference("party-adventure")
        .set("encounters.1.b.count", 5)
        .set("encounters.The kennel.rest", "full")
        .set("encounters.3.surprise", "a")
        .set("encounters.3.distance", 9);
    let encounters = case_of(&scenario).encounters;

    assert_eq!((encounters[0].foes, encounters[1].rest), (5, Rest::Full));
    assert_eq!((encounters[2].surprise, encounters[2].distance), (Some(Surprise::A), Some(9)));
}

#[test]
fn an_adventures_tables_agree_with_each_other() {
    let desk = Desk::new();
    let ran = desk.ok("run smugglers-den -n 20k --out here");
    let [summary, encounters, members] =
        ["summary", "encounters", "members"].map(|name| rows(&desk.read(&format!("here/{name}.csv"))));

    let mut reached = 1.0;
    for (number, row) in (1..).zip(&encounters) {
        assert_eq!([figure(row, "encounter"), figure(row, "reached")], [number.into(), reached]);
        reached = figure(row, "won");
    }
    assert_eq!((encounters.len(), reached), (3, figure(&summary[0], "a_win")));

    for row in members.iter().filter(|row| row["side"] == "a") {
        let all: f64 = ["walks_out", "carried_out", "dead"].iter().map(|column| figure(row, column)).sum();
        assert!((all - 1.0).abs() < 1e-9);
    }

    let said = ran.out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(
        &said,
        &["stops more parties than any other is encounter 3 (The back room)", "Pilot walks out least often"],
    );
    assert!(desk.path("here/encounters.png").exists());
}

#[test]
fn an_adventure_is_the_same_in_shards_and_on_any_threads() {
    let desk = Desk::new();
    let run = "run smugglers-den -n 40k --vary encounters.2.b.count=1,2";
    desk.ok(&format!("{run} --threads 1 --out whole"));
    for shard in 1..=2 {
        desk.ok(&format!("{run} --threads 3 --shard {shard}/2 --out part{shard}"));
    }
    desk.ok("merge part1 part2 --out merged");

    for name in ["summary.csv", "encounters.csv", "members.csv"] {
        assert_eq!(desk.read(&format!("merged/{name}")), desk.read(&format!("whole/{name}")));
    }
}

#[test]
fn the_replays_of_an_adventure_are_those_that_its_run_counts() {
    let desk = Desk::new();
    desk.ok("run smugglers-den -n 20 --out here");
    let told: Vec<_> = (1..=20).map(|fight| desk.says(&format!("replay here --fight {fight}"))).collect();

    for row in rows(&desk.read("here/encounters.csv")) {
        let heading = format!("== Encounter {} ({})", row["encounter"], row["name"]);
        let reached = told.iter().filter(|story| story.contains(&heading)).count();
        assert_eq!(reached as f64 / 20.0, figure(&row, "reached"), "{heading}");
    }
}

#[test]
fn worth_finds_how_many_guards_they_can_take() {
    let desk = Desk::new();
    let rows = desk.table("worth smugglers-den --even encounters.1.b.count --target 0.3 -n 4000");
    let closest = rows.iter().find(|row| row["closest"] == "true").unwrap();
    let miss = |row: &Row| (figure(row, "a_win") - 0.3).abs();

    assert!(miss(closest) < 0.1 && rows.iter().all(|row| miss(row) >= miss(closest)), "{rows:?}");
    for study in ["worth", "rulings", "compare"] {
        assert!(desk.table(&format!("{study} smugglers-den -n 200")).len() > 1);
    }
}

#[test]
fn what_has_no_meaning_for_an_adventure_is_refused() {
    let desk = Desk::new();
    let encounters = |count| format!("a = '777'\n{}", "[[encounters]]\nb = '111'\n".repeat(count));
    desk.write("fifty.toml", encounters(50)).write("more.toml", encounters(51));
    desk.write("nobody.toml", "a = '777'\n[[encounters]]\nname = 'Empty'");
    desk.ok("run fifty.toml -n 10 --no-files");

    let refused = [
        ("matrix smugglers-den", "matrix has no meaning for an adventure"),
        ("tournament smugglers-den", "tournament has no meaning for an adventure"),
        ("optimize smugglers-den", "optimize has no meaning for an adventure"),
        ("run smugglers-den --exact", "adventure"),
        ("run smugglers-den -b 777", "encounters.2.b.count"),
        ("run smugglers-den --set encounters.4.b.count=2", "from 1 to 3"),
        ("run more.toml", "51 encounters"),
        ("run nobody.toml", "nobody in encounter 1"),
    ];
    for (line, words) in refused {
        desk.refuses(line, &[words]);
    }
}
