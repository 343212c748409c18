//! What can be told before a fight of who will move, and of whether the sides will meet.

use super::{Case, Chosen, Combatant, with_rulebook};
use crate::lanes::Span;
use crate::rules::character::tactic::{Choice, OUT_OF_RANGE};
use crate::rules::character::weapon::Range;
use crate::rules::fight::Side;
use crate::rules::language::Kind;
use crate::rules::methods::ct::Outset;
use crate::rules::quality::{Fact, Placing};

/// Why nobody will ever make an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Apart {
    NobodyCloses,
    /// They charge, but the last round ends first.
    TooFar,
}

/// How a fighter may set out, whatever the dice make of him.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Bearing {
    /// The nearest range that he may advance to, and the farthest that he may retreat to.
    pub closes_to: Option<Range>,
    pub opens_to: Option<Range>,
    pub hides_or_flees: bool,
}

impl Bearing {
    fn of(who: &Combatant, outsets: &[Outset], distance: i32) -> Bearing {
        let best_ranges = |is_wanted: fn(&Outset) -> bool| {
            let ranges = outsets.iter().filter(|it| is_wanted(it)).map(|it| Span::of(it.best_range as i32));
            ranges.reduce(Span::or)
        };
        let span_of = |fact: Fact| match fact {
            Fact::Placing(Placing::BestRange) => best_ranges(|_| true).unwrap_or(Span::of(0)),
            _ if fact.kind() == Kind::Truth => Span::TRUTH,
            _ => Span::new(0, i16::MAX.into()),
        };

        let chosen = |choice: Choice| match &who.tactic {
            Some(tactic) => Some(tactic.formula(choice, "")?.span(span_of).unwrap_or(Span::ANY)),
            None => best_ranges(|it| it.may_be_badly_placed).filter(|_| choice.kind() == Kind::Number),
        };
        let range = |number: i32| Range::ALL[number.clamp(0, OUT_OF_RANGE - 1) as usize];
        let may = |choice| chosen(choice).is_some_and(|span| span != Span::of(0));

        let nearest =
            chosen(Choice::CloseTo).filter(|span| span.low < OUT_OF_RANGE).map(|span| range(span.low));
        let farthest = chosen(Choice::OpenTo).map(|span| range(span.high));
        Bearing {
            closes_to: nearest.filter(|range| distance > range.far_edge()),
            opens_to: farthest.filter(|range| distance < range.near_edge()),
            hides_or_flees: who.habits.ct.flee_at.is_some()
                || [Choice::Flee, Choice::Cover, Choice::Evade].into_iter().any(may),
        }
    }
}

impl Case {
    /// Whether `who` may be able to attack from where he starts.
    pub fn in_reach(&self, who: &Combatant) -> bool {
        self.reaches(who, self.range())
    }

    /// Whether `who` may be able to attack at `range`.
    pub fn reaches(&self, who: &Combatant, range: Option<Range>) -> bool {
        !self.method.profile().has_range || who.weapons().any(|weapon| weapon.range_dm(range).is_some())
    }

    /// Everyone's, by side. It is not for an adventure.
    pub fn bearings(&self) -> [Vec<Bearing>; 2] {
        if !self.method.profile().has_movement {
            return self.sides.each_ref().map(|side| vec![Bearing::default(); side.len()]);
        }

        with_rulebook!(self.method, B => {
            let book = B::of(self, self.scene(), self.sides.each_ref().map(Vec::as_slice));
            let outsets = |side, place| book.lineup().map(|it| it.outsets(side, place, self.range())).unwrap_or_default();

            Side::ALL.map(|side| {
                let members = self.sides[side].iter().enumerate();
                members.map(|(place, who)| Bearing::of(who, &outsets(side, place), self.distance)).collect()
            })
        })
    }

    /// How far apart the sides may come to stand, once those who want to have moved.
    pub fn settled_distance(&self) -> i32 {
        let all = self.bearings().concat();
        let closed = all.iter().filter_map(|it| it.closes_to).map(Range::far_edge).min();
        let opened = all.iter().filter_map(|it| it.opens_to).map(Range::near_edge).max();

        closed.or(opened).unwrap_or(self.distance)
    }

    /// Whether nobody begins by moving, or will ever hide or flee.
    pub fn all_stay_put(&self) -> bool {
        self.bearings().iter().flatten().all(|bearing| *bearing == Bearing::default())
    }

    /// Why nobody will ever make an attack, if that is certain from the start.
    pub fn kept_apart(&self) -> Option<Apart> {
        let bearings = self.bearings();
        let fighters = |side: Side| {
            self.sides[side].iter().zip(&bearings[side]).filter(|(who, _)| who.habits.ct.flee_at != Some(0))
        };
        let everyone = || Side::ALL.into_iter().flat_map(fighters);
        let weapons = || everyone().flat_map(|(who, _)| who.weapons_and_hands());

        let is_in_reach =
            !self.method.profile().has_range || weapons().any(|it| it.range_dm(self.range()).is_some());
        if is_in_reach || everyone().any(|(_, bearing)| bearing.opens_to.is_some()) {
            return None;
        }

        let charging = Side::ALL
            .into_iter()
            .filter(|&side| fighters(side).any(|(_, it)| it.closes_to.is_some()))
            .count();
        if charging == 0 {
            return Some(Apart::NobodyCloses);
        }

        let pace = with_rulebook!(self.method, B => B::pace(self));
        let nearest = self.distance - charging as i32 * pace * self.rules.max_rounds;
        weapons().all(|weapon| nearest > weapon.reach()).then_some(Apart::TooFar)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Method, fixtures};

    #[test]
    fn two_clubs_close_at_a_run() {
        let known = [
            (Method::CtRound, "", 35, None),
            (Method::CtRound, "", 36, Some(Apart::TooFar)),
            (Method::CtRound, "a.flee-at=0 b.flee-at=0", 4, Some(Apart::NobodyCloses)),
            (Method::CtBook, "", 71, None),
            (Method::CtBook, "", 72, Some(Apart::TooFar)),
            (Method::Kb3Quick, "", 4, None),
        ];

        for (method, changes, distance, apart) in known {
            let case = Case { distance, ..fixtures::duel(method, &format!("max-rounds=1 {changes}")) };
            assert_eq!(case.kept_apart(), apart, "{method} {changes} at {distance}");
        }
    }
}
