//! Perfect play with pools: the best block and re-roll in every state, by backward induction.
//!
//! The player is always side b here, so that his blows move the rows of a grid and his choices differ
//! along them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use itertools::iproduct;
use rustc_hash::FxHashMap;

use super::combinations::{self, Combination};
use super::duel::{Counters, Key, attacker_first};
use super::duel_rules::{Attack, Hit, Moment, Solvable};
use super::grid::{DOWN, Grid, add_scaled};
use super::hits::Hits;
use super::kb3::{Clashed, Rerolling};
use super::kb3_turns::{Duel, Turn};
use super::odds::Odds;
use super::reach::Reachable;
use super::reading::reading;
use super::rounds::Start;
use super::solution::{Allowance, Unsolved, within_memory};
use super::split::Split;
use crate::lanes::{Carried, Lanes, One};
use crate::order::Order;
use crate::rules::character::strategy::{NEVER, NamedStrategy};
use crate::rules::fight::Wound;
use crate::rules::methods::kb3::pools::Pools;
use crate::rules::methods::kb3::{Fighter, Kb3};
use crate::rules::table::Tabletop;
use crate::rules::{Case, Side};

const PLAYER: Side = Side::B;

/// The score of `side` when he plays perfectly against his foe's strategy: wins, and half of the stalemates.
/// He knows how both have been rolled up.
pub fn perfect_score(case: &Case, side: Side, allowance: Allowance) -> Result<f64, Unsolved> {
    let score = |duel: &Combination<Case>| {
        let advance = |share| (allowance.advance)(share * duel.chance);
        Ok(duel.chance * in_fixed_duel(&duel.outcome, side, Allowance { advance: &advance, ..allowance })?)
    };
    combinations::all(case)?.iter().map(score).sum()
}

fn in_fixed_duel(case: &Case, side: Side, allowance: Allowance) -> Result<f64, Unsolved> {
    let mut case = if side == PLAYER { case.clone() } else { case.swapped() };
    case.sides[PLAYER][0].strategy = NamedStrategy::sound(["blocks", "true", "false"]).into();
    let duel = Duel::new(&case, Some(PLAYER), allowance.memory)?;

    let passive = case.with_each(PLAYER, |who| who.strategy = NamedStrategy::sound(NEVER).into());
    let (passive, field) = passive.stage::<One, Kb3>().opened();
    let passive = Passive { book: passive, strategies: field.map(|team| team.members[0].state.strategy.0) };

    let either_way = |side| {
        reading(&duel.rules, side, |table, fighters, moment| {
            let attacks = [
                passive.attack(table, side, fighters, moment),
                duel.rules.book.attack(table, attacker_first(side, fighters), moment),
            ];
            attacks.map(|attack| duel.rules.trimmed(attack)).numbers()
        })
    };

    let scores = within_memory(&duel.starts(), duel.bytes, allowance.memory, |&start| {
        let mut player = Player {
            duel: &duel,
            pools: duel.pools().expect("only pools are played"),
            passive: &passive,
            clashes: Side::ALL.map(|side| Split::new(&duel, either_way(side))),
            rerolling: Rerolling::default(),
            hits: Hits::default(),
            trees: FxHashMap::default(),
        };

        Ok(start.chance * player.worth_from(start, allowance)?[&start.key].row(DOWN)[DOWN])
    });

    scores.into_iter().sum()
}

/// The same fight, where the player lets every hit through.
struct Passive {
    book: Kb3,
    /// The place of each side's strategy in that rulebook.
    strategies: [i32; 2],
}

impl Passive {
    fn attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        side: Side,
        mut fighters: [Fighter<L>; 2],
        moment: Moment<L>,
    ) -> Attack<L> {
        fighters
            .iter_mut()
            .zip(self.strategies)
            .for_each(|(fighter, place)| fighter.state.strategy = place.into());
        self.book.attack(table, attacker_first(side, fighters), moment)
    }
}

/// What each state is worth to the player.
type Worth = BTreeMap<Key, Grid>;

/// A blow after some of its dice. He cannot see where random wounds will fall, so a node is all that he
/// knows: the odds of what the dice so far will do.
enum Node {
    Landed(Vec<(usize, f64)>),
    /// The node that follows each face of the next die.
    Die([usize; 6]),
}

