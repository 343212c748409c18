//! The house rules and the qualities that are in force, with their formulas.

use itertools::Itertools;

use super::fighters::summed_up;
use crate::order::Ordered;
use crate::report::table::TextTable;
use crate::rules::quality::{Effect, Held};
use crate::rules::{Case, Combatant};

/// One effect of a house rule or a quality, in one case.
struct Line<'a> {
    kind: &'static str,
    held: &'a Held,
    effect: Effect,
}

impl<'a> Line<'a> {
    fn all(kind: &'static str, held: &'a Held) -> impl Iterator<Item = Line<'a>> {
        held.quality.effects.keys().map(move |&effect| Line { kind, held, effect })
    }

    fn row(&self) -> [&'a str; 4] {
        [self.held.name(), self.kind, self.effect.word(), self.held.quality.effects[&self.effect].text()]
    }
}

pub fn table(cases: &[&Case]) -> TextTable {
    let house_rules =
        cases.iter().flat_map(|case| case.house_rules_on()).flat_map(|held| Line::all("house rule", held));
    let held = cases.iter().flat_map(|case| case.everyone()).flat_map(Combatant::held);
    let lines = house_rules.chain(held.flat_map(|held| Line::all("quality", held)));

    let lines = lines.unique_by(|line| (line.row(), line.held.n)).collect_vec();
    let by_row = lines.iter().into_group_map_by(|line| line.row());
    let row = |cells @ [name, kind, effect, formula]: [&str; 4]| {
        let numbers =
            by_row[&cells].iter().filter(|line| line.held.quality.reads_n()).map(|line| line.held.n);
        let n = summed_up(numbers.ordered().map(|n| n.to_string()));
        [name, kind, &n, effect, formula].map(String::from).to_vec()
    };

    let rows = lines.iter().map(Line::row).unique().map(row);
    TextTable::new("House rules and qualities in force", ["name", "kind", "n", "effect", "formula"], rows)
        .compact()
}
