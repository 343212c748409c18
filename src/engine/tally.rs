//! What is counted about fights. Tallies are integers and merge by addition, in any order.

use std::ops::AddAssign;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::edges::Edges;
use crate::rules::{Case, Fate, Harm, Outcome};

/// Numbers of fights, or their probabilities.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "N: Default + PartialEq + Serialize + DeserializeOwned")]
pub struct Counts<N> {
    /// For each round up to the last that decided a fight, by `Outcome`.
    pub rounds: Vec<[N; Outcome::COUNT]>,
    pub stalemates: N,
    /// Those of the stalemates that came after 1, 2, 3... rounds of an adventure's earlier encounters.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub late_stalemates: Vec<N>,
    /// For each side, the fights in which anyone ends with each `Harm`.
    pub harm: [[N; Harm::COUNT]; 2],
    /// The fights in which each side breaks.
    #[serde(default, skip_serializing_if = "is_none")]
    pub routed: [N; 2],
    /// By `What`, if anyone is rolled up.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub edges: Vec<Edges<N>>,
}

fn is_none<N: Default + PartialEq>(counts: &[N; 2]) -> bool {
    counts.iter().all(|count| *count == N::default())
}

fn add_all<N: AddAssign + Copy>(sums: &mut [N], more: &[N]) {
    sums.iter_mut().zip(more).for_each(|(sum, &more)| *sum += more);
}

impl<N: AddAssign + Copy + Default + PartialEq> Counts<N> {
    /// The fights that `round` decides, by `Outcome`.
    pub fn in_round(&mut self, round: i32) -> &mut [N; Outcome::COUNT] {
        let round = round as usize;
        if self.rounds.len() < round {
            self.rounds.resize(round, [N::default(); _]);
        }
        &mut self.rounds[round - 1]
    }

    /// The stalemates that come after so many `rounds` of earlier encounters.
    pub fn stalemates_after(&mut self, rounds: usize) -> &mut N {
        if self.late_stalemates.len() < rounds {
            self.late_stalemates.resize(rounds, N::default());
        }
        &mut self.late_stalemates[rounds - 1]
    }

    pub fn decide(&mut self, round: i32, outcomes: [N; 3]) {
        if outcomes != [N::default(); 3] {
            add_all(self.in_round(round), &outcomes);
        }
    }

    pub fn merge(&mut self, other: &Counts<N>) {
        // Doubling would waste a third of a big sweep's tallies.
        self.rounds.reserve_exact(other.rounds.len().saturating_sub(self.rounds.len()));
        (1..).zip(&other.rounds).for_each(|(round, &outcomes)| self.decide(round, outcomes));
        self.stalemates += other.stalemates;
        (1..)
            .zip(&other.late_stalemates)
            .for_each(|(rounds, &count)| *self.stalemates_after(rounds) += count);
        add_all(self.harm.as_flattened_mut(), other.harm.as_flattened());
        add_all(&mut self.routed, &other.routed);

        if self.edges.is_empty() {
            self.edges.clone_from(&other.edges);
        } else {
            for (sums, more) in self.edges.iter_mut().zip(&other.edges) {
                add_all(sums.fights.as_flattened_mut(), more.fights.as_flattened());
            }
        }
    }

    pub fn map<M>(&self, convert: impl Fn(N) -> M + Copy) -> Counts<M> {
        Counts {
            rounds: self.rounds.iter().map(|outcomes| outcomes.map(convert)).collect(),
            stalemates: convert(self.stalemates),
            late_stalemates: self.late_stalemates.iter().copied().map(convert).collect(),
            harm: self.harm.map(|side| side.map(convert)),
            routed: self.routed.map(convert),
            edges: self
                .edges
                .iter()
                .map(|edges| Edges {
                    lowest: edges.lowest,
                    fights: edges.fights.iter().map(|fights| fights.map(convert)).collect(),
                })
                .collect(),
        }
    }
}

/// What became of each combatant, by seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Members {
    /// By `Fate`.
    pub fates: Vec<[u64; Fate::COUNT]>,
    /// Points of characteristics that he took off others, and that he lost.
    pub damage: Vec<[u64; 2]>,
    /// For each side, the fights that left 0, 1, 2... of it down.
    pub casualties: [Vec<u64>; 2],
    /// Attacks with each of his weapons, if anyone carries several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attacks: Vec<Vec<u64>>,
}

impl Members {
    pub fn new(case: &Case) -> Members {
        let seats = case.everyone().count();
        let casualties = case.sides.each_ref().map(|side| vec![0; side.len() + 1]);
        let armed = case.everyone().filter(|_| case.has_several_weapons());
        let attacks = armed.map(|who| vec![0; who.armaments().count()]).collect();

        Members { fates: vec![[0; 6]; seats], damage: vec![[0; 2]; seats], casualties, attacks }
    }

    fn merge(&mut self, other: &Members) {
        add_all(self.fates.as_flattened_mut(), other.fates.as_flattened());
        add_all(self.damage.as_flattened_mut(), other.damage.as_flattened());
        self.casualties.iter_mut().zip(&other.casualties).for_each(|(sums, more)| add_all(sums, more));
        self.attacks.iter_mut().zip(&other.attacks).for_each(|(sums, more)| add_all(sums, more));
    }
}

/// How adventures fare at one of their encounters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Headway {
    pub reached: u64,
    pub won: u64,
    pub stalemates: u64,
    /// Over those that win it, the members who are not down, and the points that these have left.
    pub standing: u64,
    pub points: u64,
}

impl AddAssign for Headway {
    fn add_assign(&mut self, more: Headway) {
        self.reached += more.reached;
        self.won += more.won;
        self.stalemates += more.stalemates;
        self.standing += more.standing;
        self.points += more.points;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub fights: u64,
    #[serde(flatten)]
    pub counts: Counts<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub members: Option<Members>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<Headway>,
}

impl Tally {
    pub fn merge(&mut self, other: &Tally) {
        self.fights += other.fights;
        self.counts.merge(&other.counts);
        self.encounters.resize(self.encounters.len().max(other.encounters.len()), Headway::default());
        add_all(&mut self.encounters, &other.encounters);

        match (&mut self.members, &other.members) {
            (Some(members), Some(more)) => members.merge(more),
            (members @ None, more) => members.clone_from(more),
            _ => {}
        }
    }

    /// Whether it adds up, and has a place for each member of `case`.
    pub fn fits(&self, case: &Case) -> bool {
        let seats = case.everyone().count();
        self.adds_up()
            && (self.fights == 0 || self.encounters.len() == case.encounters.len())
            && self.members.as_ref().is_none_or(|it| it.fates.len() == seats && it.damage.len() == seats)
    }

    /// Whether every fight is accounted for exactly once.
    pub fn adds_up(&self) -> bool {
        let total = |rows: &[[u64; 3]]| rows.iter().flatten().map(|&n| u128::from(n)).sum::<u128>();
        total(&self.counts.rounds) + u128::from(self.counts.stalemates) == u128::from(self.fights)
            && self.counts.late_stalemates.iter().map(|&n| u128::from(n)).sum::<u128>()
                <= self.counts.stalemates.into()
            && self.counts.edges.iter().all(|edges| total(&edges.fights) == u128::from(self.fights))
            && self.counts.harm.iter().flatten().chain(&self.counts.routed).all(|&n| n <= self.fights)
            && self
                .encounters
                .iter()
                .all(|it| it.won.max(it.stalemates) <= it.reached && it.reached <= self.fights)
    }
}
