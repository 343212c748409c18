//! Fights whichever of the two is a scenario, and puts the cases of both into one record.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Diff;
use super::pairs::{Named, pairs};
use crate::error::{Error, Result};
use crate::prose::fights;
use crate::run::{Effort, Entry, Record};
use crate::scenario::write::spelling;
use crate::scenario::write::spelling::KeyChange;
use crate::scenario::{Scenario, ScenarioText, keys};
use crate::study::ask::Planner;
use crate::study::inquiry::AnyInquiry;
use crate::study::odds::EntryRef;
use crate::study::run::Run;
use crate::study::{Inquiry, Label};

pub const VERSIONS: [&str; 2] = ["old", "new"];
/// The input of so many pairs is compared. Those of a sweep nearly all differ in the same way.
const MOST_SPELLED: usize = 256;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Matching {
    /// The headings of the columns that the runs' own studies give a case.
    pub columns: Vec<String>,
    pub pairs: Vec<Pair>,
    /// What differs in the fights' input.
    pub changes: Vec<KeyChange>,
}

/// A case that both runs have, by its places in the record.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Pair {
    pub old: usize,
    pub new: usize,
    pub shares_dice: bool,
    /// Its study made it for a purpose of its own, such as to weigh a level of skill.
    #[serde(default)]
    pub is_aside: bool,
}

/// Which run a case is from, and its cells under the memo's `columns`.
#[derive(Clone, Debug)]
pub struct Version {
    pub is_new: bool,
    pub cells: Vec<String>,
}

impl Label for Version {
    fn columns(&self) -> &'static [&'static str] {
        &["run"]
    }

    fn cells(&self) -> Vec<String> {
        itertools::chain!([VERSIONS[usize::from(self.is_new)].to_string()], self.cells.clone()).collect()
    }

    fn from_cells(cells: &[String]) -> Option<Version> {
        let (version, cells) = cells.split_first()?;
        Some(Version { is_new: version == VERSIONS[1], cells: cells.to_vec() })
    }

    fn is_described(&self) -> bool {
        self.is_new
    }

    fn is_users(&self) -> bool {
        true
    }
}

type Fought = Arc<dyn AnyInquiry>;

/// The plans of the two runs. Those of scenarios have no results yet.
fn both_plans(diff: &Diff, planner: &mut Planner) -> Result<[Fought; 2]> {
    let texts = planner.texts();
    let mut scenarios = planner.scenarios()?.into_iter().zip(texts);
    let mut plan_of = |(scenario, text): (Scenario, Option<ScenarioText>)| -> Result<Fought> {
        let mut plan = Run::plan_of(&scenario, planner)?;
        plan.record_mut().scenarios.extend(text);
        Ok(Arc::new(plan))
    };

    let [old, new] = diff.runs.clone().map(|run| match run {
        Some(run) => Ok(run),
        None => plan_of(scenarios.next().expect("a run that is missing comes as a scenario")),
    });
    Ok([old?, new?])
}

pub fn plan(diff: &Diff, planner: &mut Planner) -> Result<Inquiry<Diff>> {
    let mut runs = both_plans(diff, planner)?;
    planner.begin_work()?;

    for (run, _) in runs.iter_mut().zip(&diff.runs).filter(|(_, stored)| stored.is_none()) {
        *run = planner.fight_aside(run.boxed())?.into();
    }

    let cases = runs.each_ref().map(|run| run.odds().into_iter().map(|odds| odds.entry).collect_vec());
    if let Some((version, _)) = VERSIONS.iter().zip(&cases).find(|(_, cases)| cases.is_empty()) {
        let help = "a replay or a bench has none. Give the folder of another command, or a scenario";
        return Err(Error::input(format!("the {version} run has no odds to compare"), help));
    }

    Ok(side_by_side(&runs, &cases))
}

fn named<'a>(run: &Fought, entry: &'a EntryRef) -> Named<'a> {
    let label = run.label(entry.place);
    let of_study = label.columns().iter().map(ToString::to_string).zip(label.cells());
    let varied = run.record().keys.iter().cloned().zip(entry.values.clone());

    Named { case: &entry.case, cells: of_study.chain(varied).collect() }
}

