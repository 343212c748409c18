//! What formulas see. It is noted as an attack or a blow begins.

use super::{Fact, Party, Personal, Shared, Source};
use crate::lanes::{Lanes, Mask, carried};

/// One fighter, as a formula sees him. A truth is held as in a [`Mask`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seen<L> {
    pub values: [L; Personal::COUNT],
    /// Which list of qualities he has from each source.
    pub kits: [L; Source::COUNT],
}
carried!(Seen: values, kits);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facts<L> {
    pub parties: [Seen<L>; Party::COUNT],
    pub shared: [L; Shared::COUNT],
}
carried!(Facts: parties, shared);

impl<L: Lanes> Facts<L> {
    pub fn new(round: L, striker: Seen<L>, victim: Seen<L>) -> Self {
        Facts { parties: [striker, victim], shared: Default::default() }.with(Shared::Round, round)
    }

    pub fn with(mut self, fact: Shared, value: L) -> Self {
        self.shared[fact] = value;
        self
    }

    /// For an attack with a `melee` weapon or another, in a `range` band.
    pub fn of_attack(self, melee: Mask<L>, range: L) -> Self {
        self.with(Shared::Melee, melee.0).with(Shared::Range, range)
    }

    /// For the blow that a `throw` of the striker's own dice has led to.
    pub fn of_blow(self, throw: L, doubles: Mask<L>, margin: L) -> Self {
        self.with(Shared::Throw, throw).with(Shared::Doubles, doubles.0).with(Shared::Margin, margin)
    }

    /// What `holder` knows as `fact`. Only his quality knows `n`.
    pub(super) fn get(&self, holder: Party, fact: Fact) -> Option<L> {
        match fact {
            Fact::N | Fact::Allies | Fact::Foes | Fact::Placing(_) => None,
            Fact::Own(personal) => Some(self.parties[holder].values[personal]),
            Fact::Foe(personal) => Some(self.parties[holder.other()].values[personal]),
            Fact::Shared(shared) => Some(self.shared[shared]),
        }
    }

    /// Takes that one fact from `others`.
    pub(super) fn copy(&mut self, others: &Facts<L>, holder: Party, fact: Fact) {
        let value = others.get(holder, fact).unwrap_or_default();
        match fact {
            Fact::N | Fact::Allies | Fact::Foes | Fact::Placing(_) => {}
            Fact::Own(personal) => self.parties[holder].values[personal] = value,
            Fact::Foe(personal) => self.parties[holder.other()].values[personal] = value,
            Fact::Shared(shared) => self.shared[shared] = value,
        }
    }
}
