//! Warns of the qualities, effects and numbers that make no difference to a run.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::Qualities;
use crate::engine::sameness;
use crate::error::{Notes, Place};
use crate::rules::character::armor::ArmorModel;
use crate::rules::quality::{Effect, Held};
use crate::rules::{Case, plain_name};
use crate::scenario::cases::Scenario;
use crate::scenario::cases::edit::Edit;
use crate::scenario::cases::idle::Run;
use crate::scenario::gear::catalogue::Charts;
use crate::scenario::keys;
use crate::scenario::read::node::plain_key;

/// The likely reason that `effect` changes nothing in `case`.
fn why_idle(effect: Effect, case: &Case) -> &'static str {
    match effect {
        Effect::InitiativeDm if !case.method.profile().has_initiative => "only ct-round has initiative",
        Effect::Pierce | Effect::Wear if case.armor_model() == ArmorModel::ToHit => {
            "with rules.armor = \"to-hit\", as in ct-book, armor has no Armor Value"
        }
        _ => {
            "it never comes to anything with these fighters, weapons and armors. In KB3 `range` is 0, and only \
            kb3-pools has fatigue and pools"
        }
    }
}

impl Scenario {
    /// Where `key` is written for the house rule or the quality `name`.
    fn place_in(&self, qualities: &Qualities, name: &str, key: &str) -> Place {
        let node = qualities.table(&self.root, name).and_then(|table| table.get(key));
        node.map_or(Place::Nowhere, |node| node.place.clone())
    }

    fn warn_of_effects(&self, cases: &[&Case], qualities: &Qualities, notes: &mut Notes) {
        let mut holders = BTreeMap::<(&str, Effect), Vec<&Case>>::new();
        for &case in cases {
            let effects =
                case.held().flat_map(|held| held.quality.effects.keys().map(|&effect| (held.name(), effect)));
            effects.unique().for_each(|effect| holders.entry(effect).or_default().push(case));
        }

        for ((name, effect), cases) in holders {
            if sameness::are_few(cases.iter().copied())
                && !cases.iter().any(|case| sameness::has_effect(case, name, effect))
            {
                let what = format!("the `{effect}` of `{name}` has no effect on any method that is run");
                notes.warn(
                    self.place_in(qualities, name, effect.word()).problem(what, why_idle(effect, cases[0])),
                );
            }
        }
    }

    fn warn_of_n(&self, cases: &[&Case], qualities: &Qualities, notes: &mut Notes) {
        let is_in_vain = |held: &&Held| held.n != 1 && !held.quality.reads_n();

        for held in cases.iter().flat_map(|case| case.held()).filter(is_in_vain) {
            let name = held.name();
            notes.warn_once(&plain_key(&format!("{}.{name}.n", keys::HOUSE_RULES.name)), || {
                let what =
                    format!("the number of `{name}` has no effect, since none of its formulas has `n` in it");
                let help = "write `n` in a formula where the number should count";
                Some(self.place_in(qualities, name, keys::N.name).problem(what, help))
            });
        }
    }

    /// A quality of the user's that is in no list at all may well have been meant for everyone.
    fn warn_of_unheld(&self, run: &Run, charts: &Charts, notes: &mut Notes) {
        let of_weapons = charts.weapons.rows().flat_map(|weapon| &weapon.qualities);
        let of_armors = charts.armors.rows().flat_map(|armor| &armor.qualities);
        let of_cases = run.cases.iter().flat_map(|fought| {
            fought.case.held().chain(fought.case.house_rules.iter().map(|rule| &rule.held))
        });
        let listed: HashSet<&str> =
            itertools::chain!(of_weapons, of_armors, of_cases).map(Held::name).collect();

        for name in charts.qualities.names().filter(|name| !listed.contains(name)) {
            if let Some(table) =
                charts.qualities.tables.get(&plain_key(name)).filter(|_| self.variants.is_empty())
            {
                let help = format!(
                    "give it to someone or to his gear, as in qualities = \"{name}\". A rule for everyone goes under [house-rules.{}]",
                    plain_name(name)
                );
                notes.warn(table.place.problem(format!("nobody has the quality `{name}`"), help));
            }
        }
    }

    pub(in crate::scenario) fn warn_of_idle_qualities(&self, run: &Run, charts: &Charts, notes: &mut Notes) {
        let given: Vec<&Case> =
            run.cases.iter().filter(|fought| fought.is_as_given).map(|fought| fought.case).collect();

        self.warn_of_effects(&given, &charts.qualities, notes);
        self.warn_of_n(&given, &charts.qualities, notes);
        if !charts.qualities.tables.is_empty() {
            self.warn_of_unheld(run, charts, notes);
        }
    }
}

impl Edit {
    /// Why this change to a quality or a house rule is felt in none of the cases, if it is not.
    pub(in crate::scenario) fn idle_quality(&self, run: &Run) -> Option<String> {
        let is_in_force = |name: &str| {
            run.cases
                .iter()
                .flat_map(|fought| fought.case.held())
                .any(|held| plain_key(held.name()) == plain_key(name))
        };

        if let Some(name) = self.row_under(keys::QUALITIES).filter(|name| !is_in_force(name)) {
            return Some(format!("nobody has that quality: give it to someone, as in a.qualities={name}"));
        }
        let name = self.row_under(keys::HOUSE_RULES).filter(|_| self.last_step() != keys::ON.name)?;
        (!is_in_force(name)).then(|| format!("that rule is off: set house-rules.{name}.on=true"))
    }
}
