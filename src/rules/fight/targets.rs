//! Whom a fighter attacks. No source says, so it is assumed that he goes by his `target`.

use super::Fighter;
use crate::lanes::{Lanes, Mask};
use crate::rules::character::Target;
use crate::rules::table::Tabletop;

/// How a foe stands to an attacker.
pub struct Approach<L> {
    pub can_attack: Mask<L>,
    pub squares: L,
}

/// The foe whom he has picked in each lane.
#[derive(Clone, Copy)]
pub struct Pick<L> {
    /// Where he has one.
    pub found: Mask<L>,
    /// The foe's place on his side.
    pub place: L,
}

/// The more that he wants to attack `foe`, the higher.
fn appeal<L: Lanes, S>(attacker: &Fighter<L, S>, foe: &Fighter<L, S>, squares: L) -> L {
    let by = |target, appeal: L| appeal.only_where(attacker.conduct.attacks(target));
    by(Target::Strongest, foe.strength()) - by(Target::Weakest, foe.strength()) - by(Target::Nearest, squares)
}

/// Whom he attacks where he `seeks` a target, of the standing foes that he can. Ties are at random.
pub fn target<L: Lanes, S>(
    table: &mut impl Tabletop<L>,
    attacker: &Fighter<L, S>,
    foes: &[Fighter<L, S>],
    seeks: Mask<L>,
    approach: impl Fn(&Fighter<L, S>) -> Approach<L>,
) -> Pick<L> {
    let mut is_open = Vec::new();
    let mut appeals = Vec::new();
    for foe in foes {
        let Approach { can_attack, squares } = approach(foe);
        is_open.push(can_attack & foe.stands());
        appeals.push(appeal(attacker, foe, squares));
    }

    let each = || is_open.iter().zip(&appeals);
    let least = appeals.iter().fold(appeals[0], |least, &appeal| least.min(appeal));
    let best = each().fold(least, |best, (is_open, &appeal)| best.max(is_open.select(appeal, least)));
    let is_best: Vec<Mask<L>> = each().map(|(&is_open, appeal)| is_open & appeal.is(best)).collect();

    let found = seeks & Mask::any(is_open.iter().copied());
    let lot = table.draw_lots(is_best.iter().fold(L::from(0), |tied, &is_best| tied.count(is_best)), found);

    // His place is the number of foes who come before that one of the tied.
    let mut passed = L::from(0);
    let mut place = L::from(0);
    for &is_best in &is_best[..is_best.len() - 1] {
        passed = passed.count(is_best);
        place = place.count(passed.at_most(lot));
    }

    Pick { found, place }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::methods::ct_book::CtBook;
    use crate::rules::table::Script;
    use crate::rules::{Method, fixtures};

    #[test]
    fn he_picks_by_his_habit_among_those_who_stand() {
        // The foes have 21, 9, no and 9 points. A die of 1 draws the first of the tied, and 2 the second.
        let known: [(_, &[i32], _); 5] = [
            ("strongest", &[], 0),
            ("weakest", &[1], 1),
            ("weakest", &[2], 3),
            ("random", &[3], 3),
            ("nearest", &[4], 0),
        ];

        for (habit, faces, place) in known {
            let mut case = fixtures::duel(Method::CtBook, &format!("a.target={habit}"));
            case.sides[1] = vec![fixtures::average(); 4];
            for (who, score) in case.sides[1].iter_mut().zip([7, 3, 0, 3]) {
                who.current = [score; 3];
            }

            let [ours, foes] = case.stage::<One, CtBook>().field;
            let in_reach = |_: &_| Approach { can_attack: Mask::everywhere(), squares: One(2) };
            let pick = target(
                &mut Script::new(&[faces]),
                &ours.members[0],
                &foes.members,
                Mask::everywhere(),
                in_reach,
            );
            assert_eq!((pick.found.holds(), pick.place), (true, One(place)), "{habit} {faces:?}");
        }
    }
}
