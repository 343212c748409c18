//! What the twin's qualities and house rules do.

use std::collections::BTreeMap;

use fracas::internal::rules::{Kind, Rules};

use super::formula::Formula;
use super::holdings::Clause;
use super::{Dice, Man, band};

/// The striker and the victim as an attack or a blow began, and what has happened since.
#[derive(Clone, Copy)]
pub(super) struct Snapshot<'a> {
    men: [Man<'a>; 2],
    squares: i32,
    pub throw: Throw,
    /// A die's face, a blow's points, or what is needed.
    latest: i32,
    cost: i32,
    /// From 1 for the head, or 0 in a method with no hit location.
    pub part: i32,
    pub hit: bool,
}

/// The striker's dice, and by how much they won.
#[derive(Clone, Copy, Default)]
pub(super) struct Throw {
    pub total: i32,
    pub doubles: bool,
    pub margin: i32,
}

pub const STRIKER: usize = 0;
pub const VICTIM: usize = 1;

impl<'a> Snapshot<'a> {
    /// None if neither holds anything.
    #[inline(always)]
    pub fn of(striker: &Man<'a>, victim: &Man<'a>, squares: i32, throw: Throw) -> Option<Self> {
        let holds_any = !striker.holds.clauses.is_empty() || !victim.holds.clauses.is_empty();
        holds_any.then_some([striker, victim]).map(|men| Snapshot {
            men: men.map(|man| *man),
            squares,
            throw,
            latest: 0,
            cost: 0,
            part: 0,
            hit: false,
        })
    }

    fn value(&self, formula: &Formula, n: i32, holder: usize, dice: &mut Dice) -> i32 {
        let [striker, victim] = &self.men;
        let wear = victim.as_round_began.map_or(victim.wear, |then| then.wear);

        let named = |name: &str| match name {
            "n" => n,
            "round" => striker.round,
            "action" => striker.action,
            "melee" => striker.melee().into(),
            "laser" => (striker.weapon.kind == Kind::Laser).into(),
            "range" => band(self.squares) as i32,
            "attacking" => (holder == STRIKER).into(),
            "throw" => self.throw.total,
            "doubles" => self.throw.doubles.into(),
            "margin" => self.throw.margin,
            "die" | "points" | "needed" => self.latest,
            "cost" => self.cost,
            "hit" => self.hit.into(),
            "av" => (victim.who.armor.av[striker.weapon.kind] - wear).max(0),
            "head" | "torso" | "arm" | "leg" => {
                (["", "head", "torso", "arm", "arm", "leg", "leg"][self.part as usize] == name).into()
            }
            _ if let Some(name) = name.strip_prefix("foe_") => self.men[1 - holder].named(name),
            _ => self.men[holder].named(name),
        };
        formula.value(&named, dice) as i32
    }

    fn held(&self, holder: usize) -> impl Iterator<Item = &'a Clause> + use<'a> {
        let Man { holds, place, .. } = self.men[holder];
        holds.clauses.iter().filter(move |clause| clause.weapon.is_none_or(|weapon| weapon == place))
    }

    /// The `holder` is the `payer`, as he now is.
    pub fn sum(&self, effect: &str, holder: usize, payer: &mut Man, dice: &mut Dice) -> i32 {
        let is_condition = ["retry", "explodes", "stuns", "knocks-out"].contains(&effect);
        let mut sum = 0;

        for clause in self.held(holder).filter(|clause| clause.key == effect) {
            let mut seen = *self;
            if clause.price.is_some() && ["push", "dodge"].contains(&effect) {
                seen.latest -= sum;
                if seen.latest <= 0 {
                    continue;
                }
            }

            let value = seen.value(&clause.formula, clause.n, holder, dice)
                - match effect {
                    "throw" => self.throw.total,
                    "deals" | "takes" => self.latest,
                    _ => 0,
                };
            if value != 0 && !(is_condition && sum > 0) && seen.buys(clause, value, holder, payer, dice) {
                sum += value;
            }
        }
        sum
    }

    fn buys(mut self, clause: &Clause, value: i32, holder: usize, payer: &mut Man, dice: &mut Dice) -> bool {
        let Some(price) = &clause.price else { return true };
        self.cost =
            price.cost.as_ref().map_or(value.abs(), |cost| self.value(cost, clause.n, holder, dice).max(0));

        let agrees =
            price.condition.as_ref().is_none_or(|condition| self.value(condition, 0, holder, dice) == 1);
        let buys = agrees && self.cost <= payer.left_in(&price.fund);
        if buys {
            payer.pay(&price.fund, self.cost);
        }
        buys
    }

