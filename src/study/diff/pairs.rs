//! Which case of the old run is which of the new.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::hash::Hash;

use itertools::Itertools;

use crate::order::{Order, Ordered};
use crate::rules::{Case, plain_name};

/// The column of a comparison's variants.
const VARIANT: &str = "variant";

/// A case of either run, with all that names it.
pub struct Named<'a> {
    pub case: &'a Case,
    /// Its varied keys and its study's own columns, with their values.
    pub cells: BTreeMap<String, String>,
}

/// The places of the cases that are not yet paired, and the pairs.
struct Pairing<'a> {
    runs: &'a [Vec<Named<'a>>; 2],
    left: [Vec<usize>; 2],
    pairs: Vec<[usize; 2]>,
}

impl Pairing<'_> {
    /// Pairs those that have the same `key`, in turn.
    fn pair_by<K: Eq + Hash>(&mut self, key: impl Fn(&Named) -> K) {
        let [old, new] = std::mem::take(&mut self.left);
        let mut waiting = HashMap::<K, VecDeque<usize>>::new();
        old.into_iter()
            .for_each(|place| waiting.entry(key(&self.runs[0][place])).or_default().push_back(place));

        for place in new {
            match waiting.get_mut(&key(&self.runs[1][place])).and_then(VecDeque::pop_front) {
                Some(partner) => self.pairs.push([partner, place]),
                None => self.left[1].push(place),
            }
        }
        self.left[0] = waiting.into_values().flatten().ordered().collect();
    }

    /// A comparison names its variants after the house rules, so a new rule gives it others. What the user changed is
    /// then from the game with all of the old rules to that with all of the new.
    fn pair_whole_games(&mut self) {
        let [old, new] = self
            .runs
            .each_ref()
            .map(|cases| cases.iter().filter_map(|named| named.cells.get(VARIANT)).collect::<BTreeSet<_>>());
        let rules = |named: &Named| named.case.house_rules_on().count();
        let most = self.runs.each_ref().map(|cases| cases.iter().map(rules).max());
        if old.is_empty() || new.is_empty() || old == new || most[0] == most[1] {
            return;
        }

        let mut others = [0, 1].map(|run| {
            self.left[run]
                .extract_if(.., |place| Some(rules(&self.runs[run][*place])) < most[run])
                .collect_vec()
        });
        self.pair_by(|Named { case, cells }| {
            let varied = cells.iter().filter(|(key, _)| *key != VARIANT).map(|(_, value)| value.clone());
            (case.method, varied.chain(case.everyone().map(|who| who.strategy.name.clone())).collect_vec())
        });

        for (left, others) in self.left.iter_mut().zip(&mut others) {
            left.append(others);
            left.order_by_key(|&place| place);
        }
    }
}

/// The places of an old and a new case, in the order of the new.
pub fn pairs(runs: &[Vec<Named>; 2]) -> Vec<[usize; 2]> {
    let left = runs.each_ref().map(|cases| (0..cases.len()).collect());
    let mut pairing = Pairing { runs, left, pairs: Vec::new() };
    let cells = |named: &Named| {
        named.cells.iter().map(|(key, value)| [plain_name(key), value.to_lowercase()]).collect_vec()
    };

    pairing.pair_whole_games();
    pairing.pair_by(|named| (named.case.method, cells(named)));

    // Where each run has one method, a change of method is a change like any other.
    if runs.iter().all(|cases| cases.iter().map(|named| named.case.method).all_equal()) {
        pairing.pair_by(cells);
    }

    // A key that only one run varies leaves the same fight under another name.
    pairing.pair_by(|named| serde_json::to_string(named.case).unwrap_or_default());

    pairing.pairs.into_iter().ordered_by_key(|&[_, new]| new).collect()
}
