//! Makes the charts of a scenario once, and for a case that changes them, only the rows that change.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::Gear;
use super::catalogue::{BUILT_IN, Charts};
use super::chart::Chart;
use crate::error::{Notes, Place, Problem};
use crate::rules::character::strategy::NamedStrategy;
use crate::rules::{Armor, Weapon};
use crate::scenario::cases::edit::Edit;
use crate::scenario::characters::strategies;
use crate::scenario::keys::Key;
use crate::scenario::qualities::{Qualities, counters, house_rules};
use crate::scenario::read::files::{Files, NamedFile};
use crate::scenario::read::node::{Data, Entry, Node};
use crate::scenario::{gear, keys, qualities};

/// Where charts come from, beside a scenario's own keys.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub weapons: Vec<NamedFile>,
    pub armors: Vec<NamedFile>,
    /// The strategies that are written in Rust.
    pub code: Vec<Arc<NamedStrategy>>,
    pub files: Files,
    /// What the files that a scenario names are relative to.
    pub folder: PathBuf,
}

impl Sources {
    /// The file that a value of `key` names.
    pub(in crate::scenario) fn named_by(&self, node: &Node, key: Key) -> Result<NamedFile, Problem> {
        let folder = if matches!(node.place, Place::File(..)) { &*self.folder } else { Path::new("") };
        Ok(NamedFile { path: folder.join(node.text(key.name)?), place: node.place.clone() })
    }
}

/// One chart, before and after the scenario's own tables.
#[derive(Clone, Debug)]
struct Stock<G> {
    from_files: Arc<Chart<G>>,
    whole: Arc<Chart<G>>,
}

/// All that makes the chart of one kind of gear.
#[derive(Debug)]
struct Rack<G> {
    built_in: Arc<Chart<G>>,
    file_key: Key,
    files_of_flags: Vec<NamedFile>,
    section: Key,
    /// By the files that the scenario names, which are read once however many cases name them.
    stocks: Mutex<HashMap<Vec<PathBuf>, Stock<G>>>,
}

#[derive(Debug)]
pub struct Armory {
    sources: Sources,
    /// The scenario's tables of gear, qualities, strategies and tactics, which are kept out of the tree that each case copies.
    pub(in crate::scenario) tables: Node,
    weapons: Rack<Weapon>,
    armors: Rack<Armor>,
    qualities: Arc<Qualities>,
    strategies: Arc<[Arc<NamedStrategy>]>,
}

/// Those of `tables`, which may name the house rules of `root`.
fn strategies_of(
    tables: &Node,
    root: &Node,
    qualities: &Qualities,
    sources: &Sources,
    notes: &mut Notes,
) -> Arc<[Arc<NamedStrategy>]> {
    let house_rules = house_rules::read(root, qualities, &mut Notes::quiet());
    let rules = house_rules.into_iter().map(|rule| rule.held.quality).chain(qualities.all().iter().cloned());
    let named = strategies::Named { counters: &qualities.counters, rules: rules.collect() };

    let mut all = BUILT_IN.strategies.to_vec();
    strategies::amend(&mut all, tables, &sources.code, &named, notes);
    all.into()
}

impl<G: Gear> Rack<G> {
    fn new(built_in: &Arc<Chart<G>>, file_key: Key, files_of_flags: &[NamedFile], section: Key) -> Self {
        Rack {
            built_in: built_in.clone(),
            file_key,
            files_of_flags: files_of_flags.to_vec(),
            section,
            stocks: Mutex::default(),
        }
    }

    fn files(&self, root: &Node, sources: &Sources, notes: &mut Notes) -> Vec<NamedFile> {
        let named = self.file_key.find(root).map_or(&[][..], Node::members);
        named.iter().filter_map(|node| notes.ok(sources.named_by(node, self.file_key))).collect()
    }

    fn stock(&self, root: &Node, armory: &Armory, notes: &mut Notes) -> Stock<G> {
        let files = self.files(root, &armory.sources, notes);
        let paths = files.iter().map(|file| file.path.clone()).collect();

        let make = || {
            let mut from_files = Chart::on_top_of(Some(&self.built_in)).knowing(&armory.qualities);
            let files: Vec<_> = files.into_iter().chain(self.files_of_flags.clone()).collect();
            from_files.amend_from_files(&files, &armory.sources.files, notes);

            let from_files = Arc::new(from_files);
            let mut whole = Chart::on_top_of(Some(&from_files));
            whole.amend_from_scenario(&armory.tables, self.section, notes);
            Stock { from_files, whole: whole.into() }
        };
        self.stocks.lock().expect("no thread panics with the lock").entry(paths).or_insert_with(make).clone()
    }

    fn chart(
        &self,
        root: &Node,
        armory: &Armory,
        qualities: &Arc<Qualities>,
        notes: &mut Notes,
    ) -> Arc<Chart<G>> {
        let Stock { from_files, whole } = self.stock(root, armory, notes);
        let has_own_qualities = !Arc::ptr_eq(qualities, &armory.qualities);
        if self.section.find(root).is_none() && !has_own_qualities {
            return whole;
        }

        let mut chart = Chart::redoing(&whole, &from_files).knowing(qualities);
        chart.amend_from_scenario(root, self.section, notes);
        if has_own_qualities {
            chart.redefine_qualities();
        }
        chart.into()
    }

