//! The cases that some expectation applies to.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Check;
use crate::error::{Error, Result};
use crate::run::{Effort, Entry, Record};
use crate::scenario::{Figure, Scenario};
use crate::study::ask::Planner;
use crate::study::inquiry::AnyInquiry;
use crate::study::{Inquiry, Label};

/// One expectation, of one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    /// The case's place in the record.
    pub place: usize,
    pub that: Figure,
    pub between: [f64; 2],
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lines {
    /// In the order of their cases.
    pub lines: Vec<Line>,
}

/// Where a case comes from. Scenarios differ in their varied keys, so those have no columns of their own.
#[derive(Clone, Debug)]
pub struct Source {
    pub scenario: String,
    /// `key = value` for each varied key.
    pub varied: String,
}

impl Label for Source {
    fn columns(&self) -> &'static [&'static str] {
        &["scenario", "case"]
    }

    fn cells(&self) -> Vec<String> {
        vec![self.scenario.clone(), self.varied.clone()]
    }

    fn from_cells(cells: &[String]) -> Option<Source> {
        let [scenario, varied] = cells else { return None };
        Some(Source { scenario: scenario.clone(), varied: varied.clone() })
    }
}

pub fn plan(planner: &mut Planner) -> Result<Inquiry<Check>> {
    if let Some(Effort::Precision(_)) = planner.effort {
        let help = "it fights until each expectation is decided, and -n is the most that it may";
        return Err(Error::input("check does not take --precision", help));
    }

    let scenarios = planner.scenarios()?;
    let mut inquiry = planner.inquiry(Lines::default(), &scenarios[0]);
    for scenario in &scenarios {
        add_scenario(&mut inquiry, scenario, planner)?;
    }
    planner.notes.check()?;

    let record = inquiry.record_mut();
    record.keys.clear();
    if scenarios.len() > 1 {
        record.title = format!("{} scenarios", scenarios.len());
    }
    Ok(inquiry)
}

fn add_scenario(inquiry: &mut Inquiry<Check>, scenario: &Scenario, planner: &mut Planner) -> Result<()> {
    let cases = planner.cases(scenario)?;
    scenario.check_expects(&cases, "check", &mut planner.notes)?;

    // Each scenario keeps its own seed and its own number of fights.
    let own = Record::new(scenario, planner.effort);
    let cap = if let Effort::Fights(fights) = own.effort { Some(fights) } else { None };

    for planned in cases {
        let applying = scenario.expects_of(&planned);
        if applying.is_empty() {
            continue;
        }

        let place = inquiry.record.entries.len();
        for number in applying {
            let expect = &scenario.expects[number];
            inquiry.memo.lines.push(Line { place, that: expect.that, between: expect.between });
        }

        let varied =
            own.keys.iter().zip(&planned.values).map(|(key, value)| format!("{key} = {value}")).join(", ");
        let entry = Entry::new(0, &planned, planned.case.clone());
        inquiry.check_size(1)?;
        inquiry.push(
            Source { scenario: scenario.name.clone(), varied },
            Entry { values: Vec::new(), seed: planned.seed.or(Some(own.seed)), cap, ..entry },
        );
    }

    Ok(())
}
