//! A fighter's counters: when they are set, what he pays from them, and what the end of a round does to him.

use super::{Battlefield, Body, Event, Fighter, Rulebook, Scene, Side, Wound, each_member};
use crate::lanes::{Carried, Lanes, Mask};
use crate::rules::quality::{self, Effect, Facts, Moment, Payer, Pool, Purse, Refresh};
use crate::rules::table::Tabletop;

/// What a method keeps for a fighter, as far as paid rules go. By default his pools are empty.
pub trait Pooled<L: Lanes>: Carried<L> {
    fn left(&self, _pool: Pool, _body: Body<L>) -> L {
        0.into()
    }

    fn spend(&mut self, _pool: Pool, _cost: L) {}
}

impl<L: Lanes, S: Pooled<L>> Payer<L> for Fighter<L, S> {
    fn seat(&self) -> L {
        self.seat
    }

    fn spending(&self) -> L {
        self.spending
    }

    fn left(&self, purse: Purse) -> L {
        match purse {
            Purse::Counter(place) => self.counters[place],
            Purse::Pool(pool) => self.state.left(pool, self.body),
        }
    }

    fn pay(&mut self, purse: Purse, cost: L) {
        match purse {
            Purse::Counter(place) => self.counters[place] = self.counters[place].saturating_sub(cost),
            Purse::Pool(pool) => self.state.spend(pool, cost),
        }
    }
}

impl<L: Lanes, S> Fighter<L, S> {
    pub(super) fn sheet(&mut self) -> quality::Sheet<'_, L> {
        quality::Sheet { seat: self.seat, counters: &mut self.counters }
    }
}

impl Scene {
    /// Notes who stands, for formulas to see.
    pub fn count_heads<L: Lanes, S: Carried<L> + Copy>(&self, field: &mut Battlefield<L, S>) {
        for side in Side::ALL.into_iter().filter(|_| self.counts_heads) {
            let (ours, foes) = side.and_other(field);
            let [allies, foes] = [ours.standing().saturating_sub(1), foes.standing()];
            ours.members.iter_mut().for_each(|member| [member.allies, member.foes] = [allies, foes]);
        }
    }
}

/// Sets the counters of `side` that have this `refresh` to their starts.
pub fn start_counters<L: Lanes, B: Rulebook>(
    book: &B,
    table: &mut impl Tabletop<L>,
    field: &mut Battlefield<L, B::State<L>>,
    side: Side,
    refresh: Refresh,
    active: Mask<L>,
) {
    let scene = book.scene();

    for (place, counter) in
        scene.qualities.counters().iter().enumerate().filter(|(_, it)| it.refresh == refresh)
    {
        for (fighter, own) in field[side].members.iter_mut().zip(&scene.own_starts[side]) {
            let (seen, lanes) = (book.seen(fighter), active & fighter.stands());
            let start = own.get(&counter.name).unwrap_or(&counter.start);
            fighter.sheet().start(table, place, start, &seen, lanes, refresh != Refresh::Round);
        }
    }
}

/// What is done to one fighter, in the lanes where he stands.
type Step<'a, T, S, L> = &'a dyn Fn(&mut T, &mut Fighter<L, S>, &Facts<L>, Mask<L>);

/// As a `round` ends with both sides standing, in `lanes`: all who stand lose their points at once, and those who then
/// stand have their counters changed.
pub fn close_round<L: Lanes, B: Rulebook, T: Tabletop<L>>(
    book: &B,
    table: &mut T,
    field: &mut Battlefield<L, B::State<L>>,
    round: L,
    lanes: Mask<L>,
) {
    let scene = book.scene();
    let qualities = &scene.qualities;

    let mut for_all = |step: Step<T, B::State<L>, L>| {
        scene.count_heads(field);
        for side in Side::ALL {
            each_member(table, field, side, |table, field, place| {
                field[side].with(place, |fighter| {
                    let seen = book.seen(fighter);
                    step(table, fighter, &Facts::new(round, seen, seen), lanes & fighter.stands())
                })
            });
        }
    };

    if qualities.has(Effect::Loses) {
        for_all(&|table, fighter, facts, stands| {
            let points = qualities.work_out(table, Effect::Loses, facts, fighter, stands).max(0);
            let before = fighter.body;

            fighter.body = Wound::group(table, scene, before, points.only_where(!fighter.is_animal()));
            fighter.take_as_animal(points);
            Event::tell_wounded(table, points.above(0), [fighter, fighter], before, points, Mask::nowhere());
        });
    }
    if qualities.changes().iter().any(|upkeep| upkeep.change().moment == Moment::AfterRound) {
        for_all(&|table, fighter, facts, stands| {
            qualities.change_counters(table, &[Moment::AfterRound], facts, &mut [fighter.sheet()], stands)
        });
    }
}
