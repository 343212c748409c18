//! The twin's CT methods.

use fracas::internal::rules::{Case, CheckStat, Fire, Kind, Rules, Weapon};
use rand::RngExt;

use super::qualities::{STRIKER, Snapshot, Throw};
use super::{DEX, Dice, END, Man, STR, band, pair};

pub(super) fn stat_dm(weapon: &Weapon, stats: [i32; 3]) -> i32 {
    let score = stats[if weapon.kind == Kind::Melee { STR } else { DEX }];
    let penalty = if score < weapon.required { weapon.required_dm } else { 0 };
    penalty + if score >= weapon.advantage { weapon.advantage_dm } else { 0 }
}

impl<'a> Man<'a> {
    pub(super) fn melee(&self) -> bool {
        self.weapon.kind == Kind::Melee
    }

    /// The stat DM and any weakened blow, given his characteristics. It counts the blow.
    fn effort(&mut self, stats: [i32; 3]) -> i32 {
        let weapon = self.weapon;
        let mut dm = stat_dm(weapon, stats);

        if self.melee() {
            self.fatigue += 1;
            dm += if self.fatigue > stats[END] { weapon.weakened_dm } else { 0 };
        }

        dm
    }

    /// The attack throws from so many pulls. With an empty magazine he reloads, and has none.
    fn fire(&mut self, rules: &Rules, pulls: i32) -> i32 {
        let pulls = match self.weapon.pulls.filter(|_| rules.ct.ammo) {
            Some(magazine) => pulls.min(magazine - self.pulls_spent),
            None => return pulls * self.weapon.throws,
        };

        self.pulls_spent = if pulls == 0 { 0 } else { self.pulls_spent + pulls };
        pulls * self.weapon.throws
    }

    /// One attack throw, whose `margin` is that for a total of the dice. It comes with what its formulas saw.
    #[inline(always)]
    fn throw_at(
        &mut self,
        foe: &mut Man<'a>,
        squares: i32,
        dice: &mut Dice,
        margin: impl Fn(i32) -> i32,
    ) -> (Throw, Option<Snapshot<'a>>) {
        let Some(mut seen) = Snapshot::of(self, foe, squares, Throw::default()) else {
            let total = dice.sum(2);
            return (Throw { total, doubles: false, margin: margin(total) }, None);
        };

        let help = seen.help(self, foe, dice);
        let boon = seen.sum("boon", STRIKER, self, dice);
        let throw = |me: &mut Man, dice: &mut Dice| {
            let throw = seen.throw_of(STRIKER, me, [2, boon], false, dice);
            Throw { margin: margin(throw.total) + help, ..throw }
        };

        let first = throw(self, dice);
        let settled = seen.settle((self, foe), first, 0, dice, throw);
        (seen.throw, seen.hit) = (settled, settled.margin >= 0);
        (settled, Some(seen))
    }

    /// `dm` has had `av` taken off it.
    fn hit(
        &mut self,
        foe: &mut Man<'a>,
        rules: &Rules,
        [dm, av]: [i32; 2],
        [squares, part]: [i32; 2],
        throw: Throw,
        dice: &mut Dice,
    ) {
        if let Some(mut seen) = Snapshot::of(self, foe, squares, throw) {
            let blow = [self.weapon.damage_dice, dm + self.weapon.damage_dm, av];
            seen.part = part;
            return seen.blow(rules, (self, foe), blow, dice, |_, _, dice| dice.one());
        }

        let mut faces = [0; 20];
        let faces = &mut faces[..self.weapon.damage_dice as usize];
        faces.fill_with(|| dice.one());
        foe.wound(rules, faces, dm + self.weapon.damage_dm, dice);
    }

    fn parry(&self, foe: &Man) -> i32 {
        if self.melee() && foe.melee() && !foe.evades { foe.skill } else { 0 }
    }

    pub(super) fn empty(&self, rules: &Rules) -> bool {
        rules.ct.ammo && !self.melee() && self.weapon.pulls == Some(self.pulls_spent)
    }

    /// As his keys say, for action `number`.
    #[inline(always)]
    pub(super) fn usual_fire(&self, number: i32) -> Fire {
        let habits = &self.who.habits.ct_round;
        let usual_extra = if habits.fire == Fire::Panic { Fire::Panic } else { Fire::Snap };
        if number == 1 { habits.fire } else { habits.extra_fire.unwrap_or(usual_extra) }
    }

    #[inline(always)]
    pub(super) fn settle_morale(&mut self, dice: &mut Dice) {
        let habits = &self.who.habits;
        self.morale = habits.ct_round.morale.unwrap_or_else(|| {
            dice.one()
                + habits.ct_round.tactics
                + if habits.ct_round.military { 1 + habits.ct_round.terms } else { 0 }
        });
    }

    #[inline(always)]
    pub(super) fn passes_check(&self, rules: &Rules, number: i32, dice: &mut Dice) -> bool {
        let score = self.stats[if rules.ct_round.extra_action_stat == CheckStat::End { END } else { DEX }];
        6 * (number - 1) <= score || dice.sum(number - 1) <= score
    }

    #[inline(always)]
    pub(super) fn wants_more(&self, rules: &Rules, number: i32) -> bool {
        [rules.ct_round.max_actions, self.who.habits.ct_round.max_actions]
            .iter()
            .flatten()
            .all(|&most| number < most)
    }

    pub(super) fn initiative(&mut self, rules: &Rules, dice: &mut Dice) -> i32 {
        let thrown = dice.sum(2);
        let result = thrown - i32::from(thrown <= self.who.int) + [0, 1, 2, 4][self.wounds() as usize];
        let result = result
            + Snapshot::of(self, self, 0, Throw::default())
                .map_or(0, |seen| seen.sum("initiative-dm", STRIKER, self, dice));
        result
            + if result > self.morale { rules.ct_round.morale_penalty } else { 0 }
            + if self.who.habits.ct_round.hold { 20 } else { 0 }
    }
}

