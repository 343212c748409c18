//! Tells the events of one fight in the articles' manner. What every method says is here, and each method's
//! [`Narrator`] adds its own words.

mod qualities;

use itertools::Itertools;

use crate::lanes::One;
use crate::prose::{counted, listed};
use crate::rules::character::rolled::{Rating, Rolled};
use crate::rules::character::{Character, Characteristic};
use crate::rules::fight::{self, Body, Fate, Harm, Outcome, Scene, Sheet, Side};
use crate::rules::table::{Event, Throwing};

/// A method's own words.
pub trait Narrator {
    /// Hears each event, before the transcript itself does.
    fn hear(&mut self, transcript: &mut Transcript, event: &dyn Event);

    /// How deep an attack stands in its round.
    fn indent(&self) -> usize {
        1
    }

    /// Whether what helps an attack comes off the defender's throw.
    fn puts_dms_on_defence(&self) -> bool {
        false
    }

    /// Whether a sheet shows its marks, in a Pool column.
    fn has_pools(&self) -> bool {
        false
    }
}

/// Who is in a fight, and under what rules.
pub struct Cast {
    pub scene: Scene,
    /// By seat.
    pub everyone: Vec<Character>,
    /// How many of them are on side a.
    pub party: usize,
    pub side_names: [String; 2],
}

pub struct Transcript {
    cast: Cast,
    /// By seat, as each was rolled up.
    pub everyone: Vec<Character>,
    /// By seat, the place of the weapon that each holds.
    pub held: Vec<usize>,
    pub lines: Vec<String>,
    /// What has been thrown since the last total.
    pub dice: Vec<i32>,
    /// What has been added since the last total.
    dms: Vec<Dm>,
    qualities: qualities::Pending,
    last_struck: i32,
    damage_dice: Vec<i32>,
    /// The round that is under way, and the sheets that it has ended with so far.
    round: i32,
    sheets: Vec<Sheet>,
    /// By seat, what ends his line of the sheets.
    pub sheet_notes: Vec<String>,
    /// Someone has been rolled up for it.
    has_rolled: bool,
    has_routed: bool,
}

struct Dm {
    name: String,
    value: i32,
    /// These are told last.
    is_by_quality: bool,
}

fn condition(fate: Fate) -> &'static str {
    ["is unhurt", "is wounded", "is unconscious", "is seriously wounded", "is dead", "has fled"][fate]
}

impl Transcript {
    pub fn new(cast: Cast) -> Self {
        Transcript {
            everyone: cast.everyone.clone(),
            held: vec![0; cast.everyone.len()],
            lines: Vec::new(),
            dice: Vec::new(),
            dms: Vec::new(),
            qualities: Default::default(),
            last_struck: 0,
            damage_dice: Vec::new(),
            round: 0,
            sheets: Vec::new(),
            sheet_notes: vec![String::new(); cast.everyone.len()],
            has_rolled: false,
            has_routed: false,
            cast,
        }
    }

    pub fn name(&self, seat: i32) -> String {
        self.everyone[seat as usize].name.clone()
    }

    pub fn weapon(&self, seat: i32) -> String {
        let held = self.everyone[seat as usize].armaments().nth(self.held[seat as usize]);
        held.expect("he holds one of his own").weapon.name.clone()
    }

    pub fn say(&mut self, indent: usize, line: impl AsRef<str>) {
        self.lines.push("  ".repeat(indent) + line.as_ref());
    }

    /// Goes on with the last line.
    pub fn append(&mut self, text: impl AsRef<str>) {
        if let Some(line) = self.lines.last_mut() {
            line.push_str(text.as_ref());
        }
    }

