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

/// What a command is to be pasted into.
#[derive(Clone, Copy, Default, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Shell {
    #[default]
    Posix,
    /// cmd.exe
    Windows,
}

impl Shell {
    /// Double quotes serve in every shell, unless the word has something that one of them reads in there.
    fn quoted(self, word: String) -> String {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.,=/:+".contains(c);
        let is_read_in_quotes = |c: char| "\"$`\\!%".contains(c) || c.is_control() || is_unprintable(c);

        match self {
            _ if !word.is_empty() && word.chars().all(is_plain) => word,
            _ if !word.contains(is_read_in_quotes) => format!("\"{word}\""),
            Shell::Posix if word.contains(is_unprintable) => format!("$'{}'", word.as_bytes().escape_ascii()),
            Shell::Posix => shlex::try_quote(&word).map_or(word.clone(), String::from),
            Shell::Windows => quoted_for_windows(&word),
        }
    }

    /// A command line that it reads back as these words.
    pub fn line(self, words: impl IntoIterator<Item = String>) -> String {
        ["fracas".to_string()].into_iter().chain(words.into_iter().map(|word| self.quoted(word))).join(" ")
    }
}

/// A quote is doubled, and so are the backslashes before one. cmd.exe reads a `%` even in quotes, so that stands outside
/// them. It takes no line break, and a space serves for one.
fn quoted_for_windows(word: &str) -> String {
    let mut text = String::from('"');
    let before_quote =
        |text: &mut String| *text += &"\\".repeat(text.len() - text.trim_end_matches('\\').len());

    for letter in word.chars() {
        if "\"%".contains(letter) {
            before_quote(&mut text);
        }
        match letter {
            '"' => text += "\"\"",
            '%' => text += "\"^%\"",
            _ => text.push(if letter.is_control() { ' ' } else { letter }),
        }
    }

    before_quote(&mut text);
    text + "\""
}

/// For the shell of this system.
#[cfg(feature = "cli")]
pub fn command_line(words: impl IntoIterator<Item = String>) -> String {
    if cfg!(windows) { Shell::Windows } else { Shell::Posix }.line(words)
}

/// Whatever their quotes, which differ between releases.
pub fn is_same_command(one: &str, other: &str) -> bool {
    one == other || shlex::split(one).is_some_and(|words| Some(words) == shlex::split(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shell_gets_its_own_quotes() {
        let known = [
            ("a.skill=0..4", "a.skill=0..4", "a.skill=0..4"),
            ("Ana's 777 Dagger-1, mesh", r#""Ana's 777 Dagger-1, mesh""#, r#""Ana's 777 Dagger-1, mesh""#),
            ("x=cost <= 2", r#""x=cost <= 2""#, r#""x=cost <= 2""#),
            (r#"Bo "Ox" 777"#, r#"'Bo "Ox" 777'"#, r#""Bo ""Ox"" 777""#),
            ("%PATH% 777", "'%PATH% 777'", r#"""^%"PATH"^%" 777""#),
            (r"my gear\", r#""my gear\\""#, r#""my gear\\""#),
        ];

        for (word, posix, windows) in known {
            let quoted = [Shell::Posix, Shell::Windows].map(|shell| shell.quoted(word.to_string()));
            assert_eq!(quoted, [posix, windows]);
        }
    }
}