/// The nodes of one kind of hit, each after those that follow it, and the first node for each body.
#[derive(Default)]
struct Tree {
    nodes: Vec<(i32, Node)>,
    roots: Vec<usize>,
}

type Seen = FxHashMap<(i32, Vec<(Wound<One>, u64)>), usize>;

impl Tree {
    fn grow(
        &mut self,
        duel: &Duel,
        hit: &Hit,
        seen: &mut Seen,
        thrown: i32,
        odds: Odds<Wound<One>>,
    ) -> usize {
        let name = (thrown, odds.0.iter().map(|&(blow, chance)| (blow, chance.to_bits())).collect());
        if let Some(&node) = seen.get(&name) {
            return node;
        }

        let node = if thrown == hit.dice {
            Node::Landed(odds.then(|table, blow| hit.place_after(duel, table, DOWN, blow, None)).0)
        } else {
            Node::Die([1, 2, 3, 4, 5, 6].map(|face| {
                let after = odds.then(|table, mut blow| {
                    blow.add(table, &duel.rules.book.scene, One(face));
                    blow
                });

                self.grow(duel, hit, seen, thrown + 1, after)
            }))
        };

        self.nodes.push((thrown, node));
        seen.insert(name, self.nodes.len() - 1);
        self.nodes.len() - 1
    }
}

struct Player<'a> {
    duel: &'a Duel<'a>,
    pools: &'a Pools,
    passive: &'a Passive,
    /// By attacker, the outcome if he does not block, and if he does. They are the same where he has no choice.
    clashes: [Split<[Clashed; 2]>; 2],
    rerolling: Rerolling,
    hits: Hits,
    trees: FxHashMap<Hit, Rc<Tree>>,
}

impl<'a> Player<'a> {
    fn worth_from(&mut self, start: Start, allowance: Allowance) -> Result<Worth, Unsolved> {
        let duel = self.duel;
        let pairs =
            |[a, b]: &[BTreeSet<Counters>; 2]| iproduct!(a, b).map(|(&a, &b)| [a, b]).collect::<Vec<Key>>();

        // Forward, for the counters that each side can have before each exchange.
        let mut reach = Side::ALL.map(|side| Reachable::new(duel, self.pools, side, Some(PLAYER)));
        let mut exchanges = Vec::new();
        for turn in duel.all_turns(start.opener) {
            exchanges.push((turn, reach.each_ref().map(|side| side.counters.clone())));
            reach.iter_mut().for_each(|side| side.exchange(turn));
        }

        let mut stalemate = duel.empty_grid();
        (0..stalemate.rows).for_each(|row| stalemate.row_mut(row).fill(0.5));
        let last = pairs(&reach.map(|side| side.counters));
        let mut after: Worth = last.into_iter().map(|key| (key, decided(stalemate.clone()))).collect();

        // And backward, for what each state is worth.
        for &(turn, ref counters) in exchanges.iter().rev() {
            let mut keys = pairs(counters);
            keys.order_by_key(|key| key[turn.attacker]);

            let mut before = Worth::new();
            for group in keys.chunk_by(|one, other| one[turn.attacker] == other[turn.attacker]) {
                let mut blows = BTreeMap::new();
                for &key in group {
                    if allowance.halt.asked() {
                        return Err(Unsolved::Halted);
                    }
                    before
                        .insert(key, decided(self.exchange(duel.swung(key, turn), turn, &after, &mut blows)));
                }
            }

            after = before;
            (allowance.advance)(start.chance / exchanges.len() as f64);
        }

        Ok(after)
    }

