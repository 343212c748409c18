//! From a scenario to its cases: every method, with every combination of the varied keys.

pub mod edit;
pub mod encounters;
pub mod expect;
pub mod given;
pub mod idle;
pub mod request;
mod resolve;
pub mod usual_method;
pub mod vary;

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::characters::side;
use super::gear::armory::Armory;
use super::gear::catalogue::Charts;
use super::keys;
use super::keys::Key;
use super::qualities::{check_numbers, counters, house_rules};
use super::read::node::Node;
use super::read::text;
use crate::error::{Help, Notes, Place, Problem, Result, Step};
use crate::order::Ordered;
use crate::rules::{Case, Method, Range, Rules, Side};
use edit::Edit;
use encounters::{Adventure, distance};
use expect::Expect;
use given::Given;
use vary::Vary;

pub(super) const USUAL_RANGE: Range = Range::Short;

/// A mistake repeats in every case, and this many of them show them all.
const MOST_FAULTY_CASES: usize = 256;

/// A scenario with the flags applied.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub name: String,
    pub title: Option<String>,
    pub fights: Option<u64>,
    pub seed: Option<u64>,
    pub varies: Vec<Vary>,
    pub variants: Vec<Variant>,
    pub expects: Vec<Expect>,
    /// Why its method is not the usual one, if the user gave none.
    pub remark: Option<String>,
    /// The changes that were made on top of the file.
    pub(super) sets: Vec<Edit>,
    pub(super) root: Node,
    pub(super) armory: Arc<Armory>,
}

/// A named bundle of changes.
#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    pub edits: Vec<Edit>,
}

/// One case of a scenario.
#[derive(Clone, Debug)]
pub struct Planned {
    pub case: Case,
    /// The value of each varied key.
    pub values: Vec<String>,
    /// Its own seed, if that is among the keys that change.
    pub seed: Option<u64>,
    pub charts: Charts,
}

/// Takes each case in turn. An error ends the planning at once.
pub type Visit<'a> = &'a mut dyn FnMut(Planned, &mut Notes) -> Result<()>;

pub(super) fn seed(root: &Node) -> Result<Option<u64>, Problem> {
    let Some(node) = keys::SEED.find(root) else { return Ok(None) };
    let text = node.text(keys::SEED.name)?;

    text::large_number(&text).map(Some).ok_or_else(|| {
        node.place
            .problem(format!("`{text}` is not a seed"), format!("give a whole number from 0 to {}", u64::MAX))
    })
}

pub(super) fn methods(root: &Node, notes: &mut Notes) -> Vec<Method> {
    let name = keys::METHOD.name;
    let Some(node) = root.get(name) else { return vec![Method::DEFAULT] };
    let Some(items) = notes.ok(node.items(name)) else { return Vec::new() };
    if items.is_empty() {
        notes.error(node.place.unknown(name, "", Method::WORDS));
    }

    let mut methods = Vec::new();
    for item in items {
        match notes.ok(item.word(name, Method::WORDS)) {
            Some(method) if methods.contains(&method) => {
                notes.error(item.place.problem(format!("{method} is given twice"), "give each method once"))
            }
            method => methods.extend(method),
        }
    }

    methods
}

fn rules(root: &Node, notes: &mut Notes) -> Rules {
    let mut rules = Rules::default();

    if let Some(table) = keys::RULES.find(root) {
        keys::allow_only(table, keys::RULES.name, keys::rules(), notes);
        table.each_setting(Rules::table(), notes, |key, value| rules.set(key, value));
    }
    rules
}

