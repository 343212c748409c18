//! The formulas of a case, by effect, and what they come to.

use super::{Effect, Fact, Facts, Formula, Held, Source};
use crate::lanes::{Lanes, Mask};
use crate::rules::language::Kind;
use crate::rules::table::{self, Item, Tabletop, Work};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The dice from here to the next `Quality` are its formula's.
    Formula,
    /// One of the clauses for `effect` has thrown dice, or has changed something.
    Quality { effect: Effect, clause: usize, value: i32 },
    /// What piercing and wear have taken off the Armor Value that a blow meets.
    ArmorLost(i32),
}

impl table::Event for Event {
    fn count(&self, work: &mut Work) {
        work.add(Item::Marks, matches!(self, Event::Quality { effect: Effect::Wear, value: 1.., .. }));
    }
}

/// One effect of one quality, and who holds it.
#[derive(Clone, PartialEq)]
pub struct Clause {
    pub held: Held,
    pub effect: Effect,
    /// None for a house rule.
    kit: Option<Kit>,
}

/// One of the lists from a source, from 1.
#[derive(Clone, Copy, PartialEq)]
struct Kit {
    source: Source,
    number: i32,
}

impl Clause {
    pub fn formula(&self) -> &Formula {
        &self.held.quality.effects[&self.effect]
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct InForce {
    clauses: [Vec<Clause>; Effect::COUNT],
    /// The different lists that come from each source, less the empty one.
    kits: [Vec<Vec<Held>>; Source::COUNT],
}

impl InForce {
    pub fn add_house_rule(&mut self, held: &Held) {
        self.add(held, None);
    }

    /// Adds a list that someone may have from `source`.
    pub fn add_kit(&mut self, source: Source, list: &[Held]) {
        if !list.is_empty() && self.kit(source, list) == 0 {
            self.kits[source].push(list.to_vec());
            let number = self.kits[source].len() as i32;
            list.iter().for_each(|held| self.add(held, Some(Kit { source, number })));
        }
    }

    fn add(&mut self, held: &Held, kit: Option<Kit>) {
        for &effect in held.quality.effects.keys() {
            self.clauses[effect].push(Clause { held: held.clone(), effect, kit });
        }
    }

    /// The number that stands for `list`. It is 0 for an empty one.
    pub fn kit(&self, source: Source, list: &[Held]) -> i32 {
        self.kits[source].iter().position(|kit| kit == list).map_or(0, |place| place as i32 + 1)
    }

    pub fn clauses(&self, effect: Effect) -> &[Clause] {
        &self.clauses[effect]
    }

    pub fn all(&self) -> impl Iterator<Item = &Clause> {
        self.clauses.iter().flatten()
    }

    pub fn has(&self, effect: Effect) -> bool {
        !self.clauses[effect].is_empty()
    }

    pub fn reads(&self, fact: Fact) -> bool {
        self.all().any(|clause| clause.formula().values().contains(&fact))
    }

    /// The same `facts`, with 0 for all that the `wanted` effects pass over.
    pub fn read_of<L: Lanes>(&self, facts: &Facts<L>, wanted: impl Fn(Effect) -> bool) -> Facts<L> {
        let mut read = Facts::default();

        for clause in self.all().filter(|clause| wanted(clause.effect)) {
            let holder = clause.effect.holder();
            clause.formula().values().iter().for_each(|&fact| read.copy(facts, holder, fact));
            if let Some(Kit { source, .. }) = clause.kit {
                read.parties[holder].kits[source] = facts.parties[holder].kits[source];
            }
        }
        read
    }

    /// The sum of an effect over its holder's qualities, or 1 where any of its conditions holds. It is 0 outside the
    /// lanes that are `asked`.
    pub fn work_out<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        effect: Effect,
        facts: &Facts<L>,
        asked: Mask<L>,
    ) -> L {
        let holder = effect.holder();
        let is_condition = effect.kind() == Kind::Truth;
        let mut sum = L::from(0);

        for (place, clause) in self.clauses[effect].iter().enumerate() {
            let has_it =
                clause.kit.map_or(true.into(), |kit| facts.parties[holder].kits[kit.source].is(kit.number));
            let holds = asked & has_it & (sum.is(0) | !is_condition);
            if !holds.may_hold() {
                continue;
            }

            let throws = holds & !clause.formula().throws().is_empty();
            table.tell(throws, [], |[]| Event::Formula);

            let value_of = |fact| facts.get(holder, fact).unwrap_or(clause.held.n.into());
            let result = clause.formula().work_out(holds, value_of, |dice, thrown| table.total(dice, thrown));
            let value = if is_condition { (holds & Mask(result)).number() } else { result.only_where(holds) };

            table.tell(throws | !value.is(0), [value], move |[value]| Event::Quality {
                effect,
                clause: place,
                value,
            });
            sum = sum + value;
        }
        sum
    }

    /// Where an effect that is a condition holds.
    pub fn holds<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        effect: Effect,
        facts: &Facts<L>,
        asked: Mask<L>,
    ) -> Mask<L> {
        self.work_out(table, effect, facts, asked).above(0)
    }

    /// What helps an attack, less what hinders it.
    pub fn attack_dm<L: Lanes>(&self, table: &mut impl Tabletop<L>, facts: &Facts<L>, attacks: Mask<L>) -> L {
        self.work_out(table, Effect::AttackDm, facts, attacks)
            - self.work_out(table, Effect::DefenceDm, facts, attacks)
    }
}
