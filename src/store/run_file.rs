//! run.json: an inquiry with all of its results, from which its report can be drawn again.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::old_habits;
use crate::engine::Tally;
use crate::engine::detail::Detail;
use crate::engine::exact::Solution;
use crate::error::{Error, Place, Result};
use crate::report::{Draft, Report};
use crate::rules::Case;
use crate::run::habits::Trial;
use crate::run::overtime::Overtime;
use crate::run::story::Story;
use crate::run::{Effort, Entry, FirstThrows, Record};
use crate::scenario::ScenarioText;
use crate::study::STUDIES;
use crate::study::inquiry::AnyInquiry;

pub const RUN_FILE: &str = "run.json";
/// The version of run.json and of tally files. Later formats only add keys, but cases before format 3 meant other habits.
pub const FORMAT: u32 = 3;

/// The layout of run.json. A tally file holds one too.
#[derive(Serialize, Deserialize)]
pub struct StoredRun<Cases = Vec<StoredCase<'static>>> {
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
    #[serde(default, skip_serializing_if = "Value::is_null")]
    sequel: Value,
    cases: Cases,
}

#[derive(Serialize, Deserialize)]
pub struct StoredCase<'a> {
    group: usize,
    /// The value of each varied key.
    labels: Cow<'a, [String]>,
    /// The cells of its study's label.
    tags: Vec<String>,
    case: Cow<'a, Case>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dice: Option<u64>,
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    trials: Vec<Trial>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    overtime: Option<Overtime>,
}

impl<'a> StoredCase<'a> {
    fn of(entry: &'a Entry, tags: Vec<String>) -> Self {
        StoredCase {
            group: entry.group,
            labels: Cow::Borrowed(&entry.values),
            tags,
            case: Cow::Borrowed(&entry.case),
            seed: entry.seed,
            dice: entry.dice,
            cap: entry.cap,
            tally: entry.tally.as_ref().map(Cow::Borrowed),
            exact: entry.exact.as_deref().map(Cow::Borrowed),
            detail: entry.detail.as_deref().map(Cow::Borrowed),
            first_throw: entry.first_throw,
            trials: entry.trials.clone(),
            overtime: entry.overtime,
        }
    }

    fn into_tags_and_entry(self) -> (Vec<String>, Entry) {
        let entry = Entry {
            group: self.group,
            values: self.labels.into_owned(),
            case: self.case.into_owned(),
            seed: self.seed,
            dice: self.dice,
            cap: self.cap,
            tally: self.tally.map(Cow::into_owned),
            exact: self.exact.map(|exact| Box::new(exact.into_owned())),
            detail: self.detail.map(|detail| Box::new(detail.into_owned())),
            first_throw: self.first_throw,
            trials: self.trials,
            overtime: self.overtime,
        };
        (self.tags, entry)
    }

    fn is_sound(&self, keys: usize) -> bool {
        let tally_fits = self.tally.as_ref().is_none_or(|tally| tally.fits(&self.case));
        self.labels.len() == keys && self.case.is_sound() && tally_fits
    }
}

/// The cases of an inquiry, which are stored one at a time.
pub struct CasesOf<'a>(pub &'a dyn AnyInquiry);

impl CasesOf<'_> {
    fn each(&self) -> impl Iterator<Item = StoredCase<'_>> {
        let entries = self.0.record().entries.iter().enumerate();
        entries.map(|(place, entry)| StoredCase::of(entry, self.0.label(place).cells()))
    }
}

impl Serialize for CasesOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.each())
    }
}

impl<Cases> StoredRun<Cases> {
    pub fn of(inquiry: &dyn AnyInquiry, cases: Cases) -> Self {
        let record = inquiry.record();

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
            sequel: record.sequel.clone(),
            cases,
        }
    }
}

impl StoredRun {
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
            mut remarks,
            warnings,
            keys,
            story,
            sequel,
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

        let (tags, mut entries): (_, Vec<_>) =
            self.cases.into_iter().map(StoredCase::into_tags_and_entry).unzip();
        if self.format < 3 {
            entries.iter_mut().for_each(|entry| old_habits::spell_out(&mut entry.case));
            remarks.extend(old_habits::remark(entries.iter().map(|entry| &entry.case)));
        }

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
            sequel,
            entries,
        };
        (kind.restore)(memo, tags, record)
    }
}

/// One line for each key, and one for each case.
pub fn write(inquiry: &dyn AnyInquiry, out: &mut dyn Write) -> io::Result<()> {
    let head = serde_json::to_value(StoredRun::of(inquiry, ()))?;

    out.write_all(b"{\n")?;
    for (key, value) in head.as_object().into_iter().flatten().filter(|(key, _)| *key != "cases") {
        writeln!(out, "  \"{key}\": {value},")?;
    }

    out.write_all(b"  \"cases\": [")?;
    for (place, case) in CasesOf(inquiry).each().enumerate() {
        out.write_all(if place == 0 { b"\n    " } else { b",\n    " })?;
        out.write_all(&serde_json::to_vec(&case)?)?;
    }
    out.write_all(b"\n  ]\n}\n")
}

/// run.json, and every file of the inquiry's `report`.
pub fn with_report(inquiry: &dyn AnyInquiry, report: Report) -> Result<Vec<Draft>> {
    let inquiry = inquiry.boxed();
    let run_file = Draft::new(RUN_FILE, move |out| write(&*inquiry, out));
    Ok([run_file].into_iter().chain(report.into_drafts()?).collect())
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
