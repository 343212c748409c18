//! The plain twin: one fight at a time, as anyone would write them from the rules.
//!
//! It is the one deliberate second copy of the rules. It reads a resolved case, and calls none of the
//! library's rule functions, so it checks the kernel and is the yardstick for its speed.

mod adventure;
mod arms;
mod command;
mod ct;
mod formula;
mod holdings;
mod kb3;
mod qualities;
pub mod rolled;
mod tactics;
mod teams;
mod turns;

use fracas::internal::engine::Tally;
use fracas::internal::rules::{ArmorModel, Case, Combatant, Method, Rules, Weapon, Wounds};
use rand::distr::{Distribution, Uniform};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub use adventure::members_tally;
use holdings::{Holdings, NOTHING};
pub use kb3::{Choices, Written};

const STR: usize = 0;
const DEX: usize = 1;
const END: usize = 2;
const BAND_EDGES: [i32; 5] = [0, 3, 33, 166, 333];

/// 5 is beyond them all.
fn band(squares: i32) -> usize {
    BAND_EDGES.iter().position(|&edge| squares <= edge).unwrap_or(5)
}

struct Dice(Xoshiro256PlusPlus, Uniform<i32>);

impl Dice {
    fn new(seed: u64) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(seed), Uniform::new_inclusive(1, 6).unwrap())
    }

    #[inline(always)]
    fn one(&mut self) -> i32 {
        self.1.sample(&mut self.0)
    }

    #[inline(always)]
    fn sum(&mut self, dice: i32) -> i32 {
        (0..dice).map(|_| self.one()).sum()
    }
}

/// What one side's weapon meets in the other's armor: on the attack throw, on damage, and on damage to a bare part.
/// The last is the Armor Value alone.
fn armor_dms(case: &Case, weapon: &Weapon, foe: &Combatant) -> [i32; 4] {
    let model = case.rules.armor.unwrap_or(match case.method {
        Method::CtRound => ArmorModel::Penetration,
        Method::CtBook => ArmorModel::ToHit,
        _ => ArmorModel::Value,
    });

    let dm = weapon.armor_dms[foe.armor.column];
    let av = foe.armor.av[weapon.kind];
    match model {
        ArmorModel::Value => [0, -av, 0, av],
        ArmorModel::Penetration => [0, dm - av, weapon.armor_dms[0], av],
        ArmorModel::ToHit => [dm, 0, 0, 0],
    }
}

#[derive(Clone, Copy)]
struct Health {
    stats: [i32; 3],
    wounds: i32,
    wear: i32,
    counters: [u8; 16],
}

#[derive(Clone, Copy)]
struct Man<'a> {
    who: &'a Combatant,
    /// The one that he holds, and his skill with it.
    weapon: &'a Weapon,
    skill: i32,
    stats: [i32; 3],
    down: bool,
    surprised: bool,
    armor_dms: [i32; 4],
    fatigue: i32,
    defence_spent: i32,
    offence_spent: i32,
    pulls_spent: i32,
    morale: i32,
    /// An animal's running total.
    taken: i32,
    as_fight_began: [i32; 3],
    /// Only [`teams`] plays with the rest.
    holds: &'a Holdings,
    /// The place of his weapon, and the pulls spent of each that he has put away.
    place: usize,
    stowed: [i16; 13],
    /// What drawing, or an evading foe, does to this action's throws.
    hindrance: i32,
    evades: bool,
    round: i32,
    action: i32,
    allies: i32,
    foes: i32,
    counters: [u8; 16],
    as_round_began: Option<Health>,
    wear: i32,
    stunned: bool,
}

impl<'a> Man<'a> {
    fn new(case: &Case, who: &'a Combatant, foe: &Combatant) -> Self {
        Man {
            who,
            weapon: &who.weapon,
            skill: who.skill,
            stats: who.current,
            down: false,
            surprised: false,
            armor_dms: armor_dms(case, &who.weapon, foe),
            fatigue: who.habits.fatigue,
            defence_spent: 0,
            offence_spent: 0,
            pulls_spent: 0,
            morale: 0,
            taken: 0,
            as_fight_began: who.current,
            holds: &NOTHING,
            place: 0,
            stowed: [0; 13],
            hindrance: 0,
            evades: false,
            round: 0,
            action: 1,
            allies: 0,
            foes: 1,
            counters: [0; 16],
            as_round_began: None,
            wear: 0,
            stunned: false,
        }
    }

    fn range_dm(&self, squares: i32) -> Option<i32> {
        *self.weapon.range_dms.get(band(squares))?
    }

