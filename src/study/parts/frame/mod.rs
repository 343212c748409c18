//! What opens and closes every report, whatever its study.

pub mod causes;
pub mod fighters;
pub mod handicaps;
pub mod in_force;
pub mod stalemates;
pub mod tactics;

use itertools::Itertools;

use super::Names;
use super::outcomes::{adventure, counters, members, rewards, tables, weapons};
use super::words::glossary;
use crate::claim::Claim;
use crate::prose::{self, any_listed, grouped, listed, plural};
use crate::report::{Report, Section};
use crate::rules::{Combatant, Method, Side};
use crate::run::Effort;

/// The tables that any study may write.
#[cfg(feature = "cli")]
pub const FILES: [&str; 6] =
    [tables::SUMMARY, "encounters.csv", "members.csv", "casualties.csv", "edges.csv", "rewards.csv"];

/// Those that it writes only for some cases.
#[cfg(feature = "cli")]
pub fn files_for(record: &crate::run::Record) -> impl Iterator<Item = &'static str> {
    let has_counters = record.entries.iter().any(|entry| !entry.case.counters.is_empty());
    itertools::chain!(
        record.has_several_weapons().then_some(weapons::FILE),
        has_counters.then_some(counters::FILE)
    )
}

/// How the figures were got.
fn effort(names: &Names) -> String {
    let record = names.record;
    if record.effort == Effort::Exact {
        let dropped =
            record.entries.iter().filter_map(|entry| Some(entry.exact.as_ref()?.dropped)).fold(0.0, f64::max);
        return match dropped > 0.0 {
            true => {
                format!("Exact odds, to within {dropped:.1e} of negligible probability that was dropped.")
            }
            false => "Exact odds.".to_string(),
        };
    }

    let counts = record.entries.iter().filter_map(|entry| Some(entry.tally.as_ref()?.fights));
    let (fewest, most) = counts.minmax().into_option().unwrap_or_default();
    let fights =
        if fewest == most { grouped(most) } else { format!("{} to {}", grouped(fewest), grouped(most)) };

    format!(
        "{fights} fight{} for each case, seed {}. {}",
        plural(most),
        record.seed,
        names.behaviour.intervals
    )
}

pub fn warnings(names: &Names) -> Vec<Claim> {
    Vec::from_iter(stalemates::warning(names, &names.inquiry.telling()))
}

/// A report with all that does not depend on the study.
pub fn opening(names: &Names) -> Report {
    let record = names.record;
    let title = match record.entries.first() {
        Some(entry) if record.title.is_empty() => {
            Side::ALL.map(|side| entry.case.side_name(side)).join(" against ")
        }
        _ => record.title.clone(),
    };

    let described = fighters::described(names);
    let setting = fighters::setting(&described);
    let effort = names.behaviour.tallied.then(|| effort(names));

    let tactics =
        if names.behaviour.shows_fighters { tactics::table(&described) } else { Default::default() };

    Report {
        title,
        subtitle: itertools::chain!(setting, effort, record.remarks.clone()).join(" "),
        remarks: record.remarks.join(" "),
        warnings: warnings(names),
        input_warnings: record.warnings.clone(),
        terms: glossary::terms_of(
            &record.entries.iter().map(|entry| entry.case.method).unique().collect_vec(),
        ),
        fighters: if names.behaviour.shows_fighters {
            fighters::table(&described)
        } else {
            Default::default()
        },
        in_force: [in_force::table(&described), tactics]
            .into_iter()
            .filter(|it| !it.rows.is_empty())
            .collect(),
        rules: fighters::rules(&described),
        assumptions: fighters::assumptions(record),
        command: record.command.clone(),
        scenarios: record.scenarios.clone(),
        ..Report::default()
    }
}

/// Says that a study was interrupted.
pub fn partial(names: &Names, report: &mut Report) {
    let fights = prose::fights(names.record.fights());
    let warning = match names.behaviour.searches && report.main_name != tables::SUMMARY {
        true => {
            "These results are partial: the search was interrupted, and this is its best so far.".to_string()
        }
        false => format!("These results are partial: the run was interrupted after {fights}."),
    };

    report.title += " (partial)";
    report.is_partial = true;
    report.answer = Claim::all([warning.into(), report.answer.clone()]);
}

/// Who fights without the gun that he was given, and why.
fn disarmed(names: &Names) -> Option<String> {
    let is_disarmed = |who: &&Combatant| who.aside.is_disarmed;
    let mut cases = fighters::described(names);
    cases.retain(|case| case.everyone().any(|who| is_disarmed(&who)));

    let methods = any_listed(cases.iter().map(|case| case.method).unique(), Method::COUNT)?;
    let everyone = cases.iter().flat_map(|case| case.everyone()).filter(is_disarmed);
    let who = everyone.map(causes::name).unique().collect_vec();
    let fight = if who.len() == 1 { "fights without guns" } else { "fight without their guns" };

    Some(format!("Under {methods} only melee weapons count, so {} {fight}.", listed(who, 4)))
}

/// Adds what ends every report: the files that all tallies give, and a fight to read.
pub fn closing(names: &Names, report: &mut Report) {
    if let Some(caveat) = disarmed(names) {
        report.answer = Claim::all([caveat.into(), report.answer.clone()]);
    }
    if !names.behaviour.tallied {
        return;
    }

    if names.behaviour.explains_fighters {
        causes::add(names, &names.inquiry.telling(), report);
    }
    if report.main_name != tables::SUMMARY && !names.record.entries.is_empty() {
        report.files.push(tables::summary(names).into_draft(tables::SUMMARY));
    }
    if names.behaviour.has_case_files {
        adventure::add_file(names, report);
        members::add_files(names, report);
        weapons::add_file(names, report);
        counters::add_file(names, report);
        rewards::add_files(names, report);
    }

    if let Some(story) = &names.record.story {
        let case = names.full(&names.inquiry.entry(story.place));
        let title = format!("A typical fight ({case}, fight {})", grouped(story.fight));
        report.more.push(Section::Text { title, text: story.text.clone() });
    }
}
