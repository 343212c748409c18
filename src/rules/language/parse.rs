//! Reads a text into a tree, with Python's precedence.

use winnow::ascii::multispace0;
use winnow::combinator::{
    Infix, Prefix, alt, cut_err, delimited, expression, fail, opt, preceded, separated_pair,
};
use winnow::prelude::*;
use winnow::token::take_while;

use super::{Fault, fault};

const MAX_LENGTH: usize = 1000;
const MAX_NESTING: usize = 32;
const KEYWORDS: [&str; 5] = ["not", "and", "or", "if", "else"];

pub enum Syntax<'a> {
    /// A number, dice or a name.
    Word(&'a str),
    Not(Box<Syntax<'a>>),
    Brackets(Box<Syntax<'a>>),
    Pair(&'static str, Box<Syntax<'a>>, Box<Syntax<'a>>),
    Choice {
        yes: Box<Syntax<'a>>,
        when: Box<Syntax<'a>>,
        no: Option<Box<Syntax<'a>>>,
    },
}

fn pair<'a>(op: &'static str, left: Syntax<'a>, right: Syntax<'a>) -> ModalResult<Syntax<'a>> {
    Ok(Syntax::Pair(op, Box::new(left), Box::new(right)))
}

fn word<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    take_while(1.., |c: char| c.is_alphanumeric() || c == '_').parse_next(input)
}

fn keyword<'a>(name: &'static str) -> impl ModalParser<&'a str, &'a str, winnow::error::ContextError> {
    word.verify(move |word: &str| word.eq_ignore_ascii_case(name))
}

/// A number may run straight into a keyword, as in `die<3and wounded`.
fn number_before_keyword<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    let mut rest = *input;
    let digits = winnow::ascii::digit1.parse_next(&mut rest)?;
    word.verify(|word: &str| is_keyword(word)).parse_peek(rest)?;

    *input = rest;
    Ok(digits)
}

fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

fn operand<'a>(input: &mut &'a str) -> ModalResult<Syntax<'a>> {
    let call = |name| {
        let arguments = cut_err(delimited((multispace0, '('), separated_pair(choice, ',', choice), ')'));
        preceded(keyword(name), arguments).map(move |(x, y)| Syntax::Pair(name, Box::new(x), Box::new(y)))
    };

    let brackets =
        delimited('(', cut_err(choice), cut_err(')')).map(|inner| Syntax::Brackets(Box::new(inner)));
    let operand = alt((
        brackets,
        call("min"),
        call("max"),
        number_before_keyword.map(Syntax::Word),
        word.verify(|word: &str| !is_keyword(word)).map(Syntax::Word),
    ));

    delimited(multispace0, operand, multispace0).parse_next(input)
}

fn operators<'a>(input: &mut &'a str) -> ModalResult<Syntax<'a>> {
    macro_rules! infix {
        ($parser:expr, $op:literal, $power:literal) => {
            $parser.value(Infix::Left($power, |_, left, right| pair($op, left, right)))
        };
    }

    let prefix = alt((
        keyword("not").value(Prefix(5, |_, inner| Ok(Syntax::Not(Box::new(inner))))),
        '-'.value(Prefix(13, |_, inner| pair("-", Syntax::Word("0"), inner))),
        '+'.value(Prefix(13, |_, inner| pair("+", Syntax::Word("0"), inner))),
    ));

    let comparison = alt((
        infix!("<=", "<=", 7),
        infix!(">=", ">=", 7),
        infix!("==", "==", 7),
        infix!("!=", "!=", 7),
        infix!("<", "<", 7),
        infix!(">", ">", 7),
    ));

    let logic = alt((infix!(keyword("or"), "or", 1), infix!(keyword("and"), "and", 3)));
    let infix = alt((
        logic,
        comparison,
        infix!("+", "+", 9),
        infix!("-", "-", 9),
        infix!("*", "*", 11),
        infix!("/", "/", 11),
        fail,
    ));
    expression(operand).prefix(preceded(multispace0, prefix)).infix(infix).parse_next(input)
}

/// `X`, `X if C` or `X if C else Y`.
fn choice<'a>(input: &mut &'a str) -> ModalResult<Syntax<'a>> {
    let yes = operators(input)?;
    let Some(when) = opt(preceded(keyword("if"), cut_err(operators))).parse_next(input)? else {
        return Ok(yes);
    };
    let no = opt(preceded(keyword("else"), cut_err(choice))).parse_next(input)?;

    Ok(Syntax::Choice { yes: yes.into(), when: when.into(), no: no.map(Box::new) })
}

/// Messages call the text a `noun`.
pub fn syntax<'a>(text: &'a str, noun: &str) -> Result<Syntax<'a>, Fault> {
    if text.len() > MAX_LENGTH {
        return fault(format!("the {noun} is too long: the limit is {MAX_LENGTH} characters"));
    }

    let depths = text.chars().scan(0_usize, |depth, c| {
        *depth = (*depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        Some(*depth)
    });
    if depths.max() > Some(MAX_NESTING) {
        return fault(format!("the brackets are nested too deep: the limit is {MAX_NESTING}"));
    }

    choice.parse(text).or_else(|error| match text[error.offset()..].trim() {
        "" => fault(format!("the {noun} ends too soon: a value or a closing bracket is missing")),
        rest => fault(format!(
            "cannot read the {noun} from `{rest}` on: it may use whole numbers and + - * / < <= == != >= > not and or min max if else"
        )),
    })
}
