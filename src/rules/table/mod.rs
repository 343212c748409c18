//! What the rules need from a driver: dice, and someone to tell what happened.

pub mod boon;
mod event;
mod lots;
mod script;

use crate::lanes::{Carried, Lanes, Mask, carried};
use crate::rules::language::Toss;
pub use event::{Event, Item, Throwing, Work};
pub use script::Script;

/// Some dice that have been thrown.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Throw<L> {
    pub total: L,
    /// The face of the first, or 0 if there is none.
    pub first: L,
    /// The first two are equal.
    pub doubles: Mask<L>,
}
carried!(Throw: total, first, doubles);

/// The gaming table. A driver traces its dice, scripts them or runs through all of them.
///
/// A step that is skipped or repeated may change only the `state` that it is given.
pub trait Tabletop<L: Lanes>: Sized {
    /// One die in each lane of `thrown`, which no player sees. The other lanes get some face that means nothing.
    fn unseen_die(&mut self, thrown: Mask<L>) -> L;

    /// Tells the observer, if there is one, of the `event` that `values` make in each of `lanes`.
    fn tell<E: Event, const N: usize>(
        &mut self,
        _lanes: Mask<L>,
        _values: [L; N],
        _event: impl Fn([i32; N]) -> E + Send + Sync + 'static,
    ) {
    }

    /// One die, in the open.
    fn die(&mut self, thrown: Mask<L>) -> L {
        let die = self.unseen_die(thrown);
        self.tell(thrown, [die], |[face]| Throwing::Die(face));
        die
    }

    /// So many `dice`, which may differ from lane to lane.
    fn throw(&mut self, dice: impl Into<L>, thrown: Mask<L>) -> Throw<L> {
        let dice = dice.into();
        let one_more = |table: &mut Self, throw: &mut Throw<L>, nth: L, has_it: Mask<L>| {
            let face = table.die(thrown & has_it).only_where(has_it);
            throw.doubles = throw.doubles | nth.is(1) & face.is(throw.first) & has_it;
            throw.first = nth.is(0).select(face, throw.first);
            throw.total = throw.total + face;
        };

        let mut throw = Throw::default();
        let in_every_lane = dice.span().low.max(0);
        (0..in_every_lane).for_each(|nth| one_more(self, &mut throw, nth.into(), Mask::everywhere()));
        self.times(dice - in_every_lane, &mut throw, |table, throw, nth, has_it| {
            one_more(table, throw, nth + in_every_lane, has_it)
        });
        throw
    }

    /// Just their total.
    fn total(&mut self, dice: impl Into<L>, thrown: Mask<L>) -> L {
        self.throw(dice, thrown).total
    }

    /// So many `dice`, the best of that many more or, with a `boon` below 0, the worst.
    fn throw_with_boon(&mut self, dice: L, boon: L, thrown: Mask<L>) -> Throw<L> {
        boon::throw(self, dice, boon, thrown)
    }

    /// One die of so many `sides`, in the open.
    fn other_die(&mut self, sides: i32, thrown: Mask<L>) -> L {
        let die = lots::face(self, sides, thrown);
        self.tell(thrown, [die], |[face]| Throwing::Die(face));
        die
    }

    /// The total of a formula's dice.
    fn toss(&mut self, Toss { count, sides }: Toss, thrown: Mask<L>) -> L {
        if sides == 6 {
            self.total(count, thrown)
        } else {
            L::sum((0..count).map(|_| self.other_die(sides, thrown)))
        }
    }

    /// The sum of some DMs, each with its name, on a throw in `lanes`.
    fn dms<const N: usize>(&mut self, lanes: Mask<L>, dms: [(&'static str, L); N]) -> L {
        for (name, dm) in dms.into_iter().filter(|(_, dm)| dm.known() != Some(0)) {
            self.tell(lanes, [dm], move |[dm]| Throwing::Dm(name, dm));
        }
        L::sum(dms.map(|(_, dm)| dm))
    }

    /// A fair choice from 0 to below each lane's `choices`, of which there are at most 72. Lanes outside `drawn` get 0.
    fn draw_lots(&mut self, choices: L, drawn: Mask<L>) -> L {
        lots::draw(self, choices, drawn)
    }

    /// Takes a step that changes nothing outside `lanes`.
    fn when<S: Carried<L>>(&mut self, lanes: Mask<L>, state: &mut S, step: impl Fn(&mut Self, &mut S)) {
        L::when(lanes, state, |state| step(self, state));
    }

    /// Takes a step in the lanes where the state `goes_on`, until there are none.
    fn repeat_while<S: Carried<L>>(
        &mut self,
        state: &mut S,
        goes_on: impl Fn(&S) -> Mask<L>,
        step: impl Fn(&mut Self, &mut S, Mask<L>),
    ) {
        L::repeat_while(state, goes_on, |state, lanes| step(self, state, lanes));
    }

    /// Takes a step `count` times. It is told which time it is, from 0, and the lanes that have so many.
    fn times<S: Carried<L>>(
        &mut self,
        count: L,
        state: &mut S,
        step: impl Fn(&mut Self, &mut S, L, Mask<L>),
    ) {
        count.times(state, |state, nth, lanes| step(self, state, nth, lanes));
    }
}
