//! What a program counts and reports, and where each goes in a tally.

use super::queue::Leaving;
use crate::engine::Tally;
use crate::engine::edges::What;
use crate::lanes::Cell;
use crate::rules::character::rolled::Rating;
use crate::rules::{Fate, Harm, Outcome, Side};

const WANTED: &str = "members are counted only if they are wanted";

/// A sum over fights. Seats are those of the whole case.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Counter {
    /// Of the fights that end in their first encounter. It is taken after every round.
    Outcome(Outcome),
    Stalemates,
    Harm(Side, Harm),
    Routed(Side),

    Fate {
        seat: usize,
        fate: Fate,
    },
    Dealt {
        seat: usize,
    },
    /// With the weapon at this place among his own.
    Attacks {
        seat: usize,
        place: usize,
    },
    /// What he has taken is what he began with, less what he has left.
    PointsAtStart {
        seat: usize,
    },
    PointsLeft {
        seat: usize,
    },

    /// See [`crate::engine::Headway`].
    Reached {
        encounter: usize,
    },
    Won {
        encounter: usize,
    },
    Stalled {
        encounter: usize,
    },
    Standing {
        encounter: usize,
    },
    Points {
        encounter: usize,
    },
}

impl Counter {
    /// Adds `sum` to the tally, after `round`.
    pub fn add(self, sum: u64, round: i32, tally: &mut Tally) {
        let Tally { counts, members, encounters, .. } = tally;
        let members = members.as_mut();

        let total = match self {
            Counter::Outcome(outcome) => &mut counts.in_round(round)[outcome],
            Counter::Stalemates => &mut counts.stalemates,
            Counter::Harm(side, harm) => &mut counts.harm[side][harm],
            Counter::Routed(side) => &mut counts.routed[side],

            Counter::Fate { seat, fate } => &mut members.expect(WANTED).fates[seat][fate],
            Counter::Dealt { seat } => &mut members.expect(WANTED).damage[seat][0],
            Counter::Attacks { seat, place } => &mut members.expect(WANTED).attacks[seat][place],
            Counter::PointsAtStart { seat } | Counter::PointsLeft { seat } => {
                &mut members.expect(WANTED).damage[seat][1]
            }

            Counter::Reached { encounter } => &mut encounters[encounter].reached,
            Counter::Won { encounter } => &mut encounters[encounter].won,
            Counter::Stalled { encounter } => &mut encounters[encounter].stalemates,
            Counter::Standing { encounter } => &mut encounters[encounter].standing,
            Counter::Points { encounter } => &mut encounters[encounter].points,
        };

        // The points that are left may come before those at the start.
        let is_left = matches!(self, Counter::PointsLeft { .. });
        *total = if is_left { total.wrapping_sub(sum) } else { total.wrapping_add(sum) };
    }
}

/// Values of single fights, which no sum can count.
#[derive(Clone, Copy)]
pub enum Report {
    /// The place of its outcome, or one more for a stalemate, and then the rounds of its earlier encounters.
    LateEnding,
    /// How many of each side are down.
    Casualties,
    /// The place of its [`crate::engine::edges::Winner`], and then its edge in each rating.
    Edges,
}

impl Report {
    pub const ALL: [Report; 3] = [Report::LateEnding, Report::Casualties, Report::Edges];

    /// Adds the fights that have ended in `round` to the tally.
    pub fn add<C: Cell>(self, fights: Leaving<C>, round: i32, tally: &mut Tally) {
        match self {
            Report::LateEnding => fights.each(|[place, earlier]| match Outcome::ALL.get(place as usize) {
                Some(&outcome) => tally.counts.in_round(earlier + round)[outcome] += 1,
                None => *tally.counts.stalemates_after(earlier as usize) += 1,
            }),
            Report::Casualties => {
                let [of_a, of_b] = &mut tally.members.as_mut().expect(WANTED).casualties;
                fights.each(|[a, b]| {
                    of_a[a as usize] += 1;
                    of_b[b as usize] += 1;
                });
            }
            Report::Edges => {
                let all: &mut [_; What::COUNT] =
                    (&mut tally.counts.edges[..]).try_into().expect("each has its edges");
                let mut all = all.each_mut().map(|edges| (edges.lowest, &mut edges.fights[..]));

                fights.each(|[winner, ratings @ ..]: [i32; 1 + Rating::COUNT]| {
                    for ((lowest, counts), edge) in all.iter_mut().zip(What::all_from(ratings)) {
                        counts[(edge - *lowest) as usize][winner as usize] += 1;
                    }
                });
            }
        }
    }
}
