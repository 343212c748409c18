//! Tables: with full precision for programs, and as text for people.

use std::io::{self, Write};

use serde_json::Value;

use super::file::{Draft, in_memory};

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// A figure that does not exist.
    Empty,
    Text(String),
    Count(i128),
    Number(f64),
}

impl From<f64> for Cell {
    fn from(number: f64) -> Cell {
        // Adding zero turns -0 into 0.
        if number.is_finite() { Cell::Number(number + 0.0) } else { Cell::Empty }
    }
}

macro_rules! cell_from {
    ($($type:ty => $make:expr),+) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Cell {
                $make(value)
            }
        }
    )+};
}
cell_from!(
    u64 => |n: u64| Cell::Count(n.into()),
    i32 => |n: i32| Cell::Count(n.into()),
    usize => |n| Cell::Count(n as i128),
    bool => |truth: bool| Cell::Text(truth.to_string()),
    String => |text: String| if text.is_empty() { Cell::Empty } else { Cell::Text(text) },
    &str => |text: &str| Cell::from(text.to_string()),
    &String => |text: &String| Cell::from(text.clone())
);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Cell {
        value.map_or(Cell::Empty, Into::into)
    }
}

fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok_and(f64::is_finite)
}

/// Keeps a spreadsheet from taking text for a formula.
fn defused(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number(text) {
        format!("'{text}")
    } else {
        text.to_string()
    }
}

impl Cell {
    fn csv(&self) -> String {
        match self {
            Cell::Empty => String::new(),
            Cell::Text(text) => defused(text),
            Cell::Count(count) => count.to_string(),
            Cell::Number(number) if *number != 0.0 && number.abs() < 1e-9 => format!("{number:e}"),
            Cell::Number(number) => number.to_string(),
        }
    }

    fn json(&self) -> Value {
        match self {
            Cell::Empty => Value::Null,
            Cell::Text(text) => text.as_str().into(),
            Cell::Count(count) => serde_json::Number::from_i128(*count).into(),
            Cell::Number(number) => (*number).into(),
        }
    }
}

