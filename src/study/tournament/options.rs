//! How it is offered.

use super::Tournament;
use crate::study::offer::{Offer, StudyOption, Value};

pub const STRATEGIES: StudyOption =
    StudyOption::new("strategies", Value::Names(&[]), "The entrants, with commas")
        .usually("every strategy, or in ct-round every way to fire and act");

pub const OFFER: Offer = Offer {
    id: "tournament",
    command: "tournament",
    summary: "Fight every strategy against every other",
    title: "Strategies",
    question: "Which way to play is best against which?",
    options: &[STRATEGIES],
    has_shards: true,
    study: |chosen| Ok(Box::new(Tournament::new().strategies(chosen.all(&STRATEGIES)))),
    ..Offer::USUAL
};
