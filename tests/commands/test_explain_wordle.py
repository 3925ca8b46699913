"""`pegcheck explain` on bug reports as they are typed: tiles, keyboard, hard mode, filter, win."""

import re
from pathlib import Path

import pytest

from commands.test_explain import explained
from pegcheck import UsageError
from support.feedback_reference import REPORTED
from support.in_process import cli


@pytest.mark.parametrize(("secret", "guess", "_", "fault", "gave"), [r for r in REPORTED if r[3]])
def test_the_fault_of_a_bug_report_is_named(secret, guess, _, fault, gave):
    text, is_right = explained(secret, got=[f"{guess}={gave}"])
    assert not is_right
    assert fault in text


@pytest.mark.parametrize(
    "marks",
    [
        "[1, 2, 2, 0, 1]",
        "('Y', 'G', 'G', '-', 'Y')",
        "[yellow, green, green, gray, yellow]",
        "elsewhere,correct,correct,absent,elsewhere",
    ],
)
def test_marks_may_be_in_brackets_or_words(marks):
    assert "The fault guess-membership" in explained("plant", got=[f"llama={marks}"])[0]


def test_an_exact_copy_that_cancels_a_misplaced_one_is_named():
    assert "The fault exact-cancels-misplaced" in explained("level", got=["geese=-G---"])[0]


def test_a_fault_about_zeros_is_named_only_on_a_board_with_one():
    assert "leading-zeros" not in explained(got=["6541=2/1", "1456=2/0"])[0]


def test_a_word_is_not_taken_for_a_reply():
    assert "Hint" not in explained("CAT", "COW", "CAP")[0]


@pytest.mark.slow
def test_rows_keep_the_order_in_which_they_were_typed():
    words = ["plant", "--same", "e=é", "slate", "--got", "crane=--GG-", "--hard-mode", "stone"]
    text = cli("explain", *words, "--got=plank=GGGG-").stdout
    guesses = [row.replace(" ", "") for row in re.findall("^guess +(.*)", text, re.MULTILINE)]
    assert guesses == ["slate", "crane", "stone", "plank"]


def test_words_get_the_keyboard_and_digits_do_not():
    keys = "  exact      a n\n  misplaced  t\n  absent     b c e o r u"
    assert explained("plant", "crane", "obtur")[0].endswith(keys)
    assert explained(got=["crane=--GG-", "obtur=--Y--"])[0].endswith(keys)
    assert "keyboard" not in explained("1234", "1122")[0]


def test_hard_mode_names_the_guess_and_the_rule():
    text, is_right = explained("SHEEP", "EERIE", "BENCH", "SHEEP", hard_mode=True)
    assert not is_right
    assert text.count("breaks") == 1
    assert "Guess 2, BENCH, breaks hard mode: guess 1 revealed 2 copies of E" in text
    assert explained("SHEEP", "EERIE", "SHEEP", hard_mode=True)[1]
    with pytest.raises(UsageError, match="a mark for each position"):
        explained(got=["1122=1/1"], hard_mode=True)


@pytest.mark.parametrize(
    ("row", "guess", "is_legal", "words"),
    [
        ("CLOUD=Y----", "CHAIR", True, "CLOUD would get G----, and not Y----"),
        ("CLOUD=Y----", "BENCH", True, "BENCH could still win"),
        ("CLOUD=G----", "BENCH", False, "had C exact at position 1"),
        ("PLACED=GGG-G-", "PLANET", True, "PLANET could still win"),
    ],
)
def test_a_next_guess_without_a_secret(row, guess, is_legal, words):
    text, is_right = explained(got=[row], next=guess, hard_mode=True)
    assert (is_right, words in text) == (is_legal, True)
    assert explained(got=[row], next=guess)[1]


def test_a_next_guess_with_a_secret():
    assert "row 2 rules it out" in explained("plant", "crane", "slant", next="giant")[0]
    assert "could still win" in explained("1234", "1122", next="1233")[0]
    Path("words").write_text("plant\nslant\n")
    assert "not in the list" in explained("plant", "crane", next="giant", words="words")[0]


def test_only_all_exact_is_a_win():
    assert "5 black, 0 white: a win" in explained("plant", "plant")[0]
    text, is_right = explained("least", got=["stale=You win!"])
    assert not is_right
    assert "no win" in text
