//! Every word of a stat block is used, passed over in plain sight, warned of or refused.

use fracas::internal::rules::Combatant;
use fracas::{Options, Scenario};

use crate::support::*;

const CREW: &str = "name,upp,skill,skills,weapon,armor\nWren,8A6777,3,Tactics-1,sword,mesh\n";

fn scenario(block: &str) -> Scenario {
    Scenario::new().file("crew.csv", CREW).a(block).b("777 Rifle-1").set("method", "ct-round")
}

fn fighter(scenario: &Scenario) -> Combatant {
    case_of(scenario).sides[0].remove(0)
}

/// Each weapon that he carries, with his skill.
fn arms(who: &Combatant) -> String {
    who.carried().map(|it| format!("{} {}", it.weapon.name, it.skill)).collect::<Vec<_>>().join(" and ")
}

/// Those, and his armor.
fn kit(who: &Combatant) -> String {
    format!("{}, {}", arms(who), who.armor.name)
}

fn warnings(block: &str) -> String {
    scenario(block).run(&Options::new().fights(1)).unwrap().warnings().join("\n")
}

#[test]
fn stat_blocks_are_read_as_books_print_them() {
    let blocks = [
        (
            "Terran Tukera 4C8AAD Age 34 4 terms Cr20,000 Cutlass-1, SMG-3, Pilot-2",
            "Terran Tukera [4, 12, 8] 10 cutlass 1 and submachine gun 3 none",
        ),
        (
            "terran 4c8aad age 34, cr 20,000; cutlass\u{2013}1 pilot-2 cloth",
            "terran [4, 12, 8] 10 cutlass 1 cloth",
        ),
        ("Dexter 767 Brawling 2", "Dexter [7, 6, 7] 7 hands 2 none"),
        ("Abe AAA Blade Cbt-1, sword, Vacc Suit-1, Jack of all Trades-2", "Abe [10, 10, 10] 7 sword 1 none"),
        (
            "Ana STR 7 DEX 8 END 8 INT 9 EDU 6 SOC 5 Gun Cbt (Auto Rifle)-2 battle dress",
            "Ana [7, 8, 8] 9 automatic rifle 2 battle dress",
        ),
        (
            "Str: A, Dex: 8, End: 12, Blade Combat-3, Foil-1, foil, jack Pilot-1",
            "A [10, 8, 12] 7 foil 1 jack",
        ),
        ("Agent 007 777777 jack Rifle-1", "Agent 007 [7, 7, 7] 7 rifle 1 jack"),
        ("ZZZ club skill=4", "A [33, 33, 33] 7 club 4 none"),
    ];

    for (block, wanted) in blocks {
        let case = case_of(&Scenario::new().a(block).b("777").set("method", "ct-round"));
        let who = &case.sides[0][0];
        assert_eq!(
            format!("{} {:?} {} {} {}", who.name, who.upp, who.int, arms(who), who.armor.name),
            wanted
        );
    }

    let terran = Scenario::new().set("method", "kb3-quick").a(blocks[0].0).b(
        "777 Brawling-1, Mechanic-1, Streetwise-2, Gambling-1, Electronics-1, Steward-1, Bribery-1, Leader-1",
    );

    assert_eq!(case_of(&terran).sides[0][0].weapon.name, "cutlass");
    assert_eq!(terran.run(&fracas::Options::new().fights(1000)).unwrap().warnings(), [""; 0]);
}

#[test]
fn skills_and_labelled_gear_are_understood_without_a_word() {
    for (block, wanted) in [
        ("Odo 777777 Carbine-2, Combat Engineering-1", "carbine 2, none"),
        ("Odo 777777 Carbine-2, Combat Engineer 1, Battle Dress-1, Zero-G Combat-2", "carbine 2, none"),
        ("Odo 777777 Carbine-2, Jack-o-T-1", "carbine 2, none"),
        ("Odo 777777 Carbine-2, Armor: Mesh", "carbine 2, mesh"),
        ("Odo 777777 Carbine-2, Armour: Cloth 5", "carbine 2, cloth"),
        ("Odo 777777 Gun Combat (Slug Rifle)-3, Recon-1", "rifle 3, none"),
        ("Odo 777777 Gun Combat (Energy)-1", "laser rifle 1, none"),
        ("Odo 777777 GunCbt(Pistol)-2, Dagger-1", "automatic pistol 2 and dagger 1, none"),
        ("Odo 777777 Melee (Blade)-2", "blade 2, none"),
        ("Odo 777777 Blade Cbt (Cutlass)-2", "cutlass 2, none"),
        ("Odo 777777\nSkills: Foil-2, Pilot-1\nWeapon: foil\nArmor: jack", "foil 2, jack"),
    ] {
        assert_eq!((kit(&fighter(&scenario(block))), warnings(block)), (wanted.into(), "".into()), "{block}");
    }
}

