//! How fighters behaved before they carried several weapons and followed written tactics.

use crate::rules::{Case, Combatant, Method, Range};
use crate::scenario::tactics::BUILT_IN;

fn spell_out_for(who: &mut Combatant, method: Method, distance: i32) {
    let is_in_reach = who.weapons().all(|weapon| weapon.range_dm(Range::at(distance)).is_some());
    let name = match (method, &who.tactic) {
        (Method::CtBook, _) => Some("stand"),
        (_, Some(tactic)) => Some(&*tactic.name),
        (Method::CtRound, None) => Some(if is_in_reach { "stand" } else { "charge" }),
        (_, None) => None,
    };

    who.tactic = name.and_then(|name| BUILT_IN.get(name)).cloned();
    who.habits.ct.flee_at = who.habits.ct.flee_at.filter(|_| method != Method::CtBook);
    *who = who.with_only(who.best_skilled());
}

/// Gives everyone the weapon and the tactic that describe what he did then. Nobody moved in `ct-book`. In `ct-round` one
/// with no tactic charged if his weapon could not attack from where he started.
pub fn spell_out(case: &mut Case) {
    let of_encounter = |seat| case.encounter_of(seat).and_then(|place| case.encounters[place].distance);
    let distances: Vec<i32> =
        (0..case.everyone().count()).map(|seat| of_encounter(seat).unwrap_or(case.distance)).collect();

    for (who, distance) in case.sides.iter_mut().flatten().zip(distances) {
        spell_out_for(who, case.method, distance);
    }
}

/// What a reader should know of such `cases`.
pub fn remark<'a>(mut cases: impl Iterator<Item = &'a Case>) -> Option<String> {
    const REMARK: &str = "It was fought by an earlier release, in whose ct-book nobody moved or evaded, and a hit on one who had \
        gone down in that round was dropped.";
    cases.any(|case| case.method == Method::CtBook).then(|| REMARK.to_string())
}

/// Whether `case` is sure to be the same fight as it was then.
#[cfg(feature = "fs")]
pub fn is_unchanged(case: &Case, may_trace: bool) -> bool {
    use itertools::Itertools;

    use crate::engine::sameness::{is_plainly_the_same, is_same_fight};

    let mut then = case.clone();
    spell_out(&mut then);

    // No one tactic tells what a fighter did if he charged with only some weapons, or in only some encounters.
    let is_sure = |who: &Combatant| {
        let distances =
            case.encounters.iter().map(|it| it.distance.unwrap_or(case.distance)).chain([case.distance]);
        let ranges = distances.map(Range::at);
        itertools::iproduct!(ranges, who.weapons())
            .map(|(range, weapon)| weapon.range_dm(range).is_some())
            .all_equal()
    };

    match case.method {
        Method::Kb3Quick | Method::Kb3Pools => true,
        Method::CtBook => false,
        Method::CtRound => {
            case.everyone().all(|who| who.tactic.is_some() || is_sure(who))
                && if may_trace { is_same_fight(case, &then) } else { is_plainly_the_same(case, &then) }
        }
    }
}
