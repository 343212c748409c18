//! Cuts what books and generators print of a character into words, phrases, and names with levels.

use itertools::Itertools;

use super::vocabulary;
use crate::scenario::read::text;

/// Brackets within more than so many others count for nothing.
const MOST_BRACKETS: usize = 4;

/// What a label such as `Benefits:` says of the phrases after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    Name,
    Skills,
    Weapon,
    Armor,
    Qualities,
    Goods,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    /// `3x` or `x3`.
    Times {
        count: String,
        leads: bool,
    },
    Heading(Heading),
    Comma,
    /// Parts two phrases where no comma was typed: a line has ended, or something was taken out.
    Gap,
    Open,
    Close,
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Token::Word(word) = self { Some(word) } else { None }
    }

    pub fn parts_phrases(&self) -> bool {
        matches!(self, Token::Comma | Token::Gap | Token::Heading(_))
    }
}

/// A word as it is compared.
pub fn bare(word: &str) -> String {
    word.trim_matches([':', '.']).to_lowercase()
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|digit| digit.is_ascii_digit())
}

/// Whether a comma between these two texts only groups the digits of a number.
fn groups_digits(before: &str, after: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_digit())
        && after.bytes().take_while(u8::is_ascii_digit).count() == 3
}

/// Adds the tokens of text that has no spaces.
fn cut(chunk: &str, tokens: &mut Vec<Token>) {
    let mut word = String::new();

    for (at, c) in chunk.char_indices() {
        let rest = &chunk[at + c.len_utf8()..];
        let is_in_value = word.contains('=') && !rest.is_empty();
        let mark = match c {
            _ if is_in_value => None,
            ',' if groups_digits(&word, rest) => None,
            ',' | ';' | '|' | '•' => Some(Token::Comma),
            '(' | '[' => Some(Token::Open),
            ')' | ']' => Some(Token::Close),
            _ => None,
        };

        word.extend(mark.is_none().then_some(c));
        if mark.is_some() || rest.is_empty() || c == ':' && !is_in_value {
            tokens.extend(Some(std::mem::take(&mut word)).filter(|word| !word.is_empty()).map(Token::Word));
            tokens.extend(mark);
        }
    }
}

/// The count that `tokens` start with, and how many of them it takes.
fn times(tokens: &[Token], starts_text: bool) -> Option<(Token, usize)> {
    let word = |at: usize| tokens.get(at).and_then(Token::word).unwrap_or_default();
    let is_small = |word: &str| is_number(word) && word.len() <= 2;
    let is_x = |word: &str| word.eq_ignore_ascii_case("x");
    let times = |count: &str, leads, length| Some((Token::Times { count: count.to_string(), leads }, length));

    // With a capital, 77X and X77 are UPPs.
    let may_count = !word(0).contains('X')
        || word(0).len() == 2
        || starts_text && tokens.len() > 1 && word(0).ends_with('X');
    if let Some(count) = word(0).strip_suffix(['x', 'X']).filter(|count| is_number(count) && may_count) {
        times(count, true, 1)
    } else if let Some(count) = word(0).strip_prefix(['x', 'X']).filter(|count| is_number(count) && may_count)
    {
        times(count, false, 1)
    } else if is_x(word(0)) && is_small(word(1)) {
        times(word(1), false, 2)
    } else if is_small(word(0)) && is_x(word(1)) && !is_small(word(2)) {
        times(word(0), true, 2)
    } else {
        None
    }
}

/// A table pads hits to line them up, as in `30/ 9`.
fn push(tokens: &mut Vec<Token>, token: Token) {
    let is_figure = |half: &str| is_number(half.trim_end_matches('.'));

    if let (Some(Token::Word(last)), Some(word)) = (tokens.last_mut(), token.word())
        && last.trim_end_matches('/').ends_with(|c: char| c.is_ascii_digit())
        && (last.ends_with('/') && is_figure(word)
            || word == "/"
            || word.strip_prefix('/').is_some_and(is_figure))
    {
        return last.push_str(word);
    }
    tokens.push(token);
}

/// The tokens of one line.
pub fn tokens(line: &str) -> Vec<Token> {
    let mut cuts = Vec::new();
    text::tidy(line).replace('×', "x").split(' ').for_each(|chunk| cut(chunk, &mut cuts));

    let mut tokens = Vec::new();
    let mut rest = &cuts[..];
    while let [first, ..] = rest {
        let (token, length) = times(rest, tokens.is_empty()).unwrap_or((first.clone(), 1));
        push(&mut tokens, token);
        rest = &rest[length..];
    }

    tokens
}

