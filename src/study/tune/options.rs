//! How it is offered.

use super::Tune;
use crate::scenario::Edit;
use crate::study::offer::{Offer, StudyOption, Value};

pub const KNOB: StudyOption = StudyOption::new(
    "knob",
    Value::KeyAndValues,
    "A key and the values that it may be given, such as b.skill=0..3, beside the scenario's [knobs]",
);

pub const OFFER: Offer = Offer {
    id: "tune",
    command: "tune",
    summary: "Turn the scenario's knobs until its expectations pass",
    title: "Tune",
    question: "Which values of the knobs meet the targets?",
    options: &[KNOB],
    sharpens: |_| false,
    study: |chosen| {
        let knobs = chosen.all(&KNOB).iter().map(|knob| Edit::assigned(&format!("--{}", KNOB.name), knob));
        Ok(Box::new(Tune { knobs: knobs.collect::<Result<_, _>>()? }))
    },
    ..Offer::USUAL
};
