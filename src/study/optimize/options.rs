//! How it is offered.

use super::Optimize;
use crate::rules::Side;
use crate::study::offer::{Offer, StudyOption, Value, With};

pub const SIDE: StudyOption =
    StudyOption::new("side", Value::Word(Side::WORDS), "The side to find a strategy for").usually("a");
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
    summary: "Search for the best way to spend the pools",
    title: "Best play",
    question: "How should the pools be spent? This searches for a strategy.",
    options: &[SIDE, BUDGET, BOTH],
    has_exact: false,
    sharpens: |_| false,
    study: |chosen| {
        let search = Optimize::new()
            .when(chosen.get(&SIDE)? == Some(Side::B), Optimize::for_b)
            .with(chosen.get(&BUDGET)?, Optimize::budget)
            .when(chosen.has(&BOTH), Optimize::both);
        Ok(Box::new(search))
    },
    ..Offer::USUAL
};
