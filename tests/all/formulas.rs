//! Random formulas, and random cases that have them.

use std::sync::Arc;

use fracas::internal::rules::{Case, Effect, Held, HouseRule, Refresh, Start};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;

use crate::support::*;

const PERSONAL: [&str; 9] =
    ["str", "dex", "end", "int", "wounds", "skill", "fatigue", "defence_left", "offence_left"];
const CONDITIONS: [Effect; 4] = [Effect::Retry, Effect::Explodes, Effect::Stuns, Effect::KnocksOut];

/// The values that the rules give to an effect or a moment.
struct Names {
    numbers: Vec<String>,
    truths: Vec<String>,
    dice: &'static [&'static str],
}

impl Names {
    fn of(key: &str, counters: &[&str]) -> Names {
        let own = [&PERSONAL[..], counters, counters, counters].concat();
        let mut numbers: Vec<String> =
            own.iter().chain(&["n", "n", "round", "allies", "foes"]).map(|it| it.to_string()).collect();
        let mut truths = vec!["wounded", "true"];

        // Those of the moment come several times, or the personal ones would crowd them out.
        let [of_moment, its_truths] = match key {
            "initiative-dm" | "loses" | "after-round" => ["", ""],
            "attack-dm" | "defence-dm" => ["range action", ""],
            "boon" => ["range action", "attacking"],
            "throw" => ["range throw die", "attacking doubles"],
            "retry" | "push" | "dodge" => ["action throw margin needed needed", "doubles"],
            "after-attack" => ["range throw margin", "doubles hit hit"],
            "damage-dice" | "damage-dm" | "pierce" | "soak" => {
                ["range action throw margin av", "doubles head torso"]
            }
            "explodes" => ["throw margin die die die", "doubles arm"],
            _ => ["range throw margin av points points points", "doubles arm leg"],
        };
        if !of_moment.is_empty() {
            numbers.extend(own.iter().map(|name| format!("foe_{name}")));
            truths.extend(["foe_wounded", "melee", "laser"]);
        }

        numbers.extend(of_moment.split_whitespace().flat_map(|name| [name; 3]).map(String::from));
        truths.extend(its_truths.split_whitespace().flat_map(|name| [name; 2]));
        let dice: &[&str] = if key == "damage-dice" { &["1D", "2D"] } else { &["1D", "2D", "1d4", "1d10"] };
        Names { numbers, truths: truths.into_iter().map(String::from).collect(), dice }
    }

    /// For a strategy's condition on a paid rule.
    fn for_paying(mut self) -> Names {
        self.numbers.retain(|name| name != "n");
        self.numbers.extend(["cost"; 12].map(String::from));
        Names { dice: &["2"], ..self }
    }

