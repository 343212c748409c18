//! The columns of the weapon chart.

use std::sync::LazyLock;

use super::{Cell, Column, Fault, Gear, NAME, column, is_nothing, keys_of, qualities, shown};
use crate::error::Problem;
use crate::rules::character::MAX_SCORE;
use crate::rules::character::rolled::Throw;
use crate::rules::character::weapon::{Kind, notation};
use crate::rules::quality::Held;
use crate::rules::{Combatant, Range, Weapon};
use crate::scenario::keys::{Key, Takes, limits};
use crate::scenario::read::node::{Entry, Node};
use crate::scenario::read::text;

const DM: Takes = Takes::Number(-limits::DM, limits::DM);
/// One above the highest score, so that nobody need reach it.
const SCORE: Takes = Takes::Score(0, MAX_SCORE + 1);

/// The column of a field that a chart leaves blank when it is 0.
macro_rules! blank_if_zero {
    ($name:literal, $takes:expr, $field:ident) => {
        column::<Weapon>(
            $name,
            $takes,
            |weapon, cell| cell.or_zero().map(|number| weapon.$field = number),
            |weapon| shown(Some(weapon.$field).filter(|&number| number != 0)),
        )
    };
}

const fn versus<const ARMOR: usize>(name: &'static str) -> Column<Weapon> {
    column::<Weapon>(
        name,
        DM,
        |weapon, cell| cell.number().map(|dm| weapon.armor_dms[ARMOR] = dm),
        |weapon| weapon.armor_dms[ARMOR].to_string(),
    )
}

const fn range<const BAND: usize>() -> Column<Weapon> {
    column::<Weapon>(
        Range::WORDS[BAND],
        Takes::NumberOr(-limits::DM, limits::DM, "no"),
        |weapon, cell| cell.optional().map(|dm| weapon.range_dms[BAND] = dm),
        |weapon| weapon.range_dms[BAND].map_or("no".to_string(), |dm| dm.to_string()),
    )
    .meaning("The DM to hit at this range, or no")
}

pub fn damage(entry: &Entry) -> Result<Throw, Problem> {
    let value = entry.node.text(&entry.written)?;
    let fits = |&(dice, dm): &(i64, i64)| {
        (1..=limits::DAMAGE_DICE.into()).contains(&dice) && dm.unsigned_abs() <= limits::DM as u64
    };

    let (dice, dm) = text::damage(&value).filter(fits).ok_or_else(|| {
        let help = format!(
            "write it like 3D or 3D+1: the limit is 1 to {} six-sided dice and a DM of {}",
            limits::DAMAGE_DICE,
            limits::DM
        );
        entry.node.place.problem(format!("`{value}` is not a damage that can be thrown"), help)
    })?;

    Ok(Throw { dice: dice as i32, dm: dm as i32 })
}

fn read_damage(weapon: &mut Weapon, cell: Cell) -> Result<(), Problem> {
    Throw { dice: weapon.damage_dice, dm: weapon.damage_dm } = damage(cell.entry)?;
    Ok(())
}

const KIND: Column<Weapon> = column::<Weapon>(
    "kind",
    Takes::Word(Kind::WORDS),
    |weapon, cell| cell.word().map(|kind| weapon.kind = kind),
    |weapon| weapon.kind.to_string(),
);

const DAMAGE: Column<Weapon> = column::<Weapon>("damage", Takes::Damage, read_damage, |weapon| {
    notation(weapon.damage_dice, weapon.damage_dm)
})
.meaning("Its dice and their DM, such as 3D+1");

/// The books' charts have no column for the kind, but only guns and lasers reach past short range.
fn kind_by_reach(table: &Node) -> Option<Kind> {
    let far: Vec<&Node> =
        Range::WORDS[Range::Medium as usize..].iter().filter_map(|range| table.get(range)).collect();
    let name = NAME.find(table)?.text(NAME.name).ok()?;

    match far.iter().all(|cell| is_nothing(cell)) {
        true => table.get(Range::Medium.word()).map(|_| Kind::Melee),
        false if name.to_lowercase().contains(Kind::Laser.word()) => Some(Kind::Laser),
        false => Some(Kind::Gun),
    }
}

