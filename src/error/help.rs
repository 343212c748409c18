//! What a message tells the user to do. Where that is a flag in a terminal and a field on the page, it is a [`Step`].

use crate::rules::{Method, Side};

/// A part of a remedy that the terminal and the page each put in their own terms.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Names an option of the study.
    Option(&'static str),
    /// Gives it a value.
    OptionAs(&'static str, &'static str),
    /// Asks for sampled odds in place of exact ones.
    Sample,
    /// One more way out, after another: more memory for exact odds.
    OrMoreMemory,
    ChooseMethod(Method),
    /// A key and its values.
    Vary(&'static str, &'static str),
    /// The same.
    AddKnob(&'static str, &'static str),
    /// Makes this stat block the whole of side a.
    SideA(&'static str),
    SeeEffects,
    VaryInstead,
    AddFighter(Side),
    AddTarget,
    AddEncounters,
    /// A key, and its value as a scenario has it.
    Line(&'static str, &'static str),
    FindFile,
    /// Names another study.
    Study(&'static str),
}

impl Step {
    /// `workbench/messages.rs` has the page's words.
    pub fn in_terminal(&self) -> String {
        match self {
            Step::Option(name) => format!("--{name}"),
            Step::OptionAs(name, value) => format!("--{name} {value}"),
            Step::Sample => "leave out --exact to sample it (--precision 0.05 comes close)".to_string(),
            Step::OrMoreMemory => ", or raise --max-memory".to_string(),
            Step::ChooseMethod(method) => format!("--method {method}"),
            Step::Vary(key, values) => format!("--vary {key}={values}"),
            Step::AddKnob(key, values) => {
                format!(
                    "add a [knobs] table, with a line such as \"{key}\" = \"{values}\", or give --knob {key}={values}"
                )
            }
            Step::SideA(stat_block) => format!("-a \"{stat_block}\""),
            Step::SeeEffects => "`fracas list effects` shows them all".to_string(),
            Step::VaryInstead => "put the key under [vary]".to_string(),
            Step::AddFighter(side) => format!(
                "give a scenario with the table [{side}], such as `bar-brawl`, or a stat block: -{side} \"777777 Brawling-1\""
            ),
            Step::AddTarget => {
                "add an [[expect]] table, with that = \"a_win\" and between = [0.4, 0.6] or the like"
                    .to_string()
            }
            Step::AddEncounters => "give the scenario its [[encounters]]".to_string(),
            Step::Line(key, value) => format!("{key} = {value}"),
            Step::FindFile => "check the name and the folder".to_string(),
            Step::Study(name) => format!("`fracas {name}`"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Words(String),
    Step(Step),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Help(Vec<Part>);

impl Help {
    pub fn and(mut self, more: impl Into<Help>) -> Help {
        self.0.extend(more.into().0);
        self
    }

    pub fn worded(&self, step: impl Fn(&Step) -> String) -> String {
        let words = |part: &Part| match part {
            Part::Words(words) => words.clone(),
            Part::Step(it) => step(it),
        };
        self.0.iter().map(words).collect()
    }
}

impl<T: AsRef<str>> From<T> for Help {
    fn from(words: T) -> Help {
        Help(vec![Part::Words(words.as_ref().to_string())])
    }
}

impl From<Step> for Help {
    fn from(step: Step) -> Help {
        Help(vec![Part::Step(step)])
    }
}

/// Words and [`Step`]s, one after another.
macro_rules! help {
    ($($part:expr),+ $(,)?) => { $crate::error::Help::default()$(.and($part))+ };
}
pub(crate) use help;
