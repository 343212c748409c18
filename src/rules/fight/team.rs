//! The two sides. A duel is two teams of one.

use super::Fighter;
use crate::lanes::{Carried, Lanes, Mask, carried, stand_in};
use crate::rules::table::Tabletop;

words! { Side { A = "a", B = "b" } }

/// The most fighters on a side.
pub const MAX_TEAM: usize = 32;

impl Side {
    pub fn other(self) -> Side {
        if self == Side::A { Side::B } else { Side::A }
    }

    /// This side's and the other's, out of a pair in which a comes first.
    pub fn and_other<T>(self, [a, b]: &mut [T; 2]) -> (&mut T, &mut T) {
        if self == Side::A { (a, b) } else { (b, a) }
    }
}

#[derive(Clone, PartialEq)]
pub struct Team<L, S> {
    pub members: Vec<Fighter<L, S>>,
}
carried!(Team<S>: members);

/// Everyone in a fight, by side.
pub type Battlefield<L, S> = [Team<L, S>; 2];

impl<L: Lanes, S: Carried<L> + Copy> Team<L, S> {
    /// Where nobody stands.
    pub fn is_beaten(&self) -> Mask<L> {
        !Mask::any(self.members.iter().map(Fighter::stands))
    }

    /// How many stand.
    pub fn standing(&self) -> L {
        self.members.iter().fold(L::from(0), |count, member| count.count(member.stands()))
    }

    /// Lets `act` change the member who, in each lane, has that lane's place.
    pub fn with<R>(&mut self, place: L, act: impl FnOnce(&mut Fighter<L, S>) -> R) -> R {
        stand_in(place, &mut self.members, act)
    }
}

pub fn everyone<L, S>(field: &mut Battlefield<L, S>) -> impl Iterator<Item = &mut Fighter<L, S>> {
    field.iter_mut().flat_map(|team| &mut team.members)
}

/// Takes a step for each member of `side` in the order listed. It is told his place.
pub fn each_member<L: Lanes, S: Carried<L>, T: Tabletop<L>>(
    table: &mut T,
    field: &mut Battlefield<L, S>,
    side: Side,
    step: impl Fn(&mut T, &mut Battlefield<L, S>, L),
) {
    let members = L::from(field[side].members.len() as i32);
    table.times(members, field, |table, field, place, _| step(table, field, place));
}
