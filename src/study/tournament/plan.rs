//! The entrants, and a game for each pair of them.

use itertools::{Itertools, iproduct};

use super::Tournament;
use super::options::STRATEGIES;
use crate::error::{Help, Result, Step, help};
use crate::order::Order;
use crate::rules::fight::{Profile, Way};
use crate::rules::{Combatant, Method, Side, plain_name};
use crate::scenario::keys::Key;
use crate::scenario::{Planned, keys};
use crate::study::ask::Planner;
use crate::study::parts::choices;
use crate::study::worth::{Point, with_point};
use crate::study::{Inquiry, Label, Study};

/// A game, or one of the two yardsticks that say what a skill level is worth.
#[derive(Clone, PartialEq)]
pub enum Fixture {
    /// How each side plays.
    Game([String; 2]),
    AsGiven,
    MoreSkill,
}

const AS_GIVEN: &str = "as given";
const MORE_SKILL: &str = "skill +1";

impl Label for Fixture {
    fn columns(&self) -> &'static [&'static str] {
        &["a_strategy", "b_strategy"]
    }

    fn cells(&self) -> Vec<String> {
        match self {
            Fixture::Game(ways) => ways.to_vec(),
            Fixture::AsGiven => vec![String::new(), AS_GIVEN.to_string()],
            Fixture::MoreSkill => vec![String::new(), MORE_SKILL.to_string()],
        }
    }

    fn from_cells(cells: &[String]) -> Option<Fixture> {
        let [a, b] = cells else { return None };

        Some(match [a.as_str(), b.as_str()] {
            ["", AS_GIVEN] => Fixture::AsGiven,
            ["", MORE_SKILL] => Fixture::MoreSkill,
            ways => Fixture::Game(ways.map(String::from)),
        })
    }

    fn is_described(&self) -> bool {
        matches!(self, Fixture::Game(_))
    }
}

/// A way to play, with a side's members as they then are.
struct Entrant {
    name: String,
    members: Vec<Combatant>,
}

fn entrants(planned: &Planned, side: Side) -> Vec<Entrant> {
    let members = &planned.case.sides[side];
    let entrant = |name: &str, adopt: &dyn Fn(&mut Combatant)| {
        let mut members = members.clone();
        members.iter_mut().for_each(adopt);
        Entrant { name: name.to_string(), members }
    };

    match &planned.case.method.profile().ways {
        Some(ways) => {
            let only_strike = members.iter().flat_map(Combatant::weapons).all(|weapon| weapon.is_melee());
            let open = if only_strike { ways.of_strikers } else { ways.of_shooters };
            let adopt = |way: &Way, who: &mut Combatant| {
                ways.keys.iter().zip(way.values).for_each(|(key, value)| who.habits.set(key, value))
            };
            open.iter().map(|way| entrant(way.name, &|who| adopt(way, who))).collect()
        }
        None => {
            let strategies = planned.charts.strategies.iter();
            strategies
                .map(|strategy| entrant(&strategy.name, &|who| who.strategy = strategy.clone()))
                .collect()
        }
    }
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

fn has_choices(method: &Profile) -> bool {
    method.has_pools || method.ways.is_some()
}

/// The keys that an entrant sets, for each side.
fn own_keys() -> impl Iterator<Item = (Side, Key)> {
    let of_ways = Method::ALL
        .into_iter()
        .filter_map(|method| method.profile().ways.as_ref())
        .flat_map(|ways| ways.keys)
        .filter_map(|name| keys::named(keys::combatant(), name).copied());

    [keys::STRATEGY].into_iter().chain(of_ways).flat_map(|key| Side::ALL.map(|side| (side, key)))
}

fn refuse_unknown(only: &[String], cases: &[Planned], planner: &mut Planner) -> Result<()> {
    let entrants = iproduct!(cases, Side::ALL).flat_map(|(planned, side)| entrants(planned, side));
    let known = entrants.map(|entrant| entrant.name).unique().collect_vec();

    for name in only.iter().filter(|name| !known.iter().any(|known| plain_name(known) == plain_name(name))) {
        planner.notes.error(STRATEGIES.place(name).unknown("strategy", name, &known));
    }
    planner.notes.check()
}

pub fn plan(only: &[String], planner: &mut Planner) -> Result<Inquiry<Tournament>> {
    planner.fill_sides(choices::with_pools());
    let scenario = planner.scenario()?;
    scenario.refuse_adventure(Tournament::NAME)?;
    let paths = own_keys().map(|(side, key)| format!("{side}.{}", key.name)).collect_vec();
    scenario.refuse_varied(
        &paths,
        help!["the tournament tries each in turn: choose them with ", STRATEGIES.step()],
    )?;
    planner.set_aside(&scenario, own_keys(), "each entrant plays in its own way");

    let methods = || Method::all_that(has_choices);
    let ways = methods()
        .map(|method| Help::from(Step::ChooseMethod(method)))
        .reduce(|one, other| help![one, " or ", other]);
    let help = help![
        methods().join(" and "),
        " have choices: set the method to one of them, as in ",
        ways.unwrap_or_default()
    ];
    let cases = choices::cases(planner, &scenario, has_choices, help)?;
    refuse_unknown(only, &cases, planner)?;

    let mut inquiry = planner.inquiry((), &scenario);
    for (group, planned) in cases.iter().enumerate() {
        let base = &planned.case;
        let [of_a, of_b] = Side::ALL.map(|side| chosen(entrants(planned, side), only));
        inquiry.check_size(of_a.len() * of_b.len())?;

        for (a, b) in iproduct!(&of_a, &of_b) {
            let case = base.with_sides([a.members.clone(), b.members.clone()]);
            inquiry.add(group, planned, Fixture::Game([a.name.clone(), b.name.clone()]), case);
        }

        inquiry.add(group, planned, Fixture::AsGiven, base.clone());
        if let Some(case) = with_point(base, Point::Skill, 1) {
            inquiry.add(group, planned, Fixture::MoreSkill, case);
        }
    }

    Ok(inquiry)
}
