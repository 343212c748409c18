//! The counters and the paid rules that a case uses.

use std::sync::Arc;

use itertools::Itertools;

use super::{Case, Combatant};
use crate::rules::quality::{Counter, Fact, Formula, Fund, Held, Name, Quality, Start};

fn counters_in(formula: &Formula) -> impl Iterator<Item = Name> {
    formula.values().iter().filter_map(|fact| if let Fact::Counter(it) = fact { Some(it.name) } else { None })
}

fn paid<'a>(held: impl Iterator<Item = &'a Held>) -> Vec<&'a Arc<Quality>> {
    held.map(|held| &held.quality)
        .filter(|quality| quality.price.is_some())
        .unique_by(|it| &it.name)
        .collect()
}

impl Case {
    /// Each that anyone may hold, once.
    pub fn paid_rules(&self) -> Vec<&Arc<Quality>> {
        paid(self.held())
    }

    /// The same, for just these `members`.
    pub fn paid_rules_of<'a>(&'a self, members: &'a [Combatant]) -> Vec<&'a Arc<Quality>> {
        paid(self.house_rules_on().chain(members.iter().flat_map(Combatant::held)))
    }

    /// Whether anyone has a strategy to follow.
    pub fn has_strategies(&self) -> bool {
        self.method.profile().has_pools || !self.paid_rules().is_empty()
    }

    /// Those of all that anyone holds, follows or starts from.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let starts = self
            .counters
            .iter()
            .map(|it| &it.start)
            .chain(self.everyone().flat_map(|who| who.counters.values()));
        let of_qualities = self.held().flat_map(|held| held.quality.each_formula());

        itertools::chain!(of_qualities, starts.map(|start| &start.0), self.choices())
    }

    /// The formulas by which anyone moves, or pays for a rule.
    fn choices(&self) -> impl Iterator<Item = &Formula> {
        let rules = self.paid_rules();
        let conditions = self.everyone().flat_map(|who| &who.strategy.spending.0);
        let conditions = conditions.filter(move |(name, _)| rules.iter().any(|rule| rule.name == **name));

        let tactics =
            self.everyone().flat_map(|who| &who.tactic).filter(|_| self.method.profile().has_movement);
        conditions
            .map(|(_, condition)| condition)
            .chain(tactics.flat_map(|it| it.lines()).map(|line| &line.formula))
    }

    /// The counters that anything reads, or is paid from. A change that reads only the counter that it changes does not count.
    pub fn counters_read(&self) -> Vec<Name> {
        let mut read = Vec::new();
        if self.counters.is_empty() {
            return read;
        }

        for quality in self.held().map(|held| &held.quality) {
            let costs = quality.price.iter().flat_map(|price| &price.cost);
            read.extend(quality.effects.values().chain(costs).flat_map(counters_in));

            for change in &quality.changes {
                read.extend(counters_in(&change.formula).filter(|name| *name != change.counter.name));
            }
            if let Some(Fund::Counter(name)) = quality.price.as_ref().map(|price| price.fund) {
                read.push(name);
            }
        }

        read.extend(self.choices().flat_map(counters_in));

        let conditions = self.strategies_asked().flat_map(|strategy| strategy.conditions.iter().flatten());
        read.extend(conditions.flat_map(|condition| condition.counters()).map(|counter| counter.name));
        read
    }

    /// Those that are read or changed. The fight keeps no others.
    pub fn counters_in_force(&self) -> Vec<&Counter> {
        let read = self.counters_read();
        let is_changed = |name| {
            self.held().flat_map(|held| &held.quality.changes).any(|change| change.counter.name == name)
        };

        self.counters
            .iter()
            .filter(|counter| read.contains(&counter.name) || is_changed(counter.name))
            .collect()
    }
}

impl Combatant {
    pub fn start_of<'a>(&'a self, counter: &'a Counter) -> &'a Start {
        self.counters.get(&counter.name).unwrap_or(&counter.start)
    }
}
