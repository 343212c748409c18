//! The ratings in plain words.

use itertools::Itertools;

use super::analyse::{Ranking, Rated};
use super::field::{COMMON_ARMORS, SKILL, Setting, Terrain};
use super::items::Class;
use super::limits::Limit;
use super::market::{FairPrice, Verdict, Ware};
use crate::claim::Claim;
use crate::prose::{any_listed, capitalized, counted, grouped, listed};
use crate::stats::Estimate;
use crate::study::parts::Conclusion;
use crate::study::parts::words::wording::whole;

pub fn price(credits: i32) -> String {
    format!("Cr{}", grouped(credits.unsigned_abs()))
}

/// To two digits, which is all that it has earned.
pub fn fair_price(fair: FairPrice) -> String {
    let unit = libm::exp10((libm::log10(fair.credits).floor() - 1.0).max(0.0));
    let amount = price(((fair.credits / unit).round() * unit) as i32);

    fair.bound.map_or(amount.clone(), |bound| format!("{bound} {amount}"))
}

fn armor(name: &str) -> &str {
    if name == "none" { "no armor" } else { name }
}

/// "the cutlass", "cloth", "no armor"
fn called(class: Class, name: &str) -> String {
    if class == Class::Armor { armor(name).to_string() } else { format!("the {name}") }
}

/// An item that the user asks about, among its class.
#[derive(Clone, Copy)]
pub struct Review<'a> {
    pub item: &'a Rated,
    pub ranking: &'a Ranking,
    pub z: f64,
}

impl Review<'_> {
    fn name(self) -> String {
        called(self.item.class, &self.item.name)
    }

    fn beats_the_stock(self) -> bool {
        let best = self.ranking.rivals(self.item).next();
        best.is_some_and(|best| self.item.rating.minus(best.rating).clearly_more(self.z))
    }

    fn loses_to_the_stock(self) -> bool {
        let worst = self.ranking.rivals(self.item).next_back();
        worst.is_some_and(|worst| self.item.rating.minus(worst.rating).clearly_less(self.z))
    }

    fn limit(self, limit: &Limit) -> String {
        let chance = |chance: f64| whole(Estimate::share(chance, None));

        match limit {
            Limit::NeverWounds(armors) if armors.len() == COMMON_ARMORS.len() => {
                "never wounds with a first attack".into()
            }
            Limit::NeverWounds(armors) => {
                format!(
                    "never wounds anyone in {} with a first attack",
                    armors.iter().map(|name| armor(name)).join(" or ")
                )
            }
            Limit::AloneGetsThrough { armor, chance: own, others } => format!(
                "is the only {} that gets through {armor} (a first attack wounds in {}, and any other's in {} at best)",
                self.item.class.noun(),
                chance(*own),
                chance(*others)
            ),
            Limit::Proof(class) => {
                format!("is proof against the first attack of every stock {}", class.noun())
            }
        }
    }

    /// What a playtester would flag, price apart. Each goes after the item's name.
    fn flags(self) -> Vec<String> {
        let stock = format!("every stock {}", self.item.class.noun());
        let is_armor = self.item.class == Class::Armor;

        itertools::chain!(
            self.beats_the_stock().then(|| format!("beats {stock}")),
            self.loses_to_the_stock()
                .then(|| format!("is worse than {}", if is_armor { "no armor" } else { &stock })),
            self.item.limits.iter().flatten().take(3).map(|limit| self.limit(limit)),
        )
        .collect()
    }

    /// It goes after the item's name too.
    fn mispricing(self) -> Option<String> {
        let [low, high] = self.item.fair?.spread.map(|credits| price(credits.round() as i32));
        let own = price(self.item.price()?);

        match self.item.judged()? {
            Verdict::Overpriced => Some(format!(
                "is overpriced at {own}, since no stock one up to about its strength costs over {high}"
            )),
            Verdict::Bargain => Some(format!(
                "is a bargain at {own}, since no stock one from about its strength up costs under {low}"
            )),
            _ => None,
        }
    }

    /// The answer has said what it can of the price of an item that `is_alone`.
    pub fn finding(self, is_alone: bool) -> Option<Claim> {
        let all = any_listed(self.flags().into_iter().chain(self.mispricing().filter(|_| !is_alone)), 5)?;
        let ways = itertools::chain!(
            self.beats_the_stock().then_some(1.0),
            self.loses_to_the_stock().then_some(-1.0)
        );
        let tests = ways.flat_map(|way| {
            self.ranking.rivals(self.item).map(move |it| (self.item.lead() - it.lead()).goes(way, 0.0))
        });

        Some(Claim::new(capitalized(&format!("{} {all}.", self.name())), tests))
    }

    /// Where it stands among the stock, for its row of a table.
    pub fn remarks(self) -> String {
        let Review { item, ranking, .. } = self;
        let with_price = |name: &str, credits: i32| format!("{name} ({})", price(credits));

        let like = ranking.most_like(item).map(|like| match like.price() {
            Some(credits) if like.rating.value == item.rating.value => {
                format!("The same as {}.", with_price(&called(like.class, &like.name), credits))
            }
            _ => format!("Most like {}.", called(like.class, &like.name)),
        });

        let [below, above] = ranking.market.neighbours(item.rating.value);
        let next = |way: &str, ware: Option<&Ware>| {
            ware.map(|it| format!("Just {way} it: {}.", with_price(&it.name, it.price)))
        };
        let flags = any_listed(self.flags(), 5).map(|flags| format!("It {flags}."));

        itertools::chain!(like, next("above", above), next("below", below), flags).join(" ")
    }

    fn conclusion(self) -> [String; 2] {
        let Review { item, ranking, .. } = self;
        let among = counted(ranking.items.len(), item.class.noun());
        let lead = format!(
            "{} has rank {} of {among}, with a rating of {}.",
            self.name(),
            item.rank(),
            whole(item.rating)
        );

        let own = item.price().map(price).unwrap_or_default();
        let verdict = match item.judged() {
            Some(Verdict::Fair) => format!(", and {own} is within what the stock asks for such strength"),
            Some(Verdict::Overpriced) => format!(", and at {own} it is overpriced"),
            Some(Verdict::Bargain) => format!(", and at {own} it is a bargain"),
            Some(Verdict::Beyond) => format!(", and the stock has nothing like it to judge {own} by"),
            None => String::new(),
        };
        [
            lead,
            item.fair
                .map_or(String::new(), |fair| format!("Its fair price is {}{verdict}.", fair_price(fair))),
        ]
    }
}

