//! A round of segments, in the article's words.

use itertools::Itertools;

use super::{CheckStat, Event};
use crate::rules::fight;
use crate::rules::methods::ct::{self, words};
use crate::rules::table;
use crate::rules::transcript::{Narrator, Transcript};

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

pub struct Words {
    stat: CheckStat,
    /// They matter only in teams, and where people move.
    tells_squares: bool,
    round: Segments,
}

/// What is remembered through one round.
#[derive(Default)]
struct Segments {
    segment: i32,
    /// Each seat that has thrown for initiative, with its total.
    initiatives: Vec<(i32, i32)>,
    /// Who has taken a first action, in order.
    first_actions: Vec<i32>,
    /// The line that is kept free for the order of the round.
    order_line: Option<usize>,
}

fn ordinal(number: i32) -> String {
    ORDINALS.get(number as usize - 1).map_or(format!("number {number}"), |word| word.to_string())
}

impl Segments {
    fn begin_action(&mut self, transcript: &mut Transcript, who: i32, number: i32) {
        if self.order_line.is_none() {
            self.order_line = Some(transcript.lines.len());
            transcript.say(1, "");
        }

        if number != self.segment {
            self.segment = number;
            transcript.say(1, format!("Segment {number}"));
        }

        if number == 1 {
            self.first_actions.push(who);
        }
    }

    /// Fills in the order of the round, now that it is known how its ties fell.
    fn end_round(self, transcript: &mut Transcript) {
        let Some(line) = self.order_line else { return };

        let turn = |who| self.first_actions.iter().position(|&first| first == who).unwrap_or(usize::MAX);
        let order = self.initiatives.iter().sorted_by_key(|&&(who, total)| (total, turn(who)));
        transcript.lines[line] =
            format!("  Order: {}", order.map(|&(who, _)| transcript.name(who)).join(", "));
    }
}

impl Words {
    pub fn new(stat: CheckStat, tells_squares: bool) -> Words {
        Words { stat, tells_squares, round: Segments::default() }
    }

    fn hear_of_round(&mut self, transcript: &mut Transcript, event: Event) {
        match event {
            Event::Morale { who, total } => {
                let sum = transcript.sum(total);
                transcript.say(1, format!("Morale of {}: {sum}", transcript.name(who)));
            }
            Event::Initiative { who, total } => {
                let sum = transcript.sum(total);
                transcript.say(1, format!("Initiative of {}: {sum}", transcript.name(who)));
                self.round.initiatives.push((who, total));
            }
            Event::Check { who, number, score, passed } => {
                self.round.begin_action(transcript, who, number);
                let check = check(transcript, self.stat, who, number, score, passed);
                transcript.say(2, check);
            }
            Event::TakesCover { who, number } => {
                self.round.begin_action(transcript, who, number);
                transcript.say(2, format!("{} takes cover.", transcript.name(who)));
            }
            Event::Passes { who, number } => {
                self.round.begin_action(transcript, who, number);
                transcript
                    .say(2, format!("{} has no target, and lets the action pass.", transcript.name(who)));
            }
            Event::Location(part) => {
                let how = transcript
                    .dice
                    .pop()
                    .map_or("an even total".to_string(), |die| format!("location die {die}"));
                transcript.append(format!(", in the {} ({how}).", part.word().replace('-', " ")));
            }
            Event::TieBroken | Event::Chosen => {}
        }
    }

    fn hear_of_action(&mut self, transcript: &mut Transcript, event: ct::Event) {
        match event {
            ct::Event::Action { who, foe, number, deed, squares, .. } => {
                self.round.begin_action(transcript, who, number);
                let action =
                    words::action(transcript, who, foe, deed, &words::how_far(squares, self.tells_squares));
                transcript.say(2, action);
            }
            ct::Event::Takes { who, number, place } => {
                self.round.begin_action(transcript, who, number);
                let takes = words::takes(transcript, who, place);
                transcript.say(2, takes);
            }
            ct::Event::Moved { who, number, how, advance, nearest } => {
                self.round.begin_action(transcript, who, number);
                transcript.say(2, words::moves(&transcript.name(who), how, advance, nearest));
            }
            ct::Event::AttackThrow { total, hit, .. } => {
                // The sentence of a hit goes on with its location.
                let throw = words::throw(transcript, total, hit);
                transcript.say(3, throw + if hit { "" } else { "." });
            }
            ct::Event::Magazine { who, left } => words::note_magazine(transcript, who, left),
            ct::Event::Holds { who, place } => words::holds(transcript, who, place),
            ct::Event::Apart(_) => {}
        }
    }
}

impl Narrator for Words {
    fn hear(&mut self, transcript: &mut Transcript, event: &dyn table::Event) {
        if let Some(event) = event.get() {
            self.hear_of_round(transcript, event);
        }
        if let Some(event) = event.get() {
            self.hear_of_action(transcript, event);
        }

        match event.get() {
            // A later action has begun with its check.
            Some(fight::Event::LostTurn { who }) if !self.round.first_actions.contains(&who) => {
                self.round.begin_action(transcript, who, 1)
            }
            Some(fight::Event::Fled { who }) => {
                transcript.say(2, format!("{} has left the fight.", transcript.name(who)))
            }
            Some(fight::Event::Sheet { .. }) => std::mem::take(&mut self.round).end_round(transcript),
            _ => {}
        }
    }

    fn indent(&self) -> usize {
        2
    }
}

fn check(
    transcript: &mut Transcript,
    stat: CheckStat,
    who: i32,
    number: i32,
    score: i32,
    passed: bool,
) -> String {
    let name = transcript.name(who);
    let stat = stat.word().to_uppercase();
    let dice = number - 1;
    let throw = transcript.check().unwrap_or("automatic".to_string());
    let result = if passed { "" } else { " He fails, and his round is over." };

    format!(
        "{name} checks for a {} action, {stat} {score} or less on {dice}D: {throw}.{result}",
        ordinal(number)
    )
}
