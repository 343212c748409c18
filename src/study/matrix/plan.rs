//! A case for each cell.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::Matrix;
use super::first_throws::add_first_throws;
use super::options::{ARMORS, RANGES, WEAPONS};
use crate::error::{Error, Notes, Result, help};
use crate::rules::{Armor, Case, Method, Range, Side, Weapon};
use crate::run::Entry;
use crate::scenario::read::node::Node;
use crate::scenario::{Planned, Scenario, keys};
use crate::study::ask::Planner;
use crate::study::inquiry::AnyInquiry;
use crate::study::{Inquiry, Label, Study};

const OUT_OF_REACH: &str = "out of reach";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Kind {
    pub duel: bool,
}

/// What a cell is fought with, and where.
#[derive(Clone, Debug)]
pub struct Kit {
    /// None beyond the last band.
    pub range: Option<Range>,
    pub weapon: String,
    pub armor: String,
    /// Only in a duel.
    pub foe_weapon: Option<String>,
}

impl Kit {
    pub fn range_name(&self) -> &'static str {
        self.range.map_or(OUT_OF_REACH, Range::word)
    }
}

impl Label for Kit {
    fn columns(&self) -> &'static [&'static str] {
        &["range", "weapon", "armor", "foe_weapon"][..3 + usize::from(self.foe_weapon.is_some())]
    }

    fn cells(&self) -> Vec<String> {
        [self.range_name().to_string(), self.weapon.clone(), self.armor.clone()]
            .into_iter()
            .chain(self.foe_weapon.clone())
            .collect()
    }

    fn from_cells(cells: &[String]) -> Option<Kit> {
        let ([range, weapon, armor], foe_weapon) = cells.split_first_chunk()?;
        let range = if range == OUT_OF_REACH { None } else { Some(range.parse().ok()?) };

        Some(Kit {
            range,
            weapon: weapon.clone(),
            armor: armor.clone(),
            foe_weapon: foe_weapon.first().cloned(),
        })
    }
}

/// What one case of the scenario is tried with.
struct Axes {
    weapons: Vec<Arc<Weapon>>,
    armors: Vec<Arc<Armor>>,
    distances: Vec<i32>,
}

impl Axes {
    fn of(matrix: &Matrix, Planned { case, charts, .. }: &Planned, notes: &mut Notes) -> Result<Axes> {
        let mut weapons = WEAPONS.rows(&charts.weapons, &matrix.weapons, notes);
        let armors = match matrix.duel && matrix.armors.is_empty() {
            true => case.sides[Side::B][0].armors().unique_by(|armor| &armor.name).cloned().collect(),
            false => ARMORS.rows(&charts.armors, &matrix.armors, notes),
        };
        let ranges = matrix
            .ranges
            .iter()
            .filter_map(|name| notes.ok(Node::new(name, &RANGES.place(name)).word("range", Range::WORDS)));
        let mut distances = ranges.map(Range::squares).unique().collect_vec();
        notes.ok(armors.iter().try_for_each(|armor| charts.check_armor(armor, case)));
        notes.check()?;

        let method = case.method;
        for gun in weapons
            .extract_if(.., |weapon| !method.profile().allows(weapon))
            .filter(|_| !matrix.weapons.is_empty())
        {
            let what = format!("{} is left out of {method}", gun.name);
            notes.warn(WEAPONS.place("").problem(what, "KB3 is for melee weapons only"));
        }

        if distances.is_empty() {
            distances.push(case.distance);
        } else if distances.len() > 1 && !method.profile().has_range {
            let what = format!("range has no effect on {method}");
            notes.warn(RANGES.place("").problem(what, "it is fought at the first range only"));
            distances.truncate(1);
        }

        Ok(Axes { weapons, armors, distances })
    }
}

/// The weapon of a side b that the user left to the matrix.
fn usual_weapon(planned: &Planned, distance: i32) -> Option<&Arc<Weapon>> {
    let is_near = !planned.case.method.profile().has_range || distance <= Range::Short.far_edge();
    planned.charts.weapons.get(if is_near { "sword" } else { "rifle" })
}

