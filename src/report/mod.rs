//! From findings and tables to the terminal, CSV, JSON, charts and a page. It knows nothing of dice.

pub mod chart;
mod digits;
mod file;
mod findings;
mod page;
pub mod table;
pub mod terminal;
mod terms;

use itertools::Itertools;
use rayon::prelude::*;

use crate::claim::Claim;
use crate::error::Result;
use crate::prose::any_listed;
use crate::scenario::{Rewritten, ScenarioText};
use chart::Chart;
pub use file::{Draft, File, in_memory};
pub use findings::{Findings, Weight};
use table::{Row, Table, TextTable};
pub use terms::Term;

pub enum Section {
    Chart(Chart),
    Table(TextTable),
    Heading(String),
    /// Tables that the page shows only when asked to.
    Folded {
        title: String,
        tables: Vec<TextTable>,
    },
    /// Lines that keep their layout, such as a transcript.
    Text {
        title: String,
        text: String,
    },
}

/// All that a command has to say.
#[derive(Default)]
pub struct Report {
    pub title: String,
    /// The question, and how it was answered.
    pub subtitle: String,
    /// The part of that which says what was chosen where the user was silent.
    pub remarks: String,
    /// Of the figures.
    pub warnings: Vec<Claim>,
    /// Of the input. The command line has given them already.
    pub input_warnings: Vec<String>,
    /// The page explains those that it uses.
    pub terms: Vec<Term>,
    pub fighters: TextTable,
    /// The house rules, the qualities and the tactics.
    pub in_force: Vec<TextTable>,
    /// One or two plain sentences, with which the report opens.
    pub answer: Claim,
    pub findings: Findings,
    /// What both the terminal and the page show.
    pub headline: Vec<Section>,
    /// Tables that the page has a chart for instead.
    pub terminal_only: Vec<TextTable>,
    /// What only the page shows.
    pub more: Vec<Section>,
    pub rules: TextTable,
    pub assumptions: Vec<String>,
    pub command: String,
    /// The scenarios that it names.
    pub scenarios: Vec<ScenarioText>,
    pub is_partial: bool,
    /// The command's main table.
    pub main: Table,
    /// The name of that table's file.
    pub main_name: &'static str,
    pub files: Vec<Draft>,
    /// The scenario that it proposes.
    pub tuned: Option<Rewritten>,
    /// An expectation did not pass.
    pub failed: bool,
}

impl Report {
    pub fn set_main(&mut self, name: &'static str, rows: impl IntoIterator<Item = Row>) {
        self.main_name = name;
        self.main = rows.into_iter().collect();
    }

    pub fn add_file(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.files.push(File::new(name, bytes).into());
    }

    /// Adds a CSV file, unless it would have no rows.
    pub fn add_csv(&mut self, name: &str, rows: impl Iterator<Item = Row>) {
        let mut rows = rows.peekable();
        if rows.peek().is_some() {
            self.add_file(name, rows.collect::<Table>().csv());
        }
    }

    /// Adds a table that both the terminal and the page show.
    pub fn table(&mut self, table: TextTable) {
        self.headline.push(Section::Table(table));
    }

    pub fn chart(&mut self, chart: Chart) {
        self.more.push(Section::Chart(chart));
    }

    pub fn level_digits(&mut self) {
        let of_sections = self.headline.iter_mut().chain(&mut self.more).flat_map(|section| match section {
            Section::Table(table) => std::slice::from_mut(table),
            Section::Folded { tables, .. } => tables,
            _ => &mut [],
        });
        of_sections.chain(&mut self.terminal_only).for_each(TextTable::level_digits);
    }

    fn charts(&self) -> Vec<&Chart> {
        self.more
            .iter()
            .filter_map(|section| if let Section::Chart(chart) = section { Some(chart) } else { None })
            .collect()
    }

    /// The warning for names that the PNGs cannot show.
    pub fn font_warning(&self) -> Option<String> {
        let missing = any_listed(self.charts().into_iter().flat_map(Chart::missing_letters).unique(), 8)?;
        Some(format!(
            "the font of the PNG graphs lacks {missing}, so they show boxes there. Use the SVG graphs or the page, or other names"
        ))
    }

    /// Just report.html.
    pub fn into_page(mut self) -> Result<String> {
        self.warnings.extend(self.font_warning().map(Claim::from));
        page::render(&self)
    }

    /// Every file of the report, tables first.
    pub fn into_drafts(mut self) -> Result<Vec<Draft>> {
        self.warnings.extend(self.font_warning().map(Claim::from));
        let pictures =
            || self.charts().into_par_iter().with_max_len(1).map(Chart::files).collect::<Result<Vec<_>>>();
        let (pictures, page) = rayon::join(pictures, || page::render(&self));

        let mut drafts = vec![self.main.into_draft(self.main_name)];
        if let Some(Rewritten { text, charts, .. }) = self.tuned {
            drafts.push(File::new(Rewritten::FILE, text).into());
            drafts.extend(charts.into_iter().map(|chart| File::new(chart.name, chart.bytes).into()));
        }
        drafts.append(&mut self.files);
        drafts.extend(pictures?.into_iter().flatten().map(Draft::from));
        drafts.push(File::new("report.html", page?).into());
        Ok(drafts)
    }
}
