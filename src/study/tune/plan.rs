//! Runs the search, and plans fresh fights for the candidates that the report lists.

use itertools::Itertools;

use super::Tune;
use super::knobs::{self, Picks};
use super::log::{Listed, Log, Turned};
use super::search::Search;
use super::space::Space;
use crate::engine::BLOCK;
use crate::error::{Error, Notes, Result};
use crate::order::Ordered;
use crate::run::{Effort, Entry};
use crate::scenario::{Edit, Rewritten, keys};
use crate::study::Inquiry;
use crate::study::ask::Planner;
use crate::study::check::{Check, Verdict, Verdicts};

/// With no more cases than this, every candidate is listed.
const ALL_LISTED: usize = 400;
/// Otherwise so many of the nearest are, beside those that the charts need.
const MOST_LISTED: usize = 40;
/// A chart shows so many values of a knob.
pub const MOST_CHARTED: usize = 15;
/// So many values of a knob around the best's are raced, to see which still pass.
pub const MOST_PROBED: usize = 201;
const MOST_ALTERNATIVES: usize = 3;
/// So many of the first rows get all their fights, as the alternatives do.
const LEADING_ROWS: usize = 3;
const FIGHTS_OF_THE_REST: u64 = 2 * BLOCK;

pub fn plan(more_knobs: &[Edit], planner: &mut Planner) -> Result<Inquiry<Tune>> {
    let space = Space::of(more_knobs, planner)?;
    let mut inquiry: Inquiry<Tune> = planner.inquiry(Log::default(), &space.scenario);

    let make = |picks: &Picks| space.cases(picks);
    let aims = space.aims();
    let mut search = Search::new(&space.knobs, &aims, &make, inquiry.record.racer(planner.machine));
    search.enter_first_field()?;

    planner.begin_work()?;
    search.race_nearest()?;
    search.climb()?;

    let (shortlist, tuned) = conclude(&mut search, &space, planner)?;
    inquiry.memo = Log { tuned, ..shortlist.log(&mut search, &space)? };
    add_cases(&mut inquiry, &space, planner)?;
    Ok(inquiry)
}

/// The runners that the report lists, the best first.
struct Shortlist(Vec<usize>);

impl Shortlist {
    /// Each of them is raced to a verdict, as are the values of each knob around the best.
    fn of(search: &mut Search, space: &Space) -> Result<Shortlist> {
        let passing = search.passing();
        let mut runners = if passing.is_empty() { search.nearest_misses()? } else { passing };
        let Some(&best) = runners.first() else { return Err(Error::interrupted("nothing was written")) };

        let centre = search.picks[best].clone();
        let lines = |most: usize| {
            let line = |knob: usize| {
                space.knobs[knob].around(centre[knob], most).into_iter().map(move |place| (knob, place))
            };
            (0..centre.len())
                .flat_map(line)
                .map(|(knob, place)| knobs::turned(&centre, knob, place))
                .collect_vec()
        };

        runners.truncate(MOST_LISTED);
        runners.extend(search.of_each_kind().into_iter().take(1 + MOST_ALTERNATIVES));
        runners.extend(search.enter(lines(MOST_CHARTED)));
        if search.picks.len() * space.given.len() <= ALL_LISTED {
            runners.extend(0..search.picks.len());
        }

        let probes = search.enter(lines(MOST_PROBED));
        search.settle(runners.iter().copied().chain(probes).unique().collect())?;

        // What has been settled may have a new best.
        let passing = search.passing();
        if passing.first().is_some_and(|&nearest| nearest != best) {
            return Shortlist::of(search, space);
        }

        let passing = passing.into_iter().filter(|runner| runners.contains(runner)).collect_vec();
        Ok(Shortlist(itertools::chain!([best], passing, search.by_miss(runners)).unique().collect()))
    }

