//! The ways to play that a study can try, and the methods in which a fighter has such choices to make.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Help, Result, Step, help};
use crate::prose::listed;
use crate::rules::character::strategy::{BUILT_IN, NamedStrategy};
use crate::rules::fight::Profile;
use crate::rules::quality::{Counters, Purpose, Spending};
use crate::rules::{Case, Combatant, Method, Side, plain_name};
use crate::scenario::{Planned, Scenario, tactics};
use crate::study::ask::Planner;

/// What a study of ways to play is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    #[default]
    Strategy,
    Tactic,
}

impl Subject {
    pub fn noun(self) -> &'static str {
        ["strategy", "tactic"][self as usize]
    }

    pub fn nouns(self) -> &'static str {
        ["strategies", "tactics"][self as usize]
    }

    /// A label's `cells`, with one more that no column shows if it is about tactics.
    pub fn marked(self, mut cells: Vec<String>) -> Vec<String> {
        cells.extend((self == Subject::Tactic).then(|| self.noun().to_string()));
        cells
    }

    /// The subject of a label with so many columns, and their cells.
    pub fn unmarked<const COLUMNS: usize>(cells: &[String]) -> Option<(Subject, &[String; COLUMNS])> {
        match cells.split_first_chunk()? {
            (cells, []) => Some((Subject::Strategy, cells)),
            (cells, [mark]) if mark == Subject::Tactic.noun() => Some((Subject::Tactic, cells)),
            _ => None,
        }
    }
}

/// Those of the scenario that can differ for `side`. With paid rules, also those that pay for none, or for just one.
fn strategies(planned: &Planned, side: Side) -> Vec<Arc<NamedStrategy>> {
    let case = &planned.case;
    let rules = case.paid_rules_of(&case.sides[side]);
    let usual = &planned.charts.strategies[0];

    let paying_for = |name: String, kept: Option<&str>| {
        let never = Purpose::Paying(None).read("false", Counters::Any).expect("it is a condition");
        let others = rules.iter().filter(|rule| Some(&*rule.name) != kept);
        let spending = Spending(others.map(|rule| (rule.name.clone(), never.clone())).collect());
        Arc::new(NamedStrategy { name, spending, ..NamedStrategy::sound(BUILT_IN[0]) })
    };
    let never = (!rules.is_empty()).then(|| paying_for("never pay".into(), None));
    let only = rules
        .iter()
        .filter(|_| rules.len() > 1)
        .map(|rule| paying_for(format!("only {}", rule.name), Some(&rule.name)));

    let can_differ = |it: &&Arc<NamedStrategy>| {
        case.method.profile().has_pools
            || it.name == usual.name
            || rules.iter().any(|rule| it.spending.0.contains_key(&rule.name))
    };
    let own = planned.charts.strategies.iter().filter(can_differ).cloned();
    itertools::chain!(own, never, only).unique_by(|it| plain_name(&it.name)).collect()
}

/// A way to play, with a side's members as they then are.
pub struct Entrant {
    pub name: String,
    pub members: Vec<Combatant>,
}

impl Entrant {
    pub fn new(name: &str, members: &[Combatant], adopt: impl Fn(&mut Combatant)) -> Entrant {
        let mut members = members.to_vec();
        members.iter_mut().for_each(adopt);
        Entrant { name: name.to_string(), members }
    }

    /// Everyone on `side` with each strategy, or with no tactic and then with each.
    pub fn all(subject: Subject, planned: &Planned, side: Side) -> Vec<Entrant> {
        let members = &planned.case.sides[side];

        if subject == Subject::Strategy {
            return strategies(planned, side)
                .iter()
                .map(|it| Entrant::new(&it.name, members, |who| who.strategy = it.clone()))
                .collect();
        }

        let tactics = planned.charts.tactics.under(planned.case.method);
        let of_tactics =
            tactics.iter().map(|it| Entrant::new(&it.name, members, |who| who.tactic = Some(it.clone())));
        [Entrant::new(tactics::DEFAULT, members, |who| who.tactic = None)]
            .into_iter()
            .chain(of_tactics)
            .collect()
    }
}

/// What to do for a scenario in whose methods there is nothing to choose.
pub fn other_methods(has_choices: fn(&Profile) -> bool, what: &str) -> Help {
    let methods = || Method::all_that(has_choices);
    let ways = methods()
        .map(|method| Help::from(Step::ChooseMethod(method)))
        .reduce(|one, other| help![one, " or ", other]);

    help![
        listed(methods(), 4),
        format!(" have {what}: set the method to one of them, as in "),
        ways.unwrap_or_default()
    ]
}

/// The method of a study of strategies that is given no scenario.
pub fn with_pools() -> Method {
    Method::all_that(|method| method.has_pools).next().unwrap_or(Method::DEFAULT)
}

/// The scenario's cases in methods that have the choices. With none, `help` says what to do.
pub fn cases(
    planner: &mut Planner,
    scenario: &Scenario,
    has_choices: impl Fn(&Case) -> bool,
    help: Help,
) -> Result<Vec<Planned>> {
    let (cases, others): (Vec<_>, Vec<_>) =
        planner.cases(scenario)?.into_iter().partition(|planned| has_choices(&planned.case));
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
