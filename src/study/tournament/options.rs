//! How it is offered.

use super::Tournament;
use crate::error::help;
use crate::study::offer::{Offer, StudyOption, Value};

pub const STRATEGIES: StudyOption =
    StudyOption::new("strategies", Value::Names(&[]), "The entrants, with commas")
        .usually("every strategy, or in ct-round every way to fire and act");
pub const TACTICS: StudyOption =
    StudyOption::new("tactics", Value::Names(&[]), "Enter these tactics instead, with commas, or `all`");

/// It stands for every tactic.
const ALL: &str = "all";

pub const OFFER: Offer = Offer {
    id: "tournament",
    command: "tournament",
    summary: "Fight every strategy, or every tactic, against every other",
    title: "Strategies",
    question: "Which way to play is best against which?",
    options: &[STRATEGIES, TACTICS],
    has_shards: true,
    study: |chosen| match [&STRATEGIES, &TACTICS].map(|option| chosen.all(option)) {
        [strategies, []] => Ok(Box::new(Tournament::new().strategies(strategies))),
        [[], [only]] if only.eq_ignore_ascii_case(ALL) => Ok(Box::new(Tournament::new().tactics([ALL; 0]))),
        [[], tactics] => Ok(Box::new(Tournament::new().tactics(tactics))),
        _ => Err(TACTICS.place("").problem(
            "a tournament is of strategies or of tactics, and both are given",
            help!["keep either ", STRATEGIES.step(), " or ", TACTICS.step()],
        )),
    },
    ..Offer::USUAL
};
