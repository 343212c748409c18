//! A round of `ct-round` for teams: initiative, then segments until nobody has an action left.

use super::{Draws, Field, Intent, Tactics};
use crate::rules::combatant::Fire;
use crate::rules::ct::attack::{self, Order};
use crate::rules::ct::movement::{RUN, RUNS_TO_ESCAPE, Turn};
use crate::rules::ct::turn::{self, Place};
use crate::rules::event::Deed;
use crate::rules::{Event, One, Side};

impl Field<'_> {
    pub(super) fn segments<T: Draws>(&mut self, table: &mut T, tactics: &mut impl Tactics, round: i32) {
        self.throw_initiative(table, round);
        while !self.order.is_empty() {
            let mut kept = 0;
            for place in 0..self.order.len() {
                let seat = self.order[place].0;
                if self.members[seat].standing && self.take_turn(table, tactics, seat) {
                    self.order[kept] = self.order[place];
                    kept += 1;
                }
                if self.decided() {
                    return;
                }
            }
            self.order.truncate(kept);
        }
    }

    fn throw_initiative<T: Draws>(&mut self, table: &mut T, round: i32) {
        let rules = &self.case.rules;
        self.order.clear();
        for (seat, member) in self.members.iter_mut().enumerate().filter(|(_, member)| member.standing) {
            if round == 1 {
                turn::settle_morale(table, &mut member.fighter, true);
            }
            if rules.surprised(member.side, round) {
                continue;
            }
            member.turn = Turn::default();
            let initiative = turn::initiative(table, rules, &member.fighter, true);
            let place = Place { initiative, dex: member.fighter.sheet.body.dex };
            let (ahead, not_behind) = self.order.iter().fold((0, 0), |(ahead, not_behind), (_, other)| {
                (
                    ahead + usize::from(other.ahead_of(place)),
                    not_behind + usize::from(!place.ahead_of(*other)),
                )
            });
            self.order.insert(ahead + table.draw(not_behind - ahead + 1), (seat, place));
        }
    }

    /// His next action, if he passes its check. Returns whether he may try for another.
    #[inline]
    fn take_turn<T: Draws>(&mut self, table: &mut T, tactics: &mut impl Tactics, seat: usize) -> bool {
        let (rules, member) = (&self.case.rules, &mut self.members[seat]);
        let (who, number) = (member.fighter.who, member.turn.actions + 1);
        // Taking cover ends a round, so this is a later one.
        member.in_cover = false;
        if !turn::may_act(table, rules, &member.fighter, One(number), true) {
            return false;
        }
        let (intent, deed) = loop {
            let intent = tactics.choose(table, self, seat);
            let deed = match intent {
                Intent::EndRound => return false,
                Intent::Attack { fire, .. } => Deed::attack(who, fire == Fire::Panic, fire == Fire::Aim),
                Intent::Reload => Deed::Reload,
                Intent::Walk(_) => Deed::Walk,
                Intent::Run(_) | Intent::Flee => Deed::Run,
                Intent::TakeCover => Deed::TakeCover,
                Intent::Pass => Deed::Pass,
            };
            match self.members[seat].turn.take(deed) {
                Ok(()) => break (intent, deed),
                Err(refusal) => tactics.refused(seat, refusal),
            }
        };
        self.carry_out(table, seat, number, intent, deed);
        let (member, reloaded_to_aim) =
            (&self.members[seat], deed == Deed::Reload && number == 1 && turn::aims(who));
        !member.turn.over & !reloaded_to_aim & (number < member.most_actions)
    }

    #[inline]
    fn carry_out<T: Draws>(&mut self, table: &mut T, seat: usize, number: i32, intent: Intent, deed: Deed) {
        let (case, side) = (self.case, self.members[seat].side);
        let (foe, step) = match intent {
            Intent::Attack { foe, .. } => (Some(foe), 0),
            // An attack with an empty magazine is a reload, whoever it is meant for.
            Intent::Reload => (Some(self.seats(side.other()).start), 0),
            Intent::Walk(squares) | Intent::Run(squares) => (None, squares),
            Intent::Flee => (None, if side == Side::A { -RUN } else { RUN }),
            Intent::TakeCover | Intent::Pass | Intent::EndRound => (None, 0),
        };
        if let Some(foe) = foe {
            let (panic, aim, squares) =
                (deed == Deed::PanicFire, deed == Deed::AimedFire, self.squares_between(seat, foe));
            let order = Order { number: One(number), panic, aim, squares };
            return self.engage(seat, foe, |attacker, defender| {
                attack::attack(table, case, attacker, defender, &order, true);
                false
            });
        }
        let member = &mut self.members[seat];
        member.square += step;
        member.in_cover = intent == Intent::TakeCover;
        member.fleeing |= intent == Intent::Flee;
        member.runs_in_flight += i32::from(intent == Intent::Flee);
        member.fled = member.runs_in_flight == RUNS_TO_ESCAPE;
        let (fleeing, fled) = (member.fleeing, member.fled);
        table.tell(true, |_| {
            let foes = self.seats(side.other()).filter(|&foe| self.members[foe].standing);
            let nearest = foes.map(|foe| self.squares_between(seat, foe)).min().unwrap_or(0);
            Event::Manoeuvre { who: seat, number, deed, squares: step.abs(), nearest, fleeing }
        });
        if fled {
            table.tell(true, |_| Event::Fled { who: seat });
            self.remove(seat);
        }
    }
}
