"""The golden file of `feedback` is right, by a scorer that is not the oracle and by the oracle."""

import json
import re
from functools import cache
from importlib.resources import files
from itertools import product

import pytest

import pegcheck_oracle
from support.feedback_reference import (
    CLASSIC,
    REPORTED,
    answer,
    breaches,
    cases,
    document,
    valid_inputs,
)
from support.subtle_scorers import CATALOGUE

GOLDEN = files("pegcheck._contracts.feedback") / "golden.jsonl"
RECORDS = {r["id"]: r for r in map(json.loads, GOLDEN.read_bytes().splitlines())}
CODE_OF_RULE = {
    "high": "symbol-out-of-range",
    "integer": "not-an-integer",
    "unequal": "wrong-length",
    "missing": "missing-field",
    "extra": "extra-field",
}


@pytest.mark.parametrize("name", [name for name, r in RECORDS.items() if "output" in r])
def test_a_recorded_answer_is_right_and_so_are_the_faults_it_exposes(name):
    record = RECORDS[name]
    given, output = record["input"], record["output"]
    assert not breaches(given)
    assert output == answer(given) == pegcheck_oracle.answer("feedback", given)
    assert record["exposes"] == [fault for fault, m in CATALOGUE.items() if m(given) != output]


@pytest.mark.parametrize("name", [name for name, r in RECORDS.items() if "error" in r])
def test_a_recorded_error_is_the_one_breach_and_the_oracles(name):
    record = RECORDS[name]
    ((rule, path),) = breaches(record["input"])
    assert record["error"] == {"code": CODE_OF_RULE[rule], "path": path}
    with pytest.raises(pegcheck_oracle.InvalidInput) as caught:
        pegcheck_oracle.validate("feedback", record["input"])
    assert {"code": caught.value.code, "path": caught.value.path} == record["error"]
    assert "output" in RECORDS[record["from"]]


def test_every_record_is_a_named_and_explained_case():
    golden = cases(suite="golden")
    assert len(golden) == len(GOLDEN.read_bytes().splitlines())
    for case, (name, record) in zip(golden, RECORDS.items(), strict=True):
        assert re.fullmatch(r"golden/[a-z]+(-[a-z]+)*", name)
        assert (case.id, case.input, case.output) == (name, record["input"], record.get("output"))
        assert case.description.endswith(".")


def test_the_example_and_the_reported_inputs_are_there():
    inputs = [record["input"] for record in RECORDS.values()]
    for secret, guess, count, *_ in [("1123", "1211", 6), *REPORTED]:
        assert document([*map(int, secret)], [*map(int, guess)], count) in inputs


@pytest.mark.parametrize("options", [{}, CLASSIC], ids=str)
def test_the_golden_cases_alone_expose_every_catalogued_fault(options):
    golden = cases(suite="golden", **options)
    assert {name for case in golden for name in case.exposes} == set(CATALOGUE)


@cache
def faults_that_can_show(repeats, counts_only, spare_symbol):
    """By every pattern of four pegs. Without a spare symbol, codes use just four."""
    profile = {"length": 4, "symbols": 8 if spare_symbol else 4, "repeats": repeats}
    inputs = valid_inputs(suite="patterns", **profile)
    return {name for name in CATALOGUE if is_exposed(name, inputs, counts_only)}


def is_exposed(fault, inputs, counts_only):
    judged = slice(2 if counts_only else 3)
    outputs = ((CATALOGUE[fault](given), answer(given)) for given in inputs)
    return any([*one.values()][judged] != [*other.values()][judged] for one, other in outputs)


@pytest.mark.slow
@pytest.mark.parametrize("counts_only", [False, True])
@pytest.mark.parametrize("repeats", ["both", "guess", "secret", "none"])
def test_every_common_board_has_cases_for_each_fault_that_it_can_show(repeats, counts_only):
    for length, symbols in product((4, 5, 6), (6, 7, 8, 9, 10, 26)):
        golden = cases(suite="golden", length=length, symbols=symbols, repeats=repeats)
        inputs = [case.input for case in golden if case.valid]
        assert len({case.id for case in golden}) == len(golden)
        assert all(case.description.endswith(".") for case in golden)
        assert not any(map(breaches, inputs))
        for fault in faults_that_can_show(repeats, counts_only, symbols > length):
            assert is_exposed(fault, inputs, counts_only), (length, symbols, fault)
