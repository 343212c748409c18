//! The effects of the rulings in tables, charts and sentences.

use super::analyse::{Effect, Effects, Largest, OfCase};
use crate::claim::{Claim, Sum};
use crate::prose::any_listed;
use crate::report::chart::{Chart, Ink};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Weight};
use crate::rules::Side;
use crate::rules::setting::Origin;
use crate::scenario::Figure;
use crate::stats::Difference;
use crate::study::odds::Odds;
use crate::study::parts::charts::plots::Tornado;
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::wording::{points, way, whole, with_margin, within};
use crate::study::parts::{Conclusion, Names, shown_groups};

pub fn present(effects: &Effects, names: &Names, report: &mut Report) {
    report.set_main("rulings.csv", effects.all().map(|effect| csv_row(effect, names)));

    let mut conclusions = Vec::new();
    for case in shown_groups(&effects.cases, report) {
        report.table(table(case, names));
        add_charts(case, effects.z, names, report);
        conclusions.push(conclusion(case, names));
        names.find(report, &case.base.entry, Weight::Major, sentences(case, names));
    }
    names.conclude(report, conclusions);
}

fn csv_row(effect: &Effect, names: &Names) -> Row {
    names
        .head_columns(&effect.odds.entry)
        .with("standing", effect.standing())
        .and(tables::difference_columns("a_win", Some(effect.wins)))
        .and(tables::difference_columns("mean_rounds", effect.mean_rounds))
        .and(tables::difference_columns("deaths", Some(effect.deaths)))
        .with("changes_favourite", effect.changes_favourite())
        .and(tables::figure_columns(Some(&effect.odds.figures)))
        .and(tables::difference_columns("length", Some(effect.length)))
}

fn table(case: &OfCase, names: &Names) -> TextTable {
    let entry = &case.base.entry;
    let row = |effect: &Effect| {
        vec![
            effect.ruling.in_words(names),
            effect.standing().to_string(),
            with_margin(effect.wins, 100.0),
            with_margin(effect.length, 1.0),
            with_margin(effect.deaths, 100.0),
            if effect.changes_favourite() { "changes the favourite" } else { "" }.to_string(),
        ]
    };

    let wins = format!("{} wins", entry.case.side_name(Side::A));
    let columns = ["ruling", "source", &wins, "rounds", "deaths", ""];
    TextTable::new(names.titled("What each ruling changes", entry), columns, case.effects.iter().map(row))
        .compact()
        .noted("Each figure is a change, with its margin. Wins and deaths change by percentage points. The source is that of the usual ruling.")
}

fn add_charts(case: &OfCase, z: f64, names: &Names, report: &mut Report) {
    let entry = &case.base.entry;
    let mut add = |stem: &str, what: &str, tornado: Tornado, change: fn(&Effect) -> Option<Difference>| {
        let name = |effect: &Effect| {
            format!(
                "{}{}",
                effect.ruling.in_words(names),
                if effect.origin == Some(Origin::Assumed) { " *" } else { "" }
            )
        };
        let plot =
            tornado.plot(case.effects.iter().filter_map(|effect| Some((name(effect), change(effect)?))));
        let title = names.titled(&format!("What each ruling does to {what}"), entry);
        let note = "One ruling is turned at a time. A star shows those whose default is assumed.";
        report.chart(Chart::new(names.file(stem, entry), title, note, plot));
    };

    let name = |side| within(&entry.case.side_name(side));
    let [up, down] = Side::ALL.map(|side| (format!("helps {}", name(side)), Ink::SIDES[side]));
    let axis = format!("Change in the wins of {} (percentage points)", name(Side::A));
    add("rulings", "who wins", Tornado { axis, scale: 100.0, z, up, down }, |effect| Some(effect.wins));

    let neutral = |axis: &str, scale, up: &str, down: &str| Tornado {
        axis: axis.to_string(),
        scale,
        z,
        up: (up.to_string(), Ink::series(2)),
        down: (down.to_string(), Ink::GOOD),
    };
    let length = neutral("Change in mean length (rounds)", 1.0, "longer", "shorter");
    add("rulings-length", "length", length, |effect| Some(effect.length));

    let deaths = neutral("Change in deaths (percentage points)", 100.0, "more", "fewer");
    add("rulings-deaths", "deaths", deaths, |effect| Some(effect.deaths));
}

fn conclusion<'a>(case: &'a OfCase, names: &Names) -> Conclusion<'a> {
    let flips = || case.effects.iter().filter(|effect| effect.changes_favourite());
    let rulings = any_listed(flips().map(|effect| format!("“{}”", effect.ruling.in_words(names))), 3);
    let favourite = case.favourite.map(|side| {
        let [own, foes] = [side, side.other()].map(|side| whole(case.base.figures.win(side)));
        format!("{} wins more often, {own} to {foes}", within(&names.sides[side]))
    });

    let text = match (favourite, rulings) {
        (Some(favourite), None) => format!("{favourite}, and no ruling changes the favourite."),
        (Some(favourite), Some(flips)) => format!("{favourite}, but the favourite changes with {flips}."),
        (None, None) => "there is no clear favourite, and no ruling makes one.".to_string(),
        (None, Some(flips)) => format!("there is no clear favourite, but one comes with {flips}."),
    };
    let leads = case.favourite.into_iter().flat_map(|side| {
        flips().map(move |effect| effect.odds.lead(side.other())).chain([case.base.lead(side)])
    });

    let wins = names.figure(Figure::AWin);
    let detail = largest(&wins, &case.on_wins, case, |odds| odds.wins(Side::A), points, names);
    Conclusion {
        entry: &case.base.entry,
        lead: Claim::new(text, leads.map(|it| it.at_least(0.0))),
        detail: Some(detail),
    }
}

fn largest(
    what: &str,
    largest: &Option<Largest>,
    case: &OfCase,
    sum: fn(&Odds) -> Sum,
    size: fn(Difference) -> String,
    names: &Names,
) -> Claim {
    let Some(Largest { ruling, odds, change }) = largest else {
        return format!("There is no clear difference in {what}.").into();
    };

    let way = way(*change, "up", "down");
    let text = format!(
        "The largest change in {what} is from “{}”: {way} by {}.",
        ruling.in_words(names),
        size(*change)
    );
    Claim::new(text, [(sum(odds) - sum(&case.base)).goes(change.value(), change.value().abs())])
}

fn sentences(case: &OfCase, names: &Names) -> Vec<Claim> {
    let ruling = |largest: &Option<Largest>| largest.as_ref().map(|largest| largest.ruling.to_string());
    let of_assumed = format!("{} among the rulings that no source settles", names.figure(Figure::AWin));
    let is_news = ruling(&case.assumed_on_wins) != ruling(&case.on_wins);
    let rounds = |change: Difference| {
        format!("{:.*} rounds", if change.value().abs() < 0.1 { 2 } else { 1 }, change.value().abs())
    };

    itertools::chain!(
        is_news.then(|| largest(
            &of_assumed,
            &case.assumed_on_wins,
            case,
            |odds| odds.wins(Side::A),
            points,
            names
        )),
        [largest("length", &case.on_length, case, |odds| odds.sum(Figure::Length), rounds, names)],
        [largest("the deaths of both sides together", &case.on_deaths, case, Odds::deaths, points, names)],
    )
    .collect()
}
