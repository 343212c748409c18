//! Every word that a formula can say: what it gives, where it is known, and what it means.

use itertools::Itertools;

use crate::rules::character::condition::Question;
use crate::rules::character::strategy::{VALUES, Value};
use crate::rules::language::Kind;
use crate::rules::quality::{Counters, Effect, Fact, Moment, Name, Personal, Placing, Purpose, Shared};

/// What is no value, with what it gives, where it may stand, and what it means.
const GRAMMAR: [[&str; 4]; 8] = [
    [
        "2D, 2d10",
        "a number",
        "effects, moments, cost, start",
        "Dice, thrown each time. They have 2 to 100 sides",
    ],
    ["+ - * /", "a number", "anywhere", "Division rounds down, and is by a whole number above 0, or by n"],
    ["min(x, y), max(x, y)", "a number", "anywhere", "The lower, and the higher"],
    ["< <= == != >= >", TRUTH, "anywhere", "Comparisons. They do not chain"],
    ["not, and, or", TRUTH, "anywhere", "They join what is true or false"],
    ["true, false", TRUTH, "anywhere", "Always, and never"],
    ["X if C else Y", "as X does", "anywhere", "X where C holds, and Y where it fails"],
    [
        "X if C",
        "as X does",
        "anywhere",
        "Where C fails it is 0, or at the end of throw, deals and takes, no change",
    ],
];
const TRUTH: &str = "true or false";

fn of_personal(personal: Personal) -> &'static str {
    match personal {
        Personal::Str => "STR, as it is now",
        Personal::Dex => "DEX, as it is now",
        Personal::End => "END, as it is now",
        Personal::Int => "INT",
        Personal::Wounded | Personal::Wounds => "wounded characteristics, 0 to 3",
        Personal::Skill => "skill with the weapon that he holds",
        Personal::Fatigue => "fatigue in kb3-pools, and else 0",
        Personal::DefenceLeft => "defensive pool in kb3-pools, and else 0",
        Personal::OffenceLeft => "offensive pool in kb3-pools, and else 0",
    }
}

fn of_shared(shared: Shared) -> &'static str {
    match shared {
        Shared::Round => "The round, from 1",
        Shared::Action => "The number of the action in ct-round, and else 1",
        Shared::Melee => "The weapon that attacks, or in a tactic his own, is for melee",
        Shared::Laser => "The weapon that attacks is a laser",
        Shared::Range => "0 for close to 4 for very long, and always 0 in KB3",
        Shared::Attacking => "The throw is to attack, and not to defend",
        Shared::Throw => "The total of the thrower's own dice, with no DM",
        Shared::Doubles => "The first two of those dice are equal",
        Shared::Margin => "The total less hit-on, or in KB3 less the other's total",
        Shared::Needed => "The least that would turn the miss into a hit, or the hit into a miss",
        Shared::Hit => "The attack hit in the end",
        Shared::Av => "The struck armor's Armor Value against that weapon, less wear",
        Shared::Head => "The blow lands on the head, in ct-round",
        Shared::Torso => "The blow lands on the torso, in ct-round",
        Shared::Arm => "The blow lands on an arm, in ct-round",
        Shared::Leg => "The blow lands on a leg, in ct-round",
        Shared::Die => "The face of the damage die, or in throw of the first die",
        Shared::Points => "The blow's dice and its DM, not below 0",
        Shared::Cost => "What he would pay",
    }
}

fn meaning(fact: Fact) -> String {
    match fact {
        Fact::N => "The number after the quality's name, or the house rule's n".into(),
        Fact::Own(Personal::Wounded) => "He has any wound".into(),
        Fact::Foe(Personal::Wounded) => "His foe has any wound".into(),
        Fact::Own(personal) => format!("His {}", of_personal(personal)),
        Fact::Foe(personal) => format!("His foe's {}", of_personal(personal)),
        Fact::Allies => "How many others stand on his side".into(),
        Fact::Foes => "How many stand on the other side".into(),
        Fact::Shared(shared) => of_shared(shared).into(),
        Fact::Placing(Placing::Distance) => "The squares to his nearest foe".into(),
        Fact::Placing(Placing::BestRange) => "The best range of his main weapon".into(),
        Fact::Placing(Placing::FoeMelee) => "His nearest foe holds a melee weapon".into(),
        Fact::Placing(Placing::Empty) => "The weapon that he holds needs reloading".into(),
        Fact::Counter(counter) => format!("{} counter", if counter.is_foes { "His foe's" } else { "His" }),
    }
}

/// The keys whose formulas know `fact`. The cost of a paid rule and a strategy's condition for it go with its effect.
fn places(fact: Fact, counters: Counters) -> String {
    let effects = Effect::ALL.map(|it| (it.word(), Purpose::Effect(it)));
    let moments = Moment::ALL.map(|it| (it.word(), Purpose::Moment(it)));
    let (known, unknown): (Vec<_>, Vec<_>) =
        effects.iter().chain(&moments).partition(|(_, purpose)| purpose.knows(fact));

    let words = |list: &[&(&str, Purpose)]| list.iter().map(|(word, _)| word).join(", ");
    let of_rules = match unknown.len() {
        0 => "every effect and moment".to_string(),
        1..=3 => format!("every effect and moment but {}", words(&unknown)),
        _ => words(&known),
    };

    let word = fact.to_string();
    let others = [
        (fact == Fact::Shared(Shared::Cost), "a strategy's condition for a paid rule"),
        (Question::Block.values(counters).contains(&word), Question::Block.word()),
        (Question::Reroll.values(counters).contains(&word), Question::Reroll.word()),
        (Purpose::Tactic(Kind::Truth).knows(fact), "tactics"),
        (Purpose::Start.knows(fact), "start"),
    ];
    let others = others.into_iter().filter(|(knows, _)| *knows).map(|(_, place)| place);
    others.chain([&*of_rules]).filter(|words| !words.is_empty()).join(", ")
}

/// With the scenario's own `counters`.
pub fn rows(counters: &[Name]) -> Vec<Vec<String>> {
    let counters = Counters::Declared(counters);
    let gives = |is_truth: bool| if is_truth { TRUTH } else { "a number" }.to_string();

    let facts = Fact::all().chain(counters.all().into_iter().map(Fact::Counter));
    let facts = facts.map(|fact| {
        vec![fact.to_string(), gives(fact.kind() == Kind::Truth), places(fact, counters), meaning(fact)]
    });

    let of_blocks = [
        (Value::Threat, "The damage dice that the hit would do"),
        (Value::Counters, "The block would earn a counter-blow"),
    ];
    let of_blocks = of_blocks.map(|(value, meaning)| {
        vec![
            VALUES[value as usize].1.to_string(),
            gives(value.is_truth()),
            Question::Block.to_string(),
            meaning.to_string(),
        ]
    });

    facts.chain(of_blocks).chain(GRAMMAR.map(|row| row.map(String::from).to_vec())).collect()
}