/// Without the brackets that have no partner, or nothing between them.
pub fn balanced(tokens: &[Token]) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::new();
    let mut open = Vec::new();

    for token in tokens {
        if *token == Token::Open && open.len() == MOST_BRACKETS {
            continue;
        }
        if *token == Token::Close {
            let Some(start) = open.pop() else { continue };
            while kept.pop_if(|last| last.parts_phrases()).is_some() {}
            if kept.len() == start + 1 {
                kept[start] = Token::Gap;
                continue;
            }
        }

        open.extend((*token == Token::Open).then_some(kept.len()));
        kept.push(token.clone());
    }

    open.into_iter().for_each(|start| kept[start] = Token::Gap);
    kept
}

/// Tokens as text again.
pub fn typed(tokens: &[Token]) -> String {
    let shown = |token: &Token| match token {
        Token::Word(word) => Some(word.clone()),
        Token::Times { count, leads: true } => Some(format!("{count}x")),
        Token::Times { count, leads: false } => Some(format!("x{count}")),
        Token::Comma => Some(",".to_string()),
        Token::Open => Some("(".to_string()),
        Token::Close => Some(")".to_string()),
        Token::Gap | Token::Heading(_) => None,
    };

    let text =
        balanced(tokens).iter().filter_map(shown).dedup_by(|one, next| one == "," && next == ",").join(" ");
    text.replace(" ,", ",").replace("( ", "(").replace(" )", ")").trim_matches([',', ' ']).to_string()
}

/// The phrases of balanced tokens. A heading starts the phrase that it heads.
pub fn phrases(tokens: &[Token]) -> Vec<&[Token]> {
    let mut phrases = Vec::new();
    let mut start = 0;
    let mut depth = 0;

    for (at, token) in tokens.iter().enumerate() {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        if depth == 0 && token.parts_phrases() {
            phrases.push(&tokens[start..at]);
            start = if matches!(token, Token::Heading(_)) { at } else { at + 1 };
        }
    }

    phrases.push(&tokens[start..]);
    phrases.retain(|phrase| !phrase.is_empty());
    phrases
}

/// How a level was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Dash,
    Plus,
    Brackets,
    None,
}

#[derive(Clone, Debug)]
pub struct Level {
    pub digits: String,
    pub mark: Mark,
}

/// Words, with any level or count that ends them: `Gun Cbt (Rifle)-2`, `cloth` or `High Passage x2`.
#[derive(Clone, Debug, Default)]
pub struct Part {
    pub words: Vec<String>,
    /// How many of them come before the last colon.
    pub before_colon: usize,
    pub speciality: Option<String>,
    pub level: Option<Level>,
    pub times: Option<String>,
}

impl Part {
    pub fn name(&self) -> String {
        self.words.join(" ")
    }

    /// The same without its first words.
    pub fn after(&self, words: usize) -> Part {
        Part { words: self.words[words..].to_vec(), before_colon: 0, ..self.clone() }
    }

    /// How many of its words lead up to the end of a label, such as `Expertise:`, `Primary skill` or `2.`.
    pub fn label(&self) -> Option<usize> {
        let ends_label = |&length: &usize| {
            let word = &self.words[length - 1];
            let is_cascade =
                (0..length).any(|first| vocabulary::is_cascade(&self.words[first..length].join(" ")));

            length == self.before_colon && !is_cascade
                || vocabulary::is_label(word)
                || word.strip_suffix('.').is_some_and(is_number)
        };
        (1..self.words.len()).rfind(ends_label)
    }
}

impl std::fmt::Display for Part {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let speciality = self.speciality.as_ref().map(|speciality| format!(" ({speciality})"));
        let level = self.level.as_ref().map(|Level { digits, mark }| match mark {
            Mark::Dash => format!("-{digits}"),
            Mark::Plus => format!("+{digits}"),
            Mark::Brackets => format!(" ({digits})"),
            Mark::None => format!(" {digits}"),
        });
        let times = self.times.as_ref().map(|count| format!(" x{count}"));

        f.write_str(itertools::chain!([self.name()], speciality, level, times).join("").trim())
    }
}

/// As old typewriters, scans and Romans have them.
const LETTERS_FOR_LEVELS: [(&str, &str); 6] =
    [("O", "0"), ("I", "1"), ("l", "1"), ("II", "2"), ("III", "3"), ("IV", "4")];

