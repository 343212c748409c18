//! What a program counts and reports, and where each goes in a tally.

use crate::engine::Tally;
use crate::engine::edges::{What, Winner};
use crate::rules::{Fate, Harm, Outcome, Side};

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
        let wanted = "members are counted only if they are wanted";

        let total = match self {
            Counter::Outcome(outcome) => &mut counts.in_round(round)[outcome],
            Counter::Stalemates => &mut counts.stalemates,
            Counter::Harm(side, harm) => &mut counts.harm[side][harm],
            Counter::Routed(side) => &mut counts.routed[side],

            Counter::Fate { seat, fate } => &mut members.expect(wanted).fates[seat][fate],
            Counter::Dealt { seat } => &mut members.expect(wanted).damage[seat][0],
            Counter::PointsAtStart { seat } | Counter::PointsLeft { seat } => {
                &mut members.expect(wanted).damage[seat][1]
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
    /// The place of its [`Winner`], and then its edge in each rating.
    Edges,
    /// The fight's number, and then the values of this one of the program's stories.
    Story(usize),
}

impl Report {
    const OF_TALLY: [Report; 3] = [Report::LateEnding, Report::Casualties, Report::Edges];

    pub fn number(self) -> usize {
        match self {
            Report::LateEnding => 0,
            Report::Casualties => 1,
            Report::Edges => 2,
            Report::Story(story) => Report::OF_TALLY.len() + story,
        }
    }

    pub fn numbered(number: usize) -> Report {
        Report::OF_TALLY
            .get(number)
            .copied()
            .unwrap_or_else(|| Report::Story(number - Report::OF_TALLY.len()))
    }

    /// Adds one fight that has ended in `round` to the tally. `value` gives each of its values.
    #[inline]
    pub fn add(self, value: impl Fn(usize) -> i32, round: i32, tally: &mut Tally) {
        match self {
            Report::LateEnding => match Outcome::ALL.get(value(0) as usize) {
                Some(&outcome) => tally.counts.in_round(value(1) + round)[outcome] += 1,
                None => *tally.counts.stalemates_after(value(1) as usize) += 1,
            },
            Report::Casualties => {
                if let Some(members) = &mut tally.members {
                    Side::ALL
                        .into_iter()
                        .for_each(|side| members.casualties[side][value(side as usize) as usize] += 1);
                }
            }
            Report::Edges => {
                let winner = Winner::ALL[value(0) as usize];
                for (what, edges) in What::ALL.into_iter().zip(&mut tally.counts.edges) {
                    let edge: i32 = what.ratings().iter().map(|&rating| value(1 + rating as usize)).sum();
                    edges.fights[(edge - edges.lowest) as usize][winner] += 1;
                }
            }
            Report::Story(_) => {}
        }
    }
}
