"""The default cases catch scorers with subtle faults."""

from collections import defaultdict
from itertools import product

import pytest

from support.feedback_reference import CLASSIC, answer, cases, valid_inputs
from support.subtle_scorers import CATALOGUE, FAMILIES, WITH_MEMORY

BOARDS = {"whole": ({}, 128, 100), "classic": (CLASSIC, 4, 6)}
BOARDS["wordle"] = ({"length": 5, "symbols": 26}, 5, 26)


def is_caught(scorer, found):
    return any((reply := scorer(case.input)) and reply != case.output for case in found)


@pytest.mark.slow
@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("family", FAMILIES)
def test_every_member_of_a_family_of_faults_is_caught(family, board):
    options, length, symbols = BOARDS[board]
    escaped = set(dict(FAMILIES[family](length, symbols)))
    for suite in ("boundary", "golden", "random", "patterns"):
        found = [case for case in cases(**options) if case.valid and case.suite == suite]
        if family not in WITH_MEMORY:  # The order is then free, and short cases are cheap.
            found.sort(key=lambda case: len(case.line))
        fresh = dict(FAMILIES[family](length, symbols))  # Each suite meets a new process.
        escaped = {name for name in escaped if not is_caught(fresh[name], found)}
    assert not escaped


@pytest.mark.parametrize(
    ("feature", "values"),
    [
        (lambda length, symbols: length, range(4, 129)),
        (lambda length, symbols: symbols, range(3, 101)),
        (lambda *board: board, list(product(range(4, 11), (*range(3, 13), 16, 26)))),
    ],
    ids=["length", "symbolCount", "board"],
)
def test_a_catalogued_fault_is_caught_in_a_code_path_for_one(feature, values):
    inputs = defaultdict(list)
    for document in reversed(valid_inputs(suite="boundary")):  # The likeliest come last.
        inputs[feature(len(document["secretCode"]), document["symbolCount"])].append(document)
    escaped = [
        (value, name)
        for value, (name, model) in product(values, CATALOGUE.items())
        if all(model(document) == answer(document) for document in inputs[value])
    ]
    assert not escaped


@pytest.mark.parametrize("board", ["whole", "classic"])
@pytest.mark.parametrize(
    "key",
    [
        lambda d: repr((d.get("secretCode"), d.get("guessedCode"))),
        lambda d: repr([d.get(name) for name in ("secretCode", "guessedCode", "symbolCount")]),
        lambda d: tuple(tuple(v) if type(v) is list else v for v in d.values()),
        lambda d: repr(d).replace("'", ""),
    ],
    ids=["the codes", "the known members", "true equals 1", "symbols as text"],
)
def test_a_cache_in_front_of_the_validation_is_caught(key, board):
    answered, hits = set(), []
    for case in cases(suite="golden", **BOARDS[board][0]):
        if case.valid:
            answered.add(key(case.input))
        elif key(case.input) in answered:
            hits.append(case.id)
    assert hits


@pytest.mark.parametrize("board", ["whole", "classic"])
@pytest.mark.parametrize(("counted", "other"), [(0, 1), (1, 0)], ids=["secret", "guess"])
def test_counts_left_behind_by_a_rejection_are_caught(counted, other, board):
    """A table that is filled while symbols are checked, and cleared only after an answer."""
    golden = cases(suite="golden", **BOARDS[board][0])
    index = [case.id for case in golden].index("golden/last-symbol-too-large")
    stale = list(golden[index].input.values())[counted][:-1]
    codes = list(golden[index + 1].input.values())
    assert set(stale) & set(codes[other]) - set(codes[counted])
