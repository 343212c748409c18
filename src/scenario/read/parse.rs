//! TOML, and the value of a flag, to a tree.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{Data, Entry, Node};
use super::text;
use crate::error::{Notes, Place, Source};
use crate::scenario::keys::limits;

fn convert(value: &Spanned<DeValue>, source: &Arc<Source>, notes: &mut Notes) -> Node {
    let place = Place::File(source.clone(), value.span());
    let data = match value.get_ref() {
        DeValue::String(text) => Data::Text(text.to_string()),
        DeValue::Array(items) => Data::List(items.iter().map(|item| convert(item, source, notes)).collect()),
        DeValue::Table(table) => Data::Table(entries(table, source, notes)),
        // As it was typed, so that a UPP such as 77E777 is not taken for a number.
        _ => Data::Text(source.text.get(value.span()).unwrap_or_default().to_string()),
    };

    Node { data, place }
}

fn entries(table: &DeTable, source: &Arc<Source>, notes: &mut Notes) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut keys = HashSet::new();

    for (key, value) in table {
        let place = Place::File(source.clone(), key.span());
        let entry = Entry { place, ..Entry::new(key.get_ref(), convert(value, source, notes)) };
        if entries.len() == limits::ROWS {
            notes.error(
                entry.place.problem("too many keys in one table", format!("the limit is {}", limits::ROWS)),
            );

            break;
        } else if !keys.insert(entry.key.clone()) {
            notes.error(
                entry.place.problem(format!("`{}` is given twice", entry.written), "keep one of them"),
            );
        }

        entries.push(entry);
    }

    entries
}

/// One slip can hide those after it, so the lines are mended in up to this many passes.
const MOST_PASSES: usize = 8;

/// Undoes a word processor's quotes and dashes, but only on lines that are not TOML as they stand: on the
/// others they are the user's text.
pub(in crate::scenario) fn mended(mut text: String) -> String {
    for _ in 0..MOST_PASSES {
        let (_, errors) = DeTable::parse_recoverable(&text);
        let slips: BTreeSet<usize> = errors.iter().filter_map(|error| Some(error.span()?.start)).collect();

        let mut mended = String::new();
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            let has_slip = slips.range(start..start + line.len()).next().is_some();
            mended += &if has_slip { text::straightened(line) } else { line.to_string() };
            start += line.len();
        }

        if mended == text {
            break;
        }
        text = mended;
    }

    text
}

pub fn scenario(name: &str, text: String, notes: &mut Notes) -> Node {
    let source = Arc::new(Source { name: name.to_string(), text: mended(text) });
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    let mut last_line = None;

    for error in errors.iter().take(100) {
        let span = error.span().unwrap_or(0..0);
        // One slip often trips the parser several times on its line.
        let line = source.text.as_bytes()[..span.start.min(source.text.len())]
            .iter()
            .rposition(|&byte| byte == b'\n');

        if last_line.replace(line) != Some(line) {
            let help = "a scenario is TOML: `key = value` on each line, once each, with text in \"quotes\"";
            notes.error(Place::File(source.clone(), span).problem(error.message(), help));
        }
    }

    Node { data: Data::Table(entries(table.get_ref(), &source, notes)), place: Place::named(name) }
}

/// A value from the command line: a TOML list if it looks like one, and else text.
pub fn flag_value(value: &str, place: &Place) -> Node {
    match value.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(list) => Node {
            data: Data::List(text::parts(list).iter().map(|item| Node::new(item, place)).collect()),
            place: place.clone(),
        },
        None => Node::new(value, place),
    }
}
