//! How the pools and counters are spent: by written conditions, or by a library user's own code.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::condition::{Condition, Known, Question};
use crate::lanes::{self, LANES, Lanes, Mask};
use crate::rules::quality::{Counters, Spending};

pub const NEVER: [&str; 3] = ["never", "false", "false"];

/// The name, `block` and `reroll` of each built-in strategy. The first is the default.
pub const BUILT_IN: [[&str; 3]; 7] = [
    ["always", "true", "die <= 3"],
    NEVER,
    ["defensive", "true", "false"],
    ["offensive", "false", "die <= 3"],
    ["thrifty", "cost <= 2", "die <= 2"],
    ["riposte", "counters", "die <= 2"],
    ["fresh", "fatigue + cost < end", "die <= 2 and fatigue + 1 < end"],
];

macro_rules! values {
    ($($variant:ident $name:literal $doc:literal,)+) => {
        /// Something that a combatant knows when he chooses. Truths are 1 or 0.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Value { $(#[doc = $doc] $variant),+ }

        /// Every value, with its name in a condition.
        pub const VALUES: [(Value, &str); 19] = [$((Value::$variant, $name)),+];
    };
}

values! {
    Str "str" "His current STR.",
    Dex "dex" "His current DEX.",
    End "end" "His current END.",
    Fatigue "fatigue" "His fatigue.",
    DefenceLeft "defence_left" "What is left in his defensive pool.",
    OffenceLeft "offence_left" "What is left in his offensive pool.",
    Wounded "wounded" "Whether he is wounded.",
    FoeStr "foe_str" "His opponent's current STR.",
    FoeDex "foe_dex" "His opponent's current DEX.",
    FoeEnd "foe_end" "His opponent's current END.",
    FoeFatigue "foe_fatigue" "His opponent's fatigue.",
    FoeDefenceLeft "foe_defence_left" "What is left in his opponent's defensive pool.",
    FoeOffenceLeft "foe_offence_left" "What is left in his opponent's offensive pool.",
    FoeWounded "foe_wounded" "Whether his opponent is wounded.",
    Round "round" "The round, from 1.",
    Cost "cost" "What the block would cost. 0 for a re-roll.",
    Threat "threat" "The damage dice that the hit would do. 0 for a re-roll.",
    Counters "counters" "Whether the block would earn a counter-blow. 0 for a re-roll.",
    Die "die" "The face of the damage die. 0 for a block.",
}

/// How many of the values describe one combatant. His own come first, and then his opponent's.
pub const PERSONAL: usize = 7;

/// A way to spend the pools, written in Rust.
///
/// Each method is asked once for a batch of up to 64 fights, and sets the choice in each. It is also shown
/// fights where the choice does not arise, whose values mean nothing and whose answers are ignored. To keep
/// results reproducible, the answer for a fight must depend only on that fight's values. One who plays it pays for
/// every paid rule that he can.
pub trait Strategy: Send + Sync {
    /// Whether to pay for a block, in each fight. `pay` starts out false.
    fn block(&self, fights: &Situations, pay: &mut [bool]);

    /// Whether to re-roll a damage die, in each fight. `again` starts out false.
    fn reroll(&self, fights: &Situations, again: &mut [bool]);
}

/// What a combatant knows at a moment of choice, in each fight of a batch.
pub struct Situations {
    values: [[i32; LANES]; VALUES.len()],
    fights: usize,
}

impl Situations {
    /// `value` in each fight, in the order of the choices.
    pub fn get(&self, value: Value) -> &[i32] {
        &self.values[value as usize][..self.fights]
    }
}

impl Value {
    pub(crate) fn is_truth(self) -> bool {
        matches!(self, Value::Wounded | Value::FoeWounded | Value::Counters)
    }
}

/// A named strategy.
#[derive(Clone, Serialize, Deserialize)]
pub struct NamedStrategy {
    pub name: String,
    /// Its `block` and `reroll` conditions, unless it is written in Rust.
    pub conditions: Option<[Condition; 2]>,
    #[serde(default, skip_serializing_if = "Spending::is_empty")]
    pub spending: Spending,
    #[serde(skip)]
    pub code: Option<Arc<dyn Strategy>>,
}

impl NamedStrategy {
    pub fn written(name: &str, block: Condition, reroll: Condition) -> NamedStrategy {
        NamedStrategy {
            name: name.to_string(),
            conditions: Some([block, reroll]),
            spending: Spending::default(),
            code: None,
        }
    }

    /// A strategy whose conditions this crate wrote itself, and so knows to be sound.
    pub fn sound([name, block, reroll]: [&str; 3]) -> NamedStrategy {
        let read = |text, question| {
            Condition::new(text, question, Counters::Any).expect("a condition of our own is sound")
        };
        NamedStrategy::written(name, read(block, Question::Block), read(reroll, Question::Reroll))
    }

    /// Whether its answer to `question` can depend on `value`.
    pub fn reads(&self, question: Question, value: Value) -> bool {
        self.conditions.as_ref().is_none_or(|conditions| conditions[question].reads(value))
    }

    /// The lanes, among those where he `can` spend, in which he does. A truth's `value` is held as in a [`Mask`].
    pub fn chooses<L: Lanes>(&self, question: Question, can: Mask<L>, value: impl Fn(Known) -> L) -> Mask<L> {
        if let Some(conditions) = &self.conditions {
            return conditions[question].holds(can, value);
        }

        let as_number = |(it, _): (Value, _)| {
            let value = value(Known::Value(it));
            if it.is_truth() { Mask(value).number() } else { value }
        };
        L::ask(can, self.in_rust(question), &VALUES.map(as_number))
    }

    fn in_rust(&self, question: Question) -> lanes::Question {
        let code = self.code.clone().expect("a stored case without its code is never fought");

        let answer = move |values: &[[i32; LANES]], fights: usize| {
            let situations = Situations { values: std::array::from_fn(|value| values[value]), fights };
            let mut choices = [false; LANES];
            match question {
                Question::Block => code.block(&situations, &mut choices[..fights]),
                Question::Reroll => code.reroll(&situations, &mut choices[..fights]),
            }

            choices.iter().rev().fold(0, |bits, &choice| bits << 1 | u64::from(choice))
        };
        lanes::Question { name: format!("{} {question}", self.name), answer: Arc::new(answer) }
    }
}

impl PartialEq for NamedStrategy {
    fn eq(&self, other: &NamedStrategy) -> bool {
        self.name == other.name && self.conditions == other.conditions && self.spending == other.spending
    }
}

impl std::fmt::Debug for NamedStrategy {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}
