//! What a player could ask himself before he moves, hides, fires or draws.

use itertools::Itertools;

use super::playbook::{Decision, Playbook, Repertoire, Rule, Test};
use crate::rules::character::tactic::{Choice, Tactic};
use crate::rules::language::Kind;
use crate::rules::{Case, Combatant, Side};
use crate::scenario::keys;
use crate::scenario::tactics::Tactics;
use crate::study::parts::choices::Subject;

const CLOSE_TO: &[&str] = &["5", "0", "1", "2", "3", "best_range"];
const OPEN_TO: &[&str] = &["0", "1", "2", "3", "best_range"];
/// So many of the side's weapons get a rule of their own.
const MOST_WEAPONS: usize = 4;

/// Those that can tell one moment of `case` from another. A range has both outcomes, and so needs no opposites.
fn tests(choice: Choice, case: &Case, side: Side) -> Vec<Test> {
    let has_guns =
        |side: Side| case.sides[side].iter().flat_map(Combatant::weapons).any(|weapon| !weapon.is_melee());
    let may_switch =
        |side: Side| case.sides[side].iter().any(Combatant::carries_several) || case.sides[side].len() > 1;
    let is_condition = choice.kind() == Kind::Truth;
    let has_actions = case.method.profile().has_initiative && choice != Choice::Aim;

    let groups: [(bool, &[&str]); 9] = [
        (true, &["wounded", "foe_wounded"]),
        (
            is_condition,
            &["not wounded", "not foe_wounded", "range == 0", "range <= 1", "range >= 2", "range >= 3"],
        ),
        (has_guns(side), &["empty"]),
        (may_switch(side.other()), &["foe_melee"]),
        (may_switch(side.other()) && is_condition, &["not foe_melee"]),
        (case.largest_side() > 1, &["foes > allies + 1"]),
        (case.largest_side() > 1 && is_condition, &["foes <= allies + 1"]),
        (has_actions, &["action >= 2"]),
        (has_actions && is_condition, &["action == 1", "action >= 3"]),
    ];
    groups
        .into_iter()
        .filter(|(is_wanted, _)| *is_wanted)
        .flat_map(|(_, codes)| codes)
        .map(|code| Test::of(code))
        .collect()
}

/// Flight wins no fight, and is left to his `flee-at`.
fn decisions(case: &Case, side: Side) -> Vec<Decision> {
    let members = &case.sides[side];
    let shoots = members.iter().flat_map(Combatant::weapons).any(|weapon| !weapon.is_melee());
    let decision = |key: &str, choice| Decision::new(key, "", tests(choice, case, side));

    let mut decisions = vec![
        Decision { ranges: CLOSE_TO, ..decision(Choice::CloseTo.word(), Choice::CloseTo) },
        Decision { ranges: OPEN_TO, ..decision(Choice::OpenTo.word(), Choice::OpenTo) },
    ];
    for (key, is_open) in
        [(keys::COVER, true), (keys::EVADE, true), (keys::AIM, shoots), (keys::PANIC, shoots)]
    {
        let choice = key.name.parse().expect("the key is a choice");
        decisions.extend((is_open && key.matters_in(case.method)).then(|| decision(key.name, choice)));
    }

    let weapons = members.iter().filter(|who| who.carries_several()).flat_map(Combatant::weapons);
    for weapon in weapons.map(|weapon| &weapon.name).unique().take(MOST_WEAPONS) {
        decisions.push(decision(&format!("{}.{weapon}", Choice::Use), Choice::Use));
    }
    decisions
}

/// Each formula of `tactic` counts as one test, or as one range.
fn playbook(tactic: &Tactic, decisions: &[Decision]) -> Playbook {
    let rule = |decision: &Decision| {
        let text = tactic.lines().iter().find(|line| line.key() == decision.key)?.formula.text();

        match decision.ranges {
            [] => Rule::of(text),
            _ if text.contains(' ') => Rule::range(&format!("({text})")).if_short(),
            _ => Rule::range(text).if_short(),
        }
    };

    Playbook(decisions.iter().map(rule).collect())
}

/// It starts from each of the `known` tactics, and from keeping to each range.
pub fn repertoire(case: &Case, side: Side, known: &Tactics) -> Repertoire {
    let decisions = decisions(case, side);

    let keeping_to = |range: &&str| {
        let mut rules = vec![None; decisions.len()];
        rules[..2].fill(Some(Rule::range(range)));
        Playbook(rules)
    };
    let seeds = known
        .all()
        .iter()
        .map(|tactic| playbook(tactic, &decisions))
        .chain(OPEN_TO[1..].iter().map(keeping_to));

    Repertoire { subject: Subject::Tactic, seeds: seeds.unique().collect(), decisions }
}
