//! A round by the book, in words.

use crate::rules::methods::ct::{Event, words};
use crate::rules::table;
use crate::rules::transcript::{Narrator, Transcript};

pub struct Words;

impl Narrator for Words {
    fn hear(&mut self, transcript: &mut Transcript, event: &dyn table::Event) {
        match event.get() {
            Some(Event::Action { who, foe, deed, squares, .. }) => {
                let action = words::action(transcript, who, foe, deed, &words::range(squares));
                transcript.say(1, action);
            }
            Some(Event::AttackThrow { total, hit, .. }) => {
                let throw = words::throw(transcript, total, hit);
                transcript.say(2, throw + ".");
            }
            Some(Event::Magazine { who, left }) => words::note_magazine(transcript, who, left),
            None => {}
        }
    }
}
