//! The edges of rolled fighters in files, a table, charts and sentences.

use itertools::Itertools;

use super::edges::{Curve, Fall, Step};
use super::tables::{add_by_case, share_columns, with_ends};
use crate::engine::edges::What;
use crate::prose::decimal;
use crate::report::chart::Chart;
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Weight};
use crate::rules::Side;
use crate::stats::{Estimate, z_among};
use crate::study::odds::{EntryRef, Odds};
use crate::study::parts::charts::plots::intervals_note;
use crate::study::parts::charts::sweep;
use crate::study::parts::words::wording::{number, percent, points, rough, side_names, way, within};
use crate::study::parts::{Names, first_groups};

/// The two things that are drawn and told of.
const TOLD: [What; 2] = [What::Skill, What::Physique];

/// A case in which someone is rolled up.
struct Rewards<'a> {
    odds: &'a Odds,
    /// By `What`.
    curves: Vec<Curve>,
}

impl<'a> Rewards<'a> {
    fn of(odds: &'a Odds) -> Option<Self> {
        Some(Rewards { odds, curves: Curve::all_of(odds) })
            .filter(|rewards| rewards.curves.len() == What::COUNT)
    }

    fn curve(&self, what: What) -> &Curve {
        &self.curves[what as usize]
    }

    /// What each of the two things is worth, and how often the side with less of it wins.
    fn sentence(&self) -> Option<String> {
        let sentences = TOLD.into_iter().filter_map(|what| {
            let curve = self.curve(what);
            let worth = 100.0 * curve.reward()?.value;
            let upsets = rough(curve.upsets()?);
            Some(format!(
                "A {} adds {} percentage points to the chance of winning, and the {} side wins {upsets} of the uneven fights.",
                unit(what),
                decimal(worth, 1),
                lesser(what)
            ))
        });

        sentences.reduce(|one, other| format!("{one} {other}"))
    }

    /// How its rewards differ from those of the `first`.
    fn against(&self, first: &Rewards, z: f64) -> Option<String> {
        let clauses = TOLD.into_iter().filter_map(|what| {
            let change = self.curve(what).reward()?.minus(first.curve(what).reward()?);
            Some(match change.if_clear(z) {
                Some(change) => {
                    format!("a {} is worth {} {}", unit(what), points(change), way(change, "more", "less"))
                }
                None => format!("a {} is not clearly worth more or less", unit(what)),
            })
        });

        clauses.reduce(|one, other| format!("{one}, and {other}"))
    }

    fn more_is_worse(&self, Fall { what, from, to }: Fall) -> String {
        let case = &self.odds.entry.case;
        let name = within(&case.side_name(Side::A));
        let thing = if TOLD.contains(&what) { what.to_string() } else { what.word().to_uppercase() };
        let why = case.why_skill_can_hurt().filter(|_| what == What::Skill);

        let fall = format!(
            "More is worse: {name} wins {} with an edge of {:+} in {thing}, but only {} with {:+}.",
            rough(from.a_win),
            from.edge,
            rough(to.a_win),
            to.edge
        );
        [fall.as_str()].into_iter().chain(why).join(" ")
    }
}

/// What a level of skill adds to the chance of winning, if skill is rolled up.
pub fn of_skill(odds: &Odds) -> Option<Estimate> {
    Rewards::of(odds)?.curve(What::Skill).reward()
}

fn unit(what: What) -> &'static str {
    if what == What::Skill { "level of skill" } else { "point of physique" }
}

fn lesser(what: What) -> &'static str {
    if what == What::Skill { "less skilled" } else { "weaker" }
}

/// Each curve of a case, with the columns that name it.
fn curves(names: &Names, entry: &EntryRef) -> impl Iterator<Item = (Row, Curve)> {
    let head = names.head_columns(entry);
    let curves = Odds::of(entry.clone()).into_iter().flat_map(|odds| Curve::all_of(&odds));

    curves.map(move |curve| (head.clone().with("what", curve.what.word()), curve))
}

fn edge_rows(names: &Names, entry: &EntryRef) -> Vec<Row> {
    let row = |head: &Row, step: Step| {
        let row =
            head.clone().with("edge", step.edge).with("fights", step.fights.map(|fights| fights as u64));
        row.and(share_columns("a_win", Some(step.a_win))).with("share", step.share)
    };
    curves(names, entry)
        .flat_map(|(head, curve)| curve.steps.into_iter().map(move |step| row(&head, step)))
        .collect()
}

