//! A change to a scenario by path, from `--set`, `[vary]` or a variant.

use itertools::Itertools;

use crate::error::{Place, Problem, Step, help, shortened};
use crate::rules::{Side, plain_name};
use crate::scenario::keys;
use crate::scenario::keys::{Key, Takes};
use crate::scenario::read::node::{Data, Entry, Node, plain_key};
use crate::scenario::read::{parse, text};

#[derive(Clone, Debug)]
pub struct Edit {
    /// As it was written.
    path: Vec<String>,
    pub node: Node,
    /// Where the path was written.
    pub place: Place,
}

/// A key has five steps at the most, and a member's name may have a few full stops of its own.
const MOST_STEPS: usize = 12;

impl Edit {
    pub fn new(path: &str, node: Node) -> Edit {
        Edit { path: path.split('.').map(text::tidy).collect(), place: node.place.clone(), node }
    }

    /// A change that the program makes itself.
    pub fn of(path: &str, value: impl ToString) -> Edit {
        Edit::new(path, Node::new(value.to_string(), &Place::Nowhere))
    }

    pub fn with_value(&self, value: &Node) -> Edit {
        Edit { path: self.path.clone(), node: value.clone(), place: self.place.clone() }
    }

    /// A change that the user asks for on top of the file. Messages quote it as `asked`.
    pub fn asked(path: &str, value: &str, asked: &str) -> Edit {
        Edit::new(path, parse::flag_value(value, &Place::change(asked)))
    }

    /// From `KEY=VALUE` after `flag`.
    pub fn assigned(flag: &str, assignment: &str) -> Result<Edit, Problem> {
        let asked = format!("{flag} {assignment}");
        let (path, value) = assignment.split_once('=').ok_or_else(|| {
            Place::named(&asked)
                .problem(format!("{flag} needs KEY=VALUE"), format!("write it like {flag} a.skill=2"))
        })?;

        Ok(Edit::asked(path, value, &asked))
    }

    /// An edit for each value in a table, whether its path is in quotes or made of nested tables.
    pub fn from_entries(entries: &[Entry]) -> Vec<Edit> {
        let mut edits = Vec::new();
        for entry in entries {
            let edit = Edit { place: entry.place.clone(), ..Edit::new(&entry.written, entry.node.clone()) };
            match &entry.node.data {
                Data::Table(inner) => {
                    edits.extend(
                        Edit::from_entries(inner)
                            .into_iter()
                            .map(|inner| Edit { path: [edit.path.clone(), inner.path].concat(), ..inner }),
                    );
                }
                _ => edits.push(edit),
            }
        }

        edits
    }

    /// The path as it heads a column: keys in plain form, and names as they were written.
    pub fn heading(&self) -> String {
        let last = self.path.len() - 1;
        let step =
            |(at, step): (usize, &String)| if at == 0 || at == last { plain_key(step) } else { step.clone() };
        self.path.iter().enumerate().map(step).collect::<Vec<_>>().join(".")
    }

    pub fn same_key(&self, heading: &str) -> bool {
        plain_key(&self.heading()) == plain_key(heading)
    }

    fn first_step(&self) -> String {
        plain_key(&self.path[0])
    }

    pub(in crate::scenario) fn last_step(&self) -> String {
        plain_key(&self.path[self.path.len() - 1])
    }

    /// Whether it changes this top-level key, or one within it.
    pub fn is_under(&self, top: Key) -> bool {
        self.first_step() == top.name
    }

    /// The name of the row that it changes, if it is to one in this section.
    pub(in crate::scenario) fn row_under(&self, section: Key) -> Option<&str> {
        self.path.get(1).filter(|_| self.is_under(section)).map(String::as_str)
    }

    /// The side whose members it changes.
    pub(in crate::scenario) fn side(&self) -> Option<Side> {
        self.within_encounter().map_or_else(|| self.first_step().parse().ok(), |(_, inner)| inner.side())
    }

