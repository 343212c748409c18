//! Charts of how a few cases go, round by round and action by action.

use super::plots::percent_bar;
use crate::engine::detail::{Detail, Pools};
use crate::prose::counted;
use crate::report::Report;
use crate::report::chart::{Bars, Chart, Ink, Line, Lines, Panel, Plot, Point};
use crate::rules::{BodyPart, Outcome, Range, Side};
use crate::stats::Estimate;
use crate::study::odds::Odds;
use crate::study::parts::Names;
use crate::study::parts::outcomes::counters::{self, Course};
use crate::study::parts::words::english::range_name;
use crate::study::parts::words::wording::{rough, side_names};

fn by_round(y_label: &str, reach: f64, panels: Vec<Panel>) -> Plot {
    Plot::Lines(Lines {
        x_label: "Round".into(),
        y_label: y_label.into(),
        categories: Vec::new(),
        reach,
        panels,
    })
}

/// The percentage of all fights that each round from 1 to `last` ends with one of `outcomes`.
fn ending(odds: &Odds, outcomes: &[Outcome], last: i32) -> impl Iterator<Item = (f64, f64)> {
    let percents =
        odds.figures.by_round().map(|(_, ends)| 100.0 * outcomes.iter().map(|&it| ends[it]).sum::<f64>());
    (1..=last).map(f64::from).zip(percents.chain(std::iter::repeat(0.0)))
}

fn lengths(names: &Names, cases: &[Odds], last: i32) -> Chart {
    let line = |(number, odds): (usize, &Odds)| Line {
        name: format!("{} ({} stalemates)", names.full(&odds.entry), rough(odds.figures.stalemate())),
        ink: Ink::series(number),
        dash: number,
        points: ending(odds, &Outcome::ALL, last)
            .map(|(round, percent)| Point::plain(round, percent))
            .collect(),
    };

    let panels = vec![Panel { title: String::new(), lines: cases.iter().enumerate().map(line).collect() }];
    Chart::new(
        "lengths",
        "How long a fight takes",
        "",
        by_round("Fights that end in the round (%)", 0.0, panels),
    )
}

fn standing(names: &Names, cases: &[Odds], last: i32) -> Chart {
    let sides = side_names(cases);
    let line = |odds: &Odds, side: Side| {
        let mut left = 100.0;
        let mut points = vec![Point::plain(0.0, left)];
        for (round, fallen) in ending(odds, &[Outcome::win_for(side.other()), Outcome::BothDown], last) {
            left -= fallen;
            points.push(Point::plain(round, left.max(0.0)));
        }

        Line { name: sides[side].clone(), ink: Ink::SIDES[side], dash: side as usize, points }
    };

    let panel = |odds: &Odds| Panel {
        title: names.full(&odds.entry),
        lines: Side::ALL.map(|side| line(odds, side)).into(),
    };
    let plot =
        by_round("Still standing after the round (% of fights)", 100.0, cases.iter().map(panel).collect());
    Chart::new("standing", "Who still stands", "", plot)
}

fn pool_lines(detail: &Detail, side: Side, name: &str, last: i32) -> Vec<Line> {
    let line = |dash: usize, what: &str, sum: fn(Pools) -> u64| {
        let rounds = (1..=last).zip(&detail.pools).map(|(round, sides)| (round, sides[side]));
        let means = rounds
            .filter(|(_, sums)| sums.sheets > 0)
            .map(|(round, sums)| Point::plain(round.into(), sum(sums) as f64 / sums.sheets as f64));

        Line { name: format!("{name}: {what}"), ink: Ink::SIDES[side], dash, points: means.collect() }
    };

    vec![
        line(0, "fatigue", |sums| sums.fatigue),
        line(1, "defence left", |sums| sums.defence_left),
        line(2, "offence left", |sums| sums.offence_left),
    ]
}

fn pools(names: &Names, cases: &[Odds], last: i32) -> Option<Chart> {
    let sides = side_names(cases);
    let mut panels = Vec::new();

    for Odds { entry, .. } in cases {
        let Some(detail) = entry.detail.as_ref().filter(|detail| !detail.pools.is_empty()) else { continue };
        for side in Side::ALL {
            let title = format!("{}, {}", sides[side], names.full(entry));
            panels.push(Panel { title, lines: pool_lines(detail, side, &sides[side], last) });
        }
    }

    let plot = (!panels.is_empty()).then(|| by_round("Points as the round ends", 0.0, panels))?;
    Some(Chart::new(
        "pools",
        "Pools and fatigue, round by round",
        "Means over the fights that last into each round.",
        plot,
    ))
}

/// A panel for each counter in each case.
fn counters(names: &Names, cases: &[Odds], last: i32) -> Option<Chart> {
    const MOST_PANELS: usize = 16;
    let sides = side_names(cases);
    let mut panels = Vec::new();

    for Odds { entry, .. } in cases {
        for both in counters::courses(entry).chunks(Side::COUNT) {
            let line = |Course { side, means, .. }: &Course| {
                let shown = means.iter().filter(|(round, _)| *round <= last as usize);
                let points = shown.map(|&(round, mean)| Point::plain(round as f64, mean)).collect();
                Line { name: sides[*side].clone(), ink: Ink::SIDES[*side], dash: *side as usize, points }
            };
            let title = format!("{}, {}", both[0].counter, names.full(entry));
            panels.push(Panel { title, lines: both.iter().map(line).collect() });
        }
    }
    panels.truncate(MOST_PANELS);

    let plot = (!panels.is_empty()).then(|| by_round("Mean as the round ends", 0.0, panels))?;
    Some(Chart::new(
        "counters",
        "Counters, round by round",
        "Means over the fighters who stand as each round begins.",
        plot,
    ))
}

