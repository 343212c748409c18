//! A case for each value, and a race to see which of them deserve all their fights.

use serde::{Deserialize, Serialize};

use super::Even;
use crate::engine::BLOCK;
use crate::error::{Error, Notes, Result};
use crate::order::Order;
use crate::rules::Side;
use crate::run::{Effort, Entry, Figures, Heats, Machine, Racer, Record};
use crate::scenario::read::node::Node;
use crate::scenario::{Edit, Scenario};
use crate::stats::Estimate;
use crate::study::ask::Planner;
use crate::study::inquiry::AnyInquiry;
use crate::study::{Inquiry, Label};

/// Fights for a value that is far off.
const GLANCE: u64 = BLOCK / 4;
/// As a share of all fights.
const FEW_WON: f64 = 0.1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Aim {
    pub key: String,
    /// A share of wins for side a, in place of evenness.
    pub target: Option<f64>,
}

impl Aim {
    /// How far a case is from it, as a signed figure. Evenness goes by the fights that someone wins, or a
    /// case of nothing but stalemates would pass for perfectly even. One in which few are won is farther than any other.
    pub fn miss(&self, figures: &Figures) -> Estimate {
        let won = figures.a_win().value + figures.win(Side::B).value;
        let figure = match self.target {
            Some(_) => figures.a_win(),
            None if won == 0.0 => return Estimate::with_error(-1.0, 0.0),
            None => {
                Estimate::share(figures.a_win().value / won, figures.fights.map(|fights| fights as f64 * won))
            }
        };

        let miss = figure.value - self.target.unwrap_or(0.5);
        let is_idle = self.target.is_none() && won < FEW_WON;
        Estimate::with_error(if is_idle { miss + 0.5_f64.copysign(miss) } else { miss }, figure.error())
    }
}

/// The value that a case gives the key.
#[derive(Clone)]
pub struct Value(pub String);

impl Label for Value {
    fn columns(&self) -> &'static [&'static str] {
        &["value"]
    }

    fn cells(&self) -> Vec<String> {
        vec![self.0.clone()]
    }

    fn from_cells(cells: &[String]) -> Option<Value> {
        if let [value] = cells { Some(Value(value.clone())) } else { None }
    }
}

/// The values to try. If the scenario varies the key, they are taken out of it.
fn take_values(scenario: &mut Scenario, key: &Edit) -> Result<Vec<Node>> {
    let ladder = key.ladder().ok_or_else(|| {
        let what = format!("`{}` is not a key that takes whole numbers or a damage", key.heading());
        key.place.problem(
            what,
            "name a key such as b.skill, b.count, weapons.club.damage or house-rules.criticals.n",
        )
    })?;

    Ok(match scenario.varies.iter().position(|vary| key.same_key(&vary.edit.heading())) {
        Some(at) => scenario.varies.remove(at).values,
        None => ladder.into_iter().map(|value| Node::new(value, &key.place)).collect(),
    })
}

pub fn plan(aim: &Aim, planner: &mut Planner) -> Result<Inquiry<Even>> {
    if aim.target.is_some_and(|share| !(0.0..=1.0).contains(&share)) {
        return Err(Error::input("the target is not a share", "give a share from 0 to 1, such as 0.75"));
    }

    let mut scenario = planner.scenario()?;
    let key = Edit::new(&aim.key, Node::new("", &super::options::EVEN.place(&aim.key)));
    let values = take_values(&mut scenario, &key)?;
    scenario.check_size(values.len() * scenario.count_cases() / scenario.combinations())?;
    planner.each_case(&scenario, |_, _, _| Ok(()))?;

    let mut cases = cases(&scenario, &key, &values, planner)?;
    cases.order_by_key(|(_, entry)| entry.group);
    let mut inquiry = planner.inquiry(Aim { key: key.heading(), ..*aim }, &scenario);
    cases.into_iter().for_each(|(value, entry)| inquiry.push(value, entry));

    if inquiry.record.effort != Effort::Exact {
        planner.begin_work()?;
        cap_the_distant(inquiry.record_mut(), aim, planner.machine)?;
    }
    Ok(inquiry)
}

/// Some values do not go with the rest of the scenario, such as a skill below `withhold`. They are left out.
fn cases(
    scenario: &Scenario,
    key: &Edit,
    values: &[Node],
    planner: &mut Planner,
) -> Result<Vec<(Value, Entry)>> {
    let mut cases = Vec::new();
    let mut first_refusal = None;

    // What is odd about one of the values is no news to the user, who did not choose it.
    let notes = std::mem::replace(&mut planner.notes, Notes::quiet());
    planner.machine.gauge.expect("planning", 0, (values.len() * scenario.count_cases()) as u64);
    for value in values {
        let label = Value(value.text("").unwrap_or_default());
        match planner.cases_with(scenario, &[key.with_value(value)]) {
            Ok(planned) => {
                cases.extend(planned.iter().enumerate().map(|(group, planned)| {
                    (label.clone(), Entry::new(group, planned, planned.case.clone()))
                }))
            }
            Err(error) => first_refusal = first_refusal.or(Some(error)),
        }
    }

    planner.notes = notes;

    if let Some(error) = first_refusal.filter(|_| cases.is_empty()) {
        return Err(error);
    }
    Ok(cases)
}

/// Only the values that could be closest, and their neighbours, get all their fights.
fn cap_the_distant(record: &mut Record, aim: &Aim, machine: Machine) -> Result<()> {
    let heats = Heats::wide(BLOCK, false);
    let mut racer = Racer::new(machine, record.seed, heats);
    let closeness = |figures: &[Figures]| {
        let miss = aim.miss(&figures[0]);
        Estimate::with_error(-miss.value.abs(), miss.error())
    };

    for group in record.entries.chunk_by_mut(|one, other| one.group == other.group) {
        racer.start_over(heats);
        let field = group.iter().map(|entry| racer.enter_cases(vec![entry.case.clone()])).collect();
        let closest = racer.best(field, closeness)?;

        for (place, entry) in group.iter_mut().enumerate() {
            let is_near = closest.iter().any(|other| other.abs_diff(place) <= 1);
            entry.cap = (!is_near).then_some(GLANCE);
        }
    }

    Ok(())
}
