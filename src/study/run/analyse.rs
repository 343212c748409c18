//! Who wins each case, and what a sweep shows.

use super::Run;
use crate::engine::detail::Item;
use crate::order::Order;
use crate::rules::Side;
use crate::run::habits::{LARGE_GAIN, Trial};
use crate::stats::{Difference, Estimate, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::AnyInquiry;
use crate::study::odds::Odds;
use crate::study::parts::MOST_GROUPS;
use crate::study::parts::charts::sweep;
use crate::study::parts::outcomes::verdict::Verdict;

/// The answer to [`Run`].
pub struct Outcomes {
    pub(super) cases: Vec<Odds>,
    pub(super) findings: Vec<Finding>,
}

pub(super) enum Finding {
    /// Of a method that has one case.
    Verdict(Verdict),
    /// Of a method that has several.
    Sweep(Sweep),
    /// A side with no tactic would do far better with a built-in one.
    CostlyHabit {
        odds: Odds,
        trial: Trial,
    },
    ActionsInRound {
        odds: Odds,
        mean: Estimate,
    },
}

pub(super) struct Sweep {
    pub cases: Vec<Odds>,
    /// For side a.
    pub worst: Odds,
    pub best: Odds,
    /// Between those two, if it is clear.
    pub spread: Option<Difference>,
    pub turning_point: Option<TurningPoint>,
}

/// Where the favourite changes along a sweep of one amount.
pub(super) struct TurningPoint {
    pub early_favourite: Side,
    /// The last amount at which he is clearly the favourite.
    pub up_to: f64,
    /// The first at which the other is.
    pub from: f64,
}

impl Outcomes {
    /// The odds of each case: by method, and then with the last varied key changing fastest.
    pub fn cases(&self) -> &[Odds] {
        &self.cases
    }

    pub(super) fn of(inquiry: &Inquiry<Run>) -> Outcomes {
        let cases = inquiry.odds();
        let z = z_among(cases.len().min(MOST_GROUPS));

        let by_method =
            cases.chunk_by(|one, other| one.method() == other.method()).map(|cases| match cases {
                [alone] => Finding::Verdict(Verdict::of(alone, z)),
                _ => Finding::Sweep(Sweep::of(&inquiry.record.keys, cases)),
            });
        let actions = cases.iter().filter(|_| cases.len() <= 2).filter_map(actions_in_round);

        Outcomes {
            findings: by_method.chain(cases.iter().flat_map(costly_habits)).chain(actions).collect(),
            cases,
        }
    }
}

fn costly_habits(odds: &Odds) -> impl Iterator<Item = Finding> {
    let is_large = |trial: &&Trial| {
        let gain = trial.wins().minus(odds.figures.win(trial.side));
        gain.value() >= LARGE_GAIN && gain.clearly_more(z_among(Side::COUNT))
    };
    odds.entry
        .trials
        .iter()
        .filter(is_large)
        .map(|trial| Finding::CostlyHabit { odds: odds.clone(), trial: trial.clone() })
}

fn actions_in_round(odds: &Odds) -> Option<Finding> {
    let detail = odds.entry.detail.as_ref().filter(|_| odds.entry.case.method.profile().has_initiative)?;
    Some(Finding::ActionsInRound { odds: odds.clone(), mean: detail.a_round(Item::Actions)? })
}

impl Sweep {
    fn of(keys: &[String], cases: &[Odds]) -> Sweep {
        let by_wins = |x: &&Odds, y: &&Odds| x.figures.a_win().value.total_cmp(&y.figures.a_win().value);
        let worst = cases.iter().min_by(by_wins).expect("a sweep has cases").clone();
        let best = cases.iter().max_by(by_wins).expect("a sweep has cases").clone();

        let z = z_among(cases.len() * (cases.len() - 1) / 2);
        let spread = best.figures.a_win().minus(worst.figures.a_win()).if_clear(z);
        Sweep { cases: cases.to_vec(), worst, best, spread, turning_point: turning_point(keys, cases) }
    }
}

/// There is one only if the favourite changes just once.
fn turning_point(keys: &[String], cases: &[Odds]) -> Option<TurningPoint> {
    let [key] = keys else { return None };
    let z = z_among(cases.len());

    let mut favourites = Vec::new();
    for odds in cases {
        favourites.push((sweep::amount(key, &odds.entry.values[0])?, odds.favourite(z)));
    }
    favourites.order_by(|(one, _), (other, _)| one.total_cmp(other));

    // Only those in between may have none.
    let early_favourite = favourites.first()?.1?;
    let early = favourites.iter().take_while(|(_, side)| *side == Some(early_favourite));
    let late = favourites.iter().rev().take_while(|(_, side)| *side == Some(early_favourite.other()));

    let with_favourite = favourites.iter().filter(|(_, side)| side.is_some()).count();
    let turns_once = early.clone().count() + late.clone().count() == with_favourite;
    Some(TurningPoint { early_favourite, up_to: early.last()?.0, from: late.last()?.0 })
        .filter(|_| turns_once)
}
