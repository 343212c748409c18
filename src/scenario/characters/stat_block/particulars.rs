//! What may stand anywhere in a stat block: scores by name, labelled values, age, terms and money.

use super::Item;
use crate::scenario::characters::phrases;
use crate::scenario::characters::phrases::{Heading, Token, bare, is_number};
use crate::scenario::characters::vocabulary::has;
use crate::scenario::keys;
use crate::scenario::keys::Takes;
use crate::scenario::read::node::plain_key;
use crate::scenario::read::text;

/// Each score's key, and the words for it. EDU and SOC have no key.
const SCORES: [(Option<&str>, &str); 6] = [
    (Some(keys::STR.name), "str, strength"),
    (Some(keys::DEX.name), "dex, dexterity"),
    (Some(keys::END.name), "end, endurance"),
    (Some(keys::INT.name), "int, intelligence, intellect"),
    (None, "edu, education"),
    (None, "soc, social, social standing"),
];

const HEADINGS: [(Heading, &str); 6] = [
    (Heading::Name, "name"),
    (Heading::Skills, "skill, skills"),
    (Heading::Weapon, "weapon, weapons"),
    (Heading::Armor, "armor, armour, wearing"),
    (Heading::Qualities, "qualities"),
    (Heading::Goods, "benefits, equipment, gear, possessions, items, inventory, belongings, goods"),
];

/// Labels of figures that say nothing about a fight.
const OTHER_FIGURES: &str = "age, cash, credits, money, savings, pension, pay, rank, weight, height, tl, psi";
const MONEY: &str = "cr, kcr, mcr, credits";

/// What is left of a stat block.
pub struct Rest {
    pub tokens: Vec<Token>,
    /// Where among them the first score stood, if any is given by name.
    pub first_score: Option<usize>,
}

/// Something that was found, and how many tokens it takes.
struct Found {
    item: Item,
    length: usize,
}

/// A label of one or two words, and the word after it: `Morale: 12`, `Morale 12` or `Morale-12`.
struct Labelled<'a> {
    label: String,
    value: &'a str,
    has_colon: bool,
    length: usize,
}

fn labelled<'a>(words: &[&'a str]) -> Vec<Labelled<'a>> {
    let mut readings = Vec::new();

    for length in (1..=words.len().min(2)).rev() {
        let label = words[..length].join(" ");
        if let Some(value) = words.get(length) {
            let value = value.trim_end_matches('.');
            readings.push(Labelled {
                label: bare(&label),
                value,
                has_colon: label.ends_with(':'),
                length: length + 1,
            });
        }
    }

    if let Some((label, value)) = words.first().and_then(|word| word.split_once(['-', '='])) {
        readings.push(Labelled {
            label: bare(label),
            value: value.trim_end_matches('.'),
            has_colon: false,
            length: 1,
        });
    }
    readings
}

/// Such as `12,000`, `1.5` or `4,000/yr`.
fn is_amount(word: &str) -> bool {
    let word = bare(word);
    let amount = word.split('/').next().unwrap_or_default();
    amount.starts_with(|c: char| c.is_ascii_digit())
        && amount.chars().all(|c| c.is_ascii_digit() || ",.k".contains(c))
}

fn is_money(word: &str) -> bool {
    let word = bare(word);
    let amount = ["cr.", "cr", "mcr", "kcr"].iter().find_map(|unit| word.strip_prefix(unit));
    amount.or(word.strip_prefix(text::CURRENCY_SIGNS)).is_some_and(is_amount)
}

fn is_score(word: &str) -> bool {
    text::score(word).is_some() || text::damage(word).is_some()
}

fn score(words: &[&str]) -> Option<Found> {
    labelled(words).into_iter().find_map(|Labelled { label, value, length, .. }| {
        let (key, _) = SCORES.iter().find(|(_, names)| has(names, &label) && is_score(value))?;
        let item = key.map_or(Item::PassedOver(words[..length].join(" ")), |key| Item::key(key, value));
        Some(Found { item, length })
    })
}

fn setting(words: &[&str]) -> Option<Found> {
    if let Some((key, value)) = words.first()?.split_once('=') {
        return Some(Found { item: Item::key(key, value), length: 1 });
    }

    labelled(words).into_iter().find_map(|Labelled { label, value, has_colon, length }| {
        let key = keys::named(keys::combatant(), &plain_key(&label))?;
        let is_small_number = is_number(value) && value.len() <= 2;
        let is_its_value = match key.takes {
            // Tactics is a skill too, and is read with the others.
            _ if key.name == crate::scenario::characters::skills::TACTICS => false,
            _ if key.whole_numbers().is_some() => {
                is_small_number || has_colon && text::whole_number(value).is_some()
            }
            Takes::Setting(_) => has_colon,
            _ => has_colon && [keys::UPP.name, keys::CURRENT.name, keys::STRATEGY.name].contains(&key.name),
        };

        let item = if label == "terms" { Item::Terms(value.to_string()) } else { Item::key(key.name, value) };
        is_its_value.then_some(Found { item, length })
    })
}

fn terms(words: &[&str]) -> Option<Found> {
    let [count, noun, ..] = words else { return None };
    let is_terms = is_number(count) && count.len() <= 2 && has("term, terms", noun);
    is_terms.then(|| Found { item: Item::Terms(count.to_string()), length: 2 })
}

/// Money, age and the like, whose figures must not pass for a UPP or a level.
fn other_figure(words: &[&str]) -> Option<Found> {
    let word = |at: usize| words.get(at).copied().unwrap_or_default();
    let label_first = labelled(words).into_iter().find(|Labelled { label, value, has_colon, .. }| {
        // Without a colon, Cash may be his name.
        let is_label = has("age, cr, kcr, mcr", label)
            || has(OTHER_FIGURES, label) && (*has_colon || !is_number(value) || value.len() < 3);
        is_label && (is_amount(value) || is_money(value))
    });

    let unit_follows =
        has(MONEY, word(1)) && !word(1).ends_with(':') && !is_amount(word(2)) || has("years, yrs", word(1));
    let length = match label_first {
        Some(labelled) => labelled.length,
        None if is_money(word(0)) => 1,
        None if is_amount(word(0)) && unit_follows => 2 + usize::from(has("old", word(2))),
        None => return None,
    };
    Some(Found { item: Item::PassedOver(words[..length].join(" ")), length })
}

fn heading(word: &str) -> Option<Heading> {
    let label = word.strip_suffix(':')?;
    HEADINGS.iter().find(|(_, labels)| has(labels, label)).map(|&(heading, _)| heading)
}

/// Takes the particulars out of `tokens`, and turns their labels into headings.
pub fn take(mut tokens: &[Token], items: &mut Vec<Item>) -> Rest {
    let mut rest = Rest { tokens: Vec::new(), first_score: None };

    while let [first, ..] = tokens {
        let words: Vec<&str> = tokens.iter().take(3).map_while(phrases::Token::word).collect();
        let score = score(&words).inspect(|_| _ = rest.first_score.get_or_insert(rest.tokens.len()));
        let found =
            score.or_else(|| terms(&words)).or_else(|| setting(&words)).or_else(|| other_figure(&words));

        let Some(Found { item, length }) = found else {
            rest.tokens.push(first.word().and_then(heading).map_or(first.clone(), Token::Heading));
            tokens = &tokens[1..];
            continue;
        };

        items.push(item);
        rest.tokens.push(Token::Gap);
        tokens = &tokens[length..];
    }

    rest
}
