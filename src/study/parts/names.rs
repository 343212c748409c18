//! What to call an entry among the others of its record, in sentences, files and columns.

use itertools::Itertools;

use crate::report::Report;
use crate::report::table::Row;
use crate::run::{Entry, Record};
use crate::study::Manner;
use crate::study::inquiry::AnyInquiry;
use crate::study::odds::EntryRef;

pub struct Names<'a> {
    pub inquiry: &'a dyn AnyInquiry,
    pub record: &'a Record,
    pub manner: Manner,
    several_methods: bool,
}

impl<'a> Names<'a> {
    pub fn of(inquiry: &'a dyn AnyInquiry) -> Self {
        let record = &**inquiry.record();
        let several_methods = !record.entries.iter().map(|entry| entry.case.method).all_equal();

        Names { inquiry, record, manner: inquiry.manner(), several_methods }
    }

    /// `key = value` for each varied key.
    pub fn varied(&self, entry: &Entry) -> Vec<String> {
        self.record.keys.iter().zip(&entry.values).map(|(key, value)| format!("{key} = {value}")).collect()
    }

    /// The scenario's case that it was made from. Empty if there is just the one.
    pub fn group(&self, entry: &Entry) -> String {
        let method = self.several_methods.then(|| entry.case.method.to_string());
        method.into_iter().chain(self.varied(entry)).join(", ")
    }

    /// The same by the paths of its keys, for the heading of a column in a file.
    pub fn paths(&self, entry: &Entry) -> String {
        let method = self.several_methods.then(|| entry.case.method.to_string());
        let varied = self.record.keys.iter().zip(&entry.values).map(|(key, value)| format!("{key}={value}"));
        method.into_iter().chain(varied).join(" ")
    }

    /// The method or the variant, which is what a line in a sweep follows.
    pub fn series(&self, entry: &EntryRef) -> String {
        self.inquiry.label(entry.place).series().unwrap_or(entry.case.method.word()).to_string()
    }

    pub fn full(&self, entry: &EntryRef) -> String {
        let has_own_series = self.inquiry.label(entry.place).series().is_some();
        let series =
            (self.several_methods || entry.values.is_empty() || has_own_series).then(|| self.series(entry));

        series.into_iter().chain(self.varied(entry)).join(", ")
    }

    /// `text` with the entry's group after it, where there are several.
    pub fn titled(&self, text: &str, entry: &Entry) -> String {
        let group = self.group(entry);
        if group.is_empty() { text.to_string() } else { format!("{text} ({group})") }
    }

    /// The name of a file about the entry's group.
    pub fn file(&self, stem: &str, entry: &Entry) -> String {
        if !entry.values.is_empty() {
            format!("{stem}-{}", entry.group + 1)
        } else if self.several_methods {
            format!("{stem}-{}", entry.case.method)
        } else {
            stem.to_string()
        }
    }

    /// Adds findings about the entry's group, each with its name where there are several.
    pub fn find(&self, report: &mut Report, entry: &Entry, findings: impl IntoIterator<Item = String>) {
        let group = self.group(entry);
        let named = |finding| if group.is_empty() { finding } else { format!("{group}: {finding}") };

        report.findings.extend(findings.into_iter().map(named));
    }

    /// `method`, and a column for each varied key.
    pub fn case_columns(&self, entry: &Entry) -> Row {
        let method = Row::default().with("method", entry.case.method.word());
        self.record
            .keys
            .iter()
            .zip(&entry.values)
            .fold(method, |row, (key, value)| row.with(key.clone(), value))
    }

    /// The label's columns and the case's. One of the label's that is also a varied key stands once.
    pub fn head_columns(&self, entry: &EntryRef) -> Row {
        let label = self.inquiry.label(entry.place);
        let cells = label.columns().iter().zip(label.cells());
        let of_label = cells
            .filter(|(column, _)| !self.record.keys.iter().any(|key| key == *column))
            .fold(Row::default(), |row, (&column, cell)| row.with(column, cell));

        let of_case = self.case_columns(entry);
        if self.manner.label_leads { of_label.and(of_case) } else { of_case.and(of_label) }
    }
}
