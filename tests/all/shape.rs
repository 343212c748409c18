//! The source keeps the shape that docs/architecture.md describes.

use std::path::{Path, PathBuf};

use crate::support::project;

/// Each Rust file at or under `path`, with its text up to its tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        return std::fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }

    let text = std::fs::read_to_string(path).ok().filter(|_| path.extension().is_some_and(|it| it == "rs"));
    Vec::from_iter(text.map(|text| {
        (path.to_path_buf(), text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_string())
    }))
}

/// The names that follow `prefix` in the files under `folder`. A list in braces gives an empty one.
fn named_after(prefix: &str, folder: &str) -> Vec<String> {
    let name = |rest: &str| rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect::<String>();
    let names = |(_, text): &(PathBuf, String)| text.split(prefix).skip(1).map(name).collect::<Vec<_>>();

    sources(&project(folder)).iter().flat_map(names).collect()
}

#[test]
fn each_folder_of_the_rules_uses_only_those_before_it() {
    let outline = std::fs::read_to_string(project("src/rules/mod.rs")).unwrap();
    let folders: Vec<&str> =
        outline.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')).collect();
    assert!(folders.len() >= 10);

    for (place, folder) in folders.iter().enumerate() {
        for used in named_after("crate::rules::", &format!("src/rules/{folder}")) {
            assert!(folders[..=place].contains(&&*used), "rules/{folder} uses `{used}`");
        }
    }
}

#[test]
fn lanes_know_nothing_of_the_game() {
    let used = named_after("crate::", "src/lanes");
    assert!(
        used.len() > 5 && used.iter().all(|name| ["lanes", "error", "Error"].contains(&&**name)),
        "{used:?}"
    );
}

#[test]
fn one_module_is_allowed_unsafe_code() {
    let allowing = sources(&project("src"))
        .into_iter()
        .flat_map(|(path, text)| vec![path; text.matches("unsafe_code").count()]);
    assert_eq!(allowing.collect::<Vec<_>>(), [project("src/lanes/mod.rs")]);
}
