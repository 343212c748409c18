//! The twin's KB3 methods.

use fracas::internal::rules::{
    EventDie, First, GreaterSuccess, PoolRefresh, Rules, Ties, WithholdFor, WithholdOn,
};
use rand::RngExt;

use super::qualities::{Snapshot, Throw};
use super::{DEX, Dice, END, Man, STR, pair};

/// What a fighter knows when he chooses.
pub struct Seen<'a> {
    round: i32,
    bonus: i32,
    me: &'a Man<'a>,
    foe: &'a Man<'a>,
}

pub trait Choices {
    fn block(&self, seen: &Seen, cost: i32, threat: i32, counters: bool) -> bool;
    fn reroll(&self, seen: &Seen, die: i32) -> bool;
}

/// The default strategy, compiled in.
impl Choices for () {
    fn block(&self, _: &Seen, _: i32, _: i32, _: bool) -> bool {
        true
    }

    fn reroll(&self, _: &Seen, die: i32) -> bool {
        die <= 3
    }
}

/// A strategy by name: the built-in ones, and `nosy`, which reads every value.
pub struct Written<'a>(pub &'a str);

impl Written<'_> {
    pub const NOSY: &'static str = r#"
        [strategies.nosy]
        block = "threat >= 2 and round * 2 - foe_fatigue > 3 - cost or counters and not foe_wounded or defence_left - cost > min(foe_defence_left, str - foe_str)"
        reroll = "die + offence_left - foe_offence_left < max(foe_dex, 2) and (wounded or fatigue != end) or dex == foe_end"
    "#;
}

impl Choices for Written<'_> {
    fn block(&self, &Seen { round, bonus, me, foe }: &Seen, cost: i32, threat: i32, counters: bool) -> bool {
        match self.0 {
            "always" | "defensive" => true,
            "never" | "offensive" => false,
            "thrifty" => cost <= 2,
            "riposte" => counters,
            "fresh" => me.fatigue + cost < me.stats[END],
            _ => {
                threat >= 2 && round * 2 - foe.fatigue > 3 - cost
                    || counters && foe.wounds() == 0
                    || me.defence_left(bonus) - cost
                        > foe.defence_left(bonus).min(me.stats[STR] - foe.stats[STR])
            }
        }
    }

    fn reroll(&self, &Seen { bonus, me, foe, .. }: &Seen, die: i32) -> bool {
        match self.0 {
            "always" | "offensive" => die <= 3,
            "never" | "defensive" => false,
            "thrifty" | "riposte" => die <= 2,
            "fresh" => die <= 2 && me.fatigue + 1 < me.stats[END],
            _ => {
                die + me.offence_left(bonus) - foe.offence_left(bonus) < foe.stats[DEX].max(2)
                    && (me.wounds() > 0 || me.fatigue != me.stats[END])
                    || me.stats[DEX] == foe.stats[END]
            }
        }
    }
}

impl Man<'_> {
    pub(super) fn defence_left(&self, bonus: i32) -> i32 {
        (self.stats[DEX] + bonus - self.defence_spent).max(0)
    }

    pub(super) fn offence_left(&self, bonus: i32) -> i32 {
        (self.stats[STR] + bonus - self.offence_spent).max(0)
    }

    #[inline(always)]
    pub(super) fn catch_breath(&mut self, rules: &Rules) {
        self.fatigue = (self.fatigue - rules.pools.fatigue_recovery).max(0);
        if rules.pools.pool_refresh == PoolRefresh::Round {
            (self.defence_spent, self.offence_spent) = (0, 0);
        }
    }

    /// His throw, what comes off his opponent's, and the STR that he measures against.
    #[inline(always)]
    fn throw(&self, rules: &Rules, not_on: WithholdOn, dice: &mut Dice) -> (Throw, i32, i32) {
        let habits = &self.who.habits;
        let withheld = if habits.kb3.withhold_on == not_on { 0 } else { habits.kb3.withhold };
        let first = dice.one();
        let others = self.skill - withheld;
        let second = if others > 0 { dice.one() } else { 0 };
        let mut total = first + second + dice.sum(others - 1);
        match first {
            6 if rules.kb3.event_die == EventDie::Open => total += dice.sum(2),
            1 if rules.kb3.event_die == EventDie::Open => total -= dice.sum(2),
            _ => {}
        }

        let throw = Throw { total, doubles: first == second, margin: 0 };
        let points = withheld * rules.kb3.skill_option_rate;
        if habits.kb3.withhold_for == WithholdFor::Stat {
            (throw, 0, self.stats[STR] + points)
        } else {
            (throw, points, self.stats[STR])
        }
    }
}

