//! Which of their weapons the fighters attack with.

use itertools::Itertools;

use super::tables::add_by_case;
use crate::report::Report;
use crate::report::table::{Row, TextTable};
use crate::rules::Side;
use crate::run::Entry;
use crate::stats::Estimate;
use crate::study::odds::{EntryRef, Odds};
use crate::study::parts::words::wording::whole;
use crate::study::parts::{Names, first_groups};

pub const FILE: &str = "weapons.csv";

/// One weapon of one member.
struct Use<'a> {
    side: Side,
    member: &'a str,
    weapon: String,
    attacks_per_fight: f64,
    /// Of his attacks, if he makes any.
    share: Option<f64>,
}

/// Hands that he does not carry are left out, unless he falls back on them.
fn uses(entry: &Entry) -> Vec<Use<'_>> {
    let Some((tally, members)) = entry.tally.as_ref().and_then(|it| Some((it, it.members.as_ref()?))) else {
        return Vec::new();
    };

    let mut uses = Vec::new();
    for (seat, (who, attacks)) in entry.case.everyone().zip(&members.attacks).enumerate() {
        let in_all: u64 = attacks.iter().sum();

        for (place, (armament, &count)) in who.armaments().zip(attacks).enumerate() {
            uses.extend((count > 0 || place < who.carried().count()).then(|| Use {
                side: entry.case.side_of(seat),
                member: &who.name,
                weapon: if who.rolls().weapons.is_empty() {
                    armament.weapon.name.clone()
                } else {
                    who.weapon_names()
                },
                attacks_per_fight: count as f64 / tally.fights as f64,
                share: (in_all > 0).then(|| count as f64 / in_all as f64),
            }));
        }
    }
    uses
}

fn rows(names: &Names, entry: &EntryRef) -> Vec<Row> {
    let row = |it: Use| {
        let row = names
            .head_columns(entry)
            .with("side", it.side.word())
            .with("member", it.member)
            .with("weapon", it.weapon);
        row.with("attacks_per_fight", it.attacks_per_fight).with("share", it.share)
    };
    uses(entry).into_iter().map(row).collect()
}

pub fn add_file(names: &Names, report: &mut Report) {
    add_by_case(FILE, names, |entry| !uses(entry).is_empty(), rows, report);
}

/// Adds a table for each of the first few cases in which anyone carries several.
pub fn present(names: &Names, cases: &[Odds], report: &mut Report) {
    for Odds { entry, .. } in first_groups(cases) {
        let row = |it: Use| {
            let share = it.share.map_or(String::new(), |share| whole(Estimate::share(share, None)));
            vec![
                it.side.to_string(),
                it.member.to_string(),
                it.weapon,
                format!("{:.2}", it.attacks_per_fight),
                share,
            ]
        };
        let rows = uses(entry).into_iter().map(row).collect_vec();

        if !rows.is_empty() {
            let columns = ["side", "member", "weapon", "attacks a fight", "of his attacks"];
            report.table(TextTable::new(names.titled("Weapons carried and used", entry), columns, rows));
        }
    }
}
