//! How it is offered.

use super::Check;
use crate::study::offer::{Offer, Scenarios};

pub const OFFER: Offer = Offer {
    id: "check",
    command: "check",
    summary: "Hold scenarios to their expectations",
    title: "Check",
    question: "Does the fight meet its targets as it stands?",
    scenarios: Scenarios::Several,
    sharpens: |_| false,
    study: |_| Ok(Box::new(Check::new())),
    ..Offer::USUAL
};
