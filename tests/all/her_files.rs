//! No command removes, moves or changes a file that the user runs, or may run.

use crate::support::*;

const BRAWL: &str =
    "weapons-file = 'gear.csv'\nfights = '20k'\na = '777 Brawling-0, cosh'\nb = '777 Brawling-0'
[knobs]\n'b.skill' = '0..3'\n[[expect]]\nthat = 'a_win'\nbetween = [0.02, 0.45]\n";

fn gear(damage: &str) -> String {
    format!("Weapon,Like,Damage\ncosh,club,{damage}\n")
}

fn tuned() -> Desk {
    let desk = Desk::new();
    desk.write("brawl.toml", BRAWL).write("gear.csv", gear("2D")).ok("tune brawl.toml");
    desk
}

#[test]
fn a_tuned_scenario_and_a_strategy_outlive_other_studies() {
    let desk = tuned();
    desk.ok("optimize brawl.toml --method kb3-pools --budget 1k -n 99");
    let hers = || {
        ["tuned.toml", "tuned-gear.csv", "strategy.toml"]
            .map(|name| desk.read(&format!("reports/brawl/{name}")))
    };
    let before = hers();

    desk.run("check brawl.toml");
    desk.ok("run reports/brawl/tuned.toml --out reports/brawl");
    assert_eq!(hers(), before);
}

#[test]
fn a_new_tuned_scenario_keeps_the_old_one_with_its_own_chart() {
    let desk = tuned();
    let odds = |name: &str| desk.table(&format!("run reports/brawl/{name}"));
    let old = odds("tuned.toml");

    assert_has(&desk.write("gear.csv", gear("3D")).ok("tune brawl.toml").err, &["kept as tuned.1.toml"]);
    assert_eq!(odds("tuned.1.toml"), old);
    assert_ne!(odds("tuned.toml"), old);
    assert_has(&desk.ok("tune brawl.toml").err, &["up to date"]);
}

#[test]
fn results_never_take_the_place_of_an_input() {
    let desk = tuned();
    desk.write("prices.csv", gear("2D")).ok("run brawl.toml");
    let files = || [".", "reports/brawl"].map(|folder| desk.files(folder));
    let before = files();

    desk.refuses("tune reports/brawl/tuned.toml --out reports/brawl", &["tuned.toml is an input"]);
    desk.refuses("diff reports/brawl --out reports/brawl", &["run.json is an input"]);
    desk.refuses("matrix --weapons-file prices.csv --out . -n 9", &["prices.csv is an input", "--out"]);
    desk.refuses("matrix --out . -n 9", &["prices.csv is a chart"]);
    assert_eq!(files(), before);

    desk.ok("run bar-brawl --weapons-file prices.csv --out . -n 9");
    assert_eq!(desk.read("prices.csv"), gear("2D"));
}

#[test]
fn a_page_that_was_changed_is_not_written_over() {
    let desk = Desk::new();
    desk.write("v.toml", "a = '777'\nb = '888'\n").ok("web v.toml");
    desk.write("v.toml", "a = '777'\nb = '999'\n").ok("web v.toml");

    let page = desk.read("v.html");
    for changed in [page.replace("b = '999'", "b = 'AAA'"), format!("{page}<p>My notes")] {
        desk.write("v.html", &changed).refuses("web v.toml", &["v.html", "left as it is"]);
        assert!(desk.read("v.html") == changed);
    }
}
