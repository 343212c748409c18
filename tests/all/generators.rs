//! Random cases for seeded property tests.

use fracas::Scenario;
use fracas::internal::rules::{
    Case, Combatant, Encounter, EventDie, Habits, Hits, Method, Rest, Rout, Rules, Setting, Surprise, Values,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::*;
use crate::twin::Written;

type Changes = Vec<(String, String)>;

const MELEE: &[&str] =
    &["hands", "claws", "club", "dagger", "cutlass", "broadsword", "pike", "thrasher", "foil"];
const GUNS: &[&str] = &["body pistol", "revolver", "autorifle", "shotgun", "smg", "laser rifle"];

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Small,
    Any,
}

/// Mostly the default, else some value near it, and now and then one at an end of its range.
fn value(setting: &Setting, size: Size) -> BoxedStrategy<Option<String>> {
    let other = match setting.values {
        Values::Flag => any::<bool>().prop_map(|flag| flag.to_string()).boxed(),
        Values::Words(words) => select(words).prop_map(String::from).boxed(),
        Values::Number(low, high) => {
            let usual = setting.default.parse().unwrap_or(2);
            let near = (usual - 3).max(low)..=(usual + 3).min(high);
            let far = if size == Size::Small { near.clone() } else { low..=high.min(1000) };
            prop_oneof![8 => near, 1 => far.clone(), 1 => select(vec![*far.start(), *far.end()])]
                .prop_map(|n| n.to_string())
                .boxed()
        }
    };

    proptest::option::weighted(0.3, other).boxed()
}

fn settings(path: &'static str, table: &'static [Setting], size: Size) -> impl Strategy<Value = Changes> {
    // Those that are left out make a duel one with movement, or depend on his skill.
    let table: Vec<_> =
        table.iter().filter(|setting| !["flee-at", "withhold"].contains(&setting.key)).collect();
    let values: Vec<_> = table.iter().map(|setting| value(setting, size)).collect();
    values.prop_map(move |values| {
        table
            .iter()
            .zip(values)
            .filter_map(|(setting, value)| Some((format!("{path}.{}", setting.key), value?)))
            .collect()
    })
}

fn fighter(side: &'static str, method: Method, size: Size) -> impl Strategy<Value = Changes> {
    let score = if size == Size::Small {
        (1..=4).boxed()
    } else {
        prop_oneof![8 => 3..=12, 1 => Just(1), 1 => Just(33)].boxed()
    };

    let scores = [0; 3].map(|_| (score.clone(), proptest::option::weighted(0.15, 0..33)));
    let most_skill = if size == Size::Small { 5 } else { 10 };
    let skill = (prop_oneof![8 => 0..=3, 1 => Just(most_skill)], prop_oneof![3 => Just(0), 1 => 1..=3]);
    let weapon =
        select(if !method.profile().allows_guns { MELEE.to_vec() } else { [MELEE, GUNS, GUNS].concat() });
    let armor = select(&["none", "none", "jack", "mesh", "cloth", "reflec", "ablat", "combat", "vest"][..]);
    let strategy = select(
        &["always", "never", "defensive", "offensive", "thrifty", "riposte", "fresh", "nosy", "nosy"][..],
    );

    (scores, 0..=15, skill, weapon, armor, strategy, settings(side, Habits::table(), size)).prop_map(
        move |(scores, int, (skill, withhold), weapon, armor, strategy, mut changes)| {
            let digits = |scores: [i32; 3]| fracas::internal::rules::upp_text(&scores);
            let current = digits(
                scores.map(|(full, hurt): (i32, Option<i32>)| hurt.map_or(full, |hurt| 1 + hurt % full)),
            );

            let upp = digits(scores.map(|(full, _)| full));
            let withhold = i32::min(skill, withhold);
            let keys =
                ["upp", "current", "int", "skill", "withhold", "weapon", "armor", "strategy", "tactic"];
            let values = [
                upp,
                current,
                format!("{int}"),
                format!("{skill}"),
                format!("{withhold}"),
                weapon.into(),
                armor.into(),
                strategy.into(),
                "stand".into(),
            ];

            changes.extend(keys.iter().map(|key| format!("{side}.{key}")).zip(values));
            changes
        },
    )
}

