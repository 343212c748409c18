//! A scenario as it was written, for forms to show. Its stat blocks are read, and nothing else is checked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::error::{Notes, Place, Problem};
use crate::rules::Method;
use crate::rules::character::rolled::Rating;
use crate::rules::quality::{Counters, Purpose, Refresh};
use crate::scenario::cases::USUAL_RANGE;
use crate::scenario::cases::encounters::USUAL_REST;
use crate::scenario::cases::request::Request;
use crate::scenario::characters::roster::Roster;
use crate::scenario::characters::{combatant, stat_block};
use crate::scenario::gear::Gear;
use crate::scenario::gear::catalogue::{BUILT_IN, Charts};
use crate::scenario::gear::chart::Chart;
use crate::scenario::keys::{Key, Takes};
use crate::scenario::qualities::counters;
use crate::scenario::qualities::house_rules::{self, USUAL_N};
use crate::scenario::read::node::{Data, Entry, Node, plain_key};
use crate::scenario::{keys, tactics};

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
}

/// One that a strategy may have a condition for, with the values that this may use.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PaidRule {
    key: String,
    name: String,
    values: Vec<String>,
}

/// What a scenario's names are looked up in. While its own charts have faults, those are the built-in ones.
pub(in crate::scenario) struct Names {
    charts: Charts,
    roster: Roster,
}

impl Names {
    pub(in crate::scenario) fn of(request: &Request) -> Names {
        let charts = request.resolve_charts(&mut Notes::quiet()).unwrap_or_else(|_| BUILT_IN.clone());
        let roster = request.read_roster(&charts, &mut Notes::quiet()).unwrap_or_default();
        Names { charts, roster }
    }

    pub(in crate::scenario) fn read_stat_block(
        &self,
        block: &str,
        place: &Place,
        notes: &mut Notes,
    ) -> Result<Node, Problem> {
        stat_block::Reader { charts: &self.charts, roster: &self.roster, place }.read(block, notes)
    }
}

struct Outliner {
    names: Names,
    method: Method,
}

fn cells_of<G: Gear>(chart: &Chart<G>, name: &str) -> BTreeMap<String, String> {
    let cells = chart.get(name).map(|row| row.cells()).unwrap_or_default();
    G::headings().into_iter().map(String::from).zip(cells).collect()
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
                let usual = |name: &str| key.map(|key| self.usual_in_row(key, name)).unwrap_or_default();
                let cell = |row: &Entry| Cell {
                    key: row.key.clone(),
                    written: row.written.clone(),
                    value: self.table(&row.node, &[], usual(&row.written)),
                };
                Value::Table { entries: rows.iter().map(cell).collect(), usual: BTreeMap::new() }
            }
            _ => self.table(node, &[], BTreeMap::new()),
        }
    }

    /// For the row that is called `name` under `key`.
    fn usual_in_row(&self, key: &Key, name: &str) -> BTreeMap<String, String> {
        match key.name {
            of if of == keys::WEAPONS.name => cells_of(&self.names.charts.weapons, name),
            of if of == keys::ARMORS.name => cells_of(&self.names.charts.armors, name),
            of if of == keys::HOUSE_RULES.name => usual([(keys::ON, &true), (keys::N, &USUAL_N)]),
            of if of == keys::COUNTERS.name => usual([(keys::START, &0), (keys::REFRESH, &Refresh::Fight)]),
            of if of == keys::TACTICS.name => {
                let lines = tactics::BUILT_IN.get(name).map_or(&[][..], |tactic| tactic.lines());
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

    fn usual_of(&self, table: &Node) -> BTreeMap<String, String> {
        let Some(who) = combatant::read(table, self.method, &self.names.charts, &mut Notes::quiet()) else {
            return BTreeMap::new();
        };

        let ratings = Rating::ALL.into_iter().map(|rating| match who.span_of(rating) {
            [low, high] if low == high => (rating.word(), low.to_string()),
            _ => (rating.word(), String::new()),
        });
        let others = [
            (keys::CARRIED.name, who.weapon_names()),
            (keys::ARMOR.name, who.armor.name.clone()),
            (keys::STRATEGY.name, who.strategy.name.clone()),
            (keys::COUNT.name, 1.to_string()),
        ];
        let only_weapon = (!who.carries_several()).then(|| (keys::WEAPON.name, who.weapon_names()));
        ratings.chain(only_weapon).chain(others).map(|(key, usual)| (key.to_string(), usual)).collect()
    }
}

/// The steps from `node` to what was written at `place`, the last step first.
fn steps_back(node: &Node, place: &Place) -> Option<Vec<Step>> {
    let then = |mut steps: Vec<Step>, step| {
        steps.push(step);
        steps
    };

    let within = match &node.data {
        Data::Text(_) => None,
        Data::List(members) => members
            .iter()
            .enumerate()
            .find_map(|(at, member)| Some(then(steps_back(member, place)?, Step::Member(at)))),
        Data::Table(entries) => entries.iter().find_map(|entry| {
            let steps = steps_back(&entry.node, place).or((entry.place == *place).then(Vec::new))?;
            Some(then(steps, Step::Key(entry.key.clone())))
        }),
    };
    within.or((node.place == *place).then(Vec::new))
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
        }
    }

    pub fn title(&self) -> Option<String> {
        keys::TITLE.find(&self.root)?.text("").ok()
    }

    /// The way to what was written at `place`, if that is in the scenario's text.
    pub fn path_to(&self, place: &Place) -> Option<Vec<Step>> {
        let steps = steps_back(&self.root, place).filter(|steps| !steps.is_empty())?;
        Some(steps.into_iter().rev().collect())
    }
}
