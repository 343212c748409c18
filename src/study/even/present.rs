//! The closest value in tables, charts and sentences.

use super::analyse::{Balance, Candidate, OfCase};
use super::plan::Aim;
use crate::claim::Claim;
use crate::prose::{any_listed, capitalized};
use crate::report::Report;
use crate::report::chart::Chart;
use crate::report::table::{Row, TextTable};
use crate::rules::Side;
use crate::study::parts::charts::sweep;
use crate::study::parts::charts::sweep::Series;
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::size::FELT;
use crate::study::parts::words::wording::{ADVENTURE_SIDES, interval, percent, side_names, whole, within};
use crate::study::parts::{Conclusion, Names, shown_groups};

pub fn present(Balance { aim, cases }: &Balance, names: &Names, report: &mut Report) {
    let key = &aim.key;
    report.set_main("even.csv", cases.iter().flat_map(|case| csv_rows(key, case, names)));

    let key = &names.key(key);
    let mut conclusions = Vec::new();
    let goal = match aim.target {
        Some(share) => format!("{}% wins for {}", (1e6 * share).round() / 1e4, within(&names.sides[Side::A])),
        None => "an even fight".to_string(),
    };

    for case in shown_groups(cases, report) {
        let Candidate { value, odds, .. } = &case.candidates[case.closest];
        let entry = &odds.entry;
        conclusions.push(conclusion(key, &goal, aim, case));
        report.table(neighbours(names.titled(&format!("Closest to {goal}"), entry), key, case));

        let shares = case.candidates.iter().map(|each| (each.value(), each.odds.figures.a_win())).collect();
        let y_label = format!("{} wins (% of fights)", entry.case.side_name(Side::A));
        report.chart(Chart::new(
            names.file("even", entry),
            names.titled(&format!("Every value of {key}"), entry),
            format!("At {value} it comes closest to {goal}."),
            sweep::lines(&capitalized(key), y_label, vec![Series { name: String::new(), shares }]),
        ));
    }
    names.conclude(report, conclusions);
}

fn csv_rows(key: &str, case: &OfCase, names: &Names) -> Vec<Row> {
    let row = |(place, Candidate { value, odds, .. }): (usize, &Candidate)| {
        names
            .case_columns(&odds.entry)
            .with(key.to_string(), value)
            .and(tables::figure_columns(Some(&odds.figures)))
            .with("a_score", odds.figures.score(Side::A).value)
            .with("closest", place == case.closest)
    };

    case.candidates.iter().enumerate().map(row).collect()
}

fn conclusion<'a>(
    key: &str,
    goal: &str,
    aim: &Aim,
    OfCase { candidates, closest, rivals, out_of_reach }: &'a OfCase,
) -> Conclusion<'a> {
    let Candidate { value, odds, .. } = &candidates[*closest];
    let [first, last] = [0, candidates.len() - 1].map(|place| candidates[place].value());
    let is_adventure = odds.entry.case.is_adventure();
    let name = |side: Side| {
        if is_adventure { ADVENTURE_SIDES[side].to_string() } else { odds.entry.case.side_name(side) }
    };
    let [a, b] = Side::ALL.map(|side| within(&name(side)));
    let [wins, loses] = Side::ALL.map(|side| whole(odds.figures.win(side)));

    let miss = aim.miss(&odds.figures).value.abs();
    let is_near = |&place: &usize| {
        let rival = &candidates[place].odds;
        aim.target.map(|target| rival.wins(Side::A).between(target - miss - FELT, target + miss + FELT))
    };
    let detail = match any_listed(rivals.iter().map(|&place| candidates[place].value()), 6) {
        _ if *out_of_reach => Some(format!("No value from {first} to {last} gives {goal}.").into()),
        Some(values) => Some(Claim::new(
            format!("It comes about as close at {values}."),
            rivals.iter().filter_map(is_near),
        )),
        None => None,
    };

    let lead =
        format!("the closest to {goal} is to set {key} to {value}: {a} then wins {wins}, and {b} {loses}.");
    Conclusion { entry: &odds.entry, lead: lead.into(), detail }
}

/// The closest value, and two on either side of it.
fn neighbours(title: String, key: &str, case: &OfCase) -> TextTable {
    let row = |(place, Candidate { value, odds, .. }): (usize, &Candidate)| {
        let [a_wins, b_wins] = Side::ALL.map(|side| odds.figures.win(side));
        let mark = if place == case.closest { "closest" } else { "" };
        vec![
            value.clone(),
            percent(a_wins),
            interval(a_wins),
            percent(b_wins),
            percent(odds.figures.stalemate()),
            mark.into(),
        ]
    };
    let near = case.candidates.iter().enumerate().filter(|(place, _)| place.abs_diff(case.closest) <= 2);

    let [a, b] = side_names(case.candidates.iter().map(Candidate::odds)).map(|name| format!("{name} wins"));
    TextTable::new(title, [key, &a, "interval", &b, "stalemate", ""], near.map(row)).compact()
}
