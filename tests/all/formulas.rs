//! Random formulas, and random cases that have them.

use std::sync::Arc;

use fracas::internal::rules::{Case, Effect, Held, HouseRule};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

const PERSONAL: [&str; 8] =
    ["str", "dex", "end", "wounds", "skill", "fatigue", "defence_left", "offence_left"];
const CONDITIONS: [Effect; 3] = [Effect::Explodes, Effect::Stuns, Effect::KnocksOut];

/// The values that the rules give to an effect.
struct Names {
    numbers: Vec<String>,
    truths: Vec<String>,
}

impl Names {
    fn of(effect: Effect) -> Names {
        let mut numbers = [&PERSONAL[..], &["n", "n", "round"]]
            .concat()
            .iter()
            .map(|name| name.to_string())
            .collect::<Vec<_>>();
        let mut truths = vec!["wounded", "true"];

        // Those of the moment come several times, or the personal ones would crowd them out.
        let mut of_moment = Vec::new();
        if effect > Effect::InitiativeDm {
            numbers.extend(PERSONAL.map(|name| format!("foe_{name}")));
            truths.extend(["foe_wounded", "melee"]);
            of_moment.push("range");
        }
        if effect > Effect::DefenceDm {
            truths.extend(["doubles"; 2]);
            of_moment.extend(["throw", "margin"]);
        }
        if effect >= Effect::Explodes {
            of_moment.extend([if effect == Effect::Explodes { "die" } else { "points" }; 3]);
        }

        numbers.extend(of_moment.repeat(3).into_iter().map(String::from));
        Names { numbers, truths: truths.into_iter().map(String::from).collect() }
    }

    /// A few brackets are left out, so that precedence counts.
    fn number(&self, depth: u32) -> BoxedStrategy<String> {
        let leaf = prop_oneof![
            5 => select(self.numbers.clone()),
            3 => (-3..=9_i32).prop_map(|n| n.to_string()),
            1 => select(&["1D", "2D"][..]).prop_map(String::from),
        ];
        if depth == 0 {
            return leaf.boxed();
        }

        let forms = [
            "X + Y",
            "X - Y",
            "X - (Y)",
            "(X) * Y",
            "min(X, Y)",
            "max(X, Y)",
            "-(X)",
            "(X if C)",
            "(X if C else Y)",
        ];
        let inner = self.number(depth - 1);
        let parts = (select(forms.to_vec()), inner.clone(), inner, self.truth(depth - 1));
        let whole =
            parts.prop_map(|(form, x, y, when)| form.replace('X', &x).replace('Y', &y).replace('C', &when));
        prop_oneof![1 => leaf, 3 => whole].boxed()
    }

    fn truth(&self, depth: u32) -> BoxedStrategy<String> {
        let number = self.number(depth.saturating_sub(1));
        let signs = select(&["<", "<=", "==", "!=", ">=", ">"][..]);
        let compared = (number.clone(), signs, number).prop_map(|(x, sign, y)| format!("{x} {sign} {y}"));
        let leaf = prop_oneof![1 => select(self.truths.clone()), 2 => compared];
        if depth == 0 {
            return leaf.boxed();
        }

        let inner = self.truth(depth - 1);
        let forms =
            select(&["X and Y", "X or Y", "not X", "not (X)", "(X) == (Y)", "(X if Y else false)"][..]);
        let whole =
            (forms, inner.clone(), inner).prop_map(|(form, x, y)| form.replace('X', &x).replace('Y', &y));
        prop_oneof![leaf, whole].boxed()
    }
}

/// Most numbers are held near zero, so that the fight stays open and a mistake shows in its odds.
pub fn formula(effect: Effect) -> BoxedStrategy<String> {
    let names = Names::of(effect);
    if CONDITIONS.contains(&effect) {
        return names.truth(2);
    }

    let held_down = names.number(2).prop_map(|number| format!("max(-2, min(3, {number}))"));
    prop_oneof![4 => held_down, 1 => names.number(2)].boxed()
}

fn held(effects: &[Effect]) -> BoxedStrategy<Held> {
    let lines = effects.iter().map(|&effect| formula(effect).prop_map(move |text| (effect, text)).boxed());
    let lines = proptest::collection::vec(proptest::strategy::Union::new(lines), 1..=2);

    let read = |(lines, n): (Vec<(Effect, String)>, i32)| {
        let scenario = duel("ct-round", "777", "777", "rules.max-rounds=1").set("house-rules.it.on", false);
        let scenario = lines
            .iter()
            .fold(scenario, |it, (effect, text)| it.set(&format!("house-rules.it.{effect}"), text));
        Held { n, ..case_of(&scenario).house_rules.remove(0).held }
    };
    (lines, -1..=3).prop_map(read).boxed()
}

/// The `cases`, with house rules and with qualities on their fighters and gear that have some of the `effects`.
pub fn with_qualities(cases: impl Strategy<Value = Case>, effects: &[Effect]) -> impl Strategy<Value = Case> {
    let stock = proptest::collection::vec(held(effects), 3);
    let picks = proptest::collection::vec(
        prop_oneof![5 => Just(vec![]), 2 => proptest::collection::vec(0..3_usize, 1..=2)],
        40,
    );

    let give = |(mut case, stock, picks, rule): (Case, Vec<Held>, Vec<Vec<usize>>, Option<Held>)| {
        let mut lists =
            picks.iter().cycle().map(|pick| pick.iter().map(|&at| stock[at].clone()).collect::<Vec<_>>());

        for who in case.sides.iter_mut().flatten() {
            who.qualities = lists.next().unwrap();
            Arc::make_mut(&mut who.weapon).qualities = lists.next().unwrap();
            Arc::make_mut(&mut who.armor).qualities = lists.next().unwrap();
            who.change_rolls(|rolls| {
                rolls
                    .weapons
                    .iter_mut()
                    .for_each(|it| Arc::make_mut(&mut it.weapon).qualities = lists.next().unwrap());
                rolls.armors.iter_mut().for_each(|it| Arc::make_mut(it).qualities = lists.next().unwrap());
            });
        }

        case.house_rules.extend(rule.map(|held| HouseRule { held, on: true }));
        case
    };

    (cases, stock, picks, proptest::option::weighted(0.6, held(effects)))
        .prop_map(give)
        .prop_filter("its numbers fit the lanes", |case| case.too_large().is_none())
}
