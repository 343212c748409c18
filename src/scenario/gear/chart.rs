//! A chart of weapons or of armors. Changes lie on top of it, so that its other rows cost them nothing.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use super::Gear;
use crate::error::{Notes, Place, Problem};
use crate::order::Order;
use crate::rules::character::weapon::Kind;
use crate::rules::{Weapon, plain_name};
use crate::scenario::characters::vocabulary::squashed;
use crate::scenario::keys::Key;
use crate::scenario::qualities::Qualities;
use crate::scenario::read::files::{Files, NamedFile};
use crate::scenario::read::node::{Data, Entry, Node};
use crate::scenario::read::sheet;
use crate::scenario::{gear, keys, qualities};

#[derive(Debug)]
pub struct Chart<G> {
    /// It has every row that this has not.
    below: Option<Arc<Chart<G>>>,
    /// Where a row starts from when it is first amended here, if not from `below`.
    origin: Option<Arc<Chart<G>>>,
    /// Those that its rows can name.
    qualities: Arc<Qualities>,
    length: usize,
    rows: HashMap<usize, Arc<G>>,
    /// By row.
    gaps: HashMap<usize, Gaps>,
    /// The row of each name and alias, in plain form.
    places: HashMap<String, usize>,
    /// The rows that have had each of [`Gear::index`].
    index: HashMap<String, BTreeSet<usize>>,
}

/// Those of [`Gear::DEFINING`] that a row has never been given, and where it was made.
#[derive(Clone, Debug)]
pub struct Gaps {
    pub keys: Vec<&'static Key>,
    pub place: Place,
}

fn plain(name: &str) -> String {
    plain_name(name).replace("armour", "armor")
}

impl<G: Gear> Chart<G> {
    pub(in crate::scenario) fn on_top_of(below: Option<&Arc<Chart<G>>>) -> Self {
        Chart {
            below: below.cloned(),
            origin: None,
            qualities: below.map_or(&*qualities::BUILT_IN, |below| &below.qualities).clone(),
            length: below.map_or(0, |below| below.length),
            rows: HashMap::new(),
            gaps: HashMap::new(),
            places: HashMap::new(),
            index: HashMap::new(),
        }
    }

    /// For rows of `below` to be made again from what they were in `origin`.
    pub(in crate::scenario) fn redoing(below: &Arc<Chart<G>>, origin: &Arc<Chart<G>>) -> Self {
        Chart { origin: Some(origin.clone()), ..Chart::on_top_of(Some(below)) }
    }

    pub(in crate::scenario) fn knowing(self, qualities: &Arc<Qualities>) -> Self {
        Chart { qualities: qualities.clone(), ..self }
    }

    /// Gives every row its qualities as they are defined here.
    pub(in crate::scenario) fn redefine_qualities(&mut self) {
        for place in 0..self.length {
            let row = self.row(place);
            let list = self.qualities.redefined(row.qualities());

            if list != row.qualities() {
                let mut row = G::clone(row);
                *row.qualities_mut() = list;
                self.rows.insert(place, row.into());
            }
        }
    }

    pub(in crate::scenario) fn built_in(csv: &str) -> Self {
        let mut reader = csv::Reader::from_reader(csv.as_bytes());
        let keys = reader.headers().expect("the built-in chart has a header").clone();
        let table = |record: csv::StringRecord| {
            let cells = keys.iter().zip(&record).filter(|(_, cell)| !cell.is_empty());
            let entries = cells.map(|(key, cell)| Entry::new(key, Node::new(cell, &Place::Nowhere)));
            Node { data: Data::Table(entries.collect()), place: Place::Nowhere }
        };

        let mut chart = Chart::on_top_of(None);
        let mut notes = Notes::default();
        chart.amend(&reader.records().flatten().map(table).collect::<Vec<_>>(), &mut notes);
        notes.check().expect("the built-in chart is sound");
        chart
    }

    fn layers(&self) -> impl Iterator<Item = &Chart<G>> {
        std::iter::successors(Some(self), |layer| layer.below.as_deref())
    }

