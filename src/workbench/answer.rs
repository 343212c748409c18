//! A finished inquiry as the page holds it: its report to show, and its run.json, from which all else is made.

use std::path::Path;

use serde::Serialize;

use super::messages::{Message, Refusal};
use super::origin::Origin;
use crate::engine::{Backend, Halt};
use crate::error::Result;
use crate::report::{Draft, File, in_memory};
use crate::run::Machine;
use crate::store::run_file::{self, RUN_FILE};
use crate::study::Purpose;
use crate::study::ask::{Asking, Nobody, ask};
use crate::study::diff::Diff;
use crate::study::inquiry::AnyInquiry;

/// For the exact solver. A browser gives a worker 4 GB at the most, and a phone far less.
const MEMORY: u64 = 1 << 30;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    /// report.html
    pub(super) page: String,
    /// The sentences that it opens with.
    pub(super) opening: String,
    /// The most that any case had.
    pub(super) fights: u64,
    /// More fights are to come.
    pub(super) is_rough: bool,
    pub(super) is_partial: bool,
    /// Its cases are the same whatever the odds, so that another run of its question can be set against it.
    pub(super) is_comparable: bool,
    /// What a stored run was made from.
    pub(super) origin: Option<Origin>,
    /// The scenario's text with the best values written in.
    pub(super) tuned: Option<String>,
    pub(super) warnings: Vec<Message>,
    /// The bytes of run.json.
    #[serde(skip)]
    pub run: Vec<u8>,
}

impl Answer {
    pub(super) fn of(inquiry: &dyn AnyInquiry) -> Result<Answer> {
        let record = inquiry.record();
        let report = inquiry.report();
        let fights = record.entries.iter().filter_map(|entry| Some(entry.tally.as_ref()?.fights));

        Ok(Answer {
            opening: report.answer.text.clone(),
            tuned: report.tuned.as_ref().and_then(|tuned| tuned.in_place.clone()),
            page: report.into_page()?,
            fights: fights.max().unwrap_or(0),
            is_rough: false,
            is_partial: record.partial,
            is_comparable: inquiry.behaviour().tallied && !inquiry.behaviour().searches,
            origin: None,
            warnings: Vec::new(),
            run: in_memory(|out| run_file::write(inquiry, out)),
        })
    }
}

pub(super) fn machine(halt: &Halt) -> Machine<'_> {
    Machine { backend: Backend::best(), memory: MEMORY, halt, gauge: &(), crew: None }
}

fn open(run: &[u8]) -> Result<Box<dyn AnyInquiry>> {
    run_file::from_bytes(run, Path::new(RUN_FILE))
}

/// The answer in a run.json.
pub fn stored(run: &[u8]) -> Result<Answer, Refusal> {
    let inquiry = open(run)?;
    Ok(Answer { origin: Origin::of(inquiry.record()), ..Answer::of(&*inquiry)? })
}

/// What changed from one run.json to another.
pub fn diff(old: &[u8], new: &[u8]) -> Result<Answer, Refusal> {
    let diff = Diff::between([Some(open(old)?.into()), Some(open(new)?.into())]);
    let halt = Halt::new();
    let asking = Asking {
        requests: Vec::new(),
        effort: None,
        seed: None,
        command: format!("fracas diff baseline.{RUN_FILE} {RUN_FILE}"),
        purpose: Purpose::Page,
        machine: machine(&halt),
    };

    Ok(Answer::of(&ask(&diff, asking, &mut Nobody)?)?)
}

/// Every file that the command line writes for a run.
pub fn files(run: &[u8]) -> Result<Vec<File>, Refusal> {
    let inquiry = open(run)?;
    Ok(run_file::with_report(&*inquiry, inquiry.report())?.into_iter().map(Draft::into_file).collect())
}
