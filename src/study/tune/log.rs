//! What the search leaves for the report. It is stored in run.json.

use serde::{Deserialize, Serialize};

use super::knobs::{Knob, Picks};
use super::targets::Target;
use crate::scenario::Rewritten;
use crate::study::Label;

/// The record has the cases of the scenario as given, and then those of each of the `rows`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Log {
    pub knobs: Vec<Knob>,
    pub targets: Vec<Target>,
    /// How many cases each candidate has.
    pub cases: usize,
    /// The best first.
    pub rows: Vec<Listed>,
    /// The rows that pass by turning other knobs than the best does.
    pub alternatives: Vec<usize>,
    /// For each knob, the values that pass while the others stay as the best has them.
    pub still_passing: Vec<Vec<usize>>,
    /// The fewest expectations that no candidate meets together.
    pub conflict: Vec<usize>,
    pub coverage: Coverage,
    pub tuned: Option<Rewritten>,
}

/// A candidate that the report lists.
#[derive(Clone, Serialize, Deserialize)]
pub struct Listed {
    pub picks: Picks,
    pub passes: bool,
}

/// How many candidates there were.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Coverage {
    pub all: f64,
    pub tried: usize,
    /// Their values do not go together.
    pub refused: usize,
    /// They lie too near an end of a range to tell.
    pub undecided: usize,
    /// They clearly pass, or clearly fail.
    #[serde(default)]
    pub judged: usize,
}

impl Coverage {
    pub fn is_whole(self) -> bool {
        (self.tried + self.refused) as f64 >= self.all
    }
}

impl Log {
    pub fn is_sound(&self, entries: usize) -> bool {
        let has_values =
            |knob: &Knob, places: &[usize]| places.iter().all(|&place| place < knob.values.len());
        let fits = |picks: &Picks| {
            picks.len() == self.knobs.len()
                && self.knobs.iter().zip(picks).all(|(knob, &pick)| has_values(knob, &[pick]))
        };

        !self.rows.is_empty()
            && !self.targets.is_empty()
            && self.cases.checked_mul(self.rows.len() + 1) == Some(entries)
            && self.targets.iter().all(|target| target.case < self.cases)
            && self.rows.iter().all(|row| fits(&row.picks))
            && self.alternatives.iter().all(|&row| row < self.rows.len())
            && self.knobs.iter().zip(&self.still_passing).all(|(knob, places)| has_values(knob, places))
            && self.tuned.as_ref().is_none_or(Rewritten::is_sound)
    }
}

const AS_GIVEN: &str = "as given";

/// The values that a candidate gives the knobs. The scenario as given has none.
#[derive(Clone)]
pub struct Turned(pub Option<String>);

impl Label for Turned {
    fn columns(&self) -> &'static [&'static str] {
        &["candidate"]
    }

    fn cells(&self) -> Vec<String> {
        vec![self.0.clone().unwrap_or(AS_GIVEN.to_string())]
    }

    fn from_cells(cells: &[String]) -> Option<Turned> {
        let [values] = cells else { return None };
        Some(Turned((values != AS_GIVEN).then(|| values.clone())))
    }

    fn is_described(&self) -> bool {
        self.0.is_none()
    }

    fn is_users(&self) -> bool {
        true
    }
}
