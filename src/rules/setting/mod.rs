//! How a setting is declared: once, for the struct, the reader, `fracas list`, the schema and the docs.

use crate::words::Plain;

words! { Method { Kb3Quick = "kb3-quick", Kb3Pools = "kb3-pools", CtRound = "ct-round", CtBook = "ct-book" } }

pub const EVERY: &[Method] = &Method::ALL;

words! {
    /// Where a rule's default comes from.
    Origin { Article = "article", Book = "CT", Author = "KB", Assumed = "assumed" }
}

/// Explains the column that shows an [`Origin`].
pub const ORIGINS: &str = "The source is where the default comes from. article: the two articles. CT: Classic Traveller \
    Book 1. KB: their author's other pages. assumed: no source settles it.";

/// The values that a setting takes.
#[derive(Clone, Copy, Debug)]
pub enum Values {
    Flag,
    Number(i32, i32),
    Words(&'static [&'static str]),
}

/// The text of an optional setting that has no value.
pub const UNSET: &str = "unset";

/// One row of a table of settings.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub key: &'static str,
    pub default: &'static str,
    pub values: Values,
    pub methods: &'static [Method],
    pub origin: Origin,
    pub meaning: &'static str,
}

impl Setting {
    /// Whether `text`, in its plain form, is a value of this setting.
    pub fn allows(&self, text: &str) -> bool {
        match self.values {
            _ if text == UNSET => self.default == UNSET,
            Values::Flag => text == "true" || text == "false",
            Values::Number(low, high) => text.parse().is_ok_and(|n: i32| (low..=high).contains(&n)),
            Values::Words(words) => words.contains(&text),
        }
    }
}

impl std::fmt::Display for Values {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Values::Flag => f.write_str("true, false"),
            Values::Number(low, high) => write!(f, "{low} to {high}"),
            Values::Words(words) => f.write_str(&words.join(", ")),
        }
    }
}

/// The field of a setting, to and from its text.
pub trait SettingValue {
    /// From text that the setting allows.
    fn read(text: &str) -> Self;
    fn text(&self) -> String;
}

impl<T: Plain> SettingValue for T {
    fn read(text: &str) -> T {
        text.parse().ok().expect("the table allows this value")
    }

    fn text(&self) -> String {
        self.to_string()
    }
}

impl<T: Plain> SettingValue for Option<T> {
    fn read(text: &str) -> Option<T> {
        text.parse().ok()
    }

    fn text(&self) -> String {
        self.as_ref().map_or(UNSET.to_string(), T::to_string)
    }
}

/// Declares a struct of settings and its table. Each entry is one of:
///
/// - `field "key": Type = default, values, methods, origin, "meaning";`
/// - `field => Group;`, which takes in the settings of another such struct
macro_rules! settings {
    ($(#[$doc:meta])* $name:ident {$(
        $field:ident
        $($key:literal: $type:ty = $default:expr, $values:expr, $methods:expr, $origin:ident,
            $meaning:literal)?
        $(=> $group:ty)?;
    )+}) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $name {$(
            $(#[serde(rename = $key)] pub $field: $type,)?
            $(#[serde(flatten)] pub $field: $group,)?
        )+}

        impl $name {
            pub fn table() -> &'static [$crate::rules::setting::Setting] {
                use $crate::rules::setting::{Origin, Setting};

                static TABLE: std::sync::LazyLock<Vec<Setting>> = std::sync::LazyLock::new(|| {
                    let parts: &[&[Setting]] = &[$(
                        $(&[Setting {
                            key: $key,
                            default: $default,
                            values: $values,
                            methods: $methods,
                            origin: Origin::$origin,
                            meaning: $meaning,
                        }],)?
                        $(<$group>::table(),)?
                    )+];
                    parts.concat()
                });
                &TABLE
            }

            /// Sets a key of the table to a value that its row allows.
            pub fn set(&mut self, key: &str, text: &str) {$(
                $(if key == $key {
                    return self.$field = $crate::rules::setting::SettingValue::read(text);
                })?
                $(<$group>::set(&mut self.$field, key, text);)?
            )+}

            /// The value of a key as it is written, if the table has that key.
            pub fn get(&self, key: &str) -> Option<String> {
                $(
                    $(if key == $key {
                        return Some($crate::rules::setting::SettingValue::text(&self.$field));
                    })?
                    $(if let Some(text) = <$group>::get(&self.$field, key) {
                        return Some(text);
                    })?
                )+
                None
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self {$(
                    $($field: $crate::rules::setting::SettingValue::read($default),)?
                    $($field: <$group>::default(),)?
                )+}
            }
        }
    };
}
