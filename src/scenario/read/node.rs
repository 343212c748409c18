//! Input as a tree that remembers where each part was written. Every source of input becomes one.

use std::str::FromStr;

use super::text;
use crate::error::{Notes, Place, Problem, Step, help};
use crate::rules::language::Fault;
use crate::rules::plain_name;
use crate::rules::setting::{Setting, UNSET, Values};
use crate::scenario::keys::limits;

#[derive(Clone, Debug)]
pub enum Data {
    Text(String),
    List(Vec<Node>),
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub data: Data,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// The key in its plain form.
    pub key: String,
    pub written: String,
    pub place: Place,
    pub node: Node,
}

/// A key as it is compared.
pub fn plain_key(written: &str) -> String {
    plain_name(&text::tidy(written)).replace("armour", "armor").replace("defense", "defence")
}

impl Entry {
    pub fn new(written: &str, node: Node) -> Entry {
        Entry { key: plain_key(written), written: text::tidy(written), place: node.place.clone(), node }
    }
}

impl Node {
    pub fn new(text: impl Into<String>, place: &Place) -> Node {
        Node { data: Data::Text(text.into()), place: place.clone() }
    }

    pub fn empty_table(place: &Place) -> Node {
        Node { data: Data::Table(Vec::new()), place: place.clone() }
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        let Data::Table(entries) = &self.data else { return None };
        entries.iter().find(|entry| entry.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.node)
    }

    /// Replaces or adds a key, if this is a table.
    pub fn put(&mut self, key: &str, node: Node) {
        self.put_entry(Entry::new(key, node));
    }

    pub fn put_entry(&mut self, entry: Entry) {
        let Data::Table(entries) = &mut self.data else { return };
        match entries.iter_mut().find(|old| old.key == entry.key) {
            Some(old) => *old = entry,
            None => entries.push(entry),
        }
    }

    pub fn remove(&mut self, key: &str) {
        if let Data::Table(entries) = &mut self.data {
            entries.retain(|entry| entry.key != key);
        }
    }

    /// The entries of the table that is called `name`.
    pub fn entries(&self, name: &str) -> Result<&[Entry], Problem> {
        match &self.data {
            Data::Table(entries) => Ok(entries),
            _ => Err(self.place.problem(
                format!("`{name}` must be a table"),
                format!("write [{name}] with its keys below it"),
            )),
        }
    }

    /// The entries of the table under `key`; none if it is missing or, with an error, no table.
    pub fn section(&self, key: &str, notes: &mut Notes) -> &[Entry] {
        self.get(key).and_then(|node| notes.ok(node.entries(key))).unwrap_or_default()
    }

    /// Each member of a list, or else just this.
    pub fn members(&self) -> &[Node] {
        if let Data::List(nodes) = &self.data { nodes } else { std::slice::from_ref(self) }
    }

    pub fn members_mut(&mut self) -> &mut [Node] {
        match self {
            Node { data: Data::List(nodes), .. } => nodes,
            alone => std::slice::from_mut(alone),
        }
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Data::Table(entries) = &mut self.data else { return None };
        entries.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.node)
    }

    pub fn text(&self, key: &str) -> Result<String, Problem> {
        match &self.data {
            Data::Text(value) => Ok(text::tidy(value)),
            _ => Err(self
                .place
                .problem(format!("`{key}` takes one value"), help!("to try several, ", Step::VaryInstead))),
        }
    }

    /// Text that will be shown as a name.
    pub fn name(&self, key: &str) -> Result<String, Problem> {
        let name = self.text(key)?;
        if !(1..=limits::NAME_LENGTH).contains(&name.chars().count()) {
            let help = format!("give it 1 to {} characters", limits::NAME_LENGTH);
            return Err(self
                .place
                .problem(format!("`{key}` is empty or past the limit on its length"), help));
        }

        Ok(name)
    }

    /// A list, or text with commas or semicolons, as its items.
    pub fn items(&self, key: &str) -> Result<Vec<Node>, Problem> {
        let mut items = Vec::new();
        for member in self.members() {
            items.extend(
                text::parts(&member.text(key)?).into_iter().map(|part| Node::new(part, &member.place)),
            );
        }

        Ok(items)
    }

    /// A number from `low` to `high`, as `read` makes it out.
    pub fn number_by(
        &self,
        key: &str,
        low: i32,
        high: i32,
        read: fn(&str) -> Option<i64>,
    ) -> Result<i32, Problem> {
        let value = self.text(key)?;
        let what = match read(&value) {
            Some(n) if (low.into()..=high.into()).contains(&n) => return Ok(n as i32),
            Some(_) => format!("`{key}` is {value}, which is out of range"),
            None => format!("`{key}` is `{value}`, which is not plainly a whole number"),
        };

        Err(self.place.problem(what, format!("give a whole number from {low} to {high}")))
    }

    fn number(&self, key: &str, low: i32, high: i32) -> Result<i32, Problem> {
        self.number_by(key, low, high, text::whole_number)
    }

    pub fn word<W: FromStr>(&self, key: &str, words: &[&str]) -> Result<W, Problem> {
        let word = self.text(key)?;
        let known = words.contains(&plain_name(&word).as_str());
        plain_name(&word).parse().ok().filter(|_| known).ok_or_else(|| self.place.unknown(key, &word, words))
    }

    /// The problem of a `fault` in this, which is the condition or the formula of `key`.
    pub fn problem_of(&self, key: &str, fault: Fault) -> Problem {
        match fault {
            Fault::Unknown { name, known } => self.place.unknown("value", &name, known),
            Fault::Problem(problem) => self.place.problem(format!("in `{key}`: {problem}"), ""),
        }
    }

    /// Hands `set` each of the `settings` that this table gives, with its value in plain form.
    pub fn each_setting(&self, settings: &[Setting], notes: &mut Notes, mut set: impl FnMut(&str, &str)) {
        for setting in settings {
            if let Some(value) = self.get(setting.key).and_then(|node| notes.ok(node.setting(setting))) {
                set(setting.key, &value);
            }
        }
    }

    fn setting(&self, setting: &Setting) -> Result<String, Problem> {
        let key = setting.key;
        let value = self.text(setting.key)?;
        match setting.values {
            _ if setting.default == UNSET && [UNSET, "none"].contains(&plain_name(&value).as_str()) => {
                Ok(UNSET.into())
            }
            Values::Number(low, high) => Ok(self.number(key, low, high)?.to_string()),
            Values::Words(words) => {
                let word = plain_name(&value).replace("defense", "defence");
                words
                    .contains(&word.as_str())
                    .then_some(word)
                    .ok_or_else(|| self.place.unknown(&format!("value for `{key}`:"), &value, words))
            }
            Values::Flag => {
                let problem = || self.place.problem(format!("`{key}` is `{value}`"), "give true or false");
                Ok(text::flag(&value).ok_or_else(problem)?.to_string())
            }
        }
    }
}
