//! A plain run in tables, charts and sentences.

use itertools::Itertools;

use super::analyse::{Finding, Outcomes, Sweep, TurningPoint};
use crate::order::Order;
use crate::prose::{any_listed, capitalized, listed};
use crate::report::{Report, Section, Weight};
use crate::rules::Side;
use crate::run::habits::Trial;
use crate::scenario::Figure;
use crate::study::odds::Odds;
use crate::study::parts::charts::sweep;
use crate::study::parts::outcomes::effects::{Effect, Effects, OfKey};
use crate::study::parts::outcomes::verdict::{Verdict, with_members};
use crate::study::parts::outcomes::{adventure, members, rewards, tables, weapons};
use crate::study::parts::words::labels;
use crate::study::parts::words::size::is_small;
use crate::study::parts::words::wording::{rough, whole, within};
use crate::study::parts::{Conclusion, Names, add_charts};

/// With more cases than this, a table of them all is no longer the main one.
const MOST_AT_A_GLANCE: usize = 14;

pub fn present(Outcomes { cases, findings }: &Outcomes, names: &Names, report: &mut Report) {
    tables::add_summary_and_rounds(names, report);
    if cases.is_empty() {
        return;
    }

    let mut conclusions = Vec::new();
    for finding in findings {
        match finding {
            Finding::Verdict(verdict) => {
                let usual = || Conclusion {
                    entry: &verdict.odds.entry,
                    lead: verdict.lead(),
                    detail: verdict.length(),
                };
                conclusions.push(adventure::conclusion(&verdict.odds).unwrap_or_else(usual));
            }
            Finding::Sweep(sweep) => {
                report.findings.add(Weight::Major, turning_point(sweep, names).or(extremes(sweep, names)))
            }
            Finding::CostlyHabit { odds, trial } => {
                names.find(report, &odds.entry, Weight::Cause, [costly_habit(odds, trial, names)])
            }
            Finding::ActionsInRound { odds, mean } => {
                let sentence = format!(
                    "A round has {} actions on average, everyone's together.",
                    format_args!("{:.1}", mean.value)
                );
                names.find(report, &odds.entry, Weight::Minor, [sentence]);
            }
        }
    }

    if conclusions.is_empty() {
        conclude_sweep(cases, names, report);
    } else {
        names.conclude(report, conclusions);
        report.answer = same_favourite(findings).unwrap_or(std::mem::take(&mut report.answer));
    }

    let outcomes = tables::outcomes(names, cases);
    let is_large = names.keys.len() > 1 && cases.len() > MOST_AT_A_GLANCE;
    if is_large {
        report.terminal_only.push(outcomes.clone());
        report.table(sweep::table(names, &Effects::of(names, cases)).main());
    } else {
        report.table(outcomes.clone());
    }

    adventure::present(names, cases, report);
    rewards::present(names, cases, report);
    add_charts(names, cases, report);
    report.more.extend(
        is_large.then(|| Section::Folded { title: "Case by case".to_string(), tables: vec![outcomes] }),
    );
    members::present(names, cases, report);
    weapons::present(names, cases, report);
}

fn costly_habit(odds: &Odds, trial: &Trial, names: &Names) -> String {
    let [then, now] = [trial.wins(), odds.figures.win(trial.side)].map(whole);
    let path = if odds.entry.case.is_adventure() && trial.side == Side::B { "encounters." } else { "" };

    format!(
        "The odds rest on a habit that fracas chose, since no tactic is given for {}. With {path}{}.tactic = \"{}\", {} would be about {then} in place of {now}.",
        within(&names.sides[trial.side]),
        trial.side,
        trial.tactic,
        names.figure(Figure::win(trial.side))
    )
}

