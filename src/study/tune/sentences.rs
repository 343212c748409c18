//! What the search found, in plain words.

use itertools::Itertools;

use super::analyse::{Candidate, Tuning};
use super::log::Coverage;
use super::targets::Target;
use crate::claim::{Claim, Test};
use crate::prose::{any_listed, counted, grouped, listed};
use crate::study::odds::Odds;
use crate::study::parts::Names;
use crate::study::parts::words::labels;
use crate::study::parts::words::wording::{loophole, measured, wanted};

pub struct Words<'a> {
    pub tuning: &'a Tuning,
    pub names: &'a Names<'a>,
}

impl Words<'_> {
    pub fn knob(&self, key: &str) -> String {
        self.names.key(key)
    }

    /// "Ana's wins (Ana's skill: 2)"
    pub fn target(&self, target: &Target) -> String {
        let entry = &self.tuning.given[target.case].entry;
        self.names.titled(&self.names.figure(target.that), entry)
    }

    pub fn range(&self, target: &Target) -> String {
        wanted(target.that, target.between)
    }

    /// "Ana's skill from 1 to 2, and fatigue per swing to 0"
    pub fn changes(&self, candidate: &Candidate) -> String {
        let changed =
            candidate.values.iter().zip(&self.tuning.log.knobs).filter(|(value, _)| value.is_changed);
        let phrases = changed.map(|(value, knob)| {
            let from =
                knob.given.as_ref().map_or(String::new(), |given| format!(" from {}", labels::value(given)));
            format!("{}{from} to {}", self.knob(&knob.key), labels::value(&value.value))
        });

        listed(phrases, 8)
    }

    fn all_targets(&self) -> String {
        match self.tuning.log.targets.iter().map(|target| target.expect).unique().count() {
            1 => "the target".to_string(),
            2 => "both targets".to_string(),
            count => format!("all {count} targets"),
        }
    }

    /// What makes it true that `cases` meet the targets.
    fn meets(&self, cases: &[Odds]) -> Vec<Test> {
        let test = |target: &Target| {
            cases[target.case].sum(target.that).between(target.between[0], target.between[1])
        };
        self.tuning.log.targets.iter().map(test).collect()
    }

    pub fn answer(&self) -> Claim {
        let Words { tuning, .. } = self;
        let targets = self.all_targets();

        match tuning.best() {
            Some(best) if best.changes() == 0 => Claim::new(
                format!("Change nothing: the scenario meets {targets} as it is."),
                self.meets(best.cases()),
            ),
            best if tuning.given_passes() => {
                let knobs = best.map_or("No other setting of the knobs was found to.".to_string(), |best| {
                    format!(
                        "The knobs leave out its own values, and the nearest that pass change {}.",
                        self.changes(best)
                    )
                });
                Claim::new(
                    format!("The scenario meets {targets} as it is. {knobs}"),
                    self.meets(&tuning.given),
                )
            }
            Some(best) => Claim::new(
                format!(
                    "Change {}. That is the smallest change found to meet {targets}.",
                    self.changes(best)
                ),
                self.meets(best.cases()),
            ),
            None if tuning.was_stopped => {
                format!("No setting of the knobs had met {targets} by then.").into()
            }
            None => format!("No setting of the knobs was found to meet {targets}. {}", self.why_not()).into(),
        }
    }

    fn why_not(&self) -> String {
        let log = &self.tuning.log;
        let aim = |&expect: &usize| {
            let targets = log.targets.iter().filter(|target| target.expect == expect).collect_vec();
            match targets[..] {
                [] => None,
                [alone] => Some(format!("{} {}", self.target(alone), self.range(alone))),
                [first, ..] => {
                    Some(format!("{} {} in every case", self.names.figure(first.that), self.range(first)))
                }
            }
        };

        match &log.conflict.iter().filter_map(aim).collect_vec()[..] {
            [] => format!(
                "For {} the fights were too few to tell, so near is a figure to an end of its range: widen the range, raise the number of fights, or use exact odds.",
                counted(log.coverage.undecided, "candidate")
            ),
            [alone] if log.coverage.is_whole() => {
                format!("With these knobs, this one is out of reach by itself: {alone}.")
            }
            [alone] => format!("None that was tried meets this one: {alone}."),
            several => format!(
                "These targets conflict, though any fewer of them may be met: {}.",
                several.join("; ")
            ),
        }
    }

    fn misses(&self, candidate: &Candidate) -> Option<String> {
        let missed = |target: &Target| {
            let goal = self.tuning.goal(target);
            let figures = &candidate.cases()[target.case].figures;

            match (goal.loophole(figures), target.found(candidate.cases())) {
                (Some(which), _) => {
                    Some(format!("{} unknown, since {}", self.target(target), loophole(which, figures)))
                }
                (_, Some(found)) if goal.excess(found.value) == 0.0 => None,
                (_, Some(found)) => Some(format!(
                    "{} at {} (wanted: {})",
                    self.target(target),
                    measured(target.that, found),
                    self.range(target)
                )),
                (_, None) => Some(format!("{} unknown, since no fight is decided", self.target(target))),
            }
        };

        any_listed(self.tuning.log.targets.iter().filter_map(missed), 4)
    }

    fn nearest_miss(&self) -> Option<String> {
        let nearest = self.tuning.all().first().filter(|nearest| !nearest.passes())?;
        let change = if nearest.changes() == 0 { "nothing".to_string() } else { self.changes(nearest) };
        let left = self
            .misses(nearest)
            .map_or("too close to call".to_string(), |misses| format!("and leaves {misses}"));

        Some(match self.tuning.is_given_as_near() {
            true => format!(
                "No candidate comes nearer than the scenario as given. The best of them is to change {change}, {left}."
            ),
            false => format!("The nearest miss is to change {change}, {left}."),
        })
    }

    fn coverage(&self) -> String {
        let coverage @ Coverage { all, tried, refused, judged, .. } = self.tuning.log.coverage;
        let all = if all < 1e15 { grouped(all as u64) } else { format!("{all:.0e}") };
        let tried = grouped(tried as u64);
        let refused = match refused {
            0 => String::new(),
            _ => format!(" Left out: {} whose values do not go together.", grouped(refused as u64)),
        };

        match coverage.is_whole() {
            _ if self.tuning.was_stopped => {
                format!(
                    "It was stopped with a verdict on {} of the {all} candidates.{refused}",
                    grouped(judged as u64)
                )
            }
            true => format!("It tried every candidate: {tried} in all.{refused}"),
            false => format!(
                "It did not try everything: it searched locally, among {tried} of the {all} candidates. A better one may exist, so narrow the knobs if you can.{refused}"
            ),
        }
    }

    pub fn findings(&self) -> Vec<String> {
        let log = &self.tuning.log;
        let ways =
            log.alternatives.iter().map(|&row| format!("change {}", self.changes(&self.tuning.all()[row])));
        let needs_change = self.tuning.best().is_some_and(|best| best.changes() > 0);
        let others = (needs_change && !log.alternatives.is_empty())
            .then(|| format!("Other ways to get there: {}.", ways.collect_vec().join("; or ")));
        let file = log
            .tuned
            .as_ref()
            .map(|_| "The file tuned.toml is your scenario with the best values written in.".to_string());

        itertools::chain!(self.nearest_miss(), others, [self.coverage()], file).collect()
    }
}
