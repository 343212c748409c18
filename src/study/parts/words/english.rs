//! A formula in plain English.

use crate::rules::Range;
use crate::rules::language::{Syntax, plain_word as plain, syntax};

/// Whom the words are about.
#[derive(Clone, Copy, PartialEq)]
pub enum Person {
    He,
    You,
}

/// Each truth, as it holds and as it fails.
const TRUTHS: [[&str; 3]; 12] = [
    ["true", "always", "never"],
    ["false", "never", "always"],
    ["wounded", "he is wounded", "he is unhurt"],
    ["foe_wounded", "the foe is wounded", "the foe is unhurt"],
    ["melee", "he holds a melee weapon", "he holds a gun"],
    ["foe_melee", "the foe holds a melee weapon", "the foe holds a gun"],
    ["empty", "his gun is empty", "his weapon is ready"],
    ["counters", "it earns a counter-blow", "it earns no counter-blow"],
    ["doubles", "the dice are doubles", "the dice are not doubles"],
    ["attacking", "he is attacking", "he is defending"],
    ["hit", "it hits", "it misses"],
    ["laser", "the weapon is a laser", "the weapon is no laser"],
];

/// A number as a noun, and a sentence with a gap for how much it is, with its words for less and for more.
struct Amount {
    word: &'static str,
    noun: &'static str,
    sentence: &'static str,
    ways: [&'static str; 2],
}

const fn amount(
    word: &'static str,
    noun: &'static str,
    sentence: &'static str,
    ways: [&'static str; 2],
) -> Amount {
    Amount { word, noun, sentence, ways }
}

const LESS: [&str; 2] = ["less", "more"];
const FEWER: [&str; 2] = ["fewer", "more"];
const EARLIER: [&str; 2] = ["earlier", "later"];
const NEARER: [&str; 2] = ["nearer", "farther"];

const AMOUNTS: [Amount; 13] = [
    amount("round", "the round", "it is round {}", EARLIER),
    amount("action", "the number of the action", "it is his action number {}", EARLIER),
    amount("range", "the range", "the range is {}", NEARER),
    amount("best_range", "his best range", "his best range is {}", NEARER),
    amount("distance", "the distance", "the distance in squares is {}", LESS),
    amount("allies", "the number of his allies", "he has {} allies standing", FEWER),
    amount("foes", "the number of foes", "the foes who stand are {}", FEWER),
    amount("wounds", "the number of his wounds", "he has {} wounded characteristics", FEWER),
    amount("foe_wounds", "the number of the foe's wounds", "the foe has {} wounded characteristics", FEWER),
    amount("cost", "the cost", "it costs {}", LESS),
    amount("needed", "what is needed", "it takes {}", LESS),
    amount("points", "the blow", "the blow's points are {}", FEWER),
    amount("die", "the die", "the die shows {}", LESS),
];

fn amount_of(syntax: &Syntax) -> Option<&'static Amount> {
    let Syntax::Word(word) = syntax else { return None };
    AMOUNTS.iter().find(|amount| amount.word == plain(word))
}

fn number_of(syntax: &Syntax) -> Option<i32> {
    if let Syntax::Word(word) = syntax { word.parse().ok() } else { None }
}

pub fn range_name(range: i32) -> String {
    Range::WORDS
        .get(range.max(0) as usize)
        .map_or("beyond very long".to_string(), |word| word.replace('-', " "))
}

/// Something that gives a number.
fn noun(syntax: &Syntax) -> String {
    match syntax {
        _ if let Some(amount) = amount_of(syntax) => amount.noun.to_string(),
        Syntax::Word(word) if word.starts_with(|c: char| c.is_ascii_digit()) => word.to_string(),
        Syntax::Word(word) => {
            let word = plain(word);
            let (whose, what) = word.strip_prefix("foe_").map_or(("his", &*word), |what| ("the foe's", what));
            let is_score = ["str", "dex", "end", "int"].contains(&what);
            format!("{whose} {}", if is_score { what.to_uppercase() } else { what.replace('_', " ") })
        }
        Syntax::Brackets(inner) => format!("({})", noun(inner)),
        Syntax::Pair("min", one, other) => format!("the lower of {} and {}", noun(one), noun(other)),
        Syntax::Pair("max", one, other) => format!("the higher of {} and {}", noun(one), noun(other)),
        Syntax::Pair("-", zero, other) if number_of(zero) == Some(0) => format!("-{}", noun(other)),
        Syntax::Pair(sign @ ("+" | "-" | "*" | "/"), one, other) => {
            format!("{} {sign} {}", noun(one), noun(other))
        }
        Syntax::Choice { yes, when, no } => {
            format!(
                "{} if {}, and else {}",
                noun(yes),
                condition(when, true),
                no.as_deref().map_or("0".into(), noun)
            )
        }
        Syntax::Pair(..) | Syntax::Not(_) => format!("whether {}", condition(syntax, true)),
    }
}

fn comparison(sign: &str, one: &Syntax, other: &Syntax) -> String {
    let Some(number) = number_of(other) else {
        let is = match sign {
            "<" => "is less than",
            "<=" => "is no more than",
            "==" => "is the same as",
            "!=" => "differs from",
            ">=" => "is no less than",
            _ => "is more than",
        };
        return format!("{} {is} {}", noun(one), noun(other));
    };

    let amount = amount_of(one);
    let ways @ [less, more] = amount.map_or(LESS, |amount| amount.ways);
    let named = |number: i32| if ways == NEARER { range_name(number) } else { number.to_string() };

    let how_much = match sign {
        "<" => format!("{} or {less}", named(number - 1)),
        "<=" => format!("{} or {less}", named(number)),
        "==" => named(number),
        "!=" => format!("other than {}", named(number)),
        ">=" => format!("{} or {more}", named(number)),
        _ => format!("{} or {more}", named(number + 1)),
    };
    let sentence = amount.map_or(format!("{} is {{}}", noun(one)), |amount| amount.sentence.to_string());
    sentence.replace("{}", &how_much).replace("has 0 ", "has no ").replace("has no or ", "has 0 or ")
}

/// That something `holds`, or that it fails.
fn condition(syntax: &Syntax, holds: bool) -> String {
    const OPPOSITES: [[&str; 2]; 6] =
        [["<", ">="], ["<=", ">"], ["==", "!="], ["!=", "=="], [">=", "<"], [">", "<="]];

    match syntax {
        Syntax::Word(word) => match TRUTHS.iter().find(|[known, ..]| *known == plain(word)) {
            Some([_, yes, no]) => if holds { yes } else { no }.to_string(),
            None => format!("it {} the {word}", if holds { "hits" } else { "misses" }),
        },
        Syntax::Not(inner) => condition(inner, !holds),
        Syntax::Brackets(inner)
            if matches!(**inner, Syntax::Pair("and" | "or", ..) | Syntax::Choice { .. }) =>
        {
            format!("({})", condition(inner, holds))
        }
        Syntax::Brackets(inner) => condition(inner, holds),

        Syntax::Pair("and" | "or", ..) | Syntax::Choice { .. } if !holds => {
            format!("it is not so that {}", condition(syntax, true))
        }
        Syntax::Pair("and", one, other) => format!("{} and {}", condition(one, true), condition(other, true)),
        Syntax::Pair("or", one, other) => format!("{}, or {}", condition(one, true), condition(other, true)),
        Syntax::Pair(sign, one, other) => {
            let opposite =
                OPPOSITES.iter().find(|[it, _]| it == sign && !holds).map(|[_, opposite]| opposite);
            comparison(opposite.unwrap_or(sign), one, other)
        }
        Syntax::Choice { yes, when, no } => {
            let no = no.as_deref().map_or("never".to_string(), |no| condition(no, true));
            format!("{} if {}, and else {no}", condition(yes, true), condition(when, true))
        }
    }
}

impl Person {
    /// Words about "him", as they are for this person.
    pub fn says(self, text: &str) -> String {
        const FOR_YOU: [[&str; 2]; 4] =
            [["he is ", "you are "], ["he has ", "you have "], ["he holds ", "you hold "], ["his ", "your "]];

        let whole_words = |text: String, [his, yours]: [&str; 2]| {
            [" ", "("].iter().fold(text, |text, before| {
                text.replace(&format!("{before}{his}"), &format!("{before}{yours}"))
            })
        };
        match self {
            Person::He => text.to_string(),
            Person::You => FOR_YOU.into_iter().fold(format!(" {text}"), whole_words)[1..].to_string(),
        }
    }

    /// When the condition `text` holds, as in "he is wounded". Plain truths are "always" and "never".
    pub fn when(self, text: &str) -> String {
        self.says(&syntax(text, "").map_or(text.to_string(), |syntax| condition(&syntax, true)))
    }

    /// The range that the formula `text` gives. `words` tells one that is a plain number.
    pub fn range(self, text: &str, words: &dyn Fn(i32) -> String, to: &str) -> String {
        fn told(syntax: &Syntax, words: &dyn Fn(i32) -> String, to: &str) -> String {
            match syntax {
                _ if let Some(range) = number_of(syntax) => words(range),
                Syntax::Brackets(inner) => told(inner, words, to),
                Syntax::Choice { yes, when, no } => {
                    let no = no.as_deref().map_or(words(0), |no| told(no, words, to));
                    format!("{} if {}, and else {no}", told(yes, words, to), condition(when, true))
                }
                _ if amount_of(syntax).is_some_and(|it| it.ways == NEARER) => {
                    format!("{to} {}", noun(syntax))
                }
                _ => format!("{to} the range whose number is {}", noun(syntax)),
            }
        }

        self.says(&syntax(text, "").map_or(text.to_string(), |syntax| told(&syntax, words, to)))
    }
}
