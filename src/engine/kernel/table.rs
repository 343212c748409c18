//! The table at which the rules are traced.

use crate::lanes::{Mask, Traced};
use crate::rules::table::{Event, Tabletop};

/// Makes an event of the values that were reported, and has it heard.
pub type Story = Box<dyn Fn(&[i32], &mut dyn FnMut(&dyn Event)) + Send + Sync>;

/// By default nobody watches it.
#[derive(Default)]
pub struct Tracing {
    /// What it has been told, if it is watched.
    pub(super) stories: Option<Vec<Story>>,
    /// The number of each lane's fight.
    pub(super) fight: Traced,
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
        if let Some(stories) = self.stories.as_mut().filter(|_| lanes.may_hold()) {
            let values = [&[self.fight][..], &values].concat();
            Traced::tell(stories.len(), lanes, &values);

            stories.push(Box::new(move |values, hear| hear(&event(std::array::from_fn(|nth| values[nth])))));
        }
    }
}
