//! The questions that designers ask, one module each. Give any of them to [`Scenario::ask`].
//!
//! | question | its answer | the command |
//! |---|---|---|
//! | [`run::Run`] | [`run::Outcomes`] | `run` |
//! | [`compare::Compare`] | [`compare::Comparison`] | `compare` |
//! | [`matrix::Matrix`] | [`matrix::Cells`] | `matrix` |
//! | [`worth::Worth`] | [`worth::Gains`] | `worth` |
//! | [`even::Even`] | [`even::Balance`] | `worth --even` |
//! | [`rulings::Rulings`] | [`rulings::Effects`] | `rulings` |
//! | [`check::Check`] | [`check::Verdicts`] | `check` |
//! | [`tournament::Tournament`] | [`tournament::Games`] | `tournament` |
//! | [`optimize::Optimize`] | [`optimize::Searches`] | `optimize` |
//! | [`tune::Tune`] | [`tune::Tuning`] | `tune` |
//! | [`build::Build`] | [`build::Rankings`] | `build` |
//! | [`diff::Diff`] | [`diff::Differences`] | `diff` |
//! | [`replay::Replay`] | [`replay::Fight`] | `replay` |
//! | [`bench::Bench`] | [`bench::Timings`] | `bench` |
//!
//! [`Scenario::ask`]: crate::Scenario::ask

pub mod bench;
pub mod build;
pub mod check;
pub mod compare;
pub mod diff;
pub mod even;
pub mod matrix;
pub mod optimize;
pub mod replay;
pub mod rulings;
pub mod run;
pub mod tournament;
pub mod tune;
pub mod worth;

pub(crate) mod ask;
pub(crate) mod inquiry;
pub(crate) mod odds;
mod parts;
mod traits;

use inquiry::{Inquiry, Kind};
use parts::Names;
pub(crate) use parts::labels;
#[cfg(feature = "cli")]
pub(crate) use parts::{frame::FILES, glossary::terms};
use traits::{Label, Manner};
pub(crate) use traits::{Purpose, Study};

/// Every study, so that a stored run finds its own.
pub(crate) const STUDIES: &[Kind] = &[
    Kind::of::<bench::Bench>(),
    Kind::of::<build::Build>(),
    Kind::of::<check::Check>(),
    Kind::of::<compare::Compare>(),
    Kind::of::<diff::Diff>(),
    Kind::of::<even::Even>(),
    Kind::of::<matrix::Matrix>(),
    Kind::of::<optimize::Optimize>(),
    Kind::of::<replay::Replay>(),
    Kind::of::<rulings::Rulings>(),
    Kind::of::<run::Run>(),
    Kind::of::<tournament::Tournament>(),
    Kind::of::<tune::Tune>(),
    Kind::of::<worth::Worth>(),
];

/// A question that [`Scenario::ask`](crate::Scenario::ask) takes. `Q::Answer` is the type of its answer.
///
/// Only this crate implements it.
pub trait Question: Study {}

impl<S: Study> Question for S {}
