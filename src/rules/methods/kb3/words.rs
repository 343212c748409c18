//! An exchange in the article's words.

use super::{Event, Measure};
use crate::rules::fight;
use crate::rules::table;
use crate::rules::transcript::{Narrator, Transcript};

pub struct Words {
    has_pools: bool,
    /// The next damage die takes the place of one that was re-rolled.
    rerolling: bool,
}

impl Words {
    pub fn new(has_pools: bool) -> Words {
        Words { has_pools, rerolling: false }
    }
}

impl Narrator for Words {
    fn hear(&mut self, transcript: &mut Transcript, event: &dyn table::Event) {
        if let Some(fight::Event::DamageDie(face)) = event.get()
            && std::mem::take(&mut self.rerolling)
        {
            transcript.append(format!(", and gets a {face}."));
        }

        let Some(event) = event.get() else { return };
        match event {
            Event::Attack { who, foe, total, fatigue, weakened, .. } => {
                let tiredness = match self.has_pools {
                    true if weakened => format!(" (fatigue {fatigue}, a weakened blow)"),
                    true => format!(" (fatigue {fatigue})"),
                    false => String::new(),
                };
                let [name, foe] = [who, foe].map(|seat| transcript.name(seat));
                let weapon = transcript.weapon(who);
                let sum = transcript.sum(total);
                transcript.say(1, format!("{name} attacks {foe} with {weapon}{tiredness}: {sum}"));
            }
            Event::Defence { who, total } => {
                let sum = transcript.sum_of_defence(total);
                transcript.say(2, format!("{} defends: {sum}", transcript.name(who)));
            }
            Event::Retried { who, total } => {
                let sum = transcript.sum(total);
                transcript.say(2, format!("{} attacks: {sum}", transcript.name(who)));
            }
            Event::Block { who, cost, paid: true, .. } => {
                transcript
                    .say(2, format!("{} blocks, for {cost} from his defensive pool.", transcript.name(who)));
            }
            Event::Block { who, cost, paid: false, .. } => {
                transcript.say(2, format!("{} could block for {cost}, and does not.", transcript.name(who)));
            }
            Event::Measured { foe, measure, dice, .. } => {
                transcript.say(2, measured(measure, dice, &transcript.name(foe)))
            }
            Event::Reroll { who, taken: true, .. } => {
                let face = transcript.dice.pop().unwrap_or(0);
                transcript.say(2, format!("{} re-rolls a {face}", transcript.name(who)));
                self.rerolling = true;
            }
            Event::Hazard { who, dex, fell } => {
                let name = transcript.name(who);
                let throw = transcript.check().unwrap_or("cannot fail".to_string());
                let result = if fell { "falls" } else { "keeps his feet" };
                transcript.say(
                    2,
                    format!("{name} checks against the hazard, DEX {dex} or less: {throw}. He {result}."),
                );
            }
            _ => {}
        }
    }

    fn puts_dms_on_defence(&self) -> bool {
        true
    }

    fn has_pools(&self) -> bool {
        self.has_pools
    }
}

fn measured(measure: Measure, dice: i32, defender: &str) -> String {
    let damage = if dice == 0 { "no damage".to_string() } else { format!("{dice}D") };

    match measure {
        Measure::Greater => format!("A hit, and a Greater Success: {damage}."),
        Measure::Plain => format!("A hit: {damage}."),
        Measure::Marginal => format!("A hit, but a Marginal Success: {damage}."),
        Measure::Miss => "A miss.".to_string(),
        Measure::Counter => format!("A miss, and a Greater Success for {defender}: a counter-blow."),
    }
}

impl Words {
    /// Why one more level of skill may lose fights. `may_do_nothing` is whether a Marginal Success can have no dice.
    pub fn why_skill_can_hurt(may_do_nothing: bool) -> &'static str {
        if may_do_nothing {
            "More dice make a Marginal Success likelier, and with a 1D weapon that does no dice: see rules.min-damage-dice."
        } else {
            "More dice make a Greater Success rarer, and a Marginal one likelier."
        }
    }
}
