//! A report as plain text. It does not depend on the terminal's width, so it is the same in a pipe.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Width, presets};
use itertools::Itertools;

use super::table::TextTable;
use super::{Report, Section};
use crate::prose::printable;

const WIDTH: usize = 100;

pub fn table(shown: &TextTable) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Disabled);
    table.set_header(&shown.columns).add_rows(&shown.rows);

    for (place, column) in table.column_iter_mut().enumerate() {
        column.set_padding((2, 0)).set_constraint(ColumnConstraint::UpperBoundary(Width::Fixed(64)));
        if shown.is_numeric(place) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }

    let parts = [shown.title.clone(), table.trim_fmt(), wrapped(&shown.note, "  ", "  ")];
    parts.into_iter().filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

fn wrapped(text: &str, first: &str, rest: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(first)
        .subsequent_indent(rest)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);

    textwrap::fill(&text.split_whitespace().join(" "), options)
}

/// About a screen.
const MOST_LINES: usize = 32;
const MOST_ROWS: usize = 14;

fn bullets(findings: &[&str]) -> String {
    findings.iter().map(|finding| wrapped(finding, "* ", "  ")).join("\n")
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    printable(&parts.into_iter().filter(|part| !part.is_empty()).join("\n\n")).into_owned() + "\n"
}

fn opening(report: &Report) -> [String; 2] {
    [report.title.clone(), wrapped(&report.answer, "", "")]
}

fn texts(report: &Report) -> impl Iterator<Item = String> {
    report.headline.iter().filter_map(|section| match section {
        Section::Text { title, text } => Some(format!("{title}\n{}", text.trim_end())),
        _ => None,
    })
}

fn tables(report: &Report) -> impl Iterator<Item = &TextTable> + Clone {
    let of_headline = report.headline.iter().filter_map(|section| match section {
        Section::Table(shown) => Some(shown),
        _ => None,
    });
    report.terminal_only.iter().chain(of_headline)
}

fn first_rows(shown: &TextTable, most: usize) -> TextTable {
    let mut first = shown.clone();
    if first.rows.len() > most {
        first.rows.truncate(most);
        first.note = format!("These are the first {most} rows.");
    }
    first
}

/// The answer and the main table, with as many of the findings as fit on a screen.
pub fn brief(report: &Report) -> String {
    let mut main = tables(report).filter(|shown| shown.is_main).collect_vec();
    if main.is_empty() {
        main.extend(tables(report).next());
    }
    let main = main.iter().map(|shown| table(&first_rows(shown, MOST_ROWS / main.len()))).collect_vec();
    let hint = wrapped(
        &format!("{} Add --verbose for the fighters, the other tables and every finding.", report.remarks),
        "",
        "",
    );

    let with = |findings: &[&str]| {
        joined(itertools::chain!(
            opening(report),
            texts(report),
            main.clone(),
            [bullets(findings), hint.clone()]
        ))
    };
    let findings = report.findings.leading();
    let fits = |&count: &usize| with(&findings[..count]).lines().count() <= MOST_LINES;

    // The first may say why the answer is as it is, and so is never left out.
    with(&findings[..(1..=findings.len()).rfind(fits).unwrap_or(findings.len().min(1))])
}

pub fn verbose(report: &Report) -> String {
    let fighters =
        [&report.fighters].into_iter().chain(&report.in_force).filter(|shown| !shown.rows.is_empty());
    let findings = [report.findings.leading(), report.findings.others()].concat();

    joined(itertools::chain!(
        opening(report),
        [wrapped(&report.subtitle, "", "")],
        fighters.map(table),
        texts(report),
        tables(report).map(table),
        [bullets(&findings)],
    ))
}
