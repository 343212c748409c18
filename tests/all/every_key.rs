//! Every key, wherever it can be written, changes the case, earns a warning that names it, or is refused.

use fracas::internal::rules::Method;
use fracas::study::compare::Compare;
use fracas::{Options, Scenario};
use rayon::prelude::*;
use serde_json::Value;

use crate::support::*;

const SIDES: &str = "[a]\nupp = '777'\nweapon = 'sword'\nskill = 2\n[b]\nupp = '777'\narmor = 'cloth'\n";

/// They change no case, and other tests hold them to what they do.
const ABOUT_THE_RUN: [&str; 9] =
    ["format", "title", "fights", "seed", "vary", "knobs", "variants", "expect", "a.notes"];

struct Key {
    path: String,
    /// As TOML.
    values: [String; 2],
}

fn texts(name: &str) -> [&'static str; 2] {
    match name {
        "weapons-file" => ["blunt.csv", "sharp.csv"],
        "armor-file" => ["thin.csv", "thick.csv"],
        "upp" | "current" => ["555", "666"],
        "weapon" | "weapons" => ["club", "foil"],
        "armor" => ["jack", "mesh"],
        "skills" => ["Sword-1", "Sword-3"],
        "strategy" => ["never", "thrifty"],
        "hits" => ["9/4", "20/9"],
        "damage" => ["1D", "4D"],
        "block" | "reroll" => ["fatigue < 2", "fatigue > 3"],
        "qualities" => ["parry", "accurate-2"],
        "price" => ["7", "8"],
        _ => ["one", "other"],
    }
}

/// Two values that the schema allows.
fn values(name: &str, schema: &Value) -> [String; 2] {
    let schema = schema.pointer("/anyOf/0").unwrap_or(schema);

    match (schema["enum"].as_array(), schema["type"].as_str()) {
        (Some(words), _) => [&words[0], &words[words.len() - 1]].map(Value::to_string),
        (_, Some("boolean")) => ["true", "false"].map(String::from),
        (_, Some("integer")) => {
            [1, 2].map(|n| (schema["minimum"].as_i64().unwrap().max(0) + n - 1).to_string())
        }
        _ => texts(name).map(|text| format!("'{text}'")),
    }
}

fn keys() -> Vec<Key> {
    let schema: Value = serde_json::from_str(&Desk::new().ok("schema").out).unwrap();
    let tables = [
        ("", ""),
        ("rules.", "/properties/rules"),
        ("a.", "/definitions/combatant"),
        ("weapons.sword.", "/properties/weapons/additionalProperties"),
        ("armors.cloth.", "/properties/armors/additionalProperties"),
        ("strategies.always.", "/properties/strategies/additionalProperties"),
    ];

    let mut keys = Vec::new();
    for (prefix, pointer) in tables {
        for (name, schema) in schema.pointer(pointer).unwrap()["properties"].as_object().unwrap() {
            let path = format!("{prefix}{name}");
            let is_table = ["b", "encounters", "qualities", "house-rules"].contains(&&*path)
                || tables.iter().any(|(prefix, _)| prefix.split('.').next() == Some(&path));

            if !is_table && !ABOUT_THE_RUN.contains(&&*path) {
                keys.push(Key { path, values: values(name, schema) });
            }
        }
    }
    keys
}

fn scenario(method: Method, more: &str) -> Scenario {
    Scenario::from_toml(&format!("method = '{method}'\n{SIDES}{more}"))
        .unwrap()
        .file("blunt.csv", "name,damage\nsword,1D")
        .file("sharp.csv", "name,damage\nsword,5D")
        .file("thin.csv", "name,av,column\ncloth,1,jack")
        .file("thick.csv", "name,av,column\ncloth,9,combat")
}

/// Whether a key goes unremarked, though both of its values give the same fights.
fn is_silently_ignored(key: &Key, method: Method) -> bool {
    let [one, other] = &key.values;
    let varied = scenario(method, &format!("[vary]\n'{}' = [{one}, {other}]", key.path));
    let variants =
        scenario(method, &format!("[variants.x]\n'{0}' = {one}\n[variants.y]\n'{0}' = {other}", key.path));
    let set =
        key.values.clone().map(|value| scenario(method, "").set(&key.path, value.trim_matches(['"', '\''])));

    let options = Options::new().fights(1);
    let name = key.path.rsplit('.').next().unwrap();
    let is_about_key =
        |warning: &String| warning.split('`').skip(1).step_by(2).any(|quoted| quoted.contains(name));
    let is_quiet = |scenario: &Scenario| {
        scenario.run(&options).is_ok_and(|ran| !ran.warnings().iter().any(is_about_key))
    };
    let resolved = |scenario: &Scenario| fracas::internal::cases(scenario).unwrap();

    let when_set = set.iter().all(is_quiet) && resolved(&set[0]) == resolved(&set[1]);
    let when_varied = is_quiet(&varied) && {
        let cases = resolved(&varied);
        fracas::internal::engine::is_same_fight(&cases[0], &cases[1])
    };
    let in_variants = variants.ask(&Compare::default(), &options).is_ok_and(|compared| {
        let cases = fracas::internal::cases_of(&compared);
        !compared.warnings().iter().any(is_about_key) && cases[cases.len() - 2] == cases[cases.len() - 1]
    });

    when_set || when_varied || in_variants
}

#[test]
fn no_key_is_silently_ignored() {
    let keys = keys();
    assert!(keys.len() > 90, "only {} keys were found", keys.len());

    let pairs = keys.par_iter().flat_map_iter(|key| Method::ALL.map(|method| (key, method)));
    let ignored: Vec<String> = pairs
        .filter(|&(key, method)| is_silently_ignored(key, method))
        .map(|(key, method)| format!("{} in {method}", key.path))
        .collect();

    assert_eq!(ignored, [""; 0]);
}

#[test]
fn a_chart_can_be_varied_and_be_a_variants_own() {
    let varied = scenario(Method::Kb3Quick, "[vary]\nweapons-file = ['blunt.csv', 'sharp.csv']");
    let variants = scenario(
        Method::Kb3Quick,
        "[variants.x]\nweapons-file = 'blunt.csv'\n[variants.y]\nweapons-file = 'sharp.csv'",
    );
    let compared = variants.ask(&Compare::default(), &Options::new().fights(1)).unwrap();

    for cases in [fracas::internal::cases(&varied).unwrap(), fracas::internal::cases_of(&compared)] {
        let dice: Vec<i32> = cases.iter().map(|case| case.sides[0][0].weapon.damage_dice).collect();
        assert!(dice.ends_with(&[1, 5]), "{dice:?}");
    }
}

#[test]
fn a_column_that_the_rules_never_read_earns_a_warning() {
    let ran = Desk::new().ok("run bar-brawl --vary weapons.sword.vs_cloth=-4,2 -n 10 --no-files");
    assert_has(&ran.err, &["`weapons.sword.vs", "has no effect"]);
}
