//! The qualities that a scenario can name, and its house rules.

pub mod counters;
pub mod house_rules;
mod idle;
mod list;
pub mod table;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;

use super::keys;
use super::keys::Key;
use super::read::node::{Entry, Node, plain_key};
use super::read::parse;
use crate::error::{Notes, Place, Problem, Step, help};
use crate::rules::Case;
use crate::rules::case::TooLarge;
use crate::rules::quality::{Name, Quality};

/// The built-in qualities, and the user's on top.
#[derive(Clone, Debug, Default)]
pub struct Qualities {
    list: Vec<Arc<Quality>>,
    /// By each name in plain form.
    places: HashMap<String, usize>,
    /// The user's table for each of those.
    tables: HashMap<String, Node>,
    /// Those that the scenario declares, which any formula may name.
    pub counters: Vec<Name>,
}

pub static BUILT_IN: LazyLock<Arc<Qualities>> = LazyLock::new(|| {
    let mut notes = Notes::default();
    let root =
        parse::scenario("the built-in qualities", include_str!("built_in.toml").to_string(), &mut notes);
    let qualities = Qualities::default().amended(&root, Vec::new(), &mut notes);

    notes.check().expect("the built-in qualities are sound");
    Arc::new(Qualities { tables: HashMap::new(), ..qualities })
});

/// Notes an error for each key of `entry` that is not `known`. Returns whether it gives, or means to give, an effect.
fn allow_effects(entry: &Entry, known: &'static [Key], notes: &mut Notes) -> bool {
    let Some(cells) = notes.ok(entry.node.entries(&entry.written)) else { return true };

    for cell in cells.iter().filter(|cell| keys::named(known, &cell.key).is_none()) {
        notes.error(match keys::named(keys::house_rule(), &cell.key) {
            Some(_) => cell.place.problem(
                format!("a quality has no `{}` of its own", cell.key),
                format!(
                    "give the number where it is listed, as in qualities = \"{}-2\". A rule for everyone goes under [house-rules.{0}]",
                    entry.key
                ),
            ),
            None => cell.place.unknown("effect", &cell.written, keys::names(known)),
        });
    }

    cells.iter().any(|cell| ![keys::N.name, keys::ON.name].contains(&&*cell.key))
}

fn name_of(entry: &Entry, noun: &str) -> Result<String, Problem> {
    let name = Node::new(&entry.written, &entry.place).name(&format!("a {noun}'s name"))?;
    if entry.key.is_empty() || name.contains([',', ';', '(', ')']) {
        let help = "use letters, with spaces or hyphens between its words";
        return Err(entry.place.problem(format!("`{name}` cannot be the name of a {noun}"), help));
    }

    Ok(name)
}

/// What to say of a table without effects, which may be a slip for one of `others`.
fn no_effects<'a>(entry: &Entry, noun: &str, others: impl Iterator<Item = &'a str>) -> Problem {
    let near = crate::error::nearest(&entry.written, &others.collect_vec())
        .map_or(String::new(), |near| format!("did you mean `{near}`? If not, "));
    let help = help![near, "give it one such as attack-dm = 1. ", Step::SeeEffects];

    entry.place.problem(format!("the {noun} `{}` has no effects", entry.written), help)
}

impl Qualities {
    /// With the `[qualities]` of `root`. A table for one that exists changes just the effects that it gives.
    pub fn amended(&self, root: &Node, counters: Vec<Name>, notes: &mut Notes) -> Qualities {
        let mut all = Qualities { counters, ..self.clone() };

        for entry in root.section(keys::QUALITIES.name, notes) {
            let has_effects = allow_effects(entry, keys::quality(), notes);
            let name = notes.ok(name_of(entry, "quality")).unwrap_or_default();
            if !has_effects && all.get(&entry.key).is_none() {
                notes.error(no_effects(entry, "quality", all.names()));
            }

            // A broken one still takes its name, so that those who hold it cause no second error.
            let place = *all.places.entry(entry.key.clone()).or_insert_with(|| {
                all.list.push(Arc::new(Quality { name, ..Quality::default() }));
                all.list.len() - 1
            });
            table::amend(Arc::make_mut(&mut all.list[place]), &entry.node, &all.counters, notes);
            all.tables.insert(entry.key.clone(), Node { place: entry.place.clone(), ..entry.node.clone() });
        }

        all
    }

    pub fn all(&self) -> &[Arc<Quality>] {
        &self.list
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(|quality| &*quality.name)
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Quality>> {
        self.places.get(&plain_key(name)).map(|&place| &self.list[place])
    }

    /// The table that defines the house rule or the quality `name`, unless it is built in.
    fn table<'a>(&'a self, root: &'a Node, name: &str) -> Option<&'a Node> {
        let key = plain_key(name);
        keys::HOUSE_RULES.find(root).and_then(|rules| rules.get(&key)).or(self.tables.get(&key))
    }

    pub fn place_of(&self, root: &Node, name: &str) -> Place {
        self.table(root, name).map_or(Place::Nowhere, |table| table.place.clone())
    }
}

/// Refuses a case whose numbers could pass the widest lanes. `place_of` finds a quality by its name.
pub fn check_numbers(case: &Case, place_of: impl Fn(Option<&str>) -> Place) -> Result<(), Problem> {
    let Some(too_large) = case.too_large() else { return Ok(()) };

    let limit = i32::MAX;
    Err(match too_large {
        TooLarge::Quality(held) => place_of(Some(held.name())).problem(
            format!("the numbers of `{}` could pass the limit of {limit}", held.name()),
            "use smaller numbers or fewer products in its formulas, or hold them down with min and max",
        ),
        TooLarge::Divisor(held) => place_of(Some(held.name())).problem(
            format!("`{}` divides by its `n`, which is {}", held.name(), held.n),
            "give it an `n` above 0",
        ),
        TooLarge::Tactic(name) => place_of(None).problem(
            format!("the numbers of the tactic `{name}` could pass the limit of {limit}"),
            "use smaller numbers or fewer products in its choices",
        ),
        TooLarge::Strategy => place_of(None).problem(
            format!("a strategy's numbers could pass the limit of {limit}"),
            "use smaller numbers or fewer products in its conditions, or fewer rounds",
        ),
    })
}
