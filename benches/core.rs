//! Fights a second for the twin and each SIMD level, and the cost of the core's parts. All but `tuning` and `rating` run on
//! one thread. `benches/ratios.py` turns a run of these into ratios.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

#[allow(dead_code, unused_imports, reason = "the tests use the rest of it")]
#[path = "../tests/all/twin/mod.rs"]
mod twin;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fracas::internal::engine::{Allowance, BLOCK, Block, Detail, Halt, Item, SHARED_BLOCKS};
use fracas::internal::lanes::Backend;
use fracas::internal::rules::Case;
use fracas::study::rate::Rate;
use fracas::study::tune::Tune;
use fracas::{Options, Scenario};

static HALT: Halt = Halt::new();

fn case(name: &str, changes: &[(&str, &str)]) -> Case {
    let scenario =
        Scenario::open(format!("{}/tests/all/reference/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
    fracas::internal::cases(&changes.iter().fold(scenario, |scenario, (key, value)| scenario.set(key, value)))
        .unwrap()
        .remove(0)
}

/// So many `fights`, by the case's own code.
fn block(case: &Case, backend: Backend, fights: u64) -> Block<'_> {
    let total = SHARED_BLOCKS * BLOCK + fights;
    Block {
        case,
        seed: 1,
        case_number: 0,
        number: SHARED_BLOCKS,
        total,
        members: case.duel().is_none(),
        backend,
        halt: &HALT,
    }
}

fn name_of(backend: Backend) -> String {
    if backend.interprets { backend.simd.to_string() } else { format!("{}-code", backend.simd) }
}

/// Times fresh blocks, so that the branch predictor cannot learn one. `count` is what a block's rate is of.
fn time(c: &mut Criterion, [group, name]: [&str; 2], count: u64, mut block: Block) {
    c.benchmark_group(group).throughput(Throughput::Elements(count)).bench_function(name, |b| {
        b.iter(|| {
            block.seed += 1;
            block.tally()
        })
    });
}

fn best(case: &Case) -> Block<'_> {
    block(case, Backend::best(), BLOCK)
}

fn actions(block: &Block) -> u64 {
    Detail::of(block).unwrap().items[&Item::Actions].sum
}

fn rounds_of(block: &Block) -> u64 {
    Detail::of(block).unwrap().items[&Item::Rounds].sum
}

fn duels(c: &mut Criterion) {
    for name in ["kb3-quick-brawl", "kb3-pools-brawl", "ct-book-rifles", "ct-round-melee", "ct-round-pistols"]
    {
        let case = case(name, &[]);
        let mut seed = 0;
        c.benchmark_group(name).throughput(Throughput::Elements(BLOCK)).bench_function("twin", |b| {
            b.iter(|| {
                seed += 1;
                twin::tally(black_box(&case), [(), ()], BLOCK, seed)
            })
        });

        for backend in Backend::available() {
            time(c, [name, &name_of(backend)], BLOCK, block(&case, backend, BLOCK));
        }
        time(c, [name, "shared-code"], BLOCK, Block { number: 0, ..best(&case) });
        dice_alone(c, name, &case);
    }
}

/// The limit: how many fights a second there would be if they took nothing but their dice.
fn dice_alone(c: &mut Criterion, name: &str, case: &Case) {
    for backend in Backend::available().into_iter().filter(|backend| backend.compiles()) {
        let block = block(case, backend, BLOCK);
        let (drawn, mut dice) = (block.dice_drawn(), block.dice());

        c.benchmark_group(name)
            .throughput(Throughput::Elements(BLOCK))
            .bench_function(format!("{}-dice", backend.simd), |b| b.iter(|| dice.pass_over(drawn)));
    }
}

/// Cases that are nearly all one part of the rules, timed by the exchange or action.
fn parts(c: &mut Criterion) {
    let unscathed = [
        ("rules.counter-blows", "false"),
        ("a.skill", "0"),
        ("b.skill", "0"),
        ("rules.armor", "to-hit"),
        ("a.armor", "combat"),
        ("b.armor", "combat"),
    ];

    let all_hits =
        [("rules.hit-on", "-10"), ("rules.first-blood", "false"), ("a.upp", "ZZZ"), ("b.upp", "ZZZ")];
    for (name, case) in
        [("exchange", case("kb3-quick-brawl", &unscathed)), ("wounds", case("ct-book-rifles", &all_hits))]
    {
        time(c, ["parts", name], actions(&best(&case)), best(&case));
    }
}

