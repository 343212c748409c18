//! A weapon or an armor, from and to the cells of its chart.

mod armor;
pub mod armory;
pub mod catalogue;
pub mod chart;
pub mod trials;
mod weapon;

use itertools::Itertools;

use super::keys;
use super::keys::{Key, Takes};
use super::qualities::Qualities;
use super::read::node::{Entry, Node};
use super::read::text;
use crate::error::Problem;
use crate::rules::Combatant;
use crate::rules::quality::Held;
pub use weapon::damage;

/// The row that a row starts from.
pub const LIKE: Key = Key::new("like", Takes::Text, "The row of the chart that it starts from");
/// The first column of a chart. A scenario gives it as the name of the table instead.
pub const NAME: Key = Key::new("name", Takes::Text, "");

/// What weapons and armors have in common.
pub trait Gear: Clone + 'static {
    const NOUN: &str;
    /// The columns after `name`, in the order that a chart prints them.
    const COLUMNS: &[Column<Self>];

    /// Names that the books print, and the row that they stand for unless the user has one so called.
    const PRINTED_AS: &[(&str, &str)] = &[];
    /// The keys that some rules cannot do without, though a new row may leave them out.
    const DEFINING: &[Key] = &[];

    /// The keys of its table in a scenario.
    fn keys() -> &'static [Key];

    /// A new row, for `table` to fill in.
    fn blank(table: &Node) -> Result<Self, Problem>;
    fn name(&self) -> &str;
    fn price_mut(&mut self) -> &mut Option<i32>;
    fn aliases(&self) -> &[String];
    fn rename(&mut self, name: &str, aliases: &[String]);
    fn qualities(&self) -> &[Held];
    fn qualities_mut(&mut self) -> &mut Vec<Held>;

    /// Each that `who` may have.
    fn all_of(who: &Combatant) -> impl Iterator<Item = &Self>;
    fn change_all_of(who: &mut Combatant, change: impl Fn(&mut Self));

    /// What a chart finds it by, beside its names.
    fn index(&self) -> Vec<String> {
        Vec::new()
    }

    /// What is wrong with the row as a whole.
    fn fault(&self) -> Option<Fault> {
        None
    }

    /// Takes in one cell. A key that is no column is passed over.
    fn set(&mut self, entry: &Entry, qualities: &Qualities) -> Result<(), Problem> {
        let column = Self::COLUMNS.iter().find(|column| column.key.name == entry.key);
        column.map_or(Ok(()), |column| (column.read)(self, Cell { key: &column.key, entry, qualities }))
    }

    /// The headings of a printed chart.
    fn headings() -> Vec<&'static str> {
        let printed = Self::COLUMNS.iter().filter(|column| column.show.is_some());
        [NAME.name].into_iter().chain(printed.map(|column| column.key.name)).collect()
    }

    /// Its cells under those headings.
    fn cells(&self) -> Vec<String> {
        let printed = Self::COLUMNS.iter().filter_map(|column| Some(column.show?(self)));
        [self.name().to_string()].into_iter().chain(printed).collect()
    }
}

pub struct Fault {
    pub what: &'static str,
    pub help: &'static str,
}

type Read<G> = fn(&mut G, Cell) -> Result<(), Problem>;

/// A column of a chart.
pub struct Column<G> {
    pub key: Key,
    read: Read<G>,
    /// A column that only sums up others is not printed.
    show: Option<fn(&G) -> String>,
}

const fn column<G>(name: &'static str, takes: Takes, read: Read<G>, show: fn(&G) -> String) -> Column<G> {
    Column { key: Key::new(name, takes, ""), read, show: Some(show) }
}

const fn qualities<G: Gear>() -> Column<G> {
    Column {
        key: keys::HELD,
        read: |gear, cell| cell.qualities.list(&cell.entry.node).map(|list| *gear.qualities_mut() = list),
        show: Some(|gear| gear.qualities().iter().join("; ")),
    }
}

impl<G> Column<G> {
    const fn meaning(self, meaning: &'static str) -> Column<G> {
        let mut key = self.key;
        key.meaning = meaning;
        Column { key, ..self }
    }
}

fn keys_of<G: Gear>() -> Vec<Key> {
    G::COLUMNS.iter().map(|column| column.key).chain([LIKE]).collect()
}

/// Whether `table` has `key`, or any part of it.
pub fn is_given(key: &Key, table: &Node) -> bool {
    [key.name].iter().chain(key.parts).any(|name| table.get(name).is_some())
}

fn is_nothing(cell: &Node) -> bool {
    let text = cell.text("").map(|text| text.to_lowercase());
    text.is_ok_and(|text| ["no", "none", "-", "--", "false", "n/a", ""].contains(&text.as_str()))
}

/// What a user wrote in a column.
#[derive(Clone, Copy)]
struct Cell<'a> {
    key: &'a Key,
    entry: &'a Entry,
    qualities: &'a Qualities,
}

impl Cell<'_> {
    fn is_nothing(self) -> bool {
        is_nothing(&self.entry.node)
    }

    fn number(self) -> Result<i32, Problem> {
        self.key.read_number(&self.entry.written, &self.entry.node)
    }

    fn optional(self) -> Result<Option<i32>, Problem> {
        if self.is_nothing() { Ok(None) } else { self.number().map(Some) }
    }

    fn or_zero(self) -> Result<i32, Problem> {
        Ok(self.optional()?.unwrap_or(0))
    }

    fn price(self) -> Result<Option<i32>, Problem> {
        let price = || self.entry.node.number_by(&self.entry.written, 0, 2_000_000_000, text::price);
        if self.is_nothing() { Ok(None) } else { price().map(Some) }
    }

    fn word<W: std::str::FromStr>(self) -> Result<W, Problem> {
        let Takes::Word(words) = self.key.takes else { unreachable!("{} takes no word", self.key.name) };
        self.entry.node.word(&self.entry.written, words)
    }

    fn items(self) -> Result<Vec<Node>, Problem> {
        if self.is_nothing() { Ok(Vec::new()) } else { self.entry.node.items(&self.entry.written) }
    }

    fn names(self) -> Result<Vec<String>, Problem> {
        self.items()?.iter().map(|item| item.name(&self.entry.written)).collect()
    }
}

fn shown(number: Option<i32>) -> String {
    number.map_or(String::new(), |number| number.to_string())
}
