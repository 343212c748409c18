//! All that a case's program depends on.

use std::any::Any;

use super::stations::{self, Recording};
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
    pub edges: bool,
    pub story: bool,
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
    fn visit_fighters(&mut self, visit: &mut dyn FnMut(&mut Traced));
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<B: Rulebook> Stages for Vec<Stage<Traced, B>> {
    fn trace(&self, outline: Outline) -> Recording {
        stations::trace(self, outline)
    }

    fn visit_fighters(&mut self, mut visit: &mut dyn FnMut(&mut Traced)) {
        self.iter_mut().for_each(|stage| stage.field.visit(&mut visit));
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

    /// Takes out each of the fighters' numbers for which `span_of` has two ends, so that it is given when the program runs.
    pub fn take_numbers_by(&mut self, span_of: impl Fn(i32) -> Option<[i8; 2]>) -> Vec<i32> {
        let mut given = Vec::new();

        self.stages.visit_fighters(&mut |value| {
            if let Some(number) = value.known()
                && let Some([low, high]) = span_of(number)
            {
                *value = Traced::Given { place: given.len() as u32, low, high };
                given.push(number);
            }
        });
        given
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