/// A line for each range that any round begins at, unless there is just the one.
fn range_lines(detail: &Detail, last: i32) -> Option<Vec<Line>> {
    let by_round = || (1..=last).zip(&detail.ranges);

    let line = |range: usize| {
        let percent =
            |fights: &[u64]| 100.0 * fights[range] as f64 / fights.iter().sum::<u64>().max(1) as f64;
        let points = by_round().map(|(round, fights)| Point::plain(round.into(), percent(fights))).collect();
        Line { name: range_name(range as i32), ink: Ink::series(range), dash: range, points }
    };
    let ranges = (0..=Range::COUNT).filter(|&range| by_round().any(|(_, fights)| fights[range] > 0));

    Some(ranges.map(line).collect::<Vec<_>>()).filter(|lines| lines.len() > 1)
}

fn ranges(names: &Names, cases: &[Odds], last: i32) -> Option<Chart> {
    let panel = |Odds { entry, .. }: &Odds| {
        let detail = entry.detail.as_ref().filter(|_| !entry.case.is_adventure())?;
        Some(Panel { title: names.full(entry), lines: range_lines(detail, last)? })
    };
    let panels: Vec<Panel> = cases.iter().filter_map(panel).collect();

    let plot =
        (!panels.is_empty()).then(|| by_round("Share of the fights that last so long (%)", 100.0, panels))?;
    Some(Chart::new(
        "ranges",
        "The range, round by round",
        "Between the two nearest foes, as each round begins.",
        plot,
    ))
}

/// Something that each side does in several kinds.
struct Spread {
    axis: &'static str,
    counts: fn(&Detail) -> [&[u64]; 2],
    kind_name: fn(usize) -> String,
}

const LOCATIONS: Spread = Spread {
    axis: "Share of the side's own hits (%)",
    counts: |detail| detail.locations.each_ref().map(|counts| &counts[..]),
    kind_name: |part| BodyPart::WORDS[part].replace('-', " "),
};

const ACTIONS: Spread = Spread {
    axis: "Share of rounds in which he acts (%)",
    counts: |detail| detail.actions.each_ref().map(Vec::as_slice),
    kind_name: |more| counted(more + 1, "action"),
};

impl Spread {
    /// Bars of each side's counts as shares, if there are any.
    fn plot(&self, names: &Names, cases: &[&Odds], sides: &[String; 2]) -> Option<Plot> {
        let mut groups = Vec::new();

        for Odds { entry, .. } in cases {
            let counts = (self.counts)(entry.detail.as_ref()?);
            for kind in 0..counts[Side::A].len().max(counts[Side::B].len()).min(12) {
                let bar = |side: Side| {
                    let total = counts[side].iter().sum::<u64>() as f64;
                    let count = counts[side].get(kind).map_or(0.0, |&count| count as f64);
                    (total > 0.0)
                        .then(|| percent_bar(Estimate::share(count / total, Some(total)), Ink::SIDES[side]))
                };

                let kind = (self.kind_name)(kind);
                let name = if cases.len() > 1 { format!("{}: {kind}", names.full(entry)) } else { kind };
                groups.push((name, Side::ALL.into_iter().filter_map(bar).collect::<Vec<_>>()));
            }
        }

        let has_bars = groups.iter().any(|(_, bars)| !bars.is_empty());
        let legend = sides.iter().cloned().zip(Ink::SIDES).collect();
        has_bars.then(|| Plot::Bars(Bars { axis: self.axis.to_string(), reach: 0.0, legend, groups }))
    }
}

pub fn add_charts(names: &Names, cases: &[Odds], report: &mut Report) {
    let nearly_all_over =
        |odds: &Odds| odds.figures.quantile(0.99).unwrap_or(odds.entry.case.rules.max_rounds);
    let last = cases.iter().map(nearly_all_over).max().unwrap_or(1);
    report.chart(lengths(names, cases, last));
    report.chart(standing(names, cases, last));

    // Late rounds are few fights, and their fatigue would flatten the pools.
    let mostly_over = cases.iter().filter_map(|odds| odds.figures.quantile(0.9)).max().unwrap_or(last);
    let charts =
        [pools(names, cases, mostly_over), counters(names, cases, mostly_over), ranges(names, cases, last)];
    charts.into_iter().flatten().for_each(|chart| report.chart(chart));

    let sides = side_names(cases);
    let with_location: Vec<_> =
        cases.iter().filter(|odds| odds.entry.case.method.profile().has_hit_location).collect();
    if let Some(plot) = LOCATIONS.plot(names, &with_location, &sides) {
        report.chart(Chart::new("locations", "Where the hits land", "By who made the attack.", plot));
    }

    let with_initiative: Vec<_> =
        cases.iter().filter(|odds| odds.entry.case.method.profile().has_initiative).collect();
    if let Some(plot) = ACTIONS.plot(names, &with_initiative, &sides) {
        report.chart(Chart::new(
            "actions",
            "Actions a round",
            "A round is cut short when the fight ends.",
            plot,
        ));
    }
}
