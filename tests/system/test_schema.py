"""The JSON Schema, held by a real validator to the scenarios that the program reads."""

import json
import tomllib

import jsonschema
import pytest
from conftest import PROJECT


def test_the_schema_takes_every_scenario_and_refuses_slips(fracas):
    schema = json.loads(fracas("schema"))
    jsonschema.Draft7Validator.check_schema(schema)
    scenarios = [*PROJECT.glob("scenarios/*.toml"), *PROJECT.glob("tests/all/reference/*.toml")]
    assert len(scenarios) > 20
    for scenario in scenarios:
        jsonschema.validate(tomllib.loads(scenario.read_text()), schema)
    for slip in ["titel = 'x'", "method = 'kb4'", "rules.max-rounds = 0", "a.skil = 1", "armors.x.covers = ['tail']"]:
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(tomllib.loads(slip), schema)
