//! A round of either CT method, exactly.

use super::bodies::{DOWN, Hit, Hits};
use super::grid::Grid;
use super::odds::Odds;
use super::referee::{Referee, Seen};
use super::split::{Numbered, Share, Split};
use super::{Attack, Counters, Duel, Key, Rounds, Solution, Solver, Stack, Start};
use crate::engine::Halt;
use crate::rules::combatant::Characteristic::End;
use crate::rules::ground::Distance;
use crate::rules::methods::Round;
use crate::rules::methods::ct::attack::{self, Order, Volley};
use crate::rules::methods::ct::magazine;
use crate::rules::methods::ct_round::{actions, initiative};
use crate::rules::quality::Party;
use crate::rules::{Combatant, Fighter, One, Rules, Side};

/// Where the two kinds of round differ.
struct Turns {
    /// Initiative orders the actions, and the fight can end after any of them.
    by_initiative: bool,
    /// The most actions that he takes in a round.
    most_actions: fn(&Rules, &Combatant) -> i32,
    order: fn(&Fighter<One>, One, Distance<One>) -> Order<One>,
}

const IN_SEGMENTS: Turns = Turns {
    by_initiative: true,
    most_actions: |rules, who| if who.aims() { 1 } else { actions::most(rules, who) },
    order: actions::habitual_order,
};

const AT_ONCE: Turns = Turns {
    by_initiative: false,
    most_actions: |_, _| 1,
    order: |_, number, distance| Order::plain(number, distance),
};

pub const SEGMENTS: Solver = Solver {
    starts: morales,
    most_keys: |duel, _, _| most_keys(duel),
    rounds: |duel, halt| Actions::boxed(duel, halt, IN_SEGMENTS),
    first_hit: |referee| first_hit(referee, IN_SEGMENTS),
};

pub const ALL_AT_ONCE: Solver = Solver {
    starts: |duel| vec![Start { opener: Side::A, key: duel.fresh_key(), chance: 1.0 }],
    most_keys: |_, _, _| 1.0,
    rounds: |duel, halt| Actions::boxed(duel, halt, AT_ONCE),
    first_hit: |referee| first_hit(referee, AT_ONCE),
};

/// Every pair of Morale scores that the fight can start with.
fn morales(duel: &Duel) -> Vec<Start> {
    let matters = duel.case.rules.ct_round.morale_penalty > 0;
    let odds = Odds::of(|table| {
        duel.fighters(duel.fresh_key(), [DOWN; 2]).map(|mut fighter| {
            initiative::settle_morale(table, &mut fighter, matters);
            fighter.sheet().counters
        })
    });

    odds.0.into_iter().map(|(key, chance)| Start { opener: Side::A, key, chance }).collect()
}

fn most_keys(duel: &Duel) -> f64 {
    let [a, b] = duel.who.map(|who| match who.weapon.is_melee() {
        _ if !duel.case.in_reach(who) => 1,
        true => who.current[End] + 1,
        false => magazine(duel.case, who).map_or(1, |pulls| pulls + 1),
    });

    // Within a round, states also differ in who acts first and who may still act.
    f64::from(a * b) * 3.0
}

impl Turns {
    /// Action `number` of `attacker`, who then has spent its blow or its pulls.
    fn begin(&self, referee: &Referee, attacker: &mut Fighter<One>, number: i32) -> Volley<One> {
        let order = (self.order)(attacker, One(number), Distance::Fixed(referee.case.distance));
        attack::begin(referee.case, attacker, &order, true)
    }

    /// What one attack throw of that action leads to, when `side` makes it in `round`.
    fn shot<'a>(&self, referee: &'a Referee, action: Action, fighters: [Fighter<'a, One>; 2]) -> Attack<'a> {
        let Action { side, number, round } = action;
        let volley = self.begin(referee, &mut { fighters[side] }, number);

        Box::new(move |table| {
            let shot =
                volley.throw(table, referee.scene(round), [&fighters[side], &fighters[side.other()]], true);
            shot.hit.then(|| referee.hit(table, side.other(), shot.damage))
        })
    }
}

#[derive(Clone, Copy)]
struct Action {
    side: Side,
    /// Which of his actions in the round it is.
    number: i32,
    round: i32,
}

fn first_hit<'a>(referee: &'a Referee<'a>, turns: Turns) -> Attack<'a> {
    turns.shot(
        referee,
        Action { side: Side::A, number: 1, round: 1 },
        Fighter::first_of_each_side(referee.case),
    )
}

/// The odds of an attack throw, with each chance as its bits so that they can be compared.
type Shots = Vec<(Option<Hit>, u64)>;

/// What states differ in within a round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Midround {
    key: Key,
    /// Whether each side may still try for an action.
    trying: [bool; 2],
}

