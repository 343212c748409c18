//! compare.csv, and the tables that people read.

use itertools::Itertools;

use super::analyse::{COSTS, Measure, Variant};
use crate::engine::detail::{Detail, Item};
use crate::prose::fights;
use crate::report::Report;
use crate::report::table::{Row, TextTable};
use crate::rules::fight::OrderOfPlay;
use crate::rules::{Harm, Side};
use crate::scenario::Figure;
use crate::study::parts::Names;
use crate::study::parts::outcomes::tables::{
    difference_columns, name_cells, name_headings, summary_row, with_ends,
};
use crate::study::parts::words::wording::{number, percent, side_names, with_margin};

/// How the pools get used, with the headings that people read.
const USES: [(Item, &str); 4] = [
    (Item::Blocks, "blocks"),
    (Item::Rerolls, "re-rolls"),
    (Item::CounterBlows, "counter-blows"),
    (Item::WeakenedBlows, "weakened blows"),
];

fn costs_and_actions() -> impl Iterator<Item = Item> {
    COSTS.into_iter().chain([Item::Actions])
}

pub fn csv_row(variant: &Variant, names: &Names) -> Row {
    use Figure::*;

    let change = |name: &str, measure| difference_columns(name, variant.change(measure));
    let with_change = |name: &str, measure| {
        Row::default()
            .with(name.to_string(), variant.figure(measure).map(|figure| figure.value))
            .and(change(name, measure))
    };
    let quantile = |name: &str, share| {
        let change = variant.quantile_change(share);
        with_ends(name, change.map(|change| change.value), change.map(|change| [change.low, change.high]))
    };

    let mut row = summary_row(names, &variant.odds.entry);
    for figure in
        [AWin, BWin, Stalemate, MeanRounds, AUnconscious, BUnconscious, ASerious, BSerious, ADead, BDead]
    {
        row = row.and(change(figure.word(), Measure::Summary(figure)));
    }

    row = row
        .and(quantile("median_rounds_diff", 0.5))
        .and(quantile("p90_rounds_diff", 0.9))
        .with("underdog", variant.underdog().map(Side::word))
        .and(with_change("underdog_win", Measure::UnderdogWins))
        .with("detail_fights", variant.odds.entry.detail.as_deref().and_then(Detail::fights))
        .and(with_change("winner_left", Measure::WinnerLeft));

    for item in costs_and_actions() {
        row = row.and(with_change(&format!("{item}_per_fight"), Measure::AFight(item)));
        row = row.and(with_change(&format!("{item}_per_round"), Measure::ARound(item)));
    }
    for (item, _) in USES {
        row = row.and(with_change(&format!("{item}_per_fight"), Measure::AFight(item)));
    }

    row.and(change(Length.word(), Measure::Summary(Length)))
}

/// The figure, and in brackets its change.
fn cell(variant: &Variant, measure: Measure) -> String {
    let Some(figure) = variant.figure(measure) else { return String::new() };
    let is_share =
        !matches!(measure, Measure::Summary(Figure::Length) | Measure::AFight(_) | Measure::ARound(_));
    let figure = if is_share { percent(figure) } else { number(figure) };

    match variant.change(measure).filter(|_| !variant.is_first()) {
        Some(change) => format!("{figure} ({})", with_margin(change, if is_share { 100.0 } else { 1.0 })),
        None => figure,
    }
}

struct Tables<'a> {
    variants: &'a [Variant],
    names: &'a Names<'a>,
}

impl Tables<'_> {
    fn table(&self, title: &str, columns: impl IntoIterator<Item = (impl ToString, Measure)>) -> TextTable {
        let (headings, measures): (Vec<_>, Vec<_>) =
            columns.into_iter().map(|(heading, measure)| (heading.to_string(), measure)).unzip();
        let row = |variant: &Variant| {
            let cells = measures.iter().map(|&measure| cell(variant, measure));
            name_cells(self.names, &variant.odds.entry).into_iter().chain(cells).collect()
        };

        let headings = name_headings(self.names, "variant").into_iter().chain(headings);
        TextTable::new(title, headings, self.variants.iter().map(row)).compact()
    }

    fn wins(&self) -> TextTable {
        let sides = side_names(self.variants.iter().map(|variant| &variant.odds));
        let mut columns = Side::ALL
            .map(|side| (format!("{} wins", sides[side]), Measure::Summary(Figure::win(side))))
            .to_vec();

        match self.variants.iter().map(Variant::underdog).all_equal_value() {
            Ok(Some(side)) => columns[side as usize].0 += " (underdog)",
            _ => columns.push(("underdog wins".to_string(), Measure::UnderdogWins)),
        }

        let note = "With each figure goes its change from the first variant, and the margin of that. Percentages change by percentage points.";
        self.table("Who wins", columns).noted(note)
    }

    fn lengths(&self) -> TextTable {
        let columns = [("stalemates", Figure::Stalemate), ("rounds on average", Figure::Length)];
        let mut table = self
            .table("How long it takes", columns.map(|(heading, figure)| (heading, Measure::Summary(figure))));

        for (heading, share) in [("half are over by", 0.5), ("nine in ten by", 0.9)] {
            table.columns.push(heading.to_string());
            for (row, variant) in table.rows.iter_mut().zip(self.variants) {
                row.push(
                    variant
                        .odds
                        .figures
                        .over_by(share)
                        .map_or("never".to_string(), |round| round.to_string()),
                );
            }
        }

        table
    }

    fn harms(&self) -> TextTable {
        let columns = [
            ("unconscious", Measure::Harm(Harm::Unconscious)),
            ("seriously wounded", Measure::Harm(Harm::Serious)),
            ("dead", Measure::Harm(Harm::Dead)),
            ("winner has left", Measure::WinnerLeft),
        ];

        self.table("How bloody it is", columns)
            .noted("The first three add up both sides' chances. The last is how much of its STR, DEX and END the winning side still has.")
    }

    fn add_costs(&self, watched: u64, report: &mut Report) {
        let note = format!("From the first {}.", fights(watched));
        let a_fight = COSTS.map(|item| (item, Measure::AFight(item)));
        report.table(self.table("What a fight costs at the table", a_fight).noted(note));

        let a_round = costs_and_actions().map(|item| (item, Measure::ARound(item)));
        report.table(self.table("What a round costs at the table", a_round));

        if self
            .variants
            .iter()
            .any(|variant| variant.odds.entry.case.method.profile().order == OrderOfPlay::Exchanges)
        {
            let uses = USES.map(|(item, heading)| (heading, Measure::AFight(item)));
            report.table(self.table("How the pools get used, in a fight", uses));
        }
    }
}

pub fn add_all(variants: &[Variant], names: &Names, report: &mut Report) {
    let tables = Tables { variants, names };
    report.table(tables.wins());
    report.table(tables.lengths());
    report.table(tables.harms());

    match variants.iter().find_map(|variant| variant.odds.entry.detail.as_ref()?.fights()) {
        Some(watched) => tables.add_costs(watched, report),
        None => {
            report.subtitle +=
                " Table costs and the use of pools come from watched fights, so exact odds leave them out."
        }
    }
}
