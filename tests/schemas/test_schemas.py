"""The schemas are valid and closed, and agree with the oracle."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import pegcheck
from pegcheck_oracle import InvalidInput, answer, validate
from pegcheck_oracle._rules import is_valid
from pegcheck_schemas import CONTRACTS, load
from support import feedback_reference as reference

CLOSED = [f"{contract}/{part}" for contract in CONTRACTS for part in ("input", "output")]
CLOSED.append("rejection")
INPUT, OUTPUT, REJECTION = (
    Draft202012Validator(load(name)) for name in ("feedback/input", "feedback/output", "rejection")
)


def nodes(value):
    if isinstance(value, dict):
        yield value
        for member in value.values():
            yield from nodes(member)


@pytest.mark.parametrize("name", [*CLOSED, "case", "run", "baseline"])
def test_a_schema_is_valid_and_self_contained(name):
    schema = load(name)
    assert schema["$schema"] == "https://json-schema.org/draft/2020-12/schema"
    Draft202012Validator.check_schema(schema)
    references = {node["$ref"] for node in nodes(schema) if "$ref" in node}
    assert references <= {f"#/$defs/{key}" for key in schema.get("$defs", ())}


@pytest.mark.parametrize("name", CLOSED)
def test_a_contracts_schema_is_closed(name):
    objects = [node for node in nodes(load(name)) if node.get("type") == "object"]
    assert objects
    for node in objects:
        assert node["additionalProperties"] is False
        assert node["required"] == list(node["properties"])


@pytest.mark.parametrize("contract", CONTRACTS)
def test_an_input_schema_names_the_rules_that_it_leaves_to_code(contract):
    assert "across fields" in load(f"{contract}/input")["description"]


def test_a_schema_is_a_fresh_copy_and_a_wrong_name_is_refused():
    load("case").clear()
    assert load("case")
    with pytest.raises(ValueError, match=r"no schema is called '\.\./case'"):
        load("../case")


def assert_agreement(document):
    """The reference, the schema with the two rules across fields, and the oracle."""
    valid = not reference.breaches(document)
    by_schema = (
        INPUT.is_valid(document)
        and len(document["secretCode"]) == len(document["guessedCode"])
        and max(document["secretCode"] + document["guessedCode"]) < document["symbolCount"]
    )
    assert by_schema == is_valid("feedback", document) == valid
    if valid:
        OUTPUT.validate(answer("feedback", document))
        return
    with pytest.raises(InvalidInput) as caught:
        validate("feedback", document)
    REJECTION.validate(caught.value.rejection())
    assert caught.value.path in [path for _, path in reference.breaches(document)]


def test_they_agree_on_the_golden_and_invalid_cases():
    for case in pegcheck.cases(suite=["golden", "invalid"], **reference.CLASSIC):
        assert_agreement(case.input)


ODD = st.sampled_from([None, True, "1", [], [0], {}, -1, 0, -0.0, 1.0, 0.5, 99, 100, 101, 1e999])


@st.composite
def near_the_limits(draw):
    count = draw(st.sampled_from([1, 2, 6, 99, 100, 100.0, 101]))
    length = draw(st.sampled_from([1, 2, 4, 127, 128, 0, 129]))
    secret, guess = [int(count) - 1] * length, [0] * draw(st.sampled_from([length] * 3 + [1, 128]))
    document = reference.document(secret, guess, count)
    for holder in draw(st.lists(st.sampled_from([0, 1, 2]), max_size=2)):
        if holder == 2:
            document[draw(st.sampled_from([*reference.FIELDS, "other"]))] = draw(ODD)
        elif code := (secret, guess)[holder]:
            code[draw(st.integers(0, len(code) - 1))] = draw(ODD)
    return document


@pytest.mark.slow
@given(near_the_limits())
@settings(max_examples=300)
def test_they_agree_near_the_limits(document):
    assert_agreement(document)
