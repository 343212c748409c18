//! How the strategy that was found measures up to the others, and to perfect play.

use itertools::Itertools;

use super::Optimize;
use super::plan::{Reply, Search, Tried};
use crate::rules::Side;
use crate::rules::character::condition::Question;
use crate::rules::character::strategy::BUILT_IN;
use crate::scenario::tactics;
use crate::stats::{Difference, Estimate, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::Labelled;
use crate::study::odds::{Odds, Share};
use crate::study::parts::choices::Subject;

/// The answer to [`Optimize`].
pub struct Searches(Vec<Found>);

/// What the search found for one of the scenario's cases.
pub struct Found {
    pub(super) subject: Subject,
    pub(super) side: Side,
    pub(super) search: Search,
    /// The optimized strategy, and then its rivals.
    pub(super) measured: Vec<Measured>,
    pub(super) best_built_in: Option<Measured>,
    /// Over that one, if it is clear.
    pub(super) lead: Option<Difference>,
}

/// A strategy or a tactic of the searching side, on fresh dice.
#[derive(Clone)]
pub(super) struct Measured {
    pub name: String,
    /// The key and the text of each of its rules. A strategy in Rust has none.
    pub lines: Vec<[String; 2]>,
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
    fn of(side: Side, Labelled { label, odds }: Labelled<Tried>) -> Measured {
        let members = &odds.entry.case.sides[side];
        let lines = match label.subject {
            Subject::Strategy => {
                let (case, strategy) = (&odds.entry.case, &members[0].strategy);
                let of_pools = Question::WORDS.iter().zip(strategy.conditions.iter().flatten());
                let of_pools =
                    of_pools.filter(|_| case.method.profile().has_pools).map(|(key, it)| [*key, it.text()]);

                let when =
                    |rule: &str| strategy.spending.0.get(rule).map_or("true", |condition| condition.text());
                let of_rules =
                    case.paid_rules_of(members).into_iter().map(|rule| [&*rule.name, when(&rule.name)]);
                of_pools.chain(of_rules).map(|line| line.map(String::from)).collect()
            }
            Subject::Tactic => {
                let shared =
                    members.iter().map(|who| &who.tactic).all_equal_value().ok().into_iter().flatten();
                shared
                    .flat_map(|tactic| tactic.lines())
                    .map(|line| [line.key(), line.formula.text().into()])
                    .collect()
            }
        };

        Measured { name: label.name, lines, score: odds.figures.score(side), odds }
    }

    /// Empty if it has no such `key`.
    pub fn text(&self, key: &str) -> &str {
        self.lines.iter().find(|[own, _]| own == key).map_or("", |[_, text]| text)
    }
}

impl Found {
    /// The `block` condition of the strategy.
    pub fn block(&self) -> &str {
        self.optimized().text(Question::Block.word())
    }

    /// Its `reroll` condition.
    pub fn reroll(&self) -> &str {
        self.optimized().text(Question::Reroll.word())
    }

    /// Each key of what was found, such as `block` or `close-to`, with its formula.
    pub fn choices(&self) -> impl Iterator<Item = (&str, &str)> {
        self.optimized().lines.iter().map(|[key, text]| (key.as_str(), text.as_str()))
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

    fn of(side: Side, search: &Search, group: Vec<Labelled<Tried>>) -> Found {
        let subject = group[0].label.subject;
        let measured: Vec<_> = group.into_iter().map(|fought| Measured::of(side, fought)).collect();
        let optimized = &measured[0];
        let is_built_in = |rival: &&Measured| match subject {
            Subject::Strategy => BUILT_IN.iter().any(|[name, ..]| *name == rival.name),
            Subject::Tactic => rival.name == tactics::DEFAULT || tactics::BUILT_IN.get(&rival.name).is_some(),
        };
        let built_in = measured.iter().filter(is_built_in).collect_vec();

        let best_built_in =
            built_in.iter().max_by(|x, y| x.score.value.total_cmp(&y.score.value)).copied().cloned();
        let is_new =
            built_in.iter().all(|rival| rival.lines != optimized.lines || rival.name == tactics::DEFAULT);
        let lead = best_built_in
            .as_ref()
            .map(|rival| optimized.score.minus(rival.score))
            .filter(|lead| is_new && lead.clearly_more(z_among(built_in.len())));

        Found { subject, side, search: search.clone(), measured, best_built_in, lead }
    }
}
