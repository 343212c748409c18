//! The maps, tables and charts of a matrix.

use itertools::Itertools;

use super::analyse::{Cells, Contrast, Findings, MOST_SHEETS, Ranking, change};
use super::bargains::Ware;
use super::heatmap::{Cell, Heatmap};
use super::price_list::Appraisals;
use super::{duels, price_list, sentences};
use crate::order::Ordered;
use crate::report::chart::{Chart, Heat, Plot, Tile};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Section, Weight};
use crate::rules::Side;
use crate::rules::character::weapon::notation;
use crate::run::Effort;
use crate::scenario::keys;
use crate::stats::Estimate;
use crate::study::parts::Names;
use crate::study::parts::charts::plots::{Edge, heat, share_tile};
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::wording::{rough, rough_change, within};
use crate::study::rate::is_natural;

/// What stands in a cell whose weapon cannot attack at the range, as in the weapon chart.
const NO: &str = "no";
const MEAN: &str = "mean";

pub fn present(cells: &Cells, names: &Names, report: &mut Report) {
    report.set_main("matrix.csv", cells.all().iter().map(|cell| csv_row(cell, names)));

    let pages = (0..cells.heatmaps.len()).map(|place| Page::of(&cells.heatmaps, place, names)).collect_vec();
    let shown = &pages[..pages.len().min(MOST_SHEETS)];
    if shown.len() < pages.len() {
        report.subtitle += &format!(
            " The first {} of {} maps are shown here, and all are in the CSV.",
            shown.len(),
            pages.len()
        );
    }

    match &cells.findings {
        Findings::Duels(rankings) => duels::present(&pages, rankings, names, report),
        Findings::AgainstArmor { contrasts, cases } => {
            shown.iter().for_each(|page| page.add_maps(report));
            contrasts.iter().for_each(|contrast| report.chart(contrast_map(contrast, &pages, names)));
            add_prices(&pages, shown, names, report);

            report
                .findings
                .add(Weight::Major, contrasts.iter().map(|contrast| sentences::contrast(contrast, &pages)));
            let conclusions =
                cases.iter().map(|case| sentences::add_case(case, &cells.heatmaps, names, report)).collect();
            names.conclude(report, conclusions);
        }
    }
}

fn add_prices(pages: &[Page], shown: &[Page], names: &Names, report: &mut Report) {
    let appraisals: Appraisals = serde_json::from_str(&names.record.sequel.to_string()).unwrap_or_default();
    report
        .add_csv("prices.csv", pages.iter().flat_map(|page| price_list::csv_rows(page, &appraisals, names)));

    let firsts = shown.iter().unique_by(|page| page.heatmap.first().entry.group);
    report.more.extend(firsts.filter_map(|page| price_list::table(page, &appraisals, names)));
    shown.iter().for_each(|page| price_list::add_charts(page, report));
}

fn csv_row(cell: &Cell, names: &Names) -> Row {
    let throws = cell.entry.first_throw;
    let odds = cell.first_throw();

    tables::summary_row(names, &cell.entry)
        .with("can_attack", cell.entry.is_fought())
        .with("damage_dice", throws.map(|throws| throws.damage_dice))
        .with("damage_dm", throws.map(|throws| throws.damage_dm))
        .with("hit_chance", odds.map(|odds| odds.hit_chance))
        .with("wound_chance", odds.map(|odds| odds.wound_chance))
        .with("mean_damage", odds.map(|odds| odds.mean_damage))
        .with("down_chance", odds.map(|odds| odds.down_chance))
}

fn or_no(tile: Option<Tile>) -> Tile {
    tile.unwrap_or(Tile { lean: None, text: NO.into() })
}

/// A heatmap with its names.
pub(super) struct Page<'a> {
    pub heatmap: &'a Heatmap,
    /// What tells it from the other heatmaps.
    pub name: String,
    /// The end of its files' names.
    suffix: String,
}

impl<'a> Page<'a> {
    fn of(heatmaps: &'a [Heatmap], place: usize, names: &Names) -> Self {
        let first = heatmaps[place].first();
        let method = first.entry.case.method;
        let is_range_varied = names.record.keys.iter().any(|key| key == keys::RANGE.name);
        let range =
            (method.profile().has_range && !is_range_varied).then(|| format!("{} range", first.range()));
        let armor = first.foe_weapon().map(|_| format!("armor: {}", first.armor()));

        Page {
            heatmap: &heatmaps[place],
            name: itertools::chain!([method.to_string()], names.varied(&first.entry), range, armor)
                .join(", "),
            suffix: if heatmaps.len() > 1 { format!("-{}", place + 1) } else { String::new() },
        }
    }

    pub fn chart(&self, stem: &str, title: &str, note: &str, plot: Plot) -> Chart {
        Chart::new(format!("{stem}{}", self.suffix), title, format!("{}. {note}", self.name), plot)
    }

