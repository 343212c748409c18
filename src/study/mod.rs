//! The questions that designers ask, one module each. Give any of them to [`Scenario::ask`].
//!
//! | question | its answer | the command |
//! |---|---|---|
//! | [`run::Run`] | [`run::Outcomes`] | `run` |
//! | [`compare::Compare`] | [`compare::Comparison`] | `compare` |
//! | [`rate::Rate`] | [`rate::Ratings`] | `rate` |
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
pub mod rate;
pub mod replay;
pub mod rulings;
pub mod run;
pub mod tournament;
pub mod tune;
pub mod worth;

pub(crate) mod ask;
pub(crate) mod inquiry;
pub(crate) mod odds;
pub(crate) mod offer;
mod parts;
mod traits;

use crate::error::{Place, Problem};
use inquiry::{Inquiry, Kind};
use offer::Offer;
use parts::Names;
#[cfg(feature = "cli")]
pub(crate) use parts::frame::{FILES, files_for};
pub(crate) use parts::words::glossary::terms;
pub(crate) use parts::words::labels;
#[cfg(feature = "cli")]
pub(crate) use parts::words::tactics::in_words as tactic_in_words;
use traits::{Behaviour, Label};
pub(crate) use traits::{Purpose, Study};

/// Every study, in the order that they are offered. A stored run finds its own here.
pub(crate) const STUDIES: &[Kind] = &[
    Kind::of::<run::Run>(),
    Kind::of::<compare::Compare>(),
    Kind::of::<rate::Rate>(),
    Kind::of::<matrix::Matrix>(),
    Kind::of::<worth::Worth>(),
    Kind::of::<even::Even>(),
    Kind::of::<rulings::Rulings>(),
    Kind::of::<tournament::Tournament>(),
    Kind::of::<optimize::Optimize>(),
    Kind::of::<tune::Tune>(),
    Kind::of::<check::Check>(),
    Kind::of::<build::Build>(),
    Kind::of::<replay::Replay>(),
    Kind::of::<diff::Diff>(),
    Kind::of::<bench::Bench>(),
];

pub(crate) fn offers() -> impl Iterator<Item = &'static Offer> + Clone {
    STUDIES.iter().filter_map(|kind| kind.offer)
}

pub(crate) fn offer_named(id: &str) -> Result<&'static Offer, Problem> {
    let unknown = || Place::Nowhere.unknown("question", id, offers().map(|offer| offer.id));
    offers().find(|offer| offer.id == id).ok_or_else(unknown)
}

/// A question that [`Scenario::ask`](crate::Scenario::ask) takes. `Q::Answer` is the type of its answer.
///
/// Only this crate implements it.
pub trait Question: Study {}

impl<S: Study> Question for S {}

pub(crate) fn summary(inquiry: &dyn inquiry::AnyInquiry) -> Vec<u8> {
    parts::outcomes::tables::summary(&Names::of(inquiry)).csv()
}
