//! The members of both teams, by seat.

use std::ops::{Index, IndexMut};

use super::member::Member;
use crate::rules::Case;
use crate::rules::case::MAX_TEAM;

pub const SEATS: usize = 2 * MAX_TEAM;

/// There is room for the largest teams, so that looking up a seat needs no pointer and no bounds check.
#[derive(Clone)]
pub struct Roster<'a> {
    seats: [Member<'a>; SEATS],
    taken: usize,
}

impl<'a> Roster<'a> {
    pub fn new(case: &'a Case) -> Self {
        let members: Vec<_> =
            case.everyone().enumerate().map(|(seat, who)| Member::new(case, seat, who)).collect();
        let mut seats = [members[0]; SEATS];
        seats[..members.len()].copy_from_slice(&members);
        Roster { seats, taken: members.len() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.taken
    }

    #[inline]
    pub fn all(&self) -> &[Member<'a>] {
        &self.seats[..self.taken]
    }

    #[inline]
    pub fn all_mut(&mut self) -> &mut [Member<'a>] {
        &mut self.seats[..self.taken]
    }

    #[inline(always)]
    pub fn pair(&mut self, seat: usize, foe: usize) -> [&mut Member<'a>; 2] {
        self.seats.get_disjoint_mut([seat % SEATS, foe % SEATS]).expect("foes have seats of their own")
    }
}

impl<'a> Index<usize> for Roster<'a> {
    type Output = Member<'a>;

    #[inline(always)]
    fn index(&self, seat: usize) -> &Member<'a> {
        debug_assert!(seat < self.taken);
        &self.seats[seat % SEATS]
    }
}

impl IndexMut<usize> for Roster<'_> {
    #[inline(always)]
    fn index_mut(&mut self, seat: usize) -> &mut Self::Output {
        debug_assert!(seat < self.taken);
        &mut self.seats[seat % SEATS]
    }
}
