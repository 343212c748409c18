//! The verdicts in tables, a chart and sentences.

use itertools::Itertools;

use super::Verdict;
use super::analyse::{Checked, Found, Verdicts};
use super::plan::Source;
use crate::claim::Claim;
use crate::order::Ordered;
use crate::prose::{capitalized, counted, grouped, listed};
use crate::report::chart::{Bar, Bars, Chart, Ink, Plot};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Weight};
use crate::rules::Side;
use crate::run::Loophole;
use crate::study::parts::charts::plots::MOST_BARS;
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::labels;
use crate::study::parts::words::wording::{loophole, number, percent, wanted, with_unit};
use crate::study::parts::{MOST_GROUPS, Names};

const VERDICTS: [Verdict; 3] = [Verdict::Pass, Verdict::Fail, Verdict::Undecided];

fn word(verdict: Verdict) -> &'static str {
    ["pass", "fail", "undecided"][verdict as usize]
}

fn ink(verdict: Verdict) -> Ink {
    [Ink::GOOD, Ink::BOTH, Ink::NEITHER][verdict as usize]
}

pub fn present(verdicts: &Verdicts, names: &Names, report: &mut Report) {
    report.set_main("check.csv", verdicts.all().iter().map(|checked| csv_row(checked, names)));
    report.failed = !verdicts.passed();

    // What did not pass comes first, where it cannot be cut off.
    let in_order =
        verdicts.all().iter().ordered_by_key(|checked| checked.verdict() == Verdict::Pass).collect_vec();
    let words =
        Words { has_several: !verdicts.all().iter().map(|checked| &checked.source.scenario).all_equal() };
    let columns = ["verdict", "what", "wanted", "found", "fights"];
    report.table(
        TextTable::new("Expectations", columns, in_order.iter().map(|checked| words.row(checked))).compact(),
    );
    report.chart(words.chart(&in_order));

    let all = counted(verdicts.expected, "expectation");
    let given = VERDICTS.into_iter().filter(|&verdict| verdicts.count(verdict) > 0);
    let totals = listed(given.map(|verdict| format!("{} {}", verdicts.count(verdict), word(verdict))), 3);
    let mut amiss = in_order
        .iter()
        .filter(|checked| checked.verdict() != Verdict::Pass)
        .map(|checked| words.amiss(checked));

    report.answer = match amiss.next() {
        None => {
            let in_range = |it: &Checked| it.odds.sum(it.figure()).between(it.between()[0], it.between()[1]);
            Claim::new(
                format!("The balance is as expected. Of {all}: {totals}."),
                verdicts.all().iter().map(in_range),
            )
        }
        Some(first) => format!("Of {all}: {totals}. {first}").into(),
    };
    let advice = "An undecided figure lies too near an end of its range for these fights: raise their number, or use exact odds.";
    report.findings.add(Weight::Cause, (verdicts.count(Verdict::Undecided) > 0).then(|| advice.to_string()));
    report.findings.add(Weight::Major, amiss.take(MOST_GROUPS));
}

fn csv_row(checked: &Checked, names: &Names) -> Row {
    let [low, high] = checked.between();
    let found = checked.found;

    names
        .head_columns(&checked.odds.entry)
        .with("that", checked.that())
        .with("low", low)
        .with("high", high)
        .and(tables::with_ends(
            "value",
            found.map(|found| found.figure.value),
            found.map(|found| found.interval),
        ))
        .with("fights", checked.odds.fights())
        .with("verdict", word(checked.verdict()))
}

struct Words {
    /// The cases come from several scenarios.
    has_several: bool,
}

/// The figure with its unit, to the decimals that it has earned.
fn found(checked: &Checked) -> String {
    match checked.found {
        Some(Found { figure, .. }) if checked.figure().is_share() => percent(figure),
        Some(Found { figure, .. }) => with_unit(number(figure), "round"),
        None => "-".to_string(),
    }
}

impl Words {
    /// "Ana's wins (kb3-quick, Ana's skill = 2)"
    fn what(&self, checked: &Checked) -> String {
        let Source { scenario, varied } = &checked.source;
        let sides = Side::ALL.map(|side| checked.odds.entry.case.side_name(side));
        let in_words = |part: &str| {
            part.split_once(" = ")
                .map_or(part.to_string(), |(key, value)| labels::key_at(&labels::key(key, &sides), value))
        };

        let scenario = self.has_several.then(|| scenario.clone());
        let varied = varied.split(", ").filter(|part| !part.is_empty()).map(in_words);
        let case = itertools::chain!(scenario, [checked.odds.method().to_string()], varied).join(", ");
        format!("{} ({case})", capitalized(&labels::figure(checked.figure(), &sides)))
    }

    fn amiss(&self, checked: &Checked) -> String {
        let what = self.what(checked);
        let wanted = wanted(checked.figure(), checked.between());

        match checked.loophole() {
            None => format!("{what} should be {wanted}, and came to {}.", found(checked)),
            Some(which) => {
                let remedy = match which {
                    Loophole::Stalemates => {
                        "Expect `length` in its place, or add an expectation on `stalemate`"
                    }
                    Loophole::LowLimit => "Raise rules.max-rounds",
                };
                format!(
                    "{what} should be {wanted}, but {}. {remedy}.",
                    loophole(which, &checked.odds.figures)
                )
            }
        }
    }

    fn row(&self, checked: &Checked) -> Vec<String> {
        vec![
            word(checked.verdict()).to_string(),
            self.what(checked),
            wanted(checked.figure(), checked.between()),
            found(checked),
            checked.odds.fights().map_or(String::new(), grouped),
        ]
    }

    fn chart(&self, in_order: &[&Checked]) -> Chart {
        let group = |checked: &&Checked| {
            let [least, most] = checked.between();
            let along =
                |figure: f64| (100.0 * (figure - least) / (most - least).max(1e-9)).clamp(-100.0, 200.0);
            let bar = checked.found.map(|Found { figure, interval }| Bar {
                value: along(figure.value),
                interval: interval.map(along),
                text: found(checked),
                ink: ink(checked.verdict()),
            });
            (self.what(checked), Vec::from_iter(bar))
        };

        let bars = Bars {
            axis: "Place in the expected range (0 is its low end, 100 its high end)".into(),
            reach: 100.0,
            legend: VERDICTS.map(|verdict| (word(verdict).to_string(), ink(verdict))).to_vec(),
            groups: in_order.iter().take(MOST_BARS).map(group).collect(),
        };
        Chart::new("check", "Each figure in its range", "Bars are cut off at -100 and 200.", Plot::Bars(bars))
    }
}
