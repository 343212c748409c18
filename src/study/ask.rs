//! The one way in: a question and its scenarios go in, and a finished inquiry comes out.

use rayon::prelude::*;

use super::inquiry::AnyInquiry;
use super::{Inquiry, Purpose, Study};
use crate::engine::{BLOCK, Block, Halt};
use crate::error::{Notes, Place, Problem, Result};
use crate::prose::any_listed;
use crate::rules::{Method, Side};
use crate::run::blocks::Progress;
use crate::run::sample::Sampling;
use crate::run::{Effort, Machine, Record, solve};
use crate::scenario::cases::idle;
use crate::scenario::cases::idle::Fought;
use crate::scenario::keys::Key;
use crate::scenario::{Edit, Given, Planned, Request, Scenario, ScenarioText};

/// All that goes with a question.
pub struct Asking<'a> {
    /// Nearly every study takes just one.
    pub requests: Vec<Request>,
    /// In place of the scenario's own.
    pub effort: Option<Effort>,
    /// In place of the scenario's own.
    pub seed: Option<u64>,
    /// How a report tells its reader to get it again.
    pub command: String,
    pub purpose: Purpose,
    pub machine: Machine<'a>,
}

/// Whoever asks. The command line has folders and checkpoints to keep, and the library has none.
pub trait Host {
    fn warn(&mut self, warning: Problem);

    /// The input is sound, and work that may take long is about to begin. It may be called again.
    fn begin_work(&mut self) -> Result<()> {
        Ok(())
    }

    /// The finished record of this very plan, if it need not be fought again.
    fn finished(&mut self, _plan: &dyn AnyInquiry) -> Option<Record> {
        None
    }

    /// The plan by which an earlier release began on the same question, if its work is to go on.
    fn earlier_plan(&mut self, _plan: &dyn AnyInquiry) -> Option<Box<dyn AnyInquiry>> {
        None
    }

    fn sample(&mut self, _inquiry: &dyn AnyInquiry, sampling: Sampling) -> Result<Vec<Progress>> {
        Ok(sampling.whole())
    }

    /// The dice stream of saved fights that `sample` went on from, if it is not this release's.
    fn other_stream(&self) -> Option<u32> {
        None
    }

    fn solved(&mut self) {}
}

pub struct Nobody;

impl Host for Nobody {
    fn warn(&mut self, _: Problem) {}
}

/// What a study plans from.
pub struct Planner<'a> {
    requests: Vec<Request>,
    seed: Option<u64>,
    pub effort: Option<Effort>,
    pub machine: Machine<'a>,
    pub notes: Notes,
    /// What was chosen where the user was silent.
    pub remarks: Vec<String>,
    host: &'a mut dyn Host,
    /// Those that the host has been given.
    warnings: Vec<String>,
    /// The scenarios that it was given, and the changes that it has made to them.
    resolved: Vec<Scenario>,
    edits: Vec<Edit>,
    given: Given,
}

