//! The `[house-rules]` of a scenario.

use std::sync::Arc;

use super::{Qualities, allow_effects, name_of, no_effects, table};
use crate::error::Notes;
use crate::rules::quality::{Held, HouseRule, MAX_HELD, Quality};
use crate::scenario::keys;
use crate::scenario::read::node::{Entry, Node};
use crate::scenario::read::text;

pub const USUAL_N: i32 = 1;

const NOUN: &str = "house rule";

/// One with no effects of its own gives everyone the quality of its name.
fn rule(entry: &Entry, others: &[Entry], qualities: &Qualities, notes: &mut Notes) -> Option<HouseRule> {
    let has_effects = allow_effects(entry, keys::house_rule(), notes);
    let name = notes.ok(name_of(entry, NOUN))?;

    let quality = match qualities.get(&name) {
        _ if has_effects => {
            let mut quality = Quality { name, ..Quality::default() };
            table::amend(&mut quality, &entry.node, &qualities.counters, notes);
            Arc::new(quality)
        }
        Some(quality) => quality.clone(),
        None => {
            let others = others.iter().filter(|other| other.key != entry.key).map(|other| &*other.written);
            notes.error(no_effects(entry, NOUN, others.chain(qualities.names())));
            return None;
        }
    };

    let n = notes.ok(keys::N.number(&entry.node))?.unwrap_or(USUAL_N);
    let on = keys::ON.find(&entry.node).map_or(Ok(true), |node| {
        let value = node.text(keys::ON.name)?;
        text::flag(&value)
            .ok_or_else(|| node.place.problem(format!("`on` is `{value}`"), "give true or false"))
    });
    Some(HouseRule { held: Held { quality, n }, on: notes.ok(on)? })
}

pub fn read(root: &Node, qualities: &Qualities, notes: &mut Notes) -> Vec<HouseRule> {
    let entries = root.section(keys::HOUSE_RULES.name, notes);
    if let Some(entry) = entries.get(MAX_HELD) {
        notes
            .error(entry.place.problem("there are too many house rules", format!("the limit is {MAX_HELD}")));
        return Vec::new();
    }

    entries.iter().filter_map(|entry| rule(entry, entries, qualities, notes)).collect()
}
