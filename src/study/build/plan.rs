//! Runs the search for each case, and plans fresh fights for the builds that the report lists.

use serde::{Deserialize, Serialize};

use super::Build;
use super::builds::{Builds, Character};
use super::options::CREDITS;
use super::search::{Found, Searcher, bout};
use crate::engine::BLOCK;
use crate::error::{Error, Result, help};
use crate::rules::{Method, Side};
use crate::run::{Entry, Heats};
use crate::scenario::{Planned, Scenario, keys};
use crate::study::ask::Planner;
use crate::study::{Inquiry, Label};

/// The search tells builds apart on at most so many fights. The report's own do the rest.
const MOST_RACED: u64 = 16 * BLOCK;
/// For a build that is plainly not the best, against all of his foes together.
const FIGHTS_OF_THE_REST: u64 = 4 * BLOCK;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Terms {
    pub credits: Option<u64>,
    pub against_builds: bool,
}

/// A build, and the build that he fights if it is not side b.
#[derive(Clone)]
pub struct Bout {
    pub own: Character,
    pub foe: Option<Character>,
}

impl Label for Bout {
    fn columns(&self) -> &'static [&'static str] {
        &["upp", "weapon", "armor", "foe_upp", "foe_weapon", "foe_armor"]
            [..if self.foe.is_some() { 6 } else { 3 }]
    }

    fn cells(&self) -> Vec<String> {
        let characters = itertools::chain!([&self.own], &self.foe).cloned();
        characters.flat_map(|Character { upp, weapon, armor }| [upp, weapon, armor]).collect()
    }

    fn from_cells(cells: &[String]) -> Option<Bout> {
        let mut characters =
            cells.as_chunks().0.iter().cloned().map(|[upp, weapon, armor]| Character { upp, weapon, armor });
        Some(Bout { own: characters.next()?, foe: characters.next() })
    }
}

fn refuse_unfit(build: &Build, scenario: &Scenario, cases: &[Planned]) -> Result<()> {
    let of_a = |keys: &[&str]| keys.iter().map(|key| format!("{}.{key}", Side::A)).collect::<Vec<_>>();
    let scores = [keys::UPP, keys::STR, keys::DEX, keys::END].map(|key| key.name);
    scenario.refuse_varied(&of_a(&scores), "that is what the search chooses")?;
    if build.credits.is_some() {
        scenario.refuse_varied(
            &of_a(&[keys::WEAPON.name, keys::ARMOR.name]),
            help![CREDITS.step(), " chooses the gear"],
        )?;
        let help = help![
            "it is the damage of his own weapon, and ",
            CREDITS.step(),
            " buys another: leave out one of the two"
        ];
        scenario.refuse_given(Side::A, keys::DAMAGE, help)?;
    }

    if build.against_builds {
        scenario.refuse_adventure("build against other builds")?;
        if cases.iter().any(|Planned { case, .. }| case.rules != case.swapped().rules) {
            let help = "rules.surprise, rules.first and rules.rout must treat a and b alike: change the one that does not";
            return Err(Error::input(
                "builds must meet on equal terms, and these rules favour one side",
                help,
            ));
        }
    }
    Ok(())
}

pub fn plan(build: &Build, planner: &mut Planner) -> Result<Inquiry<Build>> {
    let has_b = planner.has_side(Side::B);
    planner.fill_sides(Method::DEFAULT);
    let scenario = planner.scenario()?;
    let cases = planner.cases(&scenario)?;
    refuse_unfit(build, &scenario, &cases)?;

    if build.credits.is_some() {
        let gear = [keys::WEAPON, keys::CARRIED, keys::ARMOR].map(|key| (Side::A, key));
        planner.set_aside(&scenario, gear, "each build buys its gear");
    }
    if build.against_builds && has_b {
        planner.remarks.push("It sets aside side b: the builds fight each other.".to_string());
    }
    if scenario.gives(Side::A, keys::CURRENT) {
        planner.remarks.push("Every build starts with wounds as deep as those of a.current.".to_string());
    }

    let mut inquiry =
        planner.inquiry(Terms { credits: build.credits, against_builds: build.against_builds }, &scenario);
    let all_builds = cases.iter().map(|planned| Builds::of(build, planned)).collect::<Result<Vec<_>>>()?;
    inquiry.check_size(all_builds.iter().map(|builds| builds.with_same_kit(0).count()).sum())?;

    planner.begin_work()?;
    for (group, (planned, builds)) in cases.iter().zip(&all_builds).enumerate() {
        let mut racer = inquiry.record.racer(planner.machine);
        racer.seed = planned.seed.unwrap_or(racer.seed);
        let heats = Heats { most: racer.heats.most.min(MOST_RACED), ..racer.heats };
        let mut searcher = Searcher { racer, heats, builds, case: &planned.case };

        let found = match if build.against_builds { searcher.against_builds() } else { searcher.against_b() }
        {
            Err(_) if group > 0 && planner.machine.halt.asked() => break,
            found => found?,
        };
        add_bouts(&mut inquiry, group, planned, builds, &found)?;
    }

    let raced = crate::prose::grouped(all_builds.iter().map(Builds::count).max().unwrap_or(0) as u64);
    planner.remarks.push(format!("The search raced {raced} builds."));
    Ok(inquiry)
}

fn add_bouts(
    inquiry: &mut Inquiry<Build>,
    group: usize,
    planned: &Planned,
    builds: &Builds,
    found: &Found,
) -> Result<()> {
    let foes: Vec<Option<usize>> = if inquiry.memo.against_builds {
        found.contenders.iter().copied().map(Some).collect()
    } else {
        vec![None]
    };
    inquiry.check_size((found.contenders.len() + found.others.len()) * foes.len())?;

    let least = FIGHTS_OF_THE_REST / foes.len() as u64;
    let contenders = found.contenders.iter().map(|&number| (number, None));
    let others = found.others.iter().map(|other| (other.number, Some(other.fights.max(least))));

    for ((number, cap), &foe) in itertools::iproduct!(contenders.chain(others), &foes) {
        let case = bout(&planned.case, builds, number, foe);
        let [own, other] = Side::ALL.map(|side| Character::of(&case.sides[side][0]));
        inquiry
            .push(Bout { own, foe: foe.map(|_| other) }, Entry { cap, ..Entry::new(group, planned, case) });
    }
    Ok(())
}
