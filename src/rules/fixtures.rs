//! Plain fighters and gear for the tests that stand beside the rules.

use super::case::Chosen;
use super::character::armor::Column;
use super::character::strategy::{BUILT_IN, NamedStrategy};
use super::character::weapon::Kind;
use super::fight::{Duellists, Round};
use super::{Armor, Case, Combatant, Habits, Method, Rules, Side, Weapon};
use crate::lanes::One;

pub const FIRST_ROUND: Round<One> = Round { number: One(1), is_first: true, opener: Side::A };

pub fn club() -> Weapon {
    Weapon {
        name: "club".into(),
        aliases: Vec::new(),
        kind: Kind::Melee,
        skills: Vec::new(),
        damage_dice: 2,
        damage_dm: 0,
        armor_dms: [0, 0, -2, -3, 0, -2, -7],
        range_dms: [Some(1), Some(2), None, None, None],
        required: 5,
        required_dm: -4,
        advantage: 8,
        advantage_dm: 2,
        weakened_dm: -1,
        block: 1,
        throws: 1,
        pulls: None,
        price: None,
        qualities: Vec::new(),
    }
}

/// One die of damage, four pulls, and no DM of its own as far as medium range.
pub fn pistol() -> Weapon {
    Weapon {
        name: "pistol".into(),
        kind: Kind::Gun,
        damage_dice: 1,
        range_dms: [Some(0), Some(0), Some(0), None, None],
        weakened_dm: 0,
        block: 0,
        pulls: Some(4),
        ..club()
    }
}

pub fn cloth() -> Armor {
    Armor {
        name: "cloth".into(),
        aliases: Vec::new(),
        column: Column::Cloth,
        av: [5; 3],
        covers: [true; 6],
        price: None,
        qualities: Vec::new(),
    }
}

/// 7777, with a club at skill 1 and no armor.
pub fn average() -> Combatant {
    Combatant {
        name: "Average".into(),
        upp: [7; 3],
        int: 7,
        current: [7; 3],
        hits: None,
        skill: 1,
        weapon: club().into(),
        others: Vec::new(),
        hands: None,
        tactic: None,
        armor: Armor { name: "none".into(), column: Column::Nothing, av: [0; 3], ..cloth() }.into(),
        strategy: NamedStrategy::sound(BUILT_IN[0]).into(),
        counters: Default::default(),
        qualities: Vec::new(),
        habits: Habits::default(),
        rolled: None,
        aside: Default::default(),
    }
}

/// Two average fighters at short range. `changes` are `key=value` with spaces between, where a key is a
/// setting, or a habit after `a.` or `b.`.
pub fn duel(method: Method, changes: &str) -> Case {
    let mut case = Case {
        method,
        distance: 2,
        rules: Rules::default(),
        house_rules: Vec::new(),
        counters: Vec::new(),
        encounters: Vec::new(),
        sides: [vec![average()], vec![average()]],
    };

    for (path, value) in changes.split_whitespace().map(|change| change.split_once('=').unwrap()) {
        let set = match path.split_once('.') {
            Some((side, key)) => {
                let habits = &mut case.sides[side.parse::<Side>().unwrap()][0].habits;
                habits.set(key, value);
                habits.get(key)
            }
            None => {
                case.rules.set(path, value);
                case.rules.get(path)
            }
        };
        assert_eq!(set.as_deref(), Some(value), "{path} is no key");
    }

    case
}

/// A duel in which side a has the pistol.
pub fn gunfight(method: Method, changes: &str) -> Case {
    duel(method, changes).with_each(Side::A, |who| who.weapon = pistol().into())
}

/// The rulebook, and the first of each side as the fight begins.
pub fn opened<B: Chosen>(case: &Case) -> (B, Duellists<One, B>) {
    case.stage().opened_duel()
}
