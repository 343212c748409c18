//! What each varied key does by itself: side a's wins at each of its values, on average over the other keys.

use itertools::Itertools;

use crate::claim::Sum;
use crate::order::Ordered;
use crate::rules::Side;
use crate::stats::{Difference, Estimate, z_among_pairs};
use crate::study::odds::Odds;
use crate::study::parts::Names;

/// So many methods or variants are looked into.
const MOST_SERIES: usize = 8;

pub struct Level {
    pub value: String,
    pub wins: Estimate,
    /// The same, for the test of a claim.
    sum: Sum,
}

/// One key in one method or variant.
pub struct Effect {
    /// In the order that they were given.
    pub levels: Vec<Level>,
}

/// One key, with its effect in each of the series.
pub struct OfKey {
    /// Its place among the varied keys.
    pub key: usize,
    pub effects: Vec<Effect>,
}

pub struct Effects<'a> {
    /// The cases of each method or variant.
    pub series: Vec<&'a [Odds]>,
    /// The one that matters most comes first.
    pub keys: Vec<OfKey>,
}

/// Side a's mean wins for each `level` that some of `cases` have, in the order of their first cases.
pub fn mean_wins<K: Eq + std::hash::Hash>(cases: &[Odds], level: impl Fn(&Odds) -> K) -> Vec<(K, Estimate)> {
    let groups = cases.iter().into_group_map_by(|odds| level(odds));
    let mean = |group: &[&Odds]| match group {
        [alone] => alone.figures.a_win(),
        _ => Estimate::blend(group.iter().map(|odds| (odds.figures.a_win(), 1.0))),
    };

    groups
        .into_iter()
        .ordered_by_key(|(_, group)| group[0].entry.place)
        .map(|(level, group)| (level, mean(&group)))
        .collect()
}

impl Effect {
    fn of(cases: &[Odds], key: usize) -> Effect {
        let levels = mean_wins(cases, |odds| odds.entry.values[key].clone());
        let mut sums =
            cases.iter().map(|odds| (&odds.entry.values[key], odds.wins(Side::A))).into_group_map();

        let level =
            |(value, wins)| Level { sum: Sum::mean(sums.remove(&value).unwrap_or_default()), value, wins };
        Effect { levels: levels.into_iter().map(level).collect() }
    }

    /// The worst for side a, and the best.
    pub fn ends(&self) -> [&Level; 2] {
        let ends = self.levels.iter().minmax_by(|one, other| one.wins.value.total_cmp(&other.wins.value));
        ends.into_option().expect("a key has values").into()
    }

    pub fn spread_for_test(&self) -> Sum {
        let [worst, best] = self.ends();
        best.sum.clone() - worst.sum.clone()
    }

    pub fn spread(&self) -> Difference {
        let [worst, best] = self.ends();
        best.wins.minus(worst.wins)
    }
}

impl OfKey {
    pub fn widest(&self) -> f64 {
        self.effects.iter().map(|effect| effect.spread().value()).fold(0.0, f64::max)
    }
}

impl<'a> Effects<'a> {
    pub fn of(names: &Names, cases: &'a [Odds]) -> Self {
        let series = cases.chunk_by(|one, next| names.series(&one.entry) == names.series(&next.entry));
        let series = series.take(MOST_SERIES).collect_vec();

        let of_key =
            |key: usize| OfKey { key, effects: series.iter().map(|cases| Effect::of(cases, key)).collect() };
        let keys = (0..names.keys.len())
            .map(of_key)
            .ordered_by(|one, other| other.widest().total_cmp(&one.widest()));
        Effects { keys: keys.collect(), series }
    }

    /// Whether `effect` is more than noise, allowing for every pair of values of every key.
    pub fn is_clear(&self, effect: &Effect) -> bool {
        let levels = self.keys.iter().flat_map(|key| &key.effects).map(|effect| effect.levels.len()).sum();
        effect.spread().is_clear(z_among_pairs(levels))
    }
}
