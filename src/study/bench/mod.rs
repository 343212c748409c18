//! How fast is the core on this CPU?

mod measure;
mod present;
mod timings;

use std::sync::Arc;
use std::time::Duration;

use super::ask::Planner;
use super::{Behaviour, Inquiry, Names, Study};
use crate::engine::Simd;
use crate::error::Result;
use crate::report::Report;
pub use timings::{Timing, Timings};

/// Times each case at each SIMD level, and from one thread to all of rayon's. The answer is [`Timings`].
///
/// A number of fights in the options is that of each timing. Without one, each takes about 60 ms.
#[derive(Clone)]
#[must_use]
pub struct Bench {
    cpu: String,
    clock: Arc<dyn Fn() -> Duration + Send + Sync>,
    runs: usize,
    levels: Vec<Simd>,
}

impl Bench {
    /// The library has no clock of its own, so `clock` gives the time since any fixed moment. The report
    /// calls the machine `cpu`.
    pub fn new(cpu: &str, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Bench {
        Bench { cpu: cpu.to_string(), clock: Arc::new(clock), runs: 5, levels: Simd::available() }
    }

    /// Takes each timing so many times, and at least once. The default is 5.
    pub fn runs(self, runs: usize) -> Bench {
        Bench { runs: runs.max(1), ..self }
    }

    /// Tries just this level.
    pub fn only(self, simd: Simd) -> Bench {
        Bench { levels: vec![simd], ..self }
    }
}

impl Study for Bench {
    const NAME: &str = "bench";
    const FILES: &[&str] = &["bench.csv"];
    type Label = ();
    type Memo = timings::Stored;
    type Answer = Timings;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Bench>> {
        measure::plan(self, planner)
    }

    fn analyse(inquiry: &Inquiry<Bench>) -> Timings {
        Timings::of(&inquiry.memo)
    }

    fn present(timings: &Timings, _: &Names, report: &mut Report) {
        present::present(timings, report);
    }

    fn behaviour(_: &Inquiry<Bench>) -> Behaviour {
        Behaviour::UNTALLIED
    }

    fn is_sound(_: &Inquiry<Bench>) -> bool {
        true
    }
}