/// The same fights with the strategy built in, written at length, and in lanes wider than they need.
fn conditions(c: &mut Criterion) {
    let written = [
        ("strategies.long.block", "cost <= defence_left or counters and threat > 0"),
        ("strategies.long.reroll", "die <= 3 and fatigue + 1 > 0"),
        ("a.strategy", "long"),
        ("b.strategy", "long"),
    ];

    // It changes no fight, but no byte holds it.
    let wide = [("house-rules.wide.damage-dm", "1000 if throw > 12 and margin > 17")];
    for (name, changes) in [("built-in", &[][..]), ("written", &written), ("wide", &wide)] {
        time(c, ["conditions", name], BLOCK, best(&case("kb3-pools-brawl", changes)));
    }
}

fn teams(c: &mut Criterion) {
    for name in ["team-ct-round", "team-ct-book", "team-kb3-pools"] {
        time(c, ["teams", name], BLOCK, best(&case(name, &[])));
    }

    for count in ["3", "32"] {
        let case = case("ct-round-melee", &[("a.count", count), ("b.count", count)]);
        let block = block(&case, Backend::best(), 1024);
        time(c, ["team-actions", count], actions(&block), block);
    }
}

/// The quick brawl with so many house rules, each unlike the others.
fn with_rules(count: usize) -> Case {
    const EFFECTS: [&str; 4] = ["attack-dm", "defence-dm", "damage-dm", "soak"];
    const VALUES: [&str; 4] = ["str", "dex", "foe_end", "round"];

    let rule = |nth: usize| {
        let key = format!("house-rules.rule-{nth}.{}", EFFECTS[nth % 4]);
        (key, format!("1 if {} == {}", VALUES[nth / 4 % 4], 2 + nth / 16))
    };
    let rules: Vec<_> = (0..count).map(rule).collect();
    case("kb3-quick-brawl", &rules.iter().map(|(key, formula)| (&**key, &**formula)).collect::<Vec<_>>())
}

/// The quick brawl as it is, with both UPPs rolled and with a designer's own rules, timed by the round.
fn rounds(c: &mut Criterion) {
    let cases = [
        ("fixed", case("kb3-quick-brawl", &[])),
        ("rolled", case("kb3-quick-brawl", &[("a.upp", "rolled"), ("b.upp", "rolled")])),
        ("house-rule", case("house-kb3-quick", &[])),
        ("luck", case("own-luck", &[])),
        ("event-die", case("own-event-die", &[])),
        ("6-rules", with_rules(6)),
        ("64-rules", with_rules(64)),
    ];

    for (name, case) in cases {
        time(c, ["rounds", name], rounds_of(&best(&case)), best(&case));
    }
}

/// Duels with several weapons and moves, and the same with one weapon at short range, timed by the round.
fn kit(c: &mut Criterion) {
    let stand = [("range", "short"), ("a.tactic", "stand"), ("b.tactic", "stand")];

    for (name, [a, b]) in [("kit-ct-book", ["cutlass", "carbine"]), ("kit-ct-round", ["shotgun", "claws"])] {
        let plain = [&stand[..], &[("a.weapon", a), ("b.weapon", b)]].concat();
        for (kind, case) in [("kit", case(name, &[])), ("plain", case(name, &plain))] {
            time(c, [name, kind], rounds_of(&best(&case)), best(&case));
        }
    }
}

/// An adventure, and each of its encounters fought apart, timed by the round.
fn adventure(c: &mut Criterion) {
    let whole = case("party-adventure", &[]);
    time(c, ["adventure", "whole"], rounds_of(&best(&whole)), best(&whole));

    // Each is fought as often as the adventure reaches it.
    let apart = whole.encounters_apart();
    let reached = best(&whole).tally().unwrap().encounters;
    let mut blocks: Vec<_> =
        apart.iter().zip(reached).map(|(case, it)| block(case, Backend::best(), it.reached)).collect();

    let total = blocks.iter().map(rounds_of).sum();
    c.benchmark_group("adventure").throughput(Throughput::Elements(total)).bench_function("apart", |b| {
        b.iter(|| {
            for block in &mut blocks {
                block.seed += 1;
                black_box(block.tally());
            }
        })
    });
}

