//! One fight, fully specified.

mod adventure;
mod approach;
mod counters;
mod methods;
mod settings;
mod sound;
mod stage;
mod teller;

use serde::{Deserialize, Serialize};

use crate::lanes::{Mask, One};
use crate::rules::adventure::Encounter;
use crate::rules::character::Character;
use crate::rules::character::armor::{Armor, ArmorModel};
use crate::rules::character::weapon::{Range, Weapon};
use crate::rules::fight::{self, Protection, Side};
use crate::rules::quality::{Counter, Effect, Held, HouseRule, Quality};
use crate::rules::setting::Method;
pub use approach::{Apart, Bearing};
pub use methods::Chosen;
pub(crate) use methods::with_rulebook;
pub use settings::{Habits, Rules, SURPRISE, needs_of};
pub use sound::TooLarge;
pub use stage::Stage;
pub use teller::{Teller, Told};

pub type Combatant = Character<Habits>;

/// In squares.
pub const MAX_DISTANCE: i32 = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub method: Method,
    /// Squares between the sides as the fight begins.
    pub distance: i32,
    pub rules: Rules,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house_rules: Vec<HouseRule>,
    /// All that are declared, whether or not they are used.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<Counter>,
    pub sides: [Vec<Combatant>; 2],
    /// If it is an adventure.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<Encounter>,
}

impl Case {
    pub fn range(&self) -> Option<Range> {
        Range::at(self.distance)
    }

    /// Everyone, by seat.
    pub fn everyone(&self) -> impl Iterator<Item = &Combatant> {
        self.sides.iter().flatten()
    }

    pub fn seated(&self, seat: usize) -> &Combatant {
        let side = self.side_of(seat);
        &self.sides[side][seat - self.first_seat(side)]
    }

    pub fn is_rolled(&self) -> bool {
        self.everyone().any(Combatant::is_rolled)
    }

    pub fn side_of(&self, seat: usize) -> Side {
        if seat < self.sides[Side::A].len() { Side::A } else { Side::B }
    }

    pub fn first_seat(&self, side: Side) -> usize {
        if side == Side::A { 0 } else { self.sides[Side::A].len() }
    }

    pub fn largest_side(&self) -> usize {
        self.sides[Side::A].len().max(self.sides[Side::B].len())
    }

    /// A lone combatant's name, or else "Side a".
    pub fn side_name(&self, side: Side) -> String {
        let is_his_own = |name: &str| self.sides[side.other()].iter().all(|foe| foe.name != name);

        match &self.sides[side][..] {
            [alone] if alone.name.len() > 1 && is_his_own(&alone.name) => alone.name.clone(),
            _ => format!("Side {side}"),
        }
    }

    /// The two combatants, if there are only two.
    pub fn pair(&self) -> Option<[&Combatant; 2]> {
        let ([a], [b]) = (&self.sides[Side::A][..], &self.sides[Side::B][..]) else { return None };
        (!self.is_adventure()).then_some([a, b])
    }

    /// The same, if each has just one weapon and will not move, hide or flee.
    pub fn duel(&self) -> Option<[&Combatant; 2]> {
        self.pair().filter(|_| !self.has_several_weapons() && self.all_stay_put())
    }

    /// Whether anyone carries several.
    pub fn has_several_weapons(&self) -> bool {
        self.everyone().any(Combatant::carries_several)
    }

    pub fn has_animals(&self) -> bool {
        self.everyone().any(|who| who.hits.is_some())
    }

    pub fn house_rules_on(&self) -> impl Iterator<Item = &Held> {
        self.house_rules.iter().filter(|rule| rule.on).map(|rule| &rule.held)
    }

    /// The house rules that are on, and every quality that anyone may hold, as often as he does.
    pub fn held(&self) -> impl Iterator<Item = &Held> {
        self.house_rules_on().chain(self.everyone().flat_map(Combatant::held))
    }

    pub fn has_qualities(&self) -> bool {
        self.held().next().is_some()
    }

    pub fn armor_model(&self) -> ArmorModel {
        self.rules.armor.unwrap_or(self.method.profile().armor)
    }

    /// What `armor` does against `weapon`, where it covers.
    pub fn protection(&self, weapon: &Weapon, armor: &Armor) -> Protection<i32> {
        let (weapon, armor) = (fight::Weapon::<One>::of(weapon, 0), fight::Armor::of(armor, 0));
        let met = Protection::of(self.armor_model(), &weapon, &armor, Mask::everywhere());

        Protection { attack_dm: met.attack_dm.0, value: met.value.0, penetration_dm: met.penetration_dm.0 }
    }

    /// The same fight, with a and b changing places.
    pub fn swapped(&self) -> Case {
        let mut case = self.clone();
        case.sides.reverse();
        case.rules.surprise = self.rules.surprise.swapped();
        case.rules.rout = self.rules.rout.swapped();
        case.rules.kb3.first = self.rules.kb3.first.swapped();
        case
    }

    /// The same rules, for one fight between others.
    pub fn with_sides(&self, sides: [Vec<Combatant>; 2]) -> Case {
        Case {
            sides,
            rules: self.rules.clone(),
            house_rules: self.house_rules.clone(),
            counters: self.counters.clone(),
            encounters: Vec::new(),
            ..*self
        }
    }

    /// The same fight, after `change` to everyone on `side`.
    pub fn with_each(&self, side: Side, change: impl FnMut(&mut Combatant)) -> Case {
        let mut case = self.clone();
        case.sides[side].iter_mut().for_each(change);
        case
    }

    /// The same fight, after `change` to each of its qualities and house rules.
    pub fn with_qualities(&self, change: impl Fn(&mut Quality)) -> Case {
        let change = |held: &mut Held| change(std::sync::Arc::make_mut(&mut held.quality));

        let mut case = self.clone();
        case.house_rules.iter_mut().for_each(|rule| change(&mut rule.held));
        for who in case.sides.iter_mut().flatten() {
            who.change_lists(|list| list.iter_mut().for_each(change));
        }
        case
    }

    /// The same fight, less the effects of its qualities that are `unwanted`.
    pub fn without_effects(&self, unwanted: impl Fn(&Quality, Effect) -> bool) -> Case {
        self.with_qualities(|quality| {
            let before = quality.clone();
            quality.effects.retain(|&effect, _| !unwanted(&before, effect));
            quality.price.take_if(|_| quality.effects.is_empty());
        })
    }
}
