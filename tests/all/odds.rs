//! The odds are right, and do not depend on how they are computed.

use fracas::internal::Figures;
use fracas::internal::engine::{Block, Observer, Tally};
use fracas::internal::lanes::Backend;
use fracas::internal::rules::{ct, ct_round, fight, kb3, table};
use fracas::{Options, Scenario};

use crate::support::*;

fn expected() -> Vec<Row> {
    rows(include_str!("reference/expected.csv"))
}

#[test]
fn the_reference_scenarios_agree_with_an_independent_simulator() {
    for row in expected() {
        let name = &row["scenario"];
        let fights = 1_000_000;
        let case = case_of(&reference(name));
        let first = Block { members: false, ..block(&case, 1, fights) };
        let figures = Figures::sampled(&all_blocks(first, |block| block.tally()), &case).unwrap();
        let spread = 1.0 / fights as f64 + 1.0 / figure(&row, "fights");

        for column in [
            "a_win",
            "b_win",
            "both_down",
            "stalemate",
            "a_dead",
            "b_dead",
            "a_serious",
            "b_serious",
            "a_routed",
            "b_routed",
            "mean_rounds",
        ] {
            let ours = figures.get(column.parse().unwrap()).unwrap().value;
            let theirs = figure(&row, column);
            let variance = match column {
                "mean_rounds" => figure(&row, "sd_rounds").powi(2) / (1.0 - figure(&row, "stalemate")),
                _ => ours.max(theirs) * (1.0 - ours.min(theirs)),
            };

            assert!(
                (ours - theirs).abs() <= 4.5 * (variance * spread).sqrt(),
                "{name}: {column} is {ours}, not {theirs}"
            );
        }
    }
}

#[test]
fn every_back_end_and_thread_count_writes_the_same_bytes() {
    let desk = Desk::new();
    for (number, fight) in
        ["compare bar-brawl", "run melee-example --vary a.skill=0,1", "run firefight"].iter().enumerate()
    {
        let files = |flags: String| {
            let out = format!("{number} {flags}");
            let printed = desk.ok(&format!("{fight} -n 20000 {flags} --out '{out}'")).out;
            (printed, desk.files(&out))
        };

        let first = files("--threads 1".into());

        for (backend, threads) in Backend::available().into_iter().zip([2, 3, 7, 16].into_iter().cycle()) {
            let interpret = if backend.interprets { " --interpret" } else { "" };
            let flags = format!("--simd {} --threads {threads}{interpret}", backend.simd);
            assert_eq!(files(flags), first, "{fight} with {backend:?}");
        }
    }
}

#[test]
fn it_fights_exactly_as_often_as_it_is_told() {
    for (scenario, fights) in ["bar-brawl", "melee-example"]
        .into_iter()
        .flat_map(|name| [1, 63, 1_000_003].map(|n| (name, n)))
        .chain([("bar-room", 63)])
    {
        let case = case_of(&Scenario::open(scenario).unwrap());
        let tally = all_blocks(Block { members: false, ..block(&case, 1, fights) }, |block| block.tally());
        assert!(tally.fights == fights && tally.adds_up(), "{scenario} {fights}");
        let results = Scenario::open(scenario).unwrap().run(&Options::new().fights(fights)).unwrap();
        assert!(results.cases().iter().all(|odds| odds.fights() == Some(fights)));
    }
}

#[test]
fn counts_stay_right_past_two_to_the_32() {
    let case = case_of(&reference("ct-book-rifles"));
    let mut tally = tally(&case, 1, 1000);
    let share = Figures::sampled(&tally, &case).unwrap().a_win().value;
    (0..24).for_each(|_| tally.merge(&tally.clone()));
    assert!(tally.fights == 1000 << 24 && tally.adds_up());
    assert_eq!(Figures::sampled(&tally, &case).unwrap().a_win().value, share);
    let far = |number| Block { number, ..block(&case, 1, (1 << 40) + 5) }.tally().unwrap();
    assert_eq!((far(1 << 18).fights, far(1 << 26).fights), (16_384, 5));
    assert_ne!(far(1 << 18), far(0));
}

/// If this fails, the dice that a seed gives have changed: raise `STREAM_VERSION`, and then these sums.
#[test]
fn the_dice_stream_is_pinned() {
    let sum = |row: &Row| {
        crc32fast::hash(
            serde_json::to_string(&tally(&case_of(&reference(&row["scenario"])), 2001, 20_000))
                .unwrap()
                .as_bytes(),
        )
    };

    let sums: Vec<_> = expected().iter().map(|row| format!("{:08x} {}", sum(row), row["scenario"])).collect();
    insta::assert_snapshot!(format!("stream-{}", fracas::internal::engine::STREAM_VERSION), sums.join("\n"));
}

fn mirrored(tally: &Tally) -> Tally {
    let mut mirror = tally.clone();
    mirror.counts.rounds.iter_mut().for_each(|round| round.swap(0, 1));
    mirror.counts.harm.reverse();
    mirror.counts.routed.reverse();
    mirror
}

