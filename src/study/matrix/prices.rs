//! Fair prices: what the chart's other gear of the same effect costs.

use itertools::Itertools;

use super::bargains::Ware;
use super::heatmap::Heatmap;
use crate::order::Order;
use crate::stats::{Estimate, Knot, Monotone};

/// A curve through fewer prices says nothing.
pub const FEWEST_PRICES: usize = 5;
/// The effect must account for this much of the prices, each judged by a curve that has not seen it.
const LEAST_EXPLAINED: f64 = 0.25;

/// One weapon or armor.
pub struct Appraisal {
    pub name: String,
    pub price: Option<i32>,
    pub effect: Estimate,
    pub fair: Option<FairPrice>,
}

#[derive(Clone, Copy)]
pub struct FairPrice {
    pub credits: f64,
    /// The usual factor by which the other gear's prices lie off the curve, either way.
    pub spread: f64,
    pub reach: Reach,
}

/// Where an effect lies among those of the other priced gear.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Below,
    Among,
    Above,
}

/// How price goes with effect.
pub enum Relation {
    TooFewPrices,
    Loose,
    /// From an effect to the logarithm of a price.
    Curve(Monotone),
}

/// The weapons or the armors of one heatmap, from the least effect.
pub struct Market {
    pub relation: Relation,
    pub wares: Vec<Appraisal>,
}

impl FairPrice {
    pub fn interval(self) -> [f64; 2] {
        [self.credits / self.spread, self.credits * self.spread]
    }
}

impl Appraisal {
    /// What is free says nothing of what things cost.
    fn point(&self) -> Option<Knot> {
        let price = self.price.filter(|&price| price > 0)?;
        Some(Knot { x: self.effect.value, y: libm::log(price.into()) })
    }

    /// How many times its fair price it costs, if that lies beyond the spread. Past the end of the others' effects,
    /// the curve is only a bound.
    pub fn mispricing(&self) -> Option<f64> {
        let fair = self.fair?;
        let times = libm::exp(self.point()?.y) / fair.credits;

        let is_dear = times > fair.spread && fair.reach != Reach::Above;
        let is_cheap = times < 1.0 / fair.spread && fair.reach != Reach::Below;
        (is_dear || is_cheap).then_some(times)
    }
}

fn mean_square(values: impl Iterator<Item = f64>) -> f64 {
    let squares = values.map(|value| value * value).collect_vec();
    squares.iter().sum::<f64>() / squares.len() as f64
}

impl Market {
    pub fn of(ware: Ware, heatmap: &Heatmap) -> Market {
        let appraisal = |name: &String| {
            Some(Appraisal {
                name: name.clone(),
                price: ware.price(heatmap, name),
                effect: ware.mean_effect(heatmap, name)?,
                fair: None,
            })
        };
        Market::among(ware.names(heatmap).iter().filter_map(appraisal).collect())
    }

    fn among(mut wares: Vec<Appraisal>) -> Market {
        wares.order_by(|one, other| one.effect.value.total_cmp(&other.effect.value));
        let points = wares.iter().map(Appraisal::point).collect_vec();
        let priced = points.iter().flatten().copied().collect_vec();
        if priced.len() < FEWEST_PRICES {
            return Market { relation: Relation::TooFewPrices, wares };
        }

        let others = |place: usize| {
            points
                .iter()
                .enumerate()
                .filter(move |&(other, _)| other != place)
                .filter_map(|(_, point)| *point)
        };
        let fitted = |(place, ware): (usize, &Appraisal)| {
            Monotone::fit(others(place)).at(ware.effect.value).unwrap_or_default()
        };
        let fair = wares.iter().enumerate().map(fitted).collect_vec();
        let errors =
            points.iter().zip(&fair).map(|(point, fair)| point.map(|point| point.y - fair)).collect_vec();

        let mean = priced.iter().map(|point| point.y).sum::<f64>() / priced.len() as f64;
        let variance = mean_square(priced.iter().map(|point| point.y - mean));
        if mean_square(errors.iter().flatten().copied()) >= (1.0 - LEAST_EXPLAINED) * variance {
            return Market { relation: Relation::Loose, wares };
        }

        for (place, ware) in wares.iter_mut().enumerate().filter(|(_, ware)| ware.price != Some(0)) {
            let errors = errors
                .iter()
                .enumerate()
                .filter(|&(other, _)| other != place)
                .filter_map(|(_, error)| *error);
            let reach = match ware.effect.value {
                effect if others(place).all(|point| point.x < effect) => Reach::Above,
                effect if others(place).all(|point| point.x > effect) => Reach::Below,
                _ => Reach::Among,
            };
            ware.fair = Some(FairPrice {
                credits: libm::exp(fair[place]),
                spread: libm::exp(mean_square(errors).sqrt()),
                reach,
            });
        }
        Market { relation: Relation::Curve(Monotone::fit(priced)), wares }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn market(prices: &[i32]) -> Market {
        let ware = |(place, &price): (usize, &i32)| Appraisal {
            name: place.to_string(),
            price: Some(price),
            effect: Estimate::with_error(place as f64 / 10.0, 0.0),
            fair: None,
        };
        Market::among(prices.iter().enumerate().map(ware).collect())
    }

    #[test]
    fn a_fair_price_does_not_follow_the_wares_own() {
        for own in [20, 80, 300] {
            let ware = market(&[10, 20, 40, own, 160, 320, 640]).wares.swap_remove(3);

            assert!((ware.fair.unwrap().credits - 80.0).abs() < 1e-9);
            assert_eq!(ware.mispricing().is_some(), own != 80);
        }
    }

    #[test]
    fn prices_that_ignore_effect_give_no_figure() {
        for prices in [&[500, 10, 300, 20, 400, 15, 250][..], &[640, 320, 160, 80, 40], &[50; 6]] {
            let Market { relation, wares } = market(prices);
            assert!(matches!(relation, Relation::Loose) && wares.iter().all(|ware| ware.fair.is_none()));
        }
        assert!(matches!(market(&[0, 10, 20, 40, 80]).relation, Relation::TooFewPrices));
    }
}
