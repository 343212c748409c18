//! Numbers things in the order that they are first seen.

use std::borrow::Borrow;
use std::hash::Hash;

use rustc_hash::FxHashMap;

pub struct Numbered<T> {
    numbers: FxHashMap<T, usize>,
    pub list: Vec<T>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Numbered { numbers: FxHashMap::default(), list: Vec::new() }
    }
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    pub fn number<Q: Eq + Hash + ToOwned<Owned = T> + ?Sized>(&mut self, thing: &Q) -> usize
    where
        T: Borrow<Q>,
    {
        self.numbers.get(thing).copied().unwrap_or_else(|| {
            self.numbers.insert(thing.to_owned(), self.list.len());
            self.list.push(thing.to_owned());
            self.list.len() - 1
        })
    }
}
