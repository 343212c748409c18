//! The exact figures of each cell's first attack throw.

use rayon::prelude::*;

use crate::engine::exact::{Effects, first_throw, has_first_throw, mean_damage};
use crate::error::Result;
use crate::lanes::Span;
use crate::rules::character::armor::Column;
use crate::rules::character::weapon::MAX_DICE;
use crate::rules::language::Kind;
use crate::rules::quality::{Effect, Fact, Held, Shared};
use crate::rules::{Armor, Case, Combatant, Side};
use crate::run::{FirstThrows, Machine, Record};

/// The part of an effect of `who` that is the same for every blow of side a's.
fn steady(case: &Case, who: &Combatant, effect: Effect) -> i32 {
    let value = |held: &Held| {
        let span_of = |fact: Fact| match fact {
            Fact::N => Span::of(held.n),
            Fact::Shared(Shared::Melee) => Span::of(-i32::from(case.sides[Side::A][0].weapon.is_melee())),
            _ if fact.kind() == Kind::Truth => Span::TRUTH,
            _ => Span::new(i16::MIN.into(), i16::MAX.into()),
        };
        held.quality.effects.get(&effect)?.span(span_of)?.only()
    };

    case.house_rules_on().chain(who.held()).filter_map(value).fold(0, i32::saturating_add)
}

fn first_throws(case: &Case, effects: &Effects) -> FirstThrows {
    let [attacker, target] = case.sides.each_ref().map(|side| &side[0]);
    let weapon = &attacker.weapon;
    let armor = &*target.armor;
    let mean_damage_against =
        |stripped: Armor| mean_damage(&case.with_each(Side::B, |who| who.armor = stripped.clone().into()));

    // An armor's qualities go with its AV.
    let just_value = Armor { column: Column::Nothing, ..armor.clone() };
    let just_column = Armor { av: [0; _], qualities: Vec::new(), ..armor.clone() };
    let neither = Armor { column: Column::Nothing, ..just_column.clone() };

    let steady = |who, effect| steady(case, who, effect);
    let protection = case.protection(weapon, armor);
    let pierced = steady(attacker, Effect::Pierce).clamp(0, protection.value);
    let by_qualities = pierced + steady(attacker, Effect::DamageDm) - steady(target, Effect::Soak);

    FirstThrows {
        damage_dice: (weapon.damage_dice + steady(attacker, Effect::DamageDice)).clamp(0, MAX_DICE),
        damage_dm: weapon.damage_dm + protection.damage_dm() + by_qualities,
        odds: first_throw(case, effects),
        stripped: [neither, just_value, just_column].map(mean_damage_against),
    }
}

pub fn add_first_throws(record: &mut Record, machine: Machine) -> Result<()> {
    machine.gauge.expect("solving", 0, record.entries.len() as u64);

    record.entries.par_chunk_by_mut(|one, other| one.group == other.group).for_each(|group| {
        let effects = Effects::default();
        group.par_iter_mut().with_max_len(1).for_each(|entry| {
            if entry.is_fought() && !machine.halt.asked() && has_first_throw(&entry.case) {
                entry.first_throw = Some(first_throws(&entry.case, &effects));
            }
            machine.gauge.advance(1);
        });
    });

    machine.check_halt()
}
