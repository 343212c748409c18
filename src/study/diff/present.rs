//! What changed and what that did, in tables, a chart and sentences.

use itertools::Itertools;

use super::analyse::{Differences, Movement};
use super::plan::{VERSIONS, Version};
use crate::claim::Claim;
use crate::order::Ordered;
use crate::prose::{any_listed, capitalized, listed, with_sign};
use crate::report::chart::{Chart, Ink};
use crate::report::table::{Row, Table, TextTable};
use crate::report::{Report, Weight};
use crate::scenario::write::spelling::KeyChange;
use crate::scenario::{Figure, keys};
use crate::study::inquiry::Labelled;
use crate::study::parts::Names;
use crate::study::parts::charts::plots::Tornado;
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::labels;
use crate::study::parts::words::wording::{measured, rough_change};

const MOST_ROWS: usize = 12;
const MOST_BARS: usize = 24;
/// So many other figures get a sentence.
const MOST_OTHERS: usize = 3;

struct Words<'a> {
    differences: &'a Differences,
    names: &'a Names<'a>,
}

pub fn present(differences: &Differences, names: &Names, report: &mut Report) {
    let words = Words { differences, names };
    report.set_main("diff.csv", differences.all().iter().map(|movement| words.csv_row(movement)));
    if differences.all().is_empty() {
        report.main =
            Table::without_rows(&["method", "figure", "old", "new", "diff", "diff_lo", "diff_hi", "changed"]);
    }
    let unpaired = differences.unpaired.iter();
    report.add_csv(
        "unpaired.csv",
        unpaired.map(|case| words.case_columns(case).with("only_in", version(case))),
    );

    report.answer = Claim::all([words.effect(), words.input().into()]);
    report.findings.add(Weight::Major, words.findings());

    let tables = [words.input_table(), words.moved_table()];
    tables.into_iter().filter(|table| !table.rows.is_empty()).for_each(|table| report.table(table.main()));
    words.chart().into_iter().for_each(|chart| report.chart(chart));
}

fn version(case: &Labelled<Version>) -> &'static str {
    VERSIONS[usize::from(case.label.is_new)]
}

fn or_unset(value: &str) -> &str {
    if value.is_empty() { "not given" } else { labels::value(value) }
}

