//! Price against effect, for weapons and for armors.

use itertools::{Itertools, iproduct};

use super::heatmap::{Cell, Heatmap};
use crate::order::{Order, Ordered};
use crate::rules::{Case, Range, Side};
use crate::stats::{Estimate, z_among_pairs};
use crate::study::parts::frame::handicaps::Shortfall;

/// A cheaper thing matches another where it is at most this much worse, beyond noise.
pub const MARGIN: f64 = 0.02;
/// Only so many wares are set against each other, since that takes the square of their number.
const MOST_COMPARED: usize = 200;

words! { Ware { Weapon = "weapon", Armor = "armor" } }

/// A ware that has a price and an effect.
pub struct Priced {
    pub name: String,
    pub price: i32,
    pub effect: Estimate,
    /// It clearly beats every cheaper best buy, and nothing at its own price is clearly better.
    pub is_best_buy: bool,
}

/// A ware that a cheaper one makes pointless.
pub struct Outclassed {
    pub name: String,
    pub by: String,
    /// That one does clearly better, at every range where this can be used. Otherwise it only matches it.
    pub is_dominated: bool,
}

impl Ware {
    pub(super) fn names(self, heatmap: &Heatmap) -> &[String] {
        if self == Ware::Weapon { &heatmap.weapons } else { &heatmap.columns }
    }

    /// What these wares are tried against.
    fn opponents(self, heatmap: &Heatmap) -> &[String] {
        if self == Ware::Weapon { &heatmap.columns } else { &heatmap.weapons }
    }

    fn cell<'a>(self, heatmap: &'a Heatmap, name: &str, against: &str) -> Option<&'a Cell> {
        if self == Ware::Weapon { heatmap.cell(name, against) } else { heatmap.cell(against, name) }
    }

    fn any_cell<'a>(self, heatmap: &'a Heatmap, name: &str) -> Option<&'a Cell> {
        self.cell(heatmap, name, &self.opponents(heatmap)[0])
    }

    pub(super) fn price(self, heatmap: &Heatmap, name: &str) -> Option<i32> {
        let sides = &self.any_cell(heatmap, name)?.entry.case.sides;
        if self == Ware::Weapon { sides[Side::A][0].weapon.price } else { sides[Side::B][0].armor.price }
    }

    /// How often its owner wins with a weapon, or avoids defeat in an armor.
    fn effect(self, heatmap: &Heatmap, name: &str, against: &str) -> Option<Estimate> {
        let a_win = self.cell(heatmap, name, against)?.a_win()?;
        Some(if self == Ware::Weapon { a_win } else { a_win.complement() })
    }

    pub(super) fn mean_effect(self, heatmap: &Heatmap, name: &str) -> Option<Estimate> {
        Estimate::average(
            self.opponents(heatmap).iter().filter_map(|against| self.effect(heatmap, name, against)),
        )
    }

    /// The cheapest first.
    pub(super) fn priced(self, heatmap: &Heatmap) -> Vec<Priced> {
        let priced = |name: &String| {
            Some(Priced {
                name: name.clone(),
                price: self.price(heatmap, name)?,
                effect: self.mean_effect(heatmap, name)?,
                is_best_buy: false,
            })
        };
        let mut wares = self.names(heatmap).iter().filter_map(priced).collect_vec();
        wares.order_by(|x, y| x.price.cmp(&y.price).then(y.effect.value.total_cmp(&x.effect.value)));

        let z = z_among_pairs(wares.len());
        let mut best: Option<&Priced> = None;
        for ware in &mut wares {
            let is_better = best.is_none_or(|best| ware.effect.minus(best.effect).clearly_more(z));
            let is_level = best
                .is_some_and(|best| best.price == ware.price && !ware.effect.minus(best.effect).is_clear(z));
            ware.is_best_buy = is_better || is_level;
            if is_better {
                best = Some(ware);
            }
        }

        wares
    }

    /// Whether `heatmaps` hold every range at which `name` can be used.
    fn is_tried_everywhere(self, heatmaps: &[Heatmap], name: &str) -> bool {
        let case = &self.any_cell(&heatmaps[0], name).unwrap_or(heatmaps[0].first()).entry.case;
        let is_usable =
            |range: &Range| self == Ware::Armor || case.reaches(&case.sides[Side::A][0], Some(*range));
        let is_tried = |range: Range| heatmaps.iter().any(|heatmap| heatmap.first().kit.range == Some(range));

        !case.method.profile().has_range || Range::ALL.into_iter().filter(is_usable).all(is_tried)
    }

    /// A bayonet is no match for a rifle, whatever it does at short range. Nor is a weapon that its tester cannot
    /// handle fairly judged.
    fn can_stand_in(self, heatmap: &Heatmap, rival: &str, name: &str) -> bool {
        let [Some(theirs), Some(own)] =
            [rival, name].map(|ware| Some(&self.any_cell(heatmap, ware)?.entry.case))
        else {
            return false;
        };
        let reaches = |case: &Case, range| case.reaches(&case.sides[Side::A][0], Some(range));

        self == Ware::Armor
            || Shortfall::of(own, &own.sides[Side::A][0]).is_none()
                && Range::ALL.into_iter().all(|range| reaches(theirs, range) || !reaches(own, range))
    }

    /// The least that `rival` surely leads `name` by in any cell of `name`, at `z`.
    fn least_lead(self, heatmaps: &[Heatmap], rival: &str, name: &str, z: f64) -> Option<f64> {
        let leads = iproduct!(heatmaps, self.opponents(&heatmaps[0])).filter_map(|(heatmap, against)| {
            let own = self.effect(heatmap, name, against)?;
            Some(
                self.effect(heatmap, rival, against)
                    .map_or(-1.0, |theirs| theirs.minus(own).interval_at(z)[0]),
            )
        });

        leads.min_by(f64::total_cmp)
    }

    /// Over the heatmaps of one case's ranges, the cheapest first.
    pub(super) fn outclassed(self, heatmaps: &[Heatmap]) -> Vec<Outclassed> {
        let with_price =
            self.names(&heatmaps[0]).iter().filter_map(|name| Some((name, self.price(&heatmaps[0], name)?)));
        let wares = with_price.take(MOST_COMPARED).ordered_by_key(|&(_, price)| price).collect_vec();
        // A claim about every cell needs no allowance for their number, only for the number of pairs.
        let z = z_among_pairs(wares.len());

        let outclassed = |&(name, price): &(&String, i32)| {
            let leading_by = |least: f64| {
                let mut cheaper =
                    wares.iter().filter(|&&(_, theirs)| theirs < price).map(|&(rival, _)| rival);
                cheaper.find(|rival| {
                    self.can_stand_in(&heatmaps[0], rival, name)
                        && self.least_lead(heatmaps, rival, name, z).is_some_and(|lead| lead > least)
                })
            };

            let dominating = leading_by(0.0).filter(|_| self.is_tried_everywhere(heatmaps, name));
            let by = dominating.or_else(|| leading_by(-MARGIN))?;
            Some(Outclassed { name: name.clone(), by: by.clone(), is_dominated: dominating.is_some() })
        };
        wares.iter().filter_map(outclassed).collect()
    }
}
