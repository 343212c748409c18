//! What a player with pools could ask himself before he blocks or re-rolls, and any player before he buys a paid rule.

use std::sync::Arc;

use itertools::Itertools;

use super::playbook::{Decision, Playbook, Repertoire, Rule, Test, test};
use crate::rules::character::condition::Question;
use crate::rules::character::strategy::NamedStrategy;
use crate::rules::language::Kind;
use crate::rules::quality::{Counters, Fund, Price, Purpose, Quality};
use crate::rules::{Case, Combatant, Side};
use crate::study::parts::choices::Subject;

fn costs(most: i32) -> Test {
    test(format!("cost <= {most}"), format!("it costs {most} or less"))
}

fn shows(most: i32) -> Test {
    test(
        format!("die <= {most}"),
        if most == 1 { "the die shows 1".to_string() } else { format!("the die shows {most} or less") },
    )
}

fn counters() -> Test {
    test("counters", "it earns a counter-blow")
}

/// That `price` leaves fatigue below END plus `slack`.
fn stays_fresh(price: &str, slack: i32) -> Test {
    let (code, limit) = match slack {
        0 => ("end".to_string(), "END".to_string()),
        _ => (format!("end {} {}", if slack > 0 { '+' } else { '-' }, slack.abs()), format!("END {slack:+}")),
    };

    test(format!("fatigue + {price} < {code}"), format!("your fatigue stays below your {limit}"))
}

/// The tests that make sense for `question`, against these `foes`.
fn tests(question: Question, foes: &[Combatant]) -> Vec<Test> {
    let lowest = |of: &str| format!("min({of}str, min({of}dex, {of}end))");
    let mut tests = vec![
        test("foe_wounded", "the foe is wounded"),
        test("not foe_wounded", "the foe is unhurt"),
        test("wounded", "you are wounded"),
        test("not wounded", "you are unhurt"),
        test("fatigue >= end", "your fatigue has reached your END"),
        test("foe_fatigue >= foe_end", "the foe's fatigue has reached his END"),
    ];

    let price = if question == Question::Block { "cost" } else { "1" };
    tests.extend([-2, 0, 1, 3, 6].map(|slack| stays_fresh(price, slack)));
    if question == Question::Block {
        let dice =
            foes.iter().flat_map(|foe| foe.weapons()).map(|weapon| weapon.damage_dice).max().unwrap_or(1);
        tests.extend([1, 2, 3, 4, 5, 7].map(costs));
        tests.extend(
            ((dice - 1).max(1)..=dice + 1).map(|least| {
                test(format!("threat >= {least}"), format!("the hit would do {least}D or more"))
            }),
        );

        tests.extend([1, 2, 4].map(|kept| {
            test(
                format!("defence_left - cost >= {kept}"),
                format!("it leaves {kept} or more in your defensive pool"),
            )
        }));

        tests.extend([2, 4].map(|most| {
            test(
                format!("{} <= {most}", lowest("")),
                format!("one of your characteristics is {most} or less"),
            )
        }));

        tests.push(counters());
    } else {
        let highest = "max(foe_str, max(foe_dex, foe_end))";
        tests.extend((1..=5).map(shows));
        tests.extend([2, 4].map(|least| {
            test(
                format!("offence_left >= {least}"),
                format!("you have {least} or more in your offensive pool"),
            )
        }));

        tests.push(test(format!("die < {highest}"), "the die is below the foe's highest characteristic"));
        tests.push(test(
            format!("die < {}", lowest("foe_")),
            "the die is below the foe's lowest characteristic",
        ));

        tests.extend([4, 6].map(|most| {
            test(
                format!("{highest} <= {most}"),
                format!("the foe's highest characteristic is {most} or less"),
            )
        }));
    }

    tests
}

/// The built-in strategies, in their order.
fn built_in() -> Vec<Playbook> {
    let when = |test| Rule::when(vec![vec![test]]);
    let [always, never] = [true, false].map(|holds| move || Rule::plain(holds));
    let fresh = [when(stays_fresh("cost", 0)), Rule::when(vec![vec![shows(2), stays_fresh("1", 0)]])];

    let books = [
        [always(), when(shows(3))],
        [never(), never()],
        [always(), never()],
        [never(), when(shows(3))],
        [when(costs(2)), when(shows(2))],
        [when(counters()), when(shows(2))],
        fresh,
    ];
    books.map(|rules| Playbook(rules.map(Some).into())).into()
}