    /// A few brackets are left out, so that precedence counts.
    fn number(&self, depth: u32) -> BoxedStrategy<String> {
        let leaf = prop_oneof![
            5 => select(self.numbers.clone()),
            3 => (-3..=9_i32).prop_map(|n| n.to_string()),
            1 => select(self.dice).prop_map(String::from),
        ];
        if depth == 0 {
            return leaf.boxed();
        }

        let forms = [
            "X + Y",
            "X - Y",
            "X - (Y)",
            "(X) * Y",
            "X / 2",
            "(X) / 3",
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
fn formula(key: &str, counters: &[&str]) -> BoxedStrategy<String> {
    let names = Names::of(key, counters);
    let held_down = names.number(2).prop_map(|number| format!("max(-2, min(3, {number}))"));

    let figure = match key.parse() {
        Ok(effect) if CONDITIONS.contains(&effect) => return names.truth(2),
        Ok(Effect::Throw) => "throw",
        Ok(Effect::Deals | Effect::Takes) => "points",
        _ => return prop_oneof![4 => held_down, 1 => names.number(2)].boxed(),
    };
    let forms = select(&["F + X", "F + X if C", "F / 2 if C", "2 * F if C else F + X if wounded"][..]);
    (forms, held_down, names.truth(1))
        .prop_map(move |(form, x, when)| form.replace('F', figure).replace('X', &x).replace('C', &when))
        .boxed()
}

/// A scenario that has the `COUNTERS`, and these `lines`.
fn model(lines: &[(String, String)]) -> Case {
    let counters = "rules.max-rounds=1 counters.luck.start=0 counters.heat.start=0";
    case_of(&lines.iter().fold(duel("ct-round", "777", "777", counters), |it, (key, text)| it.set(key, text)))
}

/// A line of the house rule that is called `name`.
fn line(name: &str, key: &str, counters: &[&str]) -> BoxedStrategy<(String, String)> {
    let path = format!("house-rules.{name}.{key}");
    formula(key.split('.').next().unwrap(), counters).prop_map(move |text| (path.clone(), text)).boxed()
}

fn held(keys: &[&str], counters: &[&str]) -> BoxedStrategy<Held> {
    let lines =
        proptest::collection::vec(Union::new(keys.iter().map(|key| line("it", key, counters))), 1..=2);

    let read = |(mut lines, n): (Vec<(String, String)>, i32)| {
        lines.push(("house-rules.it.on".into(), "false".into()));
        Held { n, ..model(&lines).house_rules.remove(0).held }
    };
    (lines, -1..=3).prop_map(read).boxed()
}

const COUNTERS: [&str; 2] = ["luck", "heat"];
const MOMENTS: [&str; 7] = [
    "after-attack.heat",
    "after-attack.foe_luck",
    "after-blow.foe_heat",
    "after-blow.luck",
    "when-struck.luck",
    "when-struck.foe_heat",
    "after-round.heat",
];

/// The lines of a paid house rule, and of a strategy's condition for it.
fn paid(name: &'static str) -> impl Strategy<Value = Vec<(String, String)>> {
    // Two rules often have the same effect, so that their order counts.
    let effects = [&Effect::ALL[..], &[Effect::Push, Effect::Dodge, Effect::Retry].repeat(4)].concat();

    select(effects).prop_flat_map(move |effect| {
        let names = Names::of(effect.word(), &COUNTERS);
        let fund = select(&["luck", "luck", "heat", "offence", "defence"][..]);
        let cost = proptest::option::of(names.number(1).prop_map(|cost| format!("min(3, {cost})")));

        (line(name, effect.word(), &COUNTERS), fund, cost, names.for_paying().truth(1)).prop_map(
            move |(line, fund, cost, when)| {
                let cost = cost.map(|cost| (format!("house-rules.{name}.cost"), cost));
                let others = [
                    (format!("house-rules.{name}.paid-from"), fund.into()),
                    (format!("strategies.picky.{name}"), when),
                ];
                itertools::chain!([line], others, cost).collect()
            },
        )
    })
}

/// The `cases`, with counters that qualities read and change, and with paid rules that some are picky about.
pub fn with_counters(cases: impl Strategy<Value = Case>) -> impl Strategy<Value = Case> {
    let keys = [Effect::WORDS, &MOMENTS, &MOMENTS, &MOMENTS].concat();
    let start = select(&["0", "3", "int / 2", "1D", "end + skill", "1d100 / 20", "1d75 - 70", "99"][..]);
    let counter = (start, select(Refresh::WORDS));
    let habits = proptest::collection::vec((any::<bool>(), proptest::option::weighted(0.3, 0..9)), 7);

    (holding(cases, held(&keys, &COUNTERS)), [counter.clone(), counter], [paid("zeal"), paid("grit")], habits)
        .prop_map(|(mut case, counters, rules, habits)| {
            let mut lines = rules.concat();
            lines.push(("a.strategy".into(), "picky".into()));
            for (name, (start, refresh)) in COUNTERS.iter().zip(counters) {
                lines.extend(
                    [("start", start), ("refresh", refresh)]
                        .map(|(key, it)| (format!("counters.{name}.{key}"), it.into())),
                );
            }

            let model = model(&lines);
            for (who, &(is_picky, luck)) in case.sides.iter_mut().flatten().zip(habits.iter().cycle()) {
                who.counters.extend(luck.map(|luck| (model.counters[0].name, Start::of(luck))));
                if is_picky {
                    Arc::make_mut(&mut who.strategy).spending = model.sides[0][0].strategy.spending.clone();
                }
            }
            case.house_rules.extend(model.house_rules);
            Case { counters: model.counters, ..case }
        })
}

/// The `cases`, with house rules and with qualities on their fighters and gear that have some of the `effects`.
pub fn with_qualities(cases: impl Strategy<Value = Case>, effects: &[Effect]) -> impl Strategy<Value = Case> {
    holding(cases, held(&effects.iter().map(|effect| effect.word()).collect::<Vec<_>>(), &[]))
}

fn holding<C: Strategy<Value = Case>>(
    cases: C,
    held: BoxedStrategy<Held>,
) -> impl Strategy<Value = Case> + use<C> {
    let stock = proptest::collection::vec(held.clone(), 3);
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

    (cases, stock, picks, proptest::option::weighted(0.6, held))
        .prop_map(give)
        .prop_filter("its numbers fit the lanes", |case| case.too_large().is_none())
}
