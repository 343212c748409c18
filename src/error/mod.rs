//! What can go wrong, told so that a user knows where to look and what to do.

mod help;

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

pub(crate) use help::help;
pub use help::{Help, Step};

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A scenario, a file or an option is at fault. No fight was fought.
    Input,
    /// Results could not be written.
    Io,
    /// The run was asked to stop.
    Interrupted,
}

/// One or more problems, each with its place and its remedy.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    problems: Vec<Problem>,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub(crate) fn input(what: impl Into<String>, help: impl Into<Help>) -> Error {
        Place::Nowhere.problem(what, help).into()
    }

    pub(crate) fn io(what: impl Into<String>, help: impl Into<Help>) -> Error {
        Error { kind: ErrorKind::Io, ..Error::input(what, help) }
    }

    pub(crate) fn interrupted(help: impl Into<Help>) -> Error {
        Error { kind: ErrorKind::Interrupted, ..Error::input("interrupted", help) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let texts: Vec<_> = self.problems.iter().map(Problem::as_error).collect();
        f.write_str(&texts.join("\n\n"))
    }
}

// `main` and `unwrap` show errors by `Debug`, and should be as clear as `Display`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

#[derive(Debug, PartialEq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// Where a user wrote something.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    File(Arc<Source>, Range<usize>),
    /// A flag, or a row of a sheet.
    Named(Arc<str>),
    /// A flag or a call that changes one key of the scenario.
    Change(Arc<str>),
    /// An option of the study, and how it would be typed.
    Option {
        name: &'static str,
        asked: Arc<str>,
    },
    /// The program put it there itself.
    Nowhere,
}

impl Place {
    pub fn named(name: impl AsRef<str>) -> Place {
        Place::Named(shortened(name.as_ref(), 200).into())
    }

    pub fn change(asked: &str) -> Place {
        Place::Change(shortened(asked, 200).into())
    }

    pub fn option(name: &'static str, value: &str) -> Place {
        Place::Option { name, asked: shortened(format!("--{name} {value}").trim_end(), 200).into() }
    }

    pub fn in_words(&self) -> Option<String> {
        match self {
            Place::File(source, span) => {
                let before = source.text.as_bytes().iter().take(span.start);
                Some(format!("{}, line {}", source.name, 1 + before.filter(|&&byte| byte == b'\n').count()))
            }
            Place::Named(name) | Place::Change(name) | Place::Option { asked: name, .. } => {
                Some(name.to_string())
            }
            Place::Nowhere => None,
        }
    }

    pub fn is_change(&self) -> bool {
        matches!(self, Place::Change(_))
    }

    pub fn problem(&self, what: impl Into<String>, help: impl Into<Help>) -> Problem {
        Problem { place: self.clone(), what: shortened(&what.into(), 400), help: help.into() }
    }

    /// The problem of a name that is none of `known`.
    pub fn unknown<S: AsRef<str>>(
        &self,
        noun: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Problem {
        let known: Vec<S> = known.into_iter().collect();
        let known: Vec<&str> = known.iter().map(S::as_ref).collect();
        let all = format!("one of: {}", shortened(&known.join(", "), 600));
        let help = match nearest(name, &known) {
            Some(near) if known.len() > 8 => format!("did you mean `{near}`?"),
            Some(near) => format!("did you mean `{near}`? It can be {all}"),
            None => format!("use {all}"),
        };

        self.problem(format!("unknown {noun} `{}`", shortened(name, 80)), help)
    }
}

pub(crate) fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_string(), |(end, _)| format!("{}…", &text[..end]))
}

/// The name that `typed` is most likely a slip for.
pub(crate) fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = crate::rules::plain_name(&shortened(typed, 80));
    let likeness = |name: &str| {
        let name = crate::rules::plain_name(name);
        let part = typed.len() >= 3 && name.len() >= 3 && (name.contains(&typed) || typed.contains(&name));
        strsim::normalized_damerau_levenshtein(&typed, &name).max(if part { 0.6 } else { 0.0 })
    };

    let scored = known.iter().rev().map(|&name| (name, likeness(name))).filter(|&(_, score)| score >= 0.55);
    scored.max_by(|x, y| x.1.total_cmp(&y.1)).map(|(name, _)| name)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub place: Place,
    pub what: String,
    pub help: Help,
}

