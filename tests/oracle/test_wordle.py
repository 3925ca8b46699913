"""The keyboard and hard mode, on games that were worked by hand."""

from itertools import product

import pytest

from pegcheck_oracle import ExactLetterMoved, LetterMissing, feedback, hard_mode_violation, keyboard


def rows(text):
    pairs = (row.split("=") for row in text.split())
    return [(guess, ["-YG".index(mark) for mark in marks]) for guess, marks in pairs]


def test_a_key_shows_the_best_mark_within_a_row():
    assert keyboard(rows("geese=-GY--")) == {"g": 0, "e": 2, "s": 0}


def test_a_key_rises_and_never_falls():
    keys = keyboard(rows("crane=--G-- about=Y---Y stamp=-YG-Y"))
    assert (keys["a"], keys["t"], keys["c"]) == (2, 1, 0)
    assert keyboard(rows("about=Y---Y plant=GGGGG"))["t"] == 2


def test_a_letter_that_was_not_guessed_has_no_mark():
    assert keyboard([]) == {}
    assert "z" not in keyboard(rows("crane=--G--"))


@pytest.mark.parametrize(
    ("played", "guess", "violation"),
    [
        ("", "crane", None),
        ("crane=--G--", "about", ExactLetterMoved(0, "a", 2)),
        ("crane=-Y---", "about", LetterMissing(0, "r", 1)),
        ("geese=-GY--", "metal", LetterMissing(0, "e", 2)),
        ("geese=-GY--", "rebel", None),
        ("crane=-Y---", "crane", None),  # Absent letters again, and a misplaced one in its place.
        ("crane=----Y hotel=---GG", "metal", ExactLetterMoved(1, "e", 3)),
        ("crane=----Y moist=-----", "vapid", LetterMissing(0, "e", 1)),  # Not only the last row.
        ("crane=----Y ethos=Y----", "medal", None),  # The copies of two rows do not add up.
    ],
)
def test_hard_mode(played, guess, violation):
    assert hard_mode_violation(rows(played), guess) == violation


def test_the_secret_is_always_legal():
    codes = list(product(range(3), repeat=3))
    for secret in codes:
        played = [(guess, feedback(secret, guess).marks) for guess in codes]
        assert hard_mode_violation(played, secret) is None


def test_rows_of_another_length_are_refused():
    with pytest.raises(ValueError, match="shorter"):
        keyboard(rows("crane=--G"))
    with pytest.raises(ValueError, match="shorter"):
        hard_mode_violation(rows("crane=--G--"), "cra")