fn add_cells(
    inquiry: &mut Inquiry<Matrix>,
    group: usize,
    planned: &Planned,
    axes: &Axes,
    arms_b: bool,
) -> Result<()> {
    let duel = inquiry.memo.duel;
    let foe_weapons = if duel { axes.weapons.iter().map(Some).collect() } else { vec![None] };
    inquiry.check_size(axes.distances.len() * axes.weapons.len() * axes.armors.len() * foe_weapons.len())?;

    for (&distance, weapon, armor, &foe_weapon) in
        iproduct!(&axes.distances, &axes.weapons, &axes.armors, &foe_weapons)
    {
        let mut case = Case { distance, ..planned.case.clone() };
        for who in &mut case.sides[Side::A] {
            who.arm(weapon.clone());
            if duel {
                who.wear(armor.clone());
            }
        }

        let weapon_of_b = foe_weapon.or(usual_weapon(planned, distance).filter(|_| arms_b));
        for who in &mut case.sides[Side::B] {
            if let Some(weapon) = weapon_of_b {
                who.arm(weapon.clone());
            }
            who.wear(armor.clone());
        }

        let [a_reaches, b_reaches] = Side::ALL.map(|side| case.in_reach(&case.sides[side][0]));
        let cap = (!a_reaches || duel && !b_reaches).then_some(0);
        let kit = Kit {
            range: case.range(),
            weapon: weapon.name.clone(),
            armor: armor.name.clone(),
            foe_weapon: foe_weapon.map(|weapon| weapon.name.clone()),
        };
        inquiry.push(kit, Entry { cap, ..Entry::new(group, planned, case) });
    }

    Ok(())
}

fn refuse_varied(matrix: &Matrix, scenario: &Scenario) -> Result<()> {
    scenario.refuse_varied(
        &["a.weapon", "b.armor"],
        help!["the matrix tries each in turn: choose them with ", WEAPONS.step(), " and ", ARMORS.step()],
    )?;
    if matrix.duel {
        scenario.refuse_varied(
            &["b.weapon", "a.armor"],
            help!["the duel sets both: choose them with ", WEAPONS.step(), " and ", ARMORS.step()],
        )?;
    }
    if !matrix.ranges.is_empty() {
        scenario.refuse_varied(
            &[keys::RANGE.name, keys::DISTANCE.name],
            help![RANGES.step(), " chooses the ranges"],
        )?;
    }
    Ok(())
}

pub fn plan(matrix: &Matrix, planner: &mut Planner) -> Result<Inquiry<Matrix>> {
    let has_b = planner.has_side(Side::B);
    planner.fill_sides(Method::FOR_GUNS);
    let scenario = planner.scenario()?;
    scenario.refuse_adventure(Matrix::NAME)?;
    refuse_varied(matrix, &scenario)?;

    let armed = &Side::ALL[..if matrix.duel { 2 } else { 1 }];
    for &side in armed {
        let help = "it is the damage of his own weapon, and the matrix gives him each in turn: leave it out, or set weapons.NAME.damage";
        scenario.refuse_given(side, keys::DAMAGE, help)?;
    }

    // A duel's armor is side b's, unless others are named.
    let armored = [(Side::A, matrix.duel), (Side::B, !matrix.duel || !matrix.armors.is_empty())];
    let armors = armored.into_iter().filter(|(_, is_set)| *is_set).map(|(side, _)| (side, keys::ARMOR));
    let weapons = iproduct!(armed.iter().copied(), [keys::WEAPON, keys::CARRIED]);
    planner.set_aside(&scenario, weapons.chain(armors), "each cell has its own gear");

    let arms_b = !has_b && !matrix.duel && !scenario.gives(Side::B, keys::WEAPON);
    if arms_b {
        planner.remarks.push("Side b has a sword at close and short range, and a rifle beyond.".to_string());
    }

    let mut inquiry = planner.inquiry(Kind { duel: matrix.duel }, &scenario);
    planner.each_case(&scenario, |group, planned, notes| {
        add_cells(&mut inquiry, group, &planned, &Axes::of(matrix, &planned, notes)?, arms_b)?;
        Ok(())
    })?;

    let record = inquiry.record_mut();
    if record.entries.is_empty() {
        let what = "no weapon is left for the matrix: KB3 is for melee weapons only";
        return Err(Error::input(what, "name a melee weapon, or use a CT method"));
    }
    if record.title.is_empty() {
        record.title =
            if matrix.duel { "Weapon against weapon" } else { "Weapons against armor" }.to_string();
    }

    record.check_numbers()?;
    add_first_throws(record, planner.machine)?;

    if record.entries.iter().any(|entry| entry.is_fought() && entry.first_throw.is_none()) {
        let why = "their formulas throw too many dice, or read too many rolled scores";
        planner.remarks.push(format!("Some cells have no figures for a first throw: {why}."));
    }
    Ok(inquiry)
}
