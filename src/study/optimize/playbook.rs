//! Strategies short enough for a player to follow, and the small changes that lead from one to the next.

use itertools::Itertools;

use crate::order::Order;
use crate::rules::Case;
use crate::rules::character::condition::Question;
use crate::rules::character::strategy::NamedStrategy;

/// The most tests in one condition.
const MOST_TESTS: usize = 4;

/// One thing for a player to check: as a condition, and in English.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Test {
    code: String,
    english: String,
}

fn test(code: impl Into<String>, english: impl Into<String>) -> Test {
    Test { code: code.into(), english: english.into() }
}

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

/// The tests that make sense for `question` in `case`, for the player on side a.
fn tests(question: Question, case: &Case) -> Vec<Test> {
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
        let dice = case.sides[1]
            .iter()
            .flat_map(|foe| foe.weapons())
            .map(|weapon| weapon.damage_dice)
            .max()
            .unwrap_or(1);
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

/// Holds if all the tests of any one clause do. No clause is `false`, and an empty clause is `true`.
type Clauses = Vec<Vec<Test>>;

/// Sorts, and drops each clause that a shorter one covers, so that equal conditions look alike.
fn tidy(mut clauses: Clauses) -> Clauses {
    for clause in &mut clauses {
        clause.order_by(Ord::cmp);
        clause.dedup();
    }

    clauses.order_by(|x, y| x.len().cmp(&y.len()).then(x.cmp(y)));
    let mut kept = Clauses::new();

    for clause in clauses {
        if !kept.iter().any(|shorter| shorter.iter().all(|test| clause.contains(test))) {
            kept.push(clause);
        }
    }

    kept
}

/// A `block` and a `reroll`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Playbook([Clauses; 2]);

impl Playbook {
    /// The built-in strategies, in their order.
    pub fn built_in() -> Vec<Playbook> {
        let always = || vec![vec![]];
        let never = Vec::new;
        let when = |test| vec![vec![test]];
        let fresh = [when(stays_fresh("cost", 0)), vec![vec![shows(2), stays_fresh("1", 0)]]];
        let books = [
            [always(), when(shows(3))],
            [never(), never()],
            [always(), never()],
            [never(), when(shows(3))],
            [when(costs(2)), when(shows(2))],
            [when(counters()), when(shows(2))],
            fresh,
        ];

        books.map(Playbook).to_vec()
    }

    pub fn tests(&self) -> usize {
        self.0.iter().flatten().map(Vec::len).sum()
    }

    pub fn conditions(&self) -> [String; 2] {
        self.0.each_ref().map(|clauses| {
            let clause = |tests: &Vec<Test>| match tests
                .iter()
                .map(|test| &*test.code)
                .collect::<Vec<_>>()
                .join(" and ")
            {
                text if text.is_empty() => "true".to_string(),
                text if clauses.len() > 1 && tests.len() > 1 => format!("({text})"),
                text => text,
            };

            if clauses.is_empty() {
                "false".to_string()
            } else {
                clauses.iter().map(clause).collect::<Vec<_>>().join(" or ")
            }
        })
    }

    pub fn play(&self, name: &str) -> NamedStrategy {
        let [block, reroll] = self.conditions();
        NamedStrategy::sound([name, &block, &reroll])
    }

    /// The strategy in a few lines of English.
    pub fn card(&self) -> String {
        let lines =
            self.0.iter().zip(["block", "re-roll a damage die"]).map(|(clauses, verb)| match &clauses[..] {
                [] => format!("Never {verb}."),
                [always] if always.is_empty() => format!("Always {verb}, if you can."),
                _ => {
                    let clause = |tests: &Vec<Test>| {
                        tests.iter().map(|test| &*test.english).collect::<Vec<_>>().join(" and ")
                    };

                    format!(
                        "Only {verb} when\n  {}.",
                        clauses.iter().map(clause).collect::<Vec<_>>().join(",\n  or when ")
                    )
                }
            });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn with(&self, question: Question, clauses: Clauses) -> Playbook {
        let mut book = self.clone();
        book.0[question] = tidy(clauses);
        book
    }

    /// The playbooks with a test or a clause fewer.
    pub fn shorter(&self) -> Vec<Playbook> {
        let mut books = Vec::new();
        for question in [Question::Block, Question::Reroll] {
            let clauses = &self.0[question];
            for (at, clause) in clauses.iter().enumerate() {
                books.push(self.with(question, [&clauses[..at], &clauses[at + 1..]].concat()));
                for dropped in 0..clause.len() {
                    let mut clauses = clauses.clone();
                    clauses[at].remove(dropped);
                    books.push(self.with(question, clauses));
                }
            }
        }

        books.retain(|book| book.tests() < self.tests());
        books
    }

    /// The playbooks that are one small change away.
    pub fn neighbours(&self, case: &Case) -> Vec<Playbook> {
        let mut books = self.shorter();
        for question in [Question::Block, Question::Reroll] {
            let clauses = &self.0[question];
            let mut add = |clauses: Clauses| books.push(self.with(question, clauses));
            add(Vec::new());
            add(vec![Vec::new()]);

            for test in tests(question, case) {
                add(vec![vec![test.clone()]]);
                add([clauses.clone(), vec![vec![test.clone()]]].concat());
                add(clauses
                    .iter()
                    .map(|clause| [&clause[..], std::slice::from_ref(&test)].concat())
                    .collect());

                // A re-roll that does not look at the die is rarely worth a clause of its own.
                for face in
                    (2..=4).filter(|_| question == Question::Reroll && !test.code.starts_with("die <="))
                {
                    add([clauses.clone(), vec![vec![shows(face), test.clone()]]].concat());
                }

                for (at, clause) in clauses.iter().enumerate() {
                    for replaced in 0..=clause.len() {
                        let mut clauses = clauses.clone();
                        clauses[at].splice(replaced..clause.len().min(replaced + 1), [test.clone()]);
                        add(clauses);
                    }
                }
            }
        }

        books.retain(|book| {
            book != self
                && book.0.iter().all(|clauses| clauses.iter().map(Vec::len).sum::<usize>() <= MOST_TESTS)
        });

        books.into_iter().unique().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_playbooks_are_the_built_in_strategies() {
        let written: Vec<_> = Playbook::built_in().iter().map(Playbook::conditions).collect();
        assert_eq!(
            written,
            crate::rules::character::strategy::BUILT_IN.map(|[_, block, reroll]| [block, reroll])
        );
    }
}