    /// The best first. In a matrix against armor, those that people carry come before the natural ones.
    fn weapons(&self) -> Vec<String> {
        let Heatmap { weapons, .. } = self.heatmap;
        if self.heatmap.first().foe_weapon().is_some() {
            return weapons.clone();
        }

        let best_first = Ranking::against_armor(self.heatmap).0.into_iter().map(|scored| scored.weapon);
        best_first.chain(weapons.iter().cloned()).unique().ordered_by_key(|name| is_natural(name)).collect()
    }

    /// For each weapon, how often side a wins on average over the armors. There are none with just the one armor.
    fn means(&self) -> Option<impl Iterator<Item = Option<Estimate>>> {
        let has_means = self.heatmap.columns.len() > 1 && self.heatmap.first().foe_weapon().is_none();
        has_means
            .then(|| self.weapons().into_iter().map(|weapon| Ware::Weapon.mean_effect(self.heatmap, &weapon)))
    }

    fn tiles(&self, x_label: &str, tile: impl Fn(&Cell) -> Option<Tile>) -> Heat {
        let weapons = &self.weapons();
        let columns = &self.heatmap.columns;
        let at = |row: usize, column: usize| {
            or_no(self.heatmap.cell(&weapons[row], &columns[column]).and_then(&tile))
        };

        heat(Edge { label: "Side a's weapon", names: weapons }, Edge { label: x_label, names: columns }, at)
    }

    fn out_of_reach(&self) -> &'static str {
        let all_fought = self.heatmap.cells.iter().all(|cell| cell.entry.is_fought());
        if all_fought { "" } else { "\"no\": the weapon cannot attack at this range." }
    }

    pub fn wins_map(&self, title: &str, x_label: &str) -> Chart {
        let mut map = self.tiles(x_label, |cell| cell.a_win().map(share_tile));
        if let Some(means) = self.means() {
            map.columns.push(MEAN.to_string());
            map.tiles.iter_mut().zip(means).for_each(|(row, mean)| row.push(or_no(mean.map(share_tile))));
        }

        self.chart("matrix", title, &format!("Percent of fights. {}", self.out_of_reach()), Plot::Heat(map))
    }

    fn table(&self, title: &str, text: impl Fn(&Cell) -> Option<String>) -> TextTable {
        let columns = &self.heatmap.columns;
        let weapons = self.weapons();
        let row = |weapon: &String| {
            let cells = columns
                .iter()
                .map(|column| self.heatmap.cell(weapon, column).and_then(&text).unwrap_or(NO.into()));
            [weapon.clone()].into_iter().chain(cells).collect()
        };

        let headings = ["weapon"].into_iter().chain(columns.iter().map(String::as_str));
        TextTable::new(format!("{title} ({})", self.name), headings, weapons.iter().map(row))
            .noted(self.out_of_reach())
    }

    fn add_maps(&self, report: &mut Report) {
        let title = format!("How often {} wins", within(&self.heatmap.first().entry.case.side_name(Side::A)));
        let mut wins = self.table(&title, |cell| cell.a_win().map(rough));
        if let Some(means) = self.means() {
            wins.columns.push(MEAN.to_string());
            wins.rows.iter_mut().zip(means).for_each(|(row, mean)| row.push(mean.map_or(NO.into(), rough)));
        }

        report.terminal_only.push(wins);
        report.chart(self.wins_map(&title, "Side b's armor"));

        let wounds = self.tiles("The target's armor", |cell| {
            Some(share_tile(Estimate::share(cell.first_throw()?.wound_chance, None)))
        });
        let note = format!("Exact percent. {}", self.out_of_reach());
        report.chart(self.chart("wounds", "How often a first attack wounds", &note, Plot::Heat(wounds)));

        let damage =
            |cell: &Cell| cell.entry.first_throw.map(|throws| notation(throws.damage_dice, throws.damage_dm));
        report.more.push(Section::Table(self.table("Damage against each armor", damage)));
    }
}

fn contrast_map(contrast: &Contrast, pages: &[Page], names: &Names) -> Chart {
    let page = &pages[contrast.heatmap];
    let base = &pages[contrast.base];
    // The colours reach the next multiple of five points.
    let reach =
        contrast.largest.as_ref().map_or(1.0, |(_, change)| (20.0 * change.value().abs()).ceil() * 5.0);

    let mut map = page.tiles("Side b's armor", |cell| {
        let change = change(page.heatmap, base.heatmap, cell.weapon(), cell.armor())?;
        Some(Tile {
            lean: change.is_clear(contrast.z).then(|| 100.0 * change.value() / reach),
            text: rough_change(change),
        })
    });
    map.scale = [format!("-{reach}"), "0".into(), format!("+{reach}")];

    let noise = if names.record.effort == Effort::Exact { "do not differ" } else { "are within noise" };
    let note = format!("In percentage points, against {}. Plain cells {noise}.", base.name);
    page.chart("difference", "The change in how often side a wins", &note, Plot::Heat(map))
}
