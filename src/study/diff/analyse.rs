//! Which figures moved, beyond what the dice alone would do.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use super::Diff;
use super::plan::{Matching, Pair, Version};
use crate::claim::Sum;
use crate::order::Order;
use crate::scenario::Figure;
use crate::stats::{Difference, Estimate, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::{AnyInquiry, Labelled};
use crate::study::odds::{Change, Odds};
use crate::study::parts::words::size::{FELT, FELT_LENGTH};

/// The answer to [`Diff`].
pub struct Differences {
    pub(super) matching: Matching,
    movements: Vec<Movement>,
    /// A figure has changed if that is clear at this.
    pub(super) z: f64,
    /// The cases that only one of the runs has.
    pub(super) unpaired: Vec<Labelled<Version>>,
}

/// One figure of one case in both runs: a row of diff.csv.
#[derive(Clone, Debug)]
pub struct Movement {
    pub(super) figure: Figure,
    pub(super) case: Labelled<Version>,
    pub(super) old: Estimate,
    pub(super) new: Estimate,
    pub(super) difference: Difference,
    is_changed: bool,
    is_aside: bool,
    /// The difference, for the test of a claim.
    pub(super) sum: Sum,
}

impl Movement {
    fn of(pair: Pair, old_case: &Odds, case: &Labelled<Version>, figure: Figure) -> Option<Movement> {
        let old = old_case.figures.get(figure)?;
        let new = case.odds.figures.get(figure)?;
        let [before, after] = [old_case, &case.odds].map(|odds| &odds.entry);

        let difference = match pair.shares_dice {
            false => new.minus(old),
            true if before.case == after.case && old == new && old_case.fights() == case.odds.fights() => {
                Difference::NONE
            }
            true => new.minus_related(old),
        };
        let sum = case.odds.sum(figure) - old_case.sum(figure);
        Some(Movement {
            figure,
            case: case.clone(),
            old,
            new,
            difference,
            is_changed: false,
            is_aside: pair.is_aside,
            sum,
        })
    }

    /// The column of summary.csv.
    pub fn figure(&self) -> &str {
        self.figure.word()
    }

    /// The odds of its case in the new run.
    pub fn odds(&self) -> &Odds {
        &self.case.odds
    }

    /// The new figure less the old.
    pub fn diff(&self) -> Change {
        Change::of(self.difference)
    }

    /// Whether it moved beyond noise, allowing for the number of figures.
    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    pub(super) fn is_of_wins(&self) -> bool {
        [Figure::AWin, Figure::BWin].contains(&self.figure)
    }

    /// The least change in it that would be felt at the table.
    pub(super) fn least_felt(&self) -> f64 {
        if self.figure.is_share() { FELT } else { FELT_LENGTH * self.new.value }
    }

    pub(super) fn is_felt(&self) -> bool {
        self.difference.value().abs() >= self.least_felt()
    }

    fn size(&self) -> f64 {
        self.difference.value().abs() / self.figure.yardstick(self.old.value)
    }
}

impl Differences {
    /// Every figure of every case that both runs have: first those that changed, and the largest first.
    pub fn all(&self) -> &[Movement] {
        &self.movements
    }

    /// The paths of the keys that differ in the input.
    pub fn changed_keys(&self) -> impl Iterator<Item = &str> {
        self.matching.changes.iter().map(|change| &*change.key).unique()
    }

    /// Those that a report tells of.
    pub(super) fn told(&self) -> impl Iterator<Item = &Movement> {
        self.movements
            .iter()
            .filter(|movement| !movement.figure.leaves_out_stalemates() && !movement.is_aside)
    }

    pub(super) fn changed(&self) -> impl Iterator<Item = &Movement> {
        self.told().take_while(|movement| movement.is_changed)
    }

    /// The largest change in who wins. It is side a's, unless only side b's is felt.
    pub(super) fn of_wins(&self) -> Option<&Movement> {
        let [a, b] = [Figure::AWin, Figure::BWin].map(|figure| self.changed().find(|it| it.figure == figure));
        a.filter(|a| a.is_felt()).or(b.filter(|b| b.is_felt())).or(a).or(b)
    }

    pub(super) fn of(inquiry: &Inquiry<Diff>) -> Differences {
        let matching = inquiry.memo.clone();
        let case = |place: usize| {
            Some(Labelled { label: inquiry.labels()[place].clone(), odds: Odds::of(inquiry.entry(place))? })
        };
        let pairs = matching
            .pairs
            .iter()
            .filter_map(|&pair| Some((pair, case(pair.old)?.odds, case(pair.new)?)))
            .collect_vec();

        let movement = |((pair, old, new), figure): (&(Pair, Odds, Labelled<Version>), Figure)| {
            Movement::of(*pair, old, new, figure)
        };
        let figures = Figure::ALL.into_iter().filter(|figure| figure.quantile().is_none());
        let mut movements = iproduct!(&pairs, figures).filter_map(movement).collect_vec();

        // A figure that is 0 in both runs, such as routs in a duel, had no chance to mislead.
        let z = z_among(movements.iter().filter(|each| each.old.value > 0.0 || each.new.value > 0.0).count());
        movements.iter_mut().for_each(|each| each.is_changed = each.difference.is_clear(z));
        movements.order_by(|one, other| {
            other.is_changed.cmp(&one.is_changed).then(other.size().total_cmp(&one.size()))
        });

        let paired: HashSet<usize> = matching.pairs.iter().flat_map(|pair| [pair.old, pair.new]).collect();
        let unpaired =
            (0..inquiry.labels().len()).filter(|place| !paired.contains(place)).filter_map(case).collect();
        Differences { matching, movements, z, unpaired }
    }
}
