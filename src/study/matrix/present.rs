//! The maps, tables and charts of a matrix.

use itertools::Itertools;

use super::analyse::{Cells, Contrast, Findings, MOST_SHEETS, Ranking, change};
use super::heatmap::{Cell, Heatmap};
use super::{duels, price_list, sentences};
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

/// What stands in a cell whose weapon cannot attack at the range, as in the weapon chart.
const NO: &str = "no";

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
            shown.iter().for_each(|page| price_list::add(page, report));
            report.add_csv("prices.csv", pages.iter().flat_map(|page| price_list::csv_rows(page, names)));

            report
                .findings
                .add(Weight::Major, contrasts.iter().map(|contrast| sentences::contrast(contrast, &pages)));
            let conclusions =
                cases.iter().map(|case| sentences::add_case(case, &cells.heatmaps, names, report)).collect();
            names.conclude(report, conclusions);
        }
    }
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

    fn tiles(&self, x_label: &str, tile: impl Fn(&Cell) -> Option<Tile>) -> Heat {
        let Heatmap { weapons, columns, .. } = self.heatmap;
        let at = |row: usize, column: usize| {
            self.heatmap
                .cell(&weapons[row], &columns[column])
                .and_then(&tile)
                .unwrap_or(Tile { lean: None, text: NO.into() })
        };

        heat(Edge { label: "Side a's weapon", names: weapons }, Edge { label: x_label, names: columns }, at)
    }

    fn out_of_reach(&self) -> &'static str {
        let all_fought = self.heatmap.cells.iter().all(|cell| cell.entry.is_fought());
        if all_fought { "" } else { "\"no\": the weapon cannot attack at this range." }
    }

    pub fn wins_map(&self, title: &str, x_label: &str) -> Chart {
        let map = self.tiles(x_label, |cell| cell.a_win().map(share_tile));
        self.chart("matrix", title, &format!("Percent of fights. {}", self.out_of_reach()), Plot::Heat(map))
    }

    fn table(&self, title: &str, text: impl Fn(&Cell) -> Option<String>) -> TextTable {
        let Heatmap { weapons, columns, .. } = self.heatmap;
        let best_first = Ranking::against_armor(self.heatmap).0.into_iter().map(|scored| scored.weapon);
        let weapons = best_first.chain(weapons.iter().cloned()).unique().collect_vec();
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
        report.terminal_only.push(self.table(&title, |cell| cell.a_win().map(rough)));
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
