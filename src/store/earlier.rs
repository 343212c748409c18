//! What must be known of earlier releases, to finish the runs that they began.

use super::tally_file::TallyFile;
use crate::engine::dice::STREAM_VERSION;
use crate::rules::Case;
use crate::rules::quality::{Effect, Formula};
use crate::study::inquiry::AnyInquiry;

/// Before this dice stream, `damage-dice = "+1D"` threw a die for the number of dice.
const DICE_ARE_COUNTED: u32 = 3;

/// Why the fights of these dice `streams` cannot be added together for `plan`, if they cannot.
pub fn why_apart(plan: &dyn AnyInquiry, streams: [u32; 2]) -> Option<String> {
    if !(streams[0].min(streams[1]) + 1..=streams[0].max(streams[1])).contains(&DICE_ARE_COUNTED) {
        return None;
    }

    let held = plan.record().entries.iter().flat_map(|entry| entry.case.held());
    let changed = held.filter_map(|held| held.quality.effects.get(&Effect::DamageDice)).find(|formula| {
        Formula::new(formula.text(), &Effect::DamageDm)
            .is_ok_and(|thrown| thrown.throws() != formula.throws())
    })?;
    Some(format!(
        "an earlier release threw the dice in `damage-dice = \"{}\"`, and this one counts them",
        changed.text()
    ))
}

/// Gear used to take the price of what it was `like`. That changed no fight.
fn without_prices(plan: &dyn AnyInquiry) -> Box<dyn AnyInquiry> {
    let mut plan = plan.boxed();

    for Case { sides, .. } in plan.record_mut().entries.iter_mut().map(|entry| &mut entry.case) {
        for who in sides.iter_mut().flatten() {
            who.change_weapons(|weapon| weapon.price = None);
            who.change_armors(|armor| armor.price = None);
        }
    }
    plan
}

/// Whether the two ask for the same fights, whichever releases planned them.
pub fn is_same_plan(one: &dyn AnyInquiry, other: &dyn AnyInquiry) -> bool {
    let are_of_two_releases = one.record().stream != other.record().stream;
    one.same_plan(other) || are_of_two_releases && without_prices(one).same_plan(&*without_prices(other))
}

/// The plan that an earlier release `saved` for the question of `plan`. A study may have gained cases since, and a
/// search finds others with new dice.
pub fn plan_of(saved: TallyFile, plan: &dyn AnyInquiry) -> Option<Box<dyn AnyInquiry>> {
    let is_earlier =
        saved.stream != STREAM_VERSION && why_apart(plan, [saved.stream, STREAM_VERSION]).is_none();
    (is_earlier && without_prices(&*saved.plan).same_question(&*without_prices(plan))).then_some(saved.plan)
}
