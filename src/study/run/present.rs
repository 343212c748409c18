//! A plain run in tables, charts and sentences.

use itertools::Itertools;

use super::analyse::{Finding, Outcomes, Sweep, TurningPoint};
use crate::claim::{Claim, Subject, Sum};
use crate::order::{Order, Ordered};
use crate::prose::{any_listed, capitalized, listed};
use crate::report::{Report, Section, Weight};
use crate::rules::Side;
use crate::run::habits::Trial;
use crate::scenario::Figure;
use crate::scenario::tactics::BUILT_IN;
use crate::stats::z_among_pairs;
use crate::study::odds::Odds;
use crate::study::parts::charts::sweep;
use crate::study::parts::outcomes::effects::{Effect, Effects, OfKey};
use crate::study::parts::outcomes::verdict::{Verdict, with_members};
use crate::study::parts::outcomes::{adventure, members, rewards, tables, weapons};
use crate::study::parts::words::labels;
use crate::study::parts::words::size::{FELT, is_small};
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
                    detail: verdict.detail(),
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

fn costly_habit(odds: &Odds, trial: &Trial, names: &Names) -> Claim {
    let [then, now] = [trial.wins(), odds.figures.win(trial.side)].map(whole);
    let path = if odds.entry.case.is_adventure() && trial.side == Side::B { "encounters." } else { "" };

    let text = format!(
        "The odds rest on a habit that fracas chose, since no tactic is given for {}. With {path}{}.tactic = \"{}\", {} would be about {then} in place of {now}.",
        within(&names.sides[trial.side]),
        trial.side,
        trial.tactic,
        names.figure(Figure::win(trial.side))
    );

    let case = odds.entry.case.with_each(trial.side, |who| who.tactic = BUILT_IN.get(&trial.tactic).cloned());
    let wins = Sum::of(Subject::Foreseen(case.into()), Figure::win(trial.side));
    Claim::new(text, [wins.between(trial.wins().value, trial.wins().value)])
}

/// Several methods in one sentence, where they agree on who wins.
fn same_favourite(findings: &[Finding]) -> Option<Claim> {
    let verdicts = findings
        .iter()
        .filter_map(|finding| if let Finding::Verdict(verdict) = finding { Some(verdict) } else { None });
    let verdicts = verdicts.filter(|verdict| !verdict.odds.entry.case.is_adventure()).collect_vec();
    let side = verdicts.iter().map(|verdict| verdict.clear_favourite()).all_equal_value().ok()??;

    let wins = |verdict: &Verdict| verdict.odds.figures.win(side);
    let best_first = verdicts.iter().ordered_by(|one, other| wins(other).value.total_cmp(&wins(one).value));
    let [best, next, ..] = best_first.collect_vec()[..] else { return None };

    let gap = wins(best).minus(wins(next));
    let is_felt = gap.is_clear(z_among_pairs(verdicts.len())) && !is_small(gap.value());
    let most = if is_felt {
        format!(", and wins most often{}", under(std::slice::from_ref(&best.odds)))
    } else {
        String::new()
    };

    let name = capitalized(&with_members(&best.odds.entry.case, side));
    let methods = if verdicts.len() == 2 { "both methods" } else { "every method" };
    let tests = verdicts.iter().flat_map(|verdict| verdict.is_favourite(side));
    let of_gap = is_felt.then(|| (best.odds.wins(side) - next.odds.wins(side)).at_least(FELT));
    Some(Claim::new(format!("{name} is the favourite under {methods}{most}."), tests.chain(of_gap)))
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

    let spreads = |key: &OfKey| key.effects.iter().map(|effect| effect.spread_for_test()).collect_vec();
    let average = if effects.keys.len() > 1 { ", on average over the rest" } else { "" };
    let takes = |key: &OfKey, how: &str| {
        let text = format!("{} {how} {wins} {}{average}.", capitalized(&names.keys[key.key]), moves(key));
        Claim::new(text, spreads(key).into_iter().map(|spread| spread.at_least(0.0)))
    };

    let lead = felt
        .first()
        .map(|key| takes(key, if effects.keys.len() > 1 { "matters most: it takes" } else { "takes" }));
    let too_small = named(&small).map(|keys| {
        let text = format!("The effect of {keys} on {wins} is too small to feel at the table{average}.");
        Claim::new(text, small.iter().flat_map(|key| spreads(key)).map(|spread| spread.within(FELT)))
    });
    let mut sentences = itertools::chain!(
        lead,
        named(felt.get(1..).unwrap_or_default()).map(|keys| format!("Next in importance: {keys}.").into()),
        too_small,
        named(&unclear)
            .map(|keys| format!("There is no clear difference in {wins} from {keys}{average}.").into()),
    );

    report.answer = Claim::all(sentences.by_ref().take(2));
    report.findings.add(Weight::Major, sentences);
    report.findings.add(Weight::Major, felt.iter().skip(1).map(|key| takes(key, "takes")));
}

/// Where two keys vary, they may do more together than each does alone.
fn extremes(Sweep { cases, worst, best, spread, .. }: &Sweep, names: &Names) -> Option<Claim> {
    let is_between =
        |odds: &Odds| [odds.wins(Side::A) - worst.wins(Side::A), best.wins(Side::A) - odds.wins(Side::A)];
    let tests = cases.iter().flat_map(is_between).map(|gap| gap.at_least(0.0));

    let [worst, best] = [worst, best]
        .map(|odds| format!("{} ({})", rough(odds.figures.a_win()), names.varied(&odds.entry).join(", ")));
    let wins = names.figure(Figure::AWin);

    (spread.is_some() && names.keys.len() == 2).then(|| {
        Claim::new(format!("Over all the cases{}, {wins} go from {worst} to {best}.", under(cases)), tests)
    })
}

fn turning_point(sweep: &Sweep, names: &Names) -> Option<Claim> {
    let &TurningPoint { early_favourite, up_to, from } = sweep.turning_point.as_ref()?;
    let [early, late] = [early_favourite, early_favourite.other()].map(|side| within(&names.sides[side]));
    let start = capitalized(under(&sweep.cases).trim());

    let test = |odds: &Odds| match sweep::amount(&names.record.keys[0], &odds.entry.values[0])? {
        amount if amount <= up_to => Some(odds.lead(early_favourite).at_least(0.0)),
        amount => (amount >= from).then(|| odds.lead(early_favourite.other()).at_least(0.0)),
    };

    let key = &names.keys[0];
    let text = format!(
        "{start}, {early} wins more often while {key} is {up_to} or less, and {late} from {from} up."
    );
    Some(Claim::new(text, sweep.cases.iter().filter_map(test)))
}
