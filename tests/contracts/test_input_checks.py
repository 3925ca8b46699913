"""A target that lacks any one input check is caught by the invalid suite."""

import json
import sys
from functools import cache

import pytest

import pegcheck
from support.documents import VALID
from support.plain_variants import CONTRACTS, SOURCE, edited, function

ON_BOARDS = ("candidates", "game", "solver", "secret")
WIDENED = [
    (ON_BOARDS, '["codeLength"], 1, 10)', '["codeLength"], 0, 10)'),
    (ON_BOARDS, '["codeLength"], 1, 10)', '["codeLength"], 1, 11)'),
    (ON_BOARDS, '["symbolCount"], 1, 100)', '["symbolCount"], 1, 101)'),
    (ON_BOARDS, "<= 16_777_216", "<= 18_000_000"),
    (("candidates", "solver"), '["history"], 0, 32)', '["history"], 0, 33)'),
    (("candidates", "solver", "game"), "0, symbols - 1,", "0, symbols,"),
    (("candidates", "solver", "game"), "0, symbols - 1,", "-1, symbols - 1,"),
    (("candidates",), '["blackExactPegs"], 0,', '["blackExactPegs"], -1,'),
    (("candidates",), '["whiteMisplacedPegs"], 0,', '["whiteMisplacedPegs"], -1,'),
    (("candidates",), "white <= board[0]", "white <= board[0] + 1"),
    (("game",), '["maxGuesses"], 1, 32)', '["maxGuesses"], 0, 32)'),
    (("game",), '["maxGuesses"], 1, 32)', '["maxGuesses"], 1, 33)'),
    (("game",), "len(guesses) <= limit", "len(guesses) <= limit + 1"),
    (("game",), '"skill" or limit == 6', '"skill" or limit >= 6'),
    (("game",), '"skill" or limit == 6', '"skill" or limit <= 6'),
    (("game",), "secret not in guesses[:-1]", "secret not in guesses[-2:-1]"),
    (("solver",), "<= 46_656", "<= 51_000"),
    (("colors",), '["possibleColors"], 1, 128)', '["possibleColors"], 1, 129)'),
    (("colors",), "(color)) <= 128", "(color)) <= 129"),
    (
        ("colors",),
        '1, 128), array(document["guess"], 1, 128)',
        '1, 129), array(document["guess"], 1, 129)',
    ),
    (
        ("colors",),
        '1, 128), array(document["guess"], 1, 128)',
        '0, 128), array(document["guess"], 0, 128)',
    ),
]
# Without its checks a target would really go through 100^10 codes, or work out 2^(10^9).
GUARDS = [
    (
        "return every_code(*board)",
        "return every_code(*board) if count_codes(*board) < 2000 else [()]",
    ),
    ("left + every_code(*board)", "left"),
    ("return symbols**length if", "length = min(length, 20)\n    return symbols**length if"),
]
# Checks that others imply: without one of these, the target is still right.
IMPLIED = {
    "candidates": ['"too-short"'],
    "game": ['"too-short"', '"too-long"', '"too-few-symbols"'],
    "solver": ['"too-short"', '"too-few-symbols"', '"too-many-pegs"'],
}


@cache
def invalid_inputs(contract):
    cases = pegcheck.cases(contract=contract, suite="invalid")
    return [json.loads(case.line) for case in cases]


def stops(contract, source):
    """For each invalid input, what stopped the target: a rejection, another error, or nothing."""
    for guard in GUARDS:
        source = source.replace(*guard)
    target = function(contract, source)
    for document in invalid_inputs(contract):
        try:
            target(document)
        except Exception as error:
            yield error
        else:
            yield None


def checking_lines(contract):
    """The lines of the `need` calls that a valid input goes through."""
    target, lines = function(contract, SOURCE), set()
    target.__globals__["need"] = lambda *_: lines.add(sys._getframe(1).f_lineno)
    target(VALID[contract])
    return sorted(lines)


@pytest.mark.parametrize("contract", CONTRACTS)
def test_the_right_target_rejects_every_invalid_input(contract):
    target = function(contract, SOURCE)
    for document in invalid_inputs(contract):
        with pytest.raises(target.__globals__["Invalid"]):
            target(document)


@pytest.mark.slow
@pytest.mark.parametrize("contract", CONTRACTS)
def test_each_missing_check_lets_an_invalid_input_through(contract):
    unnoticed = []
    for number in checking_lines(contract):
        lines = SOURCE.splitlines(keepends=True)
        check = lines[number - 1]
        lines[number - 1] = check.replace("need(", "need(True or ")
        if all(type(stop).__name__ == "Invalid" for stop in stops(contract, "".join(lines))):
            unnoticed.append(check.split()[-1].rstrip(")"))
    assert unnoticed == IMPLIED.get(contract, [])


@pytest.mark.parametrize(
    ("contract", "old", "new"),
    [(contract, old, new) for contracts, old, new in WIDENED for contract in contracts],
)
def test_a_bound_that_is_too_wide_gets_an_invalid_input_answered(contract, old, new):
    assert None in stops(contract, edited((old, new)))
