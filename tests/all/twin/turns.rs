//! The twin's CT rounds for those who move and choose.

use fracas::internal::rules::Fire;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::teams::Fight;
use super::{DEX, ct};

impl Fight<'_, '_> {
    fn advance(&mut self, me: usize, squares: i32) {
        let member = &mut self.members[me];
        member.square += [squares, -squares][member.side];
        member.runs_in_flight += i32::from(member.flees);
    }

    /// Returns whether he ran.
    fn book_move(&mut self, me: usize) -> bool {
        let walk = self.case.rules.ct_book.walk_squares;
        if self.members[me].flees {
            self.advance(me, -2 * walk);
            return true;
        }
        let Some(foe) = self.nearest(me) else { return false };

        let (man, wish) = (self.members[me].man, self.wish(me, 1));
        let after_a_walk = self.apart(me, foe) - walk;
        let runs = wish > walk && man.carried().all(|place| man.with(place).range_dm(after_a_walk).is_none());

        self.advance(me, wish.clamp(-walk, if runs { 2 * walk } else { walk }));
        runs
    }

    pub(super) fn book_round(&mut self, round: i32) {
        let rules = &self.case.rules;
        let first = self.dice.0.random_range(0..2);
        let mut acting = [self.acting(first, round), self.acting(1 - first, round)].concat();
        acting.retain(|&me| self.keeps_turn(me));

        for &me in &acting {
            self.asks_flee(me);
            self.members[me].man.evades = !self.members[me].flees && self.chooses(me, "evade", 1, false);
        }

        acting.retain(|&me| {
            let ran = !self.members[me].man.evades && self.book_move(me);
            self.members[me].man.fatigue += i32::from(ran);
            !ran
        });

        let mut picked = Vec::new();
        for &me in &acting {
            if let Some(foe) = self.target(me).filter(|_| !self.members[me].man.evades) {
                picked.push((me, foe, self.weapon_for(me, foe, 1)));
            }
        }
        picked.iter().for_each(|&(me, _, place)| self.takes_up(me, place));

        for &me in &acting {
            let man = &mut self.members[me].man;
            if man.empty(rules) {
                (man.pulls_spent, man.evades) = (0, true);
            }
        }

        self.count_heads();
        self.members.iter_mut().for_each(|member| member.man.as_round_began = Some(member.man.health()));
        for (me, foe, _) in picked {
            let squares = self.apart(me, foe);
            if !self.members[me].man.evades {
                self.engage(me, foe, |[me, foe], dice| {
                    let range_dm = me.range_dm(squares).unwrap();
                    ct::book_attack(rules, (me, foe), squares, range_dm, dice)
                });
            }
        }

        for member in &mut self.members {
            (member.man.as_round_began, member.man.evades) = (None, false);
        }
    }

    pub(super) fn segments(&mut self, round: i32) {
        let rules = &self.case.rules;
        let mut order = Vec::new();
        self.count_heads();

        for me in [self.acting(0, round), self.acting(1, round)].concat() {
            let member = &mut self.members[me];
            (member.moves, member.ran) = (0, false);
            order.push(((member.man.initiative(rules, self.dice), -member.man.stats[DEX]), me));
        }

        order.shuffle(&mut self.dice.0);
        order.sort_by_key(|&(place, _)| place);
        let mut number = 0;

        while !order.is_empty() {
            number += 1;
            order.retain(|&(_, me)| {
                self.members[me].in_cover = false;
                let man = self.members[me].man;
                self.beaten() == [false; 2]
                    && self.members[me].stands()
                    && man.passes_check(rules, number, self.dice)
                    && self.keeps_turn(me)
                    && self.act(me, number)
                    && man.wants_more(rules, number)
            });
        }
    }

    fn go(&mut self, me: usize, squares: i32, run: bool) {
        self.advance(me, squares);

        let member = &mut self.members[me];
        (member.moves, member.ran) = (member.moves + 1, run);
    }

    /// Returns whether his round goes on.
    fn act(&mut self, me: usize, number: i32) -> bool {
        if number == 1 {
            self.asks_flee(me);
        }

        let member = self.members[me];
        if member.flees {
            self.go(me, -8, true);
            return true;
        }
        if !member.ran && self.chooses(me, "cover", number, false) {
            self.members[me].in_cover = true;
            return false;
        }

        let wish = if member.moves < 2 { self.wish(me, number) } else { 0 };
        if wish != 0 {
            let run = member.ran || number == 1 && wish > 8;
            let most = if run { 8 } else { 4 };
            self.go(me, wish.clamp(-most, most), run);
            return true;
        }

        !member.ran && self.attack_or_reload(me, number)
    }

    /// Returns whether his round goes on.
    fn attack_or_reload(&mut self, me: usize, number: i32) -> bool {
        let rules = &self.case.rules;
        let target = self.target(me);
        if let Some(foe) = target {
            let place = self.weapon_for(me, foe, number);
            self.takes_up(me, place);
        }

        let man = self.members[me].man;
        let usual = man.usual_fire(number);
        let fire = match () {
            _ if man.melee() => Fire::Snap,
            _ if number == 1 && self.chooses(me, "aim", number, usual == Fire::Aim) => Fire::Aim,
            _ if self.chooses(me, "panic", number, usual == Fire::Panic) => Fire::Panic,
            _ => Fire::Snap,
        };

        if man.empty(rules) {
            self.members[me].man.pulls_spent = 0;
        } else if let Some(foe) = target {
            let squares = self.apart(me, foe);
            let range_dm = man.range_dm(squares).unwrap();
            self.count_heads();
            self.engage(me, foe, |[me, foe], dice| {
                ct::attack(rules, (me, foe), squares, range_dm, number, fire, dice)
            });
        } else {
            return true;
        }
        fire != Fire::Aim
    }
}