fn side_by_side(runs: &[Fought; 2], cases: &[Vec<EntryRef>; 2]) -> Inquiry<Diff> {
    let records = runs.each_ref().map(|run| &**run.record());
    let all_named = [0, 1].map(|run| cases[run].iter().map(|entry| named(&runs[run], entry)).collect_vec());
    let keys = records.iter().rev().flat_map(|record| record.keys.clone()).unique().collect_vec();
    let columns = [1, 0].into_iter().flat_map(|run| runs[run].label(cases[run][0].place).columns());
    let columns =
        columns.map(ToString::to_string).filter(|column| !keys.contains(column)).unique().collect_vec();

    let paired = pairs(&all_named);
    let is_described = |&[_, new]: &[usize; 2]| runs[1].label(cases[1][new].place).is_described();
    let has_described = paired.iter().any(is_described);
    let is_aside = |pair: &[usize; 2]| has_described && !is_described(pair);

    let pair = |&[old, new]: &[usize; 2]| Pair {
        is_aside: is_aside(&[old, new]),
        old,
        new: cases[0].len() + new,
        shares_dice: dice_of(records[0], &cases[0][old]) == dice_of(records[1], &cases[1][new]),
    };
    let own = paired.iter().filter(|pair| !is_aside(pair)).collect_vec();
    let spelled = own.iter().copied().step_by(own.len().div_ceil(MOST_SPELLED).max(1));
    let changes = spelled.flat_map(|&[old, new]| spelling::changes(&cases[0][old].case, &cases[1][new].case));
    let changes = in_own_keys(changes.unique().collect(), records);

    let record = Record {
        title: records[1].title.clone(),
        remarks: remarks(records),
        keys: keys.clone(),
        ..Record::default()
    };
    let memo = Matching { columns: columns.clone(), pairs: paired.iter().map(pair).collect(), changes };
    let mut inquiry = Inquiry::new(memo, record);

    for run in [0, 1] {
        for (entry, named) in cases[run].iter().zip(&all_named[run]) {
            let under = |headings: &[String]| {
                headings.iter().map(|heading| named.cells.get(heading).cloned().unwrap_or_default()).collect()
            };
            let entry = Entry { values: under(&keys), detail: None, ..Entry::clone(entry) };
            inquiry.push(Version { is_new: run == 1, cells: under(&columns) }, entry);
        }
    }
    inquiry
}

/// All that decides the dice of a case.
fn dice_of(record: &Record, entry: &EntryRef) -> [u64; 3] {
    [record.stream.into(), entry.seed.unwrap_or(record.seed), entry.dice.unwrap_or(entry.place as u64)]
}

fn in_own_keys(changes: Vec<KeyChange>, records: [&Record; 2]) -> Vec<KeyChange> {
    let mut changes = match records.map(|record| &record.scenarios[..]) {
        [[old], [new]] => spelling::as_written(changes, [old, new]),
        _ => changes,
    };

    let values = |record: &Record, key: &String| {
        let column = record.keys.iter().position(|other| other == key);
        column.map_or(String::new(), |column| {
            record.entries.iter().map(|entry| &entry.values[column]).unique().join(", ")
        })
    };
    for key in records.iter().flat_map(|record| &record.keys).unique() {
        let [old, new] = records.map(|record| values(record, key));
        changes.extend((old != new).then(|| KeyChange {
            key: format!("{}.{key}", keys::VARY.name),
            old,
            new,
        }));
    }
    changes
}

/// How each run's figures were got.
fn remarks(records: [&Record; 2]) -> Vec<String> {
    let remark = |(version, record): (&str, &Record)| {
        let most =
            record.entries.iter().filter_map(|entry| Some(entry.tally.as_ref()?.fights)).max().unwrap_or(0);
        let partial = if record.partial { " It was interrupted." } else { "" };

        match record.effort {
            Effort::Exact => format!("The {version} run has exact odds."),
            _ => format!(
                "The {version} run has up to {} for a case, with seed {}.{partial}",
                fights(most),
                record.seed
            ),
        }
    };

    let streams = (records[0].stream != records[1].stream)
        .then(|| "They are from releases that throw different dice.".to_string());
    // Such as that it was fought under other rules.
    let own = VERSIONS.into_iter().zip(records).flat_map(|(version, record)| {
        let own =
            record.remarks.iter().filter(|it| !records.iter().all(|either| either.remarks.contains(it)));
        own.map(move |remark| format!("The {version} run's report says: {remark}"))
    });

    VERSIONS.into_iter().zip(records).map(remark).chain(streams).chain(own).collect()
}
