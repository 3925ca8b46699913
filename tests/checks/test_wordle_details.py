"""Details that decide the verdict on a Wordle: rare words, unusual colours and marks."""

import random
import subprocess
import sys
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


def test_a_stated_result_may_mix_colour_codes_and_names():
    palette = Palette("marks:#f5793a,#85c0f9,grey")
    names = map(palette.name, [(245, 121, 58), (133, 192, 249), GREY, GREEN])
    assert list(names) == ["#f5793a", "#85c0f9", "grey", "#6aaa64"]


def test_prose_is_no_list_of_words(tmp_path):
    (tmp_path / "LICENSE").write_text(
        " ".join(f"{word} of the {word}s or to {word}ing" for word in WORDS[:400])
    )
    assert word_lists(tmp_path).answers == ()


RIGHT_MARKS = """
def marks(secret, guess):
    left = [s for s, g in zip(secret, guess) if s != g]
    row = [2 * (s == g) for s, g in zip(secret, guess)]
    for place, letter in enumerate(guess):
        if not row[place] and letter in left:
            row[place] = 1
            left.remove(letter)
    return row
"""
GAME = """
import sys
WORDS = ["apple", "grape", "lemon", "mango", "peach", "berry", "melon", "olive", "guava"]
for turn in range(6):
    guess = input("Wordle. Your guess: ")
    tiles = zip(guess, marks(sys.argv[1], guess))
    print(*(f"\\033[{(0, MISPLACED, 32)[mark]}m{letter}\\033[0m" for letter, mark in tiles))
    if guess == sys.argv[1]:
        sys.exit(print("You win!"))
print("You lose!")
"""


def played(folder, game):
    (folder / "game.py").write_text(RIGHT_MARKS + game)
    words = ["-m", "pegcheck", "play", "--games", "4", "--", sys.executable, "game.py", "{secret}"]
    return subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize(("misplaced", "status"), [("4", 2), ("1", 2), ("0", 1)])
def test_a_mark_that_is_only_underlined_or_bold_is_not_blamed(tmp_path, misplaced, status):
    done = played(tmp_path, GAME.replace("MISPLACED", misplaced))
    assert done.returncode == status, done.stdout + done.stderr


@pytest.mark.slow
def test_a_game_that_may_draw_a_longer_word_does_not_pass(tmp_path):
    done = played(tmp_path, GAME.replace("MISPLACED", "33").replace('"guava"', '"guava", "orange"'))
    assert done.returncode == 2 and "'orange', of another length" in done.stdout + done.stderr


@pytest.mark.slow
def test_a_fourth_mark_is_not_blamed(tmp_path):
    (tmp_path / "wordle.py").write_text(
        f"""{RIGHT_MARKS}
def score(secret, guess):
    names = [("absent", "present", "correct")[mark] for mark in marks(secret, guess)]
    return ["more" if n == "correct" and secret.count(g) > 3 else n for n, g in zip(names, guess)]
"""
    )
    words = [
        sys.executable,
        "-m",
        "pegcheck",
        "run",
        "--call",
        "wordle.py:score",
        "--suite",
        "golden",
    ]
    words += ["--preset", "wordle"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2 and "a fourth mark" in done.stdout + done.stderr
    stated = [*words, "--result", "marks:correct|more,present,absent"]
    assert subprocess.run(stated, cwd=tmp_path, capture_output=True).returncode == 0
