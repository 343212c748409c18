//! The tactics that a scenario can name.

mod uses;

use std::sync::{Arc, LazyLock};

use super::gear::chart::Chart;
use super::keys;
use super::read::node::{Entry, Node, plain_key};
use super::read::parse;
use crate::error::{Notes, Problem};
use crate::rules::character::tactic::{Choice, Line, Tactic};
use crate::rules::quality::{Counters, Name};
use crate::rules::setting::UNSET;
use crate::rules::{Method, Weapon};

/// What one with no tactic is said to have.
pub const DEFAULT: &str = "default";

/// The built-in tactics, and the user's on top.
#[derive(Clone, Debug, Default)]
pub struct Tactics {
    list: Vec<Arc<Tactic>>,
    /// The user's tables.
    tables: Vec<Entry>,
}

pub static BUILT_IN: LazyLock<Arc<Tactics>> = LazyLock::new(|| {
    let mut notes = Notes::default();
    let root = parse::scenario("the built-in tactics", include_str!("built_in.toml").to_string(), &mut notes);
    let Tactics { list, .. } = Tactics::default().amended(&root, &Chart::on_top_of(None), &[], &mut notes);

    notes.check().expect("the built-in tactics are sound");
    Arc::new(Tactics { list, tables: Vec::new() })
});

fn line(key: &str, node: &Node, counters: &[Name]) -> Result<Line, Problem> {
    Line::new(key, &node.text(key)?, Counters::Declared(counters))
        .map_err(|fault| node.problem_of(key, fault))
}

/// The lines under `use`.
fn uses<'a>(
    node: &'a Node,
    weapons: &'a Chart<Weapon>,
    counters: &'a [Name],
) -> Result<impl Iterator<Item = Result<Line, Problem>>, Problem> {
    let entries = node.entries(Choice::Use.word()).map_err(|_| {
        node.place.problem(
            "`use` takes a condition for each weapon",
            "write it like use = { dagger = \"range == 0\" }",
        )
    })?;

    Ok(entries.iter().map(|entry| {
        let weapon = weapons.find(&Node::new(&entry.written, &entry.place))?;
        line(&format!("{}.{}", Choice::Use, weapon.name), &entry.node, counters)
    }))
}

fn amend(tactic: &mut Tactic, table: &Entry, weapons: &Chart<Weapon>, counters: &[Name], notes: &mut Notes) {
    for entry in notes.ok(table.node.entries(&table.written)).unwrap_or_default() {
        let lines = match entry.key.parse() {
            Ok(Choice::Use) => notes.ok(uses(&entry.node, weapons, counters)).into_iter().flatten().collect(),
            Ok(choice) => vec![line(choice.word(), &entry.node, counters)],
            Err(()) => vec![Err(entry.place.unknown("choice", &entry.written, Choice::WORDS))],
        };
        lines.into_iter().filter_map(|line| notes.ok(line)).for_each(|line| tactic.put(line));
    }
}

impl Tactics {
    /// With the `[tactics]` of `root`. A table for one that exists changes just the choices that it gives.
    pub fn amended(
        &self,
        root: &Node,
        weapons: &Chart<Weapon>,
        counters: &[Name],
        notes: &mut Notes,
    ) -> Tactics {
        let mut all = self.clone();

        for table in root.section(keys::TACTICS.name, notes) {
            let name =
                notes.ok(Node::new(&table.written, &table.place).name("a tactic's name")).unwrap_or_default();
            if Tactics::means_none(&name) {
                let what = format!("`{name}` cannot be the name of a tactic");
                notes.error(table.place.problem(what, "it stands for having none, so choose another"));
            }

            // A broken one still takes its name, so that those who have it cause no second error.
            let place = all.place(&name).unwrap_or_else(|| {
                all.list.push(Tactic::named(&name).into());
                all.list.len() - 1
            });
            amend(Arc::make_mut(&mut all.list[place]), table, weapons, counters, notes);
            all.tables.push(table.clone());
        }
        all
    }

    fn means_none(name: &str) -> bool {
        [DEFAULT, UNSET, "none"].contains(&&*plain_key(name))
    }

    fn place(&self, name: &str) -> Option<usize> {
        let name = plain_key(name);
        self.list.iter().position(|tactic| plain_key(&tactic.name) == name)
    }

    pub fn all(&self) -> &[Arc<Tactic>] {
        &self.list
    }

    /// Less those whose every choice is for another method.
    pub fn under(&self, method: Method) -> Vec<Arc<Tactic>> {
        let matters = |line: &Line| {
            keys::named(keys::tactic(), line.choice.word()).is_some_and(|key| key.matters_in(method))
        };
        let fit =
            self.list.iter().filter(|tactic| tactic.lines().is_empty() || tactic.lines().iter().any(matters));
        fit.cloned().collect()
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Tactic>> {
        self.place(name).map(|place| &self.list[place])
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(|tactic| &*tactic.name)
    }

    /// The one that `node` names, or None for the default.
    pub fn find(&self, node: &Node) -> Result<Option<Arc<Tactic>>, Problem> {
        let name = node.text(keys::TACTIC.name)?;

        match self.get(&name) {
            _ if Tactics::means_none(&name) => Ok(None),
            Some(tactic) => Ok(Some(tactic.clone())),
            None => Err(node.place.unknown("tactic", &name, self.names().chain([DEFAULT]))),
        }
    }
}
