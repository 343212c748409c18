//! What the solver asks of each CT method.

use super::duel::Duel;
use super::duel_rules::{Attack, Fighter, Moment, Solvable};
use crate::lanes::{Lanes, Mask, One};
use crate::rules::Side;
use crate::rules::character::Characteristic::End;
use crate::rules::fight::{Duellists, Rulebook, Team};
use crate::rules::methods::ct::{self, Volley};
use crate::rules::methods::ct_book::{self, CtBook};
use crate::rules::methods::ct_round::round::Decision;
use crate::rules::methods::ct_round::tactics::Habitual;
use crate::rules::methods::ct_round::{self, CtRound, initiative};
use crate::rules::table::Tabletop;

/// Where he goes on from a choice.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Next<L> {
    pub attacks: Mask<L>,
    pub tries_again: Mask<L>,
}

/// Where the two kinds of round differ.
pub trait Turns: Solvable {
    /// Initiative orders the actions, each has its own choices, and the fight can end after any of them. Otherwise all
    /// choose together as the round begins.
    const BY_INITIATIVE: bool;

    fn a_acts_first<L: Lanes>(
        &self,
        _table: &mut impl Tabletop<L>,
        _both: Duellists<L, Self>,
        _round: L,
    ) -> Mask<L> {
        Mask::everywhere()
    }

    /// All that comes before an attack by `side`, or before both sides' where they choose together.
    fn choose<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        both: &mut Duellists<L, Self>,
        side: Side,
        moment: Moment<L>,
    ) -> [Next<L>; 2];

    /// Spends the blow or the pulls of an `action`.
    fn begin<L: Lanes>(&self, attacker: &mut Fighter<L, Self>, action: L) -> Volley<L>;

    /// Forgets what no later rule tells apart, so that more states are alike.
    fn tidy(duel: &Duel<Self>, both: &mut Duellists<One, Self>, after: Stretch);
}

/// What has just ended.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Stretch {
    Choice,
    Attack,
    Round,
}

fn numbers<L: Lanes, M>(fighter: &mut ct::Fighter<L, M>) -> ([&mut L; 5], &mut M) {
    let ct::State { spent, holds, depth, runs_in_flight, own, .. } = &mut fighter.state;
    ([&mut spent.blows, &mut spent.pulls[0], holds, depth, runs_in_flight], own)
}

fn truths<L: Lanes, M>(fighter: &mut ct::Fighter<L, M>) -> ([&mut Mask<L>; 4], &mut M) {
    let ct::State { draws, closes, opens, own, .. } = &mut fighter.state;
    ([&mut fighter.has_fled, draws, closes, opens], own)
}

fn tidy<B: Solvable, M>(duel: &Duel<B>, both: &mut [ct::Fighter<One, M>; 2]) {
    // Only the squares between them count.
    let [a, b] = both;
    b.state.depth = b.state.depth + std::mem::take(&mut a.state.depth);

    for (fighter, who) in both.iter_mut().zip(duel.who) {
        // Once he has struck as many blows as he ever has END, the rest are all alike.
        fighter.state.spent.blows = fighter.state.spent.blows.min(who.current[End]);
    }
}

impl Solvable for CtBook {
    const HAS_LATE_HITS: bool = true;

    fn numbers<L: Lanes>(fighter: &mut ct_book::Fighter<L>) -> impl Iterator<Item = &mut L> {
        numbers(fighter).0.into_iter()
    }

    fn truths<L: Lanes>(fighter: &mut ct_book::Fighter<L>) -> impl Iterator<Item = &mut Mask<L>> {
        let (shared, own) = truths(fighter);
        shared.into_iter().chain([&mut own.evades])
    }

    fn attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        mut both: Duellists<L, Self>,
        moment: Moment<L>,
    ) -> Attack<L> {
        both.iter_mut().for_each(ct_book::Fighter::begin_round);
        let volley = self.begin(&mut both[0], moment.action);
        Attack {
            blow: self.throw(table, moment.round, both.each_mut(), &volley, true.into()).blow,
            ..Attack::default()
        }
    }

    fn asks_more(&self) -> bool {
        self.ct.lineup.heeds_fighters()
    }
}

impl Turns for CtBook {
    const BY_INITIATIVE: bool = false;

