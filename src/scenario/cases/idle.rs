//! Finds the gear, strategies and varied keys that make no difference to the cases of a run.

use std::collections::HashSet;

use itertools::Itertools;

use super::Scenario;
use super::edit::Edit;
use crate::engine::sameness;
use crate::error::{Notes, Problem};
use crate::rules::{Case, plain_name};
use crate::scenario::gear::chart::Chart;
use crate::scenario::gear::trials::Rulesets;
use crate::scenario::gear::{Gear, trials};
use crate::scenario::keys::Key;
use crate::scenario::read::node::plain_key;
use crate::scenario::{gear, keys};

/// Columns that can decide which gear a fighter ends up with.
const CHOOSING: [&str; 3] = ["aliases", "skills", "kind"];

/// A case of the run, after its study has made its own changes.
pub struct Fought<'a> {
    pub case: &'a Case,
    pub seed: Option<u64>,
    /// The value of each varied key.
    pub values: &'a [String],
    /// Its fighters and rules are the user's own, and no trial of the study's.
    pub is_as_given: bool,
}

/// The whole run.
pub struct Run<'a> {
    pub cases: Vec<Fought<'a>>,
    /// The headings of the varied keys.
    pub keys: &'a [String],
    /// The changes of the variants that are fought.
    pub edits: &'a [Edit],
}

/// One chart, and where a scenario changes it.
struct Rack<'a, G> {
    section: Key,
    chart: &'a Chart<G>,
}

const NOT_BY_THESE_RULES: &str =
    "no method that is run reads that column. Armor DMs and armor values count as `rules.armor` says";

impl Scenario {
    /// Warns once for each column of the scenario's own tables that none of the `rules` read.
    fn warn_of_columns<G: Gear>(&self, rack: &Rack<G>, rules: &Rulesets, notes: &mut Notes) {
        let tables = self.armory.tables.section(rack.section.name, notes);
        let cells = tables.iter().flat_map(|table| {
            table.node.entries("").unwrap_or_default().iter().map(move |cell| (table, cell))
        });

        for (table, cell) in cells.unique_by(|(_, cell)| &cell.key) {
            let key = keys::named(G::keys(), &cell.key).filter(|key| !CHOOSING.contains(&key.name));
            if key.is_some_and(|key| !rules.read::<G>(key)) {
                let path = format!("{}.{}.{}", rack.section.name, table.written, cell.key);
                let what = format!("`{path}` has no effect on any method that is run");
                notes.warn_once(&plain_key(&path), || Some(cell.place.problem(what, NOT_BY_THESE_RULES)));
            }
        }
    }

    /// Why a change to a row of gear is felt in none of the cases, if it is not.
    fn idle_gear<G: Gear>(&self, rack: &Rack<G>, edit: &Edit, run: &Run, rules: &Rulesets) -> Option<String> {
        let name = edit.row_under(rack.section)?;
        let key = Some(edit.key().unwrap_or(&keys::HELD)).filter(|key| !CHOOSING.contains(&key.name))?;
        if !rules.read::<G>(key) {
            return Some(NOT_BY_THESE_RULES.to_string());
        }

        // Whoever has gear that is made from it may feel it too.
        let place = rack.chart.place(name);
        let tables = rack
            .section
            .find(&self.armory.tables)
            .and_then(|tables| tables.entries("").ok())
            .unwrap_or_default();
        let likes = tables.iter().filter_map(|table| gear::LIKE.find(&table.node));
        let edited =
            run.edits.iter().filter(|edit| edit.last_step() == gear::LIKE.name).map(|edit| &edit.node);
        if likes.chain(edited).any(|like| like.text("").is_ok_and(|like| rack.chart.place(&like) == place)) {
            return None;
        }

        let name = place.map_or(name, |place| rack.chart.row(place).name());
        let has_it = |case: &&Case| case.everyone().flat_map(G::all_of).any(|gear| gear.name() == name);
        let with_it = run.cases.iter().map(|fought| fought.case).filter(has_it).collect_vec();

        if with_it.is_empty() {
            return Some(format!("nobody has the {name}: give it to someone, as in a.{}={name}", G::NOUN));
        }
        (!trials::is_felt::<G>(key, name, &with_it))
            .then(|| format!("whoever has the {name} never meets a foe, an armor or a range where it counts"))
    }

