//! Choices that players make by a word.

/// A name as it is compared: lower case, with one hyphen for any run of spaces, hyphens or underscores.
pub fn plain_name(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c == '-' || c == '_').filter(|w| !w.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// A type whose values are written as `Display` and `FromStr` do.
pub trait Plain: std::str::FromStr + ToString {}

impl Plain for i32 {}
impl Plain for bool {}

/// Declares an enum whose variants are read, shown and stored as the given words. It indexes an array that
/// has one item for each of them.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub enum $name { $(#[serde(rename = $word)] $variant),+ }

        impl $name {
            pub const WORDS: &[&str] = &[$($word),+];
            pub const COUNT: usize = Self::WORDS.len();
            pub const ALL: [Self; Self::COUNT] = [$(Self::$variant),+];

            pub const fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl<T> std::ops::Index<$name> for [T; $name::COUNT] {
            type Output = T;

            fn index(&self, choice: $name) -> &T {
                &self[choice as usize]
            }
        }

        impl<T> std::ops::IndexMut<$name> for [T; $name::COUNT] {
            fn index_mut(&mut self, choice: $name) -> &mut T {
                &mut self[choice as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.word())
            }
        }

        impl $crate::words::Plain for $name {}

        impl std::str::FromStr for $name {
            type Err = ();
            fn from_str(word: &str) -> Result<Self, ()> {
                let word = $crate::words::plain_name(word);
                Self::ALL.into_iter().find(|choice| $crate::words::plain_name(choice.word()) == word).ok_or(())
            }
        }
    };
}