    pub fn row(&self, place: usize) -> &Arc<G> {
        self.layers().find_map(|layer| layer.rows.get(&place)).expect("every place has its row")
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &Arc<G>> {
        (0..self.length).map(|place| self.row(place))
    }

    pub(in crate::scenario) fn place(&self, name: &str) -> Option<usize> {
        let name = plain(name);
        self.layers().find_map(|layer| layer.places.get(&name).copied())
    }

    pub fn get(&self, name: &str) -> Option<&Arc<G>> {
        let printed =
            || G::PRINTED_AS.iter().find(|(names, _)| names.split(", ").any(|it| plain(it) == plain(name)));
        self.place(name).or_else(|| self.place(printed()?.1)).map(|place| self.row(place))
    }

    pub(in crate::scenario) fn gaps(&self, name: &str) -> Option<&Gaps> {
        let place = self.place(name)?;
        self.layers().find_map(|layer| layer.gaps.get(&place))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.rows().map(|row| row.name());
        names.chain(self.rows().flat_map(|row| row.aliases()).map(String::as_str))
    }

    /// The places of the rows that are indexed under `term`, in order.
    fn indexed(&self, term: String) -> impl Iterator<Item = usize> {
        let places = self.layers().filter_map(|layer| layer.index.get(&term)).collect_vec();
        places
            .into_iter()
            .kmerge()
            .dedup()
            .copied()
            .filter(move |&place| self.row(place).index().contains(&term))
    }

    /// The row that `node` names.
    pub fn find(&self, node: &Node) -> Result<Arc<G>, Problem> {
        let name = node.text(G::NOUN)?;
        self.get(&name).cloned().ok_or_else(|| node.place.unknown(G::NOUN, &name, self.names()))
    }

    /// Adds or amends a row for each table. A row may be `like` one that comes after it.
    fn amend(&mut self, tables: &[Node], notes: &mut Notes) {
        let name_of = |table: &Node, key: Key| {
            key.find(table).and_then(|name| name.text(key.name).ok()).map(|name| plain(&name))
        };
        let mut waiting = HashMap::<String, Vec<&Node>>::new();
        let mut names = HashSet::new();

        for table in tables {
            if !names.insert(name_of(table, gear::NAME)) {
                let name = name_of(table, gear::NAME).unwrap_or_default();
                notes.error(table.place.problem(
                    format!("the {} `{name}` is given twice", G::NOUN),
                    "keep one, or rename the other",
                ));
            }
        }

        let mut done = HashSet::new();
        for table in tables {
            let like =
                name_of(table, gear::LIKE).filter(|like| Some(like) != name_of(table, gear::NAME).as_ref());
            if let Some(like) =
                like.filter(|like| names.contains(&Some(like.clone())) && !done.contains(like))
            {
                waiting.entry(like).or_default().push(table);
                continue;
            }

            let mut ready = vec![table];
            while let Some(table) = ready.pop().filter(|_| !notes.full()) {
                let added = self.add(table, notes);
                notes.ok(added);
                let name = name_of(table, gear::NAME).unwrap_or_default();
                ready.extend(waiting.remove(&name).into_iter().flatten().rev());
                done.insert(name);
            }
        }

        for table in tables
            .iter()
            .filter(|table| name_of(table, gear::LIKE).is_some_and(|like| waiting.contains_key(&like)))
        {
            notes.error(
                table
                    .place
                    .problem("`like` goes round in a circle", "make one of these rows like a built-in one"),
            );
        }
    }

    /// The row that a table for `place` amends, unless it makes it anew.
    fn start_of(&self, place: usize) -> Option<&Arc<G>> {
        match &self.origin {
            Some(origin) if !self.rows.contains_key(&place) => {
                (place < origin.length).then(|| origin.row(place))
            }
            _ => Some(self.row(place)),
        }
    }

    fn add(&mut self, table: &Node, notes: &mut Notes) -> Result<(), Problem> {
        let name = table.get("name").expect("every row is given a name").name("name")?;
        let place = self.place(&name);
        let old = place.and_then(|place| self.start_of(place)).map(|old| G::clone(old));
        let like = gear::LIKE.find(table).map(|like| self.find(like)).transpose()?;
        let model = like.as_deref().or(old.as_ref());
        let mut row = model.cloned().map_or_else(|| G::blank(table), Ok)?;

        let mut gaps = match model {
            Some(model) => self.gaps(model.name()).map_or(Vec::new(), |gaps| gaps.keys.clone()),
            None => G::DEFINING.iter().collect(),
        };
        gaps.retain(|key| !gear::is_given(key, table));

        // What it is like says nothing of what it costs.
        *row.price_mut() = old.clone().and_then(|mut old| *old.price_mut());
        match &old {
            Some(old) => row.rename(old.name(), old.aliases()),
            None => row.rename(&name, &[]),
        }

        // `av` goes first, so that `av-gun` beside it has the last word.
        let mut cells: Vec<_> = table.entries(G::NOUN)?.iter().collect();
        cells.order_by_key(|cell| keys::named(G::keys(), &cell.key).is_none_or(|key| key.parts.is_empty()));
        let faults =
            cells.into_iter().filter(|cell| notes.ok(row.set(cell, &self.qualities)).is_none()).count();
        self.qualities.apply_named(row.qualities_mut(), table, G::keys())?;
        if let Some(gear::Fault { what, help }) = row.fault().filter(|_| faults == 0) {
            return Err(table.place.problem(format!("`{name}` {what}"), help));
        }

        let place = place.unwrap_or(self.length);
        if let Some(taken) =
            row.aliases().iter().find(|alias| self.place(alias).is_some_and(|other| other != place))
        {
            return Err(table.place.problem(
                format!("the alias `{taken}` already names another {}", G::NOUN),
                "choose another alias",
            ));
        }

        self.gaps.insert(place, Gaps { keys: gaps, place: table.place.clone() });
        self.put(place, Arc::new(row));
        Ok(())
    }

    fn put(&mut self, place: usize, row: Arc<G>) {
        let names = row.aliases().iter().map(String::as_str).chain([row.name()]);
        self.places.extend(names.map(|name| (plain(name), place)));
        for term in row.index() {
            self.index.entry(term).or_default().insert(place);
        }

        self.rows.insert(place, row);
        self.length = self.length.max(place + 1);
    }

    /// Adds the rows of `other` whose names this lacks.
    pub(in crate::scenario) fn adopt_missing(&mut self, other: &Chart<G>) {
        for row in other.rows() {
            if self.get(row.name()).is_none() {
                self.put(self.length, row.clone());
            }
        }
    }

    pub(in crate::scenario) fn amend_from_files(
        &mut self,
        named: &[NamedFile],
        files: &Files,
        notes: &mut Notes,
    ) {
        for file in named {
            let rows = sheet::read(file, files, G::NOUN, &self.qualities, notes);
            if let Some(rows) = notes.ok(rows) {
                self.amend(&rows, notes);
            }
        }
    }

    /// From the tables under `section` of a scenario.
    pub(in crate::scenario) fn amend_from_scenario(&mut self, root: &Node, section: Key, notes: &mut Notes) {
        let mut tables = Vec::new();
        for entry in root.section(section.name, notes) {
            self.qualities.allow_beside(
                &entry.node,
                &format!("{}.{}", section.name, entry.written),
                G::keys(),
                notes,
            );
            let mut table = Node { place: entry.place.clone(), ..entry.node.clone() };
            table.put("name", Node::new(&entry.written, &entry.place));
            tables.extend(table.get("name").is_some().then_some(table));
        }

        self.amend(&tables, notes);
    }
}

impl Weapon {
    fn spelling_term(skill: &str) -> String {
        format!("spelling {}", squashed(skill))
    }

