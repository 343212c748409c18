//! Cells from the visible sheets of a workbook.

use std::cell::RefCell;
use std::error::Error;
use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsb, Xlsx};
use zip::ZipArchive;

use super::grid::{Area, Cell, Grid, Holds, Position};
use super::ods;
use crate::error::{Place, Problem};
use crate::scenario::keys::limits;

/// The reader's own error.
pub type Failure = Box<dyn Error>;

type Bytes<'a> = Cursor<&'a [u8]>;

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_OFFICE)
}

fn cell(data: &Data) -> Cell {
    match data {
        Data::Float(number) => Cell::number(*number),
        Data::Int(number) => Cell::number(*number as f64),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => Cell::new("a date", Holds::Date),
        Data::Error(error) => Cell::new(&error.to_string(), Holds::Error),
        other => Cell::text(&other.to_string()),
    }
}

fn position((row, column): (u32, u32)) -> Position {
    Position { row: row.into(), column: column as usize }
}

/// Refuses a workbook whose sheets together are past the limit.
pub fn check_size(grids: &[Grid]) -> Result<(), Failure> {
    if grids.iter().map(|grid| grid.work).sum::<usize>() > limits::CELLS {
        return Err(format!("it is too large: the limit is {} cells", limits::CELLS).into());
    }
    Ok(())
}

/// `read` puts the cells of the sheet with a name in a grid, and gives its merged ranges.
fn visible_sheets<'a, B: Reader<Bytes<'a>>>(
    mut book: B,
    read: impl Fn(&mut B, &str, &mut Grid) -> Result<Vec<Dimensions>, Failure>,
) -> Result<Vec<Grid>, Failure> {
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);

    let mut grids = Vec::new();
    for sheet in sheets {
        let mut grid = Grid::named(&sheet.name);
        for merged in read(&mut book, &sheet.name, &mut grid)? {
            grid.merge(Area { first: position(merged.start), last: position(merged.end) });
        }

        grids.push(grid);
        check_size(&grids)?;
    }

    Ok(grids)
}

/// Cell by cell, since one stray cell far away would make a whole range huge.
fn xlsx(book: &mut Xlsx<Bytes>, name: &str, grid: &mut Grid) -> Result<Vec<Dimensions>, Failure> {
    let merged = book.merge_cells_by_sheet_name(name)?;
    let mut cells = book.worksheet_cells_reader(name)?;

    while let Some(found) = cells.next_cell_with_formula_metadata()?.filter(|_| !grid.is_full()) {
        let cell = match Data::from(found.value) {
            Data::Empty if found.formula.is_some() => Cell::new("", Holds::UnsavedFormula),
            data => cell(&data),
        };
        grid.put(position(found.pos), cell);
    }

    Ok(merged)
}

fn xlsb(book: &mut Xlsb<Bytes>, name: &str, grid: &mut Grid) -> Result<Vec<Dimensions>, Failure> {
    let merged = book.merge_cells_by_sheet_name(name)?;
    let mut cells = book.worksheet_cells_reader(name)?;

    while let Some(found) = cells.next_cell()?.filter(|_| !grid.is_full()) {
        grid.put(position(found.get_position()), cell(&found.get_value().clone().into()));
    }

    Ok(merged)
}

/// calamine reads each sheet whole as it opens the file, with the empty cells between the others.
fn open_xls(file: Bytes) -> Result<Xls<Bytes>, Failure> {
    let mut options = XlsOptions::default();
    options.max_cells = limits::CELLS;

    Xls::new_with_options(file, options).map_err(|error| match error {
        XlsError::CellLimitExceeded { requested, max } => format!(
            "its sheets span {requested} cells, perhaps for a stray one far from the table, and the limit is {max}"
        )
        .into(),
        error => error.into(),
    })
}

fn xls(book: &mut Xls<Bytes>, name: &str, grid: &mut Grid) -> Result<Vec<Dimensions>, Failure> {
    let range = book.worksheet_range(name)?;
    let (top, left) = range.start().unwrap_or_default();

    for (row, column, data) in range.used_cells() {
        grid.put(position((top + row as u32, left + column as u32)), cell(data));
    }

    Ok(book.merge_cells_by_sheet_name(name)?)
}

fn sheets(bytes: &[u8]) -> Result<Vec<Grid>, Failure> {
    let file = || Cursor::new(bytes);
    if bytes.starts_with(OLD_OFFICE) {
        // An xlsx with a password comes wrapped in the old format.
        if let Err(error @ calamine::XlsxError::Password) = Xlsx::new(file()) {
            return Err(error.into());
        }
        return visible_sheets(open_xls(file())?, xls);
    }

    let mut archive = ZipArchive::new(file())?;
    if archive.decompressed_size().is_some_and(|size| size > limits::UNPACKED_BYTES.into()) {
        return Err(
            format!("it is too large: the limit is {} MB unpacked", limits::UNPACKED_BYTES >> 20).into()
        );
    }

    if archive.index_for_name("xl/workbook.bin").is_some() {
        return visible_sheets(Xlsb::new(file())?, xlsb);
    }
    match archive.index_for_name("content.xml") {
        Some(content) => ods::read(archive.by_index(content)?),
        None => visible_sheets(Xlsx::new(file())?, xlsx),
    }
}

thread_local! {
    /// What a panic on this thread would mean just now. calamine panics on some damaged files.
    static IF_IT_PANICS: RefCell<Option<Problem>> = const { RefCell::new(None) };
}

/// For a panic hook: the fault of the file that has caused this panic, if one has.
pub fn damaged_file() -> Option<Problem> {
    IF_IT_PANICS.with_borrow(Option::clone)
}

pub fn read(bytes: &[u8], here: &Place) -> Result<Vec<Grid>, Problem> {
    let unreadable = |why: &dyn std::fmt::Display| {
        here.problem(
            format!("cannot read the spreadsheet: {why}"),
            "save the table again as xlsx, ods or CSV",
        )
    };
    let damaged = unreadable(&"it is damaged");

    IF_IT_PANICS.set(Some(damaged.clone()));
    let read = std::panic::catch_unwind(|| sheets(bytes));
    IF_IT_PANICS.set(None);

    read.map_err(|_| damaged)?.map_err(|why| unreadable(&why))
}
