//! The scenarios that are built in, so that they run from any folder.

macro_rules! shipped {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../../scenarios/", $name, ".toml")))),+] };
}

/// Each name, with its text.
pub const ALL: &[(&str, &str)] = shipped![
    "bar-brawl",
    "strangers",
    "blades",
    "house-rules",
    "gritty",
    "luck",
    "melee-example",
    "panic-or-aim",
    "armor-models",
    "new-weapon",
    "rifles",
    "firefight",
    "boarding-action",
    "boarding-party",
    "bar-room",
    "animal-attack",
    "smugglers-den"
];

/// What `fracas new` writes.
pub const TEMPLATE: &str = include_str!("template.toml");

pub fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let name = crate::rules::plain_name(name.strip_suffix(".toml").unwrap_or(name));
    ALL.iter().copied().find(|(shipped, _)| *shipped == name)
}
