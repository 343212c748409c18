//! The `[[expect]]` lines of a scenario.

use std::collections::HashSet;

use itertools::Itertools;

use super::edit::Edit;
use super::vary::Vary;
use super::{Planned, Scenario, vary};
use crate::error::{Error, Notes, Place, Problem, Step};
use crate::scenario::keys;
use crate::scenario::keys::figure::Figure;
use crate::scenario::read::node::Node;
use crate::scenario::read::text;

#[derive(Clone, Debug)]
pub struct Expect {
    pub that: Figure,
    pub between: [f64; 2],
    /// Each key, and the values that it may have.
    only: Vec<Vary>,
    pub place: Place,
}

fn interval(node: &Node, of: Figure) -> Result<[f64; 2], Problem> {
    let read = |end: &str| if of.is_share() { text::share(end) } else { end.parse().ok() };
    let end = |end: &Node| end.text("").ok().and_then(|end| read(&end)).unwrap_or(f64::NAN);
    let most = if of.is_share() { 1.0 } else { 1e9 };

    match node.members().iter().map(end).collect::<Vec<_>>()[..] {
        [low, high] if 0.0 <= low && low <= high && high <= most => Ok([low, high]),
        _ => Err(node.place.problem(
            "`between` needs two numbers, lowest first",
            "shares go from 0 to 1, such as 0.4 and 0.6, or are written like \"40%\"",
        )),
    }
}

pub fn read(table: &Node, notes: &mut Notes) -> Option<Expect> {
    keys::allow_only(table, "[expect]", keys::expectation(), notes);
    let (Some(that), Some(between)) = (keys::THAT.find(table), keys::BETWEEN.find(table)) else {
        let help = "such as that = \"a_win\" and between = [0.4, 0.6]";
        notes.error(table.place.problem("an expectation needs `that` and `between`", help));
        return None;
    };

    let name = notes.ok(that.text(keys::THAT.name))?;
    let that = notes.ok(name.parse().map_err(|()| that.place.unknown("figure", &name, Figure::WORDS)))?;
    let between = notes.ok(interval(between, that))?;
    let only =
        Edit::from_entries(table.section(keys::WHERE.name, notes)).into_iter().map(Vary::new).collect();

    Some(Expect { that, between, only: notes.ok(only)?, place: table.place.clone() })
}

impl Scenario {
    /// The places of the expectations that hold for one of its cases.
    pub fn expects_of(&self, planned: &Planned) -> Vec<usize> {
        let keys = self.keys();
        let varied = keys.iter().zip(&planned.values).map(|(key, value)| (&**key, &**value));
        let with_method =
            itertools::chain!([(keys::METHOD.name, planned.case.method.word())], varied).collect_vec();

        self.expects.iter().positions(|expect| expect.applies(&with_method)).collect()
    }

    /// Refuses a scenario with no expectation for a command to `use_for`, and notes each that holds for none of its `cases`.
    pub fn check_expects(&self, cases: &[Planned], use_for: &str, notes: &mut Notes) -> Result<(), Error> {
        if self.expects.is_empty() {
            return Err(Error::input(
                format!("the scenario `{}` has no expectation to {use_for}", self.name),
                Step::AddTarget,
            ));
        }

        let used: HashSet<usize> = cases.iter().flat_map(|planned| self.expects_of(planned)).collect();
        for (_, expect) in self.expects.iter().enumerate().filter(|(place, _)| !used.contains(place)) {
            let known = itertools::chain!([keys::METHOD.name.to_string()], self.keys()).join(", ");
            let help = format!("`where` can name these, with values that they take: {known}");
            notes.error(expect.place.problem("the `where` of this expectation matches no case", help));
        }
        Ok(())
    }
}

impl Expect {
    /// Whether it holds for a case whose varied keys, `method` among them, have these values.
    fn applies(&self, varied: &[(&str, &str)]) -> bool {
        self.only.iter().all(|only| {
            let is_wanted =
                |value: &str| only.values.iter().any(|wanted| text::same_value(&vary::label(wanted), value));
            varied.iter().any(|(key, value)| only.edit.same_key(key) && is_wanted(value))
        })
    }
}
