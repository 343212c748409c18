//! Errors and warnings, with the field and the part of the text that each is about.

use serde::Serialize;

use super::form::{self, EXACT};
use crate::error::{self, Error, Place, Problem};
use crate::prose::{capitalized, printable};
use crate::scenario::Request;
use crate::scenario::write::outline::Step;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Message {
    is_error: bool,
    what: String,
    help: String,
    /// The file and the line or row that it is about.
    source: Option<String>,
    /// The way to its field in the scenario.
    path: Option<Vec<Step>>,
    /// The question's flag that it is about.
    flag: Option<&'static str>,
    stretch: Option<Stretch>,
}

/// A part of one line of the scenario. Lines count from 1, and columns from 0 in UTF-16, as an editor's do.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Stretch {
    line: usize,
    from: usize,
    to: usize,
}

impl Stretch {
    fn of(place: &Place) -> Option<Stretch> {
        let Place::File(source, span) = place else { return None };
        let (before, rest) = source.text.split_at(source.text.floor_char_boundary(span.start));
        let marked = rest[..rest.floor_char_boundary(span.len())].lines().next().unwrap_or_default();
        let from = before.rsplit('\n').next().unwrap_or_default().encode_utf16().count();

        Some(Stretch {
            line: 1 + before.matches('\n').count(),
            from,
            to: from + marked.encode_utf16().count(),
        })
    }
}

fn on_page(step: &error::Step) -> String {
    use error::Step::*;
    let option = |name: &str| format!("“{}”", form::label(name));

    match step {
        Option(name) => format!("the option {}", option(name)),
        OptionAs(name, value) => format!("{value} for the option {}", option(name)),
        Sample => format!("untick the option {} to sample it", option(EXACT.name)),
        OrMoreMemory => String::new(),
        ChooseMethod(method) => format!("“{}” under Fight", form::heading(method.profile().called)),
        Vary(key, values) => format!("{key} with the values {values} under Design"),
        AddKnob(key, values) => format!("add a knob under Design, such as {key} with the values {values}"),
        SideA(stat_block) => format!("“{stat_block}”"),
        SeeEffects => "its form has a field for each".to_string(),
        VaryInstead => "vary the key under Design".to_string(),
        AddFighter(side) => format!("add a fighter to side {side} under Fight"),
        AddTarget => "add a target under Design".to_string(),
        AddEncounters => "add an encounter under Fight".to_string(),
        Line(key, value) => format!("{} for “{}”", value.trim_matches('"'), form::label(key)),
        FindFile => "drop the file on this page".to_string(),
        Study(name) => format!("“{}”", crate::study::offer_named(name).map_or(*name, |offer| offer.title)),
    }
}

impl Message {
    fn new(problem: &Problem, is_error: bool, request: Option<&Request>) -> Message {
        let flag = if let Place::Option { name, .. } = problem.place { Some(name) } else { None };
        let source =
            flag.map(|flag| on_page(&error::Step::Option(flag))).or_else(|| problem.place.in_words());

        Message {
            is_error,
            what: printable(&problem.what).into_owned(),
            help: printable(&capitalized(&problem.help.worded(on_page))).into_owned(),
            source: source.map(|source| printable(&source).into_owned()),
            path: request.and_then(|request| request.path_to(&problem.place)),
            flag,
            stretch: Stretch::of(&problem.place),
        }
    }

    pub fn warnings(problems: &[Problem], request: Option<&Request>) -> Vec<Message> {
        problems.iter().map(|problem| Message::new(problem, false, request)).collect()
    }
}

/// Why something could not be done.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    pub(super) messages: Vec<Message>,
}

impl Refusal {
    /// For a panic that is the fault of a file, and not of fracas. A page cannot catch one.
    pub fn behind_panic() -> Option<Refusal> {
        crate::scenario::read::sheet::damaged_file().map(Refusal::from)
    }

    pub(super) fn about(error: &Error, request: Option<&Request>) -> Refusal {
        Refusal {
            messages: error.problems().iter().map(|problem| Message::new(problem, true, request)).collect(),
        }
    }
}

impl<E: Into<Error>> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        Refusal::about(&error.into(), None)
    }
}
