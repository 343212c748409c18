//! Keys and figures in words, for readers who have never seen a scenario.

use super::wording::within;
use crate::rules::Side;
use crate::scenario::{Figure, keys};

/// `Ana's`, `hands'`
pub fn possessive(name: &str) -> String {
    if name.ends_with('s') { format!("{name}'") } else { format!("{name}'s") }
}

/// The last step of a path.
pub fn noun(step: &str) -> String {
    match step {
        "str" | "dex" | "end" | "int" | "upp" => step.to_uppercase(),
        "count" => "number".to_string(),
        "current" => "starting scores".to_string(),
        "av" => "Armor Value".to_string(),
        _ => match (step.strip_prefix("av-"), step.strip_prefix("vs-"), step.strip_suffix("-dm")) {
            (Some(kind), ..) => format!("Armor Value against {kind} weapons"),
            (_, Some(armor), _) => format!("DM against {armor}"),
            (.., Some(kind)) => format!("{kind} DM"),
            _ => step.replace('-', " "),
        },
    }
}

pub fn setting(key: &str) -> String {
    match key {
        "armor" => "the armor rule".to_string(),
        "first" => "who strikes first".to_string(),
        "hit-on" => "the throw to hit".to_string(),
        "rout-on" => "the throw to hold".to_string(),
        "ties" => "who wins ties".to_string(),
        "wounds" => "where wounds go".to_string(),
        "max-rounds" => "the limit on rounds".to_string(),
        _ => noun(key),
    }
}

/// A key's path as a phrase, such as "Gvoudzon's STR" for `a.str`. `sides` are their names.
pub fn key(path: &str, sides: &[String; 2]) -> String {
    let Some((owner, last)) = path.rsplit_once('.') else { return noun(path) };
    let (top, name) = owner.split_once('.').unwrap_or((owner, ""));
    if let Some(holder) = owner.strip_suffix(".counters") {
        return key(&format!("{holder}.{last}"), sides);
    }
    let of = |owner: &str| format!("{} {}", possessive(owner), noun(last));

    match top.parse::<Side>() {
        Ok(side) if name.is_empty() && last == keys::COUNT.name => format!("the number on side {side}"),
        Ok(side) if name.is_empty() => of(&within(&sides[side])),
        Ok(side) if name.parse::<u32>().is_ok() => {
            format!("the {} of fighter {name} on side {side}", noun(last))
        }
        Ok(_) => of(name),
        Err(()) if top == keys::RULES.name => setting(last),
        Err(()) if top == keys::HOUSE_RULES.name && last == keys::ON.name => format!("the house rule {name}"),
        Err(()) if top == keys::HOUSE_RULES.name => format!("{} in the house rule {name}", noun(last)),
        Err(()) if top == keys::TACTICS.name => match name.split_once('.') {
            Some((name, _)) => format!("the use of the {last} in the tactic {name}"),
            None => format!("{last} in the tactic {name}"),
        },
        Err(()) if top == keys::ENCOUNTERS.name => of_encounter(name, last),
        Err(()) if top == keys::WEAPONS.name => format!("the {} of the {name}", noun(last)),
        Err(()) => format!("the {} of {name}", noun(last)),
    }
}

/// `within` is the middle of the path, such as `2.b`.
fn of_encounter(within: &str, last: &str) -> String {
    let steps: Vec<&str> = within.split('.').filter(|step| !step.is_empty()).collect();
    let (which, foes) =
        steps.split_at(steps.iter().position(|step| *step == keys::B.name).unwrap_or(steps.len()));

    let place = if which.is_empty() {
        "every encounter".to_string()
    } else {
        format!("encounter {}", which.join("."))
    };
    match foes {
        [] => format!("the {} in {place}", noun(last)),
        [_] if last == keys::COUNT.name => format!("the number of foes in {place}"),
        [_] => format!("the foes' {} in {place}", noun(last)),
        [_, name @ ..] => format!("{} {} in {place}", possessive(&name.join(".")), noun(last)),
    }
}

/// A key's value as a word: a flag is on or off.
pub fn value(value: &str) -> &str {
    match value {
        "true" => "on",
        "false" => "off",
        _ => value,
    }
}

/// "Gvoudzon's skill = 2", or "first blood off". `key` is in words already.
pub fn key_at(key: &str, given: &str) -> String {
    if value(given) == given { format!("{key} = {given}") } else { format!("{key} {}", value(given)) }
}

/// A column of summary.csv as a phrase, such as "Gvoudzon's wins".
pub fn figure(figure: Figure, sides: &[String; 2]) -> String {
    use Figure::*;

    let [a, b] = sides.each_ref().map(|name| possessive(&within(name)));
    match figure {
        AWin => format!("{a} wins"),
        BWin => format!("{b} wins"),
        BothDown => "fights with both sides down".to_string(),
        Stalemate => "stalemates".to_string(),
        ADead => format!("{a} deaths"),
        BDead => format!("{b} deaths"),
        ASerious => format!("{a} serious wounds"),
        BSerious => format!("{b} serious wounds"),
        AUnconscious => format!("{a} knock-outs"),
        BUnconscious => format!("{b} knock-outs"),
        ARouted => format!("{a} routs"),
        BRouted => format!("{b} routs"),
        Length => "the length of a fight".to_string(),
        MeanRounds => "the length of a fight that is decided".to_string(),
        MedianRounds => "the median length of a fight that is decided".to_string(),
        P90Rounds => "the round by which nine in ten decided fights are over".to_string(),
    }
}