fn reward_rows(names: &Names, entry: &EntryRef) -> Vec<Row> {
    let row = |(head, curve): (Row, Curve)| {
        let reward = curve.reward()?;
        let row = head.and(with_ends("reward", Some(reward.value), Some(reward.interval())));
        Some(row.and(share_columns("weaker_win", curve.upsets())))
    };
    curves(names, entry).filter_map(row).collect()
}

/// edges.csv and rewards.csv, if anyone is rolled up.
pub fn add_files(names: &Names, report: &mut Report) {
    for (name, rows) in [("edges.csv", edge_rows as fn(&Names, &EntryRef) -> _), ("rewards.csv", reward_rows)]
    {
        add_by_case(
            name,
            names,
            |entry| entry.case.is_rolled() && !rows(names, entry).is_empty(),
            rows,
            report,
        );
    }
}

fn table(names: &Names, cases: &[Rewards]) -> TextTable {
    let row = |rewards: &Rewards| {
        let curves = TOLD.map(|what| rewards.curve(what));
        let worth = curves.map(|curve| curve.reward().map(|reward| number(reward.scaled(100.0))));
        let upsets = curves.map(|curve| curve.upsets().map(percent));

        let figures = worth.into_iter().chain(upsets).map(Option::unwrap_or_default);
        [names.full(&rewards.odds.entry)].into_iter().chain(figures).collect_vec()
    };

    let headings = ["case", "a level of skill", "a point of physique", "less skilled wins", "weaker wins"];
    TextTable::new("What skill and the body are worth", headings, cases.iter().map(row))
        .noted("The first two are the percentage points of wins that each step of an edge adds. The weaker side has less physique.")
        .compact()
}

fn chart(names: &Names, cases: &[Rewards], what: What) -> Option<Chart> {
    let common = |rewards: &Rewards| -> Vec<(String, Estimate)> {
        let steps = rewards.curve(what).steps.iter().filter(|step| step.is_common());
        steps.map(|step| (step.edge.to_string(), step.a_win)).collect()
    };
    let lines = cases.iter().map(common).collect_vec();
    lines.iter().find(|line| line.len() > 1)?;

    let series = cases.iter().zip(&lines).map(|(rewards, line)| sweep::Series {
        name: names.full(&rewards.odds.entry),
        shares: line.iter().map(|(edge, wins)| (edge.as_str(), *wins)).collect(),
    });
    let [a, _] = side_names(cases.iter().map(|rewards| rewards.odds));
    let thing = if what == What::Skill { "skill (levels)" } else { "physique (points of STR + DEX + END)" };

    Some(Chart::new(
        format!("edges-{what}"),
        format!("How often {} wins, by the edge in {what}", within(&a)),
        format!(
            "Edges that come up in under one fight in 1,000 are left out. {}",
            intervals_note("Bands", cases[0].odds)
        ),
        sweep::lines(&format!("Edge in {thing}"), format!("{a} wins (% of fights)"), series.collect()),
    ))
}

/// Adds what the first few cases reward. Other methods and variants are set against the first.
pub fn present(names: &Names, cases: &[Odds], report: &mut Report) {
    let cases = first_groups(cases).iter().filter_map(Rewards::of).collect_vec();
    let Some(first) = cases.first() else { return };
    let name = |rewards: &Rewards| names.full(&rewards.odds.entry);

    if let Some(sentence) = first.sentence() {
        report.table(table(names, &cases));
        names.find(report, &first.odds.entry, Weight::Major, [sentence]);
    }

    let alike = cases[1..].iter().filter(|other| other.odds.entry.values == first.odds.entry.values);
    for other in alike {
        let clauses = other.against(first, z_among(TOLD.len() * cases.len()));
        let sentence = |clauses| format!("With {} in place of {}, {clauses}.", name(other), name(first));
        report.findings.add(Weight::Minor, clauses.map(sentence));
    }

    let z = z_among(cases.iter().flat_map(|rewards| &rewards.curves).map(|curve| curve.steps.len()).sum());
    for rewards in &cases {
        let falls = rewards.curves.iter().filter_map(|curve| curve.fall(z));
        let sentence = |fall| names.after(&names.in_case(&rewards.odds.entry), &rewards.more_is_worse(fall));
        report.findings.add(Weight::Key, falls.map(sentence));
    }

    TOLD.into_iter().filter_map(|what| chart(names, &cases, what)).for_each(|chart| report.chart(chart));
}
