//! The timings in tables, a chart and sentences.

use itertools::Itertools;

use super::{Timing, Timings};
use crate::prose::{counted, listed};
use crate::report::chart::{Bar, Bars, Chart, Ink, Plot};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Weight};
use crate::study::parts::MOST_GROUPS;
use crate::study::parts::charts::plots::MOST_BARS;

pub fn present(timings: &Timings, report: &mut Report) {
    let rows = timings.all();
    let runs = rows.first().map_or(0, |row| row.0.rates.len());
    report.title = "The speed of the core".to_string();
    report.subtitle = format!("On {}. Each figure is the median of {runs} interleaved runs.", timings.cpu);

    report.set_main("bench.csv", rows.iter().map(|timing| csv_row(timing, &timings.cpu)));
    report.table(on_one_thread(rows));
    report.table(by_threads(rows));
    report.chart(Chart::new(
        "bench",
        "Fights a second",
        format!("On {}. Whiskers span the runs.", timings.cpu),
        bars(rows),
    ));

    let mut speeds = rows.chunk_by(|one, other| name(one) == name(other)).take(MOST_GROUPS).map(speed);
    report.answer = speeds.next().unwrap_or_default().into();
    report.findings.add(Weight::Major, speeds.chain([floor(rows)]));
}

fn name(timing: &Timing) -> String {
    format!("{}, {}", timing.0.scenario, timing.method())
}

fn millions(rate: f64) -> String {
    format!("{:.*}", if rate < 1e6 { 3 } else { 1 }, rate / 1e6)
}

fn csv_row(timing: &Timing, cpu: &str) -> Row {
    let measured = &timing.0;
    let [slowest, fastest] = timing.spread();
    let [dice, rules, packing] = timing.shares();

    Row::default()
        .with("scenario", &measured.scenario)
        .with("method", timing.method())
        .with("simd", timing.simd())
        .with("threads", timing.threads())
        .with("fights", measured.fights)
        .with("runs", measured.rates.len())
        .with("fights_per_second", timing.fights_per_second())
        .with("fights_per_second_min", slowest)
        .with("fights_per_second_max", fastest)
        .with("ns_per_action", timing.nanoseconds_an_action())
        .with("actions_per_fight", measured.actions)
        .with("dice_per_fight", measured.dice)
        .with("dice_per_second", measured.dice_per_second)
        .with("dice_share", dice)
        .with("cpu", cpu)
        .with("rules_share", rules)
        .with("packing_share", packing)
        .with("steps_per_round", measured.steps_per_round)
        .with("machine_code", measured.profile.map(|it| it.is_machine_code))
        .with("seconds_to_compile", measured.profile.map(|it| it.seconds_to_compile))
}

fn by_threads(rows: &[Timing]) -> TextTable {
    let row = |timing: &Timing| {
        vec![
            name(timing),
            timing.simd().to_string(),
            timing.threads().to_string(),
            millions(timing.fights_per_second()),
            timing.spread().map(millions).join(" to "),
            format!("{:.2}", timing.nanoseconds_an_action()),
        ]
    };

    let columns = ["case", "level", "threads", "millions", "spread", "ns an action"];
    let note = "An action is an exchange in KB3. Its time is one thread's.";
    TextTable::new("Fights a second", columns, rows.iter().map(row)).noted(note)
}

fn on_one_thread(rows: &[Timing]) -> TextTable {
    let row = |timing: &Timing| {
        let profile = timing.0.profile;
        let cells = [
            Some(name(timing)),
            Some(timing.simd().to_string()),
            Some(millions(timing.fights_per_second())),
            profile.map(|it| if it.is_machine_code { "machine code" } else { "interpreted" }.to_string()),
            timing.0.steps_per_round.map(|steps| format!("{steps:.0}")),
            profile.map(|it| format!("{:.1}", 1e3 * it.seconds_to_compile)),
        ];
        let shares = timing.shares().map(|share| share.map(|share| format!("{:.0}%", 100.0 * share)));
        cells.into_iter().chain(shares).map(Option::unwrap_or_default).collect()
    };

    let columns =
        ["case", "level", "millions", "runs as", "steps", "ms to compile", "dice", "rules", "packing"];
    let note = "Millions are of fights a second. Steps are those of a round, each on 64 fights at once. Packing gathers \
        the fights that go on, and counts those that are over.";
    let rows = rows.iter().filter(|timing| timing.threads() == 1);
    TextTable::new("Where one thread's time goes", columns, rows.map(row)).noted(note)
}

fn bars(rows: &[Timing]) -> Plot {
    let levels = rows.iter().map(Timing::simd).unique().collect_vec();
    let ink = |simd: &str| Ink::series(1 + levels.iter().position(|&level| level == simd).unwrap_or(0));
    let bar = |timing: &Timing| Bar {
        value: timing.fights_per_second() / 1e6,
        interval: timing.spread().map(|rate| rate / 1e6),
        text: millions(timing.fights_per_second()),
        ink: ink(timing.simd()),
    };

    let group_name = |timing: &Timing| format!("{}, {}", name(timing), counted(timing.threads(), "thread"));
    let groups = rows.iter().map(group_name).unique().take(MOST_BARS).map(|group| {
        let bars = rows.iter().filter(|timing| group_name(timing) == group).map(bar).collect();
        (group, bars)
    });

    Plot::Bars(Bars {
        axis: "Millions of fights a second".into(),
        reach: 0.0,
        legend: levels.iter().map(|&level| (level.to_string(), ink(level))).collect(),
        groups: groups.collect(),
    })
}

/// How fast one case is at the best level.
fn speed(of_case: &[Timing]) -> String {
    let one = &of_case[0];
    let all = of_case.iter().rfind(|timing| timing.simd() == one.simd()).unwrap_or(one);
    let scaling = match all.threads() {
        ..=1 => String::new(),
        threads => format!(
            ", and {:.2} times that on {threads} threads",
            all.fights_per_second() / one.fights_per_second()
        ),
    };

    let rate = millions(one.fights_per_second());
    format!(
        "This CPU does {rate} million fights of {} a second on one thread with {}{scaling}.",
        format_args!("{} ({})", one.0.scenario, one.method()),
        one.simd()
    )
}

fn floor(rows: &[Timing]) -> String {
    let each_level = rows.iter().unique_by(|timing| timing.simd());
    let floors = each_level
        .map(|timing| format!("{:.1} billion with {}", timing.0.dice_per_second / 1e9, timing.simd()));

    format!("The floor: the dice that one thread can make in a second are {}.", listed(floors, 5))
}
