//! What to call an entry among the others of its record, in sentences, files and columns.

use itertools::Itertools;

use super::labels;
use super::wording::{ADVENTURE_SIDES, within};
use crate::claim::Claim;
use crate::prose::{any_listed, capitalized};
use crate::report::table::Row;
use crate::report::{Report, Weight};
use crate::rules::Side;
use crate::run::{Entry, Record};
use crate::scenario::Figure;
use crate::study::Behaviour;
use crate::study::inquiry::AnyInquiry;
use crate::study::odds::EntryRef;

pub struct Names<'a> {
    pub inquiry: &'a dyn AnyInquiry,
    pub record: &'a Record,
    pub behaviour: Behaviour,
    /// The name of each side that holds in every case.
    pub sides: [String; 2],
    /// The varied keys, in words.
    pub keys: Vec<String>,
    several_methods: bool,
}

/// What one of the scenario's cases comes to.
pub struct Conclusion<'a> {
    pub entry: &'a Entry,
    /// A sentence without its capital, so that the name of the case can go before it.
    pub lead: Claim,
    /// A second sentence. Where there are several cases, it is a finding.
    pub detail: Option<Claim>,
}

impl<'a> Names<'a> {
    pub fn of(inquiry: &'a dyn AnyInquiry) -> Self {
        let record = &**inquiry.record();
        let several_methods = !record.entries.iter().map(|entry| entry.case.method).all_equal();

        let is_adventure = record.entries.iter().any(|entry| entry.case.is_adventure());
        let sides = Side::ALL.map(|side| {
            let name = record.entries.iter().map(|entry| entry.case.side_name(side)).all_equal_value();
            if is_adventure {
                ADVENTURE_SIDES[side].to_string()
            } else {
                name.unwrap_or_else(|_| format!("Side {side}"))
            }
        });
        let keys = record.keys.iter().map(|key| labels::key(key, &sides)).collect();

        Names { inquiry, record, behaviour: inquiry.behaviour(), sides, keys, several_methods }
    }

    /// Any key in words.
    pub fn key(&self, path: &str) -> String {
        labels::key(path, &self.sides)
    }

    pub fn figure(&self, figure: Figure) -> String {
        labels::figure(figure, &self.sides)
    }

    /// Each varied key in words, with its value.
    pub fn varied(&self, entry: &Entry) -> Vec<String> {
        let given = self.keys.iter().zip(&entry.values).filter(|(_, value)| !value.is_empty());
        given.map(|(key, value)| labels::key_at(key, value)).collect()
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

    /// "Under the pool method, with Ana's skill = 2". Empty if the scenario has just the one case.
    pub fn under(&self, entry: &Entry) -> String {
        let method = self.several_methods.then(|| format!("under {}", entry.case.method.profile().called));
        let varied = any_listed(self.varied(entry), 8).map(|varied| format!("with {varied}"));
        capitalized(&method.into_iter().chain(varied).join(", "))
    }

    /// `sentence` with a `phrase` before it. It loses its capital, unless that is a name's.
    pub fn after(&self, phrase: &str, sentence: &str) -> String {
        const PLAIN_WORDS: &str = "A Add Against Among An Armor As At Dominated Every For Half In It Its More Most No Of Perfect Side Some Starting The There This Tied With";

        if phrase.is_empty() {
            return sentence.to_string();
        }

        let (first, rest) = sentence.split_once(' ').unwrap_or((sentence, ""));
        let is_name = self.sides.iter().any(|name| within(name) == *name && sentence.starts_with(name));
        let is_plain = PLAIN_WORDS.split(' ').contains(first) && !is_name;
        format!("{phrase}, {} {rest}", if is_plain { first.to_lowercase() } else { first.to_string() })
    }

    /// As [`Names::under`], for a case that its study may have made.
    pub fn in_case(&self, entry: &EntryRef) -> String {
        let is_variant = self.inquiry.label(entry.place).series().is_some();
        let under = self.under(entry);
        if is_variant { format!("With {}", self.full(entry)) } else { under }
    }

    /// Adds findings about the entry's group, each with its name where there are several.
    pub fn find(
        &self,
        report: &mut Report,
        entry: &Entry,
        weight: Weight,
        findings: impl IntoIterator<Item = impl Into<Claim>>,
    ) {
        let under = self.under(entry);
        let named = |finding: Claim| finding.worded(|text| self.after(&under, text));

        report.findings.add(weight, findings.into_iter().map(Into::into).map(named));
    }

    /// Opens the report with the first of the `conclusions`, in two sentences at the most. The rest are findings.
    pub fn conclude(&self, report: &mut Report, conclusions: Vec<Conclusion>) {
        let lead = |Conclusion { entry, lead, .. }: &Conclusion| {
            lead.clone().worded(|lead| match self.under(entry) {
                under if under.is_empty() => capitalized(lead),
                under => format!("{under}, {lead}"),
            })
        };

        if let [alone] = &conclusions[..] {
            report.answer = Claim::all(itertools::chain!([lead(alone)], alone.detail.clone()));
            return;
        }

        let told = if conclusions.len() > 2 { 1 } else { 2 };
        let more = (conclusions.len() > told)
            .then(|| "That is the first of several cases, and the others follow.".to_string().into());
        report.answer = Claim::all(conclusions.iter().take(told).map(lead).chain(more));
        conclusions.iter().skip(told).for_each(|other| report.findings.add(Weight::Key, [lead(other)]));
        for Conclusion { entry, detail, .. } in conclusions {
            self.find(report, entry, Weight::Key, detail.filter(|detail| !detail.is_empty()));
        }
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
        if self.behaviour.label_leads { of_label.and(of_case) } else { of_case.and(of_label) }
    }
}