#[inline(always)]
pub(super) fn book_attack<'a>(
    rules: &Rules,
    (me, foe): (&mut Man<'a>, &mut Man<'a>),
    squares: i32,
    range_dm: i32,
    dice: &mut Dice,
) {
    let dm = me.skill + me.effort(me.as_fight_began) + range_dm + me.armor_dms[0] - me.parry(foe);
    let dm = dm + me.hindrance - if foe.evades { [1, 1, 2, 4, 4][band(squares)] } else { 0 };

    for _ in 0..if me.melee() { 1 } else { me.fire(rules, 1) } {
        let (throw, seen) = me.throw_at(foe, squares, dice, |total| total + dm - rules.ct.hit_on);
        if throw.margin >= 0 {
            me.hit(foe, rules, [me.armor_dms[1], me.armor_dms[3]], [squares, 0], throw, dice);
        }
        if let Some(seen) = seen {
            seen.change(&[("after-attack", STRIKER)], &mut [me, foe], dice);
        }
    }
}

pub(super) fn book_fight(
    case: &Case,
    range_dms: [Option<i32>; 2],
    men: &mut [Man; 2],
    dice: &mut Dice,
) -> Option<i32> {
    for round in 1..=case.rules.max_rounds {
        men.iter_mut().for_each(|man| man.evades = man.empty(&case.rules));

        for (side, range_dm) in range_dms.into_iter().enumerate() {
            let (me, foe) = pair(men, side);
            let Some(range_dm) = range_dm.filter(|_| round > 1 || !me.surprised) else { continue };
            book_attack(&case.rules, (me, foe), case.distance, range_dm, dice);
        }

        if men[0].down || men[1].down {
            return Some(round);
        }
    }

    None
}

#[inline(always)]
pub(super) fn attack<'a>(
    rules: &Rules,
    (me, foe): (&mut Man<'a>, &mut Man<'a>),
    squares: i32,
    range_dm: i32,
    number: i32,
    fire: Fire,
    dice: &mut Dice,
) {
    let habits = &me.who.habits;
    let melee = me.melee();
    let effort = me.effort(me.stats) + if number > 1 { rules.ct_round.extra_action_dm } else { 0 };
    let (throws, manner) = match fire {
        _ if melee => (1, if rules.ct_round.weapon_block { -foe.weapon.block } else { 0 }),
        Fire::Snap => (me.fire(rules, 1), 0),
        Fire::Panic => (me.fire(rules, rules.ct_round.panic_pulls), rules.ct_round.panic_dm),
        Fire::Aim => (me.fire(rules, 1), if squares == 0 { 0 } else { rules.ct_round.aim_dm }),
    };

    let dm = me.skill - me.parry(foe) + effort + range_dm + manner + me.armor_dms[0] + me.hindrance;
    let natural = if rules.ct_round.natural_ability { me.stats[if melee { STR } else { DEX }] } else { 0 };

    me.action = number;
    for _ in 0..throws {
        let margin = |total: i32| total + i32::from(total <= natural) + dm - rules.ct.hit_on;
        let (throw, seen) = me.throw_at(foe, squares, dice, margin);

        if throw.margin >= 0 {
            let covers = &foe.who.armor.covers;
            let is_even = (throw.margin + rules.ct.hit_on) % 2 == 0;
            let part = if is_even || *covers == [true; 6] && seen.is_none() {
                2
            } else {
                (dice.one() + habits.ct_round.location_dm).clamp(1, 6)
            };

            let [_, worn, bare, av] = me.armor_dms;
            let [armor, av] = if covers[part as usize - 1] { [worn, av] } else { [bare, 0] };
            me.hit(foe, rules, [armor + if melee { effort } else { 0 }, av], [squares, part], throw, dice);
        }

        if let Some(seen) = seen {
            seen.change(&[("after-attack", STRIKER)], &mut [me, foe], dice);
        }
        if foe.down {
            break;
        }
    }
}

/// Action `number` of the round. Returns whether he may try for another.
fn action<'a>(
    case: &Case,
    (me, foe): (&mut Man<'a>, &mut Man<'a>),
    range_dm: i32,
    number: i32,
    dice: &mut Dice,
) -> bool {
    if !me.passes_check(&case.rules, number, dice) {
        return false;
    }

    let fire = me.usual_fire(number);
    attack(&case.rules, (me, foe), case.distance, range_dm, number, fire, dice);
    (me.melee() || fire != Fire::Aim) && me.wants_more(&case.rules, number)
}

pub(super) fn round_fight(
    case: &Case,
    range_dms: [Option<i32>; 2],
    men: &mut [Man; 2],
    dice: &mut Dice,
) -> Option<i32> {
    men.iter_mut().for_each(|man| man.settle_morale(dice));
    for round in 1..=case.rules.max_rounds {
        let [a, b] = men.each_mut().map(|man| (man.initiative(&case.rules, dice), -man.stats[DEX]));
        let first = if a == b { dice.0.random_range(0..2) } else { usize::from(b < a) };
        let mut trying = [0, 1].map(|side| range_dms[side].is_some() && (round > 1 || !men[side].surprised));
        let mut number = 1;

        while trying != [false; 2] {
            for side in [first, 1 - first] {
                trying[side] =
                    trying[side] && action(case, pair(men, side), range_dms[side].unwrap_or(0), number, dice);
                if men[1 - side].down {
                    return Some(round);
                }
            }

            number += 1;
        }
    }

    None
}
