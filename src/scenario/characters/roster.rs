//! A sheet of characters, one a row, whom `-a` and `-b` can name.

use std::collections::HashMap;

use super::{animals, combatant, phrases, stat_block};
use crate::error::{Notes, Problem};
use crate::rules::{Method, plain_name};
use crate::scenario::gear::catalogue::Charts;
use crate::scenario::keys;
use crate::scenario::keys::Key;
use crate::scenario::read::files::{Files, NamedFile};
use crate::scenario::read::node::Node;
use crate::scenario::read::sheet;

/// Columns of a character sheet that say nothing about a fight.
pub(in crate::scenario) const UNUSED: &[&str] =
    &["edu", "soc", "age", "career", "die", "weight", "a", "f", "s", "afs"];
/// The cells that make up a line of an animal table, in its order.
const OF_ANIMAL: [Key; 6] = [keys::NAME, keys::HITS, keys::ARMOR, keys::DAMAGE, keys::WEAPON, keys::CARRIED];

#[derive(Default)]
pub struct Roster {
    rows: Vec<Node>,
    places: HashMap<String, usize>,
}

fn name_of(row: &Node) -> String {
    keys::NAME.find(row).and_then(|name| name.text("").ok()).unwrap_or_default()
}

/// A name as a stat block spells it.
fn plain(name: &str) -> String {
    plain_name(&phrases::typed(&phrases::tokens(name)))
}

/// The row of an animal is read as his printed line would be, whether that is in one cell or in several.
fn as_printed(mut row: Node, charts: &Charts, notes: &mut Notes) -> Result<Node, Problem> {
    let has_line = keys::UPP.find(&row).is_none() && stat_block::has_hits(&name_of(&row));
    if !has_line && animals::hits(&row)?.is_none() {
        return Ok(row);
    }

    let cells = OF_ANIMAL.iter().filter_map(|key| key.find(&row)?.text(key.name).ok());
    let line = cells.collect::<Vec<_>>().join(", ");
    OF_ANIMAL.iter().for_each(|key| row.remove(key.name));

    let place = row.place.clone();
    stat_block::Reader { charts, roster: &Roster::default(), place: &place }.read_line(row, &line, notes)
}

impl Roster {
    pub fn read(file: &NamedFile, files: &Files, charts: &Charts, notes: &mut Notes) -> Roster {
        let rows = sheet::read(file, files, sheet::ROSTER, &charts.qualities, notes);
        let mut roster = Roster::default();

        for mut row in notes.ok(rows).unwrap_or_default() {
            if notes.full() {
                break;
            }
            UNUSED.iter().for_each(|key| row.remove(key));
            let row = as_printed(row, charts, notes);
            let Some(row) = notes.ok(row) else { continue };

            // Every row is checked now, so that all the errors of the file come at once. Warnings wait until he fights.
            let mut quiet = Notes::quiet();
            combatant::read(&row, Method::FOR_GUNS, charts, &mut quiet);
            notes.take_errors(quiet);

            let name = name_of(&row);
            if roster.places.insert(plain(&name), roster.rows.len()).is_some() {
                notes.error(
                    row.place
                        .problem(format!("there are two characters called `{name}`"), "rename one of them"),
                );
            }
            roster.rows.push(row);
        }

        roster
    }

    pub fn get(&self, name: &str) -> Option<&Node> {
        self.places.get(&plain(name)).map(|&place| &self.rows[place])
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(name_of)
    }
}