/// Several methods in one sentence, where they agree on who wins.
fn same_favourite(findings: &[Finding]) -> Option<String> {
    let verdicts = findings
        .iter()
        .filter_map(|finding| if let Finding::Verdict(verdict) = finding { Some(verdict) } else { None });
    let verdicts = verdicts.filter(|verdict| !verdict.odds.entry.case.is_adventure()).collect_vec();
    let side = verdicts.iter().map(|verdict| verdict.clear_favourite()).all_equal_value().ok()??;

    let each = verdicts
        .iter()
        .map(|Verdict { odds, .. }| whole(odds.figures.win(side)) + &under(std::slice::from_ref(odds)));
    let name = capitalized(&with_members(&verdicts[0].odds.entry.case, side));
    (verdicts.len() > 1).then(|| format!("{name} is the favourite, and wins {}.", listed(each, 4)))
}

fn under(cases: &[Odds]) -> String {
    format!(" under {}", cases[0].entry.case.method.profile().called)
}

/// "from 3% (at 0) to 80% (at 4)"
fn from_to(effect: &Effect) -> String {
    let mut ends = effect.ends();
    ends.order_by_key(|end| end.value.parse::<i64>().ok());

    let [from, to] = ends.map(|end| format!("{} ({})", whole(end.wins), at(&end.value)));
    format!("from {from} to {to}")
}

fn at(value: &str) -> String {
    if value.parse::<f64>().is_ok() { format!("at {value}") } else { labels::value(value).to_string() }
}

fn conclude_sweep(cases: &[Odds], names: &Names, report: &mut Report) {
    let effects = Effects::of(names, cases);
    let is_clear = |key: &&OfKey| key.effects.iter().any(|effect| effects.is_clear(effect));
    let (felt, unfelt): (Vec<_>, Vec<_>) =
        effects.keys.iter().partition(|key| is_clear(key) && !is_small(key.widest()));
    let (small, unclear): (Vec<_>, Vec<_>) = unfelt.into_iter().partition(is_clear);

    let named = |keys: &[&OfKey]| any_listed(keys.iter().map(|key| &names.keys[key.key]), 4);
    let wins = names.figure(Figure::AWin);
    let moves = |key: &OfKey| {
        let method = |cases| if effects.series.len() > 1 { under(cases) } else { String::new() };
        listed(
            key.effects.iter().zip(&effects.series).map(|(effect, cases)| from_to(effect) + &method(cases)),
            4,
        )
    };

    let lead = felt.first().map(|key| match effects.keys.len() {
        1 => format!("{} takes {wins} {}.", capitalized(&names.keys[key.key]), moves(key)),
        _ => format!("{} matters most: it takes {wins} {}.", capitalized(&names.keys[key.key]), moves(key)),
    });
    let mut sentences = itertools::chain!(
        lead,
        named(felt.get(1..).unwrap_or_default()).map(|keys| format!("Next in importance: {keys}.")),
        named(&small)
            .map(|keys| format!("The effect of {keys} on {wins} is small, too small to feel at the table.")),
        named(&unclear).map(|keys| format!("There is no clear difference in {wins} from {keys}.")),
    );
    report.answer = sentences.by_ref().take(2).join(" ");
    report.findings.add(Weight::Major, sentences);

    let takes = |key: &&OfKey| format!("{} takes {wins} {}.", capitalized(&names.keys[key.key]), moves(key));
    report.findings.add(Weight::Major, felt.iter().skip(1).map(takes));
}

/// Where two keys vary, they may do more together than each does alone.
fn extremes(Sweep { cases, worst, best, spread, .. }: &Sweep, names: &Names) -> Option<String> {
    let [worst, best] = [worst, best]
        .map(|odds| format!("{} ({})", rough(odds.figures.a_win()), names.varied(&odds.entry).join(", ")));
    let wins = names.figure(Figure::AWin);

    (spread.is_some() && names.keys.len() == 2)
        .then(|| format!("Over all the cases{}, {wins} go from {worst} to {best}.", under(cases)))
}

fn turning_point(sweep: &Sweep, names: &Names) -> Option<String> {
    let &TurningPoint { early_favourite, up_to, from } = sweep.turning_point.as_ref()?;
    let [early, late] = [early_favourite, early_favourite.other()].map(|side| within(&names.sides[side]));
    let start = capitalized(under(&sweep.cases).trim());

    Some(format!(
        "{start}, {early} is the favourite while {} is {up_to} or less, and {late} from {from} up.",
        names.keys[0]
    ))
}
