//! What a release has offered stays. The lists here only ever grow: a release adds its own lines.

mod library;
mod studies;

use crate::support::*;

#[test]
fn every_command_keeps_its_flags() {
    let desk = Desk::new();

    for row in rows(include_str!("flags.csv")) {
        let help = desk.ok(&format!("{} --help", row["command"])).out;
        let offered: Vec<&str> = help
            .lines()
            .filter(|line| line.trim_start().starts_with('-'))
            .flat_map(|line| line.split([' ', ',']).filter(|word| !word.is_empty()).take(2))
            .collect();

        for flag in row["flags"].split(' ') {
            assert!(offered.contains(&flag), "{} has lost {flag}", row["command"]);
        }
    }
}

#[test]
fn every_table_keeps_its_columns() {
    let tables = rows(include_str!("columns.csv"));

    for of_command in tables.chunk_by(|one, other| one["command"] == other["command"]) {
        let desk = Desk::new();
        desk.ok(&format!("{} --out here", of_command[0]["command"]));

        for table in of_command {
            let written = rows(&desk.read(&format!("here/{}", table["file"])));
            for column in table["columns"].split(' ') {
                assert!(written[0].contains_key(column), "{} has lost {column}", table["file"]);
            }
        }
    }
}

#[test]
fn scenarios_keep_their_keys() {
    let schema: serde_json::Value = serde_json::from_str(&Desk::new().ok("schema").out).unwrap();

    for row in rows(include_str!("keys.csv")) {
        for key in row["keys"].split(' ') {
            let path = format!("{}/{key}", row["table"]);
            assert!(schema.pointer(&path).is_some(), "the schema has lost {path}");
        }
    }
}