struct Actions<'a> {
    duel: &'a Duel<'a>,
    halt: &'a Halt,
    turns: Turns,
    initiatives: Split<([One; 3], Seen), bool>,
    checks: Split<Option<[One; 2]>, bool>,
    throws: Split<(Option<Volley<One>>, Seen), Option<Hit>>,
    /// Where all act at once, formulas see the bodies that the round began with, which its blows then change.
    /// So the states are first shared out by the odds of each side's throws.
    foreseen: Split<(Volley<One>, Seen), [Option<usize>; 2]>,
    shots: Numbered<Shots>,
    /// Each side's place in `shots`, for the share that is being played.
    known: [Option<usize>; 2],
    hits: Hits,
}

impl Rounds for Actions<'_> {
    fn play(&mut self, stack: Stack<Key>, round: Round, solution: &mut Solution) -> Stack<Key> {
        let mut after = Stack::new();
        let must_foresee = Side::ALL.map(|side| self.must_foresee(side));

        if must_foresee == [false; 2] {
            self.play_out(stack, round.number, &mut after, solution);
        } else {
            for (key, grid) in stack.0 {
                for share in self.foresee(key, round.number, must_foresee) {
                    let grid = share.of(&grid);
                    if !grid.is_empty() && !self.halt.asked() {
                        self.known = share.outcome;
                        self.play_out(Stack([(key, grid)].into()), round.number, &mut after, solution);
                    }
                }
            }
        }

        after.settle(round.number, solution);
        after
    }
}

