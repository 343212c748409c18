//! The fights that an item is rated by. Nothing in them but the item itself comes from the user's charts.

use std::sync::{Arc, LazyLock};

use super::items::{Class, Gear};
use crate::error::Notes;
use crate::rules::character::Armament;
use crate::rules::{Armor, Case, Combatant, Method, Range, Side};
use crate::scenario::Request;
use crate::scenario::gear::catalogue::BUILT_IN;

pub const COMMON_ARMORS: [&str; 4] = ["none", "jack", "mesh", "cloth"];

words! { Terrain { Open = "open", Indoors = "indoors" } }

impl Terrain {
    /// Of 36 encounters by Book 1, how many begin at each range.
    pub fn encounters(self) -> [u32; Range::COUNT] {
        [[1, 6, 18, 7, 4], [6, 23, 7, 0, 0]][self]
    }
}

/// One of the fights of a rating.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    /// The class of both sides' weapons.
    pub arms: Class,
    pub terrain: Terrain,
    pub range: Range,
}

impl Setting {
    /// Each in which an item of `class` is rated under `method`.
    pub fn all(class: Class, method: Method, terrain: Option<Terrain>) -> Vec<Setting> {
        let profile = method.profile();
        let arms = match class {
            Class::Armor if profile.allows_guns => vec![Class::Melee, Class::Gun],
            Class::Armor => vec![Class::Melee],
            _ => vec![class],
        };
        let ranges = if profile.has_range { &Range::ALL[..] } else { &[Range::Short] };

        let setting = |(arms, &range)| {
            let usual = if arms == Class::Gun { Terrain::Open } else { Terrain::Indoors };
            Setting { arms, terrain: terrain.unwrap_or(usual), range }
        };
        itertools::iproduct!(arms, ranges).map(setting).filter(|setting| setting.weight() > 0).collect()
    }

    pub fn weight(self) -> u32 {
        self.terrain.encounters()[self.range]
    }

    /// Every item gets the same dice here. So equal items get equal ratings, and no item moves another's.
    pub fn dice(self) -> u64 {
        (self.arms as usize * Range::COUNT + self.range as usize) as u64
    }

    /// Side a has the `gear`. The case of the `rules` gives all but the fighters and the range.
    pub fn case(self, gear: &Gear, rules: &Case) -> Case {
        let weapons = Gear::stock(self.arms).filter_map(Gear::into_weapon);
        let weapons: Vec<_> = weapons.map(|weapon| Armament { weapon, skill: SKILL }).collect();

        let mut sides = STRANGERS.clone();
        for who in &mut sides {
            who.change_rolls(|rolls| {
                rolls.weapons.clone_from(&weapons);
                rolls.armors = common_armors().collect();
            });
        }

        match gear.clone() {
            Gear::Weapon(weapon) => sides[Side::A].arm(weapon),
            Gear::Armor(armor) => sides[Side::A].wear(armor),
        }
        Case { distance: self.range.squares(), ..rules.with_sides(sides.map(|who| vec![who])) }
    }
}

pub const SKILL: i32 = 1;

pub fn common_armors() -> impl Iterator<Item = Arc<Armor>> {
    COMMON_ARMORS.into_iter().filter_map(|name| BUILT_IN.armors.get(name).cloned())
}

pub static STRANGERS: LazyLock<[Combatant; 2]> = LazyLock::new(|| {
    let stranger = |name| format!("{{ name = '{name}', upp = 'rolled', skill = {SKILL}, weapon = 'hands' }}");
    let text = format!("a = {}\nb = {}", stranger("Owner"), stranger("Foe"));

    let notes = &mut Notes::quiet();
    let cases =
        Request::from_text("", text, Default::default()).and_then(|it| it.resolve(notes)?.cases(notes));
    cases.expect("the strangers are sound").remove(0).case.sides.map(|mut side| side.remove(0))
});
