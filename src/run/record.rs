//! A run: its resolved cases and their results.

use serde::{Deserialize, Serialize};

use super::habits::Trial;
use super::overtime::Overtime;
use super::story::Story;
use super::{Figures, Heats, Machine, Racer};
use crate::engine::detail::Detail;
use crate::engine::dice::STREAM_VERSION;
use crate::engine::exact::{FirstThrow, Solution};
use crate::engine::{Block, Tally};
use crate::error::{Place, Result};
use crate::rules::Case;
use crate::scenario::{Planned, Scenario, ScenarioText, check_numbers};

pub const DEFAULT_SEED: u64 = 2001;
pub const DEFAULT_FIGHTS: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effort {
    Fights(u64),
    /// Half the 95% interval of a_win, in percentage points.
    Precision(f64),
    Exact,
}

impl Effort {
    /// A precision in percentage points, if it is one that can be reached.
    pub fn checked_precision(points: f64) -> Result<f64, String> {
        match (0.0001..=50.0).contains(&points) {
            true => Ok(points),
            false => Err("a precision is from 0.0001 to 50 percentage points, such as 0.1".to_string()),
        }
    }
}

/// Exact figures for a first attack throw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstThrows {
    pub damage_dice: i32,
    pub damage_dm: i32,
    pub odds: FirstThrow,
    /// The mean damage against no armor, against just this armor's AV, and against just its column.
    pub stripped: [f64; 3],
}

/// One case of a run, and what is known of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Which of the scenario's cases it was made from.
    pub group: usize,
    /// The value of each varied key.
    pub values: Vec<String>,
    pub case: Case,
    /// Its own seed, in place of the run's.
    pub seed: Option<u64>,
    /// The number of its dice, where it shares them with other cases. Otherwise that is its place.
    pub dice: Option<u64>,
    /// The most fights that it gets. With 0 it is not fought or solved at all.
    pub cap: Option<u64>,
    pub tally: Option<Tally>,
    // These two are large, and the cases of a big sweep have neither.
    pub exact: Option<Box<Solution>>,
    pub detail: Option<Box<Detail>>,
    pub first_throw: Option<FirstThrows>,
    /// What a built-in tactic would do for a side that has none.
    pub trials: Vec<Trial>,
    /// What more rounds would do, if it is the case with the most stalemates.
    pub overtime: Option<Overtime>,
}

impl Entry {
    /// For `case`, which was made from `planned`.
    pub fn new(group: usize, planned: &Planned, case: Case) -> Entry {
        Entry::blank(group, planned.values.clone(), case, planned.seed)
    }

    fn blank(group: usize, values: Vec<String>, case: Case, seed: Option<u64>) -> Entry {
        Entry {
            group,
            values,
            case,
            seed,
            dice: None,
            cap: None,
            tally: None,
            exact: None,
            detail: None,
            first_throw: None,
            trials: Vec::new(),
            overtime: None,
        }
    }

    /// The same case, with nothing known of it.
    pub fn unfought(&self) -> Entry {
        Entry::blank(self.group, self.values.clone(), self.case.clone(), self.seed)
    }

    /// Whether it is the same case, whatever is known of each.
    pub fn is_planned_like(&self, other: &Entry) -> bool {
        (self.group, &self.values, &self.case, self.seed, self.dice, self.cap)
            == (other.group, &other.values, &other.case, other.seed, other.dice, other.cap)
    }

    pub fn is_fought(&self) -> bool {
        self.cap != Some(0)
    }