impl Words<'_> {
    fn case_columns(&self, case: &Labelled<Version>) -> Row {
        let of_study = self.differences.matching.columns.iter().zip(&case.label.cells);
        let row = of_study.fold(Row::default(), |row, (column, cell)| row.with(column.clone(), cell));
        row.and(self.names.case_columns(&case.odds.entry))
    }

    fn csv_row(&self, movement: &Movement) -> Row {
        let difference = movement.difference;

        self.case_columns(&movement.case)
            .with("figure", movement.figure())
            .with("old", movement.old.value)
            .with("new", movement.new.value)
            .and(tables::with_ends("diff", Some(difference.value()), Some(difference.interval())))
            .with("changed", movement.is_changed())
    }

    /// Empty if the runs have just the one case.
    fn case_name(&self, case: &Labelled<Version>) -> String {
        let is_alone = self.differences.matching.pairs.len() == 1 && self.differences.unpaired.is_empty();
        let parts = itertools::chain!([self.names.group(&case.odds.entry)], case.label.cells.clone());
        parts.filter(|part| !part.is_empty() && !is_alone).unique().join(", ")
    }

    fn figure_name(&self, movement: &Movement) -> String {
        let figure = self.names.figure(movement.figure);
        let case = self.case_name(&movement.case);
        if case.is_empty() { figure } else { format!("{figure} ({case})") }
    }

    fn key_name(&self, key: &str) -> String {
        match key.strip_prefix(keys::VARY.name).and_then(|rest| rest.strip_prefix('.')) {
            Some(varied) => format!("the values tried for {}", self.names.key(varied)),
            None => self.names.key(key),
        }
    }

    fn input(&self) -> String {
        let changes = &self.differences.matching.changes;
        let phrase = |KeyChange { key, old, new }: &KeyChange| {
            format!("{} from {} to {}", self.key_name(key), or_unset(old), or_unset(new))
        };

        match changes.len() {
            0 if self.differences.matching.pairs.is_empty() => {
                "The two runs have no case in common.".to_string()
            }
            0 => "The two runs have the same fighters and rules.".to_string(),
            1 | 2 => format!("The new run changes {}.", listed(changes.iter().map(phrase), 2)),
            _ => format!(
                "The new run changes {}.",
                listed(self.differences.changed_keys().map(|key| self.key_name(key)), 3)
            ),
        }
    }

    /// "Ana's wins go from 26% to 73%"
    fn moves(&self, movement: &Movement) -> Claim {
        let [old, new] = [movement.old, movement.new].map(|figure| measured(movement.figure, figure));
        let verb = if movement.figure.is_share() { "go" } else { "goes" };
        let text = capitalized(&format!("{} {verb} from {old} to {new}", self.figure_name(movement)));

        let sum = movement.sum.clone();
        match movement.is_felt() {
            true => Claim::new(text + ".", [sum.goes(movement.difference.value(), movement.least_felt())]),
            false => Claim::new(
                text + ", which is too little to feel at the table.",
                [sum.within(movement.least_felt())],
            ),
        }
    }

    fn effect(&self) -> Claim {
        let text = match self.differences.of_wins() {
            Some(wins) => return self.moves(wins),
            None if self.differences.all().is_empty() => "There are no figures to compare.",
            None if self.differences.changed().next().is_some() => "There is no clear change in who wins.",
            None => "No figure moves by more than the dice alone could move it.",
        };
        text.to_string().into()
    }

    fn findings(&self) -> Vec<Claim> {
        let differences = self.differences;
        let others =
            differences.changed().filter(|it| it.is_felt() && !it.is_of_wins()).unique_by(|it| it.figure);
        let mut findings = others.take(MOST_OTHERS).map(|movement| self.moves(movement)).collect_vec();

        for run in VERSIONS {
            let own = differences.unpaired.iter().filter(|case| version(case) == run);
            let name = |case: &Labelled<Version>| {
                Some(self.case_name(case))
                    .filter(|name| !name.is_empty())
                    .unwrap_or(case.odds.method().to_string())
            };
            let cases = any_listed(own.map(|case| format!("[{}]", name(case))), 6);
            findings
                .extend(cases.map(|cases| format!("Only the {run} run has these cases: {cases}.").into()));
        }

        findings
    }

    fn input_table(&self) -> TextTable {
        let row = |KeyChange { key, old, new }: &KeyChange| {
            vec![capitalized(&self.key_name(key)), key.clone(), or_unset(old).into(), or_unset(new).into()]
        };
        TextTable::new(
            "What changed in the input",
            ["what", "key", "old", "new"],
            self.differences.matching.changes.iter().map(row),
        )
    }

    fn moved_table(&self) -> TextTable {
        let row = |movement: &Movement| {
            let [old, new] = [movement.old, movement.new].map(|figure| measured(movement.figure, figure));
            let change = match movement.figure.is_share() {
                true => rough_change(movement.difference),
                false => with_sign(movement.difference.value(), 1),
            };
            vec![capitalized(&self.figure_name(movement)), old, new, change]
        };

        let note = "Percentages change by percentage points. diff.csv has every figure.";
        let rows = self.differences.changed().ordered_by_key(|it| !it.is_of_wins()).take(MOST_ROWS).map(row);
        TextTable::new("What moved", ["figure", "old", "new", "change"], rows).noted(note)
    }

    /// The shares that changed or, where none did, side a's wins.
    fn chart(&self) -> Option<Chart> {
        let is_shown = |movement: &&Movement| {
            movement.figure.is_share() && movement.is_changed() || movement.figure == Figure::AWin
        };
        let shown = self.differences.all().iter().filter(is_shown).take(MOST_BARS).collect_vec();

        let tornado = Tornado {
            axis: "Change from the old run (percentage points)".to_string(),
            scale: 100.0,
            z: self.differences.z,
            up: ("more often".to_string(), Ink::SIDES[0]),
            down: ("less often".to_string(), Ink::SIDES[1]),
        };
        let plot = tornado.plot(
            shown.iter().map(|movement| (capitalized(&self.figure_name(movement)), movement.difference)),
        );
        (!shown.is_empty())
            .then(|| Chart::new("diff", "What the change did", "Whiskers are 95% intervals.", plot))
    }
}
