//! The items, and a case for each of their fights.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Rate;
use super::field::{Setting, Terrain};
use super::items::{Class, Gear, Source};
use super::limits::{Limit, Trial};
use super::options::{ARMORS, WEAPONS};
use crate::error::{Error, Notes, Result};
use crate::rules::{Case, Method};
use crate::run::{Effort, Entry};
use crate::scenario::Planned;
use crate::scenario::keys::limits;
use crate::stats::Z95;
use crate::study::ask::Planner;
use crate::study::inquiry::AnyInquiry;
use crate::study::{Inquiry, Label};

/// For each item. They give its rating to a third of a percentage point.
pub const USUAL_FIGHTS: u64 = 100_000;

/// The items that the user asks about.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Brief {
    pub subjects: Vec<Subject>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Subject {
    /// The place of its first case.
    pub place: usize,
    pub limits: Vec<Limit>,
}

/// One item in one of its fights.
#[derive(Clone, Debug)]
pub struct Bout {
    pub class: Class,
    pub name: String,
    pub source: Source,
    pub setting: Setting,
}

impl Label for Bout {
    fn columns(&self) -> &'static [&'static str] {
        &["class", "name", "source", "arms", "terrain", "at_range"]
    }

    fn cells(&self) -> Vec<String> {
        let Setting { arms, terrain, range } = self.setting;
        [self.class.word(), &self.name, self.source.word(), arms.word(), terrain.word(), range.word()]
            .map(String::from)
            .into()
    }

    fn from_cells(cells: &[String]) -> Option<Bout> {
        let [class, name, source, arms, terrain, range] = cells else { return None };
        let setting =
            Setting { arms: arms.parse().ok()?, terrain: terrain.parse().ok()?, range: range.parse().ok()? };

        let bout =
            Bout { class: class.parse().ok()?, name: name.clone(), source: source.parse().ok()?, setting };
        Some(bout).filter(|_| setting.weight() > 0)
    }
}

/// The rules that `class` is rated by. Guns have no place in KB3, so there they go by the usual method for guns.
pub fn rules_for(class: Class, case: &Case) -> Case {
    let needs_guns = class == Class::Gun && !case.method.profile().allows_guns;
    Case {
        method: if needs_guns { Method::FOR_GUNS } else { case.method },
        ..case.with_sides(Default::default())
    }
}

/// Adds the stock of `class`, and those of the `own` items that are of it. `blank` has the rules.
pub fn add_class(
    inquiry: &mut Inquiry<Rate>,
    class: Class,
    own: &[Gear],
    blank: &Entry,
    terrain: Option<Terrain>,
) -> Result<Vec<(Gear, usize)>> {
    let Effort::Fights(fights) = inquiry.record.effort else {
        unreachable!("a rating has its number of fights")
    };
    let rules = rules_for(class, &blank.case);
    let settings = Setting::all(class, rules.method, terrain);
    let weights: u64 = settings.iter().map(|setting| u64::from(setting.weight())).sum();

    let mut items = Gear::stock(class).collect_vec();
    items.extend(
        own.iter().filter(|gear| gear.class() == class && !items.contains(gear)).cloned().collect_vec(),
    );
    inquiry.check_size(items.len() * settings.len())?;

    let mut firsts = Vec::new();
    for gear in items {
        firsts.push((gear.clone(), inquiry.labels().len()));

        for &setting in &settings {
            let bout = Bout { class, name: gear.name().to_string(), source: gear.source(), setting };
            let cap = Some((fights * u64::from(setting.weight())).div_ceil(weights));
            let case = setting.case(&gear, &rules);
            inquiry.push(bout, Entry { case, cap, dice: Some(setting.dice()), ..blank.clone() });
        }
    }

    firsts.retain(|(gear, _)| own.contains(gear));
    Ok(firsts)
}

impl Rate {
    fn names_any(&self) -> bool {
        !self.weapons.is_empty() || !self.armors.is_empty()
    }

