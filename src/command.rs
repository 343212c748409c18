//! A command as it would be typed, for reports to show.

use itertools::Itertools;

use crate::prose::is_unprintable;

/// A command's own name and flags.
pub struct Words {
    pub command: &'static str,
    pub flags: Vec<String>,
}

impl Words {
    pub fn new(command: &'static str) -> Words {
        Words { command, flags: Vec::new() }
    }

    /// Adds a flag that takes no value, if it was given.
    pub fn switch(mut self, flag: &str, given: bool) -> Words {
        self.flags.extend(given.then(|| flag.to_string()));
        self
    }

    /// Adds a flag that takes a value or a list, if it was given.
    pub fn flag(mut self, flag: &str, values: impl IntoIterator<Item = impl std::fmt::Display>) -> Words {
        let mut values = values.into_iter().peekable();
        if values.peek().is_some() {
            self.flags.extend([flag.to_string(), values.join(",")]);
        }
        self
    }

    /// The command, the scenarios that have names, and the flags.
    pub fn with_scenarios<'a>(self, references: impl IntoIterator<Item = &'a String>) -> Vec<String> {
        let scenarios = references.into_iter().filter(|reference| !reference.is_empty()).cloned();
        itertools::chain!([self.command.to_string()], scenarios, self.flags).collect()
    }
}

/// A word in the shell's quotes for text with control characters.
fn escaped(word: &str) -> String {
    format!("$'{}'", word.as_bytes().escape_ascii())
}

/// A command line that a shell reads back as these words.
pub fn command_line(words: impl IntoIterator<Item = String>) -> String {
    let is_plain = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.,=/:+".contains(c))
    };
    let quoted = |word: String| {
        if is_plain(&word) {
            word
        } else if word.contains(is_unprintable) {
            escaped(&word)
        } else {
            shlex::try_quote(&word).map_or(word.clone(), String::from)
        }
    };

    ["fracas".to_string()].into_iter().chain(words.into_iter().map(quoted)).join(" ")
}
