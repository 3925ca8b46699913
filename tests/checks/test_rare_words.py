"""Faults of a Wordle that need a rare secret or guess, and keys that are tinted from the start."""

import random
from string import ascii_lowercase

import pytest

import pegcheck
from pegcheck._files.words import common_words
from pegcheck._languages.word_lists import word_lists
from pegcheck._targets.page.palette import Palette
from pegcheck._targets.page.sight import TileColors
from pegcheck_oracle import feedback

WORDS = common_words()
WHEAT, DIMMED_WHEAT, BLACK = (245, 222, 179), (170, 150, 105), (0, 0, 0)
GREY, YELLOW, GREEN = (120, 124, 126), (201, 180, 88), (106, 170, 100)


@pytest.mark.slow
def test_a_fault_that_strikes_one_misplaced_letter_is_found():
    rng = random.Random(0)

    def start():
        secret, rows = rng.choice(WORDS), []

        def guess(word):
            if len(rows) == 6 or secret in rows:
                return "Game over"
            if word not in WORDS:
                return "Not in the word list."
            rows.append(word)
            tiles = zip(word, feedback(secret, word).marks, strict=True)
            row = "".join("-" if tile == ("m", 1) else "-YG"[tile[1]] for tile in tiles)
            return row + "\nYou win!" * (word == secret)

        return guess

    assert pegcheck.play(start, preset="wordle").verdict == "fail"


def test_an_answer_of_another_length_is_kept_apart(tmp_path):
    fruit = ["apple", "grape", "lemon", "mango", "peach", "berry", "melon", "olive", "orange"]
    (tmp_path / "game.py").write_text(f"WORDS = {fruit}")
    found = word_lists(tmp_path)
    assert (found.answers, found.misfits) == (tuple(fruit[:-1]), ("orange",))


@pytest.mark.parametrize(
    ("fill", "marks"),
    [(GREEN, {"a": 2}), (YELLOW, {"a": 1}), (GREY, {"a": 0}), (DIMMED_WHEAT, None)],
)
def test_a_tinted_key_is_read_only_in_the_colour_of_a_tile(fill, marks):
    palette = Palette(None)
    palette.keep([GREY, YELLOW, GREEN])
    first = dict.fromkeys(ascii_lowercase, TileColors(WHEAT, BLACK, BLACK, False))
    now = first | {"a": TileColors(fill, BLACK, BLACK, False)}
    assert palette.keyboard(first, now, {"a"}) == marks
