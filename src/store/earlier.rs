//! What must be known of earlier releases, to finish the runs that they began.

use super::old_habits;
use super::tally_file::TallyFile;
use crate::engine::dice::STREAM_VERSION;
use crate::engine::sameness;
use crate::rules::quality::{Counters, Effect, Purpose};
use crate::study::inquiry::AnyInquiry;

/// Before this dice stream, `damage-dice = "+1D"` threw a die for the number of dice.
const DICE_ARE_COUNTED: u32 = 3;

/// Before this one, everyone had one weapon, nobody moved in `ct-book`, and its late hits were dropped.
const FIGHTERS_CHOOSE: u32 = 4;

/// Why the fights of these dice `streams` cannot be added together for `plan`, if they cannot.
pub fn why_apart(plan: &dyn AnyInquiry, streams: [u32; 2]) -> Option<String> {
    let between = streams[0].min(streams[1]) + 1..=streams[0].max(streams[1]);

    let of_habits = between.contains(&FIGHTERS_CHOOSE).then(|| changed_habits(plan)).flatten();
    of_habits.or_else(|| between.contains(&DICE_ARE_COUNTED).then(|| changed_dice(plan)).flatten())
}

fn changed_habits(plan: &dyn AnyInquiry) -> Option<String> {
    let cases = || plan.record().entries.iter().map(|entry| &entry.case);
    let may_trace = sameness::are_few(cases());

    let changed = cases().find(|case| !old_habits::is_unchanged(case, may_trace))?;
    Some(format!(
        "an earlier release had other rules for {}, and would fight this case otherwise",
        changed.method
    ))
}

fn changed_dice(plan: &dyn AnyInquiry) -> Option<String> {
    let held = plan.record().entries.iter().flat_map(|entry| entry.case.held());
    let changed = held.filter_map(|held| held.quality.effects.get(&Effect::DamageDice)).find(|formula| {
        Purpose::Effect(Effect::DamageDm)
            .read(formula.text(), Counters::Any)
            .is_ok_and(|thrown| thrown.throws() != formula.throws())
    })?;
    Some(format!(
        "an earlier release threw the dice in `damage-dice = \"{}\"`, and this one counts them",
        changed.text()
    ))
}

/// With what changes no fight, unless `why_apart` says so, as an earlier release had it: the old habits, and no prices.
/// Gear used to take the price of what it was `like`.
fn as_before(plan: &dyn AnyInquiry) -> Box<dyn AnyInquiry> {
    let mut plan = plan.boxed();

    for case in plan.record_mut().entries.iter_mut().map(|entry| &mut entry.case) {
        old_habits::spell_out(case);
        for who in case.sides.iter_mut().flatten() {
            who.change_weapons(|weapon| weapon.price = None);
            who.change_armors(|armor| armor.price = None);
        }
    }
    plan
}

/// Whether the two ask for the same fights, whichever releases planned them.
pub fn is_same_plan(one: &dyn AnyInquiry, other: &dyn AnyInquiry) -> bool {
    let are_of_two_releases = one.record().stream != other.record().stream;
    one.same_plan(other) || are_of_two_releases && as_before(one).same_plan(&*as_before(other))
}

/// The plan that an earlier release `saved` for the question of `plan`. A study may have gained cases since, and a
/// search finds others with new dice.
pub fn plan_of(saved: TallyFile, plan: &dyn AnyInquiry) -> Option<Box<dyn AnyInquiry>> {
    let is_earlier =
        saved.stream != STREAM_VERSION && why_apart(plan, [saved.stream, STREAM_VERSION]).is_none();
    (is_earlier && as_before(&*saved.plan).same_question(&*as_before(plan))).then_some(saved.plan)
}
