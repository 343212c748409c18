//! Which findings rest on a guess: in holds.csv, a table and sentences.

use itertools::Itertools;

use super::holds::{Gist, Tested, Topic, Way};
use crate::prose::{any_listed, counted};
use crate::report::table::{Row, Table, TextTable};
use crate::report::{Report, Weight};
use crate::rules::Side;
use crate::study::parts::Names;
use crate::study::parts::words::wording::within;

pub const FILE: &str = "holds.csv";
const COLUMNS: [&str; 4] = ["finding", "setting", "value", "holds"];

/// Without its full stop.
fn finding(tested: &Tested, names: &Names) -> String {
    let Tested { gist, way, variants, .. } = tested;
    let by_way = |more: &str, less: &str, little: &str| [more, less, little][*way as usize].to_string();
    let [a, b] = Side::ALL.map(|side| within(&names.sides[side]));

    let what = match gist {
        Gist::Favourite => format!("{} is the favourite", by_way(&a, &b, "nobody")),
        Gist::Change(Topic::Skill) => format!("skill counts for {}", by_way("more", "less", "about as much")),
        Gist::Change(Topic::Wins) if *way == Way::Little => "who wins changes little".to_string(),
        Gist::Change(Topic::Wins) => format!("the odds move toward {}", by_way(&a, &b, "")),
        Gist::Change(Topic::Length) => format!("fights are {}", by_way("longer", "shorter", "about as long")),
        Gist::Change(Topic::Bookkeeping) => {
            format!("there is {} bookkeeping", by_way("more", "less", "about as much"))
        }
        Gist::Change(topic) => format!("{topic} {}", by_way("rise", "fall", "change little")),
    };

    let subject = if let [alone] = &variants[..] { alone.name() } else { "pools" };
    let entry = &variants[0].odds.entry;
    let case =
        if names.keys.is_empty() { String::new() } else { format!(" ({})", names.varied(entry).join(", ")) };
    format!("With {subject}{case}, {what}")
}

fn overturned_by(tested: &Tested, names: &Names) -> Option<String> {
    any_listed(tested.overturned_by().map(|ruling| format!("“{}”", ruling.in_words(names))), 4)
}

fn rows(tested: &Tested, names: &Names) -> Vec<Row> {
    let [text, setting, value, holds] = COLUMNS;
    let head = Row::default().with(text, finding(tested, names));

    let rows = tested.rulings.iter().map(|trial| {
        head.clone()
            .with(setting, &trial.ruling.key)
            .with(value, &trial.ruling.value)
            .with(holds, trial.holds)
    });
    rows.collect()
}

pub fn present(all: &[Tested], names: &Names, report: &mut Report) {
    let rows = all.iter().flat_map(|tested| rows(tested, names)).collect_vec();
    let table = if rows.is_empty() { Table::without_rows(&COLUMNS) } else { rows.into_iter().collect() };
    report.add_file(FILE, table.csv());

    let row = |tested: &Tested| {
        let rulings = overturned_by(tested, names);
        vec![
            finding(tested, names),
            rulings.map_or("holds".to_string(), |rulings| format!("falls with {rulings}")),
        ]
    };
    let turned =
        all.iter().flat_map(|tested| &tested.rulings).map(|trial| trial.ruling.to_string()).unique().count();
    let note = format!(
        "Each assumed rule is turned by itself, in every variant at once: {} in all.",
        counted(turned, "ruling")
    );

    let table = TextTable::new(
        "What rests on a guess",
        ["finding", "under the other rulings it"],
        all.iter().map(row),
    );
    report.table(table.noted(note).main());

    let doubt = |tested: &Tested| {
        let rulings = overturned_by(tested, names).filter(|_| tested.way != Way::Little)?;
        Some(format!(
            "{}. But that rests on a guess: it is no longer so with {rulings}.",
            finding(tested, names)
        ))
    };
    let all_hold = all.iter().all(|tested| tested.overturned_by().next().is_none());

    report.findings.add(Weight::Cause, all.iter().filter_map(doubt).take(2));
    report.findings.add(
        Weight::Cause,
        all_hold.then(|| "Every finding holds under each of the other rulings.".to_string()),
    );
}