    fn served_term(skill: &str, kind: Kind) -> String {
        format!("{kind} {}", plain_name(skill))
    }

    /// What the skills of a combatant find it by.
    pub(in crate::scenario) fn terms(&self) -> Vec<String> {
        let spellings = itertools::chain!([&self.name], &self.aliases, &self.skills)
            .map(|name| Weapon::spelling_term(name));
        spellings.chain(self.skills.iter().map(|skill| Weapon::served_term(skill, self.kind))).collect()
    }
}

impl Chart<Weapon> {
    /// The weapon or the shared skill that `name` spells, in plain form.
    pub(in crate::scenario) fn skill(&self, name: &str) -> Option<String> {
        if let Some(weapon) = self.get(name) {
            return Some(plain_name(&weapon.name));
        }

        let weapon = self.row(self.indexed(Weapon::spelling_term(name)).next()?);
        let shared = weapon.skills.iter().find(|skill| squashed(skill) == squashed(name));
        Some(plain_name(shared.unwrap_or(&weapon.name)))
    }

    /// The places of the weapons of `kind` that list `skill`.
    pub(in crate::scenario) fn served(
        &self,
        skill: &str,
        kind: Kind,
    ) -> impl Iterator<Item = usize> + use<'_> {
        self.indexed(Weapon::served_term(skill, kind))
    }
}