    /// Takes the dice and DMs that are waiting, as "3+4 = 7, +1 skill: 8".
    pub fn sum(&mut self, total: i32) -> String {
        let dice = std::mem::take(&mut self.dice);
        let dms = std::mem::take(&mut self.dms);
        let thrown = total - dms.iter().map(|dm| dm.value).sum::<i32>();

        let throw = match &dice[..] {
            [] | [_] => thrown.to_string(),
            // Only an open event die makes the faces add up to something else.
            [plain @ .., x, y] if dice.iter().sum::<i32>() != thrown => {
                format!("{}-({x}+{y}) = {thrown}", plain.iter().join("+"))
            }
            _ => format!("{} = {thrown}", dice.iter().join("+")),
        };

        let dms = dms.iter().sorted_by_key(|dm| dm.is_by_quality);
        let dms = dms.map(|Dm { name, value, .. }| format!("{value:+} {name}")).join(", ");
        if dms.is_empty() { throw } else { format!("{throw}, {dms}: {total}") }
    }

    /// Takes the dice of a check, which has none if it cannot fail.
    pub fn check(&mut self) -> Option<String> {
        let total = self.dice.iter().sum();
        (!self.dice.is_empty()).then(|| self.sum(total))
    }

    pub fn hear(&mut self, narrator: &dyn Narrator, event: &dyn Event) {
        match event.get() {
            Some(Throwing::Die(face)) => self.dice.push(face),
            Some(Throwing::Dm(name, value)) => self.add_dm(name.to_string(), value, false),
            None => {}
        }
        if let Some(event) = event.get() {
            self.hear_of_qualities(narrator, event);
        }
        if let Some(event) = event.get() {
            self.hear_of_fight(narrator, event);
        }
        self.catch_up(narrator);
    }

    fn add_dm(&mut self, name: String, value: i32, is_by_quality: bool) {
        self.dms.extend((value != 0).then_some(Dm { name, value, is_by_quality }));
    }

    fn hear_of_fight(&mut self, narrator: &dyn Narrator, event: fight::Event) {
        use fight::Event::*;

        match event {
            Rolled { who, rolled } => self.roll_up(who as usize, rolled),
            Round(round) => self.begin_round(round),
            SurpriseThrow { side, total } => {
                let sum = self.sum(total);
                self.say(1, format!("{} throws for surprise: {sum}", self.cast.side_names[side]));
            }
            Surprised { side } => {
                self.say(1, format!("{} is surprised, and takes no turn.", self.cast.side_names[side]))
            }
            LostTurn { who } => {
                self.say(narrator.indent(), format!("{} is stunned, and loses his turn.", self.name(who)))
            }
            DamageDie(face) => self.damage_dice.push(face),
            Wounded { who, by, points, before, after, first_blood, taken } => {
                self.last_struck = who;
                let effect = match taken.filter(|_| points > 0) {
                    Some(taken) => {
                        format!("{} takes {}: {taken} in all.", self.name(who), counted(points, "point"))
                    }
                    None => self.effect(who, points, before, after, first_blood),
                };
                if by == who {
                    self.dice.clear();
                    self.catch_up(narrator);
                    self.show_wound(narrator.indent() + 1, who, after, &effect);
                } else {
                    let damage = self.damage();
                    self.show_wound(narrator.indent() + 1, who, after, &format!("Damage {damage}. {effect}"));
                }
            }
            RoutThrow { side, total, breaks } => self.tell_rout(side, total, breaks),
            Sheet { sheet, .. } => {
                self.sheets.push(sheet);

                // Before the first round, only a party that comes from another encounter has sheets to show.
                if self.sheets.len() == if self.round == 0 { self.cast.party } else { self.everyone.len() } {
                    self.show_sheets(narrator);
                }
            }
            Fled { .. } | End { .. } => {}
        }
    }

    fn roll_up(&mut self, seat: usize, rolled: Rolled<i32>) {
        if !std::mem::replace(&mut self.has_rolled, true) {
            self.say(0, "Rolled up");
        }

        let who = self.cast.everyone[seat].turned_out(rolled);
        let [str, dex, end, int, _] = Rating::ALL.map(|rating| who.rating(rating));
        let weapons = who.carried().map(|it| format!("{} at skill {}", it.weapon.name, it.skill)).join(", ");
        self.say(
            1,
            format!(
                "{}: STR {str}, DEX {dex}, END {end}, INT {int}, {weapons}, armor {}.",
                who.name, who.armor.name
            ),
        );
        self.everyone[seat] = who;
    }

