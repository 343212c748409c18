//! What each fighter's tactic has him do.

use itertools::Itertools;

use crate::prose::listed;
use crate::report::table::TextTable;
use crate::rules::case::Bearing;
use crate::rules::{Case, Combatant};
use crate::scenario::tactics::DEFAULT;
use crate::study::parts::words::english::range_name;
use crate::study::parts::words::tactics::in_words;

/// With more different ones than this, a sweep's table would be too long to read.
const MOST_CASES: usize = 400;

const BY_DEFAULT: &str =
    "He stands until he is badly placed, and from then on moves to the best range of his main weapon.";

pub fn name_of(who: &Combatant) -> &str {
    who.tactic.as_ref().map_or(DEFAULT, |tactic| &tactic.name)
}

fn choices_of(who: &Combatant) -> (&str, Vec<&str>) {
    let lines = who.tactic.iter().flat_map(|tactic| tactic.lines());
    (name_of(who), lines.map(|line| line.formula.text()).collect())
}

/// What one with no tactic does as a fight begins, if it is known that he moves.
fn at_once(bearing: Bearing, is_sure: bool) -> Option<String> {
    let (verb, range) =
        bearing.closes_to.map(|to| ("advance", to)).or(bearing.opens_to.map(|to| ("back away", to)))?;
    let does = if is_sure { "starts to" } else { "may start to" };
    Some(format!(" Here he {does} {verb} at once, to {} range.", range_name(range as i32)))
}

/// A row for each tactic, with who has it.
pub fn table(cases: &[&Case]) -> TextTable {
    let cases = cases.iter().copied().filter(|case| case.method.profile().has_movement).collect_vec();

    // In a sweep or an adventure, how he sets out differs from fight to fight.
    let bearings = match cases[..] {
        [alone] if !alone.is_adventure() => alone.bearings().concat(),
        _ => Vec::new(),
    };

    let mut rows: Vec<([String; 2], Vec<&str>)> = Vec::new();
    for case in cases
        .iter()
        .unique_by(|case| case.everyone().map(|who| (&who.name, choices_of(who))).collect_vec())
        .take(MOST_CASES)
    {
        for (seat, who) in case.everyone().enumerate() {
            let by_default = || {
                let here = bearings.get(seat).and_then(|&bearing| at_once(bearing, !case.is_rolled()));
                BY_DEFAULT.to_string() + &here.unwrap_or_default()
            };
            let cells = [name_of(who).to_string(), who.tactic.as_deref().map_or_else(by_default, in_words)];

            match rows.iter_mut().find(|(known, _)| *known == cells) {
                Some((_, names)) => names.push(&who.name),
                None => rows.push((cells, vec![&who.name])),
            }
        }
    }

    let row = |([name, deeds], who): ([String; 2], Vec<&str>)| {
        vec![name, listed(who.into_iter().unique(), 4), deeds]
    };
    TextTable::new("Tactics", ["tactic", "who has it", "what he does"], rows.into_iter().map(row))
}
