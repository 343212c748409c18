//! The variants of a scenario that has house rules: none of them, each alone, and all together. Where its only
//! rules of its own are paid qualities, they are the game without those and the game with them.

use itertools::Itertools;

use super::Compare;
use super::plan::Name;
use crate::error::Result;
use crate::rules::Case;
use crate::scenario::{Planned, Scenario, keys};
use crate::study::Inquiry;

pub const ALL_HOUSE_RULES: &str = "all house rules";

/// Which of the rules that are on stay so.
enum Kept<'a> {
    None,
    Only(&'a str),
    All,
    NothingPaid,
    AsGiven,
}

impl Kept<'_> {
    fn name(&self) -> &str {
        match self {
            Kept::None => "no house rules",
            Kept::Only(name) => name,
            Kept::All => ALL_HOUSE_RULES,
            Kept::NothingPaid => "no paid rules",
            Kept::AsGiven => "paid rules",
        }
    }

    fn in_case(&self, case: &Case) -> Case {
        let mut case = case.clone();
        for rule in &mut case.house_rules {
            rule.on &= match self {
                Kept::None => false,
                Kept::Only(name) => rule.held.name() == *name,
                _ => true,
            };
        }

        for who in case.sides.iter_mut().flatten().filter(|_| matches!(self, Kept::NothingPaid)) {
            who.change_lists(|list| list.retain(|held| held.quality.price.is_none()));
        }
        case
    }
}

pub fn any_is_on(cases: &[Planned]) -> bool {
    cases.iter().any(|planned| {
        planned.case.house_rules_on().next().is_some() || !planned.case.paid_rules().is_empty()
    })
}

/// Each method's game without the rules is the first of its own variants.
pub fn add_variants(inquiry: &mut Inquiry<Compare>, scenario: &Scenario, cases: &[Planned]) -> Result<()> {
    let rules = cases.iter().flat_map(|planned| planned.case.house_rules_on());
    let names = rules.map(|held| held.name()).unique().collect_vec();
    let switches = names.iter().map(|name| format!("{}.{name}.{}", keys::HOUSE_RULES.name, keys::ON.name));
    scenario
        .refuse_varied(&switches.collect_vec(), "`compare` turns each house rule on and off by itself")?;

    let alone = names.iter().map(|name| Kept::Only(name));
    let variants = match names.len() {
        0 => vec![Kept::NothingPaid, Kept::AsGiven],
        count => itertools::chain!([Kept::None], alone, (count > 1).then_some(Kept::All)).collect_vec(),
    };
    inquiry.check_size(variants.len() * cases.len())?;

    let has_several_methods = cases.len() > scenario.combinations();
    for of_method in cases.iter().enumerate().collect_vec().chunks(scenario.combinations()) {
        for (kept, &(group, planned)) in itertools::iproduct!(&variants, of_method) {
            let name = Name::of(kept.name(), &planned.case, has_several_methods);
            inquiry.add(group, planned, name, kept.in_case(&planned.case));
        }
    }

    Ok(())
}
