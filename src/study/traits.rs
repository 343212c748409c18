//! What a study is: a plan of labelled cases, an analysis of their results, and words for that.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::ask::Planner;
use super::odds::Odds;
use super::offer::Offer;
use super::{Inquiry, Names};
use crate::error::Result;
use crate::report::Report;
use crate::run::watch::Wanted;
use crate::run::{Figures, Machine};

/// A question, with its options.
pub trait Study: Sized + 'static {
    /// Its name in run.json.
    #[doc(hidden)]
    const NAME: &str;

    /// The tables and scenarios that it may write, beside those that any study may.
    #[doc(hidden)]
    const FILES: &[&str];

    /// Its command and its options, unless it has a command of its own.
    #[doc(hidden)]
    const OFFER: Option<&Offer> = None;

    /// What it has made of each case.
    #[doc(hidden)]
    type Label: Label + Clone;

    /// What its plan leaves for its analysis, beside the cases. It is stored in run.json.
    #[doc(hidden)]
    type Memo: Clone + Serialize + DeserializeOwned + Send + Sync;

    /// Its typed figures and findings.
    type Answer;

    /// The cases to fight.
    #[doc(hidden)]
    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Self>>;

    /// It needs nothing but what run.json holds, and makes no words.
    #[doc(hidden)]
    fn analyse(inquiry: &Inquiry<Self>) -> Self::Answer;

    /// Adds its tables, charts and sentences to what every report has.
    #[doc(hidden)]
    fn present(answer: &Self::Answer, names: &Names, report: &mut Report);

    /// The same for a run that was interrupted, from which no conclusions are drawn.
    #[doc(hidden)]
    fn present_partial(_inquiry: &Inquiry<Self>, _names: &Names, _report: &mut Report) {}

    #[doc(hidden)]
    fn behaviour(_inquiry: &Inquiry<Self>) -> Behaviour {
        Behaviour::USUAL
    }

    /// The cases that its answer is about, and that are therefore worth a warning.
    #[doc(hidden)]
    fn telling(inquiry: &Inquiry<Self>) -> Vec<Odds> {
        let fought = inquiry.fought().into_iter();
        fought.filter(|case| case.label.is_described()).map(|case| case.odds).collect()
    }

    /// What must be watched, once the cases have been sampled.
    #[doc(hidden)]
    fn watches(_inquiry: &Inquiry<Self>, _purpose: Purpose) -> Wanted {
        Wanted::default()
    }

    /// What it works out for its files, once the cases have been sampled. It is stored in run.json.
    #[doc(hidden)]
    fn sequel(_inquiry: &Inquiry<Self>, _machine: Machine) -> Value {
        Value::Null
    }

    /// For a study that stops a case early.
    #[doc(hidden)]
    const SETTLED: Option<Settled<Self>> = None;

    /// Whether a memo that comes from a file fits its cases.
    #[doc(hidden)]
    fn is_sound(inquiry: &Inquiry<Self>) -> bool {
        !inquiry.record.entries.is_empty()
    }
}

/// Whether the case at a place has had enough fights.
pub type Settled<S> = fn(&Inquiry<S>, usize, &Figures) -> bool;

/// What the results are wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Just the tallies, to merge later.
    Tallies,
    Figures,
    Page,
}

/// How a study's report departs from the usual.
#[derive(Clone, Copy)]
pub struct Behaviour {
    /// Its cases are fought and counted once they are planned. Otherwise the plan does all the work.
    pub tallied: bool,
    /// In a table, the label's columns come before those of the case.
    pub label_leads: bool,
    /// Its plan is a search. If that is interrupted, its best so far is reported all the same.
    pub searches: bool,
    pub shows_fighters: bool,
    /// It says why a fighter can do nothing to his foe.
    pub explains_fighters: bool,
    /// It writes what becomes of each member and each edge of its cases.
    pub has_case_files: bool,
    /// What the intervals of sampled figures mean.
    pub intervals: &'static str,
}

impl Behaviour {
    pub const USUAL: Behaviour = Behaviour {
        tallied: true,
        label_leads: true,
        searches: false,
        shows_fighters: true,
        explains_fighters: true,
        has_case_files: true,
        intervals: "Intervals are 95%.",
    };

    pub const SEARCH: Behaviour = Behaviour { searches: true, ..Behaviour::USUAL };

    pub const UNTALLIED: Behaviour = Behaviour { tallied: false, ..Behaviour::USUAL };
}

/// What a study has made of one of the scenario's cases. Tables and run.json hold it as cells of text.
pub trait Label: Send + Sync {
    /// The headings of its cells.
    fn columns(&self) -> &'static [&'static str];

    fn cells(&self) -> Vec<String>;

    fn from_cells(cells: &[String]) -> Option<Self>
    where
        Self: Sized;

    /// Whether a report describes this case's fighters and rules as the user's.
    fn is_described(&self) -> bool {
        true
    }

    /// Whether the user has asked for this very case. What counts in any of those earns no warning that it does not.
    fn is_users(&self) -> bool {
        self.is_described()
    }

    /// Its name in charts and sentences, in place of its method's.
    fn series(&self) -> Option<&str> {
        None
    }
}

/// The case as the scenario has it.
impl Label for () {
    fn columns(&self) -> &'static [&'static str] {
        &[]
    }

    fn cells(&self) -> Vec<String> {
        Vec::new()
    }

    fn from_cells(cells: &[String]) -> Option<()> {
        cells.is_empty().then_some(())
    }
}
