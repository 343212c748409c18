//! The tables and files of a tuning.

use itertools::Itertools;

use super::analyse::{Candidate, Tuning};
use super::charts;
use super::knobs::Knob;
use super::sentences::Words;
use super::targets::Target;
use crate::order::Ordered;
use crate::prose::capitalized;
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Section, Weight};
use crate::study::odds::Odds;
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::wording::measured;
use crate::study::parts::{MOST_GROUPS, Names};

const MOST_ROWS: usize = 12;
const MOST_COLUMNS: usize = 6;

pub fn present(tuning: &Tuning, names: &Names, report: &mut Report) {
    let words = Words { tuning, names };
    report.set_main("tune.csv", tuning.all().iter().map(|candidate| csv_row(candidate, tuning, names)));
    report.failed = tuning.best().is_none();
    report.answer = words.answer();
    report.findings.add(Weight::Major, words.findings());

    report.table(knobs(&words).main());
    report.table(targets(&words).main());
    let strips = (0..tuning.log.knobs.len()).filter_map(|knob| charts::of_knob(&words, knob));
    strips.take(MOST_GROUPS).for_each(|chart| report.chart(chart));
    report.more.push(Section::Table(candidates(&words)));
    report.tuned.clone_from(&tuning.log.tuned);
}

/// A figure's column is named as in summary.csv, and after its case where there are several.
fn csv_row(candidate: &Candidate, tuning: &Tuning, names: &Names) -> Row {
    let values =
        candidate.values.iter().fold(Row::default(), |row, knob| row.with(knob.key.clone(), &knob.value));
    let row = values.with("changes", candidate.changes()).with("passes", candidate.passes());

    let columns = |target: &Target| {
        let case = if tuning.log.cases > 1 {
            format!(" ({})", names.paths(&tuning.given[target.case].entry))
        } else {
            String::new()
        };
        let found = target.found(candidate.cases());
        tables::with_ends(
            &format!("{}{case}", target.that),
            found.map(|it| it.value),
            found.map(|it| it.interval()),
        )
    };
    let figures = tuning.log.targets.iter().unique_by(|target| (target.case, target.that)).map(columns);

    figures.fold(row, Row::and).with("fights", candidate.cases().iter().filter_map(Odds::fights).min())
}

/// "1 to 3, 7"
fn runs(knob: &Knob, passing: &[usize]) -> String {
    let places = knob.in_order();
    let has_order = knob.has_order();
    let runs = places.chunk_by(|one, next| has_order && passing.contains(one) == passing.contains(next));

    let words = |run: &[usize]| match run {
        [first, _, .., last] => format!("{} to {}", knob.values[*first], knob.values[*last]),
        _ => run.iter().map(|&place| &knob.values[place]).join(", "),
    };
    runs.filter(|run| passing.contains(&run[0])).map(words).join(", ")
}

fn leader(tuning: &Tuning) -> &'static str {
    match tuning.best() {
        Some(_) => "tuned",
        None if tuning.is_given_as_near() => "best candidate",
        None => "nearest miss",
    }
}

fn knobs(words: &Words) -> TextTable {
    let Tuning { log, .. } = words.tuning;
    let knobs = itertools::izip!(&log.knobs, &words.tuning.all()[0].values, &log.still_passing);
    let rows = knobs.map(|(knob, best, passing)| {
        let given = knob.given.clone().unwrap_or("-".to_string());
        vec![
            capitalized(&words.knob(&knob.key)),
            knob.key.clone(),
            given,
            best.value.clone(),
            runs(knob, passing),
        ]
    });

    let note = words
        .tuning
        .best()
        .map_or("", |_| "A value still passes if it does while the other knobs stay as tuned.");
    TextTable::new("The knobs", ["knob", "key", "as given", leader(words.tuning), "still passes"], rows)
        .compact()
        .noted(note)
}

fn found(target: &Target, cases: &[Odds]) -> String {
    target.found(cases).map_or("-".to_string(), |found| measured(target.that, found))
}

fn targets(words: &Words) -> TextTable {
    let tuning = words.tuning;
    let row = |target: &Target| {
        let [given, best] = [&tuning.given, tuning.all()[0].cases()].map(|cases| found(target, cases));
        vec![capitalized(&words.target(target)), words.range(target), given, best]
    };

    TextTable::new(
        "The targets",
        ["target", "wanted", "as given", leader(tuning)],
        tuning.log.targets.iter().map(row),
    )
}

fn candidates(words: &Words) -> TextTable {
    let tuning = words.tuning;
    let targets = || tuning.log.targets.iter().take(MOST_COLUMNS);
    let places = itertools::chain!([0], tuning.log.alternatives.clone(), 0..tuning.all().len());

    let row = |candidate: &Candidate| {
        let change = if candidate.changes() == 0 { "nothing".to_string() } else { words.changes(candidate) };
        let passes = if candidate.passes() { "yes" } else { "no" }.to_string();
        [change, passes].into_iter().chain(targets().map(|target| found(target, candidate.cases()))).collect()
    };
    let rows = places.unique().take(MOST_ROWS).ordered().map(|place| row(&tuning.all()[place]));

    let headings = ["change", "passes"]
        .map(String::from)
        .into_iter()
        .chain(targets().map(|target| words.target(target)));
    TextTable::new("The leading candidates", headings, rows)
}
