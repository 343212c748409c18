//! The entrants, and a game for each pair of them.

use itertools::{Itertools, iproduct};

use super::Tournament;
use super::options::{STRATEGIES, TACTICS};
use crate::error::{Result, help};
use crate::order::Order;
use crate::rules::fight::{Profile, Way};
use crate::rules::{Case, Combatant, Method, Side, plain_name};
use crate::scenario::keys::Key;
use crate::scenario::{Planned, Scenario, keys};
use crate::study::ask::Planner;
use crate::study::offer::StudyOption;
use crate::study::parts::choices::{self, Entrant, Subject};
use crate::study::worth::{Point, with_point};
use crate::study::{Inquiry, Label, Study};

#[derive(Clone, PartialEq)]
pub struct Fixture {
    pub subject: Subject,
    pub bout: Bout,
}

/// A game, or one of the two yardsticks that say what a skill level is worth.
#[derive(Clone, PartialEq)]
pub enum Bout {
    /// How each side plays.
    Game([String; 2]),
    AsGiven,
    MoreSkill,
}

const AS_GIVEN: &str = "as given";
const MORE_SKILL: &str = "skill +1";

impl Label for Fixture {
    fn columns(&self) -> &'static [&'static str] {
        match self.subject {
            Subject::Strategy => &["a_strategy", "b_strategy"],
            Subject::Tactic => &["a_tactic", "b_tactic"],
        }
    }

    fn cells(&self) -> Vec<String> {
        self.subject.marked(match &self.bout {
            Bout::Game(ways) => ways.to_vec(),
            Bout::AsGiven => vec![String::new(), AS_GIVEN.to_string()],
            Bout::MoreSkill => vec![String::new(), MORE_SKILL.to_string()],
        })
    }

    fn from_cells(cells: &[String]) -> Option<Fixture> {
        let (subject, ways) = Subject::unmarked(cells)?;

        let bout = match ways.each_ref().map(String::as_str) {
            ["", AS_GIVEN] => Bout::AsGiven,
            ["", MORE_SKILL] => Bout::MoreSkill,
            _ => Bout::Game(ways.clone()),
        };
        Some(Fixture { subject, bout })
    }

    fn is_described(&self) -> bool {
        matches!(self.bout, Bout::Game(_))
    }
}

fn entrants(subject: Subject, planned: &Planned, side: Side) -> Vec<Entrant> {
    let is_of_ways = subject == Subject::Strategy && !planned.case.has_strategies();
    let Some(ways) = planned.case.method.profile().ways.as_ref().filter(|_| is_of_ways) else {
        return Entrant::all(subject, planned, side);
    };

    let members = &planned.case.sides[side];
    let only_strike = members.iter().flat_map(Combatant::weapons).all(|weapon| weapon.is_melee());
    let open = if only_strike { ways.of_strikers } else { ways.of_shooters };

    let adopt = |way: &Way, who: &mut Combatant| {
        ways.keys.iter().zip(way.values).for_each(|(key, value)| who.habits.set(key, value))
    };
    open.iter().map(|way| Entrant::new(way.name, members, |who| adopt(way, who))).collect()
}

/// The entrants that are among `only`, in its order. A side that can play none of them keeps all of its own.
fn chosen(mut entrants: Vec<Entrant>, only: &[String]) -> Vec<Entrant> {
    let place =
        |entrant: &Entrant| only.iter().position(|name| plain_name(name) == plain_name(&entrant.name));

    if entrants.iter().any(|entrant| place(entrant).is_some()) {
        entrants.retain(|entrant| place(entrant).is_some());
        entrants.order_by_key(place);
    }
    entrants
}

fn has_strategies(method: &Profile) -> bool {
    method.has_pools || method.ways.is_some()
}

