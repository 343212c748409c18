//! The cells of a matrix, and the maps that they make.

use std::collections::HashMap;

use itertools::Itertools;

use super::FirstThrow;
use super::plan::Kit;
use crate::order::Ordered;
use crate::stats::Estimate;
use crate::study::odds::{EntryRef, Odds};

/// One weapon against one armor at one range: a row of matrix.csv.
#[derive(Clone, Debug)]
pub struct Cell {
    pub(super) kit: Kit,
    pub(super) entry: EntryRef,
    pub(super) odds: Option<Odds>,
}

impl Cell {
    /// The range band, such as `short`.
    pub fn range(&self) -> &str {
        self.kit.range_name()
    }

    /// Side a's weapon.
    pub fn weapon(&self) -> &str {
        &self.kit.weapon
    }

    /// Side b's armor, and in a duel side a's too.
    pub fn armor(&self) -> &str {
        &self.kit.armor
    }

    /// Side b's weapon, in a duel.
    pub fn foe_weapon(&self) -> Option<&str> {
        self.kit.foe_weapon.as_deref()
    }

    /// The odds, unless the weapon cannot attack at this range.
    pub fn odds(&self) -> Option<&Odds> {
        self.odds.as_ref()
    }

    /// Exact figures for side a's first attack throw, if it can make one.
    pub fn first_throw(&self) -> Option<FirstThrow> {
        Some(self.entry.first_throw?.odds)
    }

    /// What heads its column in a map.
    pub(super) fn column(&self) -> &str {
        self.foe_weapon().unwrap_or(self.armor())
    }

    pub(super) fn a_win(&self) -> Option<Estimate> {
        Some(self.odds()?.figures.a_win())
    }
}

/// One map: a case of the scenario at one range, and in a duel in one armor.
pub(super) struct Heatmap {
    pub cells: Vec<Cell>,
    pub weapons: Vec<String>,
    /// Armors, or in a duel the foe's weapons.
    pub columns: Vec<String>,
    /// Of each cell, by its weapon and its column.
    places: HashMap<String, HashMap<String, usize>>,
}

impl Heatmap {
    pub fn all(cells: &[Cell]) -> Vec<Heatmap> {
        let key = |cell: &Cell| {
            (cell.entry.group, cell.kit.range, cell.foe_weapon().map(|_| cell.kit.armor.clone()))
        };
        let groups = cells.iter().cloned().into_group_map_by(key).into_values();

        groups.ordered_by_key(|cells| cells[0].entry.place).map(Heatmap::new).collect()
    }

    fn new(cells: Vec<Cell>) -> Heatmap {
        let mut places: HashMap<String, HashMap<String, usize>> = HashMap::new();
        for (place, cell) in cells.iter().enumerate() {
            places.entry(cell.weapon().to_string()).or_default().insert(cell.column().to_string(), place);
        }

        Heatmap {
            weapons: cells.iter().map(Cell::weapon).unique().map(String::from).collect(),
            columns: cells.iter().map(Cell::column).unique().map(String::from).collect(),
            places,
            cells,
        }
    }

    /// It stands for the heatmap in all that its cells share.
    pub fn first(&self) -> &Cell {
        &self.cells[0]
    }

    pub fn cell(&self, weapon: &str, column: &str) -> Option<&Cell> {
        Some(&self.cells[*self.places.get(weapon)?.get(column)?])
    }

    pub fn a_win(&self, weapon: &str, column: &str) -> Option<Estimate> {
        self.cell(weapon, column)?.a_win()
    }
}
