//! An attack in words, as both CT methods tell it.

use super::Deed;
use crate::prose::counted;
use crate::rules::character::weapon::Range;
use crate::rules::transcript::Transcript;

pub fn range(squares: i32) -> String {
    Range::at(squares).map_or(String::new(), |range| format!("{range} range"))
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
    transcript.sheet_notes[who as usize] = format!("   {} left", counted(left, "pull"));
}