impl<'a> Actions<'a> {
    fn boxed(duel: &'a Duel<'a>, halt: &'a Halt, turns: Turns) -> Box<dyn Rounds + 'a> {
        Box::new(Actions {
            duel,
            halt,
            turns,
            initiatives: Split::default(),
            checks: Split::default(),
            throws: Split::default(),
            foreseen: Split::default(),
            shots: Numbered::default(),
            known: [None; 2],
            hits: Hits::default(),
        })
    }

    /// Whether the formulas of an attack by `side` read a body that an earlier blow of the round may have changed.
    /// Side a's blows land first.
    fn must_foresee(&self, side: Side) -> bool {
        let Duel { referee, who, .. } = self.duel;
        let is_struck_first = side == Side::B && referee.reads_wounds_of(Party::Striker);
        let fires_bursts = who[side].weapon.throws > 1 && referee.reads_wounds_of(Party::Victim);

        !self.turns.by_initiative && (is_struck_first || fires_bursts)
    }

    fn foresee(&mut self, key: Key, round: i32, sides: [bool; 2]) -> Vec<Share<[Option<usize>; 2]>> {
        let Actions { duel, turns, shots, .. } = self;
        let referee = &duel.referee;
        let class = |_, fighter: &Fighter<One>| {
            (turns.begin(referee, &mut { *fighter }, 1), referee.seen(&referee.of_attack, fighter, round))
        };

        self.foreseen.shares(duel, key, class, |fighters| {
            Odds::certain(Side::ALL.map(|side| {
                let odds = sides[side]
                    .then(|| Odds::of(turns.shot(referee, Action { side, number: 1, round }, fighters)))?;
                Some(shots.number(odds.0.into_iter().map(|(hit, chance)| (hit, chance.to_bits())).collect()))
            }))
        })
    }

    /// Adds to `after` what every action of `round` makes of the states in `stack`.
    fn play_out(&mut self, stack: Stack<Key>, round: i32, after: &mut Stack<Key>, solution: &mut Solution) {
        let Duel { case, who, .. } = *self.duel;
        let attacks = |side: Side| !case.rules.surprised(side, round) && case.in_reach(who[side]);
        let most = Side::ALL
            .map(|side| if attacks(side) { (self.turns.most_actions)(&case.rules, who[side]) } else { 0 });
        let by_opener = self.by_opener(stack, round, most.map(|most| most > 0));

        for (mut stack, opener) in by_opener.into_iter().zip(Side::ALL) {
            for number in 1..=most[Side::A].max(most[Side::B]) {
                for side in [opener, opener.other()] {
                    stack = self.action(stack, Action { side, number, round }, number < most[side]);
                    if self.turns.by_initiative {
                        stack.settle(round, solution);
                    }
                }

                for (done, grid) in stack.0.extract_if(.., |state, _| state.trying == [false; 2]) {
                    after.add(done.key, grid);
                }
            }

            stack.0.into_iter().for_each(|(state, grid)| after.add(state.key, grid));
        }
    }

    /// The states in which each side acts first.
    fn by_opener(&mut self, stack: Stack<Key>, round: i32, trying: [bool; 2]) -> [Stack<Midround>; 2] {
        let referee = &self.duel.referee;
        let class = |_, fighter: &Fighter<One>| {
            let by_rules =
                [fighter.wounded_characteristics(), fighter.body().dex, fighter.sheet().counters.morale];
            (by_rules, referee.seen(&referee.of_initiative, fighter, round))
        };
        let a_acts_first = |fighters: [Fighter<One>; 2]| {
            Odds::of(|table| {
                let [a, b] = fighters
                    .each_ref()
                    .map(|fighter| initiative::throw(table, referee.scene(round), fighter, true));
                let [ahead, equal] = [a.ahead_of(b), a.ties_with(b)].map(|truth| One(truth.into()));
                initiative::place_among(table, ahead, equal, true) == One(1)
            })
        };

        let mut by_opener = [Stack::new(), Stack::new()];
        for (key, grid) in stack.0 {
            if !self.turns.by_initiative {
                by_opener[Side::A].add(Midround { key, trying }, grid);
                continue;
            }

            for share in self.initiatives.shares(self.duel, key, class, a_acts_first) {
                let opener = if share.outcome { Side::A } else { Side::B };
                by_opener[opener].add(Midround { key, trying }, share.of(&grid));
            }
        }

        by_opener
    }

    /// An action, after which he may try for `more` if he passes its check.
    fn action(&mut self, stack: Stack<Midround>, action: Action, more: bool) -> Stack<Midround> {
        let Action { side, number, .. } = action;
        let rules = &self.duel.case.rules;
        let class = |of, fighter: &Fighter<One>| {
            (of == side).then(|| [One(number), actions::check_score(rules, fighter)])
        };
        let passes = |fighters: [Fighter<One>; 2]| {
            Odds::of(|table| actions::may_act(table, rules, &fighters[side], One(number), true))
        };

        let mut after = Stack::new();
        for (before, grid) in stack.0.into_iter().take_while(|_| !self.halt.asked()) {
            if !before.trying[side] {
                after.add(before, grid);
                continue;
            }

            for share in self.checks.shares(self.duel, before.key, class, passes) {
                let mut grid = share.of(&grid);
                if grid.is_empty() {
                    continue;
                }

                let mut state = before;
                state.trying[side] = share.outcome && more;
                if share.outcome {
                    (state.key[side], grid) = self.attack(before.key, grid, action);
                }
                after.add(state, grid);
            }
        }

        after
    }

    /// What one throw of an attack leads to, in each state of `grid`.
    fn shots(&mut self, key: Key, grid: &Grid, action: Action) -> Vec<Share<Option<Hit>>> {
        if let Some(known) = self.known[action.side] {
            let share = |(hit, bits): &(Option<Hit>, u64)| {
                Share::everywhere(hit.clone(), f64::from_bits(*bits), grid)
            };
            return self.shots.list[known].iter().map(share).collect();
        }

        let Actions { duel, turns, .. } = self;
        let referee = &duel.referee;
        let class = |of, fighter: &Fighter<One>| {
            let volley = (of == action.side).then(|| turns.begin(referee, &mut { *fighter }, action.number));
            (volley, referee.seen(&referee.of_attack, fighter, action.round))
        };
        self.throws.shares(duel, key, class, |fighters| Odds::of(turns.shot(referee, action, fighters)))
    }

    /// The attacker's counters and the bodies, after an attack.
    fn attack(&mut self, key: Key, mut grid: Grid, action: Action) -> (Counters, Grid) {
        let duel = self.duel;
        let side = action.side;
        let shares = self.shots(key, &grid, action);

        // What an action spends, and so its number of throws, does not depend on wounds.
        let spending = |body| {
            let mut attacker = duel.fighter(side, key[side], body);
            let throws = self.turns.begin(&duel.referee, &mut attacker, action.number).throws;
            (Counters { taken: One(0), ..attacker.sheet().counters }, throws)
        };
        let (counters, throws) = spending(DOWN);
        if duel.audited {
            assert!((0..duel.bodies[side].list.len()).all(|body| spending(body) == (counters, throws)));
        }

        for _ in 0..throws.0 {
            let mut after = grid.empty_like();
            for share in &shares {
                match &share.outcome {
                    None => share.add_to(&mut after, &grid),
                    Some(hit) => after.add(&self.hits.land(duel, hit, share.of(&grid))[0]),
                }
            }
            grid = after;
        }

        (counters, grid)
    }
}
