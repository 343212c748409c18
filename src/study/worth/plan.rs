//! The changes that are tried.

use itertools::{Itertools, iproduct};

use super::Worth;
use crate::error::Result;
use crate::rules::character::rolled::Rating;
use crate::rules::quality::Held;
use crate::rules::{Case, Combatant, Side};
use crate::scenario::Planned;
use crate::study::ask::Planner;
use crate::study::{Inquiry, Label};

words! {
    /// Something that a fighter can have one more of.
    Point { Str = "STR", Dex = "DEX", End = "END", Int = "INT", Skill = "skill", Damage = "damage" }
}

/// What was done to side a.
#[derive(Clone, Debug, PartialEq)]
pub enum Tweak {
    AsGiven,
    Point {
        point: Point,
        step: i32,
    },
    /// To the start of the counter with this name.
    Counter {
        name: String,
        step: i32,
    },
    Armor(String),
    /// One more of a quality, at an `n` of 1.
    Quality(String),
    Without(String),
}

impl std::fmt::Display for Tweak {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Tweak::AsGiven => Ok(()),
            Tweak::Point { point, step } => write!(f, "{point} {step:+}"),
            Tweak::Counter { name, step } => write!(f, "counter {name} {step:+}"),
            Tweak::Armor(name) => write!(f, "armor {name}"),
            Tweak::Quality(name) => write!(f, "quality {name}"),
            Tweak::Without(name) => write!(f, "without {name}"),
        }
    }
}

impl Label for Tweak {
    fn columns(&self) -> &'static [&'static str] {
        &["change"]
    }

    fn cells(&self) -> Vec<String> {
        vec![self.to_string()]
    }

    fn from_cells(cells: &[String]) -> Option<Tweak> {
        let [change] = cells else { return None };

        Some(match change.split_once(' ') {
            None => change.is_empty().then_some(Tweak::AsGiven)?,
            Some(("counter", rest)) => {
                let (name, step) = rest.split_once(' ')?;
                Tweak::Counter { name: name.to_string(), step: step.parse().ok()? }
            }
            Some(("armor", name)) => Tweak::Armor(name.to_string()),
            Some(("quality", name)) => Tweak::Quality(name.to_string()),
            Some(("without", name)) => Tweak::Without(name.to_string()),
            Some((point, step)) => Tweak::Point { point: point.parse().ok()?, step: step.parse().ok()? },
        })
    }

    fn is_described(&self) -> bool {
        *self == Tweak::AsGiven
    }
}

fn add_point(who: &mut Combatant, point: Point, step: i32) {
    match point {
        Point::Str => who.raise(Rating::Str, step),
        Point::Dex => who.raise(Rating::Dex, step),
        Point::End => who.raise(Rating::End, step),
        Point::Int => who.raise(Rating::Int, step),
        Point::Skill => who.raise(Rating::Skill, step),
        Point::Damage => who.change_weapons(|weapon| weapon.damage_dm += step),
    }
}

/// The case with `step` more of `point` for everyone on side a, if the rules allow that.
pub fn with_point(base: &Case, point: Point, step: i32) -> Option<Case> {
    Some(base.with_each(Side::A, |who| add_point(who, point, step)))
        .filter(|case| case.is_sound() && case != base)
}

fn add_points(inquiry: &mut Inquiry<Worth>, group: usize, planned: &Planned, points: &[Point]) {
    for (&point, step) in iproduct!(points, [1, -1]) {
        if let Some(case) = with_point(&planned.case, point, step) {
            inquiry.add(group, planned, Tweak::Point { point, step }, case);
        }
    }
}

fn add_counters(inquiry: &mut Inquiry<Worth>, group: usize, planned: &Planned) {
    let base = &planned.case;

    for (counter, step) in iproduct!(base.counters_in_force(), [1, -1]) {
        let raise = |who: &mut Combatant| {
            let raised = who.start_of(counter).raised(step).filter(|start| start != who.start_of(counter));
            who.counters.extend(raised.map(|start| (counter.name, start)));
        };

        let case = base.with_each(Side::A, raise);
        if case != *base {
            inquiry.add(group, planned, Tweak::Counter { name: counter.name.to_string(), step }, case);
        }
    }
}

fn add_armors(inquiry: &mut Inquiry<Worth>, group: usize, planned: &Planned) -> Result<()> {
    let base = &planned.case;
    let armors = planned.charts.armors.rows();
    inquiry.check_size(armors.len())?;

    for armor in
        armors.filter(|&armor| base.sides[Side::A].iter().any(|who| who.armors().any(|own| own != armor)))
    {
        planned.charts.check_armor(armor, base)?;
        let case = base.with_each(Side::A, |who| who.wear(armor.clone()));
        inquiry.add(group, planned, Tweak::Armor(armor.name.clone()), case);
    }
    Ok(())
}

/// A quality is held at all times, so it is worth the same on his weapon, on his armor and on himself.
fn add_qualities(inquiry: &mut Inquiry<Worth>, group: usize, planned: &Planned) -> Result<()> {
    let base = &planned.case;
    let qualities = planned.charts.qualities.all();
    let own = base.sides[Side::A].iter().flat_map(Combatant::held).map(Held::name).unique().collect_vec();
    inquiry.check_size(qualities.len() + own.len())?;

    for quality in qualities {
        let case = base.with_each(Side::A, |who| who.qualities.push(Held { quality: quality.clone(), n: 1 }));
        if case.is_sound() && case.too_large().is_none() {
            inquiry.add(group, planned, Tweak::Quality(quality.name.clone()), case);
        }
    }
    for name in own {
        let case =
            base.with_each(Side::A, |who| who.change_lists(|list| list.retain(|held| held.name() != name)));
        inquiry.add(group, planned, Tweak::Without(name.to_string()), case);
    }
    Ok(())
}

pub fn plan(worth: &Worth, planner: &mut Planner) -> Result<Inquiry<Worth>> {
    let scenario = planner.scenario()?;
    let mut inquiry = planner.inquiry((), &scenario);

    planner.each_case(&scenario, |group, planned, _| {
        inquiry.add(group, &planned, Tweak::AsGiven, planned.case.clone());

        if worth.qualities {
            add_points(&mut inquiry, group, &planned, &[Point::Skill]);
            add_qualities(&mut inquiry, group, &planned)
        } else {
            add_points(&mut inquiry, group, &planned, &Point::ALL);
            add_counters(&mut inquiry, group, &planned);
            add_armors(&mut inquiry, group, &planned)
        }
    })?;

    Ok(inquiry)
}
