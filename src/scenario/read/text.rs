//! Text and numbers as people type them and spreadsheets save them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::error::{Place, Problem};
use crate::prose::printable;
use crate::rules::character::UPP_DIGITS;
use crate::scenario::keys::limits;

/// The text of a file, with `\n` between its lines.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);

    // Without the Western hint, a short file with one accent passes for Central European.
    let (text, ..) = detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n").trim_end_matches('\u{1a}').to_string()
}

/// Refuses text with NULs in it, which nobody types.
pub fn check_is_text(text: &str, place: &Place) -> Result<(), Problem> {
    if text.contains('\0') {
        let what = "this file is not text, or is UTF-16 without a byte-order mark";
        return Err(place.problem(what, "save it again as UTF-8"));
    }
    Ok(())
}

/// Undoes what word processors do to quotes, dashes and spaces.
pub fn straightened(text: &str) -> String {
    let plain = |c| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '‘' | '’' | '‚' => Some('\''),
        '“' | '”' | '„' => Some('"'),
        '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}' => Some(' '),
        '\u{feff}' | '\u{200b}' => None,
        c => Some(c),
    };

    text.chars().filter_map(plain).collect()
}

/// A value without stray spaces or quotes around it, and with nothing that cannot be printed.
pub fn tidy(text: &str) -> String {
    let text = straightened(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let inner = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    printable(inner.unwrap_or(&text).trim()).into_owned()
}

/// `0x10`, `0o20` or `0b10000`, which TOML allows for any whole number.
fn in_other_base(text: &str) -> Option<u64> {
    let bases = [("0x", 16), ("0o", 8), ("0b", 2)];
    bases.into_iter().find_map(|(prefix, base)| u64::from_str_radix(text.strip_prefix(prefix)?, base).ok())
}

/// `2`, `+2`, `- 2`, `2.0` or `2,00`. `2.000` is refused, because it may be two thousand.
pub fn whole_number(text: &str) -> Option<i64> {
    let text = tidy(text).replace("+ ", "+").replace("- ", "-").replace('_', "");
    let text = text.trim_start_matches('\'');
    let Some((digits, fraction)) = text.split_once(['.', ',']) else {
        return text.parse().ok().or_else(|| in_other_base(text)?.try_into().ok());
    };

    // A spreadsheet's 100 * 1.1 is 110.00000000000001, and it shows 110.
    let whole: i64 = digits.parse().ok()?;
    let is_all = |digit| fraction.bytes().all(|other| other == digit);
    let is_nearly =
        |run: &str| fraction.starts_with(run) && fraction.bytes().all(|digit| digit.is_ascii_digit());

    if is_all(b'0') && fraction.len() != 3 || is_nearly("000000") {
        Some(whole)
    } else if is_nearly("999999") {
        whole.checked_add(if digits.starts_with('-') { -1 } else { 1 })
    } else {
        None
    }
}

/// A number from 0 up that may be too large to be read without its thousands marked, such as `22,172`.
pub fn large_number(text: &str) -> Option<u64> {
    let text = tidy(text).replace('_', "");
    text.parse().ok().or_else(|| in_other_base(&text)).or_else(|| ungrouped(&text)?.parse().ok())
}

/// `0.5` or `50%`.
pub fn share(text: &str) -> Option<f64> {
    let text = tidy(text);
    // Dividing by 100 would not give the very number that 0.265 does.
    let number = text.strip_suffix('%').map_or(text.clone(), |percent| format!("{}e-2", percent.trim_end()));
    number.parse().ok().filter(|share| (0.0..=1.0).contains(share))
}

/// Digits in groups of three, such as `1,500` or `1 500.00`, without the separators.
fn ungrouped(text: &str) -> Option<String> {
    let whole = text.strip_suffix(".00").or(text.strip_suffix(".0")).unwrap_or(text);
    let groups: Vec<_> = whole.split([',', ' ', '\'']).collect();
    let regular = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    regular.then(|| groups.concat())
}

pub const CURRENCY_SIGNS: [char; 8] = ['$', '€', '£', '¥', '₽', '₡', '¢', '¤'];

/// `1500`, `Cr 1,500`, `$1,500.00`, `1.500,00 €` or `KCr 1.5`.
pub fn price(text: &str) -> Option<i64> {
    let text = tidy(text).to_lowercase();
    let is_unit = |c: char| c.is_alphabetic() || CURRENCY_SIGNS.contains(&c) || " .".contains(c);
    let amount = text.trim_matches(is_unit);
    let unit = text.replacen(amount, "", 1).replace(CURRENCY_SIGNS, "").replace(' ', "");

    let multiple = match unit.as_str() {
        "" | "." | "cr" | "cr." | "credit" | "credits" | "us" | "usd" | "eur" | "gbp" => 1.0,
        "kcr" => 1e3,
        "mcr" => 1e6,
        _ => return None,
    };
    // A narrow column shows 250 as 2.5E+02.
    if multiple > 1.0 || amount.contains('e') && amount.parse::<f64>().is_ok() {
        return whole_number(&(amount.parse::<f64>().ok()? * multiple).to_string());
    }

    // The accounting format shows nothing as a dash.
    if amount == "-" && text != "-" {
        return Some(0);
    }

    let amount = amount.strip_suffix(",00").map_or(amount.to_string(), |whole| whole.replace('.', ","));
    let starts_with_fraction = text.starts_with('.');
    whole_number(&ungrouped(&amount).unwrap_or(amount)).filter(|_| !starts_with_fraction)
}

/// `3D`, `3d6` or `3D + 1`, as dice and a DM.
pub fn damage(text: &str) -> Option<(i64, i64)> {
    let text = tidy(text).to_lowercase().replace(' ', "");
    let (dice, rest) = text.split_once('d')?;
    let dm = rest.strip_prefix('6').unwrap_or(rest);
    let dm = if dm.is_empty() { 0 } else { dm.parse().ok().filter(|_| dm.starts_with(['+', '-']))? };
    Some((if dice.is_empty() { 1 } else { dice.parse().ok()? }, dm))
}

pub fn flag(text: &str) -> Option<bool> {
    match tidy(text).to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// `1000000`, `1_000_000`, `1e6` or `1M`, if it is a whole number.
fn count(text: &str) -> Option<f64> {
    let text = tidy(text).replace('_', "").to_lowercase();
    let text = in_other_base(&text).map(|count| count.to_string()).or(ungrouped(&text)).unwrap_or(text);
    let units = [('k', 1e3), ('m', 1e6), ('g', 1e9), ('b', 1e9), ('t', 1e12)];
    let (number, unit) =
        units.iter().find_map(|&(c, unit)| Some((text.strip_suffix(c)?, unit))).unwrap_or((&text, 1.0));
    let count = number.trim().parse::<f64>().ok()? * unit;
    (count.is_finite() && (count - count.round()).abs() < 1e-4).then_some(count.round())
}

pub fn fights(text: &str) -> Result<u64, String> {
    match count(text) {
        Some(n) if n > limits::FIGHTS as f64 => {
            Err(format!("{text} fights is past the limit of 1e12 a case"))
        }
        Some(n) if n >= 1.0 => Ok(n as u64),
        _ => Err(format!(
            "`{text}` is not a number of fights: give 1 or more, as in 1000000, 1_000_000, 1e6 or 1M"
        )),
    }
}

/// A score: a number, or one digit of a UPP.
pub fn score(text: &str) -> Option<i64> {
    let digit = tidy(text).to_uppercase();
    // The books print a score that must be reached as 9+.
    whole_number(digit.strip_suffix('+').unwrap_or(text))
        .or_else(|| UPP_DIGITS.find(&digit).filter(|_| digit.len() == 1).map(|n| n as i64))
}

/// Some sheets put a hyphen between the two halves of a UPP, and some books add psionics after one.
pub fn upp_digits(word: &str) -> String {
    match word.split_once('-') {
        Some((upp, psi)) if (upp.len(), psi.len()) == (6, 1) => upp.to_string(),
        Some((body, mind)) if (body.len(), mind.len()) == (3, 3) => format!("{body}{mind}"),
        _ => word.to_string(),
    }
}

/// The digits of a UPP, at least `fewest` of them. An error has what is wrong and the remedy.
pub fn upp(text: &str, fewest: usize) -> Result<Vec<i32>, (String, &'static str)> {
    let tidied = tidy(text).trim_start_matches('\'').to_uppercase();
    if tidied.contains(['.', '+', ',']) && tidied.contains('E') || tidied == "INF" || tidied.starts_with('#')
    {
        let help = "type the UPP again, in a cell that is formatted as text";
        return Err((format!("the UPP `{text}` has been turned into a power of ten by a spreadsheet"), help));
    }

    // A spreadsheet may have dressed it as a number.
    let number = ungrouped(&tidied)
        .or(whole_number(&tidied).filter(|_| tidied.contains(['.', ','])).map(|n| n.to_string()));

    let digits = number.filter(|n| n.bytes().all(|digit| digit.is_ascii_digit())).unwrap_or(tidied);
    let digits = upp_digits(&digits);

    let help = "write STR, DEX, END and INT as one digit each, as in 7A8697: A is 10, Z is 33, and I and O are skipped";
    let score = |digit| {
        UPP_DIGITS
            .find(digit)
            .map(|n| n as i32)
            .ok_or((format!("`{digit}` in the UPP `{text}` is not a score"), help))
    };

    let scores = digits.chars().map(score).collect::<Result<Vec<_>, _>>()?;
    if !(fewest..=6).contains(&scores.len()) {
        Err((format!("the UPP `{text}` has {} digits, and needs {fewest} to 6", scores.len()), help))
    } else if scores[..3].contains(&0) {
        Err((
            format!("the UPP `{text}` has a STR, DEX or END of 0"),
            "each must be at least 1, or he is down already",
        ))
    } else {
        Ok(scores)
    }
}

/// Whether two values are the same number, or else the same name.
pub fn same_value(one: &str, other: &str) -> bool {
    match (whole_number(one), whole_number(other)) {
        (None, None) => crate::rules::plain_name(one) == crate::rules::plain_name(other),
        (one, other) => one == other,
    }
}

/// The parts of a list, cut at commas and semicolons that are not inside brackets.
pub fn parts(text: &str) -> Vec<String> {
    let mut depth = 0;
    let cuts = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth <= 0 && matches!(c, ',' | ';' | '\n')
    };

    text.split(cuts).map(tidy).filter(|part| !part.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_typed_and_ambiguous_ones_are_not() {
        assert_eq!(
            ["+2", "\u{2212}2", "– 2", "2.0", "2,00", " 2 "].map(whole_number),
            [2, -2, -2, 2, 2, 2].map(Some)
        );

        assert_eq!(["2.5", "1.000", "1,000", "two", ""].map(whole_number), [None; 5]);
        assert_eq!(["Cr 1,500", "cr1500", "1 500", "1,500.00", "1500 Cr"].map(price), [Some(1500); 5]);
        assert_eq!(
            ["$1,500", "£ 1,500.00", "1.500,00 €", "KCr 1.5", "MCr0.0015"].map(price),
            [Some(1500); 5]
        );
        assert_eq!(["1.5E+03", "1.50e3", "Cr 1.5E+03"].map(price), [Some(1500); 3]);
        assert_eq!(["1.2345E+02", "1.500", "1,50", "1.500 €", "$1.50", ".5", "5 kg"].map(price), [None; 7]);
        assert_eq!(["110.00000000000001", "109.99999999999999", "0x6e"].map(whole_number), [Some(110); 3]);
        assert_eq!(["16", "+16", "1_6", "0x10", "0o20", "0b1_0000"].map(large_number), [Some(16); 6]);
        assert_eq!(["3d6", "3D + 1", "3D6−1", "D"].map(damage), [(3, 0), (3, 1), (3, -1), (1, 0)].map(Some));
        assert_eq!(["3d8", "3", "3D1", "3D+"].map(damage), [None; 4]);
        assert!(
            ["1000000", "1_000_000", "1e6", "1M", "1,000,000", "1000k"]
                .iter()
                .all(|n| fights(n) == Ok(1_000_000))
        );

        assert!(["0", "-5", "1.5", "inf", "nan", "2T", "lots"].iter().all(|n| fights(n).is_err()));
    }

    #[test]
    fn upps_skip_i_and_o() {
        assert_eq!(upp("hjnPZ7", 3).unwrap(), [17, 18, 22, 23, 33, 7]);
        assert_eq!(upp("788766.0", 3), upp("788766", 3));
        assert!(upp("7.7E+778", 3).unwrap_err().0.contains("power of ten"));
        assert!(["7I7", "77", "707", "7777777"].iter().all(|text| upp(text, 3).is_err()));
    }
}
