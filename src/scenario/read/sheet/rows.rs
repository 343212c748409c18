//! From the rows of a sheet's tables to one table of keys for each name.

use std::collections::HashMap;

use super::grid::{Cell, Holds, Position};
use super::layout::{Layout, ROSTER};
use super::tables::{Region, Row};
use super::{Worksheet, printed};
use crate::error::{Notes, Place, Problem};
use crate::scenario::gear::{LIKE, NAME};
use crate::scenario::keys;
use crate::scenario::read::node::{Node, plain_key};
use crate::scenario::read::text;

/// Refuses a cell that does not hold what was typed into it.
fn check(key: &str, cell: &Cell, at: Position, place: &Place) -> Result<(), Problem> {
    let text = &*cell.text;
    let retype = "type it again, in a cell that is formatted as text";
    // 7777E2 becomes the number 777700, and 7777E1 one of five digits.
    let may_be_a_power = text.ends_with("00") || text.len() > 6 || text.len() == 5;

    Err(match cell.holds {
        Holds::Error => {
            place.problem(format!("cell {at} holds the error {text}"), "mend its formula, or type the value")
        }
        Holds::UnsavedFormula => place.problem(
            format!("cell {at} holds a formula with no saved value"),
            "open the file in a spreadsheet and save it, or type the value",
        ),
        Holds::Date => place.problem(format!("cell {at} has been turned into a date"), retype),
        Holds::Number if key == keys::UPP.name && may_be_a_power => place.problem(
            format!("the UPP {text} is stored as a number, and may have been turned into a power of ten"),
            retype,
        ),
        Holds::Number | Holds::Text => return Ok(()),
    })
}

/// Charts of other games have a column of this name, in metres or squares.
const REACH: &str = "reach";

/// What counts of a cell in a chart of gear.
fn figure<'a>(key: &str, cell: &'a str, place: &Place, notes: &mut Notes) -> Result<&'a str, Problem> {
    let cell = printed::without_footnote(cell);

    if key == REACH
        && cell.starts_with(|letter: char| letter.is_ascii_digit() || "+-.".contains(letter))
        && cell.contains(|letter: char| letter.is_numeric() && letter != '0')
    {
        let what = format!("`{cell}` under Reach may be a length, or may be so much of the quality `reach`");
        let help = "if it is a length, delete the column or head it `Length`. If it is the quality, write it like reach-1 under `Qualities`";
        return Err(place.problem(what, help));
    }

    let Some(first) = printed::first_of_pair(cell) else { return Ok(cell) };
    notes.warn_once("pairs in a chart", || {
        let what = format!("of a pair such as `{cell}` in a chart, the first counts");
        Some(place.problem(what, "for the second, give the weapon another row"))
    });
    Ok(first)
}

fn keyed(
    table: &Region,
    layout: &Layout,
    row: Row,
    place: &Place,
    notes: &mut Notes,
) -> Result<Node, Problem> {
    let is_like_another =
        table.header.keys.iter().zip(row.cells).any(|(key, cell)| key == LIKE.name && !cell.is_empty());
    let mut keyed = Node::empty_table(place);

    for (column, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        match table.header.keys.get(column).map_or("", String::as_str) {
            key if layout.has(key) => {
                check(key, cell, Position { row: row.number, column }, place)?;
                let text = match key {
                    _ if layout.noun == ROSTER || key == LIKE.name => &cell.text,
                    // A `sword*` that is like the sword is another weapon.
                    _ if key == NAME.name && is_like_another => &cell.text,
                    _ if key == NAME.name => printed::without_footnote(&cell.text),
                    _ => figure(key, &cell.text, place, notes)?,
                };
                keyed.put(key, Node::new(text, place));
            }
            // An index that a program put before the table.
            "" if column == 0 && text::whole_number(&cell.text).is_some() => {}
            "" => {
                let what = format!("`{}` stands in column {}, which has no heading", cell.text, column + 1);
                let help = "give the column a heading, or put quotes around a cell that has a comma in it";
                return Err(place.problem(what, help));
            }
            _ => {}
        }
    }

    match NAME.find(&keyed) {
        Some(_) => Ok(keyed),
        None => Err(place.problem("this row has no name", "fill in its `name`, or delete the row")),
    }
}

/// Adds to `row` what a table further down says of the same name.
fn join(row: &mut Node, more: &Node) -> Result<(), Problem> {
    for entry in more.entries("")? {
        let value = entry.node.text(&entry.key)?;

        match row.get(&entry.key).map(|old| old.text(&entry.key)).transpose()? {
            None => row.put_entry(entry.clone()),
            Some(old) if text::same_value(&old, &value) => {}
            Some(old) => {
                let what =
                    format!("`{}` is given twice: `{value}` here, and `{old}` in a table above", entry.key);
                return Err(more.place.problem(what, "keep one of them"));
            }
        }
    }

    Ok(())
}

pub(super) fn of(sheet: &Worksheet, layout: &Layout, notes: &mut Notes) -> Vec<Node> {
    let mut rows: Vec<Node> = Vec::new();
    let mut in_tables_above = HashMap::<String, usize>::new();
    let has_own_table = sheet.has_own_table();

    for table in &sheet.tables {
        let header = sheet.place(table.header_row);
        if let Some(kind) = table.other_kind.filter(|_| has_own_table) {
            let help = format!("it is read when the file is given as the {kind} file");
            notes.warn(header.problem(format!("this {kind} table is passed over"), help));
            continue;
        }

        layout.check(&table.header, &header, notes);
        for (column, cell) in sheet.grid.rows[&table.header_row].iter().enumerate() {
            notes.ok(check("", cell, Position { row: table.header_row, column }, &header));
        }

        let mut in_this_table = Vec::new();
        for &row in &table.rows {
            let row = keyed(table, layout, row, &sheet.place(row.number), notes);
            let Some(row) = notes.ok(row) else { continue };
            let name = NAME.find(&row).and_then(|name| name.text("").ok()).map(|name| plain_key(&name));

            match name.as_ref().and_then(|name| in_tables_above.get(name)) {
                Some(&earlier) => drop(notes.ok(join(&mut rows[earlier], &row))),
                None => {
                    in_this_table.extend(name.map(|name| (name, rows.len())));
                    rows.push(row);
                }
            }
        }
        in_tables_above.extend(in_this_table);
    }

    rows
}