impl Problem {
    fn render(&self, level: Level) -> String {
        let mut group = annotate_snippets::Group::with_title(level.primary_title(&self.what));
        match &self.place {
            Place::File(source, span) => {
                let start = source.text.floor_char_boundary(span.start);
                let line_end =
                    source.text[start..].find(['\r', '\n']).map_or(source.text.len(), |n| start + n);
                let span = start..source.text.floor_char_boundary(span.end.clamp(start, line_end));
                let snippet = Snippet::source(&source.text).path(&source.name);
                group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
            }
            Place::Named(name) | Place::Change(name) | Place::Option { asked: name, .. } => {
                group = group.element(annotate_snippets::Origin::path(&**name))
            }
            Place::Nowhere => {}
        }

        let help = self.help.worded(Step::in_terminal);
        if !help.is_empty() {
            group = group.element(Level::HELP.message(&help));
        }

        crate::prose::printable(&Renderer::plain().render(&[group])).into_owned()
    }

    /// For a page, which cannot show the line of the file.
    pub fn in_one_line(&self) -> String {
        let place = self.place.in_words().map_or(String::new(), |place| format!(" ({place})"));
        let help = crate::prose::capitalized(&self.help.worded(Step::in_terminal));
        let stop = if help.is_empty() || help.ends_with(['.', '?']) { "" } else { "." };
        format!("{}{place}. {help}{stop}", self.what).trim_end().to_string()
    }

    pub fn as_error(&self) -> String {
        self.render(Level::ERROR)
    }

    pub fn as_warning(&self) -> String {
        self.render(Level::WARNING)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Error {
        Error { kind: ErrorKind::Input, problems: vec![problem] }
    }
}

/// Gathers all that is wrong with the input, so that one run shows it all.
#[derive(Debug, Default)]
pub struct Notes {
    errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// What has been looked into for a warning.
    considered: HashSet<String>,
    /// Nobody will read the warnings.
    is_quiet: bool,
}

/// Past this, more messages help nobody.
const MOST_NOTES: usize = 100;

fn note(list: &mut Vec<Problem>, problem: Problem) {
    if list.len() < MOST_NOTES && !list.contains(&problem) {
        list.push(problem);
    }
}

impl Notes {
    pub fn quiet() -> Notes {
        Notes { is_quiet: true, ..Notes::default() }
    }

    /// For a warning about `topic` that takes long to find, and would be the same in every case.
    pub fn warn_once(&mut self, topic: &str, find: impl FnOnce() -> Option<Problem>) {
        if !self.is_quiet && self.considered.insert(topic.to_string()) {
            find().into_iter().for_each(|problem| self.warn(problem));
        }
    }

    /// Nothing more need be said about `topic`.
    pub fn settle(&mut self, topic: &str) {
        self.considered.insert(topic.to_string());
    }

    pub fn error(&mut self, problem: Problem) {
        note(&mut self.errors, problem);
    }

    pub fn warn(&mut self, problem: Problem) {
        note(&mut self.warnings, problem);
    }

    /// The value, or else nothing and a noted error.
    pub fn ok<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.error(problem)).ok()
    }

    pub fn take_errors(&mut self, other: Notes) {
        other.errors.into_iter().for_each(|problem| self.error(problem));
    }

    pub fn any_error(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn full(&self) -> bool {
        self.errors.len() >= MOST_NOTES
    }

    /// Fails with every error so far, if there is one.
    pub fn check(&mut self) -> Result<()> {
        let problems = std::mem::take(&mut self.errors);
        if problems.is_empty() { Ok(()) } else { Err(Error { kind: ErrorKind::Input, problems }) }
    }
}
