//! The variants, and their cases.

use super::{Compare, guesses, house_rules};
use crate::error::{Error, Result};
use crate::rules::{Case, Method, Side};
use crate::run::{Effort, solve};
use crate::scenario::{Edit, Planned, Scenario, Variant, keys};
use crate::study::ask::Planner;
use crate::study::parts::choices;
use crate::study::rulings::Ruling;
use crate::study::{Inquiry, Label, optimize};

/// What pools are shown under when the scenario does not say how they are played.
const STRATEGIES: [&str; 3] = ["always", "thrifty", "fresh"];

/// A case's variant.
#[derive(Clone)]
pub struct Name {
    pub variant: String,
    /// Only where rulings are turned, and then with none for the rules as given.
    pub turned: Option<Option<Ruling>>,
}

impl Name {
    pub fn of(variant: &str, case: &Case, has_several_methods: bool) -> Name {
        let variant =
            if has_several_methods { format!("{variant} {}", case.method) } else { variant.to_string() };
        Name { variant, turned: None }
    }

    pub fn ruling(&self) -> Option<&Ruling> {
        self.turned.as_ref()?.as_ref()
    }
}

impl Label for Name {
    fn columns(&self) -> &'static [&'static str] {
        if self.turned.is_some() { &["variant", "setting", "value"] } else { &["variant"] }
    }

    fn cells(&self) -> Vec<String> {
        itertools::chain!([self.variant.clone()], self.turned.iter().flat_map(Label::cells)).collect()
    }

    fn from_cells(cells: &[String]) -> Option<Name> {
        let (variant, ruling) = cells.split_first()?;
        let turned = if ruling.is_empty() { None } else { Some(Label::from_cells(ruling)?) };
        Some(Name { variant: variant.clone(), turned })
    }

    fn is_described(&self) -> bool {
        self.ruling().is_none()
    }

    fn series(&self) -> Option<&str> {
        Some(&self.variant)
    }
}

fn variants_of_method(method: Method, scenario: &Scenario) -> Vec<Variant> {
    let by_method = Edit::of(keys::METHOD.name, method);
    let names_a_strategy = Side::ALL.into_iter().any(|side| scenario.gives(side, keys::STRATEGY));
    if !method.profile().has_pools || names_a_strategy {
        return vec![Variant { name: method.to_string(), edits: vec![by_method] }];
    }

    let playing = |strategy| {
        let [a, b] = Side::ALL.map(|side| Edit::of(&scenario.path_of(side, keys::STRATEGY), strategy));
        Variant { name: format!("{method} {strategy}"), edits: vec![by_method.clone(), a, b] }
    };
    STRATEGIES.map(playing).into()
}

fn variants(scenario: &Scenario) -> Vec<Variant> {
    let methods = match &scenario.variants[..] {
        [] => scenario.named_methods().unwrap_or_default(),
        [alone] => return vec![Variant { name: "as given".to_string(), edits: Vec::new() }, alone.clone()],
        several => return several.to_vec(),
    };

    let methods = match methods[..] {
        [] => &Method::DEFAULT.profile().compared_as[..],
        [alone] => &alone.profile().compared_as,
        _ => &methods,
    };
    methods.iter().flat_map(|&method| variants_of_method(method, scenario)).collect()
}

pub fn plan(compare: &Compare, planner: &mut Planner) -> Result<Inquiry<Compare>> {
    let scenario = planner.scenario()?;
    if compare.optimized {
        scenario.refuse_adventure("the search for the best replies")?;
    }
    let mut inquiry = planner.inquiry((), &scenario);

    let asks_of_house_rules =
        scenario.variants.is_empty() && (scenario.has_house_rules() || scenario.has_paid_rules());
    let as_given = if asks_of_house_rules { planner.cases(&scenario)? } else { Vec::new() };
    let with_pools = if house_rules::any_is_on(&as_given) {
        house_rules::add_variants(&mut inquiry, &scenario, &as_given)?;
        as_given.into_iter().enumerate().filter(|(_, planned)| has_strategies(planned)).collect()
    } else {
        add_variants(&mut inquiry, &scenario, planner)?.into_iter().enumerate().collect::<Vec<_>>()
    };

    if compare.optimized {
        add_optimized(&mut inquiry, &with_pools, compare.budget, planner)?;
    }
    if compare.rulings { guesses::with_rulings(&inquiry) } else { Ok(inquiry) }
}

fn has_strategies(planned: &Planned) -> bool {
    planned.case.has_strategies()
}

/// Returns the cases of the first variant that has pools.
fn add_variants(
    inquiry: &mut Inquiry<Compare>,
    scenario: &Scenario,
    planner: &mut Planner,
) -> Result<Vec<Planned>> {
    let variants = variants(scenario);
    scenario.check_size(variants.len())?;

    planner.machine.gauge.expect("planning", 0, (variants.len() * scenario.combinations()) as u64);
    let mut first_with_pools = Vec::new();
    for Variant { name, edits } in &variants {
        let paths: Vec<_> = edits.iter().map(Edit::heading).collect();
        scenario.refuse_varied(&paths, format!("the variant `{name}` sets it"))?;
        let cases = planner.cases_with(scenario, edits)?;
        inquiry.check_size(cases.len())?;

        let has_several_methods = cases.len() > scenario.combinations();
        for (number, planned) in cases.iter().enumerate() {
            let name = Name::of(name, &planned.case, has_several_methods);
            inquiry.add(number % scenario.combinations(), planned, name, planned.case.clone());
        }

        if first_with_pools.is_empty() {
            first_with_pools.extend(cases.into_iter().filter(has_strategies));
        }
    }

    Ok(first_with_pools)
}

/// `cases` come with their groups.
fn add_optimized(
    inquiry: &mut Inquiry<Compare>,
    cases: &[(usize, Planned)],
    budget: Option<u64>,
    planner: &mut Planner,
) -> Result<()> {
    if cases.is_empty() {
        let help = format!("add {} to the methods", choices::with_pools());
        return Err(Error::input(
            "the search for the best replies needs a variant with choices to make",
            help,
        ));
    }
    if inquiry.record.effort == Effort::Exact {
        solve::check_all(&inquiry.record, planner.machine)?;
    }

    planner.begin_work()?;
    for &(group, ref planned) in cases {
        let seed = planned.seed.unwrap_or(inquiry.record.seed);
        let case = optimize::both_at_their_best(planned, seed, budget, planner.machine)?;
        inquiry.add(group, planned, Name::of(&format!("{} optimized", case.method), &case, false), case);
    }

    Ok(())
}
