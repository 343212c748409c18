//! Each variant against the first, and which of the changes are clear.

use std::collections::HashMap;

use itertools::Itertools;

use super::Compare;
use super::holds::{self, Tested};
use super::plan::Name;
use crate::claim::Sum;
use crate::engine::detail::Item;
use crate::rules::{Harm, Side};
use crate::scenario::Figure;
use crate::stats::{Difference, Estimate, Z95, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::Labelled;
use crate::study::odds::{Change, Odds};
use crate::study::parts::MOST_GROUPS;
use crate::study::parts::outcomes::rewards;
use crate::study::parts::outcomes::verdict::Verdict;
use crate::study::parts::words::size::is_small;

/// What a fight costs at the table.
pub(super) const COSTS: [Item; 3] = [Item::Dice, Item::Marks, Item::Decisions];

/// What each variant is tested for: wins, length, stalemates and deaths.
const TESTS: usize = 4;

/// The answer to [`Compare`].
pub struct Comparison {
    pub(super) variants: Vec<Variant>,
    pub(super) findings: Vec<Finding>,
    /// Only where rulings are turned.
    pub(super) tested: Option<Vec<Tested>>,
}

/// One case of one variant: a row of compare.csv.
#[derive(Clone, Debug)]
pub struct Variant {
    pub(super) name: String,
    pub(super) odds: Odds,
    /// The first variant's case with the same varied keys.
    pub(super) first: Odds,
}

/// Something that is compared.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    Summary(Figure),
    UnderdogWins,
    /// Side a's.
    WinRate,
    /// What a level of it adds, where it is rolled.
    Skill,
    /// Both sides' shares, added.
    Harm(Harm),
    WinnerLeft,
    AFight(Item),
    ARound(Item),
}

/// A figure that has clearly changed.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub to: Estimate,
    pub by: Difference,
}

pub(super) enum Finding {
    First(Verdict),
    AgainstFirst(Box<Shifts>),
    /// What a variant makes of the one varied key, from its first value to its last.
    Reward {
        from: Odds,
        to: Odds,
        change: Option<Difference>,
    },
    /// Where in a sweep `variant` differs most from the first, if it clearly does.
    WidestGap {
        variant: Variant,
        widest: Option<(Odds, Difference)>,
    },
}

pub(super) struct Shifts {
    pub variant: Variant,
    /// Whose wins are followed: the underdog's, if there is one, unless only the other's change enough to feel.
    pub side: Side,
    pub wins: Option<Shift>,
    pub length: Option<Shift>,
    pub stalemates: Option<Shift>,
    pub deaths: Option<Shift>,
}

impl Variant {
    /// Such as `kb3-pools thrifty`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its own odds.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// How much more often side a wins than in the first variant.
    pub fn a_win_change(&self) -> Change {
        Change::of(self.change(Measure::Summary(Figure::AWin)).expect("every share exists"))
    }

    /// How many rounds longer a fight is than in the first variant. A stalemate counts as `max-rounds`.
    pub fn length_change(&self) -> Change {
        Change::of(self.change(Measure::Summary(Figure::Length)).expect("every case has a length"))
    }

    /// The same for just the fights that are decided, if both variants have some.
    pub fn mean_rounds_change(&self) -> Option<Change> {
        self.change(Measure::Summary(Figure::MeanRounds)).map(Change::of)
    }

    /// The dice that are thrown in a fight. Exact odds have no such figures.
    pub fn dice_per_fight(&self) -> Option<f64> {
        Some(self.figure(Measure::AFight(Item::Dice))?.value)
    }

    /// The numbers that are changed on the sheets in a fight.
    pub fn marks_per_fight(&self) -> Option<f64> {
        Some(self.figure(Measure::AFight(Item::Marks))?.value)
    }

    /// The choices that the players make in a fight.
    pub fn decisions_per_fight(&self) -> Option<f64> {
        Some(self.figure(Measure::AFight(Item::Decisions))?.value)
    }

    /// Its change in something, for the test of a claim.
    pub(super) fn sum(&self, of: impl Fn(&Odds) -> Sum) -> Sum {
        of(&self.odds) - of(&self.first)
    }

    pub(super) fn is_first(&self) -> bool {
        self.odds.entry.place == self.first.entry.place
    }

    /// The side that clearly wins less often in the first variant.
    pub(super) fn underdog(&self) -> Option<Side> {
        self.first.favourite(Z95).map(Side::other)
    }

    /// Whether it is the pool method, however that is played, against one without pools.
    pub(super) fn brings_pools(&self) -> bool {
        let has_pools = |odds: &Odds| odds.entry.case.method.profile().has_pools;
        has_pools(&self.odds) && !has_pools(&self.first) && self.name.starts_with(self.odds.method())
    }

    fn figure_in(&self, odds @ Odds { entry, figures }: &Odds, measure: Measure) -> Option<Estimate> {
        match measure {
            Measure::WinRate => Some(figures.score(Side::A)),
            Measure::Skill => rewards::of_skill(odds),
            Measure::Summary(figure) => figures.get(figure),
            Measure::UnderdogWins => Some(figures.win(self.underdog()?)),
            Measure::Harm(harm) => Some(figures.harm_in_all(harm)),
            Measure::WinnerLeft => Some(entry.detail.as_ref()?.a_fight(Item::WinnerLeft)?.scaled(1e-4)),
            Measure::AFight(item) => entry.detail.as_ref()?.a_fight(item),
            Measure::ARound(item) => entry.detail.as_ref()?.a_round(item),
        }
    }

