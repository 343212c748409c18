//! The columns that many CSV files share, and the table of outcomes.

use crate::report::Report;
use crate::report::table::{Row, Table, TextTable};
use crate::rules::{Harm, Outcome, Side};
use crate::run::Figures;
use crate::scenario::Figure;
use crate::stats::{Difference, Estimate};
use crate::study::odds::{EntryRef, Odds};
use crate::study::parts::Names;
use crate::study::parts::words::wording;
use crate::study::parts::words::wording::{percent, rough, side_names};

pub const SUMMARY: &str = "summary.csv";

/// A figure and the ends of its interval, as `name`, `name_lo` and `name_hi`.
pub fn with_ends(name: &str, value: Option<f64>, ends: Option<[f64; 2]>) -> Row {
    Row::default()
        .with(name.to_string(), value)
        .with(format!("{name}_lo"), ends.map(|[low, _]| low))
        .with(format!("{name}_hi"), ends.map(|[_, high]| high))
}

pub fn share_columns(name: &str, share: Option<Estimate>) -> Row {
    with_ends(name, share.map(|share| share.value), share.map(Estimate::share_interval))
}

pub fn difference_columns(name: &str, difference: Option<Difference>) -> Row {
    with_ends(
        &format!("{name}_diff"),
        difference.map(Difference::value),
        difference.map(Difference::interval),
    )
}

/// The figures of summary.csv.
pub fn figure_columns(figures: Option<&Figures>) -> Row {
    use Figure::*;

    let estimate = |figure| figures.and_then(|figures| figures.get(figure));
    let values = |list: &[Figure]| {
        list.iter()
            .fold(Row::default(), |row, &figure| row.with(figure.word(), estimate(figure).map(|it| it.value)))
    };
    let rounds = |figure: Figure| {
        let interval = estimate(figure).map(Estimate::interval).map(|[low, high]| [low.max(1.0), high]);
        with_ends(figure.word(), estimate(figure).map(|rounds| rounds.value), interval)
    };
    let quantile =
        |figure: Figure| Row::default().with(figure.word(), estimate(figure).map(|it| it.value as i32));

    Row::default()
        .with("fights", figures.and_then(|figures| figures.fights))
        .and(share_columns(AWin.word(), estimate(AWin)))
        .and(share_columns(BWin.word(), estimate(BWin)))
        .and(values(&[BothDown, Stalemate, ADead, BDead, ASerious, BSerious]))
        .and(rounds(MeanRounds))
        .and(quantile(MedianRounds))
        .and(quantile(P90Rounds))
        .and(values(&[AUnconscious, BUnconscious, ARouted, BRouted]))
        .and(rounds(Length))
}

pub fn summary_row(names: &Names, entry: &EntryRef) -> Row {
    let row = names.head_columns(entry).and(figure_columns(entry.figures().as_ref()));
    if names.record.partial { row.with("partial", true) } else { row }
}

/// A table with the rows that `rows_of` makes for each of `entries`.
fn by_case(names: &Names, entries: Vec<EntryRef>, rows_of: fn(&Names, &EntryRef) -> Vec<Row>) -> Table {
    let inquiry = names.inquiry.boxed();

    Table::Long(Box::new(move |write| {
        let names = Names::of(&*inquiry);
        entries.iter().flat_map(|entry| rows_of(&names, entry)).try_for_each(write)
    }))
}

/// Adds such a table as a CSV file, for the cases that have been fought and that are `wanted`, unless there are none.
pub fn add_by_case(
    name: &str,
    names: &Names,
    wanted: impl Fn(&EntryRef) -> bool,
    rows_of: fn(&Names, &EntryRef) -> Vec<Row>,
    report: &mut Report,
) {
    let mut entries = names.inquiry.entries();
    entries.retain(|entry| (entry.tally.is_some() || entry.exact.is_some()) && wanted(entry));

    if !entries.is_empty() {
        report.files.push(by_case(names, entries, rows_of).into_draft(name));
    }
}

pub fn summary(names: &Names) -> Table {
    by_case(names, names.inquiry.entries(), |names, entry| vec![summary_row(names, entry)])
}

/// The share of all fights that each round decides, and the share that is undecided after it.
fn round_rows(names: &Names, entry: &EntryRef) -> Vec<Row> {
    let Some(figures) = entry.figures() else { return Vec::new() };

    // A case with no decided fight still gets a row.
    let mut rounds: Vec<_> = figures.by_round().collect();
    rounds.resize(rounds.len().max(1), (1, [0.0; _]));

    let head = names.head_columns(entry);
    let mut undecided = figures.stalemate().value;
    let mut rows = Vec::new();
    for (round, ends) in rounds.into_iter().rev() {
        let row = head.clone().with("round", round);
        let row = Outcome::ALL.into_iter().fold(row, |row, outcome| row.with(outcome.word(), ends[outcome]));
        rows.push(row.with("undecided", undecided));
        undecided += ends.iter().sum::<f64>();
    }

    rows.reverse();
    rows
}

pub fn add_rounds(names: &Names, report: &mut Report) {
    add_by_case("rounds.csv", names, |_| true, round_rows, report);
}

/// Makes summary.csv the main table.
pub fn add_summary_and_rounds(names: &Names, report: &mut Report) {
    report.main_name = SUMMARY;
    report.main = summary(names);
    add_rounds(names, report);
}

/// The headings of the columns that name a row: `series`, and the varied keys.
pub fn name_headings(names: &Names, series: &str) -> Vec<String> {
    [&[series.to_string()], &names.keys[..]].concat()
}

pub fn name_cells(names: &Names, entry: &EntryRef) -> Vec<String> {
    let values =
        entry.values.iter().map(|value| crate::study::parts::words::labels::value(value).to_string());
    [names.series(entry)].into_iter().chain(values).collect()
}

pub fn outcomes(names: &Names, cases: &[Odds]) -> TextTable {
    let [a, b] = side_names(cases).map(|name| format!("{name} wins"));
    let headings =
        [&a, &b, "margin", "both down", "stalemate", "rounds", "dead", "seriously wounded"].map(String::from);
    let any_both_down = cases.iter().any(|odds| odds.both_down().value > 0.0);

    let row = |Odds { entry, figures }: &Odds| {
        let wins = Side::ALL.map(|side| figures.win(side));
        let both_down =
            if any_both_down { percent(figures.outcome(Outcome::BothDown)) } else { String::new() };
        let harms = [Harm::Dead, Harm::Serious]
            .map(|harm| Side::ALL.map(|side| rough(figures.harm(side, harm))).join(" / "));

        let others = [
            wording::margin(wins),
            both_down,
            percent(figures.stalemate()),
            wording::number(figures.length()),
        ];
        itertools::chain!(name_cells(names, entry), wins.map(percent), others, harms).collect()
    };

    TextTable::new(
        "Who wins",
        name_headings(names, "method").into_iter().chain(headings),
        cases.iter().map(row),
    )
    .compact()
    .noted("The last two give the chance for anyone on side a, and then for anyone on side b.")
}