    /// The scenario's tables for the rows that `edits` change, and for those that are `like` them.
    fn touched(&self, root: &Node, armory: &Armory, edits: &[&Edit], notes: &mut Notes) -> Vec<Entry> {
        let mut waiting: Vec<&str> = edits.iter().filter_map(|edit| edit.row_under(self.section)).collect();
        if waiting.is_empty() {
            return Vec::new();
        }

        let chart = self.stock(root, armory, notes).whole;
        let tables = armory.tables.section(self.section.name, notes);
        let mut heirs = HashMap::<usize, Vec<&str>>::new();
        for table in tables {
            let like = gear::LIKE.find(&table.node).and_then(|like| chart.place(&like.text("").ok()?));
            like.into_iter().for_each(|like| heirs.entry(like).or_default().push(&table.written));
        }

        let mut places = HashSet::new();
        while let Some(name) = waiting.pop() {
            if let Some(place) = chart.place(name).filter(|&place| places.insert(place)) {
                waiting.extend(heirs.remove(&place).into_iter().flatten());
            }
        }

        let is_touched =
            |table: &&Entry| chart.place(&table.written).is_some_and(|place| places.contains(&place));
        tables.iter().filter(is_touched).cloned().collect()
    }
}

impl Armory {
    /// Takes the tables of gear, qualities, strategies and tactics out of `root`.
    pub fn new(root: &mut Node, sources: &Sources, notes: &mut Notes) -> Armory {
        let mut tables = Node::empty_table(&root.place);
        for section in [keys::WEAPONS, keys::ARMORS, keys::QUALITIES, keys::STRATEGIES, keys::TACTICS] {
            root.entry(section.name).into_iter().for_each(|entry| tables.put_entry(entry.clone()));
            root.remove(section.name);
        }

        let qualities = qualities::BUILT_IN.amended(&tables, counters::names(root), notes);
        Armory {
            weapons: Rack::new(&BUILT_IN.weapons, keys::WEAPONS_FILE, &sources.weapons, keys::WEAPONS),
            armors: Rack::new(&BUILT_IN.armors, keys::ARMOR_FILE, &sources.armors, keys::ARMORS),
            strategies: strategies_of(&tables, root, &qualities, sources, notes),
            qualities: qualities.into(),
            sources: sources.clone(),
            tables,
        }
    }

    /// Puts back into `root` the tables that `edits` are about to change.
    pub fn lend(&self, root: &mut Node, edits: &[&Edit], notes: &mut Notes) {
        let touched = [
            (keys::WEAPONS, self.weapons.touched(root, self, edits, notes)),
            (keys::ARMORS, self.armors.touched(root, self, edits, notes)),
        ];
        for (section, tables) in touched.into_iter().filter(|(_, tables)| !tables.is_empty()) {
            root.put(section.name, Node { data: Data::Table(tables), place: Place::Nowhere });
        }

        for section in [keys::QUALITIES, keys::STRATEGIES, keys::TACTICS] {
            if edits.iter().any(|edit| edit.is_under(section)) {
                self.tables.entry(section.name).into_iter().for_each(|entry| root.put_entry(entry.clone()));
            }
        }
    }

    /// The built-in charts, amended by the files, by the scenario's own tables, and by those in `root`.
    pub fn charts(&self, root: &Node, notes: &mut Notes) -> Charts {
        let tables_with = |section: Key| if section.find(root).is_some() { root } else { &self.tables };
        let counters = counters::names(root);
        let is_as_made = |section: Key| section.find(root).is_none() && counters == self.qualities.counters;

        let qualities: Arc<Qualities> = match is_as_made(keys::QUALITIES) {
            true => self.qualities.clone(),
            false => {
                qualities::BUILT_IN.amended(tables_with(keys::QUALITIES), counters.clone(), notes).into()
            }
        };

        // A tactic names weapons and a strategy paid rules, so they are read against each case's own.
        let weapons = self.weapons.chart(root, self, &qualities, notes);
        let tactics = match keys::TACTICS.find(tables_with(keys::TACTICS)) {
            Some(_) => {
                BUILT_IN.tactics.amended(tables_with(keys::TACTICS), &weapons, &counters, notes).into()
            }
            None => BUILT_IN.tactics.clone(),
        };
        let strategies =
            match is_as_made(keys::STRATEGIES) && self.strategies.iter().all(|it| it.spending.is_empty()) {
                true => self.strategies.clone(),
                false => strategies_of(tables_with(keys::STRATEGIES), root, &qualities, &self.sources, notes),
            };

        Charts {
            weapons,
            tactics,
            strategies,
            armors: self.armors.chart(root, self, &qualities, notes),
            qualities,
        }
    }

    /// Charts with the gear of `root`, and of every file that `edits` name in place of its own.
    pub fn all_named(&self, root: &Node, edits: &[Edit], notes: &mut Notes) -> Charts {
        fn all<G: Gear>(
            rack: &Rack<G>,
            armory: &Armory,
            root: &Node,
            edits: &[Edit],
            notes: &mut Notes,
        ) -> Arc<Chart<G>> {
            let mut all = Chart::on_top_of(Some(&rack.chart(root, armory, &armory.qualities, notes)));

            for edit in edits.iter().filter(|edit| edit.is_under(rack.file_key)) {
                let mut root = Node::empty_table(&root.place);
                notes.ok(edit.apply(&mut root));
                all.adopt_missing(&rack.chart(&root, armory, &armory.qualities, notes));
            }
            all.into()
        }

        Charts {
            weapons: all(&self.weapons, self, root, edits, notes),
            armors: all(&self.armors, self, root, edits, notes),
            qualities: self.qualities.clone(),
            strategies: self.strategies.clone(),
            tactics: BUILT_IN.tactics.clone(),
        }
    }
}
