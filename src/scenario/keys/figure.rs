//! The figures of a case that a scenario can name. Each word is a column of summary.csv.

use crate::rules::Side;

words! {
    Figure {
        AWin = "a_win", BWin = "b_win", BothDown = "both_down", Stalemate = "stalemate",
        ADead = "a_dead", BDead = "b_dead", ASerious = "a_serious", BSerious = "b_serious",
        AUnconscious = "a_unconscious", BUnconscious = "b_unconscious", MeanRounds = "mean_rounds",
        ARouted = "a_routed", BRouted = "b_routed", Length = "length",
        MedianRounds = "median_rounds", P90Rounds = "p90_rounds",
    }
}

impl Figure {
    pub fn win(side: Side) -> Figure {
        [Figure::AWin, Figure::BWin][side]
    }

    /// Whether it is a share of the fights.
    pub fn is_share(self) -> bool {
        self != Figure::Length && !self.leaves_out_stalemates()
    }

    /// Whether it is a length of just the fights that are decided. Such a figure falls as fights become endless.
    pub fn leaves_out_stalemates(self) -> bool {
        matches!(self, Figure::MeanRounds | Figure::MedianRounds | Figure::P90Rounds)
    }

    /// The share of the decided fights that are over by this many rounds, if it is such a figure.
    pub fn quantile(self) -> Option<f64> {
        match self {
            Figure::MedianRounds => Some(0.5),
            Figure::P90Rounds => Some(0.9),
            _ => None,
        }
    }

    /// What a change near `value` is measured against, so that ten points of a share weigh as much as a fight
    /// that is a tenth longer.
    pub fn yardstick(self, value: f64) -> f64 {
        if self.is_share() { 1.0 } else { value.max(1.0) }
    }
}