fn resolve(root: &Node, method: Method, charts: &Charts, notes: &mut Notes) -> Case {
    let rules = rules(root, notes);
    let members = |side: Side, notes: &mut Notes| match keys::side(side).find(root) {
        Some(node) => side::members(node, side, method, charts, notes),
        None => {
            notes
                .error(root.place.problem(format!("there is nobody on side {side}"), Step::AddFighter(side)));
            Vec::new()
        }
    };

    let party = members(Side::A, notes);
    let Adventure { encounters, foes } = match keys::ENCOUNTERS.find(root) {
        Some(encounters) => Adventure::read(root, encounters, method, charts, notes),
        None => Adventure { encounters: Vec::new(), foes: members(Side::B, notes) },
    };

    let case = Case {
        method,
        house_rules: house_rules::read(root, &charts.qualities, notes),
        counters: counters::read(root, notes),
        distance: notes.ok(distance(root)).flatten().unwrap_or(USUAL_RANGE.squares()),
        rules,
        sides: [party, foes],
        encounters,
    };

    if !notes.any_error() {
        let place_of = |name: Option<&str>| {
            name.map_or(root.place.clone(), |name| charts.qualities.place_of(root, name))
        };
        notes.ok(check_numbers(&case, place_of));
        charts.tactics.check_uses(&case, &charts.weapons, notes);
        notes.ok(case
            .everyone()
            .flat_map(|who| who.armors())
            .try_for_each(|armor| charts.check_armor(armor, &case)));
    }
    case
}

impl Scenario {
    /// The varied keys, as they head their columns.
    pub fn keys(&self) -> Vec<String> {
        self.varies.iter().map(|vary| vary.edit.heading()).collect()
    }

    /// How many combinations of values the varied keys have.
    pub fn combinations(&self) -> usize {
        self.varies.iter().map(|vary| vary.values.len()).product()
    }

    /// The methods that the user named, if any.
    pub fn named_methods(&self) -> Option<Vec<Method>> {
        keys::METHOD.find(&self.root).map(|_| methods(&self.root, &mut Notes::default()))
    }

    /// The path of `key` for everyone on `side`.
    pub fn path_of(&self, side: Side, key: Key) -> String {
        match keys::ENCOUNTERS.find(&self.root).filter(|_| side == Side::B) {
            Some(_) => format!("{}.{side}.{}", keys::ENCOUNTERS.name, key.name),
            None => format!("{side}.{}", key.name),
        }
    }

    /// Refuses an adventure, for a `study` that has no meaning for one.
    pub fn refuse_adventure(&self, study: &str) -> Result<()> {
        let Some(encounters) = self.root.entry(keys::ENCOUNTERS.name) else { return Ok(()) };
        let help = "give it one fight, with a side b. An adventure works in run, compare, worth, rulings, check and replay";
        Err(encounters.place.problem(format!("{study} has no meaning for an adventure"), help).into())
    }

    /// Whether it has any, on or off.
    pub fn has_house_rules(&self) -> bool {
        keys::HOUSE_RULES.find(&self.root).is_some()
            || self.varies.iter().any(|vary| vary.edit.is_under(keys::HOUSE_RULES))
    }

    /// Whether any house rule or quality of its own is paid for.
    pub fn has_paid_rules(&self) -> bool {
        let sections = [keys::HOUSE_RULES.find(&self.root), keys::QUALITIES.find(&self.armory.tables)];
        let mut rules =
            sections.into_iter().flatten().flat_map(|section| section.entries("").unwrap_or_default());
        rules.any(|rule| keys::PAID_FROM.find(&rule.node).is_some())
    }

    /// Where the user gives or varies `key` for anyone on `side`.
    fn place_of(&self, side: Side, key: Key) -> Option<&Place> {
        let encounters = keys::ENCOUNTERS.find(&self.root).map_or(&[][..], Node::members);
        let tables = itertools::chain!([&self.root], encounters);
        let mut members = tables.filter_map(|table| keys::side(side).find(table)).flat_map(Node::members);
        let mut varied = self.varies.iter().map(|vary| &vary.edit);

        let given = members.find_map(|member| key.find(member)).map(|node| &node.place);
        given.or_else(|| {
            Some(&varied.find(|edit| edit.side() == Some(side) && edit.last_step() == key.name)?.place)
        })
    }

    pub fn gives(&self, side: Side, key: Key) -> bool {
        self.place_of(side, key).is_some()
    }

    /// Refuses a varied key that a command changes by itself.
    pub fn refuse_varied(&self, paths: &[impl AsRef<str>], help: impl Into<Help>) -> Result<()> {
        let mut edits = self.varies.iter().map(|vary| &vary.edit);

        match edits.find(|edit| paths.iter().any(|path| edit.same_key(path.as_ref()))) {
            Some(edit) => {
                Err(edit.place.problem(format!("`{}` cannot be varied here", edit.heading()), help).into())
            }
            None => Ok(()),
        }
    }

