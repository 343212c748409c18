//! How it is offered.

use super::Compare;
use crate::study::offer::{Offer, StudyOption, Value, With};

pub const OPTIMIZED: StudyOption = StudyOption::new(
    "optimized",
    Value::Nothing,
    "Add a variant in which both sides play the best replies that a search finds",
);
pub const BUDGET: StudyOption =
    StudyOption::new("budget", Value::Fights, "Fights for that search, such as 20M").needing(&OPTIMIZED);
const RULINGS: StudyOption =
    StudyOption::new("rulings", Value::Nothing, "Turn each assumed rule too, and say which findings hold");

pub const OFFER: Offer = Offer {
    id: "compare",
    command: "compare",
    summary: "Set variants of a scenario against the first, such as quick against pools",
    title: "Compare",
    question: "What changes between methods, variants or house rules?",
    options: &[RULINGS, OPTIMIZED, BUDGET],
    has_shards: true,
    sharpens: |chosen| !chosen.has(&OPTIMIZED),
    study: |chosen| {
        let compare = Compare::new().when(chosen.has(&OPTIMIZED), Compare::optimized);
        let compare = compare.when(chosen.has(&RULINGS), Compare::rulings);
        Ok(Box::new(compare.with(chosen.get(&BUDGET)?, Compare::budget)))
    },
    ..Offer::USUAL
};
