//! A user's scenario with changes written into it. Her layout and her comments stay, and it needs no flags and no
//! files but those that come with it.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use toml_edit::{Decor, DocumentMut, Item, RawString, TableLike, Value};

use super::case::Scenario;
use super::edit::Edit;
use super::files::{Files, NamedFile};
use super::key::{self, Key, Takes};
use super::node::{Data, Entry, Node, plain_key};
use super::request::Request;
use super::{keys, limits, parse};
use crate::error::{Error, Place, Result};

const CHART_KEYS: [Key; 2] = [keys::WEAPONS_FILE, keys::ARMOR_FILE];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rewritten {
    pub text: String,
    /// Copies of the files that it names, which belong beside it.
    pub charts: Vec<ChartCopy>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChartCopy {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Rewritten {
    /// A copy's name is never that of the user's own file, which a later run in her folder would clear away.
    const PREFIX: &str = "tuned-";

    /// Whether its copies have names that this module gives. They may come from a stranger's run.json.
    pub fn is_sound(&self) -> bool {
        let is_plain = |name: &str| Path::new(name).file_name().is_some_and(|file| file == name);
        self.charts.iter().all(|chart| chart.name.starts_with(Self::PREFIX) && is_plain(&chart.name))
    }

    /// As it would be read again. `original` lends the strategies that are written in Rust.
    pub fn request(&self, original: &Request) -> Result<Request> {
        let mut files = Files::default();
        self.charts.iter().for_each(|chart| files.give(chart.name.clone().into(), chart.bytes[..].into()));

        let mut request = Request::from_text("the tuned scenario", self.text.clone(), files)?;
        request.sources.code.clone_from(&original.sources.code);
        Ok(request)
    }
}

impl Request {
    /// The `scenario` that this request resolved to, after `edits`.
    pub fn rewritten(&self, scenario: &Scenario, edits: &[Edit]) -> Result<Rewritten> {
        let mut tree = self.whole_tree(scenario);
        edits.iter().try_for_each(|edit| edit.apply(&mut tree))?;

        let mut copier = Copier { request: self, sources: Vec::new(), copies: Vec::new() };
        copier.add_files_of_flags(&mut tree);
        copier.copy_all(&mut tree)?;

        let text = parse::mended(self.text.as_ref().map_or(String::new(), |own| own.text.clone()));
        let mut document: DocumentMut = text.parse().map_err(|error| {
            Error::input(format!("the scenario cannot be rewritten: {error}"), "simplify that line")
        })?;

        let mut writer = Writer { keeps_stat_blocks: self.roster.is_none(), stray_comments: String::new() };
        writer.merge(document.as_item_mut(), &self.root, &tree, "");
        Ok(Rewritten { text: document.to_string() + &writer.stray_comments, charts: copier.copies })
    }

    /// The scenario's tree, with all that was taken out of it when it was resolved.
    fn whole_tree(&self, scenario: &Scenario) -> Node {
        let mut tree = scenario.root.clone();
        let as_written =
            [keys::VARY, keys::KNOBS, keys::VARIANTS, keys::EXPECT].map(|key| self.root.entry(key.name));
        let tables = scenario.armory.tables.entries("").unwrap_or_default();
        tables.iter().chain(as_written.into_iter().flatten()).for_each(|entry| tree.put_entry(entry.clone()));

        if !self.sets.is_empty() || !self.varies.is_empty() {
            let varied =
                scenario.varies.iter().map(|vary| Entry::new(&vary.edit.heading(), vary.edit.node.clone()));
            tree.put(keys::VARY.name, Node { data: Data::Table(varied.collect()), place: Place::Nowhere });
        }
        tree
    }
}

/// Gathers the charts that a tree names, and points the tree at their copies.
struct Copier<'a> {
    request: &'a Request,
    /// Where each copy is from.
    sources: Vec<PathBuf>,
    copies: Vec<ChartCopy>,
}

impl Copier<'_> {
    fn add_files_of_flags(&self, tree: &mut Node) {
        let sources = &self.request.sources;

        for (key, files) in CHART_KEYS.into_iter().zip([&sources.weapons, &sources.armors]) {
            let own = key.find(tree).map_or(&[][..], Node::members).iter().cloned();
            let all = own.chain(files.iter().map(|file| Node::new(file.path.to_string_lossy(), &file.place)));

            if !files.is_empty() {
                tree.put(key.name, Node { data: Data::List(all.collect()), place: Place::Nowhere });
            }
        }
    }

    fn copy_all(&mut self, table: &mut Node) -> Result<()> {
        let Data::Table(entries) = &mut table.data else { return Ok(()) };

        for entry in entries {
            match CHART_KEYS.into_iter().find(|key| key.name == entry.key) {
                Some(key) => entry.node.members_mut().iter_mut().try_for_each(|name| self.copy(name, key))?,
                None => self.copy_all(&mut entry.node)?,
            }
        }
        Ok(())
    }

    fn copy(&mut self, name: &mut Node, key: Key) -> Result<()> {
        let file = self.request.sources.named_by(name, key)?;
        let place = self.sources.iter().position(|source| *source == file.path).unwrap_or(self.sources.len());

        if place == self.sources.len() {
            let bytes = self.request.sources.files.read(&file, limits::FILE_BYTES)?;
            self.copies.push(ChartCopy { name: self.free_name(&file), bytes });
            self.sources.push(file.path);
        }
        name.data = Data::Text(self.copies[place].name.clone());
        Ok(())
    }

    fn free_name(&self, file: &NamedFile) -> String {
        let own = file.path.file_name().unwrap_or_default().to_string_lossy();
        let own = own.replace(|letter: char| !letter.is_alphanumeric() && letter != '.', "-");
        let own = own.trim_start_matches(Rewritten::PREFIX);
        let numbers = itertools::chain!([String::new()], (2..).map(|number| format!("{number}-")));

        let mut names = numbers.map(|number| format!("{}{number}{own}", Rewritten::PREFIX));
        names
            .find(|name| self.copies.iter().all(|copy| !copy.name.eq_ignore_ascii_case(name)))
            .unwrap_or_default()
    }
}

