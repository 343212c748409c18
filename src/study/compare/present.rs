//! What a comparison comes to, in plain sentences.

use itertools::Itertools;

use super::analyse::{Comparison, Finding, Shift, Shifts, Variant};
use super::{answer, doubts, tables};
use crate::claim::{Claim, Sum, Test};
use crate::order::Order;
use crate::prose::{any_listed, with_sign};
use crate::report::{Report, Weight};
use crate::rules::Side;
use crate::scenario::Figure;
use crate::stats::Difference;
use crate::study::odds::Odds;
use crate::study::parts::outcomes::tables::add_rounds;
use crate::study::parts::outcomes::{adventure, members, rewards};
use crate::study::parts::words::size::{FELT, FELT_LENGTH};
use crate::study::parts::words::wording::{points, rough, way, within};
use crate::study::parts::{MOST_GROUPS, Names, add_charts};

pub fn present(Comparison { variants, findings, tested }: &Comparison, names: &Names, report: &mut Report) {
    report.set_main("compare.csv", variants.iter().map(|variant| tables::csv_row(variant, names)));
    if variants.is_empty() {
        return;
    }

    let cases = variants.iter().map(|variant| variant.odds.clone()).collect_vec();
    add_rounds(names, report);
    tables::add_all(variants, names, report);
    tested.iter().for_each(|tested| doubts::present(tested, names, report));
    add_sentences(findings, names, report);

    adventure::present(names, &cases, report);
    rewards::present(names, &cases, report);
    add_charts(names, &cases, report);
    members::present(names, &cases, report);
}

fn add_sentences(findings: &[Finding], names: &Names, report: &mut Report) {
    let answer = if names.keys.is_empty() { answer::of_one_case } else { answer::of_sweep };
    report.answer = answer(findings, names)
        .unwrap_or("There is only one variant, and nothing to set it against.".to_string().into());

    let mut shifts = Vec::new();
    for finding in findings {
        match finding {
            Finding::First(verdict) => {
                let first = names.series(&verdict.odds.entry);
                let verdict =
                    adventure::conclusion(&verdict.odds).map_or_else(|| verdict.lead(), |it| it.lead);
                report
                    .findings
                    .add(Weight::Major, [verdict.worded(|verdict| format!("With {first}, {verdict}"))]);
            }
            Finding::AgainstFirst(later) => shifts.push(later),
            Finding::Reward { from, to, change } => {
                report.findings.add(Weight::Major, [reward(from, to, *change, names)])
            }
            Finding::WidestGap { variant, widest } => {
                report.findings.add(Weight::Minor, [widest_gap(variant, widest.as_ref(), names)]);
            }
        }
    }

    let size = |shifts: &Shifts| shifts.wins.map_or(0.0, |shift| shift.by.value().abs());
    shifts.order_by(|one, other| size(other).total_cmp(&size(one)));
    report.findings.add(
        Weight::Major,
        shifts.into_iter().take(4 * MOST_GROUPS).map(|shifts| against_first(shifts, names)),
    );
}

/// What would be felt at the table, and in a few words what would not.
fn against_first(shifts: &Shifts, names: &Names) -> Claim {
    let name = within(&names.sides[shifts.side]);
    let wins = |Shift { to, by }| format!("{name} wins {} often ({})", way(by, "more", "less"), rough(to));
    let length = |Shift { by, .. }| {
        format!("fights are {:.1} rounds {}", by.value().abs(), way(by, "longer", "shorter"))
    };
    let share = |what, Shift { to, by }| format!("{what} {} to {}", way(by, "rise", "fall"), rough(to));
    let deaths = |Shift { by, .. }| format!("deaths {} by {}", way(by, "rise", "fall"), points(by));
    let figure = |figure| shifts.variant.sum(|odds| odds.sum(figure));

    let felt_length = FELT_LENGTH * shifts.variant.odds.length();
    let topics = [
        Topic::of("who wins", shifts.wins, figure(Figure::win(shifts.side)), FELT, wins),
        Topic::of("length", shifts.length, figure(Figure::Length), felt_length, length),
        Topic::of("deaths", shifts.deaths, shifts.variant.sum(Odds::deaths), FELT, deaths),
        Topic::of("stalemates", shifts.stalemates, figure(Figure::Stalemate), FELT, |it| {
            share("stalemates", it)
        }),
    ];
    let felt = any_listed(topics.iter().filter_map(|topic| topic.felt.as_ref()), 4);
    let small = any_listed(topics.iter().filter(|topic| topic.is_small).map(|topic| topic.name), 4);
    let variant = shifts.variant.name();

    let text = match (felt, small) {
        (Some(felt), None) => format!("With {variant}, {felt}."),
        (Some(felt), Some(small)) => format!("With {variant}, {felt}. The change in {small} is small."),
        (None, Some(small)) => format!("With {variant}, the change in {small} is small."),
        (None, None) => {
            format!("With {variant}, there is no clear difference in who wins, length, deaths or stalemates.")
        }
    };
    Claim::new(text, topics.into_iter().filter_map(|topic| topic.test))
}

/// One thing that a variant may change.
struct Topic {
    name: &'static str,
    /// The change in words, if it is large enough to feel.
    felt: Option<String>,
    /// It is clear, but not so large.
    is_small: bool,
    test: Option<Test>,
}

impl Topic {
    /// `least` is the least change that is felt.
    fn of(
        name: &'static str,
        shift: Option<Shift>,
        sum: Sum,
        least: f64,
        words: impl Fn(Shift) -> String,
    ) -> Topic {
        let felt = shift.filter(|shift| shift.by.value().abs() >= least);
        let test =
            shift.map(|it| if felt.is_some() { sum.goes(it.by.value(), least) } else { sum.within(least) });

        Topic { name, is_small: shift.is_some() && felt.is_none(), felt: felt.map(words), test }
    }
}

fn reward(from: &Odds, to: &Odds, change: Option<Difference>, names: &Names) -> String {
    let variant = names.series(&from.entry);
    let key = &names.keys[0];
    let [first, last] = [from, to].map(|odds| &odds.entry.values[0]);
    let Some(change) = change else {
        return format!("With {variant}, there is no clear difference between {key} = {first} and {last}.");
    };

    let steps =
        first.parse::<f64>().ok().zip(last.parse::<f64>().ok()).map(|(first, last)| (last - first).abs());
    let each = match steps {
        Some(steps @ 1.0..1e3) => {
            format!(", or {} percentage points for each step", with_sign(100.0 * change.value() / steps, 1))
        }
        _ => String::new(),
    };

    let name = within(&from.entry.case.side_name(Side::A));
    let [before, after] = [from, to].map(|odds| rough(odds.figures.a_win()));
    format!(
        "With {variant}, as {key} goes from {first} to {last}, {name} goes from {before} to {after} wins{each}."
    )
}

fn widest_gap(variant: &Variant, widest: Option<&(Odds, Difference)>, names: &Names) -> String {
    let first = names.series(&variant.first.entry);
    let variant = variant.name();
    let Some(&(ref odds, gap)) = widest else {
        return format!(
            "Between {variant} and {first} there is no clear difference in {}, in any case.",
            names.figure(Figure::AWin)
        );
    };

    let at = names.varied(&odds.entry).join(", ");
    let name = within(&odds.entry.case.side_name(Side::A));
    format!(
        "The widest gap between {variant} and {first} is with {at}, where {name} wins {} {}.",
        points(gap),
        way(gap, "more", "less")
    )
}
