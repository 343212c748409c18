//! How does each weapon fare against each armor, or against each other weapon?

mod analyse;
mod bargains;
mod duels;
mod first_throws;
mod heatmap;
mod options;
mod plan;
mod present;
mod price_list;
mod sentences;

use serde_json::{Value, json};

use super::ask::Planner;
use super::offer::Offer;
use super::{Behaviour, Inquiry, Names, Study};
pub use crate::engine::exact::FirstThrow;
use crate::error::Result;
use crate::report::Report;
use crate::run::Machine;
pub use analyse::Cells;
pub use heatmap::Cell;

/// Gives side a each weapon in turn, and side b each armor. A side that the scenario leaves empty gets an
/// average fighter. The answer is [`Cells`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Matrix {
    weapons: Vec<String>,
    armors: Vec<String>,
    ranges: Vec<String>,
    duel: bool,
}

fn owned(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    names.into_iter().map(Into::into).collect()
}

impl Matrix {
    /// With all the weapons and armors, at the scenario's range.
    pub fn new() -> Matrix {
        Matrix::default()
    }

    /// Tries only these weapons.
    pub fn weapons(self, names: impl IntoIterator<Item = impl Into<String>>) -> Matrix {
        Matrix { weapons: owned(names), ..self }
    }

    /// Tries only these armors.
    pub fn armors(self, names: impl IntoIterator<Item = impl Into<String>>) -> Matrix {
        Matrix { armors: owned(names), ..self }
    }

    /// Fights at each of these ranges, such as `close` and `very-long`.
    pub fn ranges(self, names: impl IntoIterator<Item = impl Into<String>>) -> Matrix {
        Matrix { ranges: owned(names), ..self }
    }

    /// Fights each weapon against every other instead, with both sides in the same armor.
    pub fn duel(self) -> Matrix {
        Matrix { duel: true, ..self }
    }
}

impl Study for Matrix {
    const NAME: &str = "matrix";
    const FILES: &[&str] = &["matrix.csv", "prices.csv", "ranking.csv"];
    const OFFER: Option<&Offer> = Some(&options::OFFER);
    type Label = plan::Kit;
    type Memo = plan::Kind;
    type Answer = Cells;

    fn plan(&self, planner: &mut Planner) -> Result<Inquiry<Matrix>> {
        plan::plan(self, planner)
    }

    fn analyse(inquiry: &Inquiry<Matrix>) -> Cells {
        Cells::of(inquiry)
    }

    fn present(cells: &Cells, names: &Names, report: &mut Report) {
        present::present(cells, names, report);
    }

    fn sequel(inquiry: &Inquiry<Matrix>, machine: Machine) -> Value {
        json!((!inquiry.memo.duel).then(|| price_list::Appraisals::of(inquiry, machine)))
    }

    fn behaviour(_: &Inquiry<Matrix>) -> Behaviour {
        Behaviour { label_leads: false, explains_fighters: false, ..Behaviour::USUAL }
    }
}
