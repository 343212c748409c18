//! The findings of a comparison, and whether each holds when an assumed rule is turned.

use itertools::Itertools;

use super::analyse::{Measure, Variant};
use super::plan::Name;
use crate::engine::detail::Item;
use crate::rules::{Harm, Side};
use crate::scenario::Figure;
use crate::stats::{Estimate, Z95};
use crate::study::inquiry::Labelled;
use crate::study::odds::Odds;
use crate::study::parts::words::size::{FELT, FELT_BOOKKEEPING, FELT_LENGTH};
use crate::study::rulings::Ruling;

words! {
    /// What a variant may change.
    Topic { Skill = "skill", Wins = "wins", Length = "length", Bookkeeping = "bookkeeping", Deaths = "deaths", Stalemates = "stalemates" }
}

/// `Little` is a change that is not clear, or too small to feel.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    More,
    Less,
    Little,
}

/// A change, and the least that would be felt.
#[derive(Clone, Copy)]
struct Reading {
    change: Estimate,
    felt: f64,
}

impl Reading {
    fn way(self, z: f64) -> Way {
        match self.change.interval_at(z) {
            _ if self.change.value.abs() < self.felt => Way::Little,
            [low, _] if low > 0.0 => Way::More,
            [_, high] if high < 0.0 => Way::Less,
            _ => Way::Little,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gist {
    /// Side a's lead in the first variant.
    Favourite,
    Change(Topic),
}

impl Gist {
    fn read(self, variant: &Variant) -> Option<Reading> {
        let Gist::Change(topic) = self else {
            let score = variant.odds.figures.score(Side::A);
            return Some(Reading {
                change: Estimate::with_error(score.value - 0.5, score.error()),
                felt: FELT,
            });
        };

        let measure = match topic {
            Topic::Skill => Measure::Skill,
            Topic::Wins => Measure::WinRate,
            Topic::Length => Measure::Summary(Figure::Length),
            Topic::Bookkeeping => Measure::AFight(Item::Marks),
            Topic::Deaths => Measure::Harm(Harm::Dead),
            Topic::Stalemates => Measure::Summary(Figure::Stalemate),
        };
        let change = variant.change(measure)?;
        let now = variant.figure(measure)?.value;

        let felt = match topic {
            Topic::Length => FELT_LENGTH * now,
            Topic::Bookkeeping => FELT_BOOKKEEPING * (now - change.value()),
            _ => FELT,
        };
        Some(Reading { change: Estimate::with_error(change.value(), change.half_width() / Z95), felt })
    }
}

/// Something that is so of one variant or of several, and how it fares under each ruling.
pub struct Tested {
    pub gist: Gist,
    pub way: Way,
    pub variants: Vec<Variant>,
    pub rulings: Vec<Trial>,
}

pub struct Trial {
    pub ruling: Ruling,
    pub holds: bool,
}

impl Tested {
    pub fn overturned_by(&self) -> impl Iterator<Item = &Ruling> {
        self.rulings.iter().filter(|trial| !trial.holds).map(|trial| &trial.ruling)
    }
}

/// The turned cases of one of the scenario's.
struct Turned<'a> {
    by_ruling: Vec<&'a [Labelled<Name>]>,
    z: f64,
}

impl Turned<'_> {
    /// A finding is overturned only by a ruling that clearly moves its figure, so that none falls to the dice alone.
    fn holds(&self, gist: Gist, variant: &Variant, cases: &[Labelled<Name>], first_name: &str) -> bool {
        let turned = |name: &str, given: &Odds| {
            cases.iter().find(|case| case.label.variant == name).map_or(given, |case| &case.odds).clone()
        };
        let odds = turned(variant.name(), &variant.odds);
        let turned = Variant { odds, first: turned(first_name, &variant.first), ..variant.clone() };

        gist.read(variant).zip(gist.read(&turned)).is_none_or(|(given, turned)| {
            given.way(self.z) == turned.way(self.z) || !turned.change.minus(given.change).is_clear(self.z)
        })
    }

    /// None unless all of `variants` go the same way.
    fn test(&self, gist: Gist, variants: &[Variant], first_name: &str) -> Option<Tested> {
        let ways = variants.iter().map(|variant| Some(gist.read(variant)?.way(self.z)));
        let way = ways.clone().all_equal_value().ok()??;

        let trial = |cases: &&[Labelled<Name>]| {
            let holds = variants.iter().all(|variant| self.holds(gist, variant, cases, first_name));
            Some(Trial { ruling: cases[0].label.ruling()?.clone(), holds })
        };
        Some(Tested {
            gist,
            way,
            variants: variants.to_vec(),
            rulings: self.by_ruling.iter().filter_map(trial).collect(),
        })
    }
}

/// For the `variants` of one of the scenario's cases, with its `turned` ones.
pub fn test_all(variants: &[Variant], turned: &[Labelled<Name>], z: f64) -> Vec<Tested> {
    let Some((first, later)) = variants.split_first() else { return Vec::new() };
    let by_ruling = turned.chunk_by(|one, next| one.label.ruling() == next.label.ruling()).collect();
    let turned = Turned { by_ruling, z };
    let test = |gist, variants: &[Variant]| turned.test(gist, variants, first.name());

    let of_topic = |topic: Topic| {
        let gist = Gist::Change(topic);
        let together = later.iter().all(Variant::brings_pools).then(|| test(gist, later)).flatten();
        together
            .map_or_else(|| later.chunks(1).filter_map(|alone| test(gist, alone)).collect(), |it| vec![it])
    };
    let favourite = first.odds.favourite(z).and_then(|_| test(Gist::Favourite, &variants[..1]));

    Topic::ALL.into_iter().flat_map(of_topic).chain(favourite.filter(|it| it.way != Way::Little)).collect()
}
