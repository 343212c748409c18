//! Finds the tables in a sheet: their headers, and the rows between their titles and their totals.

use itertools::Itertools;

use super::grid::{Cell, Grid};
use super::layout::{Header, LAYOUTS, Layout, headings};
use super::printed;
use crate::scenario::gear::NAME;
use crate::scenario::read::text;

/// The first header is among so many rows.
const MOST_TITLE_ROWS: usize = 50;

/// What a row at the foot of a table may be called.
const SUMMARIES: [&str; 8] = ["total", "totals", "grand total", "subtotal", "sum", "average", "avg", "mean"];

#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// From 0.
    pub number: u64,
    pub cells: &'a [Cell],
}

impl<'a> Row<'a> {
    fn texts(self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().map(|cell| &*cell.text).filter(|text| !text.is_empty())
    }

    fn text(self, column: usize) -> &'a str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    fn is_footnote(self) -> bool {
        self.texts().all_equal_value().is_ok_and(printed::is_footnote)
    }

    fn has_digits(self) -> bool {
        self.texts().any(|text| text.contains(|c: char| c.is_ascii_digit()))
    }
}

pub struct Region<'a> {
    pub header: Header,
    pub header_row: u64,
    pub rows: Vec<Row<'a>>,
    /// The noun of another kind of table, if it is more like that.
    pub other_kind: Option<&'static str>,
}

impl Region<'_> {
    /// Whether it is of the kind that was looked for, and more than a list of names.
    pub fn is_own(&self) -> bool {
        self.other_kind.is_none() && self.header.score > 1
    }

    fn names(&self) -> usize {
        self.header.keys.iter().position(|key| key == NAME.name).unwrap_or(0)
    }

    /// A title is one text, perhaps merged across. A row above a header may also group its columns.
    fn is_title(&self, row: Row) -> bool {
        let is_one_text =
            row.texts().all_equal_value().is_ok_and(|text| text.matches(char::is_alphabetic).count() > 2);
        is_one_text || row.text(self.names()).is_empty() && !row.has_digits()
    }

    /// Whether the last row sums up the others: it says so, or else has no name and holds their sums.
    fn ends_in_totals(&self) -> bool {
        let Some((last, others)) = self.rows.split_last() else { return false };
        let is_figure = |text: &str| !text.contains(char::is_alphabetic) || text::price(text).is_some();

        let label = last.texts().next().unwrap_or_default().to_lowercase();
        let label = label.split(['(', ':']).next().unwrap_or_default().trim();
        let is_labelled = SUMMARIES.contains(&label) || label.starts_with("total ");
        let mut figures = last.texts().dedup().skip(1).peekable();
        if is_labelled && figures.all(is_figure) {
            return true;
        }

        let is_sum = |column: usize| {
            let sum: i128 =
                others.iter().filter_map(|row| text::price(row.text(column))).map(i128::from).sum();
            last.text(column).is_empty() || text::price(last.text(column)).map(i128::from) == Some(sum)
        };
        others.len() > 1 && last.text(self.names()).is_empty() && (0..last.cells.len()).all(is_sum)
    }
}

/// The other kind of table that a header fits better, or as well but with a title that names it.
fn other_kind(
    layout: &Layout,
    headings: &[String],
    score: usize,
    title: Option<Row>,
) -> Option<&'static str> {
    let title =
        title.map(|row| row.texts().join(" ").to_lowercase().replace("armour", "armor")).unwrap_or_default();
    let fit = |layout: &Layout, score: usize| 2 * score + usize::from(title.contains(layout.noun));

    let fits_better = |other: &&Layout| {
        other
            .knowing(&layout.qualities)
            .header(headings)
            .is_some_and(|header| fit(other, header.score) > fit(layout, score))
    };
    LAYOUTS.iter().find(fits_better).map(|other| other.noun)
}

/// Every table of `grid` that has a column of names, from the top down.
pub fn find<'a>(grid: &'a Grid, layout: &Layout) -> Vec<Region<'a>> {
    let rows = grid.rows.iter().map(|(&number, cells)| Row { number, cells }).collect_vec();
    let score = |row: &Row| Some(layout.header(&headings(row.cells)?)?.score);
    let titles = || rows.iter().take(MOST_TITLE_ROWS);

    let has_columns = |row: &Row| score(row) > Some(1) && row.texts().nth(1).is_some();
    let first = titles().position(has_columns).or_else(|| titles().position(|row| score(row).is_some()));
    let Some(first) = first else { return Vec::new() };

    let mut tables: Vec<Region> = Vec::new();
    for (at, &row) in rows.iter().enumerate().skip(first) {
        let headings = headings(row.cells).unwrap_or_default();
        let is_header = at == first
            || !row.texts().all_equal() && !row.has_digits()
            || has_columns(&row) && !row.texts().all_equal();
        let Some(header) = layout.header(&headings).filter(|_| is_header) else {
            tables.last_mut().expect("the first row is a header").rows.push(row);
            continue;
        };

        let mut title = rows[..at].last().copied().filter(|_| at == first);
        if let Some(above) = tables.last_mut() {
            while let Some(&last) = above.rows.last().filter(|&&last| above.is_title(last)) {
                title = title.or(Some(last));
                above.rows.pop();
            }
        }

        // A header right above another only groups its columns.
        tables.pop_if(|above| above.rows.is_empty());
        let other_kind = other_kind(layout, &headings, header.score, title);
        tables.push(Region { header, header_row: row.number, rows: Vec::new(), other_kind });
    }

    for table in &mut tables {
        table.rows.retain(|row| !row.is_footnote());
        while table.ends_in_totals() {
            table.rows.pop();
        }
    }
    tables
}
