//! Gives the figures of a column one number of decimals: the fewest that any of them has earned.

use winnow::ascii::digit1;
use winnow::combinator::{alt, opt, repeat};
use winnow::{ModalResult, Parser};

/// A cell of figures, such as `26.5% (+1.2 ± 0.3)`, is a row of these.
#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Number(&'a str),
    Other(&'a str),
}

fn tokens(cell: &str) -> Option<Vec<Token<'_>>> {
    fn token<'a>(rest: &mut &'a str) -> ModalResult<Token<'a>> {
        let number = (digit1, opt(('.', digit1))).take();
        let other = alt((alt((" to ", " ± ", " (", ")")), alt(("%", "<", ">", "+", "-"))));
        alt((number.map(Token::Number), other.map(Token::Other))).parse_next(rest)
    }
    repeat(0.., token).parse(cell).ok()
}

fn numbers<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    tokens.iter().filter_map(|token| if let Token::Number(number) = token { Some(*number) } else { None })
}

/// A plain 0 or 100 is exact, and goes with any number of decimals.
fn earned_decimals(number: &str) -> Option<usize> {
    (!["0", "100"].contains(&number))
        .then(|| number.split_once('.').map_or(0, |(_, decimals)| decimals.len()))
}

fn with_decimals(tokens: &[Token], decimals: usize) -> String {
    let unit = libm::exp10(decimals as f64);
    let mut cell = String::new();

    for (place, token) in tokens.iter().enumerate() {
        let number = match token {
            Token::Number(number) => number.parse::<f64>().unwrap_or_default(),
            Token::Other(text) => {
                cell += text;
                continue;
            }
        };

        // Intervals and bounds are rounded outward, and a share that is not quite none or all never rounds to that.
        let steps = (number * unit * 1e6).round() / 1e6;
        let before = place.checked_sub(1).map(|before| tokens[before]);
        let (bound, steps) = match (before, tokens.get(place + 1)) {
            (Some(Token::Other(" to " | " ± " | "<")), _) => ("", steps.ceil()),
            (Some(Token::Other(">")), _) | (_, Some(Token::Other(" to "))) => ("", steps.floor()),
            (None, Some(Token::Other("%"))) if 0.0 < steps && steps < 0.5 => ("<", 1.0),
            (None, Some(Token::Other("%"))) if number < 100.0 && steps.round() == 100.0 * unit => {
                (">", steps.floor())
            }
            _ => ("", steps.round()),
        };
        cell += &format!("{bound}{:.decimals$}", steps / unit);
    }
    cell
}

/// It leaves a column alone if that holds anything but figures.
pub fn level(column: &mut [&mut String]) {
    let Some(cells) = column.iter().map(|cell| tokens(cell)).collect::<Option<Vec<_>>>() else { return };
    let all_numbers = || cells.iter().flat_map(|tokens| numbers(tokens));
    if !all_numbers().any(|number| number.contains('.')) {
        return;
    }

    // A figure's change is known a little less well than the figure, and must not cost that its digits.
    let parts = |tokens| split_change(tokens);
    let fewest = |part: usize| {
        cells.iter().flat_map(|tokens| numbers(parts(tokens)[part])).filter_map(earned_decimals).min()
    };
    let decimals = [0, 1].map(|part| fewest(part).unwrap_or(0));

    let levelled = |tokens| [0, 1].map(|part| with_decimals(parts(tokens)[part], decimals[part])).concat();
    let levelled: Vec<String> = cells.iter().map(|tokens| levelled(tokens)).collect();
    column.iter_mut().zip(levelled).for_each(|(cell, levelled)| **cell = levelled);
}

/// The figure, and any change in brackets after it.
fn split_change<'a, 'b>(tokens: &'a [Token<'b>]) -> [&'a [Token<'b>]; 2] {
    tokens
        .split_at(tokens.iter().position(|token| *token == Token::Other(" (")).unwrap_or(tokens.len()))
        .into()
}

#[test]
fn a_column_gets_the_fewest_decimals_that_it_has_earned() {
    let known: [[&[&str]; 2]; 6] = [
        [
            &["26.56%", "6.1%", "0%", "0.01%", "99.99%", "-"],
            &["26.6%", "6.1%", "0.0%", "<0.1%", ">99.9%", "-"],
        ],
        [&["26.53 to 26.51", "6.0 to 6.2", ""], &["26.5 to 26.6", "6.0 to 6.2", ""]],
        [
            &["4.65", "27.2 (+22.61 ± 0.41)", "5.1 (-1.0 ± 0.3)"],
            &["4.7", "27.2 (+22.6 ± 0.5)", "5.1 (-1.0 ± 0.3)"],
        ],
        [&["<0.01%", "94%"], &["<1%", "94%"]],
        [&["077", "0777"], &["077", "0777"]],
        [&["1.25", "2D+1"], &["1.25", "2D+1"]],
    ];

    for [given, wanted] in known {
        let mut cells: Vec<String> = given.iter().map(ToString::to_string).collect();
        level(&mut cells.iter_mut().collect::<Vec<_>>());
        assert_eq!(cells, wanted);
    }
}
