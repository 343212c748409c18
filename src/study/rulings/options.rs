//! How it is offered.

use super::Rulings;
use crate::study::offer::Offer;

pub const OFFER: Offer = Offer {
    id: "rulings",
    command: "rulings",
    summary: "Turn each assumed or optional ruling, and rank what it changes",
    title: "Rulings",
    question: "What rests on a rule that is assumed or optional?",
    study: |_| Ok(Box::new(Rulings::new())),
    ..Offer::USUAL
};
