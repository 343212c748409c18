//! The twin's qualities and house rules.

use fracas::internal::rules::{Armament, Case, Combatant, Method, Rules};

use super::formula::Formula;
use super::{Dice, Health, Man, band};

pub struct Clause {
    effect: &'static str,
    formula: Formula,
    n: i32,
    /// The place of the weapon that lends it.
    weapon: Option<usize>,
}

/// All that one man holds.
pub struct Holdings {
    clauses: Vec<Clause>,
    /// The pool bonus, if the method has pools.
    pools: Option<i32>,
    /// Those that he carries, and then hands if he may fall back on them.
    pub arms: Vec<Armament>,
    /// By key, such as `use.dagger`.
    pub tactic: Vec<(String, Formula)>,
}

pub static NOTHING: Holdings =
    Holdings { clauses: Vec::new(), pools: None, arms: Vec::new(), tactic: Vec::new() };

impl Holdings {
    pub fn of(case: &Case, who: &Combatant) -> Holdings {
        let house_rules = case.house_rules.iter().filter(|rule| rule.on).map(|rule| &rule.held);
        let always = house_rules.chain(&who.qualities).chain(&who.armor.qualities).map(|held| (None, held));
        let arms: Vec<_> = who.armaments().collect();
        let lent = (0..)
            .zip(&arms)
            .flat_map(|(at, it)| it.weapon.qualities.iter().map(move |held| (Some(at), held)));
        let lines = who.tactic.iter().flat_map(|tactic| tactic.lines());

        let clauses = always.chain(lent).flat_map(|(weapon, held)| {
            let effects = held.quality.effects.iter();
            effects.map(move |(effect, formula)| Clause {
                effect: effect.word(),
                formula: match Formula::read(formula.text()) {
                    formula if effect.word() == "damage-dice" => formula.counting_dice(),
                    formula => formula,
                },
                n: held.n,
                weapon,
            })
        });
        Holdings {
            clauses: clauses.collect(),
            pools: (case.method == Method::Kb3Pools).then_some(case.rules.pools.pool_bonus),
            tactic: lines.map(|line| (line.key(), Formula::read(line.formula.text()))).collect(),
            arms,
        }
    }
}

/// The striker and the victim as an attack or a blow began.
#[derive(Clone, Copy)]
pub(super) struct Snapshot<'a> {
    men: [Man<'a>; 2],
    squares: i32,
    throw: Throw,
    /// A damage die's face, or a blow's points.
    latest: i32,
}

/// The striker's dice, and by how much they won.
#[derive(Clone, Copy, Default)]
pub(super) struct Throw {
    pub total: i32,
    pub doubles: bool,
    pub margin: i32,
}

const STRIKER: usize = 0;
const VICTIM: usize = 1;

impl Man<'_> {
    pub(super) fn named(&self, name: &str) -> i32 {
        let Health { stats, wounds } = self.as_round_began.unwrap_or(self.health());

        match (name, self.holds.pools) {
            ("str", _) => stats[0],
            ("dex", _) => stats[1],
            ("end", _) => stats[2],
            ("int", _) => self.who.int,
            ("wounded", _) => wounds.min(1),
            ("wounds", _) => wounds,
            ("skill", _) => self.skill,
            ("fatigue", Some(_)) => self.fatigue,
            ("defence_left", Some(bonus)) => self.defence_left(bonus),
            ("offence_left", Some(bonus)) => self.offence_left(bonus),
            ("fatigue" | "defence_left" | "offence_left", None) => 0,
            _ => panic!("{name}"),
        }
    }
}

impl<'a> Snapshot<'a> {
    /// None if neither holds anything.
    #[inline(always)]
    pub fn of(striker: &Man<'a>, victim: &Man<'a>, squares: i32, throw: Throw) -> Option<Self> {
        let holds_any = !striker.holds.clauses.is_empty() || !victim.holds.clauses.is_empty();
        if holds_any { Some(Snapshot { men: [*striker, *victim], squares, throw, latest: 0 }) } else { None }
    }

    fn sum(&self, effect: &str, holder: usize, dice: &mut Dice) -> i32 {
        let value = |clause: &Clause| {
            let named = |name: &str| match name {
                "n" => clause.n,
                "round" => self.men[STRIKER].round,
                "melee" => self.men[STRIKER].melee().into(),
                "range" => band(self.squares) as i32,
                "throw" => self.throw.total,
                "doubles" => self.throw.doubles.into(),
                "margin" => self.throw.margin,
                "die" | "points" => self.latest,
                _ if let Some(name) = name.strip_prefix("foe_") => self.men[1 - holder].named(name),
                _ => self.men[holder].named(name),
            };
            clause.formula.value(&named, dice) as i32
        };

        let man = &self.men[holder];
        let held =
            man.holds.clauses.iter().filter(|clause| clause.weapon.is_none_or(|place| place == man.place));
        held.filter(|clause| clause.effect == effect).map(value).sum()
    }

    pub fn initiative_dm(&self, dice: &mut Dice) -> i32 {
        self.sum("initiative-dm", STRIKER, dice)
    }

    pub fn help(&self, dice: &mut Dice) -> i32 {
        self.sum("attack-dm", STRIKER, dice) - self.sum("defence-dm", VICTIM, dice)
    }

    /// A whole blow of so many dice and `dm`, which has had `av` taken off it. `face` throws one damage die.
    pub fn blow(
        &self,
        rules: &Rules,
        victim: &mut Man,
        [count, dm, av]: [i32; 3],
        dice: &mut Dice,
        mut face: impl FnMut(&Man, &mut Dice) -> i32,
    ) {
        let more = self.sum("damage-dice", STRIKER, dice);
        let mut count = if more == 0 { count } else { (count + more).clamp(0, 20) };
        if count == 0 {
            return;
        }

        let av_met = (av - victim.wear - self.sum("pierce", STRIKER, dice)).clamp(0, av);
        let dm = dm + av - av_met + self.sum("damage-dm", STRIKER, dice) - self.sum("soak", VICTIM, dice);

        let mut faces = Vec::new();
        while faces.len() < count as usize {
            let latest = face(victim, dice);
            faces.push(latest);
            if count < 20 && (Snapshot { latest, ..*self }).sum("explodes", STRIKER, dice) > 0 {
                count += 1;
            }
        }
        victim.wound(rules, &faces, dm, dice);

        let after = Snapshot { latest: (faces.iter().sum::<i32>() + dm).max(0), ..*self };
        victim.wear = victim.wear.saturating_add(after.sum("wear", VICTIM, dice).max(0)).min(1 << 30);
        victim.stunned |= after.sum("stuns", STRIKER, dice) > 0;
        victim.down |= after.sum("knocks-out", STRIKER, dice) > 0;
    }
}
