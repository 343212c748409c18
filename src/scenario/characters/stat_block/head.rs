//! The head of a stat block: how many there are, his name and his UPP.

use itertools::Itertools;

use super::particulars::Rest;
use super::{Item, Reader, animal};
use crate::error::Problem;
use crate::rules::plain_name;
use crate::scenario::characters::phrases::{Heading, Mark, Token, bare, is_number};
use crate::scenario::characters::skills::Skill;
use crate::scenario::characters::{phrases, rolls, vocabulary};
use crate::scenario::keys;
use crate::scenario::read::text;

const EXAMPLE: &str = "write it like \"Gvoudzon 788766 Infighting-1, jack\", or give STR 7 DEX 8 END 8";
pub const HOW_TO_COUNT: &str =
    "if there are several of him, start the stat block with their number, as in 3x";

/// From two up.
const NUMBERS: [&str; 11] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// How sure it is that a word is the UPP. A name such as Dexter is made of UPP digits too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sureness {
    Capitals,
    SmallHex,
    CapitalHex,
    /// The word `rolled`, which gives way to digits.
    Rolled,
    Digits,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    sureness: Sureness,
    /// At most that of a whole UPP.
    length: usize,
    is_sound: bool,
}

fn is_plural(word: &str) -> bool {
    let word = bare(word);
    word.len() > 3 && (word.ends_with('s') || word.ends_with("men"))
}

/// A name without the count that it has, which goes to `items`: `3x`, `x3`, `6 Thugs` or `Thugs (6)`.
pub fn take_count(name: &[Token], items: &mut Vec<Item>) -> Vec<Token> {
    let mut name = name.to_vec();
    let words = name.iter().filter_map(Token::word).map(String::from).collect_vec();
    let any_plural = words.iter().any(|word| is_plural(word));
    let is_count = |word: &str| is_number(word) && !word.starts_with('0');

    if let Some(first) = name.first().and_then(Token::word) {
        let in_words = NUMBERS.iter().position(|number| *number == bare(first)).filter(|_| any_plural);
        let count = in_words.map(|at| (at + 2).to_string()).or(is_count(first).then(|| first.to_string()));

        if let Some(count) = count {
            name[0] = Token::Times { count, leads: true };
        } else if any_plural && (text::damage(first).is_some() || first.split('-').all(is_number)) {
            items.push(Item::doubtful(first, HOW_TO_COUNT));
        }
    }

    match &mut name[..] {
        [.., Token::Open, last, Token::Close]
            if let Some(count) = last.word().filter(|word| is_count(word)) =>
        {
            if any_plural {
                *last = Token::Times { count: count.to_string(), leads: false };
            } else {
                items.push(Item::doubtful(format!("({count})"), HOW_TO_COUNT));
            }
        }
        [.., Token::Word(noun), Token::Word(count)] if is_plural(noun) && is_count(count) => {
            items.push(Item::doubtful(count, HOW_TO_COUNT));
        }
        _ => {}
    }

    for token in &mut name {
        if let Token::Times { count, .. } = token {
            items.push(Item::key(keys::COUNT.name, count));
            *token = Token::Gap;
        }
    }
    name
}