#[test]
fn mirror_matches_are_even() {
    for (method, count) in ["kb3-quick", "kb3-pools", "ct-round", "ct-book"]
        .into_iter()
        .flat_map(|method| [(method, 1), (method, 3)])
    {
        let fighter = format!("{count}x 877777 Sword-1, jack");
        let case = case_of(&duel(method, &fighter, &fighter, ""));
        assert_samples_agree(&tally(&case, 1, 30_000), &mirrored(&tally(&case, 2, 30_000)), &(method, count));
    }
}

#[test]
fn swapping_the_sides_swaps_the_odds() {
    let cases = expected().into_iter().map(|row| case_of(&reference(&row["scenario"])));

    for case in cases.filter(|case| !case.is_adventure()) {
        assert_samples_agree(&tally(&case, 1, 30_000), &mirrored(&tally(&case.swapped(), 2, 30_000)), &case);
    }
}

/// Follows who is out of one fight.
#[derive(Clone, Copy, Default)]
struct Casualties {
    out: u64,
    /// By the book, those who stood as the round began still act, and are still hit.
    out_as_round_began: u64,
}

struct Referee {
    fights: Vec<Casualties>,
    by_the_book: bool,
    exits: u64,
}

impl Observer for Referee {
    fn hear(&mut self, fight: usize, event: &dyn table::Event) {
        let Casualties { out, out_as_round_began } = &mut self.fights[fight];
        let barred = if self.by_the_book { *out_as_round_began } else { *out };

        match event.get() {
            Some(fight::Event::Round(_)) => *out_as_round_began = *out,
            Some(fight::Event::Wounded { who, after, .. }) => *out |= u64::from(after.contains(&0)) << who,
            Some(fight::Event::Fled { who }) => *out |= 1 << who,
            Some(fight::Event::End { .. }) => self.exits += u64::from(out.count_ones()),
            _ => {}
        }
        match event.get() {
            Some(kb3::Event::Hazard { who, fell: true, .. }) => *out |= 1 << who,
            Some(kb3::Event::Attack { who, foe, .. }) => assert_eq!(*out & (1 << who | 1 << foe), 0),
            _ => {}
        }
        match event.get() {
            Some(ct::Event::Action { who, foe, deed, .. }) => {
                assert!(barred >> who & 1 == 0 && (barred >> foe & 1 == 0 || deed == ct::Deed::Reload))
            }
            Some(ct::Event::Moved { who, .. } | ct::Event::Takes { who, .. }) => {
                assert_eq!(barred >> who & 1, 0)
            }
            _ => {}
        }

        use ct_round::Event::{Check, Initiative};
        if let Some(Check { who, .. } | Initiative { who, .. }) = event.get() {
            assert_eq!(barred >> who & 1, 0);
        }
    }
}

#[test]
fn nobody_who_is_down_or_gone_acts_or_is_attacked() {
    for name in ["team-ct-book", "team-ct-round", "team-kb3-pools"] {
        let case = case_of(&reference(name).set("rules.greater-success", "hazard"));
        let fights = vec![Casualties::default(); 3000];
        let mut referee = Referee { fights, by_the_book: name == "team-ct-book", exits: 0 };

        block(&case, 1, 3000).watch(&mut referee);
        assert!(referee.exits > 6000, "{name}");
    }
}

#[test]
fn no_team_fight_allocates() {
    for name in ["team-ct-book", "team-ct-round", "team-kb3-pools"] {
        let case = case_of(&reference(name));
        block(&case, 1, 1).tally();

        // The list of rounds grows a few times more, and more queues are used.
        let allocations = [1, 16_000]
            .map(|fights| allocation_counter::measure(|| drop(block(&case, 1, fights).tally())).count_total);

        assert!(allocations[0] > 0 && allocations[1] < allocations[0] + 10, "{name}: {allocations:?}");
    }
}

#[test]
fn a_round_ends_with_the_highest_end_and_endless_ammunition() {
    let scenario = duel(
        "ct-round",
        "ZZZZ body pistol, battle dress, fire=panic",
        "ZZZZ body pistol, battle dress",
        "rules.ammo=false",
    );

    assert_eq!(scenario.run(&Options::new().fights(200)).unwrap().cases()[0].stalemate().value, 1.0);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn every_reference_runs_as_machine_code_where_there_is_avx2() {
    for row in expected() {
        let case = case_of(&reference(&row["scenario"]));
        for (block, backend) in itertools::iproduct!(shared_and_own(block(&case, 1, 1)), Backend::available())
        {
            let is_machine_code = fracas::internal::engine::is_machine_code(&Block { backend, ..block });
            assert_eq!(is_machine_code, !backend.interprets, "{}", row["scenario"]);
        }
    }
    assert_eq!(Backend::best().compiles(), is_x86_feature_detected!("avx2"));
}
