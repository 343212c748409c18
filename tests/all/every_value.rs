//! Exact odds against sampled ones, for every value that every effect can read.
//!
//! Random formulas are no substitute. Nearly all of them read some score, and the solver takes its short cuts only
//! where nothing does.

use fracas::internal::engine::fits;
use fracas::internal::rules::{Effect, Fact, Method, Purpose};
use itertools::iproduct;
use rayon::prelude::*;

use crate::support::*;

/// A condition on just this value, which holds in some attacks and not in others.
fn condition(value: Fact) -> String {
    let name = value.to_string();
    let test = match name.trim_start_matches("foe_") {
        "wounded" | "melee" | "doubles" | "laser" | "attacking" | "head" | "torso" | "arm" | "leg" => "",
        "n" | "skill" | "range" | "wounds" | "fatigue" | "av" | "foes" => " >= 1",
        "round" | "margin" | "end" | "action" | "needed" => " >= 2",
        "throw" => " >= 6",
        _ => " >= 4",
    };
    format!("{name}{test}")
}

fn formula(effect: Effect, value: Fact) -> String {
    match effect {
        Effect::Retry | Effect::Explodes | Effect::KnocksOut | Effect::Stuns => condition(value),
        Effect::InitiativeDm => format!("9 if {}", condition(value)),
        Effect::Boon => format!("1 if {}", condition(value)),
        Effect::Throw => format!("throw + 2 if {}", condition(value)),
        Effect::Deals | Effect::Takes => format!("points / 2 if {}", condition(value)),
        _ => format!("2 if {}", condition(value)),
    }
}

#[test]
fn the_solver_agrees_with_sampling_on_every_value_in_every_effect() {
    let pairs = iproduct!(Method::WORDS, Effect::ALL, Fact::all().collect::<Vec<_>>());
    let pairs: Vec<_> = pairs.filter(|&(_, effect, value)| Purpose::Effect(effect).knows(value)).collect();

    pairs.into_par_iter().for_each(|(method, effect, value)| {
        // No two scores are equal, and neither fighter's are in order.
        let changes =
            "rules.max-rounds=2 rules.max-actions=2 rules.hit-on=6 rules.armor=value a.morale=7 b.morale=9";
        let scenario = duel(method, "542 skill=1, jack", "351 skill=0, jack", changes);
        let formula = formula(effect, value);
        let case = case_of(&scenario.set(&format!("house-rules.rule.{effect}"), &formula));

        match fits(&case, None, ALLOWANCE.memory) {
            Ok(()) => {
                assert_agrees(&tally(&case, 1, 30_000), &solve(&case), None, &(method, effect, formula))
            }
            Err(why) => {
                assert!(
                    [Effect::Wear, Effect::Stuns, Effect::Loses].contains(&effect),
                    "{method} {effect}: {why:?}"
                )
            }
        }
    });
}

#[test]
fn a_rule_about_the_wounded_has_its_sampled_odds() {
    for rule in ["attack-dm=-2 if wounded", "damage-dm=2 if foe_wounded"] {
        let (effect, formula) = rule.split_once('=').unwrap();
        let scenario = duel("kb3-quick", "975 Blade-1", "777 Blade-1", "");
        let case = case_of(&scenario.set(&format!("house-rules.pain.{effect}"), formula));

        assert_agrees(&tally(&case, 1, 200_000), &solve(&case), None, &rule);
    }
}