    /// Warns of all that the user changed, and that changes none of the cases of `run`.
    pub fn warn_of_idle(&self, run: &Run, notes: &mut Notes) {
        if run.cases.is_empty() {
            return;
        }

        let charts = self.armory.charts(&self.root, notes);
        let weapons = Rack { section: keys::WEAPONS, chart: &charts.weapons };
        let armors = Rack { section: keys::ARMORS, chart: &charts.armors };
        let rules = Rulesets::of(run.cases.iter().map(|fought| fought.case));

        self.warn_of_idle_qualities(run, &charts, notes);

        let varied = self.varies.iter().map(|vary| &vary.edit);
        for edit in itertools::chain!(&self.sets, varied.clone(), run.edits) {
            notes.warn_once(&plain_key(&edit.heading()), || {
                let why = self
                    .idle_gear(&weapons, edit, run, &rules)
                    .or_else(|| self.idle_gear(&armors, edit, run, &rules));
                let why = why
                    .or_else(|| idle_strategy(edit, run))
                    .or_else(|| idle_tactic(edit, run))
                    .or_else(|| edit.idle_quality(run));
                let why = why.or_else(|| idle_values(edit, run))?;
                Some(no_effect(edit, why))
            });
        }

        self.warn_of_columns(&weapons, &rules, notes);
        self.warn_of_columns(&armors, &rules, notes);
    }
}

fn no_effect(edit: &Edit, why: String) -> Problem {
    edit.place.problem(format!("`{}` has no effect on any fight that is run", edit.heading()), why)
}

fn idle_strategy(edit: &Edit, run: &Run) -> Option<String> {
    let name = edit.row_under(keys::STRATEGIES)?;
    let played: HashSet<&str> =
        run.cases.iter().flat_map(|fought| fought.case.everyone()).map(|who| &*who.strategy.name).collect();

    let is_played = played.into_iter().any(|played| plain_name(played) == plain_name(name));
    (!is_played).then(|| format!("nobody plays that strategy: give it to someone, as in a.strategy={name}"))
}

fn idle_tactic(edit: &Edit, run: &Run) -> Option<String> {
    let name = edit.row_under(keys::TACTICS)?;
    let mut followed =
        run.cases.iter().flat_map(|fought| fought.case.everyone()).filter_map(|who| who.tactic.as_ref());

    let is_followed = followed.any(|tactic| plain_key(&tactic.name) == plain_key(name));
    (!is_followed).then(|| format!("nobody has that tactic: give it to someone, as in a.tactic={name}"))
}

/// For a varied key whose values all give the same fights.
fn idle_values(edit: &Edit, run: &Run) -> Option<String> {
    let column = run.keys.iter().position(|key| edit.same_key(key))?;
    let by_value = run.cases.iter().into_group_map_by(|fought| &fought.values[column]);

    let are_few = sameness::are_few(run.cases.iter().map(|fought| fought.case));
    let is_same = |(one, other): (&&Fought, &&Fought)| {
        let is_same_fight = if are_few { sameness::is_same_fight } else { sameness::is_plainly_the_same };
        one.seed == other.seed && is_same_fight(one.case, other.case)
    };
    let are_same = |(ones, others): (&Vec<&Fought>, &Vec<&Fought>)| {
        ones.len() == others.len() && ones.iter().zip(others).all(is_same)
    };

    let is_idle = by_value.len() > 1 && by_value.values().tuple_windows().all(are_same);
    is_idle.then(|| "all of its values give the same fight, so their odds differ only by chance".to_string())
}
