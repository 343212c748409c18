//! The columns of the armor chart.

use std::sync::LazyLock;

use itertools::Itertools;

use super::{Cell, Column, Gear, column, is_given, keys_of, qualities, shown};
use crate::error::Problem;
use crate::rules::character::armor::{self, ArmorModel};
use crate::rules::character::weapon::Kind;
use crate::rules::quality::Held;
use crate::rules::{Armor, BodyPart, Combatant, plain_name};
use crate::scenario::keys::{Key, Takes, limits};
use crate::scenario::read::node::Node;

const VALUE: Takes = Takes::Number(0, limits::DM);
/// By the kind of weapon.
const VALUES: [&str; Kind::COUNT] = ["av-melee", "av-gun", "av-laser"];

const fn value<const KIND: usize>() -> Column<Armor> {
    column::<Armor>(
        VALUES[KIND],
        VALUE,
        |armor, cell| cell.number().map(|av| armor.av[KIND] = av),
        |armor| armor.av[KIND].to_string(),
    )
}

const EVERY_VALUE: Column<Armor> = Column::<Armor> {
    key: Key::new("av", VALUE, "Against every kind of weapon").with_parts(&VALUES),
    read: |armor, cell| cell.number().map(|av| armor.av = [av; _]),
    show: None,
};

const COLUMN: Column<Armor> = column::<Armor>(
    "column",
    Takes::Word(armor::Column::WORDS),
    |armor, cell| cell.word().map(|column| armor.column = column),
    |armor| armor.column.to_string(),
)
.meaning("Which of a weapon's DMs against armor it meets");

fn read_covers(armor: &mut Armor, cell: Cell) -> Result<(), Problem> {
    let all = cell.entry.node.text("").is_ok_and(|text| plain_name(&text) == "all");
    armor.covers = [all; _];

    for part in if all { Vec::new() } else { cell.items()? } {
        armor.covers[part.word::<BodyPart>("body part", BodyPart::WORDS)?] = true;
    }
    Ok(())
}

fn show_covers(armor: &Armor) -> String {
    match armor.covers.iter().all_equal_value() {
        Ok(true) => "all".to_string(),
        Ok(false) => "none".to_string(),
        Err(_) => BodyPart::ALL.into_iter().filter(|&part| armor.covers[part]).join(";"),
    }
}

impl Armor {
    /// The one of its defining keys that `model` goes by alone, if the other gives this armor some use.
    pub(in crate::scenario) fn needs(&self, model: ArmorModel) -> Option<&'static str> {
        match model {
            ArmorModel::ToHit if self.av != [0; _] => Some(COLUMN.key.name),
            ArmorModel::Value if self.column != armor::Column::Nothing => Some(EVERY_VALUE.key.name),
            _ => None,
        }
    }
}

impl Gear for Armor {
    const DEFINING: &[Key] = &[COLUMN.key, EVERY_VALUE.key];
    const NOUN: &str = "armor";
    const PRINTED_AS: &[(&str, &str)] =
        &[("battle, battle armor, cmbt, cbt, cmbt armor, cbt armor", "combat armor")];
    const COLUMNS: &[Column<Armor>] = &[
        column::<Armor>(
            "aliases",
            Takes::Texts,
            |armor, cell| cell.names().map(|names| armor.aliases = names),
            |armor| armor.aliases.join(";"),
        )
        .meaning("Its other names"),
        COLUMN,
        value::<0>(),
        value::<1>(),
        value::<2>(),
        column::<Armor>(
            "price",
            Takes::Digits,
            |armor, cell| cell.price().map(|price| armor.price = price),
            |armor| shown(armor.price),
        )
        .meaning("In credits"),
        Column {
            key: Key::new(
                "covers",
                Takes::Words(BodyPart::WORDS, &["all", "none"]),
                "The parts of the body that it protects",
            ),
            read: read_covers,
            show: Some(show_covers),
        },
        qualities(),
        EVERY_VALUE,
    ];

    fn keys() -> &'static [Key] {
        static KEYS: LazyLock<Vec<Key>> = LazyLock::new(keys_of::<Armor>);
        &KEYS
    }

    fn blank(table: &Node) -> Result<Armor, Problem> {
        if !Armor::DEFINING.iter().any(|key| is_given(key, table)) {
            let help =
                "give it `like` with the name of an armor to start from, or give its `av` and `column`";
            return Err(table
                .place
                .problem("this armor is new, and there is too little to make it from", help));
        }

        Ok(Armor {
            name: String::new(),
            aliases: Vec::new(),
            column: armor::Column::Nothing,
            av: [0; _],
            covers: [true; _],
            price: None,
            qualities: Vec::new(),
        })
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn price_mut(&mut self) -> &mut Option<i32> {
        &mut self.price
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }

    fn qualities(&self) -> &[Held] {
        &self.qualities
    }

    fn qualities_mut(&mut self) -> &mut Vec<Held> {
        &mut self.qualities
    }

    fn all_of(who: &Combatant) -> impl Iterator<Item = &Armor> {
        who.armors().map(|armor| &**armor)
    }

    fn change_all_of(who: &mut Combatant, change: impl Fn(&mut Armor)) {
        who.change_armors(change);
    }

    fn rename(&mut self, name: &str, aliases: &[String]) {
        self.name = name.to_string();
        self.aliases = aliases.to_vec();
    }
}
