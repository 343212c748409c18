//! Attacks, moves and changes of weapon, as both CT methods tell them.

use super::{Deed, Move};
use crate::prose::counted;
use crate::rules::character::weapon::{HANDS, Range};
use crate::rules::transcript::Transcript;

fn range(squares: i32) -> String {
    Range::at(squares).map_or(String::new(), |range| format!("{range} range"))
}

/// The range, after its squares where those matter.
pub fn how_far(squares: i32, tells_squares: bool) -> String {
    if tells_squares { format!("{}, {}", counted(squares, "square"), range(squares)) } else { range(squares) }
}

/// Notes what `who` begins with, and says so if he carries several.
pub fn holds(transcript: &mut Transcript, who: i32, place: i32) {
    transcript.held[who as usize] = place as usize;

    if transcript.everyone[who as usize].carries_several() {
        transcript.say(1, format!("{} begins with {}.", transcript.name(who), the(&transcript.weapon(who))));
    }
}

fn the(weapon: &str) -> String {
    if weapon == HANDS { "bare hands".to_string() } else { format!("the {weapon}") }
}

/// Notes that he holds another.
pub fn takes(transcript: &mut Transcript, who: i32, place: i32) -> String {
    transcript.held[who as usize] = place as usize;

    let weapon = transcript.weapon(who);
    format!(
        "{} {} {}.",
        transcript.name(who),
        if weapon == HANDS { "turns to" } else { "draws" },
        the(&weapon)
    )
}

pub fn moves(name: &str, how: Move, advance: i32, nearest: i32) -> String {
    let squares = counted(advance.abs(), "square");
    let way = if advance < 0 { " back" } else { "" };

    let step = match how {
        Move::Walk => format!("walks{way} {squares}"),
        Move::Run => format!("runs{way} {squares}"),
        Move::Flee => format!("flees, running {squares}"),
    };
    format!("{name} {step}. The nearest foe is {} away.", counted(nearest, "square"))
}

/// What `who` does to `foe`, who is `how_far` away.
pub fn action(transcript: &Transcript, who: i32, foe: i32, deed: Deed, how_far: &str) -> String {
    let name = transcript.name(who);
    let verb = match deed {
        Deed::Reload => return format!("{name} reloads."),
        Deed::Strike => "strikes at",
        Deed::PanicFire => "uses panic fire on",
        Deed::AimedFire => "aims and fires at",
        Deed::Snapshot => "fires at",
    };

    format!("{name} {verb} {} ({}, {how_far}).", transcript.name(foe), transcript.weapon(who))
}

/// An attack throw, without its full stop.
pub fn throw(transcript: &mut Transcript, total: i32, hit: bool) -> String {
    format!("Attack {}. {}", transcript.sum(total), if hit { "A hit" } else { "A miss" })
}

pub fn note_magazine(transcript: &mut Transcript, who: i32, left: i32) {
    transcript.sheet_notes[who as usize] += &format!("   {} left", counted(left, "pull"));
}
