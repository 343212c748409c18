//! Prints a finished inquiry, and writes its files.

use std::path::PathBuf;

use super::args::{Format, Output};
use super::gauge::Bar;
use super::terminal::{Passed, mention, print};
use crate::error::Result;
use crate::report::terminal;
use crate::run::Gauge;
use crate::store::folder::Folder;
use crate::study::inquiry::AnyInquiry;

pub fn publish(
    inquiry: &dyn AnyInquiry,
    output: &Output,
    folder: Option<&Folder>,
    inputs: &[PathBuf],
    bar: &Bar,
) -> Result<Passed> {
    bar.expect("reporting", 0, 1);
    let report = inquiry.report();
    let passed = !report.failed;
    let mut warnings = Vec::from_iter(report.warnings.iter().map(|warning| warning.text.clone()));
    let text = match output.format {
        Format::Table if output.verbose => terminal::verbose(&report).into_bytes(),
        Format::Table => terminal::brief(&report).into_bytes(),
        Format::Csv => report.main.csv(),
        Format::Json => report.main.json(),
    };

    let spared = folder.and_then(|folder| Some((folder.path(), folder.better_than(inquiry.record())?)));
    let folder = folder.filter(|_| spared.is_none());
    warnings.extend(folder.and_then(|_| report.font_warning()));
    let written = folder.map(|folder| folder.publish(inquiry, report, inputs));

    // The figures are printed even if the files fail, so that the work is not lost.
    bar.clear();
    let printed = print(text);
    let mut replaced = written.transpose()?.unwrap_or_default();
    warnings.append(&mut replaced.warnings);
    warnings.iter().for_each(|warning| mention(format!("warning: {warning}")));

    if let Some((path, better)) = spared {
        mention(format!("{} holds {better}, so its results stay as they are.", path.display()));
    }
    if let Some(page) = folder.map(|folder| folder.path().join("report.html")) {
        mention(match replaced.is_unchanged {
            true => format!("{} and the files beside it are up to date.", page.display()),
            false => format!("Wrote {} and the files beside it.", page.display()),
        });
    }
    printed.map(|()| passed)
}
