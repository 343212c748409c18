//! Small pieces of English that transcripts, reports and messages share.

use std::borrow::Cow;

use itertools::Itertools;

/// `1,234,567`
pub fn grouped(number: impl Into<u128>) -> String {
    number.into().to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// The `s` of a noun that stands after `count`.
pub fn plural<N: PartialEq + From<u8>>(count: N) -> &'static str {
    if count == N::from(1) { "" } else { "s" }
}

/// `1 round`, `2 rounds`
pub fn counted<N: Copy + PartialEq + From<u8> + std::fmt::Display>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", plural(count))
}

/// `1 fight`, `1,000 fights`
pub fn fights(count: u64) -> String {
    format!("{} fight{}", grouped(count), plural(count))
}

/// With so many decimals, and never as `-0.0`.
pub fn decimal(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    if text.trim_matches(['-', '0', '.']).is_empty() { text.replace('-', "") } else { text }
}

/// The same with its sign, unless it comes to nothing.
pub fn with_sign(number: f64, decimals: usize) -> String {
    let text = decimal(number, decimals);
    if number > 0.0 && text != decimal(0.0, decimals) { format!("+{text}") } else { text }
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a, b and c", with at most `most` named.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, most: usize) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len().saturating_sub(1) > most {
        let more = items.split_off(most).len();
        items.push(format!("{more} more"));
    }

    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// As [`listed`], if there is anything to list.
pub fn any_listed(items: impl IntoIterator<Item = impl ToString>, most: usize) -> Option<String> {
    Some(listed(items, most)).filter(|list| !list.is_empty())
}

/// Text with its control characters spelled out, so that they can neither steer a terminal nor break an SVG.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }

    let shown = |c: char| if is_unprintable(c) { c.escape_unicode().to_string() } else { c.to_string() };
    text.chars().map(shown).collect()
}

pub fn is_unprintable(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t')
        || matches!(c, '\u{202d}' | '\u{202e}' | '\u{fffe}' | '\u{ffff}')
}
