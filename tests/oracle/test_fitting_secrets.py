"""The secrets that fit a transcript, worked out from the rule on a board of four codes."""

import pytest

from pegcheck_oracle import InvalidInput, fitting_secrets

BOARD = {"codeLength": 2, "symbolCount": 2, "allowRepetition": True, "history": []}


def counts(guess, black, white):
    return {"guessedCode": guess, "blackExactPegs": black, "whiteMisplacedPegs": white}


def marks(guess, *given):
    return {"guessedCode": guess, "perPositionFeedback": list(given)}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, [[0, 0], [0, 1], [1, 0], [1, 1]]),
        ({"allowRepetition": False}, [[0, 1], [1, 0]]),
        ({"secretCode": [1, 1]}, [[1, 1]]),
        ({"secretCode": [1, 1], "history": [counts([0, 0], 1, 0)]}, []),
        ({"history": [marks([0, 0], 0, 2)]}, [[1, 0]]),
        ({"history": [counts([0, 0], 1, 0)]}, [[0, 1], [1, 0]]),
        ({"history": [counts([0, 0], 1, 0), counts([0, 1], 0, 2)]}, [[1, 0]]),
        ({"history": [counts([0, 1], 0, 1)]}, []),
        ({"history": [counts([0, 0], 2, 0) | marks([0, 0], 0, 2)]}, []),
    ],
)
def test_the_secrets_that_fit(change, expected):
    assert list(fitting_secrets(BOARD | change)) == expected


@pytest.mark.parametrize(
    ("change", "code", "path"),
    [
        ({"history": [{"guessedCode": [0, 0]}]}, "missing-field", "/history/0/blackExactPegs"),
        (
            {"history": [marks([0, 0], 2, 0) | {"blackExactPegs": 1}]},
            "missing-field",
            "/history/0/whiteMisplacedPegs",
        ),
        ({"history": [counts([0], 0, 0)]}, "wrong-length", "/history/0/guessedCode"),
        ({"history": [marks([0, 0], 0)]}, "wrong-length", "/history/0/perPositionFeedback"),
        ({"history": [marks([0, 2], 0, 0)]}, "symbol-out-of-range", "/history/0/guessedCode/1"),
        ({"secretCode": [0]}, "wrong-length", "/secretCode"),
        ({"codeLength": 10, "symbolCount": 10}, "board-too-large", ""),
    ],
)
def test_an_invalid_transcript_is_rejected_before_the_first_secret(change, code, path):
    with pytest.raises(InvalidInput) as caught:
        fitting_secrets(BOARD | change)
    assert (caught.value.code, caught.value.path) == (code, path)
