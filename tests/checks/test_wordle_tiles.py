"""A tile says more than its mark: its letter, the names of its flags, and what a legend says."""

import pytest

from support.calls import check, marks_of, outcome, write

WORDLE = {"preset": "wordle", "alphabet": "a..z", "code_as": "string"}


def scorer(tile, row=list):
    return lambda secret, guess: row(map(tile, secret, guess, marks_of(secret, guess)))


@pytest.mark.parametrize(
    ("function", "is_right"),
    [
        (scorer(lambda s, g, mark: (g.upper(), "-YG"[mark])), True),
        (scorer(lambda s, g, mark: ("_", g, g.upper())[mark], " ".join), True),
        (scorer(lambda s, g, mark: (s, "-YG"[mark])), False),
        (scorer(lambda s, g, mark: ("*" if mark == 2 else g, mark)), False),
        (scorer(lambda s, g, mark: ("_", s, g.upper())[mark], " ".join), False),
    ],
    ids=["pairs", "a text", "the secret in pairs", "crossed out", "the secret in a text"],
)
def test_the_letters_of_a_result_are_those_of_the_guess(function, is_right):
    expected = "pass" if is_right else "but not the letters that it shows"
    assert expected in outcome(check(function, **WORDLE))


def test_flags_are_held_to_their_names():
    swapped = scorer(lambda s, g, mark: {"in_word": mark == 2, "in_position": mark == 1})
    assert check(swapped, **WORDLE).verdict == "fail"


@pytest.mark.slow
def test_brackets_are_held_to_the_legend():
    source = """
        RULE
        print("[ ] = correct position, ( ) = wrong position")

        def show(secret, guess):
            tiles = zip(guess, marks_of(secret, guess))
            return " ".join(("%s", "[%s]", "(%s)")[mark] % letter for letter, mark in tiles)
    """
    write("wordle.py", source)
    assert check("wordle.py:show", **WORDLE).verdict == "fail"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("passed", "verdict"), [("secret, guess", "pass"), ("guess, secret", "error")]
)
def test_a_scorer_is_judged_with_the_codes_as_its_game_passes_them(passed, verdict):
    source = f"""
        def score(secret, guess):
            left = [s for s, g in zip(secret, guess) if s != g]
            row = ["green" if s == g else "grey" for s, g in zip(secret, guess)]
            for place, letter in enumerate(guess):
                if row[place] == "grey" and letter in left:
                    row[place] = "yellow"
                    left.remove(letter)
            return row

        def turn(window, secret):
            guess = window.word
            window.paint(score({passed}))
    """
    write("wordle.py", source)
    assert check("wordle.py", preset="wordle").verdict == verdict