    pub(super) fn figure(&self, measure: Measure) -> Option<Estimate> {
        self.figure_in(&self.odds, measure)
    }

    pub(super) fn change(&self, measure: Measure) -> Option<Difference> {
        let change = self.figure(measure)?.minus(self.figure_in(&self.first, measure)?);
        Some(if self.is_first() { Difference::NONE } else { change })
    }

    /// The change in a quantile of length, with the widest that its two intervals allow.
    pub(super) fn quantile_change(&self, share: f64) -> Option<Change> {
        let own = &self.odds.figures;
        let first = &self.first.figures;
        let [own_low, own_high] = own.quantile_interval(share, Z95)?;
        let [first_low, first_high] = first.quantile_interval(share, Z95)?;

        let [low, high] = if self.is_first() { [0, 0] } else { [own_low - first_high, own_high - first_low] };
        Some(Change {
            value: (own.quantile(share)? - first.quantile(share)?).into(),
            low: low.into(),
            high: high.into(),
        })
    }

    fn shifts(&self, z: f64) -> Shifts {
        let shift =
            |measure| Some(Shift { by: self.change(measure)?.if_clear(z)?, to: self.figure(measure)? });
        let is_felt =
            |side| shift(Measure::Summary(Figure::win(side))).is_some_and(|it| !is_small(it.by.value()));

        let is_adventure = self.odds.entry.case.is_adventure();
        let usual = self.underdog().filter(|_| !is_adventure).unwrap_or(Side::A);
        let side =
            if !is_adventure && !is_felt(usual) && is_felt(usual.other()) { usual.other() } else { usual };

        Shifts {
            variant: self.clone(),
            side,
            wins: shift(Measure::Summary(Figure::win(side))),
            length: shift(Measure::Summary(Figure::Length)),
            stalemates: shift(Measure::Summary(Figure::Stalemate)),
            deaths: shift(Measure::Harm(Harm::Dead)),
        }
    }
}

impl Comparison {
    /// Each case of each variant, the first variant's first.
    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    pub(super) fn of(inquiry: &Inquiry<Compare>) -> Comparison {
        let (given, turned): (Vec<_>, Vec<_>) =
            inquiry.fought().into_iter().partition(|case| case.label.ruling().is_none());

        let mut firsts = HashMap::new();
        let against_first = |Labelled { label, odds }: Labelled<Name>| {
            let first = firsts.entry(odds.entry.group).or_insert_with(|| odds.clone()).clone();
            Variant { name: label.variant, odds, first }
        };
        let variants: Vec<_> = given.into_iter().map(against_first).collect();

        let z = z_among(TESTS * variants.iter().filter(|variant| !variant.is_first()).count());
        let findings = match inquiry.record.keys.len() {
            0 => of_one_case(&variants, z),
            keys => of_sweep(&variants, keys),
        };

        let test_group = |group: usize| {
            let variants = variants.iter().filter(|it| it.odds.entry.group == group).cloned().collect_vec();
            let turned = turned.iter().filter(|it| it.odds.entry.group == group).cloned().collect_vec();
            holds::test_all(&variants, &turned, z)
        };
        let groups = variants.iter().map(|variant| variant.odds.entry.group).unique();
        let has_rulings = inquiry.labels().iter().any(|name| name.turned.is_some());
        let tested = has_rulings.then(|| groups.flat_map(test_group).collect());

        Comparison { variants, findings, tested }
    }
}

fn of_one_case(variants: &[Variant], z: f64) -> Vec<Finding> {
    let finding = |variant: &Variant| match variant.is_first() {
        true => Finding::First(Verdict::of(&variant.odds, z)),
        false => Finding::AgainstFirst(variant.shifts(z).into()),
    };

    variants.iter().map(finding).collect()
}

fn of_sweep(variants: &[Variant], keys: usize) -> Vec<Finding> {
    let z = z_among(variants.len());
    let each_variant = || variants.chunk_by(|one, other| one.name == other.name).take(2 * MOST_GROUPS);

    let rewards = each_variant().filter(|_| keys == 1).filter_map(|cases| reward(cases, z));
    rewards.chain(each_variant().filter_map(|cases| widest_gap(cases, z))).collect()
}

fn reward(cases: &[Variant], z: f64) -> Option<Finding> {
    let [from, .., to] = cases else { return None };
    let change = to.odds.figures.a_win().minus(from.odds.figures.a_win()).if_clear(z);

    Some(Finding::Reward { from: from.odds.clone(), to: to.odds.clone(), change })
}

fn widest_gap(cases: &[Variant], z: f64) -> Option<Finding> {
    let later = || cases.iter().filter(|case| !case.is_first());
    let gap =
        |case: &Variant| Some((case.odds.clone(), case.change(Measure::Summary(Figure::AWin))?.if_clear(z)?));
    let widest = later().filter_map(gap).max_by(|(_, one), (_, other)| one.cmp_size(*other));

    Some(Finding::WidestGap { variant: later().next()?.clone(), widest })
}
