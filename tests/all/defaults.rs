//! What fracas chooses where the user is silent, and that no study drops what she did say.

use crate::support::*;

const GUNMEN: &str = "-a '777 Rifle-3' -b '777 Revolver-1' -n 5k";

#[test]
fn fighters_with_guns_get_a_method_that_has_them() {
    let desk = Desk::new();
    assert_eq!(desk.table(&format!("run {GUNMEN}")), desk.table(&format!("run {GUNMEN} --method ct-round")));

    for study in ["run", "worth", "rulings", "replay", "tournament", "build --scores 7..7"] {
        assert_has(&desk.says(&format!("{study} {GUNMEN}")), &["someone has a gun, so it is ct-round"]);
    }

    let methods =
        |line: &str| desk.table(line).into_iter().map(|row| row["method"].clone()).collect::<Vec<_>>();
    assert_eq!(methods(&format!("compare {GUNMEN}")), ["ct-book", "ct-round"]);
    assert_eq!(methods("run -a 777 -b 777 -n 9 --vary b.weapon=club,rifle"), ["ct-round"; 2]);
    assert_eq!(methods("run -a '777 Cutlass-2, Revolver-1' -b 777 -n 9"), ["ct-round"]);
    assert_eq!(methods("run -a '777 Cutlass-2, Revolver-1, weapon=cutlass' -b 777 -n 9"), ["kb3-quick"]);
}

#[test]
fn a_method_without_guns_says_so_first() {
    let desk = Desk::new();
    let opening = "Side a against Side b Under kb3-pools only melee weapons count, so side a and side b fight without their guns.";

    assert!(desk.says(&format!("run {GUNMEN} --method kb3-pools")).starts_with(opening));
    assert!(!desk.says("run bar-brawl -n 9").contains("guns"));
}

#[test]
fn dice_that_are_added_to_damage_are_so_many_dice() {
    let odds = |formula: &str| {
        let scenario = duel("kb3-quick", "777 Blade-1", "777 Blade-1", "");
        solve(&case_of(&scenario.set("house-rules.more.damage-dice", formula)))
    };
    let same = [
        ["+1D", "1"],
        ["-1d6", "-1"],
        ["2D if doubles", "2 if doubles"],
        ["n * 1D if 2D > 7 else -(1D)", "1 if 2D > 7 else -1"],
    ];

    for [written, meant] in same {
        assert_eq!(odds(written), odds(meant), "{written}");
    }
    assert_ne!(odds("1 if 2D > 7"), odds("1 if 2 > 7"));
}

#[test]
fn one_more_level_is_one_more_than_he_rolled() {
    let desk = Desk::new();
    let duel = |skill: &str| format!("-a 555 -b '555 skill=1' --set 'a.skill={skill}' --exact");

    let worth = desk.table(&format!("worth {}", duel("1D-3")));
    let raised = worth.iter().find(|row| row["change"] == "skill +1").unwrap();
    let by_hand = &desk.table(&format!("run {}", duel("1 or 1 or 1 or 2 or 3 or 4")))[0];

    assert!((figure(raised, "a_win") - figure(by_hand, "a_win")).abs() < 1e-9);
}

#[test]
fn a_build_starts_as_hurt_as_the_fighter() {
    let desk = Desk::new();
    let duel = "-a '777 skill=1, current=555' -b '777 Brawling-1' --exact";

    let [built, ran] = [format!("build {duel} --scores 7..7"), format!("run {duel}")]
        .map(|line| desk.table(&line).remove(0));
    let score = figure(&ran, "a_win") + figure(&ran, "stalemate") / 2.0;

    assert!((figure(&built, "a_score") - score).abs() < 1e-9);
    desk.refuses(&format!("build {duel} --points 6"), &["no build would be standing"]);
}

#[test]
fn a_study_keeps_each_key_of_a_fighter_or_names_it() {
    let studies = [
        "build --scores 6..6 --points 18",
        "build --scores 6..6 --points 18 --credits 10",
        "matrix --weapons club --armors jack",
        "matrix --weapons duel,club,foil",
        "tournament --strategies never,always",
        "optimize --budget 1k",
        "worth",
    ];
    let keys = [
        "current=444",
        "damage=4D",
        "weapon=sword",
        "armor=cloth",
        "strategy=never",
        "fatigue=9",
        "qualities=accurate-3",
    ];
    let desk = Desk::new();

    for study in studies {
        let line = format!("{study} -a '666 skill=1' -b '666 skill=1' --method kb3-pools -n 300 --no-files");
        let plain = desk.ok(&format!("{line} --format csv")).out;

        for change in itertools::iproduct!(["a", "b"], keys).map(|(side, key)| format!("{side}.{key}")) {
            let line = format!("{line} --set {change}");
            let table = desk.run(&format!("{line} --format csv"));
            let path = change.split('=').next().unwrap();

            let is_kept = table.code == 0 && table.out != plain;
            assert!(is_kept || table.err.contains(path) || desk.ok(&line).out.contains(path), "{line}");
        }
    }
}
