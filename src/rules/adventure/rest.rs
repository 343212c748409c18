//! Book 1, recovery: what happens to the party between two encounters.

use crate::lanes::{Lanes, Mask};
use crate::rules::fight::{Fighter, Rulebook};

words! { Rest { Short = "short", None = "none", Full = "full" } }

/// A short rest goes halfway back to the last, rounded down and to no less than 1. A full one heals all. The seriously
/// wounded and the dead stay so.
fn heal<L: Lanes, S>(rest: Rest, fighter: &mut Fighter<L, S>) {
    let heals = fighter.body.zeros().at_most(1) & !fighter.is_animal();
    let halfway =
        fighter.body.combined(fighter.rested, |now, before| (now + before).divide(2).quotient.max(1));
    let healed = if rest == Rest::Full { fighter.upp } else { halfway };

    fighter.body = healed.or_else(heals, fighter.body);
    fighter.rested = healed.or_else(heals, fighter.rested);
}

/// An animal who is not dead sheds half of the points since his last rest, or with a full one all that he has taken.
fn shed<L: Lanes, S>(rest: Rest, animal: &mut Fighter<L, S>) {
    let since_last = animal.taken.saturating_sub(animal.taken_at_rest);
    let shed = if rest == Rest::Full { animal.taken } else { since_last.divide(2).quotient };

    animal.set_taken(animal.taken.saturating_sub(shed), animal.taken.below(animal.dead_at));
    animal.taken_at_rest = animal.taken;
}

/// Takes the rest, and comes to the next encounter as he then is. Those who fled are back, and nobody stays stunned.
pub fn arrive<L: Lanes, B: Rulebook>(rest: Rest, fighter: &mut Fighter<L, B::State<L>>) {
    fighter.has_fled = Mask::nowhere();
    fighter.is_stunned = Mask::nowhere();

    if rest != Rest::None {
        B::refresh(&mut fighter.state);
        heal(rest, fighter);
        shed(rest, fighter);
        fighter.has_fallen = Mask::nowhere();
    }
    if rest == Rest::Full {
        fighter.wear = 0.into();
    }

    fighter.takes_part = fighter.stands();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::character::Hits;
    use crate::rules::fight::Body;
    use crate::rules::methods::ct_round::CtRound;
    use crate::rules::{Method, Side, fixtures};

    #[test]
    fn a_short_rest_goes_halfway_back_to_the_last() {
        let known = [
            (Rest::Short, [7, 7, 7], [7, 4, 0], [7, 5, 3]),
            (Rest::Short, [1, 4, 7], [0, 4, 6], [1, 4, 6]),
            (Rest::Short, [7, 7, 7], [0, 0, 5], [0, 0, 5]),
            (Rest::None, [7, 7, 7], [7, 4, 0], [7, 4, 0]),
            (Rest::Full, [1, 4, 7], [0, 4, 6], [7, 7, 7]),
            (Rest::Full, [7, 7, 7], [0, 0, 5], [0, 0, 5]),
        ];

        for (rest, rested, now, wanted) in known {
            let case = fixtures::duel(Method::CtRound, "");
            let (_, [mut fighter, _]) = fixtures::opened::<CtRound>(&case);
            fighter.rested = Body::new(rested);
            fighter.body = Body::new(now);

            arrive::<_, CtRound>(rest, &mut fighter);
            assert_eq!(fighter.body, Body::new(wanted), "{rest} from {now:?}");
        }
    }

    #[test]
    fn an_animal_sheds_half_of_what_he_has_taken_since_his_last_rest() {
        let hits = Some(Hits { unconscious: 18, further: 11 });
        let case = fixtures::duel(Method::CtRound, "").with_each(Side::A, |who| who.hits = hits);
        let known = [
            (Rest::Short, 0, 19, 10),
            (Rest::Short, 16, 21, 19),
            (Rest::Full, 16, 28, 0),
            (Rest::Full, 0, 29, 29),
        ];

        for (rest, at_last_rest, taken, wanted) in known {
            let (_, [mut beast, _]) = fixtures::opened::<CtRound>(&case);
            beast.set_taken(One(taken), Mask::everywhere());
            beast.taken_at_rest = One(at_last_rest);

            arrive::<_, CtRound>(rest, &mut beast);
            assert_eq!((beast.taken, beast.stands().holds()), (One(wanted), wanted < 18));
        }
    }
}
