//! Who moves, how far, and which actions may follow which.

use super::Tactic;
use super::tactics::Manoeuvre;
use crate::rules::numbers::{ACTIONS, DEPTH, HAS_RUN, IN_COVER, MOVES, RUNS_IN_FLIGHT};
use crate::rules::{Case, Combatant, Fighter, Lanes, Range, Side, Weapon};

pub const WALK: i32 = 4;
pub const RUN: i32 = 8;
/// After this many runs in flight, he has left the fight.
pub const RUNS_TO_ESCAPE: i32 = 2;
pub const MOST_MOVES: i32 = 2;

/// Where `side` starts. Each side counts squares toward its own rear, from where side a starts. Nobody passes
/// a foe, so the squares between two foes are the sum of their depths.
pub fn depth(case: &Case, side: Side) -> i32 {
    if side == Side::B && case.most_squares().is_some() { case.distance } else { 0 }
}

impl<L: Lanes> Fighter<'_, L> {
    #[inline(always)]
    pub fn has_fled(&self) -> L::Mask {
        self[RUNS_IN_FLIGHT].is(RUNS_TO_ESCAPE)
    }
}

/// Where each kind of action may be his next, after what he has done so far in the round.
pub struct Allowed<L: Lanes> {
    pub aim: L::Mask,
    pub run: L::Mask,
    pub walk: L::Mask,
    pub anything_else: L::Mask,
}

impl<L: Lanes> Allowed<L> {
    /// Aiming must come first, and so must running, after which he can only run. He moves twice at the most.
    #[inline(always)]
    pub fn to(fighter: &Fighter<L>) -> Self {
        let first = fighter[ACTIONS].is(0);
        let has_run = fighter.is(HAS_RUN);
        let can_move = fighter[MOVES].below(MOST_MOVES);

        Allowed {
            aim: first,
            run: can_move & (first | has_run),
            walk: can_move & !has_run,
            anything_else: !has_run,
        }
    }
}

/// Moves him, hides him or takes him out of the fight. Returns where he has moved and may go on.
#[inline(always)]
pub fn manoeuvre<L: Lanes>(fighter: &mut Fighter<L>, deed: &Manoeuvre<L>) -> L::Mask {
    fighter[DEPTH] = fighter[DEPTH] - deed.advance;
    fighter[MOVES] = fighter[MOVES].count(deed.walks | deed.runs);
    fighter[HAS_RUN] = fighter[HAS_RUN].count(deed.runs).min(1);
    fighter[IN_COVER] = fighter[IN_COVER].count(deed.hides);
    fighter[RUNS_IN_FLIGHT] = fighter[RUNS_IN_FLIGHT].count(deed.flees);

    let has_fled = deed.flees & fighter.has_fled();
    fighter.remove(has_fled);
    deed.walks | deed.runs & !has_fled & fighter[MOVES].below(MOST_MOVES)
}

impl Combatant {
    /// His tactic when the sides start `distance` squares apart.
    pub fn tactic(&self, distance: i32) -> Tactic {
        self.tactic_with(&self.weapon, distance)
    }

    pub fn tactic_with(&self, weapon: &Weapon, distance: i32) -> Tactic {
        let in_reach = weapon.range_dm(Range::at(distance)).is_some();
        self.habits.movement.tactic.unwrap_or(if in_reach { Tactic::Stand } else { Tactic::Charge })
    }
}

impl Weapon {
    /// The far edge of its best range band, which is where a charge ends.
    pub fn best_reach(&self) -> i32 {
        self.best_range().far_edge()
    }
}

/// Why nobody will ever make an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Apart {
    NobodyCloses,
    /// They charge, but the last round ends first.
    TooFar,
}

impl Case {
    /// Whether `who` may charge from where he starts.
    fn closes_in(&self, who: &Combatant) -> bool {
        let charges = |weapon: &Weapon| {
            who.tactic_with(weapon, self.distance) == Tactic::Charge && self.distance > weapon.best_reach()
        };
        self.method.profile().has_movement && who.weapons().any(|weapon| charges(weapon))
    }

    /// How far apart the sides come to stand, once those who charge have done so.
    pub fn settled_distance(&self) -> i32 {
        let reaches = self.everyone().filter(|who| self.closes_in(who)).map(|who| who.weapon.best_reach());
        reaches.fold(self.distance, i32::min)
    }

    /// Whether `who` will never move, hide or flee.
    pub fn stays_put(&self, who: &Combatant) -> bool {
        let hides_or_flees =
            who.tactic(self.distance) == Tactic::Cover || who.habits.movement.flee_at.is_some();
        !(self.closes_in(who) || self.method.profile().has_movement && hides_or_flees)
    }

    /// The farthest that two foes can come to be, unless everyone stays put.
    pub fn most_squares(&self) -> Option<i32> {
        let is_open = self.method.profile().has_movement && !self.everyone().all(|who| self.stays_put(who));
        is_open.then_some(self.distance + 2 * RUNS_TO_ESCAPE * RUN)
    }

    /// Why nobody will ever make an attack, if that is certain from the start.
    pub fn kept_apart(&self) -> Option<Apart> {
        let flees_at_once =
            |who: &Combatant| self.method.profile().has_movement && who.habits.movement.flee_at == Some(0);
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
    use crate::rules::{Method, One, fixtures};

    #[test]
    fn some_actions_rule_out_others() {
        // His actions, moves and runs so far. Then whether he may aim, run, walk and do anything else.
        let known = [
            ([0, 0, 0], [true, true, true, true]),
            ([1, 0, 0], [false, false, true, true]),
            ([1, 1, 1], [false, true, false, false]),
            ([2, 1, 0], [false, false, true, true]),
            ([2, 2, 0], [false, false, false, true]),
        ];

        for (so_far, wanted) in known {
            let case = fixtures::duel(Method::CtRound, "");
            let [mut fighter, _] = fixtures::fighters(&case);
            [fighter[ACTIONS], fighter[MOVES], fighter[HAS_RUN]] = so_far.map(One);

            let Allowed { aim, run, walk, anything_else } = Allowed::to(&fighter);
            assert_eq!([aim, run, walk, anything_else], wanted, "{so_far:?}");
        }
    }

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
