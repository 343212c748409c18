//! The twin's team fights: lists, sorts and filters, with no thought of speed.

use fracas::internal::rules::{Case, First, Method, Refresh, Rout, Surprise, Target};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::qualities::{STRIKER, Snapshot, Throw};
use super::tactics::Habit;
use super::{Dice, Man, Written, armor_dms, command, kb3};

#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub man: Man<'a>,
    pub side: usize,
    pub square: i32,
    pub best_range: usize,
    pub habit: Habit,
    pub in_cover: bool,
    pub flees: bool,
    pub runs_in_flight: i32,
    pub moves: i32,
    pub ran: bool,
    pub dealt: i32,
    pub lost: i32,
}

impl<'a> Member<'a> {
    pub fn new(man: Man<'a>, side: usize, distance: i32) -> Self {
        Member {
            man: Man { as_fight_began: man.stats, as_round_began: None, stunned: false, ..man },
            side,
            square: [0, distance][side],
            best_range: 0,
            habit: Habit::Stand,
            in_cover: false,
            flees: false,
            runs_in_flight: 0,
            moves: 0,
            ran: false,
            dealt: 0,
            lost: 0,
        }
    }

    pub fn stands(&self) -> bool {
        !self.man.down && self.runs_in_flight < 2
    }

    /// What `weakest` and `strongest` go by.
    fn strength(&self) -> i32 {
        self.man.who.hits.map_or(self.man.points(), |hits| hits.unconscious - self.man.taken)
    }

    /// In the order of members.csv: unhurt, wounded, unconscious, serious, dead, fled.
    pub fn fate(&self) -> usize {
        match self.stands() {
            true => usize::from(self.man.wounds() > 0),
            false if self.man.down => 2 + self.man.harm(),
            false => 5,
        }
    }
}

impl Man<'_> {
    /// Those that he has left to lose.
    pub(super) fn points(&self) -> i32 {
        self.who.hits.map_or(self.stats.iter().sum(), |hits| hits.unconscious + hits.further - self.taken)
    }
}

pub(super) struct Fight<'a, 'd> {
    pub case: &'a Case,
    pub distance: i32,
    pub surprise: Surprise,
    pub members: Vec<Member<'a>>,
    /// The party has fought no other.
    pub is_first: bool,
    pub routed: [bool; 2],
    pub dice: &'d mut Dice,
}