pub fn cases(method: Method, size: Size) -> impl Strategy<Value = Case> {
    let range = select(&["close", "short", "short", "short", "medium", "long"][..]);
    let gear =
        (-3..=8, 1..=4, select(&["torso", "head,left-leg,right-arm", "torso,left-arm,right-leg"][..]), 1..=8);
    (
        settings("rules", Rules::table(), size),
        fighter("a", method, size),
        fighter("b", method, size),
        range,
        gear,
    )
        .prop_map(move |(rules, a, b, range, (dm, pulls, covers, rounds))| {
            let scenario = Scenario::from_toml(Written::NOSY)
                .unwrap()
                .set("method", method)
                .set("range", range)
                .set("armors.vest.like", "cloth")
                .set("armors.vest.covers", covers);

            let scenario = scenario
                .set("weapons.club.damage", format!("2D{dm:+}"))
                .set("weapons.revolver.damage", format!("2D{dm:+}"))
                .set("weapons.smg.pulls", pulls);

            let scenario = [rules, a, b]
                .concat()
                .iter()
                .fold(scenario, |scenario, (key, value)| scenario.set(key, value));

            if size == Size::Small {
                quick_to_solve(scenario.set("rules.max-rounds", rounds))
            } else {
                case_of(&scenario)
            }
        })
}

/// An open event die has the solver follow hundreds of ways for each throw, so with it nobody has many other dice.
fn quick_to_solve(scenario: Scenario) -> Case {
    let mut case = case_of(&scenario);

    for who in case.sides.iter_mut().flatten().filter(|_| case.rules.kb3.event_die == EventDie::Open) {
        who.skill = who.skill.min(1);
        who.habits.kb3.withhold = who.habits.kb3.withhold.min(who.skill);
        who.upp = who.upp.map(|score| score.min(2));
        who.current = who.current.map(|score| score.min(2));
    }
    case
}

/// A tactic with a line for some of the choices, which between them read every value that tactics have.
fn written_tactic() -> impl Strategy<Value = Changes> {
    let ranges =
        &["0", "1", "2", "best_range", "2 if not wounded else 5", "range - 1", "foe_skill", "round - 2"][..];
    let conditions = &[
        "true",
        "range >= 2",
        "distance < 3",
        "action == 2",
        "round == 2",
        "empty",
        "melee",
        "foe_melee and not melee",
        "wounded and allies == 0",
        "foes > allies + 1",
        "foe_wounds > wounds",
        "skill > foe_skill",
        "dex + int < foe_str + foe_end",
    ][..];

    let line = |chance, key: &str, formulas: &'static [&str]| {
        let key = format!("tactics.own.{key}");
        proptest::option::weighted(chance, select(formulas).prop_map(move |it| (key.clone(), it.to_string())))
    };
    let lines = vec![
        line(0.7, "close-to", ranges),
        line(0.4, "open-to", ranges),
        line(0.2, "flee", &conditions[1..]),
        line(0.3, "cover", &conditions[1..]),
        line(0.3, "evade", &conditions[1..]),
        line(0.4, "aim", conditions),
        line(0.4, "panic", conditions),
        line(0.4, "use.dagger", conditions),
    ];
    lines.prop_map(|lines| lines.into_iter().flatten().collect())
}

