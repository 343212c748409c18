//! The formulas of a case, by effect, and what they come to.

use super::paying::Offer;
use super::{
    Change, Counter, Effect, Fact, Facts, Formula, Held, Name, Party, Payer, Seen, Shared, Source, Spending,
};
use crate::lanes::{Lanes, Mask};
use crate::rules::language::Kind;
use crate::rules::table::{self, Item, Tabletop, Work};

/// A `counter` is a place among those in force.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The dice from here to the next `Quality` or `Amount` are its formula's.
    Formula,
    /// One of the clauses for `effect` has thrown dice, or has changed something.
    Quality { who: i32, effect: Effect, clause: usize, value: i32 },
    /// He could pay for it. That `tires` him if it is from a pool.
    Offered { who: i32, effect: Effect, clause: usize, cost: i32, is_bought: bool, tires: bool },
    /// What one of the changes in force adds to a counter.
    Amount { change: usize, counter: usize, amount: i32 },
    /// It is set or changed. It may come to what it was.
    Counted { who: i32, counter: usize, from: i32, to: i32, is_opening: bool },
    /// It comes before his sheet.
    Counter { who: i32, counter: usize, value: i32 },
    /// What piercing and wear have taken off the Armor Value that a blow meets.
    ArmorLost(i32),
}

