//! Fights a block: 64 fights at a time, all in the same round.
//!
//! A case's [`plan`] is traced into a program of [`stations`], which is compiled once and kept in the [`cache`]. The
//! undecided fights wait in [`queue`]s. A [`runner`] takes them through a station, and packs those that go on to the
//! front of the next queue, so vectors stay full. The [`driver`] calls it round by round, and keeps the tally.

mod cache;
mod counting;
mod driver;
mod packing;
mod plan;
pub mod profile;
mod queue;
mod runner;
mod stations;
mod table;

use std::cell::Cell;
use std::sync::atomic::Ordering;

use super::{Block, Interest, Observer, Tally};
use crate::lanes::{Backend, Code, Executable, Width};
use crate::rules::Case;
pub use counting::Counter;
pub use driver::Fought;
use driver::{Audience, Unfinished};
pub use plan::{Plan, Wanted};
use stations::Recording;
use table::Story;
pub use table::Tracing;

/// Compiling takes as long as several blocks, and a case's own code is up to a quarter faster than code that takes its
/// numbers as given. So its first blocks use that, which cases that differ in nothing else share.
pub const SHARED_BLOCKS: u64 = 16;

/// A program that is ready to run.
struct Kernel {
    executable: Executable,
    /// What each of its sums counts.
    counters: Vec<Counter>,
    stories: Vec<Story>,
}

impl Kernel {
    fn new(code: Code, traced: Recording, backend: Backend) -> Kernel {
        Kernel {
            executable: Executable::new(code, backend),
            counters: traced.counters,
            stories: traced.stories,
        }
    }

    /// None if lanes of this `width` are sure to be too narrow.
    fn of(plan: &Plan, width: Width, backend: Backend) -> Option<Kernel> {
        let traced = plan.trace();
        Some(Kernel::new(Code::of(&traced.program, width)?, traced, backend))
    }
}

/// The plan of `block`, and the numbers that its program is to be given.
fn plan_of(block: &Block, story: Option<Interest>) -> (Plan, Vec<i32>) {
    let has_edges = block.case.is_rolled() && !block.case.is_adventure();
    let weapons = block.members && block.case.has_several_weapons();
    let mut plan = Plan::of(block.case, Wanted { members: block.members, weapons, edges: has_edges, story });

    let given = if block.number < SHARED_BLOCKS { plan.take_numbers() } else { Vec::new() };
    (plan, given)
}

/// Hears how many fights are done, and tells `fought` how many more that is. Those that are fought again count once.
fn as_more(fought: &dyn Fn(u64)) -> impl Fn(u64) {
    let told = Cell::new(0);
    move |fights| fought(fights.saturating_sub(told.replace(fights.max(told.get()))))
}

/// In the narrowest lanes that its fights turn out to fit. `fought` hears of them all, some at a time.
pub fn fight(block: &Block, fought: &dyn Fn(u64)) -> Option<Fought> {
    let (plan, given) = plan_of(block, None);
    let compiled = cache::find(plan, block);

    let reached = as_more(fought);

    for width in Width::ALL.into_iter().skip(compiled.too_narrow.load(Ordering::Relaxed)) {
        let Some(kernel) = compiled.kernel(width) else { continue };

        match driver::fight(
            kernel,
            block,
            &given,
            Audience { reached: Some(&reached), ..Audience::default() },
        ) {
            Err(Unfinished::Overflowed) if given.is_empty() => {
                compiled.too_narrow.fetch_max(width as usize + 1, Ordering::Relaxed);
            }
            Err(Unfinished::Overflowed) => {}
            finished => return finished.ok(),
        }
    }
    unreachable!("nothing overflows the widest lanes")
}

/// Fights the very fights that `fight` does. Events cannot be taken back, so it uses the widest lanes.
pub fn watch(block: &Block, observer: &mut dyn Observer, fought: &dyn Fn(u64)) -> Option<Tally> {
    // One program serves whichever fight is wanted.
    let interest = match observer.interest() {
        Interest::OneFight(_) => Interest::Everything,
        other => other,
    };

    let (plan, given) = plan_of(block, Some(interest));
    let compiled = cache::find(plan, block);
    let kernel = compiled.kernel(Width::Ints)?;

    let reached = as_more(fought);
    let audience = Audience { observer: Some(observer), reached: Some(&reached), clock: None };
    driver::fight(kernel, block, &given, audience).ok().map(|it| it.tally)
}

pub fn audit(block: &Block) -> Option<Tally> {
    let (plan, given) = plan_of(block, None);
    let traced = plan.trace();
    let kernel = Kernel::new(Code::audited(&traced.program), traced, block.backend);

    driver::fight(&kernel, block, &given, Audience::default()).ok().map(|it| it.tally)
}

/// The narrowest lanes that the fights of `case` are tried in.
pub fn narrowest(case: &Case) -> Width {
    let program = Plan::of(case, Wanted::default()).trace().program;
    Width::ALL.into_iter().find(|&width| Code::of(&program, width).is_some()).unwrap_or(Width::Ints)
}

/// Whether `block` starts out as machine code.
pub fn is_machine_code(block: &Block) -> bool {
    let (plan, _) = plan_of(block, None);
    Kernel::of(&plan, narrowest(block.case), block.backend).is_some_and(|it| it.executable.is_machine_code())
}
