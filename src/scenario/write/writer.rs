//! Writes into a scenario's text only what differs between two trees, so that its layout and its comments stay.

use itertools::Itertools;
use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

use super::comments;
use super::names::Names;
use crate::error::{Error, Notes, Place, Result};
use crate::scenario::cases::request::Request;
use crate::scenario::keys;
use crate::scenario::keys::Takes;
use crate::scenario::read::node::{Data, Entry, Node, plain_key};
use crate::scenario::read::parse;

impl Request {
    /// Its text, changed to say what `tree` does. A stat block that was only read stays, if it `keeps_stat_blocks`.
    pub(in crate::scenario) fn text_of(&self, tree: &Node, keeps_stat_blocks: bool) -> Result<String> {
        self.edited(|document| {
            let mut writer =
                Writer { names: keeps_stat_blocks.then(|| Names::of(self)), stray_comments: Vec::new() };
            writer.merge(document.as_item_mut(), &self.root, tree, "");
            comments::put_at_end(document, &writer.stray_comments);
        })
    }

    pub(super) fn edited(&self, edit: impl FnOnce(&mut DocumentMut)) -> Result<String> {
        let text = comments::tied(&parse::mended(self.own_text().to_string()));
        let mut document: DocumentMut = text.parse().map_err(|error| {
            Error::input(format!("the scenario cannot be rewritten: {error}"), "simplify that line")
        })?;

        edit(&mut document);
        Ok(comments::untied(&document.to_string()))
    }
}

struct Writer {
    /// To read stat blocks by, if those are kept. Without their roster, they may mean nothing.
    names: Option<Names>,
    /// Those of whole tables that had to go. They are kept at the end.
    stray_comments: Vec<String>,
}

impl Writer {
    /// `item` is what `before` was read from, under `key`.
    fn merge(&mut self, item: &mut Item, before: &Node, after: &Node, key: &str) {
        match (&before.data, &after.data) {
            (Data::Text(old), Data::Text(new)) if old == new => {}
            (Data::Text(block), Data::Table(_)) if self.reads_as(block, after) => {}
            (Data::Table(_), Data::Table(new)) if item.is_table_like() => self.merge_table(item, before, new),
            (Data::List(old), Data::List(new)) if old.len() == new.len() && can_hold(item, new) => {
                for (place, (old, new)) in old.iter().zip(new).enumerate() {
                    self.merge(&mut item[place], old, new, key);
                }
            }
            (Data::Text(_) | Data::Table(_), Data::List(new)) if new.len() == 1 => {
                self.merge(item, before, &new[0], key)
            }
            (_, Data::List(new)) if can_hold(item, new) => self.merge_list(item, before.members(), new, key),
            _ => self.replace(item, to_item(after, key)),
        }
    }

    fn reads_as(&self, block: &str, table: &Node) -> bool {
        let read = |names: &Names| names.read_stat_block(block, &Place::Nowhere, &mut Notes::quiet()).ok();
        let written = |node: &Node| to_item(node, "").into_value().map(|value| value.to_string()).ok();

        self.names.as_ref().and_then(read).is_some_and(|read| written(&read) == written(table))
    }

    /// For a list that has lost members, or has gained some at its end. They are known by where they were written.
    fn merge_list(&mut self, item: &mut Item, before: &[Node], after: &[Node], key: &str) {
        make_list(item);

        let stays = |old: &&Node| after.iter().any(|new| new.place == old.place);
        for place in before.iter().positions(|old| !stays(&old)).rev() {
            self.stray_comments.extend(comments::within(&item[place]));
            match item {
                Item::ArrayOfTables(tables) => drop(tables.remove(place)),
                _ => drop(item.as_array_mut().map(|array| array.remove(place))),
            }
        }

        let mut kept = before.iter().filter(stays);
        for (place, new) in after.iter().enumerate() {
            match kept.next() {
                Some(old) => self.merge(&mut item[place], old, new, key),
                None => push(item, to_item(new, key)),
            }
        }
    }