impl<'a> Fight<'a, '_> {
    pub fn standing(&self, side: usize) -> Vec<usize> {
        (0..self.members.len())
            .filter(|&at| self.members[at].side == side && self.members[at].stands())
            .collect()
    }

    pub fn foes_of(&self, me: usize) -> Vec<usize> {
        self.standing(1 - self.members[me].side)
    }

    pub fn beaten(&self) -> [bool; 2] {
        [0, 1].map(|side| !self.members.iter().any(|member| member.side == side && member.stands()))
    }

    /// Those of `side` who take a turn in `round`.
    pub fn acting(&self, side: usize, round: i32) -> Vec<usize> {
        self.standing(side).into_iter().filter(|&at| round > 1 || !self.members[at].man.surprised).collect()
    }

    pub fn keeps_turn(&mut self, me: usize) -> bool {
        !std::mem::take(&mut self.members[me].man.stunned)
    }

    pub fn apart(&self, me: usize, foe: usize) -> i32 {
        (self.members[me].square - self.members[foe].square).abs()
    }

    fn lowest(&mut self, mut ranked: Vec<(i32, usize)>) -> Option<usize> {
        let lowest = ranked.iter().min()?.0;
        ranked.retain(|&(rank, _)| rank == lowest);
        Some(ranked.choose(&mut self.dice.0)?.1)
    }

    fn is_kb3(&self) -> bool {
        matches!(self.case.method, Method::Kb3Quick | Method::Kb3Pools)
    }

    pub fn target(&mut self, me: usize) -> Option<usize> {
        let man = self.members[me].man;
        let mut foes = self.foes_of(me);
        foes.retain(|&foe| self.is_kb3() || !self.candidates(me, foe).is_empty());

        let rank = |foe: usize| match man.who.habits.target {
            Target::Nearest => self.apart(me, foe),
            Target::Weakest => self.members[foe].strength(),
            Target::Strongest => -self.members[foe].strength(),
            Target::Random => 0,
        };

        self.lowest(foes.into_iter().map(|foe| (rank(foe), foe)).collect())
    }

    /// Notes who stands, for formulas to see.
    pub fn count_heads(&mut self) {
        let standing = [0, 1].map(|side| self.standing(side).len() as i32);
        for Member { man, side, .. } in &mut self.members {
            (man.allies, man.foes) = (standing[*side] - 1, standing[1 - *side]);
        }
    }

    /// All who stand lose their points at once, and then their counters change.
    fn close_round(&mut self) {
        for is_loss in [true, false] {
            self.count_heads();

            for Member { man, lost, .. } in self.members.iter_mut().filter(|member| member.stands()) {
                let Some(seen) = Snapshot::of(man, man, 0, Throw::default()) else { continue };
                if is_loss {
                    let (before, points) = (man.points(), seen.sum("loses", STRIKER, man, self.dice).max(0));
                    man.suffer(&self.case.rules, false, &[points], 0, self.dice);
                    *lost += before - man.points();
                } else {
                    seen.change(&[("after-round", STRIKER)], &mut [man], self.dice);
                }
            }
        }
    }

    fn start_counters(&mut self, refresh: Refresh, sides: &[usize]) {
        for member in self.members.iter_mut().filter(|member| member.stands() && sides.contains(&member.side))
        {
            member.man.start_counters(refresh, self.dice);
        }
    }

    /// Makes a duel of two members for as long as `attack` lasts.
    pub fn engage(&mut self, me: usize, foe: usize, attack: impl FnOnce(&mut [Man<'a>; 2], &mut Dice)) {
        let mut men = [(me, foe), (foe, me)].map(|(one, other)| {
            let man = self.members[one].man;
            Man { armor_dms: armor_dms(self.case, man.weapon, self.members[other].man.who), ..man }
        });

        attack(&mut men, self.dice);

        for (man, (hurt, by)) in men.into_iter().zip([(me, foe), (foe, me)]) {
            let points = self.members[hurt].man.points() - man.points();
            self.members[by].dealt += points;
            self.members[hurt].lost += points;
            self.members[hurt].man = man;
        }
    }

    fn kb3_round<const POOLS: bool>(&mut self, first: usize, round: i32) {
        let rules = &self.case.rules;
        for member in self.members.iter_mut().filter(|_| POOLS && round > 1) {
            member.man.catch_breath(rules);
        }

        for me in [self.acting(first, round), self.acting(1 - first, round)].concat() {
            if self.members[me].stands()
                && self.keeps_turn(me)
                && let Some(foe) = self.target(me)
            {
                self.count_heads();
                self.engage(me, foe, |men, dice| {
                    let choices = men.map(|man| Written(&man.who.strategy.name));
                    kb3::exchange::<POOLS>(rules, round, men, 0, &choices, dice)
                });
            }
        }
    }

    fn throw_for_rout(&mut self, began: &[Vec<usize>; 2]) {
        let rules = &self.case.rules;

        self.routed = [0, 1].map(|side| {
            let members: Vec<_> = began[side].iter().map(|&at| self.members[at]).collect();
            [Rout::Both, [Rout::A, Rout::B][side]].contains(&rules.rout)
                && command::breaks(&members, rules.rout_on, self.dice)
        });
        for member in self.members.iter_mut().filter(|member| self.routed[member.side]) {
            member.runs_in_flight = 2;
        }
    }

    /// The round that decides the fight, if one does.
    pub fn fight(&mut self) -> Option<i32> {
        let began = [0, 1].map(|side| self.standing(side));
        let side = |side: usize| began[side].iter().map(|&at| self.members[at].man.who);
        let surprised = command::surprised(self.surprise, side, self.dice);
        self.members.iter_mut().for_each(|member| member.man.surprised = surprised[member.side]);

        let first = match self.case.rules.kb3.first {
            First::Random => self.dice.0.random_range(0..2),
            side => usize::from(side == First::B),
        };

        for me in began.concat() {
            match self.is_kb3() {
                true => self.members[me].man = self.members[me].man.with_best_skilled(),
                false => self.sizes_up(me),
            }
        }

        self.start_counters(Refresh::Fight, &[0, 1]);
        self.start_counters(Refresh::Never, if self.is_first { &[0, 1] } else { &[1] });

        self.members.iter_mut().for_each(|member| member.man.settle_morale(self.dice));
        (1..=self.case.rules.max_rounds).find(|&round| {
            self.members.iter_mut().for_each(|member| member.man.round = round);
            self.start_counters(Refresh::Round, &[0, 1]);

            match self.case.method {
                Method::Kb3Quick => self.kb3_round::<false>(first, round),
                Method::Kb3Pools => self.kb3_round::<true>(first, round),
                Method::CtBook => self.book_round(round),
                Method::CtRound => self.segments(round),
            }

            if self.beaten() == [false; 2] {
                self.close_round();
            }
            if self.case.rules.rout != Rout::None && self.beaten() == [false; 2] {
                self.throw_for_rout(&began);
            }
            self.beaten() != [false; 2]
        })
    }
}
