//! Everyone in a team fight: where he is, whether he stands, and whom he attacks.

use std::hint::select_unpredictable;
use std::ops::Range as Seats;

use crate::engine::{Fate, Tally};
use crate::rules::combatant::{Fire, Tactic, Target};
use crate::rules::ct::attack::magazine;
use crate::rules::ct::movement::Turn;
use crate::rules::lanes::each_lane;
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
    /// How he shoots on an extra action, and on his first.
    pub fire: [Fire; 2],
    pub most_actions: i32,
    /// The pulls that empty his magazine.
    magazine: Option<i32>,
    pub square: i32,
    pub standing: bool,
    pub in_cover: bool,
    pub fleeing: bool,
    pub runs_in_flight: i32,
    pub fled: bool,
    pub turn: Turn,
    dealt: i32,
}

impl Member<'_> {
    pub fn squares_to(&self, other: &Member) -> i32 {
        (self.square - other.square).abs()
    }
}

/// The rank of a foe who cannot be chosen.
const BARRED: i32 = i32::MAX;

pub struct Field<'a> {
    pub case: &'a Case,
    pub members: Vec<Member<'a>>,
    /// The seats that may still act this round, in order, each with its place.
    pub(super) order: Vec<(usize, crate::rules::ct::turn::Place<One>)>,
    fresh: Vec<Member<'a>>,
    /// For each side, its standing seats as bits.
    standing: [u64; 2],
}

impl<'a> Field<'a> {
    pub fn new(case: &'a Case) -> Self {
        let member = |(seat, who): (usize, &'a Combatant)| Member {
            fighter: Fighter::fresh(One(0), who, seat),
            side: case.side_of(seat),
            tactic: who.tactic(case.distance),
            best_reach: who.best_reach(),
            fire: [false, true].map(|first| who.fire_on(first)),
            most_actions: crate::rules::ct::turn::most_actions(&case.rules, who),
            magazine: magazine(case, who),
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
        let mut field = Field {
            case,
            members: fresh.clone(),
            order: Vec::with_capacity(fresh.len()),
            fresh,
            standing: [0; 2],
        };
        field.reset();
        field
    }

    pub fn reset(&mut self) {
        self.members.copy_from_slice(&self.fresh);
        self.standing =
            [Side::A, Side::B].map(|side| ((1 << self.seats(side).len()) - 1) << self.seats(side).start);
    }

    pub fn seats(&self, side: Side) -> Seats<usize> {
        let split = self.case.sides[0].len();
        if side == Side::A { 0..split } else { split..self.members.len() }
    }

    pub fn beaten(&self) -> [bool; 2] {
        self.standing.map(|standing| standing == 0)
    }

    pub fn decided(&self) -> bool {
        (self.standing[0] == 0) | (self.standing[1] == 0)
    }

    pub fn squares_between(&self, seat: usize, other: usize) -> i32 {
        self.members[seat].squares_to(&self.members[other])
    }

    pub fn must_reload(&self, seat: usize) -> bool {
        let member = &self.members[seat];
        member.magazine == Some(member.fighter.sheet.counters.pulls_spent.0)
    }

    /// The standing foe of `seat` with the lowest `rank`, leaving out those ranked [`BARRED`]. Ties are at random.
    #[inline(always)]
    pub fn foe_by(
        &self,
        table: &mut impl Draws,
        seat: usize,
        rank: impl Fn(&Member) -> i32,
    ) -> Option<usize> {
        let (mut tied, mut lowest) = (0_u64, BARRED - 1);
        for foe in each_lane(self.standing[self.members[seat].side.other() as usize]) {
            let rank = rank(&self.members[foe]);
            tied = select_unpredictable(rank < lowest, 0, tied) | u64::from(rank <= lowest) << foe;
            lowest = lowest.min(rank);
        }
        (tied != 0).then(|| each_lane(tied).nth(table.draw(tied.count_ones() as usize))).flatten()
    }

    /// Whom `seat` attacks, of the foes that he can.
    #[inline]
    pub fn target(&self, table: &mut impl Draws, seat: usize) -> Option<usize> {
        let (member, method) = (&self.members[seat], self.case.method);
        let who = member.fighter.who;
        // A foe ranks by so much for each square away, and for each point that he has left.
        let [a_square, a_point] = match who.habits.target {
            Target::Nearest => [(method == Method::CtRound).into(), 0],
            Target::Weakest => [0, 1],
            Target::Strongest => [0, -1],
            Target::Random => [0, 0],
        };
        self.foe_by(table, seat, |foe| {
            let squares = member.squares_to(foe);
            let in_reach = method.is_kb3() | who.weapon.range_dm(Range::at(squares)).is_some();
            let exposed = who.weapon.is_melee() | !foe.in_cover;
            select_unpredictable(
                in_reach & exposed,
                a_square * squares + a_point * foe.fighter.sheet.body.total().0,
                BARRED,
            )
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
        self.standing[member.side as usize] &= !(1 << seat);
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