fn exact(c: &mut Criterion) {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for name in ["kb3-quick-brawl", "ct-book-rifles"] {
        let case = case(name, &[]);
        let allowance = Allowance { memory: 1 << 30, halt: &HALT, advance: &|_| {} };
        c.benchmark_group("exact").sample_size(10).bench_function(name, |b| {
            b.iter(|| one_thread.install(|| fracas::internal::engine::solve(&[&case], allowance)))
        });
    }
}

/// Plans a sweep beside a chart and a roster that it hardly uses, all at 1 and at 10 times the size.
fn planning(c: &mut Criterion) {
    for size in [500, 5000] {
        let rows = |row: fn(u64) -> String| (0..size).map(row).collect::<String>();
        let chart = format!("name,like\n{}", rows(|n| format!("blade {n},sword\n")));
        let roster = format!("name,upp,weapon\n{}", rows(|n| format!("Hand {n},777777,blade {n}\n")));

        let scenario = Scenario::open("bar-brawl")
            .unwrap()
            .file("chart.csv", chart)
            .file("roster.csv", roster)
            .set("weapons-file", "chart.csv")
            .roster("roster.csv")
            .a("Hand 7")
            .vary("seed", &format!("1..{size}"));

        c.benchmark_group("planning")
            .sample_size(10)
            .throughput(Throughput::Elements(size))
            .bench_function(size.to_string(), |b| b.iter(|| fracas::internal::cases(&scenario).unwrap()));
    }
}

/// Tunes a duel to three targets among 10,000 candidates, and sweeps a hundredth of them with all their fights.
/// Both are timed by the candidate, on every core.
fn tuning(c: &mut Criterion) {
    let targets = [("length", [3.5, 4.5]), ("a_win", [0.7, 0.8]), ("stalemate", [0.0, 0.02])];
    let expects =
        targets.map(|(that, between)| format!("[[expect]]\nthat = '{that}'\nbetween = {between:?}\n"));
    let duel = Scenario::from_toml(&expects.concat())
        .unwrap()
        .a("777 skill=1")
        .b("777 skill=1")
        .set("method", "kb3-quick");

    let question =
        ["a.str", "a.end", "b.str", "b.end"].iter().fold(Tune::new(), |tune, key| tune.knob(key, "3..12"));
    c.benchmark_group("tuning")
        .sample_size(10)
        .throughput(Throughput::Elements(10_000))
        .bench_function("raced", |b| {
            b.iter(|| assert!(duel.ask(&question, &Options::new()).unwrap().answer().best().is_some()))
        });

    let sweep = duel.vary("a.str", "3..12").vary("b.end", "3..12");
    c.benchmark_group("tuning")
        .sample_size(10)
        .throughput(Throughput::Elements(100))
        .bench_function("swept", |b| b.iter(|| sweep.run(&Options::new()).unwrap()));
}

/// Rates 20 new items among the stock to half a point, on every core.
fn rating(c: &mut Criterion) {
    let like = |stock: &[&str]| stock.iter().map(|name| format!("my {name},{name},1\n")).collect::<String>();
    let weapons = [
        "club",
        "dagger",
        "foil",
        "cutlass",
        "sword",
        "spear",
        "pike",
        "revolver",
        "carbine",
        "rifle",
        "shotgun",
        "smg",
        "laser rifle",
        "autorifle",
    ];
    let armors = ["jack", "mesh", "cloth", "reflec", "ablat", "combat armor"];

    let supplement = Scenario::new()
        .file("weapons.csv", format!("name,like,piercing\n{}", like(&weapons)))
        .file("armor.csv", format!("name,like,shield\n{}", like(&armors)))
        .set("weapons-file", "weapons.csv")
        .set("armor-file", "armor.csv");

    c.benchmark_group("rating").sample_size(10).bench_function("20-items", |b| {
        b.iter(|| supplement.ask(&Rate::new(), &Options::new().precision(0.5)).unwrap())
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1)).nresamples(2000);
    targets = duels, parts, conditions, teams, rounds, kit, adventure, exact, planning, tuning, rating
}
criterion_main!(benches);