    fn choose<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        both: &mut Duellists<L, Self>,
        _: Side,
        moment: Moment<L>,
    ) -> [Next<L>; 2] {
        let has_turn = Side::ALL.map(|side| !(moment.round.is(1) & self.scene().surprise.catches(side)));
        let mut field = both.map(|fighter| Team { members: vec![fighter] });

        self.prepare(table, &mut field, moment.round, has_turn);
        *both = field.map(|team| team.members[0]);
        both.map(|fighter| Next { attacks: fighter.state.own.acts, ..Next::default() })
    }

    fn begin<L: Lanes>(&self, attacker: &mut ct_book::Fighter<L>, _: L) -> Volley<L> {
        self.spend(attacker, true.into())
    }

    fn tidy(duel: &Duel<Self>, both: &mut Duellists<One, Self>, after: Stretch) {
        tidy(duel, both);

        for fighter in both.iter_mut().filter(|_| after == Stretch::Round) {
            fighter.state.draws = Mask::nowhere();
            fighter.state.own.evades = Mask::nowhere();
        }
    }
}

impl Solvable for CtRound {
    fn numbers<L: Lanes>(fighter: &mut ct_round::Fighter<L>) -> impl Iterator<Item = &mut L> {
        let (shared, own) = numbers(fighter);
        shared.into_iter().chain([&mut own.morale, &mut own.this_round.moves])
    }

    fn truths<L: Lanes>(fighter: &mut ct_round::Fighter<L>) -> impl Iterator<Item = &mut Mask<L>> {
        let (shared, own) = truths(fighter);
        shared.into_iter().chain([
            &mut own.is_in_cover,
            &mut own.this_round.has_run,
            &mut own.fire.panic,
            &mut own.fire.aim,
        ])
    }

    fn attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        mut both: Duellists<L, Self>,
        moment: Moment<L>,
    ) -> Attack<L> {
        let volley = self.begin(&mut both[0], moment.action);
        Attack {
            blow: self.throw(table, moment.round, both.each_mut(), &volley, true.into()).blow,
            ..Attack::default()
        }
    }

    fn first_attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        [mut attacker, defender]: Duellists<L, Self>,
    ) -> Attack<L> {
        let moment = Moment { round: 1.into(), action: 1.into() };
        attacker.state.own.fire = self.firing(&self.ct.turn(&attacker, &[defender], alone(moment)));
        Solvable::attack(self, table, [attacker, defender], moment)
    }

    fn asks_more(&self) -> bool {
        true
    }
}

fn alone<L: Lanes>(Moment { round, action }: Moment<L>) -> ct::Moment<L> {
    ct::Moment { round, action, allies: 0.into() }
}

impl Turns for CtRound {
    const BY_INITIATIVE: bool = true;

    fn a_acts_first<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        both: Duellists<L, Self>,
        round: L,
    ) -> Mask<L> {
        let [a, b] = both.map(|mut fighter| self.initiative(table, round, &mut fighter, true.into()));
        initiative::place_among(table, a.is_ahead_of(b).number(), a.ties_with(b).number(), true.into()).is(1)
    }

    fn choose<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        both: &mut Duellists<L, Self>,
        side: Side,
        moment: Moment<L>,
    ) -> [Next<L>; 2] {
        let (fighter, &mut foe) = side.and_other(both);
        let Decision { intent, goes_on } =
            self.decide(table, &Habitual, alone(moment), fighter, &[foe], true.into());

        let mut next = [Next::default(); 2];
        next[side] = Next { attacks: intent.attacks, tries_again: goes_on };
        next
    }

    fn begin<L: Lanes>(&self, attacker: &mut ct_round::Fighter<L>, action: L) -> Volley<L> {
        self.spend(attacker, action, true.into())
    }

    fn tidy(duel: &Duel<Self>, both: &mut Duellists<One, Self>, after: Stretch) {
        tidy(duel, both);

        for fighter in both.iter_mut().filter(|_| after >= Stretch::Attack) {
            fighter.state.draws = Mask::nowhere();
            fighter.state.own.fire = Default::default();
            if after == Stretch::Round {
                fighter.state.own.this_round = Default::default();
            }
        }
    }
}