/// Writes into a document only what differs between two trees.
struct Writer {
    /// Without their roster, they may mean nothing.
    keeps_stat_blocks: bool,
    /// Those of keys that had to go. They are kept at the end.
    stray_comments: String,
}

impl Writer {
    /// `item` is what `before` was read from, under `key`.
    fn merge(&mut self, item: &mut Item, before: &Node, after: &Node, key: &str) {
        match (&before.data, &after.data) {
            (Data::Text(old), Data::Text(new)) if old == new => {}
            (Data::Text(_), Data::Table(read)) if self.is_untouched_stat_block(before, read) => {}
            (Data::Table(_), Data::Table(new)) if let Some(table) = item.as_table_like_mut() => {
                self.merge_table(table, before, new);
            }
            (Data::List(old), Data::List(new)) if old.len() == new.len() => {
                for (place, (old, new)) in old.iter().zip(new).enumerate() {
                    self.merge(&mut item[place], old, new, key);
                }
            }
            (Data::Text(_) | Data::Table(_), Data::List(new)) if new.len() == 1 => {
                self.merge(item, before, &new[0], key)
            }
            _ => self.replace(item, to_item(after, key)),
        }
    }

    fn is_untouched_stat_block(&self, block: &Node, read: &[Entry]) -> bool {
        self.keeps_stat_blocks
            && read.iter().all(|entry| [&block.place, &Place::Nowhere].contains(&&entry.node.place))
    }

    fn merge_table(&mut self, table: &mut dyn TableLike, before: &Node, after: &[Entry]) {
        for written in table.iter().map(|(written, _)| written.to_string()).collect_vec() {
            let key = plain_key(&written);
            let both = before.get(&key).zip(after.iter().find(|entry| entry.key == key));

            if let (Some((old, new)), Some(item)) = (both, table.get_mut(&written)) {
                self.merge(item, old, &new.node, &key);
            } else {
                table.key(&written).into_iter().for_each(|key| self.keep_comments(key.leaf_decor()));
                table.remove(&written).into_iter().for_each(|item| self.keep_comments_within(&item));
            }
        }

        let is_empty = |entry: &Entry| entry.node.entries("").is_ok_and(<[_]>::is_empty);
        for entry in after.iter().filter(|entry| before.get(&entry.key).is_none() && !is_empty(entry)) {
            table.insert(&entry.written, to_item(&entry.node, &entry.key));
        }
    }

    fn replace(&mut self, item: &mut Item, mut new: Item) {
        if let Item::Value(old) = item {
            new.make_value();
            new.as_value_mut().into_iter().for_each(|value| *value.decor_mut() = old.decor().clone());
        } else {
            self.keep_comments_within(item);
        }
        *item = new;
    }

    fn keep_comments(&mut self, decor: &Decor) {
        let texts = [decor.prefix(), decor.suffix()].into_iter().flatten().filter_map(RawString::as_str);
        for comment in texts.flat_map(str::lines).map(str::trim).filter(|line| line.starts_with('#')) {
            self.stray_comments += &format!("{comment}\n");
        }
    }

    fn keep_comments_within(&mut self, item: &Item) {
        item.as_value().into_iter().for_each(|value| self.keep_comments(value.decor()));

        for table in item.as_array_of_tables().into_iter().flatten().chain(item.as_table()) {
            self.keep_comments(table.decor());
            for (key, inner) in table.iter().filter_map(|(written, _)| table.get_key_value(written)) {
                self.keep_comments(key.leaf_decor());
                self.keep_comments_within(inner);
            }
        }
    }
}

fn to_item(node: &Node, key: &str) -> Item {
    match &node.data {
        Data::Text(text) => Item::Value(to_value(text, key)),
        Data::List(nodes) if nodes.len() == 1 && key != keys::ENCOUNTERS.name => to_item(&nodes[0], key),
        Data::List(nodes) => {
            let list =
                Item::Value(nodes.iter().filter_map(|node| to_item(node, key).into_value().ok()).collect());
            list.into_array_of_tables().map_or_else(|list| list, Item::ArrayOfTables)
        }
        Data::Table(entries) => {
            let items = entries.iter().map(|entry| (&entry.written, to_item(&entry.node, &entry.key)));
            let mut table: toml_edit::Table = items.collect();
            table.set_implicit(true);
            Item::Table(table)
        }
    }
}

/// A number or a truth goes without quotes, unless it is text that only looks like one, such as a UPP.
fn to_value(text: &str, key: &str) -> Value {
    let is_text = key::named(keys::combatant(), key)
        .is_some_and(|key| matches!(key.takes, Takes::Text | Takes::Digits));

    match (text.parse::<i64>(), text.parse::<bool>()) {
        (Ok(number), _) if !is_text && number.to_string() == text => number.into(),
        (_, Ok(truth)) if !is_text => truth.into(),
        _ => text.into(),
    }
}
