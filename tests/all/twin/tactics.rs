//! The twin's tactics: what a man chooses, and what he does with none.

use super::teams::Fight;
use super::{BAND_EDGES, band};

const NEAR_EDGES: [i32; 5] = [0, 1, 4, 34, 167];

/// What one with no tactic does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Habit {
    Stand,
    Charge,
    Skirmish,
}

impl Fight<'_, '_> {
    pub(super) fn nearest(&self, me: usize) -> Option<usize> {
        self.foes_of(me).into_iter().min_by_key(|&foe| self.apart(me, foe))
    }

    /// What his tactic says for `key` at action `number`, if it says anything.
    pub(super) fn asks(&mut self, me: usize, key: &str, number: i32) -> Option<i32> {
        let member = self.members[me];
        let (_, formula) = member.man.holds.tactic.iter().find(|(its_key, _)| its_key == key)?;

        let nearest = self.nearest(me).unwrap();
        let (man, foe, distance) = (member.man, self.members[nearest].man, self.apart(me, nearest));
        let [ours, foes] = [member.side, 1 - member.side].map(|side| self.standing(side).len() as i32);
        let is_empty = man.empty(&self.case.rules);

        let named = |name: &str| match name {
            "round" => man.round,
            "action" => number,
            "distance" => distance,
            "range" => band(distance) as i32,
            "best_range" => member.best_range as i32,
            "melee" => man.melee().into(),
            "foe_melee" => foe.melee().into(),
            "empty" => is_empty.into(),
            "allies" => ours - 1,
            "foes" => foes,
            _ if let Some(name) = name.strip_prefix("foe_") => foe.named(name),
            _ => man.named(name),
        };
        Some(formula.value(&named, self.dice) as i32)
    }

    pub(super) fn chooses(&mut self, me: usize, key: &str, number: i32, usual: bool) -> bool {
        self.asks(me, key, number).map_or(usual, |answer| answer == 1)
    }

    pub(super) fn asks_flee(&mut self, me: usize) {
        let man = self.members[me].man;
        let has_had_enough = man.who.habits.ct.flee_at.is_some_and(|wounds| man.wounds() >= wounds);
        self.members[me].flees |= self.chooses(me, "flee", 1, has_had_enough);
    }

    fn is_useless(&self, me: usize) -> bool {
        let has_worth = |foe: usize| {
            self.members[me]
                .man
                .with_best(self.case, &self.members[foe].man, band(self.apart(me, foe)))
                .is_some()
        };
        !self.foes_of(me).into_iter().any(has_worth)
    }

    fn finds_himself_badly_placed(&mut self, me: usize) {
        let range = band(self.apart(me, self.nearest(me).unwrap()));
        let member = &mut self.members[me];

        if member.habit == Habit::Stand && member.best_range != range {
            member.habit = if member.best_range < range { Habit::Charge } else { Habit::Skirmish };
        }
    }

    /// As the fight begins.
    pub(super) fn sizes_up(&mut self, me: usize) {
        let (case, start) = (self.case, band(self.distance));
        let (man, foe) = (self.members[me].man, self.members[self.foes_of(me)[0]].man);
        let main = man.with_main(case, &foe);
        let held = man.with_best(case, &foe, start).unwrap_or(main);

        self.members[me].man = held;
        self.members[me].best_range = main.best_range();

        let is_far_better =
            main.worth(case, &foe, main.best_range(), 0) > 2 * held.worth(case, &foe, start, 0);
        if self.is_useless(me) || man.carried().len() > 1 && start <= 2 && is_far_better {
            self.finds_himself_badly_placed(me);
        }
    }

    /// The squares that he wants to advance, or below 0 to retreat.
    pub(super) fn wish(&mut self, me: usize, number: i32) -> i32 {
        if self.is_useless(me) {
            self.finds_himself_badly_placed(me);
        }

        let member = self.members[me];
        let best = member.best_range as i32;
        let [close_to, open_to] = match member.habit {
            _ if member.man.who.tactic.is_some() => [
                self.asks(me, "close-to", number).unwrap_or(5),
                self.asks(me, "open-to", number).unwrap_or(0),
            ],
            Habit::Stand => [5, 0],
            Habit::Charge => [best, 0],
            Habit::Skirmish => [best, best],
        };

        let squares = self.apart(me, self.nearest(me).unwrap());
        match BAND_EDGES.get(close_to.max(0) as usize) {
            Some(edge) if squares > *edge => squares - edge,
            _ => (squares - NEAR_EDGES[open_to.clamp(0, 4) as usize]).min(0),
        }
    }

    pub(super) fn candidates(&self, me: usize, foe: usize) -> Vec<usize> {
        let other = &self.members[foe];
        self.members[me].man.candidates(self.case, &other.man, band(self.apart(me, foe)), other.in_cover)
    }

    pub(super) fn weapon_for(&mut self, me: usize, foe: usize, number: i32) -> usize {
        let man = self.members[me].man;
        let candidates = self.candidates(me, foe);
        let by_worth =
            man.by_worth(self.case, &self.members[foe].man, band(self.apart(me, foe)), &candidates);

        let mut uses =
            |place| self.chooses(me, &format!("use.{}", man.with(place).weapon.name), number, false);
        candidates.into_iter().find(|&place| uses(place)).unwrap_or(by_worth)
    }

    pub(super) fn takes_up(&mut self, me: usize, place: usize) {
        let man = &mut self.members[me].man;
        let draws = place != man.place;

        *man = man.with(place);
        man.hindrance = if draws { man.draw_dm(self.case) } else { 0 };
    }
}
