//! The rulings that are turned.

use super::Rulings;
use crate::engine::sameness::Essence;
use crate::error::Result;
use crate::rules::quality::{Held, HouseRule};
use crate::rules::setting::{Origin, Setting, UNSET, Values};
use crate::rules::{Method, Rules};
use crate::scenario::keys;
use crate::study::ask::Planner;
use crate::study::{Inquiry, Label};

/// The values tried for a cap that is unset.
const CAPS: [i32; 2] = [1, 2];

/// A setting or a key of a house rule, and the value that it is turned to.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub key: String,
    pub value: String,
}

impl Ruling {
    fn setting(&self) -> Option<&'static Setting> {
        Rules::table().iter().find(|setting| setting.key == self.key)
    }

    /// Where its usual value comes from. A house rule's comes from the user.
    pub fn origin_in(&self, method: Method) -> Option<Origin> {
        Some(self.setting()?.origin_in(method))
    }
}

impl std::fmt::Display for Ruling {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} = {}", self.key, self.value)
    }
}

impl Label for Option<Ruling> {
    fn columns(&self) -> &'static [&'static str] {
        &["setting", "value"]
    }

    fn cells(&self) -> Vec<String> {
        match self {
            Some(Ruling { key, value }) => vec![key.clone(), value.clone()],
            None => vec![String::new(); 2],
        }
    }

    fn from_cells(cells: &[String]) -> Option<Self> {
        let [key, value] = cells else { return None };
        if key.is_empty() {
            return Some(None);
        }

        let ruling = Ruling { key: key.clone(), value: value.clone() };
        (ruling.setting().is_some() || key.starts_with(keys::HOUSE_RULES.name)).then_some(Some(ruling))
    }

    fn is_described(&self) -> bool {
        self.is_none()
    }
}

fn other_values(setting: &Setting, now: &str) -> Vec<String> {
    let values: Vec<String> = match (setting.values, now.parse::<i32>()) {
        (Values::Flag, _) => vec!["true".into(), "false".into()],
        (Values::Words(words), _) => words.iter().map(|word| word.to_string()).collect(),
        (Values::Number(..), Ok(now)) => vec![(now + 1).to_string(), (now - 1).to_string(), UNSET.into()],
        (Values::Number(..), Err(_)) => CAPS.map(|cap| cap.to_string()).to_vec(),
    };

    values.into_iter().filter(|value| value != now && setting.allows(value)).collect()
}

/// The rule switched off, or on if it is off, and with its `n` one up and one down.
fn other_forms(rule: &HouseRule) -> Vec<(Ruling, HouseRule)> {
    let HouseRule { held, on } = rule.clone();
    let ruling = |key: &str, value: String| Ruling {
        key: format!("{}.{}.{key}", keys::HOUSE_RULES.name, held.name()),
        value,
    };

    let mut forms = vec![(ruling(keys::ON.name, (!on).to_string()), HouseRule { on: !on, ..rule.clone() })];
    for n in [held.n + 1, held.n - 1].into_iter().filter(|_| on && held.quality.reads_n()) {
        forms.push((ruling(keys::N.name, n.to_string()), HouseRule { held: Held { n, ..held.clone() }, on }));
    }
    forms
}

pub fn plan(planner: &mut Planner) -> Result<Inquiry<Rulings>> {
    let scenario = planner.scenario()?;
    let mut inquiry = planner.inquiry((), &scenario);

    planner.each_case(&scenario, |group, planned, _| {
        let base = &planned.case;
        inquiry.check_size(2 * Rules::table().len() + 3 * base.house_rules.len())?;
        inquiry.add(group, &planned, None, base.clone());

        let essence = Essence::of(base);
        for setting in Rules::table().iter().filter(|setting| base.has_use_for(setting)) {
            let turned = |value: String| {
                let mut case = base.clone();
                case.rules.set(setting.key, &value);
                (Ruling { key: setting.key.to_string(), value }, case)
            };

            let forms: Vec<_> =
                other_values(setting, &base.ruling(setting)).into_iter().map(turned).collect();
            if forms.iter().any(|(_, case)| Essence::of(case) != essence) {
                forms.into_iter().for_each(|(ruling, case)| inquiry.add(group, &planned, Some(ruling), case));
            }
        }

        for (place, rule) in base.house_rules.iter().enumerate() {
            for (ruling, form) in other_forms(rule) {
                let mut case = base.clone();
                case.house_rules[place] = form;
                if case.is_sound() && case.too_large().is_none() {
                    inquiry.add(group, &planned, Some(ruling), case);
                }
            }
        }
        Ok(())
    })?;

    Ok(inquiry)
}