    /// The gear that is named, or else all that is not stock.
    fn own(&self, Planned { case, charts, .. }: &Planned, notes: &mut Notes) -> Result<Vec<Gear>> {
        let weapons = WEAPONS.rows(&charts.weapons, &self.weapons, notes).into_iter().map(Gear::Weapon);
        let armors = ARMORS.rows(&charts.armors, &self.armors, notes).into_iter().map(Gear::Armor);

        let is_wanted = |gear: &Gear| match gear {
            _ if !self.names_any() => gear.source() != Source::Stock,
            Gear::Weapon(_) => !self.weapons.is_empty(),
            Gear::Armor(_) => !self.armors.is_empty(),
        };
        let own = weapons.chain(armors).filter(is_wanted).collect_vec();

        let mut armors = own.iter().cloned().filter_map(Gear::into_armor);
        notes.ok(armors.try_for_each(|armor| charts.check_armor(&armor, case)));
        notes.check()?;

        if own.len() > limits::RATED {
            let help = crate::error::help![
                format!("the limit is {} at a time: choose some with ", limits::RATED),
                WEAPONS.step(),
                " and ",
                ARMORS.step()
            ];
            return Err(Error::input(format!("{} items are too many to rate", own.len()), help));
        }
        Ok(own)
    }
}

/// For each item.
fn fights(effort: Option<Effort>, given: Option<u64>) -> Result<u64> {
    match effort {
        None => Ok(given.unwrap_or(USUAL_FIGHTS)),
        Some(Effort::Fights(fights)) => Ok(fights),
        // An even share has the widest interval.
        Some(Effort::Precision(points)) => Ok((50.0 * Z95 / points).powi(2).ceil() as u64 + 10),
        Some(Effort::Exact) => Err(Error::input(
            "a rating has no exact odds, since its fighters are rolled up",
            "sample it instead",
        )),
    }
}

pub fn plan(rate: &Rate, planner: &mut Planner) -> Result<Inquiry<Rate>> {
    let scenario =
        planner.scenario_without_fighters(Method::FOR_GUNS, "a rating has fighters and ranges of its own")?;
    let cases = planner.cases(&scenario)?;

    let mut inquiry = planner.inquiry(Brief::default(), &scenario);
    inquiry.record_mut().effort = Effort::Fights(fights(planner.effort, scenario.fights)?);
    if inquiry.record.title.is_empty() {
        inquiry.record_mut().title = "Gear ratings".to_string();
    }

    let has_guns = |planned: &Planned| planned.case.method.profile().allows_guns;
    for (group, planned) in cases.iter().enumerate() {
        let own = rate.own(planned, &mut planner.notes)?;
        let has_own = |class: Class| own.iter().any(|gear| gear.class() == class);
        let is_first_of_kb3 = !cases.iter().any(has_guns) && planned.case.method == cases[0].case.method;

        let is_rated = |&class: &Class| match class {
            Class::Gun if !has_guns(planned) => has_own(class) && is_first_of_kb3,
            _ => has_own(class) || !rate.names_any(),
        };
        let trial = |class: Class| Trial::of(class, &own, &rules_for(class, &planned.case), planner.machine);
        let is_tried = |&class: &Class| {
            has_own(class) || has_own(Class::Armor) && (class == Class::Melee || has_guns(planned))
        };
        let trials = [Class::Melee, Class::Gun].into_iter().filter(is_tried).map(trial).collect_vec();

        let blank = Entry::new(group, planned, planned.case.clone());
        for class in Class::ALL.into_iter().filter(is_rated) {
            for (gear, place) in add_class(&mut inquiry, class, &own, &blank, rate.terrain)? {
                let limits = trials.iter().flat_map(|trial| trial.limits_of(&gear)).collect();
                inquiry.memo.subjects.push(Subject { place, limits });
            }
        }
    }

    planner.machine.check_halt()?;
    Ok(inquiry)
}
