//! The Classic Traveller methods: the article's round (`ct-round`) and Book 1 as printed (`ct-book`).

pub mod attack;
pub mod matchup;
pub mod movement;
pub mod turn;
