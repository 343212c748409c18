//! A rank and a fair price for every item, and which findings of a comparison rest on a guess.

use fracas::study::rate::Rate;
use fracas::{Options, Scenario};
use itertools::Itertools;

use crate::support::*;

const GEAR: &str = "name,like,damage,price\n\
    vibroblade,bayonet,9D,5\ntwin,cutlass,,100\nfeather,dagger,1D-9,900\ngauss rifle,rifle,4D,\n";
const ARMOR: &str = "name,like,av,price\nhide,mesh,3,9300\nsame hide,mesh,3,780\n";
const BOTH: &str = "--weapons-file gear.csv --armor-file armor.csv";

fn with_gear() -> Desk {
    let desk = Desk::new();
    desk.write("gear.csv", GEAR).write("armor.csv", ARMOR);
    desk
}

fn item<'a>(table: &'a [Row], name: &str) -> &'a Row {
    table.iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn every_item_gets_a_rank_and_a_price_and_equals_get_the_same() {
    let table = with_gear().table(&format!("rate {BOTH} -n 4k"));
    let cells = |name: &str| ["rating", "rank", "fair_price"].map(|column| &item(&table, name)[column]);

    assert_eq!(cells("hide"), cells("same hide"));
    assert_eq!(cells("twin"), cells("cutlass"));
    assert_eq!(table.len(), 12 + 10 + 9 + 6);

    for class in table.chunk_by(|one, next| one["class"] == next["class"]) {
        assert!(class.iter().rev().is_sorted_by_key(|row| figure(row, "fair_price")), "{class:?}");
        assert!(class.iter().is_sorted_by_key(|row| figure(row, "rank")));
    }

    let known =
        [("vibroblade", "at least", "bargain"), ("feather", "at most", "overpriced"), ("twin", "", "fair")];
    for (name, bound, verdict) in known {
        assert_eq!([&item(&table, name)["bound"], &item(&table, name)["verdict"]], [bound, verdict]);
    }
    assert_eq!([&item(&table, "gauss rifle")["class"], &item(&table, "gauss rifle")["verdict"]], ["gun", ""]);
}

#[test]
fn the_yardstick_is_the_stock_chart_as_it_was() {
    let desk = with_gear();
    let alone = desk.table("rate --weapons sword,hide --set weapons.hide.like=foil -n 3k");
    let amended = desk
        .table("rate --weapons-file gear.csv --set weapons.sword.damage=9D --set armors.cloth.av=30 -n 3k");

    for row in alone.iter().filter(|row| row["source"] == "stock") {
        let later = item(
            &amended,
            &row["name"].replace("sword", "sword (stock)").replace("broadsword (stock)", "broadsword"),
        );
        assert_eq!([&row["rating"], &row["fair_price"]], [&later["rating"], &later["fair_price"]]);
    }
    assert!(figure(item(&amended, "sword"), "rating") > figure(item(&alone, "sword"), "rating") + 0.1);
}

#[test]
fn a_rating_is_the_win_rate_over_the_books_ranges() {
    let stock = "club or dagger or blade or foil or cutlass or sword or broadsword or bayonet or spear or halberd or pike or cudgel";
    let fighter = |weapon: &str| format!("rolled skill=1, {weapon}, none or jack or mesh or cloth");
    let by_hand = Scenario::new().a(&fighter("pike")).b(&fighter(stock)).set("method", "ct-book");
    let by_range = by_hand.vary("range", "close,short,medium").run(&Options::new().fights(40_000)).unwrap();

    let scores = by_range.cases().iter().map(|odds| 0.5 + (odds.a_win().value - odds.b_win().value) / 2.0);
    let wanted: f64 = scores.zip([6.0, 23.0, 7.0]).map(|(score, weight)| score * weight / 36.0).sum();

    let question = Rate::new().weapons(["pike"]);
    let rated =
        Scenario::new().set("method", "ct-book").ask(&question, &Options::new().precision(0.5)).unwrap();
    let pike = rated.answer().all().find(|item| item.name() == "pike").unwrap().rating();
    assert!(
        (pike.value - wanted).abs() < 0.01 && pike.high - pike.value <= 0.005,
        "{pike:?} against {wanted}"
    );
}

