//! Intervals mean what they say, held against exact odds over many seeds.

use fracas::{Options, Scenario};
use rayon::prelude::*;

use crate::support::*;

const BRAWL: f64 = 0.265764332238;

/// Holds a share of `seeds` to 95%, within three and a half standard errors.
fn assert_covers(seeds: u64, covers: impl Fn(u64) -> bool + Sync) {
    let share = (0..seeds).into_par_iter().filter(|&seed| covers(seed)).count() as f64 / seeds as f64;
    assert!(
        (share - 0.95).abs() < 3.5 * (0.95 * 0.05 / seeds as f64).sqrt(),
        "{share} of the intervals cover"
    );
}

fn brawl() -> Scenario {
    reference("kb3-quick-brawl")
}

#[test]
fn intervals_cover_the_exact_odds() {
    let case = case_of(&brawl());
    for (column, exact) in [("a_win", BRAWL), ("mean_rounds", 5.91692319319)] {
        assert_covers(3000, |seed| {
            let [low, high] = sampled(&case, seed, 2000).get(column.parse().unwrap()).unwrap().interval();
            (low..=high).contains(&exact)
        });
    }
}

#[test]
fn intervals_of_means_allow_for_few_fights() {
    // Lengths are skewed, so that even Student's t covers a little less than it says.
    let case = case_of(&brawl());
    for (fights, at_least) in [(5, 0.92), (30, 0.92)] {
        let covers = |&seed: &u64| {
            let figures = sampled(&case, seed, fights);
            let [low, high] = figures.get("mean_rounds".parse().unwrap()).unwrap().interval();
            (low..=high).contains(&5.91692319319)
        };

        let share = (0..4000).filter(covers).count() as f64 / 4000.0;
        assert!((at_least..0.965).contains(&share), "{share} cover at {fights} fights");
    }
}

#[test]
fn intervals_cover_under_precision_and_are_as_narrow_as_asked() {
    // This precision is on the edge between stopping at two blocks and at four.
    assert_covers(700, |seed| {
        let wins = brawl().run(&Options::new().precision(0.4783).seed(seed)).unwrap().cases()[0].a_win();
        assert!(wins.high - wins.low <= 2.0 * 0.004783);
        (wins.low..=wins.high).contains(&BRAWL)
    });
}

#[test]
fn intervals_on_differences_cover_the_exact_difference() {
    let cases = [case_of(&brawl()), case_of(&brawl().set("a.skill", 2))];
    let exact = solved(&cases[1]).a_win().value - BRAWL;
    assert_covers(3000, |seed| {
        let [base, more] = [0, 1].map(|at| sampled(&cases[at], 2 * seed + at as u64, 1000).a_win());

        let [low, high] = more.minus(base).interval();
        (low..=high).contains(&exact)
    });
}

#[test]
fn intervals_have_width_at_none_and_all() {
    let results = duel("ct-book", "ZZZ Broadsword-10, battle dress", "111", "")
        .run(&Options::new().fights(1000))
        .unwrap();

    let all = results.cases()[0].a_win();
    let none = results.cases()[0].b_win();
    assert!((all.value, all.high) == (1.0, 1.0) && all.low < 0.999);
    assert!((none.value, none.low) == (0.0, 0.0) && none.high > 0.001);
}

#[test]
fn changes_that_do_nothing_are_rarely_reported() {
    let desk = Desk::new();
    // None of these changes touches a KB3 brawl.
    let variants: String = (0..6).map(|n| format!("[variants.v{n}]\n\"a.int\" = {n}\n")).collect();
    desk.write(
        "idle.toml",
        format!("[a]\nupp = \"788\"\nskill = 1\n[b]\nupp = \"865\"\nskill = 2\n{variants}"),
    );

    let twins: String =
        (0..4).map(|n| format!("[strategies.s{n}]\nblock = true\nreroll = \"die <= 3\"\n")).collect();
    desk.write("twins.toml", format!("method = \"kb3-pools\"\n{twins}"));
    type Finds = fn(&str) -> bool;
    let studies: [(&str, Finds); 3] = [
        ("compare idle.toml", |said| {
            said.matches("there is no clear difference in who wins, length, deaths or stalemates.").count()
                < 5
                || said.contains("bookkeeping")
        }),
        ("run bar-brawl --method kb3-quick --vary a.int=1..12", |said| !said.contains("no clear difference")),
        ("tournament twins.toml --strategies s0,s1,s2,s3", |said| {
            said.matches("no clear difference between the strategies").count() < 2
        }),
    ];

    for (study, finds) in studies {
        let found = (0..100)
            .into_par_iter()
            .filter(|seed| finds(&desk.says(&format!("{study} -n 500 --threads 1 --seed {seed}"))))
            .count();

        // At a true 5%, more than 11 in 100 comes once in 200 tries.
        assert!(found <= 11, "{study} found something in {found} of 100 runs");
    }
}
