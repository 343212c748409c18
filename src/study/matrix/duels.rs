//! Weapon against weapon: the rankings in tables, charts and sentences.

use super::analyse::{MOST_SHEETS, Ranking, Scored};
use super::present::Page;
use super::sentences;
use crate::report::chart::Ink;
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Weight};
use crate::rules::Side;
use crate::study::parts::charts::plots;
use crate::study::parts::charts::plots::percent_bar;
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::wording::{interval, percent, whole, within};
use crate::study::parts::{Conclusion, Names};

const NOTE: &str = "A weapon's win rate is on average over all the other weapons.";

pub(super) fn present(pages: &[Page], rankings: &[Ranking], names: &Names, report: &mut Report) {
    let ranked = || pages.iter().zip(rankings);
    report.add_csv("ranking.csv", ranked().flat_map(|(page, ranking)| csv_rows(page, ranking, names)));

    let mut conclusions = Vec::new();
    for (page, ranking) in ranked().take(MOST_SHEETS) {
        report.terminal_only.push(table(page, ranking));

        let bars = ranking
            .0
            .iter()
            .take(80)
            .map(|Scored { weapon, score }| (weapon.clone(), percent_bar(*score, Ink::GOOD)));
        report.chart(page.chart("ranking", "Weapons, best first", NOTE, plots::win_rates(bars, 100.0)));
        report.chart(page.wins_map("How often side a wins", "Side b's weapon"));

        let first = page.heatmap.first();
        let armor = if first.armor() == "none" { "no armor" } else { first.armor() };
        let lead =
            format!("{}with both sides in {armor}, {}", sentences::at_range(page.heatmap), sentence(ranking));
        conclusions.push(Conclusion { entry: &first.entry, lead: lead.into(), detail: None });
        names.find(
            report,
            &first.entry,
            Weight::Cause,
            sentences::requirements(page.heatmap, ranking, &within(&names.sides[Side::A])),
        );
    }
    names.conclude(report, conclusions);
}

fn csv_rows(page: &Page, ranking: &Ranking, names: &Names) -> Vec<Row> {
    let first = page.heatmap.first();
    let head = names.case_columns(&first.entry).with("at_range", first.range()).with("armor", first.armor());
    let row = |(rank, Scored { weapon, score }): (u64, &Scored)| {
        head.clone()
            .with("rank", rank)
            .with("weapon", weapon)
            .and(tables::share_columns("score", Some(*score)))
    };

    (1..).zip(&ranking.0).map(row).collect()
}

fn table(page: &Page, ranking: &Ranking) -> TextTable {
    let row = |(rank, Scored { weapon, score }): (u64, &Scored)| {
        vec![rank.to_string(), weapon.clone(), percent(*score), interval(*score)]
    };
    let rows = (1..).zip(&ranking.0).map(row);

    TextTable::new(format!("Ranking ({})", page.name), ["rank", "weapon", "win rate", "interval"], rows)
        .noted(NOTE)
        .compact()
}

fn sentence(all: &Ranking) -> String {
    let ranking = all.carried();
    let weapon = ranking.noun_among(all);

    match ranking.extremes() {
        Some(ends) => {
            let [best, worst] = ends.map(|end| ranking.names_like(end));
            let [top, bottom] = ends.map(|end| whole(end.score));
            format!(
                "the best {weapon} is the {best}, with a win rate of {top}, and the worst the {worst}, with {bottom}."
            )
        }
        None if ranking.0.len() >= 2 => format!("no {weapon} is clearly better than another."),
        None => "fewer than two of the weapons can attack at this range.".to_string(),
    }
}
