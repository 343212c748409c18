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

pub fn render(report: &Report) -> String {
    let mut parts = vec![format!("{}\n{}", report.title, wrapped(&report.subtitle, "", ""))];
    parts.extend((!report.answer.is_empty()).then(|| wrapped(&report.answer, "", "")));
    parts.extend(
        [&report.fighters, &report.in_force].into_iter().filter(|shown| !shown.rows.is_empty()).map(table),
    );
    parts.extend(report.terminal_only.iter().map(table));

    for section in &report.headline {
        match section {
            Section::Table(shown) => parts.push(table(shown)),
            Section::Text { title, text } => parts.push(format!("{title}\n{}", text.trim_end())),
            Section::Chart(_) | Section::Heading(_) | Section::Folded { .. } => {}
        }
    }

    let findings: Vec<_> = report.findings.iter().map(|finding| wrapped(finding, "* ", "  ")).collect();
    parts.extend((!findings.is_empty()).then(|| findings.join("\n")));
    printable(&parts.join("\n\n")).into_owned() + "\n"
}
