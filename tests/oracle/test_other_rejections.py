"""The oracle's rejections for every contract but `feedback`: code, path and message."""

import tracemalloc

import pytest

from pegcheck_oracle import InvalidInput, answer, validate
from support import plain_contracts as plain
from support.documents import FAIR, VALID, board, turn

REPEATED = "but it came before and allowRepetition is false"
TOO_HIGH = "is 3, but it must be below symbolCount, which is 3"

# A change to the valid input; then the code, and the message, which starts with the path.
ON_A_BOARD = [
    ({"codeLength": 0}, "out-of-range", "/codeLength is 0, but it must be at least 1"),
    ({"codeLength": 11}, "out-of-range", "/codeLength is 11, but it must be at most 10"),
    ({"codeLength": 2.5}, "not-an-integer", "/codeLength is 2.5, but it must be an integer"),
    ({"symbolCount": 0}, "out-of-range", "/symbolCount is 0, but it must be at least 1"),
    ({"symbolCount": 101}, "out-of-range", "/symbolCount is 101, but it must be at most 100"),
    ({"allowRepetition": 0}, "not-a-boolean", "/allowRepetition is 0, but it must be a boolean"),
    ({"extra": 1}, "extra-field", "/extra is 1, but there is no such field"),
    (
        {"symbolCount": 1},
        "too-few-symbols",
        "/symbolCount is 1, but without repetition it must be at least codeLength, which is 2",
    ),
]
IN_A_TURN = [
    (turn([0], 0, 0), "wrong-length", "/guessedCode is [0], but its length must be 2, not 1"),
    (turn([0, 3], 0, 0), "symbol-out-of-range", f"/guessedCode/1 {TOO_HIGH}"),
    (turn([-1, 0], 0, 0), "symbol-out-of-range", "/guessedCode/0 is -1, but it must be at least 0"),
    (turn([2, 2], 0, 0), "repeated-symbol", f"/guessedCode/1 is 2, {REPEATED}"),
    (turn([0, 1], -1, 0), "out-of-range", "/blackExactPegs is -1, but it must be at least 0"),
    (turn([0, 1], 0, -1), "out-of-range", "/whiteMisplacedPegs is -1, but it must be at least 0"),
    (
        {"guessedCode": [0, 1], "blackExactPegs": 1},
        "missing-field",
        "/whiteMisplacedPegs is missing",
    ),
    (FAIR | {"x": 1}, "extra-field", "/x is 1, but there is no such field"),
    (
        turn([0, 1], 1, 2),
        "too-many-pegs",
        " has 1 black and 2 white pegs, but together they must be at most codeLength, which is 2",
    ),
]
IN_A_HISTORY = [({"history": [FAIR, t]}, code, f"/history/1{end}") for t, code, end in IN_A_TURN]
IN_COLORS = [
    ({"guess": ["a"]}, "wrong-length", '/guess is ["a"], but its length must be 2, not 1'),
    ({"secret": []}, "too-short", "/secret is [], but its length must be at least 1"),
    ({"secret": ["a", 1]}, "not-a-string", "/secret/1 is 1, but it must be a string"),
    ({"secret": ["a", "a"]}, "repeated-symbol", f'/secret/1 is "a", {REPEATED}'),
    ({"guess": ["c", "c"]}, "repeated-symbol", f'/guess/1 is "c", {REPEATED}'),
    (
        {"secret": ["A", "b"]},
        "unknown-color",
        '/secret/0 is "A", but it must be one of possibleColors',
    ),
    ({"guess": ["a", ""]}, "unknown-color", '/guess/1 is "", but it must be one of possibleColors'),
    (
        {"possibleColors": ["a", "b", "c", "a"]},
        "duplicate-entry",
        '/possibleColors is ["a", "b", "c", "a"], but its entries must differ',
    ),
]
IN_A_GAME = [
    ({"secretCode": [0, 3]}, "symbol-out-of-range", f"/secretCode/1 {TOO_HIGH}"),
    ({"guesses": [[1, 0], [1, 1]]}, "repeated-symbol", f"/guesses/1/1 is 1, {REPEATED}"),
    ({"maxGuesses": 5}, "wrong-max-guesses", "/maxGuesses is 5, but skill scoring needs 6"),
    ({"maxGuesses": 33}, "out-of-range", "/maxGuesses is 33, but it must be at most 32"),
    ({"maxGuesses": 0}, "out-of-range", "/maxGuesses is 0, but it must be at least 1"),
    (
        {"maxGuesses": 7, "scoring": "slagalica"},
        "wrong-max-guesses",
        "/maxGuesses is 7, but slagalica scoring needs 6",
    ),
    (
        {"scoring": "Skill"},
        "unknown-value",
        '/scoring is "Skill", but it must be one of: "turns", "slagalica", "skill"',
    ),
    (
        {"guesses": [[1, 0]] * 6 + [[0, 1]]},
        "too-many-guesses",
        "/guesses/6 is [0, 1], but maxGuesses is 6",
    ),
    (
        {"guesses": [[1, 0], [0, 1], [2, 1]]},
        "guess-after-win",
        "/guesses/2 is [2, 1], but the guess before it won the game",
    ),
]
FOR_A_SOLVER = [
    (
        {"history": [FAIR, turn([0, 2], 2, 0)]},
        "already-won",
        "/history/1/blackExactPegs is 2, but a won game has no next guess",
    ),
    (
        {"history": [turn([0, 1], 1, 1)]},
        "no-candidates",
        '/history is [{"guessedCode": [0, 1], "blackExactPegs": 1, "whiteMispl...,'
        " but no code fits it",
    ),
]
REJECTIONS = {
    "colors": IN_COLORS,
    "candidates": ON_A_BOARD + IN_A_HISTORY,
    "game": ON_A_BOARD + IN_A_GAME,
    "solver": ON_A_BOARD + IN_A_HISTORY + FOR_A_SOLVER,
    "secret": ON_A_BOARD,
}


