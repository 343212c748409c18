//! A throw with more dice than are kept.

use super::{Tabletop, Throw, Throwing};
use crate::lanes::{Lanes, Mask, carried};

/// The most that a boon can be, either way.
pub const MOST: i32 = 5;

/// The worth of a die that a lane does not have. It is never among the worst.
const ABSENT: i32 = 7;

/// One of the first dice, among which are the first two that are kept.
#[derive(Clone, Copy)]
struct Early<L> {
    face: L,
    worth: L,
    /// How many would be dropped before it.
    rank: L,
}
carried!(Early: face, worth, rank);

/// The dice so far. A die's worth is its face, or under a bane 7 less that, so the worst are dropped either way.
struct Hand<L> {
    total: L,
    /// The lowest worths, in order.
    worst: Vec<L>,
    early: Vec<Early<L>>,
}
carried!(Hand: total, worst, early);

impl<L: Lanes> Hand<L> {
    /// Throws one more, where he `has_it`.
    fn add(&mut self, table: &mut impl Tabletop<L>, is_bane: Mask<L>, has_it: Mask<L>) -> Early<L> {
        let face = table.die(has_it).only_where(has_it);
        let worth = has_it.select(is_bane.select(L::from(7) - face, face), ABSENT);
        self.total = self.total + face;

        self.worst
            .iter_mut()
            .fold(worth, |passing, worst| std::mem::replace(worst, passing.min(*worst)).max(passing));

        // Of equals, the later is dropped first.
        let mut rank = L::from(0);
        for earlier in &mut self.early {
            let goes_first = worth.at_most(earlier.worth);
            earlier.rank = earlier.rank.count(goes_first);
            rank = rank.count(!goes_first);
        }
        Early { face, worth, rank }
    }
}

pub fn throw<L: Lanes>(table: &mut impl Tabletop<L>, dice: L, boon: L, thrown: Mask<L>) -> Throw<L> {
    let extra = boon.max(-boon).max(0);
    let most = extra.span().high;
    if most == 0 {
        return table.throw(dice, thrown);
    }

    let (is_bane, count) = (boon.below(0), dice + extra);
    let mut hand = Hand { total: 0.into(), worst: vec![ABSENT.into(); most as usize], early: Vec::new() };
    for nth in 0..most + 2 {
        let die = hand.add(table, is_bane, thrown & count.above(nth));
        hand.early.push(die);
    }
    table.times(count.saturating_sub(most + 2), &mut hand, |table, hand, _, has_it| {
        hand.add(table, is_bane, thrown & has_it);
    });

    let face_of = |(nth, &worth): (i32, &L)| {
        is_bane.select(L::from(7) - worth, worth).only_where(thrown & extra.above(nth))
    };
    let dropped = L::sum((0..).zip(&hand.worst).map(face_of));
    table.tell(thrown, [dropped], |[dropped]| Throwing::Dm("dropped", -dropped));

    let [first, second] = hand.early.iter().rev().fold([L::from(0); 2], |[first, second], die| {
        let is_kept = die.rank.at_least(extra);
        [is_kept.select(die.face, first), is_kept.select(first, second)]
    });
    Throw { total: hand.total.saturating_sub(dropped), first, doubles: first.is(second) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::table::Script;

    #[test]
    fn the_later_of_equals_is_dropped_and_the_rest_keep_their_order() {
        let known = [
            (1_i32, &[2, 5, 4][..], (9, 5, false)),
            (1, &[3, 6, 3], (9, 3, false)),
            (1, &[4, 1, 4], (8, 4, true)),
            (-1, &[6, 2, 6], (8, 6, false)),
            (-2, &[5, 6, 2, 2], (4, 2, true)),
            (2, &[1, 1, 3, 2, 6, 3], (14, 3, false)),
        ];

        for (boon, faces, wanted) in known {
            let dice = One(faces.len() as i32 - boon.abs());
            let Throw { total, first, doubles } =
                throw(&mut Script::new(&[faces]), dice, One(boon), true.into());
            assert_eq!((total.0, first.0, doubles.holds()), wanted, "{boon} on {faces:?}");
        }
    }
}
