//! Runs the search, and plans fresh fights to measure what it found.

use serde::{Deserialize, Serialize};

use super::options::{SIDE, TACTIC};
use super::playbook::{Playbook, Repertoire};
use super::search::{Problem, Searcher};
use super::{Optimize, pools, tactics};
use crate::error::{Error, Result, Step, help};
use crate::rules::fight::Profile;
use crate::rules::{Case, Method, Side};
use crate::run::{Effort, Machine, solve};
use crate::scenario::gear::catalogue::Charts;
use crate::scenario::read::text;
use crate::scenario::{Planned, Scenario, keys};
use crate::study::ask::Planner;
use crate::study::parts::choices::{self, Entrant, Subject};
use crate::study::{Inquiry, Label, Study};

/// The name of what is found.
pub const OPTIMIZED: &str = "optimized";
/// The most replies that each side makes when they alternate.
const MOST_TURNS: u64 = 4;

/// The way to play that a case measures.
#[derive(Clone, PartialEq)]
pub struct Tried {
    pub subject: Subject,
    pub name: String,
}

impl Label for Tried {
    fn columns(&self) -> &'static [&'static str] {
        if self.subject == Subject::Tactic { &["tactic"] } else { &["strategy"] }
    }

    fn cells(&self) -> Vec<String> {
        self.subject.marked(vec![self.name.clone()])
    }

    fn from_cells(cells: &[String]) -> Option<Tried> {
        Subject::unmarked(cells).map(|(subject, [name])| Tried { subject, name: name.clone() })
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
    /// Of each of those, unless they are `block` and `reroll`.
    #[serde(default)]
    keys: Option<Vec<String>>,
    conditions: Vec<String>,
    pub card: String,
}

impl Reply {
    /// The key and the text of each of its rules.
    pub fn lines(&self) -> Vec<[String; 2]> {
        let keys = self
            .keys
            .clone()
            .unwrap_or_else(|| [keys::BLOCK, keys::REROLL].map(|key| key.name.into()).into());
        keys.into_iter().zip(self.conditions.clone()).map(Into::into).collect()
    }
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
    repertoires: [Repertoire; 2],
    replies: Vec<Reply>,
}

