//! A study under way: its record, with a typed label for each case.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use super::odds::{EntryRef, Odds};
use super::parts::frame;
use super::parts::outcomes::tables;
use super::{Behaviour, Label, Names, Purpose, Study};
use crate::claim::Claim;
use crate::command::is_same_command;
use crate::error::{Place, Result};
use crate::order::Ordered;
use crate::report::Report;
use crate::rules::Case;
use crate::run::blocks::Progress;
use crate::run::overtime::Overtime;
use crate::run::sample::{Sampling, Settled};
use crate::run::watch::watch;
use crate::run::{Entry, Figures, Machine, Record};
use crate::scenario::{Planned, too_many};

pub struct Inquiry<S: Study> {
    pub memo: S::Memo,
    /// The label of each entry of the record.
    labels: Vec<S::Label>,
    /// Its figures share it.
    pub record: Arc<Record>,
}

/// A case that has been fought.
#[derive(Clone, Debug)]
pub struct Labelled<L> {
    pub label: L,
    pub odds: Odds,
}

impl<S: Study> Inquiry<S> {
    /// From a record that has no cases yet.
    pub fn new(memo: S::Memo, record: Record) -> Self {
        assert!(record.entries.is_empty(), "a case comes with its label");
        Inquiry { memo, labels: Vec::new(), record: Arc::new(record) }
    }

    /// From a stored memo, the cells of its labels and its record, if they fit the study.
    fn restored(memo: Value, cells: Vec<Vec<String>>, record: Record) -> Option<Self> {
        let labels = cells.iter().map(|cells| S::Label::from_cells(cells)).collect::<Option<_>>()?;
        // By way of text, as all else is read, so that no reader is compiled twice.
        let memo = serde_json::from_str(&memo.to_string()).ok()?;
        let inquiry = Inquiry { memo, labels, record: Arc::new(record) };

        let is_sound = cells.iter().map(Vec::len).all_equal() && S::is_sound(&inquiry);
        is_sound.then_some(inquiry)
    }

    pub fn push(&mut self, label: S::Label, entry: Entry) {
        self.labels.push(label);
        self.record_mut().entries.push(entry);
    }

    /// Adds `case`, which was made from `planned`.
    pub fn add(&mut self, group: usize, planned: &Planned, label: S::Label, case: Case) {
        self.push(label, Entry::new(group, planned, case));
    }

    /// Refuses to go on if `more` cases would pass the limit.
    pub fn check_size(&self, more: usize) -> Result<()> {
        Ok(too_many((self.labels.len() + more) as u128, &Place::Nowhere)?)
    }

    pub fn labels(&self) -> &[S::Label] {
        &self.labels
    }

    pub fn fought(&self) -> Vec<Labelled<S::Label>> {
        let label = |odds: Odds| Labelled { label: self.labels[odds.entry.place].clone(), odds };
        self.odds().into_iter().map(label).collect()
    }

    /// The same, by the scenario's case that each was made from.
    pub fn groups(&self) -> Vec<Vec<Labelled<S::Label>>> {
        let groups = self.fought().into_iter().into_group_map_by(|fought| fought.odds.entry.group);
        groups.into_iter().ordered_by_key(|&(group, _)| group).map(|(_, cases)| cases).collect()
    }
}

/// Takes a sampling to its end, and gives the progress that was made.
pub type Sampler<'a> = &'a mut dyn FnMut(Sampling) -> Result<Vec<Progress>>;

/// An inquiry of any study, for the code that serves them all.
pub trait AnyInquiry: Send + Sync {
    fn record(&self) -> &Arc<Record>;
    fn record_mut(&mut self) -> &mut Record;
    fn label(&self, place: usize) -> &dyn Label;
    fn behaviour(&self) -> Behaviour;
    fn boxed(&self) -> Box<dyn AnyInquiry>;

    /// The study's name, with its memo if it has one, as run.json holds them.
    fn stored_study(&self) -> Value;

    /// Takes the cases of `other`, a plan of the same study, in place of its own.
    fn adopt(&mut self, other: &dyn AnyInquiry);

    /// Hands `sampler` the fights that the cases need.
    fn sample(&self, machine: Machine, sampler: Sampler) -> Result<Vec<Progress>>;

    /// Adds what `purpose` needs beyond the tallies.
    fn watch(&mut self, purpose: Purpose, machine: Machine);

    fn report(&self) -> Report;

    /// See [`Study::telling`].
    fn telling(&self) -> Vec<Odds>;

    fn entry(&self, place: usize) -> EntryRef {
        EntryRef::new(self.record().clone(), place)
    }

    fn entries(&self) -> Vec<EntryRef> {
        (0..self.record().entries.len()).map(|place| self.entry(place)).collect()
    }

    /// The cases that have been fought.
    fn odds(&self) -> Vec<Odds> {
        self.entries().into_iter().filter_map(Odds::of).collect()
    }
}

impl<S: Study> AnyInquiry for Inquiry<S> {
    fn record(&self) -> &Arc<Record> {
        &self.record
    }

