//! What the edges of rolled fighters come to: how much a method rewards skill and the body.

use itertools::Itertools;

use crate::engine::edges::{Edges, What, Winner};
use crate::stats::{Difference, Estimate};
use crate::study::odds::Odds;

/// An edge that is rarer than this share of the fights is neither drawn nor remarked on.
const RARE: f64 = 0.001;
/// A smaller fall in wins would not be felt at the table.
const FELT: f64 = 0.01;

/// The fights at one edge.
#[derive(Clone, Copy)]
pub struct Step {
    pub edge: i32,
    /// Of all the case's fights.
    pub share: f64,
    /// There are none behind exact odds.
    pub fights: Option<f64>,
    pub a_win: Estimate,
    b_win: Estimate,
}

impl Step {
    pub fn is_common(&self) -> bool {
        self.share >= RARE
    }
}

/// How a case's fights end, by side a's edge in one thing.
pub struct Curve {
    pub what: What,
    /// Each edge that came up, from the lowest.
    pub steps: Vec<Step>,
    fights: Option<f64>,
}

/// Side a wins less at `to`, the next edge up.
pub struct Fall {
    pub what: What,
    pub from: Step,
    pub to: Step,
}

impl Curve {
    /// One for each thing, or none if nobody is rolled up.
    pub fn all_of(odds: &Odds) -> Vec<Curve> {
        let fights = odds.fights().map(|fights| fights as f64);
        let counts = match (&odds.entry.exact, &odds.entry.tally) {
            (Some(exact), _) => exact.counts.edges.clone(),
            (_, Some(tally)) => tally.counts.map(|count| count as f64).edges,
            _ => Vec::new(),
        };

        What::ALL.into_iter().zip(&counts).map(|(what, edges)| Curve::of(what, edges, fights)).collect()
    }

    fn of(what: What, edges: &Edges<f64>, fights: Option<f64>) -> Curve {
        let step = |(edge, by_winner): (i32, &[f64; Winner::COUNT])| {
            let here: f64 = by_winner.iter().sum();
            let share = |winner: Winner| Estimate::share(by_winner[winner] / here, fights.and(Some(here)));

            (here > 0.0).then(|| Step {
                edge,
                share: here / fights.unwrap_or(1.0),
                fights: fights.and(Some(here)),
                a_win: share(Winner::A),
                b_win: share(Winner::B),
            })
        };

        Curve { what, steps: (edges.lowest..).zip(&edges.fights).filter_map(step).collect(), fights }
    }

    fn mean(&self, of: impl Fn(&Step) -> f64) -> f64 {
        self.steps.iter().map(|step| step.share * of(step)).sum()
    }

    /// How much more often side a wins for each step of edge: the slope of the straight line that fits all
    /// the fights best. There is none if the edge is always the same.
    pub fn reward(&self) -> Option<Estimate> {
        self.steps.get(1)?;
        let centre = self.mean(|step| step.edge.into());
        let offset = |step: &Step| f64::from(step.edge) - centre;

        let spread = self.mean(|step| offset(step).powi(2));
        let slope = self.mean(|step| offset(step) * step.a_win.value) / spread;
        let level = self.mean(|step| step.a_win.value);

        // Wins scatter more at some edges than at others, so the error is White's.
        let scatter = self.mean(|step| {
            let wins = step.a_win.value;
            offset(step).powi(2) * (wins * (1.0 - wins) + (wins - level - slope * offset(step)).powi(2))
        });
        Some(match self.fights {
            Some(fights) => {
                Estimate::sampled(slope, ((scatter + 1.0 / fights) / fights).sqrt() / spread, fights)
            }
            None => Estimate::with_error(slope, 0.0),
        })
    }

    /// How often the side that has less wins, of the fights in which one has.
    pub fn upsets(&self) -> Option<Estimate> {
        let uneven = self.mean(|step| f64::from(step.edge != 0));
        let won = self.mean(|step| match step.edge {
            ..0 => step.a_win.value,
            0 => 0.0,
            1.. => step.b_win.value,
        });

        (self.steps.len() > 1)
            .then(|| Estimate::share(won / uneven, self.fights.map(|fights| fights * uneven)))
    }

    /// Where one more clearly costs the most wins, if it does anywhere.
    pub fn fall(&self, z: f64) -> Option<Fall> {
        let change = |fall: &Fall| -> Difference { fall.to.a_win.minus(fall.from.a_win) };
        let common = self.steps.iter().copied().filter(Step::is_common);

        common
            .tuple_windows()
            .map(|(from, to)| Fall { what: self.what, from, to })
            .filter(|fall| change(fall).clearly_less(z) && change(fall).value() <= -FELT)
            .min_by(|one, other| change(one).value().total_cmp(&change(other).value()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_gives_its_slope_its_upsets_and_its_fall() {
        let edges = Edges {
            lowest: -1,
            fights: vec![[200.0, 700.0, 100.0], [900.0, 100.0, 0.0], [600.0, 300.0, 100.0]],
        };
        let curve = Curve::of(What::Skill, &edges, Some(3000.0));

        assert!((curve.reward().unwrap().value - 0.2).abs() < 1e-12);
        assert!((curve.upsets().unwrap().value - 0.25).abs() < 1e-12);
        assert_eq!(curve.fall(3.0).map(|fall| [fall.from.edge, fall.to.edge]), Some([0, 1]));
    }
}
