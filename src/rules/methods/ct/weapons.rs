//! The weapon that a fighter holds, whom he can attack, and which weapon he takes to do so.

use super::lineup::Spare;
use super::state::MOST_WEAPONS;
use super::worth::Verdict;
use super::{Event, Fighter, Lineup, Turn};
use crate::lanes::{Carried, Lanes, Mask};
use crate::rules::fight::{Approach, Pick, Weapon, range, target};
use crate::rules::table::Tabletop;

/// Every place that a weapon can have.
pub(super) const PLACES: [usize; MOST_WEAPONS] = {
    let mut places = [0; _];
    let mut place = 0;
    while place < MOST_WEAPONS {
        places[place] = place;
        place += 1;
    }
    places
};

impl Lineup {
    /// The places that his weapons have, in any lane.
    pub(super) fn places_of<L: Lanes, M>(&self, fighter: &Fighter<L, M>) -> &'static [usize] {
        let spares = fighter.state.places.spares.look_up_by(&self.spares, |it| L::from(it.len() as i32));
        &PLACES[..=spares.span().high as usize]
    }

    /// He himself, with the weapon that he holds and his skill with it.
    pub fn armed<L: Lanes, M: Copy>(&self, fighter: &Fighter<L, M>) -> Fighter<L, M> {
        let mut armed = *fighter;

        for (number, spares) in (0..).zip(&self.spares) {
            for (place, Spare { weapon, kit, skill }) in (1..).zip(spares) {
                let holds_it = fighter.state.places.spares.is(number) & fighter.state.holds.is(place);
                if holds_it.may_hold() {
                    let numbers = Weapon::<L>::of(weapon, *kit).numbers();
                    armed.weapon.zip(numbers, |old, new| *old = holds_it.select(new, *old));
                    armed.skill = holds_it.select(skill.map_or(fighter.skill, L::from), armed.skill);
                }
            }
        }
        armed
    }

    /// Lets `act` have the two with the weapons that they hold. It may pay from their counters, and change nothing else.
    pub fn in_arms<L: Lanes, M: Copy, R>(
        &self,
        both: [&mut Fighter<L, M>; 2],
        act: impl FnOnce([&mut Fighter<L, M>; 2]) -> R,
    ) -> R {
        let mut armed = both.each_ref().map(|fighter| self.armed(fighter));
        let result = act(armed.each_mut());

        both.into_iter().zip(armed).for_each(|(fighter, armed)| fighter.counters = armed.counters);
        result
    }

    /// In each lane, the `value` of his verdict on `foe`. Beyond all ranges it is that of having no candidate.
    fn verdict<L: Lanes, M>(
        &self,
        fighter: &Fighter<L, M>,
        foe: &Mark<L>,
        value: impl Fn(Verdict) -> i32,
    ) -> L {
        self.matchup(fighter.state.places.outlook, foe.armor, |matchup| {
            foe.is_in_cover.number().look_up_by(&matchup.verdicts, |by_range| {
                range::by_band(
                    foe.squares,
                    by_range.map(|it| value(it).into()),
                    value(Verdict::default()).into(),
                )
            })
        })
    }

    /// Whom he attacks where he `seeks` a target, and the place of the weapon that he takes for it.
    pub fn pick<L: Lanes, M: Copy>(
        &self,
        table: &mut impl Tabletop<L>,
        turn: &Turn<L, M>,
        seeks: Mask<L>,
        is_in_cover: impl Fn(&Fighter<L, M>) -> Mask<L>,
    ) -> (Pick<L>, L) {
        let Turn { fighter, foes, .. } = *turn;
        let mark = |foe: &Fighter<L, M>| Mark {
            squares: fighter.squares_to(foe),
            armor: foe.state.places.armor,
            is_in_cover: is_in_cover(foe),
        };

        let pick = target(table, fighter, foes, seeks, |foe| {
            let mark = mark(foe);
            Approach {
                can_attack: Mask(self.verdict(fighter, &mark, |it| -i32::from(it.can_attack()))),
                squares: mark.squares,
            }
        });

        let picked = Mark {
            squares: pick.place.look_up_by(foes, |foe| mark(foe).squares),
            armor: pick.place.look_up_by(foes, |foe| foe.state.places.armor),
            is_in_cover: Mask(pick.place.look_up_by(foes, |foe| is_in_cover(foe).0)),
        };
        (pick, pick.found.select(self.takes(turn, &picked), fighter.state.holds))
    }

    /// The first candidate that his tactic would use, and else the one that he holds or a far better one.
    fn takes<L: Lanes, M: Copy>(&self, turn: &Turn<L, M>, foe: &Mark<L>) -> L {
        let fighter = turn.fighter;
        let places = self.places_of(fighter);
        let by_worth = fighter
            .state
            .holds
            .look_up_by(places, |&holds| self.verdict(fighter, foe, |it| it.takes(holds) as i32));

        places.iter().rev().fold(by_worth, |later, &place| {
            let is_candidate = Mask(self.verdict(fighter, foe, |it| -i32::from(it.is_candidate(place))));
            (self.would_use(turn, place) & is_candidate).select(place as i32, later)
        })
    }

    /// He holds the weapon at `place` from now on, which is action `number` of the round.
    pub fn take_up<L: Lanes, M>(
        &self,
        table: &mut impl Tabletop<L>,
        fighter: &mut Fighter<L, M>,
        place: L,
        number: L,
    ) {
        let changes = !place.is(fighter.state.holds);
        let is_hands = fighter.state.places.orders.look_up_by(&self.orders, |orders| {
            orders.place_of_hands.map_or(0.into(), |hands| place.is(hands as i32).0)
        });

        fighter.state.draws = changes & !Mask(is_hands);
        fighter.state.holds = place;
        table.tell(changes, [fighter.seat, number, place], |[who, number, place]| Event::Takes {
            who,
            number,
            place,
        });
    }
}

/// A foe, as far as the choice of a weapon goes.
struct Mark<L> {
    squares: L,
    armor: L,
    is_in_cover: Mask<L>,
}
