//! The knobs, the candidates that they make, and how far each is from the rules as given.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::order::{Order, Ordered};
use crate::scenario::read::text;
use crate::study::parts::charts::sweep;

/// A candidate: for each knob, the place of its value.
pub type Picks = Vec<usize>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Knob {
    pub key: String,
    pub values: Vec<String>,
    /// Its value in the scenario as given, if it has one that can be told. It need not be among the `values`.
    pub given: Option<String>,
    /// For each value, how many steps it is from that.
    #[serde(skip)]
    steps: Vec<usize>,
}

impl Knob {
    pub fn new(key: String, values: Vec<String>, given: Option<String>) -> Knob {
        let mut knob = Knob { key, values, given, steps: Vec::new() };
        let ladder = knob.ladder();
        let rung = |value: &str| {
            let amount = knob.amount(value)?;
            Some(ladder.as_ref()?.partition_point(|&lower| lower < amount))
        };

        let start = knob.given.as_deref().and_then(rung);
        let steps = |(place, value): (usize, &String)| match knob.is_given(place) {
            true => 0,
            false => rung(value).zip(start).map_or(1, |(rung, start)| rung.abs_diff(start).max(1)),
        };
        knob.steps = knob.values.iter().enumerate().map(steps).collect();
        knob
    }

    /// A number, or the mean of a damage.
    fn amount(&self, value: &str) -> Option<f64> {
        let mean_damage = || text::damage(value).map(|(dice, dm)| 3.5 * dice as f64 + dm as f64);
        sweep::amount(&self.key, value).or_else(mean_damage)
    }

    /// The amounts of its values and of the given one from the least, if they all have one.
    fn ladder(&self) -> Option<Vec<f64>> {
        let amounts: Option<Vec<f64>> =
            self.values.iter().chain(&self.given).map(|value| self.amount(value)).collect();
        Some(amounts?.into_iter().ordered_by(f64::total_cmp).dedup().collect())
    }

    pub fn has_order(&self) -> bool {
        self.ladder().is_some()
    }

    pub fn is_given(&self, place: usize) -> bool {
        self.given.as_ref() == Some(&self.values[place])
    }

    /// The places of its values, from the least if they have an order.
    pub fn in_order(&self) -> Vec<usize> {
        let amount = |place: &usize| self.amount(&self.values[*place]).unwrap_or(0.0);
        let mut places = (0..self.values.len()).collect_vec();

        if self.has_order() {
            places.order_by(|one, other| amount(one).total_cmp(&amount(other)));
        }
        places
    }

    /// The `most` values that stand around the one at `place`, in order.
    pub fn around(&self, place: usize, most: usize) -> Vec<usize> {
        let places = self.in_order();
        let centre = places.iter().position(|&other| other == place).unwrap_or(0);
        let first = centre.saturating_sub(most / 2).min(places.len().saturating_sub(most));

        places.into_iter().skip(first).take(most).collect()
    }
}

/// How far a candidate is from the rules as given. The nearer is the less.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub changes: u32,
    steps: usize,
    /// A bit for each knob that it turns.
    pub turned: u32,
    /// It settles ties.
    picks: Picks,
}

impl Distance {
    pub fn of(knobs: &[Knob], picks: &Picks) -> Distance {
        let steps = || knobs.iter().zip(picks).map(|(knob, &pick)| knob.steps[pick]);
        let turned: u32 = steps().positions(|steps| steps > 0).map(|knob| 1 << knob).sum();

        Distance { changes: turned.count_ones(), steps: steps().sum(), turned, picks: picks.clone() }
    }

    /// Whether `other` makes every change that this does.
    pub fn is_part_of(&self, other: &Distance) -> bool {
        (0..self.picks.len())
            .all(|knob| self.turned & 1 << knob == 0 || self.picks[knob] == other.picks[knob])
    }

    /// Whether this is nearer than `other`, and turns no knob that `other` leaves alone.
    pub fn outshines(&self, other: &Distance) -> bool {
        self.turned & !other.turned == 0 && self < other
    }
}

/// The candidate that is nearest to the rules as given.
pub fn nearest(knobs: &[Knob]) -> Picks {
    knobs.iter().map(|knob| knob.steps.iter().position_min().unwrap_or(0)).collect()
}

pub fn count(knobs: &[Knob]) -> f64 {
    knobs.iter().map(|knob| knob.values.len() as f64).product()
}

pub fn all(knobs: &[Knob]) -> impl Iterator<Item = Picks> {
    knobs.iter().map(|knob| 0..knob.values.len()).multi_cartesian_product()
}

/// `centre` with one knob at `place`.
pub fn turned(centre: &Picks, knob: usize, place: usize) -> Picks {
    let mut picks = centre.clone();
    picks[knob] = place;
    picks
}

/// The candidates that differ from `centre` in just `changes` knobs.
pub fn shell<'a>(knobs: &'a [Knob], centre: &'a Picks, changes: usize) -> impl Iterator<Item = Picks> + 'a {
    (0..knobs.len()).combinations(changes).flat_map(move |chosen| {
        let others =
            |&knob: &usize| (0..knobs[knob].values.len()).filter(move |&place| place != centre[knob]);
        let all_places = chosen.iter().map(others).multi_cartesian_product();

        all_places.map(move |places| {
            chosen
                .iter()
                .zip(places)
                .fold(centre.clone(), |picks, (&knob, place)| turned(&picks, knob, place))
        })
    })
}
