//! Climbs from the best built-in strategy or tactic, racing its neighbours so that poor ones get few fights.

use super::playbook::{Playbook, Repertoire};
use crate::engine::kernel;
use crate::error::Result;
use crate::lanes::Width;
use crate::order::Order;
use crate::rules::{Case, Side};
use crate::run::{Figures, GROWTH, Heats, Machine, Racer};

/// The budget is spread over this many steps uphill, and one more to shorten the result.
const STEPS: u64 = 7;
/// Standard errors by which a challenger must lead, on fresh dice, to take over.
const LEAD: f64 = 2.0;

pub struct Searcher<'a> {
    pub racer: Racer<'a>,
}

fn one_heat(fights: u64) -> Heats {
    Heats { first: fights, ..Heats::wide(fights.max(1), false) }
}

/// A case, and the side that is to find its best way to play it.
pub struct Problem<'a> {
    pub case: &'a Case,
    pub side: Side,
    pub repertoire: &'a Repertoire,
}

impl Problem<'_> {
    pub fn played_by(&self, book: &Playbook, name: &str) -> Case {
        let mut case = self.case.clone();
        self.repertoire.teach(&mut case.sides[self.side], book, name);
        case
    }
}

impl<'a> Searcher<'a> {
    pub fn new(machine: Machine<'a>, seed: u64) -> Self {
        Searcher { racer: Racer::new(machine, seed, one_heat(1)) }
    }

    /// The figures of each case from `fights` fresh fights. There are none if the search is halted.
    fn measure(
        &mut self,
        cases: impl IntoIterator<Item = Case>,
        fights: u64,
    ) -> Result<Option<Vec<Figures>>> {
        self.racer.start_over(one_heat(fights));
        let runner = self.racer.enter_cases(cases.into_iter().collect());
        self.racer.race(vec![runner], |_, field| field)?;

        Ok(self.racer.figures(runner).filter(|_| !self.racer.is_halted()))
    }

    /// The fights that a search gets by default: about the same work, whatever the fight.
    pub fn default_budget(&mut self, case: &Case) -> Result<u64> {
        const DUEL_ROUNDS: f64 = 1.4e9;
        let Some([figures]) =
            &self.measure([case.clone()], 4096)?.and_then(|all| <[_; 1]>::try_from(all).ok())
        else {
            return Ok(0);
        };
        let rounds = figures.length().value;

        let dice: i32 = case.everyone().map(|who| who.skill + 1 + 2 * who.weapon.damage_dice).sum();
        let dice = f64::from(dice).max(9.0) / 9.0;
        let slowness = match kernel::narrowest(case) {
            _ if case.duel().is_none() => 3.0,
            Width::Bytes => 1.0,
            Width::Shorts => 2.0,
            Width::Ints => 20.0,
        };

        Ok((DUEL_ROUNDS / (rounds.max(4.0) * dice * slowness)) as u64)
    }

    /// The leader when `fights` are shared evenly among the heats. Of equals, it is the shortest.
    fn race(&mut self, problem: &Problem, mut books: Vec<Playbook>, fights: u64) -> Result<Playbook> {
        let runners = books.len() as u64;
        let later_heats = (runners - 1).max(1).ilog(GROWTH);
        let budget = fights / u64::from(later_heats + 1);
        let first = (budget / runners).max(1);
        self.racer.start_over(Heats {
            first,
            most: first * GROWTH.pow(later_heats),
            budget,
            is_exact: false,
        });

        books.order_by_key(Playbook::length);
        let field =
            books.iter().map(|book| self.racer.enter_cases(vec![problem.played_by(book, "")])).collect();
        let leaders = self.racer.best(field, |figures| figures[0].score(problem.side))?;
        Ok(books.swap_remove(leaders.first().copied().unwrap_or(0)))
    }

    /// Whether the winner among `challengers` takes over from `holder`. A shorter one needs only not to be clearly worse.
    fn challenge(
        &mut self,
        problem: &Problem,
        holder: &mut Playbook,
        challengers: Vec<Playbook>,
        fights: u64,
    ) -> Result<bool> {
        if challengers.is_empty() || self.racer.is_halted() {
            return Ok(false);
        }

        let challenger = self.race(problem, challengers, fights * 4 / 5)?;
        let both = [&challenger, &*holder].map(|book| problem.played_by(book, ""));
        let Some(figures) = self.measure(both, fights / 10)? else { return Ok(false) };

        let lead = figures[0].score(problem.side).minus(figures[1].score(problem.side));
        let takes_over =
            lead.clearly_more(LEAD) || challenger.length() < holder.length() && !lead.clearly_less(LEAD);
        if takes_over {
            *holder = challenger;
        }

        Ok(takes_over)
    }

    /// The best reply to how the other side plays. `holder` is one that is known already.
    pub fn best_reply(
        &mut self,
        problem: &Problem,
        holder: Option<&Playbook>,
        budget: u64,
    ) -> Result<Playbook> {
        let repertoire = problem.repertoire;
        let step = budget / (STEPS + 1);
        let mut best = match holder {
            Some(holder) => holder.clone(),
            None => self.race(problem, repertoire.seeds.clone(), step / 2)?,
        };

        let mut failures = 0;

        for _ in 0..STEPS {
            let challengers = [repertoire.neighbours(&best), repertoire.seeds.clone()]
                .concat()
                .into_iter()
                .filter(|book| *book != best)
                .collect();

            // A race can miss a small gain, so one failure does not end the climb.
            failures = if self.challenge(problem, &mut best, challengers, step)? { 0 } else { failures + 1 };
            if failures == 2 {
                break;
            }
        }

        for _ in 0..2 {
            let shorter = repertoire.shorter(&best);
            if !self.challenge(problem, &mut best, shorter, step / 4)? {
                break;
            }
        }

        Ok(best)
    }
}