    /// Whether it must wait until stat blocks have been read.
    pub(in crate::scenario) fn is_to_fighters(&self) -> bool {
        self.side().is_some() || self.is_under(keys::ENCOUNTERS)
    }

    /// For a path into an adventure: the name or the number of its encounter, unless it is to all of them, and the
    /// change from there on.
    fn within_encounter(&self) -> Option<(Option<String>, Edit)> {
        let steps =
            &self.path.get(1..).filter(|steps| self.is_under(keys::ENCOUNTERS) && !steps.is_empty())?;
        let to_foes = steps.iter().position(|step| plain_key(step) == keys::B.name);
        let (which, path) = steps.split_at(to_foes.unwrap_or(steps.len() - 1));

        Some(((!which.is_empty()).then(|| which.join(".")), Edit { path: path.to_vec(), ..self.clone() }))
    }

    /// For a path such as `a.counters.luck`, which ends in one of the things that a key has a value for: that value's key.
    fn one_of_each(&self) -> Option<&'static Key> {
        let [_, names @ .., table, _] = &self.path[..] else { return None };
        let Takes::Each(_, each) = keys::at_path(&self.first_step(), Some(&plain_key(table)))?.takes else {
            return None;
        };

        (self.side().is_some() || !names.is_empty()).then_some(each)
    }

    /// The key that it sets, if there is such a key.
    pub fn key(&self) -> Option<&'static Key> {
        if let Some((_, inner)) = self.within_encounter() {
            return if inner.path.len() > 1 {
                inner.key()
            } else {
                keys::named(keys::encounter(), &inner.last_step())
            };
        }

        let last = (self.path.len() > 1).then(|| self.last_step());
        self.one_of_each().or_else(|| keys::at_path(&self.first_step(), last.as_deref()))
    }

    /// Whether it is to something that belongs to the run as a whole.
    pub(in crate::scenario) fn is_fixed(&self) -> bool {
        keys::at_path(&self.first_step(), None).is_some_and(|key| key.fixed)
    }

    /// Whether it removes keys of a combatant or of gear that another edit may set.
    pub fn sweeps_others(&self) -> bool {
        self.path.len() > 1 && self.key().is_some_and(|key| !key.rivals.is_empty() || !key.parts.is_empty())
    }

    pub fn apply(&self, root: &mut Node) -> Result<(), Problem> {
        if self.path.len() > MOST_STEPS || self.path.iter().any(|step| step.is_empty()) {
            return Err(self.place.problem(
                format!("`{}` is not a key", shortened(&self.path.join("."), 80)),
                "write a path like a.skill or rules.first-blood",
            ));
        }

        if let Some((which, inner)) = self.within_encounter() {
            return self.apply_within(root, which, &inner);
        }

        let top = self.first_step();
        let last = self.path.len() - 1;
        if last == 0 || self.side().is_none() {
            let table = self.path[..last].iter().try_fold(root, |node, step| self.child(node, step))?;
            return self.put(table);
        }

        let members = self.child(root, &top)?.members_mut();
        let (name, tables) =
            self.path[1..last].split_at(last - 1 - usize::from(self.one_of_each().is_some()));
        let put = |member: &mut Node| {
            self.put(tables.iter().try_fold(member, |node, step| self.child(node, step))?)
        };

        match name {
            [] => members.iter_mut().try_for_each(put),
            _ => put(&mut members[self.member(members, &name.join("."))?]),
        }
    }

    fn apply_within(&self, root: &mut Node, which: Option<String>, inner: &Edit) -> Result<(), Problem> {
        if keys::ENCOUNTERS.find(root).is_none() {
            let help = help!(Step::AddEncounters, ", or change side b by a path such as b.count");
            return Err(self.place.problem("this scenario is no adventure", help));
        }

        let encounters = self.child(root, keys::ENCOUNTERS.name)?.members_mut();
        let Some(name) = which else { return encounters.iter_mut().try_for_each(|table| inner.apply(table)) };

        let names: Vec<_> =
            encounters.iter().map(|table| keys::ENCOUNTER_NAME.find(table)?.text("").ok()).collect();
        let by_number =
            name.parse().ok().filter(|number| (1..=names.len()).contains(number)).map(|number| number - 1);
        let by_name =
            names.iter().positions(|other| other.as_deref().map(plain_name) == Some(plain_name(&name)));

        match by_number.or(by_name.exactly_one().ok()) {
            Some(place) => inner.apply(&mut encounters[place]),
            None => {
                let help = format!("give its number, from 1 to {}, or a name that only it has", names.len());
                Err(self.place.problem(format!("`{name}` is none of the encounters"), help))
            }
        }
    }

    /// The table under `step`, made if it is missing.
    fn child<'a>(&self, node: &'a mut Node, step: &str) -> Result<&'a mut Node, Problem> {
        if node.get(&plain_key(step)).is_none() {
            node.put(step, Node::empty_table(&self.place));
        }

        node.get_mut(&plain_key(step)).ok_or_else(|| self.no_table())
    }

    fn no_table(&self) -> Problem {
        self.place.problem(
            format!("`{}` goes on past a key that has a plain value", self.heading()),
            "shorten the path",
        )
    }

    /// The member with this name, or else with this number.
    fn member(&self, members: &[Node], name: &str) -> Result<usize, Problem> {
        let names: Vec<_> = members
            .iter()
            .map(|member| keys::NAME.find(member).and_then(|name| name.text("name").ok()))
            .collect();
        let matches: Vec<_> = (0..members.len())
            .filter(|&at| names[at].as_deref().map(plain_name) == Some(plain_name(name)))
            .collect();

        // Results number the members that a count makes: Thug 1, Thug 2.
        let one_of = |group: &str| {
            plain_name(name)
                .rsplit_once('-')
                .is_some_and(|(stem, number)| stem == plain_name(group) && number.parse::<u32>().is_ok())
        };

        let mut counted = names
            .iter()
            .zip(members)
            .filter_map(|(name, member)| keys::COUNT.find(member).and(name.as_ref()));
        match (&matches[..], name.parse::<usize>()) {
            (&[at], _) => Ok(at),
            ([], Ok(number)) if (1..=members.len()).contains(&number) => Ok(number - 1),
            ([], _) if let Some(group) = counted.find(|group| one_of(group)) => Err(self.place.problem(
                format!("`{name}` cannot be changed alone, since all that a `count` makes are alike"),
                format!(
                    "change them all with {}.{group}.{}, or list him as a member of his own",
                    self.first_step(),
                    self.last_step()
                ),
            )),
            ([], _) => {
                let known =
                    names.into_iter().enumerate().map(|(at, name)| name.unwrap_or((at + 1).to_string()));
                Err(self.place.unknown(&format!("member of side {}:", self.first_step()), name, known))
            }
            _ => Err(self.place.problem(
                format!(
                    "side {} has two members called `{name}`, so `{}` cannot tell them apart",
                    self.first_step(),
                    self.heading()
                ),
                format!(
                    "rename one, or go by his place in the list, as in {}.{}.{}",
                    self.first_step(),
                    matches[1] + 1,
                    self.last_step()
                ),
            )),
        }
    }

    fn put(&self, table: &mut Node) -> Result<(), Problem> {
        table.entries("").map_err(|_| self.no_table())?;

        if let Some(key) = self.key() {
            for rival in key.rivals {
                // Two changes are equals, and neither is dropped.
                if !(self.place.is_change() && table.get(rival).is_some_and(|node| node.place.is_change())) {
                    table.remove(rival);
                }
            }
            key.parts.iter().for_each(|part| table.remove(part));
        }

        table.put_entry(Entry {
            place: self.place.clone(),
            ..Entry::new(&self.path[self.path.len() - 1], self.node.clone())
        });

        Ok(())
    }
}
