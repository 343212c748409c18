//! How it is offered.

use super::{Pick, Replay};
use crate::error::Problem;
use crate::study::offer::{Chosen, Offer, Scenarios, StudyOption, Value, With};

pub const PICK: StudyOption = StudyOption::new("pick", Value::Word(Pick::WORDS), "The kind of fight to find")
    .implying("typical")
    .unless(&FIGHT);
pub const FIGHT: StudyOption =
    StudyOption::new("fight", Value::Whole, "Tell the fight with this number instead, counted from 1");
pub const CASE: StudyOption =
    StudyOption::new("case", Value::Whole, "Which of the run's cases, counted from 1 as in summary.csv")
        .usually("1");

pub const OFFER: Offer = Offer {
    id: "replay",
    command: "replay",
    summary: "Tell one fight blow by blow",
    title: "Watch a fight",
    question: "How does one fight go, blow by blow?",
    options: &[PICK, FIGHT, CASE],
    scenarios: Scenarios::OneOrStoredRun,
    has_exact: false,
    sharpens: |_| false,
    study: |chosen| Ok(Box::new(replay(chosen)?)),
    ..Offer::USUAL
};

pub fn replay(chosen: &Chosen) -> Result<Replay, Problem> {
    let pick =
        Pick::WORDS.iter().position(|&word| chosen.text(&PICK) == Some(word)).map(|place| Pick::ALL[place]);
    Ok(Replay::new()
        .with(pick, Replay::pick)
        .with(chosen.get(&FIGHT)?, Replay::fight)
        .with(chosen.get(&CASE)?, Replay::case))
}