impl Replying<'_> {
    fn best_reply(&mut self, side: Side, holder: Option<&Playbook>, budget: u64) -> Result<Playbook> {
        let problem = Problem { case: &self.case, side, repertoire: &self.repertoires[side] };
        self.searcher.best_reply(&problem, holder, budget)
    }

    fn adopt(&mut self, side: Side, book: &Playbook) {
        let repertoire = &self.repertoires[side];
        repertoire.teach(&mut self.case.sides[side], book, OPTIMIZED);

        let (keys, conditions) = repertoire.lines(book).into_iter().map(<(_, _)>::from).unzip();
        self.replies.push(Reply { side, keys: Some(keys), conditions, card: repertoire.card(book) });
    }

    /// The sides reply to each other in turn, `first` first.
    fn alternate(&mut self, first: Side, budget: u64) -> Result<Ending> {
        let share = budget / MOST_TURNS;
        let mut books: [Option<Playbook>; 2] = [None, None];
        let mut seen = Vec::new();

        for side in [first, first.other()].repeat(MOST_TURNS as usize) {
            // Later replies start near their end, and use little of their share.
            let left = budget.saturating_sub(self.searcher.racer.fights);
            let book = self.best_reply(side, books[side].as_ref(), share.min(left))?;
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
fn search(
    base: &Case,
    known: &Charts,
    seed: u64,
    goal: Optimize,
    machine: Machine,
) -> Result<(Case, Search)> {
    let mut searcher = Searcher::new(machine, seed);
    let budget = match goal.budget {
        Some(fights) => text::fights(&fights.to_string()).map_err(|why| Error::input(why, ""))?,
        None => searcher.default_budget(base)?,
    };
    searcher.racer.allowance = Some(budget);

    let repertoires = Side::ALL.map(|side| match goal.subject {
        Subject::Strategy => pools::repertoire(base, side, &known.strategies),
        Subject::Tactic => tactics::repertoire(base, side, &known.tactics),
    });
    if repertoires[goal.side].decisions.is_empty() {
        let help = help!["give it one, or search for the other side with ", SIDE.step()];
        return Err(Error::input(
            format!("nobody on side {} has a paid rule, so there is nothing to search", goal.side),
            help,
        ));
    }

    let mut replying = Replying { searcher, case: base.clone(), repertoires, replies: Vec::new() };
    let ending = if goal.both {
        Some(replying.alternate(goal.side, budget)?)
    } else {
        let book = replying.best_reply(goal.side, None, budget)?;
        replying.adopt(goal.side, &book);
        None
    };

    let Replying { searcher, case, replies, .. } = replying;
    Ok((case, Search { group: 0, fights: searcher.racer.fights, replies, ending, perfect_score: None }))
}

pub fn both_at_their_best(
    planned: &Planned,
    seed: u64,
    budget: Option<u64>,
    machine: Machine,
) -> Result<Case> {
    let (case, _) =
        search(&planned.case, &planned.charts, seed, Optimize { budget, ..Optimize::new().both() }, machine)?;
    Ok(case)
}

/// The scenario's cases that have something to search.
fn cases(subject: Subject, scenario: &Scenario, planner: &mut Planner) -> Result<Vec<Planned>> {
    if subject == Subject::Tactic {
        let has_tactics = |method: &Profile| method.has_movement;
        return choices::cases(
            planner,
            scenario,
            |case| has_tactics(case.method.profile()),
            choices::other_methods(has_tactics, "tactics"),
        );
    }

    let method = choices::with_pools();
    let help = help![
        format!("a paid rule has strategies to search, and so has {method}: set the method to it, as in "),
        Step::ChooseMethod(method),
        ". In the CT methods, search for a tactic with ",
        TACTIC.step(),
    ];
    choices::cases(planner, scenario, Case::has_strategies, help)
}

/// What the one that is found is set against.
fn rivals(subject: Subject, planned: &Planned, side: Side) -> Vec<Entrant> {
    let mut rivals = Entrant::all(subject, planned, side);
    rivals
        .iter_mut()
        .filter(|rival| rival.name == OPTIMIZED)
        .for_each(|rival| rival.name += " (the scenario's)");

    let given = &planned.case.sides[side];
    if subject == Subject::Tactic && rivals.iter().all(|rival| rival.members != *given) {
        rivals.push(Entrant::new("as given", given, |_| {}));
    }
    rivals
}

pub fn plan(goal: Optimize, planner: &mut Planner) -> Result<Inquiry<Optimize>> {
    let Optimize { subject, side, .. } = goal;
    let (key, method) = match subject {
        Subject::Strategy => (keys::STRATEGY, choices::with_pools()),
        Subject::Tactic => (keys::TACTIC, Method::FOR_GUNS),
    };

    planner.fill_sides(method);
    let scenario = planner.scenario()?;
    scenario.refuse_adventure(Optimize::NAME)?;
    scenario.refuse_varied(&[format!("{side}.{}", key.name)], "that is what the search chooses")?;
    planner.set_aside(&scenario, [(side, key)], "that is what the search chooses");

    let cases = cases(subject, &scenario, planner)?;
    let mut inquiry: Inquiry<Optimize> = planner.inquiry(Log { side, searches: Vec::new() }, &scenario);

    let machine = planner.machine;
    let is_exact = inquiry.record.effort == Effort::Exact;
    let perfect = (is_exact
        && cases.iter().all(|it| it.case.method.profile().has_pools)
        && subject == Subject::Strategy)
        .then_some(side);
    if is_exact {
        cases.iter().try_for_each(|planned| solve::check(&planned.case, perfect, machine))?;
    }

    planner.begin_work()?;
    for (group, planned) in cases.iter().enumerate() {
        if group > 0 && machine.halt.asked() {
            break;
        }

        let rivals = rivals(subject, planned, side);
        inquiry.check_size(rivals.len() + 1)?;

        let seed = planned.seed.unwrap_or(inquiry.record.seed);
        let (case, found) = search(&planned.case, &planned.charts, seed, goal, machine)?;
        let perfect_score = match perfect.map(|side| solve::perfect_score(&case, side, machine)) {
            Some(Err(_)) if machine.halt.asked() => None,
            score => score.transpose()?,
        };
        inquiry.memo.searches.push(Search { group, perfect_score, ..found });

        inquiry.add(group, planned, Tried { subject, name: OPTIMIZED.into() }, case.clone());
        for Entrant { name, members } in rivals {
            let mut case = case.clone();
            case.sides[side] = members;
            inquiry.add(group, planned, Tried { subject, name }, case);
        }
    }

    Ok(inquiry)
}
