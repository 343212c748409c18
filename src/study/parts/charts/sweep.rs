//! Charts of side a's wins over the values of varied keys.

use std::collections::HashMap;

use itertools::Itertools;

use super::plots::{Edge, MOST_BARS, heat, intervals_note, percent_bar, share_tile};
use crate::order::Ordered;
use crate::prose::capitalized;
use crate::report::Report;
use crate::report::chart::{Bar, Bars, Chart, Ink, Line, Lines, Panel, Plot, Point, Tile, thinned};
use crate::report::table::TextTable;
use crate::rules::{Range, Side};
use crate::scenario::Figure;
use crate::scenario::read::text;
use crate::stats::Estimate;
use crate::study::odds::Odds;
use crate::study::parts::Names;
use crate::study::parts::outcomes::effects::{Effect, Effects, OfKey, mean_wins};
use crate::study::parts::words::labels;
use crate::study::parts::words::wording::{rough, rough_change, within};

const MOST_LINES: usize = 20;

/// A share for each value of a key.
pub struct Series<'a> {
    pub name: String,
    pub shares: Vec<(&'a str, Estimate)>,
}

/// A value of `key`, if it is an amount. The digits of a UPP are not.
pub fn amount(key: &str, value: &str) -> Option<f64> {
    value.parse().ok().filter(|n: &f64| n.abs() < 1e9 && !key.ends_with("upp") && !key.ends_with("current"))
}

/// Lines of a share over the values of `key`, which are numbers or else categories.
pub fn lines(key: &str, y_label: String, series: Vec<Series>) -> Plot {
    let values =
        series.iter().flat_map(|series| &series.shares).map(|&(value, _)| value).unique().collect_vec();
    let amounts: Option<Vec<f64>> = values.iter().map(|value| amount(key, value)).collect();
    let categories =
        if amounts.is_some() { Vec::new() } else { values.iter().map(ToString::to_string).collect() };

    let along = amounts.unwrap_or_else(|| (0..values.len()).map(|place| place as f64).collect());
    let along: HashMap<&str, f64> = values.into_iter().zip(along).collect();
    let point = |(value, share): (&str, Estimate)| Point {
        x: along[value],
        y: 100.0 * share.value,
        band: share.share_interval().map(|end| 100.0 * end),
    };

    let alone = series.len() == 1;
    let line = |(number, Series { name, shares }): (usize, Series)| Line {
        name,
        ink: if alone { Ink::SIDES[0] } else { Ink::series(number) },
        dash: number,
        points: thinned(
            shares.into_iter().map(point).ordered_by(|one, other| one.x.total_cmp(&other.x)).collect(),
        ),
    };

    let panel = Panel {
        title: String::new(),
        lines: series.into_iter().take(MOST_LINES).enumerate().map(line).collect(),
    };
    Plot::Lines(Lines { x_label: key.to_string(), y_label, categories, reach: 100.0, panels: vec![panel] })
}

/// Whether the values of `key` stand in an order that a line can follow.
fn have_order<'a>(key: &str, mut values: impl Iterator<Item = &'a str>) -> bool {
    values.all(|value| {
        amount(key, value).is_some() || text::damage(value).is_some() || value.parse::<Range>().is_ok()
    })
}

/// Bars, with the best value first.
fn sorted_bars(axis: String, series: &[Series]) -> Plot {
    let ink = |number| if series.len() == 1 { Ink::SIDES[0] } else { Ink::series(number) };
    let bars = series.iter().enumerate().flat_map(|(number, series)| {
        series.shares.iter().map(move |&(value, share)| (value, percent_bar(share, ink(number))))
    });
    let mut by_value = bars.into_group_map();

    let values = series[0].shares.iter().ordered_by(|(_, one), (_, other)| other.value.total_cmp(&one.value));
    let groups =
        values.filter_map(|&(value, _)| Some((labels::value(value).to_string(), by_value.remove(value)?)));
    let legend = series
        .iter()
        .enumerate()
        .filter(|_| series.len() > 1)
        .map(|(number, series)| (series.name.clone(), ink(number)));

    Plot::Bars(Bars {
        axis,
        reach: 100.0,
        legend: legend.collect(),
        groups: groups.take(MOST_BARS).collect(),
    })
}

fn series_name(names: &Names, cases: &[Odds]) -> String {
    names.series(&cases[0].entry)
}

fn effect_chart(
    names: &Names,
    effects: &Effects,
    OfKey { key, effects: by_series }: &OfKey,
    file: String,
) -> Chart {
    let series = effects.series.iter().zip(by_series).map(|(cases, effect)| Series {
        name: series_name(names, cases),
        shares: effect.levels.iter().map(|level| (&*level.value, level.wins)).collect(),
    });
    let series = series.collect_vec();

    let a = &names.sides[Side::A];
    let axis = format!("{a} wins (% of fights)");
    let is_ordered = have_order(&names.record.keys[*key], series[0].shares.iter().map(|&(value, _)| value));
    let notes = [
        (names.keys.len() > 1).then(|| "On average over all else that varies.".to_string()),
        (!is_ordered && series[0].shares.len() > MOST_BARS)
            .then(|| format!("These are the best {MOST_BARS}.")),
        Some(intervals_note(if is_ordered { "Bands" } else { "Whiskers" }, &effects.series[0][0])),
    ];

    let plot = if is_ordered {
        lines(&capitalized(&names.keys[*key]), axis, series)
    } else {
        sorted_bars(axis, &series)
    };
    Chart::new(
        file,
        format!("How often {} wins, by {}", within(a), names.keys[*key]),
        notes.into_iter().flatten().join(" "),
        plot,
    )
}

