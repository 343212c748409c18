//! The kinds of table, and the headings that their columns go by.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::grid::Cell;
use super::printed;
use crate::error::{Notes, Place, nearest};
use crate::rules::{Armor, Weapon};
use crate::scenario::characters::roster;
use crate::scenario::gear::{Gear, NAME};
use crate::scenario::keys;
use crate::scenario::qualities::Qualities;
use crate::scenario::read::node::plain_key;

/// A kind of table.
#[derive(Clone)]
pub struct Layout {
    /// What messages and the names of sheets call it.
    pub noun: &'static str,
    /// What one of its rows is.
    row: &'static str,
    /// `name` is the first.
    pub columns: Vec<&'static str>,
    /// The column of each heading that the rule book, or a character sheet, prints in its place.
    synonyms: HashMap<String, &'static str>,
    /// A column may be named after any of these.
    pub qualities: Arc<Qualities>,
}

/// The noun of a table of characters.
pub const ROSTER: &str = "roster";

pub static LAYOUTS: LazyLock<[Layout; 3]> = LazyLock::new(|| {
    let of_roster = [keys::names(keys::combatant()), roster::UNUSED.to_vec()].concat();
    [Layout::of_gear::<Weapon>(), Layout::of_gear::<Armor>(), Layout::new(ROSTER, "character", of_roster)]
});

/// A row that heads a table.
pub struct Header {
    /// The column that each cell stands for, or else its own text in plain form.
    pub keys: Vec<String>,
    /// How well it fits: 1 for a column of names alone.
    pub score: usize,
}

fn synonyms(row: &str) -> HashMap<String, &'static str> {
    let mut synonyms = HashMap::new();
    for line in include_str!("headings.csv").lines() {
        if let [table, column, headings] = line.split(',').collect::<Vec<_>>()[..]
            && table == row
        {
            synonyms.extend(headings.split(';').map(|heading| (plain_key(heading), column)));
        }
    }

    synonyms
}

/// `Req. DEX` as `required-dexterity`.
fn spelled_out(heading: &str) -> String {
    let in_full = |word| match word {
        "str" => "strength",
        "dex" => "dexterity",
        "req" | "reqd" | "min" | "minimum" => "required",
        "adv" | "advantage" => "advantageous",
        word => word,
    };
    heading.split(['-', '.']).filter(|word| !word.is_empty()).map(in_full).collect::<Vec<_>>().join("-")
}

/// They count only in a table that has hits.
static OF_ANIMALS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| synonyms("animal"));

impl Layout {
    fn new(noun: &'static str, row: &'static str, columns: Vec<&'static str>) -> Layout {
        Layout { noun, row, columns, synonyms: synonyms(row), qualities: Arc::default() }
    }

    pub fn knowing(&self, qualities: &Arc<Qualities>) -> Layout {
        Layout { qualities: qualities.clone(), ..self.clone() }
    }

    fn of_gear<G: Gear>() -> Layout {
        Layout::new(G::NOUN, G::NOUN, [vec![NAME.name], keys::names(G::keys())].concat())
    }

    pub fn named(noun: &str) -> &'static Layout {
        LAYOUTS.iter().find(|layout| layout.noun == noun).expect("every kind of table has a layout")
    }

    pub fn has(&self, key: &str) -> bool {
        self.columns.contains(&key) || self.qualities.get(key).is_some()
    }

    /// The heading of the names, the likeliest first.
    fn name_headings(&self) -> impl Iterator<Item = String> {
        let own = [
            self.row.to_string(),
            format!("{}s", self.row),
            format!("{}-name", self.row),
            format!("{}-type", self.row),
        ];
        let others = [
            "item",
            "items",
            "weapon",
            "armor",
            "body-armor",
            "character",
            "animal",
            "animals",
            "animal-type",
        ]
        .map(String::from);

        itertools::chain!([NAME.name.to_string()], own, others)
            .filter(|heading| heading == NAME.name || !self.columns.contains(&&**heading))
    }

    /// The row as a header, if it has a column of names.
    pub fn header(&self, headings: &[String]) -> Option<Header> {
        let names =
            self.name_headings().find_map(|name| headings.iter().position(|heading| *heading == name))?;
        let names_its_rows = headings[names].contains(self.row);

        let has_hits = headings.iter().any(|heading| heading == keys::HITS.name);

        let mut keys = headings.to_vec();
        keys[names] = NAME.name.to_string();
        for (at, heading) in headings.iter().enumerate().filter(|&(at, _)| at != names) {
            // The book heads the DM after each score with just that.
            let column = match heading.as_str() {
                "dm" if at > 0 => format!("{}-dm", keys[at - 1]),
                _ => self
                    .synonyms
                    .get(heading)
                    .or_else(|| self.synonyms.get(&spelled_out(heading)))
                    .or(OF_ANIMALS.get(heading).filter(|_| has_hits))
                    .map_or(String::new(), |column| column.to_string()),
            };

            // A column that goes by its own name is the one that counts.
            if self.has(&column) && !headings.contains(&column) {
                keys[at] = column;
            }
        }

        let score = keys.iter().filter(|key| self.has(key)).count() + usize::from(names_its_rows);
        Some(Header { keys, score })
    }

    /// Refuses a column that is there twice or is a slip for another, and warns of any other that is not used.
    pub fn check(&self, Header { keys, .. }: &Header, place: &Place, notes: &mut Notes) {
        let known: Vec<&str> = self.columns.iter().copied().chain(self.qualities.names()).collect();

        for (column, key) in keys.iter().enumerate().filter(|(_, key)| !key.is_empty()) {
            let is_slip = |near: &str| strsim::damerau_levenshtein(near, key) <= key.len() / 4;

            if self.has(key) {
                if keys[..column].contains(key) {
                    notes.error(place.problem(format!("there are two `{key}` columns"), "keep one of them"));
                }
            } else if is_ordinary(key) {
                continue;
            } else if nearest(key, &known).is_some_and(is_slip) && !self.synonyms.contains_key(key) {
                notes.error(place.unknown("column", key, &known));
            } else {
                let help = format!(
                    "a column may be named after a quality, or be one of: {}",
                    self.columns.join(", ")
                );
                notes.warn(place.problem(format!("the column `{key}` is not used"), help));
            }
        }
    }
}

/// Whether it is a column that gear tables commonly have and no fight depends on, with any unit after it.
fn is_ordinary(key: &str) -> bool {
    const WORDS: &str = "tl tech weight wt mass kg grams length ll law legality availability note notes description \
        comment comments remarks source book page ref";

    let first = key.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    WORDS.split(' ').any(|word| word == first)
}

/// The cells of a row as headings are compared, if any of them could head the names.
pub fn headings(cells: &[Cell]) -> Option<Vec<String>> {
    let could_head_names = |cell: &Cell| {
        let start = cell.text.get(..4).unwrap_or_default();
        ["name", "item", "weap", "armo", "body", "char", "anim"]
            .iter()
            .any(|word| start.eq_ignore_ascii_case(word))
    };

    cells
        .iter()
        .any(could_head_names)
        .then(|| cells.iter().map(|cell| plain_key(printed::without_footnote(&cell.text))).collect())
}
