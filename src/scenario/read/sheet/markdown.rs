//! Cells from the tables of a Markdown page. The prose around them is left out.

use super::grid::{Cell, Grid, Position};

/// The line of dashes under a table's header.
fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:+".contains(c) || c.is_whitespace())
}

/// Without the marks for bold, italics and code.
fn unmarked(cell: &str) -> &str {
    let cell = cell.trim();
    let inner = ['*', '_', '`'].into_iter().find_map(|mark| cell.strip_prefix(mark)?.strip_suffix(mark));
    inner.map_or(cell, str::trim).trim_matches(|c| inner.is_some() && "*_`".contains(c))
}

fn cells(line: &str) -> Vec<Cell> {
    // A NUL is in no text, so it can stand for a bar that is part of a cell.
    let line = line.trim().replace("\\|", "\0");
    let cell = |cell| Cell::text(&unmarked(cell).replace('\0', "|").replace("\\_", "_").replace("\\-", "-"));

    line.strip_prefix('|').unwrap_or(&line).split('|').map(cell).collect()
}

/// Nothing, if the text has no such table.
pub fn read(text: &str) -> Option<Grid> {
    let lines: Vec<&str> = text.lines().collect();
    let mut grid = Grid::default();
    let mut in_table = false;

    for (row, line) in lines.iter().enumerate().filter(|(_, line)| !is_rule(line)) {
        let is_header = lines.get(row + 1).is_some_and(|next| is_rule(next));
        let has_bar = line.contains('|');
        // Pasting often puts empty lines between the rows.
        in_table = has_bar && (in_table || is_header) || in_table && line.trim().is_empty();

        // A heading can say what the table under it is of.
        if in_table || line.trim_start().starts_with(['#', '|']) {
            for (column, cell) in cells(line).into_iter().enumerate() {
                grid.put(Position { row: row as u64, column }, cell);
            }
        }
    }

    // Headings after the last table head nothing.
    while let Some(last) = grid.rows.last_entry().filter(|last| !lines[*last.key() as usize].contains('|')) {
        last.remove();
    }

    lines.iter().any(|line| is_rule(line)).then_some(grid)
}
