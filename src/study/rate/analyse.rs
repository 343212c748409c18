//! Each item's rating, its rank, its fair price, and how it stands among the stock.

use std::collections::HashMap;

use itertools::Itertools;

use super::Rate;
use super::field::Setting;
use super::items::{Class, Source, is_natural};
use super::limits::Limit;
use super::market::{FairPrice, Market, Verdict, Ware};
use super::plan::Bout;
use crate::claim::Sum;
use crate::order::Order;
use crate::rules::Side;
use crate::stats::{Estimate, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::Labelled;
use crate::study::odds::{Odds, Share};

/// The answer to [`Rate`].
pub struct Ratings {
    pub(super) rankings: Vec<Ranking>,
    /// A finding must be clear at this.
    pub(super) z: f64,
}

/// One class in one case of the scenario, the best first.
pub(super) struct Ranking {
    pub items: Vec<Rated>,
    pub market: Market,
}

/// One weapon or armor: a row of ratings.csv.
#[derive(Clone, Debug)]
pub struct Rated {
    pub(super) name: String,
    pub(super) class: Class,
    pub(super) source: Source,
    pub(super) fights: Vec<(Setting, Odds)>,
    pub(super) rating: Estimate,
    rank: usize,
    pub(super) fair: Option<FairPrice>,
    /// Only an item that the user asks about has these.
    pub(super) limits: Option<Vec<Limit>>,
}

impl Rated {
    fn of(bouts: &[Labelled<Bout>], limits: Option<Vec<Limit>>) -> Rated {
        let Bout { class, name, source, .. } = bouts[0].label.clone();
        let fights = bouts.iter().map(|bout| (bout.label.setting, bout.odds.clone())).collect_vec();
        let scores =
            fights.iter().map(|(setting, odds)| (odds.figures.score(Side::A), setting.weight().into()));

        Rated { rating: Estimate::blend(scores), name, class, source, fights, rank: 0, fair: None, limits }
    }

    /// Its name. The original of an amended item has `(stock)` after it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// `melee`, `gun` or `armor`.
    pub fn class(&self) -> &str {
        self.class.word()
    }

    /// The method that it was rated by.
    pub fn method(&self) -> &str {
        self.odds().method()
    }

    /// Its owner's wins, and half of the draws.
    pub fn rating(&self) -> Share {
        Share::of(self.rating)
    }

    /// Its place in its class, from 1. Equals share one.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// What it costs, if its chart says.
    pub fn price(&self) -> Option<i32> {
        let owner = &self.odds().entry.case.sides[Side::A][0];
        if self.class == Class::Armor { owner.armor.price } else { owner.weapon.price }
    }

    /// What stock gear of its rating costs. Beyond the stock's ends, that is only a bound.
    pub fn fair_price(&self) -> Option<f64> {
        self.fair.map(|fair| fair.credits)
    }

    /// If it has a price: `fair`, `overpriced`, `bargain`, or `beyond the stock`.
    pub fn verdict(&self) -> Option<&str> {
        self.judged().map(Verdict::word)
    }

    /// To go without armor costs nothing, and is no bargain.
    pub(super) fn judged(&self) -> Option<Verdict> {
        let price = self.price().filter(|&price| price > 0 || self.source != Source::Stock)?;
        Some(self.fair?.verdict(price))
    }

    /// Of its first fight, which stands for it in all that they share.
    pub(super) fn odds(&self) -> &Odds {
        &self.fights[0].1
    }

    /// Its rating less a half, for the test of a claim.
    pub(super) fn lead(&self) -> Sum {
        Sum::blend(self.fights.iter().map(|(setting, odds)| (odds.lead(Side::A), setting.weight().into())))
    }

    pub(super) fn is_subject(&self) -> bool {
        self.limits.is_some()
    }

    fn is_yardstick(&self) -> bool {
        self.source == Source::Stock && (self.class == Class::Armor || !is_natural(&self.name))
    }

    /// How differently the two fare, fight by fight.
    fn unlikeness(&self, other: &Rated) -> f64 {
        let score = |odds: &Odds| odds.figures.score(Side::A).value;
        let pairs = self.fights.iter().zip(&other.fights);

        pairs
            .map(|((setting, own), (_, its))| f64::from(setting.weight()) * (score(own) - score(its)).powi(2))
            .sum()
    }
}

impl Ranking {
    fn of(mut items: Vec<Rated>) -> Ranking {
        let amended =
            items.iter().filter(|it| it.source == Source::Amended).map(|it| it.name.clone()).collect_vec();
        for original in items.iter_mut().filter(|it| it.source == Source::Stock && amended.contains(&it.name))
        {
            original.name += " (stock)";
        }

        let ware = |item: &Rated| {
            let price = item.price().filter(|&price| price > 0 && item.is_yardstick())?;
            Some(Ware { name: item.name.clone(), rating: item.rating.value, price })
        };
        let market = Market::of(items.iter().filter_map(ware).collect());

        items.order_by(|one, other| other.rating.value.total_cmp(&one.rating.value));
        let ratings = items.iter().map(|item| item.rating.value).collect_vec();
        for item in &mut items {
            item.rank = 1 + ratings.partition_point(|&rating| rating > item.rating.value);
            item.fair = market.fair_price(item.rating.value);
        }
        Ranking { items, market }
    }

    pub fn first(&self) -> &Rated {
        &self.items[0]
    }

    pub fn subjects(&self) -> impl Iterator<Item = &Rated> {
        self.items.iter().filter(|item| item.is_subject())
    }

    /// The stock but for `item` itself, the best first.
    pub fn rivals<'a>(&'a self, item: &'a Rated) -> impl DoubleEndedIterator<Item = &'a Rated> {
        self.items.iter().filter(move |other| other.is_yardstick() && other.name != item.name)
    }

    pub fn most_like<'a>(&'a self, item: &'a Rated) -> Option<&'a Rated> {
        self.rivals(item).min_by(|one, other| item.unlikeness(one).total_cmp(&item.unlikeness(other)))
    }
}

impl Ratings {
    /// Every item: by the scenario's case, by class, and then the best first.
    pub fn all(&self) -> impl Iterator<Item = &Rated> {
        self.rankings.iter().flat_map(|ranking| &ranking.items)
    }

    pub(super) fn of(inquiry: &Inquiry<Rate>) -> Ratings {
        let limits: HashMap<_, _> = inquiry.memo.subjects.iter().map(|it| (it.place, &it.limits)).collect();
        let class_of = |bout: &Labelled<Bout>| (bout.odds.entry.group, bout.label.class);

        let ranking = |bouts: &[Labelled<Bout>]| {
            let items = bouts.chunk_by(|one, next| {
                (&one.label.name, one.label.source) == (&next.label.name, next.label.source)
            });
            let rated = |bouts: &[Labelled<Bout>]| {
                Rated::of(bouts, limits.get(&bouts[0].odds.entry.place).copied().cloned())
            };
            Ranking::of(items.map(rated).collect())
        };

        let rankings =
            inquiry.fought().chunk_by(|one, next| class_of(one) == class_of(next)).map(ranking).collect();
        Ratings { rankings, z: z_among(2 * limits.len()) }
    }
}
