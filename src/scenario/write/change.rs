//! What a form does to a scenario's text. It changes the one value, and takes what is typed only once that is valid.

use itertools::Itertools;
use serde::Deserialize;

use super::adventure;
use super::names::Names;
use super::outline::{Step, Value};
use crate::error::{Error, Notes, Place, Problem, Result};
use crate::rules::character::rolled::Rating;
use crate::rules::character::upp_text;
use crate::scenario::cases::request::Request;
use crate::scenario::keys;
use crate::scenario::read::node::{Data, Entry, Node, plain_key};
use crate::scenario::read::text;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "change", rename_all = "kebab-case", rename_all_fields = "camelCase")]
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
    /// What is in a field, or nothing if that is empty. It is refused if it is wrong there.
    Type {
        path: Vec<Step>,
        value: Option<Value>,
        /// She has left the field.
        is_finished: bool,
    },
    /// Side b becomes the one encounter.
    BeginAdventure,
    /// The one encounter becomes side b.
    EndAdventure,
}

/// What a form puts into a scenario.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Entered {
    Value(Value),
    /// It is read into a table for each character.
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
                let read = |block: String| {
                    let read =
                        self.names.read_stat_block(&block, &Place::named("the stat block"), self.notes);
                    read.map(|read| Node { data: read.data, place: Place::Nowhere })
                };

                let members = self.names.characters_in(block).into_iter().map(read).try_collect()?;
                Ok(Node { data: Data::List(members), place: Place::Nowhere })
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

    /// A score becomes a digit of the UPP only when it `is_finished`, since the 1 of 1D+6 is no score.
    fn set(&mut self, tree: &mut Node, path: &[Step], new: Node, is_finished: bool) -> Result<()> {
        let Some((Step::Key(written), above)) = path.split_last() else {
            self.reach(tree, path)?.data = new.data;
            return Ok(());
        };

        let table = self.reach(tree, above)?;
        self.open(table)?;
        if is_finished && set_in_upp(table, written, &new).is_some() {
            return Ok(());
        }

        // A range and a distance are one value in two spellings.
        let key = keys::named(keys::top(), &plain_key(written));
        key.into_iter().flat_map(|key| key.rivals).for_each(|rival| table.remove(rival));

        table.put(written, new);
        Ok(())
    }

    fn enter(&mut self, tree: &mut Node, path: &[Step], value: &Entered) -> Result<()> {
        let new = self.entered(value)?;
        self.set(tree, path, new, true)
    }

    fn create(&mut self, tree: &mut Node, path: &[Step], value: &Entered) -> Result<()> {
        let Some((Step::Key(written), above)) = path.split_last() else { return Err(lost()) };

        match self.reach(tree, above)?.get(&plain_key(written)) {
            Some(_) => Err(Error::input(
                format!("`{written}` is there already"),
                "change that one, or give another name",
            )),
            None => self.enter(tree, path, value),
        }
    }

    fn append(&mut self, tree: &mut Node, path: &[Step], value: &Entered) -> Result<()> {
        let new = self.entered(value)?;
        let list = self.reach(tree, path)?;

        let was_missing = list.place == Place::Nowhere && list.entries("").is_ok_and(<[_]>::is_empty);
        let members = if was_missing { &[] } else { list.members() };
        list.data = Data::List([members, new.members()].concat());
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

/// A value that is no list is its own first member.
fn is_within(path: &[Step], outer: &[Step]) -> bool {
    let plain = |path: &[Step]| {
        let steps = path.iter().filter(|step| **step != Step::Member(0));
        steps
            .map(|step| if let Step::Key(key) = step { Step::Key(plain_key(key)) } else { step.clone() })
            .collect_vec()
    };
    plain(path).starts_with(&plain(outer))
}

impl Request {
    /// Its text after `changes`. `notes` get the warnings of any stat block among them.
    pub fn changed(&self, changes: &[Change], notes: &mut Notes) -> Result<String> {
        let mut changer = Changer { names: Names::of(self), notes };
        let changed = changes.iter().try_fold(self.clone(), |old, change| old.after(change, &mut changer))?;

        changer.notes.check()?;
        Ok(changed.own_text().to_string())
    }

    fn after(&self, change: &Change, changer: &mut Changer) -> Result<Request> {
        let mut tree = self.root.clone();

        match change {
            Change::Set { path, value } => changer.enter(&mut tree, path, value),
            Change::Create { path, value } => changer.create(&mut tree, path, value),
            Change::Append { path, value } => changer.append(&mut tree, path, value),
            Change::Remove { path } | Change::Type { path, value: None, .. } => {
                changer.remove(&mut tree, path)
            }
            Change::Type { path, value: Some(value), is_finished } => {
                changer.set(&mut tree, path, node(value), *is_finished)
            }
            Change::BeginAdventure => return self.with_text(self.edited(adventure::begin)?),
            Change::EndAdventure => return self.with_text(self.edited(adventure::end)?),
        }?;

        let next = self.with_text(self.text_of(&tree, false)?)?;
        if let Change::Type { path, value, .. } = change {
            let faults = if value.is_some() { next.faults_in(path) } else { next.faults_without(path, self) };
            faults.into_iter().for_each(|fault| changer.notes.error(fault));
        }
        Ok(next)
    }

    /// A fault elsewhere holds nothing up, or two keys that need each other could never be given.
    fn faults_in(&self, path: &[Step]) -> Vec<Problem> {
        let is_there = |fault: &Problem| self.path_to(&fault.place).is_some_and(|at| is_within(&at, path));
        self.faults().into_iter().filter(is_there).collect()
    }

    /// Those of the table itself, which it did not have `before` the key at `path` went.
    fn faults_without(&self, path: &[Step], before: &Request) -> Vec<Problem> {
        let table = &path[..path.len().saturating_sub(1)];
        let old = before.faults_in(table);

        let is_of_table =
            |fault: &Problem| self.path_to(&fault.place).is_some_and(|at| is_within(table, &at));
        let is_new = |fault: &Problem| old.iter().all(|other| other.what != fault.what);
        self.faults_in(table).into_iter().filter(is_of_table).filter(is_new).collect()
    }
}
