//! From a scenario and its knobs to the cases and the targets of any candidate.

use itertools::Itertools;

use super::knobs::{Knob, Picks};
use super::targets::{Aim, Target};
use crate::engine::sameness;
use crate::error::{Error, Notes, Result, Step};
use crate::order::Ordered;
use crate::rules::Case;
use crate::scenario::read::node::Node;
use crate::scenario::{Edit, Given, Planned, Scenario, Vary, keys, value_label};
use crate::study::ask::Planner;

pub struct Space {
    pub scenario: Scenario,
    dials: Vec<Vary>,
    pub knobs: Vec<Knob>,
    /// The cases of the scenario as given that have a target.
    pub given: Vec<Planned>,
    pub targets: Vec<Target>,
}

impl Space {
    pub fn of(more_knobs: &[Edit], planner: &mut Planner) -> Result<Space> {
        let scenario = planner.scenario()?;
        let mut notes = Notes::default();
        let dials = planner.request().knobs(more_knobs, &mut notes);
        planner.notes.take_errors(notes);

        let all = planner.cases(&scenario)?;
        scenario.check_expects(&all, "aim at", &mut planner.notes)?;
        planner.notes.check()?;
        check_dials(&dials, &scenario)?;

        let given = with_targets(&scenario, all);
        let targets = targets_of(&scenario, &given);
        let mut space = Space { scenario, dials, knobs: Vec::new(), given, targets };

        space.knobs = space.dials.iter().map(|dial| space.knob(dial)).collect();
        Ok(space)
    }

    pub fn aims(&self) -> Vec<Aim> {
        let aim = |target: &Target| {
            let goal = target.goal(&self.targets, &self.given[target.case].case);
            Aim { expect: target.expect, case: target.case, goal }
        };
        self.targets.iter().map(aim).collect()
    }

    /// A key that sweeps others away goes first, as it does when it is varied.
    pub fn edits(&self, picks: &Picks, only_changes: bool) -> Vec<Edit> {
        let wanted = picks
            .iter()
            .enumerate()
            .filter(|&(knob, &pick)| !only_changes || !self.knobs[knob].is_given(pick));
        let edits =
            wanted.map(|(knob, &pick)| self.dials[knob].edit.with_value(&self.dials[knob].values[pick]));

        edits.ordered_by_key(|edit| !edit.sweeps_others()).collect()
    }

    fn planned_with(&self, edits: &[Edit]) -> Result<Vec<Planned>> {
        let mut all = Vec::new();
        self.scenario.each_case_with(
            edits,
            &mut Given::default(),
            &mut Notes::quiet(),
            &mut |planned, _| {
                all.push(planned);
                Ok(())
            },
        )?;

        let cases = with_targets(&self.scenario, all);
        if targets_of(&self.scenario, &cases) != self.targets {
            let help = "that knob needs a scenario with one method, which no `where` names";
            return Err(Error::input(
                "turning the method would change which cases there are to aim at",
                help,
            ));
        }
        Ok(cases)
    }

    pub fn planned(&self, picks: &Picks) -> Result<Vec<Planned>> {
        self.planned_with(&self.edits(picks, true))
    }

    pub fn cases(&self, picks: &Picks) -> Result<Vec<Case>> {
        Ok(self.planned(picks)?.into_iter().map(|planned| planned.case).collect())
    }

    /// A key's value as given is the one that changes nothing. That finds it wherever it comes from: a default, a
    /// chart, a stat block or a flag.
    fn knob(&self, Vary { edit, values }: &Vary) -> Knob {
        let usual = edit.usual_values().into_iter().map(|value| Node::new(value, &edit.place)).collect_vec();
        let leaves_all = |is_same: fn(&Planned, &Planned) -> bool| {
            values.iter().chain(&usual).find(|value| {
                let cases = self.planned_with(&[edit.with_value(value)]);
                cases.is_ok_and(|cases| cases.iter().zip(&self.given).all(|(one, other)| is_same(one, other)))
            })
        };

        let given = leaves_all(is_identical).or_else(|| leaves_all(is_the_same_fight));
        Knob::new(edit.heading(), values.iter().map(value_label).collect(), given.map(value_label))
    }
}

fn is_identical(one: &Planned, other: &Planned) -> bool {
    one.case == other.case
        && one.charts.weapons.rows().eq(other.charts.weapons.rows())
        && one.charts.armors.rows().eq(other.charts.armors.rows())
}

fn is_the_same_fight(one: &Planned, other: &Planned) -> bool {
    sameness::is_same_fight(&one.case, &other.case)
}

fn with_targets(scenario: &Scenario, mut cases: Vec<Planned>) -> Vec<Planned> {
    cases.retain(|planned| !scenario.expects_of(planned).is_empty());
    cases
}

fn targets_of(scenario: &Scenario, cases: &[Planned]) -> Vec<Target> {
    let target = |case: usize, expect: usize| {
        let line = &scenario.expects[expect];
        Target { expect, case, that: line.that, between: line.between }
    };

    let of_case =
        |(case, planned)| scenario.expects_of(planned).into_iter().map(move |expect| target(case, expect));
    cases.iter().enumerate().flat_map(of_case).ordered_by_key(|target| target.expect).collect()
}

fn check_dials(dials: &[Vary], scenario: &Scenario) -> Result<()> {
    if dials.is_empty() {
        let help = Step::AddKnob("b.skill", "0..3");
        return Err(Error::input(format!("the scenario `{}` has no knob to turn", scenario.name), help));
    }
    if let Some(Vary { edit, .. }) = dials.iter().find(|dial| dial.edit.is_under(keys::SEED)) {
        return Err(edit
            .place
            .problem("the seed cannot be a knob", "it changes the dice, and not the game")
            .into());
    }

    let paths = dials.iter().map(|dial| dial.edit.heading()).collect_vec();
    scenario.refuse_varied(
        &paths,
        "it is a knob too. A varied key makes the cases, and a knob has one value in them all",
    )
}
