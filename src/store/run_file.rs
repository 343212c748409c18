//! run.json: an inquiry with all of its results, from which its report can be drawn again.

use std::borrow::Cow;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::engine::Tally;
use crate::engine::detail::Detail;
use crate::engine::exact::Solution;
use crate::error::{Error, Place, Result};
use crate::report::{File, Report};
use crate::rules::Case;
use crate::run::story::Story;
use crate::run::{Effort, Entry, FirstThrows, Record};
use crate::scenario::ScenarioText;
use crate::study::STUDIES;
use crate::study::inquiry::AnyInquiry;

pub const RUN_FILE: &str = "run.json";
/// The version of run.json and of tally files. Format 2 only adds keys, so format 1 is read in the same way.
pub const FORMAT: u32 = 2;

/// The layout of run.json. A tally file holds one too.
#[derive(Serialize, Deserialize)]
pub struct StoredRun<'a> {
    format: u32,
    program: String,
    stream: u32,
    title: String,
    command: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scenarios: Vec<ScenarioText>,
    seed: u64,
    effort: Effort,
    partial: bool,
    study: Value,
    remarks: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    keys: Vec<String>,
    story: Option<Story>,
    cases: Vec<StoredCase<'a>>,
}

#[derive(Serialize, Deserialize)]
struct StoredCase<'a> {
    group: usize,
    /// The value of each varied key.
    labels: Cow<'a, [String]>,
    /// The cells of its study's label.
    tags: Vec<String>,
    case: Cow<'a, Case>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cap: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tally: Option<Cow<'a, Tally>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    exact: Option<Cow<'a, Solution>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    detail: Option<Cow<'a, Detail>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first_throw: Option<FirstThrows>,
}

impl<'a> StoredCase<'a> {
    fn of(entry: &'a Entry, tags: Vec<String>) -> Self {
        StoredCase {
            group: entry.group,
            labels: Cow::Borrowed(&entry.values),
            tags,
            case: Cow::Borrowed(&entry.case),
            seed: entry.seed,
            cap: entry.cap,
            tally: entry.tally.as_ref().map(Cow::Borrowed),
            exact: entry.exact.as_ref().map(Cow::Borrowed),
            detail: entry.detail.as_ref().map(Cow::Borrowed),
            first_throw: entry.first_throw,
        }
    }

    fn into_tags_and_entry(self) -> (Vec<String>, Entry) {
        let entry = Entry {
            group: self.group,
            values: self.labels.into_owned(),
            case: self.case.into_owned(),
            seed: self.seed,
            cap: self.cap,
            tally: self.tally.map(Cow::into_owned),
            exact: self.exact.map(Cow::into_owned),
            detail: self.detail.map(Cow::into_owned),
            first_throw: self.first_throw,
        };
        (self.tags, entry)
    }

    fn is_sound(&self, keys: usize) -> bool {
        let tally_fits = self.tally.as_ref().is_none_or(|tally| tally.fits(&self.case));
        self.labels.len() == keys && self.case.is_sound() && tally_fits
    }
}

impl<'a> StoredRun<'a> {
    pub fn of(inquiry: &'a dyn AnyInquiry) -> Self {
        let record = inquiry.record();
        let case = |(place, entry)| StoredCase::of(entry, inquiry.label(place).cells());

        StoredRun {
            format: FORMAT,
            program: record.program.clone(),
            stream: record.stream,
            title: record.title.clone(),
            command: record.command.clone(),
            scenarios: record.scenarios.clone(),
            seed: record.seed,
            effort: record.effort,
            partial: record.partial,
            study: inquiry.stored_study(),
            remarks: record.remarks.clone(),
            warnings: record.warnings.clone(),
            keys: record.keys.clone(),
            story: record.story.clone(),
            cases: record.entries.iter().enumerate().map(case).collect(),
        }
    }

    /// The inquiry, unless its parts do not fit together.
    pub fn restore(self) -> Option<Box<dyn AnyInquiry>> {
        let StoredRun {
            program,
            stream,
            title,
            command,
            scenarios,
            seed,
            effort,
            partial,
            remarks,
            warnings,
            keys,
            story,
            ..
        } = self;
        let story_fits = story.as_ref().is_none_or(|story| story.place < self.cases.len());
        if !story_fits || !self.cases.iter().all(|case| case.is_sound(keys.len())) {
            return None;
        }

        let (name, memo) = match self.study {
            Value::String(name) => (name, Value::Null),
            Value::Object(named) => named.into_iter().next()?,
            _ => return None,
        };
        let kind = STUDIES.iter().find(|kind| kind.name == name)?;

        let (tags, entries) = self.cases.into_iter().map(StoredCase::into_tags_and_entry).unzip();
        let record = Record {
            program,
            stream,
            title,
            command,
            scenarios,
            seed,
            effort,
            partial,
            remarks,
            warnings,
            keys,
            story,
            entries,
        };
        (kind.restore)(memo, tags, record)
    }
}

/// One line for each key, and one for each case.
fn to_bytes(inquiry: &dyn AnyInquiry) -> Vec<u8> {
    let mut run = StoredRun::of(inquiry);
    let cases = std::mem::take(&mut run.cases);
    let head = serde_json::to_value(run).expect("a run is plain data");

    let mut json = b"{\n".to_vec();
    for (key, value) in head.as_object().into_iter().flatten().filter(|(key, _)| *key != "cases") {
        json.extend(format!("  \"{key}\": {value},\n").bytes());
    }

    json.extend(b"  \"cases\": [");
    for (place, case) in cases.iter().enumerate() {
        json.extend(if place == 0 { &b"\n    "[..] } else { b",\n    " });
        serde_json::to_writer(&mut json, case).expect("a case is plain data");
    }

    json.extend(b"\n  ]\n}\n");
    json
}

/// run.json, and every file of the inquiry's `report`.
pub fn with_report(inquiry: &dyn AnyInquiry, report: Report) -> Result<Vec<File>> {
    let (files, json) = rayon::join(|| report.into_files(), || to_bytes(inquiry));
    Ok([File::new(RUN_FILE, json)].into_iter().chain(files?).collect())
}

pub(super) fn refused(path: &Path, what: impl Into<String>, help: &str) -> Error {
    Place::named(path.display().to_string()).problem(what, help).into()
}

/// The JSON in the `bytes` of a stored file, if this release knows its format.
pub(super) fn checked_format<'a>(bytes: &'a [u8], path: &Path, help: &str) -> Result<Cow<'a, str>> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    let (json, ..) = encoding_rs::UTF_8.decode(bytes);
    match serde_json::from_str(&json) {
        Ok(Version { format: 1..=FORMAT }) => Ok(json),
        Ok(Version { format }) => {
            let what =
                format!("this file is in format {format}, and this release reads up to format {FORMAT}");
            Err(refused(path, what, "install a newer fracas"))
        }
        Err(error) => {
            Err(refused(path, format!("this file is damaged, or is not from fracas: {error}"), help))
        }
    }
}

/// The inquiry in the bytes of the run.json at `path`.
pub fn from_bytes(bytes: &[u8], path: &Path) -> Result<Box<dyn AnyInquiry>> {
    let help = "run its command again";
    let run: StoredRun = serde_json::from_str(&checked_format(bytes, path, help)?)
        .map_err(|error| refused(path, format!("this is no run.json, or a damaged one: {error}"), help))?;

    run.restore()
        .ok_or_else(|| refused(path, "this file is damaged: its cases or tallies do not add up", help))
}
