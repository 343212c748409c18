//! A tactic in plain English: about a fighter, or on a player's card.

use itertools::Itertools;

use super::english::{Person, range_name};
use crate::prose::capitalized;
use crate::rules::character::tactic::{Choice, Line, OUT_OF_RANGE, Tactic};

/// A verb as "he" does it, or as an order to "you".
fn verb(person: Person, verb: &str) -> String {
    let (first, rest) = verb.split_once(' ').unwrap_or((verb, ""));
    match person {
        Person::He => format!("{first}s {rest}").trim_end().to_string(),
        Person::You => verb.to_string(),
    }
}

fn of_range(person: Person, line: &Line) -> String {
    let [goes, stays] = match line.choice {
        Choice::CloseTo => ["advance to", "make no advance"],
        _ => ["back away to", "give no ground"],
    }
    .map(|words| verb(person, words));

    let words = |range: i32| match (line.choice, range) {
        (Choice::CloseTo, OUT_OF_RANGE..) | (Choice::OpenTo, ..=0) => stays.clone(),
        _ => format!("{goes} {} range", range_name(range.min(OUT_OF_RANGE - 1))),
    };
    person.range(line.formula.text(), &words, &goes)
}

fn sentence(person: Person, line: &Line) -> String {
    let deed = match line.choice {
        Choice::CloseTo | Choice::OpenTo => return of_range(person, line),
        Choice::Flee => "flee".to_string(),
        Choice::Cover => "take cover".to_string(),
        Choice::Evade => "evade".to_string(),
        Choice::Aim => "aim".to_string(),
        Choice::Panic => "use panic fire".to_string(),
        Choice::Use => format!("use the {}", line.weapon),
    };

    let deed = verb(person, &deed);
    match &*person.when(line.formula.text()) {
        plain @ ("always" | "never") => format!("{plain} {deed}"),
        when => format!("{deed} when {when}"),
    }
}

/// A sentence for each of its choices.
pub fn sentences(person: Person, tactic: &Tactic) -> Vec<String> {
    let mut deeds = tactic.lines().iter().map(|line| sentence(person, line)).collect_vec();
    if tactic.lines().iter().all(|line| line.choice > Choice::OpenTo) {
        deeds.insert(
            0,
            if person == Person::He { "stands his ground" } else { "stand your ground" }.to_string(),
        );
    }

    let subject = if person == Person::He { "he " } else { "" };
    deeds.iter().map(|deed| capitalized(&format!("{subject}{deed}."))).collect()
}

pub fn in_words(tactic: &Tactic) -> String {
    sentences(Person::He, tactic).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::quality::Counters;

    #[test]
    fn choices_read_as_english() {
        let known = [
            ("close-to", "best_range", "advances to his best range"),
            (
                "close-to",
                "2 if not wounded else 5",
                "advances to medium range if he is unhurt, and else makes no advance",
            ),
            (
                "open-to",
                "4 if foe_melee",
                "backs away to very long range if the foe holds a melee weapon, and else gives no ground",
            ),
            (
                "flee",
                "wounds >= 2 and allies == 0",
                "flees when he has 2 or more wounded characteristics and he has no allies standing",
            ),
            ("aim", "not range < 3", "aims when the range is long or farther"),
            (
                "evade",
                "empty or end < foe_str + 1",
                "evades when his gun is empty, or his END is less than the foe's STR + 1",
            ),
            ("panic", "false", "never uses panic fire"),
            ("use.dagger", "range == 0", "uses the dagger when the range is close"),
        ];

        for (key, text, words) in known {
            assert_eq!(sentence(Person::He, &Line::new(key, text, Counters::Any).unwrap()), words);
        }
        let line = Line::new("cover", "wounded and foe_dex > 1", Counters::Any).unwrap();
        assert_eq!(
            sentence(Person::You, &line),
            "take cover when you are wounded and the foe's DEX is 2 or more"
        );
    }
}