fn of_several(reviews: &[Review]) -> [String; 2] {
    let count = |holds: &dyn Fn(&Review) -> bool, one: &str, several: &str| match reviews
        .iter()
        .filter(|it| holds(it))
        .count()
    {
        0 => None,
        1 => Some(format!("1 {one}")),
        count => Some(format!("{count} {several}")),
    };
    let judged = |verdict, one, several| count(&|it| it.item.judged() == Some(verdict), one, several);

    let lead = match count(
        &|it| it.beats_the_stock(),
        "beats all stock gear of its class",
        "beat all stock gear of their class",
    ) {
        Some(best) => format!("of these {} items, {best}.", reviews.len()),
        None => format!("none of these {} items clearly beats all stock gear of its class.", reviews.len()),
    };
    let prices = itertools::chain!(
        judged(Verdict::Overpriced, "is overpriced", "are overpriced"),
        judged(Verdict::Bargain, "is a bargain", "are bargains"),
        judged(Verdict::Fair, "is fair", "are fair"),
        judged(Verdict::Beyond, "lies beyond the stock", "lie beyond the stock"),
        count(&|it| it.item.judged().is_none(), "has none yet", "have none yet"),
    );
    [lead, format!("As for their prices, {}.", listed(prices, 5))]
}

fn of_the_stock(rankings: &[Ranking]) -> [String; 2] {
    let best = rankings.iter().map(Ranking::first);
    let best = best.map(|it| {
        format!("{} among {}s ({})", called(it.class, &it.name), it.class.noun(), whole(it.rating))
    });

    [
        format!("the highest ratings of the stock are for {}.", listed(best, 3)),
        "Add a weapon or an armor of your own, and it is rated among them.".to_string(),
    ]
}

/// Of one case of the scenario.
pub fn conclusion<'a>(rankings: &'a [Ranking], reviews: &[Review<'a>]) -> Conclusion<'a> {
    let [lead, detail] = match reviews {
        [] => of_the_stock(rankings),
        [alone] => alone.conclusion(),
        _ => of_several(reviews),
    };

    let item = reviews.first().map_or(rankings[0].first(), |review| review.item);
    Conclusion { entry: &item.odds().entry, lead: lead.into(), detail: Some(detail.into()) }
}

/// Who fought whom, and where.
pub fn field(items: &[&Rated]) -> String {
    let is_ranged = |item: &&&Rated| item.odds().entry.case.method.profile().has_range;
    let settings = items.iter().filter(is_ranged).flat_map(|item| &item.fights).map(|&(setting, _)| setting);

    let ranges = settings.unique_by(|it| it.arms).map(|Setting { arms, terrain, .. }| {
        let counts =
            crate::rules::Range::ALL.into_iter().zip(terrain.encounters()).filter(|&(_, count)| count > 0);
        let place = if terrain == Terrain::Open { "in the open" } else { "indoors" };
        let counts =
            listed(counts.map(|(range, count)| format!("{count} at {}", range.word().replace('-', " "))), 5);

        format!("Fights with {}s are {place}, where of 36 there begin {counts} range.", arms.noun())
    });
    let of_armors = items
        .iter()
        .any(|item| item.class == Class::Armor && item.fights.iter().any(|(it, _)| it.arms == Class::Gun));

    itertools::chain!(
        [format!(
            "A rating is the win rate of an item's owner. Both fighters are rolled up for every fight, with skill {SKILL}. \
            But for the item, each has any stock weapon of one class, and wears {}.",
            COMMON_ARMORS.map(armor).join(" or ")
        )],
        ranges,
        of_armors.then(|| "An armor has half of its fights with each class.".to_string()),
    )
    .join(" ")
}
