//! Runs every study over random scenarios, and holds each claim of its report to its tests.

use fracas::internal::claim::{Addend, Claim, Subject, Test};
use fracas::internal::claims_of;
use fracas::study::Question;
use fracas::study::build::Build;
use fracas::study::check::Check;
use fracas::study::compare::Compare;
use fracas::study::diff::Diff;
use fracas::study::even::Even;
use fracas::study::matrix::Matrix;
use fracas::study::optimize::Optimize;
use fracas::study::rate::Rate;
use fracas::study::rulings::Rulings;
use fracas::study::run::Run;
use fracas::study::tournament::Tournament;
use fracas::study::tune::Tune;
use fracas::study::worth::Worth;
use fracas::{Options, Scenario};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::support::*;

const FRESH_FIGHTS: u64 = 8000;
/// What a prediction may be off by. It is from a sample of 2,000 fights, and so are the odds that it starts from.
const NOISE: f64 = 0.06;

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()]
    }

    fn fighter(&mut self, has_guns: bool) -> String {
        let melee = ["hands", "dagger", "club", "cutlass", "broadsword"];
        let guns = ["shotgun", "rifle", "revolver", "dagger", "cutlass"];

        let upp = self.pick(&["777", "777", "A58", "49C", "BBB", "333"]);
        let skill = self.pick(&[0, 1, 1, 2, 4]);
        let weapon = self.pick(if has_guns { &guns } else { &melee });
        format!(
            "{upp} skill={skill}, {weapon}, {}",
            self.pick(&["none", "none", "jack", "mesh", "cloth", "combat"])
        )
    }

    /// Many are mirrors, stalemates or mutual slaughter, since there the words have been wrong.
    fn scenario(&mut self) -> Scenario {
        let method = self.pick(&["kb3-quick", "kb3-pools", "ct-round", "ct-book"]);
        let has_guns = method.starts_with("ct");
        let a = self.fighter(has_guns);
        let b = if self.pick(&[true, false, false]) { a.clone() } else { self.fighter(has_guns) };

        let low = self.pick(&[0.0, 0.3, 0.6]);
        let expect = format!("expect = {{ that = 'a_win', between = [{low}, {}] }}", low + 0.35);
        let scenario = Scenario::from_toml(&expect).unwrap().a(&a).b(&b).set("method", method);

        let scenario = scenario.set("rules.max-rounds", self.pick(&[1, 6, 40, 40]));
        if has_guns { scenario.set("range", self.pick(&["close", "short", "medium"])) } else { scenario }
    }
}

#[derive(Default)]
struct Auditor {
    tests: usize,
    predictions: usize,
}

impl Auditor {
    fn check(&mut self, claim: &Claim, Test { sum, between: [low, high] }: &Test, summary: &[Row]) {
        let value = |addend: &Addend| match &addend.of {
            Subject::Fought(place) => figure(&summary[*place], addend.figure.word()),
            Subject::Foreseen(case) => sampled(case, 77, FRESH_FIGHTS).get(addend.figure).unwrap().value,
        };
        let total: f64 = sum.0.iter().map(|addend| addend.weight * value(addend)).sum();

        let predicts = sum.0.iter().any(|addend| matches!(addend.of, Subject::Foreseen(_)));
        let slack = if predicts { NOISE } else { 1e-9 };
        assert!(
            (low - slack..=high + slack).contains(&total),
            "{claim}\n{total} is not from {low} to {high}"
        );

        self.tests += 1;
        self.predictions += usize::from(predicts);
    }

    fn audit(&mut self, scenario: &Scenario, question: &impl Question, fights: u64) {
        let results = scenario.ask(question, &Options::new().fights(fights)).unwrap();
        let summary = rows(&fracas::internal::summary_of(&results));

        for claim in claims_of(&results) {
            let slips = [
                "-0.0 ",
                "-0.0%",
                "-0.00 ",
                " 1 fights",
                " 1 rounds",
                " 1 percentage points",
                "NaN",
                "inf ",
                "  ",
                " .",
            ];
            assert!(!slips.iter().any(|slip| claim.contains(slip)), "{claim}");
            claim.tests.iter().for_each(|test| self.check(&claim, test, &summary));
        }
    }
}

/// Hands `ask` so many random scenarios, and gives the number of tests and of predictions that were checked.
fn over_scenarios(count: usize, seed: u64, ask: impl Fn(&mut Auditor, &Scenario)) -> [usize; 2] {
    let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
    let mut auditor = Auditor::default();

    (0..count).for_each(|_| ask(&mut auditor, &dice.scenario()));
    [auditor.tests, auditor.predictions]
}

#[test]
fn what_a_run_says_is_so_and_what_it_predicts_comes_true() {
    let [tests, predictions] = over_scenarios(60, 1, |auditor, scenario| {
        auditor.audit(scenario, &Run::new(), 4000);
        auditor.audit(&scenario.clone().vary("a.skill", "0..3").vary("b.end", "5,9"), &Run::new(), 2000);
        auditor.audit(&scenario.clone().vary("a.skill", "0..4"), &Run::new(), 2000);
    });
    assert!(tests > 500 && predictions > 40, "{tests} and {predictions}");
}

#[test]
fn what_a_comparison_or_a_diff_says_is_so() {
    let [tests, _] = over_scenarios(30, 2, |auditor, scenario| {
        let with_rules =
            scenario.clone().set("house-rules.x.damage-dm", 1).set("house-rules.y.defence-dm", 2);
        auditor.audit(scenario, &Compare::new(), 4000);
        auditor.audit(&with_rules, &Compare::new(), 4000);
        auditor.audit(&with_rules, &Diff::since(&scenario.run(&Options::new().fights(4000)).unwrap()), 4000);
    });
    assert!(tests > 500, "{tests}");
}

#[test]
fn what_the_studies_of_one_change_say_is_so() {
    let [tests, _] = over_scenarios(12, 3, |auditor, scenario| {
        auditor.audit(scenario, &Worth::new(), 2000);
        auditor.audit(scenario, &Rulings::new(), 2000);
        auditor.audit(scenario, &Even::new("a.skill").target(0.5), 2000);
        auditor.audit(scenario, &Check::new(), 2000);
    });
    assert!(tests > 50, "{tests}");
}

#[test]
fn what_the_searches_and_the_studies_of_gear_say_is_so() {
    let [tests, _] = over_scenarios(8, 4, |auditor, scenario| {
        let with_pools = Scenario::open("blades").unwrap();
        let has_choices = case_of(scenario).method.word() != "kb3-quick";
        let chooser = if has_choices { scenario } else { &with_pools };

        auditor.audit(chooser, &Tournament::new(), 2000);
        auditor.audit(scenario, &Tune::new().knob("a.skill", "0..4"), 4000);
        auditor.audit(scenario, &Build::new().points(21).scores(4..=11), 2000);
        auditor.audit(
            scenario,
            &Matrix::new().weapons(["foil", "pike", "claws"]).armors(["none", "mesh"]),
            2000,
        );

        let ram = scenario.clone().set("weapons.ram.like", "bayonet").set("weapons.ram.damage", "9D");
        auditor.audit(&ram, &Rate::new().weapons(["ram"]), 2000);
    });
    assert!(tests > 300, "{tests}");

    let mut auditor = Auditor::default();
    auditor.audit(&reference("kit-tactics-round"), &Optimize::new().tactic().budget(200_000), 5000);
    assert!(auditor.tests > 0);
}
