//! How fights end, by side a's edge over side b.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::rules::character::rolled::Rating;
use crate::rules::{Case, Side};

words! {
    /// What an edge is in. Physique is STR, DEX and END together.
    What { Str = "str", Dex = "dex", End = "end", Int = "int", Skill = "skill", Physique = "physique" }
}

words! { Winner { A = "a", B = "b", Neither = "neither" } }

impl What {
    /// Each edge, from those in the ratings.
    pub fn all_from([str, dex, end, int, skill]: [i32; Rating::COUNT]) -> [i32; What::COUNT] {
        [str, dex, end, int, skill, str + dex + end]
    }

    /// The ratings that it is the sum of.
    pub fn ratings(self) -> &'static [Rating] {
        if self == What::Physique { &Rating::ALL[..3] } else { &Rating::ALL[self as usize..][..1] }
    }
}

/// The fights at each edge in one thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edges<N> {
    pub lowest: i32,
    /// For each edge from the lowest up, by `Winner`.
    pub fights: Vec<[N; Winner::COUNT]>,
}

impl<N: AddAssign + Copy + Default> Edges<N> {
    /// No fights yet, at any edge that `case` can have, by [`What`].
    pub fn of(case: &Case) -> Vec<Edges<N>> {
        let edges = |what: What| {
            let total = |side: Side, end: usize| -> i32 {
                let spans = case.sides[side]
                    .iter()
                    .flat_map(|who| what.ratings().iter().map(|&rating| who.span_of(rating)));
                spans.map(|span| span[end]).sum()
            };

            let lowest = total(Side::A, 0) - total(Side::B, 1);
            let highest = total(Side::A, 1) - total(Side::B, 0);
            Edges { lowest, fights: vec![[N::default(); _]; (highest - lowest + 1) as usize] }
        };

        What::ALL.map(edges).into()
    }

    pub fn add(&mut self, edge: i32, fights: [N; Winner::COUNT]) {
        let sums = &mut self.fights[(edge - self.lowest) as usize];
        sums.iter_mut().zip(fights).for_each(|(sum, more)| *sum += more);
    }
}
