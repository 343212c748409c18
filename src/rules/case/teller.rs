//! Tells a fight or an adventure as its events come, so that none need be kept.

use super::{Case, Chosen, with_rulebook};
use crate::prose::{capitalized, counted};
use crate::rules::adventure::{Begins, Rest};
use crate::rules::character::Character;
use crate::rules::fight::{Event, Sheet, Side};
use crate::rules::table;
use crate::rules::transcript::{Cast, Narrator, Transcript};

/// After this many lines, only the last round is told.
const MOST_LINES: usize = 20_000;

/// A fight, as it was told.
#[derive(Default)]
pub struct Told {
    pub text: String,
    /// Its last sentences.
    pub ending: String,
    /// By round and seat. A round that is left out has none.
    pub sheets: Vec<Vec<Sheet>>,
    /// For each round of an adventure, the place of its encounter.
    pub encounters: Vec<usize>,
    /// By seat, those who began it, as each was rolled up.
    pub everyone: Vec<Character>,
}

pub struct Teller<'a> {
    case: &'a Case,
    narrator: Box<dyn Narrator>,
    /// Of the encounter that is under way, but with all the lines so far.
    transcript: Transcript,
    encounter: Option<usize>,
    /// Whether a round of it has begun.
    is_under_way: bool,
    told: Told,
    /// The round that began once the text was too long, and the lines up to there.
    cut: Option<Cut>,
    beaten: Option<[bool; 2]>,
}

#[derive(Clone, Copy)]
struct Cut {
    round: usize,
    lines: usize,
}

/// A narrator and an empty transcript, for the encounter at `place` of `case` or else for its one fight.
fn opening(case: &Case, place: usize) -> (Box<dyn Narrator>, Transcript) {
    let fight = case.encounters_apart().into_iter().nth(place).unwrap_or_else(|| case.clone());
    let cast = Cast {
        scene: case.scene(),
        everyone: fight.everyone().map(Character::without_habits).collect(),
        party: fight.sides[Side::A].len(),
        side_names: Side::ALL.map(|side| fight.side_name(side)),
    };

    (with_rulebook!(case.method, B => B::narrator(&fight)), Transcript::new(cast))
}

impl<'a> Teller<'a> {
    pub fn new(case: &'a Case) -> Self {
        let (narrator, transcript) = opening(case, 0);
        let told = Told::default();
        Teller {
            case,
            narrator,
            transcript,
            encounter: None,
            is_under_way: false,
            told,
            cut: None,
            beaten: None,
        }
    }

    pub fn hear(&mut self, event: &dyn table::Event) {
        if let Some(Begins(place)) = event.get() {
            return self.begin_encounter(place);
        }

        match event.get() {
            Some(Event::End { beaten }) => return self.beaten = Some(beaten),
            Some(Event::Round(_)) => self.begin_round(),
            Some(Event::Sheet { sheet, .. }) if self.is_under_way => {
                self.told.sheets.last_mut().expect("a round has begun").push(sheet)
            }
            _ => {}
        }

        self.narrator.hear(&mut self.transcript, event);
        self.transcript.hear(&*self.narrator, event);
    }

    fn begin_encounter(&mut self, place: usize) {
        self.encounter = Some(place);
        if place > 0 {
            let ending = self.transcript.ending([false, true]);
            let (narrator, transcript) = opening(self.case, place);
            self.narrator = narrator;
            self.is_under_way = false;

            let before = std::mem::replace(&mut self.transcript, transcript);
            let party = self.case.sides[Side::A].len();

            self.transcript.everyone[..party].clone_from_slice(&before.everyone[..party]);
            self.transcript.lines = before.lines;
            self.transcript.lines.extend(["", &ending, ""].map(String::from));
        }

        let rest = match self.case.encounters[place].rest {
            _ if place == 0 => String::new(),
            Rest::None => ", with no rest".to_string(),
            rest => format!(", after a {rest} rest"),
        };
        self.transcript.say(0, format!("== {}{rest} ==", capitalized(&self.case.encounter_name(place))));
    }

    /// Once the text is too long, it forgets the round before, unless the text became so only with that one.
    fn begin_round(&mut self) {
        self.is_under_way = true;

        let Told { sheets, encounters, everyone, .. } = &mut self.told;
        let lines = &mut self.transcript.lines;

        match (self.cut, sheets.last_mut()) {
            (_, None) => everyone.clone_from(&self.transcript.everyone),
            (Some(cut), Some(last)) => {
                lines.truncate(cut.lines);
                *last = Vec::new();
            }
            (None, _) if lines.len() >= MOST_LINES => {
                self.cut = Some(Cut { round: sheets.len() + 1, lines: lines.len() })
            }
            (None, _) => {}
        }

        sheets.push(Vec::new());
        encounters.extend(self.encounter);
    }

    /// The transcript, if the events reached the end of the fight.
    pub fn finish(mut self) -> Option<Told> {
        let mut ending = self.transcript.ending(self.beaten?);
        if let Some(place) = self.encounter {
            ending = format!("The adventure ends in {}. {ending}", self.case.encounter_name(place));
        }

        let lines = &mut self.transcript.lines;
        let rounds = self.told.sheets.len();
        if let Some(cut) = self.cut.filter(|cut| cut.round < rounds) {
            lines.insert(
                cut.lines,
                format!("\n... This leaves out {}.", counted(rounds - cut.round, "round")),
            );
        }

        let text = format!("{}\n\n{ending}\n", lines.join("\n").trim_start());
        Some(Told { text, ending, ..self.told })
    }
}
