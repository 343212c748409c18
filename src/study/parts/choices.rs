//! Narrows a scenario to the methods in which a fighter has choices to make.

use itertools::Itertools;

use crate::error::{Error, Help, Result};
use crate::prose::listed;
use crate::rules::Method;
use crate::rules::fight::Profile;
use crate::scenario::{Planned, Scenario};
use crate::study::ask::Planner;

/// The method of a study of strategies that is given no scenario.
pub fn with_pools() -> Method {
    Method::all_that(|method| method.has_pools).next().unwrap_or(Method::DEFAULT)
}

/// The scenario's cases in methods that have the choices. With none, `help` says what to do.
pub fn cases(
    planner: &mut Planner,
    scenario: &Scenario,
    has_choices: fn(&Profile) -> bool,
    help: Help,
) -> Result<Vec<Planned>> {
    let (cases, others): (Vec<_>, Vec<_>) =
        planner.cases(scenario)?.into_iter().partition(|planned| has_choices(planned.case.method.profile()));
    let left_out = listed(others.iter().map(|planned| planned.case.method).unique(), 4);

    if cases.is_empty() {
        return Err(Error::input(
            format!("there are no choices for this command to make in {left_out}"),
            help,
        ));
    }
    if !others.is_empty() {
        planner.remarks.push(format!("It leaves out {left_out}, which has no such choices to make."));
    }

    Ok(cases)
}
