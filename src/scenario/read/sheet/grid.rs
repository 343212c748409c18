//! The cells of one sheet, whatever file they came from.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::scenario::keys::limits;
use crate::scenario::read::text;

/// A sheet is read no further than this, which leaves room for titles and for other tables.
pub const MOST_ROWS: usize = 4 * limits::ROWS;

/// What a spreadsheet shows, and saves in a CSV, when a formula has failed.
const ERRORS: [&str; 11] = [
    "#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!",
    "Err:5",
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Holds {
    #[default]
    Text,
    Number,
    Date,
    Error,
    /// A program wrote the formula, and no spreadsheet has worked it out since.
    UnsavedFormula,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// The cells of a merged range share it.
    pub text: Arc<str>,
    pub holds: Holds,
}

impl Cell {
    pub fn new(text: &str, holds: Holds) -> Cell {
        Cell { text: text::tidy(text).into(), holds }
    }

    pub fn text(text: &str) -> Cell {
        let is_error = ERRORS.iter().any(|error| text.trim().starts_with(error));
        Cell::new(text, if is_error { Holds::Error } else { Holds::Text })
    }

    /// As a spreadsheet shows it.
    pub fn number(number: f64) -> Cell {
        let text =
            if number.abs() >= 1e10 { format!("{number:E}").replace('E', "E+") } else { number.to_string() };
        Cell::new(&text, Holds::Number)
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.holds == Holds::Text
    }
}

/// A cell's row and column, both from 0.
#[derive(Clone, Copy)]
pub struct Position {
    pub row: u64,
    pub column: usize,
}

impl std::fmt::Display for Position {
    /// Such as `B3`.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let letter = |number: usize| char::from(b'A' + number as u8);
        let first = (self.column / 26).checked_sub(1).map(letter);
        write!(f, "{}{}{}", String::from_iter(first), letter(self.column % 26), self.row + 1)
    }
}

/// A range of cells, with both of its corners.
#[derive(Clone, Copy)]
pub struct Area {
    pub first: Position,
    pub last: Position,
}

#[derive(Default)]
pub struct Grid {
    /// The sheet's name in its workbook. Text has none.
    pub name: Option<String>,
    /// Only rows with something in them, so that a stray cell far away costs nothing.
    pub rows: BTreeMap<u64, Vec<Cell>>,
    /// The row of a quote that is never closed.
    pub open_quote: Option<u64>,
    /// How many cells have been made or filled, which bounds both memory and time.
    pub work: usize,
}

impl Grid {
    pub fn named(name: &str) -> Grid {
        Grid { name: Some(text::tidy(name)), ..Grid::default() }
    }

    pub fn is_full(&self) -> bool {
        self.rows.len() >= MOST_ROWS || self.work > limits::CELLS
    }

    /// Columns past the limit all land in the first of them, to be refused if they are in a table.
    pub fn put(&mut self, at: Position, cell: Cell) {
        if cell.is_empty() || self.is_full() {
            return;
        }

        let cells = self.rows.entry(at.row).or_default();
        let column = at.column.min(limits::COLUMNS);
        let more = (column + 1).saturating_sub(cells.len());

        cells.resize(cells.len() + more, Cell::default());
        cells[column] = cell;
        self.work += more.max(1);
    }

    pub fn fill(&mut self, Area { first, last }: Area, cell: &Cell) {
        for row in first.row..=last.row {
            if cell.is_empty() || self.is_full() {
                return;
            }

            for column in first.column.min(limits::COLUMNS)..=last.column.min(limits::COLUMNS) {
                self.put(Position { row, column }, cell.clone());
            }
        }
    }

    /// Gives every cell of `area` what its first one holds.
    pub fn merge(&mut self, area: Area) {
        let first = self.rows.get(&area.first.row).and_then(|cells| cells.get(area.first.column));
        if let Some(cell) = first.cloned() {
            self.fill(area, &cell);
        }
    }
}
