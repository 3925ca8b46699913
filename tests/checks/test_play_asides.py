"""What a game shows beside its new reply, and what its replies leave open."""

import random

import pytest

import pegcheck
from pegcheck._files.words import common_words
from pegcheck._notation.words import count_of_absent
from pegcheck_oracle import feedback
from support.games import right

pytestmark = pytest.mark.slow


def played(draw, **options):
    """A right scorer, whose screen `draw` makes from the guesses so far and their counts."""

    def start(secret):
        rows = []

        def answer(guess):
            code = [int(symbol) for symbol in guess]
            rows.append(("".join(map(str, code)), *right([int(s) for s in secret], code)))
            return draw(rows) + "\nYou win!" * (rows[-1][1] == 4)

        return answer

    return pegcheck.play(start, games=8, **options)


def board(rows):
    return "\n".join(f"{guess}: {black} black, {white} white" for guess, black, white in rows)


def board_of_one_reply(rows):
    return board((guess, *rows[-1][1:]) for guess, _, _ in rows)


def with_third(third):
    def draw(rows):
        _, black, white = rows[-1]
        return f"{black} exact, {white} misplaced, {third(black, white)} wrong"

    return draw


@pytest.mark.parametrize("draw", [board, with_third(lambda black, white: 4 - black - white)])
def test_right_old_rows_and_a_right_third_count_pass(draw):
    run = played(draw)
    assert (run.verdict, "which count is black" in run.unchecked) == ("pass", False)


@pytest.mark.parametrize(
    ("draw", "problem"),
    [
        (board_of_one_reply, "with another reply"),
        (with_third(lambda black, white: 4 - black), "do not add up to 4"),
    ],
)
def test_wrong_ones_pass_only_with_a_stated_reply(draw, problem):
    run = played(draw)
    assert (run.verdict, problem in run.error) == ("error", True)
    assert played(draw, reply=run.learnt["reply"]).verdict == "pass"


@pytest.mark.parametrize("shape", ["({1}, {2})", "({2}, {1})", "{2} red, {1} white"])
def test_a_pass_says_that_the_order_of_unnamed_counts_was_not_checked(shape):
    run = played(lambda rows: shape.format(*rows[-1]))
    assert (run.verdict, "which count is black" in run.unchecked) == ("pass", True)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("1 exact, 1 near, 2 wrong.", 2),
        ("Exact: 1  Near: 0  Absent: 3", 3),
        ("1 right, 2 wrong position", None),
        ("3 wrong guesses", None),
        ("Guesses wrong: 3", None),
    ],
)
def test_only_a_bare_label_counts_absent_symbols(text, count):
    assert count_of_absent(text) == count


def test_a_wordle_that_loses_tiles_on_repeats_is_not_taken_to_refuse_them():
    rng, words = random.Random(0), common_words()
    plain = [word for word in words if len(set(word)) == 5]

    def start():
        secret = rng.choice(plain)

        def guess(word):
            names = (("absent", "present", "correct")[m] for m in feedback(secret, word).marks)
            return f"{dict(zip(word, names, strict=True))}" + "\nYou win!" * (word == secret)

        return guess

    run = pegcheck.play(start, preset="wordle", games=5)
    assert (run.verdict, "repeats a letter" in run.error) == ("error", True), run.error
