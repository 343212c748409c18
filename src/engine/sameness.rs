//! What makes a difference to a fight. It is asked of the programs, so no list of what the rules read is kept.

use rustc_hash::FxHashSet;

use super::kernel::{Counter, Plan, Wanted};
use crate::lanes::{Code, Width};
use crate::rules::Case;
use crate::rules::quality::Effect;

/// All that decides the odds of a case. Two with the same have the same odds.
#[derive(PartialEq)]
pub struct Essence {
    code: Code,
    counters: Vec<Counter>,
    max_rounds: i32,
}

impl Essence {
    pub fn of(case: &Case) -> Essence {
        let traced = Plan::of(case, Wanted::default()).trace();
        let code = Code::of(&traced.program, Width::Ints).expect("the widest lanes hold anything");

        Essence { code, counters: traced.counters, max_rounds: case.rules.max_rounds }
    }
}

/// Whether tracing them all, a few times over, is quick enough for the sake of a warning.
pub fn are_few<'a>(cases: impl IntoIterator<Item = &'a Case>) -> bool {
    const MOST_FIGHTERS: usize = 2000;
    cases.into_iter().flat_map(Case::everyone).nth(MOST_FIGHTERS).is_none()
}

/// Whether they differ only in what the rules are never shown, such as names. This takes no tracing.
pub fn is_plainly_the_same(one: &Case, other: &Case) -> bool {
    Plan::of(one, Wanted::default()) == Plan::of(other, Wanted::default())
}

/// Whether the sides could change places and leave it the same.
pub fn is_mirror(case: &Case) -> bool {
    let [a, b] = case.sides.each_ref().map(|side| side.iter().map(|who| (who.upp, who.skill)));
    !case.is_adventure() && a.eq(b) && is_plainly_the_same(case, &case.swapped())
}

pub fn is_same_fight(one: &Case, other: &Case) -> bool {
    is_plainly_the_same(one, other) || Essence::of(one) == Essence::of(other)
}

/// Whether that `effect` of the quality or house rule with this `name` changes `case`.
pub fn has_effect(case: &Case, name: &str, effect: Effect) -> bool {
    !is_same_fight(case, &case.without_effects(|quality, its| (&*quality.name, its) == (name, effect)))
}

/// Which of its fighters' numbers the rules of a case read, whoever may be fighting.
pub struct Read(FxHashSet<u32>);

/// The plan of `case` with nothing known of its fighters, and their numbers.
fn of_anyone(case: &Case) -> (Plan, Vec<i32>) {
    let mut plan = Plan::of(case, Wanted::default());
    let numbers = plan.take_numbers_by(|_| Some([i8::MIN, i8::MAX]));
    (plan, numbers)
}

impl Read {
    pub fn of(case: &Case) -> Read {
        Read(of_anyone(case).0.trace().program.given_that_matter())
    }

    /// Whether they read any number in which two forms of that case differ, or have made anything else of the two.
    pub fn tells_apart(&self, one: &Case, other: &Case) -> bool {
        let [(one, ones), (other, others)] = [one, other].map(of_anyone);
        one != other || self.0.iter().any(|&place| ones[place as usize] != others[place as usize])
    }
}
