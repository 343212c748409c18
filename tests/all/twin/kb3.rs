//! The twin's KB3 methods.

use fracas::internal::rules::{
    EventDie, First, GreaterSuccess, PoolRefresh, Rules, Ties, WithholdFor, WithholdOn,
};
use rand::RngExt;

use super::qualities::{STRIKER, Snapshot, Throw, VICTIM};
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

    /// His dice, what comes off his opponent's throw, and the STR that he measures against.
    #[inline(always)]
    fn options(&self, rules: &Rules, not_on: WithholdOn) -> [i32; 3] {
        let habits = &self.who.habits.kb3;
        let withheld = if habits.withhold_on == not_on { 0 } else { habits.withhold };
        let [dice, points] = [1 + self.skill - withheld, withheld * rules.kb3.skill_option_rate];

        match habits.withhold_for {
            WithholdFor::Stat => [dice, 0, self.stats[STR] + points],
            WithholdFor::Difficulty => [dice, points, self.stats[STR]],
        }
    }
}

/// One that no quality looks at.
#[inline(always)]
fn plain_throw(count: i32, open: bool, dice: &mut Dice) -> Throw {
    let first = dice.one();
    let swing = match first {
        6 if open => dice.sum(2),
        1 if open => -dice.sum(2),
        _ => 0,
    };
    Throw { total: first + dice.sum(count - 1) + swing, ..Throw::default() }
}

/// The attack and the defence throw, of so many dice. The attack's margin has `dm` and all that qualities do in it.
#[inline(always)]
fn opposed(
    rules: &Rules,
    (me, foe): (&mut Man, &mut Man),
    seen: Option<&Snapshot>,
    counts: [i32; 2],
    dm: i32,
    dice: &mut Dice,
) -> [Throw; 2] {
    let open = rules.kb3.event_die == EventDie::Open;
    let Some(seen) = seen else {
        let [attack, defence] = counts.map(|count| plain_throw(count, open, dice));
        return [Throw { margin: attack.total - defence.total + dm, ..attack }, defence];
    };

    let dm = dm + seen.help(me, foe, dice);
    let boons = [seen.sum("boon", STRIKER, me, dice), seen.sum("boon", VICTIM, foe, dice)];
    let defence = seen.throw_of(VICTIM, foe, [counts[VICTIM], boons[VICTIM]], open, dice);
    let attack = |me: &mut Man, dice: &mut Dice| {
        let throw = seen.throw_of(STRIKER, me, [counts[STRIKER], boons[STRIKER]], open, dice);
        Throw { margin: throw.total - defence.total + dm, ..throw }
    };

    let first = attack(me, dice);
    [seen.settle((me, foe), first, (rules.kb3.ties == Ties::Defender).into(), dice, attack), defence]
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

    let face = |me: &mut Man, foe: &Man, dice: &mut Dice| {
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
        seen.blow(rules, (me, foe), [count, dm, av], dice, face);
    } else if count > 0 {
        let mut faces = [0; 21];
        let faces = &mut faces[..count as usize];
        faces.fill_with(|| face(me, foe, dice));
        foe.wound(rules, faces, dm, dice);
    }
}

pub(super) fn exchange<'a, const POOLS: bool>(
    rules: &Rules,
    round: i32,
    men: &mut [Man<'a>; 2],
    side: usize,
    choices: &[impl Choices; 2],
    dice: &mut Dice,
) {
    let (me, foe) = pair(men, side);
    let [count, off_r, strength] = me.options(rules, WithholdOn::Defence);
    let [foes_count, off_t, foe_strength] = foe.options(rules, WithholdOn::Attack);
    let mut dm = off_r - off_t + me.armor_dms[0];
    if POOLS {
        me.fatigue += rules.pools.fatigue_per_swing;
        if me.fatigue > me.stats[END] {
            dm -= me.weapon.weakened_dm.abs()
                + rules.pools.fatigue_step * ((me.fatigue - 1) / me.stats[END] - 1);
        }
    }

    let seen = Snapshot::of(me, foe, 0, Throw::default());
    let [attack, defence] = opposed(rules, (me, foe), seen.as_ref(), [count, foes_count], dm, dice);
    let t = attack.total - off_t;
    let mut r = t - attack.margin;

    let finish = |me: &mut Man<'a>, foe: &mut Man<'a>, r: i32, hit: bool, dice: &mut Dice| {
        if let Some(mut seen) = seen {
            (seen.throw, seen.hit) = (Throw { margin: t - r, ..attack }, hit);
            seen.change(&[("after-attack", STRIKER)], &mut [me, foe], dice);
        }
    };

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

            return finish(me, foe, r, true, dice);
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
    finish(me, foe, r, false, dice);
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
