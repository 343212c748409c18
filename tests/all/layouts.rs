//! Charts as the rule book, forums and spreadsheets lay them out.

use crate::support::*;

const CLEAN: &str = "name,damage,vs_nothing,vs_cloth,vs_combat,close,short,required,required_dm,price\n\
    foil,2D,1,-3,-7,0,1,6,-2,1500\n\
    dagger,3D,2,-2,-5,2,0,5,-1,20\n";

/// What `list weapons` prints and warns of, given that file.
pub fn listed(name: &str, bytes: impl AsRef<[u8]>) -> Ran {
    Desk::new().write(name, bytes).ok(&format!("list weapons --format csv --weapons-file {name}"))
}

pub fn weapon(listed: &Ran, name: &str) -> Row {
    rows(&listed.out).into_iter().find(|row| row["name"] == name).unwrap_or_else(|| panic!("no {name}"))
}

#[test]
fn every_layout_reads_as_the_clean_chart() {
    let clean = listed("gear.csv", CLEAN);
    assert_eq!([&weapon(&clean, "foil")["vs_combat"], &weapon(&clean, "dagger")["damage"]], ["-7", "3D"]);

    let markdown = "| Weapon | Wound | Nothing | Cloth | Combat | Close | Short | Strength | DM | Price |\n\
        |:---|---|---|---|---|---|---|---|---|---:|\n\
        | **Foil** | 2D | +1 | -3 | -7 | 0 | +1 | 6 | -2 | Cr1,500 |\n\
        | Dagger | 3D | +2 | -2 | -5 | +2 | 0 | 5 | -1 | Cr20 |\n";
    let stacked = "Melee weapons\nItem,Wound,Price\nFoil,2D,\"$1,500\"\nDagger,3D,$20\nTotal,,\"$1,520\"\n\n\
        Armor matrix\nWeapon,Nothing,Cloth,Combat\nDagger,2,-2,-5\nFoil,1,-3,-7\n\n\
        Weapon,Close,Short,Strength,DM\nFoil,0,1,6,-2\nDagger,2,0,5,-1\n";

    for (name, text) in [
        ("gear.md", markdown.to_string()),
        ("post.md", format!("Here is my chart, at last:\n\n```\n{markdown}```\n\nWhat do you think?\n")),
        ("stacked.csv", stacked.to_string()),
        ("totals.csv", format!("{CLEAN},,,,,,,,,1520\n")),
        ("titled.csv", format!("PK's armory\n{CLEAN}")),
        ("money.csv", CLEAN.replace("1500", "\"€1,500.00\"")),
    ] {
        let ran = listed(name, text);
        assert_eq!((&ran.out, &*ran.err), (&clean.out, ""), "{name}");
    }
}

#[test]
fn csv_is_parsed_before_its_cells_are_tidied() {
    let ran = listed("gear.csv", "name,like,aliases\nshiv,dagger,\"the “tooth”, they say\"\nzip,revolver,\n");
    assert_has(&weapon(&ran, "shiv")["aliases"], &["tooth"]);
    assert_eq!(weapon(&ran, "zip")["kind"], "gun");

    Desk::new()
        .write("gear.csv", "name,like\nshiv,dagger\n\"zip,revolver\nbat,club\n")
        .refuses("list weapons --weapons-file gear.csv", &["line 3", "never closed"]);
}

#[test]
fn legacy_encodings_keep_their_letters() {
    for (encoding, name) in
        [(encoding_rs::WINDOWS_1251, "Длинная сабля"), (encoding_rs::SHIFT_JIS, "さむらいのかたな")]
    {
        let ran = listed("gear.csv", encoding.encode(&format!("name,like\n{name},sword\n")).0);
        assert_eq!(weapon(&ran, name)["damage"], "2D");
    }
}

#[test]
fn utf_16_with_no_mark_is_refused_with_the_remedy() {
    let bytes: Vec<u8> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    Desk::new().write("gear.csv", bytes).refuses("list weapons --weapons-file gear.csv", &["UTF-8"]);
}

