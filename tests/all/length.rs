//! The length of a fight counts the stalemates, and no expectation can be met by leaving them out.

use crate::support::*;

const DUEL: &str = "method = 'ct-round'\na = '777 Dagger-1, jack'\nb = '777 Dagger-1, jack'\n";

fn expect(that: &str, between: [f64; 2]) -> String {
    format!("[[expect]]\nthat = '{that}'\nbetween = {between:?}\n")
}

fn verdict(rules: &str, expectations: &[String]) -> String {
    let desk = Desk::new();
    desk.write("s.toml", format!("{DUEL}[rules]\n{rules}\n{}", expectations.concat()));
    rows(&desk.run("check s.toml -n 50k --no-files --format csv").out)[0]["verdict"].clone()
}

#[test]
fn a_stalemate_counts_as_the_limit_on_rounds() {
    for effort in ["-n 20k", "--exact"] {
        let line = format!("run bar-brawl --method kb3-quick --set rules.max-rounds=5 {effort}");
        let row = &Desk::new().table(&line)[0];
        let [length, mean, stalemate] = ["length", "mean_rounds", "stalemate"].map(|it| figure(row, it));

        assert!(
            stalemate > 0.3 && (length - mean * (1.0 - stalemate) - 5.0 * stalemate).abs() < 1e-5,
            "{row:?}"
        );
        assert!(figure(row, "length_lo") <= length && length <= figure(row, "length_hi"));
    }
}

#[test]
fn an_adventure_that_stalls_keeps_its_earlier_rounds() {
    let desk = Desk::new();
    desk.write(
        "s.toml",
        "a = 'ZZZ skill=0, dagger, battle dress'\nrules = { first = 'a', max-rounds = 30 }
        [[encounters]]\nb = '111 skill=0'\n[[encounters]]\nb = '777, battle dress'
        [weapons.dagger]\ndamage = '1D'\n[house-rules.sure]\nattack-dm = 9\ndamage-dice = '1 - 5 if foe_end > 1'",
    );
    let row = &desk.table("run s.toml -n 2k")[0];

    assert_eq!(row["stalemate"], "1");
    assert!(figure(row, "length") >= 31.0, "{row:?}");
}

#[test]
fn a_change_that_makes_fights_endless_makes_them_longer() {
    let desk = Desk::new();
    let tired = "[house-rules.tired]\nattack-dm = '-20 if round > 1'\n";
    desk.write("old.toml", DUEL).write("new.toml", format!("{DUEL}{tired}"));

    let compared = desk.says("compare new.toml -n 20k");
    assert!(compared.contains("rounds longer") && !compared.contains("shorter"), "{compared}");

    let moved = desk.table("diff old.toml new.toml -n 20k");
    let change = |name: &str| figure(moved.iter().find(|row| row["figure"] == name).unwrap(), "diff");
    assert!(change("length") > 5.0 && change("mean_rounds") < 0.0);
    assert!(!desk.says("diff old.toml new.toml -n 20k").contains("that is decided"));
}

#[test]
fn a_figure_of_decided_fights_fails_among_many_stalemates_unless_they_are_expected() {
    for that in ["mean_rounds", "median_rounds", "p90_rounds"] {
        let short = expect(that, [1.0, 2.0]);

        assert_eq!(verdict("max-rounds = 2", std::slice::from_ref(&short)), "fail");
        assert_eq!(verdict("max-rounds = 2", &[short, expect("stalemate", [0.0, 1.0])]), "pass");
        assert_eq!(verdict("hit-on = 3", &[expect(that, [1.0, 9.0])]), "pass");
    }
}

#[test]
fn no_length_is_met_by_lowering_the_limit() {
    assert_eq!(verdict("max-rounds = 2", &[expect("length", [1.0, 2.0])]), "fail");
    assert_eq!(verdict("max-rounds = 20\nhit-on = 3", &[expect("length", [1.0, 4.0])]), "pass");

    for that in ["length", "mean_rounds"] {
        let knobs = "[knobs]\n'rules.hit-on' = '8..14'\n'rules.max-rounds' = [40, 2]\n";
        let desk = Desk::new();
        let ran = desk
            .write("s.toml", format!("{DUEL}{knobs}{}", expect(that, [1.0, 2.0])))
            .run("tune s.toml -n 20k");

        assert!(ran.code == 1 && !desk.path("reports/s/tuned.toml").exists(), "{}", ran.out);
    }
}
