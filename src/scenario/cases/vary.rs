//! A key and the values to try for it.

use super::edit::Edit;
use crate::error::Problem;
use crate::scenario::keys::limits;
use crate::scenario::read::node::Node;
use crate::scenario::read::text;

#[derive(Clone, Debug)]
pub struct Vary {
    pub edit: Edit,
    pub values: Vec<Node>,
}

impl Vary {
    /// From an edit whose value is a list, in which `0..4` stands for every number from one end to the other.
    pub fn new(edit: Edit) -> Result<Vary, Problem> {
        let key = edit.heading();
        let place = &edit.node.place;
        if edit.is_fixed() {
            return Err(edit.place.problem(
                format!("`{key}` cannot be varied"),
                "it is the same for every case of a run: set it instead",
            ));
        }

        // An item of a TOML list is one value, even with commas in it.
        let items =
            if edit.node.text(&key).is_ok() { edit.node.items(&key)? } else { edit.node.members().to_vec() };
        let mut values = Vec::new();
        for item in items {
            let text = label(&item);
            let Some((low, high)) = text.split_once("..") else {
                values.push(item);
                continue;
            };

            let ends = text::whole_number(low)
                .zip(text::whole_number(high.trim_start_matches('=')))
                .filter(|(low, high)| low <= high);

            let (low, high) = ends.ok_or_else(|| {
                item.place.problem(format!("`{text}` is not a range"), "write it like 0..4, lowest first")
            })?;

            too_many((u128::from(low.abs_diff(high)) + 1) + values.len() as u128, &item.place)?;
            values.extend((low..=high).map(|n| Node::new(n.to_string(), &item.place)));
        }

        if values.is_empty() {
            return Err(place.problem(
                format!("`{key}` has no values to try"),
                "give a range such as 0..4, or a list such as none,jack",
            ));
        }

        let mut seen = std::collections::HashSet::new();
        if let Some(twice) = values.iter().map(label).find(|label| !seen.insert(label.to_lowercase())) {
            return Err(
                place.problem(format!("`{key}` has the value `{twice}` twice"), "give each value once")
            );
        }

        Ok(Vary { edit, values })
    }
}

/// A value as its column shows it.
pub fn label(value: &Node) -> String {
    value.members().iter().filter_map(|part| part.text("").ok()).collect::<Vec<_>>().join(";")
}

/// Refuses more cases than the limit.
pub fn too_many(cases: u128, place: &crate::error::Place) -> Result<(), Problem> {
    if cases > limits::CASES.into() {
        let help =
            format!("the limit is {} cases: vary fewer keys or values, or split the run", limits::CASES);
        return Err(place.problem(format!("that makes {cases} cases, which is too many"), help));
    }

    Ok(())
}
