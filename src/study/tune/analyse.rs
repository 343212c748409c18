//! The candidates with their figures from fresh dice.

use itertools::Itertools;

use super::Tune;
use super::knobs::Picks;
use super::log::{Listed, Log};
use super::targets::Target;
use crate::run::{Goal, Verdict};
use crate::stats::{Estimate, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::AnyInquiry;
use crate::study::odds::Odds;

/// The answer to [`Tune`].
pub struct Tuning {
    pub(super) log: Log,
    /// The cases of the scenario as given.
    pub(super) given: Vec<Odds>,
    candidates: Vec<Candidate>,
    pub(super) was_stopped: bool,
}

/// One value for each knob: a row of tune.csv.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub(super) picks: Picks,
    pub(super) values: Vec<KnobValue>,
    passes: bool,
    cases: Vec<Odds>,
}

#[derive(Clone, Debug)]
pub(super) struct KnobValue {
    pub key: String,
    pub value: String,
    pub is_changed: bool,
}

impl Target {
    /// Its figure among the `cases` of a candidate.
    pub(super) fn found(&self, cases: &[Odds]) -> Option<Estimate> {
        cases[self.case].figures.get(self.that)
    }
}

impl Candidate {
    /// The value that it gives a knob.
    pub fn value(&self, key: &str) -> Option<&str> {
        self.values
            .iter()
            .find(|knob| crate::scenario::read::text::same_value(&knob.key, key))
            .map(|knob| &*knob.value)
    }

    /// How many knobs differ from the scenario as given.
    pub fn changes(&self) -> usize {
        self.values.iter().filter(|knob| knob.is_changed).count()
    }

    /// Whether it clearly meets every target.
    pub fn passes(&self) -> bool {
        self.passes
    }

    /// The odds of each of the scenario's cases that has a target.
    pub fn cases(&self) -> &[Odds] {
        &self.cases
    }
}

impl Tuning {
    /// The candidates that pass, the nearest to the scenario first, and then the nearest misses. Of a large
    /// search, these are only the leaders and their neighbours.
    pub fn all(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The nearest candidate that passes, if any does.
    pub fn best(&self) -> Option<&Candidate> {
        self.candidates.first().filter(|candidate| candidate.passes)
    }

    /// The text of tuned.toml. Any charts that it names are among the [files](crate::Results::files).
    pub fn tuned_scenario(&self) -> Option<&str> {
        self.log.tuned.as_ref().map(|tuned| &*tuned.text)
    }

    /// False if there were too many candidates, and the search was a local one, or if it was stopped.
    pub fn tried_everything(&self) -> bool {
        self.log.coverage.is_whole() && !self.was_stopped
    }

    fn miss(&self, cases: &[Odds]) -> f64 {
        self.log.targets.iter().map(|target| self.goal(target).miss(&cases[target.case].figures).value).sum()
    }

    /// Whether the first candidate is a change that comes no nearer than the scenario does. Its knobs may leave out
    /// the scenario's own values.
    pub(super) fn is_given_as_near(&self) -> bool {
        self.candidates
            .first()
            .is_some_and(|first| first.changes() > 0 && self.miss(&self.given) <= self.miss(&first.cases))
    }

    pub(super) fn given_passes(&self) -> bool {
        let z = z_among(self.log.targets.len());
        self.log
            .targets
            .iter()
            .all(|it| self.goal(it).verdict(&self.given[it.case].figures, z) == Verdict::Pass)
    }

    pub(super) fn goal(&self, target: &Target) -> Goal {
        target.goal(&self.log.targets, &self.given[target.case].entry.case)
    }

    /// Before its cases are fought, it has no candidates.
    pub(super) fn of(inquiry: &Inquiry<Tune>) -> Tuning {
        let log = inquiry.memo.clone();
        let odds = Some(inquiry.odds())
            .filter(|odds| odds.len() == inquiry.record.entries.len())
            .unwrap_or_default();
        let mut by_candidate = odds.chunks(log.cases).map(<[Odds]>::to_vec);
        let given = by_candidate.next().unwrap_or_default();

        let candidate = |(Listed { picks, passes }, cases): (&Listed, Vec<Odds>)| {
            let values = log.knobs.iter().zip(picks).map(|(knob, &pick)| KnobValue {
                key: knob.key.clone(),
                value: knob.values[pick].clone(),
                is_changed: !knob.is_given(pick),
            });
            Candidate { picks: picks.clone(), values: values.collect(), passes: *passes, cases }
        };

        Tuning {
            candidates: log.rows.iter().zip(by_candidate).map(candidate).collect_vec(),
            given,
            log,
            was_stopped: inquiry.record.partial,
        }
    }
}