    fn begin_round(&mut self, round: i32) {
        self.round = round;
        self.sheets.clear();
        self.forget_causes();
        self.say(0, "");
        self.say(0, format!("Round {round}"));
    }

    fn tell_rout(&mut self, side: Side, total: i32, breaks: bool) {
        let sum = self.sum(total);
        let needed = self.cast.scene.rout_on;
        let result = if breaks { "It breaks, and all who stand flee." } else { "It holds." };

        self.has_routed |= breaks;
        self.say(
            1,
            format!("{} needs {needed} or more to stay: {sum}. {result}", self.cast.side_names[side]),
        );
    }

    /// What a blow has done to `who`.
    fn effect(&self, who: i32, points: i32, before: [i32; 3], after: [i32; 3], first_blood: bool) -> String {
        if points == 0 {
            return "No harm done.".to_string();
        }

        let changes = itertools::izip!(Characteristic::ALL, before, after)
            .filter(|(_, was, is)| was != is)
            .map(|(characteristic, was, is)| format!("{characteristic} {was} to {is}"));
        let first_blood = if first_blood { ", first blood" } else { "" };

        format!("{} takes {}{first_blood}: {}.", self.name(who), counted(points, "point"), listed(changes, 3))
    }

    /// Takes the dice and DMs of a blow. The other dice that were thrown only placed the wounds.
    fn damage(&mut self) -> String {
        self.dice = std::mem::take(&mut self.damage_dice);
        let total = self.dice.iter().chain(self.dms.iter().map(|dm| &dm.value)).sum();
        self.sum(total)
    }

    fn show_wound(&mut self, indent: usize, who: i32, after: [i32; 3], effect: &str) {
        self.say(indent, effect);

        if let Some(harm) = Harm::of(Body::<One>::new(after), after.contains(&0)) {
            self.say(indent, format!("{} {}.", self.name(who), condition(harm.fate())));
        }
    }

    /// The Level / Damage / Pool sheets of the round that has just ended.
    fn show_sheets(&mut self, narrator: &dyn Narrator) {
        let sheets = self.sheets.clone();
        let width = self.everyone.iter().map(|who| who.name.chars().count()).max().unwrap_or(0);

        let has_pools = narrator.has_pools();
        self.say(1, if has_pools { "Sheets (Level / Damage / Pool)" } else { "Sheets (Level / Damage)" });

        for (seat, Sheet { body, taken, marks, .. }) in sheets.iter().enumerate() {
            let who = &self.everyone[seat];
            let pools = has_pools.then_some(marks);
            let cells = Characteristic::ALL.map(|characteristic| {
                let level = who.upp[characteristic];
                let now = if who.hits.is_some() { level } else { body[characteristic] };
                let damage = if now < level { now.to_string() } else { "-".to_string() };
                let pool = pools.map_or(String::new(), |pools| format!(" /{:>2}", pools[characteristic]));
                format!("{characteristic} {level:>2} /{damage:>2}{pool}")
            });

            let hits = who.hits.map_or(String::new(), |hits| format!("   {taken} taken of {hits}"));
            let note = hits + &self.sheet_notes[seat];
            self.say(2, format!("{:width$}   {}{note}", who.name, cells.join("   ")));
        }
        self.sheet_notes.fill(String::new());
    }

    /// Who wins, and what has become of everyone.
    pub fn ending(&self, beaten: [bool; 2]) -> String {
        let round = self.round;
        let result = match Outcome::of(beaten).map(Outcome::winner) {
            None => format!("The fight is a stalemate after {}.", counted(round, "round")),
            Some(None) if self.has_routed => format!("Both sides break in round {round}."),
            Some(None) => format!("Both sides are down in round {round}."),
            Some(Some(side)) => format!("{} wins in round {round}.", self.cast.side_names[side]),
        };

        let fates = (0..)
            .zip(&self.sheets)
            .map(|(seat, sheet)| format!("{} {}", self.name(seat), condition(sheet.fate)));
        format!("{result} {}.", listed(fates, 64))
    }
}