    /// Makes the changes of the `moments`, each with its holder, to these `men`.
    pub fn change(&self, moments: &[(&str, usize)], men: &mut [&mut Man], dice: &mut Dice) {
        let mut sums = BTreeMap::<(usize, &str), i32>::new();

        for &(moment, holder) in moments {
            for clause in self.held(holder) {
                let Some((_, counter)) = clause.key.split_once('.').filter(|(own, _)| *own == moment) else {
                    continue;
                };
                let whose =
                    counter.strip_prefix("foe_").map_or((holder, counter), |counter| (1 - holder, counter));
                *sums.entry(whose).or_default() += self.value(&clause.formula, clause.n, holder, dice);
            }
        }
        sums.into_iter().for_each(|((man, counter), sum)| men[man].add_to(counter, sum));
    }

    pub fn help(&self, me: &mut Man, foe: &mut Man, dice: &mut Dice) -> i32 {
        self.sum("attack-dm", STRIKER, me, dice) - self.sum("defence-dm", VICTIM, foe, dice)
    }

    /// The `holder` throws so many dice and his `boon`. His event die may be `open`.
    pub fn throw_of(
        &self,
        holder: usize,
        payer: &mut Man,
        [count, boon]: [i32; 2],
        open: bool,
        dice: &mut Dice,
    ) -> Throw {
        let boon = boon.clamp(-5, 5);
        let mut faces: Vec<i32> = (0..count + boon.abs()).map(|_| dice.one()).collect();
        for _ in 0..boon.abs() {
            faces.remove((0..faces.len()).rev().min_by_key(|&at| faces[at] * boon.signum()).unwrap());
        }

        let swing = if open { [0, -1, 0, 0, 0, 0, 1][faces[0] as usize] * dice.sum(2) } else { 0 };
        let throw = Throw {
            total: faces.iter().sum::<i32>() + swing,
            doubles: faces.get(1) == Some(&faces[0]),
            margin: 0,
        };
        let more = Snapshot { throw, latest: faces[0], ..*self }.sum("throw", holder, payer, dice);
        Throw { total: throw.total + more, ..throw }
    }

    /// The attack `throw` that stands, with its margin once it has been pushed and dodged. It hits from `least` up.
    pub fn settle(
        &self,
        (me, foe): (&mut Man, &mut Man),
        mut throw: Throw,
        least: i32,
        dice: &mut Dice,
        again: impl Fn(&mut Man, &mut Dice) -> Throw,
    ) -> Throw {
        let needing = |throw: Throw, latest: i32| Snapshot { throw, latest, ..*self };

        if throw.margin < least && needing(throw, least - throw.margin).sum("retry", STRIKER, me, dice) > 0 {
            throw = again(me, dice);
        }
        if throw.margin < least {
            throw.margin += needing(throw, least - throw.margin).sum("push", STRIKER, me, dice).max(0);
        }
        if throw.margin >= least {
            throw.margin -= needing(throw, throw.margin - least + 1).sum("dodge", VICTIM, foe, dice).max(0);
        }
        throw
    }

    /// A whole blow of so many dice and `dm`, which has had `av` taken off it. `face` throws one damage die.
    pub fn blow(
        &self,
        rules: &Rules,
        (me, victim): (&mut Man<'a>, &mut Man<'a>),
        [count, dm, av]: [i32; 3],
        dice: &mut Dice,
        face: impl Fn(&mut Man, &Man, &mut Dice) -> i32,
    ) {
        let more = self.sum("damage-dice", STRIKER, me, dice);
        let mut count = if more == 0 { count } else { (count + more).clamp(0, 20) };

        let dm = dm + self.sum("damage-dm", STRIKER, me, dice);
        let av_met = (av - victim.wear - self.sum("pierce", STRIKER, me, dice)).clamp(0, av);
        let mut dm = dm + av - av_met - self.sum("soak", VICTIM, victim, dice);
        if count == 0 {
            return;
        }

        let with = |latest: i32| Snapshot { latest, ..*self };
        let mut faces = Vec::new();
        while faces.len() < count as usize {
            faces.push(face(me, victim, dice));
            if count < 20 && with(faces[faces.len() - 1]).sum("explodes", STRIKER, me, dice) > 0 {
                count += 1;
            }
        }

        let thrown: i32 = faces.iter().sum();
        let first = (thrown + dm).max(0);
        let dealt = (first + with(first).sum("deals", STRIKER, me, dice)).clamp(0, 1000);
        let points = (dealt + with(dealt).sum("takes", VICTIM, victim, dice)).clamp(0, 1000);
        if points != first {
            dm = points - thrown;
        }
        victim.wound(rules, &faces, dm, dice);

        let after = with(points);
        victim.wear = after.sum("wear", VICTIM, victim, dice).max(0).saturating_add(victim.wear).min(1 << 30);
        victim.stunned |= after.sum("stuns", STRIKER, me, dice) > 0;
        victim.down |= after.sum("knocks-out", STRIKER, me, dice) > 0;
        after.change(&[("after-blow", STRIKER), ("when-struck", VICTIM)], &mut [me, victim], dice);
    }
}