def rejection(contract, document):
    with pytest.raises(InvalidInput) as caught:
        answer(contract, document)
    return caught.value.rejection()["error"]


@pytest.mark.parametrize(
    ("contract", "change", "code", "message"),
    [(contract, *row) for contract, rows in REJECTIONS.items() for row in rows],
)
def test_a_rejection_names_the_rule_the_field_and_the_value(contract, change, code, message):
    error = rejection(contract, VALID[contract] | change)
    assert error == {"code": code, "path": message.split()[0], "message": message}
    with pytest.raises(plain.Invalid):
        getattr(plain, contract)(VALID[contract] | change)


@pytest.mark.parametrize("contract", VALID)
def test_every_field_is_required(contract):
    validate(contract, VALID[contract])
    for field in VALID[contract]:
        error = rejection(contract, {k: v for k, v in VALID[contract].items() if k != field})
        assert (error["code"], error["path"]) == ("missing-field", f"/{field}")


def on(contract, *shape, **more):
    emptied = {"history": [], "guesses": [], "secretCode": list(range(shape[0]))}
    kept = {field: value for field, value in emptied.items() if field in VALID[contract]}
    return VALID[contract] | board(*shape) | kept | more


@pytest.mark.parametrize("contract", ["candidates", "game", "secret"])
def test_the_largest_boards_are_valid(contract):
    for shape in [(8, 8), (4, 64), (4, 65, False), (10, 10, False), (1, 100)]:
        validate(contract, on(contract, *shape))


def test_named_strategies_stop_at_46656_codes():
    for strategy in plain.RATINGS:
        validate("solver", on("solver", 6, 6, strategy=strategy))
        assert rejection("solver", on("solver", 3, 37, strategy=strategy)) == {
            "code": "board-too-large",
            "path": "",
            "message": "codeLength 3 and symbolCount 37 give 50,653 codes, but the limit is 46,656",
        }
    for strategy in ("any", "simple"):
        validate("solver", on("solver", 3, 37, strategy=strategy))


def test_the_longest_lists_are_valid():
    validate("candidates", VALID["candidates"] | {"history": [FAIR] * 32})
    longest = {"guesses": [[1, 0]] * 32, "maxGuesses": 32, "scoring": "turns"}
    validate("game", VALID["game"] | longest)
    names = [f"{n:0128}" for n in range(128)]
    validate(
        "colors", VALID["colors"] | dict.fromkeys(("secret", "guess", "possibleColors"), names)
    )
    for palette in ([*names, "x"], ["x" * 129]):
        assert (
            rejection("colors", VALID["colors"] | {"possibleColors": palette})["code"] == "too-long"
        )


@pytest.mark.parametrize(
    ("contract", "document", "code"),
    [
        *(
            (contract, on(contract, *shape), "board-too-large")
            for contract in ("candidates", "game", "solver", "secret")
            for shape in [(4, 65), (4, 66, False), (9, 7), (10, 100)]
        ),
        ("solver", on("solver", 7, 8), "board-too-large"),
        ("candidates", on("candidates", 7, 9, history=[turn([0] * 7, 0, 0)] * 33), "too-long"),
        ("solver", on("solver", 7, 9, history=[turn([0] * 7, 0, 0)] * 33), "too-long"),
        ("game", on("game", 7, 9, guesses=[[0] * 7] * 33), "too-long"),
    ],
)
def test_what_is_oversized_is_refused_before_any_codes_are_listed(contract, document, code):
    rejection(contract, {})  # So that imports are not counted.
    tracemalloc.start()
    try:
        assert rejection(contract, document)["code"] == code
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()
