//! What opens and closes every report, whatever its study.

use itertools::Itertools;

use super::wording::percent;
use super::{Names, adventure, fighters, in_force, members, rewards, tables};
use crate::prose::{grouped, plural};
use crate::report::{Report, Section};
use crate::rules::methods::ct_round::movement::Apart;
use crate::rules::{Case, Side};
use crate::run::Effort;
use crate::study::odds::Odds;

/// More stalemates than this share earn a warning.
const MANY_STALEMATES: f64 = 0.05;

pub fn has_many_stalemates(odds: &Odds) -> bool {
    odds.figures.stalemate().value > MANY_STALEMATES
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

    format!("{fights} fight{} for each case, seed {}. {}", plural(most), record.seed, names.manner.intervals)
}

fn why_undecided(case: &Case) -> String {
    if let Some(apart) = case.encounters_apart().iter().find(|it| it.kept_apart().is_some()) {
        return why_undecided(apart);
    }

    let squares = case.distance;
    let rounds = case.rules.max_rounds;

    match case.kept_apart().filter(|_| !case.is_adventure()) {
        Some(Apart::NobodyCloses) => {
            let at = case.range().map_or(format!("{squares} squares"), |range| format!("{range} range"));
            format!(
                "Neither side can attack at {at}, and nobody closes in, so they can never reach each other: change the range, a weapon or a tactic"
            )
        }
        Some(Apart::TooFar) => format!(
            "The sides start {squares} squares apart, too far to reach each other in {rounds} rounds: lower the distance, or raise rules.max-rounds"
        ),
        None => format!(
            "They were undecided after {rounds} rounds, and lengths leave them out: raise rules.max-rounds, or see whether anyone can wound"
        ),
    }
}

fn stalemates(names: &Names) -> Option<String> {
    let stuck: Vec<Odds> = names.inquiry.odds().into_iter().filter(has_many_stalemates).collect();
    let Odds { entry, figures } =
        stuck.iter().max_by(|x, y| x.figures.stalemate().value.total_cmp(&y.figures.stalemate().value))?;

    let label = names.inquiry.label(entry.place);
    let cells = label.cells().into_iter().filter(|cell| !cell.is_empty() && label.series().is_none());
    let name = [names.full(entry)].into_iter().chain(cells).join(", ");
    let others = if stuck.len() > 1 {
        format!(", the most of {} cases that pass 5%", stuck.len())
    } else {
        String::new()
    };

    let share = percent(figures.stalemate());
    Some(format!("{share} of fights are stalemates ({name}){others}. {}", why_undecided(&entry.case)))
}

pub fn warnings(names: &Names) -> Vec<String> {
    names.manner.warns_of_stalemates.then(|| stalemates(names)).into_iter().flatten().collect()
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
    let effort = names.manner.tallied.then(|| effort(names));

    Report {
        title,
        subtitle: itertools::chain!(setting, effort, record.remarks.clone()).join(" "),
        warnings: warnings(names),
        fighters: if names.manner.shows_fighters { fighters::table(&described) } else { Default::default() },
        in_force: in_force::table(&described),
        rules: fighters::rules(&described),
        assumptions: fighters::assumptions(record),
        command: record.command.clone(),
        scenarios: record.scenarios.clone(),
        ..Report::default()
    }
}

/// Says that a study was interrupted.
pub fn partial(names: &Names, report: &mut Report) {
    let fights = grouped(names.record.fights());
    let warning = match names.manner.searches && report.main_name != tables::SUMMARY {
        true => {
            "These results are partial: the search was interrupted, and this is its best so far.".to_string()
        }
        false => format!("These results are partial: the run was interrupted after {fights} fights."),
    };

    report.title += " (partial)";
    report.answer =
        format!("{warning} The same command with --resume finishes it. {}", report.answer).trim().to_string();
}

/// Adds what ends every report: the files that all tallies give, and a fight to read.
pub fn closing(names: &Names, report: &mut Report) {
    if !names.manner.tallied {
        return;
    }

    if report.main_name != tables::SUMMARY {
        report.add_csv(tables::SUMMARY, tables::summary_rows(names));
    }
    adventure::add_file(names, report);
    members::add_files(names, report);
    rewards::add_files(names, report);

    if let Some(story) = &names.record.story {
        let case = names.full(&names.inquiry.entry(story.place));
        let title = format!("A typical fight ({case}, fight {})", grouped(story.fight));
        report.more.push(Section::Text { title, text: story.text.clone() });
    }
}
