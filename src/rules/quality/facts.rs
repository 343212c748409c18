//! What formulas see. It is noted as an attack or a blow begins.

use super::{Fact, MAX_COUNTERS, Name, Party, Personal, Shared, Source};
use crate::lanes::{Lanes, Mask, carried};

/// One fighter, as a formula sees him. A truth is held as in a [`Mask`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seen<L> {
    pub values: [L; Personal::COUNT],
    pub allies: L,
    pub foes: L,
    /// By their places among those in force.
    pub counters: [L; MAX_COUNTERS],
    /// Which list of qualities he has from each source.
    pub kits: [L; Source::COUNT],
}
carried!(Seen: values, allies, foes, counters, kits);

/// A throw of a fighter's own dice, and how it stands against what it needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attempt<L> {
    pub throw: L,
    pub doubles: Mask<L>,
    pub margin: L,
}

impl<L: Lanes> Attempt<L> {
    /// This in `lanes`, and `other` in the rest.
    pub fn or_else(self, lanes: Mask<L>, other: Self) -> Self {
        Attempt {
            throw: lanes.select(self.throw, other.throw),
            doubles: Mask(lanes.select(self.doubles.0, other.doubles.0)),
            margin: lanes.select(self.margin, other.margin),
        }
    }
}

/// The value of the counter with this `name`, among those in force. Any other is 0.
pub fn count_of<L: Lanes>(name: Name, names: &[Name], counters: &[L]) -> L {
    names.iter().position(|known| *known == name).map_or(0.into(), |place| counters[place])
}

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

    pub fn of_attempt(self, Attempt { throw, doubles, margin }: Attempt<L>) -> Self {
        self.with(Shared::Throw, throw).with(Shared::Doubles, doubles.0).with(Shared::Margin, margin)
    }

    /// For the one who is attacked, when he throws.
    pub fn reversed(mut self) -> Self {
        self.parties.reverse();
        self
    }

    /// What `holder` knows as `fact`, where `counters` are in force. Only his quality knows `n`.
    pub(super) fn get(&self, holder: Party, fact: Fact, counters: &[Name]) -> Option<L> {
        let [own, foes] = [holder, holder.other()].map(|party| &self.parties[party]);

        match fact {
            Fact::N | Fact::Placing(_) => None,
            Fact::Own(personal) => Some(own.values[personal]),
            Fact::Foe(personal) => Some(foes.values[personal]),
            Fact::Allies => Some(own.allies),
            Fact::Foes => Some(own.foes),
            Fact::Shared(shared) => Some(self.shared[shared]),
            Fact::Counter(it) => {
                Some(count_of(it.name, counters, &if it.is_foes { foes } else { own }.counters))
            }
        }
    }

    /// Takes that one fact from `others`, unless it is a counter.
    pub(super) fn copy(&mut self, others: &Facts<L>, holder: Party, fact: Fact) {
        let value = others.get(holder, fact, &[]).unwrap_or_default();
        match fact {
            Fact::N | Fact::Placing(_) | Fact::Counter(_) => {}
            Fact::Allies => self.parties[holder].allies = value,
            Fact::Foes => self.parties[holder].foes = value,
            Fact::Own(personal) => self.parties[holder].values[personal] = value,
            Fact::Foe(personal) => self.parties[holder.other()].values[personal] = value,
            Fact::Shared(shared) => self.shared[shared] = value,
        }
    }
}
