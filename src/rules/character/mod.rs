//! A character as he enters a fight: his scores, his gear and his strategy.

pub mod armor;
mod carried;
pub mod condition;
mod hits;
pub mod rolled;
pub mod strategy;
pub mod tactic;
pub mod weapon;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::quality::{Held, Name, Source, Start};
use armor::Armor;
pub use carried::{Armament, MAX_CARRIED};
pub use hits::{Hits, MAX_HITS};
use rolled::Rolls;
use strategy::NamedStrategy;
use tactic::Tactic;
use weapon::Weapon;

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

/// `H` is his habits, which each method has its own of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character<H = ()> {
    pub name: String,
    /// STR, DEX and END when unhurt.
    pub upp: [i32; 3],
    pub int: i32,
    /// STR, DEX and END as the fight begins.
    pub current: [i32; 3],
    /// What an animal has in place of wounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hits: Option<Hits>,
    /// The first weapon that he carries, and his skill with it.
    pub skill: i32,
    pub weapon: Arc<Weapon>,
    /// The rest that he carries.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<Armament>,
    /// What he falls back on where none of those is worth anything, unless they are among them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hands: Option<Armament>,
    pub armor: Arc<Armor>,
    pub strategy: Arc<NamedStrategy>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tactic: Option<Arc<Tactic>>,
    /// His own, beside those of his gear.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub qualities: Vec<Held>,
    /// What some of his counters start from, in place of their own starts.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<Name, Start>,
    #[serde(flatten)]
    pub habits: H,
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

impl<H: Clone> Character<H> {
    pub fn without_habits(&self) -> Character {
        let Character {
            name,
            upp,
            int,
            current,
            hits,
            skill,
            weapon,
            others,
            hands,
            armor,
            strategy,
            tactic,
            qualities,
            counters,
            rolled,
            aside,
            ..
        } = self.clone();
        Character {
            name,
            upp,
            int,
            current,
            hits,
            skill,
            weapon,
            others,
            hands,
            armor,
            strategy,
            tactic,
            qualities,
            counters,
            habits: (),
            rolled,
            aside,
        }
    }

    /// His STR, DEX and END together as the fight begins, or an animal's hits.
    pub fn starting_points(&self) -> i32 {
        self.points_left(self.current, 0)
    }

    /// The points that he has left to lose with this `body`, or as an animal who has `taken` so many.
    pub fn points_left(&self, body: [i32; 3], taken: i32) -> i32 {
        self.hits.map_or(body.iter().sum(), |hits| hits.dead() - taken)
    }

    /// Each list of qualities that he may have from `source`.
    pub fn lists(&self, source: Source) -> impl Iterator<Item = &[Held]> {
        let own = (source == Source::Own).then_some(&self.qualities);
        let weapons = self
            .weapons_and_hands()
            .filter(move |_| source == Source::Weapon)
            .map(|weapon| &weapon.qualities);
        let armors = self.armors().filter(move |_| source == Source::Armor).map(|armor| &armor.qualities);

        itertools::chain!(own, weapons, armors).map(Vec::as_slice)
    }

    /// Every quality that he may hold, house rules apart.
    pub fn held(&self) -> impl Iterator<Item = &Held> {
        Source::ALL.into_iter().flat_map(|source| self.lists(source).flatten())
    }

    /// Changes each list that he may have.
    pub fn change_lists(&mut self, change: impl Fn(&mut Vec<Held>)) {
        change(&mut self.qualities);
        self.change_weapons(|weapon| change(&mut weapon.qualities));
        self.change_armors(|armor| change(&mut armor.qualities));
    }
}

/// Scores as the digits of a UPP.
pub fn upp_text(scores: &[i32]) -> String {
    scores.iter().map(|&score| UPP_DIGITS.chars().nth(score as usize).unwrap_or('?')).collect()
}
