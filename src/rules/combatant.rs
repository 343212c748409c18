//! A combatant as he enters a fight.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::animal::Hits;
use super::methods::{ct_round, kb3};
use super::quality::Held;
use super::rolled::Rolls;
use super::setting::Values::{Flag, Number, Words};
use super::settings::EVERY;
use super::strategy::NamedStrategy;
use super::{Armor, Method, Weapon};

words! { Target { Nearest = "nearest", Weakest = "weakest", Strongest = "strongest", Random = "random" } }

words! {
    /// A characteristic that takes wounds.
    Characteristic { Str = "STR", Dex = "DEX", End = "END" }
}

/// The highest characteristic: Z in a UPP.
pub const MAX_SCORE: i32 = 33;
pub const MAX_SKILL: i32 = 20;
/// The digits of a UPP, which skips I and O.
pub const UPP_DIGITS: &str = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/// The methods that count fatigue, or blows struck.
const TIRING: &[Method] = &[Method::Kb3Pools, Method::CtRound, Method::CtBook];

settings! {
    /// A combatant's keys, other than who he is and what he carries.
    Habits {
        fatigue "fatigue": i32 = "0", Number(0, 10_000), TIRING, Assumed,
            "Fatigue at the start, or in the CT methods blows already struck";
        kb3 => kb3::Habits;
        ct_round => ct_round::Habits;
        target "target": Target = "nearest", Words(Target::WORDS), EVERY, Assumed, "Which foe he attacks";
        leader "leader": bool = "false", Flag, EVERY, Book, "Whether he is a leader, for rout and thrown surprise";
        movement => ct_round::Movement;
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combatant {
    pub name: String,
    /// STR, DEX and END when unhurt.
    pub upp: [i32; 3],
    pub int: i32,
    /// STR, DEX and END as the fight begins.
    pub current: [i32; 3],
    /// What an animal has in place of wounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hits: Option<Hits>,
    pub skill: i32,
    pub weapon: Arc<Weapon>,
    pub armor: Arc<Armor>,
    pub strategy: Arc<NamedStrategy>,
    /// His own, beside those of his gear.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub qualities: Vec<Held>,
    #[serde(flatten)]
    pub habits: Habits,
    /// What is thrown afresh for every fight. The fields above then hold the highest that each number can
    /// be, and the first of each gear.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rolled: Option<Arc<Rolls>>,
    #[serde(default, skip_serializing_if = "Aside::is_empty")]
    pub aside: Aside,
}

/// How his description was understood, for reports to say beside him.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Aside {
    pub passed_over: String,
    /// The weapons that he owns, if his own was picked from several.
    pub chosen_from: Vec<String>,
    /// He would fight with a gun, if the method allowed that.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_disarmed: bool,
}

impl Aside {
    fn is_empty(&self) -> bool {
        self.passed_over.is_empty() && self.chosen_from.is_empty() && !self.is_disarmed
    }
}

/// It changes no fight, and the first release stored none. So it makes no two combatants differ.
impl PartialEq for Aside {
    fn eq(&self, _: &Aside) -> bool {
        true
    }
}

impl Combatant {
    /// His STR, DEX and END together as the fight begins, or an animal's hits.
    pub fn starting_points(&self) -> i32 {
        self.points_left(self.current, 0)
    }
}

/// Scores as the digits of a UPP.
pub fn upp_text(scores: &[i32]) -> String {
    scores.iter().map(|&score| UPP_DIGITS.chars().nth(score as usize).unwrap_or('?')).collect()
}
