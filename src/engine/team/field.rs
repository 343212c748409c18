//! Everyone in a team fight: where he is, whether he stands, and whom he attacks.

use std::ops::Range as Seats;

use crate::engine::{Fate, Tally};
use crate::rules::case::MAX_TEAM;
use crate::rules::combatant::{Tactic, Target};
use crate::rules::ct::attack::magazine;
use crate::rules::ct::movement::Turn;
use crate::rules::{Case, Combatant, Fighter, Method, One, Range, Side, Table};

/// A table for one fight, which can also draw lots.
pub trait Draws: Table<L = One> {
    /// A number below `choices`.
    fn draw(&mut self, choices: usize) -> usize;
}

#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub fighter: Fighter<'a, One>,
    pub side: Side,
    pub tactic: Tactic,
    /// How near a charge takes him, in squares.
    pub best_reach: i32,
    pub square: i32,
    pub standing: bool,
    pub in_cover: bool,
    pub fleeing: bool,
    pub runs_in_flight: i32,
    pub fled: bool,
    pub turn: Turn,
    dealt: i32,
}

pub struct Field<'a> {
    pub case: &'a Case,
    pub members: Vec<Member<'a>>,
    /// The seats that may still act this round, in order, each with its place.
    pub(super) order: Vec<(usize, crate::rules::ct::turn::Place<One>)>,
    fresh: Vec<Member<'a>>,
    standing: [usize; 2],
}

impl<'a> Field<'a> {
    pub fn new(case: &'a Case) -> Self {
        let member = |(seat, who)| Member {
            fighter: Fighter::fresh(One(0), who, seat),
            side: case.side_of(seat),
            tactic: who.tactic(case.distance),
            best_reach: Combatant::best_reach(who),
            square: if case.side_of(seat) == Side::A { 0 } else { case.distance },
            standing: true,
            in_cover: false,
            fleeing: false,
            runs_in_flight: 0,
            fled: false,
            turn: Turn::default(),
            dealt: 0,
        };
        let fresh: Vec<_> = case.everyone().enumerate().map(member).collect();
        let standing = case.sides.each_ref().map(Vec::len);
        Field { case, members: fresh.clone(), order: Vec::with_capacity(fresh.len()), fresh, standing }
    }

    pub fn reset(&mut self) {
        self.members.copy_from_slice(&self.fresh);
        self.standing = self.case.sides.each_ref().map(Vec::len);
    }

    pub fn seats(&self, side: Side) -> Seats<usize> {
        let split = self.case.sides[0].len();
        if side == Side::A { 0..split } else { split..self.members.len() }
    }

    pub fn beaten(&self) -> [bool; 2] {
        self.standing.map(|standing| standing == 0)
    }

    pub fn decided(&self) -> bool {
        self.standing.contains(&0)
    }

    pub fn squares_between(&self, seat: usize, other: usize) -> i32 {
        (self.members[seat].square - self.members[other].square).abs()
    }

    pub fn must_reload(&self, seat: usize) -> bool {
        let fighter = &self.members[seat].fighter;
        magazine(self.case, fighter.who) == Some(fighter.sheet.counters.pulls_spent.0)
    }

    /// The standing foe of `seat` with the lowest `rank`, leaving out those with none. Ties are at random.
    #[inline(always)]
    pub fn foe_by(
        &self,
        table: &mut impl Draws,
        seat: usize,
        rank: impl Fn(usize) -> Option<i32>,
    ) -> Option<usize> {
        let (mut tied, mut count, mut lowest) = ([0_u8; MAX_TEAM], 0, i32::MAX);
        for foe in self.seats(self.members[seat].side.other()).filter(|&foe| self.members[foe].standing) {
            let Some(rank) = rank(foe) else { continue };
            count = if rank < lowest { 0 } else { count };
            (tied[count], lowest) = (foe as u8, lowest.min(rank));
            count += usize::from(rank == lowest);
        }
        (count > 0).then(|| tied[table.draw(count)].into())
    }

    /// Whom `seat` attacks, of the foes that he can.
    #[inline]
    pub fn target(&self, table: &mut impl Draws, seat: usize) -> Option<usize> {
        let who = self.members[seat].fighter.who;
        self.foe_by(table, seat, |foe| {
            let (squares, foe) = (self.squares_between(seat, foe), &self.members[foe]);
            if !self.case.method.is_kb3() {
                who.weapon.range_dm(Range::at(squares))?;
            }
            (who.weapon.is_melee() || !foe.in_cover).then(|| match who.habits.target {
                Target::Nearest if self.case.method == Method::CtRound => squares,
                Target::Nearest | Target::Random => 0,
                Target::Weakest => foe.fighter.sheet.body.total().0,
                Target::Strongest => -foe.fighter.sheet.body.total().0,
            })
        })
    }

    /// Lets `attack` loose on two fighters, and takes note of the harm. It returns whether the second fell
    /// to a hazard.
    #[inline(always)]
    pub fn engage(
        &mut self,
        seat: usize,
        foe: usize,
        attack: impl FnOnce(&mut Fighter<'a, One>, &mut Fighter<'a, One>) -> bool,
    ) {
        let [attacker, defender] =
            self.members.get_disjoint_mut([seat, foe]).expect("foes have seats of their own");
        let before = [attacker.fighter.sheet.body.total(), defender.fighter.sheet.body.total()];
        let fell = attack(&mut attacker.fighter, &mut defender.fighter);
        defender.dealt += (before[0] - attacker.fighter.sheet.body.total()).0;
        attacker.dealt += (before[1] - defender.fighter.sheet.body.total()).0;
        let down = [attacker.fighter.sheet.body.down(), fell || defender.fighter.sheet.body.down()];
        for (seat, down) in [seat, foe].into_iter().zip(down) {
            if down {
                self.remove(seat);
            }
        }
    }

    /// He no longer counts as standing.
    pub fn remove(&mut self, seat: usize) {
        let member = &mut self.members[seat];
        self.standing[member.side as usize] -= usize::from(member.standing);
        member.standing = false;
    }

    /// Adds how everyone ended to `tally`.
    pub fn count_harm(&self, tally: &mut Tally) {
        let mut harmed = [[0; 3]; 2];
        for (seat, member) in self.members.iter().enumerate() {
            let Fighter { who, sheet, .. } = &member.fighter;
            let fate = if member.fled { Fate::Fled } else { Fate::of(who, &sheet.body, !member.standing) };
            if let Some(harm) = fate.harm() {
                harmed[member.side as usize][harm] += 1;
            }
            if let Some(members) = &mut tally.members {
                members.record(
                    seat,
                    fate,
                    member.dealt,
                    who.current.iter().sum::<i32>() - sheet.body.total().0,
                );
            }
        }
        for (side, harmed) in harmed.into_iter().enumerate() {
            tally.counts.harm[side]
                .iter_mut()
                .zip(harmed)
                .for_each(|(fights, n)| *fights += u64::from(n > 0));
            if let Some(members) = &mut tally.members {
                members.casualties[side][harmed.iter().sum::<usize>()] += 1;
            }
        }
    }
}
