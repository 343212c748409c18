//! Finds the keys that a user gave, and that none of the methods that are run has any use for.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::error::{Notes, Place};
use crate::rules::{Case, Method};
use crate::scenario::keys;
use crate::scenario::keys::{Key, Takes};
use crate::scenario::read::node::{Node, plain_key};

struct Sighting {
    key: &'static Key,
    place: Place,
    mattered: bool,
}

/// The keys that were given, by their paths.
#[derive(Default)]
pub struct Given(BTreeMap<String, Sighting>);

impl Given {
    /// Notes the keys of a scenario, which has come to `case`.
    pub(in crate::scenario) fn note(&mut self, root: &Node, case: &Case) {
        self.note_table("", root, keys::top(), case);
    }

    fn note_table(&mut self, path: &str, table: &Node, known: &'static [Key], case: &Case) {
        for entry in table.entries("").unwrap_or_default() {
            let Some(key) = keys::named(known, &entry.key) else { continue };

            if entry.place != Place::Nowhere {
                let unused = || Sighting { key, place: entry.place.clone(), mattered: false };
                self.0.entry(format!("{path}{}", key.name)).or_insert_with(unused).mattered |=
                    key.matters_to(case);
            }

            let inner = match key.takes {
                Takes::Table(keys) | Takes::Tables(keys) => keys(),
                Takes::Side => keys::combatant(),
                Takes::ByName(keys) if key.matters_to(case) => {
                    for row in entry.node.entries("").unwrap_or_default() {
                        self.note_table(
                            &format!("{path}{}.{}.", key.name, row.written),
                            &row.node,
                            keys(),
                            case,
                        );
                    }
                    continue;
                }
                _ => continue,
            };
            for member in entry.node.members() {
                self.note_table(&format!("{path}{}.", key.name), member, inner, case);
            }
        }
    }

    /// Warns of each key that no case has used, nor any of `others` that a study has made or been given.
    pub fn warn(self, others: &[&Case], notes: &mut Notes) {
        let is_idle = |it: &Sighting| !it.mattered && !others.iter().any(|case| it.key.matters_to(case));

        for (path, Sighting { key, place, .. }) in
            self.0.into_iter().filter(|(_, sighting)| is_idle(sighting))
        {
            let methods = Method::ALL.into_iter().filter(|&method| key.matters_in(method)).collect_vec();
            let help = match methods.len() {
                Method::COUNT => format!("it needs {}", key.what_it_needs()),
                _ => format!("it applies only to {}", methods.iter().join(" and ")),
            };

            notes.warn(place.problem(format!("`{path}` has no effect on any method that is run"), help));
            notes.settle(&plain_key(&path));
        }
    }
}