    /// His wounded characteristics.
    fn wounds(&self) -> i32 {
        (0..3).filter(|&stat| self.stats[stat] < self.who.upp[stat]).count() as i32 + self.taken.min(1)
    }

    fn health(&self) -> Health {
        Health { stats: self.stats, wounds: self.wounds(), wear: self.wear, counters: self.counters }
    }

    /// For one who is down: 0 if he is unconscious, 1 if seriously wounded, and 2 if dead.
    fn harm(&self) -> usize {
        match self.who.hits {
            Some(hits) => 2 * usize::from(self.taken >= hits.unconscious + hits.further),
            None => self.stats.iter().filter(|&&stat| stat == 0).count().max(1) - 1,
        }
    }

    fn highest(&self) -> usize {
        match self.stats {
            [str, dex, end] if str >= dex && str >= end => STR,
            [_, dex, end] if dex >= end => DEX,
            _ => END,
        }
    }

    fn take(&mut self, mut stat: usize, mut points: i32) {
        while points > self.stats[stat] {
            points -= std::mem::take(&mut self.stats[stat]);
            stat = self.highest();
            if self.stats[stat] == 0 {
                return;
            }
        }

        self.stats[stat] -= points;
    }

    fn wound(&mut self, rules: &Rules, faces: &[i32], dm: i32, dice: &mut Dice) {
        self.suffer(rules, rules.first_blood, faces, dm, dice);
    }

    #[inline(always)]
    fn suffer(&mut self, rules: &Rules, may_be_first: bool, faces: &[i32], dm: i32, dice: &mut Dice) {
        if let Some(hits) = self.who.hits {
            let points = (faces.iter().sum::<i32>() + dm).max(0);
            self.taken = (self.taken + points).min(hits.unconscious + hits.further);
            self.down |= self.taken >= hits.unconscious;
            return;
        }

        if may_be_first && self.stats == self.who.upp {
            let points = faces.iter().sum::<i32>() + dm;
            if points > 0 {
                self.take(dice.0.random_range(0..3), points);
            }
        } else {
            let mut soak = (-dm).max(0);
            for &group in faces.iter().chain(&[dm.max(0)]) {
                let points = group - soak;
                soak = (-points).max(0);
                if points > 0 {
                    let stat = if rules.wounds == Wounds::Random {
                        dice.0.random_range(0..3)
                    } else {
                        self.highest()
                    };

                    self.take(stat, points);
                }
            }
        }

        self.down |= self.stats.contains(&0);
    }
}

fn pair<'a, 'b>([a, b]: &'a mut [Man<'b>; 2], side: usize) -> (&'a mut Man<'b>, &'a mut Man<'b>) {
    if side == 0 { (a, b) } else { (b, a) }
}

/// Fights a duel in which nobody moves or draws, `fights` times. `choices` says how each side spends its pools.
pub fn tally(case: &Case, choices: [impl Choices; 2], fights: u64, seed: u64) -> Tally {
    assert!(!case.has_qualities());
    let mut dice = Dice::new(seed);
    let mut tally = Tally { fights, ..Tally::default() };
    let fresh = [0, 1].map(|side| Man::new(case, &case.sides[side][0], &case.sides[1 - side][0]));
    let range_dms = fresh.map(|man| man.range_dm(case.distance));
    tally.counts.rounds = vec![[0; 3]; case.rules.max_rounds as usize];

    for _ in 0..fights {
        let mut men = fresh;
        let surprised = command::surprised(case.rules.surprise, |side| [&case.sides[side][0]], &mut dice);
        men.iter_mut().zip(surprised).for_each(|(man, surprised)| man.surprised = surprised);

        let last_round = match case.method {
            Method::Kb3Quick => kb3::fight::<false>(&case.rules, &mut men, &choices, &mut dice),
            Method::Kb3Pools => kb3::fight::<true>(&case.rules, &mut men, &choices, &mut dice),
            Method::CtRound => ct::round_fight(case, range_dms, &mut men, &mut dice),
            Method::CtBook => ct::book_fight(case, range_dms, &mut men, &mut dice),
        };

        let Some(round) = last_round else {
            tally.counts.stalemates += 1;
            continue;
        };

        tally.counts.rounds[round as usize - 1]
            [usize::from(men[0].down) + usize::from(men[0].down && men[1].down)] += 1;
        for (man, harm) in men.iter().zip(&mut tally.counts.harm).filter(|(man, _)| man.down) {
            harm[man.harm()] += 1;
        }
    }

    tally
}
