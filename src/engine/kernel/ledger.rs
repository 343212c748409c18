//! Keeps each fight's edges from when it is rolled up until its batch is over, and who has won it.

use itertools::izip;

use crate::engine::edges::{Edges, What, Winner};
use crate::rules::lanes::WIDTH;
use crate::rules::rolled::{Rating, Rolled};
use crate::rules::{Case, Lanes, Side};

/// The edges of large teams are too wide for bytes, so they are not kept in lanes.
pub struct Ledger {
    /// The part of each edge that comes from those who are not rolled.
    fixed: [i16; Rating::COUNT],
    /// By rating, and then by the fight's number in its batch.
    edges: [Vec<[i16; WIDTH]>; Rating::COUNT],
    pub winners: Vec<Winner>,
}

fn sign(side: Side) -> i16 {
    [1, -1][side]
}

impl Ledger {
    pub fn new(case: &Case, fights: usize) -> Ledger {
        let fixed = Rating::ALL.map(|rating| {
            let seated = case.everyone().enumerate().filter(|(_, who)| !who.is_rolled());
            seated.map(|(seat, who)| sign(case.side_of(seat)) * who.rating(rating) as i16).sum()
        });

        let edges = Rating::ALL.map(|_| vec![[0; WIDTH]; fights.div_ceil(WIDTH)]);
        Ledger { fixed, edges, winners: vec![Winner::B; fights] }
    }

    /// Starts on the 64 fights from `first` on.
    #[inline(always)]
    pub fn open(&mut self, first: usize) {
        for (edges, fixed) in self.edges.iter_mut().zip(self.fixed) {
            edges[first / WIDTH] = [fixed; WIDTH];
        }
    }

    #[inline(always)]
    pub fn add<L: Lanes>(&mut self, first: usize, side: Side, rolled: &Rolled<L>) {
        let sign = sign(side);
        for (edges, rating) in self.edges.iter_mut().zip(&rolled.ratings) {
            for (lane, edge) in edges[first / WIDTH].iter_mut().enumerate() {
                *edge += sign * rating.lane(lane) as i16;
            }
        }
    }

    /// Adds a batch of so many `fights` to the `counts`. Any whose winner has not been noted is side b's.
    pub fn close(&mut self, fights: usize, counts: &mut [Edges<u64>]) {
        let winners = &mut self.winners[..fights];
        let [str, dex, end, ..] = self.edges.each_ref().map(|edges| edges.as_flattened());
        let physique: Vec<i16> = izip!(str, dex, end).map(|(str, dex, end)| str + dex + end).collect();

        for (what, counts) in What::ALL.into_iter().zip(counts) {
            if let [only_edge] = &mut counts.fights[..] {
                for winner in Winner::ALL {
                    only_edge[winner] +=
                        winners.iter().map(|&it| u16::from(it == winner)).sum::<u16>() as u64;
                }
                continue;
            }

            let edges = self.edges.get(what as usize).map_or(&physique[..], |edges| edges.as_flattened());
            let lowest = counts.lowest as i16;
            let places: Vec<u16> = izip!(edges, &*winners)
                .map(|(edge, &winner)| (edge - lowest) as u16 * Winner::COUNT as u16 + winner as u16)
                .collect();

            let cells = counts.fights.as_flattened_mut();
            places.into_iter().for_each(|place| cells[usize::from(place)] += 1);
        }

        winners.fill(Winner::B);
    }
}