/// A model of how one fighter behaves, and of what he carries if that is not just the weapon that he has.
fn conduct(method: Method) -> impl Strategy<Value = Combatant> {
    let tactic =
        select(&["default", "default", "default", "stand", "charge", "skirmish", "cover", "own", "own"][..]);
    let flee_at = proptest::option::weighted(0.2, 0..=3);
    let weapons = proptest::sample::subsequence([GUNS, &["cutlass", "pike", "club"]].concat(), 0..=2);
    let carried = proptest::option::of((weapons.prop_shuffle(), any::<bool>()));

    (tactic, written_tactic(), flee_at, carried).prop_map(move |(tactic, lines, flee_at, carried)| {
        let model = duel(method.word(), "777", "777", "tactics.own.cover=false").set("a.tactic", tactic);
        let model = match carried {
            None => model.set("a.weapon", "dagger"),
            Some((mut weapons, is_dagger_first)) => {
                weapons.insert(if is_dagger_first { 0 } else { weapons.len() }, "dagger");
                model
                    .set("a.weapons", weapons.join(", "))
                    .set("a.skills", "Cutlass-2, Revolver-1, SMG-3, Dagger-1")
            }
        };

        let mut who =
            case_of(&lines.iter().fold(model, |model, (key, it)| model.set(key, it))).sides[0][0].clone();
        who.habits.ct.flee_at = flee_at;
        who
    })
}

/// The duellists of several cases, under the rules of the first, with more weapons, tactics and some way to go.
pub fn teams(method: Method) -> impl Strategy<Value = Case> {
    let duels = proptest::collection::vec((cases(method, Size::Any), [conduct(method), conduct(method)]), 4);
    let distance = select(&[0, 2, 3, 4, 11, 12, 20, 40, 170][..]);

    (duels, [1..=4_usize, 1..=4], distance).prop_map(move |(duels, sizes, distance)| {
        let mut case = duels[0].0.clone();
        case.rules.max_rounds = case.rules.max_rounds.min(12);
        if method.profile().has_range {
            case.distance = distance;
        }

        case.sides = [0, 1].map(|side| {
            let members = duels[..sizes[side]].iter().map(|(duel, models)| {
                let (mut who, model) = (duel.sides[side][0].clone(), models[side].clone());
                (who.tactic, who.habits.ct.flee_at) = (model.tactic, model.habits.ct.flee_at);

                if model.hands.is_some() {
                    (who.weapon, who.skill, who.others, who.hands) =
                        (model.weapon, model.skill, model.others, model.hands);
                    who.habits.kb3.withhold = 0;
                }
                who
            });

            members.collect()
        });

        case
    })
}

/// What one fighter leaves to chance.
fn rolls(method: Method) -> impl Strategy<Value = Changes> {
    let scores = &["2D", "2D", "1D+6", "3 or 12", "1D-2", "4D+12", "1D or 2D or 9"][..];
    let skills = &["1D-3", "0 or 1 or 1 or 2", "1D", "0 or 1D-2"][..];
    let weapons = if method.profile().allows_guns { [MELEE, GUNS].concat() } else { MELEE.to_vec() };
    let choice = |names: Vec<&'static str>| {
        proptest::collection::vec(select(names), 2..6).prop_map(|names| names.join(" or "))
    };

    let sometimes = |key: &'static str, value: BoxedStrategy<String>| {
        proptest::option::of(value.prop_map(move |value| (key.to_string(), value)))
    };
    let number = |key, values| sometimes(key, select(values).prop_map(|text: &str| text.to_string()).boxed());
    let keys = vec![
        number("str", scores),
        number("dex", scores),
        number("end", scores),
        number("int", scores),
        number("skill", skills),
        sometimes("weapon", choice(weapons).boxed()),
        sometimes("armor", choice(vec!["none", "none", "jack", "mesh", "cloth", "reflec", "vest"]).boxed()),
    ];
    keys.prop_map(|changes| changes.into_iter().flatten().collect())
}

