//! Paid rules: whether one is bought, and what it is paid from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::in_force::Clause;
use super::{Counters, Event, Facts, Formula, Fund, InForce, Pool, Purpose, Shared};
use crate::lanes::{Lanes, Mask};
use crate::rules::language::Fault;
use crate::rules::table::Tabletop;

/// Where a fighter keeps what he pays with.
#[derive(Clone, Copy)]
pub enum Purse {
    /// By its place among those in force.
    Counter(usize),
    Pool(Pool),
}

/// The holder of a rule, as he is at this very moment.
pub trait Payer<L> {
    fn seat(&self) -> L;

    /// The place of his [`Spending`] among those in force.
    fn spending(&self) -> L;

    fn left(&self, purse: Purse) -> L;

    fn pay(&mut self, purse: Purse, cost: L);
}

/// Stands for a holder where nothing is paid for.
pub struct Penniless;

impl<L: Lanes> Payer<L> for Penniless {
    fn seat(&self) -> L {
        0.into()
    }

    fn spending(&self) -> L {
        0.into()
    }

    fn left(&self, _: Purse) -> L {
        0.into()
    }

    fn pay(&mut self, _: Purse, _: L) {}
}

/// A strategy's condition for each paid rule, by the rule's name. He pays for any other whenever he can.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "BTreeMap<String, String>", try_from = "BTreeMap<String, String>")]
pub struct Spending(pub BTreeMap<String, Formula>);

impl Spending {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Spending> for BTreeMap<String, String> {
    fn from(spending: Spending) -> Self {
        spending.0.into_iter().map(|(rule, condition)| (rule, condition.text().to_string())).collect()
    }
}

impl TryFrom<BTreeMap<String, String>> for Spending {
    type Error = Fault;

    fn try_from(texts: BTreeMap<String, String>) -> Result<Spending, Fault> {
        let read =
            |(rule, text): (String, String)| Ok((rule, Purpose::Paying(None).read(&text, Counters::Any)?));
        texts.into_iter().map(read).collect::<Result<_, _>>().map(Spending)
    }
}

/// A paid rule that would do something.
pub(super) struct Offer<'a, L> {
    pub clause: &'a Clause,
    /// Among the clauses of its effect.
    pub place: usize,
    pub facts: &'a Facts<L>,
    /// What it would do. It is 0 where it is not offered.
    pub value: L,
}

impl InForce {
    /// Where he can pay for an `offer` and his strategy agrees, he pays. Returns those lanes.
    pub(super) fn buy<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        offer: Offer<L>,
        payer: &mut dyn Payer<L>,
    ) -> Mask<L> {
        let Offer { clause, place, facts, value } = offer;
        let Some(price) = &clause.held.quality.price else { return Mask::everywhere() };
        let (effect, offered) = (clause.effect, !value.is(0));

        let purse = match price.fund {
            Fund::Pool(pool) => Purse::Pool(pool),
            Fund::Counter(name) if let Some(place) = self.place_of(name) => Purse::Counter(place),
            Fund::Counter(_) => return Mask::nowhere(),
        };
        let cost = match &price.cost {
            Some(cost) => self.value(table, cost, &clause.held, effect.holder(), facts, offered),
            None => value.max(-value),
        };

        let cost = cost.max(0);
        let can = offered & cost.at_most(payer.left(purse));
        let facts = &facts.with(Shared::Cost, cost);
        let agrees = payer.spending().look_up_by(self.spendings(), |spending| {
            let condition = spending.0.get(clause.held.name());
            condition
                .map_or((-1).into(), |it| self.value(table, it, &clause.held, effect.holder(), facts, can))
        });

        let buys = can & Mask(agrees);
        payer.pay(purse, cost.only_where(buys));

        let tires = matches!(purse, Purse::Pool(_));
        table.tell(can, [payer.seat(), cost, buys.0], move |[who, cost, buys]| Event::Offered {
            who,
            effect,
            clause: place,
            cost,
            is_bought: buys != 0,
            tires,
        });
        buys
    }
}
