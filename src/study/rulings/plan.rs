//! The rulings that are turned.

use super::Rulings;
use crate::engine::sameness::Essence;
use crate::error::Result;
use crate::rules::quality::{Counter, Counters, Formula, Held, HouseRule, Purpose, Refresh};
use crate::rules::setting::{Origin, Setting, UNSET, Values};
use crate::rules::{Case, Method, Rules};
use crate::scenario::keys;
use crate::study::ask::Planner;
use crate::study::{Inquiry, Label, Names, labels};

/// The values tried for a cap that is unset.
const CAPS: [i32; 2] = [1, 2];

/// A setting, or a key of a rule or a counter of the user's, and the value that it is turned to.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub key: String,
    pub value: String,
}

impl Ruling {
    fn setting(&self) -> Option<&'static Setting> {
        Rules::table().iter().find(|setting| setting.key == self.key)
    }

    /// "first blood off"
    pub fn in_words(&self, names: &Names) -> String {
        let Ruling { key, value } = self;
        let path = if key.contains('.') { key.clone() } else { format!("{}.{key}", keys::RULES.name) };
        labels::key_at(&names.key(&path), value)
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
        let is_hers =
            [keys::HOUSE_RULES, keys::QUALITIES, keys::COUNTERS].iter().any(|it| key.starts_with(it.name));
        (ruling.setting().is_some() || is_hers).then_some(Some(ruling))
    }

    fn is_described(&self) -> bool {
        self.is_none()
    }
}

pub fn other_values(setting: &Setting, now: &str) -> Vec<String> {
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

/// Each counter that is read, with its start one up and one down, and set at other times.
fn other_counters(base: &Case) -> Vec<(Ruling, Case)> {
    let read = base.counters_read();
    let mut forms = Vec::new();

    for (place, counter) in
        base.counters.iter().enumerate().filter(|(_, counter)| read.contains(&counter.name))
    {
        let starts = [1, -1].into_iter().filter_map(|step| counter.start.raised(step));
        let starts = starts
            .map(|start| (keys::START, start.0.text().to_string(), Counter { start, ..counter.clone() }));
        let times = Refresh::ALL
            .map(|refresh| (keys::REFRESH, refresh.to_string(), Counter { refresh, ..counter.clone() }));

        for (key, value, form) in starts.chain(times) {
            let mut case = base.clone();
            case.counters[place] = form;
            forms.push((
                Ruling { key: format!("{}.{}.{}", keys::COUNTERS.name, counter.name, key.name), value },
                case,
            ));
        }
    }
    forms
}

/// Each paid rule with its cost one up and one down, or at a flat 1 and 2 if it has none.
fn other_costs(base: &Case) -> Vec<(Ruling, Case)> {
    let mut forms = Vec::new();

    for rule in base.paid_rules() {
        let texts = match rule.price.iter().flat_map(|price| &price.cost).next().map(Formula::text) {
            None => ["1", "2"].map(String::from),
            Some(text) if let Ok(cost) = text.parse::<i32>() => {
                [1, -1].map(|step| (cost + step).max(0).to_string())
            }
            Some(text) => ["+", "-"].map(|sign| format!("({text}) {sign} 1")),
        };
        let is_house_rule = base.house_rules_on().any(|held| held.name() == rule.name);
        let section = if is_house_rule { keys::HOUSE_RULES } else { keys::QUALITIES };

        for value in texts {
            let Some(cost) =
                rule.first_effect().and_then(|it| Purpose::Cost(it).read(&value, Counters::Any).ok())
            else {
                continue;
            };
            let case = base.with_qualities(|quality| {
                quality
                    .price
                    .iter_mut()
                    .filter(|_| quality.name == rule.name)
                    .for_each(|it| it.cost = Some(cost.clone()))
            });
            forms.push((
                Ruling { key: format!("{}.{}.{}", section.name, rule.name, keys::COST.name), value },
                case,
            ));
        }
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

        for (ruling, case) in other_counters(base).into_iter().chain(other_costs(base)) {
            if case.too_large().is_none() && Essence::of(&case) != essence {
                inquiry.add(group, &planned, Some(ruling), case);
            }
        }
        Ok(())
    })?;

    Ok(inquiry)
}
