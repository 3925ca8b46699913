"""A rejection names the rule, the field and the value."""

import pickle

import pytest

from pegcheck_oracle import InvalidInput, answer, validate
from pegcheck_oracle._rules import is_valid
from pegcheck_oracle._validation import Schema, check_schema
from support.feedback_reference import document

GOOD = document([0, 1], [1, 2], 6)
COLORS = {"secret": ["a"], "guess": ["a"], "possibleColors": ["a", "b"], "allowRepetition": False}
BOARD = {"codeLength": 2, "symbolCount": 3, "allowRepetition": False}
GAME = BOARD | {"secretCode": [0, 1], "guesses": [], "maxGuesses": 1, "scoring": "turns"}
SOLVER = BOARD | {"history": [], "strategy": "entropy"}
GOOD_INPUTS = {"feedback": GOOD, "colors": COLORS, "game": GAME, "solver": SOLVER}
BELOW_SIX = "it must be below symbolCount, which is 6"


def history(black, white):
    return [{"guessedCode": [0, 1], "blackExactPegs": black, "whiteMisplacedPegs": white}]


# What is changed in a valid input, the code, and the message, which opens with the path.
REJECTIONS = {
    "feedback": [
        ({"a/b~": 1}, "extra-field", "/a~1b~0 is 1, but there is no such field"),
        ({"secretCode": "01"}, "not-an-array", '/secretCode is "01", but it must be an array'),
        (
            {"symbolCount": True},
            "not-an-integer",
            "/symbolCount is true, but it must be an integer",
        ),
        ({"symbolCount": 0}, "out-of-range", "/symbolCount is 0, but it must be at least 1"),
        ({"symbolCount": 101}, "out-of-range", "/symbolCount is 101, but it must be at most 100"),
        ({"secretCode": []}, "too-short", "/secretCode is [], but its length must be at least 1"),
        (
            {"guessedCode": [1]},
            "wrong-length",
            "/guessedCode is [1], but its length must be 2, not 1",
        ),
        ({"secretCode": [0, 6]}, "symbol-out-of-range", f"/secretCode/1 is 6, but {BELOW_SIX}"),
        ({"guessedCode": [7, 0]}, "symbol-out-of-range", f"/guessedCode/0 is 7, but {BELOW_SIX}"),
        (
            {"secretCode": [-1, 0]},
            "symbol-out-of-range",
            "/secretCode/0 is -1, but it must be at least 0",
        ),
        (
            {"secretCode": [0] * 129},
            "too-long",
            f"/secretCode is [{'0, ' * 18}0,..., but its length must be at most 128, not 129",
        ),
    ],
    "colors": [
        ({"secret": [1]}, "not-a-string", "/secret/0 is 1, but it must be a string"),
        (
            {"allowRepetition": 0},
            "not-a-boolean",
            "/allowRepetition is 0, but it must be a boolean",
        ),
        (
            {"guess": ["c"]},
            "unknown-color",
            '/guess/0 is "c", but it must be one of possibleColors',
        ),
        (
            {"possibleColors": ["a", "a"]},
            "duplicate-entry",
            '/possibleColors is ["a", "a"], but its entries must differ',
        ),
        (
            {"secret": ["a" * 129]},
            "too-long",
            f'/secret/0 is "{"a" * 56}..., but its length must be at most 128, not 129',
        ),
    ],
    "game": [
        (
            {"secretCode": [1, 1]},
            "repeated-symbol",
            "/secretCode/1 is 1, but it came before and allowRepetition is false",
        ),
        (
            {"scoring": "x"},
            "unknown-value",
            '/scoring is "x", but it must be one of: "turns", "slagalica", "skill"',
        ),
        ({"scoring": "skill"}, "wrong-max-guesses", "/maxGuesses is 1, but skill scoring needs 6"),
        (
            {"guesses": [[1, 0], [2, 0]]},
            "too-many-guesses",
            "/guesses/1 is [2, 0], but maxGuesses is 1",
        ),
        (
            {"guesses": [[0, 1], [2, 0], [1, 2]], "maxGuesses": 3},
            "guess-after-win",
            "/guesses/1 is [2, 0], but the guess before it won the game",
        ),
        (
            {"symbolCount": 1},
            "too-few-symbols",
            "/symbolCount is 1, but without repetition it must be at least codeLength, which is 2",
        ),
    ],
    "solver": [
        (
            {"history": history(2, 0)},
            "already-won",
            "/history/0/blackExactPegs is 2, but a won game has no next guess",
        ),
    ],
}