#[test]
fn scores_and_labelled_values_are_found_wherever_they_stand() {
    let who = fighter(&scenario("Hesper B96A75-4 Dagger-1, Morale: 11"));
    assert_eq!((who.upp, who.int, who.habits.ct_round.morale), ([11, 9, 6], 10, Some(11)));

    let who = fighter(&scenario("Grazer 400kg 9B8 hooves"));
    assert_eq!((who.upp, kit(&who)), ([9, 11, 8], "hooves 0, none".into()));
}

#[test]
fn a_count_makes_that_many() {
    for (block, count) in [
        ("4 Pirates 777 Club-1", 4),
        ("Pirate x5 987555 Club-1", 5),
        ("Pirates (3) 777", 3),
        ("Two Guards 777", 2),
        ("777 Club-1, x6", 6),
        ("Agent 007 777777", 1),
    ] {
        assert_eq!(case_of(&scenario(block)).sides[0].len(), count, "{block}");
    }
}

const MUSTERED_OUT: &str = "Marine Captain Ysolde Brandt 9A8776 Age 38\n5 terms Cr45,000\n\
    Skills: Cutlass-2, Revolver-3, Admin-1\n\
    Benefits: 4,000/yr Retirement Pay, High Passage x2, Travellers' Aid Society, Cutlass, Revolver, Pocket Orrery";

#[test]
fn money_and_goods_are_passed_over_and_shown() {
    assert_eq!(warnings(MUSTERED_OUT), "");

    let desk = Desk::new();
    let ran =
        desk.ok(&format!("run -a \"{MUSTERED_OUT}\" -b 777 --method ct-round -n 10 --out here --verbose"));
    for shown in [ran.out, desk.read("here/report.html")] {
        let shown = shown.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_has(&shown, &["passed over", "Cr45,000", "Orrery", "Admin-1"]);
    }
}

#[test]
fn he_carries_all_his_weapons_but_in_kb3_uses_the_best_for_melee() {
    for (method, wanted) in [("ct-round", "cutlass 2 and revolver 3, none"), ("kb3-quick", "cutlass 2, none")]
    {
        let scenario = Scenario::new().a(MUSTERED_OUT).b("777").set("method", method);
        assert_eq!(kit(&fighter(&scenario)), wanted);
    }

    let said = Desk::new().says("run -a '777 Foil-2, Dagger-1, dagger, foil' -b 777 -n 1");
    assert_has(&said, &["foil", "best"]);
}

#[test]
fn what_may_bear_on_the_fight_earns_a_warning() {
    for (block, kit_wanted, word) in [
        ("Cur 777 Brawling-1, teeth, mesh-1", "teeth 1, mesh", "-1 after mesh"),
        ("Cur 777 claws+2", "claws 0, none", "+2 after claws"),
        ("Odo 777 Rifle-1, flak vest", "rifle 1, none", "flak vest"),
        ("Odo 777 Rifle-1, Gun Combat (Gauss)-3", "rifle 1, none", "Gauss"),
        ("Odo 777 sword 5D", "sword 0, none", "5D"),
        ("1D Pirates 777 Club-1", "club 1, none", "1D"),
    ] {
        assert_eq!(kit(&fighter(&scenario(block))), kit_wanted, "{block}");
        assert_has(&warnings(block), &[word]);
    }
}

#[test]
fn a_near_miss_or_no_upp_is_refused() {
    for (block, word) in [
        ("Odo 777 cutlas", "`cutlass`"),
        ("Odo 777 Rifle-1, refelc", "`reflec`"),
        ("Odo 777 Armor: tinfoil", "unknown armor"),
        ("Odo 777 jack, mesh", "one armor"),
        ("Fen Creeper 50kg, teeth, jack", "no UPP"),
    ] {
        assert_has(&scenario(block).run(&Options::new()).unwrap_err().to_string(), &[word]);
    }
}

