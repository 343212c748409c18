//! Whether a case's figures lie where an expectation wants them.

use super::Figures;
use crate::rules::{Case, Rules};
use crate::scenario::Figure;
use crate::stats::Estimate;

/// With more stalemates than this share, the fights that are decided say little of the length of a fight.
pub const MANY_STALEMATES: f64 = 0.05;

/// Exact figures carry this much rounding, which must not fail a range that ends on them.
const ROUNDING: f64 = 1e-12;

/// The miss of a length where no fight is decided. It is more than any share can miss by.
const ENDLESS: f64 = 10.0;

/// What became of an expectation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The figure's interval lies inside the range.
    Pass,
    /// It lies outside, or it is a length that stalemates make meaningless.
    Fail,
    /// It lies across an end of the range.
    Undecided,
}

impl Verdict {
    /// On a figure with this interval, which is to lie `between` two ends.
    fn of([low, high]: [f64; 2], between: [f64; 2]) -> Verdict {
        let least = between[0] - ROUNDING;
        let most = between[1] + ROUNDING;

        if least <= low && high <= most {
            Verdict::Pass
        } else if high < least || most < low {
            Verdict::Fail
        } else {
            Verdict::Undecided
        }
    }

    /// On two things that must both hold.
    pub(crate) fn and(self, other: Verdict) -> Verdict {
        if self == Verdict::Pass || other == Verdict::Fail { other } else { self }
    }
}

/// One expectation, of one case.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub that: Figure,
    pub between: [f64; 2],
    /// Another expectation says how many stalemates the case may have.
    allows_stalemates: bool,
    /// The limit on rounds under which a `length` must hold too, if the case has a lower one.
    full_limit: i32,
    fights_in_a_row: i32,
}

/// How a figure of length can lie in its range, and still not show that fights are so long.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loophole {
    /// It leaves them out.
    Stalemates,
    /// It counts them as a lowered limit on rounds.
    LowLimit,
}

/// A further figure that must lie in a range, to close a loophole.
struct Guard {
    loophole: Loophole,
    figure: Estimate,
    between: [f64; 2],
}

impl Goal {
    /// For a case that was `given` so, and of which these figures are `expected`.
    pub fn new(
        that: Figure,
        between: [f64; 2],
        given: &Case,
        mut expected: impl Iterator<Item = Figure>,
    ) -> Goal {
        Goal {
            that,
            between,
            allows_stalemates: expected.any(|figure| figure == Figure::Stalemate),
            full_limit: given.rules.max_rounds.max(Rules::default().max_rounds),
            fights_in_a_row: given.encounters.len().max(1) as i32,
        }
    }

    fn guard(&self, figures: &Figures) -> Option<Guard> {
        if self.that.leaves_out_stalemates() && !self.allows_stalemates {
            let between = [0.0, MANY_STALEMATES];
            return Some(Guard { loophole: Loophole::Stalemates, figure: figures.stalemate(), between });
        }

        // A fight that is cut short might have gone on to the full limit, and no further.
        (self.that == Figure::Length && figures.max_rounds < self.full_limit).then(|| Guard {
            loophole: Loophole::LowLimit,
            figure: figures.length_if_stalemates_last(self.full_limit * self.fights_in_a_row),
            between: [f64::MIN, self.between[1]],
        })
    }

    /// The loophole that these figures go through, if they do.
    pub fn loophole(&self, figures: &Figures) -> Option<Loophole> {
        self.guard(figures).filter(|guard| guard.figure.value > guard.between[1]).map(|guard| guard.loophole)
    }

    /// With intervals of `z` standard errors.
    pub fn verdict(&self, figures: &Figures, z: f64) -> Verdict {
        let own = figures.interval_of(self.that, z).map_or(Verdict::Fail, |it| Verdict::of(it, self.between));
        self.guard(figures)
            .map_or(own, |guard| own.and(Verdict::of(guard.figure.interval_at(z), guard.between)))
    }

    /// How far `value` lies above the range, or with a minus below it.
    pub fn excess(&self, value: f64) -> f64 {
        let [least, most] = self.between;
        let nearest = value.max(least).min(most);
        (value - nearest) / self.that.yardstick(nearest)
    }

    /// How far the figures are from meeting it.
    pub fn miss(&self, figures: &Figures) -> Estimate {
        let Some(figure) = figures.get(self.that) else { return Estimate::with_error(ENDLESS, 0.0) };
        let own = Estimate::with_error(
            self.excess(figure.value).abs(),
            figure.error() / self.that.yardstick(figure.value),
        );

        let Some(Guard { figure, between: [_, most], .. }) = self.guard(figures) else { return own };
        let of_guard = Estimate::with_error(figure.value - most, figure.error()).scaled(1.0 / most.max(1.0));
        if of_guard.value > own.value { of_guard } else { own }
    }
}