/// A word's letters, and the level that ends it.
fn split_level(word: &str) -> (&str, Option<Level>) {
    let word = word.trim_end_matches('.');
    if let Some((letters, level)) = word.rsplit_once('-').or((word == "I").then_some(("", word)))
        && let Some((_, digits)) = LETTERS_FOR_LEVELS.iter().find(|(typed, _)| *typed == level)
    {
        return (letters, Some(Level { digits: digits.to_string(), mark: Mark::Dash }));
    }

    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let letters = stem.trim_end_matches(['-', ':', '+']);

    // Such as 3D+1, 18/11 or 4,000.
    if word.starts_with(|c: char| c.is_ascii_digit())
        && !stem.is_empty()
        && !letters.ends_with(char::is_alphabetic)
        || word.starts_with(|c: char| c.is_ascii_digit()) && text::damage(word).is_some()
    {
        return (word, None);
    }

    let mark = match stem.chars().next_back() {
        Some('-') => Mark::Dash,
        Some('+') => Mark::Plus,
        _ => Mark::None,
    };
    let digits = word[stem.len()..].to_string();
    (letters, (!digits.is_empty()).then_some(Level { digits, mark }))
}

/// The parts of a phrase so far.
#[derive(Default)]
struct Parts {
    done: Vec<Part>,
    open: Part,
}

impl Parts {
    fn close(&mut self) {
        let part = std::mem::take(&mut self.open);
        self.done.extend((!part.words.is_empty() || part.times.is_some()).then_some(part));
    }

    fn add_word(&mut self, word: &str) {
        let (letters, level) = split_level(word);
        if letters.is_empty() && self.open.words.is_empty() {
            self.open.words.extend(level.map(|_| word.to_string()));
            return;
        }

        self.open.words.extend((!letters.is_empty()).then(|| letters.to_string()));
        if word.ends_with(':') {
            self.open.before_colon = self.open.words.len();
        }
        if level.is_some() {
            self.open.level = level;
            self.close();
        }
    }

    /// `after` is the rest of the phrase.
    fn add_brackets(&mut self, inner: &[Token], after: &[Token]) {
        let text = typed(inner);
        let inner = phrases(inner).into_iter().flat_map(parts).collect_vec();
        let has_name = !self.open.words.is_empty();
        let level_follows =
            after.first().and_then(Token::word).is_some_and(|word| split_level(word).0.is_empty());
        let is_cascade = |part: &Part| vocabulary::is_cascade(&part.name()) && part.speciality.is_none();

        if has_name && is_number(&text) {
            self.open.level = Some(Level { digits: text, mark: Mark::Brackets });
            self.close();
        } else if has_name && level_follows {
            self.open.speciality = Some(text);
        } else if is_cascade(&self.open) && inner.iter().all(|part| part.level.is_some()) {
            // Gun Combat (Rifle 2, Pistol 1)
            let words = std::mem::take(&mut self.open).words;
            let special = |part: Part| Part { words: words.clone(), speciality: Some(part.name()), ..part };
            self.done.extend(inner.into_iter().map(special));
        } else if let Some(last) = self.done.last_mut().filter(|last| !has_name && is_cascade(last)) {
            // Gun Combat-2 (Rifle)
            last.speciality = Some(text);
        } else if let [Part { times: Some(count), words, .. }] = &inner[..]
            && words.is_empty()
        {
            self.open.times = Some(count.clone());
            self.close();
        } else {
            self.close();
            self.done.extend(inner);
        }
    }
}

/// Cuts a phrase such as `Cutlass-1 Blade Cbt 2 jack` after each level.
pub fn parts(mut phrase: &[Token]) -> Vec<Part> {
    let mut parts = Parts::default();

    while let [first, rest @ ..] = phrase {
        phrase = rest;
        match first {
            Token::Word(word) => parts.add_word(word),
            Token::Times { count, leads } => {
                if *leads {
                    parts.close();
                }
                parts.open.times = Some(count.clone());
                if !leads {
                    parts.close();
                }
            }
            Token::Open => {
                let mut depth = 1;
                let is_inside = |token: &&Token| {
                    depth += i32::from(**token == Token::Open) - i32::from(**token == Token::Close);
                    depth > 0
                };
                let (inner, after) = rest.split_at(rest.iter().take_while(is_inside).count());

                phrase = after.get(1..).unwrap_or_default();
                parts.add_brackets(inner, phrase);
            }
            _ => {}
        }
    }

    parts.close();
    parts.done
}
