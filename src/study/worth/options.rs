//! How it is offered.

use super::Worth;
use crate::study::offer::{Offer, StudyOption, Value, With};

pub const QUALITIES: StudyOption = StudyOption::new(
    "qualities",
    Value::Nothing,
    "Give what each quality would be worth to side a, instead of points and armors",
);

pub const OFFER: Offer = Offer {
    id: "worth",
    command: "worth",
    summary: "What one more point is worth, or which value makes a fight even",
    title: "Worth",
    question: "What is one more point worth to side a?",
    options: &[QUALITIES],
    study: |chosen| Ok(Box::new(Worth::new().when(chosen.has(&QUALITIES), Worth::qualities))),
    ..Offer::USUAL
};
