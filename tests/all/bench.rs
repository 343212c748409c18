//! What `fracas bench` measures.

use crate::support::*;

#[test]
fn bench_times_every_level() {
    let table = Desk::new().table("bench rifles --runs 2 -n 1000 --threads 2");
    assert_eq!(table.len(), 2 * fracas::Simd::available().len());
    assert!(table.iter().all(|row| figure(row, "fights_per_second_min") <= figure(row, "fights_per_second")
        && figure(row, "dice_per_fight") > 7.0));
}

#[test]
fn bench_says_where_the_time_goes() {
    let table =
        |flags: &str| Desk::new().table(&format!("bench bar-brawl --runs 1 -n 1000 --threads 1 {flags}"));
    let [plain, ruled] = ["--interpret", "--interpret --set 'house-rules.luck.attack-dm=1D'"].map(table);

    for (plain, ruled) in plain.iter().zip(&ruled) {
        let shares = ["dice_share", "rules_share", "packing_share"].map(|share| figure(plain, share));
        assert!(
            shares.iter().all(|&share| share > 0.0) && (shares.iter().sum::<f64>() - 1.0).abs() < 1e-9,
            "{plain:?}"
        );
        assert!(figure(plain, "seconds_to_compile") > 0.0 && plain["machine_code"] == "false");

        // Two exchanges take over 200 steps, and each of them two more for its die.
        let steps = [plain, ruled].map(|row| figure(row, "steps_per_round"));
        assert!(steps[0] > 200.0 && steps[1] > steps[0] + 4.0, "{steps:?}");
    }

    let compiles = fracas::internal::lanes::Backend::best().compiles();
    assert_eq!(table("")[0]["machine_code"], compiles.to_string());
}