    fn log(&self, search: &mut Search, space: &Space) -> Result<Log> {
        let passes = |runner: usize| search.verdict(runner) == Verdict::Pass;
        let rows = self
            .0
            .iter()
            .map(|&runner| Listed { picks: search.picks[runner].clone(), passes: passes(runner) });
        let rows = rows.collect_vec();

        let kinds = search.of_each_kind().into_iter().skip(1).take(MOST_ALTERNATIVES);
        let alternatives =
            kinds.filter_map(|runner| self.0.iter().position(|&listed| listed == runner)).collect();

        let passing: Vec<&Picks> = search.passing().into_iter().map(|runner| &search.picks[runner]).collect();
        let best = &rows[0].picks;
        let still_passing = |knob: usize| {
            let on_its_line = passing.iter().filter(|picks| knobs::turned(picks, knob, best[knob]) == *best);
            on_its_line.map(|picks| picks[knob]).ordered().collect()
        };

        Ok(Log {
            knobs: space.knobs.clone(),
            targets: space.targets.clone(),
            cases: space.given.len(),
            alternatives,
            still_passing: (0..best.len()).map(still_passing).collect(),
            conflict: if rows[0].passes { Vec::new() } else { search.conflict()? },
            coverage: search.coverage(),
            rows,
            tuned: None,
        })
    }
}

/// The shortlist, and the scenario of its best if that passes. `check` has the last word on that, with its own dice.
fn conclude(search: &mut Search, space: &Space, planner: &Planner) -> Result<(Shortlist, Option<Rewritten>)> {
    loop {
        let shortlist = Shortlist::of(search, space)?;
        let best = shortlist.0[0];
        if search.verdict(best) != Verdict::Pass {
            return Ok((shortlist, None));
        }

        let tuned = rewrite(space, &search.picks[best], planner)?;
        if planner.effort == Some(Effort::Exact) || passes_check(&tuned, planner)? {
            return Ok((shortlist, Some(tuned)));
        }

        search.vetoed.insert(best);
        search.race_nearest()?;
    }
}

fn rewrite(space: &Space, picks: &Picks, planner: &Planner) -> Result<Rewritten> {
    let mut edits = space.edits(picks, true);
    edits.extend(
        space.scenario.seed.map(|seed| Edit::of(keys::SEED.name, seed)).filter(|_| planner.has_own_seed()),
    );
    if let Some(Effort::Fights(fights)) = planner.effort {
        edits.push(Edit::of(keys::FIGHTS.name, fights));
    }

    planner.request().rewritten(&space.scenario, &edits)
}

/// An interrupted search has no time for it.
fn passes_check(tuned: &Rewritten, planner: &Planner) -> Result<bool> {
    let checked = planner.ask_aside(&Check::new(), tuned.request(planner.request())?);
    if planner.machine.halt.asked() {
        return Ok(true);
    }

    Ok(Verdicts::of(&checked?).passed())
}

fn add_cases(inquiry: &mut Inquiry<Tune>, space: &Space, planner: &mut Planner) -> Result<()> {
    let Log { rows, alternatives, .. } = inquiry.memo.clone();
    inquiry.check_size(space.given.len() * (1 + rows.len()))?;
    for (group, planned) in space.given.iter().enumerate() {
        inquiry.add(group, planned, Turned(None), planned.case.clone());
    }

    for (row, Listed { picks, .. }) in rows.iter().enumerate() {
        let values = space
            .knobs
            .iter()
            .zip(picks)
            .map(|(knob, &pick)| format!("{} = {}", knob.key, knob.values[pick]));
        let label = Turned(Some(values.collect_vec().join(", ")));
        let cap = (row >= LEADING_ROWS && !alternatives.contains(&row)).then_some(FIGHTS_OF_THE_REST);

        for (group, planned) in space.planned(picks)?.iter().enumerate() {
            inquiry.push(label.clone(), Entry { cap, ..Entry::new(group, planned, planned.case.clone()) });
        }
    }

    // The planner warns of a knob that no fight feels. What is odd about one of its values is no news.
    let notes = std::mem::replace(&mut planner.notes, Notes::quiet());
    let planned = planner.cases_with(&space.scenario, &space.edits(&rows[0].picks, false));
    planner.notes = notes;
    planned.map(drop)
}
