//! How it is offered.

use super::Build;
use crate::study::offer::{Offer, StudyOption, Value, With};

pub const POINTS: StudyOption =
    StudyOption::new("points", Value::Whole, "The points to split over STR, DEX and END")
        .usually("side a's own total");
pub const SCORES: StudyOption =
    StudyOption::new("scores", Value::Scores, "The lowest and the highest that a score may be")
        .usually("2..15");
pub const CREDITS: StudyOption = StudyOption::new(
    "credits",
    Value::Credits,
    "Also buy a weapon and an armor, for at most so many credits",
);
pub const AGAINST: StudyOption = StudyOption::new(
    "against",
    Value::Word(&["b", "builds"]),
    "Whom the builds fight: side b, or each other",
)
.usually("b");

pub const OFFER: Offer = Offer {
    id: "build",
    command: "build",
    summary: "Find the strongest character for so many points and credits",
    title: "Build",
    question: "What is the strongest character for so many points and credits?",
    options: &[POINTS, SCORES, CREDITS, AGAINST],
    study: |chosen| {
        let build = Build::new()
            .with(chosen.get(&POINTS)?, Build::points)
            .with(chosen.scores(&SCORES), Build::scores)
            .with(chosen.get(&CREDITS)?, Build::credits)
            .when(chosen.text(&AGAINST) == Some("builds"), Build::against_builds);
        Ok(Box::new(build))
    },
    ..Offer::USUAL
};
