//! What a form does to a scenario's text. Nothing is checked here, so that whatever was typed is kept.

use serde::Deserialize;

use super::outline::{Names, Step, Value};
use crate::error::{Error, Notes, Place, Result};
use crate::rules::character::rolled::Rating;
use crate::rules::character::upp_text;
use crate::scenario::cases::edit::Edit;
use crate::scenario::cases::request::Request;
use crate::scenario::keys;
use crate::scenario::read::node::{Data, Entry, Node, plain_key};
use crate::scenario::read::text;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "change", rename_all = "kebab-case")]
pub enum Change {
    Set {
        path: Vec<Step>,
        value: Entered,
    },
    /// The same, but only where there is nothing yet.
    Create {
        path: Vec<Step>,
        value: Entered,
    },
    /// Adds a member to the end of a list.
    Append {
        path: Vec<Step>,
        value: Entered,
    },
    Remove {
        path: Vec<Step>,
    },
}

/// What a form puts into a scenario.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Entered {
    Value(Value),
    /// It is read into a table.
    StatBlock {
        block: String,
    },
}

struct Changer<'a> {
    names: Names,
    notes: &'a mut Notes,
}

fn lost() -> Error {
    Error::input("that part of the scenario is not what this form takes", "change it in the scenario's text")
}

fn node(value: &Value) -> Node {
    let data = match value {
        Value::Text(text) => Data::Text(text.clone()),
        Value::List(members) => Data::List(members.iter().map(node).collect()),
        Value::Table { entries, .. } => {
            Data::Table(entries.iter().map(|cell| Entry::new(&cell.written, node(&cell.value))).collect())
        }
    };
    Node { data, place: Place::Nowhere }
}

impl Changer<'_> {
    fn entered(&mut self, entered: &Entered) -> Result<Node> {
        match entered {
            Entered::Value(value) => Ok(node(value)),
            Entered::StatBlock { block } => {
                let read = self.names.read_stat_block(block, &Place::named("the stat block"), self.notes)?;
                Ok(Node { data: read.data, place: Place::Nowhere })
            }
        }
    }

    /// The value at `path`. A table that is missing is made, and a stat block is read into one.
    fn reach<'n>(&mut self, mut node: &'n mut Node, path: &[Step]) -> Result<&'n mut Node> {
        for step in path {
            node = match step {
                Step::Member(place) => node.members_mut().get_mut(*place),
                Step::Key(written) => {
                    self.open(node)?;
                    if node.get(&plain_key(written)).is_none() {
                        node.put(written, Node::empty_table(&Place::Nowhere));
                    }
                    node.get_mut(&plain_key(written))
                }
            }
            .ok_or_else(lost)?;
        }
        Ok(node)
    }

    /// Only a stat block is text with keys within it.
    fn open(&mut self, node: &mut Node) -> Result<()> {
        if let Data::Text(block) = &node.data {
            node.data = self.names.read_stat_block(block, &node.place, &mut Notes::quiet())?.data;
        }
        node.entries("").map(drop).map_err(|_| lost())
    }

    fn set(&mut self, tree: &mut Node, path: &[Step], value: &Entered) -> Result<()> {
        let new = self.entered(value)?;
        let Some((Step::Key(written), above)) = path.split_last() else {
            self.reach(tree, path)?.data = new.data;
            return Ok(());
        };

        let table = self.reach(tree, above)?;
        self.open(table)?;
        if set_in_upp(table, written, &new).is_some() {
            return Ok(());
        }

        let keys =
            path.iter().filter_map(|step| if let Step::Key(key) = step { Some(key.clone()) } else { None });
        if let Some(key) = Edit::at(keys, new.clone()).key() {
            key.rivals.iter().chain(key.parts).for_each(|other| table.remove(other));
        }
        table.put(written, new);
        Ok(())
    }

    fn create(&mut self, tree: &mut Node, path: &[Step], value: &Entered) -> Result<()> {
        let Some((Step::Key(written), above)) = path.split_last() else { return Err(lost()) };

        match self.reach(tree, above)?.get(&plain_key(written)) {
            Some(_) => Err(Error::input(
                format!("`{written}` is there already"),
                "change that one, or give another name",
            )),
            None => self.set(tree, path, value),
        }
    }

    fn append(&mut self, tree: &mut Node, path: &[Step], value: &Entered) -> Result<()> {
        let new = self.entered(value)?;
        let list = self.reach(tree, path)?;

        let was_missing = list.place == Place::Nowhere && list.entries("").is_ok_and(<[_]>::is_empty);
        let members = if was_missing { &[] } else { list.members() };
        list.data = Data::List([members, &[new]].concat());
        Ok(())
    }

    fn remove(&mut self, tree: &mut Node, path: &[Step]) -> Result<()> {
        let (last, above) = path.split_last().ok_or_else(lost)?;
        let holder = self.reach(tree, above)?;

        match (last, &mut holder.data) {
            (Step::Key(written), _) => self.open(holder).map(|()| holder.remove(&plain_key(written))),
            (Step::Member(place), Data::List(members)) if members.len() > 1.max(*place) => {
                members.remove(*place);
                Ok(())
            }
            (Step::Member(0), _) => self.remove(tree, above),
            _ => Err(lost()),
        }
    }
}

/// Writes a score as a digit of the UPP, if that has one for it, so that the two never disagree.
fn set_in_upp(table: &mut Node, written: &str, new: &Node) -> Option<()> {
    let rating: Rating = plain_key(written).parse().ok().filter(|&rating| rating != Rating::Skill)?;
    let key = crate::scenario::keys::named(keys::combatant(), rating.word())?;
    let score = key.read_number(written, new).ok()?;

    let mut scores = text::upp(&keys::UPP.find(table)?.text("").ok()?, 3).ok()?;
    *scores.get_mut(rating as usize)? = score;

    table.get_mut(keys::UPP.name)?.data = Data::Text(upp_text(&scores));
    table.remove(key.name);
    Some(())
}

impl Request {
    /// Its text after `changes`. `notes` get the warnings of any stat block among them.
    pub fn changed(&self, changes: &[Change], notes: &mut Notes) -> Result<String> {
        let mut tree = self.root.clone();
        let mut changer = Changer { names: Names::of(self), notes };

        for change in changes {
            match change {
                Change::Set { path, value } => changer.set(&mut tree, path, value),
                Change::Create { path, value } => changer.create(&mut tree, path, value),
                Change::Append { path, value } => changer.append(&mut tree, path, value),
                Change::Remove { path } => changer.remove(&mut tree, path),
            }?;
        }

        changer.notes.check()?;
        self.text_of(&tree, false)
    }
}
