//! Cells from the content.xml of an OpenDocument spreadsheet.
//!
//! calamine makes every cell up to the last one as it opens such a file, which takes gigabytes for one stray
//! cell far away, and it does not say which cells are merged.

use std::collections::HashSet;
use std::io::{BufReader, Read};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::grid::{Area, Cell, Grid, Holds, Position};
use super::workbook::{Failure, check_size};
use crate::scenario::keys::limits;

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    Some(unescape(&value).ok()?.into_owned())
}

/// How many rows or columns an attribute says that there are.
fn count(tag: &BytesStart, name: &str) -> u32 {
    attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
}

/// The cell that `tag` opens. `shown` is its text, if it has any paragraph.
fn cell(tag: &BytesStart, shown: Option<String>) -> Cell {
    let has = |name| attribute(tag, name).is_some();
    let is_error = ["office:value-type", "calcext:value-type"]
        .into_iter()
        .any(|name| attribute(tag, name).is_some_and(|kind| kind == "error"));

    if is_error {
        Cell::new(&shown.unwrap_or_default(), Holds::Error)
    } else if let Some(number) = attribute(tag, "office:value").and_then(|number| number.parse().ok()) {
        Cell::number(number)
    } else if has("office:date-value") || has("office:time-value") {
        Cell::new("a date", Holds::Date)
    } else if let Some(text) =
        attribute(tag, "office:boolean-value").or(shown).or(attribute(tag, "office:string-value"))
    {
        Cell::text(&text)
    } else if has("table:formula") {
        Cell::new("", Holds::UnsavedFormula)
    } else {
        Cell::default()
    }
}

/// How far the reading has come.
#[derive(Default)]
struct Reading {
    style: String,
    hidden_styles: HashSet<String>,
    /// The last is being read, unless that sheet is hidden.
    grids: Vec<Grid>,
    is_hidden: bool,

    row: u64,
    /// The row stands for this many equal ones.
    rows: u32,
    column: usize,
    cell: Option<BytesStart<'static>>,
    shown: Option<String>,
}

impl Reading {
    fn open(&mut self, tag: &BytesStart) {
        match tag.name().0 {
            "style:style" => self.style = attribute(tag, "style:name").unwrap_or_default(),
            "style:table-properties"
                if attribute(tag, "table:display").is_some_and(|shown| shown == "false") =>
            {
                self.hidden_styles.insert(self.style.clone());
            }
            "table:table" => self.open_sheet(tag),
            "table:table-row" => {
                self.rows = count(tag, "table:number-rows-repeated");
                self.column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.cell = Some(tag.to_owned());
                self.shown = None;
            }
            "text:p" | "text:s" | "text:tab" | "text:line-break" => self.show(" "),
            _ => {}
        }
    }

    fn open_sheet(&mut self, tag: &BytesStart) {
        let style = attribute(tag, "table:style-name").unwrap_or_default();
        self.is_hidden = self.hidden_styles.contains(&style);
        self.row = 0;

        if !self.is_hidden {
            self.grids.push(Grid::named(&attribute(tag, "table:name").unwrap_or_default()));
        }
    }

    fn show(&mut self, text: &str) {
        self.shown.get_or_insert_default().push_str(text);
    }

    fn close_cell(&mut self) {
        let Some(tag) = self.cell.take() else { return };
        let columns = count(&tag, "table:number-columns-repeated");
        let first = Position { row: self.row, column: self.column };
        self.column = self.column.saturating_add(columns as usize);

        // What a merged cell covers is not seen, whatever it holds.
        let is_seen = !self.is_hidden && tag.name().0 == "table:table-cell";
        let Some(grid) = self.grids.last_mut().filter(|_| is_seen) else { return };

        let down = self.rows.max(count(&tag, "table:number-rows-spanned"));
        let across = columns.max(count(&tag, "table:number-columns-spanned"));
        let last = Position {
            row: first.row + u64::from(down - 1),
            column: first.column.saturating_add(across as usize - 1),
        };
        grid.fill(Area { first, last }, &cell(&tag, self.shown.take()));
    }
}

pub fn read(content: impl Read) -> Result<Vec<Grid>, Failure> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content.take(limits::UNPACKED_BYTES)));
    xml.config_mut().expand_empty_elements = true;

    let mut reading = Reading::default();
    let mut buffer = Vec::new();
    loop {
        match xml.read_event_into(&mut buffer)? {
            // A comment on a cell is no part of its text.
            Event::Start(tag) if tag.name().0 == "office:annotation" => {
                xml.read_to_end_into(tag.name(), &mut Vec::new())?;
            }
            Event::Start(tag) => reading.open(&tag),
            Event::Text(text) if reading.shown.is_some() => reading.show(&text.xml10_content()),
            Event::GeneralRef(entity) => reading.show(&unescape(&format!("&{};", entity.xml10_content()))?),
            Event::End(tag) => match tag.name().0 {
                "table:table-cell" | "table:covered-table-cell" => reading.close_cell(),
                "table:table-row" => reading.row += u64::from(reading.rows),
                "table:table" => check_size(&reading.grids)?,
                "office:spreadsheet" => return Ok(reading.grids),
                _ => {}
            },
            Event::Eof => return Err("it holds no spreadsheet, or has a password".into()),
            _ => {}
        }

        buffer.clear();
    }
}
