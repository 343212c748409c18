//! The encounters of an adventure. Its case has all the foes on side b, in order.

use std::ops::Range;

use super::Case;
use crate::rules::adventure::Encounter;
use crate::rules::fight::Side;

impl Case {
    pub fn is_adventure(&self) -> bool {
        !self.encounters.is_empty()
    }

    /// The places on side b of each encounter's foes.
    pub fn foes_by_encounter(&self) -> impl Iterator<Item = Range<usize>> {
        self.encounters.iter().scan(0, |first, encounter| {
            *first += encounter.foes;
            Some(*first - encounter.foes..*first)
        })
    }

    /// The place of the encounter that the foe in `seat` belongs to.
    pub fn encounter_of(&self, seat: usize) -> Option<usize> {
        let place = seat.checked_sub(self.sides[Side::A].len())?;
        self.foes_by_encounter().position(|foes| foes.contains(&place))
    }

    /// Such as "encounter 2 (The kennel)".
    pub fn encounter_name(&self, place: usize) -> String {
        match &*self.encounters[place].name {
            "" => format!("encounter {}", place + 1),
            name => format!("encounter {} ({name})", place + 1),
        }
    }

    /// Each encounter as a fight of its own, with the party as it sets out.
    pub fn encounters_apart(&self) -> Vec<Case> {
        let apart = |(encounter, foes): (&Encounter, Range<usize>)| {
            let mut case = self.with_sides([self.sides[Side::A].clone(), self.sides[Side::B][foes].to_vec()]);
            case.distance = encounter.distance.unwrap_or(self.distance);
            case.rules.surprise = encounter.surprise.unwrap_or(self.rules.surprise);
            case
        };

        self.encounters.iter().zip(self.foes_by_encounter()).map(apart).collect()
    }
}
