//! A JSON Schema for scenarios, made from the keys that the reader goes by.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::{Key, Takes};
use crate::rules::quality::MAX_N;
use crate::rules::setting::{Setting, UNSET, Values};
use crate::scenario::{keys, qualities};

fn number(low: i32, high: i32) -> Value {
    json!({ "type": "integer", "minimum": low, "maximum": high })
}

fn one_or_many(item: Value) -> Value {
    json!({ "anyOf": [item, { "type": "array", "items": item }] })
}

fn by_name(each: Value) -> Value {
    json!({ "type": "object", "additionalProperties": each })
}

fn setting(setting: &Setting) -> Value {
    let mut schema = match setting.values {
        Values::Flag => json!({ "type": "boolean" }),
        Values::Number(low, high) => number(low, high),
        Values::Words(words) => json!({ "enum": words }),
    };

    if setting.default != UNSET {
        schema["default"] = serde_json::from_str(setting.default).unwrap_or(setting.default.into());
    }
    schema
}

fn key(key: &Key) -> Value {
    let mut schema = match key.takes {
        Takes::Text => json!({ "type": "string" }),
        Takes::Texts => one_or_many(json!({ "type": "string" })),
        Takes::Digits | Takes::Damage => json!({ "type": ["string", "number"] }),
        Takes::Number(low, high) | Takes::Score(low, high) => number(low, high),
        Takes::NumberOr(low, high, word) => json!({ "anyOf": [number(low, high), { "const": word }] }),
        Takes::Seed => json!({ "type": "integer", "minimum": 0 }),
        Takes::Interval => {
            json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 })
        }
        Takes::Word(words) => json!({ "enum": words }),
        Takes::Words(words, alone) => one_or_many(json!({ "enum": ([words, alone].concat()) })),
        Takes::Flag => json!({ "type": "boolean" }),
        Takes::Formula => json!({ "type": ["string", "integer"] }),
        Takes::Qualities => {
            one_or_many(json!({ "type": "string", "examples": qualities::BUILT_IN.names().collect_vec() }))
        }
        Takes::Condition => json!({ "type": ["string", "boolean"] }),
        Takes::Setting(it) => setting(it),
        Takes::Table(keys) => table(keys()),
        Takes::Tables(keys) => one_or_many(table(keys())),
        Takes::Side => {
            one_or_many(json!({ "anyOf": [{ "$ref": "#/definitions/combatant" }, { "type": "string" }] }))
        }
        Takes::ByName(keys) => by_name(table(keys())),
        Takes::Gear(keys) => by_name(with_qualities(table(keys()))),
        Takes::Each(_, each) => by_name(self::key(each)),
        Takes::Paths => json!({ "type": "object" }),
        Takes::PathsByName => by_name(json!({ "type": "object" })),
    };

    if key.name == keys::STRATEGIES.name {
        schema["additionalProperties"]["additionalProperties"] = json!({ "type": ["string", "boolean"] });
    }
    if key.rollable {
        let dice_or_choice = json!({ "type": "string", "pattern": "[dD]| [oO][rR] " });
        schema = json!({ "anyOf": [schema, dice_or_choice] });
    }
    if !key.meaning.is_empty() {
        schema["description"] = key.meaning.into();
    }
    schema
}

fn table(keys: &[Key]) -> Value {
    let properties: Map<_, _> = keys.iter().map(|each| (each.name.to_string(), key(each))).collect();
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

/// Adds a key for each built-in quality.
fn with_qualities(mut table: Value) -> Value {
    for quality in qualities::BUILT_IN.all() {
        let takes = [number(-MAX_N, MAX_N), json!({ "type": "boolean" })];

        let description = format!("The quality: {}", quality.formulas());
        table["properties"][&quality.name] = json!({ "anyOf": takes, "description": description });
    }
    table
}

pub fn schema() -> Value {
    let mut schema =
        json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "fracas scenario" });
    for (name, value) in table(keys::top()).as_object().into_iter().flatten() {
        schema[name] = value.clone();
    }

    schema["definitions"] = json!({ "combatant": with_qualities(table(keys::combatant())) });
    schema
}
