//! The three ways in which armor can work. Book 1 has it change the throw to hit, and the articles give it a value.

use super::{Armor, Weapon};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::armor::{ArmorModel, Column};

/// What an armor does to one weapon's attack.
#[derive(Clone, Copy, Debug)]
pub struct Protection<N> {
    pub attack_dm: N,
    /// The Armor Value, which comes off the damage.
    pub value: N,
    /// The weapon's armor DM, where the model puts it on damage.
    pub penetration_dm: N,
}

impl<L: Lanes> Protection<L> {
    /// Where the armor does not `cover`, the weapon meets none.
    pub fn of(model: ArmorModel, weapon: &Weapon<L>, armor: &Armor<L>, covers: Mask<L>) -> Self {
        let armor_dm =
            covers.select(armor.column.look_up(&weapon.armor_dms), weapon.armor_dms[Column::Nothing]);
        let value = weapon.kind.look_up(&armor.values).only_where(covers);
        let none = L::from(0);

        match model {
            ArmorModel::Value => Protection { attack_dm: none, value, penetration_dm: none },
            ArmorModel::Penetration => Protection { attack_dm: none, value, penetration_dm: armor_dm },
            ArmorModel::ToHit => Protection { attack_dm: armor_dm, value: none, penetration_dm: none },
        }
    }
}

impl Protection<i32> {
    pub fn damage_dm(self) -> i32 {
        self.penetration_dm - self.value
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::{Method, fixtures};

    #[test]
    fn each_model_puts_armor_where_its_table_says() {
        // The club has -3 against cloth, which has an AV of 5.
        let known = [
            (Method::Kb3Quick, "", [0, -5]),
            (Method::Kb3Pools, "", [0, -5]),
            (Method::CtRound, "", [0, -8]),
            (Method::CtBook, "", [-3, 0]),
            (Method::Kb3Quick, "armor=to-hit", [-3, 0]),
            (Method::CtBook, "armor=penetration", [0, -8]),
        ];

        for (method, changes, wanted) in known {
            let protection =
                fixtures::duel(method, changes).protection(&fixtures::club(), &fixtures::cloth());
            assert_eq!([protection.attack_dm, protection.damage_dm()], wanted, "{method} {changes}");
        }
    }
}