impl Reader<'_> {
    fn likeness_to_upp(&self, word: &str) -> Option<Likeness> {
        let word = word.trim_matches(['.', ':']);
        if word.eq_ignore_ascii_case(rolls::ROLLED) {
            return Some(Likeness { sureness: Sureness::Rolled, length: word.len(), is_sound: true });
        }

        // `125-175` may be a range of something, so its halves count for no more than three digits do.
        let length = word.find('-').unwrap_or(word.len()).min(6);
        let word = &*text::upp_digits(word);

        let is_something_else = vocabulary::is_measure(word)
            || vocabulary::is_goods(word)
            || vocabulary::is_other_skill(word)
            || self.charts.weapons.get(word).is_some()
            || self.charts.armors.get(word).is_some();
        if word.len() < 3 || !word.chars().all(char::is_alphanumeric) || is_something_else && !is_number(word)
        {
            return None;
        }

        let digits = word.chars().filter(char::is_ascii_digit).count();
        let is_hex = word.chars().all(|c| c.is_ascii_hexdigit());
        let is_capitals = !word.chars().any(char::is_lowercase);
        let is_sound = text::upp(word, 3).is_ok();
        let sureness = match digits {
            1.. if is_hex || 2 * digits >= word.len() => Sureness::Digits,
            0 if is_hex && is_capitals => Sureness::CapitalHex,
            0 if is_hex && !word.chars().any(char::is_uppercase) => Sureness::SmallHex,
            _ if is_capitals && is_sound => Sureness::Capitals,
            _ => return None,
        };

        Some(Likeness { sureness, length, is_sound })
    }

    /// Where the UPP stands, if any word is at least so like one.
    fn find_upp(&self, tokens: &[Token], at_least: Sureness) -> Result<Option<usize>, Problem> {
        let likeness = |(at, token): (usize, &Token)| Some((at, self.likeness_to_upp(token.word()?)?));
        let candidates = tokens
            .iter()
            .enumerate()
            .filter_map(likeness)
            .filter(|(_, likeness)| likeness.sureness >= at_least);

        match candidates.max_set_by_key(|&(_, likeness)| likeness)[..] {
            [(one, likeness), (other, _), ..] if likeness.sureness > Sureness::Capitals => {
                let [one, other] = [one, other].map(|at| phrases::typed(&tokens[at..=at]));
                let help = "give each combatant a flag of his own, and his UPP all six digits";
                Err(self.place.problem(format!("both `{one}` and `{other}` look like a UPP"), help))
            }
            [(at, _), ..] => Ok(Some(at)),
            [] => Ok(None),
        }
    }

    /// Whether a word with digits plainly is one.
    pub(super) fn has_upp(&self, rest: &Rest) -> bool {
        let is_upp = |word: &str| {
            self.likeness_to_upp(word)
                .is_some_and(|it| it.sureness >= Sureness::Rolled && it.is_sound && it.length == 6)
                && !animal::is_reaction(word)
        };
        rest.tokens.iter().filter_map(Token::word).any(is_upp)
    }

    /// The changes to a name in the roster, without any phrase that is just a UPP.
    pub(super) fn take_lone_upp(&self, mut tokens: Vec<Token>, items: &mut Vec<Item>) -> Vec<Token> {
        let at = self.find_upp(&tokens, Sureness::Rolled).ok().flatten();

        if let Some(at) = at.filter(|&at| at == 0 || tokens[at - 1].parts_phrases()) {
            items.push(Item::key(keys::UPP.name, phrases::typed(&tokens[at..=at])));
            tokens[at] = Token::Gap;
        }
        tokens
    }

    /// Whether skills or gear start at `at`, before the scores.
    fn starts_kit(&self, tokens: &[Token], at: usize) -> bool {
        let ahead = phrases::balanced(&tokens[at..tokens.len().min(at + 8)]);
        let phrase = phrases::phrases(&ahead).first().copied().unwrap_or_default();

        let is_skill = phrases::parts(phrase).first().is_some_and(|part| {
            let has_level = part
                .level
                .as_ref()
                .is_some_and(|level| level.mark == Mark::Dash || at > 0 && level.mark == Mark::None);
            has_level && Skill::of(part, self.charts).is_some()
        });
        let is_set_apart = at > 0
            && (matches!(tokens[at - 1], Token::Comma | Token::Open)
                || tokens[at].word().is_some_and(vocabulary::is_filler));
        let is_gear = || self.all_gear(phrase).is_some_and(|gear| !gear.is_empty());

        match tokens[at] {
            Token::Heading(heading) => heading != Heading::Name,
            Token::Word(_) => is_skill || is_set_apart && is_gear(),
            _ => false,
        }
    }

    fn no_upp(&self, tokens: &[Token]) -> Problem {
        if self.roster.is_empty() {
            return self.place.problem("this stat block has no UPP", EXAMPLE);
        }

        let name = tokens.split(|token| *token == Token::Comma).next().unwrap_or_default();
        self.place.unknown(
            "character",
            &phrases::typed(&take_count(name, &mut Vec::new())),
            self.roster.names(),
        )
    }

    /// Reads the head, and returns the tokens of his kit.
    pub(super) fn read_head(
        &self,
        Rest { tokens, first_score }: &Rest,
        items: &mut Vec<Item>,
    ) -> Result<Vec<Token>, Problem> {
        let gives = |name: &str| {
            items.iter().any(|item| matches!(item, Item::Key { key, .. } if key.eq_ignore_ascii_case(name)))
        };
        let has_scores =
            gives(keys::HITS.name) || [keys::STR, keys::DEX, keys::END].iter().all(|key| gives(key.name));

        let upp = match gives(keys::UPP.name) {
            true => None,
            false => self.find_upp(tokens, if has_scores { Sureness::Rolled } else { Sureness::Capitals })?,
        };
        let labelled_upp = || {
            tokens
                .iter()
                .position(|token| *token == Token::Gap)
                .filter(|_| gives(keys::UPP.name) || gives(keys::HITS.name))
        };
        let end = upp.or(*first_score).or_else(labelled_upp).ok_or_else(|| self.no_upp(tokens))?;

        if let Some(word) = upp.and_then(|at| tokens[at].word()) {
            items.insert(0, Item::key(keys::UPP.name, bare(word).to_uppercase()));
        }

        let head = &tokens[..end];
        let (name, early_kit) = head.split_at((0..end).find(|&at| self.starts_kit(head, at)).unwrap_or(end));
        let mut name = take_count(name, items);
        name.retain(|token| token.word().is_none_or(|word| bare(word) != keys::UPP.name));

        let name = phrases::typed(&name);
        let name = name.trim_end_matches([':', '-', ',', ' ']);
        if !plain_name(name).is_empty() {
            items.insert(0, Item::key(keys::NAME.name, name));
        }

        Ok([&phrases::balanced(early_kit)[..], &[Token::Gap], &tokens[end + 1..]].concat())
    }
}