#[test]
fn the_page_opens_with_her_items_and_what_a_playtester_would_flag() {
    let desk = with_gear();
    desk.write("armor.csv", "name,like,av\nplate,combat armor,22\n");
    desk.ok(&format!("rate {BOTH} -n 4k --out here"));
    let page = desk.read("here/report.html");

    let places =
        ["Your items", "All by rating", "Price against rating"].map(|words| page.find(words).unwrap());
    assert!(places.is_sorted());
    assert_has(
        &page,
        &[
            "The vibroblade beats every stock melee weapon, is the only melee weapon that gets through plate",
            "The feather is worse than every stock melee weapon, never wounds",
            "The same as the cutlass (Cr100)",
            "Just below it: bayonet (Cr10)",
            "6 at close, 23 at short and 7 at medium",
        ],
    );
    assert!(desk.files("here").len() <= 12, "{:?}", desk.files("here").keys());
}

#[test]
fn a_scenario_gives_its_rules_and_not_its_fighters() {
    let desk = with_gear();
    let rating = |flags: &str| {
        figure(item(&desk.table(&format!("rate {flags} --weapons pike -n 9k")), "pike"), "rating")
    };

    assert_eq!(rating("smugglers-den --method ct-round --vary a.skill=0..2"), rating(""));
    assert!(rating("--set 'house-rules.x.attack-dm=-9 if range == 1'") < rating("") - 0.05);
    assert_ne!(rating("--terrain open"), rating(""));

    let under_kb3 =
        desk.table("rate bar-brawl --weapons-file gear.csv --weapons 'gauss rifle,twin,claws' -n 99");
    let methods =
        |name| under_kb3.iter().filter(|row| row["name"] == name).map(|row| &row["method"]).collect_vec();
    assert_eq!(methods("gauss rifle"), ["ct-round"]);
    assert_eq!(methods("claws"), ["kb3-quick", "kb3-pools"]);
    assert!(methods("thrasher").is_empty());

    desk.refuses("rate --exact", &["no exact odds"]);
    desk.refuses("rate --weapons swrod", &["--weapons", "`sword`"]);
    desk.write(
        "many.csv",
        (0..301).fold("name,like\n".to_string(), |text, nth| text + &format!("w{nth},club\n")),
    );
    desk.refuses("rate --weapons-file many.csv", &["301 items", "limit is 300"]);
}

#[test]
fn the_matrix_has_the_same_fair_prices_and_opens_with_what_people_carry() {
    let desk = with_gear();
    let ratings = desk.table(&format!("rate {BOTH} -n 2k"));
    let gear = "--weapons 'thrasher,twin,foil,gauss rifle' --armors 'none,hide,same hide' --set weapons.twin.piercing=2";
    let said = desk.ok(&format!("matrix {BOTH} {gear} -n 2k --out here --verbose")).out;

    let prices = rows(&desk.read("here/prices.csv"));
    for name in ["foil", "gauss rifle", "hide", "same hide"] {
        assert_eq!(item(&prices, name)["fair_price"], item(&ratings, name)["fair_price"], "{name}");
    }

    assert!(
        !said.split("\n\n").nth(1).unwrap().contains("thrasher") && !said.contains("best buys"),
        "{said}"
    );
    assert_has(&said, &["  mean\n", "piercing-2 with twin"]);
}

#[test]
fn a_comparison_says_which_ruling_overturns_each_finding() {
    let desk = Desk::new();
    let said = desk.ok("compare strangers --rulings -n 60k --out here").out;
    let holds = rows(&desk.read("here/holds.csv"));

    let verdict = |finding: &str, setting: &str| {
        let is_it = |row: &&Row| row["finding"] == finding && row["setting"] == setting;
        holds.iter().filter(is_it).map(|row| &row["holds"]).all_equal_value().unwrap().clone()
    };
    assert_eq!(verdict("With pools, skill counts for more", "min-damage-dice"), "false");
    assert_eq!(verdict("With pools, skill counts for more", "max-rounds"), "true");
    assert_eq!(verdict("With pools, there is more bookkeeping", "min-damage-dice"), "true");

    assert_has(&said, &["rests on a guess", "min damage dice = 1"]);
    assert_eq!(
        rows(&desk.read("here/compare.csv"))[3]["a_win"],
        desk.table("compare strangers -n 60k")[3]["a_win"]
    );
    assert!(holds.iter().all(|row| row["setting"] != "ties"), "its author settles that");
}
