//! The variants again, with each assumed rule turned.

use itertools::Itertools;

use super::Compare;
use super::plan::Name;
use crate::engine::sameness::Essence;
use crate::error::Result;
use crate::rules::setting::{Origin, Setting};
use crate::rules::{Case, Rules};
use crate::run::Entry;
use crate::study::Inquiry;
use crate::study::rulings::{Ruling, other_values};

fn is_assumed_in(setting: &Setting, case: &Case) -> bool {
    case.has_use_for(setting) && setting.origin_in(case.method) == Origin::Assumed
}

/// There are none for a setting that the variants are about.
fn rulings(setting: &Setting, cases: &[&Case]) -> Vec<Ruling> {
    let cases = cases.iter().filter(|case| is_assumed_in(setting, case));
    let is_compared = !cases.clone().map(|case| case.rules.get(setting.key)).all_equal();

    let values = cases.filter(|_| !is_compared).flat_map(|case| other_values(setting, &case.ruling(setting)));
    values.unique().map(|value| Ruling { key: setting.key.to_string(), value }).collect()
}

/// The cases of `given` keep their places, and so their dice. A variant that a ruling leaves as it was is not fought again.
pub fn with_rulings(given: &Inquiry<Compare>) -> Result<Inquiry<Compare>> {
    let variants = given.labels().iter().zip(&given.record.entries).collect_vec();
    let named = |name: &Name, ruling: Option<Ruling>| Name { turned: Some(ruling), ..name.clone() };

    let mut inquiry = Inquiry::new((), given.record.without_entries());
    variants.iter().for_each(|&(name, entry)| inquiry.push(named(name, None), entry.clone()));

    for group in variants.iter().map(|(_, entry)| entry.group).unique() {
        let variants = variants.iter().filter(|(_, entry)| entry.group == group).collect_vec();
        let cases = variants.iter().map(|(_, entry)| &entry.case).collect_vec();
        let essences = cases.iter().map(|case| Essence::of(case)).collect_vec();

        for setting in Rules::table() {
            for ruling in rulings(setting, &cases) {
                inquiry.check_size(variants.len())?;

                for (&&(name, entry), essence) in variants.iter().zip(&essences) {
                    let mut case = entry.case.clone();
                    case.rules.set(setting.key, &ruling.value);

                    if is_assumed_in(setting, &case)
                        && case.too_large().is_none()
                        && Essence::of(&case) != *essence
                    {
                        inquiry.push(named(name, Some(ruling.clone())), Entry { case, ..entry.clone() });
                    }
                }
            }
        }
    }

    Ok(inquiry)
}
