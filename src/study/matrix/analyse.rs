//! What a matrix comes to.

use std::ops::Range;

use itertools::Itertools;

use super::Matrix;
use super::bargains::{Outclassed, Ware};
use super::heatmap::{Cell, Heatmap};
use crate::order::Ordered;
use crate::rules::character::armor::ArmorModel;
use crate::rules::{Harm, Side};
use crate::run::FirstThrows;
use crate::stats::{Difference, Estimate, z_among, z_among_pairs};
use crate::study::Inquiry;
use crate::study::inquiry::AnyInquiry;
use crate::study::odds::Odds;
use crate::study::parts::MOST_GROUPS;
use crate::study::rate::is_natural;

/// A report draws this many heatmaps.
pub const MOST_SHEETS: usize = 10;

/// The answer to [`Matrix`].
pub struct Cells {
    cells: Vec<Cell>,
    pub(super) heatmaps: Vec<Heatmap>,
    pub(super) findings: Findings,
}

pub(super) enum Findings {
    AgainstArmor {
        contrasts: Vec<Contrast>,
        cases: Vec<OfCase>,
    },
    /// A ranking for each heatmap.
    Duels(Vec<Ranking>),
}

/// A heatmap against an earlier one at the same range, which differs in the method or in a varied key.
pub(super) struct Contrast {
    pub heatmap: usize,
    pub base: usize,
    /// A change must be clear at this.
    pub z: f64,
    pub compared: usize,
    pub clear: usize,
    pub largest: Option<(Cell, Difference)>,
}

/// What holds of one case of the scenario, over its ranges.
pub(super) struct OfCase {
    pub heatmaps: Range<usize>,
    pub never_wounds: Vec<Against>,
    pub worse_than_none: Vec<Against>,
    /// By [`Ware`].
    pub outclassed: [Vec<Outclassed>; 2],
    pub protection: Vec<Protection>,
}

/// An armor, and the weapons against which something holds of it.
pub(super) struct Against {
    pub armor: String,
    pub weapons: Vec<String>,
}

/// The points of a first throw that an armor stops. Where its AV and its column overlap, each gets half.
pub(super) struct Protection {
    pub armor: String,
    pub damage_with_none: f64,
    pub by_value: f64,
    pub by_column: f64,
}

#[derive(Clone)]
pub(super) struct Scored {
    pub weapon: String,
    pub score: Estimate,
}

/// Weapons, the best first.
pub(super) struct Ranking(pub Vec<Scored>);

impl Cells {
    /// Every cell: by the scenario's case, the range, the weapon, the armor and the foe's weapon.
    pub fn all(&self) -> &[Cell] {
        &self.cells
    }

    pub(super) fn of(inquiry: &Inquiry<Matrix>) -> Cells {
        let labelled = inquiry.labels().iter().cloned().zip(inquiry.entries());
        let cells =
            labelled.map(|(kit, entry)| Cell { kit, odds: Odds::of(entry.clone()), entry }).collect_vec();
        let heatmaps = Heatmap::all(&cells);

        let findings = if inquiry.memo.duel {
            Findings::Duels(heatmaps.iter().map(Ranking::of_duels).collect())
        } else {
            let contrasts = contrasts(&heatmaps[..heatmaps.len().min(MOST_SHEETS)]);
            Findings::AgainstArmor { contrasts, cases: cases(&heatmaps, z_among(cells.len())) }
        };

        Cells { cells, heatmaps, findings }
    }
}

impl Ranking {
    fn new(heatmap: &Heatmap, score: impl Fn(&str) -> Option<Estimate>) -> Ranking {
        let scored = heatmap
            .weapons
            .iter()
            .filter_map(|weapon| Some(Scored { score: score(weapon)?, weapon: weapon.clone() }));
        Ranking(scored.ordered_by(|x, y| y.score.value.total_cmp(&x.score.value)).collect())
    }

