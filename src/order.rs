//! Stable sorts that share one copy of the algorithm.
//!
//! Each use of the standard sort is compiled anew, and together those were a twelfth of the program. It is still the
//! one for a hot loop.

use std::cmp::Ordering;
use std::vec::IntoIter;

/// The places from 0 to `count`, in order.
fn places(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&one, &other| compare(one, other));
    places
}

/// Swaps things about until each place has what stood at `sources[place]`.
fn arrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..sources.len() {
        let mut place = first;

        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == first || source == place {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

/// As `sort_by` and `sort_by_key`.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let sources = places(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        arrange(sources, &mut |one, other| self.swap(one, other));
    }
}

/// As itertools' `sorted`, `sorted_by` and `sorted_by_key`.
pub trait Ordered: Iterator + Sized {
    fn ordered_by(self, compare: impl FnMut(&Self::Item, &Self::Item) -> Ordering) -> IntoIter<Self::Item> {
        let mut items: Vec<_> = self.collect();
        items.order_by(compare);
        items.into_iter()
    }

    fn ordered(self) -> IntoIter<Self::Item>
    where
        Self::Item: Ord,
    {
        self.ordered_by(Ord::cmp)
    }

    fn ordered_by_key<K: Ord>(self, mut key: impl FnMut(&Self::Item) -> K) -> IntoIter<Self::Item> {
        self.ordered_by(|one, other| key(one).cmp(&key(other)))
    }
}

impl<I: Iterator> Ordered for I {}

#[test]
fn every_order_of_six_is_sorted_as_the_standard_sort_does() {
    use itertools::Itertools;

    for numbers in (0..6).permutations(6) {
        let pair = |number: &&i32| *number / 2;
        itertools::assert_equal(numbers.iter().ordered_by_key(pair), numbers.iter().sorted_by_key(pair));
    }
}
