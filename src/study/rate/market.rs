//! Fair prices: what stock gear of the same rating costs.

use serde::{Deserialize, Serialize};

use crate::order::Order;
use crate::stats::{Knot, Monotone};
use crate::study::parts::words::size::FELT;

/// A stock item that has a price. What is free says nothing of what things cost.
#[derive(Clone, Debug)]
pub struct Ware {
    pub name: String,
    pub rating: f64,
    pub price: i32,
}

words! {
    /// Beyond the stock's ends, the curve is only a bound.
    Bound { AtMost = "at most", AtLeast = "at least" }
}

words! {
    /// What a price is. One that is `Beyond` lies on a side that the stock sets no limit to.
    Verdict { Fair = "fair", Overpriced = "overpriced", Bargain = "bargain", Beyond = "beyond the stock" }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FairPrice {
    pub credits: f64,
    pub bound: Option<Bound>,
    /// The least that the stock asks for this strength or more, and the most for this strength or less. Each takes
    /// in the next ware on the other side, and any that is too near to feel the difference.
    pub spread: [f64; 2],
}

impl FairPrice {
    pub fn verdict(self, price: i32) -> Verdict {
        let [low, high] = self.spread;

        match self.bound {
            Some(Bound::AtMost) if f64::from(price) < low => Verdict::Beyond,
            Some(Bound::AtLeast) if f64::from(price) > high => Verdict::Beyond,
            _ if f64::from(price) < low => Verdict::Bargain,
            _ if f64::from(price) > high => Verdict::Overpriced,
            _ => Verdict::Fair,
        }
    }
}

/// The stock of one class.
pub struct Market {
    /// The weakest first.
    wares: Vec<Ware>,
    /// From a rating to the logarithm of a price.
    curve: Monotone,
}

impl Market {
    pub fn of(mut wares: Vec<Ware>) -> Market {
        wares.order_by(|one, other| one.rating.total_cmp(&other.rating));

        let points = wares.iter().map(|ware| Knot { x: ware.rating, y: libm::log(ware.price.into()) });
        Market { curve: Monotone::fit(points), wares }
    }

    /// The wares just below and just above `rating`.
    pub fn neighbours(&self, rating: f64) -> [Option<&Ware>; 2] {
        [
            self.wares.iter().rfind(|ware| ware.rating < rating),
            self.wares.iter().find(|ware| ware.rating > rating),
        ]
    }

    /// There is none without any ware.
    pub fn fair_price(&self, rating: f64) -> Option<FairPrice> {
        let credits = (100.0 * libm::exp(self.curve.at(rating)?)).round() / 100.0;
        let bound = match [self.wares.first()?, self.wares.last()?] {
            [weakest, _] if rating < weakest.rating => Some(Bound::AtMost),
            [_, strongest] if rating > strongest.rating => Some(Bound::AtLeast),
            _ => None,
        };

        let [below, above] = self.neighbours(rating).map(|ware| ware.map_or(rating, |ware| ware.rating));
        let [from, to] = [below.min(rating - FELT), above.max(rating + FELT)];
        let price = |ware: &Ware| f64::from(ware.price);
        let low = self.wares.iter().filter(|ware| ware.rating >= from).map(price).fold(credits, f64::min);
        let high = self.wares.iter().filter(|ware| ware.rating <= to).map(price).fold(credits, f64::max);

        Some(FairPrice { credits, bound, spread: [low, high] })
    }

    /// The rating and the price at each corner of the curve, from the weakest ware to the strongest.
    pub fn corners(&self) -> Vec<[f64; 2]> {
        let [first, last] = [self.wares.first(), self.wares.last()].map(|ware| ware.map(|ware| ware.rating));
        let ratings = itertools::chain!(first, self.curve.0.iter().map(|knot| knot.x), last);

        ratings.filter_map(|rating| Some([rating, self.fair_price(rating)?.credits])).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn market() -> Market {
        let wares = [(0.2, 10), (0.4, 400), (0.5, 100), (0.8, 1000)];
        Market::of(wares.map(|(rating, price)| Ware { name: String::new(), rating, price }).into())
    }

    #[test]
    fn the_curve_never_falls_and_is_a_bound_beyond_the_stock() {
        let fair: Vec<_> =
            (0..=100).map(|percent| market().fair_price(f64::from(percent) / 100.0).unwrap()).collect();
        assert!(fair.is_sorted_by_key(|fair| fair.credits));

        let known = [
            (10, 10.0, Some(Bound::AtMost)),
            (20, 10.0, None),
            (45, 200.0, None),
            (90, 1000.0, Some(Bound::AtLeast)),
        ];
        for (percent, credits, bound) in known {
            assert_eq!((fair[percent].credits, fair[percent].bound), (credits, bound));
        }
    }

    #[test]
    fn only_a_price_outside_the_stocks_own_is_judged() {
        let known = [
            (0.45, 100, Verdict::Fair),
            (0.45, 400, Verdict::Fair),
            (0.45, 99, Verdict::Bargain),
            (0.45, 401, Verdict::Overpriced),
            (0.9, 999, Verdict::Bargain),
            (0.9, 5000, Verdict::Beyond),
            (0.1, 11, Verdict::Overpriced),
            (0.1, 1, Verdict::Beyond),
        ];

        for (rating, price, verdict) in known {
            assert_eq!(market().fair_price(rating).unwrap().verdict(price), verdict, "{price} at {rating}");
        }
    }
}