/// Duels and teams in which some are rolled up.
pub fn rolled(method: Method) -> impl Strategy<Value = Case> {
    let members = proptest::collection::vec(proptest::option::weighted(0.7, rolls(method)), 8);

    (teams(method), any::<bool>(), members).prop_map(move |(mut case, is_duel, members)| {
        case.sides.iter_mut().filter(|_| is_duel).for_each(|side| side.truncate(1));

        for (who, changes) in case.sides.iter_mut().flatten().zip(members) {
            let model = duel(
                method.word(),
                "777 Sword-2, Dagger-1, Revolver-3",
                "777",
                "armors.vest.like=cloth armors.vest.covers=torso",
            );
            let model = changes
                .iter()
                .flatten()
                .fold(model, |model, (key, value)| model.set(&format!("a.{key}"), value));
            let rolls = case_of(&model).sides[0][0].rolls().clone();

            // One who rolls his weapon has no other.
            if !rolls.weapons.is_empty() {
                *who = who.with_only(0);
            }
            who.current = who.upp;
            who.change_rolls(|own| *own = rolls);
        }
        case
    })
}

/// The same cases, in which some are animals. The largest need wide lanes.
pub fn with_animals(cases: impl Strategy<Value = Case>, size: Size) -> impl Strategy<Value = Case> {
    let most = select(if size == Size::Small { &[6][..] } else { &[8, 20, 20, 20, 150] });
    let hits = most
        .prop_flat_map(|most| (1..=most, 0..=most))
        .prop_map(|(unconscious, further)| Hits { unconscious, further });

    (cases, proptest::collection::vec(proptest::option::weighted(0.5, hits), 16)).prop_map(
        |(mut case, hits)| {
            for (who, hits) in case.sides.iter_mut().flatten().zip(hits).filter(|(_, hits)| hits.is_some()) {
                (who.hits, who.current) = (hits, who.upp);
            }
            case
        },
    )
}

/// Teams with leaders and veterans, which may break or be surprised.
pub fn commanded(method: Method) -> impl Strategy<Value = Case> {
    let members = proptest::collection::vec([any::<bool>(); 3], 8);

    (teams(method), select(&Rout::ALL[1..]), members).prop_map(|(mut case, rout, members)| {
        case.rules.rout = rout;
        case.rules.surprise = Surprise::Thrown;

        for (who, [leads, has_tactics, is_civilian]) in case.sides.iter_mut().flatten().zip(members) {
            who.habits.leader = leads;
            who.habits.ct_round.tactics = has_tactics.into();
            who.habits.ct_round.military = !is_civilian || leads;
        }
        case
    })
}

/// The same cases, whose side a meets a few of side b at a time, and some of them again.
pub fn adventures(cases: impl Strategy<Value = Case>) -> impl Strategy<Value = Case> {
    let distance = proptest::option::of(select(&[0, 2, 3, 12][..]));
    let surprise = proptest::option::of(select(&Surprise::ALL[..]));
    let encounter = (select(&[1, 1, 2, 3][..]), select(&Rest::ALL[..]), distance, surprise).prop_map(
        |(foes, rest, distance, surprise)| Encounter { name: String::new(), foes, rest, distance, surprise },
    );

    (cases, proptest::collection::vec(encounter, 1..=4), 1..=2_usize).prop_map(
        |(mut case, encounters, copies)| {
            let [party, foes] = &case.sides;
            let count = encounters.iter().map(|encounter| encounter.foes).sum();

            // A larger party gets further.
            case.sides =
                [vec![party.clone(); copies].concat(), foes.iter().cycle().take(count).cloned().collect()];
            case.encounters = encounters;
            case
        },
    )
}

pub fn for_random_cases(size: Size, count: u32, seed: u64, check: impl Fn(&Case)) {
    for_each_method(|method| cases(method, size), count, seed, check);
}

pub fn for_each_method<S: Strategy<Value = Case>>(
    cases: impl Fn(Method) -> S,
    count: u32,
    seed: u64,
    check: impl Fn(&Case),
) {
    for method in Method::ALL {
        let config = Config {
            cases: count,
            max_shrink_iters: 200,
            failure_persistence: None,
            rng_seed: RngSeed::Fixed(seed),
            ..Config::default()
        };

        let checked = TestRunner::new(config).run(&cases(method), |case| {
            check(&case);
            Ok(())
        });

        if let Err(failure) = checked {
            panic!("a {method} case failed: {failure}");
        }
    }
}