/// Cells with the names of their columns.
#[derive(Clone, Debug, Default)]
pub struct Row(pub Vec<(std::borrow::Cow<'static, str>, Cell)>);

impl Row {
    pub fn with(mut self, column: impl Into<std::borrow::Cow<'static, str>>, cell: impl Into<Cell>) -> Row {
        self.0.push((column.into(), cell.into()));
        self
    }

    pub fn and(mut self, more: Row) -> Row {
        self.0.extend(more.0);
        self
    }
}

/// Takes the cells of a row, with the names of the columns.
type Visitor<'a> = &'a mut dyn FnMut(&[String], &[Cell]) -> io::Result<()>;

/// Hands each row in turn to its argument.
type Maker = Box<dyn Fn(&mut dyn FnMut(Row) -> io::Result<()>) -> io::Result<()> + Send + Sync>;

/// Rows that all have the columns of the first.
pub enum Table {
    Kept {
        columns: Vec<String>,
        rows: Vec<Vec<Cell>>,
    },
    /// Its rows are made as they are written, and never all held at once.
    Long(Maker),
}

impl Default for Table {
    fn default() -> Table {
        Table::without_rows(&[])
    }
}

impl Row {
    /// Its cells. It fills in `columns` if they are not known yet.
    fn into_cells(self, columns: &mut Vec<String>) -> Vec<Cell> {
        if columns.is_empty() {
            columns.extend(self.0.iter().map(|(column, _)| column.to_string()));
        }

        // Collecting them would keep the row's own memory, which is twice as large.
        let mut cells = Vec::with_capacity(self.0.len());
        cells.extend(self.0.into_iter().map(|(_, cell)| cell));
        cells
    }
}

impl FromIterator<Row> for Table {
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Table {
        let mut columns = Vec::new();
        let rows = rows.into_iter().map(|row| row.into_cells(&mut columns)).collect();
        Table::Kept { columns, rows }
    }
}

impl Table {
    pub fn without_rows(columns: &[&str]) -> Table {
        Table::Kept { columns: columns.iter().map(ToString::to_string).collect(), rows: Vec::new() }
    }

    fn each_row(&self, visit: Visitor) -> io::Result<()> {
        match self {
            Table::Kept { columns, rows } => rows.iter().try_for_each(|cells| visit(columns, cells)),
            Table::Long(make) => {
                let mut columns = Vec::new();
                make(&mut |row| {
                    let cells = row.into_cells(&mut columns);
                    visit(&columns, &cells)
                })
            }
        }
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        let header = |columns: &[String]| columns.iter().map(|column| defused(column)).collect::<Vec<_>>();
        let mut has_header = false;

        self.each_row(&mut |columns, cells| {
            if !std::mem::replace(&mut has_header, true) {
                writer.write_record(header(columns))?;
            }
            Ok(writer.write_record(cells.iter().map(Cell::csv))?)
        })?;

        if let (Table::Kept { columns, .. }, false) = (self, has_header) {
            writer.write_record(header(columns))?;
        }
        writer.flush()
    }

    pub fn csv(&self) -> Vec<u8> {
        in_memory(|out| self.write_csv(out))
    }

    pub fn into_draft(self, name: &str) -> Draft {
        Draft::new(name, move |out| self.write_csv(out))
    }

    /// An array with an object for each row.
    pub fn json(&self) -> Vec<u8> {
        in_memory(|out| {
            let mut separator = "";
            out.write_all(b"[\n")?;

            self.each_row(&mut |columns, cells| {
                let object =
                    Value::Object(columns.iter().cloned().zip(cells.iter().map(Cell::json)).collect());
                write!(out, "{}  {object}", std::mem::replace(&mut separator, ",\n"))
            })?;
            out.write_all(b"\n]\n")
        })
    }
}

/// A table for people.
#[derive(Clone, Debug, Default)]
pub struct TextTable {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub note: String,
    /// The terminal shows it unasked. Where no table says so, that is the first.
    pub is_main: bool,
}

/// More rows than this are for a spreadsheet.
const MOST_SHOWN: usize = 130;

impl TextTable {
    pub fn new<S: ToString>(
        title: impl ToString,
        columns: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> TextTable {
        let mut rows = rows.into_iter();
        let shown: Vec<_> = rows.by_ref().take(MOST_SHOWN).collect();
        let note = rows.next().map_or(String::new(), |_| {
            format!("These are the first {MOST_SHOWN} rows. The CSV files have them all.")
        });

        TextTable {
            title: title.to_string(),
            columns: columns.into_iter().map(|column| column.to_string()).collect(),
            rows: shown,
            note,
            is_main: false,
        }
    }

    pub fn main(self) -> TextTable {
        TextTable { is_main: true, ..self }
    }

    /// Gives each column of figures one number of digits. The first column holds names.
    pub fn level_digits(&mut self) {
        for column in 1..self.columns.len() {
            super::digits::level(&mut self.rows.iter_mut().map(|row| &mut row[column]).collect::<Vec<_>>());
        }
    }

    /// About how many letters wide it is, if only its headings and its long cells wrap.
    pub fn least_width(&self) -> usize {
        const WRAPS_AT: usize = 14;

        let width = |column: usize| {
            let heading = self.columns[column].split(' ').map(|word| word.chars().count());
            let cells = self
                .rows
                .iter()
                .flat_map(|row| row[column].split(" ("))
                .map(|cell| cell.chars().count().min(WRAPS_AT));
            2 + heading.chain(cells).max().unwrap_or(0)
        };
        (0..self.columns.len()).map(width).sum()
    }

    pub fn noted(mut self, note: impl AsRef<str>) -> TextTable {
        self.note = format!("{} {}", note.as_ref(), self.note).trim().to_string();
        self
    }

    /// Leaves out the columns that are empty in every row.
    pub fn compact(mut self) -> TextTable {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }

        self
    }

    /// Whether a column holds figures, which line up on the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let figure = |cell: &String| {
            cell.is_empty()
                || cell
                    .trim_start_matches(['+', '-', '<', '>', '±'])
                    .starts_with(|c: char| c.is_ascii_digit())
        };

        self.rows.iter().all(|row| figure(&row[column]) || row[column] == "-" || row[column] == "no")
    }
}
