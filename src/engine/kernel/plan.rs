//! All that a case's program depends on.

use std::any::Any;

use super::stations::{self, Recording};
use crate::engine::Interest;
use crate::engine::numbered::Numbered;
use crate::lanes::{Carried, Lanes, Traced};
use crate::rules::Case;
use crate::rules::case::{Stage, with_rulebook};
use crate::rules::fight::Rulebook;

/// A number of a fighter is given to shared code if its size is within these. The rest decide what kind of fighter
/// he is, or are too rare to share.
const SHARED: std::ops::RangeInclusive<i8> = 2..=40;

/// What a program is to count or tell, beside how the fights end.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Wanted {
    pub members: bool,
    /// The attacks that each member makes with each weapon.
    pub weapons: bool,
    pub edges: bool,
    pub story: Option<Interest>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Outline {
    pub max_rounds: i32,
    pub is_adventure: bool,
    pub wanted: Wanted,
}

/// The stages of a case, under any rulebook.
trait Stages: Any + Send + Sync {
    fn trace(&self, outline: Outline) -> Recording;
    /// Shows each number of each fighter, with the place of his team and its place among his own.
    fn visit_fighters(&mut self, visit: &mut dyn FnMut(usize, usize, &mut Traced));
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<B: Rulebook> Stages for Vec<Stage<Traced, B>> {
    fn trace(&self, outline: Outline) -> Recording {
        stations::trace(self, outline)
    }

    fn visit_fighters(&mut self, visit: &mut dyn FnMut(usize, usize, &mut Traced)) {
        for (place, team) in self.iter_mut().flat_map(|stage| &mut stage.field).enumerate() {
            team.members.iter_mut().for_each(|member| member.zip(0.., |value, nth| visit(place, nth, value)));
        }
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

pub struct Plan {
    stages: Box<dyn Stages>,
    outline: Outline,
}

impl PartialEq for Plan {
    fn eq(&self, other: &Plan) -> bool {
        self.outline == other.outline && self.stages.equals(&*other.stages)
    }
}

impl Plan {
    pub fn of(case: &Case, wanted: Wanted) -> Plan {
        Plan {
            stages: with_rulebook!(case.method, B => Box::new(case.stages::<Traced, B>())),
            outline: Outline { max_rounds: case.rules.max_rounds, is_adventure: case.is_adventure(), wanted },
        }
    }

    pub fn trace(&self) -> Recording {
        self.stages.trace(self.outline)
    }

    /// Takes out each of the fighters' numbers for which `span_of` has two ends, so that it is given when the program
    /// runs. Comrades who have the same number for something share it.
    pub fn take_numbers_by(&mut self, span_of: impl Fn(i32) -> Option<[i8; 2]>) -> Vec<i32> {
        let mut given = Numbered::default();

        self.stages.visit_fighters(&mut |team, nth, value| {
            if let Some(number) = value.known()
                && let Some([low, high]) = span_of(number)
            {
                *value = Traced::Given { place: given.number(&(team, nth, number)) as u32, low, high };
            }
        });
        given.list.into_iter().map(|(.., number)| number).collect()
    }

    /// The same, for shared code.
    pub fn take_numbers(&mut self) -> Vec<i32> {
        let [low, high] = [*SHARED.start(), *SHARED.end()];

        self.take_numbers_by(|number| {
            let is_shared = i8::try_from(number.abs()).is_ok_and(|size| SHARED.contains(&size));
            is_shared.then_some(if number > 0 { [low, high] } else { [-high, -low] })
        })
    }
}