impl Planner<'_> {
    /// Whether the user has put anyone on `side`.
    pub fn has_side(&self, side: Side) -> bool {
        self.requests[0].has_side(side)
    }

    /// Lets the study go without a scenario: average fighters stand in, and fight by `method`.
    pub fn fill_sides(&mut self, method: Method) {
        self.remarks.extend(self.requests[0].fill_sides(method));
    }

    /// For a study that brings its own fighters and ranges, and says `why`. Unless it names another, it is by `method`.
    pub fn scenario_without_fighters(&mut self, method: Method, why: &str) -> Result<Scenario> {
        let dropped = self.requests[0].drop_fighters(method);
        self.remarks
            .extend(any_listed(dropped, 6).map(|keys| format!("It sets aside the given {keys}: {why}.")));
        self.scenario()
    }

    pub fn scenarios(&mut self) -> Result<Vec<Scenario>> {
        let resolve = |request: &Request| {
            let mut scenario = request.resolve(&mut self.notes)?;
            scenario.seed = self.seed.or(scenario.seed);
            Ok(scenario)
        };

        self.resolved = self.requests.iter().map(resolve).collect::<Result<_>>()?;
        self.remarks.extend(self.resolved.iter().find_map(|scenario| scenario.remark.clone()));
        Ok(self.resolved.clone())
    }

    /// Says so if the user gave any of these keys for a side, which the study sets by itself, and `why`.
    pub fn set_aside(&mut self, scenario: &Scenario, keys: impl IntoIterator<Item = (Side, Key)>, why: &str) {
        let given = keys.into_iter().filter(|&(side, key)| scenario.gives(side, key));
        let paths = any_listed(given.map(|(side, key)| format!("{side}.{}", key.name)), usize::MAX);

        self.remarks.extend(paths.map(|paths| format!("It sets aside the given {paths}: {why}.")));
    }

    /// The first scenario, as the user gave it.
    pub fn request(&self) -> &Request {
        &self.requests[0]
    }

    /// Whether the caller has given a seed apart from the scenario.
    pub fn has_own_seed(&self) -> bool {
        self.seed.is_some()
    }

    /// Answers another question on the way, with no files and no warnings.
    pub fn ask_aside<S: Study>(&self, question: &S, request: Request) -> Result<Inquiry<S>> {
        let asking = Asking {
            requests: vec![request],
            effort: None,
            seed: None,
            command: String::new(),
            purpose: Purpose::Tallies,
            machine: self.machine,
        };
        ask(question, asking, &mut Nobody)
    }

    /// Gets another plan its results on the way.
    pub fn fight_aside(&self, mut plan: Box<dyn AnyInquiry>) -> Result<Box<dyn AnyInquiry>> {
        fight(&mut *plan, Purpose::Tallies, self.machine, &mut Nobody)?;
        self.machine.check_halt().map(|()| plan)
    }

    /// The text of each scenario, if it has any.
    pub fn texts(&self) -> Vec<Option<ScenarioText>> {
        self.requests.iter().map(|request| request.text.clone()).collect()
    }

    pub fn scenario(&mut self) -> Result<Scenario> {
        Ok(self.scenarios()?.swap_remove(0))
    }

    /// Hands `visit` each case of `scenario` with its place, so that a plan can stop as soon as it is too large.
    pub fn each_case(
        &mut self,
        scenario: &Scenario,
        mut visit: impl FnMut(usize, Planned, &mut Notes) -> Result<()>,
    ) -> Result<()> {
        let gauge = self.machine.gauge;
        gauge.expect("planning", 0, scenario.count_cases() as u64);

        let mut places = 0..;
        scenario.each_case(&mut self.given, &mut self.notes, &mut |planned, notes| {
            gauge.advance(1);
            visit(places.next().unwrap_or_default(), planned, notes)
        })
    }

    pub fn cases(&mut self, scenario: &Scenario) -> Result<Vec<Planned>> {
        let mut cases = Vec::new();
        self.each_case(scenario, |_, planned, _| {
            cases.push(planned);
            Ok(())
        })?;
        Ok(cases)
    }

    /// The cases of `scenario` after `edits`. Each one advances the gauge.
    pub fn cases_with(&mut self, scenario: &Scenario, edits: &[Edit]) -> Result<Vec<Planned>> {
        self.edits.extend(edits.iter().filter(|edit| edit.place != Place::Nowhere).cloned());

        let mut cases = Vec::new();
        scenario.each_case_with(edits, &mut self.given, &mut self.notes, &mut |planned, _| {
            self.machine.gauge.advance(1);
            cases.push(planned);
            Ok(())
        })?;
        Ok(cases)
    }

    fn warn_of_idle(&mut self, inquiry: &dyn AnyInquiry) {
        let record = inquiry.record();
        let cases = record.entries.iter().enumerate().map(|(place, entry)| Fought {
            case: &entry.case,
            seed: entry.seed,
            values: &entry.values,
            is_as_given: inquiry.label(place).is_users(),
        });
        let run = idle::Run { cases: cases.collect(), keys: &record.keys, edits: &self.edits };

        let users = run.cases.iter().filter(|it| it.is_as_given).map(|it| it.case).collect::<Vec<_>>();
        std::mem::take(&mut self.given).warn(&users, &mut self.notes);
        self.resolved.iter().for_each(|scenario| scenario.warn_of_idle(&run, &mut self.notes));
    }

    /// An inquiry with no cases yet.
    pub fn inquiry<S: Study>(&self, memo: S::Memo, scenario: &Scenario) -> Inquiry<S> {
        Inquiry::new(memo, Record::new(scenario, self.effort))
    }

    fn pass_on_warnings(&mut self) {
        for warning in self.notes.warnings.drain(..) {
            let line = self
                .requests
                .iter()
                .fold(warning.in_one_line(), |line, request| request.without_folders(&line));
            self.warnings.push(line);
            self.host.warn(warning);
        }
    }

    /// A plan that fights calls this first.
    pub fn begin_work(&mut self) -> Result<()> {
        self.pass_on_warnings();
        self.host.begin_work()
    }
}

/// Any study, with its options.
pub trait AnyStudy {
    /// See [`Study::FILES`].
    fn files(&self) -> &'static [&'static str];

    fn ask(&self, asking: Asking, host: &mut dyn Host) -> Result<Box<dyn AnyInquiry>>;
}