impl Gear for Weapon {
    const NOUN: &str = "weapon";
    const COLUMNS: &[Column<Weapon>] = &[
        column::<Weapon>(
            "aliases",
            Takes::Texts,
            |weapon, cell| cell.names().map(|names| weapon.aliases = names),
            |weapon| weapon.aliases.join(";"),
        )
        .meaning("Its other names"),
        KIND,
        column::<Weapon>(
            "skills",
            Takes::Texts,
            |weapon, cell| cell.names().map(|names| weapon.skills = names),
            |weapon| weapon.skills.join(";"),
        )
        .meaning("The skills that serve for it, beside its own name"),
        DAMAGE,
        versus::<0>("vs-nothing"),
        versus::<1>("vs-jack"),
        versus::<2>("vs-mesh"),
        versus::<3>("vs-cloth"),
        versus::<4>("vs-reflec"),
        versus::<5>("vs-ablat"),
        versus::<6>("vs-combat"),
        range::<0>(),
        range::<1>(),
        range::<2>(),
        range::<3>(),
        range::<4>(),
        blank_if_zero!("required", SCORE, required)
            .meaning("The STR for a melee weapon, or else the DEX, that it requires"),
        blank_if_zero!("required-dm", DM, required_dm).meaning("The DM for one who is below that"),
        blank_if_zero!("advantage", SCORE, advantage)
            .meaning("The STR or DEX from which it gives an advantage"),
        blank_if_zero!("advantage-dm", DM, advantage_dm).meaning("The DM for one who has that"),
        blank_if_zero!("weakened-dm", DM, weakened_dm).meaning("The DM for a weakened blow"),
        column::<Weapon>(
            "block",
            DM,
            |weapon, cell| cell.or_zero().map(|block| weapon.block = block),
            |weapon| weapon.block.to_string(),
        )
        .meaning("What it hinders an attack by, when he blocks with it"),
        column::<Weapon>(
            "throws",
            Takes::Number(1, limits::DAMAGE_DICE),
            |weapon, cell| cell.number().map(|throws| weapon.throws = throws),
            |weapon| weapon.throws.to_string(),
        )
        .meaning("Throws to hit for each pull of the trigger"),
        column::<Weapon>(
            "pulls",
            Takes::NumberOr(1, limits::PULLS, "none"),
            |weapon, cell| cell.optional().map(|pulls| weapon.pulls = pulls),
            |weapon| shown(weapon.pulls),
        )
        .meaning("Pulls of the trigger in a magazine, or none"),
        column::<Weapon>(
            "price",
            Takes::Digits,
            |weapon, cell| cell.price().map(|price| weapon.price = price),
            |weapon| shown(weapon.price),
        )
        .meaning("In credits"),
        qualities(),
    ];

    fn keys() -> &'static [Key] {
        static KEYS: LazyLock<Vec<Key>> = LazyLock::new(keys_of::<Weapon>);
        &KEYS
    }

    fn blank(table: &Node) -> Result<Weapon, Problem> {
        let kind = match KIND.key.find(table) {
            Some(kind) => Some(kind.word(KIND.key.name, Kind::WORDS)?),
            None => kind_by_reach(table),
        };
        let Some(kind) = kind.filter(|_| DAMAGE.key.find(table).is_some()) else {
            let help =
                "give it `like` with the name of a weapon to start from, or give both `kind` and `damage`";
            return Err(table
                .place
                .problem("this weapon is new, and there is too little to make it from", help));
        };

        let far = (kind != Kind::Melee).then_some(0);
        Ok(Weapon {
            name: String::new(),
            aliases: Vec::new(),
            kind,
            skills: Vec::new(),
            damage_dice: 1,
            damage_dm: 0,
            armor_dms: [0; _],
            range_dms: [Some(0), Some(0), far, far, far],
            required: 0,
            required_dm: 0,
            advantage: 0,
            advantage_dm: 0,
            weakened_dm: 0,
            block: (kind == Kind::Melee).into(),
            throws: 1,
            pulls: None,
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

    fn all_of(who: &Combatant) -> impl Iterator<Item = &Weapon> {
        who.weapons().map(|weapon| &**weapon)
    }

    fn change_all_of(who: &mut Combatant, change: impl Fn(&mut Weapon)) {
        who.change_weapons(change);
    }

    fn rename(&mut self, name: &str, aliases: &[String]) {
        self.name = name.to_string();
        self.aliases = aliases.to_vec();
    }

    fn index(&self) -> Vec<String> {
        self.terms()
    }

    fn fault(&self) -> Option<Fault> {
        let dm_without_score =
            self.required == 0 && self.required_dm != 0 || self.advantage == 0 && self.advantage_dm != 0;

        if self.range_dms == [None; _] {
            Some(Fault {
                what: "cannot attack at any range",
                help: "give it a DM for at least one of close, short, medium, long and very-long",
            })
        } else if self.is_melee() && (self.throws != 1 || self.pulls.is_some()) {
            Some(Fault {
                what: "is a melee weapon, but has `throws` or `pulls`",
                help: "a strike is one throw: give throws = 1 and pulls = \"none\"",
            })
        } else if dm_without_score {
            Some(Fault {
                what: "has a stat DM with no score for it",
                help: "give `required` with `required-dm`, and `advantage` with `advantage-dm`",
            })
        } else {
            None
        }
    }
}
