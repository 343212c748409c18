//! What each change gains, in points and in skill levels.

use super::Worth;
use super::plan::{Point, Tweak};
use crate::claim::Test;
use crate::engine::sameness::Essence;
use crate::order::Order;
use crate::rules::character::Characteristic;
use crate::rules::{Combatant, Side};
use crate::stats::{Difference, Z95, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::Labelled;
use crate::study::odds::{Change, Odds};
use crate::study::parts::first_groups;

/// The answer to [`Worth`].
pub struct Gains {
    pub(super) cases: Vec<OfCase>,
    /// A finding must be clear at this.
    pub(super) z: f64,
}

/// One change to side a: a row of worth.csv.
#[derive(Clone, Debug)]
pub struct Gain {
    pub(super) tweak: Tweak,
    pub(super) odds: Odds,
    pub(super) wins: Difference,
    levels: Option<f64>,
    is_same_fight: bool,
}

/// The changes to one case of the scenario.
pub(super) struct OfCase {
    pub base: Odds,
    /// Best first.
    pub ranked: Vec<Gain>,
    /// What a skill level is worth, if it clearly is worth something.
    pub level: Option<f64>,
    /// Other than a level of skill.
    pub best_point: Option<Gain>,
    /// One more of each counter.
    pub counters: Vec<Gain>,
    pub best_armor: Option<Gain>,
    pub best_quality: Option<Gain>,
    /// The qualities that change nothing in this fight.
    pub idle: Vec<String>,
    /// Where more is clearly worse, or less clearly better.
    pub backward: Vec<Gain>,
    pub thresholds: Vec<Threshold>,
}

/// A score of a weapon that its user has not passed.
pub(super) struct Threshold {
    pub weapon: String,
    /// It is the advantage score, rather than the required one.
    pub is_advantage: bool,
    pub point: Point,
    pub score: i32,
    /// What reaching it is worth on the attack.
    pub dm: i32,
    /// How far he is below it.
    pub short_by: i32,
    /// What the one point that crosses it changes, if he stands so near.
    pub crossing: Option<Difference>,
}

impl Gain {
    /// Such as `STR +1`, `armor mesh` or `quality parry`.
    pub fn change(&self) -> String {
        self.tweak.to_string()
    }

    /// The odds with that change.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// How much more often side a wins with it.
    pub fn a_win_change(&self) -> Change {
        Change::of(self.wins)
    }

    /// The same in skill levels, if a level clearly is worth something.
    pub fn skill_levels(&self) -> Option<f64> {
        self.levels
    }

    /// The quality that it adds, if it adds one.
    pub fn quality(&self) -> Option<&str> {
        if let Tweak::Quality(name) = &self.tweak { Some(name) } else { None }
    }
}

impl Gains {
    /// Every change: by the scenario's case, and then the best first.
    pub fn all(&self) -> impl Iterator<Item = &Gain> {
        self.cases.iter().flat_map(|case| &case.ranked)
    }

    pub(super) fn of(inquiry: &Inquiry<Worth>) -> Gains {
        let groups = inquiry.groups();
        let z = z_among(first_groups(&groups).iter().map(|group| group.len() - 1).sum());

        Gains { cases: groups.iter().map(|group| OfCase::of(group, z)).collect(), z }
    }
}

fn gain_of(gains: &[Gain], point: Point, step: i32) -> Option<Difference> {
    gains.iter().find(|gain| gain.tweak == Tweak::Point { point, step }).map(|gain| gain.wins)
}

/// What a level more gains, or else what a level less loses.
fn skill_level(gains: &[Gain]) -> Option<f64> {
    let (step, gain) =
        [1, -1].into_iter().find_map(|step| Some((step, gain_of(gains, Point::Skill, step)?)))?;
    Some(f64::from(step) * gain.if_clear(Z95)?.value())
}

fn thresholds(who: &Combatant, gains: &[Gain]) -> impl Iterator<Item = Threshold> {
    let weapon = &who.weapon;
    let point = if weapon.is_melee() { Point::Str } else { Point::Dex };
    let own = who.current[if weapon.is_melee() { Characteristic::Str } else { Characteristic::Dex }];

    let threshold = |is_advantage, score: i32, dm| {
        let short_by = score - own;
        let crossing = match short_by {
            1 => gain_of(gains, point, 1),
            0 => gain_of(gains, point, -1),
            _ => None,
        };
        Threshold { weapon: weapon.name.clone(), is_advantage, point, score, dm, short_by, crossing }
    };

    [
        threshold(false, weapon.required, -weapon.required_dm),
        threshold(true, weapon.advantage, weapon.advantage_dm),
    ]
    .into_iter()
    .filter(|threshold| threshold.dm != 0 && threshold.short_by >= 0)
}

impl OfCase {
    /// What makes it true that `gain` wins or loses as it does.
    pub fn test_of(&self, gain: &Gain) -> Option<Test> {
        let change = gain.odds.wins(Side::A) - self.base.wins(Side::A);
        (!gain.is_same_fight).then(|| change.goes(gain.wins.value(), gain.wins.value().abs()))
    }

    /// The first of `group` is the case as given.
    fn of(group: &[Labelled<Tweak>], z: f64) -> OfCase {
        let base = group[0].odds.clone();
        let essence = Essence::of(&base.entry.case);
        let gain = |Labelled { label, odds }: &Labelled<Tweak>| {
            let mut odds = odds.clone();
            let mut wins = odds.figures.a_win().minus(base.figures.a_win());

            // It is the very same fight, so any difference would be the dice's.
            let is_same_fight = Essence::of(&odds.entry.case) == essence;
            if is_same_fight {
                odds.figures = base.figures.clone();
                wins = Difference::NONE;
            }
            Gain { tweak: label.clone(), wins, odds, levels: None, is_same_fight }
        };

        let mut ranked: Vec<Gain> = group[1..].iter().map(gain).collect();
        ranked.order_by(|x, y| y.wins.value().total_cmp(&x.wins.value()));
        let level = skill_level(&ranked);
        ranked.iter_mut().for_each(|gain| gain.levels = level.map(|level| gain.wins.value() / level));

        let case = &base.entry.case;
        let side = &case.sides[Side::A];
        let is_unarmored = side.iter().flat_map(Combatant::armors).all(|armor| armor.name == "none");
        let is_backward = |gain: &&Gain| match gain.tweak {
            Tweak::Point { step: 1.., .. } => gain.wins.clearly_less(z),
            Tweak::Point { .. } => gain.wins.clearly_more(z),
            Tweak::Armor(_) => is_unarmored && gain.wins.clearly_less(z),
            _ => false,
        };
        let clear_gains = || ranked.iter().filter(|gain| gain.wins.clearly_more(z));
        let with_stat_dms = side.iter().filter(|who| case.method.profile().has_stat_dms && !who.is_rolled());

        OfCase {
            level,
            best_point: clear_gains()
                .find(|gain| matches!(gain.tweak, Tweak::Point { point, .. } if point != Point::Skill))
                .cloned(),
            counters: ranked
                .iter()
                .filter(|gain| matches!(gain.tweak, Tweak::Counter { step: 1, .. }))
                .cloned()
                .collect(),
            best_armor: clear_gains().find(|gain| matches!(gain.tweak, Tweak::Armor(_))).cloned(),
            best_quality: clear_gains().find(|gain| gain.quality().is_some()).cloned(),
            idle: ranked
                .iter()
                .filter(|gain| gain.is_same_fight)
                .filter_map(Gain::quality)
                .map(String::from)
                .collect(),
            backward: ranked.iter().filter(is_backward).cloned().collect(),
            thresholds: with_stat_dms
                .filter(|who| !who.carries_several())
                .flat_map(|who| thresholds(who, &ranked))
                .collect(),
            base,
            ranked,
        }
    }
}