    /// By side a's wins, on average over the armors.
    pub fn against_armor(heatmap: &Heatmap) -> Ranking {
        Ranking::new(heatmap, |weapon| Ware::Weapon.mean_effect(heatmap, weapon))
    }

    /// Just the weapons that people carry, if there are two or more.
    pub fn carried(&self) -> Ranking {
        let carried = self.0.iter().filter(|it| !is_natural(&it.weapon)).cloned().collect_vec();
        Ranking(if carried.len() > 1 { carried } else { self.0.clone() })
    }

    /// What one of its weapons is, if it is a part of `all`.
    pub fn noun_among(&self, all: &Ranking) -> &'static str {
        if self.0.len() < all.0.len() { "weapon that people carry" } else { "weapon" }
    }

    /// Each weapon is scored from both seats, so that a difference between the fighters cancels out.
    fn of_duels(heatmap: &Heatmap) -> Ranking {
        let score = |a: &str, b: &str, side| Some(heatmap.cell(a, b)?.odds()?.figures.score(side));

        Ranking::new(heatmap, |weapon| {
            let foes = || heatmap.columns.iter().filter(|foe| *foe != weapon);
            let as_a = foes().filter_map(|foe| score(weapon, foe, Side::A));
            let as_b = foes().filter_map(|foe| score(foe, weapon, Side::B));
            Estimate::average(as_a.chain(as_b))
        })
    }

    fn differ(&self, one: &Scored, other: &Scored) -> bool {
        one.score.minus(other.score).is_clear(z_among_pairs(self.0.len()))
    }

    /// The best and the worst, if they clearly differ.
    pub fn extremes(&self) -> Option<[&Scored; 2]> {
        let [best, .., worst] = &self.0[..] else { return None };
        self.differ(best, worst).then_some([best, worst])
    }

    /// "pike or halberd", for `one` and the weapons that cannot be told from it.
    pub fn names_like(&self, one: &Scored) -> String {
        let level = self.0.iter().filter(|other| !self.differ(other, one)).map(|other| &other.weapon);
        itertools::chain!([&one.weapon], level).unique().take(3).join(" or ")
    }
}

/// How much more often side a wins in a cell of `heatmap` than in that of `base`.
pub(super) fn change(heatmap: &Heatmap, base: &Heatmap, weapon: &str, armor: &str) -> Option<Difference> {
    Some(heatmap.a_win(weapon, armor)?.minus(base.a_win(weapon, armor)?))
}

fn contrasts(heatmaps: &[Heatmap]) -> Vec<Contrast> {
    let base_of = |at: usize| {
        let own = heatmaps[at].first();
        let earlier = || {
            (0..at)
                .map(|other| (other, heatmaps[other].first()))
                .filter(|(_, other)| other.kit.range == own.kit.range)
        };
        let by_method = earlier().find(|(_, other)| other.entry.values == own.entry.values);
        let by_value = earlier().find(|(_, other)| other.entry.case.method == own.entry.case.method);
        by_method.or(by_value).map(|(base, _)| (at, base))
    };
    let pairs = (0..heatmaps.len()).filter_map(base_of).collect_vec();
    let z = z_among(pairs.iter().map(|&(heatmap, _)| heatmaps[heatmap].cells.len()).sum());

    let contrast = |(heatmap, base): (usize, usize)| {
        let of_cell = |cell: &Cell| {
            Some((cell.clone(), change(&heatmaps[heatmap], &heatmaps[base], cell.weapon(), cell.armor())?))
        };
        let changes = heatmaps[heatmap].cells.iter().filter_map(of_cell).collect_vec();
        let clear = || changes.iter().filter(|(_, change)| change.is_clear(z));
        let largest = clear().max_by(|(_, one), (_, other)| one.cmp_size(*other)).cloned();

        Contrast { heatmap, base, z, compared: changes.len(), clear: clear().count(), largest }
    };
    pairs.into_iter().map(contrast).collect()
}

