//! A scenario as it was written, for forms to show. Its stat blocks are read, and nothing else is checked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::names::Names;
use crate::error::{Notes, Place};
use crate::rules::character::rolled::Rating;
use crate::rules::quality::{Counters, Purpose, Refresh};
use crate::rules::{Combatant, Method};
use crate::scenario::cases::USUAL_RANGE;
use crate::scenario::cases::encounters::USUAL_REST;
use crate::scenario::cases::request::Request;
use crate::scenario::characters::{combatant, rolls};
use crate::scenario::gear::Gear;
use crate::scenario::gear::chart::Chart;
use crate::scenario::keys::{Key, Takes};
use crate::scenario::qualities::counters;
use crate::scenario::qualities::house_rules::{self, USUAL_N};
use crate::scenario::read::node::{Data, Entry, Node, plain_key};
use crate::scenario::{Edit, keys, tactics};

/// A value of a scenario, on its way to a form or from one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Value {
    Text(String),
    List(Vec<Value>),
    Table {
        entries: Vec<Cell>,
        /// What holds for the keys that it leaves out.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        usual: BTreeMap<String, String>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cell {
    /// In its plain form.
    #[serde(default)]
    pub key: String,
    pub written: String,
    pub value: Value,
}

/// One step of the way to a value. A value that is no list is its own first member.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Step {
    Member(usize),
    Key(String),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outline {
    scenario: Value,
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    methods: Vec<Method>,
    weapons: Vec<String>,
    armors: Vec<String>,
    qualities: Vec<String>,
    strategies: Vec<String>,
    tactics: Vec<String>,
    counters: Vec<String>,
    paid: Vec<PaidRule>,
    roster: Vec<String>,
    /// The values that its cases replace with others.
    varied: Vec<Vec<Step>>,
}

/// One that a strategy may have a condition for, with the values that this may use.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PaidRule {
    key: String,
    name: String,
    values: Vec<String>,
}

struct Outliner {
    names: Names,
    method: Method,
}

/// The cells that `row` does not give itself.
fn cells_of<G: Gear>(chart: &Chart<G>, row: &Entry) -> BTreeMap<String, String> {
    let cells = chart.get(&row.written).map(|row| row.cells()).unwrap_or_default();
    let is_left_out = |(heading, _): &(String, String)| row.node.get(heading).is_none();
    G::headings().into_iter().map(String::from).zip(cells).filter(is_left_out).collect()
}

fn usual<const N: usize>(values: [(Key, &dyn ToString); N]) -> BTreeMap<String, String> {
    values.into_iter().map(|(key, value)| (key.name.to_string(), value.to_string())).collect()
}

impl Outliner {
    fn value(&self, node: &Node, key: Option<&Key>) -> Value {
        match (&node.data, key.map(|key| key.takes)) {
            (Data::List(members), _) => Value::List(members.iter().map(|it| self.value(it, key)).collect()),
            (_, Some(Takes::Side)) => self.member(node),
            (Data::Text(text), _) => Value::Text(text.clone()),
            (_, Some(Takes::Tables(keys))) => self.table(node, keys(), usual([(keys::REST, &USUAL_REST)])),
            (Data::Table(rows), Some(Takes::Gear(_) | Takes::ByName(_))) => {
                let usual = |row: &Entry| key.map(|key| self.usual_in_row(key, row)).unwrap_or_default();
                let cell = |row: &Entry| Cell {
                    key: row.key.clone(),
                    written: row.written.clone(),
                    value: self.table(&row.node, &[], usual(row)),
                };
                Value::Table { entries: rows.iter().map(cell).collect(), usual: BTreeMap::new() }
            }
            _ => self.table(node, &[], BTreeMap::new()),
        }
    }

    /// For a `row` under `key`.
    fn usual_in_row(&self, key: &Key, row: &Entry) -> BTreeMap<String, String> {
        match key.name {
            of if of == keys::WEAPONS.name => cells_of(&self.names.charts.weapons, row),
            of if of == keys::ARMORS.name => cells_of(&self.names.charts.armors, row),
            of if of == keys::HOUSE_RULES.name => usual([(keys::ON, &true), (keys::N, &USUAL_N)]),
            of if of == keys::COUNTERS.name => usual([(keys::START, &0), (keys::REFRESH, &Refresh::Fight)]),
            of if of == keys::TACTICS.name => {
                let lines = tactics::BUILT_IN.get(&row.written).map_or(&[][..], |tactic| tactic.lines());
                lines.iter().map(|line| (line.key(), line.formula.text().to_string())).collect()
            }
            _ => BTreeMap::new(),
        }
    }

    fn table(&self, node: &Node, keys: &'static [Key], usual: BTreeMap<String, String>) -> Value {
        let Data::Table(entries) = &node.data else { return self.value(node, None) };
        let cells = entries.iter().map(|entry| Cell {
            key: entry.key.clone(),
            written: entry.written.clone(),
            value: self.value(&entry.node, keys::named(keys, &entry.key)),
        });

        Value::Table { entries: cells.collect(), usual }
    }

    /// A stat block that cannot be read stays text.
    fn member(&self, node: &Node) -> Value {
        let read = match &node.data {
            Data::Text(block) => self.names.read_stat_block(block, &node.place, &mut Notes::quiet()).ok(),
            _ => None,
        };
        let table = read.as_ref().unwrap_or(node);

        self.table(table, &[], self.usual_of(table))
    }

    fn read(&self, table: &Node) -> Option<Combatant> {
        combatant::read(table, self.method, &self.names.charts, &mut Notes::quiet())
    }

