//! Finds the fight, and has it told.

use itertools::Itertools;

use super::Replay;
use crate::engine::{BLOCK, Block, Tally};
use crate::error::{Error, Result, Step, help};
use crate::prose::grouped;
use crate::run::sample::Sampling;
use crate::run::story::{self, Ending, Pick};
use crate::run::{Effort, Entry, Machine, Record};
use crate::study::ask::Planner;
use crate::study::run::Run;
use crate::study::{Inquiry, Names, Study};

/// An error names at most this many cases.
const MOST_NAMED: usize = 12;

#[derive(Clone, Copy)]
pub enum Which {
    /// From 1.
    Number(u64),
    Pick(Pick),
}

/// The place of case `number`, counted from 1, if it has fights to tell.
fn place_of(number: usize, names: &Names) -> Result<usize> {
    let entries = &names.record.entries;
    let Some(place) = number.checked_sub(1).filter(|&place| place < entries.len()) else {
        let named = (0..entries.len().min(MOST_NAMED))
            .map(|place| format!("{} is {}", place + 1, names.full(&names.inquiry.entry(place))));
        let help = format!("this run has {}: {}", entries.len(), named.format("; "));
        return Err(Error::input(format!("there is no case {number}"), help));
    };

    if names.record.effort == Effort::Exact || !entries[place].is_fought() {
        let help = help![Step::Sample, ", or choose another with ", super::options::CASE.step()];
        return Err(Error::input("there is no fight to tell: this case is not sampled", help));
    }

    if let Some(strategy) = entries[place].case.missing_code() {
        return Err(Error::input(
            format!(
                "this run was made with the strategy `{strategy}`, which is Rust code that run.json cannot hold"
            ),
            "have the program that made it ask for the fight, with fracas::study::replay::Replay",
        ));
    }

    Ok(place)
}

/// Fights just the case at `place`, with the dice that it has in the whole run.
fn tally_of(record: &Record, place: usize, machine: Machine) -> Result<Tally> {
    let mut alone = record.clone();
    for (other, entry) in alone.entries.iter_mut().enumerate() {
        entry.cap = (other != place).then_some(0);
    }

    let mut progress = Sampling { record: &alone, settled: None, machine }.whole();
    machine.check_halt()?;
    Ok(progress.swap_remove(place).tally)
}

/// The fight, counted from 0, if the dice still give it.
fn find(which: Which, first: Block, tally: Option<&Tally>, fought: &dyn Fn(u64)) -> Result<Option<u64>> {
    let fights = first.total;

    match which {
        Which::Number(number) if (1..=fights).contains(&number) => Ok(Some(number - 1)),
        Which::Number(number) => Err(Error::input(
            format!("there is no fight {number}"),
            format!(
                "this run has fights 1 to {fights}: pick one of those, or raise the number of fights (-n)"
            ),
        )),
        Which::Pick(pick) => match tally.and_then(|tally| Ending::picked(pick, tally)) {
            Some(ending) => Ok(story::find(first, ending, fought)),
            None => Err(Error::input(
                format!("the underdog has no win in {}", crate::prose::fights(fights)),
                "raise the number of fights (-n), or pick another kind of fight",
            )),
        },
    }
}

fn remark(names: &Names, place: usize, fight: u64, first: Block) -> String {
    let which = format!("Fight {} of {}, seed {}.", grouped(fight), grouped(first.total), first.seed);

    match names.record.entries.len() {
        1 => which,
        cases => {
            let name = names.full(&names.inquiry.entry(place));
            format!(
                "{which} This is case {} of {cases} ({name}), and the option `case` picks another.",
                place + 1
            )
        }
    }
}

pub fn plan(replay: &Replay, planner: &mut Planner) -> Result<Inquiry<Replay>> {
    let run = match &replay.stored {
        Some(run) => run.clone(),
        None => std::sync::Arc::new(Run.plan(planner)?),
    };
    let names = Names::of(&*run);
    let record = names.record;
    let place = place_of(replay.case, &names)?;

    planner.begin_work()?;
    let machine = planner.machine;
    let mut tally = record.entries[place].tally.clone();
    // A fight that is given by its number needs no tally to find it by.
    let fights = match (&tally, record.effort, replay.which) {
        (Some(tally), ..) => tally.fights,
        (None, Effort::Fights(fights), Which::Number(_)) => fights,
        _ => tally.insert(tally_of(record, place, machine)?).fights,
    };

    let first = record.block(machine, place, fights);
    let fought = |fights| machine.gauge.advance(fights);
    machine.gauge.expect("finding", 0, fights.min(BLOCK));
    let fight = find(replay.which, first, tally.as_ref(), &fought)?;

    machine.gauge.expect("telling", 0, fights.min(BLOCK));
    let story = fight.and_then(|fight| story::tell(first, 0, fight, &fought));
    machine.check_halt()?;
    let story = story.ok_or_else(|| {
        Error::input(
            "these cases do not give the tallies that were stored with them",
            "run the scenario again",
        )
    })?;

    let remarks = vec![remark(&names, place, story.fight, first)];
    let mut inquiry = Inquiry::new((), Record { remarks, story: Some(story), ..record.without_entries() });
    inquiry.push((), Entry { tally, ..record.entries[place].clone() });
    Ok(inquiry)
}