    fn record_mut(&mut self) -> &mut Record {
        Arc::make_mut(&mut self.record)
    }

    fn label(&self, place: usize) -> &dyn Label {
        &self.labels[place]
    }

    fn behaviour(&self) -> Behaviour {
        S::behaviour(self)
    }

    fn boxed(&self) -> Box<dyn AnyInquiry> {
        Box::new(Inquiry::<S> {
            memo: self.memo.clone(),
            labels: self.labels.clone(),
            record: self.record.clone(),
        })
    }

    fn stored_study(&self) -> Value {
        match json!(self.memo) {
            Value::Null => S::NAME.into(),
            memo => json!({ S::NAME: memo }),
        }
    }

    fn adopt(&mut self, other: &dyn AnyInquiry) {
        let Record { entries, remarks, .. } = Record::clone(other.record());
        let cells = (0..entries.len()).map(|place| other.label(place).cells()).collect();
        let memo = other.stored_study().get(S::NAME).cloned().unwrap_or_default();

        if let Some(adopted) =
            Inquiry::restored(memo, cells, Record { entries, remarks, ..self.record.without_entries() })
        {
            *self = adopted;
        }
    }

    fn sample(&self, machine: Machine, sampler: Sampler) -> Result<Vec<Progress>> {
        let settled = S::SETTLED.map(|settled| move |place, figures: &Figures| settled(self, place, figures));
        sampler(Sampling { record: &self.record, settled: settled.as_ref().map(|it| it as Settled), machine })
    }

    fn watch(&mut self, purpose: Purpose, machine: Machine) {
        if purpose == Purpose::Page && !machine.halt.asked() {
            self.record_mut().sequel = S::sequel(self, machine);
        }

        if purpose != Purpose::Tallies
            && let Some(place) = frame::stalemates::worst(&self.telling()).map(|odds| odds.entry.place)
        {
            let Record { entries, seed, .. } = self.record_mut();
            entries[place].overtime =
                Overtime::of(&entries[place], entries[place].seed.unwrap_or(*seed), machine);
        }

        let wanted = if purpose == Purpose::Tallies { Default::default() } else { S::watches(self, purpose) };
        watch(self.record_mut(), wanted, machine);
    }

    fn report(&self) -> Report {
        let names = Names::of(self);
        let mut report = frame::opening(&names);

        let is_measured = || self.record.entries.iter().all(|entry| entry.figures().is_some());
        if !self.record.partial || names.behaviour.searches && is_measured() {
            S::present(&S::analyse(self), &names, &mut report);
        } else {
            tables::add_summary_and_rounds(&names, &mut report);
            S::present_partial(self, &names, &mut report);
        }
        if self.record.partial {
            frame::partial(&names, &mut report);
        }

        frame::closing(&names, &mut report);
        report.level_digits();
        report
    }

    fn telling(&self) -> Vec<Odds> {
        if self.behaviour().tallied { S::telling(self) } else { Vec::new() }
    }
}

impl dyn AnyInquiry + '_ {
    /// What the figures themselves give cause to warn of.
    pub fn warnings(&self) -> Vec<Claim> {
        frame::warnings(&Names::of(self))
    }

    /// Whether `other` comes from the same command and input, though it may have been planned otherwise.
    pub fn same_question(&self, other: &dyn AnyInquiry) -> bool {
        let ours = self.record();
        let theirs = other.record();

        is_same_command(&ours.command, &theirs.command)
            && (ours.seed, ours.effort) == (theirs.seed, theirs.effort)
            && self.cases_as_given().eq(other.cases_as_given())
    }

    fn cases_as_given(&self) -> impl Iterator<Item = &Case> {
        let entries = self.record().entries.iter().enumerate();
        entries.filter(|&(place, _)| self.label(place).is_described()).map(|(_, entry)| &entry.case)
    }

    /// Whether `other` asks for the very same fights, and the same report of them.
    pub fn same_plan(&self, other: &dyn AnyInquiry) -> bool {
        let ours = self.record();
        let theirs = other.record();

        (ours.seed, ours.effort, &ours.keys, ours.entries.len())
            == (theirs.seed, theirs.effort, &theirs.keys, theirs.entries.len())
            && ours.entries.iter().zip(&theirs.entries).all(|(one, other)| one.is_planned_like(other))
            && self.stored_study() == other.stored_study()
            && (0..ours.entries.len()).all(|place| self.label(place).cells() == other.label(place).cells())
    }
}

/// See [`Inquiry::restored`].
type Restore = fn(Value, Vec<Vec<String>>, Record) -> Option<Box<dyn AnyInquiry>>;

/// A study, as a stored run names it.
pub struct Kind {
    pub name: &'static str,
    pub restore: Restore,
    pub offer: Option<&'static super::offer::Offer>,
}

impl Kind {
    pub const fn of<S: Study>() -> Kind {
        Kind {
            name: S::NAME,
            offer: S::OFFER,
            restore: |memo, cells, record| Some(Box::new(Inquiry::<S>::restored(memo, cells, record)?)),
        }
    }
}