fn cases(all: &[Heatmap], z: f64) -> Vec<OfCase> {
    let mut cases: Vec<OfCase> = Vec::new();

    for heatmaps in
        all.chunk_by(|one, other| one.first().entry.group == other.first().entry.group).take(MOST_GROUPS)
    {
        let start = cases.last().map_or(0, |last| last.heatmaps.end);
        cases.push(OfCase {
            heatmaps: start..start + heatmaps.len(),
            never_wounds: by_armor(heatmaps, |weapon, armor| never_wounds(heatmaps, weapon, armor)),
            worse_than_none: by_armor(heatmaps, |weapon, armor| {
                heatmaps.iter().any(|heatmap| is_worse_than_none(heatmap, weapon, armor, z))
            }),
            outclassed: Ware::ALL.map(|ware| ware.outclassed(heatmaps)),
            protection: heatmaps[0]
                .columns
                .iter()
                .filter_map(|armor| Protection::of(heatmaps, armor))
                .collect(),
        });
    }

    cases
}

fn by_armor(heatmaps: &[Heatmap], holds: impl Fn(&str, &str) -> bool) -> Vec<Against> {
    let against = |armor: &String| Against {
        armor: armor.clone(),
        weapons: heatmaps[0].weapons.iter().filter(|weapon| holds(weapon, armor)).cloned().collect(),
    };

    heatmaps[0].columns.iter().map(against).filter(|against| !against.weapons.is_empty()).collect()
}

/// A first throw is a fighter's best, short of odd house rules; the fights themselves must bear it out.
fn never_wounds(heatmaps: &[Heatmap], weapon: &str, armor: &str) -> bool {
    let is_harmless = |cell: &Cell| {
        let harms =
            |odds: &Odds| Harm::ALL.into_iter().any(|harm| odds.figures.harm(Side::B, harm).value > 0.0);
        cell.odds().is_some_and(|odds| !harms(odds))
            && cell.first_throw().is_some_and(|throw| throw.wound_chance == 0.0)
    };

    let mut cells = heatmaps
        .iter()
        .filter_map(|heatmap| heatmap.cell(weapon, armor))
        .filter(|cell| cell.entry.is_fought())
        .peekable();
    cells.peek().is_some() && cells.all(is_harmless)
}

fn is_worse_than_none(heatmap: &Heatmap, weapon: &str, armor: &str, z: f64) -> bool {
    let both = heatmap.a_win(weapon, armor).zip(heatmap.a_win(weapon, "none"));
    both.is_some_and(|(worn, bare)| worn.minus(bare).clearly_more(z))
}

impl Protection {
    /// On average over the weapons, if it stops anything where both count.
    fn of(heatmaps: &[Heatmap], armor: &str) -> Option<Protection> {
        let cells = heatmaps
            .iter()
            .flat_map(|heatmap| heatmap.weapons.iter().filter_map(|weapon| heatmap.cell(weapon, armor)));
        let has_both = |cell: &&Cell| cell.entry.case.armor_model() == ArmorModel::Penetration;
        let throws = cells.filter(has_both).filter_map(|cell| cell.entry.first_throw).collect_vec();
        let mean =
            |damage: fn(&FirstThrows) -> f64| throws.iter().map(damage).sum::<f64>() / throws.len() as f64;

        let bare = mean(|throws| throws.stripped[0]);
        let with_value = mean(|throws| throws.stripped[1]);
        let with_column = mean(|throws| throws.stripped[2]);
        let with_both = mean(|throws| throws.odds.mean_damage);

        let by_value = (bare - with_value + with_column - with_both) / 2.0;
        let by_column = (bare - with_column + with_value - with_both) / 2.0;
        let stops_anything = by_value.abs() + by_column.abs() > 1e-9;
        stops_anything.then(|| Protection {
            armor: armor.to_string(),
            damage_with_none: bare,
            by_value,
            by_column,
        })
    }

    /// The percentage that is its AV, if it helps on the whole.
    pub fn percent_by_value(&self) -> Option<f64> {
        let stopped = self.by_value + self.by_column;
        (stopped > 1e-9).then(|| 100.0 * self.by_value / stopped)
    }
}
