//! Holds each `use` of a user's tactic to the weapons that are carried.

use super::Tactics;
use crate::error::{Notes, Place};
use crate::rules::character::tactic::Choice;
use crate::rules::{Case, Combatant, Weapon};
use crate::scenario::gear::chart::Chart;

impl Tactics {
    pub fn check_uses(&self, case: &Case, weapons: &Chart<Weapon>, notes: &mut Notes) {
        for table in self.tables.iter().filter(|_| case.method.profile().has_movement) {
            let uses = table.node.get(Choice::Use.word()).and_then(|node| node.entries("").ok());
            let Some(tactic) = self.get(&table.written) else { continue };

            for entry in uses.unwrap_or_default() {
                if let Some(weapon) = weapons.get(&entry.written) {
                    check_use(case, &tactic.name, &weapon.name, &entry.place, notes);
                }
            }
        }
    }
}

fn check_use(case: &Case, tactic: &str, weapon: &str, place: &Place, notes: &mut Notes) {
    let has_it = |who: &&Combatant| who.weapons_and_hands().any(|own| own.name == weapon);
    let follows_it = |who: &&Combatant| who.tactic.as_ref().is_some_and(|own| own.name == tactic);
    let help = format!("list it in the `weapons` of one who has that tactic, or take {weapon} out of `use`");

    if !case.everyone().any(|who| has_it(&who)) {
        notes.error(
            place.problem(format!("the tactic `{tactic}` uses the {weapon}, which nobody carries"), help),
        );
    } else if case.everyone().any(|who| follows_it(&who))
        && !case.everyone().filter(follows_it).any(|who| has_it(&who))
    {
        let what =
            format!("`use.{weapon}` has no effect, since nobody with the tactic `{tactic}` carries one");
        notes.warn(place.problem(what, help));
    }
}
