//! A line of an animal table, such as `3 Chasers 200kg 18/11 jack 11 teeth A5 F7 S2`.

use itertools::Itertools;

use super::head::take_count;
use super::kit::HOW_TO_NAME;
use super::{Item, Reader};
use crate::error::{Problem, Step, help};
use crate::rules::plain_name;
use crate::scenario::characters::animals::looks_like_hits;
use crate::scenario::characters::phrases::{Token, bare, is_number};
use crate::scenario::characters::{phrases, vocabulary};
use crate::scenario::keys;
use crate::scenario::read::text;

/// Such as `A5`, `F7 S2` run together, or `A0F0S1`: his throws to attack and to flee, and his speed.
pub fn is_reaction(word: &str) -> bool {
    let word = word.trim_end_matches('.').to_uppercase();
    let letters = word.replace(|c: char| c.is_ascii_digit(), "");
    let has_figure = word.starts_with(['A', 'F', 'S']) && word.ends_with(|c: char| c.is_ascii_digit());

    has_figure
        && word.len() <= 3 * letters.len()
        && ["A", "F", "S", "AF", "FS", "AFS", "FA", "FAS"].contains(&&*letters)
}

/// A name, and the DM that ends it: `teeth+1` or `cloth-1`.
fn with_dm(word: &str) -> Option<(&str, i32)> {
    let (name, dm) = word.trim_end_matches('.').split_at(word.rfind(['+', '-'])?);
    Some((name, dm.parse().ok()?))
}

/// Where the hits stand in a stat block that is an animal's line.
pub fn find_hits(tokens: &[Token]) -> Option<usize> {
    tokens.iter().position(|token| token.word().is_some_and(looks_like_hits))
}

impl Reader<'_> {
    /// His number, his name and his weight. A table's first column may be the die that picks the line.
    fn read_name(&self, head: &[Token], items: &mut Vec<Item>) -> Result<(), Problem> {
        let mut head = head.iter().filter(|token| !token.parts_phrases()).cloned().collect_vec();
        let word =
            |head: &[Token], at: usize| head.get(at).and_then(Token::word).unwrap_or_default().to_string();
        let is_dice = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_digit())
                && (text::damage(word).is_some() || word.split('-').all(is_number))
        };

        for at in (0..head.len()).rev() {
            let both = format!("{}{}", word(&head, at), word(&head, at + 1));
            let length = [both, word(&head, at)]
                .iter()
                .position(|text| vocabulary::is_measure(text))
                .map(|tried| 2 - tried);
            if let Some(length) = length.map(|length| length.min(head.len() - at)) {
                items.push(Item::PassedOver(phrases::typed(&head.drain(at..at + length).collect_vec())));
            }
        }
        head.pop_if(|last| last.word().is_some_and(|word| bare(word) == keys::HITS.name));

        if is_number(&word(&head, 0)) && is_dice(&word(&head, 1)) {
            items.push(Item::PassedOver(format!("line {}", phrases::typed(&[head.remove(0)]))));
        }
        if let Some(dice) = Some(word(&head, 0)).filter(|first| is_dice(first) && !is_number(first)) {
            let help = help![
                "throw for it yourself, or leave it out and vary the count, as in ",
                Step::Vary("b.count", "2..12")
            ];
            return Err(self.place.problem(format!("the count `{dice}` is left to chance"), help));
        }

        let name = phrases::typed(&take_count(&head, items));
        let name = name.trim_end_matches([':', '-', ',', ' ']);
        if !plain_name(name).is_empty() {
            items.insert(0, Item::key(keys::NAME.name, name));
        }
        Ok(())
    }

    /// A DM after his weapon helps his attacks, and one after his armor helps attacks on him. `before` are the
    /// words since the last that was taken out.
    fn quality_for(&self, before: &[Token], name: &str, dm: i32) -> Option<Item> {
        let words =
            before.iter().filter_map(Token::word).chain([name]).filter(|word| !word.is_empty()).collect_vec();
        let gear = (words.len().saturating_sub(3)..words.len())
            .find_map(|first| self.gear(&words[first..].join(" ")))?;

        Some(Item::Quality(match gear {
            Item::Armor(_) => format!("shield ({})", -dm),
            _ => format!("accurate ({dm})"),
        }))
    }

    /// Takes out what only animals have, and returns the rest.
    fn take_figures(&self, tail: &[Token], items: &mut Vec<Item>) -> Vec<Token> {
        let mut kit: Vec<Token> = Vec::new();

        for (at, token) in tail.iter().enumerate() {
            let next = tail.get(at + 1).and_then(Token::word);
            let next = next.map(|next| with_dm(next).map_or(next, |(name, _)| name));
            let word = token.word().unwrap_or_default();
            let since_gap = kit.rsplit(Token::parts_phrases).next().unwrap_or_default();
            let follows_quality = self.charts.qualities.get(&phrases::typed(since_gap)).is_some();
            let starts_with_digit = word.starts_with(|c: char| c.is_ascii_digit());

            if is_reaction(word) {
                items.push(Item::PassedOver(word.to_string()));
            } else if starts_with_digit && !follows_quality && !vocabulary::is_measure(word) {
                items.push(Item::key(keys::DAMAGE.name, word.trim_end_matches('.')));
            } else if let Some((name, dm)) = with_dm(word)
                && let Some(quality) = self.quality_for(since_gap, name, dm)
            {
                kit.extend((!name.is_empty()).then(|| Token::Word(name.to_string())));
                items.push(quality);
            } else if vocabulary::has("combat, battle", word)
                && !next.is_some_and(|it| vocabulary::has("armor, armour, dress", it))
            {
                // In this column it is his armor, whatever weapon follows.
                kit.push(token.clone());
            } else if bare(word) != "as" {
                kit.push(token.clone());
                continue;
            }
            kit.push(Token::Gap);
        }

        kit
    }

    pub(super) fn read_animal(
        &self,
        tokens: &[Token],
        hits: usize,
        items: &mut Vec<Item>,
    ) -> Result<(), Problem> {
        self.read_name(&tokens[..hits], items)?;
        items.push(Item::key(keys::HITS.name, phrases::typed(&tokens[hits..=hits])));

        let kit = self.take_figures(&tokens[hits + 1..], items);
        let first = items.len();
        self.read_kit(&kit, items)?;

        // He owns no goods, so an unknown word is likely to be his weapon or his armor.
        for item in &mut items[first..] {
            if let Item::PassedOver(typed) = item {
                *item = Item::doubtful(typed, HOW_TO_NAME);
            }
        }

        let damages = items.iter().filter_map(|item| match item {
            Item::Key { key, value } if key == keys::DAMAGE.name => Some(value),
            _ => None,
        });
        if let [one, other, ..] = damages.unique().collect_vec()[..] {
            let help = "keep just his damage, and write his other figures like A5 F7 S2";
            return Err(self
                .place
                .problem(format!("both `{one}` and `{other}` look like this animal's damage"), help));
        }

        let weapons =
            items.iter().filter_map(|item| if let Item::Weapon(name) = item { Some(name) } else { None });
        if let [one, other, ..] = weapons.unique().collect_vec()[..] {
            let help = format!(
                "a fighter has one weapon: name one of them, or leave it to chance with \", {one} or {other},\""
            );
            return Err(self.place.problem(format!("this animal has both `{one}` and `{other}`"), help));
        }
        Ok(())
    }
}
