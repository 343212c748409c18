//! A game in which one player's gain is the other's loss, with scores that carry noise.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::Estimate;
use crate::order::Order;

/// A player's score for each of his ways (rows) against each of his foe's (columns).
pub struct Game(pub Vec<Vec<Estimate>>);

/// The mix of ways that makes a player's worst score highest.
pub struct Equilibrium {
    /// How often he plays each way.
    pub mix: Vec<f64>,
    /// That score.
    pub value: f64,
}

impl Game {
    /// A game in which both players have the same ways, and neither seat is the better. Each pair of ways has met
    /// from both seats, and a way scores just a half against itself.
    pub fn among_equals(scores: Vec<Vec<Estimate>>) -> Game {
        let score = |row: usize, column: usize| match row == column {
            true => Estimate::with_error(0.5, 0.0),
            false => Estimate::blend([(scores[row][column], 1.0), (scores[column][row].complement(), 1.0)]),
        };

        let ways = || 0..scores.len();
        Game(ways().map(|row| ways().map(|column| score(row, column)).collect()).collect())
    }

    fn columns(&self) -> std::ops::Range<usize> {
        0..self.0[0].len()
    }

    pub fn equilibrium(&self) -> Option<Equilibrium> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let value = problem.add_var(1.0, (f64::NEG_INFINITY, f64::INFINITY));
        let shares: Vec<_> = self.0.iter().map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
        problem.add_constraint(shares.iter().map(|&share| (share, 1.0)), ComparisonOp::Eq, 1.0);

        for column in self.columns() {
            let scores = shares.iter().zip(&self.0).map(|(&share, row)| (share, row[column].value));
            problem.add_constraint(scores.chain([(value, -1.0)]), ComparisonOp::Ge, 0.0);
        }

        let solution = problem.solve().ok()?.into_solution().ok()?;
        let mix = shares.iter().map(|&share| solution.var_value(share).clamp(0.0, 1.0)).collect();
        Some(Equilibrium { mix, value: solution.objective() })
    }

    fn beats(&self, way: usize, other: usize, column: usize, z: f64) -> bool {
        self.0[way][column].minus(self.0[other][column]).clearly_more(z)
    }

    /// The best reply to the foe's way `column`, and then those that it does not clearly beat.
    pub fn best_replies(&self, column: usize, z: f64) -> Vec<usize> {
        let mut ways: Vec<_> = (0..self.0.len()).collect();
        ways.order_by(|&x, &y| self.0[y][column].value.total_cmp(&self.0[x][column].value));
        ways.iter().copied().filter(|&way| !self.beats(ways[0], way, column, z)).collect()
    }

    /// The ways that are among the best replies to everything.
    pub fn never_beaten(&self, z: f64) -> Vec<usize> {
        let replies: Vec<_> = self.columns().map(|column| self.best_replies(column, z)).collect();
        (0..self.0.len()).filter(|way| replies.iter().all(|replies| replies.contains(way))).collect()
    }

    pub fn clearly_best(&self, way: usize, z: f64) -> bool {
        self.columns().all(|column| self.best_replies(column, z) == [way])
    }

    /// The best of the ways that clearly beat `way` whatever the foe does.
    pub fn dominated_by(&self, way: usize, z: f64) -> Option<usize> {
        let total = |way: &usize| self.0[*way].iter().map(|score| score.value).sum::<f64>();
        let betters =
            (0..self.0.len()).filter(|&other| self.columns().all(|column| self.beats(other, way, column, z)));
        betters.max_by(|x, y| total(x).total_cmp(&total(y)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(rows: &[&[f64]], error: f64) -> Game {
        Game(
            rows.iter()
                .map(|row| row.iter().map(|&score| Estimate::with_error(score, error)).collect())
                .collect(),
        )
    }

    #[test]
    fn equilibria_of_known_games() {
        let rock_paper_scissors: &[&[f64]] = &[&[0.5, 0.0, 1.0], &[1.0, 0.5, 0.0], &[0.0, 1.0, 0.5]];
        let known = [
            (rock_paper_scissors, &[1.0 / 3.0; 3][..], 0.5),
            (&[&[2.0, -3.0], &[-3.0, 4.0]], &[7.0 / 12.0, 5.0 / 12.0], -1.0 / 12.0),
            (&[&[0.4, 0.3], &[0.9, 0.2]], &[1.0, 0.0], 0.3),
            (&[&[0.7]], &[1.0], 0.7),
        ];

        for (rows, wanted_mix, wanted_value) in known {
            let Equilibrium { mix, value } = game(rows, 0.0).equilibrium().unwrap();
            assert!((value - wanted_value).abs() < 1e-9, "{rows:?} is worth {value}");
            assert!(mix.iter().zip(wanted_mix).all(|(got, wanted)| (got - wanted).abs() < 1e-9), "{mix:?}");
        }
    }

    #[test]
    fn dominance_needs_a_clear_lead_in_every_column() {
        let rows: &[&[f64]] = &[&[0.6, 0.6], &[0.5, 0.59], &[0.1, 0.1]];
        assert_eq!([0, 1, 2].map(|way| game(rows, 0.0).dominated_by(way, 2.0)), [None, Some(0), Some(0)]);
        assert_eq!([0, 1, 2].map(|way| game(rows, 0.01).dominated_by(way, 2.0)), [None, None, Some(0)]);
        assert_eq!(game(rows, 0.01).best_replies(1, 2.0), [0, 1]);
        assert!(game(rows, 0.0).clearly_best(0, 2.0) && !game(rows, 0.01).clearly_best(0, 2.0));
    }
}
