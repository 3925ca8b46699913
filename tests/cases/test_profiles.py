"""Whatever the profile, cases are what they claim to be, and valid ones lie inside it."""

import json

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import pegcheck
from pegcheck._cases.suites import liveness_inputs
from pegcheck_oracle import answer
from pegcheck_oracle._rules import is_valid
from support import resolve
from support.plain_variants import CONTRACTS

PINS = {
    "game": {"scoring": ["turns", "slagalica", "skill"]},
    "solver": {"strategy": ["any", "simple", "worst-case", "entropy"]},
}


def spans(*values):
    return st.lists(st.sampled_from(values), min_size=1, max_size=2).map(lambda v: (min(v), max(v)))


@st.composite
def profiles(draw, contract):
    longest, most = (12, 128) if contract == "colors" else (10, 100)
    pins = {"allowRepetition": [True, False], **PINS.get(contract, {})}
    return {
        "contract": contract,
        "length": draw(spans(1, 2, 3, 4, 5, 7, longest)),
        "symbols": draw(spans(1, 2, 3, 4, 6, 11, most)),
        "repeats": draw(st.sampled_from(["both", "both", "none"])),
        "set": draw(
            st.fixed_dictionaries({}, optional={k: st.sampled_from(v) for k, v in pins.items()})
        ),
    }


def inside(options, document):
    if options["contract"] == "colors":
        length, symbols = len(document["secret"]), len(document["possibleColors"])
    else:
        length, symbols = document["codeLength"], document["symbolCount"]
    return (
        options["length"][0] <= length <= options["length"][1]
        and options["symbols"][0] <= symbols <= options["symbols"][1]
        and not (options["repeats"] == "none" and document["allowRepetition"])
        and all(document[field] == value for field, value in options["set"].items())
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", CONTRACTS)
@settings(max_examples=8)
@given(data=st.data())
def test_cases_keep_to_the_profile(name, data):
    options = data.draw(profiles(name))
    try:
        contract, profile = resolve(options)
    except pegcheck.UsageError:
        reject()
    cases = [*pegcheck.cases(**options), *liveness_inputs(contract, profile)]
    assert {case.valid for case in cases} == {True, False}
    for case in cases:
        assert is_valid(name, json.loads(case.line)) == case.valid, case.line
        assert not case.valid or inside(options, case.input), case.line
    # Shrinking must be able to size and place whatever it is offered.
    for case in [case for case in cases if case.valid][-2:]:
        for document in contract.smaller(case.input, profile):
            contract.size(document)
            contract.admits(profile, document)


@pytest.mark.parametrize("name", ["solver", "secret"])
@pytest.mark.parametrize(
    ("length", "symbols", "repeats"),
    [
        ((1, 1), (1, 1), "both"),
        ((2, 2), (1, 3), "none"),
        ((7, 10), (1, 2), "both"),
        ((1, 1), (9, 9), "both"),
    ],
)
def test_trials_keep_to_the_profile(name, length, symbols, repeats):
    options = {
        "contract": name,
        "length": length,
        "symbols": symbols,
        "repeats": repeats,
        "set": {},
    }
    asked = []

    def target(document):
        asked.append(document)
        return answer(name, document)

    more = {"draws": 100} if name == "secret" else {}
    run = pegcheck.check(target, validation=False, **options, **more)
    assert run.verdict == "pass"
    assert run.tables[0].rows
    assert all(inside(options, document) for document in asked)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            {"contract": "candidates", "length": 9, "symbols": 9, "set": "allowRepetition=true"},
            "more than 16,777,216",
        ),
        (
            {"contract": "game", "length": 5, "symbols": 4, "repeats": "none"},
            "as many symbols as positions",
        ),
        ({"contract": "colors", "repeats": "guess"}, "has no meaning for colors"),
        (
            {"contract": "solver", "length": 6, "symbols": 10, "set": "strategy=entropy"},
            "up to 46,656 codes",
        ),
        ({"contract": "secret", "repeats": "none", "set": "allowRepetition=true"}, "contradicts"),
        ({"contract": "game", "set": "scoring=skil"}, "did you mean 'skill'"),
    ],
)
def test_an_empty_profile_is_refused(options, message):
    with pytest.raises(pegcheck.UsageError, match=message):
        pegcheck.cases(**options)
