//! Keeps a scenario's comments, in the tables that they were written in.

use itertools::Itertools;
use toml_edit::{Decor, DocumentMut, Item, RawString, Table, TableLike, Value};

/// It stands for a line break, and ends in a code that is no character.
const TIE: &str = "#\u{ffff}";

/// Ties the comments that end a paragraph to the line above. toml_edit would give them to the table below.
pub fn tied(text: &str) -> String {
    let lines = text.split('\n').map(|line| line.trim_end_matches('\r')).collect_vec();
    let mut breaks = vec!["\n"; lines.len()];
    let mut ends_paragraph = true;

    for (at, line) in lines.iter().enumerate().skip(1).rev() {
        let is_comment = line.trim_start().starts_with('#');
        let above = lines[at - 1].trim();

        if ends_paragraph && is_comment && !above.is_empty() && !above.ends_with('\\') {
            breaks[at] = TIE;
        }
        ends_paragraph = line.trim().is_empty() || ends_paragraph && is_comment;
    }
    breaks.into_iter().interleave(lines).skip(1).collect()
}

pub fn untied(text: &str) -> String {
    text.replace(TIE, "\n")
}

fn plain(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

fn in_text(text: Option<&RawString>) -> Vec<String> {
    untied(plain(text))
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with('#'))
        .map(String::from)
        .collect()
}

pub fn of(decor: &Decor) -> Vec<String> {
    [in_text(decor.prefix()), in_text(decor.suffix())].concat()
}

/// Those between the brackets of a list or of a table.
pub fn among(value: &Value) -> Vec<String> {
    match value {
        Value::Array(array) => {
            let members = array.iter().flat_map(|member| within(&member.into()));
            members.chain(in_text(Some(array.trailing()))).collect()
        }
        Value::InlineTable(table) => [of_keys(table), in_text(Some(table.trailing()))].concat(),
        _ => Vec::new(),
    }
}

pub fn of_key(table: &dyn TableLike, written: &str) -> Vec<String> {
    let found = table.get_key_value(written);
    found.map(|(key, item)| [of(key.leaf_decor()), within(item)].concat()).unwrap_or_default()
}

fn of_keys(table: &dyn TableLike) -> Vec<String> {
    table.iter().flat_map(|(written, _)| of_key(table, written)).collect()
}

pub fn within(item: &Item) -> Vec<String> {
    let of_value = item.as_value().map(|value| [of(value.decor()), among(value)].concat());
    let tables = item.as_array_of_tables().into_iter().flatten().chain(item.as_table());

    of_value.into_iter().chain(tables.map(|table| [of(table.decor()), of_keys(table)].concat())).concat()
}

/// Puts them on lines of their own, after the last of the table's values among the keys `above`, or else under its
/// heading. It gives them back if the table has neither.
pub fn put_after(table: &mut Table, above: &[String], comments: Vec<String>) -> Vec<String> {
    let last = above.iter().rfind(|written| table.get(written).is_some_and(Item::is_value));
    let has_heading = table.position().is_some_and(|position| position > 0) && !table.is_dotted();

    let decor = match last {
        _ if comments.is_empty() => None,
        Some(written) => table[written].as_value_mut().map(Value::decor_mut),
        None => has_heading.then(|| table.decor_mut()),
    };
    let Some(decor) = decor else { return comments };

    decor.set_suffix(format!("{}\n{}", plain(decor.suffix()), comments.join("\n")));
    Vec::new()
}

pub fn put_at_end(document: &mut DocumentMut, comments: &[String]) {
    let old = plain(Some(document.trailing())).split_inclusive('\n').map(|line| line.trim_end_matches('\n'));
    let lines: String =
        old.chain(comments.iter().map(String::as_str)).flat_map(|line| [line, "\n"]).collect();

    if !comments.is_empty() {
        document.set_trailing(lines);
    }
}
