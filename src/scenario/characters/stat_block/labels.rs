//! The labels that some books and posts put before an animal's figures, as in `H: 17/8, Wounds 12, Speed: 2`.

use super::Reader;
use crate::scenario::characters::animals::looks_like_hits;
use crate::scenario::characters::phrases::{Token, is_number};
use crate::scenario::characters::vocabulary::{has, is_measure};
use crate::scenario::keys;

const BETWEEN: [char; 4] = [':', '-', '=', '.'];

/// A figure as an unlabelled line would have it, or as a key.
fn plain(label: &str, figure: &str, next: Option<&str>) -> Option<String> {
    let number = figure.trim_end_matches(['+', '.']);
    let has_unit = next.is_some_and(|unit| is_measure(&format!("1{unit}")));

    Some(match label {
        _ if has("h, hit, hits", label) && looks_like_hits(figure) => figure.to_string(),
        _ if has("w, wound, wounds, dam, dmg, damage", label) => format!("{}={number}", keys::DAMAGE.name),
        _ if has("no, num, number, qty, quantity", label) => format!("{}={number}", keys::COUNT.name),
        _ if has("wt, weight, mass, size", label) && is_number(figure) && !has_unit => format!("{figure}kg"),
        _ if has("wt, weight, mass, size", label) => figure.to_string(),
        _ if has("a, att, atk, attack, attacks", label) && is_number(number) => format!("A{number}"),
        _ if has("f, flee, flees", label) && is_number(number) => format!("F{number}"),
        _ if has("s, spd, speed", label) && is_number(number) => format!("S{number}"),
        _ => return None,
    })
}

impl Reader<'_> {
    /// What the first few `words` come to, and how many of them that takes, if they start with a label.
    fn unlabelled(&self, words: &[&str]) -> Option<(Option<String>, usize)> {
        let first = words.first()?;

        if let Some(at) = first.find(|letter: char| letter.is_ascii_digit()) {
            let label = first[..at].trim_end_matches(BETWEEN);
            return Some((Some(plain(label, &first[at..], words.get(1).copied())?), 1));
        }

        let at = 1 + usize::from(words.get(1)?.trim_matches(BETWEEN).is_empty());
        let value = words.get(at)?;
        if value.starts_with(|letter: char| letter.is_ascii_digit()) {
            return Some((Some(plain(first, value, words.get(at + 1).copied())?), at + 1));
        }

        let heads_gear = has("a, ar, arm, w, wpn, wound, wounds, attack, attacks", first);
        (heads_gear && self.gear(value.split(['+', '-']).next()?).is_some()).then_some((None, at))
    }

    pub(super) fn without_labels(&self, mut tokens: &[Token]) -> Vec<Token> {
        let mut kept = Vec::new();

        while let [first, ..] = tokens {
            let words: Vec<&str> = tokens.iter().take(4).map_while(Token::word).collect();
            let (token, length) = match self.unlabelled(&words) {
                Some((figure, length)) => (figure.map_or(Token::Gap, Token::Word), length),
                None => (first.clone(), 1),
            };

            kept.push(token);
            tokens = &tokens[length..];
        }
        kept
    }
}
