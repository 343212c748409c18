//! How a fight ends, and how each fighter does.

use super::{Body, Fighter, Side};
use crate::lanes::{Lanes, Mask, One};

words! {
    /// How a fight is decided.
    Outcome { AWins = "a_win", BWins = "b_win", BothDown = "both_down" }
}
words! {
    /// How badly off a combatant is who is down.
    Harm { Unconscious = "unconscious", Serious = "serious", Dead = "dead" }
}
words! {
    /// How a combatant ends a fight.
    Fate {
        Unhurt = "unhurt", Wounded = "wounded", Unconscious = "unconscious",
        Serious = "serious", Dead = "dead", Fled = "fled",
    }
}

/// How a round has left the fights.
#[derive(Clone, Copy)]
pub struct Ending<L> {
    /// Each side has nobody standing, or has broken.
    pub beaten: [Mask<L>; 2],
    pub routed: [Mask<L>; 2],
}

impl<L: Lanes> Ending<L> {
    pub fn is_decided(&self) -> Mask<L> {
        Mask::any(self.beaten)
    }

    /// The lanes of each outcome.
    pub fn outcomes(&self) -> [Mask<L>; Outcome::COUNT] {
        let [a_beaten, b_beaten] = self.beaten;
        [b_beaten & !a_beaten, a_beaten & !b_beaten, a_beaten & b_beaten]
    }
}

/// The place of the one that holds, if any does.
fn holding<const N: usize>(truths: [Mask<One>; N]) -> Option<usize> {
    truths.iter().position(|truth| truth.holds())
}

impl Outcome {
    /// From whether each side has nobody standing.
    pub fn of(beaten: [bool; 2]) -> Option<Outcome> {
        let ending = Ending { beaten: beaten.map(Mask::from), routed: Default::default() };
        holding(ending.outcomes()).map(|place| Outcome::ALL[place])
    }

    pub fn win_for(side: Side) -> Outcome {
        [Outcome::AWins, Outcome::BWins][side]
    }

    pub fn winner(self) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| Outcome::win_for(side) == self)
    }
}

impl Harm {
    /// Book 1, wounding: two characteristics at zero are a serious wound, and three are death. With one, or with none
    /// where he has fallen, he is unconscious.
    fn lanes<L: Lanes>(body: Body<L>, is_down: Mask<L>) -> [Mask<L>; Harm::COUNT] {
        let zeros = body.zeros();
        [is_down & zeros.below(2), zeros.is(2), zeros.is(3)]
    }

    pub fn of(body: Body<One>, is_down: bool) -> Option<Harm> {
        holding(Harm::lanes(body, is_down.into())).map(|place| Harm::ALL[place])
    }

    pub fn fate(self) -> Fate {
        [Fate::Unconscious, Fate::Serious, Fate::Dead][self]
    }
}

impl Fate {
    pub fn is_down(self) -> bool {
        Harm::ALL.map(Harm::fate).contains(&self)
    }
}

impl<L: Lanes, S> Fighter<L, S> {
    /// The lanes of each harm.
    pub fn harms(&self) -> [Mask<L>; Harm::COUNT] {
        Harm::lanes(self.body, self.is_down())
    }

    /// The lanes of each fate. Where his side is `routed`, he has fled if he stood.
    pub fn fates(&self, routed: Mask<L>) -> [Mask<L>; Fate::COUNT] {
        let [unconscious, serious, dead] = self.harms();
        let stays = self.stands() & !routed;
        let has_fled = self.has_fled | self.stands() & routed;

        [stays & !self.is_wounded(), stays & self.is_wounded(), unconscious, serious, dead, has_fled]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::methods::ct_book::CtBook;
    use crate::rules::{Method, fixtures};

    #[test]
    fn fates_go_by_the_characteristics_at_zero() {
        let known = [
            ([7, 7, 7], false, Fate::Unhurt),
            ([7, 6, 7], false, Fate::Wounded),
            ([7, 7, 7], true, Fate::Unconscious),
            ([7, 0, 7], false, Fate::Unconscious),
            ([0, 1, 0], false, Fate::Serious),
            ([0, 0, 0], false, Fate::Dead),
        ];

        for (scores, has_fallen, fate) in known {
            let (_, [mut fighter, _]) = fixtures::opened::<CtBook>(&fixtures::duel(Method::CtBook, ""));
            fighter.body = Body::new(scores);
            fighter.has_fallen = has_fallen.into();
            assert_eq!(
                fighter.fates(Mask::nowhere()).map(Mask::holds),
                Fate::ALL.map(|it| it == fate),
                "{scores:?}"
            );
        }
    }

    #[test]
    fn a_side_wins_when_only_the_other_is_beaten() {
        let outcomes = [[false, false], [false, true], [true, false], [true, true]].map(Outcome::of);
        assert_eq!(outcomes, [None, Some(Outcome::AWins), Some(Outcome::BWins), Some(Outcome::BothDown)]);
    }
}
