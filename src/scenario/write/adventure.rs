//! Moves side b into an encounter and back, as it was written and with its comments.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Key, Table, TableLike};

use crate::scenario::keys;
use crate::scenario::read::node::plain_key;

struct Taken {
    key: Key,
    item: Item,
}

fn take(table: &mut dyn TableLike, name: &str) -> Option<Taken> {
    let written = table.iter().map(|(written, _)| written).find(|written| plain_key(written) == name)?;
    let key = table.key(written)?.clone();

    table.remove(key.get()).map(|item| Taken { key, item })
}

/// So that its tables are written after the heading that they now belong to.
fn forget_positions(item: &mut Item) {
    let tables = match item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
        _ => Vec::new(),
    };

    for table in tables {
        table.set_position(None);
        table.iter_mut().for_each(|(_, inner)| forget_positions(inner));
    }
}

pub fn begin(document: &mut DocumentMut) {
    if document.iter().any(|(written, _)| plain_key(written) == keys::ENCOUNTERS.name) {
        return;
    }
    let Some(Taken { key, mut item }) = take(document.as_table_mut(), keys::B.name) else { return };
    forget_positions(&mut item);

    let mut encounter = Table::new();
    encounter.insert_formatted(&key, item);
    document.insert(keys::ENCOUNTERS.name, ArrayOfTables::from_iter([encounter]).into());
}

pub fn end(document: &mut DocumentMut) {
    let Some(Taken { item: mut encounters, .. }) = take(document.as_table_mut(), keys::ENCOUNTERS.name)
    else {
        return;
    };

    let only = if encounters.is_table_like() { Some(&mut encounters) } else { encounters.get_mut(0) };
    let Some(only) = only else { return };
    let comments = only.as_table().map(|table| super::comments::of(table.decor())).unwrap_or_default();

    if let Some(Taken { key, item }) = only.as_table_like_mut().and_then(|table| take(table, keys::B.name)) {
        document.insert_formatted(&key, item);
    }
    super::comments::put_at_end(document, &comments);
}