impl table::Event for Event {
    fn count(&self, work: &mut Work) {
        match *self {
            Event::Quality { effect: Effect::Wear, value, .. } => work.add(Item::Marks, value > 0),
            Event::Counted { from, to, is_opening, .. } => work.add(Item::Marks, from != to && !is_opening),
            Event::Offered { cost, is_bought, tires, .. } => {
                work.add(Item::Decisions, true);
                work.add(Item::Marks, u8::from(is_bought && cost > 0) * (1 + u8::from(tires)));
            }
            _ => {}
        }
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

/// Where one who is `seen` so has what comes with a `kit`.
fn is_held<L: Lanes>(kit: Option<Kit>, seen: &Seen<L>) -> Mask<L> {
    kit.map_or(true.into(), |kit| seen.kits[kit.source].is(kit.number))
}

impl Clause {
    pub fn formula(&self) -> &Formula {
        &self.held.quality.effects[&self.effect]
    }

    pub fn is_paid(&self) -> bool {
        self.held.quality.price.is_some()
    }

    /// The unpaid come first, and then the paid by their names.
    fn order(&self) -> Option<String> {
        self.is_paid().then(|| self.held.name().to_lowercase())
    }
}

/// One change of one quality, and who holds it.
#[derive(Clone, PartialEq)]
pub struct Upkeep {
    pub held: Held,
    place: usize,
    kit: Option<Kit>,
}

impl Upkeep {
    pub fn change(&self) -> &Change {
        &self.held.quality.changes[self.place]
    }

    pub(super) fn is_held<L: Lanes>(&self, seen: &Seen<L>) -> Mask<L> {
        is_held(self.kit, seen)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct InForce {
    clauses: [Vec<Clause>; Effect::COUNT],
    changes: Vec<Upkeep>,
    /// The different lists that come from each source, less the empty one.
    kits: [Vec<Vec<Held>>; Source::COUNT],

    counters: Vec<Counter>,
    names: Vec<Name>,
    /// The different ones that anyone has.
    spendings: Vec<Spending>,
}

impl InForce {
    pub fn add_house_rule(&mut self, held: &Held) {
        self.add(held, None);
    }

    pub fn add_counter(&mut self, counter: &Counter) {
        self.counters.push(counter.clone());
        self.names.push(counter.name);
    }

    /// The same `spending`, with just the conditions for paid rules that are in force.
    fn relevant(&self, spending: &Spending) -> Spending {
        let is_in_force =
            |rule: &String| self.all().any(|clause| clause.is_paid() && clause.held.name() == rule);
        Spending(spending.0.clone().into_iter().filter(|(rule, _)| is_in_force(rule)).collect())
    }

    /// Adds one that someone has. All the qualities must be in force by then.
    pub fn add_spending(&mut self, spending: &Spending) {
        let spending = self.relevant(spending);
        if !self.spendings.contains(&spending) {
            self.spendings.push(spending);
        }
    }

    /// The number that stands for `spending`.
    pub fn spending(&self, spending: &Spending) -> i32 {
        let spending = self.relevant(spending);
        self.spendings.iter().position(|known| *known == spending).unwrap_or(0) as i32
    }

    pub(super) fn spendings(&self) -> &[Spending] {
        &self.spendings
    }

    pub fn counters(&self) -> &[Counter] {
        &self.counters
    }

    /// Of the counters.
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    pub(super) fn place_of(&self, name: Name) -> Option<usize> {
        self.names.iter().position(|known| *known == name)
    }

    pub fn changes(&self) -> &[Upkeep] {
        &self.changes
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
            let clause = Clause { held: held.clone(), effect, kit };
            let place = self.clauses[effect].partition_point(|earlier| earlier.order() <= clause.order());
            self.clauses[effect].insert(place, clause);
        }
        self.changes.extend((0..held.quality.changes.len()).map(|place| Upkeep {
            held: held.clone(),
            place,
            kit,
        }));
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

    /// Where to work `effect` out, among `all` the lanes that have its occasion. What is paid for is bought even where
    /// it is not `useful`.
    pub fn asked<L: Lanes>(&self, effect: Effect, all: Mask<L>, useful: Mask<L>) -> Mask<L> {
        all & (useful | self.clauses[effect].iter().any(Clause::is_paid))
    }

    pub fn reads(&self, fact: Fact) -> bool {
        let held =
            self.all().map(|clause| &clause.held).chain(self.changes.iter().map(|upkeep| &upkeep.held));
        let conditions = self.spendings.iter().flat_map(|spending| spending.0.values());

        held.flat_map(|held| held.quality.each_formula())
            .chain(conditions)
            .any(|it| it.values().contains(&fact))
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

    /// What a `formula` of a quality that is `held` comes to, in the lanes that are `asked`.
    pub(super) fn value<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        formula: &Formula,
        held: &Held,
        holder: Party,
        facts: &Facts<L>,
        asked: Mask<L>,
    ) -> L {
        let value_of = |fact| facts.get(holder, fact, &self.names).unwrap_or(held.n.into());
        formula.work_out(asked, value_of, |dice, thrown| table.toss(dice, thrown))
    }

    /// The sum of an effect over the qualities of its holder, who is the `payer`. For one that stands for a figure it is
    /// the sum of the differences, and for a condition 1 where any holds. It is 0 outside the lanes that are `asked`.
    #[inline]
    pub fn work_out<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        effect: Effect,
        facts: &Facts<L>,
        payer: &mut dyn Payer<L>,
        asked: Mask<L>,
    ) -> L {
        if self.has(effect) { self.add_up(table, effect, facts, payer, asked) } else { 0.into() }
    }

    fn add_up<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        effect: Effect,
        facts: &Facts<L>,
        payer: &mut dyn Payer<L>,
        asked: Mask<L>,
    ) -> L {
        let holder = effect.holder();
        let is_condition = effect.kind() == Kind::Truth;
        let figure = effect.figure().map_or(0.into(), |figure| facts.shared[figure]);
        let mut sum = L::from(0);

        for (place, clause) in self.clauses[effect].iter().enumerate() {
            let mut holds = asked & is_held(clause.kit, &facts.parties[holder]) & (sum.is(0) | !is_condition);

            // A paid one sees what the earlier ones have left to do.
            let with_the_rest;
            let facts = if clause.is_paid() && [Effect::Push, Effect::Dodge].contains(&effect) {
                with_the_rest = facts.with(Shared::Needed, facts.shared[Shared::Needed] - sum);
                holds = holds & with_the_rest.shared[Shared::Needed].above(0);
                &with_the_rest
            } else {
                facts
            };
            if !holds.may_hold() {
                continue;
            }

            let throws =
                holds & clause.held.quality.each_formula().any(|formula| !formula.throws().is_empty());
            table.tell(throws, [], |[]| Event::Formula);

            let result = self.value(table, clause.formula(), &clause.held, holder, facts, holds);
            let value = if is_condition {
                (holds & Mask(result)).number()
            } else {
                (result - figure).only_where(holds)
            };
            let value = value.only_where(self.buy(table, Offer { clause, place, facts, value }, payer));

            table.tell(throws | !value.is(0), [payer.seat(), value], move |[who, value]| Event::Quality {
                who,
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
        payer: &mut dyn Payer<L>,
        asked: Mask<L>,
    ) -> Mask<L> {
        self.work_out(table, effect, facts, payer, asked).above(0)
    }
}