def rejection(contract, value):
    assert is_valid(contract, value) is False
    with pytest.raises(InvalidInput) as caught:
        validate(contract, value)
    assert str(caught.value) == caught.value.message
    (error,) = caught.value.rejection().items()
    assert error == ("error", vars(caught.value))
    return caught.value.code, caught.value.path, caught.value.message


@pytest.mark.parametrize(
    ("contract", "change", "code", "message"),
    [(contract, *row) for contract, rows in REJECTIONS.items() for row in rows],
)
def test_the_words_of_a_rejection(contract, change, code, message):
    assert is_valid(contract, GOOD_INPUTS[contract]) is True
    found = rejection(contract, GOOD_INPUTS[contract] | change)
    assert found == (code, message.split()[0], message)


def test_the_words_for_a_whole_document_and_for_a_missing_field():
    message = "the document is [], but it must be an object"
    assert rejection("feedback", []) == ("not-an-object", "", message)
    missing = ("missing-field", "/guessedCode", "/guessedCode is missing")
    assert rejection("feedback", {"secretCode": [0], "symbolCount": 1}) == missing


def test_the_words_for_a_board_and_for_a_history():
    message = "codeLength 3 and symbolCount 40 give 59,280 codes, but the limit is 46,656"
    found = rejection("solver", SOLVER | {"codeLength": 3, "symbolCount": 40})
    assert found == ("board-too-large", "", message)
    *found, message = rejection("solver", SOLVER | {"history": history(1, 1)})
    assert found == ["no-candidates", "/history"]
    assert message.startswith("/history is [{") and message.endswith(", but no code fits it")
    message = "/history/0 has 1 black and 2 white pegs, but together they must be at most"
    found = rejection("solver", SOLVER | {"history": history(1, 2)})
    assert found == ("too-many-pegs", "/history/0", f"{message} codeLength, which is 2")


@pytest.mark.parametrize(("length", "shown"), [(58, "x" * 58 + '"'), (59, "x" * 56 + "...")])
def test_a_value_is_cut_to_sixty_characters(length, shown):
    assert f' is "{shown}, but' in rejection("feedback", "x" * length)[2]


@pytest.mark.parametrize(
    ("value", "shown"), [({1}, '"{1}"'), ("\ud800", '"\\ud800"'), ({(1, 2): 3}, "{}")], ids=ascii
)
def test_a_python_value_that_is_not_json_is_rejected_too(value, shown):
    message = f"/symbolCount is {shown}, but it must be an integer"
    assert rejection("feedback", GOOD | {"symbolCount": value})[2] == message


def test_what_the_fast_validator_cannot_read_may_still_be_valid():
    lone = {"secret": ["\ud800"], "possibleColors": ["a", "\ud800"]}
    assert is_valid("colors", COLORS | lone)
    assert answer("colors", COLORS | lone) == {"correct": 0, "misplaced": 0}


def test_a_whole_float_is_an_integer_and_a_tuple_is_an_array():
    board = {"codeLength": 2.0, "symbolCount": 3.0, "allowRepetition": False}
    game = GAME | board | {"secretCode": (0.0, 1), "guesses": ([0, 1.0],), "maxGuesses": 1.0}
    assert is_valid("game", game)
    assert answer("game", game)["status"] == "won"
    assert "is 6, but" in rejection("feedback", GOOD | {"secretCode": [0, 6.0]})[2]


def test_the_words_for_rules_that_only_outputs_and_files_have():
    with pytest.raises(InvalidInput, match=r'^/score is "1", but it must be an integer$'):
        check_schema("game/output", {"status": "won", "feedback": [], "score": "1"})
    with pytest.raises(InvalidInput, match=r"^the document is 2, but it must be one of: 1$"):
        Schema({"const": 1}).check(2)


def test_a_rejection_can_cross_to_another_process():
    error = pickle.loads(pickle.dumps(InvalidInput(code="code", path="/path", message="message")))
    assert error.args == (error.code, error.path, error.message) == ("code", "/path", "message")


def test_an_unknown_contract_is_no_rejection():
    with pytest.raises(ValueError, match=r"^no contract is called 'x': use feedback, colors, c"):
        validate("x", GOOD)


def test_a_lone_surrogate_is_text_like_any_other():
    odd = "\ud800"
    colors = {"secret": [odd], "guess": [odd], "possibleColors": [odd], "allowRepetition": True}
    assert answer("colors", colors) == {"correct": 1, "misplaced": 0}
    assert not is_valid("feedback", document([0], [0], 1) | {odd: 1})
    assert not is_valid("feedback", document(odd, [0], 1))
