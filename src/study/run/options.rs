//! How it is offered.

use super::Run;
use crate::study::offer::Offer;

pub const OFFER: Offer = Offer {
    id: "run",
    command: "run",
    summary: "Fight a scenario, and say who wins",
    title: "Who wins",
    question: "Who wins, how fast, and how bloodily?",
    has_shards: true,
    study: |_| Ok(Box::new(Run::new())),
    ..Offer::USUAL
};
