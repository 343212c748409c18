//! Warns of many stalemates, and tells fights that are slow from fights that are stuck.

use itertools::Itertools;

use super::handicaps;
use super::handicaps::Handicap;
use crate::claim::{Claim, Subject, Sum};
use crate::prose::{counted, grouped};
use crate::rules::case::Apart;
use crate::rules::{Case, Side};
use crate::run::MANY_STALEMATES;
use crate::run::overtime::with_limit;
use crate::scenario::Figure;
use crate::study::odds::Odds;
use crate::study::parts::Names;
use crate::study::parts::words::wording::{rough, whole};

/// Of the stalemates, the part that more rounds leave: slow ones have under the first, and stuck ones over the second.
const SLOW: f64 = 0.25;
const STUCK: f64 = 0.75;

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
            "The sides start {squares} squares apart, too far to reach each other in {}: lower the distance, or raise rules.max-rounds",
            counted(case.rules.max_rounds, "round")
        ),
    })
}

fn nobody_can_wound(case: &Case) -> bool {
    let kinds: usize = Side::ALL.map(|side| handicaps::kinds(case, side).count()).iter().sum();
    Handicap::all(case).iter().filter(|handicap| handicap.is_total()).count() == kinds
}

fn why_stuck(case: &Case) -> String {
    let remedy = case.method.profile().against_exhaustion;

    if case.is_adventure() {
        return "Fight each encounter by itself to see which it is".to_string();
    }

    match !remedy.is_empty() && handicaps::all_tire_out(case) {
        true => format!("Both sides are exhausted, and their blows no longer tell. To end them, {remedy}"),
        false => {
            "To end them, give someone a heavier weapon or another tactic, or his foe less armor".to_string()
        }
    }
}

fn why_undecided(Odds { entry, figures }: &Odds) -> Claim {
    let case = &entry.case;
    if let Some(apart) = kept_apart(case) {
        return format!("{apart}.").into();
    }
    let Some((overtime, part)) = entry.overtime.and_then(|it| Some((it, it.part_left()?))) else {
        return Claim::default();
    };

    let rounds = grouped(overtime.rounds.unsigned_abs());
    let left = whole(overtime.left());
    let sample = format!("in a sample that was fought on to {rounds} rounds, {left} were still undecided");
    let longer = Sum::of(Subject::Foreseen(with_limit(case, overtime.rounds).into()), Figure::Stalemate);
    let now = figures.stalemate().value;

    let (text, [least, most]) = match part {
        ..SLOW => {
            (format!("They are slow rather than stuck: {sample}. Raise rules.max-rounds."), [0.0, SLOW])
        }
        ..STUCK => {
            (format!("More rounds would decide some of them: {sample}. {}.", why_stuck(case)), [SLOW, STUCK])
        }
        _ if overtime.left().value == 1.0 && !case.is_adventure() && nobody_can_wound(case) => {
            let remedy = "Give someone another weapon, or his foe less armor.";
            (
                format!("They are stuck, and more rounds would not help: nobody can wound his foe. {remedy}"),
                [STUCK, 1.0],
            )
        }
        _ => (
            format!("They are stuck, and more rounds would hardly help: {sample}. {}.", why_stuck(case)),
            [STUCK, 1.0],
        ),
    };
    Claim::new(text, [longer.between(least * now, most * now)])
}

fn with_many(cases: &[Odds]) -> impl Iterator<Item = &Odds> {
    cases.iter().filter(|odds| odds.stalemate().value > MANY_STALEMATES)
}

/// The case that the warning is about, if there is one.
pub fn worst(cases: &[Odds]) -> Option<&Odds> {
    with_many(cases).max_by(|one, other| one.stalemate().value.total_cmp(&other.stalemate().value))
}

pub fn warning(names: &Names, cases: &[Odds]) -> Option<Claim> {
    let worst = worst(cases)?;
    let stuck = with_many(cases).collect_vec();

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
    let limit = counted(worst.figures.max_rounds, "round");
    Some(Claim::all([
        format!("{share} of fights are stalemates ({name}){others}.").into(),
        why_undecided(worst),
        format!("In the length of a fight, a stalemate counts as {limit}.").into(),
    ]))
}