    /// The figures, unless it has not been fought.
    pub fn figures(&self) -> Option<Figures> {
        match &self.exact {
            Some(exact) => Some(Figures::exact(&exact.counts, &self.case)),
            None => Figures::sampled(self.tally.as_ref()?, &self.case),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The release that made it.
    pub program: String,
    pub stream: u32,
    pub title: String,
    pub command: String,
    /// The scenarios that the command names.
    pub scenarios: Vec<ScenarioText>,
    pub seed: u64,
    pub effort: Effort,
    /// The run was interrupted.
    pub partial: bool,
    /// What the program chose where the user was silent.
    pub remarks: Vec<String>,
    /// What was odd about the input.
    pub warnings: Vec<String>,
    /// The varied keys.
    pub keys: Vec<String>,
    pub story: Option<Story>,
    /// What its study has worked out after the tallies, in that study's own form.
    pub sequel: serde_json::Value,
    pub entries: Vec<Entry>,
}

impl Default for Record {
    fn default() -> Record {
        Record {
            program: env!("CARGO_PKG_VERSION").to_string(),
            stream: STREAM_VERSION,
            title: String::new(),
            command: String::new(),
            scenarios: Vec::new(),
            seed: DEFAULT_SEED,
            effort: Effort::Fights(DEFAULT_FIGHTS),
            partial: false,
            remarks: Vec::new(),
            warnings: Vec::new(),
            keys: Vec::new(),
            story: None,
            sequel: serde_json::Value::Null,
            entries: Vec::new(),
        }
    }
}

impl Record {
    /// A record with no cases yet. Without an `effort`, the scenario's fights count.
    pub fn new(scenario: &Scenario, effort: Option<Effort>) -> Record {
        let usual = Record::default();

        Record {
            title: scenario.title.clone().unwrap_or_default(),
            seed: scenario.seed.unwrap_or(usual.seed),
            effort: effort.or(scenario.fights.map(Effort::Fights)).unwrap_or(usual.effort),
            keys: scenario.keys(),
            ..usual
        }
    }

    /// A racer for a wide field, in which nobody has more fights than the run gives a case.
    pub fn racer<'a>(&self, machine: Machine<'a>) -> Racer<'a> {
        let most = if let Effort::Fights(fights) = self.effort { fights } else { DEFAULT_FIGHTS };
        Racer::new(machine, self.seed, Heats::wide(most, self.effort == Effort::Exact))
    }

    /// All but the cases, and what has come of them.
    pub fn without_entries(&self) -> Record {
        Record {
            program: self.program.clone(),
            title: self.title.clone(),
            command: self.command.clone(),
            scenarios: self.scenarios.clone(),
            remarks: self.remarks.clone(),
            warnings: self.warnings.clone(),
            keys: self.keys.clone(),
            story: None,
            sequel: serde_json::Value::Null,
            entries: Vec::new(),
            ..*self
        }
    }

    /// The first block of `total` fights of the case at `place`.
    pub fn block<'a>(&'a self, machine: Machine<'a>, place: usize, total: u64) -> Block<'a> {
        let entry = &self.entries[place];
        machine.block(&entry.case, entry.seed.unwrap_or(self.seed), entry.dice.unwrap_or(place as u64), total)
    }

    pub fn keep_tallies(&mut self, tallies: impl IntoIterator<Item = Tally>) {
        for (entry, tally) in self.entries.iter_mut().zip(tallies) {
            entry.tally = Some(tally).filter(|tally| tally.fights > 0);
        }
    }

    /// Notes that some of its fights were thrown by another release's dice `stream`.
    pub fn note_mixed_dice(&mut self, stream: u32) {
        self.stream = stream;
        self.remarks.push(format!(
            "It was begun with dice stream {stream} and finished with new dice, so its command gives other figures, within their intervals."
        ));
    }

    /// Whether this release throws the dice that its fights had.
    pub fn can_be_fought_again(&self) -> bool {
        self.stream == STREAM_VERSION
    }

    /// Of all the cases together.
    pub fn fights(&self) -> u64 {
        self.entries.iter().filter_map(|entry| entry.tally.as_ref()).map(|tally| tally.fights).sum()
    }

    /// Refuses a case that a study's own changes have taken past the widest lanes.
    pub fn check_numbers(&self) -> Result<()> {
        let mut with_qualities =
            self.entries.iter().map(|entry| &entry.case).filter(|case| case.has_qualities());
        Ok(with_qualities.try_for_each(|case| check_numbers(case, |_| Place::Nowhere))?)
    }

    /// Whether anyone carries several.
    pub fn has_several_weapons(&self) -> bool {
        self.entries.iter().any(|entry| entry.case.has_several_weapons())
    }

    /// Whether anyone fights as a team, moves or carries several weapons.
    pub fn has_teams(&self) -> bool {
        self.entries.iter().any(|entry| entry.is_fought() && entry.case.duel().is_none())
    }
}
