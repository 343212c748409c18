//! Runs the search, and plans fresh fights to measure what it found.

use serde::{Deserialize, Serialize};

use super::Optimize;
use super::playbook::Playbook;
use super::search::{Searcher, playing};
use crate::error::{Error, Result, Step, help};
use crate::rules::{Case, Side};
use crate::run::{Effort, Machine, solve};
use crate::scenario::keys;
use crate::scenario::read::text;
use crate::study::ask::Planner;
use crate::study::parts::choices;
use crate::study::{Inquiry, Label, Study};

/// The name of the strategy that is found.
pub const OPTIMIZED: &str = "optimized";
/// The most replies that each side makes when they alternate.
const MOST_TURNS: u64 = 4;

/// The strategy that a case measures.
#[derive(Clone, PartialEq)]
pub enum Entrant {
    Optimized,
    Rival(String),
}

impl Entrant {
    pub fn name(&self) -> &str {
        if let Entrant::Rival(name) = self { name } else { OPTIMIZED }
    }
}

impl Label for Entrant {
    fn columns(&self) -> &'static [&'static str] {
        &["strategy"]
    }

    fn cells(&self) -> Vec<String> {
        vec![self.name().to_string()]
    }

    fn from_cells(cells: &[String]) -> Option<Entrant> {
        let [name] = cells else { return None };
        Some(if name == OPTIMIZED { Entrant::Optimized } else { Entrant::Rival(name.clone()) })
    }
}

/// How the searches went.
#[derive(Clone, Serialize, Deserialize)]
pub struct Log {
    pub side: Side,
    pub searches: Vec<Search>,
}

/// What was found for one case of the scenario.
#[derive(Clone, Serialize, Deserialize)]
pub struct Search {
    pub group: usize,
    pub fights: u64,
    /// In the order that they were found.
    pub replies: Vec<Reply>,
    /// How the alternation ended, if there was one.
    pub ending: Option<Ending>,
    pub perfect_score: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Reply {
    pub side: Side,
    /// `block` and `reroll`.
    pub conditions: [String; 2],
    pub card: String,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Settled,
    Cycled,
    OutOfTurns,
}

/// A case, as the search changes its strategies.
struct Replying<'a> {
    searcher: Searcher<'a>,
    case: Case,
    replies: Vec<Reply>,
}

impl Replying<'_> {
    fn adopt(&mut self, side: Side, book: &Playbook) {
        self.case = playing(&self.case, side, book, OPTIMIZED);
        self.replies.push(Reply { side, conditions: book.conditions(), card: book.card() });
    }

    /// The sides reply to each other in turn, `first` first.
    fn alternate(&mut self, first: Side, budget: u64) -> Result<Ending> {
        let share = budget / MOST_TURNS;
        let mut books: [Option<Playbook>; 2] = [None, None];
        let mut seen = Vec::new();

        for side in [first, first.other()].repeat(MOST_TURNS as usize) {
            // Later replies start near their end, and use little of their share.
            let left = budget.saturating_sub(self.searcher.racer.fights);
            let book = self.searcher.best_reply(&self.case, side, books[side].as_ref(), share.min(left))?;
            if self.searcher.racer.is_halted() && books[side].is_some() {
                break;
            }
            if books[side].as_ref() == Some(&book) {
                return Ok(Ending::Settled);
            }

            self.adopt(side, &book);
            books[side] = Some(book);
            if seen.contains(&(side, books.clone())) {
                return Ok(Ending::Cycled);
            }
            seen.push((side, books.clone()));

            if self.replies.len() >= 2 && self.searcher.racer.fights + share / 2 > budget {
                break;
            }
        }

        Ok(Ending::OutOfTurns)
    }
}

/// The case with the strategies that were found, and how they were.
fn search(base: &Case, seed: u64, goal: Optimize, machine: Machine) -> Result<(Case, Search)> {
    let mut searcher = Searcher::new(machine, seed);
    let budget = match goal.budget {
        Some(fights) => text::fights(&fights.to_string()).map_err(|why| Error::input(why, ""))?,
        None => searcher.default_budget(base)?,
    };
    searcher.racer.allowance = Some(budget);

    let mut replying = Replying { searcher, case: base.clone(), replies: Vec::new() };
    let ending = if goal.both {
        Some(replying.alternate(goal.side, budget)?)
    } else {
        let book = replying.searcher.best_reply(base, goal.side, None, budget)?;
        replying.adopt(goal.side, &book);
        None
    };

    let Replying { searcher, case, replies } = replying;
    Ok((case, Search { group: 0, fights: searcher.racer.fights, replies, ending, perfect_score: None }))
}

pub fn both_at_their_best(case: &Case, seed: u64, budget: Option<u64>, machine: Machine) -> Result<Case> {
    let (case, _) = search(case, seed, Optimize { budget, ..Optimize::new().both() }, machine)?;
    Ok(case)
}

pub fn plan(goal: Optimize, planner: &mut Planner) -> Result<Inquiry<Optimize>> {
    let side = goal.side;
    let method = choices::with_pools();
    planner.fill_sides(method);
    let scenario = planner.scenario()?;
    scenario.refuse_adventure(Optimize::NAME)?;
    scenario
        .refuse_varied(&[format!("{side}.{}", keys::STRATEGY.name)], "that is what the search chooses")?;
    planner.set_aside(&scenario, [(side, keys::STRATEGY)], "that is what the search chooses");

    let help = help![
        format!("{method} has strategies to search: set the method to it, as in "),
        Step::ChooseMethod(method),
        ". ",
        Step::Study("tournament"),
        " ranks the choices of ct-round",
    ];
    let cases = choices::cases(planner, &scenario, |method| method.has_pools, help)?;
    let mut inquiry: Inquiry<Optimize> = planner.inquiry(Log { side, searches: Vec::new() }, &scenario);

    let machine = planner.machine;
    let is_exact = inquiry.record.effort == Effort::Exact;
    if is_exact {
        cases.iter().try_for_each(|planned| solve::check(&planned.case, Some(side), machine))?;
    }

    planner.begin_work()?;
    for (group, planned) in cases.iter().enumerate() {
        if group > 0 && machine.halt.asked() {
            break;
        }

        inquiry.check_size(planned.charts.strategies.len() + 1)?;
        let (case, found) =
            search(&planned.case, planned.seed.unwrap_or(inquiry.record.seed), goal, machine)?;
        let perfect_score = match is_exact.then(|| solve::perfect_score(&case, side, machine)) {
            Some(Err(_)) if machine.halt.asked() => None,
            score => score.transpose()?,
        };
        inquiry.memo.searches.push(Search { group, perfect_score, ..found });

        inquiry.add(group, planned, Entrant::Optimized, case.clone());
        for rival in planned.charts.strategies.iter() {
            let name = if rival.name == OPTIMIZED {
                format!("{OPTIMIZED} (the scenario's)")
            } else {
                rival.name.clone()
            };
            inquiry.add(
                group,
                planned,
                Entrant::Rival(name),
                case.with_each(side, |who| who.strategy = rival.clone()),
            );
        }
    }

    Ok(inquiry)
}
