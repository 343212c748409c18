//! A round by the book, in words.

use super::Event;
use crate::rules::fight;
use crate::rules::methods::ct::{self, words};
use crate::rules::table;
use crate::rules::transcript::{Narrator, Transcript};

pub struct Words {
    /// They matter only where people move.
    pub tells_squares: bool,
}

impl Words {
    fn hear_of_turn(&self, transcript: &mut Transcript, event: ct::Event) {
        let line = match event {
            ct::Event::Takes { who, place, .. } => words::takes(transcript, who, place),
            ct::Event::Moved { who, how, advance, nearest, .. } => {
                words::moves(&transcript.name(who), how, advance, nearest)
            }
            ct::Event::Action { who, foe, deed, squares, .. } => {
                words::action(transcript, who, foe, deed, &words::how_far(squares, self.tells_squares))
            }
            ct::Event::AttackThrow { total, hit, .. } => {
                format!("  {}.", words::throw(transcript, total, hit))
            }

            ct::Event::Holds { who, place } => return words::holds(transcript, who, place),
            ct::Event::Magazine { who, left } => return words::note_magazine(transcript, who, left),
            ct::Event::Apart(_) => return,
        };
        transcript.say(1, line);
    }
}

impl Narrator for Words {
    fn hear(&mut self, transcript: &mut Transcript, event: &dyn table::Event) {
        if let Some(event) = event.get() {
            self.hear_of_turn(transcript, event);
        }
        if let Some(Event::Evades { who }) = event.get() {
            transcript.say(1, format!("{} evades.", transcript.name(who)));
        }
        if let Some(fight::Event::Fled { who }) = event.get() {
            transcript.say(1, format!("{} has left the fight.", transcript.name(who)));
        }
    }
}