#[test]
fn what_follows_a_name_in_the_roster_changes_that_and_nothing_else() {
    let of_crew = |block| fighter(&scenario(block).roster("crew.csv"));

    for (block, wanted) in [
        ("Wren", "sword 3, mesh"),
        ("Wren, Sword-1", "sword 1, mesh"),
        ("Wren, Pilot-2", "sword 3, mesh"),
        ("Wren, cloth", "sword 3, cloth"),
    ] {
        let who = of_crew(block);
        assert_eq!(
            (kit(&who), who.upp, who.habits.ct_round.tactics),
            (wanted.into(), [8, 10, 6], 1),
            "{block}"
        );
    }
}

/// All that a fight reads of a side, with the names of its members.
fn side(block: &str) -> Vec<Combatant> {
    assert_eq!(warnings(block).lines().find(|line| !line.contains("stalemates")), None, "{block}");
    case_of(&scenario(block)).sides[0].clone()
}

#[test]
fn an_animals_figures_may_have_labels() {
    let plain = side("2 Bog lurkers 50kg 14/6 jack 9 teeth A5 F8 S3");

    for labelled in [
        "Bog lurkers (2), 50 kg, H: 14/6, jack armour, W: 9, teeth, A: 5, F: 8, S: 3",
        "2 Bog lurkers Weight 50 Hits 14/6 Armor jack Wounds 9 Weapon teeth Attack 5+ Flee 8+ Speed 3",
        "Bog lurkers; No. 2; Wt: 50 kg; Hits: 14 / 6; Armor: jack; Weapons: teeth; Damage: 9; Speed: 3",
        "2 Bog lurkers H14/ 6 A: jack W9 W: teeth A-5 F-8 S=3",
    ] {
        assert_eq!(side(labelled), plain, "{labelled}");
    }
    Desk::new().refuses("run -a 777 -b 'Lurker 14/6 jack 9 teeth Pace 3'", &["`9` and `3`"]);
}

#[test]
fn animal_tables_have_their_own_names_for_combat_armor() {
    for (printed, meant) in [
        ("battle", "combat armor"),
        ("cmbt", "combat armor"),
        ("battle+1", "combat armor+1"),
        ("cmbt-1", "combat armor-1"),
    ] {
        let meant = side(&format!("Grazer 400kg 20/9 {meant} horns A7 F6 S1"));
        assert_eq!(side(&format!("Grazer 400kg 20/ 9 {printed} horns A7 F6 S1")), meant, "{printed}");

        let roster = format!("Animal,Hits,Armor,Weapon\nGrazer,20/9,{printed},horns\n");
        let scenario = Scenario::new().file("herd.csv", roster).roster("herd.csv").a("Grazer").b("777");
        assert_eq!(case_of(&scenario).sides[0], meant, "{printed}");
    }

    assert_eq!(
        side("1 Hunter 900kg 25/ 7 cloth 18 as halberd"),
        side("1 Hunter 900kg 25/7 cloth 18 halberd")
    );
    assert_eq!(kit(&fighter(&scenario("777 Sword-1, battle sword"))), "sword 1, none");
}

#[test]
fn a_skill_is_not_lost_to_a_label_or_a_letter() {
    let plain = side("Ila Voss 9B6784 Carbine-1, Medic-2, mesh");

    for block in [
        "Ila Voss UPP: 9B6-784\nCarbine -1\nMedic -2\nmesh",
        "Ila Voss 9B6-784 Carbine-I, Medic-II, mesh",
        "Ila Voss 9B6784 mesh Service: Carbine-l, Medic-2",
        "Ila Voss 9B6784 Primary skill Carbine I, Expertise Medic-2, mesh",
        "Ila Voss 9B6784\n1. Carbine-1\n2. Medic-2\nmesh",
    ] {
        assert_eq!(side(block), plain, "{block}");
    }
}

#[test]
fn a_skill_for_a_class_gives_its_usual_weapon() {
    let known = [
        ("777 Gun Cbt-2", "rifle 2, none"),
        ("777 Blade Combat-1", "blade 1, none"),
        ("777 Gun Combat-2, Revolver-1", "revolver 1, none"),
        ("777 Gun Combat-2, shotgun", "shotgun 2, none"),
    ];
    for (block, wanted) in known {
        assert_eq!(kit(&fighter(&scenario(block))), wanted);
    }
}
