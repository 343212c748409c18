//! The table at which the rules are traced.

use std::any::TypeId;

use crate::engine::{Ended, Interest, Observer};
use crate::lanes::{Mask, Traced};
use crate::rules::table::{Event, Tabletop, Throwing};

/// Makes an event of some values, and has it heard of one fight.
type Telling = dyn Fn(&[i32], usize, &mut dyn Observer) + Send + Sync;

/// What a step that tells is about. Its first value is the fight's number.
pub enum Story {
    Event(Box<Telling>),
    Die,
}

/// By default nobody watches it.
#[derive(Default)]
pub struct Tracing {
    pub(super) interest: Option<Interest>,
    pub(super) stories: Vec<Story>,
    /// The number of each lane's fight.
    pub(super) fight: Traced,
}

impl Tracing {
    fn add(&mut self, story: Story, lanes: Mask<Traced>, values: &[Traced]) {
        Traced::tell(self.stories.len(), lanes, &[&[self.fight], values].concat());
        self.stories.push(story);
    }
}

impl Tabletop<Traced> for Tracing {
    fn unseen_die(&mut self, thrown: Mask<Traced>) -> Traced {
        if thrown.may_hold() { Traced::die() } else { 1.into() }
    }

    fn tell<E: Event, const N: usize>(
        &mut self,
        lanes: Mask<Traced>,
        values: [Traced; N],
        event: impl Fn([i32; N]) -> E + Send + Sync + 'static,
    ) {
        let Some(interest) = self.interest.filter(|_| lanes.may_hold()) else { return };
        let is = |kind: TypeId| kind == TypeId::of::<E>();

        if is(TypeId::of::<Throwing>()) && interest == Interest::Work {
            if let Some(Throwing::Die(_)) = (&event([0; N]) as &dyn Event).get() {
                self.add(Story::Die, lanes, &[]);
            }
        } else if is(TypeId::of::<Ended>()) == (interest == Interest::Endings) {
            let telling = move |values: &[i32], fight, observer: &mut dyn Observer| {
                observer.hear(fight, &event(std::array::from_fn(|nth| values[nth])))
            };
            self.add(Story::Event(Box::new(telling)), lanes, &values);
        }
    }
}