    /// Refuses a key on `side` that a command would have to drop.
    pub fn refuse_given(&self, side: Side, key: Key, help: impl Into<Help>) -> Result<()> {
        match self.place_of(side, key) {
            Some(place) => {
                Err(place.problem(format!("`{side}.{}` cannot be kept here", key.name), help).into())
            }
            None => Ok(()),
        }
    }

    /// Refuses to make more cases than the limit, when each combination of the varied keys gives `each`.
    pub fn check_size(&self, each: usize) -> Result<()> {
        let place = self.varies.last().map_or(&Place::Nowhere, |vary| &vary.edit.place);
        Ok(vary::too_many(self.combinations() as u128 * each as u128, place)?)
    }

    /// The cases of the scenario as it stands.
    pub fn cases(&self, notes: &mut Notes) -> Result<Vec<Planned>> {
        let mut cases = Vec::new();
        self.each_case(&mut Given::default(), notes, &mut |planned, _| {
            cases.push(planned);
            Ok(())
        })?;
        Ok(cases)
    }

    /// How many there are.
    pub fn count_cases(&self) -> usize {
        self.combinations() * methods(&self.root, &mut Notes::quiet()).len()
    }

    /// The same scenario, with just the first value of each varied key.
    pub(super) fn first_case(&self) -> Scenario {
        let first_value = |vary: &Vary| Vary { edit: vary.edit.clone(), values: vary.values[..1].to_vec() };
        Scenario { varies: self.varies.iter().map(first_value).collect(), ..self.clone() }
    }

    /// Hands them to `visit` as they are made. The variants are only checked.
    pub fn each_case(&self, given: &mut Given, notes: &mut Notes, visit: Visit) -> Result<()> {
        self.each_case_with(&[], given, notes, visit)?;

        let one_case = self.first_case();
        for variant in &self.variants {
            one_case.each_case_with(
                &variant.edits,
                &mut Given::default(),
                &mut Notes::quiet(),
                &mut |_, _| Ok(()),
            )?;
        }
        Ok(())
    }

    /// The cases after `edits`: by method, and then with the last varied key changing fastest.
    pub fn each_case_with(
        &self,
        edits: &[Edit],
        given: &mut Given,
        notes: &mut Notes,
        visit: Visit,
    ) -> Result<()> {
        let all_edits = edits.iter().chain(self.varies.iter().map(|vary| &vary.edit)).collect_vec();
        let mut base = self.root.clone();
        self.armory.lend(&mut base, &all_edits, notes);
        for edit in edits {
            notes.ok(edit.apply(&mut base));
        }

        let methods = methods(&base, notes);
        self.check_size(methods.len())?;

        let has_own_seed = all_edits.iter().any(|edit| edit.is_under(keys::SEED));

        // A key that sweeps others away goes first, or a varied UPP would undo a varied score.
        let order =
            (0..self.varies.len()).ordered_by_key(|&at| !self.varies[at].edit.sweeps_others()).collect_vec();
        let combinations = self.varies.iter().map(|vary| &vary.values).multi_cartesian_product();

        for (number, (method, values)) in iproduct!(methods, combinations).enumerate() {
            let mut root = base.clone();
            for &at in &order {
                notes.ok(self.varies[at].edit.with_value(values[at]).apply(&mut root));
            }

            keys::allow_only(&root, "the scenario", keys::top(), notes);
            let charts = self.armory.charts(&root, notes);
            let case = resolve(&root, method, &charts, notes);
            [&root, &self.armory.tables].into_iter().for_each(|tables| given.note(tables, &case));

            let planned = Planned {
                case,
                values: values.into_iter().map(vary::label).collect(),
                seed: if has_own_seed { notes.ok(seed(&root)).flatten() } else { None },
                charts,
            };
            if !notes.any_error() {
                visit(planned, notes)?;
            } else if number >= MOST_FAULTY_CASES {
                break;
            }
        }

        notes.check()
    }
}