/// The keys that an entrant sets, for each side.
fn own_keys(subject: Subject, scenario: &Scenario) -> Vec<(Side, Key)> {
    let of_ways = Method::ALL
        .into_iter()
        .filter_map(|method| method.profile().ways.as_ref())
        .flat_map(|ways| ways.keys)
        .filter_map(|name| keys::named(keys::combatant(), name).copied());

    let keys = match subject {
        Subject::Strategy if scenario.has_paid_rules() => vec![keys::STRATEGY],
        Subject::Strategy => [keys::STRATEGY].into_iter().chain(of_ways).collect(),
        Subject::Tactic => vec![keys::TACTIC],
    };
    iproduct!(keys, Side::ALL).map(|(key, side)| (side, key)).collect()
}

fn option(subject: Subject) -> StudyOption {
    if subject == Subject::Tactic { TACTICS } else { STRATEGIES }
}

fn refuse_unknown(subject: Subject, only: &[String], cases: &[Planned], planner: &mut Planner) -> Result<()> {
    let entrants = iproduct!(cases, Side::ALL).flat_map(|(planned, side)| entrants(subject, planned, side));
    let known = entrants.map(|entrant| entrant.name).unique().collect_vec();

    for name in only.iter().filter(|name| !known.iter().any(|known| plain_name(known) == plain_name(name))) {
        let place = option(subject).place(name);
        let is_for_another_method = subject == Subject::Tactic && cases[0].charts.tactics.get(name).is_some();

        planner.notes.error(match is_for_another_method {
            true => place.problem(
                format!("no choice of the tactic `{name}` has any effect in {}", cases[0].case.method),
                "leave it out",
            ),
            false => place.unknown(subject.noun(), name, &known),
        });
    }
    planner.notes.check()
}

/// Where none of its methods has strategies, a tournament is of any tactics that they have.
fn subject_for(scenario: &Scenario, asked: Subject, only: &[String]) -> Subject {
    let methods = scenario.named_methods().unwrap_or_default();
    let has = |test: fn(&Profile) -> bool| methods.iter().any(|method| test(method.profile()));

    let has_only_tactics = only.is_empty()
        && !scenario.has_paid_rules()
        && !has(has_strategies)
        && has(|method| method.has_movement);
    if has_only_tactics { Subject::Tactic } else { asked }
}

pub fn plan(subject: Subject, only: &[String], planner: &mut Planner) -> Result<Inquiry<Tournament>> {
    planner.fill_sides(if subject == Subject::Tactic { Method::FOR_GUNS } else { choices::with_pools() });
    let scenario = planner.scenario()?;
    scenario.refuse_adventure(Tournament::NAME)?;

    let subject = subject_for(&scenario, subject, only);
    let paths =
        own_keys(subject, &scenario).iter().map(|(side, key)| format!("{side}.{}", key.name)).collect_vec();
    scenario.refuse_varied(
        &paths,
        help!["the tournament tries each in turn: choose them with ", option(subject).step()],
    )?;
    planner.set_aside(&scenario, own_keys(subject, &scenario), "each entrant plays in its own way");

    let has_choices: fn(&Profile) -> bool = match subject {
        Subject::Strategy => has_strategies,
        Subject::Tactic => |method| method.has_movement,
    };
    let is_open = |case: &Case| {
        has_choices(case.method.profile()) || subject == Subject::Strategy && case.has_strategies()
    };
    let cases = choices::cases(planner, &scenario, is_open, choices::other_methods(has_choices, "choices"))?;
    refuse_unknown(subject, only, &cases, planner)?;

    let mut inquiry = planner.inquiry((), &scenario);
    let fixture = |bout| Fixture { subject, bout };
    for (group, planned) in cases.iter().enumerate() {
        let base = &planned.case;
        let [of_a, of_b] = Side::ALL.map(|side| chosen(entrants(subject, planned, side), only));
        inquiry.check_size(of_a.len() * of_b.len())?;

        for (a, b) in iproduct!(&of_a, &of_b) {
            let case = base.with_sides([a.members.clone(), b.members.clone()]);
            inquiry.add(group, planned, fixture(Bout::Game([a.name.clone(), b.name.clone()])), case);
        }

        inquiry.add(group, planned, fixture(Bout::AsGiven), base.clone());
        if let Some(case) = with_point(base, Point::Skill, 1) {
            inquiry.add(group, planned, fixture(Bout::MoreSkill), case);
        }
    }

    Ok(inquiry)
}
