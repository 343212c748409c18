//! What a rule book prints in a chart beside its figures.

use crate::scenario::read::text;

const FOOTNOTE_MARKS: &str = "*†‡§¶¹²³⁴⁵⁶⁷⁸⁹⁰ᵃᵇᶜ";

fn is_mark(letter: char) -> bool {
    FOOTNOTE_MARKS.contains(letter)
}

/// `+2*`, `+2†` and `+2[1]` are all `+2`. A mark alone stays.
pub fn without_footnote(cell: &str) -> &str {
    let in_brackets =
        cell.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')).filter(|(_, mark)| mark.len() == 1);
    let figure = in_brackets.map_or(cell, |(figure, _)| figure).trim_end_matches(is_mark).trim_end();

    if figure.is_empty() { cell } else { figure }
}

/// Whether a line below a table explains one of its marks.
pub fn is_footnote(line: &str) -> bool {
    line.starts_with(is_mark) || line.starts_with('[') && line.get(2..3) == Some("]")
}

/// The first of two figures such as `+1/+2`, which later books print for a weapon's two ways of firing.
pub fn first_of_pair(cell: &str) -> Option<&str> {
    let (first, second) = cell.split_once('/')?;
    let [first, second] = [first, second].map(|half| without_footnote(half.trim()));
    let is_figure = |half: &str| {
        text::whole_number(half).is_some()
            || text::damage(half).is_some()
            || ["no", "-", "--"].contains(&&*half.to_lowercase())
    };

    (is_figure(first) && is_figure(second)).then_some(first)
}
