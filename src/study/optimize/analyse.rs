//! How the strategy that was found measures up to the others, and to perfect play.

use super::Optimize;
use super::plan::{Entrant, Reply, Search};
use crate::rules::Side;
use crate::rules::character::condition::Question;
use crate::rules::character::strategy::BUILT_IN;
use crate::stats::{Difference, Estimate, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::Labelled;
use crate::study::odds::{Odds, Share};

/// The answer to [`Optimize`].
pub struct Searches(Vec<Found>);

/// What the search found for one of the scenario's cases.
pub struct Found {
    pub(super) side: Side,
    pub(super) search: Search,
    /// The optimized strategy, and then its rivals.
    pub(super) measured: Vec<Measured>,
    pub(super) best_built_in: Option<Measured>,
    /// Over that one, if it is clear.
    pub(super) lead: Option<Difference>,
}

/// A strategy of the searching side, on fresh dice.
#[derive(Clone)]
pub(super) struct Measured {
    pub entrant: Entrant,
    /// `block` and `reroll`. They are empty for a strategy in Rust.
    pub conditions: [String; 2],
    pub odds: Odds,
    pub score: Estimate,
}

impl Searches {
    /// What was found for each of the scenario's cases.
    pub fn all(&self) -> &[Found] {
        &self.0
    }

    pub(super) fn of(inquiry: &Inquiry<Optimize>) -> Searches {
        let log = &inquiry.memo;
        let searched = inquiry.groups().into_iter().zip(&log.searches);

        Searches(searched.map(|(group, search)| Found::of(log.side, search, group)).collect())
    }
}

impl Measured {
    fn of(side: Side, Labelled { label, odds }: Labelled<Entrant>) -> Measured {
        let written = odds.entry.case.sides[side][0].strategy.conditions.as_ref();
        let conditions = written.map(|both| both.each_ref().map(|condition| condition.text().to_string()));

        Measured {
            entrant: label,
            conditions: conditions.unwrap_or_default(),
            score: odds.figures.score(side),
            odds,
        }
    }
}

impl Found {
    /// The `block` condition of the strategy.
    pub fn block(&self) -> &str {
        &self.optimized().conditions[Question::Block]
    }

    /// Its `reroll` condition.
    pub fn reroll(&self) -> &str {
        &self.optimized().conditions[Question::Reroll]
    }

    /// The odds with it, from fights that the search has not seen.
    pub fn odds(&self) -> &Odds {
        &self.optimized().odds
    }

    /// The searching side's wins with it, and half of the draws.
    pub fn score(&self) -> Share {
        Share::of(self.optimized().score)
    }

    /// The score of perfect play. It is worked out only with exact odds.
    pub fn perfect_score(&self) -> Option<f64> {
        self.search.perfect_score
    }

    pub(super) fn optimized(&self) -> &Measured {
        &self.measured[0]
    }

    pub(super) fn perfect(&self) -> Option<Estimate> {
        self.perfect_score().map(|score| Estimate::share(score, None))
    }

    /// The last reply of each side that made one, the searching side first.
    pub(super) fn last_replies(&self) -> impl Iterator<Item = &Reply> {
        let last_of = |side| self.search.replies.iter().rfind(|reply| reply.side == side);
        [self.side, self.side.other()].into_iter().filter_map(last_of)
    }

    fn of(side: Side, search: &Search, group: Vec<Labelled<Entrant>>) -> Found {
        let measured: Vec<_> = group.into_iter().map(|fought| Measured::of(side, fought)).collect();
        let optimized = &measured[0];
        let built_in = &measured[1..measured.len().min(1 + BUILT_IN.len())];

        let best_built_in = built_in.iter().max_by(|x, y| x.score.value.total_cmp(&y.score.value)).cloned();
        let is_new = built_in.iter().all(|rival| rival.conditions != optimized.conditions);
        let lead = best_built_in
            .as_ref()
            .map(|rival| optimized.score.minus(rival.score))
            .filter(|lead| is_new && lead.clearly_more(z_among(built_in.len())));

        Found { side, search: search.clone(), measured, best_built_in, lead }
    }
}
