//! Warns of many stalemates, and tells fights that are slow from fights that are stuck.

use itertools::Itertools;

use super::handicaps;
use super::handicaps::Handicap;
use crate::prose::grouped;
use crate::rules::case::Apart;
use crate::rules::{Case, Side};
use crate::run::{Figures, MANY_STALEMATES};
use crate::study::odds::Odds;
use crate::study::parts::Names;
use crate::study::parts::words::wording::rough;

/// With a lower limit on rounds, there is no telling where the fights were going.
const FEW_ROUNDS: i32 = 8;

/// The part of the stalemates that more rounds would decide, if fights went on ending ever less often as they did
/// over the last two quarters of the rounds.
fn part_still_to_end(figures: &Figures, rounds: i32) -> f64 {
    let quarter = rounds / 4;
    let ended_in = |last: i32| -> f64 {
        figures
            .by_round()
            .filter(|(round, _)| (last - quarter + 1..=last).contains(round))
            .flat_map(|(_, ends)| ends)
            .sum()
    };
    let late = ended_in(rounds);
    let earlier = ended_in(rounds - quarter);

    // A trickle that holds steady would still take some hundred times the rounds.
    let decay = (late / earlier.max(f64::MIN_POSITIVE)).min(0.98);
    (late * decay / (1.0 - decay) / figures.stalemate().value).min(1.0)
}

fn kept_apart(case: &Case) -> Option<String> {
    if case.is_adventure() {
        return case.encounters_apart().iter().find_map(kept_apart);
    }

    let squares = case.distance;
    Some(match case.kept_apart()? {
        Apart::NobodyCloses => format!(
            "Neither side can attack at {}, and nobody closes in, so they can never reach each other: change the range, a weapon or a tactic",
            super::fighters::band(case)
        ),
        Apart::TooFar => format!(
            "The sides start {squares} squares apart, too far to reach each other in {} rounds: lower the distance, or raise rules.max-rounds",
            case.rules.max_rounds
        ),
    })
}

fn nobody_can_wound(case: &Case) -> bool {
    let kinds: usize = Side::ALL.map(|side| handicaps::kinds(case, side).count()).iter().sum();
    Handicap::all(case).iter().filter(|handicap| handicap.is_total()).count() == kinds
}

fn why_stuck(case: &Case) -> String {
    let remedy = case.method.profile().against_exhaustion;

    match !remedy.is_empty() && handicaps::all_tire_out(case) {
        true => format!("both sides are exhausted, and their blows no longer tell. To end them, {remedy}"),
        false => "those who are left can hardly hurt each other. To end them, give someone a heavier weapon, or his foe less armor".to_string(),
    }
}

fn why_undecided(Odds { entry, figures }: &Odds) -> String {
    let case = &entry.case;
    let rounds = case.rules.max_rounds;
    if let Some(apart) = kept_apart(case) {
        return apart;
    }
    if case.is_adventure() {
        return format!(
            "Some encounter was undecided after {rounds} rounds: fight that one by itself to see whether it is slow or stuck"
        );
    }
    if nobody_can_wound(case) && figures.mean_rounds().is_none() {
        return "They are stuck, and more rounds would not help: nobody can wound his foe. Give someone another weapon, or his foe less armor".to_string();
    }

    let may_not_have_met = figures.mean_rounds().is_none() && case.settled_distance() < case.distance;
    match if rounds < FEW_ROUNDS || may_not_have_met { 1.0 } else { part_still_to_end(figures, rounds) } {
        ..0.25 => format!("They are stuck, and more rounds would hardly help: {}", why_stuck(case)),
        ..0.6 => {
            format!("More rounds would decide some of them, but the rest are stuck: {}", why_stuck(case))
        }
        _ => format!(
            "They are slow rather than stuck, and {rounds} rounds are too few for them: raise rules.max-rounds"
        ),
    }
}

pub fn warning(names: &Names, cases: &[Odds]) -> Option<String> {
    let share = |odds: &&Odds| odds.figures.stalemate().value;
    let stuck = cases.iter().filter(|odds| share(odds) > MANY_STALEMATES).collect_vec();
    let worst = stuck.iter().max_by(|one, other| share(one).total_cmp(&share(other)))?;

    let label = names.inquiry.label(worst.entry.place);
    let cells = label
        .columns()
        .iter()
        .zip(label.cells())
        .filter(|(_, cell)| !cell.is_empty() && label.series().is_none());
    let cells = cells.map(|(column, cell)| format!("{} = {cell}", column.replace('_', " ")));
    let name = [names.full(&worst.entry)].into_iter().chain(cells).join(", ");
    let others = if stuck.len() > 1 {
        format!(", the most of {} cases that pass 5%", grouped(stuck.len() as u64))
    } else {
        String::new()
    };

    let share = rough(worst.figures.stalemate());
    Some(format!(
        "{share} of fights are stalemates ({name}){others}. {}. In the length of a fight, a stalemate counts as {} rounds.",
        why_undecided(worst),
        worst.figures.max_rounds
    ))
}
