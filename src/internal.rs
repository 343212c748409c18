//! For this package's own binary, tests and benchmarks. None of it is a promise.

pub use crate::cli::main as cli;

pub mod rules {
    pub use crate::rules::*;
}

pub mod engine {
    pub use crate::engine::*;
}

pub mod stats {
    pub use crate::study::Figures;
    pub use crate::study::stats::*;
}

/// The resolved cases of a scenario.
pub fn cases(scenario: &crate::Scenario) -> Result<Vec<rules::Case>, crate::Error> {
    let record = scenario.plan(None, &mut crate::error::Notes::default())?;
    Ok(record.entries.into_iter().map(|entry| entry.case).collect())
}
