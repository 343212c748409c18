//! Charts and rosters as people save and type them.

use fracas::Scenario;

use crate::support::*;

const CLEAN: &str = "name,like,damage,vs_cloth,short,price\nÉpée,foil,2D+1,-2,2,1500\nsword,,3D,,,\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_messy_chart_reads_as_a_clean_one() {
    let desk = Desk::new();
    let read = |name: &str| desk.ok(&format!("list weapons --format csv --weapons-file '{name}'")).out;
    desk.write("clean.csv", CLEAN);
    let clean = read("clean.csv");
    assert_has(
        &clean,
        &[
            "\nÉpée,,melee,blade combat,2D+1,2,0,-4,-2,2,-2,-6,-1,2,no,no,no,5,-1,10,1,-2,1,1,,1500,\n",
            "\nsword,,melee,blade combat,3D,3,3,-3,-3,",
        ],
    );

    let typed = "My weapons;;\r\n\r\n;Price;  VS Cloth ;Name;DAMAGE;;Like;Short\r\n;;;;;;;\r\n;Cr 1,500;\u{2212}2; “Épée” ;2d6 + 1;;Foil;+2.0\r\n;;;SWORD;3d;;;\r\n";
    let messy = [
        format!("\u{feff}{CLEAN}").into_bytes(),
        utf16(&format!("\u{feff}{}", CLEAN.replace(',', "\t")), u16::to_le_bytes),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(&CLEAN.replace('-', "–").replace('\n', "\r")).0.to_vec(),
        typed.as_bytes().to_vec(),
    ];

    for (number, bytes) in messy.iter().enumerate() {
        desk.write("messy.csv", bytes);
        assert_eq!(read("messy.csv"), clean, "variant {number}");
    }

    for book in ["gear.xlsx", "gear.ods"] {
        let path = project("tests/all/sheets").join(book);
        assert_eq!(read(path.to_str().unwrap()), clean, "{book}");
        assert_has(
            &desk.ok(&format!("list armors --format csv --armor-file '{}'", path.display())).out,
            &["\nvest,,cloth,3,3,3,,torso,\n"],
        );
    }
}

#[test]
fn the_listed_charts_read_back_unchanged() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        "[weapons.'=x']\nlike = 'smg'\n[armors.vest]\nav = 2\ncovers = ['torso', 'head']",
    );

    for (what, flag) in [("weapons", "--weapons-file"), ("armors", "--armor-file")] {
        let listed = desk.ok(&format!("list {what} mine.toml --format csv")).out;
        let ran = desk.write("chart.csv", &listed).ok(&format!("list {what} --format csv {flag} chart.csv"));
        assert_eq!((ran.out, ran.err), (listed, String::new()));
    }
}

#[test]
fn a_scenarios_chart_is_found_beside_it() {
    let desk = Desk::new();
    desk.write("game/gear.csv", CLEAN).write(
        "game/it.toml",
        "weapons-file = \"gear.csv\"\n[a]\nupp = 77E777\nweapon = “ÉPÉE”\n[b]\nupp = 777",
    );

    assert_has(&desk.says("run game/it.toml -n 10"), &["77E7 Épée (2D+1)"]);
}

#[test]
fn all_the_errors_of_a_chart_come_at_once() {
    let desk = Desk::new();
    desk.write("bad.csv", "Gear\n\nname,like,damage,price,blok\nx,swrod,,,\n\ny,sword,3D8,1.500,\n,sword,,,\ny,sword,,,\nz,sword,,1,500,1\n");
    let words = [
        "bad.csv, line 3",
        "`block`",
        "bad.csv, line 4",
        "`sword`",
        "bad.csv, line 6",
        "3D8",
        "1.500",
        "line 7",
        "no name",
        "line 8",
        "twice",
        "line 9",
        "no heading",
    ];

    desk.refuses("run bar-brawl --weapons-file bad.csv", &words);
    desk.write("bad.xlsx", "PK\u{3}\u{4} nonsense")
        .refuses("run bar-brawl --armor-file bad.xlsx", &["bad.xlsx", "cannot read"]);
}

#[test]
fn a_roster_names_fighters_and_refuses_a_mangled_upp() {
    let desk = Desk::new();
    desk.write("party.csv", "Name,UPP,STR,DEX,END,Skills,Weapon,Armour\nGvoudzon,788766.0,,,,Infighting-1,,\nOld Vilani,,8,6,5,\"Pilot 3, Brawling 2\",fists,Jack\n");
    let by_roster = desk.table("run --roster party.csv -a gvoudzon -b '2x Old Vilani, mesh' -n 1000");
    assert_eq!(by_roster, desk.table("run -a '788 skill=1' -b '2x 865 skill=2 mesh' -n 1000"));
    desk.refuses("run --roster party.csv -a Gvouzon -b 777", &["`Gvoudzon`"]);
    desk.write("party.csv", "name,upp\nAna,7.7E+778\nBo,7.77E+79")
        .refuses("run --roster party.csv -a Ana -b Bo", &["line 2", "line 3", "power of ten"]);

    let book = project("tests/all/sheets/gear.xlsx");
    let ran = desk.run(&format!("run --roster '{}' -a Gvoudzon -b 777", book.display()));
    assert_has(&ran.err, &["sheet Roster, row 3", "sheet Roster, row 4", "power of ten"]);
    assert!(!ran.err.contains("row 2"));
}

#[test]
fn a_path_reaches_a_side_or_one_member() {
    let case = case_of(
        &Scenario::open("firefight")
            .unwrap()
            .set("B.Armor", "Combat_Armor")
            .set("a.klue.STR", 3)
            .set("a.1.skill", 4)
            .set("range", "Very Long"),
    );

    assert!(case.sides[1].iter().all(|who| who.armor.name == "combat armor"));
    assert_eq!(
        (case.sides[0].iter().map(|who| (who.upp[0], who.skill)).collect::<Vec<_>>(), case.distance),
        (vec![(4, 4), (3, 1)], 250)
    );
}

#[test]
fn the_library_keeps_a_rival_key_just_as_the_flag_does() {
    let scenario = Scenario::open("bar-brawl").unwrap().set("a.str", 3).set("a.upp", "999");
    assert_eq!(case_of(&scenario).sides[0][0].upp, [3, 9, 9]);
    assert_has(&Desk::new().says("run bar-brawl --set a.str=3 --set a.upp=999 -n 1"), &["3997"]);

    let both = Scenario::open("rifles").unwrap().set("range", "long").set("distance", 3);
    assert_has(&both.run(&fracas::Options::new()).unwrap_err().to_string(), &["both `range` and `distance`"]);
}
