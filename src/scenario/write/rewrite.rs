//! A user's scenario with changes written into it. Her layout and her comments stay, and it needs no flags and no
//! files but those that come with it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Notes, Place, Result};
use crate::scenario::cases::Scenario;
use crate::scenario::cases::edit::Edit;
use crate::scenario::cases::request::Request;
use crate::scenario::keys;
use crate::scenario::keys::{Key, limits};
use crate::scenario::read::files::{Files, NamedFile};
use crate::scenario::read::node::{Data, Entry, Node};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rewritten {
    pub text: String,
    /// Copies of the files that it names, which belong beside it.
    pub charts: Vec<ChartCopy>,
    /// The same for where the scenario is, with its own files and roster. It is not stored.
    #[serde(skip)]
    pub in_place: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChartCopy {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Rewritten {
    pub const FILE: &str = "tuned.toml";
    /// So that a copy's name is never that of the user's own file.
    pub const PREFIX: &str = "tuned-";

    /// The names that a copy of the chart `own` may have, the plainest first.
    fn names_for(prefix: &str, own: &str) -> impl Iterator<Item = String> {
        let own = own.trim_start_matches(prefix);
        let numbers = itertools::chain!([String::new()], (2..).map(|number| format!("{number}-")));
        numbers.map(move |number| format!("{prefix}{number}{own}"))
    }

    /// Renames each copy whose name `is_taken` by other bytes, which an earlier scenario may need.
    pub fn avoid(&mut self, is_taken: impl Fn(&str, &[u8]) -> bool) {
        for place in 0..self.charts.len() {
            let ChartCopy { name: old, bytes } = &self.charts[place];
            let is_free = |name: &String| {
                !is_taken(name, bytes)
                    && (name == old || self.charts.iter().all(|other| !other.name.eq_ignore_ascii_case(name)))
            };
            let new = Self::names_for(Self::PREFIX, old).find(is_free).unwrap_or_default();

            for quote in ['"', '\''] {
                self.text =
                    self.text.replace(&format!("{quote}{old}{quote}"), &format!("{quote}{new}{quote}"));
            }
            self.charts[place].name = new;
        }
    }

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

        self.with_copies(tree, Rewritten::PREFIX)
    }

    /// It as it runs from a folder that has just these files, with no flag.
    pub fn portable(&self) -> Result<Rewritten> {
        self.with_copies(self.whole_tree(&self.resolve(&mut Notes::quiet())?), "")
    }

    fn with_copies(&self, mut tree: Node, prefix: &'static str) -> Result<Rewritten> {
        self.add_files_of_flags(&mut tree);
        let in_place = Some(self.text_of(&tree, true)?);

        let mut copier = Copier { request: self, prefix, sources: Vec::new(), copies: Vec::new() };
        copier.copy_all(&mut tree)?;

        let text = self.text_of(&tree, self.roster.is_none())?;
        Ok(Rewritten { text, charts: copier.copies, in_place })
    }

    /// The scenario's tree, with all that was taken out of it when it was resolved.
    pub(in crate::scenario) fn whole_tree(&self, scenario: &Scenario) -> Node {
        let mut tree = scenario.root.clone();
        let as_written =
            [keys::VARY, keys::KNOBS, keys::VARIANTS, keys::EXPECT].map(|key| self.root.entry(key.name));
        let tables = scenario.armory.tables.entries("").unwrap_or_default();
        tables.iter().chain(as_written.into_iter().flatten()).for_each(|entry| tree.put_entry(entry.clone()));

        if !self.varies.is_empty() || !self.sets.is_empty() && keys::VARY.find(&tree).is_some() {
            let varied =
                scenario.varies.iter().map(|vary| Entry::new(&vary.edit.heading(), vary.edit.node.clone()));
            tree.put(keys::VARY.name, Node { data: Data::Table(varied.collect()), place: Place::Nowhere });
        }
        tree
    }

    pub(in crate::scenario) fn add_files_of_flags(&self, tree: &mut Node) {
        let sources = &self.sources;

        for (key, files) in keys::CHART_FILES.into_iter().zip([&sources.weapons, &sources.armors]) {
            let own = key.find(tree).map_or(&[][..], Node::members).iter().cloned();
            let all = own.chain(files.iter().map(|file| Node::new(file.path.to_string_lossy(), &file.place)));

            if !files.is_empty() {
                tree.put(key.name, Node { data: Data::List(all.collect()), place: Place::Nowhere });
            }
        }
    }
}

/// Gathers the charts that a tree names, and points the tree at their copies.
struct Copier<'a> {
    request: &'a Request,
    prefix: &'static str,
    /// Where each copy is from.
    sources: Vec<PathBuf>,
    copies: Vec<ChartCopy>,
}

impl Copier<'_> {
    fn copy_all(&mut self, table: &mut Node) -> Result<()> {
        let Data::Table(entries) = &mut table.data else { return Ok(()) };

        for entry in entries {
            match keys::CHART_FILES.into_iter().find(|key| key.name == entry.key) {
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

        Rewritten::names_for(self.prefix, &own)
            .find(|name| self.copies.iter().all(|copy| !copy.name.eq_ignore_ascii_case(name)))
            .unwrap_or_default()
    }
}
