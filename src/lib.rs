//! A Monte Carlo balance simulator for Traveller personal combat.
//!
//! A [`Scenario`] is what a scenario file holds, and [`Scenario::run`] does what `fracas run` does:
//!
//! ```
//! use fracas::{Options, Scenario};
//!
//! # fn main() -> Result<(), fracas::Error> {
//! let scenario = Scenario::open("bar-brawl")?.set("b.armor", "jack").vary("a.skill", "1..3");
//! let results = scenario.run(&Options::new().fights(100_000))?;
//! for odds in results.cases() {
//!     let wins = odds.a_win();
//!     println!("{} {:?}: {:.3} to {:.3}", odds.method(), odds.varied("a.skill"), wins.low, wins.high);
//! }
//! # Ok(())
//! # }
//! ```
//!
//! [`Scenario::ask`] answers every other [question](study) that the command line does:
//!
//! ```
//! use fracas::study::worth::Worth;
//! use fracas::{Options, Scenario};
//!
//! # fn main() -> Result<(), fracas::Error> {
//! let results = Scenario::open("rifles")?.ask(&Worth::new(), &Options::new().exact())?;
//! for gain in results.answer().all() {
//!     println!("{}: {:+.3}", gain.change(), gain.a_win_change().value);
//! }
//! # Ok(())
//! # }
//! ```
//!
//! To spend the pools by code of your own, implement [`Strategy`] and give it to [`Scenario::strategy`].
//!
//! # Features
//!
//! - `fs`: scenarios and charts from the disk, and results to it.
//! - `cli` (the default, with `fs`): the `fracas` command.
//!
//! With neither, the crate uses no file system, clock or signals: [`Scenario::file`] takes bytes, and
//! [`Results::files`] gives them.

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the command line uses the rest")
)]

#[macro_use]
mod words;

mod api;
mod claim;
#[cfg(feature = "cli")]
mod cli;
mod command;
#[allow(missing_docs, reason = "it is reached only through `internal`")]
mod engine;
mod error;
#[allow(missing_docs, reason = "it is reached only through `internal`")]
mod lanes;
mod order;
mod prose;
mod report;
#[allow(missing_docs, reason = "it is reached only through `internal`")]
mod rules;
#[allow(missing_docs, reason = "it is reached only through `internal`")]
mod run;
mod scenario;
#[allow(missing_docs, reason = "it is reached only through `internal`")]
mod stats;
mod store;
pub mod study;
#[allow(missing_docs, reason = "it is reached only through `internal`")]
mod workbench;

pub use api::{Options, Results, Scenario};
pub use error::{Error, ErrorKind};
pub use lanes::Simd;
pub use report::File;
pub use rules::character::strategy::{Situations, Strategy, Value};
pub use study::odds::{Change, Odds, Share};

#[doc(hidden)]
pub mod internal;

#[cfg(all(doctest, feature = "fs"))]
#[doc = include_str!("../docs/library.md")]
struct TheManualsExamples;
