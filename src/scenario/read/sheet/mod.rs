//! Reads a chart or a roster from CSV, Markdown or a workbook, wherever its tables are and however they are headed.

mod delimited;
mod grid;
mod layout;
mod markdown;
mod ods;
mod printed;
mod rows;
mod tables;
mod workbook;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::files::{Files, NamedFile};
use super::node::{Node, plain_key};
use super::text;
use crate::error::{Notes, Place, Problem};
use crate::order::Order;
use crate::scenario::keys::limits;
use crate::scenario::qualities;
use crate::scenario::qualities::Qualities;
use grid::Grid;
pub use layout::ROSTER;
use layout::{LAYOUTS, Layout};
use tables::Region;
pub use workbook::damaged_file;

/// One sheet of a workbook, or one way to read a text.
struct Worksheet<'a> {
    file: &'a str,
    grid: &'a Grid,
    tables: Vec<Region<'a>>,
}

impl Worksheet<'_> {
    fn name(&self) -> &str {
        self.grid.name.as_deref().unwrap_or_default()
    }

    fn place(&self, row: u64) -> Place {
        Place::named(match &self.grid.name {
            Some(sheet) => format!("{}, sheet {sheet}, row {}", self.file, row + 1),
            None => format!("{}, line {}", self.file, row + 1),
        })
    }

    fn score(&self) -> Option<usize> {
        self.tables.iter().map(|table| table.header.score).max()
    }

    fn has_own_table(&self) -> bool {
        self.tables.iter().any(Region::is_own)
    }

    fn rank(&self, layout: &Layout) -> impl Ord + use<> {
        (self.score(), self.name().to_lowercase().contains(layout.noun))
    }

    fn check_quotes(&self) -> Result<(), Problem> {
        let Some(row) = self.grid.open_quote else { return Ok(()) };
        let help = "close it, or take it out. A quote inside a quoted cell is written twice";
        Err(self.place(row).problem("a quote opens in this row, and is never closed", help))
    }

    fn is_too_large(&self) -> bool {
        let rows = || self.tables.iter().flat_map(|table| &table.rows);

        self.grid.is_full()
            || self
                .tables
                .iter()
                .any(|table| table.rows.len() > limits::ROWS || table.header.keys.len() > limits::COLUMNS)
            || rows().any(|row| row.cells.len() > limits::COLUMNS)
    }
}

/// Every sheet of a workbook, or every way to read a text.
fn grids(bytes: &[u8], here: &Place) -> Result<Vec<Grid>, Problem> {
    if workbook::is_one(bytes) {
        return workbook::read(bytes, here);
    }

    let text = text::decode(bytes);
    text::check_is_text(&text, here)?;

    let delimited = delimited::DELIMITERS.map(|delimiter| delimited::read(&text, delimiter));
    Ok(markdown::read(&text).into_iter().chain(delimited).collect())
}

/// The sheet whose headings fit best.
fn best<'a>(
    mut sheets: Vec<Worksheet<'a>>,
    layout: &Layout,
    here: &Place,
    notes: &mut Notes,
) -> Result<Worksheet<'a>, Problem> {
    let noun = layout.noun;
    sheets.order_by_key(|sheet| Reverse(sheet.rank(layout)));

    let Some((best, others)) = sheets.split_first().filter(|(best, _)| best.score().is_some()) else {
        sheets.first().map(Worksheet::check_quotes).transpose()?;
        let is_workbook = sheets.iter().all(|sheet| sheet.grid.name.is_some());
        let hidden = if is_workbook { " on any sheet that is not hidden" } else { "" };

        let help = format!("it needs a `name` column, and may have: {}", layout.columns[1..].join(", "));
        return Err(here.problem(format!("no header row for the {noun} table{hidden}"), help));
    };

    for other in others.iter().filter(|other| other.name() != best.name()) {
        let what =
            format!("the sheets `{}` and `{}` both look like the {noun} table", best.name(), other.name());
        if other.rank(layout) == best.rank(layout) {
            return Err(here.problem(what, format!("put `{noun}` in the name of just the right one")));
        }
        if other.has_own_table() {
            let help = "hide the other, or put its table below the first";
            notes.warn(here.problem(format!("{what}, and only the first is read"), help));
        }
    }

    Ok(sheets.swap_remove(0))
}

/// The rows of the `noun` tables in `file`, each as a table of keys with its empty cells left out.
pub fn read(
    file: &NamedFile,
    files: &Files,
    noun: &str,
    qualities: &Arc<Qualities>,
    notes: &mut Notes,
) -> Result<Vec<Node>, Problem> {
    let layout = &Layout::named(noun).knowing(qualities);
    let name = file.path.display().to_string();
    let here = Place::named(&name);

    let grids = grids(&files.read(file, limits::FILE_BYTES)?, &here)?;
    let sheets = grids
        .iter()
        .map(|grid| Worksheet { file: &name, grid, tables: tables::find(grid, layout) })
        .collect_vec();
    let sheet = best(sheets, layout, &here, notes)?;
    sheet.check_quotes()?;

    let too_large = || {
        let help = format!("the limit is {} rows and {} columns", limits::ROWS, limits::COLUMNS);
        here.problem("the table is too large", help)
    };
    if sheet.is_too_large() {
        return Err(too_large());
    }

    if sheet.tables.iter().all(|table| table.rows.is_empty()) {
        let what = format!("the {noun} table has no rows below its header");
        notes.warn(here.problem(what, "check that the right file was saved"));
    }

    let rows = rows::of(&sheet, layout, notes);
    if rows.len() > limits::ROWS { Err(too_large()) } else { Ok(rows) }
}

/// The nouns of the tables in a file that nothing says more about. A table that fits several kinds goes by the
/// names of its sheet and its file, and is gear rather than a roster.
pub fn kinds(name: &str, bytes: &[u8]) -> Result<Vec<&'static str>, Problem> {
    let here = Place::named(name);
    let grids = grids(bytes, &here)?;

    let mut fits = BTreeMap::<_, Vec<&str>>::new();
    for (grid, layout) in itertools::iproduct!(&grids, &*LAYOUTS) {
        let layout = layout.knowing(&qualities::BUILT_IN);
        for table in tables::find(grid, &layout).iter().filter(|table| table.is_own()) {
            fits.entry((&grid.name, table.header_row)).or_default().push(layout.noun);
        }
    }

    let kind = |((sheet, _), nouns): ((&Option<String>, u64), Vec<&'static str>)| {
        let names = plain_key(&format!("{} {name}", sheet.as_deref().unwrap_or_default()));
        let only = |test: &dyn Fn(&str) -> bool| {
            nouns.iter().copied().unique().filter(|it| test(it)).exactly_one().ok()
        };
        only(&|_| true).or(only(&|noun| names.contains(noun))).or(only(&|noun| noun != ROSTER))
    };
    let kinds: Option<Vec<_>> = fits.into_iter().map(kind).collect();

    kinds.filter(|kinds| !kinds.is_empty()).map(|kinds| kinds.into_iter().unique().collect()).ok_or_else(
        || {
            let help =
                "head the column of names `Weapon`, `Armor` or `Character`. A scenario's name ends in .toml";
            here.problem("this file is not plainly a table of weapons, of armors or of characters", help)
        },
    )
}
