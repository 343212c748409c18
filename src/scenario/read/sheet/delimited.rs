//! Cells from CSV, and its like with other delimiters.

use super::grid::{Cell, Grid, Position};

pub const DELIMITERS: [u8; 4] = *b",;\t|";

/// A cell without the apostrophe that keeps a spreadsheet from taking it for a formula.
fn undefused(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

/// The csv crate lets an unclosed quote swallow the lines after it. A cell that really has several lines
/// stands in its record's `text` between two quotes.
fn has_open_quote(record: &csv::StringRecord, text: &str) -> bool {
    let is_closed = |cell: &str| text.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
    record.iter().any(|cell| cell.contains('\n') && !is_closed(cell))
}

/// Puts together a cell that was typed between curly quotes, and so was cut at its delimiters.
fn rejoined(record: &csv::StringRecord, delimiter: u8) -> Vec<String> {
    let mut rest: &[&str] =
        &record.iter().take(2 * crate::scenario::keys::limits::COLUMNS).collect::<Vec<_>>();
    let mut cells = Vec::new();

    while let [first, ..] = rest {
        let closing =
            rest.iter().position(|cell| cell.contains('”')).filter(|&at| rest[at].trim().ends_with('”'));
        let length = 1 + closing.filter(|_| first.trim().starts_with('“')).unwrap_or(0);

        cells.push(rest[..length].join(&char::from(delimiter).to_string()));
        rest = &rest[length..];
    }

    cells
}

pub fn read(text: &str, delimiter: u8) -> Grid {
    // With this, a quote that is open on the last line has swallowed something too.
    let text = format!("{text}\n");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());

    let mut grid = Grid::default();
    let mut record = csv::StringRecord::new();
    let mut start = reader.position().clone();

    while !grid.is_full() && reader.read_record(&mut record).unwrap_or(false) {
        let typed = &text[start.byte() as usize..reader.position().byte() as usize];
        // The reader places a record before the empty lines that it skipped.
        let row = start.line() - 1 + typed.bytes().take_while(|&byte| byte == b'\n').count() as u64;
        start = reader.position().clone();

        if has_open_quote(&record, typed) {
            grid.open_quote.get_or_insert(row);
        }

        let is_fence = typed.trim_start().starts_with("```");
        for (column, cell) in rejoined(&record, delimiter).iter().enumerate().filter(|_| !is_fence) {
            grid.put(Position { row, column }, Cell::text(undefused(cell)));
        }
    }

    grid
}
