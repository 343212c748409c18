//! What can be told before a fight of who will move, and of whether the sides will meet.

use super::{Case, Chosen, Combatant, with_rulebook};
use crate::rules::character::weapon::Range;
use crate::rules::fight::Side;
use crate::rules::methods::ct_round::Movement;
use crate::rules::methods::ct_round::movement::{MOST_MOVES, RUN};

/// Why nobody will ever make an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Apart {
    NobodyCloses,
    /// They charge, but the last round ends first.
    TooFar,
}

impl Case {
    /// Whether `who` may be able to attack from where he starts.
    pub fn in_reach(&self, who: &Combatant) -> bool {
        self.reaches(who, self.range())
    }

    /// Whether `who` may be able to attack at `range`.
    pub fn reaches(&self, who: &Combatant, range: Option<Range>) -> bool {
        who.weapons().any(|weapon| with_rulebook!(self.method, B => B::reaches(weapon, range)))
    }

    fn movement<'a>(&self, who: &'a Combatant) -> Option<&'a Movement> {
        with_rulebook!(self.method, B => B::movement(who))
    }

    /// Whether `who` may charge from where he starts.
    fn closes_in(&self, who: &Combatant) -> bool {
        self.movement(who)
            .is_some_and(|keys| who.weapons().any(|weapon| keys.closes_in(weapon, self.distance)))
    }

    /// How far apart the sides come to stand, once those who charge have done so.
    pub fn settled_distance(&self) -> i32 {
        let reaches =
            self.everyone().filter(|who| self.closes_in(who)).map(|who| who.weapon.best_range().far_edge());
        reaches.fold(self.distance, i32::min)
    }

    /// Whether `who` will never move, hide or flee.
    pub fn stays_put(&self, who: &Combatant) -> bool {
        !(self.closes_in(who) || self.movement(who).is_some_and(Movement::hides_or_flees))
    }

    /// Why nobody will ever make an attack, if that is certain from the start.
    pub fn kept_apart(&self) -> Option<Apart> {
        let flees_at_once = |who: &Combatant| self.movement(who).is_some_and(|keys| keys.flee_at == Some(0));
        let fighters = |side: Side| self.sides[side].iter().filter(move |who| !flees_at_once(who));
        let everyone = || Side::ALL.into_iter().flat_map(fighters);
        if everyone().any(|who| self.in_reach(who)) {
            return None;
        }

        let charging =
            Side::ALL.into_iter().filter(|&side| fighters(side).any(|who| self.closes_in(who))).count();
        if charging == 0 {
            return Some(Apart::NobodyCloses);
        }

        let nearest = self.distance - charging as i32 * MOST_MOVES * RUN * self.rules.max_rounds;
        everyone()
            .flat_map(Combatant::weapons)
            .all(|weapon| nearest > weapon.reach())
            .then_some(Apart::TooFar)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Method, fixtures};

    #[test]
    fn two_clubs_close_32_squares_a_round() {
        let known = [
            (Method::CtRound, "", 35, None),
            (Method::CtRound, "", 36, Some(Apart::TooFar)),
            (Method::CtRound, "a.tactic=stand b.flee-at=0", 4, Some(Apart::NobodyCloses)),
            (Method::CtBook, "", 4, Some(Apart::NobodyCloses)),
            (Method::Kb3Quick, "", 4, None),
        ];

        for (method, changes, distance, apart) in known {
            let case = Case { distance, ..fixtures::duel(method, &format!("max-rounds=1 {changes}")) };
            assert_eq!(case.kept_apart(), apart, "{method} {changes} at {distance}");
        }
    }
}