#[test]
fn stacked_tables_that_disagree_are_refused() {
    Desk::new()
        .write("gear.csv", "name,damage\nfoil,2D\n\nname,damage,price\nfoil,3D,5\n")
        .refuses("list weapons --weapons-file gear.csv", &["line 5", "twice"]);
}

fn cells(row: &Row, columns: &str) -> String {
    columns.split(' ').map(|column| &*row[column]).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_headings_of_stat_dms_are_read_in_full_and_short() {
    for headings in ["Item,Required DEX,DM,Advantageous DEX,DM", "Weapon,Req. STR,Req DM,Adv Str,Adv. DM"] {
        let ran = listed("gear.csv", format!("{headings}\nrevolver,6,-4,11,+3\n"));
        let found = cells(&weapon(&ran, "revolver"), "required required_dm advantage advantage_dm");
        assert_eq!((&*found, &*ran.err), ("6 -4 11 3", ""));
    }

    let desk = Desk::new();
    let armors =
        desk.write("a.csv", "Body Armour,AV\nmesh,4\n").ok("list armors --format csv --armor-file a.csv");
    assert_eq!(weapon(&armors, "mesh")["av_gun"], "4");
}

#[test]
fn a_later_books_chart_needs_no_kind_and_may_have_pairs_and_footnotes() {
    let chart = "Weapon,Short,Medium,Long*,Cloth,Wound\nDart Gun†,+1/+2,-1*/+3,no/-4,-2[a],2D/3D\n\
        Laser Pistol,0,0,no,1,3D²\nMaul,1,no,no,0,4D\n* Needs a scope\n";
    let ran = listed("gear.csv", chart);
    let found = ["Dart Gun", "Laser Pistol", "Maul"]
        .map(|name| cells(&weapon(&ran, name), "kind short medium long vs_cloth damage"));

    assert_eq!(found, ["gun 1 -1 no -2 2D", "laser 0 0 no 1 3D", "melee 1 no no 0 4D"]);
    assert_has(&ran.err, &["`+1/+2`", "the first counts"]);
}

#[test]
fn a_price_is_never_lent() {
    let ran = listed("gear.csv", "Weapon,Like,Price\nsabre,sword,\nepee,foil,1.2E+02\ndagger,sword,\n");
    assert_eq!(
        ["sabre", "epee", "dagger"].map(|name| cells(&weapon(&ran, name), "price")),
        ["", "120", "10"]
    );
}

#[test]
fn a_number_under_reach_is_ambiguous() {
    let desk = Desk::new();
    for reach in ["2", "1.5", "2 m"] {
        desk.write("gear.csv", format!("Weapon,Reach\npike,{reach}\n"))
            .refuses("list weapons --weapons-file gear.csv", &["line 2", "a length", "under `Qualities`"]);
    }
    assert_eq!(weapon(&listed("gear.csv", "Weapon,Reach\npike,yes\n"), "pike")["qualities"], "reach");
}

#[test]
fn an_armor_that_lacks_what_its_method_goes_by_is_refused() {
    let desk = Desk::new();
    desk.write("a.csv", "Armor,Like,AV,Column,Price\nplate,,9,,5\nhide,,,mesh,5\nhalf plate,plate,4,,5\n");
    let line = |study: &str, armor: &str, method: &str| {
        format!("{study} -a 777 -b '777, {armor}' --armor-file a.csv --method {method} -n 9 --no-files")
    };

    desk.refuses(&line("run", "plate", "ct-book"), &["a.csv, line 2", "`column`", "`like`"]);
    desk.refuses(&line("run", "half plate", "ct-book"), &["a.csv, line 4", "`column`"]);
    desk.refuses(&line("run", "hide", "kb3-quick"), &["a.csv, line 3", "`av`"]);
    for study in ["worth", "matrix", "build --credits 9"] {
        desk.refuses(&line(study, "jack", "ct-book"), &["`plate`"]);
    }
    for (armor, method) in
        [("plate", "kb3-quick"), ("plate", "ct-round"), ("hide", "ct-book"), ("jack", "ct-book")]
    {
        desk.ok(&line("run", armor, method));
    }
}
