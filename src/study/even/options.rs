//! How it is offered.

use super::Even;
use crate::study::offer::{Offer, StudyOption, Value, With};

pub const EVEN: StudyOption = StudyOption::new("even", Value::Key, "Find the value of this whole-number key, such as b.skill or b.count, or of a damage, that makes the fight closest to even").implying("a.skill");
pub const TARGET: StudyOption =
    StudyOption::new("target", Value::Share, "Aim at this share of wins for side a instead, such as 0.75")
        .needing(&EVEN);

pub const OFFER: Offer = Offer {
    id: "even",
    command: "worth",
    summary: "Find the value of a key that makes a fight even",
    title: "Make it even",
    question: "Which value of a key makes the fight even?",
    options: &[EVEN, TARGET],
    study: |chosen| {
        let even = Even::new(chosen.text(&EVEN).unwrap_or_default());
        Ok(Box::new(even.with(chosen.get(&TARGET)?, Even::target)))
    },
    ..Offer::USUAL
};
