//! How it is offered.

use super::Optimize;
use crate::rules::Side;
use crate::study::offer::{Offer, StudyOption, Value, With};

pub const TACTIC: StudyOption = StudyOption::new(
    "tactic",
    Value::Nothing,
    "Search for a tactic instead: how to move, hide, fire and draw",
);
pub const SIDE: StudyOption =
    StudyOption::new("side", Value::Word(Side::WORDS), "The side to search for").usually("a");
pub const BUDGET: StudyOption =
    StudyOption::new("budget", Value::Fights, "Fights for the search, such as 20M")
        .usually("about ten seconds' worth on two cores");
pub const BOTH: StudyOption = StudyOption::new(
    "both",
    Value::Nothing,
    "Let the sides take turns to reply to each other, until they settle or cycle",
);

pub const OFFER: Offer = Offer {
    id: "optimize",
    command: "optimize",
    summary: "Search for the best way to spend the pools, or for the best tactic",
    title: "Best play",
    question: "How should he play? This searches for a strategy for the pools, or for a tactic.",
    options: &[TACTIC, SIDE, BUDGET, BOTH],
    has_exact: false,
    sharpens: |_| false,
    study: |chosen| {
        let search = Optimize::new()
            .when(chosen.has(&TACTIC), Optimize::tactic)
            .when(chosen.get(&SIDE)? == Some(Side::B), Optimize::for_b)
            .with(chosen.get(&BUDGET)?, Optimize::budget)
            .when(chosen.has(&BOTH), Optimize::both);
        Ok(Box::new(search))
    },
    ..Offer::USUAL
};