    /// As much of a combatant as can be read, so that one fault does not blank the rest.
    fn sound_part(&self, table: &Node) -> Node {
        if self.read(table).is_some() {
            return table.clone();
        }

        let mut sound = Node::empty_table(&table.place);
        sound.put(keys::UPP.name, Node::new(rolls::ROLLED, &Place::Nowhere));

        for entry in table.entries("").unwrap_or_default() {
            let mut more = sound.clone();
            more.put_entry(entry.clone());
            sound = if self.read(&more).is_some() { more } else { sound };
        }
        sound
    }

    /// For each key, what would hold if that one were left out.
    fn usual_of(&self, table: &Node) -> BTreeMap<String, String> {
        let sound = self.sound_part(table);
        let has_upp = keys::UPP.find(&sound).is_none_or(|upp| upp.place != Place::Nowhere);

        let without = |(key, value): (&'static str, String)| {
            if sound.get(key).is_none() {
                return Some((key.to_string(), value));
            }

            let mut rest = sound.clone();
            rest.remove(key);
            Some((key.to_string(), values_of(&self.read(&rest)?, has_upp).remove(key)?))
        };
        self.read(&sound).iter().flat_map(|who| values_of(who, has_upp)).filter_map(without).collect()
    }
}

fn values_of(who: &Combatant, has_upp: bool) -> BTreeMap<&'static str, String> {
    let ratings = Rating::ALL.into_iter().filter_map(|rating| match who.span_of(rating) {
        [low, high] if low == high => Some((rating.word(), low.to_string())),
        _ if rating == Rating::Skill => Some((rating.word(), String::new())),
        _ => has_upp.then(|| (rating.word(), "2D".to_string())),
    });
    let others = [
        (keys::CARRIED.name, who.weapon_names()),
        (keys::ARMOR.name, who.armor.name.clone()),
        (keys::STRATEGY.name, who.strategy.name.clone()),
        (keys::COUNT.name, 1.to_string()),
    ];

    let only_weapon = (!who.carries_several()).then(|| (keys::WEAPON.name, who.weapon_names()));
    ratings.chain(only_weapon).chain(others).collect()
}

/// The ways from `node` to all that was written at `place`, the innermost first.
fn paths_to(node: &Node, place: &Place) -> Vec<Vec<Step>> {
    let under = |step: Step, paths: Vec<Vec<Step>>| {
        paths.into_iter().map(move |path| [vec![step.clone()], path].concat())
    };

    let mut paths = Vec::new();
    match &node.data {
        Data::Text(_) => {}
        Data::List(members) => {
            for (at, member) in members.iter().enumerate() {
                paths.extend(under(Step::Member(at), paths_to(member, place)));
            }
        }
        Data::Table(entries) => {
            for entry in entries {
                let mut within = paths_to(&entry.node, place);
                within.extend((entry.place == *place).then(Vec::new));
                paths.extend(under(Step::Key(entry.key.clone()), within));
            }
        }
    }

    paths.extend((node.place == *place).then(Vec::new));
    paths
}

impl Request {
    pub fn outline(&self) -> Outline {
        let is_left_out = keys::METHOD.find(&self.root).is_none();
        let chosen = is_left_out.then(|| self.resolve(&mut Notes::quiet()).ok()?.named_methods()).flatten();
        let methods =
            chosen.unwrap_or_else(|| crate::scenario::cases::methods(&self.root, &mut Notes::quiet()));
        let method = methods.first().copied().unwrap_or(Method::DEFAULT);
        let outliner = Outliner { names: Names::of(self), method };
        let Names { charts, roster } = &outliner.names;

        let at_top = match keys::DISTANCE.find(&self.root) {
            Some(_) => BTreeMap::new(),
            None => usual([(keys::RANGE, &USUAL_RANGE)]),
        };

        let counters = counters::names(&self.root);
        let house_rules = house_rules::read(&self.root, &charts.qualities, &mut Notes::quiet());
        let rules = house_rules.iter().map(|rule| &rule.held.quality).chain(charts.qualities.all());
        let paid = rules.filter(|rule| rule.price.is_some()).map(|rule| PaidRule {
            key: plain_key(&rule.name),
            name: rule.name.clone(),
            values: Purpose::Paying(rule.first_effect()).values(Counters::Declared(&counters)),
        });

        Outline {
            counters: counters.iter().map(ToString::to_string).collect(),
            paid: paid.collect(),
            scenario: outliner.table(&self.root, keys::top(), at_top),
            methods,
            weapons: charts.weapons.rows().map(|row| row.name.clone()).collect(),
            armors: charts.armors.rows().map(|row| row.name.clone()).collect(),
            qualities: charts.qualities.names().map(String::from).collect(),
            strategies: charts.strategies.iter().map(|strategy| strategy.name.clone()).collect(),
            tactics: charts.tactics.names().map(String::from).collect(),
            roster: roster.names().collect(),
            varied: self.varied(),
        }
    }

    fn varied(&self) -> Vec<Vec<Step>> {
        let quiet = &mut Notes::quiet();
        let edits = Edit::from_entries(self.root.section(keys::VARY.name, quiet));
        let Some(scenario) = edits.first().and_then(|_| self.resolve(quiet).ok()) else { return Vec::new() };

        let mark = Node::new("", &Place::named(keys::VARY.name));
        let mut tree = self.whole_tree(&scenario);
        for edit in edits {
            quiet.ok(edit.with_value(&mark).apply(&mut tree));
        }
        paths_to(&tree, &mark.place)
    }

    pub fn title(&self) -> Option<String> {
        keys::TITLE.find(&self.root)?.text("").ok()
    }

    /// The way to what was written at `place`, if that is in the scenario's text.
    pub fn path_to(&self, place: &Place) -> Option<Vec<Step>> {
        paths_to(&self.root, place).into_iter().next().filter(|steps| !steps.is_empty())
    }
}
