"""--preset and --words, on `run`."""

from pathlib import Path

import pytest

import pegcheck
from pegcheck._files.words import common_words, word_codes
from support.calls import FAULT, check, marks_of, outcome, pegs_of, write

WORDS = common_words()


def tiles(faulty=False):
    return lambda guess, answer: ["-YG"[mark] for mark in marks_of(answer, guess, faulty)]


@pytest.mark.parametrize(
    ("options", "board", "alphabet"),
    [
        ({"preset": "mastermind"}, ((4, 4), (6, 6), "both"), "1..6"),
        ({"preset": "mastermind", "symbols": 8, "length": 5}, ((5, 5), (8, 8), "both"), "1..8"),
        ({"preset": "bulls-and-cows"}, ((4, 4), (10, 10), "none"), "0..9"),
        ({"preset": "bulls-and-cows", "repeats": "both"}, ((4, 4), (10, 10), "both"), "0..9"),
    ],
)
def test_any_other_option_overrules_a_preset(options, board, alphabet):
    run = check(pegs_of, odd=True, **options)
    assert (run.profile.length, run.profile.symbols, run.profile.repeats) == board
    assert (run.verdict, run.learnt["alphabet"]) == ("pass", alphabet)


def test_an_unknown_preset_is_refused():
    with pytest.raises(pegcheck.UsageError, match="did you mean 'wordle'"):
        check(pegs_of, preset="wordel")


def test_counts_alone_are_no_pass_for_a_wordle():
    assert "mark for each position" in check(pegs_of, odd=True, preset="wordle").error
    assert check(pegs_of, odd=True, preset="wordle", counts_only=True).verdict == "pass"


def test_a_wordle_may_take_capitals():
    def score(guess, answer):
        return tiles()(guess.upper(), answer)

    run = check(score, odd=True, preset="wordle")
    assert (run.verdict, run.learnt["alphabet"]) == ("pass", "A..Z")


@pytest.mark.slow
@pytest.mark.parametrize("faulty", [False, True])
def test_a_scorer_that_takes_only_words_is_called_with_them(faulty):
    known = set(WORDS)

    def score(guess, answer):
        if not {guess, answer} <= known:
            raise ValueError("not a word")
        return tiles(faulty)(guess, answer)

    Path("words").write_text("\n".join([*WORDS[::3], "crêpe", "cat"]), "utf-8")
    run = pegcheck.check(score, words="words")
    assert outcome(run) == (FAULT if faulty else "pass")
    assert "Left out 2 words of another length or alphabet, such as 'crêpe'." in run.notes


def test_the_shipped_words_are_rich_in_repeats():
    found = word_codes(WORDS, "abcdefghijklmnopqrstuvwxyz", 5)
    assert (len(found.codes), found.notes) == (len(WORDS), [])
    assert 2 * sum(len(set(word)) < 5 for word in WORDS) > len(WORDS) > 300


@pytest.mark.slow
@pytest.mark.usefixtures("unshrunk")
def test_a_baseline_keeps_its_board_though_a_wordle_is_now_recognised():
    marks = '["-YG"[m] for m in marks_of(answer, guess, True)]'
    write("game.py", f"RULE\ndef score(guess, answer):\n    return {marks}")
    gate = {"baseline": "known.json", "suite": "golden"}
    pegcheck.check("game.py:score", length=4, symbols=6, update_baseline=True, **gate)
    run = pegcheck.check("game.py:score", **gate)
    assert (run.verdict, run.profile.length, run.totals.known > 0) == ("pass", (4, 4), True)
