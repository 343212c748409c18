//! How it is offered.

use super::Rate;
use super::field::Terrain;
use crate::study::offer::{Offer, StudyOption, Value};

pub const WEAPONS: StudyOption =
    StudyOption::new("weapons", Value::Names(&[]), "The weapons to rate, with commas").usually("your own");
pub const ARMORS: StudyOption =
    StudyOption::new("armors", Value::Names(&[]), "The armors to rate, with commas").usually("your own");
const TERRAIN: StudyOption =
    StudyOption::new("terrain", Value::Word(Terrain::WORDS), "Where all the fights are")
        .usually("guns in the open, and melee weapons indoors");

pub const OFFER: Offer = Offer {
    id: "rate",
    command: "rate",
    summary: "Give each of your weapons and armors a rank and a fair price among the stock",
    title: "Rate gear",
    question: "Is my new weapon or armor fair, and what should it cost?",
    options: &[WEAPONS, ARMORS, TERRAIN],
    has_exact: false,
    study: |chosen| {
        let rate = Rate::new().weapons(chosen.all(&WEAPONS)).armors(chosen.all(&ARMORS));
        Ok(Box::new(Rate { terrain: chosen.get(&TERRAIN)?, ..rate }))
    },
    ..Offer::USUAL
};