    fn merge_table(&mut self, item: &mut Item, before: &Node, after: &[Entry]) {
        let keys = as_table(item).iter().map(|(written, _)| written.to_string()).collect_vec();

        for (place, written) in keys.iter().enumerate() {
            let key = plain_key(written);
            let is_value = item[written].is_value();
            let earlier = self.stray_comments.len();

            match before.get(&key).zip(after.iter().find(|entry| entry.key == key)) {
                Some((old, new)) => self.merge(&mut item[written], old, &new.node, &key),
                None => {
                    self.stray_comments.extend(comments::of_key(as_table(item), written));
                    as_table(item).remove(written);
                }
            }

            if let Some(table) = item.as_table_mut().filter(|_| is_value) {
                let left =
                    comments::put_after(table, &keys[..=place], self.stray_comments.split_off(earlier));
                self.stray_comments.extend(left);
            }
        }

        for entry in after.iter().filter(|entry| before.get(&entry.key).is_none()) {
            as_table(item).insert(&entry.written, to_item(&entry.node, &entry.key));
        }
    }

    fn replace(&mut self, item: &mut Item, mut new: Item) {
        if let Item::Value(old) = item {
            self.stray_comments.extend(comments::among(old));
            new.make_value();
            new.as_value_mut().into_iter().for_each(|value| *value.decor_mut() = old.decor().clone());
        } else {
            self.stray_comments.extend(comments::within(item));
        }
        *item = new;
    }
}

fn as_table(item: &mut Item) -> &mut dyn TableLike {
    item.as_table_like_mut().expect("only a table is merged with one")
}

/// Whether `item` can become a list of `members` in its own style. Under `[[a]]` there are only tables.
fn can_hold(item: &Item, members: &[Node]) -> bool {
    let are_tables = members.iter().all(|member| matches!(member.data, Data::Table(_)));
    let has_heading = item.as_table().is_none_or(|table| !table.is_dotted() && !table.is_implicit());

    !members.is_empty() && (item.is_value() || are_tables && has_heading)
}

fn make_list(item: &mut Item) {
    *item = match std::mem::take(item) {
        Item::Table(table) => Item::ArrayOfTables([table].into_iter().collect()),
        Item::Value(mut alone) if !alone.is_array() => {
            let decor = std::mem::take(alone.decor_mut());
            let mut array = Array::from_iter([alone]);
            *array.decor_mut() = decor;
            array.into()
        }
        list => list,
    };
}

fn push(list: &mut Item, member: Item) {
    if let Item::ArrayOfTables(tables) = list {
        tables.extend(member.into_table());
    } else if let (Some(array), Ok(mut value)) = (list.as_array_mut(), member.into_value()) {
        // In a list of one member a line, it gets a line too.
        let last_gap = array.iter().last().and_then(|last| last.decor().prefix()?.as_str());
        if let Some((_, indent)) = last_gap.and_then(|gap| gap.rsplit_once('\n')) {
            value.decor_mut().set_prefix(format!("\n{indent}"));
        }
        array.push_formatted(value);
    }
}

fn to_item(node: &Node, key: &str) -> Item {
    match &node.data {
        Data::Text(text) => Item::Value(to_value(text, key)),
        Data::List(nodes)
            if nodes.len() == 1 && ![keys::ENCOUNTERS.name, keys::EXPECT.name].contains(&key) =>
        {
            to_item(&nodes[0], key)
        }
        Data::List(nodes) => {
            let list =
                Item::Value(nodes.iter().filter_map(|node| to_item(node, key).into_value().ok()).collect());
            list.into_array_of_tables().map_or_else(|list| list, Item::ArrayOfTables)
        }
        Data::Table(entries) => {
            let items = entries.iter().map(|entry| (&entry.written, to_item(&entry.node, &entry.key)));
            let mut table: toml_edit::Table = items.collect();
            table.set_implicit(!entries.is_empty());
            Item::Table(table)
        }
    }
}

/// A number or a truth goes without quotes, unless it is text that only looks like one, such as a UPP.
fn to_value(text: &str, key: &str) -> Value {
    let is_text = keys::named(keys::combatant(), key)
        .is_some_and(|key| matches!(key.takes, Takes::Text | Takes::Digits));

    // A fraction stays as it was typed.
    match text.parse::<Value>() {
        Ok(Value::Integer(number)) if !is_text && number.value().to_string() == text => {
            (*number.value()).into()
        }
        Ok(plain @ (Value::Float(_) | Value::Boolean(_))) if !is_text => plain,
        _ => text.into(),
    }
}
