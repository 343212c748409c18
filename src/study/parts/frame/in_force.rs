//! The house rules, qualities and counters that are in force, with their formulas.

use itertools::Itertools;

use super::fighters::summed_up;
use crate::order::Ordered;
use crate::report::table::TextTable;
use crate::rules::quality::{Held, Refresh};
use crate::rules::{Case, Combatant};
use crate::scenario::keys;

/// One key of a house rule, a quality or a counter.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Line {
    name: String,
    kind: &'static str,
    key: String,
    formula: String,
}

/// Each with its `n`, if that counts.
fn lines_of(kind: &'static str, held: &Held) -> impl Iterator<Item = (Line, Option<i32>)> {
    let n = held.quality.reads_n().then_some(held.n);
    held.quality
        .lines()
        .into_iter()
        .map(move |(key, formula)| (Line { name: held.name().to_string(), kind, key, formula }, n))
}

fn counters(case: &Case) -> Vec<Line> {
    let mut lines = Vec::new();

    for counter in case.counters_in_force() {
        let mut add = |key: String, formula: &str| {
            lines.push(Line {
                name: counter.name.to_string(),
                kind: "counter",
                key,
                formula: formula.to_string(),
            })
        };

        add(keys::START.name.into(), counter.start.0.text());
        for (who, start) in case.everyone().filter_map(|who| Some((who, who.counters.get(&counter.name)?))) {
            add(format!("start for {}", who.name), start.0.text());
        }
        if counter.refresh != Refresh::Fight {
            add(keys::REFRESH.name.into(), counter.refresh.word());
        }
    }
    lines
}

/// When those who play each strategy pay for each rule, unless that is whenever they can.
fn conditions(case: &Case) -> Vec<Line> {
    let line = |(who, rule): (&Combatant, &str)| {
        let formula = who.strategy.spending.0.get(rule)?.text().to_string();
        Some(Line {
            name: who.strategy.name.clone(),
            kind: "strategy",
            key: format!("pays for {rule} if"),
            formula,
        })
    };
    let rules = case.paid_rules().into_iter().map(|rule| &*rule.name).collect_vec();

    case.everyone().cartesian_product(rules).filter_map(line).collect()
}

pub fn table(cases: &[&Case]) -> TextTable {
    let house_rules = cases.iter().flat_map(|case| case.house_rules_on()).map(|held| ("house rule", held));
    let held =
        cases.iter().flat_map(|case| case.everyone()).flat_map(Combatant::held).map(|held| ("quality", held));
    let of_rules = house_rules.chain(held).flat_map(|(kind, held)| lines_of(kind, held));
    let others =
        cases.iter().flat_map(|case| [counters(case), conditions(case)].concat()).map(|line| (line, None));

    let lines = of_rules.chain(others).unique().collect_vec();
    let numbers = lines.iter().map(|(line, n)| (line, *n)).into_group_map();
    let row = |line @ Line { name, kind, key, formula }: &Line| {
        let n = summed_up(numbers[line].iter().flatten().ordered().map(|n| n.to_string()));
        [name, *kind, &n, key, formula].map(String::from).to_vec()
    };

    let rows = lines.iter().map(|(line, _)| line).unique().map(row);
    TextTable::new("House rules and qualities in force", ["name", "kind", "n", "effect", "formula"], rows)
        .compact()
}