    fn exchange(
        &mut self,
        key: Key,
        turn: Turn,
        after: &Worth,
        blows: &mut BTreeMap<(Key, Hit), Grid>,
    ) -> Grid {
        let duel = self.duel;
        let passive = self.passive;
        let Turn { attacker, round, .. } = turn;
        let rules = &duel.rules;

        let shares = self.clashes[attacker].shares(duel, key, turn.moment(), |fighters| {
            Odds::of(|table| {
                let takes = passive.attack(rules.ready(table), attacker, fighters, turn.moment());
                table.rewind();
                let blocks = rules.book.attack(table, attacker_first(attacker, fighters), turn.moment());

                [takes, blocks].map(|attack| Clashed::of(rules, attacker, attack))
            })
        });

        let mut worth = duel.empty_grid();

        for share in shares {
            let choices = share.outcome.each_ref().map(|clash| duel.after_clash(key, attacker, clash));
            for (key, hit) in &choices {
                if let Some(hit) = hit {
                    blows.entry((*key, hit.clone())).or_insert_with(|| self.blow(*key, round, hit, after));
                }
            }

            let [takes, blocks] =
                choices.map(|(key, hit)| hit.map_or_else(|| &after[&key], |hit| &blows[&(key, hit)]));
            if std::ptr::eq(takes, blocks) {
                share.add_to(&mut worth, takes);
            } else {
                let mut better = takes.clone();
                better.raise_to(blocks);
                share.add_to(&mut worth, &better);
            }
        }

        worth
    }

    fn blow(&mut self, key: Key, round: i32, hit: &Hit, after: &Worth) -> Grid {
        let duel = self.duel;
        let after = |rerolls| after.get(&duel.rerolled(key, hit.victim.other(), rerolls));
        if hit.victim != PLAYER {
            return self.best_rerolls(key, hit, after);
        }

        let mut worth = duel.empty_grid();
        for share in self.rerolling.shares(duel, self.pools, key, round, hit) {
            share.add_to(
                &mut worth,
                &self.hits.worth(duel, &Hit { rerolls: share.outcome.clone(), ..hit.clone() }, after),
            );
        }

        worth
    }

    /// The worth of the player's own blow, when he re-rolls just those dice that gain by it.
    fn best_rerolls<'g>(&mut self, key: Key, hit: &Hit, after: impl Fn(usize) -> Option<&'g Grid>) -> Grid {
        let duel = self.duel;
        let columns = self.duel.bodies[PLAYER].list.len();
        let tree = self.trees.entry(hit.clone()).or_insert_with(|| {
            let mut tree = Tree::default();
            let mut seen = Seen::default();

            for body in DOWN..duel.bodies[PLAYER.other()].list.len() {
                let root = tree.grow(
                    duel,
                    hit,
                    &mut seen,
                    0,
                    Odds::certain(hit.begin(&duel.rules.book.scene, &hit.victim(duel, body))),
                );
                tree.roots.push(root);
            }

            Rc::new(tree)
        });

        // The worth of each node with one more re-roll made than now.
        let mut one_more = Grid::new(tree.nodes.len(), columns);
        for made in (0..=hit.dice).rev() {
            let Some(after) = after(made as usize) else { continue };
            let counters = duel.rerolled(key, PLAYER, made as usize)[PLAYER];
            // Scores lie between 0 and 1, so starting from -2 rules a re-roll out.
            let barred = |body| self.pools.offence_left(&duel.fighter(PLAYER, counters, body)) == One(0);

            let floor: Vec<f64> = (0..columns).map(|body| if barred(body) { -2.0 } else { 0.0 }).collect();
            let mut now = one_more.empty_like();
            let mut again = floor.clone();
            let mut sum = floor.clone();

            for (place, (_, node)) in tree.nodes.iter().enumerate().filter(|(_, (thrown, _))| *thrown >= made)
            {
                sum.fill(0.0);
                match node {
                    Node::Landed(bodies) => bodies
                        .iter()
                        .for_each(|&(body, chance)| add_scaled(&mut sum, after.row(body), chance)),
                    Node::Die(faces) => {
                        again.copy_from_slice(&floor);
                        faces.iter().for_each(|&next| add_scaled(&mut again, one_more.row(next), 1.0 / 6.0));

                        for &next in faces {
                            for ((sum, &keep), &again) in sum.iter_mut().zip(now.row(next)).zip(&again) {
                                *sum += if again > keep { again } else { keep } * (1.0 / 6.0);
                            }
                        }
                    }
                }

                now.row_mut(place).copy_from_slice(&sum);
            }

            one_more = now;
        }

        let mut worth = duel.empty_grid();
        worth.add_rows(&one_more, tree.roots.iter().zip(DOWN..).map(|(&root, body)| (root, body, 1.0)));
        worth
    }
}

/// Gives the states in which someone is down their final worth.
fn decided(mut worth: Grid) -> Grid {
    worth.each_down(|[foe, _], cell| *cell = f64::from(foe < DOWN));
    worth
}
