//! Things that are made of lanes, such as a fighter or the state of a loop.

use std::ops::Range;

use super::{Lanes, Mask};

pub trait Carried<L> {
    /// Shows each of its numbers and truths, always in the same order.
    fn visit(&mut self, visit: &mut impl FnMut(&mut L));

    fn numbers(&mut self) -> Vec<L>
    where
        L: Copy,
    {
        let mut numbers = Vec::with_capacity(128);
        self.visit(&mut |number| numbers.push(*number));
        numbers
    }

    /// Changes each of its numbers by the item at its place.
    fn zip<T>(&mut self, items: impl IntoIterator<Item = T>, mut change: impl FnMut(&mut L, T)) {
        let mut items = items.into_iter();
        self.visit(&mut |number| change(number, items.next().expect("both have the same shape")));
    }
}

/// Makes a struct [`Carried`]. It must name every field, or it does not compile.
macro_rules! carried {
    ($name:ident $(<$other:ident>)?: $($field:ident),+) => {
        impl<L: $crate::lanes::Lanes $(, $other: $crate::lanes::Carried<L>)?> $crate::lanes::Carried<L>
            for $name<L $(, $other)?>
        {
            fn visit(&mut self, visit: &mut impl FnMut(&mut L)) {
                let $name { $($field),+ } = self;
                $($crate::lanes::Carried::<L>::visit($field, visit);)+
            }
        }
    };
}
pub(crate) use carried;

impl<L: Lanes> Carried<L> for L {
    fn visit(&mut self, visit: &mut impl FnMut(&mut L)) {
        visit(self);
    }
}

impl<L: Lanes> Carried<L> for Mask<L> {
    fn visit(&mut self, visit: &mut impl FnMut(&mut L)) {
        visit(&mut self.0);
    }
}

impl<L: Lanes, T: Carried<L>, const N: usize> Carried<L> for [T; N] {
    fn visit(&mut self, visit: &mut impl FnMut(&mut L)) {
        self.iter_mut().for_each(|item| item.visit(visit));
    }
}

impl<L: Lanes, T: Carried<L>> Carried<L> for Vec<T> {
    fn visit(&mut self, visit: &mut impl FnMut(&mut L)) {
        self.iter_mut().for_each(|item| item.visit(visit));
    }
}

impl<L: Lanes, A: Carried<L>, B: Carried<L>> Carried<L> for (&mut A, &mut B) {
    fn visit(&mut self, visit: &mut impl FnMut(&mut L)) {
        self.0.visit(visit);
        self.1.visit(visit);
    }
}

impl<L: Lanes, A: Carried<L>, B: Carried<L>, C: Carried<L>> Carried<L> for (&mut A, &mut B, &mut C) {
    fn visit(&mut self, visit: &mut impl FnMut(&mut L)) {
        self.0.visit(visit);
        self.1.visit(visit);
        self.2.visit(visit);
    }
}

/// `yes` in `lanes`, and `no` in the others.
fn select<L: Lanes, T: Carried<L>>(lanes: Mask<L>, mut yes: T, mut no: T) -> T {
    no.zip(yes.numbers(), |number, yes| *number = lanes.select(yes, *number));
    no
}

/// In each lane, the item at that lane's place.
pub fn pick<L: Lanes, T: Carried<L> + Copy>(place: L, items: &[T]) -> T {
    (0..).zip(items).skip(1).fold(items[0], |found, (nth, &item)| select(place.is(nth), item, found))
}

/// For each number of a thing, what it has become, if it has changed.
struct Changes<L>(Vec<Option<L>>);

impl<L: Lanes> Changes<L> {
    fn of<T: Carried<L>>(mut before: T, mut after: T) -> Self {
        let pairs = before.numbers().into_iter().zip(after.numbers());
        Changes(pairs.map(|(before, after)| (after != before).then_some(after)).collect())
    }

    fn make(&self, lanes: Mask<L>, thing: &mut impl Carried<L>) {
        thing.zip(&self.0, |number, change| {
            if let Some(after) = *change {
                *number = lanes.select(after, *number);
            }
        });
    }
}

/// Where all lanes have one place, items are taken in groups of so many, and all but one group is skipped.
const GROUP: usize = 6;

/// Runs `visit` for each group of `count` items that may hold the one at `place`.
fn by_groups<L: Lanes>(place: L, count: usize, mut visit: impl FnMut(Range<usize>, Mask<L>)) {
    if count <= 2 * GROUP || !place.is_uniform() {
        return visit(0..count, Mask::everywhere());
    }

    for first in (0..count).step_by(GROUP) {
        let end = count.min(first + GROUP);
        visit(first..end, place.at_least(first as i32) & place.below(end as i32));
    }
}

/// Lets `act` change one who is, in each lane, the item at that lane's place.
pub fn stand_in<L: Lanes, T: Carried<L> + Copy, R>(
    place: L,
    items: &mut [T],
    act: impl FnOnce(&mut T) -> R,
) -> R {
    if let Some(place) = place.known() {
        return act(&mut items[place as usize]);
    }

    let mut before = items[0];
    by_groups(place, items.len(), |group, has_him| {
        L::when(has_him, &mut before, |him| *him = pick(place - group.start as i32, &items[group]))
    });

    let mut after = before;
    let result = act(&mut after);

    let changes = Changes::of(before, after);
    by_groups(place, items.len(), |group, has_him| {
        let mut some = items[group.clone()].to_vec();
        L::when(has_him, &mut some, |some| {
            group.clone().zip(some).for_each(|(nth, item)| changes.make(place.is(nth as i32), item))
        });
        items[group].copy_from_slice(&some);
    });
    result
}

/// Lets `act` change the two: in this order in `lanes`, and in the other order elsewhere.
pub fn swapped_unless<L: Lanes, T: Carried<L> + Copy, R>(
    lanes: Mask<L>,
    one: &mut T,
    other: &mut T,
    act: impl FnOnce(&mut T, &mut T) -> R,
) -> R {
    match lanes.0.known() {
        Some(0) => return act(other, one),
        Some(_) => return act(one, other),
        None => {}
    }

    let before = [select(lanes, *one, *other), select(lanes, *other, *one)];
    let [mut first, mut second] = before;
    let result = act(&mut first, &mut second);

    let of_first = Changes::of(before[0], first);
    of_first.make(lanes, one);
    of_first.make(!lanes, other);

    let of_second = Changes::of(before[1], second);
    of_second.make(lanes, other);
    of_second.make(!lanes, one);
    result
}
