//! How it is offered.

use super::Matrix;
use crate::rules::{Range, plain_name};
use crate::study::offer::{Offer, StudyOption, Value, With};

pub const WEAPONS: StudyOption =
    StudyOption::new("weapons", Value::Names(&[]), "The weapons for side a, with commas").usually("all");
pub const ARMORS: StudyOption =
    StudyOption::new("armors", Value::Names(&[]), "The armors for side b, with commas").usually("all");
pub const RANGES: StudyOption =
    StudyOption::new("ranges", Value::Names(Range::WORDS), "The ranges to fight at")
        .usually("the scenario's");
pub const DUEL: StudyOption =
    StudyOption::new("duel", Value::Nothing, "Fight each weapon against every other, and not against armors");

pub const OFFER: Offer = Offer {
    id: "matrix",
    command: "matrix",
    summary: "Try every weapon against every armor, or against every other weapon",
    title: "Gear matrix",
    question: "How does each weapon fare against each armor?",
    options: &[WEAPONS, ARMORS, RANGES, DUEL],
    has_shards: true,
    study: |chosen| {
        // It may also be written among the weapons.
        let (duel, weapons): (Vec<_>, Vec<_>) =
            chosen.all(&WEAPONS).iter().partition(|name| plain_name(name) == DUEL.name);

        let matrix = Matrix::new().weapons(weapons).armors(chosen.all(&ARMORS)).ranges(chosen.all(&RANGES));
        Ok(Box::new(matrix.when(chosen.has(&DUEL) || !duel.is_empty(), Matrix::duel)))
    },
    ..Offer::USUAL
};
