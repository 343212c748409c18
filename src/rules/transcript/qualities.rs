//! Tells what qualities do, what is paid for them, and how counters change.

use itertools::Itertools;

use super::{Dm, Narrator, Transcript};
use crate::prose::listed;
use crate::rules::quality::{Effect, Event, Telling};

/// What waits to be told.
#[derive(Default)]
pub struct Pending {
    /// The dice that wait while a formula throws its own.
    dice: Option<Vec<i32>>,
    /// In a method that puts them on the defence.
    dms: Vec<Dm>,
    /// What has come up in the midst of a throw, and is told after it.
    sentences: Vec<String>,
    /// The rules that change a counter at this moment, each with that counter.
    causes: Vec<(usize, String)>,
    /// A counter has changed since, so the next cause is of another moment.
    has_counted: bool,
}

impl Transcript {
    /// The same as `sum`, with what qualities do to the attack.
    pub fn sum_of_defence(&mut self, total: i32) -> String {
        self.dms.append(&mut self.qualities.dms);
        self.sum(total)
    }

    /// Says what has waited for the dice to be told.
    pub(super) fn catch_up(&mut self, narrator: &dyn Narrator) {
        if self.dice.is_empty() && self.qualities.dice.is_none() {
            for sentence in std::mem::take(&mut self.qualities.sentences) {
                self.say(narrator.indent() + 1, sentence);
            }
        }
    }

    /// The `name` of a rule, with the dice that its formula has just thrown. None if it threw none, and `is_idle`.
    fn with_its_dice(&mut self, name: String, is_idle: bool) -> Option<String> {
        let thrown = self.qualities.dice.take().map(|aside| std::mem::replace(&mut self.dice, aside));

        match thrown.unwrap_or_default() {
            thrown if !thrown.is_empty() => Some(format!("{name} (throws {})", thrown.iter().join(", "))),
            _ => (!is_idle).then_some(name),
        }
    }

    pub(super) fn hear_of_qualities(&mut self, narrator: &dyn Narrator, event: Event) {
        let in_force = &self.cast.scene.qualities;

        match event {
            Event::Formula => self.qualities.dice = Some(std::mem::take(&mut self.dice)),
            Event::Quality { who, effect, clause, value } => {
                self.tell_quality(narrator, who, effect, clause, value)
            }
            Event::ArmorLost(value) => self.add_dm("armor pierced or worn".to_string(), value, true),

            Event::Offered { who, effect, clause, cost, is_bought, .. } => {
                let (name, rule) = (self.name(who), &in_force.clauses(effect)[clause].held.quality);
                let price = format!(
                    "{cost} {} for {}",
                    rule.price.iter().map(|price| price.fund).join(""),
                    rule.name
                );

                self.qualities.sentences.push(match is_bought {
                    true => format!("{name} pays {price}."),
                    false => format!("{name} could pay {price}, and does not."),
                });
            }
            Event::Amount { change, counter, amount } => {
                let name = in_force.changes()[change].held.name().to_string();
                self.note_amount(name, counter, amount);
            }
            Event::Counted { who, counter, from, to, is_opening } => {
                self.tell_count(who, counter, [from, to], is_opening)
            }
            Event::Counter { who, counter, value } => {
                self.sheet_notes[who as usize] += &format!("   {} {value}", in_force.names()[counter]);
            }
        }
    }

    fn tell_quality(&mut self, narrator: &dyn Narrator, who: i32, effect: Effect, clause: usize, value: i32) {
        let name = self.cast.scene.qualities.clauses(effect)[clause].held.name().to_string();
        let Some(name) = self.with_its_dice(name, value == 0) else { return };

        match effect.told(value, &self.name(who), &self.name(self.last_struck)) {
            Telling::AttackDm(dm) if narrator.puts_dms_on_defence() => {
                self.qualities.dms.push(Dm { name, value: -dm, is_by_quality: true })
            }
            Telling::AttackDm(dm) | Telling::Dm(dm) => self.add_dm(name, dm, true),
            Telling::Sentence(what) => self.qualities.sentences.push(format!("By {name}: {what}.")),
        }
    }

    fn note_amount(&mut self, rule: String, counter: usize, amount: i32) {
        if std::mem::take(&mut self.qualities.has_counted) {
            self.qualities.causes.clear();
        }

        match self.with_its_dice(rule, amount == 0) {
            Some(rule) if amount == 0 => self.qualities.sentences.push(format!("By {rule}: no effect.")),
            rule => self.qualities.causes.extend(rule.map(|rule| (counter, rule))),
        }
    }

    fn tell_count(&mut self, who: i32, counter: usize, [from, to]: [i32; 2], is_opening: bool) {
        let (name, what) = (self.name(who), self.cast.scene.qualities.names()[counter]);
        let causes =
            self.qualities.causes.iter().filter(|(changed, _)| *changed == counter).map(|(_, rule)| rule);
        let causes = listed(causes.unique(), 4);

        // Only a start throws dice with no rule to its name.
        let dice = std::mem::take(&mut self.dice);
        let why = match () {
            _ if !dice.is_empty() => format!(" (throws {})", dice.iter().join(", ")),
            _ if causes.is_empty() => String::new(),
            _ => format!(", by {causes}"),
        };

        self.qualities.has_counted = true;
        if is_opening && to > 0 {
            self.say(0, format!("{name} has {what} {to}{why}."));
        } else if from != to && !is_opening {
            self.qualities.sentences.push(format!("{name}'s {what} goes from {from} to {to}{why}."));
        }
    }

    /// What changed counters in the last round is not why they start afresh.
    pub(super) fn forget_causes(&mut self) {
        self.qualities.causes.clear();
    }
}