impl<S: Study> AnyStudy for S {
    fn files(&self) -> &'static [&'static str] {
        S::FILES
    }

    fn ask(&self, asking: Asking, host: &mut dyn Host) -> Result<Box<dyn AnyInquiry>> {
        Ok(Box::new(ask(self, asking, host)?))
    }
}

/// Plans the cases of `question`, and gets them their results.
pub fn ask<S: Study>(question: &S, asking: Asking, host: &mut dyn Host) -> Result<Inquiry<S>> {
    let Asking { requests, effort, seed, command, purpose, machine } = asking;
    let mut planner = Planner {
        requests,
        seed,
        effort,
        machine,
        notes: Notes::default(),
        remarks: Vec::new(),
        host,
        warnings: Vec::new(),
        resolved: Vec::new(),
        edits: Vec::new(),
        given: Given::default(),
    };

    let planned = question.plan(&mut planner).inspect(|inquiry| planner.warn_of_idle(inquiry));
    planner.pass_on_warnings();
    let mut inquiry = planned?;
    inquiry.record.check_numbers()?;

    let record = inquiry.record_mut();
    record.remarks.extend(planner.remarks);
    record.warnings.extend(planner.warnings);
    record.command = command;
    record.scenarios.extend(planner.requests.into_iter().filter_map(|request| request.text));

    if inquiry.behaviour().tallied {
        fight(&mut inquiry, purpose, machine, host)?;
    }
    Ok(inquiry)
}

fn fight(
    inquiry: &mut dyn AnyInquiry,
    purpose: Purpose,
    machine: Machine,
    host: &mut dyn Host,
) -> Result<()> {
    let is_cut_short = |inquiry: &dyn AnyInquiry| inquiry.behaviour().searches && machine.halt.asked();

    let fought = match inquiry.record().effort {
        _ if is_cut_short(inquiry) => Ok(()),
        Effort::Exact => solve_all(inquiry, purpose, machine, host),
        _ => sample_all(inquiry, purpose, machine, host),
    };

    if is_cut_short(inquiry) {
        measure_briefly(inquiry.record_mut(), machine);
        return Ok(());
    }
    fought
}

fn solve_all(
    inquiry: &mut dyn AnyInquiry,
    purpose: Purpose,
    machine: Machine,
    host: &mut dyn Host,
) -> Result<()> {
    solve::check_all(inquiry.record(), machine)?;
    host.begin_work()?;
    solve::solve(inquiry.record_mut(), machine)?;
    host.solved();

    inquiry.watch(purpose, machine);
    Ok(())
}

fn sample_all(
    inquiry: &mut dyn AnyInquiry,
    purpose: Purpose,
    machine: Machine,
    host: &mut dyn Host,
) -> Result<()> {
    host.begin_work()?;
    if let Some(record) = host.finished(inquiry) {
        *inquiry.record_mut() = record;
        return Ok(());
    }

    if let Some(earlier) = host.earlier_plan(inquiry) {
        inquiry.adopt(&*earlier);
    }

    let progress = inquiry.sample(machine, &mut |sampling| host.sample(inquiry, sampling))?;
    inquiry.record_mut().keep_tallies(progress.into_iter().map(|progress| progress.tally));
    if let Some(stream) = host.other_stream() {
        inquiry.record_mut().note_mixed_dice(stream);
    }
    if inquiry.record().fights() == 0 {
        machine.check_halt()?;
    }

    inquiry.watch(purpose, machine);
    Ok(())
}

/// An interrupted search has planned its best so far. Any of those that has no figures gets a few fresh fights, in
/// spite of the halt.
fn measure_briefly(record: &mut Record, machine: Machine) {
    const FIGHTS_IN_ALL: u64 = 200_000;

    let halt = Halt::new();
    let machine = Machine { halt: &halt, ..machine };
    let fights = (FIGHTS_IN_ALL / record.entries.len() as u64).clamp(64, BLOCK);
    let members = record.has_teams();

    let measure = |place: usize| {
        let is_wanted = record.entries[place].figures().is_none();
        is_wanted.then(|| Block { members, ..record.block(machine, place, fights) }.tally()).flatten()
    };
    let tallies: Vec<_> = (0..record.entries.len()).into_par_iter().map(measure).collect();

    if record.effort == Effort::Exact && tallies.iter().any(Option::is_some) {
        record.effort = Effort::Fights(fights);
    }
    for (entry, tally) in record.entries.iter_mut().zip(tallies) {
        entry.tally = entry.tally.take().or(tally);
    }
    record.partial = true;
}