fn of_pools(foes: &[Combatant]) -> Vec<Decision> {
    let decision =
        |question: Question, verb: &str| Decision::new(question.word(), verb, tests(question, foes));

    // A re-roll that does not look at the die is rarely worth a clause of its own.
    let reroll = Decision {
        companions: (2..=4).map(shows).collect(),
        ..decision(Question::Reroll, "re-roll a damage die")
    };
    vec![decision(Question::Block, "block"), reroll]
}

/// Whether to pay for `rule`. It has just the tests whose values the rule's effect knows.
fn of_paid(rule: &Quality, price: &Price, case: &Case) -> Decision {
    let effect = rule.first_effect();
    let (left, fund) = match price.fund {
        Fund::Counter(name) => (name.to_string(), name.to_string()),
        Fund::Pool(pool) => (format!("{pool}_left"), format!("of your {pool}")),
    };
    let is_flat = match &price.cost {
        Some(cost) => cost.text().parse::<i32>().is_ok(),
        None => effect.is_some_and(|effect| effect.kind() == Kind::Truth),
    };

    let plain = [
        "wounded",
        "not wounded",
        "foe_wounded",
        "not foe_wounded",
        "round >= 2",
        "round >= 4",
        "attacking",
        "not attacking",
    ];
    let mut tests = plain.map(Test::of).to_vec();
    tests
        .extend([1, 2, 4].map(|kept| {
            test(format!("{left} - cost >= {kept}"), format!("it leaves {kept} or more {fund}"))
        }));
    tests.extend([2, 4].map(|most| {
        test(
            format!("min(str, min(dex, end)) <= {most}"),
            format!("one of your characteristics is {most} or less"),
        )
    }));
    tests.extend([3, 5, 8].map(|least| Test::of(&format!("points >= {least}"))));

    for most in [1, 2, 3, 4, 6] {
        tests.push(if is_flat {
            test(format!("needed <= {most}"), format!("the throw is {most} or less from the other result"))
        } else {
            costs(most)
        });
    }
    tests.extend(
        [0, 3]
            .map(|slack| stays_fresh("cost", slack))
            .into_iter()
            .filter(|_| matches!(price.fund, Fund::Pool(_))),
    );
    tests.extend((case.largest_side() > 1).then(|| Test::of("foes > allies + 1")));

    tests.retain(|test| Purpose::Paying(effect).read(test.code(), Counters::Any).is_ok());
    Decision::new(&rule.name, &format!("pay for {}", rule.name), tests)
}

/// It starts from the built-in strategies, from never paying, and from those of the `known` that say when to pay.
pub fn repertoire(case: &Case, side: Side, known: &[Arc<NamedStrategy>]) -> Repertoire {
    let has_pools = case.method.profile().has_pools;
    let rules = case.paid_rules_of(&case.sides[side]);

    let mut decisions = if has_pools { of_pools(&case.sides[side.other()]) } else { Vec::new() };
    decisions.extend(rules.iter().filter_map(|rule| Some(of_paid(rule, rule.price.as_ref()?, case))));

    let for_pools = if has_pools { built_in() } else { vec![Playbook(Vec::new())] };
    let paying = |book: &Playbook, pays: bool| {
        Playbook([book.0.clone(), vec![Some(Rule::plain(pays)); rules.len()]].concat())
    };
    let own = known.iter().filter(|it| !it.spending.is_empty()).filter_map(|it| {
        let of_pools = it.conditions.iter().flatten().filter(|_| has_pools).map(|condition| condition.text());
        let of_rules = rules
            .iter()
            .map(|rule| it.spending.0.get(&rule.name).map_or("true", |condition| condition.text()));
        of_pools.chain(of_rules).map(|text| Rule::of(text).map(Some)).collect::<Option<_>>().map(Playbook)
    });

    let seeds =
        for_pools.iter().map(|book| paying(book, true)).chain([paying(&for_pools[0], false)]).chain(own);
    Repertoire { subject: Subject::Strategy, decisions, seeds: seeds.unique().collect() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::character::strategy::BUILT_IN;

    #[test]
    fn the_search_starts_from_the_built_in_strategies() {
        for (book, [name, conditions @ ..]) in built_in().iter().zip(BUILT_IN) {
            assert_eq!(book.0.iter().flatten().map(Rule::text).collect::<Vec<_>>(), conditions, "{name}");
        }
    }
}