fn blow<'a, const POOLS: bool>(
    rules: &Rules,
    round: i32,
    (me, foe): (&mut Man<'a>, &mut Man<'a>),
    choices: &impl Choices,
    count: i32,
    throw: Throw,
    dice: &mut Dice,
) {
    let dm = me.weapon.damage_dm + me.armor_dms[1];
    let av = me.armor_dms[3];
    let seen = Snapshot::of(me, foe, 0, throw);

    let mut face = |foe: &Man, dice: &mut Dice| {
        let face = dice.one();
        if POOLS
            && me.offence_left(rules.pools.pool_bonus) > 0
            && choices.reroll(&Seen { round, bonus: rules.pools.pool_bonus, me, foe }, face)
        {
            me.offence_spent += 1;
            me.fatigue += rules.pools.fatigue_per_reroll;
            return dice.one();
        }
        face
    };

    if let Some(seen) = seen {
        seen.blow(rules, foe, [count, dm, av], dice, face);
    } else if count > 0 {
        let mut faces = [0; 21];
        let faces = &mut faces[..count as usize];
        faces.fill_with(|| face(foe, dice));
        foe.wound(rules, faces, dm, dice);
    }
}

pub(super) fn exchange<const POOLS: bool>(
    rules: &Rules,
    round: i32,
    men: &mut [Man; 2],
    side: usize,
    choices: &[impl Choices; 2],
    dice: &mut Dice,
) {
    let (me, foe) = pair(men, side);
    let (attack, off_r, strength) = me.throw(rules, WithholdOn::Defence, dice);
    let (defence, off_t, foe_strength) = foe.throw(rules, WithholdOn::Attack, dice);
    let t = attack.total - off_t;
    let mut r = defence.total - off_r - me.armor_dms[0];
    if POOLS {
        me.fatigue += rules.pools.fatigue_per_swing;
        if me.fatigue > me.stats[END] {
            r += me.weapon.weakened_dm.abs()
                + rules.pools.fatigue_step * ((me.fatigue - 1) / me.stats[END] - 1);
        }
    }

    r -= Snapshot::of(me, foe, 0, Throw::default()).map_or(0, |seen| seen.help(dice));
    let cost = t - r + i32::from(rules.kb3.ties == Ties::Attacker);
    if cost > 0 {
        let plain = me.weapon.damage_dice;
        let hazard = rules.kb3.greater_success == GreaterSuccess::Hazard;
        let count = if t <= strength {
            plain + i32::from(!hazard)
        } else if t > r + strength {
            (plain - 1).max(rules.kb3.min_damage_dice).min(plain)
        } else {
            plain
        };

        let blocks = POOLS
            && cost <= foe.defence_left(rules.pools.pool_bonus)
            && rules.pools.max_block.is_none_or(|most| cost <= most)
            && choices[1 - side].block(
                &Seen { round, bonus: rules.pools.pool_bonus, me: foe, foe: me },
                cost,
                count,
                rules.kb3.counter_blows && r + cost <= foe_strength,
            );
        if !blocks {
            blow::<POOLS>(
                rules,
                round,
                (me, foe),
                &choices[side],
                count,
                Throw { margin: t - r, ..attack },
                dice,
            );
            if hazard && t <= strength && !foe.down {
                foe.down = dice.sum(2) > foe.stats[DEX];
            }

            return;
        }

        r += cost;
        foe.defence_spent += cost;
        foe.fatigue += cost * rules.pools.fatigue_per_block_point;
    }

    if rules.kb3.counter_blows && r <= foe_strength {
        let count = foe.weapon.damage_dice;
        blow::<POOLS>(
            rules,
            round,
            (foe, me),
            &choices[1 - side],
            count,
            Throw { margin: r - t, ..defence },
            dice,
        );
    }
}

/// The round that decides the fight, if one does.
pub(super) fn fight<const POOLS: bool>(
    rules: &Rules,
    men: &mut [Man; 2],
    choices: &[impl Choices; 2],
    dice: &mut Dice,
) -> Option<i32> {
    let first = match rules.kb3.first {
        First::A => 0,
        First::B => 1,
        First::Random => dice.0.random_range(0..2),
    };

    for round in 1..=rules.max_rounds {
        for man in men.iter_mut().filter(|_| POOLS && round > 1) {
            man.catch_breath(rules);
        }

        for side in [first, 1 - first] {
            if round > 1 || !men[side].surprised {
                exchange::<POOLS>(rules, round, men, side, choices, dice);
                if men[0].down || men[1].down {
                    return Some(round);
                }
            }
        }
    }

    None
}