fn importance_chart(names: &Names, effects: &Effects) -> Chart {
    let bar = |(number, effect): (usize, &Effect)| {
        let spread = effect.spread();
        Bar {
            value: 100.0 * spread.value(),
            interval: spread.interval().map(|end| 100.0 * end.max(0.0)),
            text: rough_change(spread).replace('+', ""),
            ink: Ink::series(number),
        }
    };
    let group =
        |key: &OfKey| (capitalized(&names.keys[key.key]), key.effects.iter().enumerate().map(bar).collect());

    let bars = Bars {
        axis: format!(
            "From its worst value to its best, in {} (percentage points)",
            names.figure(Figure::AWin)
        ),
        reach: 0.0,
        legend: effects
            .series
            .iter()
            .enumerate()
            .map(|(number, cases)| (series_name(names, cases), Ink::series(number)))
            .collect(),
        groups: effects.keys.iter().map(group).collect(),
    };
    Chart::new(
        "sweep-keys",
        "What matters most",
        "Each is on average over all else that varies.",
        Plot::Bars(bars),
    )
}

/// A map over two of the varied keys.
fn map(names: &Names, keys: [usize; 2], cases: &[Odds]) -> Plot {
    let wins: HashMap<_, _> =
        mean_wins(cases, |odds| keys.map(|key| odds.entry.values[key].clone())).into_iter().collect();
    let values =
        keys.map(|key| cases.iter().map(|odds| odds.entry.values[key].clone()).unique().collect_vec());
    let tile = |row: usize, column: usize| {
        let share = wins.get(&[values[0][row].clone(), values[1][column].clone()]);
        share.map_or(Tile::default(), |&share| share_tile(share))
    };

    let headings = keys.map(|key| capitalized(&names.keys[key]));
    let shown = values
        .each_ref()
        .map(|values| values.iter().map(|value| labels::value(value).to_string()).collect_vec());
    let [rows, columns] = [0, 1].map(|edge| Edge { label: &headings[edge], names: &shown[edge] });
    Plot::Heat(heat(rows, columns, tile))
}

/// For each method or variant, a map of the two keys that matter most.
fn add_maps(names: &Names, effects: &Effects, report: &mut Report) {
    let [first, second, others @ ..] = &effects.keys[..] else { return };
    let keys = [first.key.min(second.key), first.key.max(second.key)];
    let title = format!(
        "How often {} wins, by {} and {}",
        within(&names.sides[Side::A]),
        names.keys[keys[0]],
        names.keys[keys[1]]
    );
    let averaged = if others.is_empty() { "" } else { ", on average over all else that varies" };

    for (cases, number) in effects.series.iter().zip(1..) {
        let file = if effects.series.len() == 1 { "sweep".to_string() } else { format!("sweep-{number}") };
        let note = format!("Percent of fights under {}{averaged}.", series_name(names, cases));
        report.chart(Chart::new(file, &title, note, map(names, keys, cases)));
    }
}

/// The worst and the best value of each key.
pub fn table(names: &Names, effects: &Effects) -> TextTable {
    let row = |key: &OfKey, cases: &[Odds], effect: &Effect| {
        let series = if effects.series.len() > 1 { series_name(names, cases) } else { String::new() };
        let ends = effect.ends().map(|end| [labels::value(&end.value).to_string(), rough(end.wins)]);
        [&[capitalized(&names.keys[key.key]), series][..], ends.as_flattened()].concat()
    };
    let rows = effects.keys.iter().flat_map(|key| {
        effects.series.iter().zip(&key.effects).map(move |(cases, effect)| row(key, cases, effect))
    });

    let note = format!("These are {}, on average over all else that varies.", names.figure(Figure::AWin));
    TextTable::new("What matters most", ["what varies", "under", "worst", "wins", "best", "wins"], rows)
        .compact()
        .noted(note)
}

/// Which keys matter most, what each does, and the first two together.
pub fn add_charts(names: &Names, cases: &[Odds], report: &mut Report) {
    let effects = Effects::of(names, cases);
    if let [alone] = &effects.keys[..] {
        return report.chart(effect_chart(names, &effects, alone, "sweep".to_string()));
    }

    // Two keys fit on a map, which then says it all.
    if effects.keys.len() == 2 {
        add_maps(names, &effects, report);
    }
    report.chart(importance_chart(names, &effects));
    for key in &effects.keys {
        report.chart(effect_chart(names, &effects, key, format!("sweep-by-{}", names.record.keys[key.key])));
    }
    if effects.keys.len() > 2 {
        add_maps(names, &effects, report);
    }
}
