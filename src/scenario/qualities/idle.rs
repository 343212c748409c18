//! Warns of the qualities, effects and numbers that make no difference to a run.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::Qualities;
use crate::engine::sameness;
use crate::error::{Notes, Place};
use crate::lanes::Span;
use crate::rules::character::armor::ArmorModel;
use crate::rules::character::rolled::Rating;
use crate::rules::quality::{Effect, Fact, Fund, Held, Personal, Quality};
use crate::rules::{Case, Combatant, plain_name};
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
        _ if case.paid_rules().iter().any(|rule| rule.effects.contains_key(&effect)) => {
            "it never comes to anything with these fighters, or no strategy ever pays for it"
        }
        Effect::Pierce | Effect::Wear if case.armor_model() == ArmorModel::ToHit => {
            "with rules.armor = \"to-hit\", as in ct-book, armor has no Armor Value"
        }
        _ => {
            "it never comes to anything with these fighters, weapons and armors. In KB3 `range` is 0, only \
            kb3-pools has fatigue and pools, and only ct-round has hit locations"
        }
    }
}

/// Whether anyone in `case` who holds a paid `rule` may ever have what it costs.
fn can_be_afforded(rule: &Quality, case: &Case) -> bool {
    let Some(price) = &rule.price else { return true };
    let Fund::Counter(name) = price.fund else { return case.method.profile().has_pools };

    let of_fact = |fact: Fact| fact.span().unwrap_or(Span::new(-1000, 1000));
    let least = price.cost.as_ref().map_or(1, |cost| cost.span(of_fact).map_or(0, |span| span.low));
    let may_grow =
        case.held().flat_map(|held| &held.quality.changes).any(|change| change.counter.name == name);

    let has_enough = |who: &Combatant| {
        let of_score = |fact: Fact| match fact {
            Fact::Own(score)
                if score != Personal::Skill
                    && let Ok(rating) = score.word().parse::<Rating>() =>
            {
                Span::new(0, who.span_of(rating)[1])
            }
            _ => {
                Span::new(0, who.armaments().map(|it| it.skill).fold(who.span_of(Rating::Skill)[1], i32::max))
            }
        };
        let starts =
            case.counters.iter().filter(|counter| counter.name == name).map(|counter| who.start_of(counter));
        starts.filter_map(|start| start.0.span(of_score)).any(|span| span.high >= least)
    };
    let holds_it =
        |who: &&Combatant| case.house_rules_on().chain(who.held()).any(|held| held.name() == rule.name);

    may_grow || least <= 0 || case.everyone().filter(holds_it).any(has_enough)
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
            let can_afford = |case: &&Case| {
                case.held().filter(|it| it.name() == name).all(|it| can_be_afforded(&it.quality, case))
            };

            if !cases.iter().any(can_afford) {
                let what =
                    format!("`{name}` has no effect on any method that is run, since nobody can afford it");
                let help = "give its counter a higher `start`, or lower its `cost`. Only kb3-pools has offence and defence to pay from";
                notes.warn(self.place_in(qualities, name, keys::PAID_FROM.name).problem(what, help));
            } else if sameness::are_few(cases.iter().copied())
                && !cases.iter().any(|case| sameness::has_effect(case, name, effect))
            {
                let what = format!("the `{effect}` of `{name}` has no effect on any method that is run");
                notes.warn(
                    self.place_in(qualities, name, effect.word()).problem(what, why_idle(effect, cases[0])),
                );
            }
        }
    }

    fn warn_of_counters(&self, run: &Run, charts: &Charts, notes: &mut Notes) {
        let tables = self.root.section(keys::COUNTERS.name, notes).iter().zip(&charts.qualities.counters);

        for (table, name) in tables {
            if !run.cases.iter().any(|fought| fought.case.counters_read().contains(name)) {
                let what = format!(
                    "the counter `{name}` has no effect on any method that is run, since nothing reads it"
                );
                let help = format!(
                    "use `{name}` in a formula of a rule that is in force, or give a rule paid-from = \"{name}\""
                );
                notes.warn(table.place.problem(what, help));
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
        self.warn_of_counters(run, charts, notes);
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
