//! report.html: one file that needs nothing else.

use askama::Template;

use super::chart::{NARROW, WIDE};
use super::table::TextTable;
use super::terms::Unexplained;
use super::{Report, Section, Term};
use crate::error::{Error, Result};
use crate::prose::printable;

/// A table that needs more letters than this is a stack of cards on a phone.
const PHONE: usize = 46;

enum Part<'a> {
    Findings,
    /// What made the figures.
    Note,
    /// A chart that does not fit a phone even when laid out for one has no narrow form, and scrolls.
    Figure {
        title: &'a str,
        wide: String,
        narrow: Option<String>,
    },
    Table(&'a TextTable),
    Heading(&'a str),
    Folded {
        title: &'a str,
        tables: &'a [TextTable],
    },
    Text {
        title: &'a str,
        text: &'a str,
    },
}

/// A part, and the terms that it is the first to use.
struct Explained<'a> {
    part: Part<'a>,
    terms: Vec<&'a Term>,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    report: &'a Report,
    parts: Vec<Explained<'a>>,
    in_force_terms: Vec<&'a Term>,
    fighters_terms: Vec<&'a Term>,
    rules_terms: Vec<&'a Term>,
    last_terms: Vec<&'a Term>,
    style: &'static str,
    version: &'static str,
}

fn words_of(shown: &TextTable) -> impl Iterator<Item = &String> {
    itertools::chain!([&shown.title, &shown.note], &shown.columns, shown.rows.iter().flatten())
}

fn terms_of<'a>(section: &Section, unexplained: &mut Unexplained<'a>) -> Vec<&'a Term> {
    match section {
        Section::Chart(chart) => unexplained.take_from(chart.texts()),
        Section::Table(shown) => unexplained.take_from(words_of(shown)),
        Section::Text { text, .. } => unexplained.take_from([text]),
        Section::Heading(_) | Section::Folded { .. } => Vec::new(),
    }
}

/// A figure and the change in brackets after it, which goes below it to keep a table narrow.
fn with_change(cell: &str) -> Option<(&str, &str)> {
    let (figure, change) = cell.strip_suffix(')')?.split_once(" (")?;
    let numeric =
        |text: &str| text.trim_start_matches(['+', '-', '<', '>']).starts_with(|c: char| c.is_ascii_digit());
    (numeric(figure) && numeric(change)).then_some((figure, change))
}

pub fn render<'a>(report: &'a Report) -> Result<String> {
    let part = |section: &'a Section| {
        Ok::<_, Error>(match section {
            Section::Chart(chart) => {
                let narrow = Some(chart.layout(NARROW)).filter(|narrow| narrow.width <= NARROW * 1.3);
                Part::Figure {
                    title: &chart.title,
                    wide: chart.layout(WIDE).svg()?,
                    narrow: narrow.map(|narrow| narrow.svg()).transpose()?,
                }
            }
            Section::Table(shown) => Part::Table(shown),
            Section::Heading(title) => Part::Heading(title),
            Section::Folded { title, tables } => Part::Folded { title, tables },
            Section::Text { title, text } => Part::Text { title, text },
        })
    };

    let warnings: Vec<_> =
        report.input_warnings.iter().chain(report.warnings.iter().map(|it| &it.text)).collect();
    let mut unexplained = Unexplained(report.terms.iter().collect());
    // Past its first sentence, the subtitle is for those who would reproduce the run.
    let setting = report.subtitle.split(". ").next().unwrap_or_default();
    let opening =
        itertools::chain!([&*report.answer, setting], warnings.iter().map(|warning| warning.as_str()));
    let mut opening_terms = unexplained.take_from(opening.chain(report.findings.leading()));

    // The first chart is the answer at a glance, so it comes before the findings and the tables.
    let (first, rest) = report.more.split_at(report.more.len().min(1));
    let mut parts = Vec::new();
    for section in first.iter().chain(&report.headline).chain(rest) {
        parts.push(Explained { part: part(section)?, terms: terms_of(section, &mut unexplained) });
    }

    // The note on the tool and its terms waits for the first part, whatever that is.
    let leads_with_chart = parts.first().is_some_and(|first| matches!(first.part, Part::Figure { .. }));
    opening_terms.extend(parts.iter_mut().take(1).flat_map(|first| first.terms.drain(..)));
    parts.insert(parts.len().min(1), Explained { part: Part::Note, terms: opening_terms });
    parts.insert(usize::from(leads_with_chart), Explained { part: Part::Findings, terms: Vec::new() });

    let page = Page {
        report,
        parts,
        in_force_terms: unexplained.take_from(report.in_force.iter().flat_map(words_of)),
        fighters_terms: unexplained.take_from(words_of(&report.fighters)),
        rules_terms: unexplained.take_from(words_of(&report.rules)),
        last_terms: unexplained.take_from(report.findings.others().into_iter().chain([&*report.subtitle])),
        style: include_str!("page.css"),
        version: env!("CARGO_PKG_VERSION"),
    };
    let html = page.render().map_err(|error| Error::io(format!("cannot make the page: {error}"), ""))?;
    Ok(printable(&html).into_owned())
}
